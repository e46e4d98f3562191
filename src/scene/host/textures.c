/* The textures that an effect reads and no script draws: those that annotations name, and stand-ins. */
#include "base/log.h"
#include "scene/host/codes.h"
#include "scene/host/host.h"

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

efg_texture *annotated_texture(efg_host *host, HostedTexture *hosted)
{
    if (!hosted->was_sought && !hosted->is_target)
        hosted->texture =
            efg_texture_for_param(host->device, host->instance, hosted->param, &host->options.images, &hosted->failure);
    hosted->was_sought = true;
    return hosted->texture;
}

const char *texture_failure(const efg_host *host, efg_param param)
{
    const HostedTexture *hosted = hosted_texture(host, param);
    return hosted && hosted->failure.errors ? hosted->failure.messages[hosted->failure.count - 1].text : NULL;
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

void efg_host_set_textures(efg_host *host)
{
    for (HostedTexture *hosted = host->textures.items; hosted < host->textures.items + host->textures.count; hosted++) {
        if (hosted->is_target || efg_get_texture(host->instance, hosted->param) ||
            !efg_technique_uses(host->effect, efg_get_technique(host->instance), hosted->param))
            continue;
        efg_texture *texture = annotated_texture(host, hosted);
        efg_set_texture(host->instance, hosted->param, texture ? texture : lend_stand_in(host, hosted));
    }
}
