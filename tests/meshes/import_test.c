/* Meshes through Assimp. Each file holds, in its own format's space, the same triangle: one that faces the viewer, with
 * its texture upright, at z = 2 in Direct3D's space. */
#include "base/buffer.h"
#include "checks.h"

#include <signal.h>

#define X_BODY \
    "Frame F { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,2,1;; }\n" \
    " Mesh M { 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;;\n" \
    "  MeshTextureCoords { 3; 0;1;, 0;0;, 1;1;; }\n" \
    "  MeshMaterialList { 1; 1; 0;; Material Red { 1;0;0;0.5;; 8; 0;1;0;; 0;0;1;; TextureFilename { " \
    "\"C:\\\\Art\\\\red.dds\"; } } }\n" \
    "} }\n"

#define OBJ_BODY "v 0 0 -2\nv 1 0 -2\nv 0 1 -2\nvt 0 0\nvt 1 0\nvt 0 1\n"

static void assert_triangle(const efg_model *model)
{
    const efg_vertex *corners[3];
    for (int i = 0; i < 3; i++) {
        const efg_vertex *vertex = corners[i] = &model->vertices[model->indices[i]];
        assert_floats(vertex->position, vertex->uv[0], 1 - vertex->uv[1], 2);
        assert_floats(vertex->normal, 0, 0, -1);
        assert_floats(vertex->tangent, 1, 0, 0);
        assert_floats(vertex->binormal, 0, -1, 0);
    }
    const float *a = corners[0]->position, *b = corners[1]->position, *c = corners[2]->position;
    float turn = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    assert_floats(&turn, -1);
}

static void assert_file_is_triangle(const char *path)
{
    efg_model model = load_model(path);
    assert_triangle(&model);
    efg_model_free(&model);
}

static const char *write_bytes(const char *name, const Buffer *bytes)
{
    assert_true(efg_write_file(scratch_path(name), bytes->data, bytes->size, NULL));
    return scratch_path(name);
}

TEST(x_text_keeps_its_space_and_material)
{
    efg_model model = load_model(scratch_file("art/a.x", "xof 0303txt 0032\n" X_BODY));
    assert_triangle(&model);
    const efg_model_material *material = &model.materials[model.subsets[0].material];
    assert_string_equal(material->name, "Red");
    assert_floats(material->colors.diffuse, 1, 0, 0, 0.5F);
    assert_floats(material->colors.specular, 0, 1, 0);
    assert_floats(material->colors.emissive, 0, 0, 1);
    assert_floats(&material->colors.power, 8);
    assert_string_equal(material->maps[EFG_MAP_DIFFUSE].path, scratch_path("art/red.dds"));
    assert_null(material->maps[EFG_MAP_NORMAL].path);
    efg_model_free(&model);
    assert_file_is_triangle(scratch_file("B.X", "\xEF\xBB\xBF XOF 0303TXT 0032 \r\n\r\n" X_BODY));
}

TEST(a_mirroring_frame_of_x_leaves_the_order_of_corners)
{
#define MIRRORED(normals) \
    "xof 0303txt 0032\nFrame F { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,-1,0, 0,0,0,1;; }\n" \
    "Mesh M { 3; 0;0;-2;, 0;1;-2;, 1;0;-2;; 1; 3;0,1,2;; MeshTextureCoords { 3; 0;1;, 0;0;, 1;1;; } " normals " } }\n"
    assert_file_is_triangle(scratch_file("a.x", MIRRORED("")));
    assert_file_is_triangle(scratch_file("a.x", MIRRORED("MeshNormals { 1; 0;0;1;; 1; 3;0,0,0;; }")));
}

static void put_u16(Buffer *bytes, size_t value)
{
    buffer_bytes(bytes, (uint8_t[]){(uint8_t)value, (uint8_t)(value >> 8)}, 2);
}

/* One MSZIP block, whose deflate data is stored. */
JOB_TEST(x_may_be_compressed)
{
    static const char BODY[] =
        "\nMesh { 3; 0;0;2;, 0;1;2;, 1;0;2;; 1; 3;0,1,2;; MeshTextureCoords { 3; 0;1;, 0;0;, 1;1;; } }\n";
    size_t size = strlen(BODY);
    Buffer file = {.arena = &job->scratch};
    buffer_text(&file, "xof 0303tzip0032");
    buffer_u32(&file, (uint32_t)(file.size + size));
    put_u16(&file, size);
    put_u16(&file, size + 7);
    buffer_text(&file, "CK\1");
    put_u16(&file, size);
    put_u16(&file, ~size);
    buffer_text(&file, BODY);
    assert_file_is_triangle(write_bytes("zipped.x", &file));
}

