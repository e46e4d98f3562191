/* Textures: which OpenGL format holds each of Direct3D's, and how they are sampled. */
#include "render/gl/gl.h"

enum { DRAWN = 1 << 0, DESKTOP_ONLY = 1 << 1 };

struct Storage {
    efg_format id;
    GLenum internal, srgb_internal, channels, type;
    uint32_t feature;
    unsigned flags;
};

/* clang-format off */
#define PLAIN(id, internal, channels, type, feature, flags) \
    {EFG_FORMAT_##id, GL_##internal, 0, GL_##channels, GL_##type, feature, flags}
#define BYTES(id, channels, flags) \
    {EFG_FORMAT_##id, GL_RGBA8, GL_SRGB8_ALPHA8, GL_##channels, GL_UNSIGNED_BYTE, 0, DRAWN | (flags)}
#define S3TC(id, kind) \
    {EFG_FORMAT_##id, GL_COMPRESSED_RGBA_S3TC_##kind##_EXT, GL_COMPRESSED_SRGB_ALPHA_S3TC_##kind##_EXT, 0, 0, \
     EFG_FEATURE_DXT, 0}
#define WIDE EFG_FEATURE_16_BIT_FORMATS

static const Storage STORAGES[] = {
    BYTES(A8B8G8R8, RGBA, 0),
    BYTES(X8B8G8R8, RGBA, 0),
    BYTES(A8R8G8B8, BGRA, DESKTOP_ONLY),
    BYTES(X8R8G8B8, BGRA, DESKTOP_ONLY),
    PLAIN(L8,            R8,                 RED,             UNSIGNED_BYTE,               0,    DRAWN),
    PLAIN(A2B10G10R10,   RGB10_A2,           RGBA,            UNSIGNED_INT_2_10_10_10_REV, 0,    DRAWN),
    PLAIN(L16,           R16,                RED,             UNSIGNED_SHORT,              WIDE, DRAWN),
    PLAIN(G16R16,        RG16,               RG,              UNSIGNED_SHORT,              WIDE, DRAWN),
    PLAIN(A16B16G16R16,  RGBA16,             RGBA,            UNSIGNED_SHORT,              WIDE, DRAWN),
    PLAIN(V8U8,          RG8_SNORM,          RG,              BYTE,                        0,    0),
    PLAIN(Q8W8V8U8,      RGBA8_SNORM,        RGBA,            BYTE,                        0,    0),
    PLAIN(V16U16,        RG16_SNORM,         RG,              SHORT,                       WIDE, 0),
    PLAIN(Q16W16V16U16,  RGBA16_SNORM,       RGBA,            SHORT,                       WIDE, 0),
    PLAIN(R16F,          R16F,               RED,             HALF_FLOAT,                  0,    DRAWN),
    PLAIN(G16R16F,       RG16F,              RG,              HALF_FLOAT,                  0,    DRAWN),
    PLAIN(A16B16G16R16F, RGBA16F,            RGBA,            HALF_FLOAT,                  0,    DRAWN),
    PLAIN(R32F,          R32F,               RED,             FLOAT,                       0,    DRAWN),
    PLAIN(G32R32F,       RG32F,              RG,              FLOAT,                       0,    DRAWN),
    PLAIN(A32B32G32R32F, RGBA32F,            RGBA,            FLOAT,                       0,    DRAWN),
    PLAIN(D16,           DEPTH_COMPONENT16,  DEPTH_COMPONENT, UNSIGNED_SHORT,              0,    DRAWN),
    PLAIN(D24X8,         DEPTH_COMPONENT24,  DEPTH_COMPONENT, UNSIGNED_INT,                0,    DRAWN),
    PLAIN(D24S8,         DEPTH24_STENCIL8,   DEPTH_STENCIL,   UNSIGNED_INT_24_8,           0,    DRAWN),
    PLAIN(D32F,          DEPTH_COMPONENT32F, DEPTH_COMPONENT, FLOAT,                       0,    DRAWN),
    S3TC(DXT1, DXT1), S3TC(DXT2, DXT3), S3TC(DXT3, DXT3), S3TC(DXT4, DXT5), S3TC(DXT5, DXT5),
    {EFG_FORMAT_ATI1, GL_COMPRESSED_RED_RGTC1, 0, 0, 0, EFG_FEATURE_ATI, 0},
    {EFG_FORMAT_ATI2, GL_COMPRESSED_RG_RGTC2,  0, 0, 0, EFG_FEATURE_ATI, 0},
};
/* clang-format on */

const GLenum GL_TEXTURE_TARGETS[TEXTURE_KINDS] = {GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D};

static const Storage *find_storage(efg_format id)
{
    for (int i = 0; i < COUNT_OF(STORAGES); i++)
        if (STORAGES[i].id == id)
            return &STORAGES[i];
    return NULL;
}

static bool can_store(const Gpu *gpu, const TextureShape *shape, const Format *format)
{
    const Storage *storage = find_storage(format->id);
    if (!storage || (storage->feature & ~gpu->features) || (gpu->es && (storage->flags & DESKTOP_ONLY)))
        return false;
    if (format_is_compressed(format))
        return shape->use == USE_SAMPLE && shape->kind != EFG_TEXTURE_VOLUME;
    /* OpenGL ES makes levels only of what it can draw to. */
    if (shape->use == USE_SAMPLE || (shape->use == USE_MAKE_LEVELS && !gpu->es))
        return true;
    return (storage->flags & DRAWN) && (format->encoding != ENCODING_FLOAT || gl_has(gpu, EFG_FEATURE_FLOAT_TARGETS));
}

static efg_format wider_format(const Format *format)
{
    if (format_is_depth(format))
        return format->flags & FORMAT_STENCIL ? EFG_FORMAT_D24S8 : EFG_FORMAT_D32F;
    if (format->encoding == ENCODING_FLOAT)
        return format->id;
    if (format->channels[0].is_signed)
        return EFG_FORMAT_Q16W16V16U16;
    return format_fits_bytes(format)        ? EFG_FORMAT_A8B8G8R8
           : format->channels[0].bits == 10 ? EFG_FORMAT_A2B10G10R10
                                            : EFG_FORMAT_A16B16G16R16;
}

const Format *gpu_choose_storage(const Gpu *gpu, const TextureShape *shape)
{
    const Format *choices[] = {
        shape->format, format_find(wider_format(shape->format)),
        format_find(gl_has(gpu, EFG_FEATURE_FLOAT_FILTER) ? EFG_FORMAT_A32B32G32R32F : EFG_FORMAT_A16B16G16R16F)};
    /* Floats would not clamp what is drawn. */
    for (int i = 0; i < COUNT_OF(choices) - (shape->use == USE_DRAW); i++)
        if (can_store(gpu, shape, choices[i]))
            return choices[i];
    return NULL;
}

void gl_activate_unit(Gpu *gpu, int unit)
{
    gl_take(gpu, PART_UNITS);
    if (gpu->active_unit != unit)
        glActiveTexture(GL_TEXTURE0 + unit);
    gpu->active_unit = unit;
}

void gl_bind_texture(Gpu *gpu, int unit, const GpuTexture *texture)
{
    const GpuTexture *old = gpu->units[unit].texture;
    gl_activate_unit(gpu, unit);
    if (!gpu->units[unit].is_taken)
        gl_take_unit(gpu, unit);
    if (old && (!texture || old->shape.kind != texture->shape.kind))
        glBindTexture(GL_TEXTURE_TARGETS[old->shape.kind], 0);
    if (texture && texture != old)
        glBindTexture(GL_TEXTURE_TARGETS[texture->shape.kind], texture->name);
    gpu->units[unit].texture = texture;
}

GLenum gl_face_target(GpuSurface surface)
{
    efg_texture_kind kind = surface.texture->shape.kind;
    return kind == EFG_TEXTURE_CUBE ? (GLenum)(GL_TEXTURE_CUBE_MAP_POSITIVE_X + surface.layer)
                                    : GL_TEXTURE_TARGETS[kind];
}

/* sRGB storage is read and written as plain bytes unless a sampler or a pipeline says otherwise. */
static bool stores_srgb(const Gpu *gpu, const GpuTexture *texture)
{
    return texture->shape.wants_srgb && texture->storage->srgb_internal && gl_has(gpu, EFG_FEATURE_SRGB) &&
           (format_is_compressed(texture->shape.storage)
                ? gpu->has_srgb_dxt
                : texture->shape.use == USE_SAMPLE || gpu->controls_srgb_writes);
}

static GLenum internal_format(const GpuTexture *texture)
{
    return texture->is_srgb ? texture->storage->srgb_internal : texture->storage->internal;
}

static GLint swizzle(const TextureShape *shape, int lane)
{
    const Format *format = shape->format;
    if (format_is_depth(format) || (lane < 3 && (format->flags & FORMAT_LUMINANCE)))
        return GL_RED;
    if (!format->channels[lane].bits)
        return format_missing_value(format) > 0 ? GL_ONE : GL_ZERO;
    return GL_RED + (shape->storage->encoding == ENCODING_ATI2 ? 1 - lane : lane);
}

static void allocate_level(GpuSurface surface)
{
    const TextureShape *shape = &surface.texture->shape;
    const Storage *storage = surface.texture->storage;
    GLenum target = gl_face_target(surface), internal = internal_format(surface.texture);
    int level = surface.level, width = MAX(shape->width >> level, 1), height = MAX(shape->height >> level, 1);
    if (shape->kind == EFG_TEXTURE_VOLUME)
        glTexImage3D(target, level, internal, width, height, MAX(shape->depth >> level, 1), 0, storage->channels,
                     storage->type, NULL);
    else if (format_is_compressed(shape->storage))
        glCompressedTexImage2D(target, level, internal, width, height, 0,
                               (GLsizei)efg_pixels_size(storage->id, width, height, 1), NULL);
    else
        glTexImage2D(target, level, internal, width, height, 0, storage->channels, storage->type, NULL);
}

static void allocate(GpuTexture *texture)
{
    const TextureShape *shape = &texture->shape;
    GLenum target = GL_TEXTURE_TARGETS[shape->kind];
    glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, shape->levels - 1);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, shape->levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    for (int lane = 0; lane < 4; lane++)
        glTexParameteri(target, GL_TEXTURE_SWIZZLE_R + lane, swizzle(shape, lane));
    if (texture->is_srgb)
        glTexParameteri(target, GL_TEXTURE_SRGB_DECODE_EXT, GL_SKIP_DECODE_EXT);
    for (int face = 0; face < (shape->kind == EFG_TEXTURE_CUBE ? 6 : 1); face++)
        for (int level = 0; level < shape->levels; level++)
            allocate_level((GpuSurface){texture, face, level});
    if (shape->samples > 1) {
        glGenRenderbuffers(1, &texture->samples);
        glBindRenderbuffer(GL_RENDERBUFFER, texture->samples);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, shape->samples, internal_format(texture), shape->width,
                                         shape->height);
    }
}

