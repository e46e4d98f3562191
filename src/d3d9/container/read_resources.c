/* The end of an fx_2_0 binary: strings, shaders, and for each state that is not constant a name or an expression. */
#include "d3d9/container/preshader.h"
#include "d3d9/container/read_effect.h"
#include "d3d9/shader/load.h"

/* An expression waits until the shaders have settled the layout of matrices, which its own table does not keep. */
typedef struct Expression {
    Assignment *assignment;
    Reader code;
    ConstantTable inputs;
} Expression;

typedef struct Resources {
    EffectReader *reader;
    Job *job;
    Effect *effect;
    Linker *linker;
    Names codes;                  /* the bytes of each distinct shader */
    LIST(const Shader *) shaders; /* by the id of its bytes */
    LIST(Expression) expressions;
} Resources;

static Reader read_sized(Reader *from, const char *what)
{
    uint32_t size = read_u32(from);
    Reader bytes = read_part(from, size, what);
    read_bytes(from, MIN(-size % 4, reader_left(from)));
    return bytes;
}

/* ---- Shaders ---- */

static const Shader *load_shader(Resources *resources, Reader code, efg_type type)
{
    SourcePos pos = reader_pos(&code);
    int id = names_intern(&resources->codes, (const char *)code.data, code.size)->id;
    if (id == resources->shaders.count) {
        spend_records(&resources->linker->allowance, pos, 1);
        code.what = "the shader";
        const Shader *loaded = shader_load(resources->linker, &code);
        LIST_PUSH(&resources->job->scratch, resources->shaders, loaded);
    }
    const Shader *shader = resources->shaders.items[id];
    bool wants_vertex = type == EFG_TYPE_VERTEX_SHADER;
    if (wants_vertex != (shader_stage(shader) == EFG_STAGE_VERTEX))
        job_fail(resources->job, pos, CODE_DAMAGED, "a %s shader stands where a %s shader belongs",
                 PROFILE_INFO[shader->profile].spelling, wants_vertex ? "vertex" : "pixel");
    return shader;
}

static void assign_shader(Resources *resources, Assignment *assignment, Reader code)
{
    efg_type type = state_type(assignment->state);
    if (!code.size || !is_shader_type(type))
        return;
    const Shader *shader = load_shader(resources, code, type);
    Effect *effect = resources->effect;
    int object =
        effect_add_objects(resources->job, effect, &(Type){EFG_CLASS_OBJECT, type, .objects = 1}, NO_PARAMETER);
    effect->objects.items[object].shader = shader;
    assignment->value = (StateValue){VALUE_OBJECT, .parameter = NO_PARAMETER, .object = object};
}

static void read_contents(Resources *resources)
{
    Reader *file = &resources->reader->file;
    SourcePos pos = reader_pos(file);
    uint32_t id = read_u32(file);
    if (id >= resources->reader->id_count)
        job_fail(resources->job, pos, CODE_DAMAGED, "the effect has no object %u", id);
    IdOwner owner = resources->reader->owners[id];
    Reader bytes = read_sized(file, "an object");
    if (owner.assignment)
        assign_shader(resources, owner.assignment, bytes);
    if (!owner.is_object || !bytes.size)
        return;
    efg_type type = resources->effect->objects.items[owner.object].type;
    if (type == EFG_TYPE_STRING) {
        resources->effect->objects.items[owner.object].string = read_c_string(&bytes);
    } else if (is_shader_type(type)) {
        const Shader *shader = load_shader(resources, bytes, type);
        resources->effect->objects.items[owner.object].shader = shader;
    }
}

/* ---- Parameters by name ---- */

static int find_parameter(Resources *resources, SourcePos pos, const char *text, size_t length)
{
    int parameter = linker_find_parameter(resources->linker, text, length);
    if (parameter == NO_PARAMETER)
        job_fail(resources->job, pos, CODE_DAMAGED, "a state names '%.*s', which is no parameter", (int)length, text);
    return parameter;
}

/* Follows "[2]" and ".member" from a parameter, adding up the objects that they pass. Null if there is no such part. */
static const Type *follow_path(Allowance *allowance, SourcePos pos, const Type *type, const char *path, int *object)
{
    if (*path == '[') {
        int index = 0;
        for (path++; ascii_is_digit(*path) && index < type->elements; path++)
            index = index * 10 + (*path - '0');
        if (*path != ']' || index >= type->elements)
            return NULL;
        *object += index * type->element->objects;
        return follow_path(allowance, pos, type->element, path + 1, object);
    }
    if (*path != '.' || type->elements)
        return *path ? NULL : type;
    size_t length = strcspn(++path, ".[");
    for (int i = 0; i < type->member_count; i++) {
        const Member *member = &type->members[i];
        spend_bytes(allowance, pos, 1);
        if (strncmp(member->name, path, length) == 0 && !member->name[length]) {
            *object += member->first_object;
            return follow_path(allowance, pos, member->type, path + length, object);
        }
    }
    return NULL;
}

