/* What `effigy render` supplies so that an effect shows: meshes, cameras, stand-ins and scenery. */
#include "rendering.h"

/* A post-process of the scene in `Scene`, which can also read `Old`: what it gave in the frame before. */
#define FILTER(color) \
    "float G : STANDARDSGLOBAL < string ScriptClass = \"scene\"; string ScriptOrder = \"postprocess\"; >;" \
    "texture A, B; sampler Scene = sampler_state { Texture = <A>; }, Old = sampler_state { Texture = <B>; };" \
    "float4 shade(float2 uv : TEXCOORD) : COLOR { return " color "; }" \
    "technique < string Script = \"RenderColorTarget0=A; Clear=Color; ScriptExternal=Color;" \
    "RenderColorTarget0=; Pass=P; RenderColorTarget0=B; Pass=P;\"; > {" \
    "pass P < string Script = \"Draw=Buffer;\"; > { ZEnable = false; PixelShader = compile ps_2_0 shade(); } }"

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

/* Pixel 6 is 41 degrees to the left, where u is 0.39 if it goes once round the sphere, and 0.27 if twice. */
TEST(a_computed_pattern_lies_wholly_on_the_front_of_the_sphere)
{
    const char *source = "float4x4 Camera : WorldViewProjection;"
                         "void move(inout float4 place : POSITION, inout float2 uv : TEXCOORD)"
                         "{ place = mul(place, Camera); }"
                         "float4 shade(float2 uv : TEXCOORD) : COLOR { return float4(uv.x < 0.3, 1, 0, 1); }"
                         "technique { pass { VertexShader = compile vs_2_0 move();"
                         "PixelShader = compile ps_2_0 shade(); } }";
    render(source, "");
    assert_pixel("a.png", 6, MIDDLE, 0xFFFF00);
    render(source, "--mesh sphere");
    assert_pixel("a.png", 6, MIDDLE, 0x00FF00);
}

TEST(a_post_process_is_given_a_scene)
{
    assert_null(strstr(render(FILTER("float4(tex2D(Scene, uv).a, 0.2, 0, 1)"), "--mesh sphere"), "warning"));
    assert_pixel("a.png", MIDDLE, MIDDLE, 0xFF3300);
    assert_pixel("a.png", 0, 0, 0x003300);
}

TEST(a_filter_that_leaves_nothing_of_opaque_objects_gets_translucent_ones)
{
    render(FILTER("float4(lerp(tex2D(Scene, uv).rgb, 1, tex2D(Scene, uv).a), 1)"), "--mesh sphere");
    uint32_t grey = pixel_of("a.png", MIDDLE + 6, MIDDLE + 6) & 0xFF;
    assert_in_range(grey, 0x66, 0xC0);
}

/* Each frame adds 10, and at most twelve come before the first. */
TEST(a_script_that_reads_the_frame_before_is_given_a_past)
{
    const char *source = FILTER("tex2D(Old, uv) + 10 / 255.0");
    render(source, "");
    assert_pixel("a.png", 0, 0, 0x828282);
    render(source, "--time 0.1");
    assert_pixel("a.png", 0, 0, 0x282828);
    render(source, "--time 0 --frames 2");
    assert_pixel("a-0000.png", 0, 0, 0x0A0A0A);
    assert_pixel("a-0001.png", 0, 0, 0x141414);
}

TEST(a_scene_effect_with_the_reset_pulse_keeps_its_picture)
{
    render("float G : STANDARDSGLOBAL < string ScriptClass = \"scene\"; >; bool Fresh : FXCOMPOSER_RESETPULSE;"
           "float4 shade() : COLOR { return Fresh ? 0.4 : 0.2; }"
           "technique < string Script = \"Pass=P;\"; > { pass P < string Script = \"Draw=Buffer;\"; > {"
           "AlphaBlendEnable = (!Fresh); SrcBlend = One; DestBlend = One; PixelShader = compile ps_2_0 shade(); } }",
           "--frames 3");
    assert_pixel("a-0000.png", 0, 0, 0x666666);
    assert_pixel("a-0002.png", 0, 0, 0xCCCCCC);
}

#define OFF_SCREEN(script, color) \
    "texture T < int2 Dimensions = {8, 4}; >; sampler S = sampler_state { Texture = <T>; };" \
    "float4 shade() : COLOR { return " color "; }" \
    "technique { pass < string Script = \"" script "\"; > { PixelShader = compile ps_2_0 shade(); } }"

TEST(a_script_that_leaves_the_picture_alone_is_explained)
{
    assert_contains(render(OFF_SCREEN("RenderColorTarget0=T; Draw=Buffer;", "0.4"), ""), "shows its target 'T'");
    assert_pixel("a.png", 0, MIDDLE, 0x666666);
    assert_pixel("a.png", MIDDLE, 7, BACKGROUND);
    assert_contains(render(OFF_SCREEN("RenderColorTarget0=T;", "0.4"), ""), "drawn without it");
    assert_pixel("a.png", 0, 0, 0x666666);
    assert_contains(render(OFF_SCREEN("RenderColorTarget0=T; RenderColorTarget0=; Draw=Buffer;", "tex2D(S, 0)"), ""),
                    "'T' is read, but");
}

TEST(a_limit_is_an_error_although_another_technique_would_show)
{
    scratch_file("a.fx", OFF_SCREEN("LoopByCount=3000; Draw=Buffer;",
                                    "1") "technique Other { pass { PixelShader = compile ps_2_0 shade(); } }");
    assert_contains(effigy(1, "render a.fx"), "limit of 2048 draws");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mesh_suits_the_vertex_shader),
        cmocka_unit_test(a_shader_that_flattens_the_sphere_gets_the_plane),
        cmocka_unit_test(a_swollen_sphere_stays_in_the_picture),
        cmocka_unit_test(two_layers_get_different_stand_ins),
        cmocka_unit_test(vertices_turn_grey_only_if_that_brings_out_detail),
        cmocka_unit_test(an_effect_computes_its_lacking_textures_if_a_macro_lets_it),
        cmocka_unit_test(a_stand_in_suits_what_the_shader_does_with_it),
        cmocka_unit_test(a_light_that_cuts_stands_inside_the_mesh),
        cmocka_unit_test(fixed_function_stages_get_a_sphere_and_textures),
        cmocka_unit_test(the_first_technique_that_shows_is_drawn),
        cmocka_unit_test(a_computed_pattern_lies_wholly_on_the_front_of_the_sphere),
        cmocka_unit_test(a_post_process_is_given_a_scene),
        cmocka_unit_test(a_filter_that_leaves_nothing_of_opaque_objects_gets_translucent_ones),
        cmocka_unit_test(a_script_that_reads_the_frame_before_is_given_a_past),
        cmocka_unit_test(a_scene_effect_with_the_reset_pulse_keeps_its_picture),
        cmocka_unit_test(a_script_that_leaves_the_picture_alone_is_explained),
        cmocka_unit_test(a_limit_is_an_error_although_another_technique_would_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
