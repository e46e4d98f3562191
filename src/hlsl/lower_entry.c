/* A function becomes a shader: its parameters and result meet the stage's inputs and outputs by their semantics. */
#include "hlsl/lower.h"

enum { MAX_SEMANTIC_INDEX = 16, USAGE_COUNT = EFG_USAGE_VFACE + 1, NO_USAGE = USAGE_COUNT, STEPS_PER_PORT = 100 };

/* Other names for a usage. Those of Direct3D 10 work where Direct3D 9 has the same thing. */
static const struct {
    char spelling[16];
    efg_usage usage;
    int index;
    bool is_input, is_pixel_output, is_vertex_output;
} ALIASES[] = {{"DIFFUSE", EFG_USAGE_COLOR, 0, .is_input = true},
               {"SPECULAR", EFG_USAGE_COLOR, 1, .is_input = true},
               {"SV_Position", EFG_USAGE_POSITION, 0, .is_input = true, .is_vertex_output = true},
               {"SV_Target", EFG_USAGE_COLOR, 0, .is_pixel_output = true},
               {"SV_Depth", EFG_USAGE_DEPTH, 0, .is_pixel_output = true}};

typedef struct Entry {
    Lowerer *lowerer;
    Function *function;
    const ProfileInfo *profile;
    uint16_t written[USAGE_COUNT]; /* a bit for each index */
} Entry;

/* The next register of a parameter, member or result. */
typedef struct Port {
    const Semantic *source; /* null while no semantic is in force */
    IrSemantic semantic;    /* its usage may be NO_USAGE */
    const char *owner;      /* the parameter's name; null for the result */
    SourcePos pos;
    bool is_output;
} Port;

static bool strip_suffix(char *word, size_t *length, const char *suffix)
{
    size_t size = strlen(suffix);
    if (*length <= size || !same_word(word + *length - size, suffix))
        return false;
    word[ *length -= size] = '\0';
    return true;
}

static IrSemantic read_semantic(const Entry *entry, const Semantic *source, bool is_output)
{
    IrSemantic semantic = {.usage = (efg_usage)NO_USAGE, .centroid = source->centroid};
    size_t length = (size_t)source->name->length;
    char *word = arena_string(entry->lowerer->arena, source->name->text, length);
    semantic.centroid |= strip_suffix(word, &length, "_centroid");
    size_t digits = length;
    while (ascii_is_digit(word[digits - 1]))
        digits--;
    for (size_t i = digits; i < length; i++)
        semantic.index = MIN(semantic.index * 10 + (word[i] - '0'), MAX_SEMANTIC_INDEX);
    word[digits] = '\0';

    bool is_pixel_input = entry->profile->stage == EFG_STAGE_PIXEL && !is_output;
    semantic.centroid &= is_pixel_input;
    for (int usage = 0; usage < USAGE_COUNT; usage++) {
        if (same_word(word, ir_usage_name((efg_usage)usage))) {
            semantic.usage = (efg_usage)usage;
            return semantic;
        }
    }
    for (int i = 0; i < COUNT_OF(ALIASES); i++) {
        bool applies = !is_output                                  ? ALIASES[i].is_input
                       : entry->profile->stage == EFG_STAGE_VERTEX ? ALIASES[i].is_vertex_output
                                                                   : ALIASES[i].is_pixel_output;
        if (applies && same_word(word, ALIASES[i].spelling)) {
            semantic.usage =
                is_pixel_input && ALIASES[i].usage == EFG_USAGE_POSITION ? EFG_USAGE_VPOS : ALIASES[i].usage;
            semantic.index += ALIASES[i].index;
        }
    }
    return semantic;
}

/* How many indices a usage has where only the registers of shader model 2 join the stages. */
static int interpolator_count(efg_usage usage)
{
    return usage == EFG_USAGE_TEXCOORD ? 8 : usage == EFG_USAGE_COLOR ? 2 : 0;
}

static bool is_valid_input(const ProfileInfo *profile, IrSemantic semantic)
{
    efg_usage usage = semantic.usage;
    if (profile->stage == EFG_STAGE_TEXTURE)
        return (usage == EFG_USAGE_POSITION || usage == EFG_USAGE_PSIZE) && semantic.index == 0;
    if (profile->stage == EFG_STAGE_PIXEL && profile->major < 3)
        return semantic.index < interpolator_count(usage);
    if (profile->stage == EFG_STAGE_PIXEL && (usage == EFG_USAGE_VPOS || usage == EFG_USAGE_VFACE))
        return semantic.index == 0;
    if (profile->stage == EFG_STAGE_PIXEL && usage == EFG_USAGE_POSITION && semantic.index == 0)
        return false;
    if (usage == EFG_USAGE_POSITIONT && semantic.index == 0)
        return false;
    return usage < EFG_USAGE_VPOS && semantic.index < MAX_SEMANTIC_INDEX;
}

