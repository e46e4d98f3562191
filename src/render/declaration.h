/* What each type of vertex element holds. */
#ifndef RENDER_DECLARATION_H
#define RENDER_DECLARATION_H

#include <effigy/geometry.h>

typedef enum Scalar {
    SCALAR_FLOAT,
    SCALAR_HALF,
    SCALAR_UBYTE,
    SCALAR_SHORT,
    SCALAR_USHORT,
    SCALAR_UNSIGNED_10, /* three in a word, whose last two bits are unused */
    SCALAR_SIGNED_10
} Scalar;

typedef struct ElementInfo {
    Scalar scalar;
    int lanes, size;
    bool normalized;
} ElementInfo;

enum { ELEMENT_TYPE_COUNT = EFG_ELEMENT_FLOAT16_4 + 1 };

extern const ElementInfo ELEMENT_INFO[ELEMENT_TYPE_COUNT];

static inline bool is_element_type(efg_element_type type)
{
    return (unsigned)type < ELEMENT_TYPE_COUNT;
}

#endif
