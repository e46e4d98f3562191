#include "hosting.h"

Hosted hosted[MOST_HOSTS];
efg_surroundings surroundings;
efg_log messages;

static int host_count;

efg_host *host_of(const char *source)
{
    static const float IDENTITY[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    surroundings = (efg_surroundings){.width = SIDE, .height = SIDE, .camera = efg_view_of(IDENTITY, IDENTITY)};
    assert_true(host_count < MOST_HOSTS);
    Hosted *next = &hosted[host_count++];
    *next = (Hosted){.instance = instance_of(source)};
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
