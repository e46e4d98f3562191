#include "scene/host/script.h"

#include "assets/leaves.h"
#include "assets/words.h"
#include "base/log.h"
#include "scene/host/codes.h"
#include "scene/host/directory.h"
#include "scene/host/feed.h"

#include <stdlib.h>

enum { MOST_WARNINGS = 20 };

typedef struct Reading {
    Job *job;
    const efg_effect *effect;
    Scripts scripts;
    int technique, pass;                  /* whose script it is; -1 for none */
    Directory params, techniques, passes; /* the passes are those of `technique` */
    Arena *pass_names;
    int open_loops[MAX_LOOP_DEPTH], depth;
    int commands, warnings;
} Reading;

/* Each fills in a command, and gives what is wrong with its argument, or null. */
typedef const char *ReadArgument(Reading *reading, char *argument, Command *command);

/* ---- Messages ---- */

static const char *owner_of_script(const Reading *reading)
{
    Arena *arena = &reading->job->scratch;
    if (reading->technique < 0)
        return "the global script";
    const char *technique = efg_describe_technique(reading->effect, reading->technique).name;
    if (reading->pass < 0)
        return arena_format(arena, "technique '%.80s'", technique);
    return arena_format(arena, "pass '%.80s' of technique '%.80s'",
                        efg_describe_pass(reading->effect, reading->technique, reading->pass).name, technique);
}

static void pass_over(Reading *reading, const char *text, const char *fault)
{
    if (reading->warnings++ < MOST_WARNINGS)
        log_report(reading->job->log, EFG_WARNING, efg_file_at(reading->effect, 0), CODE_BAD_COMMAND,
                   "in %s, '%.80s' is passed over: %s", owner_of_script(reading), text, fault);
}

static void count_command(Reading *reading)
{
    if (++reading->commands > MOST_COMMANDS)
        job_fail(reading->job, start_of_effect(reading->effect), CODE_LIMIT,
                 "in %s, the scripts go past the limit of %d commands", owner_of_script(reading), MOST_COMMANDS);
}

/* ---- Arguments ---- */

static efg_param param_named(const Reading *reading, const char *name)
{
    efg_param param = efg_find_param(reading->effect, name);
    return param ? param : efg_param_at(reading->effect, look_up(&reading->params, name));
}

/* "Name", or "Choice?First:Second", in which the names that the effect lacks are for other hosts. */
static const char *read_technique(Reading *reading, char *argument, Command *command)
{
    if (reading->technique >= 0)
        return "only the global script can run a technique";
    LIST(int) choices = {0};
    char *names = strchr(argument, '?') ? strchr(argument, '?') + 1 : argument, *rest;
    for (char *name = strtok_r(names, ":", &rest); name; name = strtok_r(NULL, ":", &rest)) {
        if (name > names)
            count_command(reading);
        int technique = look_up(&reading->techniques, trimmed(&reading->job->scratch, name));
        if (technique < 0)
            continue;
        LIST_PUSH(&reading->job->result, choices, technique);
        reading->scripts.techniques[technique].is_offered = true;
        if (reading->scripts.first_technique < 0)
            reading->scripts.first_technique = technique;
    }
    command->choices = choices.items;
    command->choice_count = choices.count;
    return choices.count ? NULL : "there is no such technique";
}

static const char *read_pass(Reading *reading, char *argument, Command *command)
{
    if (reading->technique < 0 || reading->pass >= 0)
        return "only a technique's script can run a pass";
    command->number = look_up(&reading->passes, argument);
    return command->number < 0 ? "there is no such pass" : NULL;
}

static const char *read_draw(Reading *reading, char *argument, Command *command)
{
    static const char *const NAMES[] = {
        [DRAWN_GEOMETRY] = "Geometry", [DRAWN_BUFFER] = "Buffer", [DRAWN_SCENE] = "Scene"};
    if (reading->pass < 0)
        return "only a pass's script can draw";
    for (command->number = 0; command->number < COUNT_OF(NAMES); command->number++)
        if (same_word(argument, NAMES[command->number]))
            return NULL;
    return "it takes Geometry, Buffer or Scene";
}

