/* The functions that the language has built in, one row each. */
#ifndef HLSL_INTRINSICS_H
#define HLSL_INTRINSICS_H

#include "hlsl/tree.h"

enum { MAX_INTRINSIC_ARGUMENTS = 4 };

/* One call, or one row or column of a call on matrices. */
typedef struct IntrinsicCall {
    Lowerer *lowerer;
    IrBuilder *builder;
    const Expression *expression;
    IrVec args[MAX_INTRINSIC_ARGUMENTS];          /* the function sets those that are outputs */
    const IrLane *whole[MAX_INTRINSIC_ARGUMENTS]; /* every component of each argument */
    IrLane *result;                               /* for a function that takes matrices whole */
} IntrinsicCall;

enum {
    INTRINSIC_KEEPS_INTS = 1 << 0, /* others turn whole numbers into floats */
    INTRINSIC_VARIES = 1 << 1,     /* a call is never a literal expression */
    INTRINSIC_WHOLE = 1 << 2       /* it reads `whole` and writes `result` */
};

/* A letter stands for each argument and for the result:
 *
 *     a        the shape that all such arguments have in common     o  an output of that shape
 *     v        likewise, but no matrix                              m  any shape, as it is
 *     1 to 4   so many components                                   q  a square matrix
 *     s        a scalar, to which nothing is truncated
 *     L P V C  a sampler: 1D (line), 2D (plane), volume or cube
 *
 * and for the result alone: `-` none, `b` one bool, `B` `I` `U` `F` the common shape in bools, ints, uints or floats,
 * `t` the transposed shape, and `*` the shape of a product. */
struct Intrinsic {
    char name[36], takes[MAX_INTRINSIC_ARGUMENTS + 1], gives;
    uint8_t flags;
    IrOp op;                             /* for `build`'s use */
    IrVec (*build)(IntrinsicCall *call); /* null if it needs Direct3D 10 */
};

/* The first row of that name, or null. Its overloads follow it, and a row with an empty name ends the table. */
const Intrinsic *intrinsic_named(const char *name);

/* `values` are those of the arguments, but for outputs. */
const IrLane *apply_intrinsic(Lowerer *lowerer, const Expression *call, const IrLane *const *values);

/* What texture objects' methods come to: the row of the function `tex` + dimension + `suffix`. */
const Intrinsic *sampling_intrinsic(efg_type texture, const char *suffix);

/* Not a function of the language: of a texture object and a sampler, it makes the sampler that stands for both. */
extern const Intrinsic PAIRING;

/* ---- intrinsic_matrices.c ---- */

IrVec build_mul(IntrinsicCall *call);
IrVec build_transpose(IntrinsicCall *call);
IrVec build_determinant(IntrinsicCall *call);

#endif
