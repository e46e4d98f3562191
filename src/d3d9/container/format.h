/* What the reader and the writer of fx_2_0 share. docs/binaries.md lays the format out. */
#ifndef D3D9_CONTAINER_FORMAT_H
#define D3D9_CONTAINER_FORMAT_H

#include "effect/model.h"
#include "effect/states.h"

#define EFFECT_TAG 0xFEFF0901U

/* In a resource's address: no technique means a sampler's state, and no element a pass's. */
#define NO_INDEX 0xFFFFFFFFU

enum { PARAMETER_SHARED = 1, INDEX_IN_SAMPLER = 256 };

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
    int *places; /* for each component of the type, its lane among those registers */
} StoredNumbers;

StoredNumbers stored_numbers(Arena *arena, int state, const Type *type);

static inline int stored_count(const StoredNumbers *stored)
{
    return stored->rows * stored->columns * MAX(stored->elements, 1);
}

/* Where a component lies among the stored words. */
static inline int stored_index(const StoredNumbers *stored, int component)
{
    return stored->places[component] / 4 * stored->rows + stored->places[component] % 4;
}

static inline bool state_takes_registers(int state)
{
    return STATE_INFO[state].group == EFG_GROUP_CONSTANTS;
}

#endif
