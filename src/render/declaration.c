/* Vertex declarations, and Direct3D's older FVF codes. */
#include "render/declaration.h"

#include "base/arena.h"

/* clang-format off */
const ElementInfo ELEMENT_INFO[ELEMENT_TYPE_COUNT] = {
    [EFG_ELEMENT_FLOAT1]    = {SCALAR_FLOAT,       1, 4,  false},
    [EFG_ELEMENT_FLOAT2]    = {SCALAR_FLOAT,       2, 8,  false},
    [EFG_ELEMENT_FLOAT3]    = {SCALAR_FLOAT,       3, 12, false},
    [EFG_ELEMENT_FLOAT4]    = {SCALAR_FLOAT,       4, 16, false},
    [EFG_ELEMENT_D3DCOLOR]  = {SCALAR_UBYTE,       4, 4,  true},
    [EFG_ELEMENT_UBYTE4]    = {SCALAR_UBYTE,       4, 4,  false},
    [EFG_ELEMENT_SHORT2]    = {SCALAR_SHORT,       2, 4,  false},
    [EFG_ELEMENT_SHORT4]    = {SCALAR_SHORT,       4, 8,  false},
    [EFG_ELEMENT_UBYTE4N]   = {SCALAR_UBYTE,       4, 4,  true},
    [EFG_ELEMENT_SHORT2N]   = {SCALAR_SHORT,       2, 4,  true},
    [EFG_ELEMENT_SHORT4N]   = {SCALAR_SHORT,       4, 8,  true},
    [EFG_ELEMENT_USHORT2N]  = {SCALAR_USHORT,      2, 4,  true},
    [EFG_ELEMENT_USHORT4N]  = {SCALAR_USHORT,      4, 8,  true},
    [EFG_ELEMENT_UDEC3]     = {SCALAR_UNSIGNED_10, 3, 4,  false},
    [EFG_ELEMENT_DEC3N]     = {SCALAR_SIGNED_10,   3, 4,  true},
    [EFG_ELEMENT_FLOAT16_2] = {SCALAR_HALF,        2, 4,  false},
    [EFG_ELEMENT_FLOAT16_4] = {SCALAR_HALF,        4, 8,  false},
};
/* clang-format on */

int efg_vertex_size(const efg_declaration *declaration, int stream)
{
    int size = 0;
    for (int i = 0; i < MIN(declaration->count, EFG_MAX_ELEMENTS); i++) {
        const efg_vertex_element *element = &declaration->elements[i];
        if (element->stream == stream && is_element_type(element->type))
            size = MAX(size, element->offset + ELEMENT_INFO[element->type].size);
    }
    return size;
}

bool efg_declare(efg_declaration *declaration, int stream, efg_element_type type, efg_usage usage, int index)
{
    if (declaration->count < 0 || declaration->count >= EFG_MAX_ELEMENTS || !is_element_type(type))
        return false;
    efg_vertex_element element = {stream, efg_vertex_size(declaration, stream), type, usage, index};
    declaration->elements[declaration->count++] = element;
    return true;
}

static efg_element_type floats(int count)
{
    return (efg_element_type)(EFG_ELEMENT_FLOAT1 + count - 1);
}

/* The numbers after the position are weights, but for a last one that is marked as indices or is the fifth. */
static void declare_blending(efg_declaration *declaration, uint32_t fvf, int count)
{
    efg_element_type last = fvf & EFG_FVF_LASTBETA_UBYTE4     ? EFG_ELEMENT_UBYTE4
                            : fvf & EFG_FVF_LASTBETA_D3DCOLOR ? EFG_ELEMENT_D3DCOLOR
                                                              : EFG_ELEMENT_FLOAT1;
    bool has_indices = last != EFG_ELEMENT_FLOAT1 || count == 5;
    if (count > has_indices)
        efg_declare(declaration, 0, floats(count - has_indices), EFG_USAGE_BLENDWEIGHT, 0);
    if (has_indices)
        efg_declare(declaration, 0, last, EFG_USAGE_BLENDINDICES, 0);
}

bool efg_declare_fvf(efg_declaration *declaration, uint32_t fvf)
{
    enum { POSITION_BITS = 0x400e, RESERVED_BITS = 0x2001, MAX_SETS = 8 };
    static const int FLOATS_OF_SET[4] = {2, 3, 4, 1};
    uint32_t position = fvf & POSITION_BITS;
    int sets = (int)(fvf >> 8 & 15);
    if ((fvf & RESERVED_BITS) || sets > MAX_SETS || (position > EFG_FVF_XYZB5 && position != EFG_FVF_XYZW))
        return false;

    *declaration = (efg_declaration){0};
    if (position == EFG_FVF_XYZRHW)
        efg_declare(declaration, 0, EFG_ELEMENT_FLOAT4, EFG_USAGE_POSITIONT, 0);
    else if (position)
        efg_declare(declaration, 0, floats(position == EFG_FVF_XYZW ? 4 : 3), EFG_USAGE_POSITION, 0);
    if (position >= EFG_FVF_XYZB1 && position <= EFG_FVF_XYZB5)
        declare_blending(declaration, fvf, (int)(position - EFG_FVF_XYZRHW) / 2);
    if (fvf & EFG_FVF_NORMAL)
        efg_declare(declaration, 0, EFG_ELEMENT_FLOAT3, EFG_USAGE_NORMAL, 0);
    if (fvf & EFG_FVF_PSIZE)
        efg_declare(declaration, 0, EFG_ELEMENT_FLOAT1, EFG_USAGE_PSIZE, 0);
    if (fvf & EFG_FVF_DIFFUSE)
        efg_declare(declaration, 0, EFG_ELEMENT_D3DCOLOR, EFG_USAGE_COLOR, 0);
    if (fvf & EFG_FVF_SPECULAR)
        efg_declare(declaration, 0, EFG_ELEMENT_D3DCOLOR, EFG_USAGE_COLOR, 1);
    for (int set = 0; set < sets; set++)
        efg_declare(declaration, 0, floats(FLOATS_OF_SET[fvf >> (16 + 2 * set) & 3]), EFG_USAGE_TEXCOORD, set);
    return true;
}
