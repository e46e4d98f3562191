/* XNA's wrappings of an effect: its own header, and around that the .xnb file. */
#ifndef D3D9_CONTAINER_XNB_H
#define D3D9_CONTAINER_XNB_H

#include "base/reader.h"
#include "d3d9/codegen/codegen.h"

#define XNA_HEADER_TAG 0xBCF00BCFU

bool is_xnb(const unsigned char *data, size_t size);

/* The bytes of the effect in an .xnb. If it is compressed they lie in a new file of the job, named after `path`. */
Reader xnb_open(Reader file, const char *path);

/* Writes an .xnb to the empty `bytes`, and warns of what FNA's loader refuses. */
void xnb_write(Job *job, Buffer *bytes, const Effect *effect, const CodegenOptions *options);

#endif
