/* Each lane of the IR gets a cell. Neighbouring lanes share an instruction where their sources are neighbours too.
 *
 * Only instructions that both D3DX and MojoShader run properly are chosen: no div, movc or d3ds_dotswiz, and no index
 * in the preshader of a shader. Where the two disagree on an instruction, the code is right under both. */
#include "d3d9/container/preshader_select.h"

#include "d3d9/container/fna.h"

#include <float.h>

/* `width` consecutive cells. Beside a wider value, one of a single cell is repeated. */
typedef struct Value {
    Cell cell;
    int width;
} Value;

typedef struct LanePlan {
    int uses;    /* by results and by lanes that are needed */
    Cell output; /* of a result that names the lane */
    Cell cell;   /* where the lane is; of BANK_NONE for a literal, which is placed when it is read */
} LanePlan;

typedef struct Selector {
    Arena *arena;
    const IrShader *shader;
    uint32_t version;
    LanePlan *lanes;
    int *first_registers; /* by parameter */
    int temp_count;
    Selection out;
} Selector;

bool preshader_can_compute(const IrInstr *instr)
{
    switch (instr->op) {
    case IR_UNDEFINED:
    case IR_CONSTANT:
    case IR_PARAM:
    case IR_PARAM_AT:
    case IR_DOT:
    case IR_PICK:
        return true;
    default:
        return ir_op_is(instr->op, IR_LANEWISE) && !ir_op_is(instr->op, IR_GRADIENT);
    }
}

/* ---- Instructions ---- */

/* A run of cells stays within a register. */
static int fit_in_register(int offset, int width)
{
    return offset % 4 + width > 4 ? (offset + 3) / 4 * 4 : offset;
}

static Value literals(Selector *selector, const double *numbers, int width)
{
    Selection *out = &selector->out;
    int offset = fit_in_register(out->literals.count, width);
    while (out->literals.count < offset)
        LIST_PUSH(selector->arena, out->literals, 0);
    for (int i = 0; i < width; i++)
        LIST_PUSH(selector->arena, out->literals, numbers[i]);
    return (Value){{BANK_LITERAL, offset}, width};
}

static Value repeated_literal(Selector *selector, double number, int width)
{
    return literals(selector, (double[]){number, number, number, number}, width);
}

static Value literal(Selector *selector, double number)
{
    return repeated_literal(selector, number, 1);
}

static Value new_temp(Selector *selector, int width)
{
    int offset = fit_in_register(selector->temp_count, width);
    selector->temp_count = offset + width;
    return (Value){{BANK_TEMP, offset}, width};
}

static Step *last_step(Selector *selector)
{
    return &selector->out.steps.items[selector->out.steps.count - 1];
}

static void move(Selector *selector, Cell dest, Value value)
{
    Step step = {STEP_MOV, value.width, .source_count = 1, .sources = {{.cell = value.cell}}, .dest = dest};
    LIST_PUSH(selector->arena, selector->out.steps, step);
}

static Value binary(Selector *selector, StepOp op, Value a, Value b);

static Value widen(Selector *selector, Value value, int width)
{
    if (value.width == width)
        return value;
    if (value.cell.bank == BANK_LITERAL)
        return repeated_literal(selector, selector->out.literals.items[value.cell.offset], width);
    return binary(selector, STEP_MUL, value, repeated_literal(selector, 1, width));
}

/* D3DX runs these properly only one number at a time. */
static bool is_scalar_op(StepOp op)
{
    return op == STEP_RCP || (op >= STEP_EXP && op <= STEP_ATAN) || op == STEP_ATAN2;
}

static void push_for_each_number(Selector *selector, Step step)
{
    int width = step.width;
    step.width = 1;
    for (int number = 0; number < width; number++, step.dest.offset++) {
        LIST_PUSH(selector->arena, selector->out.steps, step);
        for (int i = step.first_repeats; i < step.source_count; i++)
            step.sources[i].cell.offset++;
    }
}