static void assign_by_name(Resources *resources, Assignment *assignment, Reader bytes)
{
    SourcePos pos = reader_pos(&bytes);
    const char *path = read_c_string(&bytes);
    size_t length = strcspn(path, ".[");
    int index = find_parameter(resources, pos, path, length);
    const Parameter *parameter = &resources->effect->parameters.items[index];
    int object = parameter->first_object;
    const Type *type = follow_path(&resources->linker->allowance, pos, parameter->type, path + length, &object);
    bool takes_numbers = state_type(assignment->state) <= EFG_TYPE_FLOAT;
    if (takes_numbers && type == parameter->type && type_is_numeric(type))
        assignment->value = (StateValue){VALUE_PARAMETER, type, .parameter = index, .object = NO_OBJECT};
    else if (!takes_numbers && type && state_accepts(assignment->state, type->base))
        assignment->value = (StateValue){VALUE_OBJECT, .parameter = index, .object = object};
    else
        job_fail(resources->job, pos, CODE_DAMAGED, "%s cannot take '%s'", STATE_INFO[assignment->state].spelling,
                 path);
}

/* ---- Expressions ---- */

static void add_expression(Resources *resources, Assignment *assignment, Reader code)
{
    code.what = "the expression";
    Arena *scratch = &resources->job->scratch;
    ConstantTable inputs = preshader_check(scratch, code, false, &resources->linker->allowance);
    LIST_PUSH(scratch, resources->expressions, (Expression){assignment, code, inputs});
}

static void assign_selection(Resources *resources, Assignment *assignment, Reader bytes)
{
    Reader name = read_sized(&bytes, "the name of an array");
    SourcePos pos = reader_pos(&name);
    const char *text = read_c_string(&name);
    int index = find_parameter(resources, pos, text, strlen(text));
    const Type *type = resources->effect->parameters.items[index].type;
    if (!type->elements || type->shape != EFG_CLASS_OBJECT || !state_accepts(assignment->state, type->base))
        job_fail(resources->job, pos, CODE_DAMAGED, "%s cannot take an element of '%s'",
                 STATE_INFO[assignment->state].spelling, text);
    const Type *index_type = type_numeric(&resources->job->result, EFG_CLASS_SCALAR, EFG_TYPE_INT, 1, 1);
    assignment->value = (StateValue){VALUE_SELECTION, index_type, .parameter = index, .object = NO_OBJECT};
    add_expression(resources, assignment, read_part(&bytes, reader_left(&bytes), bytes.what));
}

/* The parameter that the results are, whole and unchanged; or NO_PARAMETER. */
static int whole_parameter(const Effect *effect, const IrShader *shader, const IrLane *results, const Type *type)
{
    if (ir_op_of(shader, results[0]) != IR_PARAM)
        return NO_PARAMETER;
    int index = ir_def(shader, results[0])->read.parameter;
    const Type *own = effect->parameters.items[index].type;
    if (own->shape != type->shape || own->base != type->base || own->rows != type->rows ||
        own->columns != type->columns || own->elements != type->elements)
        return NO_PARAMETER;
    for (int i = 0; i < type->components; i++) {
        const IrInstr *read = ir_def(shader, results[i]);
        Place place = type_place(own, i);
        if (read->op != IR_PARAM || read->read.parameter != index || read->read.slot != place.slot ||
            ir_component(results[i]) != place.lane)
            return NO_PARAMETER;
    }
    return index;
}

/* Makes a value of a simpler kind, if the results are a whole parameter or a constant index. */
static bool needs_no_program(const Effect *effect, const IrShader *shader, const IrLane *results, StateValue *value)
{
    if (value->kind == VALUE_EXPRESSION) {
        value->parameter = whole_parameter(effect, shader, results, value->type);
        value->kind = value->parameter == NO_PARAMETER ? VALUE_EXPRESSION : VALUE_PARAMETER;
        return value->kind == VALUE_PARAMETER;
    }
    const Parameter *array = &effect->parameters.items[value->parameter];
    double index;
    if (!ir_is_constant(shader, results[0], &index) || !(index >= 0 && index < array->type->elements))
        return false;
    *value = (StateValue){VALUE_OBJECT, .parameter = value->parameter, .object = array->first_object + (int)index};
    return true;
}

