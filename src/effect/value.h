/* Reading and writing the numbers of a value in a home, whatever their type. */
#ifndef EFFECT_VALUE_H
#define EFFECT_VALUE_H

#include "effect/instance.h"

/* A parameter or a part of one, where it lies. */
typedef struct Value {
    const Type *type;
    float *reals;    /* four to a slot */
    int32_t *wholes; /* likewise; there only where the type has ints */
    ObjectValue *objects;
} Value;

static inline Value value_within(Value whole, const Type *type, int slot, int object)
{
    return (Value){type, whole.reals + 4 * slot, whole.wholes + 4 * slot, whole.objects + object};
}

static inline Value value_in_home(char *home, const Root *root)
{
    return (Value){root->declaration->type, (float *)(home + root->slots_at), (int32_t *)(home + root->wholes_at),
                   (ObjectValue *)(home + root->objects_at)};
}

static inline Value value_of_root(const efg_instance *instance, int root_index)
{
    const Root *root = &instance->effect->index->roots.items[root_index];
    return value_in_home(instance->homes[root->home], root);
}

/* An array's elements, or a struct's members. */
static inline int value_child_count(Value value)
{
    return value.type->elements ? value.type->elements : value.type->member_count;
}

static inline Value value_child(Value value, int index)
{
    const Type *element = value.type->element;
    if (value.type->elements)
        return value_within(value, element, index * element->slots, index * element->objects);
    const Member *member = &value.type->members[index];
    return value_within(value, member->type, member->first_slot, member->first_object);
}

/* Cut toward zero and wrapped to 32 bits, so that both signed and unsigned numbers keep theirs. */
static inline int32_t whole_of(double number)
{
    return number > -0x1p63 && number < 0x1p63 ? (int32_t)(uint32_t)(int64_t)number : 0;
}

/* These three are for a scalar, vector or matrix. */
static inline int value_place(Value value, int row, int column)
{
    return value.type->shape == EFG_CLASS_MATRIX_COLUMNS ? 4 * column + row : 4 * row + column;
}

static inline double value_load(Value value, int row, int column)
{
    int place = value_place(value, row, column);
    return value.type->base == EFG_TYPE_INT ? value.wholes[place] : (double)value.reals[place];
}

static inline void value_store(Value value, int row, int column, double number)
{
    int place = value_place(value, row, column);
    if (value.type->base == EFG_TYPE_INT)
        number = value.wholes[place] = whole_of(number);
    value.reals[place] = (float)(value.type->base == EFG_TYPE_BOOL ? number != 0 : number);
}

static inline double word_number(Word word, efg_type base)
{
    return base == EFG_TYPE_FLOAT ? (double)word.real : word.whole;
}

/* Stores all the components of a value. */
void value_store_words(Value value, const Word *words);

/* Whether two types are the same to a program; their matrices may lie either way. */
bool types_match(const Type *a, const Type *b);

/* Between types that match. Strings are left alone. */
void value_copy(Value to, Value from);

/* Replaces a string by a copy of `text`, or by null. False if there is no memory. */
bool string_replace(const efg_allocator *allocator, char **string, const char *text);

/* Frees the strings that have been set in a value. */
void value_free_strings(const efg_allocator *allocator, Value value);

/* After a value has been copied byte for byte, gives it strings of its own. If there is no memory, some are null. */
bool value_own_strings(const efg_allocator *allocator, Value value);

#endif
