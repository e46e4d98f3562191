/* The probe's pixel shader: the real one, or its Watch, with one more output that can be any of its values.
 *
 * It reads the registers and samplers of the real one. What a Watch needs beyond those reads as zeros, and the values
 * that follow from it are marked unused. */
#include "render/probe.h"

#include <stdlib.h>

typedef struct Subject {
    const IrShader *ir;
    const Shader *shader;
    bool is_watch;
    IrVec control;  /* probe_register, in the new shader */
    IrVec *outputs; /* likewise, by the id of the old output */
} Subject;

int probe_register(const Shader *shader)
{
    int end = IR_REGISTER_COUNT;
    for (int i = 0; shader && i < shader->constants.count; i++)
        end = MAX(end, shader->constants.items[i].first_register + shader->constants.items[i].count);
    return end;
}

static Subject subject_of(Job *job, Arena *arena, LowerStage pixel, ProbeMode mode)
{
    Subject subject = {pixel.ir, pixel.shader, .is_watch = mode == PROBE_WATCHED};
    if (subject.is_watch)
        subject.ir = ir_optimize(job, arena, pixel.shader->watch->ir, &pixel.shader->watch->target);
    return subject;
}

/* ---- What the real shader binds ---- */

/* -1 if there is none. */
static int bound_unit(const Subject *subject, const IrInstr *sample)
{
    for (int i = 0; i < subject->shader->samplers.count; i++) {
        const SamplerBinding *binding = &subject->shader->samplers.items[i];
        if (ir_equals(subject->ir, sample->args[0].lanes[0], binding->object) && binding->kind == sample->texture)
            return binding->unit;
    }
    return -1;
}

static bool is_bound_read(const Shader *shader, const IrInstr *instr)
{
    int slots = shader->effect->parameters.items[instr->read.parameter].type->slots;
    int end = instr->op == IR_PARAM ? instr->read.slot + 1 : MIN(instr->read.limit, slots);
    for (int i = 0; i < shader->constants.count; i++)
        if (shader->constants.items[i].parameter == instr->read.parameter)
            return end <= shader->constants.items[i].count;
    return false;
}

static bool is_missing(const Subject *subject, const IrInstr *instr)
{
    if (!subject->is_watch)
        return false;
    if (instr->op == IR_PARAM || instr->op == IR_PARAM_AT)
        return !is_bound_read(subject->shader, instr);
    return instr->op == IR_STATE || (ir_op_is(instr->op, IR_SAMPLES) && bound_unit(subject, instr) < 0);
}

/* ---- Readings ---- */

static int compare_readings(const void *a, const void *b)
{
    const Reading *first = a, *second = b;
    if (first->kind != second->kind)
        return (int)first->kind - (int)second->kind;
    return first->semantic.usage != second->semantic.usage ? (int)first->semantic.usage - (int)second->semantic.usage
                                                           : first->semantic.index - second->semantic.index;
}

static IrVec declared_lanes(IrVec input, int width)
{
    for (int i = width; width && i < 4; i++)
        input.lanes[i] = 0;
    return input;
}

static IrVec output_value(const Subject *subject, const IrInstr *output)
{
    return subject->outputs ? subject->outputs[output->id] : output->args[0];
}

/* With a builder, the lanes are those of the new shader. A Watch's two outputs for a value follow each other. */
static Readings list_readings(Arena *arena, const Subject *subject, IrBuilder *builder)
{
    Readings readings = {0};
    for (uint32_t id = 1; id < subject->ir->count; id++) {
        const IrInstr *instr = subject->ir->instrs[id];
        if (instr->op != IR_INPUT)
            continue;
        IrVec value = builder ? ir_input(builder, instr->semantic) : ir_result(instr);
        LIST_PUSH(arena, readings,
                  (Reading){READING_INPUT, instr->semantic, .value = declared_lanes(value, instr->semantic.width)});
    }
    IR_EACH (instr, &subject->ir->body) {
        if (instr->op != IR_OUTPUT)
            continue;
        efg_usage usage = instr->semantic.usage;
        ReadingKind kind = subject->is_watch && usage == WATCH_USAGE_VALUE ? READING_VARIABLE : READING_OUTPUT;
        if (subject->is_watch && usage == WATCH_USAGE_IS_SET && readings.count)
            readings.items[readings.count - 1].is_set = output_value(subject, instr);
        else
            LIST_PUSH(arena, readings, (Reading){kind, instr->semantic, .value = output_value(subject, instr)});
    }
    if (readings.count)
        qsort(readings.items, (size_t)readings.count, sizeof *readings.items, compare_readings);
    return readings;
}

typedef LIST(IrLane) Lanes;

static bool depends_on(Arena *work, const IrShader *ir, const Reading *reading, int first, int end, Lanes missing)
{
    IrLane lanes[8];
    int count = 0;
    for (int i = first; i < end; i++) {
        lanes[count++] = reading->value.lanes[i];
        lanes[count++] = reading->is_set.lanes[i];
    }
    arena_reset(work);
    const bool *deciding = ir_find_deciding(work, ir, lanes, count);
    for (int i = 0; i < missing.count; i++)
        if (deciding[missing.items[i]])
            return true;
    return false;
}

