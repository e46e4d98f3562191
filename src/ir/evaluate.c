/* Runs the IR on doubles, one instruction at a time. */
#include "ir/evaluate.h"

#include <assert.h>
#include <math.h>

/* Division becomes multiplication, and 49 * (1 / 49) must still be 1 to a floor or an index. */
static double snapped(double product)
{
    double whole = floor(product + 0.5);
    return fabs(product - whole) < 1e-13 * fabs(whole) ? whole : product;
}

static double compute_unary(IrOp op, double a)
{
    switch (op) {
    case IR_COPY:
        return a;
    case IR_NEG:
        return -a;
    case IR_ABS:
        return fabs(a);
    case IR_SAT:
        return a > 1 ? 1 : a > 0 ? a : 0;
    case IR_SIGN:
        return (a > 0) - (a < 0);
    case IR_FRAC:
        return a - floor(a);
    case IR_FLOOR:
        return floor(a);
    case IR_TRUNC:
        return trunc(a);
    case IR_RCP:
        return a == 0 ? INFINITY : 1 / a;
    case IR_RSQ:
        return 1 / sqrt(fabs(a));
    case IR_SQRT:
        return sqrt(fabs(a));
    case IR_EXP2:
        return exp2(a);
    case IR_LOG2:
        return log2(fabs(a));
    case IR_SIN:
        return sin(a);
    case IR_COS:
        return cos(a);
    case IR_ASIN:
        return asin(a);
    case IR_ACOS:
        return acos(a);
    case IR_ATAN:
        return atan(a);
    case IR_NOT:
        return a == 0;
    default:
        assert(ir_op_is(op, IR_GRADIENT));
        return 0;
    }
}

double ir_compute(IrOp op, double a, double b, double c)
{
    switch (op) {
    case IR_ADD:
        return a + b;
    case IR_MUL:
        return snapped(ir_times(a, b));
    case IR_DIV:
        return b == 0 ? ir_times(a, INFINITY) : isinf(b) ? 0 : a / b;
    case IR_MIN:
        return a < b ? a : b;
    case IR_MAX:
        return a >= b ? a : b;
    case IR_POW:
        return pow(fabs(a), b);
    case IR_ATAN2:
        return atan2(a == 0 ? 0 : a, b == 0 ? 0 : b); /* Direct3D has no negative zero to tell apart */
    case IR_LT:
        return a < b;
    case IR_GE:
        return a >= b;
    case IR_EQ:
        return a == b;
    case IR_NE:
        return a != b;
    case IR_AND:
        return a != 0 && b != 0;
    case IR_OR:
        return a != 0 || b != 0;
    case IR_SELECT:
        return a != 0 ? b : c;
    default:
        return compute_unary(op, a);
    }
}

int ir_nearest_index(double index, int count)
{
    return index > 0 ? (int)MIN(round(index), MAX(count - 1, 0)) : 0;
}

typedef struct Machine {
    const IrEnvironment *environment;
    double *values;  /* by lane; that of no lane is 0 */
    double *passing; /* what the last loop, yield or break gave, on its way to the joins */
    int rounds;
    uint64_t steps, most_steps;
    IrOutcome outcome;
} Machine;

static void gather(const Machine *machine, IrVec vec, double value[4])
{
    for (int i = 0; i < 4; i++)
        value[i] = machine->values[vec.lanes[i]];
}

static double first_of(const Machine *machine, const IrInstr *instr, int arg)
{
    return machine->values[instr->args[arg].lanes[0]];
}

static void run_read(const Machine *machine, const IrInstr *instr, double *result)
{
    int slot = instr->op == IR_INPUT ? 0 : instr->read.slot;
    if (instr->arg_count)
        slot = ir_nearest_index(slot + first_of(machine, instr, 0), instr->read.limit);
    if (machine->environment->read)
        machine->environment->read(machine->environment->user, instr, slot, result);
}

static void run_lanewise(const Machine *machine, const IrInstr *instr, double *result)
{
    const double *values = machine->values;
    for (int i = 0; i < instr->width; i++) {
        IrLane operands[3];
        ir_operands(instr, i, operands);
        result[i] = ir_compute(instr->op, values[operands[0]], values[operands[1]], values[operands[2]]);
    }
}

