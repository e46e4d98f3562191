/* `effigy render`, from the command line to the pixels of its picture. */
#include "running.h"

#include <effigy/assets.h>
#include <stdio.h>
#include <stdlib.h>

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
static const char *render(const char *source, const char *options)
{
    char words[1024];
    scratch_file("a.fx", source);
    snprintf(words, sizeof words, "render a.fx --size 32x32 %s", options);
    return effigy(0, words);
}

/* As 0xAARRGGBB. */
static uint32_t pixel_of(const char *name, int x, int y)
{
    efg_bitmap bitmap;
    assert_true(efg_bitmap_load(scratch_path(name), &(efg_image_options){.keep_levels = true}, &bitmap, NULL));
    assert_true(x < bitmap.image.width && y < bitmap.image.height);
    const uint8_t *bytes = (const uint8_t *)bitmap.image.data + 4 * (y * bitmap.image.width + x);
    uint32_t pixel = (uint32_t)bytes[3] << 24 | (uint32_t)(bytes[0] << 16 | bytes[1] << 8 | bytes[2]);
    efg_bitmap_free(&bitmap);
    return pixel;
}

/* The pixel must be opaque, and each channel within 2 of 0xRRGGBB. */
static void assert_pixel(const char *name, int x, int y, uint32_t color)
{
    uint32_t pixel = pixel_of(name, x, y);
    for (int shift = 0; shift < 32; shift += 8)
        if (abs((int)(pixel >> shift & 0xFF) - (int)((color | 0xFF000000) >> shift & 0xFF)) > 2)
            fail_msg("pixel %d,%d of %s is %08X, not %06X", x, y, name, pixel, color);
}

static void write_png(const char *name, const uint32_t *pixels, int width, int height)
{
    efg_blob png;
    efg_image image = {.format = EFG_FORMAT_X8R8G8B8, .width = width, .height = height, .data = pixels};
    assert_true(efg_encode_png(&image, &png, NULL) && efg_write_file(scratch_path(name), png.data, png.size, NULL));
    efg_blob_free(&png);
}

TEST(a_pixel_shader_alone_gets_a_texel_on_each_pixel)
{
    assert_contains(render(PIXEL_ONLY("", "float4(uv, 0, 0)"), "--size 4x2"), "device: ");
    assert_pixel("a.png", 0, 0, 0x204000);
    assert_pixel("a.png", 3, 1, 0xDFBF00);
    write_png("two.png", (uint32_t[]){0x102030, 0x405060}, 2, 1);
    render(PIXEL_ONLY("sampler S : register(s1); float2 uImageSize1;", "tex2D(S, uv) * uImageSize1.x"),
           "--texture s1=two.png --gles");
    assert_pixel("a.png", 0, 0, 0x204060);
    assert_pixel("a.png", 31, 31, 0x80A0C0);
}

TEST(semantics_and_names_place_the_mesh_before_the_camera)
{
    static const char *const SOURCES[] = {
        WITH_MESH("float4x4 A : WorldViewProjection;", "mul(place, A)", "-normal"),
        WITH_MESH("float4x4 A : WORLDVIEWPROJECTIONTRANSPOSE;", "mul(A, place)", "-normal"),
        WITH_MESH("float4x4 g_mWorld, g_mView, g_mProj;", "mul(mul(mul(place, g_mWorld), g_mView), g_mProj)",
                  "-normal"),
        WITH_MESH("float4x4 ObjectToView, ViewToClip;", "mul(mul(place, ObjectToView), ViewToClip)", "-normal"),
        WITH_MESH("float4x4 Whatever;", "mul(place, Whatever)", "-normal"),
        WITH_MESH("float4x4 mWVP, ViewI : ViewInverse;", "mul(place, mWVP)", "-ViewI[3].xyz / 5"),
    };
    /* From 5 away, with 90 degrees to see, the cube's near face covers the middle quarter of each side. */
    for (int i = 0; i < COUNT_OF(SOURCES); i++) {
        render(SOURCES[i], "--mesh cube --camera 0,0,-5,0,0,0,90");
        assert_pixel("a.png", MIDDLE + 3, MIDDLE - 3, 0x0000FF);
        assert_pixel("a.png", MIDDLE + 5, MIDDLE, BACKGROUND);
    }
}

