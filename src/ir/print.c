/* The IR as text, for tests and debugging. Leaves are spelled out where they are used. */
#include "ir/ir.h"

const char *ir_usage_name(efg_usage usage)
{
    static const char *const NAMES[] = {[EFG_USAGE_POSITION] = "POSITION",
                                        [EFG_USAGE_BLENDWEIGHT] = "BLENDWEIGHT",
                                        [EFG_USAGE_BLENDINDICES] = "BLENDINDICES",
                                        [EFG_USAGE_NORMAL] = "NORMAL",
                                        [EFG_USAGE_PSIZE] = "PSIZE",
                                        [EFG_USAGE_TEXCOORD] = "TEXCOORD",
                                        [EFG_USAGE_TANGENT] = "TANGENT",
                                        [EFG_USAGE_BINORMAL] = "BINORMAL",
                                        [EFG_USAGE_TESSFACTOR] = "TESSFACTOR",
                                        [EFG_USAGE_POSITIONT] = "POSITIONT",
                                        [EFG_USAGE_COLOR] = "COLOR",
                                        [EFG_USAGE_FOG] = "FOG",
                                        [EFG_USAGE_DEPTH] = "DEPTH",
                                        [EFG_USAGE_SAMPLE] = "SAMPLE",
                                        [EFG_USAGE_VPOS] = "VPOS",
                                        [EFG_USAGE_VFACE] = "VFACE"};
    return NAMES[usage];
}

static void print_detail(Buffer *text, const IrInstr *instr)
{
    static const char *const TEXTURES[] = {"2d", "cube", "volume"}, *const HINTS[] = {"", " [flat]", " [keep]"};
    if (instr->op == IR_INPUT || instr->op == IR_OUTPUT)
        buffer_format(text, "(%s%d)", ir_usage_name(instr->semantic.usage), instr->semantic.index);
    else if (instr->op == IR_PARAM || instr->op == IR_PARAM_AT)
        buffer_format(text, "(%d, %d)", instr->read.parameter, instr->read.slot);
    else if (instr->op == IR_REGISTER || instr->op == IR_REGISTER_AT || instr->op == IR_STATE)
        buffer_format(text, "(%d)", instr->read.slot);
    else if (instr->op == IR_JOIN)
        buffer_format(text, " %d", instr->join.index);
    else if (instr->op == IR_IF || instr->op == IR_LOOP)
        buffer_text(text, HINTS[instr->flow->hint]);
    else if (ir_op_is(instr->op, IR_SAMPLES))
        buffer_format(text, "(%s)", TEXTURES[instr->texture]);
}

/* Prints lanes of one value from `first` on, and returns how many. */
static int print_run(Buffer *text, const IrShader *shader, IrVec vec, int first)
{
    const IrInstr *def = ir_def(shader, vec.lanes[first]);
    if (def->op == IR_CONSTANT) {
        buffer_float(text, (float)def->constant);
    } else if (ir_op_is(def->op, IR_LEAF)) {
        buffer_text(text, IR_OP_INFO[def->op].spelling);
        print_detail(text, def);
    } else {
        buffer_format(text, "%%%u", def->id);
    }
    if (def->width == 1)
        return 1;
    int end = first;
    buffer_char(text, '.');
    for (; end < 4 && vec.lanes[end] >> 2 == def->id; end++)
        buffer_char(text, "xyzw"[ir_component(vec.lanes[end])]);
    return end - first;
}

static void print_block(Buffer *text, const IrShader *shader, const IrBlock *block, int indent)
{
    IR_EACH (instr, block) {
        buffer_format(text, "%*s", indent, "");
        if (instr->width)
            buffer_format(text, "%%%u = ", instr->id);
        buffer_text(text, IR_OP_INFO[instr->op].spelling);
        print_detail(text, instr);
        for (int arg = 0; arg < instr->arg_count; arg++) {
            buffer_text(text, arg ? "," : "");
            for (int i = 0; i < ir_width(instr->args[arg]); i += print_run(text, shader, instr->args[arg], i))
                buffer_char(text, ' ');
        }
        buffer_format(text, "%s%s\n", instr->name ? " ; " : "", instr->name ? instr->name : "");
        if (instr->op == IR_IF || instr->op == IR_LOOP)
            print_block(text, shader, &instr->flow->blocks[0], indent + 4);
        if (instr->op == IR_IF) {
            buffer_format(text, "%*selse\n", indent, "");
            print_block(text, shader, &instr->flow->blocks[1], indent + 4);
        }
    }
}

void ir_print(Buffer *text, const IrShader *shader)
{
    print_block(text, shader, &shader->body, 0);
}
