/* The interface to a graphics API. Everything above it is Direct3D's; gl/ is the one implementation.
 *
 * Arguments have been checked, and ask for no feature that the device lacks. Rectangles count from a surface's first
 * row in memory. Enumerations that are not spelled out have Direct3D's numbers. Setting what is already set costs
 * little, and any call that is not a setter or a draw may leave other things set. */
#ifndef RENDER_GPU_H
#define RENDER_GPU_H

#include "effect/device_state.h"
#include "emit/lower.h"
#include "render/declaration.h"
#include "render/format.h"

#include <effigy/render.h>

typedef struct Gpu Gpu;
typedef struct GpuTexture GpuTexture;
typedef struct GpuBuffer GpuBuffer;
typedef struct GpuVertices GpuVertices;
typedef struct GpuProgram GpuProgram;

/* ---- The device ---- */

/* Null, with a message in the options' log, on failure. All other calls stand between gpu_begin and gpu_end. */
Gpu *gpu_create(const efg_device_options *options, efg_device_info *info);
bool gpu_begin(Gpu *gpu);
void gpu_end(Gpu *gpu);

/* Takes the place of the last gpu_end. */
void gpu_destroy(Gpu *gpu);

/* In place of a gpu_begin that failed: from now on things are only destroyed, and that frees their memory alone. */
void gpu_abandon(Gpu *gpu);

/* False if the thread has lost the device since gpu_begin. */
bool gpu_is_current(const Gpu *gpu);

void gpu_finish(Gpu *gpu);

/* Whether the processor draws. Its other cores then start on pixels only at a gpu_flush, which a GPU pays dearly for.
 */
bool gpu_is_software(const Gpu *gpu);
void gpu_flush(Gpu *gpu);

/* ---- Textures ---- */

typedef enum TextureUse { USE_SAMPLE, USE_MAKE_LEVELS, USE_DRAW } TextureUse;

typedef struct TextureShape {
    efg_texture_kind kind;
    const Format *format;  /* which channels it has */
    const Format *storage; /* what gpu_write takes */
    int width, height, depth, levels, samples;
    TextureUse use;
    bool wants_srgb; /* see gpu_converts_srgb */
} TextureShape;

typedef struct GpuSurface {
    GpuTexture *texture;
    int layer, level;
} GpuSurface;

/* The nearest format to the shape's that can serve its use; null if there is none. */
const Format *gpu_choose_storage(const Gpu *gpu, const TextureShape *shape);

/* Its pixels have no set value. Null if the device cannot make it. */
GpuTexture *gpu_texture_create(Gpu *gpu, const TextureShape *shape);

/* Whether the caller has a texture or a framebuffer of this name; and one that stands for it, or null. */
bool gpu_knows_name(Gpu *gpu, unsigned name, bool is_framebuffer);
GpuTexture *gpu_texture_wrap(Gpu *gpu, const TextureShape *shape, unsigned name, bool is_framebuffer);
void gpu_texture_destroy(Gpu *gpu, GpuTexture *texture);
unsigned gpu_texture_name(const GpuTexture *texture);

/* Whether Sampling and Blending can ask for sRGB with this texture. */
bool gpu_converts_srgb(const GpuTexture *texture);

/* Rows have no padding. */
void gpu_write(Gpu *gpu, GpuSurface surface, efg_rect rect, const void *pixels);

/* From a target in A8B8G8R8, A8R8G8B8 or A32B32G32R32F, as red, green, blue and alpha of that size. */
void gpu_read(Gpu *gpu, GpuSurface surface, efg_rect rect, void *pixels);

/* Drawing reaches a texture's samples and first level alone, until these bring the rest up to date. */
void gpu_resolve(Gpu *gpu, GpuTexture *texture);
void gpu_make_levels(Gpu *gpu, GpuTexture *texture);

typedef struct GpuCopy {
    GpuSurface from, to; /* of two textures, the second a target */
    efg_rect from_rect, to_rect;
    bool turn_over, smooth;
} GpuCopy;

/* Between targets of one format, to one with a single sample. */
void gpu_copy(Gpu *gpu, const GpuCopy *copy);

/* From anything that can be sampled, to any colour format. */
bool gpu_convert(Gpu *gpu, const GpuCopy *copy);

typedef struct Sampling {
    uint8_t address[3], mag_filter, min_filter, mip_filter; /* no filter is beyond EFG_FILTER_LINEAR */
    bool srgb, compare;
    int anisotropy, first_level;
    float lod_bias;
    uint32_t border_color;
} Sampling;

/* `sampler` is below LOWER_SAMPLERS. No texture reads as (0, 0, 0, 1). */
void gpu_set_sampler(Gpu *gpu, int sampler, GpuTexture *texture, const Sampling *wanted);

/* ---- Targets and fixed state ---- */

typedef struct GpuTargets {
    GpuSurface colors[EFG_MAX_TARGETS], depth;
} GpuTargets;

/* A surface in this format as the colour or the depth that it is. */
static inline GpuTargets gpu_one_target(GpuSurface surface, const Format *format)
{
    return format_is_depth(format) ? (GpuTargets){.depth = surface} : (GpuTargets){.colors = {surface}};
}

