#include "d3d9/container/format.h"

StoredNumbers stored_numbers(int state, const Type *type)
{
    if (STATE_INFO[state].takes == TAKES_MATRIX && type->components == 16)
        return (StoredNumbers){type_place(type, 0).base, 4, 4, 0, type};
    if (type_is_matrix(type))
        return (StoredNumbers){type->base, type->rows, type->columns, type->elements, type};
    if (!state_takes_registers(state) && type->components <= 4)
        return (StoredNumbers){type_place(type, 0).base, type->components, 1, 0, type};
    if (type->shape == EFG_CLASS_STRUCT)
        return (StoredNumbers){EFG_TYPE_FLOAT, 4, 1, type->slots, type};
    return (StoredNumbers){type->base, type->columns, 1, type->elements, type};
}

int stored_place(const StoredNumbers *stored, int component)
{
    if (stored->type->shape == EFG_CLASS_STRUCT && stored->elements) {
        Place place = type_place(stored->type, component);
        return place.slot * 4 + place.lane;
    }
    int element = component / (stored->rows * stored->columns), row = component / stored->columns % stored->rows;
    return (element * stored->columns + component % stored->columns) * 4 + row;
}
