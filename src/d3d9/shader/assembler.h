/* What the assembler's two files share.
 *
 * After an error, the rest of the instruction is parsed as if at the end of the text, so no caller need check. */
#ifndef D3D9_SHADER_ASSEMBLER_H
#define D3D9_SHADER_ASSEMBLER_H

#include "d3d9/shader/assemble.h"
#include "d3d9/shader/codes.h"
#include "d3d9/shader/profiles.h"

typedef struct Assembler {
    Job *job;
    const Token *next, *end;
    Token last; /* a TOKEN_END, where the text stops */
    bool failed;
    BytecodeProgram program;
} Assembler;

static inline const Token *peek(const Assembler *assembler)
{
    return assembler->next < assembler->end && !assembler->failed ? assembler->next : &assembler->last;
}

static inline bool accept(Assembler *assembler, TokenKind kind)
{
    bool found = peek(assembler)->kind == kind;
    assembler->next += found;
    return found;
}

/* `format` takes the token's spelling. */
void assembler_error(Assembler *assembler, const Token *token, int code, const char *format);

static inline const Token *expect(Assembler *assembler, TokenKind kind)
{
    const Token *token = peek(assembler);
    if (!accept(assembler, kind))
        assembler_error(assembler, token, CODE_ASSEMBLY_SYNTAX, "syntax error: unexpected '%s'");
    return token;
}

/* These move `text` past what they read. Letter case is ignored. */
bool assembly_take(const char **text, const char *part);
int assembly_take_index(const char **text);

Operand assemble_dest(Assembler *assembler);
Operand assemble_source(Assembler *assembler);
double assemble_number(Assembler *assembler);

#endif
