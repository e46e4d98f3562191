/* The parser, which checks as it goes: one pass of recursive descent from tokens to the trees of tree.h.
 *
 * After an error of meaning it goes on with a value of ERROR_TYPE, which draws no further messages. After one of syntax
 * it goes on from the next statement or declaration. */
#ifndef HLSL_PARSER_H
#define HLSL_PARSER_H

#include "hlsl/codes.h"
#include "hlsl/tree.h"

enum {
    MAX_SYNTAX_DEPTH = 250,
    MAX_ARRAY_DIMENSION = 65536,
    MAX_FUNCTION_PARAMETERS = 1024,
    MAX_OVERLOADS = 1024,
    MAX_STATES = 4096
};

/* X(name, spelling, modifier) */
/* clang-format off */
#define KEYWORDS(X) \
    X(BREAK, "break", 0) X(CASE, "case", 0) X(CONTINUE, "continue", 0) X(DEFAULT, "default", 0) \
    X(DISCARD, "discard", 0) X(DO, "do", 0) X(ELSE, "else", 0) X(FOR, "for", 0) X(IF, "if", 0) X(RETURN, "return", 0) \
    X(SWITCH, "switch", 0) X(WHILE, "while", 0) X(FALSE, "false", 0) X(TRUE, "true", 0) X(NULL, "NULL", 0) \
    X(VOID, "void", 0) X(STRUCT, "struct", 0) X(CLASS, "class", 0) X(INTERFACE, "interface", 0) \
    X(TYPEDEF, "typedef", 0) X(VECTOR, "vector", 0) X(MATRIX, "matrix", 0) X(NAMESPACE, "namespace", 0) \
    X(CBUFFER, "cbuffer", 0) X(TBUFFER, "tbuffer", 0) X(REGISTER, "register", 0) X(PACKOFFSET, "packoffset", 0) \
    X(TECHNIQUE, "technique", 0) X(TECHNIQUE10, "technique10", 0) X(TECHNIQUE11, "technique11", 0) X(PASS, "pass", 0) \
    X(COMPILE, "compile", 0) X(COMPILE_SHADER, "CompileShader", 0) X(ASM, "asm", 0) \
    X(SAMPLER_STATE, "sampler_state", 0) X(STRING, "string", 0) X(TEXTURE, "texture", 0) X(SAMPLER, "sampler", 0) \
    X(SAMPLER_1D, "sampler1D", 0) X(SAMPLER_2D, "sampler2D", 0) X(SAMPLER_3D, "sampler3D", 0) \
    X(SAMPLER_CUBE, "samplerCUBE", 0) X(TEXTURE_1D, "Texture1D", 0) X(TEXTURE_2D, "Texture2D", 0) \
    X(TEXTURE_3D, "Texture3D", 0) X(TEXTURE_CUBE, "TextureCube", 0) X(PIXEL_SHADER, "PixelShader", 0) \
    X(VERTEX_SHADER, "VertexShader", 0) \
    X(CONST, "const", MODIFIER_CONST) X(STATIC, "static", MODIFIER_STATIC) X(UNIFORM, "uniform", MODIFIER_UNIFORM) \
    X(EXTERN, "extern", MODIFIER_EXTERN) X(SHARED, "shared", MODIFIER_SHARED) X(INLINE, "inline", MODIFIER_INLINE) \
    X(VOLATILE, "volatile", MODIFIER_VOLATILE) X(IN, "in", MODIFIER_IN) X(OUT, "out", MODIFIER_OUT) \
    X(INOUT, "inout", MODIFIER_IN | MODIFIER_OUT) X(ROW_MAJOR, "row_major", MODIFIER_ROW_MAJOR) \
    X(COLUMN_MAJOR, "column_major", MODIFIER_COLUMN_MAJOR) X(CENTROID, "centroid", MODIFIER_CENTROID) \
    X(GROUPSHARED, "groupshared", MODIFIER_GROUPSHARED) X(UNSIGNED, "unsigned", MODIFIER_UNSIGNED) \
    X(LINEAR, "linear", MODIFIER_IGNORED) X(NOINTERPOLATION, "nointerpolation", MODIFIER_IGNORED) \
    X(NOPERSPECTIVE, "noperspective", MODIFIER_IGNORED) X(SNORM, "snorm", MODIFIER_IGNORED) \
    X(UNORM, "unorm", MODIFIER_IGNORED) X(POINT, "point", MODIFIER_IGNORED) X(LINE, "line", MODIFIER_IGNORED) \
    X(TRIANGLE, "triangle", MODIFIER_IGNORED) X(LINEADJ, "lineadj", MODIFIER_IGNORED) \
    X(TRIANGLEADJ, "triangleadj", MODIFIER_IGNORED) \
    /* These two may also be names. */ \
    X(PRECISE, "precise", MODIFIER_IGNORED) X(SAMPLE, "sample", MODIFIER_IGNORED)

