/* The typed setters and getters, with D3DX's conversions.
 *
 * The few that a program calls for each object drawn first try a shortcut, which stores floats as they come. */
#include "effect/device_state.h"
#include "effect/pool.h"
#include "effect/value.h"

/* ---- From a handle to a value ---- */

static Value value_of(const efg_instance *instance, Part part)
{
    if (part.node->root < 0)
        return (Value){.type = part.node->type};
    return value_within(value_of_root(instance, part.node->root), part.node->type, part.slot, part.object);
}

static Value value_to_get(const efg_instance *instance, efg_param param)
{
    return value_of(instance, part_of(instance->effect, param));
}

/* An annotation gives no value. */
static Value value_to_set(const efg_instance *instance, efg_param param)
{
    Part part = part_of(instance->effect, param);
    return value_of(instance,
                    part.node->home == HOME_EFFECT ? (Part){.node = instance->effect->index->nodes.items} : part);
}

static void stamp(efg_instance *instance, char *at)
{
    *(uint64_t *)at = ++*instance->clock;
}

/* A setter's last step. */
static bool note_set(efg_instance *instance, efg_param param)
{
    const Node *node = &instance->effect->index->nodes.items[handle_node(param)];
    stamp(instance, instance->homes[node->home] + node->stamp_at);
    if (instance->pool && node->home != HOME_OWN)
        pool_spread(instance->homes[node->home]);
    return true;
}

static inline bool has_shortcut(const efg_instance *instance, efg_param param, Shortcut shortcut)
{
    if (SELDOM(handle_node(param) >= instance->node_count))
        return false;
    const QuickNode *node = &instance->quick_nodes[handle_node(param)];
    return !SELDOM(node->shortcut != shortcut) && !SELDOM((uint32_t)handle_slot(param) > node->last_slot);
}

/* Likewise for a handle that is a node and no more, as that of a whole parameter is. It takes far fewer steps. */
static inline bool has_direct_shortcut(const efg_instance *instance, efg_param param, Shortcut shortcut)
{
    return !SELDOM(param >= instance->node_count) && !SELDOM(instance->quick_nodes[param].shortcut != shortcut);
}

/* Where to store the floats; the parameter then counts as set. */
static inline float *take_shortcut(efg_instance *instance, size_t node_index, size_t slot)
{
    const QuickNode *node = &instance->quick_nodes[node_index];
    float *to = (float *)((char *)instance + node->slots_at) + 4 * slot;
    stamp(instance, (char *)instance + node->stamp_at);
    return to;
}

static inline float *take_shortcut_to_part(efg_instance *instance, efg_param param)
{
    return take_shortcut(instance, handle_node(param), (size_t)handle_slot(param));
}

/* ---- Numbers in the order of their declaration ---- */

/* A caller's array, from the next number on. */
typedef struct Numbers {
    efg_type type;
    const char *from; /* for a set */
    char *to;         /* for a get */
    int at, count;
} Numbers;

static double take_number(Numbers *numbers)
{
    int at = numbers->at++;
    if (numbers->type == EFG_TYPE_FLOAT)
        return ((const float *)numbers->from)[at];
    return numbers->type == EFG_TYPE_INT ? ((const int32_t *)numbers->from)[at] : ((const bool *)numbers->from)[at];
}

static void give_number(Numbers *numbers, double number)
{
    int at = numbers->at++;
    if (numbers->type == EFG_TYPE_FLOAT)
        ((float *)numbers->to)[at] = (float)number;
    else if (numbers->type == EFG_TYPE_INT)
        ((int32_t *)numbers->to)[at] = whole_of(number);
    else
        ((bool *)numbers->to)[at] = number != 0;
}

static void transfer(Value value, Numbers *numbers)
{
    for (int i = 0; i < value_child_count(value) && numbers->at < numbers->count; i++)
        transfer(value_child(value, i), numbers);
    for (int row = 0; !value.type->elements && row < value.type->rows; row++)
        for (int column = 0; column < value.type->columns && numbers->at < numbers->count; column++) {
            if (numbers->from)
                value_store(value, row, column, take_number(numbers));
            else
                give_number(numbers, value_load(value, row, column));
        }
}

static bool set_numbers(efg_instance *instance, efg_param param, efg_type type, const void *values, int count)
{
    Value value = value_to_set(instance, param);
    if (!value.type->components)
        return false;
    transfer(value, &(Numbers){type, .from = values, .count = count});
    return note_set(instance, param);
}

