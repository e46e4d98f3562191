/* Variables, ifs and loops, turned into SSA as they are built.
 *
 * A variable holds its current lanes. Each open if or loop is a frame, which notes the outer variables that are touched
 * inside it; its end makes joins for those alone. */
#include "ir/building.h"
#include "ir/facts.h"

#include <assert.h>

struct Variable {
    IrVec value;
    const char *name;
    int noted_depth; /* it needs no note in a frame this deep or less: it was made there, or has one */
    int loop_depth;  /* likewise, how many of the open loops it is known to */
};

typedef struct Note {
    IrVariable variable;
    int noted_depth;  /* the variable's, before this note */
    IrVec before;     /* its value as the frame began */
    IrVec then_value; /* in an if: its value as the first arm ended */
    IrInstr *carried; /* in a loop: its value as each round begins */
} Note;

typedef struct Exit {
    IrBlock *block;
    SourcePos pos;
    const IrVec *values; /* of the loop's first `count` notes; the others were as yet untouched */
    int count;
} Exit;

struct Frame {
    IrInstr *instr;
    IrBlock *outer;
    int arm;
    bool broke[2]; /* for each arm: no way reaches its end */
    LIST(Note) notes;
    LIST(Exit) exits;
    uint64_t break_depths; /* the sum of how deep each lies in the loop */
};

static Frame *top_frame(const IrBuilder *builder)
{
    return &builder->state->frames.items[builder->state->frames.count - 1];
}

static Variable *variable_of(const IrBuilder *builder, IrVariable variable)
{
    return &builder->state->variables.items[variable];
}

static bool is_note_of(const Frame *frame, const Note *note)
{
    return note && note < frame->notes.items + frame->notes.count;
}

/* ---- Variables ---- */

IrVariable ir_variable(IrBuilder *builder, int width, const char *name)
{
    IrBuilderState *state = builder->state;
    if (state->variables.count == 4 * IR_MAX_INSTRUCTIONS)
        job_fail(builder->job, builder->pos, CODE_LIMIT,
                 "with calls inlined, the shader passes the limit of %d variables", 4 * IR_MAX_INSTRUCTIONS);
    build_spend(builder, STEPS_PER_LANE);
    Variable variable = {ir_splat(ir_undefined(builder), width), name, state->frames.count, state->loop_depth};
    LIST_PUSH(builder->arena, state->variables, variable);
    return (IrVariable)state->variables.count - 1;
}

IrVariable ir_outermost_variable(IrBuilder *builder, int width)
{
    IrVariable id = ir_variable(builder, width, NULL);
    *variable_of(builder, id) = (Variable){.value = ir_splat(ir_constant(builder, 0), width)};
    return id;
}

static Note *add_note(IrBuilder *builder, int depth, IrVariable id)
{
    Frame *frame = &builder->state->frames.items[depth - 1];
    Variable *variable = variable_of(builder, id);
    build_spend(builder, STEPS_PER_NOTE);
    LIST_PUSH(builder->arena, frame->notes, (Note){id, variable->noted_depth, variable->value, variable->value, NULL});
    variable->noted_depth = depth;
    return &frame->notes.items[frame->notes.count - 1];
}

/* Has each open loop that does not yet carry the variable do so. */
static void carry_into_loops(IrBuilder *builder, IrVariable id)
{
    Variable *variable = variable_of(builder, id);
    build_spend(builder, (uint64_t)builder->state->frames.count);
    for (int depth = 1, loops = 0; depth <= builder->state->frames.count; depth++) {
        const Frame *frame = &builder->state->frames.items[depth - 1];
        if (frame->instr->op != IR_LOOP || ++loops <= variable->loop_depth)
            continue;
        IrInstr *carried = build_instr(builder, IR_JOIN, ir_width(variable->value), 1); /* room to become a copy */
        carried->arg_count = 0;
        carried->name = variable->name;
        carried->block = &frame->instr->flow->blocks[0];
        facts_derive(builder->shader, carried);
        add_note(builder, depth, id)->carried = carried;
        variable->value = ir_result(carried);
        variable->loop_depth = loops;
    }
}

IrVec ir_load(IrBuilder *builder, IrVariable id)
{
    if (variable_of(builder, id)->loop_depth < builder->state->loop_depth)
        carry_into_loops(builder, id);
    return variable_of(builder, id)->value;
}

