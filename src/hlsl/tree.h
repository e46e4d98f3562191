/* What the parser makes of a file: checked, typed trees with every name resolved. All of it lies in the job's scratch.
 *
 * Implicit conversions have no nodes. Whatever uses a value converts it to the type that it needs. */
#ifndef HLSL_TREE_H
#define HLSL_TREE_H

#include "hlsl/data_type.h"
#include "hlsl/hlsl.h"

typedef struct Expression Expression;
typedef struct Statement Statement;
typedef struct Variable Variable;
typedef struct Intrinsic Intrinsic;
typedef struct Lowerer Lowerer;
typedef struct Path Path;
typedef LIST(Variable *) Variables;

/* What a function, initialiser or state depends on: the functions that it calls, the statics that it names and the
 * uniforms that it writes. A shader sets up only the globals that it reaches. */
typedef struct Uses Uses;
struct Uses {
    LIST(Uses *) used;
    const Uses *last_user;
    int reached_by;   /* the number of the last program to reach it */
    Variable *global; /* what such a program must set up; may be null */
    int order;        /* among those */
};

/* ---- Expressions ---- */

typedef enum ExpressionKind {
    EXPRESSION_NUMBER,      /* `number`; for an object, see literal_number */
    EXPRESSION_VARIABLE,    /* `variable` */
    EXPRESSION_FIELD,       /* the components of `left` from `offset` on */
    EXPRESSION_SWIZZLE,     /* the components `picks` of `left` */
    EXPRESSION_INDEX,       /* left[right] */
    EXPRESSION_CAST,        /* of `left` */
    EXPRESSION_UNARY,       /* `operation` left */
    EXPRESSION_BINARY,      /* left `operation` right, both as `operand_type` */
    EXPRESSION_ASSIGN,      /* left = right; or left = left `operation` right, likewise */
    EXPRESSION_POSTFIX,     /* as ASSIGN, but its value is the old one */
    EXPRESSION_CONDITIONAL, /* condition ? left : right */
    EXPRESSION_SEQUENCE,    /* left, right */
    EXPRESSION_LIST,        /* the components of all `arguments`: a constructor, or an initialiser in braces */
    EXPRESSION_CALL,        /* of `function`; a method's first argument is its struct */
    EXPRESSION_INTRINSIC,   /* `intrinsic`, with each argument cast to the type that it takes */
    EXPRESSION_FOREIGN      /* `what` needs Direct3D 10, so no shader may reach it */
} ExpressionKind;

enum {
    EXPRESSION_VARIES = 1 << 0,   /* it is not a literal expression */
    EXPRESSION_IS_LOCAL = 1 << 1, /* it depends on a function's variables */
    EXPRESSION_NAMES_VARIABLE = 1 << 2,
    EXPRESSION_CHOOSES = 1 << 3 /* it has a ?: */
};

struct Expression {
    uint8_t kind;      /* an ExpressionKind */
    uint8_t operation; /* a TokenKind */
    uint8_t flags;
    SourcePos pos;
    const DataType *type;
    union {
        double number;
        Variable *variable;
        const char *what;
        struct {
            const Expression *left;
            union {
                const Expression *right;
                int offset;
                uint8_t picks[4];
            };
            union {
                const Expression *condition;
                const DataType *operand_type;
            };
        };
        struct {
            const Expression **arguments;
            int argument_count;
            union {
                Function *function;
                const Intrinsic *intrinsic;
            };
        };
    };
};

typedef LIST(const Expression *) Expressions;

static inline bool is_comparison(TokenKind kind)
{
    return kind == TOKEN_LESS || kind == TOKEN_LESS_EQUAL || kind == TOKEN_GREATER || kind == TOKEN_GREATER_EQUAL ||
           kind == TOKEN_EQUAL || kind == TOKEN_NOT_EQUAL;
}

static inline bool is_bit_operation(TokenKind kind)
{
    return kind == TOKEN_AMPERSAND || kind == TOKEN_BAR || kind == TOKEN_CARET || kind == TOKEN_SHIFT_LEFT ||
           kind == TOKEN_SHIFT_RIGHT;
}

