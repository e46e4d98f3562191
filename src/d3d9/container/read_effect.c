/* The structure of an fx_2_0 binary: parameters, annotations, techniques, passes and states, and the heap behind them.
 */
#include "d3d9/container/read_effect.h"

#include "effect/state_value.h"

enum {
    MAX_PASS_STATES = 4096,
    MAX_SAMPLER_STATES = 256,
    /* The least bytes that each record takes. */
    TYPE_SIZE = 20,
    STATE_SIZE = 16,
    ANNOTATION_SIZE = 8,
    PARAMETER_SIZE = 16,
    TECHNIQUE_SIZE = 12,
    PASS_SIZE = 12
};

/* The fields that open every type. */
typedef struct TypeHeader {
    SourcePos pos;
    uint32_t base, shape, elements;
    const char *name, *semantic;
} TypeHeader;

/* Reads the offset of a string. An empty one is null. */
static const char *read_name(EffectReader *reader, Reader *from)
{
    Reader at = read_offset(from, &reader->heap);
    uint32_t size = read_u32(&at);
    Reader bytes = read_part(&at, size, at.what);
    return size && *bytes.data ? read_binary_name(&reader->allowance, &bytes) : NULL;
}

/* ---- Types ---- */

static TypeHeader read_type_header(EffectReader *reader, Reader *from)
{
    TypeHeader header = {.pos = reader_pos(from)};
    spend_bytes(&reader->allowance, header.pos, TYPE_SIZE);
    spend_records(&reader->allowance, header.pos, 1);
    header.base = read_u32(from);
    header.shape = read_u32(from);
    header.name = read_name(reader, from);
    header.semantic = read_name(reader, from);
    header.elements = read_u32(from);
    bool is_number = header.base >= EFG_TYPE_BOOL && header.base <= EFG_TYPE_FLOAT;
    bool is_object = header.base >= EFG_TYPE_STRING && header.base <= EFG_TYPE_VERTEX_SHADER;
    if (header.shape < EFG_CLASS_OBJECT    ? !is_number
        : header.shape == EFG_CLASS_OBJECT ? !is_object
                                           : header.shape != EFG_CLASS_STRUCT)
        job_fail(reader->job, header.pos, CODE_DAMAGED, "there is no type %u of class %u", header.base, header.shape);
    return header;
}

static const Type *check_size(EffectReader *reader, SourcePos pos, const Type *type)
{
    if (!type)
        job_fail(reader->job, pos, CODE_LIMIT, "a type passes the limit of %d numbers or objects", MAX_TYPE_SIZE);
    return type;
}

static const Type *array_of(EffectReader *reader, SourcePos pos, const Type *type, uint32_t elements)
{
    if (!elements)
        return type;
    return check_size(reader, pos,
                      elements > MAX_TYPE_SIZE ? NULL : type_array(&reader->job->result, type, (int)elements));
}

static int read_dimension(Reader *from, uint32_t limit)
{
    SourcePos pos = reader_pos(from);
    uint32_t size = read_u32(from);
    if (size < 1 || size > limit)
        job_fail(from->job, pos, CODE_DAMAGED, "a type cannot have %u rows or columns", size);
    return (int)size;
}

/* Every matrix starts with HLSL's default layout; a constant table may then change it. */
static const Type *read_numeric_type(Reader *from, const TypeHeader *header)
{
    int first = read_dimension(from, 4), second = read_dimension(from, 4);
    Arena *arena = &from->job->result;
    if (header->shape >= EFG_CLASS_MATRIX_ROWS)
        return type_numeric(arena, EFG_CLASS_MATRIX_COLUMNS, (efg_type)header->base, first, second);
    int limit = header->shape == EFG_CLASS_SCALAR ? 1 : 4;
    if (first * second > limit)
        job_fail(from->job, header->pos, CODE_DAMAGED, "a scalar or vector cannot be %d by %d", second, first);
    return type_numeric(arena, (efg_class)header->shape, (efg_type)header->base, 1, first * second);
}

static Member read_type(EffectReader *reader, Reader *from, int depth);

static const Type *read_struct_type(EffectReader *reader, Reader *from, int depth)
{
    SourcePos pos = reader_pos(from);
    if (depth == MAX_STRUCT_DEPTH)
        job_fail(reader->job, pos, CODE_LIMIT, "structs nest past the limit of %d deep", MAX_STRUCT_DEPTH);
    int count = read_count(from, TYPE_SIZE);
    spend_bytes(&reader->allowance, pos, (size_t)count * 4);
    Member *members = NEW_ARRAY(&reader->job->result, Member, count);
    for (int i = 0; i < count; i++)
        members[i] = read_type(reader, from, depth + 1);
    return check_size(reader, pos, type_struct(&reader->job->result, NULL, members, count));
}

