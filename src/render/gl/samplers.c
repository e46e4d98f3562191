/* Sampler states. Each texture unit has one sampler object, whose parameters are set as they change. */
#include "render/gl/gl.h"

enum { LAST_LEVEL = 1000 };

static const GLint ADDRESS_MODES[] = {[EFG_ADDRESS_WRAP] = GL_REPEAT,
                                      [EFG_ADDRESS_MIRROR] = GL_MIRRORED_REPEAT,
                                      [EFG_ADDRESS_CLAMP] = GL_CLAMP_TO_EDGE,
                                      [EFG_ADDRESS_BORDER] = GL_CLAMP_TO_BORDER,
                                      [EFG_ADDRESS_MIRRORONCE] = GL_MIRROR_CLAMP_TO_EDGE};

static const GLenum AXES[] = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};

/* By the mip filter, then by whether the filter within a level is linear. */
static const GLint FILTERS[][2] = {{GL_NEAREST, GL_LINEAR},
                                   {GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST},
                                   {GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR}};

static bool needs_setting(const Unit *unit, bool differs)
{
    return differs || !unit->is_set;
}

#define CHANGED(field) needs_setting(unit, unit->sampling.field != wanted->field)

static void set_filters(const Gpu *gpu, const Unit *unit, const Sampling *wanted)
{
    if (CHANGED(mag_filter))
        glSamplerParameteri(unit->sampler, GL_TEXTURE_MAG_FILTER, FILTERS[0][wanted->mag_filter == EFG_FILTER_LINEAR]);
    if (CHANGED(min_filter) || CHANGED(mip_filter) || CHANGED(first_level)) {
        /* With no mip filter, Direct3D reads the first level that it may, where OpenGL reads level 0. */
        bool one_later_level = wanted->mip_filter == EFG_FILTER_NONE && wanted->first_level;
        int mip_filter = one_later_level ? EFG_FILTER_POINT : wanted->mip_filter;
        glSamplerParameteri(unit->sampler, GL_TEXTURE_MIN_FILTER,
                            FILTERS[mip_filter][wanted->min_filter == EFG_FILTER_LINEAR]);
        glSamplerParameteri(unit->sampler, GL_TEXTURE_MIN_LOD, wanted->first_level ? wanted->first_level : -LAST_LEVEL);
        glSamplerParameteri(unit->sampler, GL_TEXTURE_MAX_LOD, one_later_level ? wanted->first_level : LAST_LEVEL);
    }
    if (CHANGED(anisotropy) && gl_has(gpu, EFG_FEATURE_ANISOTROPY))
        glSamplerParameterf(unit->sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, (float)MAX(wanted->anisotropy, 1));
    if (CHANGED(lod_bias) && gl_has(gpu, EFG_FEATURE_LOD_BIAS))
        glSamplerParameterf(unit->sampler, GL_TEXTURE_LOD_BIAS, wanted->lod_bias);
}

void gpu_set_sampler(Gpu *gpu, int sampler, GpuTexture *texture, const Sampling *wanted)
{
    Unit *unit = &gpu->units[sampler];
    if (unit->texture != texture || !unit->is_taken)
        gl_bind_texture(gpu, sampler, texture);
    set_filters(gpu, unit, wanted);
    for (int axis = 0; axis < COUNT_OF(AXES); axis++)
        if (CHANGED(address[axis]))
            glSamplerParameteri(unit->sampler, AXES[axis], ADDRESS_MODES[wanted->address[axis]]);
    if (CHANGED(border_color) && gl_has(gpu, EFG_FEATURE_BORDER)) {
        float color[4];
        color_unpack(wanted->border_color, color);
        glSamplerParameterfv(unit->sampler, GL_TEXTURE_BORDER_COLOR, color);
    }
    if (CHANGED(srgb) && gl_has(gpu, EFG_FEATURE_SRGB))
        glSamplerParameteri(unit->sampler, GL_TEXTURE_SRGB_DECODE_EXT,
                            wanted->srgb ? GL_DECODE_EXT : GL_SKIP_DECODE_EXT);
    if (CHANGED(compare))
        glSamplerParameteri(unit->sampler, GL_TEXTURE_COMPARE_MODE,
                            wanted->compare ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
    unit->sampling = *wanted;
    unit->is_set = true;
}
