/* bubble-art: writes the bubble's textures, film.bmp and room.dds, to the current folder.
 *
 * The film has the colours of light that interferes in a layer of swirling thickness. The room is traced from its
 * middle, and its alpha is 1 where it glows. */
#include <cglm/struct.h>
#include <stb/stb_dxt.h>
#include <stb/stb_image_write.h>
#include <stdint.h>
#include <stdio.h>

#define XYZ(x, y, z) ((vec3s){{(x), (y), (z)}})

enum { FILM_WIDTH = 256, FILM_HEIGHT = 128, ROOM_SIDE = 256, FACES = 6, SAMPLES = 3, BLOCK = 4, BLOCK_BYTES = 16 };

static uint8_t byte_of(float value)
{
    return (uint8_t)lroundf(255 * glm_clamp_zo(value));
}

/* ---- The film ---- */

/* In nanometres. It drains towards the bottom, and is stirred by waves that push each other about. */
static float film_thickness(vec3s at)
{
    for (int round = 1; round <= 8; round++) {
        float turn = (float)round, frequency = 1.2F + 1.3F * turn;
        vec3s push = XYZ(sinf(frequency * at.y + 1.7F * turn), sinf(frequency * at.z + 4.1F * turn),
                         sinf(frequency * at.x + 2.3F * turn));
        at = glms_vec3_muladds(push, 0.8F / frequency, at);
    }
    return 370 - 230 * at.y + 70 * at.x;
}

static bool write_film(void)
{
    static const float WAVELENGTHS[3] = {620, 535, 455}, INDEX_OF_WATER = 1.33F;
    static uint8_t pixels[FILM_HEIGHT][FILM_WIDTH][3];
    for (int y = 0; y < FILM_HEIGHT; y++) {
        for (int x = 0; x < FILM_WIDTH; x++) {
            float around = 2 * GLM_PIf * ((float)x + 0.5F) / FILM_WIDTH;
            float down = GLM_PIf * ((float)y + 0.5F) / FILM_HEIGHT;
            float thickness = film_thickness(XYZ(sinf(down) * cosf(around), cosf(down), sinf(down) * sinf(around)));
            for (int i = 0; i < 3; i++)
                pixels[y][x][i] =
                    byte_of(0.64F - 0.36F * cosf(4 * GLM_PIf * INDEX_OF_WATER * thickness / WAVELENGTHS[i]));
        }
    }
    return stbi_write_bmp("film.bmp", FILM_WIDTH, FILM_HEIGHT, 3, pixels);
}

/* ---- The room: its light is linear ---- */

static const float HALF_WIDTH = 5, FLOOR = -1.5F, CEILING = 7;

enum { STRINGS = 4, BULBS_ON_A_STRING = 19, BULBS = STRINGS * BULBS_ON_A_STRING };

typedef struct Bulb {
    vec3s place, direction, color;
    float size; /* as an angle */
} Bulb;

static Bulb bulbs[BULBS];

/* Strings of them sag across the far end. */
static vec3s bulb_place(int bulb)
{
    static const struct {
        float left, right, sag, z;
    } HUNG[STRINGS] = {{2.5F, 0.7F, 0.9F, 4.7F}, {0.3F, 2.6F, 0.9F, 4.2F}, {0.4F, -0.1F, 1.1F, 4.8F}, {3, 3, 0.7F, 1}};
    int string = bulb / BULBS_ON_A_STRING;
    float along = ((float)(bulb % BULBS_ON_A_STRING) + 0.5F + 0.3F * sinf(7.3F * (float)bulb)) / BULBS_ON_A_STRING;
    float y = glm_lerp(HUNG[string].left, HUNG[string].right, along) - 4 * HUNG[string].sag * along * (1 - along);
    return XYZ(HALF_WIDTH * (2 * along - 1), y + 0.06F * sinf(12.9F * (float)bulb), HUNG[string].z);
}

static void hang_bulbs(void)
{
    for (int i = 0; i < BULBS; i++) {
        vec3s color = glms_vec3_lerp(XYZ(1, 0.27F, 0.04F), XYZ(1, 0.6F, 0.2F), 0.5F + 0.5F * sinf(5.1F * (float)i));
        bulbs[i] =
            (Bulb){bulb_place(i), glms_vec3_normalize(bulb_place(i)), color, 0.008F + 0.002F * sinf(2.7F * (float)i)};
    }
}

/* An arched window with bars, whose middle is at `x` = 0. */
static bool is_pane(float x, float y)
{
    const float half_width = 1.9F, sill = 1.5F, spring = 4.9F, bar = 0.075F;
    return y > sill && hypotf(x, fmaxf(y - spring, 0)) < half_width && fabsf(x) > bar &&
           fabsf(remainderf(y - spring, (spring - sill) / 2)) > bar;
}

static vec4s sky(vec3s ray)
{
    float height = glm_smoothstep(0.15F, 0.7F, ray.y);
    vec3s color = glms_vec3_lerp(XYZ(0.8F, 0.5F, 0.36F), XYZ(0.3F, 0.42F, 0.7F), height);
    return glms_vec4(color, 0.72F - 0.25F * height);
}

