/* Each lane of the IR gets a cell. Neighbouring lanes share an instruction where their sources are neighbours too.
 *
 * The preshader of a shader has no index, as MojoShader cannot run one there. */
#include "d3d9/container/preshader_select.h"

#include <stdlib.h>

typedef struct LanePlan {
    int uses;    /* by results and by lanes that are needed */
    Cell output; /* of a result that names the lane */
    Cell cell;   /* where the lane is; of BANK_NONE for a literal, which is placed when it is read */
} LanePlan;

/* A parameter that is read. */
typedef struct Input {
    int parameter;
    int slots; /* how many have to be there */
    int first_register;
} Input;

typedef struct Selector {
    const IrShader *shader;
    uint32_t version;
    LanePlan *lanes;
    LIST(Input) inputs; /* once merged, by rising parameter */
    Coder code;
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
    return code_literals(&selector->code, numbers, width);
}

/* Any lanes as a value of as many cells. */
static Value gather(Selector *selector, const IrLane *lanes, int width)
{
    if (run_length(selector, lanes, width) == width)
        return code_widened(&selector->code, run_value(selector, lanes, width), width);
    Value gathered = code_temp(&selector->code, width);
    for (int i = 0; i < width; i++)
        code_move(&selector->code, (Cell){BANK_TEMP, gathered.cell.offset + i}, run_value(selector, &lanes[i], 1));
    return gathered;
}

/* Records what has just been computed. Lanes that only results use go straight to their outputs, if the last step is as
 * wide as they are. A dot is wider, and MojoShader writes it to as many cells. */
static void define(Selector *selector, IrLane first, int width, Value value)
{
    LanePlan *plans = &selector->lanes[first];
    bool direct = value.width == width && last_step(&selector->code)->width == width && plans[0].output.bank;
    for (int i = 0; i < width; i++)
        direct = direct && plans[i].uses == 1 && follows(plans[0].output, plans[i].output, i);
    if (direct)
        value.cell = last_step(&selector->code)->dest = plans[0].output;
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
        args[0] = code_absolute(&selector->code, args[0]);
    define(selector, ir_lane(instr, first), width, code_lanewise(&selector->code, instr->op, args));
    return width;
}

static void select_pick(Selector *selector, const IrInstr *instr, int first, int width)
{
    Value index = run_value(selector, instr->args[0].lanes, 1);
    Value chosen = code_unary(&selector->code, STEP_MOV, gather(selector, &instr->args[1].lanes[first], width));
    for (int i = 2; i < instr->arg_count && !is_too_long(&selector->code); i++)
        chosen =
            code_choice(&selector->code, index, i - 1, gather(selector, &instr->args[i].lanes[first], width), chosen);
    define(selector, ir_lane(instr, first), width, chosen);
}

static int compare_inputs(const void *a, const void *b)
{
    return ((const Input *)a)->parameter - ((const Input *)b)->parameter;
}

static Value parameter_slot(const Selector *selector, int parameter, int slot, int first, int width)
{
    const Input *input = bsearch(&(Input){.parameter = parameter}, selector->inputs.items,
                                 (size_t)selector->inputs.count, sizeof *input, compare_inputs);
    return (Value){{BANK_INPUT, (input->first_register + slot) * 4 + first}, width};
}

static void select_indexed_read(Selector *selector, const IrInstr *instr, int first, int width)
{
    IrRead read = instr->read;
    Value index = run_value(selector, instr->args[0].lanes, 1);
    int lowest = selector->version == PRESHADER_VERSION && selector->shader->facts[instr->args[0].lanes[0]].low < 0
                     ? 0
                     : read.slot;
    Value chosen =
        code_unary(&selector->code, STEP_MOV, parameter_slot(selector, read.parameter, lowest, first, width));
    if (selector->version != PRESHADER_VERSION)
        last_step(&selector->code)->sources[0].index = index.cell;
    else
        for (int slot = lowest + 1; slot < read.limit && !is_too_long(&selector->code); slot++)
            chosen = code_choice(&selector->code, index, slot - read.slot,
                                 parameter_slot(selector, read.parameter, slot, first, width), chosen);
    define(selector, ir_lane(instr, first), width, chosen);
}