static void run_value(const Machine *machine, const IrInstr *instr)
{
    const IrEnvironment *environment = machine->environment;
    double *result = &machine->values[ir_lane(instr, 0)], a[4], b[4];
    result[0] = result[1] = result[2] = result[3] = 0;
    if (ir_op_is(instr->op, IR_LANEWISE)) {
        run_lanewise(machine, instr, result);
    } else if (ir_op_is(instr->op, IR_SAMPLES)) {
        gather(machine, instr->args[1], a);
        if (environment->sample)
            environment->sample(environment->user, instr, (int)first_of(machine, instr, 0), a, result);
    } else if (instr->op == IR_CONSTANT) {
        result[0] = instr->constant;
    } else if (instr->op == IR_DOT) {
        gather(machine, instr->args[0], a);
        gather(machine, instr->args[1], b);
        result[0] = ir_times(a[0], b[0]) + ir_times(a[1], b[1]) + ir_times(a[2], b[2]) + ir_times(a[3], b[3]);
    } else if (instr->op == IR_NOISE) {
        gather(machine, instr->args[0], a);
        result[0] = ir_compute_noise(a, ir_width(instr->args[0]));
    } else if (instr->op == IR_PICK) {
        gather(machine, instr->args[1 + ir_nearest_index(first_of(machine, instr, 0), instr->arg_count - 1)], result);
    } else if (instr->op == IR_JOIN) {
        memcpy(result, &machine->passing[4 * instr->join.index], sizeof a);
    } else if (instr->op != IR_UNDEFINED) {
        run_read(machine, instr, result);
    }
}

static void pass_args(Machine *machine, const IrInstr *instr)
{
    machine->steps += (uint64_t)instr->arg_count;
    for (int i = 0; i < instr->arg_count; i++)
        gather(machine, instr->args[i], &machine->passing[4 * i]);
}

static bool run_block(Machine *machine, const IrBlock *block);

static void run_loop(Machine *machine, const IrInstr *loop)
{
    pass_args(machine, loop);
    for (int round = 1; run_block(machine, &loop->flow->blocks[0]) && round != loop->flow->max_rounds; round++) {
        if (++machine->rounds > IR_MAX_EVALUATED_ROUNDS || machine->steps > machine->most_steps) {
            machine->outcome = IR_TOO_LONG;
            break;
        }
    }
}

/* Returns true if the block ran to its end. */
static bool run_block(Machine *machine, const IrBlock *block)
{
    double value[4];
    IR_EACH (instr, block) {
        machine->steps++;
        switch (instr->op) {
        case IR_IF:
            if (!run_block(machine, &instr->flow->blocks[first_of(machine, instr, 0) == 0]))
                return false;
            break;
        case IR_LOOP:
            run_loop(machine, instr);
            break;
        case IR_YIELD:
        case IR_BREAK:
            pass_args(machine, instr);
            return instr->op == IR_YIELD;
        case IR_KILL:
            gather(machine, instr->args[0], value);
            if (value[0] < 0 || value[1] < 0 || value[2] < 0 || value[3] < 0)
                machine->outcome = IR_KILLED;
            break;
        case IR_OUTPUT:
            gather(machine, instr->args[0], value);
            if (machine->environment->output)
                machine->environment->output(machine->environment->user, instr, value);
            break;
        default:
            run_value(machine, instr);
        }
        if (machine->outcome != IR_FINISHED)
            return false;
    }
    return true;
}

size_t ir_workspace_size(const IrShader *shader)
{
    return 2 * ir_lane_count(shader); /* each argument that is passed has a join */
}

IrOutcome ir_evaluate(const IrShader *shader, const IrEnvironment *environment, double *workspace)
{
    Machine machine = {environment, workspace, .passing = workspace + ir_lane_count(shader), .steps = shader->count,
                       .most_steps = environment->steps_left ? *environment->steps_left : UINT64_MAX};
    workspace[0] = 0;
    for (uint32_t id = 1; id < shader->count; id++)
        if (!shader->instrs[id]->block)
            run_value(&machine, shader->instrs[id]);
    run_block(&machine, &shader->body);
    if (environment->steps_left)
        *environment->steps_left -= MIN(machine.steps, machine.most_steps);
    return machine.steps > machine.most_steps ? IR_TOO_LONG : machine.outcome;
}
