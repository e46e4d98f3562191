/* The steps of making a model. A reader fills a draft in the job's scratch arena, and finish_model does the rest. */
#ifndef ASSETS_MODELS_H
#define ASSETS_MODELS_H

#include "assets/script.h"

enum { MAX_VERTICES = 1 << 24, MAX_TRIANGLES = 1 << 25 };

/* Indices are in range. A normal, tangent or binormal of all zeros is yet to be generated. */
typedef struct Draft {
    efg_vertex *vertices;
    uint32_t *indices;
    int vertex_count, index_count;
    LIST(efg_subset) subsets; /* with none, all is one subset of a white material */
    LIST(efg_model_material) materials;
} Draft;

static inline size_t mesh_bytes(size_t vertices, size_t triangles)
{
    return vertices * sizeof(efg_vertex) + triangles * 3 * sizeof(uint32_t);
}

/* Fails past the limits. */
void check_mesh_size(Job *job, size_t vertices, size_t triangles);

/* Makes room for so many, with no set values and counts of 0. Fails past the limits. */
Draft start_draft(Job *job, size_t vertices, size_t triangles);

/* The place of the first index from `first` on that has no vertex, or -1. */
int find_bad_index(const Draft *draft, int first);

/* Make it a job's last step, as nothing frees the model on failure. */
efg_model finish_model(Job *job, Draft *draft);

/* Runs a job that fills a model, which is left empty on failure. */
bool run_model_job(Job *job, Draft (*read)(Job *job, const void *data), const void *data, efg_model *model);

/* Generates the normals, tangents and binormals that are missing. */
void complete_frames(Job *job, Draft *draft);

/* A Lua mesh in its final form, from a table on the stack. */
Draft read_mesh_table(const Script *script, int table);

Draft read_lua_mesh(Job *job, const char *path, efg_script_limits limits);
Draft read_with_assimp(Job *job, const char *path, efg_script_limits limits);

#endif