static bool is_valid_output(const ProfileInfo *profile, IrSemantic semantic)
{
    efg_usage usage = semantic.usage;
    if (profile->stage == EFG_STAGE_TEXTURE)
        return usage == EFG_USAGE_COLOR && semantic.index == 0;
    if (profile->stage == EFG_STAGE_PIXEL)
        return semantic.index < (usage == EFG_USAGE_COLOR ? 4 : usage == EFG_USAGE_DEPTH);
    if (profile->major == 3)
        return usage < EFG_USAGE_VPOS && semantic.index < MAX_SEMANTIC_INDEX;
    if (usage == EFG_USAGE_POSITION || usage == EFG_USAGE_FOG || usage == EFG_USAGE_PSIZE)
        return semantic.index == 0;
    return semantic.index < interpolator_count(usage);
}

static Fault invalid_semantic(const Entry *entry, const Port *port)
{
    const char *before = arena_format(entry->lowerer->arena, "invalid %s %s semantic '", entry->profile->spelling,
                                      port->is_output ? "output" : "input");
    return (Fault){port->source->pos, CODE_BAD_SEMANTIC, before, port->source->name->text, "'"};
}

/* An input with a wrong semantic is an error only if it is used. */
static IrVec read_input(Entry *entry, const Port *port, int width, Scalar scalar)
{
    IrBuilder *builder = entry->lowerer->builder;
    IrSemantic semantic = port->semantic;
    semantic.width = width;
    if (!is_valid_input(entry->profile, semantic))
        return ir_splat(make_fault(entry->lowerer, invalid_semantic(entry, port)), width);
    IrVec value = gather(ir_input(builder, semantic).lanes, width, 1);
    if (semantic.usage == EFG_USAGE_VFACE) {
        IrVec is_front = ir_binary(builder, IR_GE, ir_scalar(value.lanes[0]), ir_number(builder, 0)),
              one = ir_number(builder, 1);
        value = ir_splat(ir_select(builder, is_front, one, ir_number(builder, -1)).lanes[0], width);
    }
    return scalar == SCALAR_BOOL ? ir_to_bool(builder, value) : value;
}

static void report_lack_of_output(const Entry *entry, SourcePos pos)
{
    bool is_vertex = entry->profile->stage == EFG_STAGE_VERTEX;
    job_error(entry->lowerer->job, pos, is_vertex ? CODE_NO_POSITION_OUTPUT : CODE_NO_COLOR_OUTPUT,
              "%s shader must minimally write all four components of %s", is_vertex ? "vertex" : "pixel",
              is_vertex ? "POSITION" : "COLOR0");
}

static void check_output_width(const Entry *entry, const Port *port, IrVec value)
{
    Job *job = entry->lowerer->job;
    efg_usage usage = port->semantic.usage;
    int width = ir_width(value), written = 0;
    for (int i = 0; i < width; i++)
        written += value.lanes[i] != entry->lowerer->undefined;
    bool is_pixel = entry->profile->stage == EFG_STAGE_PIXEL;
    bool is_color = is_pixel && usage == EFG_USAGE_COLOR;
    if (is_color && (port->semantic.index ? written : width) != 4)
        job_error(job, port->pos, CODE_COLOR_NOT_FOUR, "COLOR%d must be a four-component vector", port->semantic.index);
    else if ((is_color || usage == EFG_USAGE_POSITION) && port->semantic.index == 0 && written != 4)
        report_lack_of_output(entry, port->pos);
    else if (is_pixel && usage == EFG_USAGE_DEPTH && width != 1)
        job_error(job, port->pos, CODE_DEPTH_NOT_SCALAR, "DEPTH must be a scalar");
    else if (width != 1 && (usage == EFG_USAGE_PSIZE || (usage == EFG_USAGE_FOG && entry->profile->major < 3)))
        job_error(job, port->pos, CODE_OUTPUT_NOT_SCALAR, "%s must be a scalar", ir_usage_name(usage));
}

