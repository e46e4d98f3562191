/* Descriptions of vertices and of what to draw with them. These are plain data, and own nothing. */
#ifndef EFFIGY_GEOMETRY_H
#define EFFIGY_GEOMETRY_H

#include <effigy/base.h>
#include <effigy/states.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct efg_buffer efg_buffer;

enum { EFG_MAX_ELEMENTS = 32, EFG_MAX_STREAMS = 16 };

/* D3DDECLTYPE's names and numbers. A shader reads a missing y or z as 0, and a missing w as 1. */
typedef enum efg_element_type {
    EFG_ELEMENT_FLOAT1,
    EFG_ELEMENT_FLOAT2,
    EFG_ELEMENT_FLOAT3,
    EFG_ELEMENT_FLOAT4,
    EFG_ELEMENT_D3DCOLOR, /* bytes of blue, green, red and alpha */
    EFG_ELEMENT_UBYTE4,
    EFG_ELEMENT_SHORT2,
    EFG_ELEMENT_SHORT4,
    EFG_ELEMENT_UBYTE4N,
    EFG_ELEMENT_SHORT2N,
    EFG_ELEMENT_SHORT4N,
    EFG_ELEMENT_USHORT2N,
    EFG_ELEMENT_USHORT4N,
    EFG_ELEMENT_UDEC3,
    EFG_ELEMENT_DEC3N,
    EFG_ELEMENT_FLOAT16_2,
    EFG_ELEMENT_FLOAT16_4
} efg_element_type;

typedef struct efg_vertex_element {
    int stream, offset;
    efg_element_type type;
    efg_usage usage; /* EFG_USAGE_POSITIONT makes the vertices pre-transformed: no vertex shader runs on them */
    int index;
} efg_vertex_element;

/* A vertex declaration. A shader input that it lacks reads as zeros. */
typedef struct efg_declaration {
    int count;
    efg_vertex_element elements[EFG_MAX_ELEMENTS];
} efg_declaration;

/* Adds an element after the last one of its stream. False if the declaration is full, or the type unknown. */
bool efg_declare(efg_declaration *declaration, int stream, efg_element_type type, efg_usage usage, int index);

/* Where the last element of a stream ends. */
int efg_vertex_size(const efg_declaration *declaration, int stream);

/* From the EFG_FVF_ bits of states.h. False if the code is not a valid one. */
bool efg_declare_fvf(efg_declaration *declaration, uint32_t fvf);

typedef enum efg_primitive {
    EFG_TRIANGLE_LIST,
    EFG_TRIANGLE_STRIP,
    EFG_TRIANGLE_FAN,
    EFG_LINE_LIST,
    EFG_LINE_STRIP,
    EFG_POINT_LIST
} efg_primitive;

/* Vertices or indices: in `buffer` from byte `offset` on, or else the `size` bytes at `data`. */
typedef struct efg_stream {
    efg_buffer *buffer;
    size_t offset;
    const void *data;
    size_t size;
    int stride;       /* 0 is efg_vertex_size. Of indices it is 2 or 4, and 0 is 2. */
    int per_instance; /* 0 for an entry a vertex; otherwise how many instances share each entry */
} efg_stream;

/* The part of some geometry to draw. It counts indices, or vertices if there are no indices. */
typedef struct efg_range {
    int first;
    int count;       /* 0 is all from `first` on */
    int base_vertex; /* added to each index */
    int instances;   /* 0 is 1 */
} efg_range;

typedef struct efg_geometry {
    efg_primitive primitive;
    efg_declaration declaration;
    efg_stream streams[EFG_MAX_STREAMS];
    efg_stream indices; /* may be left empty */
    efg_range range;
} efg_geometry;

#ifdef __cplusplus
}
#endif

#endif