/* False if the device cannot draw to these together. */
bool gpu_set_targets(Gpu *gpu, const GpuTargets *targets);

void gpu_clear(Gpu *gpu, unsigned what, efg_rect rect, const float color[4], float depth, int stencil);

typedef struct BlendFunction {
    uint8_t source, target, operation;
} BlendFunction;

typedef struct StencilFace {
    uint8_t function, fail, depth_fail, pass;
} StencilFace;

enum { WRITE_ALL = 15 };

/* Zero, with a viewport and write masks, draws plainly. */
typedef struct Pipeline {
    efg_rect viewport, scissor;
    float depth_range[2];
    float depth_bias[2]; /* by slope, and constant */
    uint32_t blend_factor, dropped_samples;
    BlendFunction blend[2]; /* colour, alpha */
    StencilFace stencil[2]; /* front, back */
    uint8_t stencil_reference, stencil_read_mask, stencil_write_mask;
    uint8_t write_masks[EFG_MAX_TARGETS]; /* without EFG_FEATURE_TARGET_MASKS, those that are not 0 are equal */
    uint8_t depth_function, cull_mode, fill_mode, clip_planes;
    bool blends, tests_depth, writes_depth, tests_stencil, scissors, dithers, writes_srgb, single_sample;
    bool draws_points_or_lines;
    bool clears;    /* or copies: the write masks then count with their tests off */
    bool bottom_up; /* the target's first row is its bottom, which turns the winding round */
} Pipeline;

/* After gpu_set_targets. */
void gpu_set_pipeline(Gpu *gpu, const Pipeline *pipeline);

/* ---- Programs ---- */

/* Fails the job if the device cannot run it. Its constants start as zeros. */
GpuProgram *gpu_program_create(Job *job, Gpu *gpu, const Program *program);
void gpu_program_destroy(Gpu *gpu, GpuProgram *program);
void gpu_set_program(Gpu *gpu, GpuProgram *program);

/* Of the program that is set. Each program keeps its own. */
void gpu_set_constants(Gpu *gpu, const GpuProgram *program, int first, int count, const float *values);

/* The most vectors that the records of one draw take. */
int gpu_record_room(const Gpu *gpu);

/* Memory to write the next draw's records to, without reading it, until gpu_set_records. Null if there is none. */
void *gpu_open_records(Gpu *gpu, int vectors);
void gpu_set_records(Gpu *gpu);

/* With EFG_FEATURE_SHARED_MEMORY: memory that any thread can write and read, and that draws can read in place. */
typedef struct GpuMemory GpuMemory;

/* At least `size` bytes that no draw is still reading. Null if there are none to spare. */
GpuMemory *gpu_borrow_memory(Gpu *gpu, size_t size, char **bytes, size_t *capacity);

/* If no draw has been given it, this needs no gpu_begin. Null is fine. */
void gpu_return_memory(GpuMemory *memory);

/* Where the records lie for a program that reads them in place. All count vectors. */
typedef struct RecordPlaces {
    GpuMemory *memory;
    int start, stride;
    const int *places; /* for each vector of the program's record */
} RecordPlaces;

void gpu_set_records_in_place(Gpu *gpu, const GpuProgram *program, const RecordPlaces *records);

/* ---- Geometry ---- */

enum { GPU_MAX_ATTRIBUTES = 16 };

GpuBuffer *gpu_buffer_create(Gpu *gpu, efg_buffer_options options);
void gpu_buffer_destroy(Gpu *gpu, GpuBuffer *buffer);

/* Gives a buffer new memory; `data` may be null. */
void gpu_buffer_replace(Gpu *gpu, GpuBuffer *buffer, const void *data, size_t size);
void gpu_buffer_write(Gpu *gpu, GpuBuffer *buffer, size_t offset, const void *data, size_t size);

/* The two runs must not overlap. */
void gpu_buffer_copy(Gpu *gpu, GpuBuffer *to, size_t to_offset, const GpuBuffer *from, size_t from_offset, size_t size);

/* Whether the device's memory has run out since this was last asked. It may be slow. */
bool gpu_ran_out(Gpu *gpu);

typedef struct GpuAttribute {
    GpuBuffer *buffer;
    size_t offset;
    int stride, per_instance;
    efg_element_type type;
} GpuAttribute;

/* Where each attribute of a program comes from. */
typedef struct VertexLayout {
    GpuAttribute attributes[GPU_MAX_ATTRIBUTES];
    int count;
    GpuBuffer *indices; /* may be null */
} VertexLayout;

/* Whether a D3DCOLOR element reaches the shader with red first. */
bool gpu_reads_bgra(const Gpu *gpu);

GpuVertices *gpu_vertices_create(Gpu *gpu);
void gpu_vertices_destroy(Gpu *gpu, GpuVertices *vertices);

/* With a layout, the vertices take it; with none they keep the last. */
void gpu_set_vertices(Gpu *gpu, GpuVertices *vertices, const VertexLayout *layout);

typedef struct GpuDraw {
    efg_primitive primitive;
    int index_size; /* 0 for no indices */
    size_t start;   /* the first vertex, or the byte of the first index */
    int count, base_vertex, instances;
} GpuDraw;

void gpu_draw(const Gpu *gpu, const GpuDraw *draw);

#endif
