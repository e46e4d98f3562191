/* DXSAS Script annotations, read once into commands whose names are resolved. */
#ifndef SCENE_HOST_SCRIPT_H
#define SCENE_HOST_SCRIPT_H

#include "base/job.h"
#include "scene/host/conventions.h"

#include <effigy/host.h>

/* An effect's scripts hold at most so many commands, and a frame runs at most as many. Each technique that a command
 * offers counts as one. */
enum { MOST_COMMANDS = 100000, MAX_LOOP_DEPTH = 16 };

typedef enum Verb {
    VERB_TECHNIQUE,
    VERB_PASS,
    VERB_DRAW,
    VERB_COLOR_TARGET,
    VERB_DEPTH_TARGET,
    VERB_SET_COLOR,
    VERB_SET_DEPTH,
    VERB_SET_STENCIL,
    VERB_CLEAR,
    VERB_EXTERNAL,
    VERB_PORT,
    VERB_LOOP,
    VERB_LOOP_INDEX,
    VERB_LOOP_COUNT,
    VERB_LOOP_END,
    VERB_NOTHING
} Verb;

typedef enum Drawn { DRAWN_GEOMETRY, DRAWN_BUFFER, DRAWN_SCENE } Drawn;

typedef struct Command {
    Verb verb;
    efg_param param; /* 0 for a default target, and where `literal` stands in its place */
    float literal;
    int number;         /* a pass, a Drawn, EFG_CLEAR_ bits, whether there is a port, or a loop's end */
    int index;          /* of the colour target to set or clear; -1 clears all */
    const int *choices; /* the techniques that it offers */
    int choice_count;
    LightName light; /* of a port */
} Command;

typedef LIST(Command) Script;

typedef struct TechniqueScripts {
    Script own, *passes;
    bool is_plain, wraps_scene;
    bool is_offered; /* the global script can lead to it */
} TechniqueScripts;

/* A number that a loop sets. */
typedef struct Counter {
    efg_param param;
    float saved; /* its value before a rehearsal */
} Counter;

typedef struct Scripts {
    Script global;
    TechniqueScripts *techniques;
    efg_script_class script_class;
    efg_script_order order;
    int first_technique;   /* -1 if the global script names none */
    LIST(Command) targets; /* a command for each texture that is drawn to */
    LIST(Counter) counters;
} Scripts;

/* In the job's result. What has no script is given the one that it implies. */
Scripts read_scripts(Job *job, const efg_effect *effect);

#endif
