/* Runs IR on made-up inputs, so that two shaders can be compared by what they do. */
#ifndef TESTS_IR_RUNNING_H
#define TESTS_IR_RUNNING_H

#include "ir/evaluate.h"
#include "ir/passes.h"
#include "support/test.h"

enum { RUN_INPUTS = 4, RUN_SLOTS = 8, RUN_OUTPUTS = 4 };

/* Inputs are TEXCOORD0 to 3; parameter 0 has RUN_SLOTS slots; outputs are COLOR0 to 3. */
typedef struct Run {
    double inputs[RUN_INPUTS][4], slots[RUN_SLOTS][4];
    double outputs[RUN_OUTPUTS][4];
    IrOutcome outcome;
} Run;

void run_shader(Job *job, const IrShader *shader, Run *run);

IrVec test_input(IrBuilder *builder, int index);
IrVec test_slot(IrBuilder *builder, int slot, IrLane offset);
void test_output(IrBuilder *builder, int index, IrVec value);

int count_ops(const IrShader *shader, IrOp op);
const char *shader_text(Job *job, const IrShader *shader);

#endif
