/* The intrinsics, each in the arithmetic that fxc gives it. */
#include "hlsl/intrinsics.h"

#include "hlsl/lower.h"

#include <math.h>

#define PI 3.14159265358979323846
#define LN_2 0.69314718055994530942
#define LN_10 2.30258509299404568402

static IrOp op_of(const IntrinsicCall *call)
{
    return call->expression->intrinsic->op;
}

static IrVec is_not_negative(IrBuilder *builder, IrVec value)
{
    return ir_binary(builder, IR_GE, value, ir_number(builder, 0));
}

static IrVec signed_as(IrBuilder *builder, IrVec sign, IrVec value)
{
    return ir_select(builder, is_not_negative(builder, sign), value, ir_unary(builder, IR_NEG, value));
}

/* A result that is an error if the shader uses it. */
static IrVec wrong_stage(const IntrinsicCall *call, int width, const char *rule)
{
    const Expression *expression = call->expression;
    Fault fault = {expression->pos, CODE_WRONG_STAGE, "'", expression->intrinsic->name, rule};
    return ir_splat(make_fault(call->lowerer, fault), width);
}

static bool is_in_stage(const IntrinsicCall *call, efg_stage stage)
{
    return call->builder->shader->stage == stage;
}

/* Defines an intrinsic that is one expression of `builder` and its arguments `a`, `b` and `c`. */
#define FORMULA(name, value) \
    static IrVec build_##name(IntrinsicCall *call) \
    { \
        IrBuilder *builder = call->builder; \
        IrVec a = call->args[0], b = call->args[1], c = call->args[2]; \
        (void)a, (void)b, (void)c; \
        return value; \
    }

FORMULA(op, ir_lanewise(builder, op_of(call), call->args))
FORMULA(ceil, ir_ceil(builder, a))
FORMULA(round, ir_round(builder, a))
FORMULA(clamp, ir_binary(builder, IR_MIN, ir_binary(builder, IR_MAX, a, b), c))
FORMULA(step, ir_binary(builder, IR_GE, b, a))
FORMULA(lerp, ir_lerp(builder, a, b, c))
FORMULA(mad, ir_mad(builder, a, b, c))
FORMULA(degrees, ir_scale(builder, a, 180 / PI))
FORMULA(radians, ir_scale(builder, a, PI / 180))
FORMULA(exp, ir_unary(builder, IR_EXP2, ir_scale(builder, a, 1 / LN_2)))
FORMULA(ldexp, ir_mul(builder, a, ir_unary(builder, IR_EXP2, b)))
FORMULA(log, ir_scale(builder, ir_unary(builder, IR_LOG2, a), LN_2))
FORMULA(log10, ir_scale(builder, ir_unary(builder, IR_LOG2, a), LN_2 / LN_10))
FORMULA(dot, ir_dot(builder, a, b))
FORMULA(cross, ir_cross(builder, a, b))
FORMULA(length, ir_width(a) > 1 ? ir_length(builder, a) : ir_unary(builder, IR_ABS, a))
FORMULA(normalize, ir_width(a) > 1 ? ir_normalize(builder, a) : ir_unary(builder, IR_SIGN, a))
FORMULA(reflect, ir_reflect(builder, a, b))
FORMULA(lit, ir_lit(builder, a.lanes[0], b.lanes[0], c.lanes[0]))
FORMULA(color_bytes, ir_scale(builder, ir_swizzle(a, "zyxw"), 255.001953))
/* fxc takes every number in these shader models to be finite. */
FORMULA(never, ir_splat(ir_constant(builder, 0), ir_width(a)))
FORMULA(always, ir_splat(ir_constant(builder, 1), ir_width(a)))

static IrVec build_asfloat(IntrinsicCall *call)
{
    Scalar given = call->expression->arguments[0]->type->scalar;
    if (is_real(given) || given == SCALAR_LITERAL_INT)
        return call->args[0];
    return wrong_stage(call, ir_width(call->args[0]), "' of an integer needs shader model 4 or later");
}

static IrVec build_distance(IntrinsicCall *call)
{
    call->args[0] = ir_sub(call->builder, call->args[0], call->args[1]);
    return build_length(call);
}

static IrVec build_tan(IntrinsicCall *call)
{
    IrVec sine = ir_unary(call->builder, IR_SIN, call->args[0]);
    return ir_binary(call->builder, IR_DIV, sine, ir_unary(call->builder, IR_COS, call->args[0]));
}

