/* Loading effects, and what they declare.
 *
 * An effect never changes once it is loaded, so any number of threads may use it at once. Values that do change are
 * in instances (see instance.h). Text and shaders that an effect gives out last as long as it does. */
#ifndef EFFIGY_EFFECT_H
#define EFFIGY_EFFECT_H

#include <effigy/base.h>
#include <effigy/states.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct efg_effect efg_effect;
typedef struct efg_shader efg_shader;

/* ---- Loading. Any thread may load. ---- */

typedef struct efg_load_options {
    const char *const *defines; /* each "NAME", which is 1, or "NAME=TEXT" */
    int define_count;
    const char *const *include_folders; /* tried after the folder of the including file */
    int include_folder_count;

    /* With a profile such as "ps_2_0", HLSL source is one shader, whose function is `entry` or else "main". */
    const char *profile, *entry;

    bool row_major;           /* /Zpr: matrices lie in registers row by row unless they say otherwise */
    bool no_optimization;     /* /Od: keep loops, branches and the order of arithmetic */
    bool keep_flow_control;   /* /Gfp: flatten and unroll only what asks for it or needs it */
    bool warnings_are_errors; /* /WX */
    bool watch_variables;     /* also keep what shows the variables of pixel shaders to a probe: see probe.h */

    /* Called, on success or failure, with each file that was read: what to watch, or to list for Make. */
    void (*on_file)(void *user, const char *path);
    void *user;

    efg_file_reader reader;
    efg_allocator allocator; /* serves the effect and its instances */
} efg_load_options;

/* Loads HLSL, shader assembly, an fx_2_0 binary, an .xnb or a shader binary, told apart by content. A single shader
 * becomes an effect of one technique and one pass. Null on failure. */
efg_effect *efg_effect_load(const char *path, const efg_load_options *options, efg_log *log);

/* Likewise from bytes, which are copied. `name`, which may be null, is the path for messages and for includes. */
efg_effect *efg_effect_load_memory(const void *data, size_t size, const char *name, const efg_load_options *options,
                                   efg_log *log);

/* A loose shader: HLSL, assembly or a binary. */
typedef struct efg_shader_file {
    const char *path;
    const void *data; /* if not null, the file's bytes */
    size_t size;
    const char *entry, *profile; /* for HLSL; "main", and vs_3_0 or ps_3_0 */
} efg_shader_file;

/* An effect of one pass. Parameters of the same name and type serve both shaders. A null file leaves its stage to the
 * fixed-function pipeline. */
efg_effect *efg_effect_load_pair(const efg_shader_file *vertex, const efg_shader_file *pixel,
                                 const efg_load_options *options, efg_log *log);

/* Runs the preprocessor alone, as fxc /P does. */
bool efg_preprocess(const char *path, const efg_load_options *options, efg_blob *text, efg_log *log);

/* Gives up the caller's hold. The effect lasts until its instances have gone too. Null is fine. */
void efg_effect_free(efg_effect *effect);

/* Whether what was loaded was one shader, and not an effect or a pair. */
bool efg_is_single_shader(const efg_effect *effect);

/* The files that were read to make the effect, each once: its own first, then its includes. */
int efg_file_count(const efg_effect *effect);
const char *efg_file_at(const efg_effect *effect, int index);

/* ---- Permutations: one source, compiled once for each list of macro values ---- */

typedef struct efg_permutations efg_permutations;

/* Copies its arguments and compiles nothing yet. The options' own defines hold for every permutation. */
efg_permutations *efg_permutations_create(const char *path, const char *const *macros, int macro_count,
                                          const efg_load_options *options, efg_log *log);

/* The effect with each macro set to its value. It belongs to the cache. Any number of threads may ask at once, and
 * different permutations compile side by side. One that failed is null each time, and logs its messages again. */
const efg_effect *efg_permutation(efg_permutations *permutations, const int *values, efg_log *log);

/* Instances of its effects stay valid. */
void efg_permutations_free(efg_permutations *permutations);

/* ---- Parameters ---- */

/* A parameter, an element or member of one, or an annotation. 0 is none, and every call accepts it. A handle is good
 * for one effect and all its instances, and using it takes no search. Handles of the same thing are equal. */
typedef uint64_t efg_param;

typedef struct efg_param_info {
    const char *name;     /* an element has its array's */
    const char *semantic; /* null if none */
    efg_class shape;      /* as in D3DX, every matrix is EFG_CLASS_MATRIX_ROWS */
    efg_type type;        /* void for a struct */
    int rows, columns;    /* 0 for an object or a struct */
    int elements;         /* 0 if it is no array. An array of arrays is one array. */
    int members;
    int components; /* all the numbers in it */
    int annotations;
    bool shared, is_annotation;
    bool column_major; /* of a matrix: each of its registers holds a column */
} efg_param_info;