void ir_store(IrBuilder *builder, IrVariable id, IrVec value)
{
    Variable *variable = variable_of(builder, id);
    ir_load(builder, id);
    if (variable->noted_depth < builder->state->frames.count)
        add_note(builder, builder->state->frames.count, id);
    for (int i = 0; i < 4; i++) {
        if (!value.lanes[i])
            continue;
        assert(variable->value.lanes[i]);
        variable->value.lanes[i] = value.lanes[i];
        IrInstr *def = builder->shader->instrs[value.lanes[i] >> 2];
        if (!def->name && def->block)
            def->name = variable->name;
    }
}

/* ---- Frames ---- */

static void open_arm(IrBuilder *builder, int arm)
{
    Frame *frame = top_frame(builder);
    frame->arm = arm;
    builder->state->block = &frame->instr->flow->blocks[arm];
    *builder->state->block = (IrBlock){.owner = frame->instr, .open = true};
}

static void close_arm(IrBuilder *builder)
{
    const Frame *frame = top_frame(builder);
    frame->instr->flow->blocks[frame->arm].open = builder->state->block->open = false;
}

static IrInstr *push_frame(IrBuilder *builder, IrOp op, IrHint hint)
{
    IrBuilderState *state = builder->state;
    if (state->frames.count == IR_MAX_NESTING)
        job_fail(builder->job, builder->pos, CODE_LIMIT, "with calls inlined, ifs and loops pass the limit of %d deep",
                 IR_MAX_NESTING);
    IrInstr *instr = build_instr(builder, op, 0, op == IR_IF);
    instr->block = state->block;
    instr->flow = NEW(builder->arena, IrFlow);
    instr->flow->hint = hint;
    LIST_PUSH(builder->arena, state->frames, (Frame){instr, .outer = state->block});
    open_arm(builder, 0);
    return instr;
}

/* The variables that the frame noted go back to how they were before it. */
static Frame pop_frame(IrBuilder *builder)
{
    Frame frame = *top_frame(builder);
    builder->state->frames.count--;
    builder->state->block = frame.outer;
    for (Note *note = frame.notes.items; is_note_of(&frame, note); note++) {
        Variable *variable = variable_of(builder, note->variable);
        variable->value = note->before;
        variable->noted_depth = note->noted_depth;
        variable->loop_depth = MIN(variable->loop_depth, builder->state->loop_depth);
    }
    return frame;
}

static bool is_reachable(const IrBuilder *builder)
{
    const IrBuilderState *state = builder->state;
    for (int i = state->frames.count - 1; i >= 0; i--) {
        const Frame *frame = &state->frames.items[i];
        if (frame->broke[frame->arm])
            return false;
        if (frame->instr->op == IR_LOOP)
            break;
    }
    return true;
}

static IrInstr *end_block(IrBuilder *builder, IrBlock *block, IrOp op, int count)
{
    IrInstr *end = build_instr(builder, op, 0, count);
    block_append(block, end);
    return end;
}

/* Appends a join, and stores it in the lanes of the variable where `places` has a lane. */
static void store_join(IrBuilder *builder, IrInstr *join, IrVariable variable, IrVec places)
{
    facts_derive(builder->shader, join);
    for (int i = 0, component = 0; i < 4; i++)
        if (places.lanes[i])
            places.lanes[i] = ir_lane(join, component++);
    ir_store(builder, variable, places);
}

static IrInstr *append_join(IrBuilder *builder, IrInstr *owner, int index, int width)
{
    IrInstr *join = build_instr(builder, IR_JOIN, width, 0);
    join->join.owner = owner;
    join->join.index = index;
    block_append(builder->state->block, join);
    return join;
}

/* ---- Ifs ---- */

void ir_if(IrBuilder *builder, IrLane condition, IrHint hint)
{
    IrInstr *instr = push_frame(builder, IR_IF, hint);
    instr->args[0] = ir_scalar(condition);
    block_append(instr->block, instr);
}

void ir_else(IrBuilder *builder)
{
    Frame *frame = top_frame(builder);
    assert(frame->instr->op == IR_IF && frame->arm == 0);
    for (Note *note = frame->notes.items; is_note_of(frame, note); note++) {
        Variable *variable = variable_of(builder, note->variable);
        note->then_value = variable->value;
        variable->value = note->before;
    }
    close_arm(builder);
    open_arm(builder, 1);
}

/* How the lanes of one variable come out of an if. Each vector has holes, for the lanes that go another way. */
typedef struct Merging {
    IrVec kept;        /* one value serves for both arms */
    IrVec selected[2]; /* both values come from outside the if */
    IrVec joined[2];
} Merging;

