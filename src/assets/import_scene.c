/* From Assimp's scene to a draft: each mesh of each node becomes a subset, in the space of the whole.
 *
 * Assimp's space is right-handed, with v growing upward. It is turned here, as Assimp's own steps for that reverse the
 * normals that it generates. */
#include "assets/codes.h"
#include "assets/import.h"
#include "assets/words.h"

#include <math.h>
#include <stdlib.h>

/* The top three rows of a matrix that multiplies columns, as Assimp's do. */
typedef struct Transform {
    float rows[3][4];
} Transform;

typedef struct Placed {
    const struct aiNode *node;
    Transform transform;
} Placed;

typedef LIST(Placed) PlacedList;

static Transform transform_of(const Transform *parent, const struct aiNode *node)
{
    float own[4][4];
    memcpy(own, &node->mTransformation, sizeof own);
    Transform product = {0};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            for (int k = 0; k < 4; k++)
                product.rows[row][column] += parent->rows[row][k] * own[k][column];
    return product;
}

static PlacedList place_nodes(Job *job, const struct aiNode *root)
{
    static const Transform TO_LEFT_HANDED = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -1, 0}}};
    PlacedList nodes = {0};
    if (root)
        LIST_PUSH(&job->scratch, nodes, (Placed){root, transform_of(&TO_LEFT_HANDED, root)});
    for (int i = 0; i < nodes.count; i++) {
        Placed parent = nodes.items[i];
        for (unsigned child = 0; child < parent.node->mNumChildren; child++) {
            const struct aiNode *node = parent.node->mChildren[child];
            LIST_PUSH(&job->scratch, nodes, (Placed){node, transform_of(&parent.transform, node)});
        }
    }
    return nodes;
}

/* What turns normals: the inverse transpose, times the determinant. */
static Transform cofactors_of(const Transform *transform)
{
    const float(*at)[4] = transform->rows;
    Transform cofactors = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            int r1 = (row + 1) % 3, r2 = (row + 2) % 3, c1 = (column + 1) % 3, c2 = (column + 2) % 3;
            cofactors.rows[row][column] = at[r1][c1] * at[r2][c2] - at[r1][c2] * at[r2][c1];
        }
    }
    return cofactors;
}

/* False if the result is not finite. */
static bool move_point(float *to, const Transform *transform, struct aiVector3D from)
{
    for (int i = 0; i < 3; i++) {
        const float *row = transform->rows[i];
        to[i] = row[0] * from.x + row[1] * from.y + row[2] * from.z + row[3];
    }
    return isfinite(to[0]) && isfinite(to[1]) && isfinite(to[2]);
}

/* A normal that has no direction is left to be generated. */
static void turn_normal(float *to, const Transform *cofactors, bool negate, struct aiVector3D from)
{
    bool is_finite = move_point(to, cofactors, from);
    float length = sqrtf(to[0] * to[0] + to[1] * to[1] + to[2] * to[2]);
    for (int i = 0; i < 3; i++)
        to[i] = is_finite && length > 0 ? to[i] / (negate ? -length : length) : 0;
}

/* In Direct3D, and so in a .x file, a frame that mirrors a mesh also changes which side of each triangle is its front.
 * In other formats the front stays the same side. */
static void add_mesh(Import *import, unsigned number, const Transform *transform)
{
    const struct aiMesh *mesh = import->scene->mMeshes[number];
    Draft *draft = &import->draft;
    Transform cofactors = cofactors_of(transform);
    const float *top = transform->rows[0], *under = cofactors.rows[0];
    bool mirrors = top[0] * under[0] + top[1] * under[1] + top[2] * under[2] < 0;
    bool reverses = mirrors || ends_with_word(import->file->path, ".x");
    efg_subset subset = {.range = {.first = draft->index_count}, .material = (int)mesh->mMaterialIndex};
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        for (int i = 0; face->mNumIndices == 3 && i < 3; i++) {
            unsigned index = face->mIndices[reverses ? 2 - i : i];
            if (index >= mesh->mNumVertices)
                job_fail(import->job, 0, CODE_BAD_INDEX, "in '%s', triangle %d has an index that is out of range",
                         import->file->path, draft->index_count / 3);
            draft->indices[draft->index_count++] = (uint32_t)draft->vertex_count + index;
        }
    }
    subset.range.count = draft->index_count - subset.range.first;
    if (!subset.range.count)
        return;
    if (mesh->mMaterialIndex >= (unsigned)draft->materials.count)
        subset.material = 0;
    LIST_PUSH(&import->job->scratch, draft->subsets, subset);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        efg_vertex *vertex = &draft->vertices[draft->vertex_count++];
        *vertex = (efg_vertex){.color = {1, 1, 1, 1}};
        if (!move_point(vertex->position, transform, mesh->mVertices[i]))
            job_fail(import->job, 0, CODE_NOT_A_MESH, "'%s' has a position that is not finite", import->file->path);
        if (mesh->mNormals)
            turn_normal(vertex->normal, &cofactors, import->had_normals[number] ? mirrors : reverses,
                        mesh->mNormals[i]);
        if (mesh->mColors[0])
            memcpy(vertex->color, &mesh->mColors[0][i], sizeof vertex->color);
        if (mesh->mTextureCoords[0]) {
            vertex->uv[0] = mesh->mTextureCoords[0][i].x;
            vertex->uv[1] = 1 - mesh->mTextureCoords[0][i].y;
        }
    }
}