static void select_reduction(Selector *selector, const IrInstr *instr)
{
    Value args[3] = {0};
    for (int i = 0; i < instr->arg_count; i++)
        args[i] = gather(selector, instr->args[i].lanes, ir_width(instr->args[i]));
    define(selector, ir_lane(instr, 0), 1, code_step(&selector->code, step_for(instr->op), args));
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

static void note_input(Selector *selector, int parameter, int slots)
{
    Input *last = selector->inputs.count ? &selector->inputs.items[selector->inputs.count - 1] : NULL;
    if (last && last->parameter == parameter)
        last->slots = MAX(last->slots, slots);
    else
        LIST_PUSH(selector->code.arena, selector->inputs, (Input){parameter, slots, 0});
}

/* Leaves one for each parameter. */
static void merge_inputs(Selector *selector)
{
    int count = selector->inputs.count;
    if (count < 2)
        return;
    qsort(selector->inputs.items, (size_t)count, sizeof(Input), compare_inputs);
    selector->inputs.count = 0;
    for (int i = 0; i < count; i++)
        note_input(selector, selector->inputs.items[i].parameter, selector->inputs.items[i].slots);
}

/* Counts the uses of lanes, and finds the inputs. */
static void count_uses(Selector *selector)
{
    for (IrLane lane = (IrLane)ir_lane_count(selector->shader) - 1; lane >= 4; lane--) {
        if (!selector->lanes[lane].uses)
            continue;
        const IrInstr *instr = ir_def(selector->shader, lane);
        count_arguments(selector, instr, ir_component(lane));
        if (instr->op == IR_PARAM || instr->op == IR_PARAM_AT)
            note_input(selector, instr->read.parameter,
                       instr->op == IR_PARAM ? instr->read.slot + 1 : instr->read.limit);
    }
    merge_inputs(selector);
}

/* Arrays come first, as fxc has them: MojoShader can index no other. It fills an expression's inputs whole. */
static ConstantTable place_inputs(Selector *selector, const Effect *effect)
{
    ConstantTable table = {0};
    int next = 0;
    for (int arrays = 1; arrays >= 0; arrays--)
        for (int i = 0; i < selector->inputs.count; i++) {
            Input *input = &selector->inputs.items[i];
            const Parameter *parameter = &effect->parameters.items[input->parameter];
            if ((parameter->type->elements > 0) != arrays)
                continue;
            int count = selector->version == EXPRESSION_VERSION ? parameter->type->slots : input->slots;
            TableConstant constant = {parameter->name, SET_FLOAT, next, count, .type = parameter->type};
            if (selector->version == TEXTURE_SHADER_VERSION)
                constant.defaults = parameter->defaults;
            LIST_PUSH(selector->code.arena, table.constants, constant);
            input->first_register = next;
            next += count;
        }
    return table;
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
        code_move(&selector->code, run->cell, gather(selector, lanes, width));
    }
}

/* MojoShader sizes its temporaries by the highest one that an operand starts at, however wide the operand is. */
static void mark_end_of_temps(Selector *selector)
{
    int last_start = 0, last = 0;
    for (int i = 0; i < selector->code.steps.count; i++) {
        const Step *step = &selector->code.steps.items[i];
        if (step->dest.bank == BANK_TEMP) {
            last_start = MAX(last_start, step->dest.offset);
            last = MAX(last, step->dest.offset + step->width - 1);
        }
    }
    if (last > last_start)
        code_move(&selector->code, (Cell){BANK_TEMP, last}, code_literal(&selector->code, 0));
}

bool preshader_select(Arena *arena, const Selection *selection, ConstantTable *inputs, Coder *code)
{
    const IrShader *shader = selection->shader;
    Results results = selection->results;
    Selector selector = {shader, selection->version, NEW_ARRAY(arena, LanePlan, ir_lane_count(shader)),
                         .code = {.arena = arena}};
    for (int i = 0; i < results.count; i++) {
        selector.lanes[results.items[i].lane].uses++;
        selector.lanes[results.items[i].lane].output = results.items[i].cell;
    }
    count_uses(&selector);
    if (!selector.inputs.count && selection->spare_input != NO_PARAMETER)
        note_input(&selector, selection->spare_input, 1);
    *inputs = place_inputs(&selector, selection->effect);
    for (uint32_t id = 1; id < shader->count && !is_too_long(&selector.code); id++)
        select_instr(&selector, shader->instrs[id]);
    if (is_too_long(&selector.code))
        return false;
    move_results(&selector, results);
    if (selector.code.temp_count > MAX_PRESHADER_TEMPS && !code_reuse_temps(&selector.code))
        return false;
    mark_end_of_temps(&selector);
    *code = selector.code;
    return true;
}
