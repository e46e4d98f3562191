/* Telling what the last frame was given, and what it lacked. */
#include "base/buffer.h"
#include "base/log.h"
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

/* By a shader that was drawn with, or else by states alone or the choice of a shader. */
static bool was_read(const efg_viewer *viewer, int index)
{
    const Input *input = &viewer->feed->inputs.items[index];
    bool steers = efg_technique_uses(viewer->effect, viewer->take.technique, input->root);
    for (int i = 0; steers && i < efg_shader_count(viewer->effect); i++)
        steers = !shader_reads(efg_shader_at(viewer->effect, i), input);
    return !input->is_kept && (viewer->were_read[index] || steers);
}

static bool is_left_at_zero(const efg_viewer *viewer, const Input *input)
{
    return !(input->follows & EFG_FED_LIVE) && holds_zeros(viewer->instance, input);
}

static void warn(Job *job, void *data)
{
    const efg_viewer *viewer = ((const Report *)data)->viewer;
    const char *file = efg_file_at(viewer->effect, 0);
    if (viewer->is_blank)
        log_report(
            job->log, EFG_WARNING, file, CODE_NOTHING_SHOWS,
            "the effect left the picture blank; it may need parameters, textures, another technique or another mesh");
    if (!viewer->take.is_scripted && needs_script(viewer, viewer->take.technique))
        log_report(job->log, EFG_WARNING, file, CODE_NOTHING_SHOWS,
                   "the script shows nothing in the picture, so the passes are drawn without it");
    warn_of_textures(job, viewer);
    Buffer zeros = {.arena = &job->scratch};
    for (int i = 0; i < viewer->feed->inputs.count; i++)
        if (was_read(viewer, i) && is_left_at_zero(viewer, &viewer->feed->inputs.items[i]))
            buffer_format(&zeros, "%s%s", zeros.size ? ", " : "", viewer->feed->inputs.items[i].path);
    if (zeros.size)
        log_report(job->log, EFG_WARNING, file, CODE_LEFT_AT_ZERO, "left at zero: %s", buffer_string(&zeros));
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
    for (int i = 0; viewer->has_take && i < viewer->feed->inputs.count; i++) {
        const Input *input = &viewer->feed->inputs.items[i];
        unsigned follows = is_matrix(input) && input->follows ? EFG_FED_CAMERA : input->follows;
        if (!(follows & report->what) || !was_read(viewer, i) || is_left_at_zero(viewer, input))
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