/* A keyword's number is the id of its name. */
typedef enum Keyword {
#define X(name, spelling, modifier) KEYWORD_##name,
    KEYWORDS(X)
#undef X
    KEYWORD_COUNT,
    RESERVED_COUNT = KEYWORD_PRECISE
} Keyword;
/* clang-format on */

typedef struct KeywordInfo {
    char spelling[16];
    int modifier;
} KeywordInfo;

extern const KeywordInfo KEYWORD_INFO[KEYWORD_COUNT];

typedef enum SymbolKind {
    SYMBOL_VARIABLE,
    SYMBOL_FUNCTION,
    SYMBOL_TYPE,
    SYMBOL_NAMESPACE,
    SYMBOL_TECHNIQUE
} SymbolKind;

typedef struct Symbol Symbol;
struct Symbol {
    SymbolKind kind;
    int level; /* of the scope; 0 outside functions */
    const Name *name;
    const Symbol *space; /* its namespace, or the struct whose static member it is; null for none */
    Symbol *hidden;      /* the local of the same name that a local hides */
    union {
        Variable *variable;
        Function *function;
        const DataType *type;
    };
};

/* All that one name stands for. What the language gives it is looked up when it is first needed. */
typedef struct Meaning {
    Symbol *local, *global; /* the second is in no namespace */
    const DataType *builtin;
    const Intrinsic *intrinsic;
    bool knows_builtin;
} Meaning;

typedef struct Parser {
    Unit *unit;
    Job *job;
    Arena *arena;
    DataTypes *types;
    const Token *token;
    jmp_buf *recovery;
    int depth;

    Meaning *meanings; /* by the id of the name */
    int meaning_count;
    LIST(Symbol *) locals; /* of the open scopes */
    Names member_keys;     /* each is a namespace and a name; an id indexes `members` */
    LIST(Symbol *) members;
    int level;
    const Symbol *space;

    Function *function;     /* whose body this is; null outside any */
    const DataType *record; /* the struct whose method that is */
    int returns;            /* in that body so far */
    Statement *loop;        /* the innermost; null outside any */
    Statement *holder;      /* the loop or switch in whose statements the innermost scope goes on; or null */
    int holder_level;       /* that scope's */
    bool can_break;
    Uses *uses;                   /* of what is being parsed; may be null */
    int state;                    /* whose value this is; NO_STATE outside any */
    const Token *unknown;         /* a name in that value that stands for nothing */
    LIST(WarningPragma) warnings; /* the one in force for each code that has come up */
} Parser;

/* ---- parser.c: tokens and errors ---- */

/* Fills in a unit that has its job, effect and options. */
Parser *parse_file(Unit *unit, SourceFile *file);

_Noreturn void syntax_error(Parser *parser, const char *expected);

/* Reports an error after which the statement or declaration cannot go on. */
_Noreturn void give_up(Parser *parser, SourcePos pos, int code, const char *text);

/* Obeys #pragma warning. */
void parser_warning(Parser *parser, SourcePos pos, int code, const char *text);

/* Runs `step`. After a syntax error in it, skips the statement or declaration that it began at. */
void parse_or_skip(Parser *parser, void (*step)(Parser *parser, void *data), void *data);

/* From an opening bracket of any kind to just past its partner. */
void skip_brackets(Parser *parser);

/* Each rule that can nest without bound calls this, and lowers `depth` again at its end. */
void enter_nesting(Parser *parser);

/* Counts towards the job's work. */
static inline void parser_spend(const Parser *parser, size_t steps)
{
    job_spend(parser->job, steps, parser->token->pos);
}

static inline bool at(const Parser *parser, TokenKind kind)
{
    return parser->token->kind == kind;
}

static inline bool accept(Parser *parser, TokenKind kind)
{
    if (!at(parser, kind))
        return false;
    parser->token++;
    return true;
}

static inline const Token *expect(Parser *parser, TokenKind kind)
{
    if (!at(parser, kind))
        syntax_error(parser, token_kind_spelling(kind));
    return parser->token++;
}