enum { TOKEN_NAME = 1, TOKEN_INTEGERS = 6, TOKEN_FLOATS = 7, TOKEN_OPEN = 10, TOKEN_CLOSE = 11 };

static void put_list(Buffer *file, int token, const void *items, size_t size)
{
    put_u16(file, (size_t)token);
    buffer_u32(file, (uint32_t)(token == TOKEN_NAME ? size : size / 4));
    buffer_bytes(file, items, size);
}

JOB_TEST(x_may_be_binary)
{
    static const float POSITIONS[] = {0, 0, 2, 0, 1, 2, 1, 0, 2}, COORDINATES[] = {0, 1, 0, 0, 1, 1};
    static const uint32_t COUNT = 3, FACES[] = {1, 3, 0, 1, 2};
    Buffer file = {.arena = &job->scratch};
    buffer_text(&file, "xof 0303bin 0032");
    put_list(&file, TOKEN_NAME, "Mesh", strlen("Mesh"));
    put_u16(&file, TOKEN_OPEN);
    put_list(&file, TOKEN_INTEGERS, &COUNT, sizeof COUNT);
    put_list(&file, TOKEN_FLOATS, POSITIONS, sizeof POSITIONS);
    put_list(&file, TOKEN_INTEGERS, FACES, sizeof FACES);
    put_list(&file, TOKEN_NAME, "MeshTextureCoords", strlen("MeshTextureCoords"));
    put_u16(&file, TOKEN_OPEN);
    put_list(&file, TOKEN_INTEGERS, &COUNT, sizeof COUNT);
    put_list(&file, TOKEN_FLOATS, COORDINATES, sizeof COORDINATES);
    put_u16(&file, TOKEN_CLOSE);
    put_u16(&file, TOKEN_CLOSE);
    assert_file_is_triangle(write_bytes("binary.x", &file));
}

TEST(obj_has_a_subset_for_each_material)
{
    scratch_file("Paints.MTL",
                 "\xEF\xBB\xBFnewmtl red\r\nKd 1 0 0\r\nmap_Kd maps\\red.png\r\nnewmtl blue\r\nKd 0 0 1\r\n");
    efg_model model = load_model(scratch_file("a.obj", "mtllib paints.mtl\n" OBJ_BODY "v 1 1 -2\n"
                                                       "usemtl red\nf 1/1 2/2 3/3\nusemtl blue\nf 1/1 2/2 4/3 3/3\n"));
    assert_triangle(&model);
    assert_int_equal(model.subset_count, 2);
    assert_true(model.subsets[1].range.first == 3 && model.subsets[1].range.count == 6);
    assert_string_equal(model.materials[model.subsets[0].material].maps[EFG_MAP_DIFFUSE].path,
                        scratch_path("maps/red.png"));
    assert_floats(model.materials[model.subsets[1].material].colors.diffuse, 0, 0, 1, 1);
    efg_model_free(&model);
}

TEST(obj_as_people_save_it_loads_as_a_clean_one)
{
    assert_file_is_triangle(scratch_file("C.OBJ", "\xEF\xBB\xBFv  0 0 -2 \r\n  v\t1 0 -2\r\n\r\nv 0 1 -2\r\n"
                                                  "\tVT 0 0\r\nvt 1 0 \r\nvt 0 1\r\n F  1/1 2/2  3/3 "));
}

