/* Sampling: projection, comparison, and the sampler states that an API may lack. */
#include "emit/lowering.h"

/* The constants of the sRGB curve. */
static const double SRGB_SLOPE = 12.92, SRGB_OFFSET = 0.055, SRGB_GAMMA = 2.4, SRGB_LINEAR_END = 0.0031308;

typedef struct Sampling {
    IrBuilder *builder;
    int sampler;
    SamplerKey key;
    efg_texture_kind kind;
    IrOp op;
    IrVec coordinate; /* as many lanes as the texture takes */
    IrVec level;      /* the bias or the level, for the operations that have one */
    IrVec gradients[2];
} Sampling;

static IrVec with_alpha_of(IrVec rgb, IrVec color)
{
    return ir_concat(rgb, one_lane(color, 3));
}

static IrVec decode_srgb(IrBuilder *builder, IrVec color)
{
    IrVec rgb = first_lanes(color, 3);
    IrVec base = ir_mul(builder, ir_add(builder, rgb, ir_number(builder, SRGB_OFFSET)),
                        ir_number(builder, 1 / (1 + SRGB_OFFSET)));
    IrVec dark = ir_binary(builder, IR_LT, rgb, ir_number(builder, SRGB_LINEAR_END * SRGB_SLOPE));
    IrVec curve = ir_binary(builder, IR_POW, base, ir_number(builder, SRGB_GAMMA));
    return with_alpha_of(ir_select(builder, dark, ir_mul(builder, rgb, ir_number(builder, 1 / SRGB_SLOPE)), curve),
                         color);
}

IrVec lower_encode_srgb(IrBuilder *builder, IrVec color)
{
    IrVec rgb = ir_unary(builder, IR_SAT, first_lanes(color, 3));
    IrVec curve = ir_mad(builder, ir_binary(builder, IR_POW, rgb, ir_number(builder, 1 / SRGB_GAMMA)),
                         ir_number(builder, 1 + SRGB_OFFSET), ir_number(builder, -SRGB_OFFSET));
    IrVec dark = ir_binary(builder, IR_LT, rgb, ir_number(builder, SRGB_LINEAR_END));
    return with_alpha_of(ir_select(builder, dark, ir_mul(builder, rgb, ir_number(builder, SRGB_SLOPE)), curve), color);
}

static IrVec resized(IrBuilder *builder, IrVec vec, int width)
{
    for (int i = ir_width(vec); i < width; i++)
        vec.lanes[i] = ir_constant(builder, 0);
    return first_lanes(vec, width);
}

static int axis_count(const Sampling *sampling)
{
    return sampling->kind == EFG_TEXTURE_2D ? 2 : 3;
}

static void add_bias(Sampling *sampling)
{
    IrBuilder *builder = sampling->builder;
    IrVec bias = one_lane(ir_state(builder, LOWER_STATE_SAMPLER_SIZE + sampling->sampler), 3);
    if (sampling->op == IR_SAMPLE_GRAD) {
        for (int i = 0; i < 2; i++)
            sampling->gradients[i] = ir_mul(builder, sampling->gradients[i], ir_unary(builder, IR_EXP2, bias));
    } else if (sampling->op == IR_SAMPLE) {
        sampling->op = IR_SAMPLE_BIAS;
        sampling->level = bias;
    } else {
        sampling->level = ir_add(builder, sampling->level, bias);
    }
}

/* How much of a sample comes from the texture rather than its border, along one axis. */
static IrVec coverage_along(const Sampling *sampling, int axis)
{
    IrBuilder *builder = sampling->builder;
    IrVec at = one_lane(sampling->coordinate, axis), one = ir_number(builder, 1);
    if (!(sampling->key.flags & LOWER_LINEAR))
        return ir_binary(builder, IR_AND, ir_binary(builder, IR_GE, at, ir_number(builder, 0)),
                         ir_binary(builder, IR_LT, at, one));
    IrVec size = one_lane(ir_state(builder, LOWER_STATE_SAMPLER_SIZE + sampling->sampler), axis);
    IrVec from_edge = ir_binary(builder, IR_MIN, at, ir_sub(builder, one, at));
    return ir_unary(builder, IR_SAT, ir_mad(builder, from_edge, size, ir_number(builder, 0.5)));
}

