/* Textures that are computed, for samplers that are given no file. */
#ifndef SCENE_HOST_STAND_INS_H
#define SCENE_HOST_STAND_INS_H

#include <effigy/render.h>

/* The way to the sky's sun, and to the viewer's first light. */
#define TO_KEY_LIGHT -0.75F, 0.5F, -0.433F

/* What an RGBE picture adds to the exponent in its alpha. */
enum { RGBE_BIAS = 128 };

typedef enum StandIn {
    STAND_IN_COLOR,
    STAND_IN_PICTURE,
    STAND_IN_NORMALS,
    STAND_IN_NOISE,
    STAND_IN_WHITE,
    STAND_IN_GREY,
    STAND_IN_RAMP,
    STAND_IN_RAINBOW,
    STAND_IN_STRIPE,
    STAND_IN_SPOT,
    STAND_IN_CURVES,
    STAND_IN_LIGHTING,
    STAND_IN_EMBLEM,
    STAND_IN_CLOUDS,
    STAND_IN_SHADES,
    STAND_IN_RGBE,
    STAND_IN_SKY,
    STAND_IN_DIRECTIONS,
    STAND_IN_COUNT
} StandIn;

/* The nearest stand-in that a texture of this kind can be. */
StandIn stand_in_of_kind(StandIn stand_in, efg_texture_kind kind);

/* "a normal map" */
const char *stand_in_name(StandIn stand_in);

/* The size is of the test picture; the others have their own. Null on failure. */
efg_texture *make_stand_in(efg_device *device, const efg_allocator *allocator, StandIn stand_in, efg_texture_kind kind,
                           int width, int height);

#endif
