/* The files that are measured: made from a seed, or the user's own. */
#ifndef BENCH_ALL_INPUTS_H
#define BENCH_ALL_INPUTS_H

#include "base/arena.h"

#include <stdio.h>

enum { LONGEST_PATH = 4096 };

typedef enum Kind {
    KIND_NONE = 1 << 0, /* for tasks that read no file */
    KIND_SOURCE = 1 << 1,
    KIND_BINARY = 1 << 2,
    KIND_TEXTURE_SHADER = 1 << 3, /* an effect whose texture `Map` is filled by a function */
    KIND_DESCRIPTOR = 1 << 4,
    KIND_DDS = 1 << 5,
    KIND_PICTURE = 1 << 6, /* any other image */
    KIND_LUA_MESH = 1 << 7,
    KIND_MODEL = 1 << 8, /* any other mesh */
    KIND_SCENE = 1 << 9,

    KINDS_EFFECT = KIND_SOURCE | KIND_BINARY,
    KINDS_IMAGE = KIND_DDS | KIND_PICTURE,
    KINDS_MESH = KIND_LUA_MESH | KIND_MODEL
} Kind;

typedef struct Making {
    FILE *file;
    const char *path;
    int size;
    uint64_t random;
} Making;

typedef bool Maker(Making *making);

typedef struct Input {
    const char *name; /* in the folder of inputs; of a user's file, its path */
    Kind kind;
    Maker *make; /* null for a user's file */
    int size;
    bool is_only_loaded; /* once it is loaded, it is much like another */
} Input;

/* inputs.c */

extern const Input GENERATED[];
extern const int GENERATED_COUNT;

/* Told by the name's ending. */
Input input_of_user(const char *path);

bool make_input(const Input *input, const char *path, uint64_t seed);

/* Writes the bytes and frees them. */
bool write_blob(const Making *making, efg_blob *blob);

/* effects.c: the size counts techniques, but for the last, where it is the texture's side. */
Maker make_source, make_fxb, make_xnb, make_descriptor, make_texture_shader;

/* images.c: the size is a side. */
Maker make_png, make_jpeg, make_tga, make_hdr, make_dxt5_with_levels, make_dxt1_without_levels, make_cube;

/* meshes.c: the size counts the vertices along a side of a grid. */
Maker make_listed_mesh, make_computed_mesh, make_obj, make_x, make_glb;

/* scenes.c: the size counts objects. */
Maker make_forward_scene, make_deferred_scene;

#endif
