/* From a shader's IR to Direct3D 9 bytecode, for the vertex and pixel profiles from vs_1_1 and ps_2_0 up. */
#ifndef D3D9_CODEGEN_CODEGEN_H
#define D3D9_CODEGEN_CODEGEN_H

#include "effect/model.h"

typedef enum FlowPreference {
    FLOW_AS_IT_PAYS,
    FLOW_AVOID, /* /Gfa */
    FLOW_PREFER /* /Gfp */
} FlowPreference;

typedef struct CodegenOptions {
    bool no_preshader;  /* /Op. Set it for a shader outside an effect too, as nothing would run its preshader. */
    bool no_validation; /* /Vd: a shader past its profile's limits is written all the same */
    bool unoptimized;   /* /Od */
    FlowPreference flow;
} CodegenOptions;

/* Compiles a shader that has IR, and appends its tokens, with the constant table and any preshader as comments. It
 * resets `work` as it goes. A shader that its profile cannot hold fails the job. */
void codegen_shader(Job *job, Arena *work, Buffer *bytes, const Shader *shader, const CodegenOptions *options);

#endif
