/* What the validator's files share. It makes one pass over the instructions, and each file has its part in it. */
#ifndef D3D9_SHADER_VALIDATOR_H
#define D3D9_SHADER_VALIDATOR_H

#include "d3d9/shader/validate.h"

enum { MOST_DECLARED = 32, PS_1_REGISTERS = 6 };

/* How deep in control flow an instruction stands. */
typedef struct Nesting {
    int static_depth, dynamic_depth, loop_depth, call_depth;
    bool varying;     /* neighbouring pixels may not both be here */
    bool has_counter; /* aL */
} Nesting;

/* The most that the program has needed of each thing with a limit. */
typedef struct Needs {
    int registers[REG_KIND_COUNT];
    int texture_slots, arithmetic_slots; /* in ps_1_4, of the larger phase */
    int dependent_reads, static_flow_count;
    Nesting nesting;
} Needs;

typedef struct Ps1State {
    bool before_phase, had_arithmetic;
    int texture_slots, arithmetic_slots; /* of this phase */
    int compares, dot_products, bumps, divides_by_z;
    int last_stage;                    /* one more than the last that a texture instruction used */
    int pads;                          /* how many texm3x?pad came just before */
    uint8_t spent;                     /* a bit for each register that can be read no more */
    uint8_t stages;                    /* in ps_1_4, a bit for each that this phase has used */
    uint8_t selectors[PS_1_REGISTERS]; /* in ps_1_4, the third lane that each t# is read with */
} Ps1State;

typedef struct Validator {
    Arena *arena;
    const BytecodeProgram *program;
    const Limits *limits;
    Profile profile;
    const Instruction *instruction; /* null once all have been seen */
    Verdict verdict;
    Needs needs;

    uint8_t *written[REG_KIND_COUNT];   /* by register, the lanes that hold a value; inputs get theirs from dcl */
    uint8_t declared[MOST_DECLARED];    /* the lanes of each o# */
    uint8_t coordinates[MOST_DECLARED]; /* the lanes that each sampler's kind needs */
    uint16_t semantics[2][EFG_USAGE_SAMPLE + 1]; /* of inputs and of outputs, a bit for each index in use */
    int position_output;                         /* the o# of POSITION0, or -1 */
    bool has_declarations, had_code;
    LIST(uint8_t) orders; /* by temporary and lane, how many dependent reads led to its value */

    Nesting nesting, outer[MAX_BLOCK_DEPTH];
    int depth;
    LIST(Nesting) callers; /* by label, the worst of its calls; empty before the first call */

    Ps1State ps_1;
} Validator;

/* Unless `holds`, the current instruction is illegal. The first such message is the verdict. */
#define REQUIRE(validator, holds, ...) ((holds) ? (void)0 : validator_refuse(validator, __VA_ARGS__))
void validator_refuse(Validator *validator, const char *format, ...) PRINTF_LIKE(2, 3);

/* For messages. */
const char *validator_register(Validator *validator, RegisterKind kind, int index);

static inline const char *validator_opcode(const Validator *validator)
{
    return OPCODE_INFO[validator->instruction->opcode].spelling;
}

static inline bool same_register(const Operand *a, const Operand *b)
{
    return a->kind == b->kind && a->index == b->index && a->relative == b->relative &&
           a->relative_lane == b->relative_lane;
}

/* Each checks the current instruction. */
void validate_operands(Validator *validator); /* masks, swizzles, modifiers and aliasing, but for ps_1_x */
void validate_ps_1(Validator *validator);
void validate_registers(Validator *validator); /* declarations, read ports, and values before they are read */

/* Checks, at the end, that the results have been written. */
void validate_outputs(Validator *validator);

#endif