static const char *read_target(Reading *reading, char *argument, Command *command)
{
    if (!*argument)
        return NULL;
    command->param = efg_param_at(reading->effect, look_up(&reading->params, argument));
    efg_param_info info = efg_describe_param(reading->effect, command->param);
    if (!is_texture_leaf(info) || info.type == EFG_TYPE_TEXTURE_3D || info.type == EFG_TYPE_TEXTURE_CUBE)
        return "there is no such 2D texture";
    for (int i = 0; i < reading->scripts.targets.count; i++)
        if (reading->scripts.targets.items[i].param == command->param)
            return reading->scripts.targets.items[i].verb == command->verb ? NULL
                                                                           : "it cannot hold both colour and depth";
    LIST_PUSH(&reading->job->result, reading->scripts.targets, *command);
    return NULL;
}

static const char *read_counter(Reading *reading, char *argument, Command *command)
{
    command->param = param_named(reading, argument);
    if (efg_describe_param(reading->effect, command->param).components != 1)
        return "there is no such single number";
    LIST_PUSH(&reading->job->result, reading->scripts.counters, (Counter){.param = command->param});
    return NULL;
}

static const char *read_value(Reading *reading, char *argument, Command *command)
{
    char *end;
    command->literal = (float)strtol(argument, &end, 10);
    if (*argument && !*end)
        return NULL;
    command->param = param_named(reading, argument);
    return efg_describe_param(reading->effect, command->param).components ? NULL : "there is no such number";
}

static const char *read_clear(Reading *reading, char *argument, Command *command)
{
    (void)reading;
    Key key = key_of(NULL, argument);
    command->number = key_matches(&key, "color color[0-3]") ? EFG_CLEAR_COLOR
                      : key_matches(&key, "depth depth0")   ? EFG_CLEAR_DEPTH
                      : key_matches(&key, "stencil")        ? EFG_CLEAR_STENCIL
                                                            : 0;
    command->index = key_matches(&key, "color?") ? key.text[strlen("color")] - '0' : -1;
    return command->number ? NULL : "it takes Color, Depth or Stencil";
}

static const char *read_port(Reading *reading, char *argument, Command *command)
{
    (void)reading;
    Key key = key_of(NULL, argument);
    command->number = names_light(&key);
    command->light = light_named(&key);
    return NULL;
}

static const struct {
    const char *name;
    Verb verb;
    int index;
    ReadArgument *read; /* null if the argument does not count */
} VERBS[] = {
    {"Technique", VERB_TECHNIQUE, 0, read_technique},
    {"Pass", VERB_PASS, 0, read_pass},
    {"Draw", VERB_DRAW, 0, read_draw},
    {"RenderColorTarget", VERB_COLOR_TARGET, 0, read_target},
    {"RenderColorTarget0", VERB_COLOR_TARGET, 0, read_target},
    {"RenderColorTarget1", VERB_COLOR_TARGET, 1, read_target},
    {"RenderColorTarget2", VERB_COLOR_TARGET, 2, read_target},
    {"RenderColorTarget3", VERB_COLOR_TARGET, 3, read_target},
    {"RenderDepthStencilTarget", VERB_DEPTH_TARGET, 0, read_target},
    {"ClearSetColor", VERB_SET_COLOR, 0, read_value},
    {"ClearSetDepth", VERB_SET_DEPTH, 0, read_value},
    {"ClearSetStencil", VERB_SET_STENCIL, 0, read_value},
    {"Clear", VERB_CLEAR, 0, read_clear},
    {"ScriptExternal", VERB_EXTERNAL, 0, NULL},
    {"ScriptSignature", VERB_EXTERNAL, 0, NULL},
    {"RenderPort", VERB_PORT, 0, read_port},
    {"LoopByCount", VERB_LOOP, 0, read_value},
    {"LoopGetIndex", VERB_LOOP_INDEX, 0, read_counter},
    {"LoopGetCount", VERB_LOOP_COUNT, 0, read_counter},
    {"LoopEnd", VERB_LOOP_END, 0, NULL},
    {"GeometryList", VERB_NOTHING, 0, NULL},
    {"Hint", VERB_NOTHING, 0, NULL},
};