static Value emit(Selector *selector, StepOp op, const Value *sources)
{
    Step step = {op, 1, .source_count = STEP_INFO[op].sources};
    for (int i = 0; i < step.source_count; i++)
        step.width = MAX(step.width, sources[i].width);
    step.first_repeats = step.source_count == 2 && op != STEP_DOT && sources[0].width == 1;
    for (int i = 0; i < step.source_count; i++)
        step.sources[i].cell = widen(selector, sources[i], step_source_width(&step, i)).cell;
    Value result = {new_temp(selector, step_spoilt_width(&step)).cell, step_dest_width(&step)};
    step.dest = result.cell;
    if (is_scalar_op(op))
        push_for_each_number(selector, step);
    else
        LIST_PUSH(selector->arena, selector->out.steps, step);
    return result;
}

static Value unary(Selector *selector, StepOp op, Value a)
{
    return emit(selector, op, (Value[3]){a});
}

static Value binary(Selector *selector, StepOp op, Value a, Value b)
{
    bool swap = b.width < a.width && ir_op_is(STEP_INFO[op].same, IR_COMMUTES);
    return emit(selector, op, (Value[3]){swap ? b : a, swap ? a : b});
}

static Value if_not_negative(Selector *selector, Value tested, Value then, Value otherwise)
{
    return emit(selector, STEP_CMP, (Value[3]){tested, then, otherwise});
}

/* ---- Lanewise operations. No call has two arguments that emit, as C leaves their order open. ---- */

static Value subtract(Selector *selector, Value a, Value b)
{
    return binary(selector, STEP_ADD, a, unary(selector, STEP_NEG, b));
}

static Value absolute(Selector *selector, Value a)
{
    return binary(selector, STEP_MAX, a, unary(selector, STEP_NEG, a));
}

static Value round_down(Selector *selector, Value a)
{
    return subtract(selector, a, unary(selector, STEP_FRC, a));
}

static Value round_to_zero(Selector *selector, Value a)
{
    Value up = binary(selector, STEP_ADD, a, unary(selector, STEP_FRC, unary(selector, STEP_NEG, a)));
    return if_not_negative(selector, a, round_down(selector, a), up);
}

/* The logarithm of zero is zero in D3DX, which would make pow(0, 2) one. */
static Value logarithm(Selector *selector, Value size)
{
    Value lowest = literal(selector, -FLT_MAX), log = unary(selector, STEP_LOG, size);
    return if_not_negative(selector, unary(selector, STEP_NEG, size), lowest, log);
}

/* The base of exp and log is 2 in D3DX and e in MojoShader. This converts between that base and 2. */
static Value log_of_two(Selector *selector)
{
    return unary(selector, STEP_LOG, literal(selector, 2));
}

static Value binary_logarithm(Selector *selector, Value size)
{
    Value scale = unary(selector, STEP_RCP, log_of_two(selector));
    return binary(selector, STEP_MUL, scale, logarithm(selector, size));
}

/* Compares both ways round, and joins the two answers. */
static Value compare_both_ways(Selector *selector, StepOp compare, StepOp join, Value a, Value b)
{
    Value forwards = binary(selector, compare, a, b);
    return binary(selector, join, forwards, binary(selector, compare, b, a));
}

static Value sign(Selector *selector, Value a)
{
    Value zero = literal(selector, 0), positive = binary(selector, STEP_LT, zero, a);
    return subtract(selector, positive, binary(selector, STEP_LT, a, zero));
}

static Value saturate(Selector *selector, Value a)
{
    Value floored = binary(selector, STEP_MAX, literal(selector, 0), a);
    return binary(selector, STEP_MIN, literal(selector, 1), floored);
}

static StepOp step_for(IrOp op)
{
    StepOp step = STEP_MOV;
    while (STEP_INFO[step].same != op)
        step++;
    return step;
}

