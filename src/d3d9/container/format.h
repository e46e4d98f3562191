/* What the reader and the writer of fx_2_0 share. docs/binaries.md lays the format out. */
#ifndef D3D9_CONTAINER_FORMAT_H
#define D3D9_CONTAINER_FORMAT_H

#include "effect/model.h"
#include "effect/states.h"

#define EFFECT_TAG 0xFEFF0901U

/* In a resource's address: no technique means a sampler's state, and no element a pass's. */
#define NO_INDEX 0xFFFFFFFFU

enum { PARAMETER_SHARED = 1, INDEX_IN_SAMPLER = 256 };

/* The least bytes that an object's contents and a resource take. */
enum { CONTENTS_SIZE = 8, RESOURCE_SIZE = 24 };

/* What the bytes that complete a state hold. */
typedef enum ResourceKind {
    RESOURCE_CODE,     /* a shader, or an expression */
    RESOURCE_NAME,     /* the path of a parameter */
    RESOURCE_SELECTION /* the name of an array, and an expression for the index */
} ResourceKind;

/* A state's numbers are stored as matrices, column by column, whatever their type: a vector is one column. An
 * expression writes each column to a register of its own. */
typedef struct StoredNumbers {
    efg_type base;
    int rows, columns, elements;
    const Type *type;
} StoredNumbers;

StoredNumbers stored_numbers(int state, const Type *type);

/* The lane among those registers that a component of the type has. */
int stored_place(const StoredNumbers *stored, int component);

static inline int stored_count(const StoredNumbers *stored)
{
    return stored->rows * stored->columns * MAX(stored->elements, 1);
}

/* Where a component lies among the stored words. */
static inline int stored_index(const StoredNumbers *stored, int component)
{
    int place = stored_place(stored, component);
    return place / 4 * stored->rows + place % 4;
}

static inline bool state_takes_registers(int state)
{
    return STATE_INFO[state].group == EFG_GROUP_CONSTANTS;
}

#endif
