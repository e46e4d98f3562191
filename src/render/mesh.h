/* Buffers and meshes from the inside. */
#ifndef RENDER_MESH_H
#define RENDER_MESH_H

#include "render/device.h"

struct efg_buffer {
    Link link;
    efg_device *device;
    GpuBuffer *gpu;
    size_t size;
    bool unfilled;
    uint64_t version; /* counts writes */
    int users;        /* its maker, and the meshes that use it */

    /* Indices are also kept here, to check them and to rewrite them. */
    bool holds_indices;
    unsigned char *indices;
    uint32_t largest[2]; /* no index is above this, if they are of 2 bytes or of 4 */
};

/* A mesh's vertices as programs with these inputs take them. */
typedef struct MeshVertices {
    Inputs inputs;
    GpuVertices *gpu;
    struct MeshVertices *next;
} MeshVertices;

struct efg_mesh {
    Link link;
    GpuDraw draw; /* of its own range, unless that has to be emulated */
    efg_device *device;
    VertexTraits traits;
    MeshVertices *vertices;
    int vertex_count, index_count, instance_limit;
    efg_geometry geometry; /* each stream that is used is in a buffer and has a stride; the others are zeros */

    /* Whether `draw` has been checked, and against which version of the indices. */
    bool is_checked;
    uint64_t checked_version;

    efg_mesh *copies; /* see mesh_copies */
    uint64_t copied_version;
};

/* The device's own buffers, and everything that it has left. */
bool meshes_create(efg_device *device);
void meshes_destroy(efg_device *device);

/* Gives a buffer new bytes, of any size. With no `data` they are zeros, unless they are `unfilled` vertices. */
bool buffer_replace(efg_buffer *buffer, const void *data, size_t size);

/* Fills in a mesh but for its link. With `borrows` its streams from memory lie in the device's scratch buffers, and it
 * holds nothing. */
bool mesh_fill(efg_device *device, const efg_geometry *geometry, bool borrows, efg_mesh *mesh);

/* Checks a range of a mesh, and works out its draw. */
bool plan_draw(const efg_mesh *mesh, efg_range range, GpuDraw *draw);
bool draw_planned(efg_device *device, efg_mesh *mesh, const GpuDraw *draw);

/* A draw that has been checked, between device_enter and device_leave. The mesh lasts if it `is_kept`. */
bool prepare_and_draw(efg_device *device, efg_mesh *mesh, const GpuDraw *draw, bool is_kept);

static inline uint32_t index_at(const unsigned char *indices, int index_size, size_t place)
{
    uint16_t small;
    uint32_t large;
    if (index_size == 2)
        return memcpy(&small, indices + place * 2, 2), small;
    return memcpy(&large, indices + place * 4, 4), large;
}

enum { MESH_COPIES = LOWER_COPIES };

/* A mesh of so many copies of a small one's own range, each with all its vertices. Drivers take far longer to start an
 * instance than to go on to the next few vertices. Null if it is not small, or not a list. */
efg_mesh *mesh_copies(efg_mesh *mesh, const GpuDraw *draw);

/* How a draw is turned into a list of 32-bit indices, where the back end cannot do as Direct3D does. */
typedef struct Rewrite {
    bool needed;
    int fill_mode;     /* of triangles */
    bool first_to_end; /* each primitive ends with the vertex that Direct3D takes its flat colour from */
} Rewrite;

/* Puts the list in the device's `rewritten_indices`, and changes `draw` to match. */
bool rewrite_indices(const efg_mesh *mesh, Rewrite rewrite, GpuDraw *draw);

#endif
