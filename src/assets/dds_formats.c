/* The pixel formats of DDS files: masks, four-letter codes, D3DFORMAT numbers and DXGI numbers. */
#include "assets/dds.h"

#include <math.h>

enum { PIXELS_HAVE_CODE = 0x4, PIXELS_ARE_INDICES = 0x20 };
enum { PIXELS_ARE_SIGNED = 0x80000 | 0x40000, PIXELS_ARE_YUV = 0x200 };
enum { D3DFMT_CXV8U8 = 117 };

/* ---- Unpacking ---- */

static uint32_t unit_at(const Layout *layout, const uint8_t *row, int x)
{
    const uint8_t *bytes = row + (size_t)(x / layout->unit_width) * (size_t)layout->unit_bytes;
    uint32_t unit = 0;
    for (int i = 0; i < layout->unit_bytes; i++)
        unit |= (uint32_t)bytes[i] << 8 * i;
    return unit;
}

/* From 0 to 1; a channel with no mask is 1. */
static float masked(uint32_t unit, uint32_t mask)
{
    return mask ? (float)(unit & mask) / (float)mask : 1;
}

static void put_u16(uint8_t *to, long value)
{
    to[0] = (uint8_t)(value & 0xFF);
    to[1] = (uint8_t)((unsigned long)value >> 8 & 0xFF);
}

static uint8_t byte_of(float value)
{
    return (uint8_t)lrintf(MAX(0, MIN(value, 1)) * 255);
}

/* Any unsigned masks, to A16B16G16R16. */
static void unpack_masks(const Layout *layout, const uint8_t *from, int width, uint8_t *to)
{
    for (int x = 0; x < width; x++)
        for (int lane = 0; lane < 4; lane++, to += 2)
            put_u16(to, lrintf(masked(unit_at(layout, from, x), layout->masks[lane]) * 65535));
}

/* Two pixels share red and blue. The second has its green two bytes after the first's. */
static void unpack_pairs(const Layout *layout, const uint8_t *from, int width, uint8_t *to)
{
    for (int x = 0; x < width; x++)
        for (int lane = 0; lane < 4; lane++)
            *to++ = byte_of(masked(unit_at(layout, from, x), layout->masks[lane] << (lane == 1 ? x % 2 * 16 : 0)));
}

/* Pairs whose red, green and blue are the Cr, Y and Cb of ITU-R BT.601. */
static void unpack_video(const Layout *layout, const uint8_t *from, int width, uint8_t *to)
{
    unpack_pairs(layout, from, width, to);
    for (int x = 0; x < width; x++, to += 4) {
        float red = (float)(to[0] - 128) / 224, luma = (float)(to[1] - 16) / 219, blue = (float)(to[2] - 128) / 224;
        to[0] = byte_of(luma + 1.402F * red);
        to[1] = byte_of(luma - 0.344136F * blue - 0.714136F * red);
        to[2] = byte_of(luma + 1.772F * blue);
    }
}

/* CxV8U8: two components of a unit vector, to Q16W16V16U16. */
static void unpack_normals(const Layout *layout, const uint8_t *from, int width, uint8_t *to)
{
    for (int x = 0; x < width; x++, from += layout->unit_bytes) {
        float u = (float)MAX((int8_t)from[0], -127) / 127, v = (float)MAX((int8_t)from[1], -127) / 127;
        const float lanes[4] = {u, v, sqrtf(MAX(1 - u * u - v * v, 0)), 1};
        for (int lane = 0; lane < 4; lane++, to += 2)
            put_u16(to, lrintf(lanes[lane] * 32767));
    }
}

/* P8, and A8P8 with its own alpha. */
static void unpack_indices(const Layout *layout, const uint8_t *from, int width, uint8_t *to)
{
    for (int x = 0; x < width; x++, from += layout->unit_bytes, to += 4) {
        memcpy(to, layout->palette + 4 * (size_t)from[0], 4);
        if (layout->unit_bytes == 2)
            to[3] = from[1];
    }
}

/* In a file red comes first in a block, as every tool reads it; a Direct3D 9 device takes green first. */
static void swap_block_halves(const Layout *layout, const uint8_t *from, int width, uint8_t *to)
{
    size_t half = (size_t)layout->unit_bytes / 2, size = efg_pixels_size(layout->format, width, 1, 1);
    for (size_t at = 0; at < size; at += half)
        memcpy(to + (at ^ half), from + at, half);
}

/* ---- The tables ---- */

typedef struct Coded {
    uint32_t code;
    Layout layout;
} Coded;

