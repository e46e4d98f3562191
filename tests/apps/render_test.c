/* `effigy render`, from the command line to the pixels of its picture. */
#include "rendering.h"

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
    assert_contains(effigy(1, "render a.fx --texture E=green.png"), "as a cube texture");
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

TEST(no_picture_replaces_an_input)
{
    static const char *const COMMANDS[] = {"render named.fx -o in-1.png", "render named.fx -o in-%d.png --frames 3",
                                           "render a.fx --texture T=IN-1.PNG -o ./in-1.png", "render a.xml -o in-1.png",
                                           "render a.lua -o in-1.png"};
    write_png("in-1.png", (uint32_t[]){0x123456}, 1, 1);
    scratch_file("a.fx", PIXEL_ONLY("texture T; sampler S = sampler_state { Texture = <T>; };", "tex2D(S, uv)"));
    scratch_file("named.fx", PIXEL_ONLY("texture Unread < string ResourceName = \"in-1.png\"; >;", "1"));
    scratch_file("a.xml", "<Effect name='a.fx'><Variables><texture value='In-1.png'>T</texture></Variables></Effect>");
    scratch_file("a.lua",
                 "return {entities = {{camera = {}, position = {0, 0, -5}}, {mesh = 'cube', material = 'a.xml'}}}");
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        assert_contains(effigy(2, COMMANDS[i]), "would replace the input");
        assert_pixel("in-1.png", 0, 0, 0x123456);
    }
    assert_null(contents_of("in-0.png"));
    scratch_file("effect.png", PIXEL_ONLY("", "1"));
    assert_contains(effigy(2, "render effect.png"), "would replace the input");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pixel_shader_alone_gets_a_texel_on_each_pixel),
        cmocka_unit_test(semantics_and_names_place_the_mesh_before_the_camera),
        cmocka_unit_test(a_mesh_file_is_fitted_to_a_camera_and_left_alone_without_one),
        cmocka_unit_test(a_descriptor_gives_macros_values_and_textures),
        cmocka_unit_test(defaults_outrank_conventions_and_set_outranks_both),
        cmocka_unit_test(a_light_of_the_scene_replaces_its_default_place),
        cmocka_unit_test(frames_advance_the_time),
        cmocka_unit_test(textures_come_from_options_then_annotations_then_stand_ins),
        cmocka_unit_test(loose_shaders_make_a_pass),
        cmocka_unit_test(a_scene_repeats_exactly_at_each_time),
        cmocka_unit_test(the_examples_need_no_parameters),
        cmocka_unit_test(mistakes_are_explained),
        cmocka_unit_test(no_picture_replaces_an_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
