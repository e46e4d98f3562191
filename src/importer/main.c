/* The importer: Assimp in a process of its own, as a damaged file can make it crash, loop or take all memory. The
 * library carries this program inside it; see protocol.h. */
#include "importer/confine.h"
#include "importer/importer.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Generated normals keep an edge that is sharper than this. */
#define CREASE_DEGREES 66.0F

static const struct aiScene *require(const struct aiScene *scene)
{
    if (!scene && (errno == ENOMEM || strstr(aiGetErrorString(), "bad_alloc")))
        fail_for_memory();
    if (!scene)
        fail(*aiGetErrorString() ? aiGetErrorString() : "it is damaged");
    return scene;
}

int main(int count, char **words)
{
    if (count != 2)
        return EXIT_FAILURE;
    confine();
    const char *path = words[1], *ending = strrchr(path, '.');
    struct aiFileIO files = served_files();
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyFloat(settings, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, CREASE_DEGREES);
    const struct aiScene *scene =
        require(aiImportFileExWithProperties(path, aiProcess_Triangulate | aiProcess_SortByPType, &files, settings));

    Import import = {.is_x = ending && strcasecmp(ending, ".x") == 0,
                     .had_normals = resize(NULL, scene->mNumMeshes * sizeof(bool))};
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        import.had_normals[i] = scene->mMeshes[i]->mNormals;
    import.scene = require(aiApplyPostProcessing(scene, aiProcess_GenSmoothNormals | aiProcess_JoinIdenticalVertices));
    send_mesh(&import);
    finish();
}