/* KEYWORD_COUNT or more for any other token. */
static inline int keyword_of(const Token *token)
{
    return token->kind == TOKEN_WORD ? token->name->id : KEYWORD_COUNT;
}

static inline bool accept_keyword(Parser *parser, Keyword keyword)
{
    if (keyword_of(parser->token) != (int)keyword)
        return false;
    parser->token++;
    return true;
}

static inline bool is_name(const Token *token)
{
    return token->kind == TOKEN_WORD && token->name->id >= RESERVED_COUNT;
}

/* For the few words that may be in any letter case. */
static inline bool is_word(const Token *token, const char *word)
{
    return token->kind == TOKEN_WORD && same_word(token->name->text, word);
}

const Token *expect_name(Parser *parser);

/* ---- scope.c ---- */

/* Returns what close_scope takes. */
int open_scope(Parser *parser);
void close_scope(Parser *parser, int mark);

/* The symbol of this name in the innermost scope alone, or null. */
Symbol *find_here(const Parser *parser, const Name *name);

/* Hides any older symbol of the name. */
Symbol *add_symbol(Parser *parser, SymbolKind kind, const Name *name);

/* Likewise, but reports one that is in the same scope. */
Symbol *declare_symbol(Parser *parser, SymbolKind kind, const Token *name);

/* Looks up `a::b::c`, or a plain name, and moves `*token` to the last name of it. Null if there is no such symbol. */
const Symbol *find_symbol(const Parser *parser, const Token **token);

/* Likewise for a type, the language's own too. */
const DataType *find_type(Parser *parser, const Token **token);

/* The name with the namespaces that the parser is in. */
const Name *qualified_name(Parser *parser, const Token *name);

void note_use(Parser *parser, Uses *used);

/* ---- parse_type.c and parse_struct.c ---- */

typedef struct Specifiers {
    const DataType *type;
    int modifiers;
    const Token *first;
} Specifiers;

bool at_type(Parser *parser);
const DataType *parse_plain_type(Parser *parser);
Specifiers parse_specifiers(Parser *parser);

/* From after its keyword. */
const DataType *parse_struct(Parser *parser);

_Noreturn void fail_type_too_large(Parser *parser, SourcePos pos);

/* The job fails if it is too large. */
const DataType *make_array_type(Parser *parser, const DataType *element, int count, SourcePos pos);

/* Any `[n]` after a name. Matrices get their order here. */
const DataType *parse_dimensions(Parser *parser, const Specifiers *specifiers);

/* Any semantics and register bindings. `extras` is null where there is no use for registers. */
void parse_bindings(Parser *parser, Semantic *semantic, UniformExtras **extras);

void parse_typedef(Parser *parser);

/* Reports each of the modifiers that is not among those `allowed` for `what`. */
void check_modifiers(Parser *parser, const Token *name, int modifiers, int allowed, const char *what);

/* Reports and skips any semantics and annotations. */
void refuse_decorations(Parser *parser, const Token *name, const char *what);

/* ---- parse_declaration.c and parse_function.c ---- */

typedef struct StatementList {
    const Statement *first;
    Statement *last;
} StatementList;

void parse_global(Parser *parser, void *unused);
void parse_global_variable(Parser *parser, const Specifiers *specifiers);
void parse_locals(Parser *parser, StatementList *list);

/* A variable with its name and dimensions. */
Variable *parse_declarator(Parser *parser, const Specifiers *specifiers, Storage storage);

/* What follows `=`. It gives an array with no size its size. */
void parse_initializer(Parser *parser, Variable *variable);

/* The flat contents of `{ a, { b, c } }`, as a list with no type yet. */
Expression *parse_braces(Parser *parser);

/* Gives a variable its `values`, or reports that its initialiser is no literal expression. */
void require_literal(Parser *parser, Variable *variable);

bool at_function(const Parser *parser);
void parse_function(Parser *parser, const Specifiers *specifiers);

/* Counts the work of comparing something with each of its parameters. */
void spend_on_heading(Parser *parser, const Function *function);

/* Declares a method of `type`, and stops before any body. */
Function *parse_method(Parser *parser, const Specifiers *specifiers, const DataType *type);
void parse_body(Parser *parser, Function *function, const DataType *record);

/* ---- parse_statement.c ---- */

Statement *append_statement(Parser *parser, StatementList *list, StatementKind kind, SourcePos pos);

/* `{ ... }`, in the scope that is open. */
StatementList parse_statements(Parser *parser);

typedef struct Attributes {
    IrHint hint;
    int max_rounds;
} Attributes;

