/* Declarations, streams, indices, instances and buffers. Most tests draw points, one to a pixel. */
#include "rig.h"

/* A point lies in the pixel of POSITION plus TEXCOORD1, and has the value of TEXCOORD0. */
static const char POINTS[] =
    "float4 place(float2 at : POSITION, float2 moved : TEXCOORD1, inout float4 value : TEXCOORD0) : POSITION\n"
    "{ return float4((at + moved) * float2(0.5, -0.5) + float2(-1, 1), 0, 1); }\n"
    "float4 shade(float4 value : TEXCOORD0) : COLOR { return value; }\n"
    "technique { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); } }";

/* x, y and a value: the top row, then the second. */
static const float ROWS[8][3] = {{0, 0, 1}, {1, 0, 2}, {2, 0, 3}, {3, 0, 4},
                                 {0, 1, 5}, {1, 1, 6}, {2, 1, 7}, {3, 1, 8}};

static efg_geometry rows_of_points(void)
{
    efg_geometry geometry = {.primitive = EFG_POINT_LIST, .streams = {{.data = ROWS, .size = sizeof ROWS}}};
    efg_declare(&geometry.declaration, 0, EFG_ELEMENT_FLOAT2, EFG_USAGE_POSITION, 0);
    efg_declare(&geometry.declaration, 0, EFG_ELEMENT_FLOAT1, EFG_USAGE_TEXCOORD, 0);
    use_effect(POINTS);
    return geometry;
}

/* Both straight from the description and through a mesh, twice. */
static void assert_draws(const efg_geometry *geometry, const char *reds)
{
    clear_to(0, 0, 0, 0);
    assert_true(efg_draw_geometry(rig.device, geometry));
    assert_reds(rig.target, reds);
    efg_mesh *mesh = efg_mesh_create(rig.device, geometry);
    clear_to(0, 0, 0, 0);
    assert_true(efg_draw(rig.device, mesh) && efg_draw(rig.device, mesh));
    assert_reds(rig.target, reds);
    efg_mesh_destroy(mesh);
}

TEST(each_element_type_reaches_the_shader)
{
    static const struct {
        efg_element_type type;
        uint32_t words[4];
        Color value;
    } ELEMENTS[] = {
        {EFG_ELEMENT_FLOAT1, {0x40000000, 0x40400000}, {{2, 0, 0, 1}}},
        {EFG_ELEMENT_FLOAT2, {0x40000000, 0x40400000}, {{2, 3, 0, 1}}},
        {EFG_ELEMENT_FLOAT3, {0, 0, 0x40000000, 0x40400000}, {{0, 0, 2, 1}}},
        {EFG_ELEMENT_FLOAT4, {0, 0, 0x40000000, 0x40400000}, {{0, 0, 2, 3}}},
        {EFG_ELEMENT_D3DCOLOR, {0xCC336699}, {{0.2f, 0.4f, 0.6f, 0.8f}}},
        {EFG_ELEMENT_UBYTE4, {0xFF030201}, {{1, 2, 3, 255}}},
        {EFG_ELEMENT_SHORT2, {0xFFFE0005}, {{5, -2, 0, 1}}},
        {EFG_ELEMENT_SHORT4, {0xFFFE0005, 0x00070006}, {{5, -2, 6, 7}}},
        {EFG_ELEMENT_UBYTE4N, {0xCC336699}, {{0.6f, 0.4f, 0.2f, 0.8f}}},
        {EFG_ELEMENT_SHORT2N, {0x80017FFF}, {{1, -1, 0, 1}}},
        {EFG_ELEMENT_SHORT4N, {0x80017FFF, 0xC0004000}, {{1, -1, 0.5f, -0.5f}}},
        {EFG_ELEMENT_USHORT2N, {0xFFFF3333}, {{0.2f, 1, 0, 1}}},
        {EFG_ELEMENT_USHORT4N, {0xFFFF3333, 0x99996666}, {{0.2f, 1, 0.4f, 0.6f}}},
        {EFG_ELEMENT_UDEC3, {2U << 30 | 1023 << 20 | 7 << 10 | 5}, {{5, 7, 1023, 1}}},
        {EFG_ELEMENT_DEC3N, {513 << 20 | 511}, {{1, 0, -1, 1}}},
        {EFG_ELEMENT_FLOAT16_2, {0x3400C100}, {{-2.5f, 0.25f, 0, 1}}},
        {EFG_ELEMENT_FLOAT16_4, {0x3400C100, 0x40005640}, {{-2.5f, 0.25f, 100, 2}}},
    };
    efg_geometry geometry = rows_of_points();
    geometry.streams[0].stride = sizeof ROWS[0];
    for (int i = 0; i < COUNT_OF(ELEMENTS); i++) {
        geometry.declaration.elements[1] = (efg_vertex_element){3, 0, ELEMENTS[i].type, EFG_USAGE_TEXCOORD, 0};
        geometry.streams[3] = (efg_stream){.data = ELEMENTS[i].words, .size = 16, .stride = 16};
        assert_true(efg_draw_geometry(rig.device, &geometry));
        assert_pixel(rig.target, 0, 0, ELEMENTS[i].value);
    }
    geometry.declaration.count = 1;
    assert_true(efg_draw_geometry(rig.device, &geometry));
    assert_pixel(rig.target, 3, 1, RGBA(0, 0, 0, 0));
}

