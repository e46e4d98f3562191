/* Compressors, to feed the decompressors. They aim to use every feature of their formats, not to save space. */
#ifndef TESTS_CONTAINER_COMPRESS_H
#define TESTS_CONTAINER_COMPRESS_H

#include "base/buffer.h"

void lz4_compress(Buffer *packed, const char *data, size_t size);

/* Verbatim, aligned and stored blocks take turns, each of `block_size` bytes. */
void lzx_compress(Buffer *packed, const char *data, size_t size, size_t block_size);

#endif