Readings probe_readings(Job *job, Arena *arena, LowerStage pixel, ProbeMode mode)
{
    Subject subject = subject_of(job, arena, pixel, mode);
    Readings readings = list_readings(arena, &subject, NULL);
    Lanes missing = {0};
    for (uint32_t id = 1; id < subject.ir->count; id++) {
        const IrInstr *instr = subject.ir->instrs[id];
        for (int i = 0; i < instr->width && is_missing(&subject, instr); i++)
            LIST_PUSH(arena, missing, ir_lane(instr, i));
    }
    Arena *work = job_new_arena(job);
    for (int i = 0; missing.count && i < readings.count; i++) {
        Reading *reading = &readings.items[i];
        if (reading->kind != READING_VARIABLE || !depends_on(work, subject.ir, reading, 0, 4, missing))
            continue;
        for (int lane = 0; lane < ir_width(reading->value); lane++)
            reading->unused[lane] = depends_on(work, subject.ir, reading, lane, lane + 1, missing);
    }
    return readings;
}

/* ---- The shader ---- */

static bool replace(void *data, IrBuilder *builder, const IrInstr *instr, const IrVec *args, IrVec *result)
{
    const Subject *subject = data;
    if (instr->op == IR_OUTPUT) {
        subject->outputs[instr->id] = args[0];
        efg_usage usage = instr->semantic.usage;
        return usage != EFG_USAGE_DEPTH && (usage != EFG_USAGE_COLOR || instr->semantic.index != 0);
    }
    if (instr->op == IR_KILL) {
        IrVec counts = ir_to_bool(builder, ir_scalar(subject->control.lanes[1]));
        ir_kill(builder, ir_select(builder, counts, args[0], ir_number(builder, 0)));
        return true;
    }
    if (!subject->is_watch || (instr->op != IR_STATE && !ir_op_is(instr->op, IR_SAMPLES)))
        return false;
    if (is_missing(subject, instr)) {
        *result = ir_splat(ir_constant(builder, 0), 4);
        return true;
    }
    IrVec bound[4];
    memcpy(bound, args, (size_t)instr->arg_count * sizeof *args);
    bound[0] = ir_number(builder, bound_unit(subject, instr));
    *result = ir_copy_instr(builder, instr, bound);
    return true;
}

static IrVec shown_value(IrBuilder *builder, const Reading *reading)
{
    IrVec value = reading->value, not_set = ir_number(builder, PROBE_NOT_SET);
    if (reading->kind == READING_VARIABLE)
        value = ir_select(builder, ir_to_bool(builder, reading->is_set), value, not_set);
    for (int i = 0; i < 4; i++)
        if (!value.lanes[i] || ir_op_of(builder->shader, value.lanes[i]) == IR_UNDEFINED)
            value.lanes[i] = not_set.lanes[0];
    return value;
}

/* A tree of selects: llvmpipe takes seconds to compile an indexed array. */
static IrVec choose(IrBuilder *builder, IrLane index, const IrVec *choices, int first, int end)
{
    int middle = (first + end) / 2;
    if (middle == first)
        return choices[first];
    IrVec low = choose(builder, index, choices, first, middle), high = choose(builder, index, choices, middle, end);
    return ir_select(builder, ir_binary(builder, IR_LT, ir_scalar(index), ir_number(builder, middle)), low, high);
}

const IrShader *probe_instrument(Job *job, Arena *arena, LowerStage pixel, ProbeMode mode)
{
    IrBuilder *builder = ir_builder(job, arena, EFG_STAGE_PIXEL);
    builder->rewrites = IR_REWRITE_NONE;
    IrVec picked = ir_splat(ir_constant(builder, 1), 4);
    if (mode != PROBE_COVERAGE) {
        Subject subject = subject_of(job, arena, pixel, mode);
        subject.control =
            ir_read(builder, IR_REGISTER, (IrRead){.slot = probe_register(pixel.shader), .type = EFG_TYPE_INT}, 0);
        subject.outputs = NEW_ARRAY(arena, IrVec, subject.ir->count);
        ir_copy(builder, subject.ir, replace, &subject);
        Readings readings = list_readings(arena, &subject, builder);
        IrVec *choices = NEW_ARRAY(arena, IrVec, readings.count + 1);
        choices[0] = picked;
        for (int i = 0; i < readings.count; i++)
            choices[i + 1] = shown_value(builder, &readings.items[i]);
        picked = choose(builder, subject.control.lanes[0], choices, 0, readings.count + 1);
    }
    ir_output(builder, (IrSemantic){EFG_USAGE_COLOR, .index = PROBE_TARGET}, picked);
    return ir_finish(builder, "probe");
}
