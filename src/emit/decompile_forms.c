/* HLSL's form for each instruction. */
#include "emit/decompiler.h"

static const char *const FUNCTIONS[IR_OP_COUNT] = {
    [IR_ABS] = "abs($f0)",          [IR_SAT] = "saturate($f0)", [IR_SIGN] = "sign($f0)",    [IR_FRAC] = "frac($f0)",
    [IR_FLOOR] = "floor($f0)",      [IR_TRUNC] = "trunc($f0)",  [IR_RSQ] = "rsqrt($f0)",    [IR_SQRT] = "sqrt($f0)",
    [IR_EXP2] = "exp2($f0)",        [IR_LOG2] = "log2($f0)",    [IR_SIN] = "sin($f0)",      [IR_COS] = "cos($f0)",
    [IR_ASIN] = "asin($f0)",        [IR_ACOS] = "acos($f0)",    [IR_ATAN] = "atan($f0)",    [IR_DDX] = "ddx($f0)",
    [IR_DDY] = "ddy($f0)",          [IR_MIN] = "min($f0, $s1)", [IR_MAX] = "max($f0, $s1)", [IR_POW] = "pow($f0, $s1)",
    [IR_ATAN2] = "atan2($f0, $f1)", [IR_DOT] = "dot($f0, $f1)", [IR_NOISE] = "noise($f0)",  [IR_KILL] = "clip($f0)",
};

/* The IR's roots and powers are of magnitudes, and so are a shader's; but fxc's preshaders and its folding are not. */
static const char *const OF_MAGNITUDE[IR_OP_COUNT] = {
    [IR_RSQ] = "rsqrt(abs($f0))",
    [IR_SQRT] = "sqrt(abs($f0))",
    [IR_LOG2] = "log2(abs($f0))",
    [IR_POW] = "pow(abs($f0), $s1)",
};

int port_width(const Writer *writer, const IrInstr *port)
{
    const Function *function = writer->user;
    efg_usage usage = port->semantic.usage;
    bool output = port->op == IR_OUTPUT, pixel = writer->shader->stage == EFG_STAGE_PIXEL;
    if (usage == EFG_USAGE_VFACE || (output && (usage == EFG_USAGE_PSIZE || (pixel && usage == EFG_USAGE_DEPTH))))
        return 1;
    if (usage == EFG_USAGE_VPOS)
        return 2;
    if (output && (pixel || (usage == EFG_USAGE_POSITION && !port->semantic.index)))
        return 4;
    if (output && usage == EFG_USAGE_FOG && function->shader->profile != PROFILE_VS_3_0)
        return 1;
    int width = output ? ir_width(port->args[0]) : 4;
    while (width > 1 && (output ? ir_op_of(writer->shader, port->args[0].lanes[width - 1]) == IR_UNDEFINED
                                : !function->uses[ir_lane(port, width - 1)]))
        width--;
    return width;
}

static void describe_output(Writer *writer, const IrInstr *instr, Form *form)
{
    const Function *function = writer->user;
    if (!function->shader) {
        form->arg_count = instr == function->returned;
        return;
    }
    IrVec value = instr->args[0];
    int width = port_width(writer, instr);
    for (int i = 0; i < 4; i++)
        value.lanes[i] = i >= width ? 0 : value.lanes[i] ? value.lanes[i] : value.lanes[i - 1];
    form_take(writer, form, 1, &value);
    if (instr != function->returned)
        form->text = arena_format(writer->arena, "%s = $f0", function->names[instr->id]);
}

const char *register_name(Arena *arena, efg_stage stage, char set, int index)
{
    return arena_format(arena, index < 0 ? "%s_%c" : "%s_%c%d", stage == EFG_STAGE_VERTEX ? "vs" : "ps", set, index);
}

static void describe_register(Writer *writer, const IrInstr *instr, Form *form)
{
    const Function *function = writer->user;
    efg_stage stage = writer->shader->stage;
    int slot = instr->read.slot;
    if (slot >= IR_BOOL_REGISTERS) {
        form->text = register_name(writer->arena, stage, 'b', slot - IR_BOOL_REGISTERS);
        form->type = SCALAR_BOOL;
        form->width = 1;
    } else if (slot >= IR_INT_REGISTERS) {
        form->text = register_name(writer->arena, stage, 'i', slot - IR_INT_REGISTERS);
        form->type = SCALAR_INT;
    } else if (function->registers_in_array) {
        form->text = arena_format(writer->arena, instr->op == IR_REGISTER ? "%s[%d]" : "%s[$i0 + %d]",
                                  register_name(writer->arena, stage, 'c', -1), slot);
    } else {
        form->text = register_name(writer->arena, stage, 'c', slot);
    }
}