static bool get_numbers(const efg_instance *instance, efg_param param, efg_type type, void *values, int count)
{
    Value value = value_to_get(instance, param);
    if (!value.type->components)
        return false;
    transfer(value, &(Numbers){type, .to = values, .count = count});
    return true;
}

bool efg_set_floats(efg_instance *instance, efg_param param, const float *values, int count)
{
    return set_numbers(instance, param, EFG_TYPE_FLOAT, values, count);
}

bool efg_set_ints(efg_instance *instance, efg_param param, const int32_t *values, int count)
{
    return set_numbers(instance, param, EFG_TYPE_INT, values, count);
}

bool efg_set_bools(efg_instance *instance, efg_param param, const bool *values, int count)
{
    return set_numbers(instance, param, EFG_TYPE_BOOL, values, count);
}

bool efg_get_floats(const efg_instance *instance, efg_param param, float *values, int count)
{
    return get_numbers(instance, param, EFG_TYPE_FLOAT, values, count);
}

bool efg_get_ints(const efg_instance *instance, efg_param param, int32_t *values, int count)
{
    return get_numbers(instance, param, EFG_TYPE_INT, values, count);
}

bool efg_get_bools(const efg_instance *instance, efg_param param, bool *values, int count)
{
    return get_numbers(instance, param, EFG_TYPE_BOOL, values, count);
}

/* ---- One number ---- */

static bool is_one_number(const Type *type)
{
    return type_is_numeric(type) && !type->elements && type->components == 1;
}

static bool is_color_vector(const Type *type)
{
    return type->base == EFG_TYPE_FLOAT && !type->elements && type->components >= 3 &&
           MIN(type->rows, type->columns) == 1;
}

OUT_OF_LINE static bool set_one(efg_instance *instance, efg_param param, double number)
{
    Value value = value_to_set(instance, param);
    if (!is_one_number(value.type))
        return false;
    value_store(value, 0, 0, number);
    return note_set(instance, param);
}

static double get_one(const efg_instance *instance, efg_param param)
{
    Value value = value_to_get(instance, param);
    return is_one_number(value.type) ? value_load(value, 0, 0) : 0;
}

bool efg_set_float(efg_instance *instance, efg_param param, float value)
{
    if (!has_shortcut(instance, param, SHORTCUT_FLOAT))
        return set_one(instance, param, value);
    *take_shortcut_to_part(instance, param) = value;
    return true;
}

bool efg_set_int(efg_instance *instance, efg_param param, int32_t value)
{
    if (!is_color_vector(part_of(instance->effect, param).node->type))
        return set_one(instance, param, value);
    float color[4];
    color_unpack((uint32_t)value, color);
    return efg_set_floats(instance, param, color, 4);
}

bool efg_set_bool(efg_instance *instance, efg_param param, bool value)
{
    return set_one(instance, param, value);
}

float efg_get_float(const efg_instance *instance, efg_param param)
{
    return (float)get_one(instance, param);
}

int32_t efg_get_int(const efg_instance *instance, efg_param param)
{
    if (!is_color_vector(part_of(instance->effect, param).node->type))
        return whole_of(get_one(instance, param));
    float color[4] = {0};
    efg_get_floats(instance, param, color, 4);
    return (int32_t)color_pack(color);
}

bool efg_get_bool(const efg_instance *instance, efg_param param)
{
    return get_one(instance, param) != 0;
}

/* ---- Vectors and matrices: each is a block of floats in the caller's array, whatever its own size ---- */

typedef struct Blocks {
    bool matrices;
    int size, row_step, column_step;
} Blocks;

static const Blocks VECTORS = {false, 4, 0, 1}, MATRICES = {true, 16, 4, 1}, TRANSPOSED = {true, 16, 1, 4};

/* How many blocks to move, or -1 if the value is of another kind. */
static int block_count(Value value, const Blocks *blocks, int count)
{
    if (!type_is_numeric(value.type) || type_is_matrix(value.type) != blocks->matrices)
        return -1;
    return MAX(MIN(count, MAX(value.type->elements, 1)), 0);
}

static Value block_at(Value value, int index)
{
    return value.type->elements ? value_child(value, index) : value;
}

static void convert_block(Value value, const Blocks *blocks, const float *from)
{
    for (int row = 0; row < value.type->rows; row++)
        for (int column = 0; column < value.type->columns; column++)
            value_store(value, row, column, from[row * blocks->row_step + column * blocks->column_step]);
}