static Value compute_lanewise(Selector *selector, IrOp op, const Value *args)
{
    Value a = args[0], b = args[1];
    switch (op) {
    case IR_ABS:
        return absolute(selector, a);
    case IR_SAT:
        return saturate(selector, a);
    case IR_SIGN:
        return sign(selector, a);
    case IR_FLOOR:
        return round_down(selector, a);
    case IR_TRUNC:
        return round_to_zero(selector, a);
    case IR_SQRT:
        return unary(selector, STEP_RCP, unary(selector, STEP_RSQ, a));
    case IR_EXP2:
        return unary(selector, STEP_EXP, binary(selector, STEP_MUL, log_of_two(selector), a));
    case IR_LOG2:
        return binary_logarithm(selector, a);
    case IR_NOT:
        return binary(selector, STEP_GE, literal(selector, 0), a);
    case IR_DIV:
        return binary(selector, STEP_MUL, a, unary(selector, STEP_RCP, b));
    case IR_POW:
        return unary(selector, STEP_EXP, binary(selector, STEP_MUL, logarithm(selector, a), b));
    case IR_EQ:
        return compare_both_ways(selector, STEP_GE, STEP_MIN, a, b);
    case IR_NE:
        return compare_both_ways(selector, STEP_LT, STEP_MAX, a, b);
    case IR_AND:
        return binary(selector, STEP_MIN, a, b);
    case IR_OR:
        return binary(selector, STEP_MAX, a, b);
    case IR_SELECT:
        return if_not_negative(selector, unary(selector, STEP_NEG, a), args[2], b);
    default:
        return STEP_INFO[step_for(op)].sources == 2 ? binary(selector, step_for(op), a, b)
                                                    : unary(selector, step_for(op), a);
    }
}

/* ---- Runs of lanes ---- */

static bool follows(Cell first, Cell cell, int distance)
{
    return cell.bank == first.bank && cell.offset == first.offset + distance && first.offset % 4 + distance < 4;
}

/* How many of the lanes, from the first, are one value: all literals, all the same, or in consecutive cells. */
static int run_length(const Selector *selector, const IrLane *lanes, int width)
{
    Cell first = selector->lanes[lanes[0]].cell;
    int stride = first.bank && width > 1 && lanes[1] != lanes[0], length = 1;
    while (length < width && follows(first, selector->lanes[lanes[length]].cell, length * stride))
        length++;
    return length;
}

static Value run_value(Selector *selector, const IrLane *lanes, int width)
{
    Cell first = selector->lanes[lanes[0]].cell;
    if (first.bank)
        return (Value){first, width > 1 && lanes[1] == lanes[0] ? 1 : width};
    double numbers[4] = {0};
    for (int i = 0; i < width; i++)
        ir_is_constant(selector->shader, lanes[i], &numbers[i]);
    return literals(selector, numbers, width);
}

/* Any lanes as a value of as many cells. */
static Value gather(Selector *selector, const IrLane *lanes, int width)
{
    if (run_length(selector, lanes, width) == width)
        return widen(selector, run_value(selector, lanes, width), width);
    Value gathered = new_temp(selector, width);
    for (int i = 0; i < width; i++)
        move(selector, (Cell){BANK_TEMP, gathered.cell.offset + i}, run_value(selector, &lanes[i], 1));
    return gathered;
}

/* Records what has just been computed. Lanes that only results use go straight to their outputs, if the last step is as
 * wide as they are. A dot is wider, and MojoShader writes it to as many cells. */
static void define(Selector *selector, IrLane first, int width, Value value)
{
    LanePlan *plans = &selector->lanes[first];
    bool direct = value.width == width && last_step(selector)->width == width && plans[0].output.bank;
    for (int i = 0; i < width; i++)
        direct = direct && plans[i].uses == 1 && follows(plans[0].output, plans[i].output, i);
    if (direct)
        value.cell = last_step(selector)->dest = plans[0].output;
    for (int i = 0; i < width; i++)
        plans[i].cell = (Cell){value.cell.bank, value.cell.offset + (value.width > 1 ? i : 0)};
}

/* ---- Instructions of the IR. Each computes `width` lanes from `first`, or fewer if it returns a count. ---- */

/* Whether the operation ignores a sign that the lanes may have. MojoShader's rsq and log do not. */
static bool drops_sign(const Selector *selector, IrOp op, const IrLane *lanes, int width)
{
    bool may_be_negative = false;
    for (int i = 0; i < width; i++)
        may_be_negative |= selector->shader->facts[lanes[i]].low < 0;
    return may_be_negative && (op == IR_RSQ || op == IR_SQRT || op == IR_LOG2 || op == IR_POW);
}

static int select_lanewise(Selector *selector, const IrInstr *instr, int first, int width)
{
    for (int i = 0; i < instr->arg_count; i++)
        width = run_length(selector, &instr->args[i].lanes[first], width);
    Value args[3] = {0};
    for (int i = 0; i < instr->arg_count; i++)
        args[i] = run_value(selector, &instr->args[i].lanes[first], width);
    if (drops_sign(selector, instr->op, &instr->args[0].lanes[first], width))
        args[0] = absolute(selector, args[0]);
    define(selector, ir_lane(instr, first), width, compute_lanewise(selector, instr->op, args));
    return width;
}

