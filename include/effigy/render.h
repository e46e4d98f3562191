/* Drawing with effects, on OpenGL 3.3 or OpenGL ES 3.0. Link `effigy-render`.
 *
 * A device behaves as a Direct3D 9 device does: it starts with Direct3D's default states, keeps each until it is set
 * again, and follows Direct3D's rules for pixel centres, depth, winding and the top-left origin.
 *
 * One thread at a time uses a device and what was made from it. A call that fails returns false or null, does
 * nothing, and says why in the device's log. */
#ifndef EFFIGY_RENDER_H
#define EFFIGY_RENDER_H

#include <effigy/geometry.h>
#include <effigy/image.h>
#include <effigy/instance.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct efg_device efg_device;
typedef struct efg_mesh efg_mesh;

/* ---- Devices ---- */

typedef enum efg_api { EFG_API_GL, EFG_API_GLES } efg_api;

/* What OpenGL or OpenGL ES may lack. Without one, the device does as its comment says. */
enum {
    EFG_FEATURE_DXT = 1 << 0,            /* decompresses on upload */
    EFG_FEATURE_ATI = 1 << 1,            /* likewise */
    EFG_FEATURE_16_BIT_FORMATS = 1 << 2, /* stores floats */
    EFG_FEATURE_BORDER = 1 << 3,         /* emulates it in the shader */
    EFG_FEATURE_MIRROR_ONCE = 1 << 4,    /* likewise */
    EFG_FEATURE_LOD_BIAS = 1 << 5,       /* likewise */
    EFG_FEATURE_SRGB = 1 << 6,           /* likewise: decodes after filtering, and encodes before blending */
    EFG_FEATURE_CLIP_PLANES = 1 << 7,    /* likewise */
    EFG_FEATURE_DEPTH_RANGE = 1 << 8,    /* likewise, with less precision near 0 */
    EFG_FEATURE_BASE_VERTEX = 1 << 9,    /* moves the streams */
    EFG_FEATURE_FIRST_VERTEX = 1 << 10,  /* reorders the indices for flat shading */
    EFG_FEATURE_FILL_MODES = 1 << 11,    /* draws lines or points if culling is off, else fails */
    EFG_FEATURE_ANISOTROPY = 1 << 12,    /* fails validation, and draws with a linear filter */
    EFG_FEATURE_TARGET_MASKS = 1 << 13,  /* fails if the targets' write masks differ */
    EFG_FEATURE_SAMPLE_MASK = 1 << 14,   /* fails if MultiSampleMask drops samples of the target */
    EFG_FEATURE_SINGLE_SAMPLE = 1 << 15, /* fails if MultiSampleAntialias is off for a multisampled target */
    EFG_FEATURE_FLOAT_FILTER = 1 << 16,  /* stores 32-bit floats as they are, and fails to filter them */
    EFG_FEATURE_FLOAT_BLEND = 1 << 17,   /* fails to blend into 32-bit floats */
    EFG_FEATURE_FLOAT_TARGETS = 1 << 18, /* fails to make one */
    EFG_FEATURE_SHARED_MEMORY = 1 << 19, /* copies the values of queued draws, where the GPU would read them in place */
    EFG_ALL_FEATURES = (1 << 20) - 1
};

typedef struct efg_device_options {
    /* Use the OpenGL context that is current, which must be so for each call. Otherwise the device makes one of its
     * own through EGL, with no window: on a GPU if there is one, else in software. */
    bool current_context;
    efg_api api;      /* of a context of its own */
    bool software;    /* likewise: pass over GPUs */
    uint32_t without; /* features to leave unused, to see what a lesser device would do */
    efg_log *log;     /* must outlast the device, which adds nothing to a log of 100 errors or more */
    efg_allocator allocator;
} efg_device_options;

/* A device with a context of its own makes it current, and is ready to draw. */
efg_device *efg_device_create(const efg_device_options *options);

/* Destroys with it every texture, buffer and mesh that it still has, even if its context is gone. Null is fine, as for
 * each destroy call. */
void efg_device_destroy(efg_device *device);

typedef struct efg_device_info {
    const char *name;    /* "NVIDIA H200/PCIe/SSE2"; lasts as long as the device */
    const char *version; /* "4.5 (Core Profile) Mesa 22.3.6"; likewise */
    efg_api api;
    uint32_t features;
    int max_texture_size, max_samples, max_anisotropy;
} efg_device_info;

efg_device_info efg_describe_device(const efg_device *device);

/* In the caller's context, draws, clears and copies stand between these two, with no OpenGL calls of the caller's.
 * efg_begin takes the context's state over, and efg_end puts it back. Other calls work on either side.
 *
 * For a context of the device's own, efg_begin makes it current and efg_end releases it. They are needed only to
 * change to another device or thread. */