TEST(a_mesh_file_is_fitted_to_a_camera_and_left_alone_without_one)
{
    scratch_file("far.obj", "v 90 90 0\nv 110 90 0\nv 110 110 0\nv 90 110 0\nf 1 4 3 2\nf 1 2 3 4\n");
    render(WITH_MESH("float4x4 WorldViewProjection;", "mul(place, WorldViewProjection)", "abs(normal)"),
           "--mesh far.obj");
    assert_pixel("a.png", MIDDLE, MIDDLE, 0x0000FF);
    scratch_file("corner.mesh", "return {{position = {0, 0}}, {position = {0, 2}}, {position = {2, 0}}, {0, 1, 2}}");
    render(WITH_MESH("", "place", "-normal"), "--mesh corner.mesh");
    assert_pixel("a.png", 24, 8, 0x0000FF);
    assert_pixel("a.png", 8, 8, BACKGROUND);
}

TEST(a_descriptor_gives_macros_values_and_textures)
{
    write_png("one.png", (uint32_t[]){0x804020}, 1, 1);
    scratch_file("a.fx", PIXEL_ONLY("texture T; sampler S = sampler_state { Texture = <T>; }; float Time;",
                                    "float4(tex2D(S, uv).rgb * Time * GAIN, 1)"));
    scratch_file("a.xml", "<Effect name='a.fx'><Macros><macro name='GAIN' value='2'/></Macros><Variables>"
                          "<float value='0.25'>Time</float><texture value='one.png'>T</texture></Variables></Effect>");
    effigy(0, "render a.xml --size 32x32");
    assert_pixel("a.png", MIDDLE, MIDDLE, 0x402010);
    effigy(0, "render a.xml --size 32x32 --set Time=1 -D GAIN=1");
    assert_pixel("a.png", MIDDLE, MIDDLE, 0x804020);
}

TEST(the_mesh_suits_the_vertex_shader)
{
    render(WITH_MESH("float4x4 WorldViewProj;", "mul(place, WorldViewProj)", "1"), "");
    assert_pixel("a.png", MIDDLE, MIDDLE, 0xFFFFFF);
    assert_pixel("a.png", 5, 5, BACKGROUND);
    render(WITH_MESH("float4x4 uTransform;", "mul(place, uTransform)", "1"), "");
    assert_pixel("a.png", 0, 0, 0xFFFFFF);
    assert_pixel("a.png", 31, 31, 0xFFFFFF);
    render(
        WITH_MESH("float2 ViewportSize;", "float4(place.xy / ViewportSize * float2(2, -2) + float2(-1, 1), 0, 1)", "1"),
        "");
    assert_pixel("a.png", MIDDLE, MIDDLE, 0xFFFFFF);
}

/* Seen from the sphere's camera, a level disc would cover rows 14 to 18 alone. */
TEST(a_shader_that_flattens_the_sphere_gets_the_plane)
{
    render(WITH_MESH("float4x4 WorldViewProj;", "mul(place * float4(1, 0, 1, 1), WorldViewProj)", "normal"), "");
    assert_pixel("a.png", MIDDLE, MIDDLE - 4, 0x00FF00);
    assert_pixel("a.png", MIDDLE, MIDDLE + 4, 0x00FF00);
}

/* From 3.55 away, with 40 degrees to see, a radius above 1.22 is cut off. */
TEST(a_swollen_sphere_stays_in_the_picture)
{
    render(WITH_MESH("float4x4 WorldViewProj;", "mul(place * float4(1.4, 1.4, 1.4, 1), WorldViewProj)", "1"), "");
    assert_pixel("a.png", MIDDLE, MIDDLE, 0xFFFFFF);
    assert_pixel("a.png", MIDDLE, 0, BACKGROUND);
}