/* Floats need no conversion, so they go slot by slot: a skeleton's matrices are set for every character drawn. */
static void copy_blocks(Value value, const Blocks *blocks, const float *restrict from, int count)
{
    const Type *type = value.type;
    bool by_columns = type->shape == EFG_CLASS_MATRIX_COLUMNS;
    int slots = by_columns ? type->columns : type->rows, lanes = by_columns ? type->rows : type->columns;
    ptrdiff_t slot_step = by_columns ? blocks->column_step : blocks->row_step;
    ptrdiff_t lane_step = by_columns ? blocks->row_step : blocks->column_step;
    float *restrict to = value.reals;
    for (int i = 0; i < count; i++, from += blocks->size)
        for (int slot = 0; slot < slots; slot++, to += 4) {
            const float *first = from + slot * slot_step;
            to[0] = first[0];
            to[1] = lanes > 1 ? first[lane_step] : 0;
            to[2] = lanes > 2 ? first[2 * lane_step] : 0;
            to[3] = lanes > 3 ? first[3 * lane_step] : 0;
        }
}

OUT_OF_LINE static bool set_blocks(efg_instance *instance, efg_param param, const Blocks *blocks, const float *values,
                                   int count)
{
    Value value = value_to_set(instance, param);
    count = block_count(value, blocks, count);
    if (value.type->base == EFG_TYPE_FLOAT)
        copy_blocks(value, blocks, values, count);
    else
        for (int i = 0; i < count; i++)
            convert_block(block_at(value, i), blocks, values + i * blocks->size);
    return count >= 0 && note_set(instance, param);
}

static bool get_blocks(const efg_instance *instance, efg_param param, const Blocks *blocks, float *values, int count)
{
    Value value = value_to_get(instance, param);
    count = block_count(value, blocks, count);
    for (int i = 0; i < count; i++, values += blocks->size) {
        memset(values, 0, (size_t)blocks->size * sizeof *values);
        for (int row = 0; row < value.type->rows; row++)
            for (int column = 0; column < value.type->columns; column++)
                values[row * blocks->row_step + column * blocks->column_step] =
                    (float)value_load(block_at(value, i), row, column);
    }
    return count >= 0;
}

static bool is_color_int(const efg_instance *instance, efg_param param)
{
    const Type *type = part_of(instance->effect, param).node->type;
    return is_one_number(type) && type->base == EFG_TYPE_INT && !type_is_matrix(type);
}

OUT_OF_LINE static bool set_any_vector(efg_instance *instance, efg_param param, const float value[4])
{
    if (has_shortcut(instance, param, SHORTCUT_FLOAT4)) {
        memcpy(take_shortcut_to_part(instance, param), value, 4 * sizeof *value);
        return true;
    }
    if (is_color_int(instance, param))
        return set_one(instance, param, color_pack(value));
    return set_blocks(instance, param, &VECTORS, value, 1);
}

EACH_DRAW bool efg_set_vector(efg_instance *instance, efg_param param, const float value[4])
{
    if (!has_direct_shortcut(instance, param, SHORTCUT_FLOAT4))
        return set_any_vector(instance, param, value);
    memcpy(take_shortcut(instance, param, 0), value, 4 * sizeof *value);
    return true;
}

bool efg_set_vectors(efg_instance *instance, efg_param param, const float *values, int count)
{
    return set_blocks(instance, param, &VECTORS, values, count);
}

bool efg_get_vector(const efg_instance *instance, efg_param param, float value[4])
{
    if (!is_color_int(instance, param))
        return get_blocks(instance, param, &VECTORS, value, 1);
    color_unpack((uint32_t)efg_get_int(instance, param), value);
    return true;
}

bool efg_get_vectors(const efg_instance *instance, efg_param param, float *values, int count)
{
    return get_blocks(instance, param, &VECTORS, values, count);
}

/* Written as a plain loop on arrays that do not overlap, which compilers turn into a few shuffles. */
static inline void transpose(float *restrict to, const float *restrict from)
{
    for (int i = 0; i < 4; i++) {
        to[i] = from[4 * i];
        to[4 + i] = from[4 * i + 1];
        to[8 + i] = from[4 * i + 2];
        to[12 + i] = from[4 * i + 3];
    }
}

