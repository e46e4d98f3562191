/* The front end from top to bottom, for an effect and for a single shader. */
#include "hlsl/hlsl.h"

#include "effect/states.h"
#include "hlsl/lower.h"
#include "hlsl/parser.h"

enum { MOST_MACROS_NAMED = 12 };

static Unit *new_unit(Job *job, Effect *effect, Profile profile, const HlslOptions *options)
{
    Unit *unit = NEW(&job->scratch, Unit);
    unit->job = job;
    unit->effect = effect;
    unit->profile = profile;
    unit->options = options ? options : NEW(&job->scratch, HlslOptions);
    return unit;
}

/* What is missing from a file may lie under a macro that nobody defined. */
static _Noreturn void fail_for_lack(const Unit *unit, const SourceFile *file, int code, const char *what)
{
    const Preprocessed *source = &unit->source;
    Buffer text = {.arena = &unit->job->scratch};
    buffer_text(&text, what);
    for (int i = 0; i < MIN(source->tested.count, MOST_MACROS_NAMED); i++)
        buffer_format(&text, "%s%s", i ? ", " : "; the file tests these macros, which are not defined: ",
                      source->tested.items[i]->text);
    job_fail(unit->job, file->start, code, "%s", buffer_string(&text));
}

/* Of several overloads, the last one with a body. Null if there is none. */
static Function *find_defined(const Parser *parser, const char *wanted)
{
    const Name *name = names_find(&parser->unit->names, wanted, strlen(wanted));
    const Symbol *symbol = name && name->id < parser->meaning_count ? find_here(parser, name) : NULL;
    Function *found = NULL;
    for (Function *function = symbol && symbol->kind == SYMBOL_FUNCTION ? symbol->function : NULL; function;
         function = function->next)
        found = function->is_defined ? function : found;
    return found;
}

void hlsl_compile_effect(Job *job, Effect *effect, SourceFile *file, const HlslOptions *options)
{
    Unit *unit = new_unit(job, effect, PROFILE_NONE, options);
    const Parser *parser = parse_file(unit, file);
    if (!unit->techniques.count)
        fail_for_lack(unit, file, CODE_NO_TECHNIQUE,
                      find_defined(parser, "main")
                          ? "there were no techniques; to take 'main' as a single shader, give a profile such as ps_2_0"
                          : "there were no techniques");
    add_uniforms(unit);
    add_techniques(unit);
    job_stop_on_error(job);
}

static Function *find_entry(const Parser *parser, const SourceFile *file, const char *entry)
{
    Function *found = find_defined(parser, entry);
    if (!found)
        fail_for_lack(parser->unit, file, CODE_NO_ENTRY,
                      arena_format(parser->arena, "'%s': entrypoint not found", entry));
    return found;
}

/* Each uniform parameter of the function, and each sampler, takes its value from a new uniform global. */
static void add_entry_uniforms(Parser *parser, Literal *compile)
{
    Unit *unit = parser->unit;
    for (int i = 0; i < compile->entry->parameters.count; i++) {
        Variable *parameter = compile->entry->parameters.items[i];
        if (parameter->type->has_objects)
            parameter->modifiers |= MODIFIER_UNIFORM;
        if (!(parameter->modifiers & MODIFIER_UNIFORM))
            continue;
        Variable *global = arena_copy(parser->arena, parameter, sizeof *parameter);
        const char *name = arena_format(parser->arena, "$%s", parameter->name->text);
        global->name = names_intern(&unit->names, name, strlen(name));
        global->storage = STORAGE_UNIFORM;
        LIST_PUSH(parser->arena, unit->uniforms, global);
        LIST_PUSH(parser->arena, compile->arguments, make_variable(parser, global, global->pos));
    }
}

static void assign_in_first_pass(Job *job, Effect *effect, const Shader *shader)
{
    bool is_vertex = shader_stage(shader) == EFG_STAGE_VERTEX;
    const Type *type = type_object(&job->result, is_vertex ? EFG_TYPE_VERTEX_SHADER : EFG_TYPE_PIXEL_SHADER);
    int object = effect_add_objects(job, effect, type, NO_PARAMETER);
    effect->objects.items[object].shader = shader;
    if (!effect->techniques.count)
        LIST_PUSH(&job->result, effect->techniques, (Technique){.pos = shader->pos});
    Technique *technique = &effect->techniques.items[0];
    if (!technique->passes.count)
        LIST_PUSH(&job->result, technique->passes, (Pass){.pos = shader->pos});
    StateValue value = {VALUE_OBJECT, type, .parameter = NO_PARAMETER, .object = object};
    LIST_PUSH(&job->result, technique->passes.items[0].states,
              (Assignment){is_vertex ? STATE_VERTEXSHADER : STATE_PIXELSHADER, 0, value, shader->pos});
}

const Shader *hlsl_compile_shader(Job *job, Effect *effect, SourceFile *file, Profile profile, const char *entry,
                                  const HlslOptions *options)
{
    Unit *unit = new_unit(job, effect, compiled_profile(profile), options);
    Parser *parser = parse_file(unit, file);
    Literal compile = {.kind = LITERAL_COMPILE, .profile = unit->profile};
    compile.entry = find_entry(parser, file, entry ? entry : "main");
    compile.pos = compile.entry->pos;
    LIST_PUSH(&job->scratch, compile.uses.used, &compile.entry->uses);
    add_entry_uniforms(parser, &compile);
    add_uniforms(unit);
    const Shader *shader = lower_shader(unit, &compile);
    job_stop_on_error(job);
    if (shader_stage(shader) != EFG_STAGE_TEXTURE)
        assign_in_first_pass(job, effect, shader);
    return shader;
}