static void write_output(Entry *entry, const Port *port, IrVec value)
{
    Lowerer *lowerer = entry->lowerer;
    IrSemantic semantic = port->semantic;
    if (ir_same(value, ir_splat(lowerer->undefined, ir_width(value))))
        return;
    if (!is_valid_output(entry->profile, semantic)) {
        Fault fault = invalid_semantic(entry, port);
        job_error(lowerer->job, fault.pos, fault.code, "%s%s%s", fault.before, fault.name, fault.after);
    } else if (entry->written[semantic.usage] & 1U << semantic.index) {
        job_error(lowerer->job, port->source->pos, CODE_OVERLAPPING_OUTPUTS, "overlapping output semantics: '%s'",
                  port->source->name->text);
    } else {
        check_output_width(entry, port, value);
        entry->written[semantic.usage] |= (uint16_t)(1U << semantic.index);
        lowerer->builder->pos = port->pos;
        ir_output(lowerer->builder, semantic, value);
    }
}

static void report_missing_semantic(const Entry *entry, const Port *port)
{
    Job *job = entry->lowerer->job;
    int code = port->is_output ? CODE_OUTPUT_LACKS_SEMANTIC : CODE_INPUT_LACKS_SEMANTIC;
    if (port->owner)
        job_error(job, port->pos, code, "'%s': %s parameter '%s' missing semantics", entry->function->name->text,
                  port->is_output ? "output" : "input", port->owner);
    else
        job_error(job, port->pos, code, "'%s': function return value missing semantics", entry->function->name->text);
}

/* A number, vector or matrix takes one index for each register. */
static void connect_leaf(Entry *entry, Port *port, const DataType *type, IrLane *lanes)
{
    if (!port->source || !is_numeric(type)) {
        report_missing_semantic(entry, port);
        return;
    }
    bool by_columns = type->form == FORM_MATRIX && type->order != ORDER_ROWS;
    int width = by_columns ? type->rows : type->columns, step = by_columns ? type->columns : 1;
    for (int slot = 0; slot < type->slots; slot++, port->semantic.index++) {
        IrLane *first = lanes + (by_columns ? slot : slot * type->columns);
        if (port->is_output)
            write_output(entry, port, gather(first, width, step));
        else
            scatter(first, width, step, read_input(entry, port, width, type->scalar));
    }
}

/* A semantic on a struct or an array counts on through all that it holds, and overrides those of its members. */
static void connect(Entry *entry, Port *port, const Semantic *own, const DataType *type, IrLane *lanes)
{
    Port inner;
    spend_steps(entry->lowerer, STEPS_PER_PORT + (own->name ? (size_t)own->name->length : 0));
    if (!port->source && own->name) {
        inner = *port;
        inner.source = own;
        inner.semantic = read_semantic(entry, own, port->is_output);
        port = &inner;
    }
    if (type->form == FORM_ARRAY) {
        for (int i = 0; i < type->count && type->size; i++)
            connect(entry, port, own, type->element, lanes + i * type->element->size);
    } else if (type->form == FORM_STRUCT) {
        for (int i = 0; i < type->record->fields.count && type->size; i++) {
            const Field *field = &type->record->fields.items[i];
            port->pos = field->pos;
            connect(entry, port, &field->semantic, field->type, lanes + field->offset);
        }
    } else if (type->size) {
        connect_leaf(entry, port, type, lanes);
    }
}

static void bind_parameters(Entry *entry, const Expressions *arguments)
{
    Lowerer *lowerer = entry->lowerer;
    const Variables *parameters = &entry->function->parameters;
    Path **values = NEW_ARRAY(lowerer->arena, Path *, parameters->count);
    for (int i = 0, next = 0; i < parameters->count; i++) {
        const Variable *parameter = parameters->items[i];
        lowerer->builder->pos = parameter->pos;
        if (parameter->modifiers & MODIFIER_UNIFORM) {
            values[i] = capture_value(lowerer, arguments->items[next++], parameter->type);
        } else if (parameter->modifiers & MODIFIER_IN) {
            IrLane *lanes = repeated_lane(lowerer, lowerer->undefined, parameter->type->size);
            Port port = {.owner = parameter->name->text, .pos = parameter->pos};
            connect(entry, &port, &parameter->semantic, parameter->type, lanes);
            values[i] = path_of_lanes(lowerer, lanes);
        }
    }
    for (int i = 0; i < parameters->count; i++)
        bind_variable(lowerer, parameters->items[i], values[i]);
}

