/* The suffixes of assembly, for the assembler and the disassembler alike. */
#ifndef D3D9_SHADER_SPELLING_H
#define D3D9_SHADER_SPELLING_H

#include "d3d9/shader/program.h"

typedef struct ModifierSpelling {
    const char *prefix, *suffix;
} ModifierSpelling;

enum { LARGEST_SHIFT = 3 };

extern const ModifierSpelling MODIFIER_SPELLINGS[MODIFIER_COUNT];
extern const char *const COMPARISON_SPELLINGS[COMPARE_LE + 1];
extern const char *const SHIFT_SPELLINGS[2 * LARGEST_SHIFT + 1]; /* from the lowest */
extern const char *const TEXTURE_KIND_SPELLINGS[EFG_TEXTURE_VOLUME + 1];

#endif
