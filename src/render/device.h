/* The device from the inside.
 *
 * Setters only store Direct3D's state and mark what it makes stale. A draw then brings the back end up to date, so
 * that a draw which follows its like, with only constants changed, goes straight to the driver. */
#ifndef RENDER_DEVICE_H
#define RENDER_DEVICE_H

#include "effect/instance.h"
#include "fixed/fixed.h"
#include "render/codes.h"
#include "render/gpu.h"

#include <assert.h>

typedef struct Vector {
    float lanes[4];
} Vector;

/* A place in a ring of the things that a device owns. It is the first member of each. */
typedef struct Link {
    struct Link *next, *previous;
} Link;

struct efg_texture {
    Link link;
    efg_device *device;
    TextureShape shape;
    GpuTexture *gpu;  /* null once it is destroyed */
    GpuTexture *copy; /* what is sampled while it is a target; made when first needed */
    bool is_framebuffer, is_wrapped, bottom_up, makes_levels;
    bool behind; /* its samples or its first level have changed since the rest was made from them */
};

/* ---- Programs ---- */

/* What of a mesh shapes the program. */
typedef struct VertexTraits {
    uint16_t bgra_inputs[EFG_USAGE_VPOS], xyz_inputs[EFG_USAGE_VPOS];
    FixedInputs fixed;
    uint8_t dimensions; /* 0 for points, 1 for lines, 2 for triangles */
} VertexTraits;

static_assert(sizeof(VertexTraits) == offsetof(VertexTraits, dimensions) + 1, "its bytes are compared");

/* The semantic of each attribute, a byte for each. */
typedef struct Inputs {
    uint8_t semantics[GPU_MAX_ATTRIBUTES];
} Inputs;

enum { SEMANTIC_INDICES = 16, UNKNOWN_SEMANTIC = 0xFE, NO_SEMANTIC = 0xFF };

static inline uint8_t semantic_byte(efg_usage usage, int index)
{
    return usage < EFG_USAGE_VPOS && index < SEMANTIC_INDICES ? (uint8_t)(usage * SEMANTIC_INDICES + index)
                                                              : UNKNOWN_SEMANTIC;
}

/* Zeroed before it is filled in, so that its bytes can be compared. */
typedef struct ProgramKey {
    const Shader *shaders[2]; /* null for a fixed-function stage */
    LowerKey lower;
    FixedVertexKey vertex;
    FixedPixelKey pixel;
    uint8_t probe_mode; /* a ProbeMode */
} ProgramKey;

typedef struct CachedProgram {
    /* `constants` is what the back end has, but for those from `first_changed` up to `end_changed`. */
    int first_changed, end_changed;
    Vector *constants;
    GpuProgram *gpu; /* null if it could not be made; `failure` then says why */
    efg_log failure;

    ConstantRange *ranges, *record_ranges;
    int range_count, constant_count, record_range_count, record_size;
    Inputs inputs;
    ProgramSampler samplers[LOWER_SAMPLERS];
    int sampler_count;
    unsigned colors_written;

    struct CachedProgram *next; /* in its bucket */
    ProgramKey key;
} CachedProgram;

/* Of registers. */
static inline efg_stage source_stage(ConstantSource source)
{
    return source == FROM_PIXEL_REGISTERS ? EFG_STAGE_PIXEL : EFG_STAGE_VERTEX;
}

enum { PROGRAM_BUCKETS = 1024 };

/* A run of an instance's slots, and where applying a pass again puts it. */
typedef struct Route {
    Location from;
    uint32_t size;     /* in bytes, above 0 */
    int first, end;    /* among the program's constants; an empty range if it does not read them */
    Vector *registers; /* in the register file */
    Vector *constants; /* in the program's constants, or else the registers again */
} Route;

/* ---- The device ---- */

typedef struct RegisterFile {
    Vector *vectors;
    int count; /* at least IR_REGISTER_COUNT */
    int used;  /* those from here on are zeros */
} RegisterFile;

