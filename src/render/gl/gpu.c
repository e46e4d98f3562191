/* The back end's life, and what the driver offers. */
#include "base/log.h"
#include "render/gl/gl.h"

enum { NEVER = 1000, LARGEST_RECORD_BLOCK = 1 << 16 };

/* A feature is there from a version of the API on, or with any of its extensions. */
typedef struct Requirement {
    uint32_t feature;
    int gl_version, es_version;
    const char *extensions[3];
} Requirement;

/* clang-format off */
static const Requirement REQUIREMENTS[] = {
    {EFG_FEATURE_DXT,            NEVER, NEVER, {"GL_EXT_texture_compression_s3tc"}},
    {EFG_FEATURE_ATI,            30,    NEVER, {"GL_EXT_texture_compression_rgtc"}},
    {EFG_FEATURE_16_BIT_FORMATS, 30,    NEVER, {"GL_EXT_texture_norm16"}},
    {EFG_FEATURE_BORDER,         30,    32,    {"GL_EXT_texture_border_clamp", "GL_OES_texture_border_clamp"}},
    {EFG_FEATURE_MIRROR_ONCE,    44,    NEVER, {"GL_ARB_texture_mirror_clamp_to_edge", "GL_EXT_texture_mirror_clamp",
                                                "GL_EXT_texture_mirror_clamp_to_edge"}},
    {EFG_FEATURE_LOD_BIAS,       30,    NEVER, {NULL}},
    {EFG_FEATURE_SRGB,           NEVER, NEVER, {"GL_EXT_texture_sRGB_decode"}},
    {EFG_FEATURE_CLIP_PLANES,    30,    NEVER, {"GL_EXT_clip_cull_distance"}},
    {EFG_FEATURE_DEPTH_RANGE,    45,    NEVER, {"GL_ARB_clip_control", "GL_EXT_clip_control"}},
    {EFG_FEATURE_BASE_VERTEX,    32,    32,    {"GL_EXT_draw_elements_base_vertex", "GL_OES_draw_elements_base_vertex"}},
    {EFG_FEATURE_FIRST_VERTEX,   32,    NEVER, {NULL}},
    {EFG_FEATURE_FILL_MODES,     30,    NEVER, {"GL_NV_polygon_mode"}},
    {EFG_FEATURE_ANISOTROPY,     46,    NEVER, {"GL_EXT_texture_filter_anisotropic"}},
    {EFG_FEATURE_TARGET_MASKS,   30,    32,    {"GL_EXT_draw_buffers_indexed", "GL_OES_draw_buffers_indexed"}},
    {EFG_FEATURE_SAMPLE_MASK,    32,    31,    {NULL}},
    {EFG_FEATURE_SINGLE_SAMPLE,  30,    NEVER, {"GL_EXT_multisample_compatibility"}},
    {EFG_FEATURE_FLOAT_FILTER,   30,    NEVER, {"GL_OES_texture_float_linear"}},
    {EFG_FEATURE_FLOAT_BLEND,    30,    32,    {"GL_EXT_float_blend"}},
    {EFG_FEATURE_FLOAT_TARGETS,  30,    32,    {"GL_EXT_color_buffer_float"}},
    {EFG_FEATURE_SHARED_MEMORY,  44,    NEVER, {"GL_ARB_buffer_storage"}},
};
/* clang-format on */

static bool is_met(const Gpu *gpu, const Requirement *requirement)
{
    if (gpu->version >= (gpu->es ? requirement->es_version : requirement->gl_version))
        return true;
    for (int i = 0; i < COUNT_OF(requirement->extensions) && requirement->extensions[i]; i++)
        if (epoxy_has_gl_extension(requirement->extensions[i]))
            return true;
    return false;
}

static void learn_driver(Gpu *gpu, uint32_t without, efg_device_info *info)
{
    for (int i = 0; i < COUNT_OF(REQUIREMENTS); i++)
        if (!(without & REQUIREMENTS[i].feature) && is_met(gpu, &REQUIREMENTS[i]))
            gpu->features |= REQUIREMENTS[i].feature;
    gpu->compatibility = !gpu->es && !(gl_integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT);
    gpu->controls_srgb_writes = !gpu->es || epoxy_has_gl_extension("GL_EXT_sRGB_write_control");
    gpu->has_srgb_dxt =
        epoxy_has_gl_extension(gpu->es ? "GL_EXT_texture_compression_s3tc_srgb" : "GL_EXT_texture_sRGB");
    GLint vertex_components = gl_integer(GL_MAX_VERTEX_UNIFORM_COMPONENTS);
    GLint pixel_components = gl_integer(GL_MAX_FRAGMENT_UNIFORM_COMPONENTS);
    gpu->uniform_vectors = MIN(vertex_components, pixel_components) / 4;
    gpu->records.block_size = (size_t)gl_integer(GL_MAX_UNIFORM_BLOCK_SIZE);
    gpu->records.block_size = MIN(gpu->records.block_size, LARGEST_RECORD_BLOCK);
    gpu->records.alignment = (size_t)gl_integer(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT);
    gpu->max_anisotropy = gl_has(gpu, EFG_FEATURE_ANISOTROPY) ? gl_integer(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT) : 1;
    gpu->separate_outputs = gl_has(gpu, EFG_FEATURE_TARGET_MASKS) ? gl_integer(GL_MAX_DRAW_BUFFERS) : 0;
    gpu->switches = gl_find_switches(gpu);
    *info = (efg_device_info){.name = (const char *)glGetString(GL_RENDERER),
                              .version = (const char *)glGetString(GL_VERSION),
                              .api = gpu->es ? EFG_API_GLES : EFG_API_GL,
                              .features = gpu->features,
                              .max_texture_size = gl_integer(GL_MAX_TEXTURE_SIZE),
                              .max_samples = gl_integer(GL_MAX_SAMPLES),
                              .max_anisotropy = gpu->max_anisotropy};
    gpu->software = strstr(info->name, "llvmpipe");
}