static Member read_type(EffectReader *reader, Reader *from, int depth)
{
    TypeHeader header = read_type_header(reader, from);
    const Type *type = header.shape == EFG_CLASS_STRUCT   ? read_struct_type(reader, from, depth)
                       : header.shape == EFG_CLASS_OBJECT ? type_object(&reader->job->result, (efg_type)header.base)
                                                          : read_numeric_type(from, &header);
    return (Member){header.name ? header.name : "", header.semantic,
                    .type = array_of(reader, header.pos, type, header.elements)};
}

/* ---- States ---- */

bool state_accepts(int state, efg_type type)
{
    efg_type wanted = state_type(state);
    return wanted == EFG_TYPE_TEXTURE   ? is_texture_type(type)
           : wanted == EFG_TYPE_SAMPLER ? is_sampler_type(type)
                                        : wanted == type;
}

static IdOwner *read_id(EffectReader *reader, Reader *value)
{
    SourcePos pos = reader_pos(value);
    uint32_t id = read_u32(value);
    if (id >= reader->id_count)
        job_fail(reader->job, pos, CODE_DAMAGED, "there is no object %u: the effect has %u", id, reader->id_count);
    return &reader->owners[id];
}

static Word read_word(Reader *from, efg_type base)
{
    uint32_t bits = read_u32(from);
    return (Word){.whole = base == EFG_TYPE_BOOL ? bits != 0 : (int32_t)bits};
}

/* The inverse of stored_numbers. A list in braces is stored as one long column. */
static const Type *state_value_type(EffectReader *reader, int state, const TypeHeader *header, int rows, int columns)
{
    Arena *arena = &reader->job->result;
    efg_type base = (efg_type)header->base;
    if (rows > 4 && (columns > 1 || header->elements))
        job_fail(reader->job, header->pos, CODE_DAMAGED, "a state's value cannot be %d by %d", rows, columns);
    if (rows == 16 && STATE_INFO[state].takes == TAKES_MATRIX)
        rows = columns = 4;
    if (rows > 4)
        return array_of(reader, header->pos, type_numeric(arena, EFG_CLASS_VECTOR, base, 1, 4),
                        ((uint32_t)rows + 3) / 4);
    const Type *type = columns > 1 ? type_numeric(arena, EFG_CLASS_MATRIX_COLUMNS, base, rows, columns)
                                   : type_numeric(arena, rows > 1 ? EFG_CLASS_VECTOR : EFG_CLASS_SCALAR, base, 1, rows);
    return array_of(reader, header->pos, type, header->elements);
}

static StateValue read_state_numbers(EffectReader *reader, int state, const TypeHeader *header, Reader *from,
                                     Reader *value)
{
    int rows = read_dimension(from, MAX_TYPE_SIZE), columns = read_dimension(from, 4);
    const Type *type = state_value_type(reader, state, header, rows, columns);
    size_t size = (size_t)MIN(type->components, rows * columns * (int64_t)MAX(header->elements, 1)) * 4;
    if (type->components > MAX_STATE_NUMBERS)
        job_fail(reader->job, header->pos, CODE_LIMIT, "a state passes the limit of %d numbers", MAX_STATE_NUMBERS);
    spend_bytes(&reader->allowance, header->pos, size);
    Reader words = read_part(value, size, value->what);
    Word *numbers = NEW_ARRAY(&reader->job->result, Word, type->components);
    StoredNumbers stored = stored_numbers(state, type);
    for (int i = 0; i < type->components; i++) {
        words.at = (size_t)stored_index(&stored, i) * 4;
        if (words.at < size)
            numbers[i] = read_word(&words, type->base);
    }
    return (StateValue){VALUE_NUMBERS, type, numbers, NO_PARAMETER, NO_OBJECT, NULL};
}

static Assignments read_states(EffectReader *reader, Reader *from, int count, bool in_sampler);

static Assignments read_sampler_states(EffectReader *reader, Reader *value)
{
    return read_states(reader, value, read_count(value, STATE_SIZE), true);
}