typedef struct Dxgi {
    uint32_t number;
    uint32_t code; /* an efg_format, or a code of CODED; 0 if Direct3D 9 has nothing like it */
    const char *name;
} Dxgi;

/* clang-format off */
enum {
    RGBG = EFG_FOURCC('R', 'G', 'B', 'G'), GRGB = EFG_FOURCC('G', 'R', 'G', 'B'), UYVY = EFG_FOURCC('U', 'Y', 'V', 'Y'),
    YUY2 = EFG_FOURCC('Y', 'U', 'Y', '2'), BC4U = EFG_FOURCC('B', 'C', '4', 'U'), BC5U = EFG_FOURCC('B', 'C', '5', 'U'),
    G8R8 = EFG_FOURCC('G', '8', 'R', '8')
};

#define PAIRS(unpack, red, green, blue) {EFG_FORMAT_A8B8G8R8, unpack, 2, 4, .masks = {red, green, blue}}
#define TWO_RAMPS {EFG_FORMAT_ATI2, swap_block_halves, 4, .unit_bytes = 16}

static const Coded CODED[] = {
    {RGBG,            PAIRS(unpack_pairs, 0xFF,       0xFF00, 0xFF0000)},
    {GRGB,            PAIRS(unpack_pairs, 0xFF00,     0xFF,   0xFF000000)},
    {UYVY,            PAIRS(unpack_video, 0xFF0000,   0xFF00, 0xFF)},
    {YUY2,            PAIRS(unpack_video, 0xFF000000, 0xFF,   0xFF00)},
    {BC4U,            {.format = EFG_FORMAT_ATI1}},
    {BC5U,            TWO_RAMPS},
    {EFG_FORMAT_ATI2, TWO_RAMPS},
    {G8R8,            {EFG_FORMAT_A16B16G16R16, unpack_masks, 1, 2, .masks = {0xFF, 0xFF00}}},
    {D3DFMT_CXV8U8,   {EFG_FORMAT_Q16W16V16U16, unpack_normals, 1, .unit_bytes = 2}},
};

#define AS(number, name, format) {number, EFG_FORMAT_##format, #name}
#define BY(number, name, code) {number, code, #name}
#define NO(number, name) {number, 0, #name}