/* Element `number` if the index has reached it, or else what was chosen so far. */
static Value choose(Selector *selector, Value index, int number, Value element, Value so_far)
{
    Value past = binary(selector, STEP_ADD, index, repeated_literal(selector, 0.5 - number, element.width));
    return if_not_negative(selector, past, element, so_far);
}

static void select_pick(Selector *selector, const IrInstr *instr, int first, int width)
{
    Value index = run_value(selector, instr->args[0].lanes, 1);
    Value chosen = unary(selector, STEP_MOV, gather(selector, &instr->args[1].lanes[first], width));
    for (int i = 2; i < instr->arg_count; i++)
        chosen = choose(selector, index, i - 1, gather(selector, &instr->args[i].lanes[first], width), chosen);
    define(selector, ir_lane(instr, first), width, chosen);
}

static Value parameter_slot(const Selector *selector, int parameter, int slot, int first, int width)
{
    return (Value){{BANK_INPUT, (selector->first_registers[parameter] + slot) * 4 + first}, width};
}

static void select_indexed_read(Selector *selector, const IrInstr *instr, int first, int width)
{
    IrRead read = instr->read;
    Value index = run_value(selector, instr->args[0].lanes, 1);
    int lowest = selector->version == PRESHADER_VERSION && selector->shader->facts[instr->args[0].lanes[0]].low < 0
                     ? 0
                     : read.slot;
    Value chosen = unary(selector, STEP_MOV, parameter_slot(selector, read.parameter, lowest, first, width));
    if (selector->version != PRESHADER_VERSION)
        last_step(selector)->sources[0].index = index.cell;
    else
        for (int slot = lowest + 1; slot < read.limit; slot++)
            chosen = choose(selector, index, slot - read.slot,
                            parameter_slot(selector, read.parameter, slot, first, width), chosen);
    define(selector, ir_lane(instr, first), width, chosen);
}

static void select_reduction(Selector *selector, const IrInstr *instr)
{
    Value args[3] = {0};
    for (int i = 0; i < instr->arg_count; i++)
        args[i] = gather(selector, instr->args[i].lanes, ir_width(instr->args[i]));
    define(selector, ir_lane(instr, 0), 1, emit(selector, step_for(instr->op), args));
}

static int select_lanes(Selector *selector, const IrInstr *instr, int first, int width)
{
    Cell *cell = &selector->lanes[ir_lane(instr, first)].cell;
    switch (instr->op) {
    case IR_UNDEFINED:
    case IR_CONSTANT:
        return width;
    case IR_PARAM:
        *cell = parameter_slot(selector, instr->read.parameter, instr->read.slot, first, 1).cell;
        return 1;
    case IR_INPUT:
        *cell = (Cell){BANK_VARYING, (instr->semantic.usage == EFG_USAGE_PSIZE ? 4 : 0) + first};
        return 1;
    case IR_PARAM_AT:
        select_indexed_read(selector, instr, first, width);
        return width;
    case IR_PICK:
        select_pick(selector, instr, first, width);
        return width;
    case IR_DOT:
    case IR_NOISE:
        select_reduction(selector, instr);
        return 1;
    default:
        return select_lanewise(selector, instr, first, width);
    }
}

static void select_instr(Selector *selector, const IrInstr *instr)
{
    const LanePlan *plans = &selector->lanes[ir_lane(instr, 0)];
    for (int first = 0; first < instr->width;) {
        int width = 0;
        while (first + width < instr->width && plans[first + width].uses)
            width++;
        first += width ? select_lanes(selector, instr, first, width) : 1;
    }
}

/* ---- The whole ---- */

static void count_arguments(Selector *selector, const IrInstr *instr, int component)
{
    for (int i = 0; i < instr->arg_count; i++) {
        bool alone = ir_op_is(instr->op, IR_LANEWISE) || (instr->op == IR_PICK && i > 0);
        int end = alone ? component + 1 : 4;
        for (int lane = alone ? component : 0; lane < end && instr->args[i].lanes[lane]; lane++)
            selector->lanes[instr->args[i].lanes[lane]].uses++;
    }
}

