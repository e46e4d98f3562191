/* What the files of the OpenGL back end share. */
#ifndef RENDER_GL_GL_H
#define RENDER_GL_GL_H

#include "render/codes.h"
#include "render/gl/switches.h"
#include "render/gpu.h"

#include <epoxy/gl.h>

/* The texture unit for uploads, copies and records; those below are the samplers'. */
enum { SPARE_UNIT = LOWER_SAMPLERS, UNIT_COUNT, TEXTURE_KINDS = 3 };

typedef struct Context Context;
typedef struct CallerState CallerState;
typedef struct Storage Storage;

struct GpuTexture {
    TextureShape shape;
    const Storage *storage;
    GLuint name;    /* of the texture or, with `is_framebuffer`, of the framebuffer */
    GLuint samples; /* the renderbuffer that is drawn to, if it is multisampled */
    bool is_wrapped, is_framebuffer, is_srgb;
};

typedef struct Unit {
    GLuint sampler;
    Sampling sampling; /* what `sampler` has, once `is_set` */
    bool is_set;
    bool is_taken; /* from the caller, which is put off until it is used */
    const GpuTexture *texture;
} Unit;

/* A program that draws one kind of texture into a rectangle. */
typedef struct Copier {
    GLuint program;
    GLint area, place;
} Copier;

/* The binding points of uniform blocks. */
enum { CONSTANTS_BINDING, RECORDS_BINDING, BLOCK_BINDINGS };

enum { VECTOR_SIZE = 4 * sizeof(float) };

/* A buffer that the records of draw after draw go round. */
typedef struct Records {
    GLuint buffer;
    size_t block_size, alignment;
    size_t start, end; /* of the last draw's */
} Records;

struct GpuMemory {
    GLuint buffer, texture;
    char *bytes;
    size_t size;
    GLsync fence; /* after the last draw that read it */
    bool is_lent, is_read;
};

enum { MOST_MEMORIES = 32 };

struct GpuProgram {
    GLuint name;
    GLint spacing, places; /* the locations of those of records in place */
    int record_size;
    GLuint block;      /* the buffer of the constants, if they are too many for uniforms */
    GLint locations[]; /* otherwise, of each */
};

/* The parts in which a context's state is taken over. They go back from the last. */
typedef enum StatePart {
    PART_BINDINGS,       /* the program, the vertex array and the framebuffer that is drawn to; always taken */
    PART_UNITS,          /* the active texture unit */
    PART_BUFFER_TEXTURE, /* of the spare unit */
    PART_BUFFERS,
    PART_TRANSFERS, /* what bears on making, writing and reading textures */
    PART_RASTER,    /* the switches, and all else that any draw sets */
    PART_OUTPUTS,   /* what each draw buffer has for itself; after the last */
    PART_POINTS_AND_LINES,
    PART_BLENDING,
    PART_DEPTH,
    PART_CULLING,
    PART_EXTRAS, /* the stencil, depth bias, the scissor rectangle, the sample mask, and what clears need */
    PART_COUNT
} StatePart;

enum { RETIRED_PROGRAMS = 8 };

struct Gpu {
    efg_allocator allocator;
    Context *context;    /* null in the caller's context */
    CallerState *caller; /* what the context had; it goes back only to a caller */
    unsigned taken;      /* a bit for each part */
    bool abandoned;      /* the context is gone, so OpenGL must not be called */
    bool es, compatibility, software;
    int version; /* 33 for 3.3 */
    uint32_t features;
    bool controls_srgb_writes, has_srgb_dxt;
    int uniform_vectors, max_anisotropy;
    int separate_outputs; /* draw buffers with a mask and a blend switch of their own */
    Switches switches;    /* that it has */

    GLuint drawing, reading; /* framebuffers */
    GLuint no_vertices;
    Records records;
    GpuMemory memories[MOST_MEMORIES];
    Copier copiers[TEXTURE_KINDS];
    GLuint retired[RETIRED_PROGRAMS]; /* a ring of programs that wait to be deleted */
    int oldest_retired;
    float offset_units[3]; /* see gl_offset_units: for 16, 24 and 32 bits, or 0 until it is measured */

