#include "hosting.h"

#include <stdio.h>

Hosted hosted[MOST_HOSTS];
efg_surroundings surroundings;
efg_log messages;

static int host_count;

/* The first scripts, a line each, in the order in which the fuzz target takes them. */
static void keep_scripts(const efg_effect *effect)
{
    efg_param global = efg_find_semantic(effect, "StandardsGlobal");
    const efg_param annotations[] = {
        efg_find_annotation(effect, global, "Script"),      efg_find_annotation(effect, global, "ScriptClass"),
        efg_find_annotation(effect, global, "ScriptOrder"), efg_find_technique_annotation(effect, 0, "Script"),
        efg_find_pass_annotation(effect, 0, 0, "Script"),   efg_find_pass_annotation(effect, 0, 1, "Script")};
    char seed[4096], *end = seed;
    for (int i = 0; i < COUNT_OF(annotations); i++) {
        const char *text = efg_get_string(efg_defaults(effect), annotations[i]);
        end += snprintf(end, sizeof seed / COUNT_OF(annotations), "%.600s\n", text ? text : "");
    }
    keep_seed("dxsas", seed, (size_t)(end - seed));
}

efg_host *host_of(const char *source)
{
    static const float IDENTITY[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    surroundings = (efg_surroundings){.width = SIDE, .height = SIDE, .camera = efg_view_of(IDENTITY, IDENTITY)};
    assert_true(host_count < MOST_HOSTS);
    Hosted *next = &hosted[host_count++];
    *next = (Hosted){.instance = instance_of(source)};
    keep_scripts(efg_instance_effect(next->instance));
    next->feed = efg_feed_create(efg_instance_effect(next->instance), NULL, &messages);
    if (next->feed)
        next->host = efg_host_create(rig.device, next->instance, next->feed, &(efg_host_options){.log = &messages});
    return next->host;
}

int end_host_test(void **state)
{
    while (host_count--) {
        efg_host_destroy(hosted[host_count].host);
        efg_feed_free(hosted[host_count].feed);
        efg_instance_free(hosted[host_count].instance);
    }
    host_count = 0;
    efg_log_free(&messages);
    return rig_end_test(state);
}