/* Returns the coverage, or no lane if there is no border. */
static IrVec apply_address_modes(Sampling *sampling)
{
    IrBuilder *builder = sampling->builder;
    IrVec coverage = {{0}};
    for (int axis = 0; sampling->kind != EFG_TEXTURE_CUBE && axis < axis_count(sampling); axis++) {
        if (sampling->key.address[axis] == LOWER_ADDRESS_MIRROR_ONCE) {
            sampling->coordinate.lanes[axis] = ir_unary(builder, IR_ABS, one_lane(sampling->coordinate, axis)).lanes[0];
        } else if (sampling->key.address[axis] == LOWER_ADDRESS_BORDER) {
            IrVec along = coverage_along(sampling, axis);
            coverage = coverage.lanes[0] ? ir_mul(builder, coverage, along) : along;
        }
    }
    if (sampling->kind == EFG_TEXTURE_2D && (sampling->key.flags & LOWER_BOTTOM_UP))
        sampling->coordinate.lanes[1] =
            ir_sub(builder, ir_number(builder, 1), one_lane(sampling->coordinate, 1)).lanes[0];
    return coverage;
}

static IrVec build_sample(const Sampling *sampling)
{
    IrBuilder *builder = sampling->builder;
    IrVec args[] = {ir_number(builder, sampling->sampler), sampling->coordinate, sampling->gradients[0],
                    sampling->gradients[1]};
    if (sampling->op == IR_SAMPLE_BIAS || sampling->op == IR_SAMPLE_LOD)
        args[1] = ir_concat(resized(builder, args[1], 3), sampling->level);
    return ir_sample(builder, sampling->op, sampling->kind, args);
}

static Sampling describe_sampling(const Lowering *lowering, const IrInstr *instr, const IrVec *args)
{
    IrBuilder *builder = lowering->builder;
    bool vertex = builder->shader->stage == EFG_STAGE_VERTEX;
    double unit = -1;
    ir_is_constant(builder->shader, args[0].lanes[0], &unit);
    if (unit < 0 || unit >= (vertex ? LOWER_VERTEX_SAMPLERS : LOWER_PIXEL_SAMPLERS))
        job_fail(lowering->job, instr->pos, CODE_LIMIT, "a %s shader has no sampler %d", vertex ? "vertex" : "pixel",
                 (int)unit);

    Sampling sampling = {
        .builder = builder, .sampler = (int)unit + (vertex ? LOWER_PIXEL_SAMPLERS : 0), .op = instr->op};
    sampling.key = lowering->key->samplers[sampling.sampler];
    sampling.kind = sampling.key.kind ? (efg_texture_kind)(sampling.key.kind - 1) : instr->texture;
    if (sampling.kind != EFG_TEXTURE_2D)
        sampling.key.flags &= ~LOWER_COMPARE;
    sampling.coordinate = resized(builder, args[1], sampling.key.flags & LOWER_COMPARE ? 3 : axis_count(&sampling));
    sampling.level = one_lane(args[1], 3);
    if (instr->op == IR_SAMPLE_PROJ) {
        sampling.coordinate = ir_binary(builder, IR_DIV, sampling.coordinate, one_lane(args[1], 3));
        sampling.op = IR_SAMPLE;
    }
    for (int i = 0; instr->op == IR_SAMPLE_GRAD && i < 2; i++)
        sampling.gradients[i] = resized(builder, args[2 + i], axis_count(&sampling));
    return sampling;
}

IrVec lower_sample(Lowering *lowering, const IrInstr *instr, const IrVec *args)
{
    IrBuilder *builder = lowering->builder;
    Sampling sampling = describe_sampling(lowering, instr, args);
    if (sampling.key.flags & LOWER_LOD_BIAS)
        add_bias(&sampling);
    IrVec coverage = apply_address_modes(&sampling);
    IrVec color = build_sample(&sampling);
    bool compares = sampling.key.flags & LOWER_COMPARE;
    if (compares)
        color = ir_splat(color.lanes[0], 4);
    else if (sampling.key.flags & LOWER_SRGB)
        color = decode_srgb(builder, color);
    if (!coverage.lanes[0])
        return color;
    IrVec border = ir_state(builder, LOWER_STATE_BORDER_COLOR + sampling.sampler);
    if (compares)
        border = ir_binary(builder, IR_GE, one_lane(border, 0), one_lane(sampling.coordinate, 2));
    return ir_lerp(builder, border, color, coverage);
}
