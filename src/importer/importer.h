/* The parts of the importer; see protocol.h. It lives for one mesh, and so frees nothing. */
#ifndef IMPORTER_IMPORTER_H
#define IMPORTER_IMPORTER_H

#include "importer/protocol.h"

#include <assimp/cfileio.h>
#include <assimp/scene.h>

/* channel.c. Each of these ends the process if it fails. */

void send_bytes(const void *data, size_t size);
void send_run(const void *data, size_t size);
void send_message(ImporterMessage message);

/* Ends the process, once all is sent. */
_Noreturn void finish(void);

_Noreturn void fail(const char *cause);
_Noreturn void fail_for_memory(void);
void *resize(void *memory, size_t size);

/* The files that the library serves. */
struct aiFileIO served_files(void);

/* scene.c */

typedef struct Import {
    const struct aiScene *scene;
    bool is_x;
    bool *had_normals; /* for each mesh: they are the file's, and not generated */
} Import;

void send_mesh(const Import *import);

/* materials.c */

void send_material(const struct aiScene *scene, const struct aiMaterial *material);

#endif
