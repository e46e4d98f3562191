/* What every shader is drawn with: a sphere that fills most of the picture, a camera, a light and two textures. */
#include "bench.h"

#include <math.h>
#include <stddef.h>

enum { RINGS = 96, SEGMENTS = 192, INDICES = RINGS * SEGMENTS * 6, TEXTURE_SIDE = 256, CUBE_FACES = 6 };

typedef struct Vertex {
    float position[3], tangent[3], binormal[3], uv[2];
} Vertex;

static Vertex vertex_at(int ring, int segment)
{
    float u = (float)segment / SEGMENTS, v = (float)ring / RINGS;
    float x = cosf(2 * (float)M_PI * u), z = sinf(2 * (float)M_PI * u);
    float height = cosf((float)M_PI * v), radius = sinf((float)M_PI * v);
    return (Vertex){{x * radius, height, z * radius}, {-z, 0, x}, {x * height, -radius, z * height}, {u, v}};
}

static GLuint buffers[2]; /* vertices, indices */

static void make_sphere(void)
{
    static const int CORNERS[6] = {0, 1, SEGMENTS + 1, SEGMENTS + 1, 1, SEGMENTS + 2};
    static Vertex vertices[(RINGS + 1) * (SEGMENTS + 1)];
    static uint16_t indices[INDICES];
    for (int i = 0; i < (RINGS + 1) * (SEGMENTS + 1); i++)
        vertices[i] = vertex_at(i / (SEGMENTS + 1), i % (SEGMENTS + 1));
    for (int i = 0; i < INDICES; i++)
        indices[i] = (uint16_t)(i / 6 + i / 6 / SEGMENTS + CORNERS[i % 6]);
    glGenBuffers(2, buffers);
    for (int i = 0; i < 2; i++) {
        glBindBuffer(GL_ARRAY_BUFFER, buffers[i]);
        glBufferData(GL_ARRAY_BUFFER, i ? sizeof indices : sizeof vertices, i ? (void *)indices : vertices,
                     GL_STATIC_DRAW);
    }
}

GLint props_unit(bool is_cube)
{
    return is_cube;
}

/* Smooth waves, which serve as colours and as normals. */
static void make_texture(bool is_cube)
{
    static uint8_t texels[TEXTURE_SIDE][TEXTURE_SIDE][4];
    for (int y = 0; y < TEXTURE_SIDE; y++)
        for (int x = 0; x < TEXTURE_SIDE; x++)
            for (int i = 0; i < 4; i++)
                texels[y][x][i] = (uint8_t)((i == 2 ? 200 : 128) +
                                            50 * sin(2 * M_PI * (x * (i + 2) + y * (5 - 3 * i)) / TEXTURE_SIDE));
    GLenum target = is_cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
    GLuint name;
    glGenTextures(1, &name);
    glActiveTexture(GL_TEXTURE0 + props_unit(is_cube));
    glBindTexture(target, name);
    for (int face = 0; face < (is_cube ? CUBE_FACES : 1); face++)
        glTexImage2D(is_cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : GL_TEXTURE_2D, 0, GL_RGBA8, TEXTURE_SIDE,
                     TEXTURE_SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

void props_create(void)
{
    GLuint pixels, framebuffer;
    glGenRenderbuffers(1, &pixels);
    glBindRenderbuffer(GL_RENDERBUFFER, pixels);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, SIDE, SIDE);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
    glViewport(0, 0, SIDE, SIDE);
    glFrontFace(GL_CW);
    glEnable(GL_CULL_FACE);
    make_sphere();
    make_texture(false);
    make_texture(true);
}

/* The eye is 3 before the sphere's centre. Depth is half of w, which no rule of clipping cuts. */
void props_set_values(efg_instance *instance)
{
    static const struct {
        const char *names[2];
        float numbers[16];
    } VALUES[] = {
        {{"World", "mWorld"}, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}},
        {{"ViewInverse", "mViewInverse"}, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -3, 1}},
        {{"ViewProjection", "mWorldViewProjection"}, {3, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0.5f, 1, 0, 0, 1.5f, 3}},
        {{"Time"}, {1.5f}},
        {{"LightPosition"}, {1, 1, -3, 1}},
        {{"AmbientColor"}, {0.1f, 0.1f, 0.2f, 1}},
        {{"useSRGB"}, {1}},
    };
    for (size_t i = 0; i < sizeof VALUES / sizeof *VALUES; i++)
        for (int k = 0; k < 2 && VALUES[i].names[k]; k++)
            efg_set_floats(instance, efg_find_param(efg_instance_effect(instance), VALUES[i].names[k]),
                           VALUES[i].numbers, 16);
}

GLuint props_connect(GLuint program)
{
    static const struct {
        const char *name;
        int lanes;
        size_t offset;
    } ATTRIBUTES[] = {{"in_position0", 3, offsetof(Vertex, position)},
                      {"in_normal0", 3, offsetof(Vertex, position)},
                      {"in_tangent0", 3, offsetof(Vertex, tangent)},
                      {"in_binormal0", 3, offsetof(Vertex, binormal)},
                      {"in_texcoord0", 2, offsetof(Vertex, uv)}};
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    for (size_t i = 0; i < sizeof ATTRIBUTES / sizeof *ATTRIBUTES; i++) {
        GLint location = glGetAttribLocation(program, ATTRIBUTES[i].name);
        if (location < 0)
            continue;
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location, ATTRIBUTES[i].lanes, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                              (const void *)ATTRIBUTES[i].offset);
    }
    return array;
}

void props_draw(int layers)
{
    glDrawElementsInstanced(GL_TRIANGLES, INDICES, GL_UNSIGNED_SHORT, NULL, layers);
}
