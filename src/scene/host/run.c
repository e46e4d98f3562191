/* Running scripts. The global one runs a technique's, and that runs its passes'. What one chooses holds for the rest of
 * the frame. */
#include "base/log.h"
#include "scene/host/codes.h"
#include "scene/host/host.h"

/* Once a frame has run so many commands, or drawn so often, its loops repeat no more. */
enum { MOST_COMMANDS = 100000, MOST_DRAWS = 2048 };

typedef struct Run {
    efg_host *host;
    efg_host_calls calls;
    const efg_surroundings *given;
    efg_surroundings surroundings;
    efg_targets defaults, chosen;
    bool has_chosen, has_moved; /* `chosen` waits to be set; the device's targets may not be the defaults */
    bool has_saved;
    float color[4], depth, stencil;
    int technique, commands, draws;
} Run;

typedef struct Loop {
    int start, index, count;
} Loop;

static bool run_script(Run *run, const Script *script, int pass);

/* ---- Targets ---- */

static void choose_target(Run *run, const Command *command)
{
    const HostedTexture *hosted = hosted_texture(run->host, command->param);
    bool is_depth = command->verb == VERB_DEPTH_TARGET;
    efg_surface *surface = is_depth ? &run->chosen.depth : &run->chosen.colors[command->index];
    efg_surface next = hosted     ? (efg_surface){.texture = hosted->texture}
                       : is_depth ? run->defaults.depth
                                  : run->defaults.colors[command->index];
    run->has_chosen |= surface->texture != next.texture;
    *surface = next;
}

static bool settle_targets(Run *run)
{
    bool settled = !run->has_chosen || set_chosen_targets(run->host, run->chosen);
    run->has_moved |= run->has_chosen;
    run->has_chosen = false;
    return settled;
}

static bool clear(Run *run, const Command *command)
{
    efg_host *host = run->host;
    int index = MAX(command->index, 0);
    efg_surface color = run->chosen.colors[index];
    bool is_color = command->number == EFG_CLEAR_COLOR,
         is_default = color.texture == run->defaults.colors[index].texture;
    if (host->scripts.script_class == EFG_SCRIPT_OBJECT && is_default &&
        (is_color || run->chosen.depth.texture == run->defaults.depth.texture))
        return true;
    if (is_color && !color.texture)
        return true;
    bool is_alone = is_color && command->index >= 0;
    run->has_chosen |= is_alone;
    return (is_alone ? efg_set_targets(host->device, &(efg_targets){.colors = {color}}) : settle_targets(run)) &&
           efg_clear(host->device, (unsigned)command->number, run->color, run->depth, (int)run->stencil);
}

/* ---- Drawing ---- */

/* For a vertex shader, the quad runs from -1 to 1, and the effect makes up for Direct3D's pixel centres itself. */
static bool draw_buffer(Run *run, int pass)
{
    efg_host *host = run->host;
    if (!(host->apply_for_buffer ? host->apply_for_buffer(host->owner, pass, &run->surroundings)
                                 : efg_host_apply(host, pass, &run->surroundings)))
        return false;
    bool is_transformed = !efg_bound_shader(host->device, EFG_STAGE_VERTEX);
    efg_rect size = size_of_surface(efg_get_targets(host->device).colors[0]);
    struct {
        float position[4], normal[3], uv[2];
    } corners[4];
    for (int i = 0; i < COUNT_OF(corners); i++) {
        float u = i % 2 ? 1 : 0, v = i / 2 ? 1 : 0;
        const float numbers[] = {is_transformed ? u * (float)size.width - 0.5F : 2 * u - 1,
                                 is_transformed ? v * (float)size.height - 0.5F : 1 - 2 * v,
                                 0,
                                 1,
                                 0,
                                 0,
                                 -1,
                                 u,
                                 v};
        memcpy(&corners[i], numbers, sizeof corners[i]);
    }
    efg_geometry quad = {.primitive = EFG_TRIANGLE_STRIP, .streams = {{.data = corners, .size = sizeof corners}}};
    efg_declare(&quad.declaration, 0, EFG_ELEMENT_FLOAT4, is_transformed ? EFG_USAGE_POSITIONT : EFG_USAGE_POSITION, 0);
    efg_declare(&quad.declaration, 0, EFG_ELEMENT_FLOAT3, EFG_USAGE_NORMAL, 0);
    efg_declare(&quad.declaration, 0, EFG_ELEMENT_FLOAT2, EFG_USAGE_TEXCOORD, 0);
    return efg_draw_geometry(host->device, &quad);
}

static bool draw(Run *run, int pass, Drawn drawn)
{
    run->draws++;
    if (!settle_targets(run))
        return false;
    if (drawn == DRAWN_BUFFER)
        return draw_buffer(run, pass);
    return !run->calls.draw ||
           run->calls.draw(run->calls.user, run->host, pass, &run->surroundings, drawn == DRAWN_SCENE);
}

static bool rewind_states(Run *run)
{
    efg_restore_states(run->host->device);
    return run->has_saved = efg_save_states(run->host->device);
}

/* The scene is drawn with the states that the script began with, and the script goes on with those too. */
static bool draw_scene(Run *run)
{
    run->draws++;
    if (!settle_targets(run))
        return false;
    if (!run->calls.scene)
        return true;
    run->has_chosen = true;
    return rewind_states(run) && run->calls.scene(run->calls.user, &run->surroundings) && rewind_states(run);
}

