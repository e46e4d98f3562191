#include "d3d9/container/format.h"

static StoredNumbers stored_shape(int state, const Type *type)
{
    if (STATE_INFO[state].takes == TAKES_MATRIX && type->components == 16)
        return (StoredNumbers){type_place(type, 0).base, .rows = 4, .columns = 4};
    if (type_is_matrix(type))
        return (StoredNumbers){type->base, type->rows, type->columns, type->elements, NULL};
    if (!state_takes_registers(state) && type->components <= 4)
        return (StoredNumbers){type_place(type, 0).base, .rows = type->components, .columns = 1};
    if (type->shape == EFG_CLASS_STRUCT)
        return (StoredNumbers){EFG_TYPE_FLOAT, 4, 1, type->slots, NULL};
    return (StoredNumbers){type->base, type->columns, 1, type->elements, NULL};
}

StoredNumbers stored_numbers(Arena *arena, int state, const Type *type)
{
    StoredNumbers stored = stored_shape(state, type);
    stored.places = NEW_ARRAY(arena, int, type->components);
    for (int i = 0; i < type->components; i++) {
        if (type->shape == EFG_CLASS_STRUCT && stored.elements) {
            Place place = type_place(type, i);
            stored.places[i] = place.slot * 4 + place.lane;
            continue;
        }
        int element = i / (stored.rows * stored.columns), row = i / stored.columns % stored.rows;
        stored.places[i] = (element * stored.columns + i % stored.columns) * 4 + row;
    }
    return stored;
}
