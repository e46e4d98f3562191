/* Each stand-in is a function from a place to a colour. In a 2D or volume texture the place is the texture coordinate,
 * and in a cube it is the direction. */
#include "scene/host/stand_ins.h"

#include "base/arena.h"

#include <cglm/struct/vec3.h>

enum { FLAT_SIDE = 256, CUBE_SIDE = 128, VOLUME_SIDE = 32, LARGEST_PICTURE_SIDE = 2048 };

typedef struct Color {
    float red, green, blue, alpha;
} Color;

static const Color HUES[] = {{0.9F, 0.25F, 0.2F, 1},  {0.95F, 0.6F, 0.15F, 1}, {0.95F, 0.85F, 0.25F, 1},
                             {0.3F, 0.75F, 0.35F, 1}, {0.2F, 0.75F, 0.8F, 1},  {0.25F, 0.4F, 0.9F, 1},
                             {0.6F, 0.35F, 0.85F, 1}, {0.9F, 0.4F, 0.65F, 1}};

static Color grey(float level)
{
    return (Color){level, level, level, 1};
}

static Color mix(Color a, Color b, float amount)
{
    float share = glm_clamp_zo(amount);
    return (Color){a.red + (b.red - a.red) * share, a.green + (b.green - a.green) * share,
                   a.blue + (b.blue - a.blue) * share, a.alpha + (b.alpha - a.alpha) * share};
}

static Color encode_direction(vec3s direction)
{
    return (Color){direction.x / 2 + 0.5F, direction.y / 2 + 0.5F, direction.z / 2 + 0.5F, 1};
}

static Color paint_checks(vec3s place)
{
    int column = (int)(place.x * 16), row = (int)(place.y * 8);
    return (column + row) % 2 ? grey(0.88F) : HUES[(column / 2 + row) % COUNT_OF(HUES)];
}

/* Hills under a sun, over a row of hues and a grey scale. */
static Color paint_picture(vec3s place)
{
    static const Color HIGH = {0.15F, 0.35F, 0.75F, 1}, LOW = {0.95F, 0.75F, 0.55F, 1}, SUN = {1, 0.97F, 0.8F, 1};
    static const Color HILLS[] = {{0.45F, 0.45F, 0.65F, 1}, {0.2F, 0.5F, 0.35F, 1}, {0.08F, 0.25F, 0.15F, 1}};
    const float sharpness = 300, x = place.x, y = place.y;
    if (y > 0.92F)
        return grey(floorf(x * 16) / 15);
    if (y > 0.82F)
        return HUES[(int)(x * (float)COUNT_OF(HUES))];
    float from_sun = hypotf(x - 0.68F, y - 0.27F);
    Color color = mix(mix(HIGH, LOW, y * 1.8F), SUN, fmaxf((0.09F - from_sun) * sharpness, 0.5F - from_sun * 2.2F));
    for (int i = 0; i < COUNT_OF(HILLS); i++) {
        float depth = (float)i;
        float ridge = 0.47F + 0.11F * depth + 0.05F * sinf(2 * GLM_PIf * x + 2.1F * depth + 2.5F) +
                      0.02F * sinf(6 * GLM_PIf * x + depth);
        color = mix(color, HILLS[i], (y - ridge) * sharpness);
    }
    return color;
}

/* Rows of round studs. */
static Color paint_normals(vec3s place)
{
    float x = fmodf(place.x * 16, 1) * 2 - 1, y = fmodf(place.y * 8, 1) * 2 - 1;
    float slope = 0.9F * (1 - glm_smoothstep(0.55F, 0.85F, hypotf(x, y)));
    return encode_direction(glms_vec3_normalize((vec3s){{x * slope, y * slope, 1}}));
}

static float lattice_value(int x, int y, int z, int period)
{
    uint32_t hash = (uint32_t)(x % period + (y % period) * 256 + (z % period) * 65536) + (uint32_t)period * (1U << 24);
    for (int round = 0; round < 2; round++)
        hash = (hash ^ hash >> 15) * 0x9E3779B1U;
    return (float)(hash >> 16) / 65535;
}

/* It repeats at whole coordinates. */
static float smooth_noise(vec3s place, int period)
{
    float along[3] = {place.x * (float)period, place.y * (float)period, place.z * (float)period}, sum = 0;
    int cell[3];
    for (int axis = 0; axis < 3; axis++) {
        cell[axis] = (int)along[axis];
        float fraction = along[axis] - (float)cell[axis];
        along[axis] = fraction * fraction * (3 - 2 * fraction);
    }
    for (int corner = 0; corner < 8; corner++) {
        float weight = 1;
        for (int axis = 0; axis < 3; axis++)
            weight *= corner >> axis & 1 ? along[axis] : 1 - along[axis];
        if (weight > 0)
            sum += weight *
                   lattice_value(cell[0] + (corner & 1), cell[1] + (corner >> 1 & 1), cell[2] + corner / 4, period);
    }
    return sum;
}

