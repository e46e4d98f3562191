/* The kinds of shader, value and vertex data. Numbers are those of Direct3D 9 and D3DX. */
#ifndef EFFIGY_TYPES_H
#define EFFIGY_TYPES_H

typedef enum efg_stage {
    EFG_STAGE_VERTEX,
    EFG_STAGE_PIXEL,
    EFG_STAGE_TEXTURE /* tx_1_0: fills a texture, on the CPU */
} efg_stage;

typedef enum efg_class {
    EFG_CLASS_SCALAR,
    EFG_CLASS_VECTOR,
    EFG_CLASS_MATRIX_ROWS,    /* row_major: a register holds a row */
    EFG_CLASS_MATRIX_COLUMNS, /* column_major: a register holds a column */
    EFG_CLASS_OBJECT,
    EFG_CLASS_STRUCT
} efg_class;

typedef enum efg_type {
    EFG_TYPE_VOID,
    EFG_TYPE_BOOL,
    EFG_TYPE_INT,
    EFG_TYPE_FLOAT,
    EFG_TYPE_STRING,
    EFG_TYPE_TEXTURE,
    EFG_TYPE_TEXTURE_1D,
    EFG_TYPE_TEXTURE_2D,
    EFG_TYPE_TEXTURE_3D,
    EFG_TYPE_TEXTURE_CUBE,
    EFG_TYPE_SAMPLER,
    EFG_TYPE_SAMPLER_1D,
    EFG_TYPE_SAMPLER_2D,
    EFG_TYPE_SAMPLER_3D,
    EFG_TYPE_SAMPLER_CUBE,
    EFG_TYPE_PIXEL_SHADER,
    EFG_TYPE_VERTEX_SHADER
} efg_type;

typedef enum efg_usage {
    EFG_USAGE_POSITION,
    EFG_USAGE_BLENDWEIGHT,
    EFG_USAGE_BLENDINDICES,
    EFG_USAGE_NORMAL,
    EFG_USAGE_PSIZE,
    EFG_USAGE_TEXCOORD,
    EFG_USAGE_TANGENT,
    EFG_USAGE_BINORMAL,
    EFG_USAGE_TESSFACTOR,
    EFG_USAGE_POSITIONT,
    EFG_USAGE_COLOR,
    EFG_USAGE_FOG,
    EFG_USAGE_DEPTH,
    EFG_USAGE_SAMPLE,
    EFG_USAGE_VPOS, /* a pixel shader's input, never part of a vertex */
    EFG_USAGE_VFACE /* likewise */
} efg_usage;

typedef enum efg_texture_kind { EFG_TEXTURE_2D, EFG_TEXTURE_CUBE, EFG_TEXTURE_VOLUME } efg_texture_kind;

#endif
