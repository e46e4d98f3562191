/* A look at any texture or render target, drawn into the running frame. Link `effigy-render`.
 *
 * These are calls on a device, and follow the rules of render.h. */
#ifndef EFFIGY_PREVIEW_H
#define EFFIGY_PREVIEW_H

#include <effigy/render.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The bits of D3DCOLORWRITEENABLE. */
enum {
    EFG_CHANNEL_RED = 1,
    EFG_CHANNEL_GREEN = 2,
    EFG_CHANNEL_BLUE = 4,
    EFG_CHANNEL_ALPHA = 8,
    EFG_CHANNELS_COLOR = 7,
    EFG_CHANNELS_ALL = 15
};

typedef struct efg_preview_options {
    /* 0 is all. One colour channel shows in grey, and several in colour with the others black. Alpha alone shows in
     * grey; with a colour channel it blends the picture into the frame, which is otherwise covered. Depth is grey. */
    unsigned channels;
    int level;
    int slice;       /* of a volume, counted in that level */
    float low, high; /* the values that show as black and as white; two zeros are 0 and 1 */
    bool unmarked;   /* by default a shown channel that is NaN gives magenta, +infinity yellow and -infinity cyan */
    bool keep_alpha; /* write the alpha that would blend to the target instead, as for a picture file */
} efg_preview_options;

/* Draws a texture into a rectangle of the first target, with point sampling. A rectangle of zeros is the whole target,
 * and any other may lie partly outside it. The viewport and the scissor rectangle are ignored, and they, the targets
 * and every state are left as they were. The texture may be one of the targets.
 *
 * A cube is unfolded into a cross, and the rest of the rectangle is left alone:
 *
 *         +Y
 *     -X  +Z  +X  -Z
 *         -Y                                                                                                         */
bool efg_preview(efg_texture *texture, efg_rect rect, const efg_preview_options *options);

/* The rectangle at (0, 0) in which each pixel is one texel of a level. Zeros if there is no such level. */
efg_rect efg_preview_rect(const efg_texture *texture, int level);

typedef struct efg_texel {
    efg_surface surface;
    int x, y;
    float value[4]; /* as a shader reads it; depth is red */
} efg_texel;

/* Reads back the texel that a preview in `rect` shows at a pixel of the frame. A rectangle of zeros is
 * efg_preview_rect's. False, with no message, if the preview does not cover that pixel. It waits for the GPU. */
bool efg_read_texel(efg_texture *texture, efg_rect rect, const efg_preview_options *options, int x, int y,
                    efg_texel *texel);

/* The least and greatest finite values among the channels, level and slice that `options` chooses, for `low` and
 * `high`. If they are equal, or there are none, they are moved apart. It waits for the GPU. */
bool efg_find_range(efg_texture *texture, const efg_preview_options *options, float *low, float *high);

#ifdef __cplusplus
}
#endif

#endif
