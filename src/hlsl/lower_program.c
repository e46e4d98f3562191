/* What surrounds the lowering of one program: its globals, its faults, and the folding of literal expressions. */
#include "hlsl/lower.h"

#include <stdlib.h>

enum { STEPS_PER_GLOBAL = 48 };

_Noreturn void fail_too_much(Lowerer *lowerer)
{
    SourcePos pos = lowerer->builder->pos;
    if (lowerer->depth > MAX_LOWERING_DEPTH)
        job_fail(lowerer->job, pos, CODE_LIMIT, "expressions, statements and calls nest more than the limit of %d deep",
                 MAX_LOWERING_DEPTH);
    job_fail(lowerer->job, pos, CODE_LIMIT,
             "with its calls inlined, the shader works on more than the limit of %d values", MAX_LOWERING_WORK);
}

IrLane *repeated_lane(Lowerer *lowerer, IrLane lane, int count)
{
    IrLane *lanes = new_lanes(lowerer, count);
    for (int i = 0; i < count; i++)
        lanes[i] = lane;
    return lanes;
}

static Lowerer *new_lowerer(Unit *unit, Arena *arena, efg_stage stage)
{
    Lowerer *lowerer = NEW(arena, Lowerer);
    *lowerer = (Lowerer){.unit = unit, .job = unit->job, .arena = arena};
    lowerer->builder = ir_builder(unit->job, arena, stage);
    lowerer->undefined = ir_undefined(lowerer->builder);
    return lowerer;
}

void give_place_in_programs(Unit *unit, Variable *variable)
{
    variable->uses->global = variable;
    variable->uses->order = unit->placed_globals++;
}

/* Uniforms come before statics, whose initialisers may read them. */
static int compare_globals(const void *first, const void *second)
{
    const Variable *a = *(Variable *const *)first, *b = *(Variable *const *)second;
    if (a->storage != b->storage)
        return a->storage == STORAGE_UNIFORM ? -1 : 1;
    return a->uses->order - b->uses->order;
}

static void find_reached_globals(Lowerer *lowerer, Uses *root)
{
    Unit *unit = lowerer->unit;
    int program = ++unit->programs;
    LIST(Uses *) waiting = {0};
    LIST_PUSH(lowerer->arena, waiting, root);
    while (waiting.count) {
        Uses *uses = waiting.items[--waiting.count];
        spend_steps(lowerer, STEPS_PER_LOWERED_NODE);
        if (uses->reached_by == program)
            continue;
        uses->reached_by = program;
        if (uses->global) {
            spend_steps(lowerer, STEPS_PER_GLOBAL);
            LIST_PUSH(&unit->job->scratch, unit->globals, uses->global);
        }
        for (int i = 0; i < uses->used.count; i++)
            LIST_PUSH(lowerer->arena, waiting, uses->used.items[i]);
    }
    if (unit->globals.count)
        qsort((void *)unit->globals.items, (size_t)unit->globals.count, sizeof *unit->globals.items, compare_globals);
}

/* A uniform that the program writes becomes a variable that starts with the parameter's value. */
static void give_first_value(Lowerer *lowerer, Variable *variable)
{
    if (variable->storage == STORAGE_STATIC) {
        Path *numbers = NEW(lowerer->arena, Path);
        *numbers = (Path){.kind = variable->type->has_objects && !variable->values ? PATH_NOWHERE : PATH_NUMBERS,
                          .numbers = variable->values};
        bind_variable(lowerer, variable, numbers);
    } else if (variable->uniform_home) {
        bind_variable(lowerer, variable, arena_copy(lowerer->arena, variable->uniform_home, sizeof(Path)));
    }
}

static void run_initializer(Lowerer *lowerer, Variable *variable)
{
    if (variable->storage != STORAGE_STATIC || !variable->initializer || variable->values)
        return;
    if (variable->is_written)
        write_path(lowerer, variable->home, variable->type, lower_as(lowerer, variable->initializer, variable->type));
    else
        bind_variable(lowerer, variable, capture_value(lowerer, variable->initializer, variable->type));
}

/* Every static has a value before any initialiser runs, as one may call a function that reads a later static. */
static void set_up_globals(Lowerer *lowerer, Uses *uses)
{
    Variables *globals = &lowerer->unit->globals;
    while (globals->count) {
        Variable *earlier = globals->items[--globals->count];
        earlier->home = earlier->uniform_home;
    }
    find_reached_globals(lowerer, uses);
    for (int i = 0; i < globals->count; i++)
        give_first_value(lowerer, globals->items[i]);
    for (int i = 0; i < globals->count; i++)
        run_initializer(lowerer, globals->items[i]);
}

static Lowerer *begin(Unit *unit, efg_stage stage, Uses *uses, SourcePos pos, bool watches)
{
    if (!unit->work)
        unit->work = job_new_arena(unit->job);
    arena_reset(unit->work);
    Lowerer *lowerer = new_lowerer(unit, unit->work, stage);
    lowerer->builder->pos = pos;
    lowerer->builder->rewrites = unit->options->target.rewrites;
    lowerer->watcher = watches ? new_watcher(unit->work) : NULL;
    set_up_globals(lowerer, uses);
    return lowerer;
}

Lowerer *begin_program(Unit *unit, efg_stage stage, Uses *uses, SourcePos pos)
{
    return begin(unit, stage, uses, pos, false);
}

Lowerer *begin_watched_program(Unit *unit, Uses *uses, SourcePos pos)
{
    return begin(unit, EFG_STAGE_PIXEL, uses, pos, true);
}

IrLane make_fault(Lowerer *lowerer, Fault fault)
{
    LIST_PUSH(lowerer->arena, lowerer->faults, fault);
    return ir_state(lowerer->builder, lowerer->faults.count - 1).lanes[0];
}

void report_faults(Lowerer *lowerer, const IrShader *program)
{
    if (!lowerer->faults.count)
        return;
    const uint32_t *uses = ir_count_uses(lowerer->arena, program);
    for (uint32_t id = 1; id < program->count; id++) {
        const IrInstr *instr = program->instrs[id];
        if (instr->op == IR_STATE && uses[ir_lane(instr, 0)]) {
            const Fault *fault = &lowerer->faults.items[instr->read.slot];
            job_error(lowerer->job, fault->pos, fault->code, "%s%s%s", fault->before, fault->name, fault->after);
        }
    }
}

/* Most literal expressions are a number that needs no conversion. */
static bool is_plain_number(const Expression *expression, const DataType *type)
{
    return expression->kind == EXPRESSION_NUMBER && type->size == 1 &&
           (expression->type == type || type->form == FORM_OBJECT || (is_numeric(type) && is_real(type->scalar)));
}

const double *fold_expression(Unit *unit, const Expression *expression, const DataType *type)
{
    if (is_plain_number(expression, type))
        return &expression->number;
    if (!unit->folder)
        unit->folder = new_lowerer(unit, &unit->job->scratch, EFG_STAGE_TEXTURE);
    Lowerer *lowerer = unit->folder;
    lowerer->work = 0;
    const IrLane *lanes = lower_as(lowerer, expression, type);
    double *values = arena_take(lowerer->arena, (size_t)type->size * sizeof *values);
    for (int i = 0; i < type->size; i++)
        if (!ir_is_constant(lowerer->builder->shader, lanes[i], &values[i]))
            return NULL;
    return values;
}
