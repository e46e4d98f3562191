/* What the semantics and names of parameters usually mean. */
#ifndef SCENE_HOST_CONVENTIONS_H
#define SCENE_HOST_CONVENTIONS_H

#include "scene/host/stand_ins.h"

/* They lie in groups by what they follow. */
typedef enum Source {
    SOURCE_CONSTANT,
    SOURCE_SHARE, /* the constant, shared out among an array's elements */

    SOURCE_LIGHT_POSITION,
    SOURCE_LIGHT_DIRECTION,
    SOURCE_TO_LIGHT,
    SOURCE_LIGHT_COLOR,
    SOURCE_LIGHT_RANGE,
    SOURCE_LIGHT_COUNT,
    SOURCE_AMBIENT,

    SOURCE_EYE,
    SOURCE_FORWARD,
    SOURCE_NEAR,
    SOURCE_FAR,

    SOURCE_TIME,
    SOURCE_FRAME_TIME,
    SOURCE_MOUSE,
    SOURCE_BUTTON,
    SOURCE_SIZE,  /* of the picture: width, height and their inverses */
    SOURCE_TEXEL, /* the same, inverses first */
    SOURCE_HALF_TEXEL,
    SOURCE_HEIGHT,
    SOURCE_ASPECT,
    SOURCE_MOUSE_PIXEL,
    SOURCE_RECTANGLE,

    FIRST_LIGHT_SOURCE = SOURCE_LIGHT_POSITION,
    FIRST_CAMERA_SOURCE = SOURCE_EYE,
    FIRST_FRAME_SOURCE = SOURCE_TIME
} Source;

typedef struct Convention {
    const char *patterns; /* for fnmatch, with spaces between */
    unsigned widths;      /* bit n is set if it serves a parameter of n numbers */
    Source source;
    float value[4];
} Convention;

/* A name as the tables know it: letters and digits in lower case, without prefixes such as `g_f` and `u`. */
typedef struct Key {
    char text[96];
} Key;

/* Of a name after a qualifier. Either may be null. */
Key key_of(const char *qualifier, const char *name);

bool key_matches(const Key *key, const char *patterns);

/* Null if there is none. */
const Convention *find_convention(const Key *key, int width);

/* MATRIX_VIEW and its kin; 0 if the name tells nothing. */
unsigned matrix_parts(const Key *key);

/* STAND_IN_COUNT if the name tells nothing. */
StandIn find_stand_in(const Key *key);

/* One of the lights, as "SpotLight1" names it. */
typedef struct LightName {
    int type;   /* 0 for any */
    int number; /* -1 if it has none */
} LightName;

bool names_light(const Key *key);
LightName light_named(const Key *key);

/* The light of that number among those of its type, or among all if none has the type. Null if there are too few. */
const efg_light *find_light(LightName name, const efg_light *lights, int count);

#endif