/* Until a resource says otherwise, an object is NULL. */
static void read_state_value(EffectReader *reader, Assignment *assignment, Reader *type, Reader *value)
{
    int state = assignment->state;
    TypeHeader header = read_type_header(reader, type);
    bool is_number = header.shape < EFG_CLASS_OBJECT;
    assignment->value = (StateValue){VALUE_OBJECT, .parameter = NO_PARAMETER, .object = NO_OBJECT};
    if (is_number) {
        if (state_type(state) <= EFG_TYPE_FLOAT)
            assignment->value = read_state_numbers(reader, state, &header, type, value);
    } else if (header.shape != EFG_CLASS_OBJECT || !state_accepts(state, (efg_type)header.base)) {
        job_fail(reader->job, header.pos, CODE_DAMAGED, "%s cannot take a value of type %u", STATE_INFO[state].spelling,
                 header.base);
    } else if (state != STATE_SAMPLER) {
        *read_id(reader, value) = (IdOwner){.assignment = assignment};
    } else {
        Assignments states = read_sampler_states(reader, value);
        if (states.count) {
            const Type *sampler = type_object(&reader->job->result, (efg_type)header.base);
            assignment->value.object = effect_add_objects(reader->job, reader->effect, sampler, NO_PARAMETER);
            reader->effect->objects.items[assignment->value.object].states = states;
        }
    }
}

static Assignments read_states(EffectReader *reader, Reader *from, int count, bool in_sampler)
{
    int limit = in_sampler ? MAX_SAMPLER_STATES : MAX_PASS_STATES;
    if (count > limit)
        job_fail(reader->job, reader_pos(from), CODE_LIMIT, "a %s has more than the limit of %d states",
                 in_sampler ? "sampler" : "pass", limit);
    Assignments states = {NEW_ARRAY(&reader->job->result, Assignment, count), count, count};
    for (Assignment *assignment = states.items; assignment < states.items + count; assignment++) {
        SourcePos pos = assignment->pos = reader_pos(from);
        uint32_t state = read_u32(from), index = read_u32(from);
        if (state >= STATE_COUNT || (in_sampler && !state_is_in_samplers((int)state)))
            job_fail(reader->job, pos, CODE_DAMAGED, "a %s has no state %u", in_sampler ? "sampler" : "pass", state);
        assignment->state = (int)state;
        if (!in_sampler && STATE_INFO[state].index != INDEX_NONE) {
            if (index > INT_MAX || !state_has_index((int)state, (int)index))
                job_fail(reader->job, pos, CODE_DAMAGED, "%s has no index %u", STATE_INFO[state].spelling, index);
            assignment->index = (int)index;
        }
        Reader type = read_offset(from, &reader->heap), value = read_offset(from, &reader->heap);
        read_state_value(reader, assignment, &type, &value);
    }
    return states;
}

/* ---- Parameters and annotations ---- */

/* Where the next number and the next object of a value go. */
typedef struct ValueCursor {
    Word *number;
    int object;
} ValueCursor;

static void read_value(EffectReader *reader, Reader *from, const Type *type, ValueCursor *cursor)
{
    if (!type->components && !type->objects)
        return;
    if (type_is_numeric(type)) {
        for (int i = 0; i < type->components; i++)
            *cursor->number++ = read_word(from, type->base);
    } else if (type->elements) {
        for (int i = 0; i < type->elements; i++)
            read_value(reader, from, type->element, cursor);
    } else if (type->shape == EFG_CLASS_STRUCT) {
        for (int i = 0; i < type->member_count; i++)
            read_value(reader, from, type->members[i].type, cursor);
    } else if (is_sampler_type(type->base)) {
        Assignments states = read_sampler_states(reader, from);
        reader->effect->objects.items[cursor->object++].states = states;
    } else {
        *read_id(reader, from) = (IdOwner){true, cursor->object++, NULL};
    }
}

/* How many steps a walk over a value takes. Arrays of empty structs can make that far more than it has numbers. */
static size_t count_parts(const Type *type)
{
    uint64_t parts = 1;
    for (int i = 0; i < type->member_count; i++)
        parts += count_parts(type->members[i].type);
    return (size_t)MIN(MIN(parts, UINT32_MAX) * (uint64_t)MAX(type->elements, 1), UINT32_MAX);
}

static bool all_zero(const unsigned char *bytes, size_t size)
{
    return !size || (!bytes[0] && memcmp(bytes, bytes + 1, size - 1) == 0);
}

