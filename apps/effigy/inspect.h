/* What the two forms of `effigy inspect` share. */
#ifndef EFFIGY_INSPECT_H
#define EFFIGY_INSPECT_H

#include "commands.h"

/* A shader's bytecode is made once, to count its instructions. */
typedef struct ShaderCounts {
    bool known;
    int slots, texture_slots, preshader_instructions;
} ShaderCounts;

typedef struct Inspection {
    FILE *out;
    const efg_effect *effect;
    ShaderCounts *counts; /* by the shader's index */
} Inspection;

/* What annotations belong to: a parameter, else a pass, else a technique. */
typedef struct Owner {
    efg_param param;
    int technique, pass;
} Owner;

/* 0 past the last. */
efg_param annotation_at(const efg_effect *effect, Owner owner, int index);

/* "float4x4", "sampler2D" or "struct", with no array size. */
void print_type(FILE *out, efg_param_info info);

/* As a JSON string. A byte that is no part of UTF-8 is taken for Latin-1. */
void print_quoted(FILE *out, const char *text);

/* The default of a number or a string, or a list of them. In JSON, what is not finite is a string. */
void print_value(const Inspection *inspection, efg_param param, bool as_json);
bool has_value(efg_param_info info);

void print_as_text(const Inspection *inspection);
void print_as_json(const Inspection *inspection);

#endif
