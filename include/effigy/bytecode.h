/* Direct3D 9 binaries: an effect as fx_2_0 or .xnb, a shader as bytecode, and both as assembly text.
 *
 * Any thread may call these, on the same effect too. The same effect and options always give the same bytes. A shader
 * that came from a binary or from assembly is written as it is. On failure the output is left empty. */
#ifndef EFFIGY_BYTECODE_H
#define EFFIGY_BYTECODE_H

#include <effigy/base.h>
#include <effigy/types.h>

#ifdef __cplusplus
extern "C" {
#endif

struct efg_effect;
struct efg_shader;

typedef enum efg_flow_control {
    EFG_FLOW_DEFAULT,
    EFG_FLOW_AVOID, /* /Gfa: flatten and unroll where that fits */
    EFG_FLOW_PREFER /* /Gfp: keep branches and loops where the profile has them */
} efg_flow_control;

typedef struct efg_bytecode_options {
    bool no_preshaders;       /* /Op: leave arithmetic on parameters in the shaders */
    bool no_optimization;     /* /Od */
    bool no_validation;       /* /Vd: write a shader even if it is over its profile's limits */
    bool warnings_are_errors; /* /WX */
    efg_flow_control flow_control;
} efg_bytecode_options;

/* The effect as fxc's /T fx_2_0 writes it, which D3DX and MojoShader load. */
bool efg_write_fxb(const struct efg_effect *effect, const efg_bytecode_options *options, efg_blob *binary,
                   efg_log *log);

/* The same in an .xnb for XNA 4 and FNA, with a warning for each thing in it that FNA's loader refuses. */
bool efg_write_xnb(const struct efg_effect *effect, const efg_bytecode_options *options, efg_blob *binary,
                   efg_log *log);

typedef enum efg_register_set {
    EFG_REGISTERS_BOOL,
    EFG_REGISTERS_INT,
    EFG_REGISTERS_FLOAT,
    EFG_REGISTERS_SAMPLER
} efg_register_set;

/* A row of a shader's constant table. */
typedef struct efg_constant {
    const char *name; /* of a parameter */
    efg_register_set set;
    int first_register, register_count;
    efg_class shape; /* says whether a matrix's registers hold rows or columns */
    efg_type type;
    int rows, columns, elements; /* `elements` is 1 for what is not an array */
} efg_constant;

typedef struct efg_bytecode {
    const uint32_t *tokens; /* as CreateVertexShader and CreatePixelShader take them */
    size_t size;            /* in bytes */
    const efg_constant *constants;
    int constant_count;
    int slots, texture_slots; /* as fxc counts them; `slots` includes the others */
    int slot_limit;           /* the most that the profile allows, in ps_1_4 over both phases; 0 if it has no limit */
    int preshader_instructions;
    efg_blob memory; /* private */
} efg_bytecode;

/* One shader of an effect, with its constant table. Only an effect loader runs preshaders, so set `no_preshaders` for
 * bytecode that a program binds by itself. Free the result with efg_bytecode_free; it may outlive the effect. */
bool efg_shader_bytecode(const struct efg_shader *shader, const efg_bytecode_options *options, efg_bytecode *bytecode,
                         efg_log *log);

/* Frees and zeroes. An empty one is fine. */
void efg_bytecode_free(efg_bytecode *bytecode);

/* The effect as source text whose shaders are asm blocks. It compiles back to the same instructions. */
bool efg_effect_listing(const struct efg_effect *effect, const efg_bytecode_options *options, efg_blob *text,
                        efg_log *log);

/* One shader as assembly, with its constant table in comments. */
bool efg_shader_listing(const struct efg_shader *shader, const efg_bytecode_options *options, efg_blob *text,
                        efg_log *log);

#ifdef __cplusplus
}
#endif

#endif