Attributes parse_attributes(Parser *parser);

/* ---- parse_expression.c ---- */

const Expression *parse_expression(Parser *parser);
const Expression *parse_assignment(Parser *parser);

/* An expression that a `>` ends. */
const Expression *parse_in_angles(Parser *parser);

/* `( a, b )`, added to `arguments`. */
void parse_arguments(Parser *parser, Expressions *arguments);

/* ---- parse_effect.c ---- */

void parse_annotations(Parser *parser, Variables *annotations);
void parse_technique(Parser *parser);
const Expression *parse_string(Parser *parser);
const Expression *parse_sampler_states(Parser *parser);
const Expression *parse_compile(Parser *parser);
const Expression *parse_assembly(Parser *parser);

/* ---- parse_state.c ---- */

void parse_states(Parser *parser, StateSettings *states, bool in_sampler);

/* Null unless the token names a value of the state that is being set. */
const Expression *make_state_word(Parser *parser, const Token *token);

/* ---- check.c: each makes a node, or reports why not ---- */

Expression *new_expression(Parser *parser, ExpressionKind kind, const DataType *type, SourcePos pos);
const Expression *make_error(Parser *parser, SourcePos pos);
const Expression *make_number(Parser *parser, const DataType *type, double number, SourcePos pos);
const Expression *make_foreign(Parser *parser, const DataType *type, const char *what, SourcePos pos);
const Expression *make_variable(Parser *parser, Variable *variable, SourcePos pos);
const Expression *make_member(Parser *parser, const Expression *base, const Token *name);
const Expression *make_index(Parser *parser, const Expression *base, const Expression *index, SourcePos pos);
const Expression *make_cast(Parser *parser, const Expression *value, const DataType *type, SourcePos pos);
const Expression *make_unary(Parser *parser, const Token *sign, const Expression *value);
const Expression *make_binary(Parser *parser, const Token *sign, const Expression *left, const Expression *right);
const Expression *make_assignment(Parser *parser, const Token *sign, const Expression *left, const Expression *right);
const Expression *make_increment(Parser *parser, const Token *sign, const Expression *target, ExpressionKind kind);
const Expression *make_conditional(Parser *parser, const Expression *condition, const Expression *left,
                                   const Expression *right, SourcePos pos);
const Expression *make_constructor(Parser *parser, const DataType *type, Expressions arguments, SourcePos pos);
Expression *make_with_arguments(Parser *parser, ExpressionKind kind, const DataType *type, Expressions arguments,
                                SourcePos pos);

static inline bool is_error(const Expression *expression)
{
    return expression->type->form == FORM_ERROR;
}

/* Checks an implicit conversion. */
bool check_conversion(Parser *parser, const DataType *from, const DataType *to, SourcePos pos);

/* Checks that something can be assigned, and notes that it is. */
void check_assignable(Parser *parser, const Expression *target);

/* How many components a list has, or -1 if one of its items is an error. */
int list_size(const Expression *list);

/* Whether each component of a list is of a kind that its place in the list's type can take. */
bool list_fits(Parser *parser, const Expression *list);

/* The value of a literal expression of one number. False, with no message, for anything else. */
bool literal_scalar(Parser *parser, const Expression *expression, double *value);

/* ---- check_call.c ---- */

bool has_error(Expressions arguments);

/* For a message: "float, int2". */
const char *argument_types(Parser *parser, Expressions arguments);

/* Reports that `what` does not take so many arguments. */
void report_count(Parser *parser, const Token *name, const char *what, int count);

/* Calls the best of `overloads`, which may be null, or else the intrinsic of that name. */
const Expression *make_call(Parser *parser, const Token *name, Function *overloads, Expressions arguments);

/* `arguments` start with the struct or the texture object. */
const Expression *make_method_call(Parser *parser, const Token *name, Expressions arguments);

/* Chooses among overloads by their uniform parameters, and adds defaults to `arguments`. Null after an error. */
Function *choose_entry(Parser *parser, const Token *name, Function *overloads, Expressions *arguments);

/* The first method of that name in a struct or its bases, or null. */
Function *find_method(Parser *parser, const DataType *type, const Name *name);

/* ---- check_intrinsic.c ---- */

/* `first` is the first row of its name. */
const Expression *make_intrinsic_call(Parser *parser, const Token *name, const Intrinsic *first, Expressions arguments);

/* `arguments` start with the texture object. Null, with no message, if there is no such method. */
const Expression *make_object_call(Parser *parser, const Token *name, Expressions arguments);

#endif
