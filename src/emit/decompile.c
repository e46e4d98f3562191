/* An effect as source: parameters in their order, each function before its first use, then the techniques. */
#include "emit/decompiler.h"

#include "effect/states.h"

#include <effigy/emit.h>

void require_room(const Decompiler *decompiler, size_t more)
{
    if (decompiler->text->size + more > MAX_DECOMPILED_SIZE)
        job_fail(decompiler->job, 0, CODE_LIMIT, "the effect's text would be longer than the limit of %d MiB",
                 MAX_DECOMPILED_SIZE >> 20);
}

void start_definition(Decompiler *decompiler)
{
    Buffer *text = decompiler->text;
    if (text->size >= 2 && text->data[text->size - 2] != '\n')
        buffer_char(text, '\n');
}

static void write_string(Buffer *text, const char *string)
{
    buffer_char(text, '"');
    for (const char *at = string ? string : ""; *at; at++) {
        if (*at == '"' || *at == '\\')
            buffer_format(text, "\\%c", *at);
        else if (*at == '\n' || *at == '\t')
            buffer_text(text, *at == '\n' ? "\\n" : "\\t");
        else if (*at < ' ' || *at > '~')
            buffer_format(text, "\\%03o", (unsigned)(unsigned char)*at);
        else
            buffer_char(text, *at);
    }
    buffer_char(text, '"');
}

/* ---- States ---- */

/* fxc takes a list in braces as columns, and keeps only the first number of a constant constructor. */
static void write_constant_state(Buffer *text, const Assignment *assignment)
{
    const Type *type = assignment->value.type;
    const Word *numbers = assignment->value.numbers;
    efg_type first = type_place(type, 0).base;
    if (type->components == 1 && first != EFG_TYPE_FLOAT && state_type(assignment->state) == EFG_TYPE_INT &&
        STATE_INFO[assignment->state].group != EFG_GROUP_CONSTANTS) {
        state_value_text(text, assignment->state, (uint32_t)numbers[0].whole);
        return;
    }
    bool by_columns = type_is_matrix(type) && !type->elements;
    buffer_text(text, type->components > 1 ? "{" : "");
    for (int i = 0; i < type->components; i++) {
        int component = by_columns ? i % type->rows * type->columns + i / type->rows : i;
        buffer_text(text, i ? ", " : "");
        write_number(text, type_place(type, component).base, numbers[component]);
    }
    buffer_text(text, type->components > 1 ? "}" : "");
}

static void write_computed_state(Decompiler *decompiler, Buffer *text, const StateValue *value)
{
    const Type *type = value->type;
    efg_type base = type_place(type, 0).base;
    Scalar scalar = base == EFG_TYPE_BOOL ? SCALAR_BOOL : base == EFG_TYPE_INT ? SCALAR_INT : SCALAR_FLOAT;
    bool constructed = type_is_matrix(type) && !type->elements, listed = !constructed && type->components > 4;
    buffer_format(text, listed ? "{" : constructed ? "(%s(" : "(", constructed ? type_text(decompiler, type, "") : "");
    for (int output = 0; output * 4 < type->components; output++) {
        buffer_text(text, output ? ", " : "");
        write_result(decompiler, text, value->program, output, scalar);
    }
    buffer_text(text, listed ? "}" : constructed ? "))" : ")");
}

static void write_state_value(Decompiler *decompiler, Buffer *text, const Assignment *assignment, const char *owner,
                              int indent)
{
    const StateValue *value = &assignment->value;
    bool texture = assignment->state == STATE_TEXTURE;
    if (value->kind == VALUE_NUMBERS) {
        write_constant_state(text, assignment);
    } else if (value->kind == VALUE_PARAMETER) {
        buffer_format(text, "(%s)", decompiler->parameters[value->parameter]);
    } else if (value->kind == VALUE_EXPRESSION) {
        write_computed_state(decompiler, text, value);
    } else if (value->kind == VALUE_SELECTION) {
        buffer_format(text, "(%s[", decompiler->parameters[value->parameter]);
        write_result(decompiler, text, value->program, 0, SCALAR_INT);
        buffer_text(text, "])");
    } else if (value->object == NO_OBJECT) {
        buffer_text(text, "NULL");
    } else if (value->parameter == NO_PARAMETER) {
        const char *stage = assignment->state == STATE_VERTEXSHADER ? "VS" : "PS";
        write_object(decompiler, text, &decompiler->effect->objects.items[value->object],
                     arena_format(decompiler->arena, "%s%s", owner, stage), indent);
    } else {
        bool plain = texture && decompiler->effect->parameters.items[value->parameter].type->objects == 1;
        buffer_char(text, plain ? '<' : '(');
        write_object_path(decompiler, text, value->object);
        buffer_char(text, plain ? '>' : ')');
    }
}

/* From the opening brace to the closing one. */
static void write_states(Decompiler *decompiler, Buffer *text, const Assignments *states, const char *owner, int indent)
{
    buffer_text(text, "{\n");
    for (int i = 0; i < states->count; i++) {
        const Assignment *state = &states->items[i];
        buffer_format(text, "%*s%s", indent + INDENT, "", STATE_INFO[state->state].spelling);
        if (owner && STATE_INFO[state->state].index != INDEX_NONE)
            buffer_format(text, "[%d]", state->index);
        buffer_text(text, " = ");
        write_state_value(decompiler, text, state, owner ? owner : "", indent + INDENT);
        buffer_text(text, ";\n");
        require_room(decompiler, text->size);
    }
    buffer_format(text, "%*s}", indent, "");
}

