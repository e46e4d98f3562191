/* When two instructions do the same work. Private to this folder. */
#ifndef IR_WORK_H
#define IR_WORK_H

#include "ir/ir.h"

/* What tells an instruction from others of its operation and arguments. */
typedef struct IrDetail {
    uint32_t words[3];
} IrDetail;

IrDetail ir_detail(const IrInstr *instr);

/* The arguments come apart, so that an instruction can be looked up before it is made. */
bool ir_same_work(const IrInstr *a, const IrInstr *b, const IrVec *b_args);
uint32_t ir_hash_work(const IrInstr *instr, const IrVec *args);

static inline uint64_t ir_mix(uint64_t hash, uint32_t a, uint32_t b)
{
    hash = (hash * 0x2545F4914F6CDD1DU + ((uint64_t)a << 32 | b)) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32 ^ hash >> 50;
}

#endif
