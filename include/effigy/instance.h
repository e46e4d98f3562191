/* Instances: the values of an effect's parameters, and its passes applied with them.
 *
 * Many objects share one effect and have an instance each. An instance is for one thread at a time; so is a pool,
 * together with its instances. Setting numbers and textures, and applying passes, never allocate. */
#ifndef EFFIGY_INSTANCE_H
#define EFFIGY_INSTANCE_H

#include <effigy/effect.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct efg_instance efg_instance;
typedef struct efg_pool efg_pool;

/* The renderer's texture. The core only stores and hands back these pointers, so an engine may cast its own. */
typedef struct efg_texture efg_texture;

/* Starts with the default values and the first technique. Null if there is no memory, or if `effect` is null. */
efg_instance *efg_instance_create(const efg_effect *effect);

/* A copy, in the same pool. Null if there is no memory. */
efg_instance *efg_instance_clone(const efg_instance *instance);

/* Null is fine. */
void efg_instance_free(efg_instance *instance);

const efg_effect *efg_instance_effect(const efg_instance *instance);

/* The effect's default values, to read. It belongs to the effect, and any thread may use it. */
const efg_instance *efg_defaults(const efg_effect *effect);

/* In one pool, `shared` parameters of the same name and type have one value, whichever effect they are in. It starts as
 * the default of the first effect to bring it. The pool lasts until it is freed and its instances have gone. Both
 * calls give null if there is no memory. */
efg_pool *efg_pool_create(const efg_allocator *allocator);
efg_instance *efg_instance_create_in(efg_pool *pool, const efg_effect *effect);
void efg_pool_free(efg_pool *pool);

/* ---- Values ----
 *
 * Numbers are converted to the parameter's type: a float is cut toward zero to make an int, and anything but zero is
 * true. Each call returns false, and changes nothing, if the parameter is not of a kind that it serves; so setting
 * parameter 0 is harmless. Annotations can only be read. */

/* The numbers of any parameter in the order of its declaration: elements, then members, then a matrix's rows. `count`
 * may be more or fewer than it has. */
bool efg_set_floats(efg_instance *instance, efg_param param, const float *values, int count);
bool efg_set_ints(efg_instance *instance, efg_param param, const int32_t *values, int count);
bool efg_set_bools(efg_instance *instance, efg_param param, const bool *values, int count);
bool efg_get_floats(const efg_instance *instance, efg_param param, float *values, int count);
bool efg_get_ints(const efg_instance *instance, efg_param param, int32_t *values, int count);
bool efg_get_bools(const efg_instance *instance, efg_param param, bool *values, int count);

/* One number; a getter gives 0 for anything else. To the int calls, a float3 or float4 is a colour 0xAARRGGBB. */
bool efg_set_float(efg_instance *instance, efg_param param, float value);
bool efg_set_int(efg_instance *instance, efg_param param, int32_t value);
bool efg_set_bool(efg_instance *instance, efg_param param, bool value);
float efg_get_float(const efg_instance *instance, efg_param param);
int32_t efg_get_int(const efg_instance *instance, efg_param param);
bool efg_get_bool(const efg_instance *instance, efg_param param);

/* Four floats for each scalar or vector, of which it takes as many as it has; the rest are read as 0. To the single
 * calls, one int is a colour 0xAARRGGBB. */
bool efg_set_vector(efg_instance *instance, efg_param param, const float value[4]);
bool efg_set_vectors(efg_instance *instance, efg_param param, const float *values, int count);
bool efg_get_vector(const efg_instance *instance, efg_param param, float value[4]);
bool efg_get_vectors(const efg_instance *instance, efg_param param, float *values, int count);

/* Sixteen floats for each matrix, row by row as in D3DXMATRIX, of which a smaller one takes the top left. */
bool efg_set_matrix(efg_instance *instance, efg_param param, const float value[16]);
bool efg_set_matrices(efg_instance *instance, efg_param param, const float *values, int count);
bool efg_get_matrix(const efg_instance *instance, efg_param param, float value[16]);
bool efg_get_matrices(const efg_instance *instance, efg_param param, float *values, int count);

