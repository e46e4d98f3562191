/* The CTAB comment, which says what parameter lies in which registers. Shaders and preshaders both have one. */
#ifndef D3D9_SHADER_CONSTANT_TABLE_H
#define D3D9_SHADER_CONSTANT_TABLE_H

#include "base/buffer.h"
#include "d3d9/shader/allowance.h"
#include "d3d9/shader/opcodes.h"
#include "effect/model.h"

/* With D3DX's numbers. */
typedef enum RegisterSet { SET_BOOL, SET_INT, SET_FLOAT, SET_SAMPLER } RegisterSet;

static inline char letter_of_set(RegisterSet set)
{
    return "bics"[set];
}

static inline RegisterKind kind_of_set(RegisterSet set)
{
    static const RegisterKind KINDS[] = {REG_BOOL, REG_INT, REG_CONST, REG_SAMPLER};
    return KINDS[set];
}

/* What the registers of a set of numbers hold. */
static inline efg_type type_of_set(RegisterSet set)
{
    return set == SET_FLOAT ? EFG_TYPE_FLOAT : set == SET_INT ? EFG_TYPE_INT : EFG_TYPE_BOOL;
}

/* Where a register of a set of numbers is as ir.h counts them; -1 past the last that a device has. */
static inline int stage_register(RegisterSet set, int index)
{
    static const int RANGES[][2] = {[SET_BOOL] = {IR_BOOL_REGISTERS, IR_REGISTER_COUNT},
                                    [SET_INT] = {IR_INT_REGISTERS, IR_BOOL_REGISTERS},
                                    [SET_FLOAT] = {IR_FLOAT_REGISTERS, IR_INT_REGISTERS}};
    return RANGES[set][0] + index < RANGES[set][1] ? RANGES[set][0] + index : -1;
}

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

/* Appends what follows the comment's tag, padded to a word. Constants are written in order of name, as D3DX needs.
 * False, with the bytes of no use, if it is too large for a comment or counts over 65,535 elements or registers. */
bool constant_table_write(Buffer *bytes, const ConstantTable *table);

/* `bytes` follow the tag, and names lie in them. Defaults are read only if asked for. With a null `allowance`, the
 * table has one of its own. */
ConstantTable constant_table_read(Arena *arena, Reader bytes, bool with_defaults, Allowance *allowance);

/* The constants of a table that have registers, by set and then by register. */
typedef struct RegisterOrder {
    const TableConstant **items;
    int count;
} RegisterOrder;

RegisterOrder order_by_register(Arena *arena, const ConstantTable *table);

/* Null if no constant has the register. Where they overlap, only the one that starts nearest below it is asked. */
const TableConstant *constant_at(RegisterOrder order, RegisterSet set, int index);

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
