/* The cascade of texture stages. Each operation is built on four lanes, and the optimiser drops those that go unused.
 */
#include "fixed/operations.h"
#include "fixed/values.h"

typedef struct Cascade {
    IrBuilder *builder;
    int index; /* of the stage being built */
    IrVec diffuse, specular, current, temporary, texel;
    IrVec seen; /* `current` as this stage's arguments see it */
} Cascade;

static IrVec complement(IrBuilder *builder, IrVec value)
{
    return ir_sub(builder, ir_number(builder, 1), value);
}

static IrVec alpha_of(IrVec value)
{
    return ir_swizzle(value, "wwww");
}

static IrVec argument_source(const Cascade *cascade, int source)
{
    switch (source) {
    case EFG_TA_DIFFUSE:
        return cascade->diffuse;
    case EFG_TA_TEXTURE:
        return cascade->texel;
    case EFG_TA_TFACTOR:
        return ir_state(cascade->builder, FIXED_TEXTURE_FACTOR);
    case EFG_TA_SPECULAR:
        return cascade->specular;
    case EFG_TA_TEMP:
        return cascade->temporary;
    case EFG_TA_CONSTANT:
        return ir_state(cascade->builder, FIXED_STAGE_CONSTANTS + cascade->index);
    default:
        return cascade->seen;
    }
}

static IrVec argument(const Cascade *cascade, int code)
{
    IrVec value = argument_source(cascade, code & EFG_TA_SELECTMASK);
    if (code & EFG_TA_ALPHAREPLICATE)
        value = alpha_of(value);
    return code & EFG_TA_COMPLEMENT ? complement(cascade->builder, value) : value;
}

static IrVec less_half(IrBuilder *builder, IrVec value)
{
    return ir_add(builder, value, ir_number(builder, -0.5));
}

static IrVec operate(const Cascade *cascade, int operation, IrVec arg0, IrVec a, IrVec b)
{
    IrBuilder *builder = cascade->builder;
    switch (operation) {
    case EFG_TOP_SELECTARG2:
        return b;
    case EFG_TOP_MODULATE:
    case EFG_TOP_MODULATE2X:
    case EFG_TOP_MODULATE4X:
        return ir_scale(builder, ir_mul(builder, a, b), 1 << (operation - EFG_TOP_MODULATE));
    case EFG_TOP_ADD:
        return ir_add(builder, a, b);
    case EFG_TOP_ADDSIGNED:
    case EFG_TOP_ADDSIGNED2X:
        return ir_scale(builder, less_half(builder, ir_add(builder, a, b)), 1 << (operation - EFG_TOP_ADDSIGNED));
    case EFG_TOP_SUBTRACT:
        return ir_sub(builder, a, b);
    case EFG_TOP_ADDSMOOTH:
        return ir_mad(builder, b, complement(builder, a), a);
    case EFG_TOP_BLENDDIFFUSEALPHA:
        return ir_lerp(builder, b, a, alpha_of(cascade->diffuse));
    case EFG_TOP_BLENDTEXTUREALPHA:
        return ir_lerp(builder, b, a, alpha_of(cascade->texel));
    case EFG_TOP_BLENDFACTORALPHA:
        return ir_lerp(builder, b, a, alpha_of(argument_source(cascade, EFG_TA_TFACTOR)));
    case EFG_TOP_BLENDTEXTUREALPHAPM:
        return ir_mad(builder, b, complement(builder, alpha_of(cascade->texel)), a);
    case EFG_TOP_BLENDCURRENTALPHA:
        return ir_lerp(builder, b, a, alpha_of(cascade->seen));
    case EFG_TOP_MODULATEALPHA_ADDCOLOR:
        return ir_mad(builder, alpha_of(a), b, a);
    case EFG_TOP_MODULATECOLOR_ADDALPHA:
        return ir_mad(builder, a, b, alpha_of(a));
    case EFG_TOP_MODULATEINVALPHA_ADDCOLOR:
        return ir_mad(builder, complement(builder, alpha_of(a)), b, a);
    case EFG_TOP_MODULATEINVCOLOR_ADDALPHA:
        return ir_mad(builder, complement(builder, a), b, alpha_of(a));
    case EFG_TOP_DOTPRODUCT3: {
        IrVec product = ir_dot(builder, less_half(builder, xyz_of(a)), less_half(builder, xyz_of(b)));
        return ir_swizzle(ir_scale(builder, product, 4), "xxxx");
    }
    case EFG_TOP_MULTIPLYADD:
        return ir_mad(builder, a, b, arg0);
    case EFG_TOP_LERP:
        return ir_lerp(builder, b, a, arg0);
    default:
        return a;
    }
}