static const Dxgi DXGI_FORMATS[] = {
    AS(1, R32G32B32A32_TYPELESS, A32B32G32R32F), AS(2, R32G32B32A32_FLOAT, A32B32G32R32F), NO(3, R32G32B32A32_UINT),
    NO(4, R32G32B32A32_SINT), NO(5, R32G32B32_TYPELESS), NO(6, R32G32B32_FLOAT), NO(7, R32G32B32_UINT),
    NO(8, R32G32B32_SINT), NO(9, R16G16B16A16_TYPELESS), AS(10, R16G16B16A16_FLOAT, A16B16G16R16F),
    AS(11, R16G16B16A16_UNORM, A16B16G16R16), NO(12, R16G16B16A16_UINT), AS(13, R16G16B16A16_SNORM, Q16W16V16U16),
    NO(14, R16G16B16A16_SINT), AS(15, R32G32_TYPELESS, G32R32F), AS(16, R32G32_FLOAT, G32R32F), NO(17, R32G32_UINT),
    NO(18, R32G32_SINT), NO(19, R32G8X24_TYPELESS), NO(20, D32_FLOAT_S8X24_UINT), NO(21, R32_FLOAT_X8X24_TYPELESS),
    NO(22, X32_TYPELESS_G8X24_UINT), AS(23, R10G10B10A2_TYPELESS, A2B10G10R10), AS(24, R10G10B10A2_UNORM, A2B10G10R10),
    NO(25, R10G10B10A2_UINT), NO(26, R11G11B10_FLOAT), AS(27, R8G8B8A8_TYPELESS, A8B8G8R8),
    AS(28, R8G8B8A8_UNORM, A8B8G8R8), AS(29, R8G8B8A8_UNORM_SRGB, A8B8G8R8), NO(30, R8G8B8A8_UINT),
    AS(31, R8G8B8A8_SNORM, Q8W8V8U8), NO(32, R8G8B8A8_SINT), NO(33, R16G16_TYPELESS), AS(34, R16G16_FLOAT, G16R16F),
    AS(35, R16G16_UNORM, G16R16), NO(36, R16G16_UINT), AS(37, R16G16_SNORM, V16U16), NO(38, R16G16_SINT),
    AS(39, R32_TYPELESS, R32F), AS(40, D32_FLOAT, R32F), AS(41, R32_FLOAT, R32F), NO(42, R32_UINT), NO(43, R32_SINT),
    NO(44, R24G8_TYPELESS), NO(45, D24_UNORM_S8_UINT), NO(46, R24_UNORM_X8_TYPELESS), NO(47, X24_TYPELESS_G8_UINT),
    BY(48, R8G8_TYPELESS, G8R8), BY(49, R8G8_UNORM, G8R8), NO(50, R8G8_UINT), AS(51, R8G8_SNORM, V8U8),
    NO(52, R8G8_SINT), NO(53, R16_TYPELESS), AS(54, R16_FLOAT, R16F), AS(55, D16_UNORM, L16), AS(56, R16_UNORM, L16),
    NO(57, R16_UINT), NO(58, R16_SNORM), NO(59, R16_SINT), AS(60, R8_TYPELESS, L8), AS(61, R8_UNORM, L8),
    NO(62, R8_UINT), NO(63, R8_SNORM), NO(64, R8_SINT), AS(65, A8_UNORM, A8), NO(66, R1_UNORM),
    NO(67, R9G9B9E5_SHAREDEXP), BY(68, R8G8_B8G8_UNORM, RGBG), BY(69, G8R8_G8B8_UNORM, GRGB),
    AS(70, BC1_TYPELESS, DXT1), AS(71, BC1_UNORM, DXT1), AS(72, BC1_UNORM_SRGB, DXT1), AS(73, BC2_TYPELESS, DXT3),
    AS(74, BC2_UNORM, DXT3), AS(75, BC2_UNORM_SRGB, DXT3), AS(76, BC3_TYPELESS, DXT5), AS(77, BC3_UNORM, DXT5),
    AS(78, BC3_UNORM_SRGB, DXT5), AS(79, BC4_TYPELESS, ATI1), AS(80, BC4_UNORM, ATI1), NO(81, BC4_SNORM),
    AS(82, BC5_TYPELESS, ATI2), AS(83, BC5_UNORM, ATI2), NO(84, BC5_SNORM), AS(85, B5G6R5_UNORM, R5G6B5),
    AS(86, B5G5R5A1_UNORM, A1R5G5B5), AS(87, B8G8R8A8_UNORM, A8R8G8B8), AS(88, B8G8R8X8_UNORM, X8R8G8B8),
    NO(89, R10G10B10_XR_BIAS_A2_UNORM), AS(90, B8G8R8A8_TYPELESS, A8R8G8B8), AS(91, B8G8R8A8_UNORM_SRGB, A8R8G8B8),
    AS(92, B8G8R8X8_TYPELESS, X8R8G8B8), AS(93, B8G8R8X8_UNORM_SRGB, X8R8G8B8), NO(94, BC6H_TYPELESS),
    NO(95, BC6H_UF16), NO(96, BC6H_SF16), NO(97, BC7_TYPELESS), NO(98, BC7_UNORM), NO(99, BC7_UNORM_SRGB),
    NO(100, AYUV), NO(101, Y410), NO(102, Y416), NO(103, NV12), NO(104, P010), NO(105, P016), NO(106, 420_OPAQUE),
    {107, YUY2, "YUY2"}, NO(108, Y210), NO(109, Y216), NO(110, NV11), NO(111, AI44), NO(112, IA44), NO(113, P8),
    NO(114, A8P8), AS(115, B4G4R4A4_UNORM, A4R4G4B4), NO(130, P208), NO(131, V208), NO(132, V408),
    NO(191, A4B4G4R4_UNORM),
};

/* From DXGI format 133 on, with four numbers for each. */
enum { FIRST_ASTC = 133 };
static const char *const ASTC_BLOCKS[] = {"4X4", "5X4", "5X5", "6X5", "6X6", "8X5", "8X6", "8X8", "10X5", "10X6",
                                          "10X8", "10X10", "12X10", "12X12"};
/* clang-format on */

/* ---- Choosing. A layout of EFG_FORMAT_DEFAULT is none. ---- */

static Layout layout_of_code(uint32_t code)
{
    for (int i = 0; i < COUNT_OF(CODED); i++)
        if (CODED[i].code == code)
            return CODED[i].layout;
    const Format *format = code ? format_find((efg_format)code) : NULL;
    return (Layout){.format = format && !format_is_depth(format) ? format->id : EFG_FORMAT_DEFAULT};
}