/* Whether a cast changes no number, so that it can be assigned to. */
static inline bool cast_only_selects(const Expression *cast)
{
    const DataType *from = cast->left->type, *to = cast->type;
    if (!is_numeric(from) || !is_numeric(to))
        return same_layout(from, to);
    bool same_numbers = from->scalar == to->scalar || (is_real(from->scalar) && is_real(to->scalar));
    return same_numbers && from->size >= to->size;
}

/* Whether an expression stands for some of the components of its `left`. */
static inline bool is_part(const Expression *expression)
{
    ExpressionKind kind = expression->kind;
    return kind == EXPRESSION_FIELD || kind == EXPRESSION_SWIZZLE || kind == EXPRESSION_INDEX ||
           (kind == EXPRESSION_CAST && cast_only_selects(expression));
}

/* Whether assigning to an expression assigns to the whole of its `left`, as in `(a = b) = c` and `(int)x = 1`. */
static inline bool passes_assignment_on(const Expression *expression)
{
    if (expression->kind != EXPRESSION_CAST)
        return expression->kind == EXPRESSION_ASSIGN;
    const DataType *from = expression->left->type, *to = expression->type;
    return is_numeric(from) && is_numeric(to) && from->size == to->size && !cast_only_selects(expression);
}

/* Of a vector or matrix that is made of bare numbers, fxc gives a state the first and then zeros. */
static inline bool keeps_first_number(const Expression *value)
{
    return is_numeric(value->type) && value->type->size > 1 && !(value->flags & ~EXPRESSION_CHOOSES);
}

/* ---- Statements ---- */

typedef enum StatementKind {
    STATEMENT_EXPRESSION,
    STATEMENT_DECLARE, /* `variable` */
    STATEMENT_BLOCK,   /* `body` */
    STATEMENT_IF,      /* `expression`, `body`, `otherwise` */
    STATEMENT_LOOP,    /* while `expression`, if any: `body`, then `step` */
    STATEMENT_DO,      /* `body`, while `expression` */
    STATEMENT_SWITCH,  /* on `expression`; `body` is a list of cases */
    STATEMENT_CASE,    /* for `expression`, or by default: `body`. With no body it shares the next one's. */
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_RETURN, /* `expression`, if any */
    STATEMENT_DISCARD
} StatementKind;

/* Each link is to a list, which may be empty. */
struct Statement {
    StatementKind kind;
    SourcePos pos;
    IrHint hint;
    int max_rounds;
    bool is_continued;          /* a loop that has a continue */
    Variables *outer_variables; /* that are declared inside a loop or switch, but outlive the place where they are */
    const Statement *next, *body;
    const Expression *expression;
    union {
        const Statement *otherwise;
        const Expression *step;
        Variable *variable;
    };
};

/* ---- Declarations ---- */

enum {
    MODIFIER_CONST = 1 << 0,
    MODIFIER_STATIC = 1 << 1,
    MODIFIER_UNIFORM = 1 << 2,
    MODIFIER_EXTERN = 1 << 3,
    MODIFIER_SHARED = 1 << 4,
    MODIFIER_VOLATILE = 1 << 5,
    MODIFIER_INLINE = 1 << 6,
    MODIFIER_IN = 1 << 7,
    MODIFIER_OUT = 1 << 8,
    MODIFIER_ROW_MAJOR = 1 << 9,
    MODIFIER_COLUMN_MAJOR = 1 << 10,
    MODIFIER_CENTROID = 1 << 11,
    MODIFIER_GROUPSHARED = 1 << 12,
    MODIFIER_UNSIGNED = 1 << 13,
    MODIFIER_IGNORED = 1 << 14 /* those that mean nothing to Direct3D 9 */
};

typedef enum Storage { STORAGE_LOCAL, STORAGE_STATIC, STORAGE_UNIFORM } Storage;

/* What only a uniform global has. */
typedef struct UniformExtras {
    Variables annotations;
    LIST(RegisterRequest) registers;
} UniformExtras;

