#include "effect/state_value.h"

#include "base/number.h"
#include "effect/device_state.h"
#include "effect/states.h"
#include "effect/value.h"
#include "ir/evaluate.h"

typedef struct Evaluation {
    const efg_instance *instance;
    double *results;
    int count;
} Evaluation;

void instance_read_slot(const efg_instance *instance, const IrInstr *instr, int slot, double lanes[4])
{
    memset(lanes, 0, 4 * sizeof *lanes);
    if (instr->op != IR_PARAM && instr->op != IR_PARAM_AT)
        return;
    Value value = value_of_root(instance, instr->read.parameter);
    for (int lane = 0; lane < 4 && slot >= 0 && slot < value.type->slots; lane++) {
        int place = 4 * slot + lane;
        lanes[lane] = value.type->base == EFG_TYPE_INT ? value.wholes[place] : (double)value.reals[place];
    }
}

static void read_parameter(void *user, const IrInstr *instr, int slot, double lanes[4])
{
    instance_read_slot(((const Evaluation *)user)->instance, instr, slot, lanes);
}

static void take_result(void *user, const IrInstr *instr, const double lanes[4])
{
    const Evaluation *evaluation = user;
    for (int lane = 0; lane < 4 && 4 * instr->semantic.index + lane < evaluation->count; lane++)
        evaluation->results[4 * instr->semantic.index + lane] = lanes[lane];
}

static void evaluate(const efg_instance *instance, double *workspace, const IrShader *program, double *results,
                     int count)
{
    memset(results, 0, (size_t)count * sizeof *results);
    Evaluation evaluation = {instance, results, count};
    ir_evaluate(program, &(IrEnvironment){.read = read_parameter, .output = take_result, .user = &evaluation},
                workspace);
}

static double parameter_component(Value value, int component)
{
    Place place = type_place(value.type, component);
    int at = 4 * place.slot + place.lane;
    return place.base == EFG_TYPE_INT ? value.wholes[at] : (double)value.reals[at];
}

void state_numbers(const efg_instance *instance, double *workspace, const StateValue *value, StateNumbers *numbers)
{
    Value parameter = value->kind == VALUE_PARAMETER ? value_of_root(instance, value->parameter) : (Value){0};
    const Type *type = numbers->type = parameter.type ? parameter.type : value->type;
    numbers->count = MIN(type->components, MAX_STATE_NUMBERS);
    if (value->kind == VALUE_EXPRESSION) {
        evaluate(instance, workspace, value->program, numbers->at, numbers->count);
        return;
    }
    for (int i = 0; i < numbers->count; i++) {
        if (parameter.type)
            numbers->at[i] = parameter_component(parameter, i);
        else
            numbers->at[i] = value->numbers ? word_number(value->numbers[i], type_place(type, i).base) : 0;
    }
}

uint32_t state_word(const efg_instance *instance, double *workspace, const Assignment *assignment)
{
    const StateValue *value = &assignment->value;
    bool takes_float = STATE_INFO[assignment->state].takes == TAKES_FLOAT;
    if (value->kind == VALUE_NUMBERS && value->numbers && value->type->components == 1 &&
        value->type->base == (takes_float ? EFG_TYPE_FLOAT : EFG_TYPE_INT))
        return (uint32_t)value->numbers->whole;

    StateNumbers numbers;
    numbers.at[0] = 0;
    state_numbers(instance, workspace, value, &numbers);
    if (takes_float)
        return float_to_bits((float)numbers.at[0]);
    if (numbers.count != 3 && numbers.count != 4)
        return (uint32_t)whole_of(numbers.at[0]);
    float color[4] = {0};
    for (int i = 0; i < numbers.count; i++)
        color[i] = (float)numbers.at[i];
    return color_pack(color);
}

bool state_object(const efg_instance *instance, double *workspace, const StateValue *value, int *object)
{
    *object = value->kind == VALUE_OBJECT ? value->object : NO_OBJECT;
    if (value->kind != VALUE_SELECTION)
        return true;
    const Parameter *array = &instance->effect->parameters.items[value->parameter];
    double index;
    evaluate(instance, workspace, value->program, &index, 1);
    int element = whole_of(index) == -1 ? 0 : whole_of(index); /* as in D3DX */
    if (element < 0 || element >= array->type->objects)
        return false;
    *object = array->first_object + element;
    return true;
}

RegisterShape state_register_shape(int state, const Type *type)
{
    if (STATE_INFO[state].takes == TAKES_BOOL_REGISTERS)
        return (RegisterShape){1, 1};
    if (type_is_matrix(type))
        return (RegisterShape){type->columns, type->rows};
    return (RegisterShape){1, type_is_numeric(type) ? type->columns : 4};
}

RegisterRange state_registers(const Effect *effect, const Assignment *assignment)
{
    const StateValue *value = &assignment->value;
    if (value->kind == VALUE_OBJECT || value->kind == VALUE_SELECTION)
        return (RegisterRange){0, 0};
    const Type *type = value->kind == VALUE_PARAMETER ? effect->parameters.items[value->parameter].type : value->type;
    RegisterShape shape = state_register_shape(assignment->state, type);
    int size = shape.registers * shape.lanes, count = (type->components + size - 1) / size * shape.registers;

    RegisterRange set = {IR_FLOAT_REGISTERS, IR_INT_REGISTERS - IR_FLOAT_REGISTERS};
    if (STATE_INFO[assignment->state].takes == TAKES_INT_REGISTERS)
        set = (RegisterRange){IR_INT_REGISTERS, IR_BOOL_REGISTERS - IR_INT_REGISTERS};
    if (STATE_INFO[assignment->state].takes == TAKES_BOOL_REGISTERS)
        set = (RegisterRange){IR_BOOL_REGISTERS, IR_REGISTER_COUNT - IR_BOOL_REGISTERS};
    int index = assignment->index < 0 ? set.count : MIN(assignment->index, set.count);
    return (RegisterRange){set.first + index, MIN(count, set.count - index)};
}

bool state_reads_any(const StateValue *value, bool (*test)(const void *data, int parameter), const void *data)
{
    if (value->kind == VALUE_NUMBERS)
        return false;
    if (value->kind != VALUE_EXPRESSION && value->parameter != NO_PARAMETER &&
        (value->kind != VALUE_OBJECT || value->object != NO_OBJECT) && test(data, value->parameter))
        return true;
    const IrShader *program = value->kind == VALUE_EXPRESSION || value->kind == VALUE_SELECTION ? value->program : NULL;
    for (uint32_t id = 1; program && id < program->count; id++) {
        const IrInstr *instr = program->instrs[id];
        if ((instr->op == IR_PARAM || instr->op == IR_PARAM_AT) && test(data, instr->read.parameter))
            return true;
    }
    return false;
}
