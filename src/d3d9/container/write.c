/* An fx_2_0 binary has four parts, which grow side by side in one walk over the effect: a heap of names, types and
 * values; the structure, which points into the heap; the contents of objects; and resources, which complete states. */
#include "d3d9/container/write.h"

#include "d3d9/container/codes.h"
#include "d3d9/container/fna.h"
#include "d3d9/container/format.h"
#include "d3d9/container/preshader.h"

/* The tag, the size of the heap, and six counts. */
enum { HEADER_SIZE = 32 };

/* Which state a resource belongs to. */
typedef struct Address {
    uint32_t technique, owner, element, state; /* the owner is a pass, or else a parameter */
} Address;

typedef struct Span {
    const char *data;
    size_t size;
} Span;

typedef struct Contents {
    uint32_t id;
    Span bytes;
} Contents;

typedef struct Resource {
    Address address;
    ResourceKind kind;
    Span bytes;
} Resource;

typedef struct Writer {
    Job *job;
    Arena *arena, *work;
    const Effect *effect;
    const CodegenOptions *options;
    Buffer heap, structure;
    LIST(Contents) contents;
    LIST(Resource) resources;
    size_t other_size; /* of the header, the contents and the resources */
    int spare_input;
    Span *shaders;        /* by index, once compiled */
    uint32_t next_id;     /* of an object; 0 is none */
    uint32_t block_count; /* passes, samplers and shaders: D3DX sizes a table by it */
} Writer;

/* A type and a value in the heap. */
typedef struct Stored {
    uint32_t type, value;
} Stored;

#define WRITE_WORDS(bytes, ...) \
    words_encode(bytes, (const uint32_t[]){__VA_ARGS__}, COUNT_OF(((const uint32_t[]){__VA_ARGS__})))

static size_t padded(size_t size)
{
    return (size + 3) & ~(size_t)3;
}

static void write_zeros(Buffer *bytes, size_t size)
{
    buffer_reserve(bytes, size);
    memset(bytes->data + bytes->size, 0, size);
    bytes->size += size;
}

static void write_padded(Buffer *bytes, Span span)
{
    buffer_bytes(bytes, span.data, span.size);
    write_zeros(bytes, padded(span.size) - span.size);
}

static void write_sized(Buffer *bytes, Span span)
{
    buffer_u32(bytes, (uint32_t)span.size);
    write_padded(bytes, span);
}

static Span span_of_string(const char *text)
{
    return (Span){text, strlen(text) + 1};
}

static Span span_of_buffer(const Buffer *buffer)
{
    return (Span){buffer->data, buffer->size};
}

static size_t total_size(const Writer *writer)
{
    return writer->heap.size + writer->structure.size + writer->other_size;
}

static void check_size(const Writer *writer)
{
    if (total_size(writer) > MAX_BINARY_SIZE)
        job_fail(writer->job, 0, CODE_LIMIT, "the binary would be larger than the limit of %d MiB",
                 MAX_BINARY_SIZE >> 20);
}

/* Counts bytes that follow the structure, and the record that they are in. */
static void count_record(Writer *writer, size_t least_size, Span bytes)
{
    writer->other_size += least_size + padded(bytes.size);
    check_size(writer);
}

/* ---- Shaders ---- */

void shader_write(Job *job, Arena *work, Buffer *bytes, const Shader *shader, const CodegenOptions *options)
{
    if (shader->tokens)
        words_encode(bytes, shader->tokens, shader->token_count);
    else if (shader_stage(shader) == EFG_STAGE_TEXTURE)
        texture_shader_write(job, work, bytes, shader);
    else
        codegen_shader(job, work, bytes, shader, options);
    arena_reset(work);
}

