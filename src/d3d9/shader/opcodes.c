/* The rows of opcodes.h as tables. */
#include "d3d9/shader/opcodes.h"

#include <stddef.h>

/* The short names that the rows use. */
enum {
    WRITES = OPCODE_WRITES,
    LANES = WRITES | OPCODE_LANEWISE,
    SCALAR = WRITES | OPCODE_SCALAR,
    MATRIX = WRITES | OPCODE_MATRIX,
    DECLARES = WRITES | OPCODE_DECLARES,
    TEXTURE = WRITES | OPCODE_TEXTURE,
    SAMPLES = TEXTURE | OPCODE_SAMPLES | OPCODE_GRADIENT,
    FLOW = OPCODE_FLOW
};

const OpcodeInfo OPCODE_INFO[OPCODE_COUNT] = {
#define X(name, number, spelling, sources, slots, profiles, flags) {spelling, number, sources, slots, profiles, flags},
    OPCODES(X)
#undef X
};

const RegisterInfo REGISTER_INFO[REG_KIND_COUNT] = {
#define X(name, number, spelling, most, plural) [REG_##name] = {spelling, plural, number, most},
    REGISTER_KINDS(X)
#undef X
};

const NamedRegister NAMED_REGISTERS[] = {
    {"oPos", REG_RASTER, RASTER_POSITION, false},
    {"oFog", REG_RASTER, RASTER_FOG, true},
    {"oPts", REG_RASTER, RASTER_POINT_SIZE, true},
    {"oDepth", REG_DEPTH, 0, true},
    {"aL", REG_LOOP, 0, true},
    {"vPos", REG_MISC, MISC_POSITION, false},
    {"vFace", REG_MISC, MISC_FACE, true},
    {0},
};

const NamedRegister *named_register(RegisterKind kind, int index)
{
    for (const NamedRegister *named = NAMED_REGISTERS; named->name; named++)
        if (named->kind == kind && named->index == index)
            return named;
    return NULL;
}