static GpuTexture *new_texture(Gpu *gpu, const TextureShape *shape)
{
    GpuTexture *texture = gl_allocate(gpu, sizeof *texture);
    if (texture)
        *texture = (GpuTexture){.shape = *shape, .storage = find_storage(shape->storage->id)};
    return texture;
}

GpuTexture *gpu_texture_create(Gpu *gpu, const TextureShape *shape)
{
    GpuTexture *texture = new_texture(gpu, shape);
    if (!texture)
        return NULL;
    texture->is_srgb = stores_srgb(gpu, texture);
    gl_take(gpu, PART_TRANSFERS);
    gl_take_error();
    glGenTextures(1, &texture->name);
    gl_bind_texture(gpu, SPARE_UNIT, texture);
    allocate(texture);
    if (gl_take_error() == GL_NO_ERROR)
        return texture;
    gpu_texture_destroy(gpu, texture);
    return NULL;
}

bool gpu_knows_name(Gpu *gpu, unsigned name, bool is_framebuffer)
{
    (void)gpu;
    return is_framebuffer ? !name || glIsFramebuffer(name) : glIsTexture(name);
}

GpuTexture *gpu_texture_wrap(Gpu *gpu, const TextureShape *shape, unsigned name, bool is_framebuffer)
{
    GpuTexture *texture = new_texture(gpu, shape);
    if (texture) {
        texture->name = name;
        texture->is_wrapped = true;
        texture->is_framebuffer = is_framebuffer;
    }
    return texture;
}