static bool check_version(Gpu *gpu, efg_log *log)
{
    const GLubyte *version = glGetString(GL_VERSION);
    if (!version) {
        log_report(log, EFG_ERROR, NULL, CODE_NO_DEVICE, "no OpenGL context is current");
        return false;
    }
    gpu->es = !epoxy_is_desktop_gl();
    gpu->version = epoxy_gl_version();
    if (gpu->version >= (gpu->es ? 30 : 33))
        return true;
    log_report(log, EFG_ERROR, NULL, CODE_NO_DEVICE, "the context is '%s'; OpenGL 3.3 or OpenGL ES 3.0 is needed",
               (const char *)version);
    return false;
}

static void free_gpu(Gpu *gpu)
{
    efg_allocator allocator = gpu->allocator;
    context_destroy(gpu->context);
    memory_free(&allocator, gpu->caller);
    memory_free(&allocator, gpu);
}

Gpu *gpu_create(const efg_device_options *options, efg_device_info *info)
{
    Gpu start = {.allocator = options->allocator};
    Gpu *gpu = gl_allocate(&start, sizeof *gpu);
    if (gpu) {
        *gpu = start;
        gpu->caller = caller_state_create(gpu);
    }
    if (!gpu || !gpu->caller) {
        log_report(options->log, EFG_ERROR, NULL, CODE_OUT_OF_MEMORY, "out of memory");
        memory_free(&options->allocator, gpu);
        return NULL;
    }
    if (!options->current_context)
        gpu->context = context_create(options);
    if ((!options->current_context && !gpu->context) || !check_version(gpu, options->log)) {
        free_gpu(gpu);
        return NULL;
    }
    learn_driver(gpu, options->without, info);
    glGenFramebuffers(1, &gpu->drawing);
    glGenFramebuffers(1, &gpu->reading);
    glGenVertexArrays(1, &gpu->no_vertices);
    for (int i = 0; i < UNIT_COUNT; i++)
        glGenSamplers(1, &gpu->units[i].sampler);
    gpu->drawn = 1;
    if (gpu->context)
        gl_take_over(gpu);
    return gpu;
}

static void delete_objects(Gpu *gpu)
{
    for (int i = 0; i < RETIRED_PROGRAMS; i++)
        glDeleteProgram(gpu->retired[i]);
    for (int i = 0; i < UNIT_COUNT; i++)
        glDeleteSamplers(1, &gpu->units[i].sampler);
    for (int kind = 0; kind < TEXTURE_KINDS; kind++)
        glDeleteProgram(gpu->copiers[kind].program);
    gl_delete_records(gpu);
    glDeleteVertexArrays(1, &gpu->no_vertices);
    glDeleteFramebuffers(1, &gpu->reading);
    glDeleteFramebuffers(1, &gpu->drawing);
}

void gpu_destroy(Gpu *gpu)
{
    if (!gpu->abandoned) {
        delete_objects(gpu);
        gpu_end(gpu);
    }
    free_gpu(gpu);
}

void gpu_abandon(Gpu *gpu)
{
    gpu->abandoned = true;
}

bool gpu_begin(Gpu *gpu)
{
    if (gpu->context)
        return context_is_current(gpu->context) || context_make_current(gpu->context);
    if (!glGetString(GL_VERSION))
        return false;
    gl_take_over(gpu);
    return true;
}

void gpu_end(Gpu *gpu)
{
    if (gpu->context)
        context_release(gpu->context);
    else if (gpu_is_current(gpu))
        gl_hand_back(gpu);
}

bool gpu_is_current(const Gpu *gpu)
{
    return gpu->context ? context_is_current(gpu->context) : glGetString(GL_VERSION) != NULL;
}

void gpu_finish(Gpu *gpu)
{
    (void)gpu;
    glFinish();
}

bool gpu_is_software(const Gpu *gpu)
{
    return gpu->software;
}

void gpu_flush(Gpu *gpu)
{
    (void)gpu;
    glFlush();
}

bool gpu_ran_out(Gpu *gpu)
{
    (void)gpu;
    return gl_take_error() == GL_OUT_OF_MEMORY;
}

void *gl_allocate(Gpu *gpu, size_t size)
{
    void *memory = memory_resize(&gpu->allocator, NULL, size);
    return memory ? memset(memory, 0, size) : NULL;
}

GLenum gl_take_error(void)
{
    enum { MAX_FLAGS = 8 }; /* a context that is lost may never run out of errors */
    GLenum last = GL_NO_ERROR;
    for (int i = 0; i < MAX_FLAGS; i++) {
        GLenum error = glGetError();
        if (error == GL_NO_ERROR)
            break;
        last = error;
    }
    return last;
}
