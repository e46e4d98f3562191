/* Index lists for what OpenGL ES lacks: outlines, the first vertex's flat colour, and a base vertex below zero. */
#include "render/mesh.h"

enum { MOST_INDICES = 1 << 28 };

typedef struct Rewriter {
    const unsigned char *indices; /* null for none */
    const GpuDraw *draw;
    uint32_t *next;
} Rewriter;

static void put(Rewriter *rewriter, int place)
{
    const GpuDraw *draw = rewriter->draw;
    *rewriter->next++ = rewriter->indices
                            ? index_at(rewriter->indices, draw->index_size, (size_t)place) + (uint32_t)draw->base_vertex
                            : (uint32_t)draw->start + (uint32_t)place;
}

static void put_triangle(Rewriter *rewriter, Rewrite rewrite, int number)
{
    /* In their winding, from the one that gives a flat colour. */
    int corners[3] = {3 * number, 3 * number + 1, 3 * number + 2};
    if (rewriter->draw->primitive == EFG_TRIANGLE_STRIP)
        memcpy(corners, (int[]){number, number + 1 + number % 2, number + 2 - number % 2}, sizeof corners);
    else if (rewriter->draw->primitive == EFG_TRIANGLE_FAN)
        memcpy(corners, (int[]){number + 1, number + 2, 0}, sizeof corners);
    for (int i = 0; i < 3; i++) {
        put(rewriter, corners[(i + (rewrite.first_to_end && rewrite.fill_mode == EFG_FILL_SOLID)) % 3]);
        if (rewrite.fill_mode == EFG_FILL_WIREFRAME)
            put(rewriter, corners[(i + 1) % 3]);
    }
}

static efg_primitive put_all(Rewriter *rewriter, Rewrite rewrite)
{
    int count = rewriter->draw->count;
    efg_primitive primitive = rewriter->draw->primitive;
    if (primitive == EFG_POINT_LIST) {
        for (int i = 0; i < count; i++)
            put(rewriter, i);
        return primitive;
    }
    if (primitive >= EFG_LINE_LIST) {
        for (int i = 0; i + 1 < count; i += primitive == EFG_LINE_LIST ? 2 : 1) {
            put(rewriter, i + rewrite.first_to_end);
            put(rewriter, i + !rewrite.first_to_end);
        }
        return EFG_LINE_LIST;
    }
    for (int i = 0; i < (primitive == EFG_TRIANGLE_LIST ? count / 3 : count - 2); i++)
        put_triangle(rewriter, rewrite, i);
    return rewrite.fill_mode == EFG_FILL_POINT       ? EFG_POINT_LIST
           : rewrite.fill_mode == EFG_FILL_WIREFRAME ? EFG_LINE_LIST
                                                     : EFG_TRIANGLE_LIST;
}

bool rewrite_indices(const efg_mesh *mesh, Rewrite rewrite, GpuDraw *draw)
{
    enum { MOST_FOR_EACH = 6 }; /* a strip's index adds a triangle, of three lines */
    efg_device *device = mesh->device;
    if (draw->count > MOST_INDICES / MOST_FOR_EACH)
        return device_fail(device, CODE_LIMIT, "a draw that is emulated has at most %d vertices",
                           MOST_INDICES / MOST_FOR_EACH);
    uint32_t *list = device_resize(device, NULL, (size_t)draw->count * MOST_FOR_EACH * sizeof *list);
    if (!list)
        return false;
    Rewriter rewriter = {draw->index_size ? mesh->geometry.indices.buffer->indices + draw->start : NULL, draw, list};
    efg_primitive primitive = put_all(&rewriter, rewrite);
    int count = (int)(rewriter.next - list);
    gpu_buffer_replace(device->gpu, device->rewritten_indices, list, (size_t)count * sizeof *list);
    memory_free(&device->allocator, list);
    *draw = (GpuDraw){.primitive = primitive, .index_size = sizeof *list, .count = count, .instances = draw->instances};
    return true;
}
