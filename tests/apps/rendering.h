/* Small effects for `effigy render`, and the pixels of its pictures. */
#ifndef TESTS_APPS_RENDERING_H
#define TESTS_APPS_RENDERING_H

#include "running.h"

#define PIXEL_ONLY(declarations, color) \
    declarations " float4 shade(float2 uv : TEXCOORD) : COLOR { return " color "; }\n" \
                 "technique { pass { PixelShader = compile ps_2_0 shade(); } }\n"

/* `place` and `normal` are the vertex's, and `position` is where it goes. */
#define WITH_MESH(declarations, position, color) \
    declarations \
        " void move(float4 place : POSITION, float3 normal : NORMAL, out float4 position : POSITION,\n" \
        "          out float3 color : TEXCOORD) { position = " position "; color = " color "; }\n" \
        "float4 shade(float3 color : TEXCOORD) : COLOR { return float4(color, 1); }\n" \
        "technique { pass { VertexShader = compile vs_2_0 move(); PixelShader = compile ps_2_0 shade(); } }\n"

enum { MIDDLE = 16, BACKGROUND = 0x33333D };

/* Draws a.fx to a.png, 32 pixels square unless the options say otherwise. */
const char *render(const char *source, const char *options);

/* As 0xAARRGGBB. */
uint32_t pixel_of(const char *name, int x, int y);

/* The pixel must be opaque, and each channel within 2 of 0xRRGGBB. */
void assert_pixel(const char *name, int x, int y, uint32_t color);

void write_png(const char *name, const uint32_t *pixels, int width, int height);

#endif
