/* A shader as statements and nested expressions, in any language of C's family.
 *
 * A language says only what each instruction looks like: its *form*. The writer follows the forms back from the
 * statements, so a form may stand for several instructions, as lerp does for three. A value that is used once is
 * written where it is used, and any other gets a variable. */
#ifndef EMIT_WRITER_H
#define EMIT_WRITER_H

#include "base/names.h"
#include "ir/ir.h"

typedef enum Scalar { SCALAR_FLOAT, SCALAR_BOOL, SCALAR_INT, SCALAR_COUNT } Scalar;

typedef enum Binding {
    BINDS_AS_CALL, /* tightest */
    BINDS_AS_PREFIX,
    BINDS_AS_PRODUCT,
    BINDS_AS_SUM,
    BINDS_AS_COMPARISON,
    BINDS_AS_AND,
    BINDS_AS_OR,
    BINDS_AS_CHOICE
} Binding;

/* In `text`, a dollar sign, a letter and a digit stand for that argument, which must appear once:
 *
 *     f  floats             s  the same, or one float if all its lanes are equal
 *     b  bools              c  likewise
 *     i  one int            m  as s, for constants, negated
 *     *  it and all after it, as f, with commas
 *
 * $T is the type of as many floats as argument 0 has, and $R of as many as the result has; $B is that many bools. */
typedef struct Form {
    const char *text;
    Binding binding;
    Scalar type;
    const char *opposite; /* of one bool: the text of its negation, if that is as short */
    int width, arg_count;
    const IrVec *args;
    const char *const *lane_names; /* what selects a lane, if not xyzw: then one is always written */
    const char *before;            /* a statement that it needs, in the same notation */
    const char *hint;              /* for its variable's name */
    bool repeats;                  /* so short that it is written at each use */
    bool stays;                    /* never moved into another expression */
    bool divides;                  /* ints in its arguments must become floats */
} Form;

typedef struct Writer Writer;

typedef struct Language {
    /* `form` arrives with the instruction's width and arguments. Constants, joins and control flow are not asked for.
     */
    void (*describe)(Writer *writer, const IrInstr *instr, Form *form);
    const char *types[SCALAR_COUNT][4];
    const char *infinity;
    bool like_hlsl; /* scalars take swizzles, ints become floats by themselves, and flow control takes attributes */
    int longest;    /* the most characters of an expression that goes into another, roughly */
} Language;

typedef struct Node {
    Form form;
    const char *variable; /* null if it is written where it is used */
    int uses, size;
    const IrBlock *used_in;
    bool fills_statement; /* a use of it is the whole of what a statement is given */
    struct Node **joins;  /* of an if or a loop: by join, the node that declares its variable, or null */
} Node;

/* Set the first group of fields and call writer_plan. */
struct Writer {
    const Language *language;
    void *user;
    Arena *arena;
    const IrShader *shader;
    Buffer *text;
    const Names *taken; /* what variables may not be called; may be null */
    IrLane *stand_ins;  /* by lane: 0, or a lane of an earlier instruction whose form is made wider. May be null. */

    Node *nodes; /* by id */
    int variable_count, depth;
    bool in_division, has_gradient;
};

/* ---- writer_plan.c ---- */

void writer_plan(Writer *writer);

/* A name that is new in the shader. */
const char *writer_new_name(Writer *writer, const char *hint);

/* The prefix, the number and the suffix. */
const char *numbered(Arena *arena, const char *prefix, int number, const char *suffix);

/* Copies arguments for a form. */
void form_take(Writer *writer, Form *form, int count, const IrVec *args);

/* If each lane of `vec` is the result of `op`, gathers argument `arg` of each. */
bool operands_of(const IrShader *shader, IrVec vec, IrOp op, int arg, IrVec *operands);

/* Gives the form of an operator that the languages spell alike, and returns false for any other instruction. */
bool describe_operator(Writer *writer, const IrInstr *instr, Form *form);

/* ---- writer_expression.c ---- */

void write_form(Writer *writer, const Form *form, const char *text);
void write_vector(Writer *writer, IrVec vec, Scalar type, Binding loosest);
void write_condition(Writer *writer, IrLane lane, bool negated);

/* The shortest that reads back as the same float. */
void write_float(Buffer *text, const Language *language, float value);

/* ---- writer_statement.c ---- */

/* The shader's statements, one level in. */
void write_body(Writer *writer);

static inline bool is_splat(IrVec vec)
{
    return ir_same(vec, ir_splat(vec.lanes[0], ir_width(vec)));
}

static inline IrLane written_lane(const Writer *writer, IrLane lane)
{
    return writer->stand_ins && writer->stand_ins[lane] ? writer->stand_ins[lane] : lane;
}

static inline Node *node_of(const Writer *writer, IrLane lane)
{
    return &writer->nodes[written_lane(writer, lane) >> 2];
}

static inline bool is_literal(const IrShader *shader, IrLane lane)
{
    return ir_op_of(shader, lane) == IR_CONSTANT || ir_op_of(shader, lane) == IR_UNDEFINED;
}

#endif