TEST(two_layers_get_different_stand_ins)
{
    const char *output =
        render(PIXEL_ONLY("sampler Under, Over;", "tex2D(Under, uv) * tex2D(Over, uv)"), "--mesh sphere");
    assert_contains(output, "using coloured checks");
    assert_contains(output, "using the test picture");
}

TEST(defaults_outrank_conventions_and_set_outranks_both)
{
    const char *source = PIXEL_ONLY("float uOpacity, Intensity = 0.2, Odd; struct L { float a, b; }; L Ls[2];",
                                    "float4(uOpacity, Intensity, Odd + Ls[1].b, 1)");
    assert_contains(render(source, ""), "left at zero: Odd, Ls[0].a");
    assert_pixel("a.png", 0, 0, 0xFF3300);
    assert_null(strstr(render(source, "--set uOpacity=0 --set Odd=0.4 --set 'Ls[1].b=0.2'"), "Odd"));
    assert_pixel("a.png", 0, 0, 0x003399);
    render(PIXEL_ONLY("float4 C;", "C"), "--set 'C=#10203040' --background 0,0,0,0");
    assert_int_equal(pixel_of("a.png", 0, 0), 0x40102030);
}

TEST(a_light_of_the_scene_replaces_its_default_place)
{
    const char *source = PIXEL_ONLY("float3 P : POSITION < string Object = \"PointLight0\"; > = 1;", "(P.z < 0)");
    assert_contains(render(source, ""), "set by convention: P=");
    assert_pixel("a.png", 0, 0, 0xFFFFFF);
}

TEST(vertices_turn_grey_only_if_that_brings_out_detail)
{
    render("float4 shade(float4 age : COLOR, float2 uv : TEXCOORD) : COLOR { return age.r < 1 && uv.x > 0.5; }\n"
           "technique { pass { PixelShader = compile ps_2_0 shade(); } }",
           "");
    assert_pixel("a.png", 31, 0, 0xFFFFFF);
    render("float4 shade(float4 color : COLOR) : COLOR { return color; }\n"
           "technique { pass { PixelShader = compile ps_2_0 shade(); } }",
           "");
    assert_pixel("a.png", 31, 0, 0xFFFFFF);
}

TEST(frames_advance_the_time)
{
    const char *source = PIXEL_ONLY("float Now : TIME = 9;", "Now");
    render(source, "--time 0.2 --frames 3 --fps 5 -o frame%02d.png");
    assert_pixel("frame00.png", 0, 0, 0x333333);
    assert_pixel("frame02.png", 0, 0, 0x999999);
    render(source, "--time 0.2 --frames 3 --fps 5");
    assert_true(files_are_equal("a-0000.png", "frame00.png"));
    assert_true(files_are_equal("a-0002.png", "frame02.png"));
}

TEST(textures_come_from_options_then_annotations_then_stand_ins)
{
    write_png("Art/Red.png", (uint32_t[]){0xFF0000}, 1, 1);
    write_png("green.png", (uint32_t[]){0x00FF00}, 1, 1);
    const char *source = PIXEL_ONLY("texture T < string ResourceName = \"art\\\\red.png\"; >;"
                                    "sampler S = sampler_state { Texture = <T>; };",
                                    "tex2D(S, uv)");
    assert_null(strstr(render(source, ""), "no texture"));
    assert_pixel("a.png", 0, 0, 0xFF0000);
    render(source, "--texture T=green.png");
    assert_pixel("a.png", 0, 0, 0x00FF00);
    assert_contains(render(PIXEL_ONLY("sampler NormalMap;", "tex2D(NormalMap, 0)"), ""),
                    "'NormalMap'; using a normal map");
    assert_pixel("a.png", 0, 0, 0x8080FF);
    assert_contains(render(PIXEL_ONLY("sampler E;", "texCUBE(E, float3(0, 1, 0))"), ""), "using a sky cube");
    assert_contains(effigy(2, "render a.fx --texture E=a.png"), "would replace the texture");
    assert_contains(effigy(1, "render a.fx --texture E=green.png"), "as a cube texture");
}

