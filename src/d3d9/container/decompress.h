/* The two ways in which an .xnb is compressed. Each reads all of `packed` and fails the job unless that gives exactly
 * `size` bytes, which it appends to the empty `bytes`. Memory grows with the output, not with what `size` claims. */
#ifndef D3D9_CONTAINER_DECOMPRESS_H
#define D3D9_CONTAINER_DECOMPRESS_H

#include "base/buffer.h"
#include "base/reader.h"

/* LZX with a window of 64 KiB, in XNA's frames. */
void lzx_decompress(Reader *packed, size_t size, Buffer *bytes);

/* One LZ4 block. */
void lz4_decompress(Reader *packed, size_t size, Buffer *bytes);

/* Appends `length` bytes from `distance` back, which may overlap them. `packed` is for the message. */
void copy_match(const Reader *packed, Buffer *bytes, size_t distance, size_t length, size_t size);

#endif
