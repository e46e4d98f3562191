/* A square grid with random heights, in each format. None has normals or tangents, so loading makes them. */
#include "inputs.h"
#include "support/test.h"

typedef struct GridPoint {
    float x, y, z, u, v;
} GridPoint;

typedef struct Triangle {
    int a, b, c;
} Triangle;

static int count_points(const Making *making)
{
    return making->size * making->size;
}

static int count_triangles(const Making *making)
{
    return 2 * (making->size - 1) * (making->size - 1);
}

/* Its height is another each time. */
static GridPoint point_at(Making *making, int index)
{
    int column = index % making->size, row = index / making->size;
    float x = (float)column, y = (float)row, side = (float)making->size;
    return (GridPoint){x, y, (float)random_below(&making->random, 100) / 200, x / side, y / side};
}

static Triangle triangle_at(const Making *making, int index)
{
    int side = making->size, square = index / 2, corner = square + square / (side - 1);
    return index % 2 ? (Triangle){corner + 1, corner + side, corner + side + 1}
                     : (Triangle){corner, corner + side, corner + 1};
}

bool make_listed_mesh(Making *making)
{
    fputs("return {\n", making->file);
    for (int i = 0; i < count_points(making); i++) {
        GridPoint at = point_at(making, i);
        fprintf(making->file, "{position = {%g, %g, %g}, color = {%g, %g, 1}},\n", at.x, at.y, at.z, at.u, at.v);
    }
    for (int i = 0; i < count_triangles(making); i++) {
        Triangle triangle = triangle_at(making, i);
        fprintf(making->file, "{%d, %d, %d},\n", triangle.a, triangle.b, triangle.c);
    }
    fputs("}\n", making->file);
    return true;
}

bool make_computed_mesh(Making *making)
{
    fprintf(making->file,
            "local mesh, side = {}, %d\n"
            "for y = 0, side - 1 do for x = 0, side - 1 do\n"
            "  mesh[#mesh + 1] = {position = {x, y, math.sin(x * y + %g)}, color = {x / side, y / side, 1}}\n"
            "end end\n"
            "for y = 0, side - 2 do for x = 0, side - 2 do\n"
            "  local i = y * side + x\n"
            "  mesh[#mesh + 1] = {i, i + side, i + 1}\n"
            "  mesh[#mesh + 1] = {i + 1, i + side, i + side + 1}\n"
            "end end\n"
            "return mesh\n",
            making->size, random_between(&making->random, 0, 6));
    return true;
}

bool make_obj(Making *making)
{
    for (int i = 0; i < count_points(making); i++) {
        GridPoint at = point_at(making, i);
        fprintf(making->file, "v %g %g %g\nvt %g %g\n", at.x, at.y, at.z, at.u, at.v);
    }
    for (int i = 0; i < count_triangles(making); i++) {
        Triangle triangle = triangle_at(making, i);
        fprintf(making->file, "f %1$d/%1$d %2$d/%2$d %3$d/%3$d\n", triangle.a + 1, triangle.b + 1, triangle.c + 1);
    }
    return true;
}

bool make_x(Making *making)
{
    int points = count_points(making), triangles = count_triangles(making);
    fprintf(making->file, "xof 0303txt 0032\nMesh Grid {\n%d;\n", points);
    for (int i = 0; i < points; i++) {
        GridPoint at = point_at(making, i);
        fprintf(making->file, "%f;%f;%f;%c\n", at.x, at.y, at.z, i + 1 < points ? ',' : ';');
    }
    fprintf(making->file, "%d;\n", triangles);
    for (int i = 0; i < triangles; i++) {
        Triangle triangle = triangle_at(making, i);
        fprintf(making->file, "3;%d,%d,%d;%c\n", triangle.a, triangle.b, triangle.c, i + 1 < triangles ? ',' : ';');
    }
    fprintf(making->file, "MeshTextureCoords {\n%d;\n", points);
    for (int i = 0; i < points; i++) {
        GridPoint at = point_at(making, i);
        fprintf(making->file, "%f;%f;%c\n", at.u, at.v, i + 1 < points ? ',' : ';');
    }
    fputs("}\n}\n", making->file);
    return true;
}

static void write_glb_words(const Making *making, size_t first, size_t second)
{
    fwrite((uint32_t[]){(uint32_t)first, (uint32_t)second}, sizeof(uint32_t), 2, making->file);
}

/* For a little-endian machine. */
bool make_glb(Making *making)
{
    enum { MAGIC = 0x46546C67, VERSION = 2, JSON_CHUNK = 0x4E4F534A, DATA_CHUNK = 0x004E4942, HEADERS = 28 };
    int points = count_points(making), triangles = count_triangles(making);
    size_t points_size = (size_t)points * sizeof(GridPoint), triangles_size = (size_t)triangles * sizeof(Triangle);
    char json[1024];
    int length = snprintf(
        json, sizeof json,
        "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [{\"mesh\": 0}],"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0, \"TEXCOORD_0\": 1}, \"indices\": 2}]}],"
        "\"buffers\": [{\"byteLength\": %zu}],"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": %zu, \"byteStride\": 20},"
        "  {\"buffer\": 0, \"byteOffset\": %zu, \"byteLength\": %zu}],"
        "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": %d, \"type\": \"VEC3\"},"
        "  {\"bufferView\": 0, \"byteOffset\": 12, \"componentType\": 5126, \"count\": %d, \"type\": \"VEC2\"},"
        "  {\"bufferView\": 1, \"componentType\": 5125, \"count\": %d, \"type\": \"SCALAR\"}]}   ",
        points_size + triangles_size, points_size, points_size, triangles_size, points, points, 3 * triangles);
    size_t json_size = (size_t)length / 4 * 4; /* it ends in spaces to spare */
    write_glb_words(making, MAGIC, VERSION);
    fwrite(&(uint32_t){(uint32_t)(HEADERS + json_size + points_size + triangles_size)}, sizeof(uint32_t), 1,
           making->file);
    write_glb_words(making, json_size, JSON_CHUNK);
    fwrite(json, 1, json_size, making->file);
    write_glb_words(making, points_size + triangles_size, DATA_CHUNK);
    for (int i = 0; i < points; i++)
        fwrite((GridPoint[]){point_at(making, i)}, sizeof(GridPoint), 1, making->file);
    for (int i = 0; i < triangles; i++)
        fwrite((Triangle[]){triangle_at(making, i)}, sizeof(Triangle), 1, making->file);
    return true;
}