static IrVec channel_result(const Cascade *cascade, const FixedStage *stage, Channel channel, IrVec unchanged)
{
    int operation = stage->operations[channel];
    if (!operation || operation_is_bump(operation))
        return unchanged;
    IrVec arguments[3];
    for (int i = 0; i < 3; i++)
        arguments[i] = argument(cascade, stage->arguments[channel][i]);
    return ir_unary(cascade->builder, IR_SAT, operate(cascade, operation, arguments[0], arguments[1], arguments[2]));
}

/* `bump` is the colour operation of the stage before, whose texel `cascade` still has. */
static IrVec sample(const Cascade *cascade, const FixedStage *stage, int bump)
{
    IrBuilder *builder = cascade->builder;
    if (!stage->texture)
        return ir_concat(fixed_fill(builder, 0, 3), ir_number(builder, 1));
    IrVec input = fixed_input(builder, EFG_USAGE_TEXCOORD, cascade->index), at = xyz_of(input);
    if (stage->projected == 2)
        at.lanes[1] = ir_constant(builder, 0);
    if (stage->projected)
        at = ir_binary(builder, IR_DIV, at, ir_scalar(input.lanes[stage->projected - 1]));
    if (operation_is_bump(bump)) {
        int matrix = FIXED_BUMP_MATRICES + cascade->index - 1;
        IrVec moved =
            ir_mad(builder, ir_swizzle(cascade->texel, "x"), fixed_read(builder, matrix, "xy"), ir_swizzle(at, "xy"));
        moved = ir_mad(builder, ir_swizzle(cascade->texel, "y"), fixed_read(builder, matrix, "zw"), moved);
        at = ir_concat(moved, ir_swizzle(at, "z"));
    }

    IrVec texel = ir_sample(builder, IR_SAMPLE, (efg_texture_kind)(stage->texture - 1),
                            (IrVec[]){ir_number(builder, cascade->index), at});
    if (bump != EFG_TOP_BUMPENVMAPLUMINANCE)
        return texel;
    int factors = FIXED_BUMP_LUMINANCES + cascade->index - 1;
    IrVec luminance = ir_mad(builder, ir_swizzle(cascade->texel, "z"), fixed_read(builder, factors, "x"),
                             fixed_read(builder, factors, "y"));
    return ir_concat(ir_mul(builder, xyz_of(texel), ir_unary(builder, IR_SAT, luminance)), w_of(texel));
}

static void build_stage(Cascade *cascade, const FixedStage *stage, const FixedStage *before)
{
    cascade->texel = sample(cascade, stage, before->operations[CHANNEL_COLOR]);
    cascade->seen = cascade->current;
    for (int lane = 0; lane < 4 && stage->texture; lane++)
        if (before->operations[lane < 3 ? CHANNEL_COLOR : CHANNEL_ALPHA] == EFG_TOP_PREMODULATE)
            cascade->seen.lanes[lane] = ir_mul(cascade->builder, cascade->current, cascade->texel).lanes[lane];

    int operation = stage->operations[CHANNEL_COLOR];
    IrVec *result = stage->to_temporary ? &cascade->temporary : &cascade->current;
    IrVec color = channel_result(cascade, stage, CHANNEL_COLOR, *result);
    bool decides_alpha = operation == EFG_TOP_DOTPRODUCT3 || operation_is_bump(operation);
    IrVec alpha = decides_alpha ? color : channel_result(cascade, stage, CHANNEL_ALPHA, *result);
    *result = ir_concat(xyz_of(color), w_of(alpha));
}

const IrShader *fixed_pixel_shader(Job *job, Arena *arena, const FixedPixelKey *key)
{
    static const FixedStage NO_STAGE = {0};
    IrBuilder *builder = ir_builder(job, arena, EFG_STAGE_PIXEL);
    Cascade cascade = {builder, .temporary = fixed_fill(builder, 0, 4)};
    cascade.current = cascade.diffuse = ir_unary(builder, IR_SAT, fixed_input(builder, EFG_USAGE_COLOR, 0));
    cascade.specular = ir_unary(builder, IR_SAT, fixed_input(builder, EFG_USAGE_COLOR, 1));
    for (int i = 0; i < EFG_TEXTURE_STAGES && key->stages[i].operations[CHANNEL_COLOR]; i++) {
        cascade.index = i;
        build_stage(&cascade, &key->stages[i], i ? &key->stages[i - 1] : &NO_STAGE);
    }

    IrVec color = xyz_of(cascade.current);
    if (key->specular)
        color = ir_add(builder, color, xyz_of(cascade.specular));
    fixed_output(builder, EFG_USAGE_COLOR, 0, ir_concat(color, w_of(cascade.current)));
    return ir_prune(job, arena, ir_finish(builder, "fixed_pixel_shader"));
}
