/* Hand-written OpenGL: one glUniform4fv and one draw call an object. */
#include "bench.h"

#include <stdio.h>

static const char VERTEX[] = "#version 330 core\n"
                             "uniform vec4 object[5];\n"
                             "layout(location = 0) in vec4 position;\n"
                             "out vec4 color;\n"
                             "void main() {\n"
                             "    gl_Position = mat4(object[0], object[1], object[2], object[3]) * position;\n"
                             "    color = object[4];\n"
                             "}\n";

static const char PIXEL[] = "#version 330 core\n"
                            "in vec4 color;\n"
                            "out vec4 pixel;\n"
                            "void main() { pixel = color; }\n";

static GLuint program, vertex_array;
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

static void attach(GLenum stage, const char *text)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

bool gl_start(Scene *scene)
{
    GLint linked;
    program = glCreateProgram();
    attach(GL_VERTEX_SHADER, VERTEX);
    attach(GL_FRAGMENT_SHADER, PIXEL);
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        fputs("error: the hand-written shaders do not link\n", stderr);
        return false;
    }
    location = glGetUniformLocation(program, "object");
    vertex_array = make_vertex_array(scene);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    return true;
}

void gl_draw(const Scene *scene)
{
    glUseProgram(program);
    glBindVertexArray(vertex_array);
    for (const Object *object = scene->objects; object < scene->objects + OBJECTS; object++) {
        glUniform4fv(location, 5, (const float *)object);
        glDrawElements(GL_TRIANGLES, QUAD_INDICES, GL_UNSIGNED_SHORT, NULL);
    }
}