static void choose_port(Run *run, const Command *command)
{
    LightName name = {command->light.type, command->light.number - run->host->feed->first_light};
    const efg_light *light = command->number ? find_light(name, run->given->lights, run->given->light_count) : NULL;
    run->surroundings.camera = light ? view_from_light(light) : run->given->camera;
}

/* ---- Commands ---- */

static bool run_technique(Run *run, int technique)
{
    efg_host *host = run->host;
    efg_set_technique(host->instance, technique);
    if (!host->apply_for_buffer)
        efg_host_set_textures(host);
    return run_script(run, &host->scripts.techniques[technique].own, -1);
}

static void read_numbers(const Run *run, const Command *command, float *numbers, int count)
{
    for (int i = 0; i < count; i++)
        numbers[i] = i == 3 && command->param ? 1 : command->literal;
    efg_get_floats(run->host->instance, command->param, numbers, count);
}

static bool run_command(Run *run, const Command *command, int pass)
{
    switch (command->verb) {
    case VERB_TECHNIQUE:
        return run_technique(run, command->choices[run->technique] ? run->technique : command->number);
    case VERB_PASS:
        return run_script(
            run, &run->host->scripts.techniques[efg_get_technique(run->host->instance)].passes[command->number],
            command->number);
    case VERB_DRAW:
        return draw(run, pass, (Drawn)command->number);
    case VERB_CLEAR:
        return clear(run, command);
    case VERB_EXTERNAL:
        return draw_scene(run);
    case VERB_SET_COLOR:
        read_numbers(run, command, run->color, COUNT_OF(run->color));
        return true;
    case VERB_SET_DEPTH:
    case VERB_SET_STENCIL:
        read_numbers(run, command, command->verb == VERB_SET_DEPTH ? &run->depth : &run->stencil, 1);
        run->stencil = fminf(fmaxf(run->stencil, 0), UINT8_MAX);
        return true;
    case VERB_PORT:
        choose_port(run, command);
        return true;
    default:
        choose_target(run, command);
        return true;
    }
}

static bool may_repeat(Run *run)
{
    efg_host *host = run->host;
    if (run->commands < MOST_COMMANDS && run->draws < MOST_DRAWS)
        return true;
    if (!host->was_cut_short)
        log_report(host->options.log, EFG_WARNING, efg_file_at(host->effect, 0), CODE_LIMIT,
                   "the script's loops were cut short, as a frame has at most %d commands and %d draws", MOST_COMMANDS,
                   MOST_DRAWS);
    host->was_cut_short = true;
    return false;
}

static bool run_script(Run *run, const Script *script, int pass)
{
    Loop loops[MAX_LOOP_DEPTH + 1] = {0}, *loop = loops;
    for (int at = 0; at < script->count; at++) {
        const Command *command = &script->items[at];
        if (at > 0 && command->verb == VERB_EXTERNAL && command[-1].verb == VERB_EXTERNAL)
            continue; /* ScriptSignature and then ScriptExternal ask for the scene once */
        run->commands++;
        if (command->verb == VERB_LOOP) {
            float count;
            read_numbers(run, command, &count, 1);
            if (count >= 1)
                *++loop = (Loop){.start = at, .count = (int)fminf(count, MOST_COMMANDS)};
            else
                at = command->number;
        } else if (command->verb == VERB_LOOP_END) {
            if (++loop->index < loop->count && may_repeat(run))
                at = loop->start;
            else
                loop--;
        } else if (command->verb == VERB_LOOP_INDEX || command->verb == VERB_LOOP_COUNT) {
            efg_set_int(run->host->instance, command->param,
                        command->verb == VERB_LOOP_INDEX ? loop->index : loop->count);
        } else if (!run_command(run, command, pass)) {
            return false;
        }
    }
    return true;
}

static bool run_frame(Run *run)
{
    efg_host *host = run->host;
    if (!prepare_targets(host, run->given->width, run->given->height))
        return false;
    run->has_chosen = run->has_moved = host->scripts.targets.count > 0;
    efg_set_bool(host->instance, host->pulse, host->is_fresh);
    host->is_fresh = false;
    efg_feed_apply(host->feed, host->instance, run->given, EFG_FED_LIVE);
    return offers_technique(&host->scripts, run->technique) ? run_script(run, &host->scripts.global, -1)
                                                            : run_technique(run, run->technique);
}

bool efg_host_run(efg_host *host, const efg_surroundings *surroundings, const efg_host_calls *calls)
{
    if (!efg_technique_count(host->effect))
        return true;
    efg_targets defaults = efg_get_targets(host->device);
    Run run = {.host = host,
               .calls = calls ? *calls : (efg_host_calls){0},
               .given = surroundings,
               .surroundings = *surroundings,
               .defaults = defaults,
               .chosen = defaults,
               .has_moved = true,
               .has_saved = true,
               .depth = 1,
               .technique = efg_get_technique(host->instance)};
    if (!efg_save_states(host->device))
        return false;
    bool finished = run_frame(&run);
    if (run.has_saved)
        efg_restore_states(host->device);
    efg_set_technique(host->instance, run.technique);
    return (!(run.has_moved || run.has_chosen) || efg_set_targets(host->device, &defaults)) && finished;
}