static IrVec build_sincos(IntrinsicCall *call)
{
    call->args[1] = ir_unary(call->builder, IR_SIN, call->args[0]);
    return call->args[2] = ir_unary(call->builder, IR_COS, call->args[0]);
}

/* e^x + sign * e^-x */
static IrVec hyperbolic_sum(IntrinsicCall *call, double sign)
{
    IrBuilder *builder = call->builder;
    IrVec power = ir_scale(builder, call->args[0], 1 / LN_2), rising = ir_unary(builder, IR_EXP2, power);
    return ir_add(builder, rising,
                  ir_scale(builder, ir_unary(builder, IR_EXP2, ir_unary(builder, IR_NEG, power)), sign));
}

FORMULA(sinh, ir_scale(builder, hyperbolic_sum(call, -1), 0.5))
FORMULA(cosh, ir_scale(builder, hyperbolic_sum(call, 1), 0.5))

static IrVec build_tanh(IntrinsicCall *call)
{
    IrVec difference = hyperbolic_sum(call, -1);
    return ir_binary(call->builder, IR_DIV, difference, hyperbolic_sum(call, 1));
}

static IrVec build_fmod(IntrinsicCall *call)
{
    IrBuilder *builder = call->builder;
    IrVec quotient = ir_binary(builder, IR_DIV, call->args[0], call->args[1]);
    IrVec fraction = ir_unary(builder, IR_FRAC, ir_unary(builder, IR_ABS, quotient));
    return ir_mul(builder, signed_as(builder, quotient, fraction), call->args[1]);
}

static IrVec build_modf(IntrinsicCall *call)
{
    call->args[1] = ir_unary(call->builder, IR_TRUNC, call->args[0]);
    return ir_sub(call->builder, call->args[0], call->args[1]);
}

static IrVec build_frexp(IntrinsicCall *call)
{
    IrBuilder *builder = call->builder;
    IrVec value = call->args[0], is_zero = ir_binary(builder, IR_EQ, value, ir_number(builder, 0));
    IrVec size = ir_add(builder, ir_unary(builder, IR_ABS, value), is_zero);
    call->args[1] = ir_ceil(builder, ir_unary(builder, IR_LOG2, size));
    return ir_binary(builder, IR_DIV, value, ir_unary(builder, IR_EXP2, call->args[1]));
}

static IrVec build_smoothstep(IntrinsicCall *call)
{
    IrBuilder *builder = call->builder;
    IrVec range = ir_sub(builder, call->args[1], call->args[0]);
    IrVec t =
        ir_unary(builder, IR_SAT, ir_binary(builder, IR_DIV, ir_sub(builder, call->args[2], call->args[0]), range));
    IrVec slope = ir_scale(builder, t, -2);
    slope = ir_add(builder, slope, ir_number(builder, 3));
    return ir_mul(builder, slope, ir_mul(builder, t, t));
}

/* Whether fxc multiplies a power out, which it does where that takes no more instructions than logarithms would. It
 * matters beyond speed, as only then does an odd power keep the sign of its base. */
static bool is_multiplied_out(double exponent, int width)
{
    if (exponent != floor(exponent) || exponent == 0 || fabs(exponent) > 1024)
        return false;
    int instructions = exponent < 0 ? width : 0;
    for (int rest = (int)fabs(exponent); rest > 1; rest >>= 1)
        instructions += 1 + (rest & 1);
    return instructions <= 2 * width + 1;
}

static IrVec build_pow(IntrinsicCall *call)
{
    IrBuilder *builder = call->builder;
    IrVec base = call->args[0], exponents = call->args[1];
    double exponent = 0;
    /* Of constants, any whole power keeps the sign. */
    int width = ir_is_constant(builder->shader, base.lanes[0], NULL) ? INT16_MAX : ir_width(base);
    if (!ir_same(exponents, ir_splat(exponents.lanes[0], ir_width(base))) ||
        !ir_is_constant(builder->shader, exponents.lanes[0], &exponent) || !is_multiplied_out(exponent, width))
        return ir_binary(builder, IR_POW, base, exponents);
    IrVec product = {{0}};
    for (int rest = (int)fabs(exponent); rest; rest >>= 1) {
        if (rest & 1)
            product = product.lanes[0] ? ir_mul(builder, product, base) : base;
        if (rest > 1)
            base = ir_mul(builder, base, base);
    }
    return exponent < 0 ? ir_unary(builder, IR_RCP, product) : product;
}

