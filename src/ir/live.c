/* Which lanes matter: those that an output or a kill depends on, through data or through control flow. */
#include "ir/passes.h"

typedef struct Search {
    const IrShader *shader;
    bool *live;
    IrLane *pending; /* live lanes whose own needs are yet to be marked */
    size_t count;
    bool follows_control;
} Search;

static void mark(Search *search, IrLane lane)
{
    if (!search->live[lane]) {
        search->live[lane] = true;
        search->pending[search->count++] = lane;
    }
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

static void mark_needs(Search *search, IrLane lane)
{
    const IrInstr *instr = ir_def(search->shader, lane);
    int component = ir_component(lane);
    if (search->follows_control && instr->block && instr->block->owner)
        mark_instr(search, instr->block->owner);
    if (ir_op_is(instr->op, IR_LANEWISE) || instr->op == IR_PICK) {
        for (int arg = 0; arg < instr->arg_count; arg++)
            mark(search, instr->args[arg].lanes[instr->op == IR_PICK && arg == 0 ? 0 : component]);
    } else if (instr->op == IR_JOIN) {
        mark_join(search, instr, component);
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
static bool *find(Arena *arena, const IrShader *shader, const IrLane *lanes, int count, bool follows_control)
{
    size_t size = ir_lane_count(shader);
    Search search = {shader, NEW_ARRAY(arena, bool, size), arena_take(arena, size * sizeof(IrLane)), 0,
                     follows_control};
    search.live[0] = true; /* so that no lane is never pending */
    if (!lanes)
        mark_effects(&search, &shader->body);
    for (int i = 0; i < count; i++)
        mark(&search, lanes[i]);
    while (search.count)
        mark_needs(&search, search.pending[--search.count]);
    search.live[0] = false;
    return search.live;
}

bool *ir_find_needed(Arena *arena, const IrShader *shader, const IrLane *lanes, int count)
{
    return find(arena, shader, lanes, count, !lanes);
}

bool *ir_find_deciding(Arena *arena, const IrShader *shader, const IrLane *lanes, int count)
{
    return find(arena, shader, lanes, count, true);
}

bool *ir_find_live(Arena *arena, const IrShader *shader)
{
    return find(arena, shader, NULL, 0, true);
}