/* All that efg_save_states saves. It holds the effects of its shaders. */
typedef struct Settings {
    const Shader *shaders[2];
    RegisterFile registers[2];
    efg_texture *textures[DEVICE_SAMPLERS];
    Vector clip_planes[LOWER_CLIP_PLANES];
    efg_light lights[EFG_MAX_LIGHTS]; /* by index; `state` has the first that are enabled */
    bool light_enabled[EFG_MAX_LIGHTS];
    struct Settings *saved;
    int worlds_used;   /* the world matrices from here on are as they start */
    DeviceState state; /* last, as it ends with them, and they are not saved */
} Settings;

enum {
    STALE_TARGETS = 1 << 0,
    STALE_PIPELINE = 1 << 1,
    STALE_PROGRAM = 1 << 2,
    STALE_STATE_VALUES = 1 << 3, /* those among the program's constants */
    STALE_REGISTERS = 1 << 4,    /* likewise */
    STALE_ALL = (1 << 5) - 1,
    ALL_SAMPLERS = (1 << DEVICE_SAMPLERS) - 1
};

struct efg_device {
    /* What the quick ways through efg_apply and efg_draw read. */
    const efg_mesh *ready;  /* nothing is stale, and the back end is set to draw this mesh */
    CachedProgram *program; /* the last one chosen; null if none */
    const PassPlan *routed; /* `applied`, once `routes` are its copies into `program` */
    Route *routes, *routes_end;

    const PassPlan *applied;      /* no state has been set by anything else since */
    const PassPlan *last_applied; /* of `applied_effect`, whatever has been set since */
    const Effect *applied_effect;
    int route_capacity;
    bool out_of_memory; /* during this call of efg_apply */

    unsigned stale;
    uint32_t stale_samplers, unsent_samplers; /* whose entries below are stale, or have not reached the back end */
    Sampling samplings[DEVICE_SAMPLERS];
    SamplerKey sampler_keys[DEVICE_SAMPLERS];
    VertexTraits traits;  /* of the last mesh */
    RecordKey record_key; /* zeros but while the queue joins draws */

    Gpu *gpu;
    efg_device_info info;
    efg_allocator allocator;
    efg_log *log;
    const char *subject; /* what messages are about, if not the call itself */
    bool begun;
    int entered;

    efg_targets targets;
    efg_rect viewport, scissor;
    Link textures, dead_textures, buffers, meshes;
    int dead_texture_count;
    efg_buffer *missing_input, *scratch_streams[EFG_MAX_STREAMS], *scratch_indices;
    GpuBuffer *rewritten_indices;
    GpuVertices *scratch_vertices;
    CachedProgram *programs[PROGRAM_BUCKETS];
    efg_permutations *previews; /* made when first needed */
    struct Probe *probe;        /* while it is set, every draw goes through probe_draw */
    uint8_t probe_mode;         /* a ProbeMode */
    Settings settings;
};

static inline void device_spoil(efg_device *device, unsigned stale)
{
    device->stale |= stale;
    device->ready = NULL;
}

static inline void device_spoil_samplers(efg_device *device, uint32_t samplers)
{
    device->stale_samplers |= samplers;
    device->ready = NULL;
}

/* After a call to the back end that may have left other things set. */
static inline void device_disturb(efg_device *device)
{
    device_spoil(device, STALE_TARGETS | STALE_PIPELINE | STALE_PROGRAM);
    device->unsent_samplers = ALL_SAMPLERS;
}

static inline bool device_has(const efg_device *device, uint32_t feature)
{
    return device->info.features & feature;
}

static inline void link_insert(Link *ring, Link *link)
{
    *link = (Link){ring, ring->previous};
    link->previous->next = ring->previous = link;
}

static inline void link_remove(Link *link)
{
    link->previous->next = link->next;
    link->next->previous = link->previous;
}

/* ---- device.c ---- */