static void delete_texture(Gpu *gpu, const GpuTexture *texture)
{
    gl_detach(gpu, texture);
    for (int unit = 0; unit < UNIT_COUNT; unit++)
        if (gpu->units[unit].texture == texture)
            gl_bind_texture(gpu, unit, NULL);
    if (!texture->is_wrapped) {
        glDeleteTextures(1, &texture->name);
        glDeleteRenderbuffers(1, &texture->samples);
    }
}

void gpu_texture_destroy(Gpu *gpu, GpuTexture *texture)
{
    if (texture && !gpu->abandoned)
        delete_texture(gpu, texture);
    memory_free(&gpu->allocator, texture);
}

unsigned gpu_texture_name(const GpuTexture *texture)
{
    return texture->name;
}

bool gpu_converts_srgb(const GpuTexture *texture)
{
    return texture->is_srgb;
}

void gpu_write(Gpu *gpu, GpuSurface surface, efg_rect rect, const void *pixels)
{
    const GpuTexture *texture = surface.texture;
    const Storage *storage = texture->storage;
    GLenum target = gl_face_target(surface);
    gl_take(gpu, PART_TRANSFERS);
    gl_bind_texture(gpu, SPARE_UNIT, texture);
    if (texture->shape.kind == EFG_TEXTURE_VOLUME)
        glTexSubImage3D(target, surface.level, rect.x, rect.y, surface.layer, rect.width, rect.height, 1,
                        storage->channels, storage->type, pixels);
    else if (format_is_compressed(texture->shape.storage))
        glCompressedTexSubImage2D(target, surface.level, rect.x, rect.y, rect.width, rect.height,
                                  internal_format(texture),
                                  (GLsizei)efg_pixels_size(storage->id, rect.width, rect.height, 1), pixels);
    else
        glTexSubImage2D(target, surface.level, rect.x, rect.y, rect.width, rect.height, storage->channels,
                        storage->type, pixels);
}

void gpu_make_levels(Gpu *gpu, GpuTexture *texture)
{
    gl_bind_texture(gpu, SPARE_UNIT, texture);
    glGenerateMipmap(GL_TEXTURE_TARGETS[texture->shape.kind]);
    if (gpu->software) /* llvmpipe lets the levels be read before its threads have drawn them */
        glFinish();
}
