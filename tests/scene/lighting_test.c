/* Light and shadow in each pipeline, against arithmetic and against each other. */
#include "scene/stage.h"

#include <math.h>

static const char *const PIPELINES[] = {"forward", "deferred"};

/* A white floor, seen from above with 4 pixels to the unit: (x, z) is at pixel (32 + 4x, 32 - 4z). */
#define MATTE "{ values = { Color = { 1, 1, 1 }, Specular = 0 } }"
#define FROM_ABOVE "{ camera = { height = 16, far = 20 }, position = { 0, 10, 0 }, rotation = { 90, 0, 0 } },"
#define FLOOR(material) "{ mesh = 'quad', scale = 40, rotation = { 90, 0, 0 }, material = " material " },"

/* It adds its lights up by hand, in shader model 2, with blending off. */
static const char BY_HAND[] =
    "#include \"Types.h\"\n"
    "struct Spot { float3 way : TEXCOORD0; float3 far : TEXCOORD1; float4 at : TEXCOORD2; };\n"
    "Spot place(Vertex vertex, out float4 clip : POSITION) {\n"
    "    Spot spot; CalculateLighting(vertex, spot.way, spot.far);\n"
    "    spot.at = clip = mul(vertex.Pos, mWorldViewProjection); return spot; }\n"
    "float4 light(Spot spot) : COLOR {\n"
    "    float4 own = LightColor * saturate(normalize(spot.way).z) * GetAttenuation(spot.far);\n"
    "    return bHDRBlend ? own + GetColorBuffer(spot.at) : own; }\n"
    "technique { pass { AlphaBlendEnable = false;\n"
    "    VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 light(); } }\n";

static Picture pictures[3];

static const float *floor_at(const Picture *picture, int x, int z)
{
    return picture->at[SIDE / 2 - 4 * z][SIDE / 2 + 4 * x];
}

/* From a light of range 10 that is 4 above the origin, at a distance along the floor. */
static double light_at(double along)
{
    double squared = 16 + along * along;
    return 4 / sqrt(squared) * pow(1 - squared / 100, 2);
}

TEST(a_point_light_fades_with_distance_and_angle)
{
    scratch_file("by_hand.fx", BY_HAND);
    for (int i = 0; i < 4; i++) {
        load_scene("return { pipeline = '%s', entities = {" FROM_ABOVE FLOOR(
                       "%s") "{ light = { color = { 8, 1, 0 } }, position = { 0, 4, 0 } } } }",
                   PIPELINES[i % 2], i < 2 ? MATTE : "'by_hand.fx'");
        take_picture(0, "light", pictures);
        assert_three(floor_at(pictures, 0, 0), 8 * light_at(0), light_at(0), 0, 0.01);
        assert_three(floor_at(pictures, 3, -4), 8 * light_at(5), light_at(5), 0, 0.01);
        assert_three(floor_at(pictures, -7, 7), 0, 0, 0, 0);
    }
}

TEST(a_spot_light_keeps_to_its_cone)
{
    for (int i = 0; i < 2; i++) {
        load_scene("return { pipeline = '%s', entities = {" FROM_ABOVE FLOOR(
                       MATTE) "{ light = { kind = 'spot', inner_angle = 60, outer_angle = 90 }, position = { 0, 4, 0 },"
                              "  look_at = { 0, 0, 0 } } } }",
                   PIPELINES[i]);
        take_picture(0, "light", pictures);
        double cone = (0.8 - sqrt(0.5)) / (sqrt(0.75) - sqrt(0.5));
        assert_near(floor_at(pictures, 2, 0)[0], light_at(2), 0.002);
        assert_near(floor_at(pictures, 0, 3)[0], light_at(3) * cone * cone, 0.002);
        assert_near(floor_at(pictures, 3, 3)[0], 0, 0);
    }
}

TEST(tone_mapping_follows_its_curve)
{
    load_scene("return { exposure = 2, ambient = { 0.1, 0.5, 4 }, pipeline = 'forward', entities = {" FROM_ABOVE FLOOR(
        MATTE) "} }");
    take_picture(0, NULL, pictures);
    for (int channel = 0; channel < 3; channel++) {
        double mapped = 1 - exp(-2 * (double[]){0.1, 0.5, 4}[channel]);
        assert_near(floor_at(pictures, 0, 0)[channel], 1.055 * pow(mapped, 1 / 2.4) - 0.055, 1.0 / 255);
    }
}

