/* Compiles the function `main` of a piece of HLSL to bytecode. */
#ifndef TESTS_CODEGEN_COMPILING_H
#define TESTS_CODEGEN_COMPILING_H

#include "support/test.h"

#include <effigy/effigy.h>

typedef struct Compiled {
    int slots;          /* 0 if there is no bytecode */
    int code;           /* of the error, then */
    char text[1 << 15]; /* the start of the listing, or the error */
} Compiled;

/* The source itself must be sound. The result lasts until the next call. */
const Compiled *compile(const char *profile, const char *source, efg_bytecode_options options);

/* With the default options; it must succeed. */
const Compiled *compile_well(const char *profile, const char *source);

#endif
