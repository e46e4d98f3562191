/* Obeying the commands of a frame's scripts. What one chooses holds for the rest of the frame. */
#include "scene/host/host.h"

typedef struct Run {
    efg_host *host;
    efg_host_calls calls;
    const efg_surroundings *given;
    efg_surroundings surroundings;
    efg_targets defaults, chosen;
    bool has_chosen, has_moved; /* `chosen` waits to be set; the device's targets may not be the defaults */
    bool has_saved;
    float color[4], depth, stencil;
    int textured; /* the technique whose textures were set last, or -1 */
} Run;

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

static void note_drawing(const Run *run)
{
    const efg_targets *chosen = &run->chosen;
    for (int i = 0; i < run->host->textures.count; i++) {
        HostedTexture *hosted = &run->host->textures.items[i];
        bool is_drawn = hosted->texture == chosen->depth.texture;
        for (int index = 0; index < EFG_MAX_TARGETS; index++)
            is_drawn |= hosted->texture == chosen->colors[index].texture;
        hosted->was_drawn |= hosted->is_target && is_drawn;
    }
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

typedef struct Corner {
    float position[4], normal[3], uv[2];
} Corner;

static Corner corner_at(float u, float v, bool is_transformed, efg_rect size)
{
    float x = is_transformed ? u * (float)size.width - 0.5F : 2 * u - 1;
    float y = is_transformed ? v * (float)size.height - 0.5F : 1 - 2 * v;
    return (Corner){{x, y, 0, 1}, {0, 0, -1}, {u, v}};
}

/* For a vertex shader, the quad runs from -1 to 1, and the effect makes up for Direct3D's pixel centres itself. */
static bool draw_buffer(Run *run, int pass)
{
    efg_host *host = run->host;
    if (!(host->apply_for_buffer ? host->apply_for_buffer(host->owner, pass, &run->surroundings)
                                 : efg_host_apply(host, pass, &run->surroundings)))
        return false;
    bool is_transformed = !efg_bound_shader(host->device, EFG_STAGE_VERTEX);
    efg_rect size = size_of_surface(efg_get_targets(host->device).colors[0]);
    Corner corners[4];
    for (int i = 0; i < COUNT_OF(corners); i++)
        corners[i] = corner_at(i % 2 ? 1 : 0, i / 2 ? 1 : 0, is_transformed, size);
    efg_geometry quad = {.primitive = EFG_TRIANGLE_STRIP, .streams = {{.data = corners, .size = sizeof corners}}};
    efg_declare(&quad.declaration, 0, EFG_ELEMENT_FLOAT4, is_transformed ? EFG_USAGE_POSITIONT : EFG_USAGE_POSITION, 0);
    efg_declare(&quad.declaration, 0, EFG_ELEMENT_FLOAT3, EFG_USAGE_NORMAL, 0);
    efg_declare(&quad.declaration, 0, EFG_ELEMENT_FLOAT2, EFG_USAGE_TEXCOORD, 0);
    return efg_draw_geometry(host->device, &quad);
}

static bool set_textures(Run *run)
{
    int technique = efg_get_technique(run->host->instance);
    if (run->host->apply_for_buffer || technique == run->textured)
        return true;
    run->textured = technique;
    return efg_host_set_textures(run->host);
}

static bool draw(Run *run, int pass, Drawn drawn)
{
    if (!set_textures(run) || !settle_targets(run))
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

static bool obey(void *user, const Command *command, int pass)
{
    Run *run = user;
    switch (command->verb) {
    case VERB_DRAW:
    case VERB_EXTERNAL: {
        bool drawn = command->verb == VERB_DRAW ? draw(run, pass, (Drawn)command->number) : draw_scene(run);
        note_drawing(run);
        return drawn;
    }
    case VERB_CLEAR:
        return clear(run, command);
    case VERB_SET_COLOR:
        argument_numbers(run->host, command, run->color, COUNT_OF(run->color));
        return true;
    case VERB_SET_DEPTH:
    case VERB_SET_STENCIL:
        argument_numbers(run->host, command, command->verb == VERB_SET_DEPTH ? &run->depth : &run->stencil, 1);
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

static bool run_frame(Run *run)
{
    efg_host *host = run->host;
    if (!prepare_targets(host, run->given->width, run->given->height) || !rehearse(host, run->given, &(Tally){0}))
        return false;
    host->is_fresh = false;
    run->has_chosen = run->has_moved = host->scripts.targets.count > 0;
    return walk_frame(&(Walk){.host = host, .obey = obey, .user = run});
}

bool efg_host_run(efg_host *host, const efg_surroundings *surroundings, const efg_host_calls *calls)
{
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
               .textured = -1};
    if (!efg_save_states(host->device))
        return false;
    bool finished = run_frame(&run);
    if (run.has_saved)
        efg_restore_states(host->device);
    return (!(run.has_moved || run.has_chosen) || efg_set_targets(host->device, &defaults)) && finished;
}