static Color paint_noise(vec3s place)
{
    float level = 0.7F * smooth_noise(place, 4) + 0.4F * smooth_noise(place, 8) + 0.2F * smooth_noise(place, 16);
    return grey(level + 0.16F * smooth_noise(place, 64) + 0.14F * smooth_noise(place, FLAT_SIDE) - 0.3F);
}

static Color paint_white(vec3s place)
{
    (void)place;
    return grey(1);
}

static Color paint_grey(vec3s place)
{
    (void)place;
    return grey(0.5F);
}

static Color paint_ramp(vec3s place)
{
    return (Color){0.15F + place.x * 1.7F, 0.1F + place.x * place.x * 1.1F, 0.25F + powf(place.x, 4) * 0.7F, 1};
}

/* As a film that thickens along u reflects each wavelength. */
static Color paint_rainbow(vec3s place)
{
    float phase = place.x * 32 * GLM_PIf;
    return (Color){0.5F - 0.5F * cosf(phase), 0.5F - 0.5F * cosf(phase * 1.2F), 0.5F - 0.5F * cosf(phase * 1.45F), 1};
}

/* One stripe across u, whose width follows v. */
static Color paint_stripe(vec3s place)
{
    float level = place.x > place.y ? 1 : 0;
    return (Color){level, level, level, level};
}

static Color paint_spot(vec3s place)
{
    return grey(1 - glm_smoothstep(0.3F, 0.48F, hypotf(place.x - 0.5F, place.y - 0.5F)));
}

/* Along u, a curve for each channel: more contrast in red, none in green, and less in blue. */
static Color paint_curves(vec3s place)
{
    return (Color){glm_smoothstep(0, 1, place.x), place.x, 0.15F + 0.7F * place.x, 1};
}

/* Diffuse light along u, and a highlight toward the end of v. */
static Color paint_lighting(vec3s place)
{
    float shine = powf(place.y, 24) * place.x;
    return (Color){0.7F * place.x + shine, 0.5F * place.x + shine, 0.25F * place.x + shine, 1};
}

/* A ring with a bar across it, on a clear ground. */
static Color paint_emblem(vec3s place)
{
    float x = place.x - 0.5F, y = place.y - 0.5F;
    float inside = fmaxf(0.03F - fabsf(hypotf(x, y) - 0.25F), fminf(0.04F - fabsf(y), 0.36F - fabsf(x)));
    Color color = mix(HUES[1], HUES[6], place.x);
    color.alpha = inside * FLAT_SIDE;
    return color;
}

/* Puffs of colour on a ground that is clear and black. */
static Color paint_clouds(vec3s place)
{
    float density = 0.65F * smooth_noise(place, 10) + 0.25F * smooth_noise(place, 23) + 0.1F * smooth_noise(place, 64);
    float cover = glm_smoothstep(0.4F, 0.62F, density), tint = smooth_noise(place, 13) * 2;
    return mix((Color){0}, mix(mix(HUES[4], HUES[7], tint), HUES[2], tint - 1), cover);
}

/* Brighter along u, and from a highlight through two hues along v. */
static Color paint_shades(vec3s place)
{
    Color hue = mix(mix(HUES[7], HUES[4], place.y * 3), grey(1), powf(1 - place.y, 60));
    return mix(grey(0), hue, 0.2F + 0.8F * place.x);
}

/* The test picture in linear light, with the exponent 0 in alpha. */
static Color paint_rgbe(vec3s place)
{
    Color color = paint_picture(place);
    return (Color){color.red * color.red, color.green * color.green, color.blue * color.blue, (float)RGBE_BIAS / 255};
}

/* A sky with the sun where the light is, over a chequered floor. */
static Color paint_sky(vec3s direction)
{
    static const Color HIGH = {0.2F, 0.4F, 0.85F, 1}, HORIZON = {0.9F, 0.88F, 0.85F, 1};
    static const Color TILES[] = {{0.25F, 0.2F, 0.17F, 1}, {0.55F, 0.47F, 0.38F, 1}};
    if (direction.y >= 0)
        return mix(mix(HORIZON, HIGH, sqrtf(direction.y)), grey(1),
                   (glms_vec3_dot(direction, (vec3s){{TO_KEY_LIGHT}}) - 0.97F) * 60);
    int tile = (int)(floorf(direction.x / direction.y * 1.5F) + floorf(direction.z / direction.y * 1.5F));
    return mix(HORIZON, TILES[tile & 1], -direction.y * 4);
}