static IrVec build_faceforward(IntrinsicCall *call)
{
    IrBuilder *builder = call->builder;
    IrVec faces_away = is_not_negative(builder, ir_dot(builder, call->args[1], call->args[2]));
    return ir_select(builder, faces_away, ir_unary(builder, IR_NEG, call->args[0]), call->args[0]);
}

static IrVec build_refract(IntrinsicCall *call)
{
    IrBuilder *builder = call->builder;
    IrVec incident = call->args[0], normal = call->args[1], ratio = call->args[2], one = ir_number(builder, 1);
    IrVec cosine = ir_dot(builder, incident, normal);
    IrVec sine_squared = ir_sub(builder, one, ir_mul(builder, cosine, cosine));
    IrVec k = ir_sub(builder, one, ir_mul(builder, ir_mul(builder, ratio, ratio), sine_squared));
    IrVec passes = is_not_negative(builder, k);
    ratio = ir_mul(builder, ratio, passes);
    IrVec bend = ir_mad(builder, ratio, cosine, ir_unary(builder, IR_SQRT, ir_mul(builder, k, passes)));
    IrVec across = ir_mul(builder, bend, normal);
    return ir_sub(builder, ir_mul(builder, ratio, incident), across);
}

static IrVec build_dst(IntrinsicCall *call)
{
    IrVec a = call->args[0], b = call->args[1];
    IrLane distance = ir_mul(call->builder, ir_scalar(a.lanes[1]), ir_scalar(b.lanes[1])).lanes[0];
    return (IrVec){{ir_constant(call->builder, 1), distance, a.lanes[2], b.lanes[3]}};
}

/* any with IR_OR, all with IR_AND */
static IrVec build_reduction(IntrinsicCall *call)
{
    IrBuilder *builder = call->builder;
    int size = call->expression->arguments[0]->type->size;
    IrVec result = ir_number(builder, op_of(call) == IR_AND);
    for (int i = 0; i < size; i += 4) {
        IrVec part = gather(call->whole[0] + i, MIN(size - i, 4), 1);
        if (op_of(call) == IR_AND)
            part = ir_binary(builder, IR_EQ, part, ir_number(builder, 0));
        IrVec sum = ir_width(part) > 1 ? ir_dot(builder, part, part) : part;
        IrVec holds = ir_binary(builder, op_of(call) == IR_AND ? IR_EQ : IR_NE, sum, ir_number(builder, 0));
        result = ir_binary(builder, op_of(call), result, holds);
    }
    call->result[0] = result.lanes[0];
    return result;
}

static IrVec build_clip(IntrinsicCall *call)
{
    lower_kill(call->lowerer, call->args[0]);
    return call->args[0];
}

static IrVec gradient(IntrinsicCall *call, IrOp op)
{
    if (is_in_stage(call, EFG_STAGE_VERTEX))
        return wrong_stage(call, ir_width(call->args[0]), "' cannot be used in a vertex shader");
    return ir_unary(call->builder, op, call->args[0]);
}

static IrVec build_gradient(IntrinsicCall *call)
{
    return gradient(call, op_of(call));
}

static IrVec build_fwidth(IntrinsicCall *call)
{
    IrVec across = ir_unary(call->builder, IR_ABS, gradient(call, IR_DDX));
    return ir_add(call->builder, across, ir_unary(call->builder, IR_ABS, gradient(call, IR_DDY)));
}

static IrVec build_noise(IntrinsicCall *call)
{
    if (!is_in_stage(call, EFG_STAGE_TEXTURE))
        return wrong_stage(call, 1, "' can only be used in a texture shader");
    return ir_noise(call->builder, call->args[0]);
}

