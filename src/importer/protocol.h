/* What the library and the importer say to each other, over a socket that is the importer's standard input.
 *
 * The importer is a program that runs Assimp on one mesh, whose path is its argument. It can open nothing, so it asks
 * for each file, and ends by giving the mesh or a failure. Both ends are of one build, so structs go as they lie. A run
 * of bytes is a uint64_t count and then the bytes. */
#ifndef IMPORTER_PROTOCOL_H
#define IMPORTER_PROTOCOL_H

#include <effigy/model.h>

/* Each of the importer's messages starts with one, as a uint32_t. */
typedef enum ImporterMessage {
    IMPORTER_WANTS_FILE, /* its path, as a run. The answer is a run, or the count NO_SUCH_FILE. */
    IMPORTER_FAILS,      /* the cause, as a run */
    IMPORTER_LACKS_MEMORY,
    IMPORTER_GIVES_MESH /* MeshCounts; the vertices, indices and subsets; the materials */
} ImporterMessage;

#define NO_SUCH_FILE UINT64_MAX

/* A material is its efg_material, its name, and for each kind of map a file's name and a file's bytes, as runs. */
typedef struct MeshCounts {
    uint64_t vertices, triangles, subsets, materials;
} MeshCounts;

enum { EXIT_OUT_OF_TIME = 3 };

#endif
