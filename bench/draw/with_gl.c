/* Hand-written OpenGL: one glUniform4fv and one draw call an object; or all objects sent as one buffer of
 * attributes, and one instanced draw. */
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

static GLuint program, vertex_array, instanced_program, instanced_array, object_buffer;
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
    instanced_array = make_positions(scene);
    glGenBuffers(1, &object_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, object_buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof scene->objects, NULL, GL_STREAM_DRAW);
    for (GLuint i = 0; i < OBJECT_VECTORS; i++) {
        glEnableVertexAttribArray(1 + i);
        glVertexAttribPointer(1 + i, 4, GL_FLOAT, GL_FALSE, sizeof(Object), (const void *)(i * sizeof(float[4])));
        glVertexAttribDivisor(1 + i, 1);
    }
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

void gl_draw_instanced(const Scene *scene)
{
    glUseProgram(instanced_program);
    glBindVertexArray(instanced_array);
    glBindBuffer(GL_ARRAY_BUFFER, object_buffer);
    glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof scene->objects, scene->objects);
    glDrawElementsInstanced(GL_TRIANGLES, QUAD_INDICES, GL_UNSIGNED_SHORT, NULL, OBJECTS);
}
