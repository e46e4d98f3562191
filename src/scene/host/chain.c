/* Scene effects in a chain. Each link draws the rest as its scene: first those that postprocess, from the last, and
 * then those that preprocess. */
#include "base/log.h"
#include "scene/host/host.h"

enum { MOST_LINKS = 64 };

/* The links that are still to come. */
typedef struct Chain {
    efg_host *const *hosts;
    int count, step;
    efg_host_calls calls;
} Chain;

/* Null at the end. */
static efg_host *take_link(Chain *chain)
{
    while (chain->step < 2 * chain->count) {
        int step = chain->step++;
        bool preprocesses = step >= chain->count;
        efg_host *host = chain->hosts[preprocesses ? step - chain->count : chain->count - 1 - step];
        if (preprocesses == (host->scripts.order == EFG_ORDER_PREPROCESS))
            return host;
    }
    return NULL;
}

/* A link that asks for its scene several times multiplies the work of all that follow it. */
static bool rehearse_chain(Chain chain, const efg_surroundings *surroundings)
{
    Tally total = {0}, tally;
    int64_t runs = 1;
    for (efg_host *host; runs && (host = take_link(&chain));) {
        if (!rehearse(host, surroundings, &tally))
            return false;
        total.commands += runs * tally.commands;
        total.draws += runs * tally.draws;
        if (!is_within_limits(host, total))
            return false;
        runs *= efg_describe_host(host).wraps_scene ? tally.scenes : 1;
    }
    return true;
}

static bool draw_for_chain(void *user, efg_host *host, int pass, const efg_surroundings *surroundings, bool whole_scene)
{
    const efg_host_calls *calls = &((const Chain *)user)->calls;
    return !calls->draw || calls->draw(calls->user, host, pass, surroundings, whole_scene);
}

static bool draw_rest(void *user, const efg_surroundings *surroundings)
{
    Chain rest = *(const Chain *)user;
    efg_host_calls calls = {draw_for_chain, draw_rest, &rest};
    for (efg_host *host; (host = take_link(&rest));) {
        efg_host_info info = efg_describe_host(host);
        if (info.wraps_scene)
            return efg_host_run(host, surroundings, &calls);
        if (info.order != EFG_ORDER_PREPROCESS)
            return draw_rest(&rest, surroundings) && efg_host_run(host, surroundings, &calls);
        if (!efg_host_run(host, surroundings, &calls))
            return false;
    }
    return !rest.calls.scene || rest.calls.scene(rest.calls.user, surroundings);
}

bool efg_host_run_chain(efg_host *const *hosts, int count, const efg_surroundings *surroundings,
                        const efg_host_calls *calls)
{
    if (count > MOST_LINKS) {
        log_report(hosts[0]->options.log, EFG_ERROR, efg_file_at(hosts[MOST_LINKS]->effect, 0), CODE_LIMIT,
                   "the chain has more effects than the limit of %d", MOST_LINKS);
        return false;
    }
    Chain chain = {.hosts = hosts, .count = count, .calls = calls ? *calls : (efg_host_calls){0}};
    return (count < 2 || rehearse_chain(chain, surroundings)) && draw_rest(&chain, surroundings);
}
