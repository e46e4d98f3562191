/* Most textures are 256 pixels square, every tenth 512 and every fiftieth 1024. They are in turn DXT5 with every level,
 * and TGA, whose levels are made as it loads. */
#include "assets.h"
#include "common/dds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_dds(int asset)
{
    return (asset + asset / 10) % 2;
}

void asset_path(const char *folder, int asset, char path[LONGEST_PATH])
{
    snprintf(path, LONGEST_PATH, "%s/%d.%s", folder, asset, asset >= TEXTURES ? "fx" : is_dds(asset) ? "dds" : "tga");
}

static bool write_texture(const char *path, int asset, size_t *bytes, efg_log *log)
{
    int side = asset % 50 == 0 ? 1024 : asset % 10 == 0 ? 512 : 256;
    efg_image image = {.format = is_dds(asset) ? EFG_FORMAT_DXT5 : EFG_FORMAT_A8B8G8R8,
                       .width = side,
                       .height = side,
                       .levels = EFG_ALL_LEVELS};
    const DdsHeader dds = dds_header_of(&image);
    const uint8_t tga[18] = {[2] = 2, [13] = (uint8_t)(side >> 8), [15] = (uint8_t)(side >> 8), 32, 8};
    size_t header_size = is_dds(asset) ? sizeof dds : sizeof tga;
    size_t size = header_size + (is_dds(asset) ? efg_image_size(&image) : efg_pixels_size(image.format, side, side, 1));
    uint8_t *file = malloc(size);
    if (!file)
        return false;
    for (size_t i = 0; i < size; i++)
        file[i] = (uint8_t)(i * 7 + i / 1000 + (size_t)asset);
    memcpy(file, is_dds(asset) ? (const void *)&dds : tga, header_size);
    *bytes += efg_image_size(&image);
    bool written = efg_write_file(path, file, size, log);
    free(file);
    return written;
}

/* No two have the same pixel shader. */
static bool write_effect(const char *path, int number, efg_log *log)
{
    char text[2048];
    int length = snprintf(
        text, sizeof text,
        "float4x4 Transform = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};\n"
        "float3 Lights[4] = {{1, 1, -1}, {-1, 1, -1}, {1, -1, -1}, {0, 0, -2}};\n"
        "texture Map; sampler Sampler = sampler_state { Texture = <Map>; MinFilter = Linear; MipFilter = Linear; };\n"
        "struct Point { float4 position : POSITION; float2 uv : TEXCOORD0; float3 normal : TEXCOORD1; };\n"
        "Point place(float4 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0) {\n"
        "    Point result = {mul(position, Transform), uv, mul(normal, (float3x3)Transform)}; return result; }\n"
        "float4 shade(float2 uv : TEXCOORD0, float3 normal : TEXCOORD1) : COLOR {\n"
        "    float light = 0;\n"
        "    for (int i = 0; i < 4; i++) light += pow(saturate(dot(normalize(normal), normalize(Lights[i]))), %d.5);\n"
        "    return tex2D(Sampler, uv) * light; }\n"
        "technique { pass { VertexShader = compile vs_3_0 place(); PixelShader = compile ps_3_0 shade(); } }\n",
        number);
    return efg_write_file(path, text, (size_t)length, log);
}

bool write_asset(const char *folder, int asset, size_t *bytes, efg_log *log)
{
    char path[LONGEST_PATH];
    asset_path(folder, asset, path);
    return asset < TEXTURES ? write_texture(path, asset, bytes, log) : write_effect(path, asset - TEXTURES + 1, log);
}
