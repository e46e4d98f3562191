/* What lies in the registers of a table's constants, and which constant has a register. */
#include "d3d9/shader/table_format.h"

#include <stdlib.h>

int registers_of_type(const Type *type, RegisterSet set)
{
    return set == SET_SAMPLER ? type->objects : set == SET_BOOL ? type->components : type->slots;
}

int constant_component(const TableConstant *constant, int index, int lane)
{
    if (constant->set != SET_BOOL)
        return type_component_at(constant->type, index, lane);
    return lane == 0 && index < constant->type->components ? index : -1;
}

/* ---- Defaults ---- */

Word word_converted(Word word, efg_type from, efg_type to)
{
    if (from == to)
        return word;
    double value = from == EFG_TYPE_FLOAT ? (double)word.real : from == EFG_TYPE_INT ? word.whole : word.whole != 0;
    if (to == EFG_TYPE_FLOAT)
        return (Word){.real = (float)value};
    if (to == EFG_TYPE_BOOL)
        return (Word){.whole = value != 0};
    return (Word){.whole = value >= INT32_MIN && value <= INT32_MAX ? (int32_t)value : 0};
}

void constant_default(const TableConstant *constant, int index, Word lanes[4])
{
    for (int lane = 0; lane < 4; lane++) {
        int component = constant_component(constant, index, lane);
        if (component < 0)
            lanes[lane].whole = constant->set == SET_INT ? spare_int_lane(lane) : 0;
        else
            lanes[lane] = word_converted(constant->defaults[component], type_place(constant->type, component).base,
                                         type_of_set(constant->set));
        if (constant->set == SET_BOOL && lanes[lane].whole)
            lanes[lane].whole = -1;
    }
}

/* ---- By register ---- */

static int compare_by_register(const void *left, const void *right)
{
    const TableConstant *a = *(const TableConstant *const *)left, *b = *(const TableConstant *const *)right;
    if (a->set != b->set)
        return (int)a->set - (int)b->set;
    int order = a->first != b->first ? a->first - b->first : a->count - b->count;
    return order ? order : (a < b) - (a > b);
}

RegisterOrder order_by_register(Arena *arena, const ConstantTable *table)
{
    RegisterOrder order = {NEW_ARRAY(arena, const TableConstant *, table->constants.count), 0};
    for (int i = 0; i < table->constants.count; i++)
        if (table->constants.items[i].count)
            order.items[order.count++] = &table->constants.items[i];
    qsort((void *)order.items, (size_t)order.count, sizeof *order.items, compare_by_register);
    return order;
}

const TableConstant *constant_at(RegisterOrder order, RegisterSet set, int index)
{
    int low = 0, high = order.count;
    while (low < high) {
        int middle = (low + high) / 2;
        const TableConstant *constant = order.items[middle];
        if (constant->set != set ? constant->set < set : constant->first <= index)
            low = middle + 1;
        else
            high = middle;
    }
    const TableConstant *last = low ? order.items[low - 1] : NULL;
    return last && last->set == set && index < last->first + last->count ? last : NULL;
}
