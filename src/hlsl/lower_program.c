/* What surrounds the lowering of one program: its globals, its faults, and the folding of literal expressions. */
#include "hlsl/lower.h"

_Noreturn void fail_too_much(Lowerer *lowerer)
{
    SourcePos pos = lowerer->builder->pos;
    if (lowerer->depth > MAX_LOWERING_DEPTH)
        job_fail(lowerer->job, pos, CODE_LIMIT, "expressions, statements and calls nest more than %d deep",
                 MAX_LOWERING_DEPTH);
    job_fail(lowerer->job, pos, CODE_LIMIT, "with its calls inlined, the shader works on more than %d values",
             MAX_LOWERING_WORK);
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

static void mark_reached(Lowerer *lowerer, Uses *root)
{
    int program = ++lowerer->unit->programs;
    LIST(Uses *) waiting = {0};
    LIST_PUSH(lowerer->arena, waiting, root);
    while (waiting.count) {
        Uses *uses = waiting.items[--waiting.count];
        if (uses->reached_by == program)
            continue;
        uses->reached_by = program;
        for (int i = 0; i < uses->used.count; i++)
            LIST_PUSH(lowerer->arena, waiting, uses->used.items[i]);
    }
}

static bool is_reached(const Unit *unit, const Variable *variable)
{
    return variable->uses->reached_by == unit->programs;
}

/* A uniform that the program writes becomes a variable that starts with the parameter's value. */
static void copy_written_uniforms(Lowerer *lowerer)
{
    const Unit *unit = lowerer->unit;
    for (int i = 0; i < unit->written_uniforms.count; i++) {
        Variable *variable = unit->written_uniforms.items[i];
        variable->home = variable->uniform_home;
        if (variable->home && is_reached(unit, variable))
            bind_variable(lowerer, variable, arena_copy(lowerer->arena, variable->home, sizeof(Path)));
    }
}

/* Every static has a value before any initialiser runs, as one may call a function that reads a later static. */
static void initialize_statics(Lowerer *lowerer)
{
    const Unit *unit = lowerer->unit;
    Variables computed = {0};
    for (int i = 0; i < unit->statics.count; i++) {
        Variable *variable = unit->statics.items[i];
        if (!is_reached(unit, variable))
            continue;
        Path *numbers = NEW(lowerer->arena, Path);
        *numbers = (Path){.kind = variable->type->has_objects && !variable->values ? PATH_NOWHERE : PATH_NUMBERS,
                          .numbers = variable->values};
        bind_variable(lowerer, variable, numbers);
        if (variable->initializer && !variable->values)
            LIST_PUSH(lowerer->arena, computed, variable);
    }
    for (int i = 0; i < computed.count; i++) {
        Variable *variable = computed.items[i];
        if (variable->is_written)
            write_path(lowerer, variable->home, variable->type,
                       lower_as(lowerer, variable->initializer, variable->type));
        else
            bind_variable(lowerer, variable, capture_value(lowerer, variable->initializer, variable->type));
    }
}

static Lowerer *begin(Unit *unit, efg_stage stage, Uses *uses, bool watches)
{
    if (!unit->work)
        unit->work = job_new_arena(unit->job);
    arena_reset(unit->work);
    Lowerer *lowerer = new_lowerer(unit, unit->work, stage);
    lowerer->builder->rewrites = unit->options->target.rewrites;
    lowerer->watcher = watches ? new_watcher(unit->work) : NULL;
    mark_reached(lowerer, uses);
    copy_written_uniforms(lowerer);
    initialize_statics(lowerer);
    return lowerer;
}

Lowerer *begin_program(Unit *unit, efg_stage stage, Uses *uses)
{
    return begin(unit, stage, uses, false);
}

Lowerer *begin_watched_program(Unit *unit, Uses *uses)
{
    return begin(unit, EFG_STAGE_PIXEL, uses, true);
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
    const IrLane *lanes = lower_as(lowerer, expression, type);
    double *values = arena_take(lowerer->arena, (size_t)type->size * sizeof *values);
    for (int i = 0; i < type->size; i++)
        if (!ir_is_constant(lowerer->builder->shader, lanes[i], &values[i]))
            return NULL;
    return values;
}