static Span shader_bytes(Writer *writer, const Shader *shader)
{
    Span *span = &writer->shaders[shader->index];
    if (!span->data) {
        if (shader_stage(shader) == EFG_STAGE_TEXTURE)
            job_fail(writer->job, shader->pos, CODE_CANNOT_STORE, "an effect cannot hold a texture shader");
        Buffer bytes = {.arena = writer->arena};
        shader_write(writer->job, writer->work, &bytes, shader, writer->options);
        *span = span_of_buffer(&bytes);
    }
    return *span;
}

/* ---- The heap ---- */

static uint32_t heap_offset(const Writer *writer)
{
    check_size(writer);
    return (uint32_t)writer->heap.size;
}

/* The heap opens with a string of no bytes, which stands for none. */
static uint32_t heap_string(Writer *writer, const char *text)
{
    if (!text)
        return 0;
    uint32_t offset = heap_offset(writer);
    write_sized(&writer->heap, span_of_string(text));
    return offset;
}

/* For what points into the heap itself, and so was put together beside it. */
static uint32_t heap_append(Writer *writer, const Buffer *bytes)
{
    uint32_t offset = heap_offset(writer);
    buffer_bytes(&writer->heap, bytes->data, bytes->size);
    return offset;
}

static void write_type(Writer *writer, Buffer *record, const Type *type, const char *name, const char *semantic)
{
    uint32_t name_offset = heap_string(writer, name), semantic_offset = heap_string(writer, semantic);
    efg_class shape = type_is_matrix(type) ? EFG_CLASS_MATRIX_ROWS : type->shape;
    WRITE_WORDS(record, type->base, shape, name_offset, semantic_offset, type->elements);
    if (type_is_matrix(type))
        WRITE_WORDS(record, type->rows, type->columns);
    else if (type_is_numeric(type))
        WRITE_WORDS(record, type->columns, type->rows);
    else if (shape == EFG_CLASS_STRUCT)
        WRITE_WORDS(record, type->member_count);
    for (int i = 0; i < type->member_count; i++)
        write_type(writer, record, type->members[i].type, type->members[i].name, type->members[i].semantic);
}

/* ---- States ---- */

static void add_resource(Writer *writer, Address address, ResourceKind kind, Span bytes)
{
    count_record(writer, RESOURCE_SIZE, bytes);
    LIST_PUSH(writer->arena, writer->resources, (Resource){address, kind, bytes});
}

static Stored store_numbers(Writer *writer, int state, const StoredNumbers *stored, const Word *numbers)
{
    const Type *type = stored->type;
    Stored result = {.value = heap_offset(writer)};
    write_zeros(&writer->heap, (size_t)stored_count(stored) * 4);
    for (int i = 0; numbers && i < type->components; i++) {
        Word word = numbers[i];
        if (stored->base == EFG_TYPE_FLOAT && type_place(type, i).base != EFG_TYPE_FLOAT)
            word.real = (float)word.whole;
        buffer_patch_u32(&writer->heap, result.value + (size_t)stored_index(stored, i) * 4, (uint32_t)word.whole);
    }
    result.type = heap_offset(writer);
    efg_class shape = state_takes_registers(state) ? EFG_CLASS_MATRIX_COLUMNS : EFG_CLASS_MATRIX_ROWS;
    WRITE_WORDS(&writer->heap, stored->base, shape, 0, 0, stored->elements, stored->rows, stored->columns);
    return result;
}

/* NULL is the number 0. */
static Stored store_null(Writer *writer)
{
    Stored result = {heap_offset(writer) + 4, heap_offset(writer)};
    WRITE_WORDS(&writer->heap, 0, EFG_TYPE_INT, EFG_CLASS_MATRIX_ROWS, 0, 0, 0, 1, 1);
    return result;
}

/* An object that a resource stands in for: a sampler with no states, or else a new id. */
static Stored store_placeholder(Writer *writer, efg_type type)
{
    Stored result = {heap_offset(writer) + 4, heap_offset(writer)};
    uint32_t value = is_sampler_type(type) ? 0 : writer->next_id++;
    WRITE_WORDS(&writer->heap, value, type, EFG_CLASS_OBJECT, 0, 0, 0);
    writer->block_count += is_shader_type(type);
    return result;
}

