/* What the semantics and names of parameters usually mean, and so what to feed them when no game does. */
#ifndef RENDER_CONVENTIONS_H
#define RENDER_CONVENTIONS_H

#include "camera.h"
#include "stand_ins.h"

typedef enum Source {
    SOURCE_CONSTANT,
    SOURCE_SHARE, /* the constant, shared out among an array's elements */
    SOURCE_TIME,
    SOURCE_FRAME_TIME,
    SOURCE_EYE,
    SOURCE_FORWARD,
    SOURCE_SIZE,  /* of the picture: width, height and their inverses */
    SOURCE_TEXEL, /* the same, inverses first */
    SOURCE_HALF_TEXEL,
    SOURCE_HEIGHT,
    SOURCE_ASPECT,
    SOURCE_CENTER,
    SOURCE_RECTANGLE
} Source;

typedef struct Convention {
    const char *patterns; /* for fnmatch, with spaces between */
    unsigned widths;      /* bit n is set if it serves a parameter of n numbers */
    Source source;
    float value[4];
} Convention;

/* The way to the light, for fixed-function lighting as for the table. */
#define TO_LIGHT -0.45F, 0.6F, -0.66F

/* A name as the tables know it: letters and digits in lower case, without prefixes such as `g_f` and `u`. Free it. */
char *key_of(const char *name);

/* Null if there is none. */
const Convention *find_convention(const char *key, int width);

/* MATRIX_VIEW and its kin; 0 if the name tells nothing. */
unsigned matrix_parts(const char *key);

/* STAND_IN_COUNT if the name tells nothing. */
StandIn find_stand_in(const char *key);

#endif
