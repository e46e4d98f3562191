/* A texture for every sampler that a pass reads: the one that the program gives, else the instance's, else the one that
 * annotations name, else a stand-in. */
#include "base/log.h"
#include "effect/type.h"
#include "scene/viewer/viewer.h"

#include <stdio.h>

enum { MAX_SLOTS = EFG_PIXEL_SAMPLERS + EFG_VERTEX_SAMPLERS };

static const char *const KIND_NAMES[TEXTURE_KINDS] = {
    [EFG_TEXTURE_2D] = "2D", [EFG_TEXTURE_CUBE] = "cube", [EFG_TEXTURE_VOLUME] = "volume"};

/* ---- What the program gives ---- */

bool give_texture(efg_viewer *viewer, Given given, const char *name)
{
    name = name ? name : efg_describe_param(viewer->effect, given.param).name;
    snprintf(given.name, sizeof given.name, "%s", name ? name : "a unit");
    int kept = 0;
    for (int i = 0; i < viewer->given_count; i++) {
        const Given *old = &viewer->given[i];
        if (old->param != given.param || (!given.param && old->unit != given.unit))
            viewer->given[kept++] = *old;
        else if (old->is_owned)
            efg_texture_destroy(old->texture);
    }
    viewer->given_count = kept;
    viewer->use_count = 0;
    Given *list = viewer_resize(viewer, viewer->given, (size_t)(kept + 1) * sizeof given);
    if (!list) {
        efg_texture_destroy(given.is_owned ? given.texture : NULL);
        return false;
    }
    viewer->given = list;
    if (given.texture)
        list[viewer->given_count++] = given;
    return true;
}

bool efg_viewer_set_texture(efg_viewer *viewer, efg_param param, int unit, efg_texture *texture, const char *name)
{
    efg_param_info info = viewer->effect ? efg_describe_param(viewer->effect, param) : (efg_param_info){0};
    if (viewer->effect && (!param || is_texture_type(info.type) || is_sampler_type(info.type)))
        return give_texture(viewer, (Given){.param = param, .unit = unit, .texture = texture}, name);
    log_report(viewer->log, EFG_ERROR, NULL, CODE_BAD_CALL, "there is no such texture or sampler");
    return false;
}

static Given *given_for(const efg_viewer *viewer, const Slot *slot)
{
    for (int i = viewer->given_count - 1; i >= 0; i--) {
        Given *given = &viewer->given[i];
        if (given->param ? given->param == slot->sampler || given->param == slot->texture : given->unit == slot->unit)
            return given;
    }
    return NULL;
}

/* ---- Choosing ---- */

efg_texture *efg_viewer_get_texture(const efg_viewer *viewer, efg_param param)
{
    for (const Use *use = viewer->uses; param && use < viewer->uses + viewer->use_count; use++)
        if (use->slot.texture == param || use->slot.sampler == param)
            return use->texture;
    return NULL;
}

static efg_texture *note_use(efg_viewer *viewer, Use use)
{
    for (const Use *old = viewer->uses; old < viewer->uses + viewer->use_count; old++)
        if (old->texture == use.texture && old->slot.texture == use.slot.texture &&
            old->slot.sampler == use.slot.sampler && old->slot.unit == use.slot.unit)
            return use.texture;
    if (viewer->use_count < MOST_USES)
        viewer->uses[viewer->use_count++] = use;
    return use.texture;
}

/* Two layers with the same stand-in would look like one. */
static bool are_checks_taken(const efg_viewer *viewer, const Slot *slot)
{
    for (const Use *use = viewer->uses; use < viewer->uses + viewer->use_count; use++)
        if (use->role == STAND_IN_COLOR)
            return use->slot.texture != slot->texture || (!slot->texture && use->slot.sampler != slot->sampler);
    return false;
}

/* What the shader does with a texture tells more than a name that tells little. */
static StandIn role_by_use(const Shot *shot, const Slot *slot, StandIn named)
{
    const Sampling *sampling = &shot->sampling;
    unsigned unit = slot->unit < EFG_PIXEL_SAMPLERS ? 1U << slot->unit : 0;
    if ((sampling->by_angle & unit) && (named == STAND_IN_COLOR || named == STAND_IN_NORMALS))
        return STAND_IN_SHADES;
    if (named != STAND_IN_COLOR || !(sampling->alpha_in_color & unit))
        return named;
    if (sampling->alpha_as_exponent & unit)
        return STAND_IN_RGBE;
    if (sampling->several_times & unit)
        return STAND_IN_CLOUDS;
    return shot->dressing.space == SPACE_BUFFER && sampling->at_all != unit ? STAND_IN_EMBLEM : named;
}

/* A stand-in is filtered smoothly, unless the pass says otherwise. */
static efg_texture *use_stand_in(efg_viewer *viewer, const Shot *shot, const Slot *slot, const char *reason)
{
    StandIn role = role_by_use(shot, slot, stand_in_role(viewer->effect, slot->texture, slot->sampler));
    if (role == STAND_IN_COLOR && (shot->dressing.space != SPACE_WORLD || are_checks_taken(viewer, slot)))
        role = STAND_IN_PICTURE;
    role = stand_in_of_kind(role, slot->kind);
    for (efg_sampler_state state = EFG_SAMP_MAGFILTER; state <= EFG_SAMP_MIPFILTER; state++)
        efg_set_sampler_state(viewer->device, slot->unit, state, EFG_FILTER_LINEAR);
    efg_texture *texture = stand_in_texture(viewer->host, role, slot->kind, viewer->width, viewer->height);
    return note_use(viewer, (Use){*slot, texture, role, reason});
}

