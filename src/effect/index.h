/* What effect_seal works out once, so that look-up, setting and applying need no search: where each value lies, what
 * handles stand for, and what each shader and pass copies.
 *
 * Values lie in *homes*, which are blocks of bytes. An instance has a home of its own and one for each shared
 * parameter, which may be in a pool; annotations are in a home of the effect's. */
#ifndef EFFECT_INDEX_H
#define EFFECT_INDEX_H

#include "base/names.h"
#include "effect/model.h"

#include <effigy/instance.h>
#include <stdatomic.h>

enum { HOME_OWN, HOME_EFFECT, HOME_FIRST_SHARED };

/* The most bytes that the values of one effect take. */
enum { MAX_VALUE_BYTES = 1 << 28 };

/* The most lights that one effect names. */
enum { MAX_NAMED_LIGHTS = 256 };

typedef struct Location {
    uint32_t home, at;
} Location;

/* The value of a top-level parameter or an annotation. The fields that end in `_at` are offsets in its home. */
typedef struct Root {
    const Parameter *declaration;
    uint32_t home;
    uint32_t slots_at;          /* four floats a slot, ready for registers */
    uint32_t wholes_at;         /* if any number is an int: the same slots as int32_t, since a float has too few bits */
    uint32_t objects_at;        /* an ObjectValue for each object */
    uint32_t stamp_at;          /* a uint64_t: the instance's clock when it was last set */
    int node, first_annotation; /* its own node; the root of its first annotation */
} Root;

typedef union ObjectValue {
    efg_texture *texture;
    char *string;  /* null until one is set */
    uint64_t room; /* so that homes are aligned alike everywhere */
} ObjectValue;

/* Types that setters store with no conversion. */
typedef enum Shortcut { SHORTCUT_NONE, SHORTCUT_FLOAT, SHORTCUT_FLOAT4, SHORTCUT_ROWS, SHORTCUT_COLUMNS } Shortcut;

/* What a setter needs of a node to take a shortcut, in a table of its own. */
typedef struct QuickNode {
    uint32_t shortcut, last_slot, slots_at, stamp_at;
} QuickNode;

/* A root, or a part of its type. All the elements of an array have one node, so a handle is a node and offsets. */
typedef struct Node {
    uint32_t home, stamp_at;    /* the root's */
    int last_slot, last_object; /* the highest offsets that a handle may have */
    int root;
    int first_child; /* an array's element, or a struct's members in order */
    const Type *type;
    const char *name, *semantic;
} Node;

typedef struct ConstantCopy {
    Location from;
    int first_register, count;
} ConstantCopy;

typedef struct ShaderPlan {
    const Shader *shader;
    const ConstantCopy *copies; /* one for each of the shader's `constants` */
    int copy_count;
    int register_end; /* above every register that they write */
} ShaderPlan;

typedef struct TextureCopy {
    Location from;
    int unit; /* as callbacks have it */
} TextureCopy;

typedef struct PassPlan {
    const Pass *pass;

    /* Parameters reach the device through these lists alone, and all else that the pass sets is constant. So on a
     * device that has not been touched since it applied this pass, applying it again is just making the copies. */
    bool is_static;
    ShaderPlan shaders[2]; /* by stage; empty if it sets none, or chooses one */
    LIST(TextureCopy) textures;

    int first_annotation; /* a root */
    bool overwrites;      /* it may set a state twice, so that no assignment can be skipped by itself */
} PassPlan;

typedef struct TechniquePlan {
    PassPlan *passes;
    int first_annotation; /* a root */
} TechniquePlan;

typedef struct SharedValue {
    int parameter;
    uint32_t at, size; /* of its home, within an instance's values if there is no pool */
} SharedValue;

typedef struct KnownShader KnownShader;

struct EffectIndex {
    KnownShader *known_shaders; /* kept from effect_create on, to find equal shaders */