TEST(ranges_count_vertices_or_indices)
{
    static const uint16_t SMALL[] = {7, 0, 2, 3, 5};
    static const uint32_t LARGE[] = {7, 0, 2, 3, 5};
    efg_geometry geometry = rows_of_points();
    assert_draws(&geometry, "1234 5678 0000 0000");
    geometry.range = (efg_range){.first = 3, .count = 2};
    assert_draws(&geometry, "0004 5000 0000 0000");
    const efg_stream indices[] = {{.data = SMALL, .size = sizeof SMALL},
                                  {.data = LARGE, .size = sizeof LARGE, .stride = 4}};
    for (int i = 0; i < COUNT_OF(indices); i++) {
        geometry.indices = indices[i];
        geometry.range = (efg_range){0};
        assert_draws(&geometry, "1034 0608 0000 0000");
        geometry.range = (efg_range){.first = 1, .count = 3, .base_vertex = 4};
        assert_draws(&geometry, "0000 5078 0000 0000");
        geometry.range = (efg_range){.first = 2, .base_vertex = -2};
        assert_draws(&geometry, "1204 0000 0000 0000");
    }
}

TEST(indices_reach_past_sixteen_bits)
{
    static float vertices[70000][3] = {[65535] = {1, 2, 3}, [69999] = {2, 3, 9}};
    static const uint32_t LARGE[] = {69999};
    static const uint16_t SMALL[] = {65535};
    efg_geometry geometry = rows_of_points();
    geometry.streams[0] = (efg_stream){.data = vertices, .size = sizeof vertices};
    geometry.indices = (efg_stream){.data = LARGE, .size = sizeof LARGE, .stride = 4};
    assert_draws(&geometry, "0000 0000 0000 0090");
    geometry.indices = (efg_stream){.data = SMALL, .size = sizeof SMALL};
    assert_draws(&geometry, "0000 0000 0300 0000");
}

TEST(instances_step_through_their_streams)
{
    static const float MOVES[4][2] = {{0, 0}, {0, 1}, {0, 2}, {2, 3}}, VALUES[2] = {7, 9};
    static const uint16_t INDICES[] = {0, 1};
    efg_geometry geometry = rows_of_points();
    efg_declare(&geometry.declaration, 1, EFG_ELEMENT_FLOAT2, EFG_USAGE_TEXCOORD, 1);
    geometry.streams[1] = (efg_stream){.data = MOVES, .size = sizeof MOVES, .per_instance = 1};
    geometry.range = (efg_range){.count = 2, .instances = 4};
    assert_draws(&geometry, "1200 1200 1200 0012");

    geometry.streams[0].stride = sizeof ROWS[0];
    geometry.declaration.elements[1] = (efg_vertex_element){2, 0, EFG_ELEMENT_FLOAT1, EFG_USAGE_TEXCOORD, 0};
    geometry.streams[2] = (efg_stream){.data = VALUES, .size = sizeof VALUES, .per_instance = 2};
    geometry.indices = (efg_stream){.data = INDICES, .size = sizeof INDICES};
    geometry.range = (efg_range){.base_vertex = 1, .instances = 3};
    assert_draws(&geometry, "0770 0770 0990 0000");
    geometry.range.instances = 5;
    assert_refused(efg_draw_geometry(rig.device, &geometry), "5 instances");
}