/* Likewise column by column. */
bool efg_set_matrices_transposed(efg_instance *instance, efg_param param, const float *values, int count);
bool efg_get_matrices_transposed(const efg_instance *instance, efg_param param, float *values, int count);

/* The instance does not own the texture, which must last while passes are applied with it. */
bool efg_set_texture(efg_instance *instance, efg_param param, efg_texture *texture);
efg_texture *efg_get_texture(const efg_instance *instance, efg_param param);

/* The text is copied, so this also fails if there is no memory. What is got lasts until the next set. */
bool efg_set_string(efg_instance *instance, efg_param param, const char *text);
const char *efg_get_string(const efg_instance *instance, efg_param param);

const efg_shader *efg_get_shader(const efg_instance *instance, efg_param param);

/* Copies numbers, textures and strings between parameters of the same type, which may be of different effects. With
 * efg_defaults as the source, it resets one. */
bool efg_copy_value(efg_instance *to, efg_param to_param, const efg_instance *from, efg_param from_param);

/* ---- Techniques ---- */

/* False if there is no such technique. */
bool efg_set_technique(efg_instance *instance, int technique);
int efg_get_technique(const efg_instance *instance);

/* These are of the current technique. The shader is the one that the pass would set now; null if none. */
int efg_pass_count(const efg_instance *instance);
const efg_shader *efg_pass_shader(const efg_instance *instance, int pass, efg_stage stage);

/* What a device can do. Zero is everything. */
typedef struct efg_capabilities {
    const char *vertex_profile, *pixel_profile; /* the highest, such as "vs_2_0" */
    int texture_stages, lights;
    bool strict; /* refuse a shader of model 3 beside an older one, as Direct3D 9 does; our renderer draws them */
} efg_capabilities;

/* Whether such a device can draw every pass, with the instance's values. The log gets each reason. */
bool efg_check_technique(const efg_instance *instance, int technique, const efg_capabilities *capabilities,
                         efg_log *log);

/* The first such technique from `first` on, or -1. */
int efg_find_valid_technique(const efg_instance *instance, int first, const efg_capabilities *capabilities);

/* ---- Applying passes to an engine's own renderer; render.h has the same for ours ---- */

/* As ID3DXEffectStateManager. Any function may be null. Pointers last for the call alone. */
typedef struct efg_state_callbacks {
    void (*render_state)(void *user, efg_render_state state, uint32_t value);
    void (*stage_state)(void *user, int stage, efg_stage_state state, uint32_t value);
    void (*sampler_state)(void *user, int unit, efg_sampler_state state, uint32_t value);
    void (*texture)(void *user, int unit, efg_texture *texture);
    void (*shader)(void *user, efg_stage stage, const efg_shader *shader); /* null for fixed function */
    /* Four floats for each of `count` registers; see EFG_REGISTER_C0. */
    void (*constants)(void *user, efg_stage stage, int first_register, const float *values, int count);
    void (*transform)(void *user, efg_transform transform, const float matrix[16]);
    void (*material)(void *user, const efg_material *material);
    void (*light)(void *user, int index, const efg_light *light);
    void (*light_enable)(void *user, int index, bool enable);
    void (*fvf)(void *user, uint32_t code);
    void (*patch_segments)(void *user, float segments);
} efg_state_callbacks;

/* Sets all that a pass of the current technique names, with the constants and samplers of its shaders. False if there
 * is no such pass, or if an index that it computes is outside its array; that state is then left alone. */
bool efg_apply_to(const efg_state_callbacks *callbacks, void *user, efg_instance *instance, int pass);

/* Of the pass that the instance last applied, sets again what depends on parameters that have been set since. */
bool efg_commit_to(const efg_state_callbacks *callbacks, void *user, efg_instance *instance);

#ifdef __cplusplus
}
#endif

#endif
