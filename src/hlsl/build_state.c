/* The values of states: numbers, objects, or small programs over the parameters. */
#include "effect/states.h"
#include "hlsl/lower.h"

enum { STEPS_PER_STATE = 32 };

/* An expression's numbers as a program, in the job's result. */
static const IrShader *finish_program(Lowerer *lowerer, const IrLane *lanes, int count)
{
    Job *job = lowerer->job;
    for (int i = 0; i < count; i += 4) {
        IrSemantic result = {.usage = IR_USAGE_RESULT, .index = i / 4};
        ir_output(lowerer->builder, result, gather(lanes + i, MIN(count - i, 4), 1));
    }
    const IrTarget straight = {.rewrites = lowerer->builder->rewrites, .no_branches = true, .no_loops = true};
    const IrShader *program = ir_optimize(job, lowerer->arena, ir_finish(lowerer->builder, "lowering"), &straight);
    report_faults(lowerer, program);
    IR_EACH (instr, &program->body)
        if (instr->op == IR_LOOP)
            job_error(job, instr->pos, CODE_CANNOT_UNROLL, "a loop in a state's expression cannot be unrolled");
    return ir_clone(&job->result, program);
}

static bool is_uniform(const Expression *expression)
{
    return expression->kind == EXPRESSION_VARIABLE && expression->variable->uniform_home;
}

/* ---- Objects ---- */

static StateValue object_value(Unit *unit, const Expression *expression, efg_type type, int object)
{
    Effect *effect = unit->effect;
    StateValue value = {VALUE_OBJECT, type_object(&unit->job->result, type), NULL, NO_PARAMETER, object, NULL};
    if (object >= 0) {
        value.parameter = effect->objects.items[object].parameter;
    } else if (object != NO_OBJECT) {
        const Literal *literal = unit->literals.items[literal_number(object)];
        if (literal->kind == LITERAL_COMPILE && !literal->profile)
            job_error(unit->job, expression->pos, CODE_NEWER_PROFILE,
                      "a technique of Direct3D 9 can use only shader models 1 to 3");
        value.object = effect_add_objects(unit->job, effect, value.type, NO_PARAMETER);
        fill_object(unit, value.object, object);
    }
    return value;
}

static StateValue build_object(Unit *unit, const StateSetting *setting)
{
    const Expression *expression = setting->value;
    efg_type type = expression->type->form == FORM_NULL ? state_type(setting->state) : expression->type->object;
    if (expression->kind == EXPRESSION_NUMBER)
        return object_value(unit, expression, type, (int)expression->number);
    if (is_uniform(expression))
        return object_value(unit, expression, type, (int)expression->variable->uniform_home->numbers[0]);

    Lowerer *lowerer = begin_program(unit, EFG_STAGE_TEXTURE, setting->uses, setting->pos);
    const Expression *array = expression->kind == EXPRESSION_INDEX ? expression->left : NULL;
    IrLane index = array && is_uniform(array) ? lower_index(lowerer, expression->right) : 0;
    if (index && !ir_is_constant(lowerer->builder->shader, index, NULL)) {
        StateValue value = object_value(unit, expression, type, NO_OBJECT);
        value.kind = VALUE_SELECTION;
        value.parameter = array->variable->parameter;
        value.program = finish_program(lowerer, &index, 1);
        return value;
    }
    double object = NO_OBJECT;
    if (!ir_is_constant(lowerer->builder->shader, lower_value(lowerer, expression)[0], &object))
        job_error(unit->job, expression->pos, CODE_UNSUPPORTED,
                  "an object that varies must be chosen by an index into a uniform array");
    return object_value(unit, expression, type, (int)object);
}

/* ---- Numbers ---- */

/* The shape that a state's numbers take in the effect. */
static const Type *numbers_type(Arena *arena, int state, const DataType *given)
{
    efg_type base = state_type(state);
    if (given->form == FORM_MATRIX)
        return type_numeric(arena, EFG_CLASS_MATRIX_ROWS, base, given->rows, given->columns);
    if (given->size == 16 && state_components(state))
        return type_numeric(arena, EFG_CLASS_MATRIX_ROWS, base, 4, 4);
    int width = given->size <= 4 ? given->size : given->size % 4 ? 1 : 4;
    const Type *type = type_numeric(arena, width > 1 ? EFG_CLASS_VECTOR : EFG_CLASS_SCALAR, base, 1, width);
    return given->size > 4 ? type_array(arena, type, given->size / width) : type;
}

/* A flat list gives a transform column by column. */
static StateValue build_numbers(Unit *unit, const StateSetting *setting, const double *numbers)
{
    const DataType *given = setting->value->type;
    const Type *type = numbers_type(&unit->job->result, setting->state, given);
    bool is_transposed = type_is_matrix(type) && given->form != FORM_MATRIX;
    Word *words = NEW_ARRAY(&unit->job->result, Word, given->size);
    for (int i = 0; i < (keeps_first_number(setting->value) ? 1 : given->size); i++)
        words[is_transposed ? i % 4 * 4 + i / 4 : i] = to_word(numbers[i], type->base);
    return (StateValue){VALUE_NUMBERS, type, words, NO_PARAMETER, NO_OBJECT, NULL};
}

static StateValue build_value(Unit *unit, const StateSetting *setting)
{
    const Expression *expression = setting->value;
    if (expression->type->has_objects)
        return build_object(unit, setting);
    if (is_uniform(expression)) {
        int parameter = expression->variable->parameter;
        return (StateValue){
            VALUE_PARAMETER, unit->effect->parameters.items[parameter].type, NULL, parameter, NO_OBJECT, NULL};
    }
    bool is_computed = expression->flags & (expression->type->size > 1 ? EXPRESSION_NAMES_VARIABLE : 0);
    const double *numbers = is_computed || (expression->flags & EXPRESSION_VARIES)
                                ? NULL
                                : fold_expression(unit, expression, expression->type);
    if (numbers)
        return build_numbers(unit, setting, numbers);
    Lowerer *lowerer = begin_program(unit, EFG_STAGE_TEXTURE, setting->uses, setting->pos);
    const IrShader *program = finish_program(lowerer, lower_value(lowerer, expression), expression->type->size);
    const Type *type = reflected_type(&unit->job->result, expression->type);
    return (StateValue){VALUE_EXPRESSION, type, NULL, NO_PARAMETER, NO_OBJECT, program};
}

Assignments build_states(Unit *unit, const StateSettings *settings)
{
    Assignments states = {NEW_ARRAY(&unit->job->result, Assignment, settings->count), settings->count, settings->count};
    for (int i = 0; i < settings->count; i++) {
        const StateSetting *setting = &settings->items[i];
        job_spend(unit->job, STEPS_PER_STATE, setting->pos);
        states.items[i] = (Assignment){setting->state, setting->index, build_value(unit, setting), setting->pos};
    }
    return states;
}