/* ---- Scripts ---- */

/* Matches loops with their ends, for a command that is to be the script's next. */
static const char *follow_loops(Reading *reading, Script *script, Verb verb)
{
    if (verb == VERB_LOOP && reading->depth == MAX_LOOP_DEPTH)
        job_fail(reading->job, start_of_effect(reading->effect), CODE_LIMIT,
                 "in %s, loops nest deeper than the limit of %d", owner_of_script(reading), MAX_LOOP_DEPTH);
    if (verb == VERB_LOOP)
        reading->open_loops[reading->depth++] = script->count;
    else if (verb >= VERB_LOOP_INDEX && verb <= VERB_LOOP_END && !reading->depth)
        return "it is in no loop";
    else if (verb == VERB_LOOP_END)
        script->items[reading->open_loops[--reading->depth]].number = script->count;
    return NULL;
}

/* ScriptSignature and then ScriptExternal ask for the scene once. */
static bool adds_nothing(const Script *script, Verb verb)
{
    return verb == VERB_NOTHING ||
           (verb == VERB_EXTERNAL && script->count && script->items[script->count - 1].verb == VERB_EXTERNAL);
}

static void read_command(Reading *reading, Script *script, const char *text)
{
    Arena *scratch = &reading->job->scratch;
    size_t length = strcspn(text, "=");
    char *name = arena_string(scratch, text, length), *argument = trimmed(scratch, text + length + (text[length] != 0));
    count_command(reading);
    int row = 0;
    while (row < COUNT_OF(VERBS) && !is_word(name, VERBS[row].name))
        row++;
    if (row == COUNT_OF(VERBS)) {
        pass_over(reading, text, "there is no such command");
        return;
    }
    Command command = {.verb = VERBS[row].verb, .index = VERBS[row].index};
    const char *fault = VERBS[row].read ? VERBS[row].read(reading, argument, &command) : NULL;
    if (fault && command.verb == VERB_LOOP) {
        pass_over(reading, text, fault);
        command = (Command){.verb = VERB_LOOP, .literal = 1};
        fault = NULL;
    }
    fault = fault ? fault : follow_loops(reading, script, command.verb);
    if (fault)
        pass_over(reading, text, fault);
    else if (!adds_nothing(script, command.verb))
        LIST_PUSH(&reading->job->result, *script, command);
}

/* A loop that is left open ends with the script. */
static Script read_script(Reading *reading, efg_param annotation)
{
    Script script = {0};
    const char *given = annotation_text(reading->effect, annotation);
    char *text = trimmed(&reading->job->scratch, given ? given : ""), *rest;
    for (char *part = strtok_r(text, ";", &rest); part; part = strtok_r(NULL, ";", &rest))
        if (part[strspn(part, SPACES)])
            read_command(reading, &script, trimmed(&reading->job->scratch, part));
    while (reading->depth)
        read_command(reading, &script, "LoopEnd");
    return script;
}

static bool has_verb(const Script *script, Verb verb)
{
    for (int i = 0; i < script->count; i++)
        if (script->items[i].verb == verb)
            return true;
    return false;
}

/* Whether all that it does, on the default targets, is to run the passes in order, or to draw geometry. */
static bool is_plain(const Reading *reading, const Script *script, int steps)
{
    int step = 0;
    for (int i = 0; i < script->count; i++) {
        const Command *command = &script->items[i];
        Verb verb = command->verb;
        if (verb == VERB_TECHNIQUE || (verb == VERB_PASS && command->number == step) ||
            (verb == VERB_DRAW && command->number == DRAWN_GEOMETRY))
            step++;
        else if (!(verb == VERB_CLEAR && reading->scripts.script_class == EFG_SCRIPT_OBJECT) &&
                 !((verb == VERB_COLOR_TARGET || verb == VERB_DEPTH_TARGET) && !command->param) &&
                 !(verb >= VERB_SET_COLOR && verb <= VERB_SET_STENCIL) && !(verb == VERB_PORT && !command->number))
            return false;
    }
    return step == steps;
}

