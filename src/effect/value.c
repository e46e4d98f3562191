#include "effect/value.h"

static const Word *store_words(Value value, const Word *words)
{
    for (int i = 0; value.type->components && i < value_child_count(value); i++)
        words = store_words(value_child(value, i), words);
    for (int row = 0; !value.type->elements && row < value.type->rows; row++)
        for (int column = 0; column < value.type->columns; column++)
            value_store(value, row, column, word_number(*words++, value.type->base));
    return words;
}

void value_store_words(Value value, const Word *words)
{
    store_words(value, words);
}

bool types_match(const Type *a, const Type *b)
{
    bool same_base = a->base == b->base || (is_texture_type(a->base) && is_texture_type(b->base));
    if (!same_base || a->rows != b->rows || a->columns != b->columns || a->elements != b->elements ||
        a->member_count != b->member_count)
        return false;
    for (int i = 0; i < a->member_count; i++)
        if (!types_match(a->members[i].type, b->members[i].type))
            return false;
    return true;
}

void value_copy(Value to, Value from)
{
    for (int i = 0; i < value_child_count(to); i++)
        value_copy(value_child(to, i), value_child(from, i));
    if (to.type->elements)
        return;
    if (is_texture_type(to.type->base))
        to.objects->texture = from.objects->texture;
    for (int row = 0; row < to.type->rows; row++)
        for (int column = 0; column < to.type->columns; column++)
            value_store(to, row, column, value_load(from, row, column));
}

bool string_replace(const efg_allocator *allocator, char **string, const char *text)
{
    size_t size = text ? strlen(text) + 1 : 0;
    char *copy = text ? memory_resize(allocator, NULL, size) : NULL;
    if (text && !copy)
        return false;
    if (text)
        memcpy(copy, text, size);
    memory_free(allocator, *string);
    *string = copy;
    return true;
}

static bool is_string(Value value)
{
    return value.type->base == EFG_TYPE_STRING && !value.type->elements;
}

void value_free_strings(const efg_allocator *allocator, Value value)
{
    for (int i = 0; value.type->objects && i < value_child_count(value); i++)
        value_free_strings(allocator, value_child(value, i));
    if (is_string(value))
        string_replace(allocator, &value.objects->string, NULL);
}

bool value_own_strings(const efg_allocator *allocator, Value value)
{
    bool owned = true;
    for (int i = 0; value.type->objects && i < value_child_count(value); i++)
        owned &= value_own_strings(allocator, value_child(value, i));
    if (is_string(value)) {
        const char *borrowed = value.objects->string;
        value.objects->string = NULL;
        owned = string_replace(allocator, &value.objects->string, borrowed);
    }
    return owned;
}
