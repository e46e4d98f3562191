/* The order in which a frame's commands come. The global script runs a technique's, and that runs its passes'. A
 * rehearsal walks them without obeying any, so that a frame past a limit fails before it has drawn anything. */
#include "base/log.h"
#include "scene/host/host.h"

typedef struct Loop {
    int start, index, count;
} Loop;

static bool walk_script(Walk *walk, const Script *script, int pass);

bool is_within_limits(const efg_host *host, Tally tally)
{
    if (tally.commands <= MOST_COMMANDS && tally.draws <= MOST_DRAWS)
        return true;
    bool by_draws = tally.draws > MOST_DRAWS;
    log_report(host->options.log, EFG_ERROR, efg_file_at(host->effect, 0), CODE_LIMIT,
               "the scripts go past the limit of %d %s in a frame", by_draws ? MOST_DRAWS : MOST_COMMANDS,
               by_draws ? "draws and clears" : "commands");
    return false;
}

void argument_numbers(const efg_host *host, const Command *command, float *numbers, int count)
{
    for (int i = 0; i < count; i++)
        numbers[i] = i == 3 && command->param ? 1 : command->literal;
    efg_get_floats(host->instance, command->param, numbers, count);
}

static bool count_command(Walk *walk, const Command *command)
{
    Verb verb = command->verb;
    walk->tally.commands += MAX(command->choice_count, 1);
    walk->tally.draws += verb == VERB_DRAW || verb == VERB_CLEAR || verb == VERB_EXTERNAL;
    walk->tally.scenes += verb == VERB_EXTERNAL;
    return is_within_limits(walk->host, walk->tally);
}

static bool walk_technique(Walk *walk, int technique)
{
    efg_set_technique(walk->host->instance, technique);
    return walk_script(walk, &walk->host->scripts.techniques[technique].own, -1);
}

static int choose_technique(const Command *command, int preferred)
{
    for (int i = 0; i < command->choice_count; i++)
        if (command->choices[i] == preferred)
            return preferred;
    return command->choices[0];
}

static bool walk_command(Walk *walk, const Command *command, const Loop *loop, int pass)
{
    efg_instance *instance = walk->host->instance;
    switch (command->verb) {
    case VERB_TECHNIQUE:
        return walk_technique(walk, choose_technique(command, walk->technique));
    case VERB_PASS:
        return walk_script(walk, &walk->host->scripts.techniques[efg_get_technique(instance)].passes[command->number],
                           command->number);
    case VERB_LOOP_INDEX:
    case VERB_LOOP_COUNT:
        efg_set_int(instance, command->param, command->verb == VERB_LOOP_INDEX ? loop->index : loop->count);
        return true;
    default:
        return !walk->obey || walk->obey(walk->user, command, pass);
    }
}

static bool walk_script(Walk *walk, const Script *script, int pass)
{
    Loop loops[MAX_LOOP_DEPTH + 1] = {0}, *loop = loops;
    for (int at = 0; at < script->count; at++) {
        const Command *command = &script->items[at];
        if (!count_command(walk, command))
            return false;
        if (command->verb == VERB_LOOP) {
            float count;
            argument_numbers(walk->host, command, &count, 1);
            if (count >= 1)
                *++loop = (Loop){.start = at, .count = (int)fminf(count, MOST_COMMANDS)};
            else
                at = command->number;
        } else if (command->verb == VERB_LOOP_END) {
            if (++loop->index < loop->count)
                at = loop->start;
            else
                loop--;
        } else if (!walk_command(walk, command, loop, pass)) {
            return false;
        }
    }
    return true;
}

bool walk_frame(Walk *walk)
{
    const efg_host *host = walk->host;
    if (!efg_technique_count(host->effect))
        return true;
    walk->technique = efg_get_technique(host->instance);
    bool finished = host->scripts.techniques[walk->technique].is_offered ? walk_script(walk, &host->scripts.global, -1)
                                                                         : walk_technique(walk, walk->technique);
    efg_set_technique(host->instance, walk->technique);
    return finished;
}

bool rehearse(efg_host *host, const efg_surroundings *surroundings, Tally *tally)
{
    efg_set_bool(host->instance, host->pulse, host->is_fresh);
    efg_feed_apply(host->feed, host->instance, surroundings, EFG_FED_LIVE);
    Counter *counters = host->scripts.counters.items;
    for (int i = 0; i < host->scripts.counters.count; i++)
        counters[i].saved = efg_get_float(host->instance, counters[i].param);
    Walk walk = {.host = host};
    bool fits = walk_frame(&walk);
    for (int i = 0; i < host->scripts.counters.count; i++)
        efg_set_float(host->instance, counters[i].param, counters[i].saved);
    *tally = walk.tally;
    return fits;
}