struct Variable {
    const Name *name;
    const DataType *type;
    SourcePos pos;
    int modifiers;
    Storage storage;
    bool is_written; /* apart from its initialiser */
    bool is_outer;   /* it is among a statement's `outer_variables` */
    bool is_literal; /* it stands for `values` wherever it is named */
    Semantic semantic;
    const Expression *initializer; /* for an argument, its default */
    const double *values;          /* of the initialiser, where that is a literal expression and has been folded */
    Uses *uses;                    /* of a static or uniform */
    UniformExtras *extras;         /* may be null */

    const char *lasting_name; /* a copy in the job's result, once the IR needs one */
    const Path *home;         /* where its value is, in the program that is being lowered */
    const Path *uniform_home; /* of a uniform: its parameter */
    int parameter;            /* likewise */
};

struct Function {
    const Name *name;
    SourcePos pos;
    const DataType *result;
    Semantic semantic;
    Variables parameters;
    bool has_self; /* a method: its first parameter is its struct */
    bool is_defined;
    bool returns_early; /* anywhere but in the last statement of its body */
    bool is_active;     /* it is being lowered, so a call of it is recursion */
    const Statement *body;
    Function *next; /* overload or method */
    Uses uses;
};

/* ---- What effects add ---- */

typedef struct StateSetting {
    int state, index;
    const Expression *value;
    Uses *uses;
    SourcePos pos;
    const Token *unknown; /* a name in the value that stands for nothing */
} StateSetting;

typedef LIST(StateSetting) StateSettings;

typedef enum LiteralKind {
    LITERAL_STRING,  /* `string` */
    LITERAL_SAMPLER, /* `states` */
    LITERAL_COMPILE, /* `entry` for `profile`, with one of `arguments` for each uniform parameter */
    LITERAL_ASSEMBLY /* `tokens` */
} LiteralKind;

/* An object that the source spells out. */
typedef struct Literal {
    LiteralKind kind;
    SourcePos pos;
    const char *string; /* in the job's result */
    StateSettings states;
    Function *entry;
    Profile profile;
    Expressions arguments;
    Uses uses;
    const Token *tokens;
    int token_count;
} Literal;

/* An object's value is a number: its index in the effect, NO_OBJECT for NULL, or this for a literal. The function is
 * its own inverse. */
static inline int literal_number(int index)
{
    return NO_OBJECT - 1 - index;
}

/* HLSL for ps_1_x is compiled for ps_2_0, as under /Gec. */
static inline Profile compiled_profile(Profile profile)
{
    return profile >= PROFILE_PS_1_1 && profile <= PROFILE_PS_1_4 ? PROFILE_PS_2_0 : profile;
}

typedef struct PassTree {
    const Name *name; /* may be null */
    SourcePos pos;
    Variables annotations;
    StateSettings states;
} PassTree;

typedef struct TechniqueTree {
    const Name *name; /* may be null */
    SourcePos pos;
    Variables annotations;
    LIST(PassTree) passes;
} TechniqueTree;

/* One source file, with all that it includes. */
typedef struct Unit {
    Job *job;
    Effect *effect;
    const HlslOptions *options;
    Profile profile; /* of a single shader; PROFILE_NONE for an effect */
    Names names;
    Preprocessed source;
    DataTypes types;

    Variables uniforms;
    int placed_globals; /* how many give_place_in_programs has had */
    LIST(Literal *) literals;
    LIST(TechniqueTree) techniques;

    Lowerer *folder;   /* for literal expressions */
    Arena *work;       /* for one program at a time */
    int programs;      /* how many have been lowered */
    Variables globals; /* that the last one set up */
    Names compiled;    /* a key for each distinct `compile`, whose id indexes `shaders` */
    LIST(const Shader *) shaders;
    Names pairs; /* likewise for each pair of a sampler and a texture object, and `pair_objects` */
    LIST(int) pair_objects;
} Unit;

static inline const char *spelled(const Unit *unit, const DataType *type)
{
    return type_spelling(&unit->job->scratch, type);
}

#endif
