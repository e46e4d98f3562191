/* Bytecode becomes IR. */
#ifndef D3D9_SHADER_LIFT_H
#define D3D9_SHADER_LIFT_H

#include "d3d9/shader/constant_table.h"
#include "d3d9/shader/program.h"

/* The numbers of IR_STATE that ps_1_x's bump instructions read. Other users of IR_STATE start at LIFT_STATE_COUNT. */
enum {
    LIFT_STAGES = 6,
    LIFT_STATE_BUMP_MATRIX = 0, /* one for each stage: BumpEnvMat00, 01, 10 and 11 */
    LIFT_STATE_BUMP_LUMINANCE = LIFT_STATE_BUMP_MATRIX + LIFT_STAGES, /* likewise: BumpEnvLScale, BumpEnvLOffset */
    LIFT_STATE_COUNT = LIFT_STATE_BUMP_LUMINANCE + LIFT_STAGES
};

/* What loading keeps for lifting, as a shader's `lift_data`. The readers have no job. */
typedef struct LoadedShader {
    Reader code, preshader;
    ConstantTable table, preshader_inputs; /* linked */
} LoadedShader;

/* The instructions and comments of a shader that has tokens. */
BytecodeProgram shader_program(Job *job, Arena *arena, const Shader *shader);

/* Code with no control flow comes back as it was built, so it may hold dead instructions. */
const IrShader *shader_lift(Job *job, Arena *arena, const Shader *shader);

#endif