TEST(buffers_change_between_draws)
{
    static const uint16_t INDICES[] = {9, 9, 0, 1};
    efg_geometry geometry = rows_of_points();
    efg_buffer *vertices =
        efg_buffer_create(rig.device, NULL, sizeof ROWS, &(efg_buffer_options){.dynamic = true, .unfilled = true});
    assert_true(efg_write_buffer(vertices, 0, ROWS, sizeof ROWS, false));
    efg_buffer *indices =
        efg_buffer_create(rig.device, INDICES, sizeof INDICES, &(efg_buffer_options){.indices = true});
    geometry.streams[0] = (efg_stream){.buffer = vertices, .offset = 2 * sizeof ROWS[0]};
    geometry.indices = (efg_stream){.buffer = indices, .offset = 4};
    efg_mesh *mesh = efg_mesh_create(rig.device, &geometry);
    assert_true(efg_draw(rig.device, mesh));
    assert_true(efg_write_buffer(vertices, 2 * sizeof ROWS[0], (float[]){0, 2, 1, 1, 2, 2}, 24, true));
    assert_true(efg_draw(rig.device, mesh));
    assert_true(efg_write_buffer(vertices, 7 * sizeof ROWS[0], (float[]){3, 3, 9}, 12, false));
    assert_true(efg_write_buffer(indices, 6, (uint16_t[]){5}, 2, false));
    assert_true(efg_draw(rig.device, mesh));
    assert_reds(rig.target, "0034 0000 1200 0009");

    assert_true(efg_draw(rig.device, mesh));
    assert_true(efg_write_buffer(indices, 6, (uint16_t[]){6}, 2, false));
    assert_refused(efg_draw(rig.device, mesh), "vertices 0 to 6, of 6");
    assert_refused(efg_write_buffer(indices, 7, INDICES, 2, false), "do not lie in a buffer");

    /* The mesh keeps them. */
    efg_buffer_destroy(vertices);
    efg_buffer_destroy(indices);
    clear_to(0, 0, 0, 0);
    assert_true(efg_draw_range(rig.device, mesh, (efg_range){.count = 1}));
    assert_reds(rig.target, "0000 0000 1000 0000");
    efg_mesh_destroy(mesh);
}

TEST(a_mesh_serves_shaders_with_different_inputs)
{
    efg_geometry geometry = rows_of_points();
    efg_mesh *mesh = efg_mesh_create(rig.device, &geometry);
    assert_true(efg_draw(rig.device, mesh));
    use_effect("float4 place(float x : TEXCOORD0) : POSITION { return float4(x / 2 - 1, -0.5, 0, 1); }\n"
               "float4 shade() : COLOR { return 9; }\n"
               "technique { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); } }");
    assert_true(efg_draw_range(rig.device, mesh, (efg_range){.count = 2}));
    assert_reds(rig.target, "1234 5678 0000 0990");
    efg_mesh_destroy(mesh);
}

TEST(pretransformed_vertices_pass_by_the_vertex_shader)
{
    static const float CORNERS[4][5] = {
        {0.5f, 0.5f, 0, 1, 7}, {3.5f, 0.5f, 0, 1, 7}, {3.5f, 2.5f, 0, 1, 7}, {0.5f, 2.5f, 0, 1, 7}};
    efg_geometry geometry = {.primitive = EFG_TRIANGLE_FAN, .streams = {{.data = CORNERS, .size = sizeof CORNERS}}};
    assert_true(efg_declare_fvf(&geometry.declaration, EFG_FVF_XYZRHW | EFG_FVF_TEX1 | EFG_FVF_TEXCOORDSIZE(1, 0)));
    use_effect(POINTS);
    assert_draws(&geometry, "0000 0777 0777 0000");
    clear_to(0, 0, 0, 0);
    efg_set_viewport(rig.device, (efg_rect){2, 0, 2, 4}, 0, 1);
    assert_draws(&geometry, "0000 0077 0077 0000");
}

