/* Message codes of the assembler, the validator and the lifter. */
#ifndef D3D9_SHADER_CODES_H
#define D3D9_SHADER_CODES_H

enum {
    CODE_ASSEMBLY_SYNTAX = 2000,
    CODE_ASSEMBLY_VERSION = 2001,
    CODE_ASSEMBLY_MASK = 2003,
    CODE_ASSEMBLY_SWIZZLE = 2004,
    CODE_ASSEMBLY_REGISTER = 2005,
    CODE_ASSEMBLY_OPCODE = 2023,
    CODE_ASSEMBLY_MODIFIER = 2024,
    CODE_ILLEGAL_SHADER = 9400,    /* breaks a rule of its version */
    CODE_SHADER_OVER_LIMIT = 9401, /* needs more of something than its version has */
    CODE_UNKNOWN_CONSTANT = 9402   /* the constant table does not agree with the effect's parameters */
};

#endif