#define THINGS \
    "{ camera = { far = 40 }, position = { 1, 4, -7 }, look_at = { 0, 0, 0 } }," FLOOR( \
        "material") "{ mesh = 'sphere', position = { -1, 1, 0 }, material = material }," \
                    "{ mesh = 'cube', position = { 1.5, 1, 1 }, scale = { 1, 1.5, 0.5 }, rotation = { 0, 30, 10 }, " \
                    "material = material },"
#define RED "{ light = { color = { 6, 1, 0.5 }, range = 6 }, position = { -3, 2, -2 } },"
#define BLUE "{ light = { color = { 1, 2, 7 }, range = 9 }, position = { 2, 3, -3 } },"

TEST(two_lights_give_the_sum_of_each_alone)
{
    static const char *const LIGHTS[] = {RED, BLUE, RED BLUE};
    scratch_file("by_hand.fx", BY_HAND);
    for (int i = 0; i < 3; i++) {
        for (int lights = 0; lights < 3; lights++) {
            load_scene("local material = %s return { samples = 4, pipeline = '%s', entities = {" THINGS "%s } }",
                       i < 2 ? "{}" : "'by_hand.fx'", PIPELINES[i % 2], LIGHTS[lights]);
            take_picture(0, "light", &pictures[lights]);
            assert_true(count_above(&pictures[lights], 1) > 100);
        }
        for (int at = 0; at < SIDE * SIDE * 4; at++)
            pictures[0].at[at / 4 / SIDE][at / 4 % SIDE][at % 4] +=
                pictures[1].at[at / 4 / SIDE][at / 4 % SIDE][at % 4];
        assert_int_equal(count_differing(&pictures[0], &pictures[2], 1e-4f, 0.002f), 0);
    }
}

/* Deferred shading keeps albedo in 8 bits, and normals in 16. */
TEST(deferred_agrees_with_forward)
{
    for (int i = 0; i < 2; i++) {
        load_scene(
            "local material = { values = { Color = { 0.8, 0.5, 0.3 }, Specular = 0.2, Emissive = { 0, 0, 0.1 } } }\n"
            "local entities = {" THINGS RED BLUE
            "{ light = { kind = 'directional', shadows = true }, rotation = { 40, 60, 0 } },"
            "{ light = { kind = 'spot', intensity = 3, range = 20 }, position = { 0, 5, -8 }, look_at = { 0, 0, 0 } } "
            "}\n"
            "for i = 1, 30 do entities[#entities + 1] = { light = { color = { i %% 2, i %% 3, 1 }, range = 2.5 },"
            "  position = { math.random() * 16 - 8, math.random() * 3, math.random() * 16 - 8 } } end\n"
            "return { pipeline = '%s', ambient = 0.1, background = { 0, 0.2, 0 }, entities = entities }",
            PIPELINES[i]);
        take_picture(0, "light", &pictures[i]);
    }
    assert_true(count_above(pictures, 0.5f) > SIDE * SIDE / 2);
    assert_int_equal(count_differing(&pictures[0], &pictures[1], 0.003f, 0.02f), 0);
}

/* How far inside the shadow of a square, of side 4 and at a height of 3, a point of the floor is. The sun is 45 degrees
 * up, and shines along x. */
static double depth_in_shadow(const float centre[2], double x, double z)
{
    return 2 - fmax(fabs(x - 3 - centre[0]), fabs(z - centre[1]));
}

/* Counts the pixels of the floor that are well inside the shadow; it and the others must be as geometry says. */
static int check_shadow(const float centre[2], double blur)
{
    int shaded = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE, column = i % SIDE;
        efg_ray ray = efg_scene_ray(stage.scene, 1, (float)column / SIDE, (float)row / SIDE);
        double along = -ray.origin[1] / ray.direction[1];
        double x = ray.origin[0] + along * ray.direction[0], z = ray.origin[2] + along * ray.direction[2];
        double inside = depth_in_shadow(centre, x, z);
        if (along > 0 && along < 38 && fabs(inside) > blur)
            assert_near(pictures->at[row][column][0], inside > 0 ? 0 : sqrt(0.5), 0.002);
        shaded += along > 0 && inside > blur;
    }
    return shaded;
}

