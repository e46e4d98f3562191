/* Meshes through Assimp. */
#ifndef ASSETS_IMPORT_H
#define ASSETS_IMPORT_H

#include "assets/models.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

/* clang-format off */
#define ASSIMP_FUNCTIONS(X) \
    X(aiCreatePropertyStore) \
    X(aiReleasePropertyStore) \
    X(aiSetImportPropertyFloat) \
    X(aiImportFileExWithProperties) \
    X(aiApplyPostProcessing) \
    X(aiReleaseImport) \
    X(aiGetErrorString) \
    X(aiGetMaterialColor) \
    X(aiGetMaterialFloatArray) \
    X(aiGetMaterialString)
/* clang-format on */

#define ASSIMP_POINTER(name) __typeof__(name) *name;

typedef struct Import {
    Job *job;
    const SourceFile *file;
    ASSIMP_FUNCTIONS(ASSIMP_POINTER)
    const struct aiScene *scene;
    bool *had_normals; /* for each mesh: they are the file's, and not generated */
    Draft draft;
} Import;

/* Readies a file of a text format for Assimp, once however often it is asked. */
void tidy_text(Job *job, SourceFile *file);

/* Fills the draft from the scene. It takes an Import, to suit job_attempt. */
void draft_scene(Job *job, void *data);

#endif