/* Reads the offsets of a type and a value, and adds the objects that the value holds. */
static Parameter read_declaration(EffectReader *reader, Reader *from, int index)
{
    SourcePos pos = reader_pos(from);
    Reader at = read_offset(from, &reader->heap), value = read_offset(from, &reader->heap);
    Member declared = read_type(reader, &at, 0);
    const Type *type = declared.type;
    size_t least_size = ((size_t)type->components + (size_t)type->objects) * 4;
    if (least_size > reader_left(&value))
        reader_fail_short(&value, least_size);
    spend_bytes(&reader->allowance, pos, MAX(least_size, count_parts(type)));
    Parameter parameter = {declared.name, declared.semantic, type, .pos = pos};
    parameter.first_object = effect_add_objects(reader->job, reader->effect, type, index);
    if (type->objects || !all_zero(value.data + value.at, least_size)) {
        Word *defaults = type->components ? NEW_ARRAY(&reader->job->result, Word, type->components) : NULL;
        read_value(reader, &value, type, &(ValueCursor){defaults, parameter.first_object});
        parameter.defaults = defaults;
    }
    return parameter;
}

/* The type of each will be a record, so a count that is too high fails before it takes memory. */
static Parameter *new_declarations(EffectReader *reader, int count)
{
    Allowance trial = reader->allowance;
    spend_records(&trial, reader_pos(&reader->file), count);
    return NEW_ARRAY(&reader->job->result, Parameter, count);
}

static Parameters read_annotations(EffectReader *reader, int count)
{
    Parameters annotations = {new_declarations(reader, count), count, count};
    for (int i = 0; i < count; i++)
        annotations.items[i] = read_declaration(reader, &reader->file, NO_PARAMETER);
    return annotations;
}

static void read_parameters(EffectReader *reader, int count)
{
    Parameter *parameters = new_declarations(reader, count);
    for (int i = 0; i < count; i++) {
        parameters[i] = read_declaration(reader, &reader->file, i);
        parameters[i].shared = read_u32(&reader->file) & PARAMETER_SHARED;
        parameters[i].annotations = read_annotations(reader, read_count(&reader->file, ANNOTATION_SIZE));
    }
    reader->effect->parameters = (Parameters){parameters, count, count};
}

/* ---- Techniques ---- */

static Pass read_pass(EffectReader *reader)
{
    Reader *file = &reader->file;
    Pass pass = {.pos = reader_pos(file)};
    pass.name = read_name(reader, file);
    int annotation_count = read_count(file, ANNOTATION_SIZE), state_count = read_count(file, STATE_SIZE);
    pass.annotations = read_annotations(reader, annotation_count);
    pass.states = read_states(reader, file, state_count, false);
    return pass;
}

static Technique read_technique(EffectReader *reader)
{
    Reader *file = &reader->file;
    Technique technique = {.pos = reader_pos(file)};
    technique.name = read_name(reader, file);
    int annotation_count = read_count(file, ANNOTATION_SIZE), pass_count = read_count(file, PASS_SIZE);
    spend_records(&reader->allowance, technique.pos, 1 + pass_count);
    technique.annotations = read_annotations(reader, annotation_count);
    technique.passes.items = NEW_ARRAY(&reader->job->result, Pass, pass_count);
    technique.passes.count = technique.passes.capacity = pass_count;
    for (int i = 0; i < pass_count; i++)
        technique.passes.items[i] = read_pass(reader);
    return technique;
}

Effect *effect_read(Reader file)
{
    Job *job = file.job;
    SourcePos pos = reader_pos(&file);
    uint32_t tag = read_u32(&file);
    if (tag != EFFECT_TAG)
        job_fail(job, pos, CODE_DAMAGED, "an fx_2_0 effect starts with 0x%08X, not 0x%08X", EFFECT_TAG, tag);
    EffectReader reader = {job, effect_create(job), .allowance = allowance_for(&file)};
    reader.heap = read_part(&file, read_u32(&file), "the effect's data");
    int parameter_count = read_count(&file, PARAMETER_SIZE), technique_count = read_count(&file, TECHNIQUE_SIZE);
    read_u32(&file); /* how many passes, samplers and shaders there are */
    pos = reader_pos(&file);
    reader.id_count = read_u32(&file);
    if (reader.id_count > file.size / 4)
        job_fail(job, pos, CODE_DAMAGED, "a count of %u objects is more than the effect has room for", reader.id_count);
    reader.owners = NEW_ARRAY(&job->scratch, IdOwner, reader.id_count);
    reader.file = file;
    read_parameters(&reader, parameter_count);
    for (int i = 0; i < technique_count; i++) {
        Technique technique = read_technique(&reader);
        LIST_PUSH(&job->result, reader.effect->techniques, technique);
    }
    read_resources(&reader);
    return reader.effect;
}