/* Counts the uses of lanes, and how many slots of each parameter have to be there. */
static void count_uses(Selector *selector, int *slot_counts)
{
    for (IrLane lane = (IrLane)ir_lane_count(selector->shader) - 1; lane >= 4; lane--) {
        if (!selector->lanes[lane].uses)
            continue;
        const IrInstr *instr = ir_def(selector->shader, lane);
        count_arguments(selector, instr, ir_component(lane));
        if (instr->op == IR_PARAM || instr->op == IR_PARAM_AT) {
            int *count = &slot_counts[instr->read.parameter];
            *count = MAX(*count, instr->op == IR_PARAM ? instr->read.slot + 1 : instr->read.limit);
        }
    }
}

/* Arrays come first, as fxc has them: MojoShader can index no other. It fills an expression's inputs whole. */
static void place_inputs(Selector *selector, const Effect *effect, const int *slot_counts)
{
    int next = 0;
    for (int arrays = 1; arrays >= 0; arrays--)
        for (int i = 0; i < effect->parameters.count; i++) {
            const Parameter *parameter = &effect->parameters.items[i];
            if (!slot_counts[i] || (parameter->type->elements > 0) != arrays)
                continue;
            int count = selector->version == EXPRESSION_VERSION ? parameter->type->slots : slot_counts[i];
            TableConstant constant = {parameter->name, SET_FLOAT, next, count, .type = parameter->type};
            if (selector->version == TEXTURE_SHADER_VERSION)
                constant.defaults = parameter->defaults;
            LIST_PUSH(selector->arena, selector->out.inputs.constants, constant);
            selector->first_registers[i] = next;
            next += count;
        }
}

/* Moves to their outputs the results that were not computed there. */
static void move_results(Selector *selector, Results results)
{
    for (int i = 0, width; i < results.count; i += width) {
        const Result *run = &results.items[i];
        IrLane lanes[4] = {run->lane};
        width = 1;
        if (follows(run->cell, selector->lanes[run->lane].cell, 0))
            continue;
        for (; i + width < results.count && follows(run->cell, run[width].cell, width); width++)
            lanes[width] = run[width].lane;
        width = run_length(selector, lanes, width);
        move(selector, run->cell, gather(selector, lanes, width));
    }
}

/* MojoShader sizes its temporaries by the highest one that an operand starts at, however wide the operand is. */
static void mark_end_of_temps(Selector *selector)
{
    int last_start = 0, last = 0;
    for (int i = 0; i < selector->out.steps.count; i++) {
        const Step *step = &selector->out.steps.items[i];
        if (step->dest.bank == BANK_TEMP) {
            last_start = MAX(last_start, step->dest.offset);
            last = MAX(last, step->dest.offset + step->width - 1);
        }
    }
    if (last > last_start)
        move(selector, (Cell){BANK_TEMP, last}, literal(selector, 0));
}

Selection preshader_select(Arena *arena, const Effect *effect, const IrShader *shader, Results results,
                           uint32_t version)
{
    Selector selector = {arena, shader, version, .lanes = NEW_ARRAY(arena, LanePlan, ir_lane_count(shader)),
                         .first_registers = NEW_ARRAY(arena, int, effect->parameters.count)};
    for (int i = 0; i < results.count; i++) {
        selector.lanes[results.items[i].lane].uses++;
        selector.lanes[results.items[i].lane].output = results.items[i].cell;
    }
    int *slot_counts = NEW_ARRAY(arena, int, effect->parameters.count);
    count_uses(&selector, slot_counts);
    place_inputs(&selector, effect, slot_counts);
    int spare =
        version == EXPRESSION_VERSION && !selector.out.inputs.constants.count ? fna_spare_input(effect) : NO_PARAMETER;
    if (spare != NO_PARAMETER) {
        slot_counts[spare] = 1;
        place_inputs(&selector, effect, slot_counts);
    }
    for (uint32_t id = 1; id < shader->count; id++)
        select_instr(&selector, shader->instrs[id]);
    move_results(&selector, results);
    if (selector.temp_count > MAX_PRESHADER_TEMPS)
        selector.out.has_too_many_temps = !preshader_reuse_temps(arena, &selector.out, selector.temp_count);
    mark_end_of_temps(&selector);
    return selector.out;
}
