/* Reading a scene file. The scene is built through its public calls. */
#ifndef SCENE_READING_H
#define SCENE_READING_H

#include "assets/script.h"
#include "scene/world.h"

typedef struct Reading {
    efg_scene *scene;
    const char *path;
    efg_script_limits limits;
    Script *script;
    /* Stack indices of tables: from the value that named a mesh or a material to it, and from names to entities. */
    int meshes, materials, named;
    efg_scene_material *standard;
    int depth; /* of materials that paint materials' textures */
    bool has_light;
} Reading;

/* Stops the job at a table if a call on the scene, which has said why, has failed. */
void require_made(const Reading *reading, int table, bool holds, const char *what);

/* Of the value on top of the stack, which stays there. `owner` is the table for messages. */
efg_scene_mesh *read_scene_mesh(Reading *reading, int owner);
efg_scene_material *read_scene_material(Reading *reading, int owner);

/* Calls `read` with each value of a table, if there is one, on top of the stack: in the order of their names. */
void read_named(Reading *reading, int table, const char *field, void *owner,
                void (*read)(Reading *reading, int table, const char *name, void *owner));

/* The value on top of the stack: a number, a boolean, or lists of those. They are in `scratch`. */
const float *read_values(Reading *reading, int table, const char *name, int *count);

#endif
