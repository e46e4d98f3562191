/* The rules that Direct3D 9 holds a shader to before it will create it. */
#ifndef D3D9_SHADER_VALIDATE_H
#define D3D9_SHADER_VALIDATE_H

#include "d3d9/shader/profiles.h"
#include "d3d9/shader/program.h"

enum { MAX_BLOCK_DEPTH = 64 };

typedef enum VerdictKind {
    VERDICT_VALID,
    VERDICT_OVER_LIMIT, /* legal but for its size: a larger profile may take it */
    VERDICT_ILLEGAL
} VerdictKind;

typedef struct Verdict {
    VerdictKind kind;
    const char *text; /* over a limit, what was counted: "arithmetic instruction slots"; if illegal, a whole message */
    int count, limit; /* over a limit */
    int instruction;  /* the index of the first at fault; -1 if it is the program as a whole */
    SourcePos pos;    /* that instruction's, or the program's */
} Verdict;

/* Checks only what it takes for a program to mean something: that its instructions and kinds of register exist in the
 * version and stand where they can, that blocks nest, and that calls go forward to labels. */
Verdict program_check_form(Arena *arena, const BytecodeProgram *program);

/* The first illegal thing, or else the first limit that is passed. Too high an index of a temporary, constant, sampler,
 * input or output counts as a limit. Texts and working tables are in `arena`. */
Verdict program_validate(Arena *arena, const BytecodeProgram *program, const Limits *limits);

#endif