TEST(bad_geometry_is_refused)
{
    const efg_geometry good = rows_of_points();
    efg_geometry geometry = good;
    geometry.range = (efg_range){.first = 7, .count = 2};
    assert_refused(efg_draw_geometry(rig.device, &geometry), "within 8 vertices");
    geometry = good;
    geometry.indices = (efg_stream){.data = (uint16_t[]){0, 1}, .size = 4};
    geometry.range.base_vertex = -1;
    assert_refused(efg_draw_geometry(rig.device, &geometry), "vertices -1 to 0");
    geometry.indices.stride = 3;
    assert_refused(efg_mesh_create(rig.device, &geometry), "2 or 4 bytes");
    geometry = good;
    geometry.declaration.elements[1].stream = 5;
    assert_refused(efg_mesh_create(rig.device, &geometry), "stream 5");
    geometry.declaration.elements[1].stream = EFG_MAX_STREAMS;
    assert_refused(efg_mesh_create(rig.device, &geometry), "element 1");
    geometry = good;
    geometry.indices.buffer = efg_buffer_create(rig.device, NULL, 8, NULL);
    assert_refused(efg_draw_geometry(rig.device, &geometry), "for indices");
    assert_refused(efg_buffer_create(rig.device, NULL, (size_t)1 << 31, NULL), "over the limit of 2 GiB");
    geometry = good;
    geometry.streams[0].stride = 2049;
    assert_refused(efg_mesh_create(rig.device, &geometry), "a stride is at most 2048");
    assert_refused(efg_draw(rig.device, NULL), "mesh is missing");
    efg_set_targets(rig.device, NULL);
    assert_refused(efg_draw_geometry(rig.device, &good), "no target");
}

TEST(fvf_codes_become_declarations)
{
    static const efg_vertex_element EXPECTED[] = {
        {0, 0, EFG_ELEMENT_FLOAT3, EFG_USAGE_POSITION, 0},      {0, 12, EFG_ELEMENT_FLOAT2, EFG_USAGE_BLENDWEIGHT, 0},
        {0, 20, EFG_ELEMENT_UBYTE4, EFG_USAGE_BLENDINDICES, 0}, {0, 24, EFG_ELEMENT_FLOAT3, EFG_USAGE_NORMAL, 0},
        {0, 36, EFG_ELEMENT_FLOAT1, EFG_USAGE_PSIZE, 0},        {0, 40, EFG_ELEMENT_D3DCOLOR, EFG_USAGE_COLOR, 1},
        {0, 44, EFG_ELEMENT_FLOAT2, EFG_USAGE_TEXCOORD, 0},     {0, 52, EFG_ELEMENT_FLOAT4, EFG_USAGE_TEXCOORD, 1}};
    efg_declaration declaration;
    assert_true(efg_declare_fvf(&declaration, EFG_FVF_XYZB3 | EFG_FVF_LASTBETA_UBYTE4 | EFG_FVF_NORMAL | EFG_FVF_PSIZE |
                                                  EFG_FVF_SPECULAR | EFG_FVF_TEX2 | EFG_FVF_TEXCOORDSIZE(4, 1)));
    assert_int_equal(declaration.count, COUNT_OF(EXPECTED));
    assert_memory_equal(declaration.elements, EXPECTED, sizeof EXPECTED);
    assert_int_equal(efg_vertex_size(&declaration, 0), 68);
    assert_false(efg_declare_fvf(&declaration, EFG_FVF_XYZ | 0x900));
}

int main(void)
{
    const struct CMUnitTest tests[] = {RIG_TEST(each_element_type_reaches_the_shader),
                                       RIG_TEST(ranges_count_vertices_or_indices),
                                       RIG_TEST(indices_reach_past_sixteen_bits),
                                       RIG_TEST(instances_step_through_their_streams),
                                       RIG_TEST(buffers_change_between_draws),
                                       RIG_TEST(a_mesh_serves_shaders_with_different_inputs),
                                       RIG_TEST(pretransformed_vertices_pass_by_the_vertex_shader),
                                       RIG_TEST(bad_geometry_is_refused),
                                       cmocka_unit_test(fvf_codes_become_declarations)};
    return RUN_ON_EACH_DEVICE(tests);
}
