/* Copying a shader through a builder, which every pass is made of. Private to this folder. */
#ifndef IR_COPIER_H
#define IR_COPIER_H

#include "ir/passes.h"

typedef struct Copier Copier;
typedef struct Scope Scope;

/* Says whether an if is to be flattened. */
typedef bool Flattens(Copier *copier, const IrInstr *instr);

/* Says how many times at most an unrolled loop's body is to be copied, or gives one of these. */
enum { KEEP_LOOP = 0, KEEP_FIRST_BREAK = -1 /* the loop runs on past its other breaks, to no effect */ };
typedef int Unrolls(Copier *copier, const IrInstr *loop);

struct Copier {
    IrBuilder *builder;
    const IrShader *from;
    const bool *live;
    IrLane *map; /* for each lane of `from`, the new lane */
    IrReplacer *replace;
    Flattens *flattens; /* these two may be null */
    Unrolls *unrolls;
    void *data;
    bool loops_end; /* by themselves, as in bytecode */
    bool verbatim;  /* lanewise instructions are copied as they are */
    Scope *scope;
    size_t visited; /* instructions so far, each time that it is copied */
};

/* Fills in `live`, unless it is given, and `map`; then copies. */
void copy_shader(Copier *copier);

IrVec copy_lanes(const Copier *copier, IrVec vec);

/* Copies an instruction that is no join, control flow or kill. */
void copy_value(Copier *copier, const IrInstr *instr);

/* Builds the replacement for an instruction, or else its like, on arguments of the new shader. */
IrVec copy_with_args(Copier *copier, const IrInstr *instr, const IrVec *args);

/* Returns true if every way through the block breaks out of the loop around it. */
bool copy_block(Copier *copier, const IrBlock *block);

/* Whether breaks at the copier's place become selects, so that no if around one can stay. */
bool copy_flattens_breaks(const Copier *copier);

#endif