/* Its node mirrors it, which by glTF's rule turns the winding too. */
JOB_TEST(gltf_is_placed_by_its_nodes)
{
    static const float DATA[] = {0, 0, 0, 0, 1, 0, -1, 0, 0, 0, 1, 0, 0, 1, 1};
    Buffer bytes = {.arena = &job->scratch};
    buffer_bytes(&bytes, DATA, sizeof DATA);
    buffer_text(&bytes, "PICT");
    write_bytes("data.bin", &bytes);
    efg_model model = load_model(scratch_file(
        "a.gltf",
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
        "\"nodes\":[{\"translation\":[0,0,-2],\"children\":[1]},{\"mesh\":0,\"scale\":[-1,1,1]}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1},\"material\":0}]}],"
        "\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":0}}}],"
        "\"textures\":[{\"source\":0}],\"images\":[{\"bufferView\":1,\"mimeType\":\"image/png\"}],"
        "\"buffers\":[{\"uri\":\"data.bin\",\"byteLength\":64}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":60},{\"buffer\":0,\"byteOffset\":60,\"byteLength\":4}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},"
        "{\"bufferView\":0,\"byteOffset\":36,\"componentType\":5126,\"count\":3,\"type\":\"VEC2\"}]}"));
    assert_triangle(&model);
    efg_map map = model.materials[model.subsets[0].material].maps[EFG_MAP_DIFFUSE];
    assert_int_equal(map.size, 4);
    assert_memory_equal(map.data, "PICT", 4);
    efg_model_free(&model);
}

TEST(what_is_no_mesh_is_refused_by_name)
{
    assert_refused(scratch_path("missing.x"), NULL, "cannot read");
    assert_refused(scratch_file("notes.txt", "There is no mesh in this file."), NULL, "notes.txt");
    assert_refused(scratch_file("line.obj", OBJ_BODY "l 1 2\n"), NULL, "has no triangles");
    assert_refused(scratch_file("past.obj", OBJ_BODY "f 1 2 9\n"), NULL, "past.obj");
    assert_refused(scratch_file("past.x", "xof 0303txt 0032\nMesh { 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,7;; }"), NULL,
                   "past.x");
}

TEST(a_file_that_breaks_assimp_is_an_error)
{
    assert_refused(scratch_file("vast.x", "xof 0303txt 0032\nMesh { 4000000000; 0;0;0;; }"), NULL,
                   "needs more than its limit of 512 MiB");
    assert_refused(scratch_file("stray.x", "xof 0303txt 0032\nMesh { 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;;"
                                           "MeshNormals { 1; 0;0;1;; 1; 3;0,0,900000000;; } }"),
                   NULL, "stray.x");
}

JOB_TEST(frames_that_overflow_the_stack_are_an_error)
{
    Buffer file = {.arena = &job->scratch};
    buffer_text(&file, "xof 0303txt 0032\n");
    for (int i = 0; i < 200000; i++)
        buffer_text(&file, "Frame {\n");
    assert_refused(write_bytes("deep.x", &file), NULL, "deep.x");
}

/* Assimp compares every two vertices that lie together. */
JOB_TEST(an_import_ends_at_its_time)
{
    Buffer file = {.arena = &job->scratch};
    buffer_text(&file, OBJ_BODY);
    for (int i = 0; i < 200000; i++)
        buffer_text(&file, "f 1 2 3\n");
    assert_refused(write_bytes("slow.obj", &file), &(efg_model_options){.limits.seconds = 1}, "past its limit of 1 s");
}

JOB_TEST(a_mesh_names_only_so_many_files)
{
    Buffer file = {.arena = &job->scratch};
    for (int i = 0; i < 5000; i++)
        buffer_format(&file, "mtllib %d.mtl\n", i);
    assert_refused(write_bytes("many/a.obj", &file), &(efg_model_options){.limits.seconds = 60}, "limit of 4096 files");
}

TEST(a_program_may_ignore_its_children)
{
    signal(SIGCHLD, SIG_IGN);
    assert_file_is_triangle(scratch_file("a.obj", OBJ_BODY "f 1/1 2/2 3/3"));
    signal(SIGCHLD, SIG_DFL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(x_text_keeps_its_space_and_material),
        cmocka_unit_test(a_mirroring_frame_of_x_leaves_the_order_of_corners),
        cmocka_unit_test(x_may_be_compressed),
        cmocka_unit_test(x_may_be_binary),
        cmocka_unit_test(obj_has_a_subset_for_each_material),
        cmocka_unit_test(obj_as_people_save_it_loads_as_a_clean_one),
        cmocka_unit_test(gltf_is_placed_by_its_nodes),
        cmocka_unit_test(what_is_no_mesh_is_refused_by_name),
        cmocka_unit_test(a_file_that_breaks_assimp_is_an_error),
        cmocka_unit_test(frames_that_overflow_the_stack_are_an_error),
        cmocka_unit_test(an_import_ends_at_its_time),
        cmocka_unit_test(a_mesh_names_only_so_many_files),
        cmocka_unit_test(a_program_may_ignore_its_children),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
