/* What stands behind an efg_scene.
 *
 * Its lists grow in one arena, whose lack of memory leaves through `escape`. So a public call that may allocate starts
 * with GUARD, and makes no other such call. */
#ifndef SCENE_WORLD_H
#define SCENE_WORLD_H

#include "base/buffer.h"
#include "base/names.h"
#include "base/source.h"
#include "scene/kd_tree.h"

enum {
    CODE_SCENE_NAME = 10060, /* a material names what its effect lacks */
    CODE_BAD_PARENT = 10061,
    CODE_UNUSABLE_FILE = 10062,
    CODE_NO_SUBSET = 10063
};

enum { NO_ENTITY = -1, MOST_GENERATIONS = 256, MOST_ENTITIES = 1 << 24, MOST_POSTS = 32, MOST_ERRORS = 100 };

typedef struct SharedEffect SharedEffect;
typedef struct Renderer Renderer;

struct efg_scene_mesh {
    const efg_mesh *mesh; /* these two are the resource's, or else its own */
    const efg_model *model;
    efg_resource *resource;
    int index, version;
    efg_mesh *own_mesh;
    efg_model own_model;
};

/* Named numbers from a scene file. */
typedef struct Datum {
    struct Datum *next;
    const char *name;
    const float *values;
    int count;
} Datum;

typedef struct Entity {
    vec4 world[4]; /* a mat4 would need more alignment than an allocator need give */
    efg_drawable drawable;
    efg_bounds bounds;
    efg_placement placement;
    int parent, first_child;
    bool has_camera, has_lamp, is_stale, is_listed_as_animated, is_listed_as_sun;
    uint32_t serial;          /* the high half of its handle; 0 while it is spare */
    uint64_t moved_in;        /* the update that last worked out where it is */
    efg_animation *animation; /* with its keys after it */

    /* Moving an object reads nothing from here on. */
    int next_sibling, previous_sibling; /* `next_sibling` also links the spare ones */
    efg_scene_camera camera;
    efg_lamp lamp;
    char *name;
    Datum *data;
} Entity;

typedef struct Components {
    efg_component_type type;
    LIST(void *) of; /* by entity */
} Components;

typedef struct Reach {
    int light;
    float strength;
} Reach;

struct efg_scene {
    efg_device *device;
    efg_log *log;
    efg_resources *resources;
    efg_load_options load;  /* with the reader and the folders that lead to the engine's files */
    FileLayer engine_files; /* that reader, which stands before the user's */
    const char *folder;     /* with a slash at its end, unless it is empty */
    Arena arena;
    jmp_buf escape;
    bool is_out_of_memory;

    efg_scene_settings settings;
    double time, elapsed;
    uint64_t updates;
    efg_entity camera;

    LIST(Entity) entities; /* not in the arena, which would keep each size that they have outgrown */
    int first_spare, object_count;
    uint32_t last_serial;
    Ids stale, animated;
    Ids suns;               /* the directional lights */
    KdTree objects, lights; /* what is drawn, and the other lights */
    KdPlaces found;
    Ids reaching;
    LIST(Reach) reaches;
    LIST(Components) components;

    LIST(efg_scene_mesh *) meshes;
    LIST(efg_scene_material *) materials, posts;
    LIST(SharedEffect *) effects;
    Names spellings;            /* of the ways in which effects have been asked for */
    LIST(SharedEffect *) spelt; /* by the id of such a name */
    Buffer spelling;
    bool has_news; /* a resource has loaded, or a material has been changed, since the last update */
    void (*on_load)(void *user, efg_resource *resource), (*wake)(void *user);
    void *user;
    Renderer *renderer;

    /* While its file is being loaded. A mention is a number that stands for a table of the file. */
    struct {
        SourcePlace (*locate)(const void *user, int mention);
        const void *user;
        int mention; /* of what is being read */
    } file;
};

#define GUARD(scene, failure) \
    do { \
        if ((scene)->is_out_of_memory) \
            return failure; \
        if (setjmp((scene)->escape)) { \
            note_no_memory(scene); \
            return failure; \
        } \
    } while (0)

/* scene.c */

void note_no_memory(efg_scene *scene);

/* Follows what has loaded. False if a material does not fit its effect. */
bool take_news(efg_scene *scene);

/* Escapes if a call, which fails for no other reason, did not have it. */
void had_memory(efg_scene *scene, bool had);

/* Gives the pointer back, or escapes if it is null. */
void *need_memory(efg_scene *scene, void *memory);

/* Zeros, for scene_free. */
void *scene_allocate(efg_scene *scene, size_t size);
void scene_free(const efg_scene *scene, void *memory);

/* engine_files.c */

/* Sets `load`, `engine_files` and `folder`. */
void lead_to_engine_files(efg_scene *scene, const efg_load_options *load, const char *folder);

/* The path of the user's version of an effect, or else of the engine's. */
const char *engine_effect_path(efg_scene *scene, const char *name);

/* entities.c */

/* Null if there is no such entity. */
Entity *entity_of(const efg_scene *scene, efg_entity handle);
efg_entity handle_of(const efg_scene *scene, int index);

static inline int index_of(efg_entity handle)
{
    return (int)(handle & (MOST_ENTITIES - 1));
}

/* The next update works out where it and its children are. */
void make_stale(efg_scene *scene, int index);
void list_sun(efg_scene *scene, int index, bool is_sun);
void free_entity(efg_scene *scene, int index);

/* components.c */

void update_components(efg_scene *scene);
void remove_components(efg_scene *scene, int index);
bool add_datum(efg_scene *scene, efg_entity entity, const char *name, const float *values, int count);

/* movement.c */

void move_entities(efg_scene *scene);

/* meshes.c */

/* If not, it says so. */
bool is_own_mesh(const efg_scene *scene, const efg_scene_mesh *mesh);

void follow_meshes(efg_scene *scene);
void free_meshes(efg_scene *scene);

/* Null for the whole mesh. */
static inline const efg_range *range_of(const efg_scene_mesh *mesh, int subset)
{
    return subset > 0 && subset <= mesh->model->subset_count ? &mesh->model->subsets[subset - 1].range : NULL;
}

/* queries.c */

/* With the defaults filled in. */
efg_scene_camera lens_of(const efg_scene *scene);
float range_of_lamp(const efg_lamp *lamp);

/* Fills `reaching`, strongest first. */
void find_reaching_lights(efg_scene *scene, const efg_bounds *bounds);

#endif