TEST(an_effect_computes_its_lacking_textures_if_a_macro_lets_it)
{
    const char *source = PIXEL_ONLY("#ifdef USE_PROCEDURAL\n"
                                    "float4 fill() : COLOR { return float4(0.2, 0.4, 0.6, 1); }\n"
                                    "texture T < string Function = \"fill\"; float2 Dimensions = {2, 2}; >;\n"
                                    "#else\n"
                                    "texture T < string ResourceName = \"table.png\"; >;\n"
                                    "#endif\n"
                                    "sampler S = sampler_state { Texture = <T>; };",
                                    "tex2D(S, uv)");
    assert_contains(render(source, ""), "computes its own, with -D USE_PROCEDURAL");
    assert_pixel("a.png", 0, 0, 0x336699);
    write_png("green.png", (uint32_t[]){0x00FF00}, 1, 1);
    assert_null(strstr(render(source, "--texture T=green.png"), "warning"));
    write_png("table.png", (uint32_t[]){0xFF0000}, 1, 1);
    render(source, "");
    assert_pixel("a.png", 0, 0, 0xFF0000);
    source = PIXEL_ONLY("#ifdef PROCEDURAL\n#error broken\n#endif\n"
                        "texture T < string ResourceName = \"none.png\"; >;"
                        "sampler S = sampler_state { Texture = <T>; };",
                        "tex2D(S, uv)");
    assert_contains(render(source, ""), "using the test picture");
}

TEST(a_stand_in_suits_what_the_shader_does_with_it)
{
    const char *source = "sampler S; float4 shade(float3 a : TEXCOORD0, float3 b : TEXCOORD1) : COLOR"
                         "{ return tex2D(S, 1 - abs(dot(a, b))); }"
                         "technique { pass { PixelShader = compile ps_2_0 shade(); } }";
    assert_contains(render(source, ""), "using a table of shades");
    assert_contains(render(PIXEL_ONLY("sampler S;", "tex2D(S, uv) * tex2D(S, uv + 0.1).a"), ""), "using clouds");
    assert_contains(render(PIXEL_ONLY("sampler S;", "tex2D(S, uv) + tex2D(S, uv + 0.1)"), ""), "picture\n");
    assert_contains(render(PIXEL_ONLY("sampler S;", "exp2(tex2D(S, uv).a * 10 - 1)"), ""), "picture\n");
    assert_contains(render(PIXEL_ONLY("sampler S;", "0.4 * exp2(tex2D(S, uv).a * 255 - 128)"), ""), "as RGBE");
    assert_pixel("a.png", 0, 0, 0x666666);
    source = "sampler Under, Over; float4 shade(float2 uv : TEXCOORD) : COLOR"
             "{ return lerp(tex2D(Under, uv), 1, tex2D(Over, uv).a); }"
             "technique { pass < string Script = \"Draw=Buffer;\"; > { PixelShader = compile ps_2_0 shade(); } }";
    const char *output = render(source, "");
    assert_contains(output, "'Over'; using an emblem");
    assert_contains(output, "'Under'; using the test picture");
}

/* The light is at the upper left, and what lies behind it is dropped. */
TEST(a_light_that_cuts_stands_inside_the_mesh)
{
    render("float4x4 Camera : WorldViewProjection; float4x4 Knife : View < string Object = \"SpotLight0\"; >;"
           "void move(float4 place : POSITION, out float4 position : POSITION, out float4 cut : TEXCOORD)"
           "{ position = mul(place, Camera); cut = mul(place, Knife); }"
           "float4 shade(float4 cut : TEXCOORD) : COLOR { clip(cut.z); return 1; }"
           "technique { pass { VertexShader = compile vs_2_0 move(); PixelShader = compile ps_2_0 shade(); } }",
           "");
    assert_pixel("a.png", 9, 10, BACKGROUND);
    assert_pixel("a.png", 22, 20, 0xFFFFFF);
}