static void lift_expression(Resources *resources, Arena *work, const Expression *expression)
{
    Job *job = resources->job;
    StateValue *value = &expression->assignment->value;
    IrBuilder *builder = ir_builder(job, work, EFG_STAGE_VERTEX);
    IrVec *registers = NEW_ARRAY(work, IrVec, IR_REGISTER_COUNT);
    preshader_lift(builder, resources->effect, &expression->inputs, expression->code, registers);

    int count = value->type->components;
    StoredNumbers stored = stored_numbers(expression->assignment->state, value->type);
    IrLane *results = NEW_ARRAY(work, IrLane, count + 3);
    for (int i = 0; i < count; i++) {
        int place = stored_place(&stored, i);
        IrLane lane = place / 4 < IR_INT_REGISTERS ? registers[place / 4].lanes[place % 4] : 0;
        results[i] = lane ? lane : ir_constant(builder, 0);
    }
    if (needs_no_program(resources->effect, builder->shader, results, value))
        return;
    for (int i = 0; i < count; i += 4)
        ir_output(builder, (IrSemantic){IR_USAGE_RESULT, .index = i / 4},
                  (IrVec){{results[i], results[i + 1], results[i + 2], results[i + 3]}});
    value->program = ir_clone(&job->result, ir_prune(job, work, ir_finish(builder, "lift_expression")));
}

static void lift_expressions(Resources *resources)
{
    Arena *work = job_new_arena(resources->job);
    for (int i = 0; i < resources->expressions.count; i++)
        linker_link(resources->linker, &resources->expressions.items[i].inputs);
    for (int i = 0; i < resources->expressions.count; i++) {
        lift_expression(resources, work, &resources->expressions.items[i]);
        arena_reset(work);
    }
}

/* ---- Resources ---- */

static Assignments *states_at(Effect *effect, uint32_t technique, uint32_t owner, uint32_t element)
{
    if (technique != NO_INDEX) {
        if (technique >= (uint32_t)effect->techniques.count)
            return NULL;
        Technique *found = &effect->techniques.items[technique];
        return owner < (uint32_t)found->passes.count ? &found->passes.items[owner].states : NULL;
    }
    if (owner >= (uint32_t)effect->parameters.count)
        return NULL;
    const Parameter *sampler = &effect->parameters.items[owner];
    element = element == NO_INDEX ? 0 : element;
    return element < (uint32_t)sampler->type->objects ? &effect->objects.items[sampler->first_object + element].states
                                                      : NULL;
}

static void read_resource(Resources *resources)
{
    Reader *file = &resources->reader->file;
    SourcePos pos = reader_pos(file);
    uint32_t technique = read_u32(file), owner = read_u32(file), element = read_u32(file), state = read_u32(file);
    uint32_t kind = read_u32(file);
    Assignments *states = states_at(resources->effect, technique, owner, element);
    if (!states || state >= (uint32_t)states->count)
        job_fail(resources->job, pos, CODE_DAMAGED, "a resource is for a state that the effect does not have");
    Assignment *assignment = &states->items[state];
    if (assignment->value.kind != VALUE_NUMBERS &&
        (assignment->value.kind != VALUE_OBJECT || assignment->value.parameter != NO_PARAMETER))
        job_fail(resources->job, pos, CODE_DAMAGED, "a state has two resources");
    Reader bytes = read_sized(file, "a resource");
    if (kind == RESOURCE_NAME) {
        assign_by_name(resources, assignment, bytes);
    } else if (kind == RESOURCE_SELECTION) {
        assign_selection(resources, assignment, bytes);
    } else if (kind != RESOURCE_CODE) {
        job_fail(resources->job, pos, CODE_DAMAGED, "there is no resource of kind %u", kind);
    } else if (assignment->value.kind == VALUE_OBJECT) {
        assign_shader(resources, assignment, bytes);
    } else if (bytes.size) {
        assignment->value.kind = VALUE_EXPRESSION;
        add_expression(resources, assignment, bytes);
    }
}

void read_resources(EffectReader *reader)
{
    Job *job = reader->job;
    Resources resources = {reader, job, reader->effect, linker_create(reader->effect, reader->allowance),
                           .codes = {.arena = &job->scratch}};
    int contents_count = read_count(&reader->file, CONTENTS_SIZE);
    int resource_count = read_count(&reader->file, RESOURCE_SIZE);
    for (int i = 0; i < contents_count; i++)
        read_contents(&resources);
    for (int i = 0; i < resource_count; i++)
        read_resource(&resources);
    lift_expressions(&resources);
}
