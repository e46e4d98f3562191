/* The values of an instance one by one, for what stores them by name.
 *
 * A leaf is a parameter, member or element that is one texture, one string, or numbers of one type. An array of numbers
 * is one leaf. */
#ifndef ASSETS_LEAVES_H
#define ASSETS_LEAVES_H

#include "base/names.h"

#include <effigy/instance.h>

typedef struct Leaf {
    efg_param param;
    const char *path; /* "Lamps[1].color" */
} Leaf;

typedef LIST(Leaf) Leaves;

Leaves list_leaves(Arena *arena, const efg_effect *effect);

/* Looks among an effect's parameters. For a few searches {effect} is one; index_finder makes each of many quick. */
typedef struct Finder {
    const efg_effect *effect;
    Names names, semantics;           /* in lower case */
    efg_param *of_name, *of_semantic; /* by their ids */
} Finder;

Finder index_finder(Arena *arena, const efg_effect *effect);

/* As efg_find_param, but if no name is exact, one in another letter case serves. */
efg_param find_leaf(const Finder *finder, const char *path);

/* As efg_find_semantic. */
efg_param find_by_semantic(const Finder *finder, const char *semantic);

/* By name, as find_leaf, or by number. -1 if there is none. */
int find_technique(const efg_effect *effect, const char *name);

/* What find_technique finds it by. */
const char *technique_name(Arena *arena, const efg_effect *effect, int technique);

static inline bool is_number_leaf(efg_param_info info)
{
    return info.type >= EFG_TYPE_BOOL && info.type <= EFG_TYPE_FLOAT;
}

static inline bool is_texture_leaf(efg_param_info info)
{
    return info.type >= EFG_TYPE_TEXTURE && info.type <= EFG_TYPE_TEXTURE_CUBE && !info.elements;
}

static inline bool is_string_leaf(efg_param_info info)
{
    return info.type == EFG_TYPE_STRING && !info.elements;
}

/* Doubles hold every float and every int exactly. */
double *get_leaf_numbers(Arena *arena, const efg_instance *instance, efg_param param);
void set_leaf_numbers(Arena *arena, efg_instance *instance, efg_param param, const double *numbers, int count);

/* Whether a leaf has the same value in two instances of one effect. */
bool same_leaf(Arena *arena, const efg_instance *a, const efg_instance *b, efg_param param);

#endif
