/* The CTAB comment, which says what parameter lies in which registers. Shaders and preshaders both have one. */
#ifndef D3D9_SHADER_CONSTANT_TABLE_H
#define D3D9_SHADER_CONSTANT_TABLE_H

#include "base/buffer.h"
#include "base/reader.h"
#include "effect/model.h"

/* With D3DX's numbers. */
typedef enum RegisterSet { SET_BOOL, SET_INT, SET_FLOAT, SET_SAMPLER } RegisterSet;

/* A register holds a slot (see effect/type.h) in the float and int sets, a component in the bool set, and an object in
 * the sampler set. A parameter that is used in several sets has an entry for each. */
typedef struct TableConstant {
    const char *name;
    RegisterSet set;
    int first, count; /* registers; `count` is less than the type needs if the rest is unused */
    bool requested;   /* the source gave the register */
    const Type *type;
    const Word *defaults; /* as Parameter's; null if the table gives none */

    /* These are not written. */
    SourcePos pos;
    int parameter;   /* its index in the effect, once linked (see link.h) */
    bool same_slots; /* once linked: register n holds the parameter's slot n */
} TableConstant;

#define TABLE_CREATOR "Effigy " EFG_VERSION

typedef struct ConstantTable {
    const char *creator; /* null is TABLE_CREATOR */
    const char *target;  /* "ps_2_0"; may be null */
    uint32_t version;    /* the program's version token */
    uint32_t flags;      /* D3DXSHADER_* */
    LIST(TableConstant) constants;
} ConstantTable;

/* Appends what follows the comment's tag, padded to a word. Constants are written in order of name, as D3DX needs. */
void constant_table_write(Buffer *bytes, const ConstantTable *table);

/* `reader` holds what follows the tag. Names lie in the reader's data. Defaults are read only if asked for. */
ConstantTable constant_table_read(Arena *arena, Reader *reader, bool with_defaults);

/* The component in a lane of the constant's register `index`, or -1 if that lane is spare. */
int constant_component(const TableConstant *constant, int index, int lane);

/* The default of register `index` of a constant that has defaults, as the table holds it: floats in the float set,
 * else ints. */
void constant_default(const TableConstant *constant, int index, Word lanes[4]);

/* What D3DX puts in the lanes of an int register that its parameter leaves free: a loop's start and step. */
static inline int spare_int_lane(int lane)
{
    return lane == 2;
}

/* How many registers of a set the whole type takes. */
int registers_of_type(const Type *type, RegisterSet set);

#endif