/* The square faces up, and the camera is under it, so it is not seen. */
TEST(shadows_fall_where_geometry_says)
{
    static const float CENTRES[][2] = {{-3, 5}, {-2, 10}, {-5, 17}, {-1, 24}};
    for (int i = 0; i < 2 * COUNT_OF(CENTRES); i++) {
        const float *centre = CENTRES[i / 2];
        load_scene("return { pipeline = '%s', shadows = { size = 512 }, entities = {" FLOOR(
                       MATTE) "{ camera = { far = 40, field_of_view = %g }, position = { 0, 2.9, 0 }, look_at = { %g, "
                              "0, %g } },"
                              "{ light = { kind = 'directional', shadows = true }, rotation = { 45, 90, 0 } },"
                              "{ mesh = 'quad', scale = 2, rotation = { 90, 0, 0 }, position = { %g, 3, %g } } } }",
                   PIPELINES[i % 2], 400 / centre[1], centre[0] + 3, centre[1], centre[0], centre[1]);
        take_picture(0, "light", pictures);
        assert_true(check_shadow(centre, 0.35) > 20);
    }
}

/* The camera moves by one pixel, which is no whole number of the shadow map's texels. */
TEST(shadows_are_filtered_and_hold_still)
{
    load_scene("return { shadows = { size = 64, cascades = 1 }, entities = {" FLOOR(
        MATTE) "{ camera = { height = 16, near = 9.5, far = 20 }, position = { 0, 10, 0 }, rotation = { 90, 0, 0 },"
               "  animation = { keys = { {}, { position = { 1, 10, 0 } } } } },"
               "{ light = { kind = 'directional', shadows = true }, rotation = { 60, 70, 0 } },"
               "{ mesh = 'sphere', scale = 3, position = { -2, 5, 0 } } } }");
    take_picture(0, "light", &pictures[0]);
    take_picture(0.25, "light", &pictures[1]);
    int soft = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 1; x < SIDE; x++) {
            assert_near(pictures[1].at[y][x - 1][0], pictures[0].at[y][x][0], 0.01);
            soft += pictures[0].at[y][x][0] > 0.1 && pictures[0].at[y][x][0] < 0.75;
        }
    }
    assert_true(soft > 100);
}

TEST(a_blended_material_adds_its_lights_over_what_is_behind)
{
    for (int i = 0; i < 2; i++) {
        load_scene("return { pipeline = '%s', entities = {" FROM_ABOVE FLOOR(
                       MATTE) "{ mesh = 'quad', position = { 0, 1, 0 }, rotation = { 90, 0, 0 },"
                              "  material = { blended = true, values = { Color = { 1, 0, 0, 0.25 }, Specular = 0 } } },"
                              "{ light = { kind = 'directional', shadows = true }, rotation = { 90, 0, 0 } },"
                              "{ light = { kind = 'directional', intensity = 2 }, rotation = { 30, 0, 0 } } } }",
                   PIPELINES[i]);
        take_picture(0, "light", pictures);
        assert_three(floor_at(pictures, 0, 0), 2, 1.5, 1.5, 0.005);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_light_fades_with_distance_and_angle),
        cmocka_unit_test(a_spot_light_keeps_to_its_cone),
        cmocka_unit_test(tone_mapping_follows_its_curve),
        cmocka_unit_test(two_lights_give_the_sum_of_each_alone),
        cmocka_unit_test(deferred_agrees_with_forward),
        cmocka_unit_test(shadows_fall_where_geometry_says),
        cmocka_unit_test(shadows_are_filtered_and_hold_still),
        cmocka_unit_test(a_blended_material_adds_its_lights_over_what_is_behind),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage) +
           cmocka_run_group_tests(tests, open_stage_on_es, close_stage);
}