/* Resets the writer's `work`, where the program and its places may lie. */
static void write_expression(Writer *writer, Buffer *bytes, const IrShader *program, const int *places, int count,
                             SourcePos pos)
{
    expression_write(writer->job, writer->work, bytes,
                     &(CpuProgram){writer->effect, program, places, count, writer->spare_input, pos});
    arena_reset(writer->work);
}

/* A program whose results are a parameter's components. */
static const IrShader *parameter_program(Writer *writer, int parameter, const Type *type)
{
    IrBuilder *builder = ir_builder(writer->job, writer->work, EFG_STAGE_VERTEX);
    for (int first = 0; first < type->components; first += 4) {
        IrVec value = {{0}};
        for (int i = 0; i < 4 && first + i < type->components; i++) {
            Place place = type_place(type, first + i);
            IrRead read = {.parameter = parameter, .slot = place.slot, .type = place.base};
            value.lanes[i] = ir_read(builder, IR_PARAM, read, 0).lanes[place.lane];
        }
        ir_output(builder, (IrSemantic){IR_USAGE_RESULT, .index = first / 4}, value);
    }
    return ir_finish(builder, "parameter_program");
}

static Stored store_numeric_state(Writer *writer, const Assignment *assignment, Address address)
{
    const StateValue *value = &assignment->value;
    bool is_parameter = value->kind == VALUE_PARAMETER;
    const Type *type = is_parameter ? writer->effect->parameters.items[value->parameter].type : value->type;
    StoredNumbers stored = stored_numbers(assignment->state, type);
    if (value->kind == VALUE_NUMBERS)
        return store_numbers(writer, assignment->state, &stored, value->numbers);
    if (stored.columns * MAX(stored.elements, 1) > IR_INT_REGISTERS)
        job_fail(writer->job, assignment->pos, CODE_LIMIT, "a computed state passes the limit of %d registers",
                 IR_INT_REGISTERS);
    Buffer code = {.arena = writer->arena};
    const IrShader *program = is_parameter ? parameter_program(writer, value->parameter, type) : value->program;
    int *places = NEW_ARRAY(writer->work, int, type->components);
    for (int i = 0; i < type->components; i++)
        places[i] = stored_place(&stored, i);
    write_expression(writer, &code, program, places, type->components, assignment->pos);
    add_resource(writer, address, RESOURCE_CODE, span_of_buffer(&code));
    return store_numbers(writer, assignment->state, &stored, NULL);
}

static Stored store_selection(Writer *writer, int parameter, const IrShader *index, SourcePos pos, Address address)
{
    const Parameter *array = &writer->effect->parameters.items[parameter];
    Buffer bytes = {.arena = writer->arena};
    Span name = span_of_string(array->name);
    buffer_u32(&bytes, (uint32_t)padded(name.size));
    write_padded(&bytes, name);
    write_expression(writer, &bytes, index, (const int[]){0}, 1, pos);
    add_resource(writer, address, RESOURCE_SELECTION, span_of_buffer(&bytes));
    return store_placeholder(writer, array->type->base);
}

static const IrShader *constant_program(Writer *writer, int value)
{
    IrBuilder *builder = ir_builder(writer->job, writer->work, EFG_STAGE_VERTEX);
    ir_output(builder, (IrSemantic){.usage = IR_USAGE_RESULT}, ir_number(builder, value));
    return ir_finish(builder, "constant_program");
}

