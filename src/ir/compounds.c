/* Operations that are spelled with others. */
#include "ir/builder.h"

IrVec ir_add(IrBuilder *builder, IrVec a, IrVec b)
{
    return ir_binary(builder, IR_ADD, a, b);
}

IrVec ir_sub(IrBuilder *builder, IrVec a, IrVec b)
{
    return ir_add(builder, a, ir_unary(builder, IR_NEG, b));
}

IrVec ir_mul(IrBuilder *builder, IrVec a, IrVec b)
{
    return ir_binary(builder, IR_MUL, a, b);
}

IrVec ir_scale(IrBuilder *builder, IrVec a, double factor)
{
    return ir_mul(builder, a, ir_number(builder, factor));
}

IrVec ir_mad(IrBuilder *builder, IrVec a, IrVec b, IrVec c)
{
    return ir_add(builder, ir_mul(builder, a, b), c);
}

IrVec ir_lerp(IrBuilder *builder, IrVec a, IrVec b, IrVec t)
{
    return ir_mad(builder, t, ir_sub(builder, b, a), a);
}

IrVec ir_length(IrBuilder *builder, IrVec a)
{
    return a.lanes[1] ? ir_unary(builder, IR_SQRT, ir_dot(builder, a, a)) : ir_unary(builder, IR_ABS, a);
}

IrVec ir_normalize(IrBuilder *builder, IrVec a)
{
    return ir_mul(builder, a, ir_unary(builder, IR_RSQ, ir_dot(builder, a, a)));
}

IrVec ir_cross(IrBuilder *builder, IrVec a, IrVec b)
{
    IrVec taken = ir_mul(builder, ir_swizzle(a, "zxy"), ir_swizzle(b, "yzx"));
    IrVec given = ir_mul(builder, ir_swizzle(a, "yzx"), ir_swizzle(b, "zxy"));
    return ir_sub(builder, given, taken);
}

IrVec ir_reflect(IrBuilder *builder, IrVec incident, IrVec normal)
{
    IrVec along = ir_dot(builder, incident, normal);
    return ir_mad(builder, normal, ir_unary(builder, IR_NEG, ir_add(builder, along, along)), incident);
}

IrVec ir_ceil(IrBuilder *builder, IrVec a)
{
    return ir_unary(builder, IR_NEG, ir_unary(builder, IR_FLOOR, ir_unary(builder, IR_NEG, a)));
}

IrVec ir_round(IrBuilder *builder, IrVec a)
{
    return ir_unary(builder, IR_FLOOR, ir_add(builder, a, ir_number(builder, 0.5)));
}

IrVec ir_to_bool(IrBuilder *builder, IrVec a)
{
    return ir_binary(builder, IR_NE, a, ir_number(builder, 0));
}

IrVec ir_lit(IrBuilder *builder, IrLane n_dot_l, IrLane n_dot_h, IrLane power)
{
    IrVec zero = ir_number(builder, 0), one = ir_number(builder, 1);
    IrVec facing = ir_binary(builder, IR_LT, zero, (IrVec){{n_dot_l, n_dot_h}});
    IrVec both = ir_binary(builder, IR_AND, ir_swizzle(facing, "x"), ir_swizzle(facing, "y"));
    IrVec diffuse = ir_binary(builder, IR_MAX, ir_scalar(n_dot_l), zero);
    IrVec specular = ir_select(builder, both, ir_binary(builder, IR_POW, ir_scalar(n_dot_h), ir_scalar(power)), zero);
    return (IrVec){{one.lanes[0], diffuse.lanes[0], specular.lanes[0], one.lanes[0]}};
}
