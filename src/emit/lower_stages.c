/* What Direct3D does before, between and after the two shaders. */
#include "emit/lowering.h"

#include <effigy/states.h>

enum { COLOR_TARGETS = 4 };

static IrSemantic semantic_of(efg_usage usage, int index)
{
    return (IrSemantic){usage, index, 4, false};
}

static bool is_written(const IrShader *shader, IrLane lane)
{
    return lane && ir_op_of(shader, lane) != IR_UNDEFINED;
}

/* ---- The vertex stage ---- */

IrVec lower_vertex_input(Lowering *lowering, IrSemantic semantic)
{
    IrVec value = ir_input(lowering->builder, semantic);
    if (semantic.usage >= EFG_USAGE_VPOS || semantic.index >= 16)
        return value;
    if (lowering->key->bgra_inputs[semantic.usage] >> semantic.index & 1)
        value = ir_swizzle(value, "zyxw");
    if (lowering->key->xyz_inputs[semantic.usage] >> semantic.index & 1)
        value.lanes[3] = ir_constant(lowering->builder, 1);
    return value;
}

/* Four lanes, zero where the shader wrote none; or no lanes if it has no such output. */
static IrVec written_value(const Lowering *lowering, IrSemantic semantic)
{
    IrVec value = {{0}};
    for (int i = 0; i < lowering->outputs.count; i++)
        if (same_semantic(lowering->outputs.items[i].semantic, semantic))
            value = lowering->outputs.items[i].value;
    for (int i = 0; value.lanes[0] && i < 4; i++)
        if (!is_written(lowering->builder->shader, value.lanes[i]))
            value.lanes[i] = ir_constant(lowering->builder, 0);
    return value;
}

static IrVec saturated(IrBuilder *builder, IrVec value)
{
    for (int i = 0; i < ir_width(value); i++) {
        IrFacts facts = builder->shader->facts[value.lanes[i]];
        if (facts.low < 0 || facts.high > 1)
            return ir_unary(builder, IR_SAT, value);
    }
    return value;
}

static void write_position(Lowering *lowering, IrVec position)
{
    IrBuilder *builder = lowering->builder;
    IrVec xy = first_lanes(position, 2), z = one_lane(position, 2), w = one_lane(position, 3);
    if (!lowering->key->bottom_up)
        xy.lanes[1] = ir_unary(builder, IR_NEG, one_lane(xy, 1)).lanes[0];
    xy = ir_mad(builder, first_lanes(ir_state(builder, LOWER_STATE_TARGET), 2), w, xy);
    if (!lowering->key->native_depth)
        z = ir_sub(builder, ir_mul(builder, z, ir_number(builder, 2)), w);
    ir_output(builder, semantic_of(EFG_USAGE_POSITION, 0), ir_concat(ir_concat(xy, z), w));
}

static void write_point_size(Lowering *lowering)
{
    IrBuilder *builder = lowering->builder;
    IrVec state = ir_state(builder, LOWER_STATE_POINT_SIZE);
    IrVec size = written_value(lowering, semantic_of(EFG_USAGE_PSIZE, 0));
    size = ir_binary(builder, IR_MAX, one_lane(size.lanes[0] ? size : state, 0), one_lane(state, 1));
    ir_output(builder, semantic_of(EFG_USAGE_PSIZE, 0), ir_binary(builder, IR_MIN, size, one_lane(state, 2)));
}

static IrVec clip_distance(Lowering *lowering, IrVec position, int plane)
{
    IrBuilder *builder = lowering->builder;
    if (!(lowering->key->clip_planes >> plane & 1))
        return ir_number(builder, 0);
    return ir_dot(builder, position, ir_state(builder, LOWER_STATE_CLIP_PLANE + plane));
}

static IrVec varying_value(Lowering *lowering, IrSemantic semantic, IrVec position)
{
    IrVec value = {{0}};
    if (semantic.usage == CLIP_VARYING_USAGE && semantic.index >= FIRST_CLIP_VARYING) {
        for (int i = 0; i < semantic.width; i++)
            value.lanes[i] = clip_distance(lowering, position, (semantic.index - FIRST_CLIP_VARYING) * 4 + i).lanes[0];
        return value;
    }
    value = first_lanes(written_value(lowering, semantic), semantic.width);
    bool clamped = semantic.usage == EFG_USAGE_COLOR || semantic.usage == EFG_USAGE_FOG;
    return clamped && !lowering->shader_model_3 ? saturated(lowering->builder, value) : value;
}

