/* From Assimp's scene to one mesh: each mesh of each node becomes a subset, in the space of the whole.
 *
 * Assimp's space is right-handed, with v growing upward. It is turned here, as Assimp's own steps for that reverse the
 * normals that it generates. */
#include "importer/importer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The top three rows of a matrix that multiplies columns, as Assimp's do. */
typedef struct Transform {
    float rows[3][4];
} Transform;

typedef struct Placed {
    const struct aiNode *node;
    Transform transform;
} Placed;

/* One mesh of one node. */
typedef struct Part {
    const struct aiMesh *mesh;
    Transform transform, cofactors;
    bool reverses_corners, negates_normals;
    uint64_t triangles;
} Part;

typedef struct Walk Walk;
struct Walk {
    const Import *import;
    void (*visit)(const Walk *walk, const Part *part);
    MeshCounts before; /* of the parts that came before this one */
};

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
static Part part_of(const Import *import, unsigned number, const Transform *transform)
{
    if (number >= import->scene->mNumMeshes)
        fail("a node names a mesh that it lacks");
    Part part = {import->scene->mMeshes[number], *transform, .cofactors = cofactors_of(transform)};
    const float *top = transform->rows[0], *under = part.cofactors.rows[0];
    bool mirrors = top[0] * under[0] + top[1] * under[1] + top[2] * under[2] < 0;
    part.reverses_corners = mirrors || import->is_x;
    part.negates_normals = import->had_normals[number] ? mirrors : part.reverses_corners;
    for (unsigned i = 0; i < part.mesh->mNumFaces; i++)
        part.triangles += part.mesh->mFaces[i].mNumIndices == 3;
    return part;
}

static void visit_node(Walk *walk, const Placed *placed)
{
    for (unsigned i = 0; i < placed->node->mNumMeshes; i++) {
        Part part = part_of(walk->import, placed->node->mMeshes[i], &placed->transform);
        if (!part.triangles)
            continue;
        walk->visit(walk, &part);
        walk->before.vertices += part.mesh->mNumVertices;
        walk->before.triangles += part.triangles;
        walk->before.subsets++;
    }
}

/* Visits the parts that have triangles, level by level, and counts them. */
static MeshCounts walk_parts(const Import *import, void (*visit)(const Walk *walk, const Part *part))
{
    static const Transform TO_LEFT_HANDED = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -1, 0}}};
    Walk walk = {import, visit, {.materials = import->scene->mNumMaterials}};
    const struct aiNode *root = import->scene->mRootNode;
    if (!root)
        return walk.before;
    Placed *nodes = resize(NULL, sizeof *nodes);
    nodes[0] = (Placed){root, transform_of(&TO_LEFT_HANDED, root)};
    for (size_t at = 0, count = 1; at < count; at++) {
        Placed parent = nodes[at];
        visit_node(&walk, &parent);
        nodes = resize(nodes, (count + parent.node->mNumChildren) * sizeof *nodes);
        for (unsigned i = 0; i < parent.node->mNumChildren; i++) {
            const struct aiNode *child = parent.node->mChildren[i];
            nodes[count++] = (Placed){child, transform_of(&parent.transform, child)};
        }
    }
    free(nodes);
    return walk.before;
}

static void check_indices(const Walk *walk, const Part *part)
{
    (void)walk;
    const struct aiMesh *mesh = part->mesh;
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++)
        for (unsigned i = 0; i < face->mNumIndices; i++)
            if (face->mIndices[i] >= mesh->mNumVertices)
                fail("a triangle has an index that is out of range");
}

static void send_vertices(const Walk *walk, const Part *part)
{
    (void)walk;
    const struct aiMesh *mesh = part->mesh;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        efg_vertex vertex = {.color = {1, 1, 1, 1}};
        move_point(vertex.position, &part->transform, mesh->mVertices[i]);
        if (mesh->mNormals)
            turn_normal(vertex.normal, &part->cofactors, part->negates_normals, mesh->mNormals[i]);
        if (mesh->mColors[0])
            memcpy(vertex.color, &mesh->mColors[0][i], sizeof vertex.color);
        if (mesh->mTextureCoords[0]) {
            vertex.uv[0] = mesh->mTextureCoords[0][i].x;
            vertex.uv[1] = 1 - mesh->mTextureCoords[0][i].y;
        }
        send_bytes(&vertex, sizeof vertex);
    }
}

static void send_indices(const Walk *walk, const Part *part)
{
    const struct aiMesh *mesh = part->mesh;
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        for (int i = 0; face->mNumIndices == 3 && i < 3; i++) {
            uint32_t index = (uint32_t)walk->before.vertices + face->mIndices[part->reverses_corners ? 2 - i : i];
            send_bytes(&index, sizeof index);
        }
    }
}

static void send_subset(const Walk *walk, const Part *part)
{
    unsigned material = part->mesh->mMaterialIndex;
    efg_subset subset = {{.first = (int)(3 * walk->before.triangles), .count = (int)(3 * part->triangles)},
                         material < walk->before.materials ? (int)material : 0};
    send_bytes(&subset, sizeof subset);
}

void send_mesh(const Import *import)
{
    MeshCounts counts = walk_parts(import, check_indices);
    send_message(IMPORTER_GIVES_MESH);
    send_bytes(&counts, sizeof counts);
    walk_parts(import, send_vertices);
    walk_parts(import, send_indices);
    walk_parts(import, send_subset);
    for (unsigned i = 0; i < counts.materials; i++)
        send_material(import->scene, import->scene->mMaterials[i]);
}