int efg_param_count(const efg_effect *effect);
efg_param efg_param_at(const efg_effect *effect, int index);

/* By name or path: "Tint", "Lamps[1].color", or "Tint@UIName" for an annotation. */
efg_param efg_find_param(const efg_effect *effect, const char *path);

/* The first top-level parameter with this semantic, in any letter case. */
efg_param efg_find_semantic(const efg_effect *effect, const char *semantic);

efg_param efg_element(const efg_effect *effect, efg_param array, int index);
efg_param efg_member_at(const efg_effect *effect, efg_param parent, int index);
efg_param efg_find_member(const efg_effect *effect, efg_param parent, const char *path);
efg_param efg_find_member_semantic(const efg_effect *effect, efg_param parent, const char *semantic);

/* All zeros for no parameter. */
efg_param_info efg_describe_param(const efg_effect *effect, efg_param param);

/* ---- Techniques and passes, which are numbered from 0 ---- */

typedef struct efg_technique_info {
    const char *name; /* "" if it has none; null if there is no such technique */
    int passes, annotations;
} efg_technique_info;

typedef struct efg_pass_info {
    const char *name; /* likewise */
    int assignments, annotations;
    bool sets_shader[2]; /* by efg_stage: the pass assigns a shader, or NULL; see efg_pass_shader */
} efg_pass_info;

int efg_technique_count(const efg_effect *effect);
efg_technique_info efg_describe_technique(const efg_effect *effect, int technique);
efg_pass_info efg_describe_pass(const efg_effect *effect, int technique, int pass);

/* -1 if there is none. */
int efg_find_technique(const efg_effect *effect, const char *name);
int efg_find_pass(const efg_effect *effect, int technique, const char *name);

/* Whether any pass of the technique can read the top-level parameter that `param` is, or is part of. */
bool efg_technique_uses(const efg_effect *effect, int technique, efg_param param);

/* Calls `visit` with each state that a pass of the technique can set, perhaps more than once: what to save before it
 * and restore after. */
void efg_visit_states(const efg_effect *effect, int technique, void (*visit)(void *user, efg_state state), void *user);

/* `Name[index] = value` in a pass or a sampler. */
typedef struct efg_assignment {
    const char *name;         /* null if there is no such assignment */
    int index;                /* -1 if it has none */
    efg_param param;          /* the parameter that is assigned, or chosen from, if there is one */
    const efg_shader *shader; /* the shader, if it is always the same one */
    bool computed;            /* an expression gives the value, or chooses the element of `param` */
    char value[256];          /* for people to read: "SRCALPHA", "0.5", "(Cutoff)", "compile ps_2_0 shade()" */
} efg_assignment;

efg_assignment efg_pass_assignment(const efg_effect *effect, int technique, int pass, int index);
efg_assignment efg_sampler_assignment(const efg_effect *effect, efg_param sampler, int index);

/* The texture parameter that a sampler's `Texture` state names. */
efg_param efg_sampler_texture(const efg_effect *effect, efg_param sampler);

/* ---- Annotations. Their names match in any letter case; read their values as those of parameters. ---- */

efg_param efg_annotation_at(const efg_effect *effect, efg_param param, int index);
efg_param efg_technique_annotation_at(const efg_effect *effect, int technique, int index);
efg_param efg_pass_annotation_at(const efg_effect *effect, int technique, int pass, int index);

efg_param efg_find_annotation(const efg_effect *effect, efg_param param, const char *name);
efg_param efg_find_technique_annotation(const efg_effect *effect, int technique, const char *name);
efg_param efg_find_pass_annotation(const efg_effect *effect, int technique, int pass, const char *name);

/* ---- Shaders ---- */

typedef struct efg_shader_info {
    efg_stage stage;
    const char *profile; /* "ps_2_0" */
    int major, minor;    /* as bytecode gives them: ps_2_a is 2.1 */
    const char *entry;   /* null for assembly and binaries */
    int index;           /* for efg_shader_at */
    int constants, samplers;
} efg_shader_info;

/* Where applying a pass puts a parameter. Each vector, matrix row or column, element and member starts a register. */
typedef struct efg_shader_constant {
    efg_param param;
    int first_register, register_count; /* see EFG_REGISTER_C0 */
} efg_shader_constant;

typedef struct efg_shader_sampler {
    efg_param param; /* 0 if the shader names none, as in assembly */
    int index;       /* the n of its register sn */
    efg_texture_kind kind;
} efg_shader_sampler;

/* Each distinct shader of the effect, once. */
int efg_shader_count(const efg_effect *effect);
const efg_shader *efg_shader_at(const efg_effect *effect, int index);

efg_shader_info efg_describe_shader(const efg_shader *shader);
efg_shader_constant efg_shader_constant_at(const efg_shader *shader, int index);
efg_shader_sampler efg_shader_sampler_at(const efg_shader *shader, int index);

#ifdef __cplusplus
}
#endif

#endif
