/* Making hosts, and the calls that need no script to run. */
#include "scene/host/host.h"

#include "effect/model.h"

static void set_up(Job *job, void *data)
{
    efg_host **result = data, *host = arena_copy(&job->result, *result, sizeof *host);
    list_textures(job, host);
    host->scripts = read_scripts(job, host->effect);
    for (int i = 0; i < host->scripts.targets.count; i++) {
        HostedTexture *hosted = hosted_texture(host, host->scripts.targets.items[i].param);
        hosted->is_target = true;
        hosted->is_depth = host->scripts.targets.items[i].verb == VERB_DEPTH_TARGET;
    }
    *result = host;
}

efg_host *efg_host_create(efg_device *device, efg_instance *instance, const efg_feed *feed,
                          const efg_host_options *options)
{
    const efg_effect *effect = efg_instance_effect(instance);
    efg_host_options given = options ? *options : (efg_host_options){0};
    efg_host start = {.device = device,
                      .instance = instance,
                      .effect = effect,
                      .feed = feed,
                      .options = given,
                      .pulse = efg_find_semantic(effect, "FXComposer_ResetPulse"),
                      .is_fresh = true};
    efg_host *host = &start;
    Job job = {.allocator = start.options.images.allocator, .log = start.options.log, .sources = effect->sources};
    if (!job_run(&job, set_up, (void *)&host))
        return NULL;
    host->arena = job.result;
    if (efg_get_technique(instance) == 0 && host->scripts.first_technique > 0)
        efg_set_technique(instance, host->scripts.first_technique);
    return host;
}

void efg_host_destroy(efg_host *host)
{
    if (!host)
        return;
    for (int i = 0; i < host->textures.count; i++) {
        HostedTexture *hosted = &host->textures.items[i];
        drop_texture(host, hosted);
        efg_log_free(&hosted->failure);
    }
    for (int i = 0; i < STAND_IN_COUNT * TEXTURE_KINDS; i++)
        efg_texture_destroy(host->stand_ins[i / TEXTURE_KINDS][i % TEXTURE_KINDS]);
    for (int i = 0; i < SPARE_DEPTHS; i++)
        efg_texture_destroy(host->spare_depths[i]);
    Arena arena = host->arena;
    arena_free(&arena);
}

efg_host_info efg_describe_host(const efg_host *host)
{
    efg_host_info info = {.script_class = host->scripts.script_class, .order = host->scripts.order, .is_plain = true};
    if (efg_technique_count(host->effect)) {
        const TechniqueScripts *scripts = &host->scripts.techniques[efg_get_technique(host->instance)];
        info.is_plain = scripts->is_plain;
        info.wraps_scene = scripts->wraps_scene;
    }
    return info;
}

bool efg_host_apply(efg_host *host, int pass, const efg_surroundings *surroundings)
{
    efg_feed_apply(host->feed, host->instance, surroundings, EFG_FED_LIVE);
    return efg_apply(host->device, host->instance, pass);
}

void efg_host_reset(efg_host *host)
{
    for (int i = 0; i < host->textures.count; i++)
        if (host->textures.items[i].is_target)
            drop_texture(host, &host->textures.items[i]);
    host->is_fresh = true;
}