static vec3s lit(vec3s at, vec3s paint)
{
    vec3s light = glms_vec3_scale(XYZ(0.5F, 0.6F, 0.8F), 0.2F + 0.6F * glm_smoothstep(0, 1, (5.5F - at.z) / 9));
    for (const Bulb *bulb = bulbs; bulb < bulbs + BULBS; bulb++)
        light = glms_vec3_muladds(bulb->color, 0.011F / (0.05F + glms_vec3_distance2(at, bulb->place)), light);
    return glms_vec3_mul(light, paint);
}

static vec4s trace_room(vec3s ray)
{
    for (const Bulb *bulb = bulbs; bulb < bulbs + BULBS; bulb++)
        if (glms_vec3_distance(ray, bulb->direction) < bulb->size)
            return glms_vec4(bulb->color, 1);
    float to_wall = HALF_WIDTH / fmaxf(fabsf(ray.x), fabsf(ray.z)), to_level = (ray.y < 0 ? FLOOR : CEILING) / ray.y;
    vec3s at = glms_vec3_scale(ray, fminf(to_wall, fabsf(to_level))), paint = XYZ(0.04F, 0.15F, 0.36F);
    paint = glms_vec3_lerp(XYZ(0.4F, 0.38F, 0.34F), paint, glm_smoothstep(0, 1, (at.z + 1) / 6));
    bool is_side = fabsf(ray.x) > fabsf(ray.z);
    if (fabsf(to_level) >= to_wall && (is_side ? ray.x < 0 : ray.z < 0) &&
        is_pane(is_side ? at.z + 2.4F : at.x + 2.4F, at.y))
        return sky(ray);
    if (fabsf(to_level) < to_wall && ray.y < 0) /* boards */
        paint = glms_vec3_scale(XYZ(0.34F, 0.19F, 0.17F), 0.93F + 0.07F * sinf(37 * floorf(at.x * 2.5F)));
    else if (fabsf(to_level) < to_wall) /* beams */
        paint = glms_vec3_scale(XYZ(0.4F, 0.36F, 0.34F), fabsf(remainderf(at.x, 1.6F)) < 0.14F ? 0.75F : 1);
    return glms_vec4(lit(at, paint), 0);
}

/* `u` and `v` run from -1 to 1, rightwards and down. */
static vec3s face_ray(int face, float u, float v)
{
    const vec3s rays[FACES] = {{{1, -v, -u}}, {{-1, -v, u}}, {{u, 1, v}}, {{u, -1, -v}}, {{u, -v, 1}}, {{-u, -v, -1}}};
    return glms_vec3_normalize(rays[face]);
}

static void room_texel(int face, int x, int y, uint8_t texel[4])
{
    vec4s sum = {0};
    for (int row = y * SAMPLES; row < (y + 1) * SAMPLES; row++)
        for (int column = x * SAMPLES; column < (x + 1) * SAMPLES; column++)
            sum = glms_vec4_add(sum, trace_room(face_ray(face, (float)(2 * column + 1) / (ROOM_SIDE * SAMPLES) - 1,
                                                         (float)(2 * row + 1) / (ROOM_SIDE * SAMPLES) - 1)));
    for (int i = 0; i < 4; i++)
        texel[i] = byte_of(i < 3 ? sqrtf(sum.raw[i]) / SAMPLES : sum.raw[i] / (SAMPLES * SAMPLES));
}

static void write_face(FILE *file, int face)
{
    for (int top = 0; top < ROOM_SIDE; top += BLOCK) {
        for (int left = 0; left < ROOM_SIDE; left += BLOCK) {
            uint8_t texels[BLOCK * BLOCK][4], block[BLOCK_BYTES];
            for (int i = 0; i < BLOCK * BLOCK; i++)
                room_texel(face, left + i % BLOCK, top + i / BLOCK, texels[i]);
            stb_compress_dxt_block(block, texels[0], true, STB_DXT_HIGHQUAL);
            fwrite(block, 1, sizeof block, file);
        }
    }
}

static bool write_room(void)
{
    /* The words of a DDS file's header: a cube map of DXT5 with all its faces, and one level. */
    static const uint32_t HEADER[32] = {
        0x20534444, 124,      0x81007,           ROOM_SIDE,     ROOM_SIDE,    ROOM_SIDE * ROOM_SIDE,
        [19] = 32,  [20] = 4, [21] = 0x35545844, [27] = 0x1008, [28] = 0xFE00};
    FILE *file = fopen("room.dds", "wb");
    if (!file)
        return false;
    for (size_t i = 0; i < sizeof HEADER; i++)
        fputc((uint8_t)(HEADER[i / 4] >> i % 4 * 8), file);
    for (int face = 0; face < FACES; face++)
        write_face(file, face);
    bool failed = ferror(file);
    return fclose(file) == 0 && !failed;
}

int main(void)
{
    hang_bulbs();
    if (write_film() && write_room())
        return 0;
    perror("bubble-art: cannot write film.bmp and room.dds");
    return 1;
}