Layout layout_of_dxgi(Job *job, SourcePos pos, uint32_t number)
{
    const char *name = "which is not known";
    for (int i = 0; i < COUNT_OF(DXGI_FORMATS); i++) {
        if (DXGI_FORMATS[i].number == number && DXGI_FORMATS[i].code)
            return layout_of_code(DXGI_FORMATS[i].code);
        if (DXGI_FORMATS[i].number == number)
            name = DXGI_FORMATS[i].name;
    }
    if ((number - FIRST_ASTC) / 4 < COUNT_OF(ASTC_BLOCKS))
        name = arena_format(&job->scratch, "ASTC_%s", ASTC_BLOCKS[(number - FIRST_ASTC) / 4]);
    job_fail(job, pos, CODE_IMAGE_UNSUPPORTED, "DXGI format %lu, %s, has no equal in Direct3D 9", (unsigned long)number,
             name);
}

static efg_format format_with_masks(const uint32_t masks[4], uint32_t bits, bool is_signed)
{
    efg_format_info info;
    for (int i = 0; efg_format_at(i) && efg_describe_format(efg_format_at(i), &info); i++)
        if (memcmp(info.masks, masks, sizeof info.masks) == 0 && info.is_signed == is_signed &&
            (uint32_t)info.block_bytes * 8 == bits)
            return info.format;
    return EFG_FORMAT_DEFAULT;
}

static Layout layout_of_masks(const PixelFormat *pixels)
{
    Layout any = {EFG_FORMAT_A16B16G16R16, unpack_masks, 1, .unit_bytes = (int)(pixels->bits / 8)};
    uint32_t *masks = memcpy(any.masks, pixels->masks, sizeof any.masks);
    uint32_t all = masks[0] | masks[1] | masks[2] | masks[3];
    if (!all || pixels->bits % 8 || pixels->bits > 32 || (pixels->flags & PIXELS_ARE_YUV))
        return (Layout){0};
    if (masks[0] == masks[1] && masks[0] == masks[2]) /* luminance, as some write it */
        masks[1] = masks[2] = 0;
    bool is_signed = pixels->flags & PIXELS_ARE_SIGNED;
    if (masks[1] == 0xFFC00) { /* D3DX reads and writes the first and third 10-bit channels the wrong way round */
        masks[0] = is_signed ? 0x3FF : pixels->masks[2];
        masks[2] = is_signed ? 0x3FF00000 : pixels->masks[0];
    }
    uint32_t bits = pixels->bits == 8 && all == 0xFFFF ? 16 : pixels->bits; /* A8L8 and L16, as some write them */
    efg_format format = format_with_masks(masks, bits, is_signed);
    if (format || is_signed || (uint64_t)all >> bits)
        return (Layout){.format = format};
    if (!masks[1] && !masks[2])
        masks[1] = masks[2] = masks[0];
    any.unit_bytes = (int)bits / 8;
    return any;
}

static _Noreturn void refuse_code(Job *job, const PixelFormat *pixels)
{
    const Format *depth = format_find((efg_format)pixels->code);
    char letters[5] = {0};
    for (int i = 0; i < 4 && !depth; i++) {
        letters[i] = (char)(pixels->code >> 8 * i);
        if (letters[i] < ' ' || letters[i] > '~')
            job_fail(job, pixels->pos, CODE_IMAGE_UNSUPPORTED, "the DDS format number %lu is not supported",
                     (unsigned long)pixels->code);
    }
    job_fail(job, pixels->pos, CODE_IMAGE_UNSUPPORTED, "the DDS format '%s' is not supported",
             depth ? depth->name : letters);
}

Layout layout_of_pixel_format(Job *job, const PixelFormat *pixels)
{
    if ((pixels->flags & PIXELS_ARE_INDICES) && (pixels->bits == 8 || pixels->bits == 16))
        return (Layout){EFG_FORMAT_A8B8G8R8, unpack_indices, 1, (int)pixels->bits / 8, .has_palette = true};
    Layout layout = layout_of_masks(pixels);
    if (pixels->code && ((pixels->flags & PIXELS_HAVE_CODE) || !layout.format)) {
        layout = layout_of_code(pixels->code);
        if (!layout.format)
            refuse_code(job, pixels);
    }
    if (!layout.format)
        job_fail(job, pixels->pos, CODE_IMAGE_UNSUPPORTED,
                 "the DDS format of %lu bits with the masks %lx, %lx, %lx and %lx is not supported",
                 (unsigned long)pixels->bits, (unsigned long)pixels->masks[0], (unsigned long)pixels->masks[1],
                 (unsigned long)pixels->masks[2], (unsigned long)pixels->masks[3]);
    return layout;
}
