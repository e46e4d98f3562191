/* Packs nodes side by side into vector instructions.
 *
 * A register has only four lanes, and each merge ties values to them. So the pairs that belong together most go
 * first: the lanes of one operation, then what is bound for one register anyway, and last whatever unrelated work
 * is near. */
#include "d3d9/codegen/forms.h"
#include "d3d9/codegen/passes.h"
#include "d3d9/codegen/webs.h"

typedef enum Kinship { SIBLINGS, SAME_REGISTER, NEIGHBOURS } Kinship;

enum { MAX_CANDIDATES = 6, RAISING_BUDGET = 4 };

typedef struct Choice {
    Pair *pair;
    int preference;
} Choice;

/* The earlier nodes that one might be packed with. */
typedef struct Candidates {
    Node *late;
    Kinship kinship;
    Pair pairs[MAX_CANDIDATES];
    Choice choices[MAX_CANDIDATES]; /* the pairs that are left to try */
    int count;
} Candidates;

static bool reads_result(const Node *late, const Node *early)
{
    for (int i = 0; i < late->source_count; i++)
        for (int j = 0; j < late->sources[i].count; j++)
            if (late->sources[i].values[j]->def == early)
                return true;
    return false;
}

/* The fewer webs a merge has to unite, the more freedom it leaves. */
static int preference(const Pair *pair)
{
    int sources = OPCODE_INFO[pair->form.opcode].sources;
    return 4 * (pair->score - FULL_AGREEMENT * sources) + 2 * (pair->early->opcode == pair->late->opcode) +
           8 * (pair->early->results[0]->web == pair->late->results[0]->web);
}

static void consider(const Graph *graph, Candidates *candidates, Node *early)
{
    static const Liberty LIBERTIES[] = {
        [SIBLINGS] = SAME_OPCODE, [SAME_REGISTER] = ANY_SOURCE, [NEIGHBOURS] = ANY_OPCODE};
    Node *late = candidates->late;
    Pair *pair = &candidates->pairs[candidates->count];
    if (candidates->count < MAX_CANDIDATES && may_join(graph, early, late) && !reads_result(late, early) &&
        join_forms(graph, early, late, LIBERTIES[candidates->kinship], pair))
        candidates->choices[candidates->count++] = (Choice){pair, preference(pair)};
}

static void find_in_group(const Graph *graph, Candidates *candidates, const Web *except)
{
    const Node *late = candidates->late;
    for (Node *early = late->previous; early->group == late->group; early = early->previous)
        if (early->result_count && early->results[0]->web != except)
            consider(graph, candidates, early);
}

static void find_in_register(const Graph *graph, Candidates *candidates)
{
    const Node *late = candidates->late;
    int taken = 0;
    for (int i = 0; i < late->result_count; i++)
        taken |= 1 << late->results[i]->lane;
    EACH_MEMBER (value, late->results[0]->web) {
        Node *early = value->def;
        if (value == early->results[0] && early->position < late->position && early->segment == late->segment &&
            !(taken >> value->lane & 1))
            consider(graph, candidates, early);
    }
}

static void find_nearby(const Graph *graph, Candidates *candidates)
{
    const Node *late = candidates->late;
    int reach = graph->strategy.reach, room = 4 - late->result_count;
    uint32_t signature = late->signature;
    for (Node *early = late->previous; early->segment == late->segment && reach-- > 0; early = early->previous)
        if ((early->signature == signature || !early->signature || !signature) && early->result_count <= room)
            consider(graph, candidates, early);
}

/* Until movs have had their chance to be removed, they stay as they are. */
static bool may_be_removed(const Node *node)
{
    return is_plain_move(node) && is_temporary(node->sources[0].values[0]);
}

static void find_candidates(const Graph *graph, Candidates *candidates)
{
    const Node *late = candidates->late;
    candidates->count = 0;
    if (candidates->kinship == SIBLINGS) {
        if (!may_be_removed(late))
            find_in_group(graph, candidates, NULL);
    } else if (candidates->kinship == SAME_REGISTER) {
        find_in_register(graph, candidates);
        find_in_group(graph, candidates, late->results[0]->web);
    } else if (is_temporary(late->results[0])) {
        find_nearby(graph, candidates);
    }
}

/* The node that it became part of, or null. */
static Node *pack_node(Graph *graph, Node *late, Kinship kinship)
{
    if (!late->result_count || late->result_count == 4 || is_overgrown(late->results[0]->web) ||
        (kinship == SIBLINGS && late->previous->group != late->group) ||
        !(node_is_lanewise(graph, late) || node_is_scalar(late)))
        return NULL;
    Candidates candidates;
    candidates.late = late;
    candidates.kinship = kinship;
    find_candidates(graph, &candidates);
    for (Choice *choices = candidates.choices; candidates.count > 0;) {
        Choice *best = choices;
        for (Choice *choice = best + 1; choice < choices + candidates.count; choice++)
            best = choice->preference > best->preference ? choice : best;
        Node *merged = merge_pair(graph, best->pair, kinship == NEIGHBOURS, kinship == SIBLINGS ? 0 : RAISING_BUDGET);
        if (merged)
            return merged;
        *best = choices[--candidates.count];
    }
    return NULL;
}

/* Backwards, so that what a node's readers need of it is settled first. */
static void pack_related(Graph *graph, Kinship kinship)
{
    EACH_NODE_BACKWARDS (node, graph) {
        bool ends_group = node->previous->group == node->group && node->next->group != node->group;
        if (kinship == SIBLINGS && ends_group && !may_be_removed(node) && merge_group(graph, node))
            continue;
        while (pack_node(graph, node, kinship) == node)
            continue;
    }
}

/* Forwards, so that of two chains of the same steps, each step of the second moves up to its twin. */
static void pack_neighbours(Graph *graph)
{
    graph_number(graph);
    EACH_NODE (node, graph) {
        node->signature = node_signature(node);
        pack_node(graph, node, NEIGHBOURS);
    }
}

void pack_nodes(Graph *graph)
{
    EACH_NODE (node, graph)
        if (must_stay_apart(node, 0))
            note_apart(node);
    remove_moves(graph, true);
    pack_related(graph, SIBLINGS);
    remove_moves(graph, false);
    recompute_moves(graph);
    pack_related(graph, SAME_REGISTER);
    if (graph->strategy.reach)
        pack_neighbours(graph);
}
