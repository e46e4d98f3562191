/* The textures that an effect reads and no script draws: those that annotations name, and stand-ins. */
#include "assets/leaves.h"
#include "base/log.h"
#include "effect/model.h"
#include "scene/host/codes.h"
#include "scene/host/host.h"

enum { MOST_COMPUTED_TEXELS = 1 << 26, MOST_LOADED_MIB = 256 };

/* As far as the annotations tell. */
static double texels_to_compute(Job *job, SourcePos pos, efg_texture_source source)
{
    const efg_image *image = &source.image;
    if (!source.function)
        return 0;
    if (MAX(image->width, MAX(image->height, image->depth)) > EFG_MAX_IMAGE_SIDE)
        job_fail(job, pos, CODE_LIMIT, "the texture is past the limit of %d a side", EFG_MAX_IMAGE_SIDE);
    double height = image->kind == EFG_TEXTURE_CUBE ? 6.0 * MAX(image->width, 1) : MAX(image->height, 1);
    double depth = image->kind == EFG_TEXTURE_VOLUME ? MAX(image->depth, 1) : 1;
    return MAX(image->width, 1) * height * depth;
}

void list_textures(Job *job, efg_host *host)
{
    double texels = 0;
    for (int i = 0; i < efg_param_count(host->effect); i++) {
        efg_param param = efg_param_at(host->effect, i);
        if (!is_texture_leaf(efg_describe_param(host->effect, param)))
            continue;
        SourcePos pos = host->effect->parameters.items[i].pos;
        if (host->textures.count == MOST_TEXTURES)
            job_fail(job, pos, CODE_LIMIT, "the effect has more textures than the limit of %d", MOST_TEXTURES);
        texels += texels_to_compute(job, pos, efg_describe_texture_source(host->effect, param));
        if (texels > MOST_COMPUTED_TEXELS)
            job_fail(job, pos, CODE_LIMIT, "the effect's texture shaders go past the limit of %d texels in all",
                     MOST_COMPUTED_TEXELS);
        LIST_PUSH(&job->result, host->textures, (HostedTexture){.param = param});
    }
}

HostedTexture *hosted_texture(const efg_host *host, efg_param param)
{
    for (int i = 0; i < host->textures.count; i++)
        if (host->textures.items[i].param == param)
            return &host->textures.items[i];
    return NULL;
}

bool efg_host_is_target(const efg_host *host, efg_param texture)
{
    const HostedTexture *hosted = hosted_texture(host, texture);
    return hosted && hosted->is_target;
}

bool tells_of_shortage(const efg_log *log)
{
    for (int i = 0; i < log->count; i++)
        if (log->messages[i].code == CODE_LIMIT || log->messages[i].code == CODE_OUT_OF_MEMORY)
            return true;
    return log->out_of_memory;
}

static void seek_texture(efg_host *host, HostedTexture *hosted)
{
    efg_log *failure = &hosted->failure;
    efg_texture_source source = efg_describe_texture_source(host->effect, hosted->param);
    failure->allocator = host->options.images.allocator;
    if ((source.file || source.function) && host->loaded_bytes >> 20 >= MOST_LOADED_MIB)
        log_report(failure, EFG_ERROR, efg_file_at(host->effect, 0), CODE_LIMIT,
                   "the textures before '%s' have reached the limit of %d MiB",
                   efg_describe_param(host->effect, hosted->param).name, MOST_LOADED_MIB);
    else
        hosted->texture =
            efg_texture_for_param(host->device, host->instance, hosted->param, &host->options.images, failure);
    if (hosted->texture) {
        efg_image image = efg_describe_texture(hosted->texture);
        host->loaded_bytes += efg_image_size(&image);
    }
    hosted->was_sought = true;
    hosted->is_refused = !hosted->texture && tells_of_shortage(failure);
}

efg_texture *annotated_texture(efg_host *host, HostedTexture *hosted)
{
    if (!hosted->was_sought && !hosted->is_target)
        seek_texture(host, hosted);
    for (int i = 0; hosted->is_refused && i < hosted->failure.count; i++)
        efg_log_add(host->options.log, &hosted->failure.messages[i]);
    if (hosted->is_refused && hosted->failure.out_of_memory)
        log_report(host->options.log, EFG_ERROR, NULL, CODE_OUT_OF_MEMORY, "out of memory");
    return hosted->texture;
}

const char *texture_failure(const efg_host *host, efg_param param)
{
    const HostedTexture *hosted = hosted_texture(host, param);
    return hosted && hosted->failure.errors && hosted->failure.count
               ? hosted->failure.messages[hosted->failure.count - 1].text
               : NULL;
}

StandIn stand_in_role(const efg_effect *effect, efg_param texture, efg_param sampler)
{
    efg_param_info of_texture = efg_describe_param(effect, texture), of_sampler = efg_describe_param(effect, sampler);
    const char *const names[] = {of_texture.semantic, of_texture.name, of_sampler.semantic, of_sampler.name,
                                 efg_describe_texture_source(effect, texture).file};
    bool is_color = false;
    for (int i = 0; i < COUNT_OF(names); i++) {
        Key key = key_of(NULL, names[i]);
        StandIn role = find_stand_in(&key);
        is_color |= role == STAND_IN_COLOR;
        if (is_color ? role == STAND_IN_EMBLEM : role != STAND_IN_COUNT)
            return role;
    }
    return STAND_IN_COLOR;
}

efg_texture *stand_in_texture(efg_host *host, StandIn role, efg_texture_kind kind, int width, int height)
{
    efg_texture **texture = &host->stand_ins[role][kind];
    if (!*texture)
        *texture = make_stand_in(host->device, &host->options.images.allocator, role, kind, width, height);
    if (!*texture)
        log_report(host->options.log, EFG_ERROR, NULL, CODE_STAND_IN, "cannot make %s", stand_in_name(role));
    return *texture;
}

void warn_of_stand_in(const efg_effect *effect, efg_log *log, const char *name, const char *reason, StandIn role)
{
    log_report(log, EFG_WARNING, efg_file_at(effect, 0), CODE_STAND_IN, "no texture for '%s'%s%s; using %s", name,
               reason ? ": " : "", reason ? reason : "", stand_in_name(role));
}

static efg_texture *lend_stand_in(efg_host *host, HostedTexture *hosted)
{
    if (hosted->lent)
        return hosted->lent;
    efg_texture_kind kind = efg_describe_texture_source(host->effect, hosted->param).image.kind;
    StandIn role = stand_in_of_kind(stand_in_role(host->effect, hosted->param, 0), kind);
    warn_of_stand_in(host->effect, host->options.log, efg_describe_param(host->effect, hosted->param).name,
                     texture_failure(host, hosted->param), role);
    return hosted->lent = stand_in_texture(host, role, kind, 0, 0);
}

bool efg_host_set_textures(efg_host *host)
{
    for (int i = 0; i < host->textures.count; i++) {
        HostedTexture *hosted = &host->textures.items[i];
        if (hosted->is_target || efg_get_texture(host->instance, hosted->param) ||
            !efg_technique_uses(host->effect, efg_get_technique(host->instance), hosted->param))
            continue;
        efg_texture *texture = annotated_texture(host, hosted);
        if (!texture && !hosted->is_refused)
            texture = lend_stand_in(host, hosted);
        if (!texture)
            return false;
        efg_set_texture(host->instance, hosted->param, texture);
    }
    return true;
}