static Merging plan_merge(const IrBuilder *builder, const Frame *frame, IrVec then_value, IrVec else_value)
{
    Merging merging = {0};
    for (int i = 0; i < ir_width(then_value); i++) {
        IrLane a = then_value.lanes[i], b = else_value.lanes[i];
        if (frame->broke[0] || frame->broke[1])
            a = b = frame->broke[0] ? b : a;
        IrVec *pair = build_can_see(builder, a) && build_can_see(builder, b) ? merging.selected : merging.joined;
        if (a == b && pair == merging.selected) {
            merging.kept.lanes[i] = a;
        } else {
            pair[0].lanes[i] = a;
            pair[1].lanes[i] = b;
        }
    }
    return merging;
}

static IrVec without_holes(IrVec vec)
{
    IrVec packed = {{0}};
    for (int i = 0, count = 0; i < 4; i++)
        if (vec.lanes[i])
            packed.lanes[count++] = vec.lanes[i];
    return packed;
}

static void store_selected(IrBuilder *builder, const Frame *frame, IrVariable variable, Merging merging)
{
    if (ir_width(merging.selected[0])) {
        IrVec chosen = ir_select(builder, frame->instr->args[0], without_holes(merging.selected[0]),
                                 without_holes(merging.selected[1]));
        for (int i = 0, component = 0; i < 4; i++)
            if (merging.selected[0].lanes[i])
                merging.kept.lanes[i] = chosen.lanes[component++];
    }
    ir_store(builder, variable, merging.kept);
}

static void drop_what_follows(IrBuilder *builder)
{
    Frame *frame = top_frame(builder);
    if (frame->broke[frame->arm])
        return;
    frame->broke[frame->arm] = true;
    builder->state->block = NEW(builder->arena, IrBlock);
    *builder->state->block = (IrBlock){.owner = frame->instr, .open = true};
}

void ir_end_if(IrBuilder *builder)
{
    if (top_frame(builder)->arm == 0)
        ir_else(builder);
    close_arm(builder);
    const Frame *open = top_frame(builder);
    Merging *mergings = arena_take(builder->arena, (size_t)open->notes.count * sizeof *mergings);
    int join_count = 0;
    for (int i = 0; i < open->notes.count; i++) {
        const Note *note = &open->notes.items[i];
        mergings[i] = plan_merge(builder, open, note->then_value, variable_of(builder, note->variable)->value);
        join_count += ir_width(mergings[i].joined[0]) != 0;
    }
    Frame frame = pop_frame(builder);
    if (frame.broke[0] && frame.broke[1]) {
        ir_break(builder); /* never taken, but it gives this block its end */
        return;
    }
    IrInstr *yields[2] = {0};
    for (int arm = 0; arm < 2; arm++)
        if (!frame.broke[arm])
            yields[arm] = end_block(builder, &frame.instr->flow->blocks[arm], IR_YIELD, join_count);
    for (int i = 0, index = 0; i < frame.notes.count; i++) {
        if (!ir_width(mergings[i].joined[0]))
            continue;
        for (int arm = 0; arm < 2; arm++)
            if (yields[arm])
                yields[arm]->args[index] = without_holes(mergings[i].joined[arm]);
        IrInstr *join = append_join(builder, frame.instr, index++, ir_width(mergings[i].joined[0]));
        store_join(builder, join, frame.notes.items[i].variable, mergings[i].joined[0]);
    }
    for (int i = 0; i < frame.notes.count; i++)
        store_selected(builder, &frame, frame.notes.items[i].variable, mergings[i]);
}

/* ---- Loops ---- */

void ir_loop(IrBuilder *builder, IrHint hint, int max_rounds)
{
    push_frame(builder, IR_LOOP, hint)->flow->max_rounds = max_rounds;
    builder->state->loop_depth++;
}

/* What a loop's variables hold at this point. */
static Exit snapshot(IrBuilder *builder, const Frame *loop)
{
    build_spend(builder, STEPS_PER_ARGUMENT * (uint64_t)loop->notes.count);
    IrVec *values = arena_take(builder->arena, (size_t)loop->notes.count * sizeof *values);
    for (int i = 0; i < loop->notes.count; i++)
        values[i] = variable_of(builder, loop->notes.items[i].variable)->value;
    return (Exit){builder->state->block, builder->pos, values, loop->notes.count};
}

void ir_break(IrBuilder *builder)
{
    assert(builder->state->loop_depth);
    Frame *frame = top_frame(builder), *loop = frame;
    while (loop->instr->op != IR_LOOP)
        loop--;
    loop->break_depths += (uint64_t)(frame - loop) + 1;
    build_spend(builder, (uint64_t)(frame - loop));
    if (is_reachable(builder))
        LIST_PUSH(builder->arena, loop->exits, snapshot(builder, loop));
    drop_what_follows(builder);
}