static IrVec build_sample(IntrinsicCall *call)
{
    const Intrinsic *row = call->expression->intrinsic;
    double object = 0;
    if (is_in_stage(call, EFG_STAGE_TEXTURE))
        return wrong_stage(call, 4, "' can only be used in a vertex or pixel shader");
    if (is_in_stage(call, EFG_STAGE_VERTEX) && row->op != IR_SAMPLE_LOD)
        return wrong_stage(call, 4, "' cannot be used in a vertex shader, which must give the level, as with tex2Dlod");
    if (ir_is_constant(call->builder->shader, call->args[0].lanes[0], &object) && object < 0) {
        Fault fault = {call->expression->pos, CODE_SAMPLER_NOT_UNIFORM, "the sampler of '", row->name,
                       "' must come from a uniform global"};
        return ir_splat(make_fault(call->lowerer, fault), 4);
    }
    /* A 1D texture is a 2D one, and fxc gives it the coordinate twice. */
    for (int i = 1; row->takes[i]; i++)
        if (ir_width(call->args[i]) == 1)
            call->args[i] = ir_splat(call->args[i].lanes[0], 2);
    char kind = row->takes[0];
    return ir_sample(call->builder, row->op,
                     kind == 'C'   ? EFG_TEXTURE_CUBE
                     : kind == 'V' ? EFG_TEXTURE_VOLUME
                                   : EFG_TEXTURE_2D,
                     call->args);
}

static IrVec build_pair(IntrinsicCall *call)
{
    double texture = 0, sampler = 0;
    if (!ir_is_constant(call->builder->shader, call->args[0].lanes[0], &texture) ||
        !ir_is_constant(call->builder->shader, call->args[1].lanes[0], &sampler) || texture < 0 || sampler < 0)
        job_fail(call->lowerer->job, call->expression->pos, CODE_SAMPLER_NOT_UNIFORM,
                 "a texture object and its sampler must be uniform globals, or their elements at literal indices");
    return ir_number(call->builder, paired_sampler(call->lowerer->unit, (int)sampler, (int)texture));
}

const Intrinsic PAIRING = {"Sample", "mm", '1', INTRINSIC_VARIES, IR_UNDEFINED, build_pair};

enum { INTS = INTRINSIC_KEEPS_INTS, VARIES = INTRINSIC_VARIES, WHOLE = INTRINSIC_WHOLE };

/* clang-format off */
#define SAMPLING(name, sampler, plain, width) \
    {name,        sampler plain,             '4', VARIES, IR_SAMPLE,      build_sample}, \
    {name,        sampler width width width, '4', VARIES, IR_SAMPLE_GRAD, build_sample}, \
    {name "bias", sampler "4",               '4', VARIES, IR_SAMPLE_BIAS, build_sample}, \
    {name "grad", sampler width width width, '4', VARIES, IR_SAMPLE_GRAD, build_sample}, \
    {name "lod",  sampler "4",               '4', VARIES, IR_SAMPLE_LOD,  build_sample}, \
    {name "proj", sampler "4",               '4', VARIES, IR_SAMPLE_PROJ, build_sample}

