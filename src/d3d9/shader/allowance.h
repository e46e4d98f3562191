/* Offsets and calls can name the same bytes again and again, so a small binary could describe a huge effect. Whatever
 * follows one spends from an allowance, which is in proportion to the size of the file. */
#ifndef D3D9_SHADER_ALLOWANCE_H
#define D3D9_SHADER_ALLOWANCE_H

#include "base/reader.h"

enum { MAX_BINARY_SIZE = 64 << 20, MAX_RECORDS = 1 << 20, MAX_STRUCT_DEPTH = 64, LONGEST_BINARY_NAME = 1024 };

typedef struct Allowance {
    Job *job;
    size_t bytes;
    int records; /* types, shaders, techniques, passes and states */
} Allowance;

/* The job fails if the file is over MAX_BINARY_SIZE. */
void require_binary_size(const Reader *file);

/* Likewise. */
Allowance allowance_for(const Reader *file);

/* The job fails if there is not so much left. */
void spend_bytes(Allowance *allowance, SourcePos pos, size_t size);
void spend_records(Allowance *allowance, SourcePos pos, int count);

/* As read_c_string, and spends its bytes. */
const char *read_binary_name(Allowance *allowance, Reader *reader);

#endif