void ir_break_if(IrBuilder *builder, IrLane condition)
{
    double known;
    if (!ir_is_constant(builder->shader, condition, &known)) {
        ir_if(builder, condition, IR_HINT_NONE);
        ir_break(builder);
        ir_end_if(builder);
    } else if (known != 0) {
        ir_break(builder);
    }
}

static IrVec value_at_exit(const Frame *loop, const Exit *exit, int note)
{
    return note < exit->count ? exit->values[note] : ir_result(loop->notes.items[note].carried);
}

static bool is_changed(const Frame *loop, int note)
{
    for (int i = 0; i < loop->exits.count; i++)
        if (!ir_same(value_at_exit(loop, &loop->exits.items[i], note), ir_result(loop->notes.items[note].carried)))
            return true;
    return false;
}

/* Opens the body with a join for each variable that the loop changes, then a copy for each that it only reads.
 * Returns how many joins there are. */
static int open_body(const Frame *loop, IrBlock *body)
{
    IrBlock head = {0};
    int count = 0;
    for (int i = 0; i < loop->notes.count; i++) {
        IrInstr *carried = loop->notes.items[i].carried;
        if (is_changed(loop, i)) {
            carried->join.index = count++;
            block_append(&head, carried);
        } else {
            carried->op = IR_COPY;
            carried->args[carried->arg_count++] = loop->notes.items[i].before;
        }
    }
    for (int i = 0; i < loop->notes.count; i++)
        if (loop->notes.items[i].carried->op == IR_COPY)
            block_append(&head, loop->notes.items[i].carried);
    for (IrInstr *instr = head.first; instr; instr = instr->next)
        instr->block = body;
    if (head.first) {
        head.last->next = body->first;
        body->first = head.first;
        body->last = body->last ? body->last : head.last;
    }
    return count;
}

/* The loop's instruction, made again now that its number of arguments is known. */
static IrInstr *complete_loop(IrBuilder *builder, const Frame *frame, int count)
{
    IrInstr *loop = arena_take(builder->arena, sizeof *loop + (size_t)count * sizeof(IrVec));
    *loop = *frame->instr;
    loop->arg_count = count;
    builder->shader->instrs[loop->id] = loop->flow->blocks[0].owner = loop;
    block_append(builder->state->block, loop);
    for (Note *note = frame->notes.items; is_note_of(frame, note); note++) {
        if (note->carried->op == IR_JOIN) {
            note->carried->join.owner = loop;
            loop->args[note->carried->join.index] = note->before;
        }
    }
    return loop;
}

static IrInstr *build_exit(IrBuilder *builder, const Frame *frame, const Exit *exit, IrOp op, int count)
{
    IrInstr *end = end_block(builder, exit->block, op, count);
    end->pos = exit->pos;
    for (int i = 0; i < frame->notes.count; i++)
        if (frame->notes.items[i].carried->op == IR_JOIN)
            end->args[frame->notes.items[i].carried->join.index] = value_at_exit(frame, exit, i);
    return end;
}

void ir_end_loop(IrBuilder *builder)
{
    Frame *open = top_frame(builder);
    assert(open->instr->op == IR_LOOP);
    int break_count = open->exits.count;
    if (!open->broke[0]) /* the end of the body is the last of the exits */
        LIST_PUSH(builder->arena, open->exits, snapshot(builder, open));
    close_arm(builder);
    builder->state->loop_depth--;
    Frame frame = pop_frame(builder);
    IrFlow *flow = frame.instr->flow;
    build_spend(builder, STEPS_PER_LANE * (uint64_t)frame.notes.count * frame.break_depths); /* for facts of joins */
    int count = open_body(&frame, &flow->blocks[0]);
    IrInstr *loop = complete_loop(builder, &frame, count);
    flow->breaks = NEW_ARRAY(builder->arena, IrInstr *, frame.exits.count);
    flow->break_count = break_count;
    for (int i = 0; i < frame.exits.count; i++)
        flow->breaks[i] =
            build_exit(builder, &frame, &frame.exits.items[i], i < break_count ? IR_BREAK : IR_YIELD, count);
    if (!builder->state->loop_depth) {
        build_spend(builder, STEPS_PER_INSTR * (uint64_t)(builder->shader->count - loop->id));
        facts_settle_loop(builder->shader, loop);
    }
    for (Note *note = frame.notes.items; is_note_of(&frame, note); note++)
        if (note->carried->op == IR_JOIN)
            store_join(builder, append_join(builder, loop, note->carried->join.index, note->carried->width),
                       note->variable, note->before);
}
