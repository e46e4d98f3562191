/* Hand-written OpenGL: one glUniform4fv and one draw call an object; or all objects sent as one buffer of
 * attributes, and drawn instanced. */
#include "bench.h"

#include <stdio.h>

enum { OBJECT_VECTORS = sizeof(Object) / sizeof(float[4]) };

static const char VERTEX[] = "layout(location = 0) in vec4 position;\n"
                             "out vec4 color;\n"
                             "void main() {\n"
                             "    gl_Position = mat4(object[0], object[1], object[2], object[3]) * position;\n"
                             "    color = object[4];\n"
                             "}\n";

static const char PIXEL[] = "in vec4 color;\n"
                            "out vec4 pixel;\n"
                            "void main() { pixel = color; }\n";

/* Drivers place a buffer by how it is used, so each way has its own. */
typedef struct Instancing {
    GLuint vertex_array, buffer;
} Instancing;

static GLuint program, vertex_array, instanced_program;
static Instancing at_once, in_parts;
static GLint location;

GLuint make_vertex_array(const Scene *scene)
{
    GLuint name;
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    glBindBuffer(GL_ARRAY_BUFFER, scene->vertex_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, scene->index_buffer);
    return name;
}

static void attach(GLuint to, GLenum stage, const char *declaration, const char *text)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, (const char *[]){"#version 330 core\n", declaration, text}, NULL);
    glCompileShader(shader);
    glAttachShader(to, shader);
    glDeleteShader(shader);
}

/* 0 on failure. */
static GLuint make_program(const char *object_declaration)
{
    GLint linked;
    GLuint made = glCreateProgram();
    attach(made, GL_VERTEX_SHADER, object_declaration, VERTEX);
    attach(made, GL_FRAGMENT_SHADER, "", PIXEL);
    glLinkProgram(made);
    glGetProgramiv(made, GL_LINK_STATUS, &linked);
    return linked ? made : 0;
}

static GLuint make_positions(const Scene *scene)
{
    GLuint name = make_vertex_array(scene);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    return name;
}

static Instancing make_instancing(const Scene *scene)
{
    Instancing made = {.vertex_array = make_positions(scene)};
    glGenBuffers(1, &made.buffer);
    glBindBuffer(GL_ARRAY_BUFFER, made.buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof scene->objects, NULL, GL_STREAM_DRAW);
    for (GLuint i = 0; i < OBJECT_VECTORS; i++) {
        glEnableVertexAttribArray(1 + i);
        glVertexAttribDivisor(1 + i, 1);
    }
    return made;
}

bool gl_start(Scene *scene)
{
    program = make_program("uniform vec4 object[5];\n");
    instanced_program = make_program("layout(location = 1) in vec4 object[5];\n");
    if (!program || !instanced_program) {
        fputs("error: the hand-written shaders do not link\n", stderr);
        return false;
    }
    location = glGetUniformLocation(program, "object");
    vertex_array = make_positions(scene);
    at_once = make_instancing(scene);
    in_parts = make_instancing(scene);
    return true;
}

void gl_draw(const Scene *scene)
{
    glUseProgram(program);
    glBindVertexArray(vertex_array);
    for (const Object *object = scene->objects; object < scene->objects + OBJECTS; object++) {
        glUniform4fv(location, OBJECT_VECTORS, (const float *)object);
        glDrawElements(GL_TRIANGLES, QUAD_INDICES, GL_UNSIGNED_SHORT, NULL);
    }
}

static void draw_instanced(const Scene *scene, Instancing with, int parts)
{
    glUseProgram(instanced_program);
    glBindVertexArray(with.vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, with.buffer);
    for (int part = 0; part < parts; part++) {
        size_t first = (size_t)part_start(part, parts), count = (size_t)part_start(part + 1, parts) - first;
        glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(first * sizeof(Object)), (GLsizeiptr)(count * sizeof(Object)),
                        scene->objects + first);
        for (GLuint i = 0; i < OBJECT_VECTORS; i++)
            glVertexAttribPointer(1 + i, 4, GL_FLOAT, GL_FALSE, sizeof(Object),
                                  (const void *)(first * sizeof(Object) + i * sizeof(float[4])));
        glDrawElementsInstanced(GL_TRIANGLES, QUAD_INDICES, GL_UNSIGNED_SHORT, NULL, (GLsizei)count);
        glFlush();
    }
}

void gl_draw_instanced(const Scene *scene)
{
    draw_instanced(scene, at_once, 1);
}

void gl_draw_instanced_in_parts(const Scene *scene)
{
    draw_instanced(scene, in_parts, PARTS);
}