/* MojoShader takes no shader by name, so an element of an array of shaders is selected by a constant. */
static Stored store_parameter_object(Writer *writer, int index, SourcePos pos, Address address)
{
    const Object *object = &writer->effect->objects.items[index];
    const Parameter *parameter = &writer->effect->parameters.items[object->parameter];
    int element = index - parameter->first_object;
    if (parameter->type->shape == EFG_CLASS_STRUCT)
        job_fail(writer->job, pos, CODE_CANNOT_STORE, "fx_2_0 cannot assign a member of '%s'", parameter->name);
    if (parameter->type->elements && is_shader_type(object->type))
        return store_selection(writer, object->parameter, constant_program(writer, element), pos, address);
    const char *path = parameter->name;
    if (parameter->type->elements)
        path = arena_format(writer->arena, "%s[%d]", path, element);
    add_resource(writer, address, RESOURCE_NAME, span_of_string(path));
    return store_placeholder(writer, object->type);
}

static Stored store_object_state(Writer *writer, const Assignment *assignment, Address address)
{
    int index = assignment->value.object;
    const Object *object = index == NO_OBJECT ? NULL : &writer->effect->objects.items[index];
    if (object && object->parameter != NO_PARAMETER)
        return store_parameter_object(writer, index, assignment->pos, address);
    if (object && is_sampler_type(object->type))
        job_fail(writer->job, assignment->pos, CODE_CANNOT_STORE,
                 "fx_2_0 cannot hold a sampler_state inside a pass: declare a sampler and assign that");
    if (!object || !object->shader)
        return store_null(writer);
    add_resource(writer, address, RESOURCE_CODE, shader_bytes(writer, object->shader));
    return store_placeholder(writer, object->type);
}

static Stored store_state(Writer *writer, const Assignment *assignment, Address address)
{
    const StateValue *value = &assignment->value;
    if (value->kind == VALUE_SELECTION)
        return store_selection(writer, value->parameter, value->program, assignment->pos, address);
    return (value->kind == VALUE_OBJECT ? store_object_state : store_numeric_state)(writer, assignment, address);
}

static void write_states(Writer *writer, Buffer *bytes, const Assignments *states, Address address)
{
    for (address.state = 0; address.state < (uint32_t)states->count; address.state++) {
        const Assignment *assignment = &states->items[address.state];
        Stored stored = store_state(writer, assignment, address);
        int index = address.technique == NO_INDEX ? INDEX_IN_SAMPLER : assignment->index;
        WRITE_WORDS(bytes, assignment->state, index, stored.type, stored.value);
    }
}

/* ---- Parameters and annotations ---- */

static void write_object(Writer *writer, Buffer *value, const Object *object, int element)
{
    writer->block_count += is_sampler_type(object->type) || is_shader_type(object->type);
    if (is_sampler_type(object->type)) {
        buffer_u32(value, (uint32_t)object->states.count);
        write_states(writer, value, &object->states, (Address){NO_INDEX, object->parameter, element, 0});
        return;
    }
    Contents contents = {.id = writer->next_id++};
    if (object->string)
        contents.bytes = span_of_string(object->string);
    else if (object->shader)
        contents.bytes = shader_bytes(writer, object->shader);
    count_record(writer, CONTENTS_SIZE, contents.bytes);
    LIST_PUSH(writer->arena, writer->contents, contents);
    buffer_u32(value, contents.id);
}

/* The value of the part of a parameter that starts at the given component and object. */
static void write_value(Writer *writer, Buffer *value, const Parameter *parameter, const Type *type, int component,
                        int object)
{
    if (!type->objects && !parameter->defaults) {
        write_zeros(value, (size_t)type->components * 4);
    } else if (!type->objects) {
        for (int i = 0; i < type->components; i++)
            buffer_u32(value, (uint32_t)parameter->defaults[component + i].whole);
    } else if (type->elements) {
        const Type *element = type->element;
        for (int i = 0; i < type->elements; i++)
            write_value(writer, value, parameter, element, component + i * element->components,
                        object + i * element->objects);
    } else if (type->shape == EFG_CLASS_STRUCT) {
        for (const Member *member = type->members; member < type->members + type->member_count; member++)
            write_value(writer, value, parameter, member->type, component + member->first_component,
                        object + member->first_object);
    } else {
        write_object(writer, value, &writer->effect->objects.items[parameter->first_object + object], object);
    }
}

