/* Preshader code as text. Inputs and outputs are both spelt c#, as in Microsoft's listings: a source is an input. */
#include "d3d9/container/preshader_code.h"
#include "d3d9/shader/disassemble.h"

static void list_register(Buffer *text, const Steps *steps, Cell cell)
{
    static const char *const PREFIXES[BANK_COUNT] = {[BANK_LITERAL] = "l", [BANK_INPUT] = "c", [BANK_FLOAT] = "c",
                                                     [BANK_BOOL] = "b",    [BANK_INT] = "i",   [BANK_TEMP] = "r"};
    if (cell.bank == BANK_VARYING)
        buffer_text(text, cell.offset < 4 ? "vPos" : "vPSize");
    else if (cell.bank == BANK_FLOAT && steps->version == TEXTURE_SHADER_VERSION)
        buffer_format(text, "oC%d", cell.offset / 4);
    else
        buffer_format(text, "%s%d", PREFIXES[cell.bank], cell.offset / 4);
}

static void list_literals(Buffer *text, const Steps *steps, int offset, int width)
{
    for (int i = 0; i < width; i++) {
        buffer_text(text, i ? ", " : "(");
        buffer_float(text, (float)steps_literal(steps, offset + i));
    }
    buffer_char(text, ')');
}

static void list_operand(Buffer *text, const Steps *steps, StepOperand operand, int width)
{
    if (operand.cell.bank == BANK_LITERAL && !operand.index.bank) {
        list_literals(text, steps, operand.cell.offset, width);
        return;
    }
    list_register(text, steps, operand.cell);
    if (operand.index.bank) {
        buffer_char(text, '[');
        list_operand(text, steps, (StepOperand){.cell = operand.index}, 1);
        buffer_char(text, ']');
    }
    if (width == 4 && operand.cell.offset % 4 == 0)
        return;
    buffer_char(text, '.');
    for (int i = 0; i < width; i++)
        buffer_char(text, "xyzw"[(operand.cell.offset + i) % 4]);
}

static void list_step(Buffer *text, const Steps *steps, const Step *step)
{
    buffer_format(text, "%s ", STEP_INFO[step->op].spelling);
    list_operand(text, steps, (StepOperand){.cell = step->dest}, step_dest_width(step));
    for (int i = 0; i < step->source_count; i++) {
        buffer_text(text, ", ");
        list_operand(text, steps, step->sources[i], step_source_width(step, i));
    }
    buffer_char(text, '\n');
}

void preshader_list(Arena *work, Buffer *text, Reader code, int indent)
{
    Steps steps = steps_open(code);
    if (!steps.version)
        return;
    if (steps.table.size) {
        ConstantTable table = constant_table_read(work, steps.table, true, NULL);
        constant_table_list(text, &table, indent);
    }
    bool fills_texture = steps.version == TEXTURE_SHADER_VERSION;
    const char *margin = fills_texture ? "    " : "//   ";
    buffer_format(text, "%*s%s%s\n", indent, "", margin, fills_texture ? "tx_1_0" : "preshader");
    for (int i = 0; i < steps.count; i++) {
        Step step;
        steps_next(&steps, &step);
        buffer_format(text, "%*s%s", indent, "", margin);
        list_step(text, &steps, &step);
    }
    buffer_format(text, "\n%*s// approximately %d instruction%s used\n", indent, "", steps.count,
                  steps.count == 1 ? "" : "s");
}
