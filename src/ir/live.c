/* Which lanes matter: those that an output or a kill depends on, through data or through control flow.
 *
 * One sweep from the last instruction to the first finds nearly all. Only loops need what the sweep has passed. */
#include "ir/passes.h"

typedef struct Search {
    const IrShader *shader;
    bool *live;
    IrLane swept;         /* the first lane that the sweep has passed */
    LIST(IrLane) pending; /* lanes found live after it passed them, whose own needs are yet to be marked */
    Arena *arena;
} Search;

static inline void mark(Search *search, IrLane lane)
{
    if (lane >= search->swept && !search->live[lane])
        LIST_PUSH(search->arena, search->pending, lane);
    search->live[lane] = true;
}

static void mark_instr(Search *search, const IrInstr *instr)
{
    mark(search, ir_lane(instr, 0));
}

static void mark_passed(Search *search, const IrInstr *end, IrOp op, const IrInstr *join, int component)
{
    if (end->op == op)
        mark(search, end->args[join->join.index].lanes[component]);
}

/* A loop's joins in and after it are one variable, so each needs all that is ever assigned to either. */
static void mark_join(Search *search, const IrInstr *join, int component)
{
    const IrInstr *owner = join->join.owner;
    const IrFlow *flow = owner->flow;
    mark_instr(search, owner);
    mark_passed(search, flow->blocks[0].last, IR_YIELD, join, component);
    mark_passed(search, owner->op == IR_IF ? flow->blocks[1].last : owner, owner->op == IR_IF ? IR_YIELD : IR_LOOP,
                join, component);
    for (int i = 0; i < flow->break_count; i++)
        mark_passed(search, flow->breaks[i], IR_BREAK, join, component);
}

/* For an instruction whose lanes each have needs of their own. */
static inline void mark_lane_needs(Search *search, const IrInstr *instr, int component)
{
    if (instr->op == IR_JOIN) {
        mark_join(search, instr, component);
        return;
    }
    mark(search, instr->args[0].lanes[instr->op == IR_PICK ? 0 : component]);
    for (int arg = 1; arg < instr->arg_count; arg++)
        mark(search, instr->args[arg].lanes[component]);
}

static inline void mark_needs(Search *search, const IrInstr *instr)
{
    if (!instr->block)
        return;
    if (instr->block->owner)
        mark_instr(search, instr->block->owner);
    if (ir_op_is(instr->op, IR_LANEWISE) || instr->op == IR_PICK || instr->op == IR_JOIN) {
        const bool *live = &search->live[ir_lane(instr, 0)];
        for (int i = 0; i < instr->width; i++)
            if (live[i])
                mark_lane_needs(search, instr, i);
    } else if (instr->op == IR_LOOP) {
        for (int i = 0; i < instr->flow->break_count; i++)
            mark_instr(search, instr->flow->breaks[i]);
    } else if (instr->op != IR_BREAK) {
        for (int arg = 0; arg < instr->arg_count; arg++)
            for (int i = 0; i < 4; i++)
                mark(search, instr->args[arg].lanes[i]);
    }
}

static void mark_effects(Search *search, const IrBlock *block)
{
    IR_EACH (instr, block) {
        if (instr->op == IR_OUTPUT || instr->op == IR_KILL) {
            mark_instr(search, instr);
        } else if (instr->op == IR_IF || instr->op == IR_LOOP) {
            mark_effects(search, &instr->flow->blocks[0]);
            mark_effects(search, &instr->flow->blocks[1]);
        }
    }
}

/* With no `lanes`, from the outputs and kills. */
bool *ir_find_deciding(Arena *arena, const IrShader *shader, const IrLane *lanes, int count)
{
    size_t size = ir_lane_count(shader);
    Search search = {shader, NEW_ARRAY(arena, bool, size), (IrLane)size, .arena = arena};
    if (!lanes)
        mark_effects(&search, &shader->body);
    for (int i = 0; i < count; i++)
        mark(&search, lanes[i]);
    while (search.swept > 4 || search.pending.count) {
        IrLane lane = search.pending.count ? search.pending.items[--search.pending.count] : (search.swept -= 4);
        const IrInstr *instr = ir_def(shader, lane);
        if (ir_any_lane(search.live, instr))
            mark_needs(&search, instr);
    }
    search.live[0] = false;
    return search.live;
}

bool *ir_find_live(Arena *arena, const IrShader *shader)
{
    return ir_find_deciding(arena, shader, NULL, 0);
}
