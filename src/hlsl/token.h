/* The tokens of HLSL and of shader assembly.
 *
 * Keywords are plain words. To tell them apart, intern them into the table of names before preprocessing: they then
 * have the ids 0, 1, 2 and so on. In assembly, flags say what touches what: `vs.1.1` is `vs` `.1` `.1`, `r0_bx2.xyz` is
 * `r0_bx2` `.` `xyz` and `1-r2` is `1` `-` `r2`, all with no TOKEN_AFTER_SPACE. */
#ifndef HLSL_TOKEN_H
#define HLSL_TOKEN_H

#include "base/job.h"
#include "base/names.h"

/* clang-format off */
#define PUNCTUATORS(X) \
    X(LEFT_PAREN, "(") X(RIGHT_PAREN, ")") X(LEFT_BRACKET, "[") X(RIGHT_BRACKET, "]") \
    X(LEFT_BRACE, "{") X(RIGHT_BRACE, "}") X(COMMA, ",") X(SEMICOLON, ";") X(QUESTION, "?") \
    X(COLON, ":") X(SCOPE, "::") X(DOT, ".") X(ELLIPSIS, "...") X(TILDE, "~") X(HASH, "#") X(HASH_HASH, "##") \
    X(PLUS, "+") X(PLUS_ASSIGN, "+=") X(INCREMENT, "++") X(MINUS, "-") X(MINUS_ASSIGN, "-=") X(DECREMENT, "--") \
    X(STAR, "*") X(STAR_ASSIGN, "*=") X(SLASH, "/") X(SLASH_ASSIGN, "/=") X(PERCENT, "%") X(PERCENT_ASSIGN, "%=") \
    X(AMPERSAND, "&") X(AMPERSAND_ASSIGN, "&=") X(AND, "&&") X(BAR, "|") X(BAR_ASSIGN, "|=") X(OR, "||") \
    X(CARET, "^") X(CARET_ASSIGN, "^=") X(NOT, "!") X(NOT_EQUAL, "!=") X(ASSIGN, "=") X(EQUAL, "==") \
    X(LESS, "<") X(LESS_EQUAL, "<=") X(SHIFT_LEFT, "<<") X(SHIFT_LEFT_ASSIGN, "<<=") \
    X(GREATER, ">") X(GREATER_EQUAL, ">=") X(SHIFT_RIGHT, ">>") X(SHIFT_RIGHT_ASSIGN, ">>=")

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_INTEGER, /* decimal, octal, hexadecimal or a character in single quotes */
    TOKEN_FLOAT,
    TOKEN_STRING,
    TOKEN_STRAY,   /* no part of the language: `@`, a byte above 127, a quote that is never closed. For parsers to refuse. */
#define X(name, spelling) TOKEN_##name,
    PUNCTUATORS(X)
#undef X
    TOKEN_KIND_COUNT
} TokenKind;
/* clang-format on */

enum {
    TOKEN_AFTER_SPACE = 1,  /* space, a comment or a line end comes before it */
    TOKEN_STARTS_LINE = 2,  /* the first on its line; what a macro expands to lies on one line */
    TOKEN_ROW_MAJOR = 4,    /* `#pragma pack_matrix(row_major)` is in force here */
    TOKEN_COLUMN_MAJOR = 8, /* likewise; with neither, the compiler's default holds */
    TOKEN_FROM_MACRO = 16   /* it was written in a macro's body */
};

typedef struct Token {
    uint8_t kind; /* a TokenKind */
    uint8_t flags;
    SourcePos pos;    /* for a token of a macro's body, where the macro was used */
    const Name *name; /* the spelling, with any quotes or suffix; null for punctuators and the end */
} Token;

/* Of the binary operators, from 1 for the weakest; 0 for any other kind. */
enum { HIGHEST_PRECEDENCE = 10 };

extern const uint8_t PRECEDENCE[TOKEN_KIND_COUNT];

typedef enum NumberSuffix {
    SUFFIX_NONE,
    SUFFIX_UNSIGNED, /* 1u, 1ul */
    SUFFIX_LONG,     /* 1l */
    SUFFIX_HALF,     /* 1.0h */
    SUFFIX_FLOAT,    /* 1.0f */
    SUFFIX_DOUBLE    /* 1.0l */
} NumberSuffix;

typedef struct Number {
    double value; /* never negative; outside assembly, an integer fits in 32 bits */
    NumberSuffix suffix;
} Number;

/* Of a TOKEN_INTEGER or TOKEN_FLOAT. */
Number token_number(const Token *token);

/* Of a TOKEN_STRING: its text with no quotes, and with escapes resolved. */
char *token_string(Arena *arena, const Token *token);

/* Any token as it is written; the end is "end of file". */
const char *token_spelling(const Token *token);

/* A punctuator as it is written; for another kind, words such as "a name". */
const char *token_kind_spelling(TokenKind kind);

#endif
