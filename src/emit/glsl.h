/* A lowered program as GLSL 3.30 or GLSL ES 3.00. Attributes and colour outputs carry their locations. */
#ifndef EMIT_GLSL_H
#define EMIT_GLSL_H

#include "emit/lower.h"

/* uniform vec4 constants[constant_count], in both stages; absent if there are none. */
#define GLSL_CONSTANTS "constants"

/* The std140 block that holds that array instead, with `constants_in_block`. */
#define GLSL_CONSTANT_BLOCK "Constants"

/* The std140 block that holds the instances' records, one after another. */
#define GLSL_RECORD_BLOCK "Records"

/* For records in place, which the vertex stage alone reads: a samplerBuffer; an ivec2 of where the first record starts
 * in it and how far apart they are; and an array of ints that says where in a record each of its vectors is. */
#define GLSL_RECORDS "records"
#define GLSL_RECORD_SPACING "spacing"
#define GLSL_RECORD_PLACES "places"

/* The name of a ProgramSampler's uniform, as a format for its number. */
#define GLSL_SAMPLER "sampler%d"

typedef struct GlslOptions {
    bool es;                 /* clip distances then need GL_EXT_clip_cull_distance */
    bool constants_in_block; /* for a program with more than either stage has uniform vectors */
    int record_room;         /* the vectors in that of the records, if the program has any */
    const char *comment;     /* whole lines to put before the declarations; may be null */
} GlslOptions;

/* Appends the text of one stage. It works in the arena of `text`. */
void glsl_write(Buffer *text, const Program *program, efg_stage stage, GlslOptions options);

#endif