bool efg_begin(efg_device *device);
void efg_end(efg_device *device);

/* Waits until everything has been drawn. */
void efg_finish(efg_device *device);

/* ---- Textures ---- */

typedef struct efg_texture_options {
    bool target;      /* it can be drawn to, as a texture with a depth format always can */
    int samples;      /* above 1, a multisampled 2D target; it is resolved when it is sampled, copied or read */
    bool make_levels; /* a full chain of levels, made from the first, and made again whenever that changes */
    bool unfilled;    /* with no `data`, the pixels start with no set values, which is quicker */
} efg_texture_options;

/* Copies the pixels. With no `data`, they start as zeros. */
efg_texture *efg_texture_create(efg_device *device, const efg_image *image, const efg_texture_options *options);

/* Unbinds it from the device. An instance that still names it is safe to apply: it binds no texture, until the device
 * gives the same handle to a new one, a thousand destructions later at the soonest. */
void efg_texture_destroy(efg_texture *texture);

/* What it was made as, with no `data`. */
efg_image efg_describe_texture(const efg_texture *texture);

/* Pixels from the top left. One of all zeros stands for the whole. */
typedef struct efg_rect {
    int x, y, width, height;
} efg_rect;

/* One level of a texture, and in it one face of a cube or one slice of a volume. */
typedef struct efg_surface {
    efg_texture *texture;
    int layer, level;
} efg_surface;

/* `pixels` are in the texture's format, with rows `pitch` bytes apart (0 for no padding). In a compressed format the
 * rectangle is of whole blocks. */
bool efg_write_pixels(efg_surface surface, efg_rect rect, const void *pixels, size_t pitch);

/* Reads back in any format that is not compressed, top row first. Depth is read as red. */
bool efg_read_pixels(efg_surface surface, efg_rect rect, efg_format format, void *pixels);

/* Copies to a target, converting and stretching, as StretchRect does. Depth is copied only within one format. */
bool efg_copy_pixels(efg_surface from, efg_rect from_rect, efg_surface to, efg_rect to_rect, bool smooth);

/* The caller's OpenGL texture or framebuffer. The device never deletes it, or changes its parameters for good. */
typedef struct efg_gl_object {
    unsigned name;   /* framebuffer 0 is the window's */
    efg_image image; /* its kind, size, levels and the nearest format */
    bool top_down;   /* its first row is the picture's top. OpenGL's own habit is the bottom. */
} efg_gl_object;

efg_texture *efg_wrap_gl_texture(efg_device *device, const efg_gl_object *texture);

/* The result serves as target 0 alone, with the framebuffer's own depth and stencil, and can be read and copied. */
efg_texture *efg_wrap_gl_framebuffer(efg_device *device, const efg_gl_object *framebuffer);

/* The OpenGL name of a texture, for the caller to sample. Its first row is its top, unless it was wrapped. */
unsigned efg_gl_texture_name(efg_texture *texture);

/* ---- Targets ---- */

enum { EFG_MAX_TARGETS = 4 };

/* Colours are all of one size and sample count; the depth surface may be larger. Any may be left empty. */
typedef struct efg_targets {
    efg_surface colors[EFG_MAX_TARGETS];
    efg_surface depth;
} efg_targets;

/* Also sets the viewport and the scissor rectangle to the whole. A draw that samples one of its own targets reads a
 * copy taken before that draw. */
bool efg_set_targets(efg_device *device, const efg_targets *targets);
efg_targets efg_get_targets(const efg_device *device);

bool efg_set_viewport(efg_device *device, efg_rect rect, float min_depth, float max_depth);

/* It counts while ScissorTestEnable is on. Here alone, an empty rectangle is empty. */
void efg_set_scissor(efg_device *device, efg_rect rect);

enum { EFG_CLEAR_COLOR = 1, EFG_CLEAR_DEPTH = 2, EFG_CLEAR_STENCIL = 4, EFG_CLEAR_ALL = 7 };

/* Clears the viewport, within the scissor rectangle, whatever the write masks. A null `color` is zeros. */
bool efg_clear(efg_device *device, unsigned what, const float color[4], float depth, int stencil);

/* ---- Buffers and meshes ---- */

typedef struct efg_buffer_options {
    bool indices;  /* it holds indices, not vertices */
    bool dynamic;  /* it is written often */
    bool unfilled; /* with no `data`, vertices start with no set values, which is quicker */
} efg_buffer_options;

/* Copies the bytes. With no `data`, they start as zeros. */
efg_buffer *efg_buffer_create(efg_device *device, const void *data, size_t size, const efg_buffer_options *options);

/* It lives on for as long as a mesh uses it. */
void efg_buffer_destroy(efg_buffer *buffer);