static void write_declaration(Writer *writer, Buffer *aside, const Parameter *parameter)
{
    aside->size = 0;
    write_type(writer, aside, parameter->type, parameter->name, parameter->semantic);
    buffer_u32(&writer->structure, heap_append(writer, aside));
    aside->size = 0;
    write_value(writer, aside, parameter, parameter->type, 0, 0);
    buffer_u32(&writer->structure, heap_append(writer, aside));
}

static void write_annotations(Writer *writer, Buffer *aside, const Parameters *annotations)
{
    for (int i = 0; i < annotations->count; i++)
        write_declaration(writer, aside, &annotations->items[i]);
}

/* ---- The whole ---- */

static void write_structure(Writer *writer)
{
    const Effect *effect = writer->effect;
    Buffer *structure = &writer->structure, aside = {.arena = writer->arena};
    for (int i = 0; i < effect->parameters.count; i++) {
        const Parameter *parameter = &effect->parameters.items[i];
        write_declaration(writer, &aside, parameter);
        WRITE_WORDS(structure, parameter->shared ? PARAMETER_SHARED : 0, parameter->annotations.count);
        write_annotations(writer, &aside, &parameter->annotations);
    }
    for (int t = 0; t < effect->techniques.count; t++) {
        const Technique *technique = &effect->techniques.items[t];
        uint32_t name = heap_string(writer, technique->name ? technique->name : "");
        WRITE_WORDS(structure, name, technique->annotations.count, technique->passes.count);
        write_annotations(writer, &aside, &technique->annotations);
        for (int p = 0; p < technique->passes.count; p++) {
            const Pass *pass = &technique->passes.items[p];
            name = heap_string(writer, pass->name ? pass->name : "");
            WRITE_WORDS(structure, name, pass->annotations.count, pass->states.count);
            write_annotations(writer, &aside, &pass->annotations);
            write_states(writer, structure, &pass->states, (Address){t, p, NO_INDEX, 0});
            writer->block_count++;
        }
    }
}

void effect_write(Job *job, Buffer *bytes, const Effect *effect, const CodegenOptions *options)
{
    Arena *arena = &job->scratch;
    Writer writer = {job,
                     arena,
                     job_new_arena(job),
                     effect,
                     options,
                     {.arena = arena},
                     {.arena = arena},
                     .other_size = HEADER_SIZE,
                     .spare_input = fna_spare_input(effect),
                     .shaders = NEW_ARRAY(arena, Span, effect->shaders.count),
                     .next_id = 1};
    buffer_u32(&writer.heap, 0);
    write_structure(&writer);
    check_size(&writer);
    buffer_reserve(bytes, total_size(&writer));
    WRITE_WORDS(bytes, EFFECT_TAG, heap_offset(&writer));
    write_padded(bytes, span_of_buffer(&writer.heap));
    WRITE_WORDS(bytes, effect->parameters.count, effect->techniques.count, writer.block_count, writer.next_id);
    write_padded(bytes, span_of_buffer(&writer.structure));
    WRITE_WORDS(bytes, writer.contents.count, writer.resources.count);
    /* Last first, as fxc has them. */
    for (int i = writer.contents.count - 1; i >= 0; i--) {
        buffer_u32(bytes, writer.contents.items[i].id);
        write_sized(bytes, writer.contents.items[i].bytes);
    }
    for (int i = writer.resources.count - 1; i >= 0; i--) {
        const Resource *resource = &writer.resources.items[i];
        Address address = resource->address;
        WRITE_WORDS(bytes, address.technique, address.owner, address.element, address.state, resource->kind);
        write_sized(bytes, resource->bytes);
    }
}