TEST(fixed_function_stages_get_a_sphere_and_textures)
{
    const char *source = "technique { pass { ColorOp[0] = SelectArg1; ColorArg1[0] = Texture; } }";
    assert_contains(render(source, ""), "no texture for 's0'");
    write_png("teal.png", (uint32_t[]){0x008080}, 1, 1);
    render(source, "--texture s0=teal.png");
    assert_pixel("a.png", MIDDLE, MIDDLE, 0x008080);
    assert_pixel("a.png", 0, 0, BACKGROUND);
}

TEST(the_first_technique_that_shows_is_drawn)
{
    const char *source = "float4 shade(uniform float level) : COLOR { clip(level); return level; }\n"
                         "technique Empty {}\n"
                         "technique Hidden { pass { PixelShader = compile ps_2_0 shade(-1); } }\n"
                         "technique Seen { pass A { PixelShader = compile ps_2_0 shade(0.4); }\n"
                         "                 pass B { PixelShader = compile ps_2_0 shade(0.6); } }\n";
    assert_contains(render(source, ""), "technique 2 Seen");
    assert_pixel("a.png", 0, 0, 0x999999);
    render(source, "--pass A");
    assert_pixel("a.png", 0, 0, 0x666666);
    assert_contains(render(source, "--technique Hidden"), "left the picture blank");
}

TEST(loose_shaders_make_a_pass)
{
    scratch_file("a.vsh", "vs.1.1\ndcl_position v0\nm4x4 oPos, v0, c0 ; the usual place\nmov oD0, c4\n");
    scratch_file("a.shader", "#if defined(USE_D3D)\nfloat4 paint(float4 color : COLOR) : COLOR { return color.bgra; }\n"
                             "#elif defined(USE_GL)\nvoid main() { gl_FragColor = gl_Color; }\n#endif\n");
    effigy(0, "render --vs a.vsh --ps a.shader:paint -D USE_D3D --set vs:c4=1,0.2,0,1 --size 32x32 -o pair.png");
    assert_pixel("pair.png", MIDDLE, MIDDLE, 0x0033FF);
    assert_contains(effigy(1, "render --vs a.vsh --ps a.shader"), "USE_GL");
}

TEST(a_post_process_is_given_a_scene_and_a_hidden_script_is_left_out)
{
    const char *source =
        "float G : STANDARDSGLOBAL < string ScriptClass = \"scene\"; string ScriptOrder = \"postprocess\"; >;"
        "texture T; sampler S = sampler_state { Texture = <T>; };"
        "float4 shade(float2 uv : TEXCOORD) : COLOR { return float4(tex2D(S, uv).a, 0.2, 0, 1); }"
        "technique < string Script = \"RenderColorTarget0=T; Clear=Color; ScriptExternal=Color; Pass=P;\"; > {"
        "pass P < string Script = \"RenderColorTarget0=; Draw=Buffer;\"; > { PixelShader = compile ps_2_0 shade(); } }";
    assert_null(strstr(render(source, "--mesh sphere"), "warning"));
    assert_pixel("a.png", MIDDLE, MIDDLE, 0xFF3300);
    assert_pixel("a.png", 0, 0, 0x003300);
    source = "texture T; float4 shade() : COLOR { return 1; } technique { pass < string Script ="
             "\"RenderColorTarget0=T; Draw=Buffer;\"; > { PixelShader = compile ps_2_0 shade(); } }";
    assert_contains(render(source, ""), "drawn without it");
    assert_pixel("a.png", 0, 0, 0xFFFFFF);
    scratch_file("a.fx",
                 "texture T < int Width = 99999; >; technique < string Script = \"RenderColorTarget0=T;\"; > {}");
    assert_contains(effigy(1, "render a.fx"), "cannot make the target 'T'");
}

