/* Text becomes tokens, one at a time, as the preprocessor asks for them.
 *
 * As in Microsoft's lexer, a backslash before a line end is mere space (it joins no two halves of a word), a carriage
 * return alone ends no line, and a zero byte outside a comment ends the text. */
#ifndef HLSL_LEXER_H
#define HLSL_LEXER_H

#include "hlsl/token.h"

enum { CODE_OPEN_COMMENT = 1001, CODE_LARGE_INTEGER = 1004, CODE_OPEN_STRING = 1005 };

typedef struct Lexer {
    Job *job;
    Names *names;
    const char *text, *at, *end; /* a zero byte lies at `end` */
    SourcePos start;             /* of `text` */
    uint8_t flags;               /* what the next token has earned so far */
    bool in_directive;           /* a line end gives TOKEN_END, and is not passed */
    bool in_assembly;            /* `;` starts a comment */
} Lexer;

Lexer lexer_of_text(Job *job, Names *names, const char *text, size_t size, SourcePos start);
Lexer lexer_of_file(Job *job, Names *names, SourceFile *file);

static inline SourcePos lexer_pos(const Lexer *lexer)
{
    return lexer->start + (SourcePos)(lexer->at - lexer->text);
}

/* Writes the next token where it is wanted, which saves copying it there. */
void lexer_read(Lexer *lexer, Token *token);

static inline Token lexer_next(Lexer *lexer)
{
    Token token;
    lexer_read(lexer, &token);
    return token;
}

/* The first character of the next token: a line end if there is none in this directive, zero at the end of the text. */
char lexer_peek(Lexer *lexer);

/* Whether `(` comes next on this line. */
bool lexer_sees_call(const Lexer *lexer);

/* Moves to the end of the line without making tokens, and minding only comments and strings. */
void lexer_skip_line(Lexer *lexer);

/* Finds the lines of positions in one file, in linear time when they come in order. Start one as {.file = file}. */
typedef struct LineCursor {
    const SourceFile *file;
    LineMark place;
    int next_mark;
} LineCursor;

LineMark line_cursor_move(LineCursor *cursor, SourcePos pos);

#endif
