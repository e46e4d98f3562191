#include "effect/type.h"

const Type *type_numeric(Arena *arena, efg_class shape, efg_type base, int rows, int columns)
{
    Type *type = NEW(arena, Type);
    *type = (Type){shape,
                   base,
                   rows,
                   columns,
                   .components = rows * columns,
                   .slots = shape == EFG_CLASS_MATRIX_COLUMNS ? columns : rows};
    return type;
}

const Type *type_object(Arena *arena, efg_type base)
{
    Type *type = NEW(arena, Type);
    *type = (Type){EFG_CLASS_OBJECT, base, .objects = 1};
    return type;
}

const Type *type_array(Arena *arena, const Type *element, int count)
{
    if (count > MAX_TYPE_SIZE / MAX(MAX(element->components, element->objects), MAX(element->elements, 1)))
        return NULL;
    Type *type = arena_copy(arena, element, sizeof *element);
    type->element = element->elements ? element->element : element;
    type->elements = count * MAX(element->elements, 1);
    type->components *= count;
    type->slots *= count;
    type->objects *= count;
    return type;
}

const Type *type_struct(Arena *arena, const char *name, Member *members, int count)
{
    Type *type = NEW(arena, Type);
    *type = (Type){EFG_CLASS_STRUCT, EFG_TYPE_VOID, .name = name, .members = members, .member_count = count};
    for (Member *member = members; member < members + count; member++) {
        member->first_component = type->components;
        member->first_slot = type->slots;
        member->first_object = type->objects;
        type->components += member->type->components;
        type->slots += member->type->slots;
        type->objects += member->type->objects;
        if (type->components > MAX_TYPE_SIZE || type->objects > MAX_TYPE_SIZE)
            return NULL;
    }
    return type;
}

/* The last member that starts at or before `position`. `field` is where a Member has its start. */
static const Member *find_member(const Type *type, size_t field, int position)
{
    int low = 0, high = type->member_count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (*(const int *)((const char *)&type->members[middle] + field) <= position)
            low = middle;
        else
            high = middle;
    }
    return &type->members[low];
}

const Member *member_at_component(const Type *type, int component)
{
    return find_member(type, offsetof(Member, first_component), component);
}

const Member *member_at_slot(const Type *type, int slot)
{
    return find_member(type, offsetof(Member, first_slot), slot);
}

const Member *member_at_object(const Type *type, int object)
{
    return find_member(type, offsetof(Member, first_object), object);
}

Place type_place(const Type *type, int component)
{
    if (type->elements) {
        Place place = type_place(type->element, component % type->element->components);
        place.slot += component / type->element->components * type->element->slots;
        return place;
    }
    if (type->shape == EFG_CLASS_STRUCT) {
        const Member *member = member_at_component(type, component);
        Place place = type_place(member->type, component - member->first_component);
        place.slot += member->first_slot;
        return place;
    }
    int row = component / type->columns, column = component % type->columns;
    return type->shape == EFG_CLASS_MATRIX_COLUMNS ? (Place){column, row, type->base}
                                                   : (Place){row, column, type->base};
}

static int component_within(const Type *part, int first_component, int slot, int lane)
{
    int component = type_component_at(part, slot, lane);
    return component < 0 ? -1 : first_component + component;
}

int type_component_at(const Type *type, int slot, int lane)
{
    if (slot < 0 || slot >= type->slots)
        return -1;
    if (type->elements) {
        const Type *element = type->element;
        return component_within(element, slot / element->slots * element->components, slot % element->slots, lane);
    }
    if (type->shape == EFG_CLASS_STRUCT) {
        const Member *member = member_at_slot(type, slot);
        return component_within(member->type, member->first_component, slot - member->first_slot, lane);
    }
    if (type->shape == EFG_CLASS_MATRIX_COLUMNS)
        return lane < type->rows ? lane * type->columns + slot : -1;
    return lane < type->columns ? slot * type->columns + lane : -1;
}