static const struct {
    const char *name;
    Color (*paint)(vec3s place);
} PAINTERS[STAND_IN_COUNT] = {
    [STAND_IN_COLOR] = {"coloured checks", paint_checks},
    [STAND_IN_PICTURE] = {"the test picture", paint_picture},
    [STAND_IN_NORMALS] = {"a normal map", paint_normals},
    [STAND_IN_NOISE] = {"noise", paint_noise},
    [STAND_IN_WHITE] = {"plain white", paint_white},
    [STAND_IN_GREY] = {"plain grey", paint_grey},
    [STAND_IN_RAMP] = {"a colour ramp", paint_ramp},
    [STAND_IN_RAINBOW] = {"rainbow fringes", paint_rainbow},
    [STAND_IN_STRIPE] = {"a stripe", paint_stripe},
    [STAND_IN_SPOT] = {"a spot of light", paint_spot},
    [STAND_IN_CURVES] = {"tone curves", paint_curves},
    [STAND_IN_LIGHTING] = {"a lighting table", paint_lighting},
    [STAND_IN_EMBLEM] = {"an emblem", paint_emblem},
    [STAND_IN_CLOUDS] = {"clouds with alpha", paint_clouds},
    [STAND_IN_SHADES] = {"a table of shades", paint_shades},
    [STAND_IN_RGBE] = {"the test picture as RGBE", paint_rgbe},
    [STAND_IN_SKY] = {"a sky cube", paint_sky},
    [STAND_IN_DIRECTIONS] = {"a normalising cube", encode_direction},
};

StandIn stand_in_of_kind(StandIn stand_in, efg_texture_kind kind)
{
    bool is_direction = stand_in == STAND_IN_NORMALS || stand_in == STAND_IN_DIRECTIONS;
    if (kind == EFG_TEXTURE_2D || stand_in == STAND_IN_WHITE)
        return is_direction ? STAND_IN_NORMALS : stand_in;
    return kind == EFG_TEXTURE_VOLUME ? STAND_IN_NOISE : is_direction ? STAND_IN_DIRECTIONS : STAND_IN_SKY;
}

const char *stand_in_name(StandIn stand_in)
{
    return PAINTERS[stand_in].name;
}

static vec3s place_of(const efg_image *image, int x, int y, int layer)
{
    float u = ((float)x + 0.5F) / (float)image->width, v = ((float)y + 0.5F) / (float)image->height;
    if (image->kind != EFG_TEXTURE_CUBE)
        return (vec3s){{u, v, (float)layer / (float)image->depth}};
    float right = 2 * u - 1, up = 1 - 2 * v;
    const vec3s faces[] = {{{1, up, -right}}, {{-1, up, right}}, {{right, 1, -up}},
                           {{right, -1, up}}, {{right, up, 1}},  {{-right, up, -1}}};
    return glms_vec3_normalize(faces[layer]);
}

static int picture_side(int side)
{
    return side < LARGEST_PICTURE_SIDE ? side : LARGEST_PICTURE_SIDE;
}

efg_texture *make_stand_in(efg_device *device, const efg_allocator *allocator, StandIn stand_in, efg_texture_kind kind,
                           int width, int height)
{
    int side = stand_in == STAND_IN_WHITE   ? 1
               : kind == EFG_TEXTURE_CUBE   ? CUBE_SIDE
               : kind == EFG_TEXTURE_VOLUME ? VOLUME_SIDE
                                            : FLAT_SIDE;
    efg_image image = {.kind = kind,
                       .width = stand_in == STAND_IN_PICTURE ? picture_side(width) : side,
                       .height = stand_in == STAND_IN_PICTURE ? picture_side(height) : side,
                       .depth = kind == EFG_TEXTURE_VOLUME ? side : 1};
    uint8_t *pixels = memory_resize(allocator, NULL, efg_image_size(&image)), *next = pixels;
    if (!pixels)
        return NULL;
    for (int layer = 0; layer < (kind == EFG_TEXTURE_CUBE ? 6 : image.depth); layer++) {
        for (int i = 0; i < image.width * image.height; i++) {
            Color color = PAINTERS[stand_in].paint(place_of(&image, i % image.width, i / image.width, layer));
            const float channels[] = {color.red, color.green, color.blue, color.alpha};
            for (int channel = 0; channel < COUNT_OF(channels); channel++)
                *next++ = (uint8_t)lrintf(glm_clamp_zo(channels[channel]) * 255);
        }
    }
    image.data = pixels;
    efg_texture *texture = efg_texture_create(device, &image, &(efg_texture_options){.make_levels = true});
    memory_free(allocator, pixels);
    return texture;
}