    LIST(Root) roots; /* the parameters in order, then annotations */
    LIST(Node) nodes; /* node 0 is nothing */
    QuickNode *quick_nodes;
    LIST(SharedValue) shared;
    Names names;
    int *parameter_of_name; /* by a name's id */
    LIST(const char *) files;
    bool is_single_shader, sets_material;

    ShaderPlan *shaders; /* by a shader's index */
    TechniquePlan *techniques;

    uint32_t own_size, values_size; /* HOME_OWN alone, and with the shared homes after it */
    uint32_t effect_home_size;
    size_t workspace_size;   /* the doubles that the largest state expression needs */
    LIST(int) light_indices; /* each n of a Light...[n] */
    LIST(int) string_roots;  /* the parameters that hold strings */
    efg_instance *defaults;

    atomic_int users; /* whoever loaded it, and its instances */
    atomic_int holds; /* one for all users together, and one for each effect_hold */
};

/* Keeps an effect's memory, as a device does for shaders that it has bound or cached. Any thread may call these. */
void effect_hold(const Effect *effect);
void effect_let_go(const Effect *effect);

/* Whether it has been freed and has no instances, so that only holds keep it. */
static inline bool effect_is_abandoned(const Effect *effect)
{
    return atomic_load(&effect->index->users) == 0;
}

/* Counts one more user, whom efg_effect_free takes away. */
void effect_add_user(const Effect *effect);

/* The steps of effect_seal. */
void index_values(Job *job, Effect *effect);
void index_passes(Job *job, Effect *effect);
void index_defaults(Job *job, Effect *effect);

/* Null if there is no such pass. */
const PassPlan *effect_pass(const Effect *effect, int technique, int pass);

/* The place of a light in `light_indices`, or -1. */
int light_place(const EffectIndex *index, int light);

/* ---- Handles ---- */

enum { HANDLE_NODE_BITS = 22, HANDLE_OFFSET_BITS = 21 };

/* What a handle stands for: a node, and the first slot and object within its root. */
typedef struct Part {
    const Node *node;
    int slot, object;
} Part;

static inline efg_param make_handle(int node, int slot, int object)
{
    return (uint64_t)node | (uint64_t)object << HANDLE_NODE_BITS |
           (uint64_t)slot << (HANDLE_NODE_BITS + HANDLE_OFFSET_BITS);
}

static inline uint32_t handle_node(efg_param param)
{
    return param & ((1U << HANDLE_NODE_BITS) - 1);
}

static inline int handle_slot(efg_param param)
{
    return (int)(param >> (HANDLE_NODE_BITS + HANDLE_OFFSET_BITS));
}

/* A handle that cannot be of this effect gives node 0. */
static inline Part part_of(const Effect *effect, efg_param param)
{
    const EffectIndex *index = effect->index;
    Part part = {index->nodes.items, handle_slot(param),
                 (int)(param >> HANDLE_NODE_BITS) & ((1 << HANDLE_OFFSET_BITS) - 1)};
    if (handle_node(param) < (uint32_t)index->nodes.count)
        part.node += handle_node(param);
    return part.slot <= part.node->last_slot && part.object <= part.node->last_object
               ? part
               : (Part){.node = index->nodes.items};
}

static inline efg_param handle_of_root(const Effect *effect, int root)
{
    return make_handle(effect->index->roots.items[root].node, 0, 0);
}

/* An element of an array, or else a member of a struct; 0 if there is none. */
efg_param handle_of_child(const Effect *effect, efg_param parent, int index);

/* The handle of an object that belongs to a parameter; otherwise 0. */
efg_param handle_of_object(const Effect *effect, int object);

/* The object that a part starts with. */
static inline const Object *part_object(const Effect *effect, Part part)
{
    return &effect->objects.items[effect->index->roots.items[part.node->root].declaration->first_object + part.object];
}

/* Where the value of an object lies. One that is NULL, or of no parameter, is a null pointer in the effect's home. */
Location object_location(const Effect *effect, int object);

#endif