/* In the order of strcmp. */
static const Intrinsic INTRINSICS[] = {
    {"AllMemoryBarrier",                 "",    '-', 0, 0, NULL},
    {"AllMemoryBarrierWithGroupSync",    "",    '-', 0, 0, NULL},
    {"D3DCOLORtoUBYTE4",                 "4",   'I', 0, 0, build_color_bytes},
    {"DeviceMemoryBarrier",              "",    '-', 0, 0, NULL},
    {"DeviceMemoryBarrierWithGroupSync", "",    '-', 0, 0, NULL},
    {"GetRenderTargetSampleCount",       "",    'U', 0, 0, NULL},
    {"GetRenderTargetSamplePosition",    "1",   '2', 0, 0, NULL},
    {"GroupMemoryBarrier",               "",    '-', 0, 0, NULL},
    {"GroupMemoryBarrierWithGroupSync",  "",    '-', 0, 0, NULL},
    {"abort",        "",    '-', 0,            0,        NULL},
    {"abs",          "a",   'a', INTS,         IR_ABS,   build_op},
    {"acos",         "a",   'a', 0,            IR_ACOS,  build_op},
    {"all",          "m",   'b', INTS | WHOLE, IR_AND,   build_reduction},
    {"any",          "m",   'b', INTS | WHOLE, IR_OR,    build_reduction},
    {"asfloat",      "a",   'F', INTS,         0,        build_asfloat},
    {"asin",         "a",   'a', 0,            IR_ASIN,  build_op},
    {"asint",        "a",   'I', 0,            0,        NULL},
    {"asuint",       "a",   'U', 0,            0,        NULL},
    {"atan",         "a",   'a', 0,            IR_ATAN,  build_op},
    {"atan2",        "aa",  'a', 0,            IR_ATAN2, build_op},
    {"ceil",         "a",   'a', 0,            0,        build_ceil},
    {"clamp",        "aaa", 'a', INTS,         0,        build_clamp},
    {"clip",         "a",   '-', VARIES,       0,        build_clip},
    {"cos",          "a",   'a', 0,            IR_COS,   build_op},
    {"cosh",         "a",   'a', 0,            0,        build_cosh},
    {"countbits",    "a",   'U', 0,            0,        NULL},
    {"cross",        "33",  '3', 0,            0,        build_cross},
    {"ddx",          "a",   'a', VARIES,       IR_DDX,   build_gradient},
    {"ddx_coarse",   "a",   'a', 0,            0,        NULL},
    {"ddx_fine",     "a",   'a', 0,            0,        NULL},
    {"ddy",          "a",   'a', VARIES,       IR_DDY,   build_gradient},
    {"ddy_coarse",   "a",   'a', 0,            0,        NULL},
    {"ddy_fine",     "a",   'a', 0,            0,        NULL},
    {"degrees",      "a",   'a', 0,            0,        build_degrees},
    {"determinant",  "q",   '1', WHOLE,        0,        build_determinant},
    {"distance",     "vv",  '1', 0,            0,        build_distance},
    {"dot",          "vv",  '1', INTS,         0,        build_dot},
    {"dst",          "44",  '4', INTS,         0,        build_dst},
    {"exp",          "a",   'a', 0,            0,        build_exp},
    {"exp2",         "a",   'a', 0,            IR_EXP2,  build_op},
    {"f16tof32",     "a",   'a', 0,            0,        NULL},
    {"f32tof16",     "a",   'U', 0,            0,        NULL},
    {"faceforward",  "vvv", 'a', 0,            0,        build_faceforward},
    {"firstbithigh", "a",   'a', INTS,         0,        NULL},
    {"firstbitlow",  "a",   'a', INTS,         0,        NULL},
    {"floor",        "a",   'a', 0,            IR_FLOOR, build_op},
    {"fmod",         "aa",  'a', 0,            0,        build_fmod},
    {"frac",         "a",   'a', 0,            IR_FRAC,  build_op},
    {"frexp",        "ao",  'a', VARIES,       0,        build_frexp},
    {"fwidth",       "a",   'a', VARIES,       0,        build_fwidth},
    {"isfinite",     "a",   'B', 0,            0,        build_always},
    {"isinf",        "a",   'B', 0,            0,        build_never},
    {"isnan",        "a",   'B', 0,            0,        build_never},
    {"ldexp",        "aa",  'a', 0,            0,        build_ldexp},
    {"length",       "v",   '1', 0,            0,        build_length},
    {"lerp",         "aaa", 'a', 0,            0,        build_lerp},
    {"lit",          "sss", '4', 0,            0,        build_lit},
    {"log",          "a",   'a', 0,            0,        build_log},
    {"log10",        "a",   'a', 0,            0,        build_log10},
    {"log2",         "a",   'a', 0,            IR_LOG2,  build_op},
    {"mad",          "aaa", 'a', INTS,         0,        build_mad},
    {"max",          "aa",  'a', INTS,         IR_MAX,   build_op},
    {"min",          "aa",  'a', INTS,         IR_MIN,   build_op},
    {"modf",         "ao",  'a', VARIES,       0,        build_modf},
    {"mul",          "mm",  '*', INTS | WHOLE, 0,        build_mul},
    {"noise",        "v",   '1', VARIES,       0,        build_noise},
    {"normalize",    "v",   'a', 0,            0,        build_normalize},
    {"pow",          "aa",  'a', 0,            0,        build_pow},
    {"radians",      "a",   'a', 0,            0,        build_radians},
    {"rcp",          "a",   'a', 0,            IR_RCP,   build_op},
    {"reflect",      "vv",  'a', 0,            0,        build_reflect},
    {"refract",      "vv1", 'a', 0,            0,        build_refract},
    {"reversebits",  "a",   'U', 0,            0,        NULL},
    {"round",        "a",   'a', 0,            0,        build_round},
    {"rsqrt",        "a",   'a', 0,            IR_RSQ,   build_op},
    {"saturate",     "a",   'a', 0,            IR_SAT,   build_op},
    {"sign",         "a",   'I', INTS,         IR_SIGN,  build_op},
    {"sin",          "a",   'a', 0,            IR_SIN,   build_op},
    {"sincos",       "aoo", '-', VARIES,       0,        build_sincos},
    {"sinh",         "a",   'a', 0,            0,        build_sinh},
    {"smoothstep",   "aaa", 'a', 0,            0,        build_smoothstep},
    {"sqrt",         "a",   'a', 0,            IR_SQRT,  build_op},
    {"step",         "aa",  'a', 0,            0,        build_step},
    {"tan",          "a",   'a', 0,            0,        build_tan},
    {"tanh",         "a",   'a', 0,            0,        build_tanh},
    SAMPLING("tex1D", "L", "s", "1"),
    SAMPLING("tex2D", "P", "2", "2"),
    SAMPLING("tex3D", "V", "3", "3"),
    SAMPLING("texCUBE", "C", "3", "3"),
    {"transpose",    "m",   't', INTS | WHOLE, 0,        build_transpose},
    {"trunc",        "a",   'a', 0,            IR_TRUNC, build_op},
    {"",             "",    '-', 0,            0,        NULL}};
