/* The types of parameters and annotations, as D3DX sees them, and where their numbers lie.
 *
 * Numbers have two orders. *Components* count them as declared: element by element, member by member, row by row.
 * *Slots* hold them as float registers would, four lanes to a slot: each element and member starts a new slot, and
 * a matrix takes a slot for each row or each column. Defaults and the API use components; the IR and instances use
 * slots. Strings, textures, samplers and shaders are *objects*, which are counted apart. */
#ifndef EFFECT_TYPE_H
#define EFFECT_TYPE_H

#include "base/arena.h"

#include <effigy/types.h>

/* The most components, and the most objects, of one type. */
enum { MAX_TYPE_SIZE = 1 << 20 };

typedef struct Type Type;

typedef struct Member {
    const char *name;
    const char *semantic; /* null if none */
    const Type *type;
    int first_component, first_slot, first_object; /* within the struct; set by type_struct */
} Member;

struct Type {
    efg_class shape;
    efg_type base;       /* void for a struct */
    int rows, columns;   /* 1 by n for a vector; 0 for an object or a struct */
    int elements;        /* 0 if not an array. An array of arrays is one array, as in D3DX. */
    const Type *element; /* of an array, whose other fields but the totals are its element's */
    const char *name;    /* of a struct, where it is known */
    const Member *members;
    int member_count;
    int components, slots, objects; /* totals, over all elements */
};

const Type *type_numeric(Arena *arena, efg_class shape, efg_type base, int rows, int columns);
const Type *type_object(Arena *arena, efg_type base);

/* These two return null past MAX_TYPE_SIZE. The struct keeps `members`, and fills in their places. */
const Type *type_array(Arena *arena, const Type *element, int count);
const Type *type_struct(Arena *arena, const char *name, Member *members, int count);

static inline bool type_is_numeric(const Type *type)
{
    return type->shape <= EFG_CLASS_MATRIX_COLUMNS;
}

static inline bool type_is_matrix(const Type *type)
{
    return type->shape == EFG_CLASS_MATRIX_ROWS || type->shape == EFG_CLASS_MATRIX_COLUMNS;
}

static inline bool is_texture_type(efg_type base)
{
    return base >= EFG_TYPE_TEXTURE && base <= EFG_TYPE_TEXTURE_CUBE;
}

static inline bool is_sampler_type(efg_type base)
{
    return base >= EFG_TYPE_SAMPLER && base <= EFG_TYPE_SAMPLER_CUBE;
}

static inline bool is_shader_type(efg_type base)
{
    return base == EFG_TYPE_PIXEL_SHADER || base == EFG_TYPE_VERTEX_SHADER;
}

/* The member of a struct that holds one of its components, slots or objects. */
const Member *member_at_component(const Type *type, int component);
const Member *member_at_slot(const Type *type, int slot);
const Member *member_at_object(const Type *type, int object);

typedef struct Place {
    int slot, lane;
    efg_type base;
} Place;

/* Where a component lies. */
Place type_place(const Type *type, int component);

/* The component in a slot's lane, or -1 if that lane is padding. */
int type_component_at(const Type *type, int slot, int lane);

#endif
