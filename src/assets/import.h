/* Meshes through Assimp, which runs in the importer: see importer/protocol.h. Nothing that it says is trusted. */
#ifndef ASSETS_IMPORT_H
#define ASSETS_IMPORT_H

#include "assets/models.h"

#include <sys/types.h>

/* The importer's executable file; of no size in a build without Assimp. */
extern const unsigned char IMPORTER_PROGRAM[];
extern const size_t IMPORTER_PROGRAM_SIZE;

typedef struct Importer {
    Job *job;
    const char *path;
    pid_t process; /* 0 once it has ended */
    int socket;
    int seconds; /* its limits */
    size_t bytes;
} Importer;

/* import_process.c. These fail the job if the importer cannot start, or has ended. */

void start_importer(Importer *importer);

/* Puts `seconds` and `bytes` into force. */
void limit_importer(const Importer *importer);

void send_to_importer(Importer *importer, const void *data, size_t size);
void receive_from_importer(Importer *importer, void *data, size_t size);

/* This one never fails. It gives the status, as waitpid does. */
int end_importer(Importer *importer);

/* import_text.c */

/* Readies a file of a text format for Assimp, once however often it is asked. */
void tidy_text(Job *job, SourceFile *file);

#endif