void lower_vertex_epilogue(Lowering *lowering)
{
    IrBuilder *builder = lowering->builder;
    const LowerKey *key = lowering->key;
    IrVec position = written_value(lowering, semantic_of(EFG_USAGE_POSITION, 0));
    if (!position.lanes[0])
        position = ir_splat(ir_constant(builder, 0), 4);
    write_position(lowering, position);
    if (key->points)
        write_point_size(lowering);
    for (int plane = 0; !key->clip_by_discard && plane < LOWER_CLIP_PLANES; plane++)
        if (key->clip_planes >> plane & 1)
            ir_output(builder, semantic_of(LOWERED_CLIP_DISTANCE, plane), clip_distance(lowering, position, plane));
    for (int i = 0; i < lowering->program->varyings.count; i++)
        ir_output(builder, semantic_of(LOWERED_VARYING, i),
                  varying_value(lowering, lowering->program->varyings.items[i].semantic, position));
}

/* ---- The pixel stage ---- */

static IrVec read_varying(Lowering *lowering, IrSemantic semantic)
{
    Program *program = lowering->program;
    int index = 0;
    while (index < program->varyings.count && !same_semantic(program->varyings.items[index].semantic, semantic))
        index++;
    if (index == program->varyings.count) {
        bool color = semantic.usage == EFG_USAGE_COLOR;
        LIST_PUSH(lowering->arena, program->varyings, (Varying){semantic, color && lowering->key->flat_shading});
    }
    return ir_input(lowering->builder, semantic_of(LOWERED_VARYING, index));
}

/* What the vertex stage passes on, with `missing` in each lane that it does not write. */
static IrVec interpolant(Lowering *lowering, IrSemantic semantic, double missing)
{
    IrVec value = ir_splat(ir_constant(lowering->builder, missing), 4);
    IR_EACH (instr, &lowering->vertex->body) {
        if (instr->op != IR_OUTPUT || !same_semantic(instr->semantic, semantic))
            continue;
        IrVec varying = read_varying(lowering, semantic);
        for (int i = 0; i < 4; i++)
            if (is_written(lowering->vertex, instr->args[0].lanes[i]))
                value.lanes[i] = varying.lanes[i];
    }
    return value;
}

static IrVec pixel_position(Lowering *lowering)
{
    IrBuilder *builder = lowering->builder;
    IrVec at = first_lanes(ir_input(builder, semantic_of(LOWERED_FRAGMENT_COORD, 0)), 2);
    if (lowering->key->bottom_up)
        at.lanes[1] = ir_sub(builder, one_lane(ir_state(builder, LOWER_STATE_TARGET), 2), one_lane(at, 1)).lanes[0];
    return ir_concat(ir_unary(builder, IR_FLOOR, at), ir_splat(ir_constant(builder, 0), 2));
}

static IrVec sprite_coordinate(Lowering *lowering)
{
    IrBuilder *builder = lowering->builder;
    IrVec at = ir_input(builder, semantic_of(LOWERED_POINT_COORD, 0));
    if (!lowering->key->bottom_up)
        at.lanes[1] = ir_sub(builder, ir_number(builder, 1), one_lane(at, 1)).lanes[0];
    return (IrVec){{at.lanes[0], at.lanes[1], ir_constant(builder, 0), ir_constant(builder, 1)}};
}

static IrVec texture_coordinate(Lowering *lowering, IrSemantic semantic)
{
    if (lowering->key->points && lowering->key->point_sprites)
        return sprite_coordinate(lowering);
    IrVec value = interpolant(lowering, semantic, 0);
    const Shader *shader = lowering->source.shader;
    int divisor = semantic.index < LOWER_PIXEL_SAMPLERS ? lowering->key->samplers[semantic.index].projected : 0;
    if (divisor && shader && shader->profile <= PROFILE_PS_1_3)
        value = ir_binary(lowering->builder, IR_DIV, value, one_lane(value, divisor - 1));
    return value;
}

IrVec lower_pixel_input(Lowering *lowering, IrSemantic semantic)
{
    IrBuilder *builder = lowering->builder;
    if (semantic.usage == EFG_USAGE_VPOS)
        return pixel_position(lowering);
    if (semantic.usage == EFG_USAGE_TEXCOORD)
        return texture_coordinate(lowering, semantic);
    if (semantic.usage == EFG_USAGE_VFACE) {
        IrVec front = ir_to_bool(builder, one_lane(ir_input(builder, semantic_of(LOWERED_FRONT_FACING, 0)), 0));
        return ir_splat(ir_select(builder, front, ir_number(builder, 1), ir_number(builder, -1)).lanes[0], 4);
    }
    bool white = semantic.usage == EFG_USAGE_COLOR && semantic.index == 0 && !lowering->shader_model_3;
    return interpolant(lowering, semantic, white ? 1 : 0);
}

static void clip_by_discard(Lowering *lowering)
{
    for (int first = 0; first < LOWER_CLIP_PLANES; first += 4) {
        IrVec distances = {{0}};
        for (int i = 0; i < 4; i++) {
            IrSemantic semantic = semantic_of(CLIP_VARYING_USAGE, FIRST_CLIP_VARYING + first / 4);
            if (lowering->key->clip_planes >> (first + i) & 1)
                distances = ir_concat(distances, one_lane(read_varying(lowering, semantic), i));
        }
        if (distances.lanes[0])
            ir_kill(lowering->builder, distances);
    }
}