TEST(a_scene_repeats_exactly_at_each_time)
{
    assert_contains(
        effigy(0, "render " EXAMPLES "/lighting/scene.lua --size 32x32 --time 1 --frames 2 --fps 2 -o s%d.png"),
        "frame 2 of 2");
    effigy(0, "render " EXAMPLES "/lighting/scene.lua --size 32x32 --time 1.5");
    assert_true(files_are_equal("scene.png", "s1.png"));
    assert_false(files_are_equal("s0.png", "s1.png"));
    assert_contains(effigy(2, "render " EXAMPLES "/square/scene.lua --mesh cube"), "a scene takes no");
}

TEST(the_examples_need_no_parameters)
{
    assert_null(strstr(effigy(0, "render " EXAMPLES "/glass.fx --size 64x32"), "warning"));
    assert_true((pixel_of("glass.png", 0, 0) & 0xFFFFFF) != BACKGROUND);
    assert_null(strstr(effigy(0, "render " EXAMPLES "/ripple.fx --size 64x32"), "left at zero"));
}

TEST(mistakes_are_explained)
{
    scratch_file("b.fx", PIXEL_ONLY("float2 V;", "V.xyxy"));
    assert_contains(effigy(0, "render --help"), "--camera X,Y,Z");
    assert_contains(effigy(2, "render b.fx --size 0x9"), "from 1 to 8192");
    assert_contains(effigy(2, "render b.fx --mesh teapot"), "torus, plane or a file");
    assert_contains(effigy(2, "render b.fx --camera 0,0,0"), "apart from");
    assert_contains(effigy(2, "render b.fx --set V=1,,2"), "NAME=VALUE");
    assert_contains(effigy(2, "render b.fx -o b.jpg"), "PNG");
    assert_contains(effigy(2, "render b.fx --ps b.fx"), "take the place of FILE");
    assert_contains(effigy(1, "render b.fx --set V=1,2,3"), "holds 2 numbers");
    assert_contains(effigy(1, "render b.fx --set W=1"), "no parameter 'W'");
    assert_contains(effigy(1, "render b.fx --technique Best"), "no technique 'Best'");
    assert_contains(effigy(1, "render b.fx --texture s0=none.png"), "none.png");
    assert_null(contents_of("b.png"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pixel_shader_alone_gets_a_texel_on_each_pixel),
        cmocka_unit_test(semantics_and_names_place_the_mesh_before_the_camera),
        cmocka_unit_test(a_mesh_file_is_fitted_to_a_camera_and_left_alone_without_one),
        cmocka_unit_test(a_descriptor_gives_macros_values_and_textures),
        cmocka_unit_test(the_mesh_suits_the_vertex_shader),
        cmocka_unit_test(a_shader_that_flattens_the_sphere_gets_the_plane),
        cmocka_unit_test(a_swollen_sphere_stays_in_the_picture),
        cmocka_unit_test(two_layers_get_different_stand_ins),
        cmocka_unit_test(defaults_outrank_conventions_and_set_outranks_both),
        cmocka_unit_test(a_light_of_the_scene_replaces_its_default_place),
        cmocka_unit_test(vertices_turn_grey_only_if_that_brings_out_detail),
        cmocka_unit_test(frames_advance_the_time),
        cmocka_unit_test(textures_come_from_options_then_annotations_then_stand_ins),
        cmocka_unit_test(an_effect_computes_its_lacking_textures_if_a_macro_lets_it),
        cmocka_unit_test(a_stand_in_suits_what_the_shader_does_with_it),
        cmocka_unit_test(a_light_that_cuts_stands_inside_the_mesh),
        cmocka_unit_test(fixed_function_stages_get_a_sphere_and_textures),
        cmocka_unit_test(the_first_technique_that_shows_is_drawn),
        cmocka_unit_test(loose_shaders_make_a_pass),
        cmocka_unit_test(a_post_process_is_given_a_scene_and_a_hidden_script_is_left_out),
        cmocka_unit_test(a_scene_repeats_exactly_at_each_time),
        cmocka_unit_test(the_examples_need_no_parameters),
        cmocka_unit_test(mistakes_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
