/* Telling what the last frame was given, and what it lacked. */
#include "base/buffer.h"
#include "base/log.h"
#include "effect/model.h"
#include "scene/viewer/viewer.h"

typedef struct Report {
    const efg_viewer *viewer;
    unsigned what;
    efg_blob *text;
} Report;

/* ---- Textures ---- */

/* The name by which a texture can be given for it. */
static const char *name_of(Arena *arena, const efg_effect *effect, const Slot *slot)
{
    efg_param param = slot->texture ? slot->texture : slot->sampler;
    const char *name = efg_describe_param(effect, param).name;
    if (name && efg_find_param(effect, name) == param)
        return name;
    return slot->unit < EFG_VERTEX_SAMPLER_0 ? arena_format(arena, "s%d", slot->unit)
                                             : arena_format(arena, "vs:s%d", slot->unit - EFG_VERTEX_SAMPLER_0);
}

static void warn_of_textures(Job *job, const efg_viewer *viewer)
{
    const char *names[MOST_USES];
    for (int i = 0; i < viewer->use_count; i++) {
        const Use *use = &viewer->uses[i];
        bool is_new = use->role != STAND_IN_COUNT;
        names[i] = name_of(&job->scratch, viewer->effect, &use->slot);
        for (int earlier = 0; earlier < i; earlier++)
            is_new &= viewer->uses[earlier].role != use->role || strcmp(names[earlier], names[i]) != 0;
        if (is_new)
            warn_of_stand_in(viewer->effect, job->log, names[i], use->reason, use->role);
    }
    for (int i = 0; i < viewer->given_count; i++)
        if (!viewer->given[i].was_used)
            log_report(job->log, EFG_WARNING, efg_file_at(viewer->effect, 0), CODE_WRONG_TEXTURE,
                       "nothing that was drawn reads the texture given for '%s'", viewer->given[i].name);
}

/* ---- Numbers ---- */

/* For each top-level parameter: by a shader that was drawn with, or else by states alone or the choice of a shader. */
static const bool *find_those_read(Arena *arena, const efg_viewer *viewer)
{
    const efg_effect *effect = viewer->effect;
    bool *read = NEW_ARRAY(arena, bool, efg_param_count(effect));
    mark_parameters_read(effect, viewer->take.technique, read);
    for (int index = 0; index < efg_shader_count(effect); index++) {
        const efg_shader *shader = efg_shader_at(effect, index);
        for (int i = 0; i < shader->constants.count; i++)
            read[shader->constants.items[i].parameter] = false;
    }
    for (int i = 0; i < efg_param_count(effect); i++)
        read[i] |= viewer->were_read[i];
    return read;
}

static bool is_left_at_zero(const efg_viewer *viewer, const Input *input)
{
    return !(input->follows & EFG_FED_LIVE) && holds_zeros(viewer->instance, input);
}

static void warn_of_zeros(Job *job, const efg_viewer *viewer)
{
    const bool *read = find_those_read(&job->scratch, viewer);
    Buffer zeros = {.arena = &job->scratch};
    for (int i = 0; i < viewer->feed->inputs.count; i++) {
        const Input *input = &viewer->feed->inputs.items[i];
        if (read[input->root] && !input->is_kept && is_left_at_zero(viewer, input))
            buffer_format(&zeros, "%s%s", zeros.size ? ", " : "", input->path);
    }
    if (zeros.size)
        log_report(job->log, EFG_WARNING, efg_file_at(viewer->effect, 0), CODE_LEFT_AT_ZERO, "left at zero: %s",
                   buffer_string(&zeros));
}

/* ---- The whole frame ---- */

static void warn_of_script(Job *job, const efg_viewer *viewer)
{
    const char *file = efg_file_at(viewer->effect, 0);
    if (!viewer->take.is_scripted) {
        log_report(job->log, EFG_WARNING, file, CODE_NOTHING_SHOWS,
                   "the script shows nothing in the picture, so the passes are drawn without it");
        return;
    }
    for (int i = 0; i < viewer->host->textures.count; i++) {
        const HostedTexture *hosted = &viewer->host->textures.items[i];
        const char *name = efg_describe_param(viewer->effect, hosted->param).name;
        if (hosted->was_drawn && !viewer->drew_picture)
            log_report(job->log, EFG_WARNING, file, CODE_NOTHING_SHOWS,
                       "the script draws nothing to the picture, which shows its target '%s'", name);
        if (hosted->was_read_undrawn && !hosted->was_drawn)
            log_report(job->log, EFG_WARNING, file, CODE_BAD_TARGET,
                       "the target '%s' is read, but the script ran no pass that draws to it", name);
    }
}

static void warn(Job *job, void *data)
{
    const efg_viewer *viewer = ((const Report *)data)->viewer;
    if (viewer->is_blank)
        log_report(
            job->log, EFG_WARNING, efg_file_at(viewer->effect, 0), CODE_NOTHING_SHOWS,
            "the effect left the picture blank; it may need parameters, textures, another technique or another mesh");
    if (needs_script(viewer, viewer->take.technique))
        warn_of_script(job, viewer);
    warn_of_textures(job, viewer);
    warn_of_zeros(job, viewer);
}

void efg_viewer_warn(const efg_viewer *viewer, efg_log *log)
{
    if (viewer->has_take)
        job_run(&(Job){.allocator = viewer->allocator, .log = log}, warn, &(Report){.viewer = viewer});
}

static void list_fed(Job *job, void *data)
{
    const Report *report = data;
    const efg_viewer *viewer = report->viewer;
    Buffer list = {.arena = &job->scratch};
    const bool *read = viewer->has_take ? find_those_read(&job->scratch, viewer) : NULL;
    for (int i = 0; read && i < viewer->feed->inputs.count; i++) {
        const Input *input = &viewer->feed->inputs.items[i];
        unsigned follows = is_matrix(input) && input->follows ? EFG_FED_CAMERA : input->follows;
        if (!(follows & report->what) || !read[input->root] || input->is_kept || is_left_at_zero(viewer, input))
            continue;
        float numbers[16];
        int count = input->info.rows * input->info.columns;
        efg_get_floats(viewer->instance, input->param, numbers, count);
        buffer_format(&list, " %s%s", input->path, input->info.elements ? "[0]" : "");
        for (int at = 0; at < count; at++) {
            buffer_char(&list, at ? ',' : '=');
            buffer_float(&list, roundf(numbers[at] * 1e5F) / 1e5F + 0);
        }
    }
    *report->text = buffer_blob(&list);
}

bool efg_viewer_list_fed(const efg_viewer *viewer, unsigned what, efg_blob *text)
{
    *text = (efg_blob){0};
    return job_run(&(Job){.allocator = viewer->allocator, .log = viewer->log}, list_fed, &(Report){viewer, what, text});
}
