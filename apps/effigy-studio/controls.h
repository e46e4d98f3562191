/* Which control a parameter gets, from its annotations or else from its name, type and default value. */
#ifndef STUDIO_CONTROLS_H
#define STUDIO_CONTROLS_H

#include <effigy/instance.h>
#include <glib.h>

typedef enum ControlKind {
    CONTROL_NONE,
    CONTROL_SWITCH,
    CONTROL_SLIDERS, /* one for each number */
    CONTROL_COLOR,
    CONTROL_NUMBERS, /* to type */
    CONTROL_TEXTURE,
    CONTROL_TEXT,  /* to read alone */
    CONTROL_GROUP, /* of elements or members */
} ControlKind;

typedef struct Control {
    ControlKind kind;
    const char *label, *help; /* they last as long as the effect; `help` may be null */
    double low, high, step;   /* of sliders */
    int rows, columns;
    bool is_whole;
    bool is_open_ended; /* the range is a guess, and grows to hold the value */
} Control;

/* A part takes the annotations of `top`, the top-level parameter that it is in. */
Control control_for(const efg_effect *effect, efg_param param, efg_param top);

/* Whether its author meant it for the user. Where some parameters have `Enable`, those with no annotation are not. */
bool is_exposed(const efg_effect *effect, efg_param param, bool effect_uses_enable);
bool uses_enable(const efg_effect *effect);

/* Of a texture or sampler. */
efg_texture_kind kind_of_slot(const efg_effect *effect, efg_param param);

#endif