/* Direct3D compares alpha as the eight bits that the reference has. */
static void test_alpha(Lowering *lowering, IrVec alpha)
{
    /* By D3DCMPFUNC, from LESS on: the comparison that fails the pixel, and whether alpha is its second argument. */
    static const struct {
        IrOp op;
        bool swapped;
    } FAILS[] = {{IR_GE, false}, {IR_NE, false}, {IR_LT, true}, {IR_GE, true}, {IR_EQ, false}, {IR_LT, false}};
    IrBuilder *builder = lowering->builder;
    int function = lowering->key->alpha_test;
    if (function == EFG_CMP_NEVER)
        ir_kill(builder, ir_number(builder, -1));
    if (function <= EFG_CMP_NEVER || function >= EFG_CMP_ALWAYS)
        return;
    alpha = ir_round(builder, ir_mul(builder, saturated(builder, alpha), ir_number(builder, 255)));
    IrVec reference = one_lane(ir_state(builder, LOWER_STATE_ALPHA_TEST), 0);
    int row = function - EFG_CMP_NEVER - 1;
    IrVec fails = FAILS[row].swapped ? ir_binary(builder, FAILS[row].op, reference, alpha)
                                     : ir_binary(builder, FAILS[row].op, alpha, reference);
    ir_kill(builder, ir_unary(builder, IR_NEG, fails));
}

IrVec lower_exponential_fog(IrBuilder *builder, IrVec thickness, bool squared)
{
    static const double LOG2_OF_E = 1.4426950408889634;
    return ir_unary(builder, IR_EXP2,
                    ir_scale(builder, squared ? ir_mul(builder, thickness, thickness) : thickness, -LOG2_OF_E));
}

/* How much of the pixel's own colour is left. */
static IrVec fog_factor(Lowering *lowering)
{
    IrBuilder *builder = lowering->builder;
    if (lowering->key->fog == LOWER_FOG_VERTEX)
        return one_lane(interpolant(lowering, semantic_of(EFG_USAGE_FOG, 0), 1), 0);
    IrVec state = ir_state(builder, LOWER_STATE_FOG), at = ir_input(builder, semantic_of(LOWERED_FRAGMENT_COORD, 0));
    IrVec depth = lowering->key->fog_from_w ? ir_unary(builder, IR_RCP, one_lane(at, 3)) : one_lane(at, 2);
    if (lowering->key->fog == LOWER_FOG_LINEAR) {
        IrVec end = one_lane(state, 1), span = ir_sub(builder, end, one_lane(state, 0));
        IrVec ramp = ir_unary(builder, IR_SAT, ir_binary(builder, IR_DIV, ir_sub(builder, end, depth), span));
        return ir_select(builder, ir_to_bool(builder, span), ramp, ir_binary(builder, IR_LT, depth, end));
    }
    IrVec thickness = ir_mul(builder, depth, one_lane(state, 2));
    return ir_unary(builder, IR_SAT, lower_exponential_fog(builder, thickness, lowering->key->fog == LOWER_FOG_EXP2));
}

static IrVec finish_first_color(Lowering *lowering, IrVec color)
{
    IrBuilder *builder = lowering->builder;
    test_alpha(lowering, one_lane(color, 3));
    if (lowering->key->fog && !lowering->shader_model_3) {
        IrVec fog = first_lanes(ir_state(builder, LOWER_STATE_FOG_COLOR), 3);
        IrVec own = lowering->source.shader ? first_lanes(color, 3) : saturated(builder, first_lanes(color, 3));
        color = ir_concat(ir_lerp(builder, fog, own, fog_factor(lowering)), one_lane(color, 3));
    }
    return lowering->key->srgb_write ? lower_encode_srgb(builder, color) : color;
}

void lower_pixel_epilogue(Lowering *lowering)
{
    if (lowering->key->clip_by_discard)
        clip_by_discard(lowering);
    for (int target = 0; target < COLOR_TARGETS; target++) {
        IrSemantic semantic = semantic_of(EFG_USAGE_COLOR, target);
        IrVec color = written_value(lowering, semantic);
        if (!color.lanes[0])
            continue;
        ir_output(lowering->builder, semantic, target == 0 ? finish_first_color(lowering, color) : color);
        lowering->program->colors_written |= 1U << target;
    }
    IrVec depth = written_value(lowering, semantic_of(EFG_USAGE_DEPTH, 0));
    lowering->program->writes_depth = depth.lanes[0] != 0;
    if (depth.lanes[0])
        ir_output(lowering->builder, semantic_of(EFG_USAGE_DEPTH, 0), saturated(lowering->builder, one_lane(depth, 0)));
}
