/* Meshes in memory: from files, built in, or from a program's own vertices. Link `effigy-scene`.
 *
 * Space is Direct3D's: left-handed with y up, front faces running clockwise, and v growing down a texture. Any thread
 * may call these. On failure a model is left empty, and the log says why. */
#ifndef EFFIGY_MODEL_H
#define EFFIGY_MODEL_H

#include <effigy/geometry.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The tangent points the way that u grows, and the binormal the way that v does. */
typedef struct efg_vertex {
    float position[3], normal[3], tangent[3], binormal[3], color[4], uv[2];
} efg_vertex;

/* A box along the axes. */
typedef struct efg_bounds {
    float min[3], max[3];
} efg_bounds;

typedef enum efg_map_kind {
    EFG_MAP_DIFFUSE,
    EFG_MAP_NORMAL,
    EFG_MAP_SPECULAR,
    EFG_MAP_EMISSIVE,
    EFG_MAP_KINDS
} efg_map_kind;

/* A texture of a material: a file, or the bytes of one that lies inside the mesh's. All zeros if there is none. */
typedef struct efg_map {
    const char *path; /* ready to open: the mesh's folder is in it */
    const void *data; /* for efg_bitmap_load_memory */
    size_t size;
} efg_map;

typedef struct efg_model_material {
    const char *name; /* "" if it has none */
    efg_material colors;
    efg_map maps[EFG_MAP_KINDS];
} efg_model_material;

/* Triangles of one material. Give `range` to efg_draw_range. */
typedef struct efg_subset {
    efg_range range;
    int material;
} efg_subset;

/* Indexed triangles that own their memory. Give `geometry` to efg_mesh_create. There is always a subset and a material,
 * by default a white one, and every vertex is whole. */
typedef struct efg_model {
    efg_geometry geometry;
    const efg_vertex *vertices;
    const uint32_t *indices; /* three for each triangle */
    const efg_subset *subsets;
    const efg_model_material *materials;
    int vertex_count, index_count, subset_count, material_count;
    efg_bounds bounds;
    efg_blob memory; /* private */
} efg_model;

/* Frees and zeroes. An empty one is fine. */
void efg_model_free(efg_model *model);

/* ---- From files ---- */

/* What a Lua file may use while it runs, and Assimp while it reads a mesh. The defaults grow with the file and with a
 * script's progress: see "Limits" in docs/meshes.md. */
typedef struct efg_script_limits {
    double seconds; /* of processor time; Assimp's are rounded up */
    size_t bytes;
} efg_script_limits;

typedef struct efg_model_options {
    efg_script_limits limits;
    efg_file_reader reader;
    efg_allocator allocator;
} efg_model_options;

/* A name that ends in .mesh or .lua is a Lua mesh; of a .vertex.mesh and .index.mesh pair, give either. Assimp reads
 * the rest, such as .x, OBJ and glTF, in a child process that has ended when this returns. Each node's transform is
 * applied. Missing normals and tangents are generated, a
 * missing colour is white, and missing texture coordinates are 0. */
bool efg_model_load(const char *path, const efg_model_options *options, efg_model *model, efg_log *log);

/* ---- Built in ---- */

/* Each is white, and reaches from -1 to 1. Seen from outside, textures stand upright. The quad lies at z = 0 and faces
 * -z, so with no transform it fills the screen. The plane is a grid at y = 0 that faces up, and the torus lies on it.
 */
typedef enum efg_shape { EFG_SHAPE_QUAD, EFG_SHAPE_SPHERE, EFG_SHAPE_CUBE, EFG_SHAPE_TORUS, EFG_SHAPE_PLANE } efg_shape;

bool efg_model_of_shape(efg_shape shape, efg_model *model, efg_log *log);

/* By its name, such as "torus", in any letter case. -1 if there is none. */
int efg_find_shape(const char *name);

/* ---- From a program's own vertices ---- */

/* Copies triangles, and generates each normal, tangent and binormal that is all zeros. */
bool efg_model_create(const efg_vertex *vertices, int vertex_count, const uint32_t *indices, int index_count,
                      efg_model *model, efg_log *log);

#ifdef __cplusplus
}
#endif

#endif
