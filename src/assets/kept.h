/* Values that were set on an instance, kept by name so that they outlast its effect. */
#ifndef ASSETS_KEPT_H
#define ASSETS_KEPT_H

#include "assets/leaves.h"
#include "base/job.h"

#include <effigy/resources.h>

typedef enum KeptKind { KEPT_NUMBERS, KEPT_STRING, KEPT_TEXTURE, KEPT_RESOURCE, KEPT_TECHNIQUE } KeptKind;

/* One of a list, in which the later wins. It lies in one block with its name and value. */
typedef struct Kept Kept;
struct Kept {
    Kept *next;
    KeptKind kind;
    const char *name; /* "" for the technique */
    const double *numbers;
    int count;
    int rows, columns; /* of the parameter that had the numbers; 0 if they suit any */
    const char *text;  /* of a string, or the name of a technique */
    efg_texture *texture;
    efg_resource *resource; /* which is held */
};

/* Appends a copy, in the place of any that has its name. */
void keep_value(Job *job, Kept **list, Kept value);

/* Takes one off the list by its link. */
void forget_value(const efg_allocator *allocator, Kept **link);

/* The parameter that it suits, or 0. */
efg_param kept_param(const Kept *kept, const efg_effect *effect);

/* Does nothing if it suits no parameter, or is a resource. */
void apply_kept(Job *job, const Kept *kept, efg_instance *instance);

/* Brings a list up to date: forgets what the instance's user has since changed, and keeps each value in which the
 * instance differs from `baseline`. */
void keep_changes(Job *job, Kept **list, const efg_instance *instance, const efg_instance *baseline);

#endif