OUT_OF_LINE static bool set_matrix(efg_instance *instance, efg_param param, const float value[16], const Blocks *blocks)
{
    bool by_rows = blocks == &MATRICES;
    if (has_shortcut(instance, param, by_rows ? SHORTCUT_COLUMNS : SHORTCUT_ROWS))
        transpose(take_shortcut_to_part(instance, param), value);
    else if (has_shortcut(instance, param, by_rows ? SHORTCUT_ROWS : SHORTCUT_COLUMNS))
        memcpy(take_shortcut_to_part(instance, param), value, 16 * sizeof *value);
    else
        return set_blocks(instance, param, blocks, value, 1);
    return true;
}

EACH_DRAW bool efg_set_matrix(efg_instance *instance, efg_param param, const float value[16])
{
    if (!has_direct_shortcut(instance, param, SHORTCUT_COLUMNS))
        return set_matrix(instance, param, value, &MATRICES);
    transpose(take_shortcut(instance, param, 0), value);
    return true;
}

bool efg_set_matrices(efg_instance *instance, efg_param param, const float *values, int count)
{
    return set_blocks(instance, param, &MATRICES, values, count);
}

bool efg_set_matrices_transposed(efg_instance *instance, efg_param param, const float *values, int count)
{
    return count == 1 ? set_matrix(instance, param, values, &TRANSPOSED)
                      : set_blocks(instance, param, &TRANSPOSED, values, count);
}

bool efg_get_matrix(const efg_instance *instance, efg_param param, float value[16])
{
    return get_blocks(instance, param, &MATRICES, value, 1);
}

bool efg_get_matrices(const efg_instance *instance, efg_param param, float *values, int count)
{
    return get_blocks(instance, param, &MATRICES, values, count);
}

bool efg_get_matrices_transposed(const efg_instance *instance, efg_param param, float *values, int count)
{
    return get_blocks(instance, param, &TRANSPOSED, values, count);
}

/* ---- Objects ---- */

static efg_type object_type(Value value)
{
    return value.type->elements ? EFG_TYPE_VOID : value.type->base;
}

bool efg_set_texture(efg_instance *instance, efg_param param, efg_texture *texture)
{
    Value value = value_to_set(instance, param);
    if (!is_texture_type(object_type(value)))
        return false;
    value.objects->texture = texture;
    return note_set(instance, param);
}

efg_texture *efg_get_texture(const efg_instance *instance, efg_param param)
{
    Value value = value_to_get(instance, param);
    return is_texture_type(object_type(value)) ? value.objects->texture : NULL;
}

bool efg_set_string(efg_instance *instance, efg_param param, const char *text)
{
    Value value = value_to_set(instance, param);
    if (object_type(value) != EFG_TYPE_STRING)
        return false;
    const efg_allocator *allocator = instance_allocator(instance, part_of(instance->effect, param).node->home);
    return string_replace(allocator, &value.objects->string, text ? text : "") && note_set(instance, param);
}

const char *efg_get_string(const efg_instance *instance, efg_param param)
{
    Part part = part_of(instance->effect, param);
    Value value = value_of(instance, part);
    if (object_type(value) != EFG_TYPE_STRING)
        return NULL;
    const char *text = value.objects->string ? value.objects->string : part_object(instance->effect, part)->string;
    return text ? text : "";
}

const efg_shader *efg_get_shader(const efg_instance *instance, efg_param param)
{
    Part part = part_of(instance->effect, param);
    return is_shader_type(object_type(value_of(instance, part))) ? part_object(instance->effect, part)->shader : NULL;
}

static bool copy_strings(efg_instance *to, efg_param to_param, const efg_instance *from, efg_param from_param)
{
    Value value = value_to_get(to, to_param);
    if (object_type(value) == EFG_TYPE_STRING)
        return efg_set_string(to, to_param, efg_get_string(from, from_param));
    for (int i = 0; value.type->objects && i < value_child_count(value); i++)
        if (!copy_strings(to, handle_of_child(to->effect, to_param, i), from,
                          handle_of_child(from->effect, from_param, i)))
            return false;
    return true;
}

bool efg_copy_value(efg_instance *to, efg_param to_param, const efg_instance *from, efg_param from_param)
{
    Value target = value_to_set(to, to_param), source = value_to_get(from, from_param);
    if (!target.reals || !source.reals || !types_match(target.type, source.type) ||
        !copy_strings(to, to_param, from, from_param))
        return false;
    value_copy(target, source);
    return note_set(to, to_param);
}
