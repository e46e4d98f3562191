/* Reading a scene file. The scene is built through its public calls. */
#ifndef SCENE_READING_H
#define SCENE_READING_H

#include "assets/script.h"
#include "scene/materials.h"

/* name, most, about how many bytes one takes, what the message calls them */
/* clang-format off */
#define TALLIES(X) \
    X(ENTITIES, 1 << 22, 512, "entities") \
    X(MESHES, 1 << 16, 1024, "meshes") \
    X(MATERIALS, 1 << 18, 4096, "materials") \
    X(EFFECTS, 1 << 12, 65536, "effects") \
    X(SETTINGS, 1 << 20, 256, "values and textures of materials") \
    X(TEXELS, 1 << 26, 6, "painted texels") \
    X(PARTS, 1 << 24, 16, "fields, list items and 16-byte pieces of text, counted at each use")
/* clang-format on */

#define AS_TALLY(name, most, bytes, what) TALLY_##name,
typedef enum Tally { TALLIES(AS_TALLY) TALLY_COUNT } Tally;

/* A file that is loading, and is to be reported where the scene names it if that fails. */
typedef struct Need {
    const efg_resource *resource;
    int mention;
} Need;

typedef struct SubsetUse {
    const efg_scene_mesh *mesh;
    int subset, mention;
} SubsetUse;

typedef LIST(float) Floats;

typedef struct Reading {
    efg_scene *scene;
    const char *path;
    efg_script_limits limits;
    Script *script;
    /* Stack indices of tables: from the value that named a mesh or a material to it, from names to entities, and from
     * mentions to the tables that they stand for. */
    int meshes, materials, named, mentioned;
    int mentions;
    size_t tallies[TALLY_COUNT], bytes;
    LIST(Need) needs;
    LIST(SubsetUse) subset_uses;
    Floats values;
    efg_scene_material *standard;
    int depth; /* of materials that paint materials' textures */
    bool has_light;
} Reading;

/* read_limits.c */

/* Stops the job at a table if this takes the file past a limit. */
void tally(Reading *reading, int table, Tally kind, size_t amount);

/* Tallies all but effects and texels, which is quick, before anything is made. */
void weigh_scene(Reading *reading, int table);

/* read_scene.c */

/* Fills `scene` from the table that the script returned. */
void read_scene(Reading *reading, int table);

/* read_entities.c */

void read_entities(Reading *reading, int table);

/* load_scene.c */

/* A number that stands for a table. Finding a table's line takes long, so that waits until there is a message. */
int mention_of(Reading *reading, int table);
SourcePos pos_of_mention(const Reading *reading, int mention);

/* A null resource is fine. */
void note_need(Reading *reading, int table, const efg_resource *resource);

/* Stops the job at a table if a call on the scene, which has said why, has failed. */
void require_made(const Reading *reading, int table, bool holds, const char *what);

/* read_materials.c */

/* Of the value on top of the stack, which stays there. `owner` is the table for messages. */
efg_scene_mesh *read_scene_mesh(Reading *reading, int owner);
efg_scene_material *read_scene_material(Reading *reading, int owner);

/* read_values.c */

float read_number(const Script *script, int table, const char *name, float otherwise);

/* It must not be negative. */
float read_amount(const Script *script, int table, const char *name, float otherwise);

/* Three numbers, or one for all three. */
void read_three(const Script *script, int table, const char *name, float numbers[3]);

/* Calls `read` with each value of a table, if there is one, on top of the stack: in the order of their names. */
void read_named(Reading *reading, int table, const char *field, void *owner,
                void (*read)(Reading *reading, int table, const char *name, void *owner));

/* The value on top of the stack: a number, a boolean, or lists of those. They last until the next call. */
const float *read_values(Reading *reading, int table, const char *name, int *count);

#endif