static void write_shader_once(Decompiler *decompiler, Buffer *text, const Shader *shader, const char *owner, int indent)
{
    ShaderText *value = &decompiler->values[shader->index];
    if (!value->text.size || value->indent != indent) {
        value->text.arena = decompiler->arena;
        value->text.size = 0;
        value->indent = indent;
        if (decompiler->write_shader)
            decompiler->write_shader(decompiler->user, &value->text, shader, indent);
        else
            write_shader_value(decompiler, &value->text, shader, owner, indent);
    }
    require_room(decompiler, text->size + value->text.size);
    buffer_bytes(text, value->text.data, value->text.size);
}

void write_object(Decompiler *decompiler, Buffer *text, const Object *object, const char *owner, int indent)
{
    if (object->type == EFG_TYPE_STRING) {
        write_string(text, object->string);
    } else if (is_sampler_type(object->type)) {
        buffer_text(text, "sampler_state ");
        write_states(decompiler, text, &object->states, NULL, indent);
    } else if (!object->shader) {
        buffer_text(text, "NULL");
    } else {
        write_shader_once(decompiler, text, object->shader, owner, indent);
    }
}

/* ---- Techniques ---- */

static void write_heading(Decompiler *decompiler, Buffer *text, const char *keyword, const char *name,
                          const Parameters *annotations, int indent)
{
    buffer_format(text, "%*s%s", indent, "", keyword);
    if (name && *name) {
        buffer_char(text, ' ');
        write_identifier(text, name);
    }
    write_annotations(decompiler, text, annotations, indent);
    buffer_format(text, "\n%*s", indent, "");
}

static void write_technique(Decompiler *decompiler, Buffer *text, const Technique *technique)
{
    write_heading(decompiler, text, "technique", technique->name, &technique->annotations, 0);
    buffer_text(text, "{\n");
    for (int i = 0; i < technique->passes.count; i++) {
        const Pass *pass = &technique->passes.items[i];
        bool by_pass = technique->passes.count > 1 && pass->name;
        const char *owner = arena_format(decompiler->arena, "%s%s", technique->name ? technique->name : "Main",
                                         by_pass ? pass->name : "");
        buffer_text(text, i ? "\n" : "");
        write_heading(decompiler, text, "pass", pass->name, &pass->annotations, INDENT);
        write_states(decompiler, text, &pass->states, owner, INDENT);
        buffer_char(text, '\n');
        require_room(decompiler, text->size);
    }
    buffer_text(text, "}\n");
}

/* ---- The whole ---- */

static void name_globals(Decompiler *decompiler)
{
    const Effect *effect = decompiler->effect;
    for (int i = 0; i < effect->parameters.count; i++)
        decompiler->parameters[i] = take_name(decompiler, effect->parameters.items[i].name);
    for (int i = 0; i < effect->techniques.count; i++) {
        const char *name = effect->techniques.items[i].name;
        if (name)
            names_intern(&decompiler->taken, name, strlen(name));
    }
    for (int i = 0; i < effect->shaders.count; i++)
        for (int k = 0; k < effect->shaders.items[i]->constants.count; k++)
            decompiler->is_bound[effect->shaders.items[i]->constants.items[k].parameter] = true;
}

void decompile_effect(Job *job, Buffer *text, const Effect *effect, ShaderWriter *write_shader, void *user)
{
    Arena *arena = job_new_arena(job);
    Decompiler decompiler = {job,
                             arena,
                             job_new_arena(job),
                             effect,
                             write_shader,
                             user,
                             text,
                             .taken = {.arena = arena},
                             .spelling = {.arena = arena},
                             .struct_bodies = {.arena = arena}};
    decompiler.parameters = NEW_ARRAY(arena, const char *, effect->parameters.count);
    decompiler.is_bound = NEW_ARRAY(arena, bool, effect->parameters.count);
    decompiler.functions = NEW_ARRAY(arena, const char *, effect->shaders.count);
    decompiler.values = NEW_ARRAY(arena, ShaderText, effect->shaders.count);
    name_globals(&decompiler);
    choose_sampler_registers(&decompiler);
    for (int i = 0; i < effect->parameters.count; i++)
        write_parameter(&decompiler, i);
    Buffer techniques = {.arena = arena};
    for (int i = 0; i < effect->techniques.count; i++) {
        buffer_text(&techniques, i ? "\n" : "");
        write_technique(&decompiler, &techniques, &effect->techniques.items[i]);
    }
    start_definition(&decompiler);
    buffer_bytes(text, techniques.data, techniques.size);
}

typedef struct Request {
    const Effect *effect;
    efg_blob *text;
} Request;

static void decompile(Job *job, void *data)
{
    const Request *request = data;
    if (!request->effect)
        job_fail(job, 0, CODE_BAD_CALL, "there is no effect to decompile");
    Buffer text = {.arena = &job->scratch};
    decompile_effect(job, &text, request->effect, NULL, NULL);
    job_stop_on_error(job);
    *request->text = buffer_blob(&text);
}

bool efg_decompile(const efg_effect *effect, efg_blob *text, efg_log *log)
{
    *text = (efg_blob){0};
    Job job = effect ? effect_job(effect, log) : (Job){.log = log};
    bool done = job_run(&job, decompile, &(Request){effect, text});
    arena_free(&job.result);
    return done;
}
