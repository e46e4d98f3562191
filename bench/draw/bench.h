/* The scene of bench-draw, and the ways to draw it. All share one OpenGL context and one framebuffer. */
#ifndef BENCH_DRAW_BENCH_H
#define BENCH_DRAW_BENCH_H

#include <effigy/queue.h>
#include <epoxy/gl.h>

enum { OBJECTS = 20000, WIDTH = 400, HEIGHT = 200, QUAD_INDICES = 6, THREADS = 4 };

/* Some ways draw a frame in so many parts, so that the GPU works on each while the next is made ready. */
enum { PARTS = 4 };

static inline int part_start(int part, int parts)
{
    return OBJECTS * part / parts;
}

typedef struct Object {
    float matrix[16], color[4];
} Object;

typedef struct Scene {
    Object objects[OBJECTS];
    float corners[4][3];
    uint16_t indices[QUAD_INDICES];
    GLuint framebuffer, vertex_buffer, index_buffer;
    const efg_effect *effect;
    efg_blob binary; /* the effect as fx_2_0 */
    efg_log log;
} Scene;

/* Each `start` leaves the context as it found it but for bindings, and says why if it fails. */
bool gl_start(Scene *scene);
void gl_draw(const Scene *scene);
void gl_draw_instanced(const Scene *scene);
void gl_draw_instanced_in_parts(const Scene *scene);

bool mojoshader_start(Scene *scene);
void mojoshader_draw_as_fna(const Scene *scene);
void mojoshader_draw_with_fewest_calls(const Scene *scene);
void mojoshader_stop(void);

bool effigy_start(Scene *scene);
void effigy_draw_setting_values(const Scene *scene);
void effigy_draw_instances(const Scene *scene);
void effigy_queue_setting_values(const Scene *scene);
void effigy_queue_in_parts(const Scene *scene);
void effigy_queue_from_threads(const Scene *scene);
void effigy_stop(void);

/* A vertex array with the scene's buffers bound, and no attribute yet. */
GLuint make_vertex_array(const Scene *scene);

#endif
