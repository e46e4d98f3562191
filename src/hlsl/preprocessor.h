/* What the parts of the preprocessor share.
 *
 * Microsoft's preprocessor is not C's. There is one stream of tokens, onto which each expansion is pushed back to be
 * read again. A macro's arguments are taken from that stream, so they are expanded before they are split at commas,
 * pasted or made into strings. A macro whose body leads back to itself is not expanded at all. */
#ifndef HLSL_PREPROCESSOR_H
#define HLSL_PREPROCESSOR_H

#include "hlsl/lexer.h"
#include "hlsl/preprocess.h"

enum {
    CODE_DIRECTIVE_SYNTAX = 1500,
    CODE_OPEN_CONDITION = 1502,
    CODE_CONDITION_DIVIDES_BY_ZERO = 1503,
    CODE_UNKNOWN_DIRECTIVE = 1504,
    CODE_UNEXPECTED_ELIF = 1508,
    CODE_UNEXPECTED_ELSE = 1509,
    CODE_UNEXPECTED_ENDIF = 1510,
    CODE_DUPLICATE_MACRO_PARAMETER = 1511,
    CODE_ELIF_AFTER_ELSE = 1513,
    CODE_ELSE_AFTER_ELSE = 1514,
    CODE_OPEN_MACRO_CALL = 1515,
    CODE_MACRO_ARGUMENT_COUNT = 1516,
    CODE_MACRO_REDEFINED = 1519,
    CODE_ERROR_DIRECTIVE = 9390
};

typedef LIST(Token) Tokens;
typedef struct Macro Macro;

/* What is known of a name, by its id. */
typedef struct NameFacts {
    Macro *macro;
    int parameter; /* from 1, while a macro with a parameter of this name is being defined */
    bool is_tested;
} NameFacts;

/* A file that is being read. */
typedef struct Input {
    struct Input *includer;
    SourceFile *file;
    Lexer lexer;
    LineCursor lines;
    int depth, outer_conditions;
    bool said_once;
} Input;

/* An #if that has not met its #endif. */
typedef struct Condition {
    SourcePos pos;
    bool was_true, had_else;
} Condition;

/* A path at which an include has been sought. */
typedef struct TriedPath {
    SourceFile *file; /* null if there is none */
    bool is_spent;    /* the file said #pragma once */
} TriedPath;

typedef struct Preprocessor {
    Job *job;
    Arena *arena;
    Names *names;
    const PreprocessOptions *options;
    Preprocessed result;

    Input *input;
    LIST(Condition) conditions;
    uint8_t packing; /* the flag that #pragma pack_matrix chose */

    Names paths; /* an id indexes `tried` */
    LIST(TriedPath) tried;
    Names once; /* the contents of the files that said #pragma once, as one file can be reached by several paths */

    LIST(NameFacts) facts;
    Tokens pending;          /* expansions to read before the input, last token first */
    Tokens arguments;        /* a stack: those of each call that is being read */
    LIST(int) argument_ends; /* likewise */
    Tokens staged;           /* the body that is being read or filled in */
    Buffer spelling;
    int definitions; /* counts each #define and #undef, to date what is known of recursion */
    int depth;
    size_t token_count, text_size; /* these three have been spent */
    int name_count;
} Preprocessor;

/* preprocess.c */

/* The next token with no macro expanded. In a directive, the end of the line is TOKEN_END. */
Token next_raw_token(Preprocessor *state);

/* Likewise, with macros expanded. */
Token next_token(Preprocessor *state);

/* These count against MAX_TOKENS and MAX_TEXT_SIZE, and towards the job's work. */
void spend_tokens(Preprocessor *state, size_t count, SourcePos pos);
void spend_text(Preprocessor *state, size_t size, SourcePos pos);

/* Counts a level of recursion against MAX_MACRO_DEPTH. The caller takes it off `depth` again. */
void nest_deeper(Preprocessor *state, SourcePos pos);

void enter_file(Preprocessor *state, SourceFile *file, SourcePos pos);

/* preprocess_macros.c */

NameFacts *facts_of(Preprocessor *state, const Name *name);
void define_builtin_macros(Preprocessor *state);

/* Reads a definition, from the macro's name on. */
void define_macro(Preprocessor *state, Lexer *lexer);
void undefine_macro(Preprocessor *state, const Name *name);
bool macro_is_defined(Preprocessor *state, const Name *name);

/* If the word starts a use of its macro, reads the use and makes the expansion pending. */
bool expand_macro(Preprocessor *state, const Token *word);

/* preprocess_directives.c */

/* Reads and obeys a directive whose `#` has been read. */
void run_directive(Preprocessor *state);

/* Reports a token that has no place in a directive. */
void refuse_token(Preprocessor *state, const Token *token, const char *expected);

/* preprocess_includes.c */

/* Goes on in the file of that name, unless it has said #pragma once. */
void include_file(Preprocessor *state, const char *name, SourcePos pos);

/* Obeys #pragma once. */
void include_no_more(Preprocessor *state);

/* preprocess_condition.c */

/* Reads the rest of an #if or #elif. */
bool read_condition(Preprocessor *state);

/* Whether the name is a macro. One that is not is noted as tested. */
bool test_macro(Preprocessor *state, const Name *name);

/* preprocess_text.c */

const char *warning_action_name(WarningAction action);

#endif
