/* What a pass's shaders do with their textures, read from their IR, so that each can get a stand-in that suits it. */
#include "effect/model.h"
#include "scene/viewer/viewer.h"

enum { MOST_STEPS = 16 };

typedef struct Study {
    const efg_shader *const *shaders;
    const IrShader *vertex, *pixel; /* the first may be null */
    Sampling sampling;
} Study;

/* ---- Coordinates ---- */

/* The lane that the vertex shader gives to a lane of the pixel shader's input; 0 if none. */
static IrLane lane_given(const IrShader *vertex, IrSemantic semantic, int component)
{
    IR_EACH (instr, &vertex->body)
        if (instr->op == IR_OUTPUT && instr->semantic.usage == semantic.usage &&
            instr->semantic.index == semantic.index)
            return instr->args[0].lanes[component];
    return 0;
}

/* The one operand that is not uniform; 0 if there are more or none. */
static IrLane varying_operand(const IrShader *shader, IrLane lane)
{
    const IrInstr *instr = ir_def(shader, lane);
    IrLane found = 0;
    for (int arg = 0; ir_op_is(instr->op, IR_LANEWISE) && arg < instr->arg_count; arg++) {
        IrLane operand = ir_operand(shader, lane, arg);
        if (ir_is_uniform(shader, operand))
            continue;
        if (found)
            return 0;
        found = operand;
    }
    return found;
}

/* Whether a lane of the pixel shader follows nothing but the dot product of two directions that both vary. */
static bool is_angle(const Study *study, IrLane lane)
{
    const IrShader *shader = study->pixel;
    for (int step = 0; lane && step < MOST_STEPS; step++) {
        const IrInstr *instr = ir_def(shader, lane);
        if (instr->op == IR_DOT)
            return ir_width(instr->args[0]) == 3 && !ir_same(instr->args[0], instr->args[1]) &&
                   !ir_is_uniform(shader, instr->args[0].lanes[0]) && !ir_is_uniform(shader, instr->args[1].lanes[0]);
        if (instr->op == IR_INPUT && shader == study->pixel && study->vertex) {
            shader = study->vertex;
            lane = lane_given(shader, instr->semantic, ir_component(lane));
        } else {
            lane = varying_operand(shader, lane);
        }
    }
    return false;
}

/* ---- Alpha ---- */

/* 0 if the sampler is not known. */
static unsigned unit_bit(const IrShader *shader, const IrInstr *sample)
{
    double unit;
    bool is_known = ir_is_constant(shader, sample->args[0].lanes[0], &unit) && unit >= 0 && unit < EFG_PIXEL_SAMPLERS;
    return is_known ? 1U << (int)unit : 0;
}

/* `alphas` has, for each lane, the units whose alpha it depends on. Control flow is not followed. */
static unsigned alphas_in(const unsigned *alphas, const IrInstr *instr, int component)
{
    unsigned units = 0;
    for (int arg = 0; arg < instr->arg_count; arg++)
        for (int i = 0; i < 4; i++)
            if (i == component || (instr->op != IR_OUTPUT && !ir_op_is(instr->op, IR_LANEWISE)))
                units |= alphas[instr->args[arg].lanes[i]];
    return units;
}

static bool subtracts_bias(const IrShader *shader, IrLane lane)
{
    return ir_op_of(shader, lane) == IR_ADD && (ir_equals(shader, ir_operand(shader, lane, 0), -RGBE_BIAS) ||
                                                ir_equals(shader, ir_operand(shader, lane, 1), -RGBE_BIAS));
}

static void study_sample(Study *study, const IrInstr *sample, unsigned *alphas)
{
    Sampling *sampling = &study->sampling;
    unsigned unit = unit_bit(study->pixel, sample);
    alphas[ir_lane(sample, 3)] = unit;
    sampling->several_times |= sampling->at_all & unit;
    sampling->at_all |= unit;
    if (is_angle(study, sample->args[1].lanes[0]) || is_angle(study, sample->args[1].lanes[1]))
        sampling->by_angle |= unit;
}

static void study_instruction(Study *study, const IrInstr *instr, unsigned *alphas)
{
    if (ir_op_is(instr->op, IR_SAMPLES)) {
        study_sample(study, instr, alphas);
        return;
    }
    for (int i = 0; i < instr->width; i++)
        alphas[ir_lane(instr, i)] = alphas_in(alphas, instr, i);
    for (int i = 0; instr->op == IR_OUTPUT && instr->semantic.usage == EFG_USAGE_COLOR && i < 3; i++)
        study->sampling.alpha_in_color |= alphas_in(alphas, instr, i);
    if (instr->op == IR_EXP2 || instr->op == IR_POW) {
        IrLane power = instr->args[instr->arg_count - 1].lanes[0];
        study->sampling.alpha_as_exponent |= subtracts_bias(study->pixel, power) ? alphas[power] : 0;
    }
    study->sampling.cuts |= instr->op == IR_KILL;
}

static void study_shaders(Job *job, void *data)
{
    Study *study = data;
    const efg_shader *vertex = study->shaders[EFG_STAGE_VERTEX];
    study->vertex = vertex ? shader_ir(job, &job->scratch, vertex) : NULL;
    study->pixel = shader_ir(job, &job->scratch, study->shaders[EFG_STAGE_PIXEL]);
    unsigned *alphas = NEW_ARRAY(&job->scratch, unsigned, ir_lane_count(study->pixel));
    for (uint32_t id = 1; id < study->pixel->count; id++)
        study_instruction(study, study->pixel->instrs[id], alphas);
}

Sampling study_sampling(const efg_viewer *viewer, const efg_shader *const shaders[2])
{
    Study study = {.shaders = shaders};
    if (shaders[EFG_STAGE_PIXEL])
        job_run(&(Job){.allocator = viewer->allocator}, study_shaders, &study);
    return study.sampling;
}