/* clang-format on */

const Intrinsic *intrinsic_named(const char *name)
{
    int low = 0, high = COUNT_OF(INTRINSICS) - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (strcmp(INTRINSICS[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return strcmp(INTRINSICS[low].name, name) == 0 ? &INTRINSICS[low] : NULL;
}

const Intrinsic *sampling_intrinsic(efg_type texture, const char *suffix)
{
    static const char *const names[] = {"tex1D", "tex2D", "tex3D", "texCUBE"};
    const char *name = names[texture - EFG_TYPE_TEXTURE_1D];
    const Intrinsic *row = intrinsic_named(name);
    while (strcmp(row->name + strlen(name), suffix) != 0)
        row++;
    return row;
}

/* Runs a function of any shape on each row or column. */
static void build_in_pieces(IntrinsicCall *call, IrLane *const *outputs)
{
    const Expression *expression = call->expression;
    Pieces pieces =
        split_value(call->builder->shader, expression->arguments[0]->type, call->whole, expression->argument_count);
    for (int piece = 0, at = 0; piece < pieces.count; piece++, at += pieces.stride) {
        for (int i = 0; i < expression->argument_count; i++)
            call->args[i] = gather(call->whole[i] + at, pieces.width, pieces.step);
        IrVec result = expression->intrinsic->build(call);
        if (expression->type->size)
            scatter(call->result + at, pieces.width, pieces.step, result);
        for (int i = 0; i < expression->argument_count; i++)
            if (outputs[i])
                scatter(outputs[i] + at, pieces.width, pieces.step, call->args[i]);
    }
}

static void store_output(Lowerer *lowerer, const Expression *target, const IrLane *lanes, const DataType *type)
{
    Path path;
    find_path(lowerer, target, &path);
    write_target(lowerer, target, &path, convert_lanes(lowerer, lanes, type, target->type));
}

const IrLane *apply_intrinsic(Lowerer *lowerer, const Expression *call, const IrLane *const *values)
{
    const Intrinsic *row = call->intrinsic;
    const DataType *first = call->arguments[0]->type;
    IntrinsicCall state = {.lowerer = lowerer, .builder = lowerer->builder, .expression = call};
    IrLane *outputs[MAX_INTRINSIC_ARGUMENTS] = {NULL};
    for (int i = 0; i < call->argument_count; i++) {
        if (row->takes[i] == 'o')
            outputs[i] = repeated_lane(lowerer, lowerer->undefined, first->size);
        state.whole[i] = outputs[i] ? outputs[i] : values[i];
    }
    state.result = new_lanes(lowerer, call->type->size);
    lowerer->builder->pos = call->pos;
    if (row->flags & INTRINSIC_WHOLE) {
        row->build(&state);
    } else if (row->takes[0] == 'a') {
        build_in_pieces(&state, outputs);
    } else {
        for (int i = 0; i < call->argument_count; i++)
            state.args[i] = gather(state.whole[i], call->arguments[i]->type->size, 1);
        scatter(state.result, call->type->size, 1, row->build(&state));
    }
    for (int i = 0; i < call->argument_count; i++)
        if (outputs[i])
            store_output(lowerer, call->arguments[i], outputs[i], first);
    return state.result;
}
