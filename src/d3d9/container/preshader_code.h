/* The instructions of preshaders, and their tokens.
 *
 * The code is a version token, then comments, then an end token. CTAB names the inputs, PRSI lists the registers that
 * are written, CLIT holds the literals as doubles, and FXLC the instructions. An operand is a run of consecutive
 * numbers in a bank, four to a register: there are no swizzles or masks. */
#ifndef D3D9_CONTAINER_PRESHADER_CODE_H
#define D3D9_CONTAINER_PRESHADER_CODE_H

#include "d3d9/container/preshader.h"

/* X(name, number, spelling, sources, the IR operation that does the same or IR_UNDEFINED) */
/* clang-format off */
#define STEP_OPS(X) \
    X(MOV,     0x100, "mov",   1, IR_COPY) \
    X(NEG,     0x101, "neg",   1, IR_NEG) \
    X(RCP,     0x103, "rcp",   1, IR_RCP) \
    X(FRC,     0x104, "frc",   1, IR_FRAC) \
    X(EXP,     0x105, "exp",   1, IR_EXP2) \
    X(LOG,     0x106, "log",   1, IR_LOG2) \
    X(RSQ,     0x107, "rsq",   1, IR_RSQ) \
    X(SIN,     0x108, "sin",   1, IR_SIN) \
    X(COS,     0x109, "cos",   1, IR_COS) \
    X(ASIN,    0x10A, "asin",  1, IR_ASIN) \
    X(ACOS,    0x10B, "acos",  1, IR_ACOS) \
    X(ATAN,    0x10C, "atan",  1, IR_ATAN) \
    X(MIN,     0x200, "min",   2, IR_MIN) \
    X(MAX,     0x201, "max",   2, IR_MAX) \
    X(LT,      0x202, "lt",    2, IR_LT) \
    X(GE,      0x203, "ge",    2, IR_GE) \
    X(ADD,     0x204, "add",   2, IR_ADD) \
    X(MUL,     0x205, "mul",   2, IR_MUL) \
    X(ATAN2,   0x206, "atan2", 2, IR_ATAN2) \
    X(DIV,     0x208, "div",   2, IR_DIV) \
    X(CMP,     0x300, "cmp",   3, IR_UNDEFINED) /* a >= 0 ? b : c */ \
    X(MOVC,    0x301, "movc",  3, IR_UNDEFINED) /* a != 0 ? b : c */ \
    X(DOT,     0x500, "dot",   2, IR_DOT) /* this and the rest write one number */ \
    X(NOISE,   0x502, "noise", 1, IR_NOISE) \
    X(DOT_ANY, 0x70E, "d3ds_dotswiz", 0, IR_UNDEFINED) /* a dot product, with an operand for each number */
/* clang-format on */

typedef enum StepOp {
#define X(name, number, spelling, sources, same) STEP_##name,
    STEP_OPS(X)
#undef X
        STEP_OP_COUNT
} StepOp;

typedef struct StepInfo {
    const char *spelling;
    uint32_t number;
    int sources;
    IrOp same;
} StepInfo;

extern const StepInfo STEP_INFO[STEP_OP_COUNT];

/* With the format's numbers. A bool register takes four numbers like any other. */
typedef enum Bank {
    BANK_NONE,
    BANK_LITERAL,
    BANK_INPUT,
    BANK_VARYING, /* a texture shader's position, then the size of a texel */
    BANK_FLOAT,   /* this and the next two are the outputs */
    BANK_BOOL,
    BANK_INT,
    BANK_TEMP,
    BANK_COUNT
} Bank;

typedef struct Cell {
    Bank bank;
    int offset; /* in numbers */
} Cell;

typedef struct StepOperand {
    Cell cell;
    Cell index; /* unless it is of BANK_NONE, holds a number of registers to add */
} StepOperand;

enum { MAX_STEP_SOURCES = 8, VARYING_NUMBERS = 8, SMALLEST_STEP = 32 /* bytes */ };

typedef struct Step {
    StepOp op;
    int width;          /* how many numbers each source has */
    bool first_repeats; /* but the first has one, for all */
    int source_count;
    StepOperand sources[MAX_STEP_SOURCES];
    Cell dest;
} Step;

static inline int step_dest_width(const Step *step)
{
    return step->op >= STEP_DOT ? 1 : step->width;
}

static inline int step_source_width(const Step *step, int source)
{
    return source == 0 && step->first_repeats ? 1 : step->width;
}

enum { EXPRESSION_VERSION = 0x46580200, PRESHADER_VERSION = 0x46580201, TEXTURE_SHADER_VERSION = 0x54580100 };

#define COMMENT_OUTPUTS FOURCC('P', 'R', 'S', 'I')
#define COMMENT_LITERALS FOURCC('C', 'L', 'I', 'T')
#define COMMENT_STEPS FOURCC('F', 'X', 'L', 'C')

/* The register, numbered as in ir.h, that a cell of an output bank lies in; and the first cell of such a register. */
int cell_register(Cell cell);
Cell register_cell(int target);

/* Code that is being read. */
typedef struct Steps {
    uint32_t version; /* 0 if the code is empty */
    Reader table;     /* of size 0 if there is none */
    Reader literals;
    Reader code; /* stands at the next instruction */
    int count;
    int bank_sizes[BANK_COUNT];
} Steps;

Steps steps_open(Reader code);

/* Reads the next of `count` instructions. Its cells lie inside their banks. */
void steps_next(Steps *steps, Step *step);

double steps_literal(const Steps *steps, int offset);

void step_encode(Buffer *bytes, const Step *step);

#endif