static void write_outputs(Entry *entry, const IrLane *result)
{
    Lowerer *lowerer = entry->lowerer;
    const Function *function = entry->function;
    Port port = {.pos = function->pos, .is_output = true};
    connect(entry, &port, &function->semantic, function->result,
            read_as_it_is(lowerer, path_of_lanes(lowerer, result), function->result));
    for (int i = 0; i < function->parameters.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        port = (Port){.owner = parameter->name->text, .pos = parameter->pos, .is_output = true};
        if (parameter->modifiers & MODIFIER_OUT)
            connect(entry, &port, &parameter->semantic, parameter->type,
                    read_as_it_is(lowerer, parameter->home, parameter->type));
    }
}

static void check_required_outputs(const Entry *entry)
{
    SourcePos pos = entry->function->pos;
    bool is_vertex = entry->profile->stage == EFG_STAGE_VERTEX;
    unsigned written = entry->written[is_vertex ? EFG_USAGE_POSITION : EFG_USAGE_COLOR];
    if (!(written & 1))
        report_lack_of_output(entry, pos);
    else if (!is_vertex && (written & (written + 1)))
        job_error(entry->lowerer->job, pos, CODE_COLOR_GAP, "COLOR outputs must be contiguous from COLOR0 to COLORn");
}

static void build_watch(Unit *unit, Literal *compile, Watch *watch)
{
    Entry entry = {begin_watched_program(unit, &compile->uses, compile->pos), compile->entry,
                   .profile = &PROFILE_INFO[compile->profile]};
    bind_parameters(&entry, &compile->arguments);
    write_outputs(&entry, lower_body(entry.lowerer, entry.function, compile->pos));
    finish_watch(entry.lowerer, watch);
}

static const Shader *build_shader(Unit *unit, Literal *compile)
{
    Job *job = unit->job;
    int errors = job->errors;
    Entry entry = {.function = compile->entry, .profile = &PROFILE_INFO[compile->profile]};
    Lowerer *lowerer = entry.lowerer = begin_program(unit, entry.profile->stage, &compile->uses, compile->pos);
    bind_parameters(&entry, &compile->arguments);
    write_outputs(&entry, lower_body(lowerer, entry.function, compile->pos));
    if (job->errors == errors)
        check_required_outputs(&entry);
    if (job->errors > errors)
        return NULL;
    bool watches = unit->options->watch_variables && entry.profile->stage == EFG_STAGE_PIXEL;
    Watch *watch = watches ? NEW(&job->result, Watch) : NULL;
    Shader shader = {.profile = compile->profile,
                     .watch = watch,
                     .entry = lasting_text(unit, entry.function->name),
                     .pos = compile->pos,
                     .ir = ir_finish(lowerer->builder, "lowering")};
    const Shader *added = effect_add_shader(job, unit->work, unit->effect, shader, &unit->options->target);
    report_faults(lowerer, added->ir);
    if (watch && job->errors == errors)
        build_watch(unit, compile, watch);
    return added;
}

/* Bytes that are equal only for equal shaders. An argument counts by its value, by its global, or else as itself. */
static const Name *compile_key(Unit *unit, const Literal *compile)
{
    Buffer key = {.arena = &unit->job->scratch};
    buffer_bytes(&key, (const void *)&compile->entry, sizeof compile->entry);
    buffer_u32(&key, compile->profile);
    for (int i = 0; i < compile->arguments.count; i++) {
        const Expression *argument = compile->arguments.items[i];
        job_spend(unit->job, STEPS_PER_LOWERED_NODE + (size_t)argument->type->size, compile->pos);
        const double *values =
            argument->flags & EXPRESSION_VARIES ? NULL : fold_expression(unit, argument, argument->type);
        const void *identity = values                                  ? (const void *)argument->type
                               : argument->kind == EXPRESSION_VARIABLE ? (const void *)argument->variable
                                                                       : (const void *)argument;
        buffer_bytes(&key, (const void *)&identity, sizeof identity);
        if (values)
            buffer_bytes(&key, values, (size_t)argument->type->size * sizeof *values);
    }
    return names_intern(&unit->compiled, key.data, key.size);
}

const Shader *lower_shader(Unit *unit, Literal *compile)
{
    int id = compile_key(unit, compile)->id;
    if (id == unit->shaders.count) {
        const Shader *shader = build_shader(unit, compile);
        LIST_PUSH(&unit->job->scratch, unit->shaders, shader);
    }
    return unit->shaders.items[id];
}