    /* What OpenGL has. */
    GpuTargets attached; /* to `drawing` */
    unsigned drawn;      /* a bit for each draw buffer of `drawing` */
    bool complete;       /* `drawing` is */
    GLuint framebuffer, program, vertex_array;
    int active_unit;
    Unit units[UNIT_COUNT];
    Switches switches_on;
    Pipeline pipeline; /* each field once its part is taken */
};

static inline bool gl_has(const Gpu *gpu, uint32_t feature)
{
    return gpu->features & feature;
}

static inline GLint gl_integer(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

/* Zeroed memory; null if there is none. */
void *gl_allocate(Gpu *gpu, size_t size);

/* Forgets OpenGL's errors, and gives the last of them. */
GLenum gl_take_error(void);

/* ---- context.c ---- */

/* A context that is current, with no window. Null, with a message, on failure. */
Context *context_create(const efg_device_options *options);
void context_destroy(Context *context);
bool context_make_current(const Context *context);
bool context_is_current(const Context *context);
void context_release(const Context *context);

/* ---- handover.c ---- */

CallerState *caller_state_create(Gpu *gpu);

/* Forgets what the back end knew of the context's state; and puts back the parts that it has taken since. */
void gl_take_over(Gpu *gpu);
void gl_hand_back(Gpu *gpu);

void gl_take_anew(Gpu *gpu, StatePart part);

/* Comes before any use of a part: saves it, and sets what of it the back end never changes. False if it had it. */
static inline bool gl_take(Gpu *gpu, StatePart part)
{
    bool is_new = !(gpu->taken >> part & 1);
    if (is_new)
        gl_take_anew(gpu, part);
    return is_new;
}

/* Likewise for the active texture unit, which is left with no texture. */
void gl_take_unit(Gpu *gpu, int unit);

static inline void gl_bind_buffer(Gpu *gpu, GLenum target, GLuint buffer)
{
    gl_take(gpu, PART_BUFFERS);
    glBindBuffer(target, buffer);
}

/* ---- switches.c ---- */

Switches gl_find_switches(const Gpu *gpu);
void gl_read_switches(Gpu *gpu);

/* The others go off. */
void gl_set_switches(Gpu *gpu, Switches on);

/* ---- The rest ---- */

extern const GLenum GL_TEXTURE_TARGETS[TEXTURE_KINDS];

/* The texture target of one face, or of the whole if it is no cube. */
GLenum gl_face_target(GpuSurface surface);

void gl_activate_unit(Gpu *gpu, int unit);

/* Leaves that unit active. */
void gl_bind_texture(Gpu *gpu, int unit, const GpuTexture *texture);

void gl_bind_drawing(Gpu *gpu, GLuint framebuffer);

/* Takes a texture out of the framebuffer that is drawn to. */
void gl_detach(Gpu *gpu, const GpuTexture *texture);

/* Draws only to those of the targets whose bits are set. */
void gl_choose_draw_buffers(Gpu *gpu, unsigned targets);

/* Draws inside a rectangle of any target, in every channel and with no test. */
Pipeline gl_plain_pipeline(efg_rect rect);

/* As gpu_set_pipeline, with the constant depth bias in glPolygonOffset's units. */
void gl_set_pipeline(Gpu *gpu, const Pipeline *pipeline);

/* How many of those units make a depth of 1 in the target. OpenGL leaves that to the driver, so it is measured. */
float gl_offset_units(Gpu *gpu);

void gl_delete_records(Gpu *gpu);

void gl_set_depth_range(const Gpu *gpu, const float range[2]);
void gl_set_polygon_mode(const Gpu *gpu, GLenum mode);
void gl_use_program(Gpu *gpu, GLuint program);
void gl_bind_vertex_array(Gpu *gpu, GLuint vertex_array);

/* 0 on failure, with the driver's words in `message`. */
GLuint gl_link(const char *vertex_text, const char *pixel_text, char *message, int message_size);

#endif