static void describe_sample(Writer *writer, const IrInstr *instr, Form *form)
{
    static const char *const KINDS[] = {"tex2D", "texCUBE", "tex3D"}, *const WAYS[] = {"", "proj", "bias", "lod",
                                                                                       "grad"};
    const Function *function = writer->user;
    const SamplerBinding *binding = function->shader->samplers.items;
    while (!ir_equals(writer->shader, instr->args[0].lanes[0], binding->unit))
        binding++;
    const Object *object =
        binding->object == NO_OBJECT ? NULL : &function->decompiler->effect->objects.items[binding->object];
    bool line = object && object->type == EFG_TYPE_SAMPLER_1D;
    Buffer text = {.arena = writer->arena};
    buffer_format(&text, "%s%s(", line ? "tex1D" : KINDS[instr->texture], WAYS[instr->op - IR_SAMPLE]);
    if (object && object->parameter != NO_PARAMETER)
        write_object_path(function->decompiler, &text, binding->object);
    else
        buffer_text(&text, register_name(writer->arena, writer->shader->stage, 's', binding->unit));
    buffer_text(&text, instr->op == IR_SAMPLE_GRAD ? ", $f0, $f1, $f2)" : ", $f0)");

    IrVec args[3];
    bool four_lanes = instr->op != IR_SAMPLE && instr->op != IR_SAMPLE_GRAD;
    for (int i = 1; i < instr->arg_count; i++)
        args[i - 1] = ir_swizzle(instr->args[i], four_lanes                         ? "xyzw"
                                                 : line                             ? "x"
                                                 : instr->texture == EFG_TEXTURE_2D ? "xy"
                                                                                    : "xyz");
    form_take(writer, form, instr->arg_count - 1, args);
    form->text = buffer_string(&text);
    form->hint = "texel";
}

static void describe_pick(Writer *writer, const IrInstr *instr, Form *form)
{
    const char *table = writer_new_name(writer, "table");
    form->before = arena_format(writer->arena, "const $R %s[%d] = {$*1}", table, instr->arg_count - 1);
    form->text = arena_format(writer->arena, "%s[$i0]", table);
    form->stays = true;
}

static bool is_uniform_and_signed(const IrShader *shader, IrVec vec)
{
    for (int i = 0; i < ir_width(vec); i++)
        if (ir_is_uniform(shader, vec.lanes[i]) && shader->facts[vec.lanes[i]].low < 0)
            return true;
    return false;
}

static void describe(Writer *writer, const IrInstr *instr, Form *form)
{
    IrOp op = instr->op;
    if (op == IR_INPUT) {
        form->text = ((const Function *)writer->user)->names[instr->id];
        form->width = port_width(writer, instr);
    } else if (op == IR_OUTPUT) {
        describe_output(writer, instr, form);
    } else if (op == IR_PARAM || op == IR_PARAM_AT) {
        describe_parameter(writer, instr, form);
    } else if (op == IR_REGISTER || op == IR_REGISTER_AT) {
        describe_register(writer, instr, form);
    } else if (ir_op_is(op, IR_SAMPLES)) {
        describe_sample(writer, instr, form);
    } else if (op == IR_PICK) {
        describe_pick(writer, instr, form);
    } else if (!describe_matrix_product(writer, instr, form) && !describe_idiom(writer, instr, form) &&
               !describe_operator(writer, instr, form)) {
        bool magnitude = OF_MAGNITUDE[op] && is_uniform_and_signed(writer->shader, instr->args[0]);
        form->text = magnitude ? OF_MAGNITUDE[op] : FUNCTIONS[op];
        form->type = op == IR_SIGN ? SCALAR_INT : SCALAR_FLOAT;
    }
}

const Language HLSL = {
    .describe = describe,
    .types = {{"float", "float2", "float3", "float4"},
              {"bool", "bool2", "bool3", "bool4"},
              {"int", "int2", "int3", "int4"}},
    .infinity = "1.#INF",
    .like_hlsl = true,
    .longest = 56,
};