static TechniqueScripts read_technique_scripts(Reading *reading, int technique)
{
    const efg_effect *effect = reading->effect;
    Arena *arena = &reading->job->result;
    int count = efg_describe_technique(effect, technique).passes;
    reading->technique = technique;
    reading->pass = -1;
    arena_reset(reading->pass_names);
    reading->passes = start_directory(reading->pass_names);
    for (int pass = 0; pass < count; pass++)
        add_to_directory(&reading->passes, efg_describe_pass(effect, technique, pass).name);
    TechniqueScripts scripts = {.own = read_script(reading, efg_find_technique_annotation(effect, technique, "Script")),
                                .passes = NEW_ARRAY(arena, Script, count),
                                .is_offered = reading->scripts.techniques[technique].is_offered};
    for (int pass = scripts.own.count ? count : 0; pass < count; pass++)
        LIST_PUSH(arena, scripts.own, (Command){.verb = VERB_PASS, .number = pass});
    scripts.is_plain = is_plain(reading, &scripts.own, count);
    scripts.wraps_scene = has_verb(&scripts.own, VERB_EXTERNAL);
    for (reading->pass = 0; reading->pass < count; reading->pass++) {
        Script *script = &scripts.passes[reading->pass];
        *script = read_script(reading, efg_find_pass_annotation(effect, technique, reading->pass, "Script"));
        if (!script->count)
            LIST_PUSH(arena, *script, (Command){.verb = VERB_DRAW, .number = DRAWN_GEOMETRY});
        scripts.is_plain &= is_plain(reading, script, 1);
        scripts.wraps_scene |= has_verb(script, VERB_EXTERNAL);
    }
    return scripts;
}

static bool says(const efg_effect *effect, efg_param global, const char *name, const char *word)
{
    const char *text = annotation_text(effect, efg_find_annotation(effect, global, name));
    return text && is_word(text, word);
}

static void list_names(Reading *reading)
{
    const efg_effect *effect = reading->effect;
    reading->pass_names = job_new_arena(reading->job);
    reading->params = reading->techniques = start_directory(&reading->job->scratch);
    for (int i = 0; i < efg_param_count(effect); i++)
        add_to_directory(&reading->params, efg_describe_param(effect, efg_param_at(effect, i)).name);
    for (int i = 0; i < efg_technique_count(effect); i++)
        add_to_directory(&reading->techniques, efg_describe_technique(effect, i).name);
}

Scripts read_scripts(Job *job, const efg_effect *effect)
{
    Reading reading = {.job = job, .effect = effect, .scripts.first_technique = -1, .technique = -1, .pass = -1};
    Scripts *scripts = &reading.scripts;
    list_names(&reading);
    efg_param global = efg_find_semantic(effect, "StandardsGlobal");
    scripts->script_class = says(effect, global, "ScriptClass", "scene")           ? EFG_SCRIPT_SCENE
                            : says(effect, global, "ScriptClass", "sceneorobject") ? EFG_SCRIPT_SCENE_OR_OBJECT
                                                                                   : EFG_SCRIPT_OBJECT;
    scripts->order = says(effect, global, "ScriptOrder", "preprocess")    ? EFG_ORDER_PREPROCESS
                     : says(effect, global, "ScriptOrder", "postprocess") ? EFG_ORDER_POSTPROCESS
                                                                          : EFG_ORDER_STANDARD;
    scripts->techniques = NEW_ARRAY(&job->result, TechniqueScripts, efg_technique_count(effect));
    scripts->global = read_script(&reading, efg_find_annotation(effect, global, "Script"));
    bool is_global_plain = is_plain(&reading, &scripts->global, 1);
    bool global_wraps_scene = has_verb(&scripts->global, VERB_EXTERNAL);
    for (int i = 0; i < efg_technique_count(effect); i++) {
        TechniqueScripts *technique = &scripts->techniques[i];
        *technique = read_technique_scripts(&reading, i);
        technique->is_plain &= !technique->is_offered || is_global_plain;
        technique->wraps_scene |= technique->is_offered && global_wraps_scene;
    }
    return *scripts;
}
