#include "ir/running.h"

static void read_value(void *user, const IrInstr *instr, int slot, double value[4])
{
    const Run *run = user;
    memcpy(value, instr->op == IR_INPUT ? run->inputs[instr->semantic.index] : run->slots[slot], sizeof(double[4]));
}

static void sample(void *user, const IrInstr *instr, int sampler, const double coordinate[4], double value[4])
{
    (void)user, (void)instr;
    for (int i = 0; i < 4; i++)
        value[i] = coordinate[i % 2] + sampler + i;
}

static void keep_output(void *user, const IrInstr *instr, const double value[4])
{
    memcpy(((Run *)user)->outputs[instr->semantic.index], value, sizeof(double[4]));
}

void run_shader(Job *job, const IrShader *shader, Run *run)
{
    double *workspace = NEW_ARRAY(&job->scratch, double, ir_workspace_size(shader));
    run->outcome = ir_evaluate(shader, &(IrEnvironment){read_value, sample, keep_output, .user = run}, workspace);
}

IrVec test_input(IrBuilder *builder, int index)
{
    return ir_input(builder, (IrSemantic){EFG_USAGE_TEXCOORD, index, .width = 4});
}

IrVec test_slot(IrBuilder *builder, int slot, IrLane offset)
{
    return ir_read(builder, IR_PARAM, (IrRead){0, slot, RUN_SLOTS, EFG_TYPE_FLOAT}, offset);
}

void test_output(IrBuilder *builder, int index, IrVec value)
{
    ir_output(builder, (IrSemantic){EFG_USAGE_COLOR, .index = index}, value);
}

int count_ops(const IrShader *shader, IrOp op)
{
    int count = 0;
    for (uint32_t id = 1; id < shader->count; id++)
        count += shader->instrs[id]->op == op;
    return count;
}

const char *shader_text(Job *job, const IrShader *shader)
{
    Buffer text = {.arena = &job->scratch};
    ir_print(&text, shader);
    return buffer_string(&text);
}