/* An artist's own folder, such as C:\Art, is of no use here, so of such a name the last part alone is kept. */
static efg_map map_named(const Import *import, const char *name)
{
    Arena *arena = &import->job->scratch;
    if (*name == '*') {
        unsigned long index = strtoul(name + 1, NULL, 10);
        const struct aiTexture *inside = index < import->scene->mNumTextures ? import->scene->mTextures[index] : NULL;
        if (!inside || inside->mHeight) /* with a height, it is bare pixels and not a file */
            return (efg_map){0};
        return (efg_map){.data = arena_copy(arena, inside->pcData, inside->mWidth), .size = inside->mWidth};
    }
    if (*name && name[1] == ':')
        name += strlen(path_beside(arena, name, ""));
    return (efg_map){.path = *name ? path_beside(arena, import->file->path, trimmed(arena, name)) : NULL};
}

static void read_color(const Import *import, const struct aiMaterial *from, const char *key, unsigned type,
                       unsigned index, float *to)
{
    struct aiColor4D color;
    if (import->aiGetMaterialColor(from, key, type, index, &color) == aiReturn_SUCCESS)
        memcpy(to, &color, sizeof color);
}

static efg_model_material read_material(const Import *import, const struct aiMaterial *from)
{
    /* Of two rows for one map, the later wins. OBJ's `bump` is a normal map more often than not. */
    static const struct {
        efg_map_kind kind;
        enum aiTextureType type;
    } MAPS[] = {{EFG_MAP_DIFFUSE, aiTextureType_DIFFUSE},
                {EFG_MAP_NORMAL, aiTextureType_HEIGHT},
                {EFG_MAP_NORMAL, aiTextureType_NORMALS},
                {EFG_MAP_SPECULAR, aiTextureType_SPECULAR},
                {EFG_MAP_EMISSIVE, aiTextureType_EMISSIVE}};
    efg_model_material material = white_material();
    efg_material *colors = &material.colors;
    struct aiString text;
    if (import->aiGetMaterialString(from, AI_MATKEY_NAME, &text) == aiReturn_SUCCESS)
        material.name = trimmed(&import->job->scratch, text.data);
    read_color(import, from, AI_MATKEY_COLOR_DIFFUSE, colors->diffuse);
    memcpy(colors->ambient, colors->diffuse, sizeof colors->ambient);
    read_color(import, from, AI_MATKEY_COLOR_AMBIENT, colors->ambient);
    read_color(import, from, AI_MATKEY_COLOR_SPECULAR, colors->specular);
    read_color(import, from, AI_MATKEY_COLOR_EMISSIVE, colors->emissive);
    import->aiGetMaterialFloatArray(from, AI_MATKEY_OPACITY, &colors->diffuse[3], &(unsigned){1});
    import->aiGetMaterialFloatArray(from, AI_MATKEY_SHININESS, &colors->power, &(unsigned){1});
    for (int i = 0; i < COUNT_OF(MAPS); i++)
        if (import->aiGetMaterialString(from, AI_MATKEY_TEXTURE(MAPS[i].type, 0), &text) == aiReturn_SUCCESS)
            material.maps[MAPS[i].kind] = map_named(import, text.data);
    return material;
}

void draft_scene(Job *job, void *data)
{
    Import *import = data;
    const struct aiScene *scene = import->scene;
    PlacedList nodes = place_nodes(job, scene->mRootNode);
    size_t vertices = 0, faces = 0;
    for (const Placed *placed = nodes.items; placed < nodes.items + nodes.count; placed++) {
        for (unsigned i = 0; i < placed->node->mNumMeshes; i++) {
            if (placed->node->mMeshes[i] >= scene->mNumMeshes)
                job_fail(job, 0, CODE_NOT_A_MESH, "a node of '%s' names a mesh that it lacks", import->file->path);
            const struct aiMesh *mesh = scene->mMeshes[placed->node->mMeshes[i]];
            vertices += mesh->mNumVertices;
            faces += mesh->mNumFaces;
        }
    }
    import->draft = start_draft(job, vertices, faces);
    for (unsigned i = 0; i < scene->mNumMaterials; i++)
        LIST_PUSH(&job->scratch, import->draft.materials, read_material(import, scene->mMaterials[i]));
    for (const Placed *placed = nodes.items; placed < nodes.items + nodes.count; placed++)
        for (unsigned i = 0; i < placed->node->mNumMeshes; i++)
            add_mesh(import, placed->node->mMeshes[i], &placed->transform);
    if (!import->draft.index_count)
        job_fail(job, 0, CODE_NOT_A_MESH, "'%s' has no triangles", import->file->path);
}