/* Null on failure. */
static efg_texture *texture_for(efg_viewer *viewer, const Shot *shot, const Slot *slot)
{
    Given *given = given_for(viewer, slot);
    HostedTexture *hosted = hosted_texture(viewer->host, slot->texture);
    efg_texture *texture = given ? given->texture : efg_get_texture(viewer->instance, slot->texture);
    if (!texture && hosted)
        texture = annotated_texture(viewer->host, hosted);
    if (!texture && hosted && hosted->is_refused)
        return NULL;
    if (!texture)
        return use_stand_in(viewer, shot, slot, texture_failure(viewer->host, slot->texture));
    if (given)
        given->was_used = true;
    else if (hosted && hosted->is_target && !hosted->was_drawn)
        hosted->was_read_undrawn = true;
    efg_texture_kind kind = efg_describe_texture(texture).kind;
    if (kind == slot->kind || !shot->shaders[EFG_STAGE_PIXEL])
        return note_use(viewer, (Use){*slot, texture, STAND_IN_COUNT, NULL});
    if (!given)
        return use_stand_in(viewer, shot, slot, "its file is of another kind");
    log_report(viewer->log, EFG_ERROR, efg_file_at(viewer->effect, 0), CODE_WRONG_TEXTURE,
               "the shader reads '%s' as a %s texture, and the one given for it is a %s one", given->name,
               KIND_NAMES[slot->kind], KIND_NAMES[kind]);
    return NULL;
}

/* ---- What a pass samples ---- */

static Slot slot_of_sampler(const efg_viewer *viewer, const efg_shader *shader, int index)
{
    efg_shader_sampler sampler = efg_shader_sampler_at(shader, index);
    int first_unit = efg_describe_shader(shader).stage == EFG_STAGE_VERTEX ? EFG_VERTEX_SAMPLER_0 : 0;
    return (Slot){first_unit + sampler.index, sampler.kind, sampler.param,
                  efg_sampler_texture(viewer->effect, sampler.param)};
}

/* What `Texture[n] =` or `Sampler[n] =` puts in a unit. */
static void follow_assignments(const efg_viewer *viewer, int pass, Slot *slot)
{
    int technique = efg_get_technique(viewer->instance);
    efg_assignment assignment;
    for (int i = 0; (assignment = efg_pass_assignment(viewer->effect, technique, pass, i)).name; i++) {
        efg_param_info info = efg_describe_param(viewer->effect, assignment.param);
        if (assignment.index == slot->unit && is_sampler_type(info.type))
            slot->sampler = assignment.param;
        if (assignment.index == slot->unit && (is_sampler_type(info.type) || is_texture_type(info.type)))
            slot->texture =
                is_texture_type(info.type) ? assignment.param : efg_sampler_texture(viewer->effect, assignment.param);
    }
}

/* Whether the pass makes the texture an argument of a fixed-function stage. */
static bool stage_reads_texture(const efg_viewer *viewer, int pass, int unit)
{
    int technique = efg_get_technique(viewer->instance);
    efg_assignment assignment;
    for (int i = 0; (assignment = efg_pass_assignment(viewer->effect, technique, pass, i)).name; i++)
        if (assignment.index == unit && strstr(assignment.name, "Arg") && strstr(assignment.value, "TEXTURE"))
            return true;
    return false;
}

static int find_slots(const efg_viewer *viewer, const Shot *shot, int pass, Slot slots[MAX_SLOTS])
{
    int count = 0;
    for (efg_stage which = EFG_STAGE_VERTEX; which <= EFG_STAGE_PIXEL; which++) {
        const efg_shader *shader = shot->shaders[which];
        for (int i = 0; shader && i < efg_describe_shader(shader).samplers && count < MAX_SLOTS; i++, count++) {
            slots[count] = slot_of_sampler(viewer, shader, i);
            if (!slots[count].texture)
                follow_assignments(viewer, pass, &slots[count]);
        }
    }
    for (int unit = 0; !shot->shaders[EFG_STAGE_PIXEL] && unit < EFG_TEXTURE_STAGES && count < MAX_SLOTS; unit++) {
        Slot *slot = &slots[count];
        *slot = (Slot){.unit = unit};
        follow_assignments(viewer, pass, slot);
        if (efg_describe_param(viewer->effect, slot->texture).type == EFG_TYPE_TEXTURE_CUBE)
            slot->kind = EFG_TEXTURE_CUBE;
        count += slot->texture || slot->sampler || given_for(viewer, slot) || stage_reads_texture(viewer, pass, unit);
    }
    return count;
}

efg_texture *texture_given_for(const efg_viewer *viewer, const Shot *shot, int unit)
{
    const efg_shader *shader = shot->shaders[EFG_STAGE_PIXEL];
    Slot slot = {.unit = unit};
    for (int i = 0; shader && i < efg_describe_shader(shader).samplers; i++)
        if (efg_shader_sampler_at(shader, i).index == unit)
            slot = slot_of_sampler(viewer, shader, i);
    const Given *given = given_for(viewer, &slot);
    return given ? given->texture : NULL;
}

bool apply_with_textures(efg_viewer *viewer, const Shot *shot, int pass)
{
    Slot slots[MAX_SLOTS];
    efg_texture *textures[MAX_SLOTS];
    int count = find_slots(viewer, shot, pass, slots);
    for (int i = 0; i < count; i++) {
        textures[i] = texture_for(viewer, shot, &slots[i]);
        if (!textures[i])
            return false;
    }
    bool applied = efg_apply(viewer->device, viewer->instance, pass);
    for (int i = 0; applied && i < count; i++)
        applied = efg_bind_texture(viewer->device, slots[i].unit, textures[i]);
    return applied;
}