/* Always false. */
bool device_fail(efg_device *device, int code, const char *format, ...) PRINTF_LIKE(3, 4);
void device_warn(efg_device *device, int code, const char *format, ...) PRINTF_LIKE(3, 4);

/* Zeroed memory, and realloc. Null, with a message, if there is none. */
void *device_allocate(efg_device *device, size_t size);
void *device_resize(efg_device *device, void *memory, size_t size);

/* Around any use of the back end. They nest. */
bool device_enter(efg_device *device);
void device_leave(efg_device *device);

/* ---- settings.c and settings_saved.c ---- */

/* These set a state for a pass, as against by hand, and take the device as `user`. */
extern const efg_state_callbacks DEVICE_CALLBACKS;

bool settings_create(efg_device *device);
void settings_destroy(efg_device *device);
void settings_forget_texture(efg_device *device, const efg_texture *texture);

/* As efg_restore_states, but the states stay saved. */
void settings_revert(efg_device *device);

/* Makes room for registers below `end`. */
bool settings_reserve(efg_device *device, efg_stage stage, int end);

static inline const Effect *effect_of(const Shader *shader)
{
    return shader ? shader->effect : NULL;
}

/* Moves a hold from one effect to another. Either may be null. */
void move_hold(const Effect *from, const Effect *to);

/* ---- programs.c and constants.c ---- */

/* A bit for each sampler that a shader reads. It may be null. */
uint32_t shader_samplers(const Shader *shader);

/* Sets `program` to suit the state and `traits`. */
bool choose_program(efg_device *device);
void programs_destroy(efg_device *device);

/* Brings the stale ones among the program's constants up to date. */
void gather_constants(efg_device *device);

/* ---- prepare.c and sampling.c ---- */

/* Brings the back end up to date, but for vertices and constants. */
bool prepare_draw(efg_device *device, const VertexTraits *traits);

/* Likewise as far as finding what is lacking, without the back end's state or any target. */
bool check_draw(efg_device *device, const VertexTraits *traits);

/* What one sampler's states ask for; 1 or less for none. */
uint32_t anisotropy(const uint32_t *states);

void derive_samplers(efg_device *device);
bool check_samplers(efg_device *device);

/* Sends the program's samplers, after bringing their textures up to date. */
bool send_samplers(efg_device *device);

/* ---- texture.c, surface.c and targets.c ---- */

void textures_destroy(efg_device *device);

/* Makes a texture's levels and resolved samples, if they are behind. */
void texture_catch_up(efg_texture *texture);

/* A target's present pixels in a texture that is safe to sample while it is drawn to; null on failure. */
GpuTexture *texture_snapshot(efg_texture *texture);

bool check_surface(efg_device *device, efg_surface surface);
efg_rect surface_rect(efg_surface surface);

/* From the top left of a surface to its first row in memory. */
efg_rect rect_in_memory(efg_surface surface, efg_rect rect);

/* In the public calls, such a rectangle stands for the whole. */
static inline bool rect_is_zeros(efg_rect rect)
{
    return !rect.x && !rect.y && !rect.width && !rect.height;
}

static inline bool surfaces_are_same(efg_surface a, efg_surface b)
{
    return a.texture == b.texture && a.layer == b.layer && a.level == b.level;
}

static inline GpuSurface gpu_surface(efg_surface surface)
{
    return (GpuSurface){surface.texture ? surface.texture->gpu : NULL, surface.layer, surface.level};
}

/* The surface that gives the targets their size and orientation. Its texture is null if there are none. */
efg_surface main_target(const efg_device *device);

bool is_target(const efg_device *device, const efg_texture *texture);
bool send_targets(efg_device *device);
void targets_forget_texture(efg_device *device, const efg_texture *texture);

/* Whether the back end encodes sRGB for every target, if asked to. */
bool targets_convert_srgb(const efg_device *device);

/* Whether what is drawn is to be encoded as sRGB. */
bool targets_want_srgb(const efg_device *device);

#endif