/* Draws that came before keep the old bytes. With `discard` the rest of the buffer is lost, which saves a wait. */
bool efg_write_buffer(efg_buffer *buffer, size_t offset, const void *data, size_t size, bool discard);

/* Geometry made ready to draw many times. Streams in memory are copied; those in buffers are shared. */
efg_mesh *efg_mesh_create(efg_device *device, const efg_geometry *geometry);
void efg_mesh_destroy(efg_mesh *mesh);

/* ---- States ---- */

/* States and their values are in states.h. A `unit` is 0 to 15 for the pixel stage, and EFG_VERTEX_SAMPLER_0 plus 0 to
 * 3 for the vertex stage. A value that a state does not have acts as its default. */
bool efg_set_render_state(efg_device *device, efg_render_state state, uint32_t value);
bool efg_set_stage_state(efg_device *device, int stage, efg_stage_state state, uint32_t value);
bool efg_set_sampler_state(efg_device *device, int unit, efg_sampler_state state, uint32_t value);

/* 0 if there is no such state. */
uint32_t efg_get_render_state(const efg_device *device, efg_render_state state);
uint32_t efg_get_stage_state(const efg_device *device, int stage, efg_stage_state state);
uint32_t efg_get_sampler_state(const efg_device *device, int unit, efg_sampler_state state);

/* The value of a state that is a float. */
uint32_t efg_float_state(float value);

/* For the fixed-function vertex stage. A matrix is row by row. Of the lights that are enabled, the first EFG_LIGHTS
 * shine. */
enum { EFG_MAX_LIGHTS = 32 };
bool efg_set_transform(efg_device *device, efg_transform transform, const float matrix[16]);
void efg_set_material(efg_device *device, const efg_material *material);
bool efg_set_light(efg_device *device, int index, const efg_light *light);
bool efg_enable_light(efg_device *device, int index, bool enable);

/* Back to Direct3D's defaults, with no shaders or textures and zero in every register. Targets stay. */
void efg_reset_states(efg_device *device);

/* Plane 0 to 5: in clip space with a vertex shader, in world space without. ClipPlaneEnable turns it on. */
bool efg_set_clip_plane(efg_device *device, int index, const float plane[4]);

/* A sampler with no texture, or one of the wrong kind, reads (0, 0, 0, 1). */
bool efg_bind_texture(efg_device *device, int unit, efg_texture *texture);

/* The shader in force; null stands for the fixed-function stage. The device keeps it past its effect's destruction. */
bool efg_bind_shader(efg_device *device, efg_stage stage, const efg_shader *shader);
const efg_shader *efg_bound_shader(const efg_device *device, efg_stage stage);

/* Registers c0 to c255 and i0 to i15 take four values each, and b0 to b15 one. They reach parameters that have a
 * register(...), assembly and binaries. A pass overwrites those that its shaders' parameters lie in. */
bool efg_set_float_registers(efg_device *device, efg_stage stage, int first, const float *values, int count);
bool efg_set_int_registers(efg_device *device, efg_stage stage, int first, const int *values, int count);
bool efg_set_bool_registers(efg_device *device, efg_stage stage, int first, const bool *values, int count);

/* ---- Passes ---- */

/* Whether this device can draw every pass of a technique, applied in turn to the state as it now is. If not, `log` is
 * told each thing that is lacking, which may depend on the targets and textures that are set. It changes no state, and
 * leaves the programs compiled. */
bool efg_validate_technique(efg_device *device, const efg_instance *instance, int technique, efg_log *log);

/* Sets what a pass of the instance's current technique names, and nothing else: states, shaders, and the shaders'
 * constants, samplers and textures. Values are taken now, so the instance is then free to change or go. */
bool efg_apply(efg_device *device, efg_instance *instance, int pass);

/* Of the pass that the instance last applied, sets again what depends on parameters that have been set since, as
 * CommitChanges does. Unlike efg_apply, it leaves alone what was set by hand in between. */
bool efg_commit(efg_device *device, efg_instance *instance);

/* Around a technique's passes, these put back every state, shader, register and texture, as ID3DXEffect's Begin and
 * End do unless told not to. They nest. */
bool efg_save_states(efg_device *device);
void efg_restore_states(efg_device *device);

/* ---- Drawing ---- */

/* A draw fails if its range, its instances or any of its indices would leave a stream. */
bool efg_draw(efg_device *device, const efg_mesh *mesh);
bool efg_draw_range(efg_device *device, const efg_mesh *mesh, efg_range range);

/* Draws without a mesh, straight from memory or from buffers. */
bool efg_draw_geometry(efg_device *device, const efg_geometry *geometry);

#ifdef __cplusplus
}
#endif

#endif
