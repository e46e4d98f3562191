/* Compressors, to feed the decompressors. They aim to use every feature of their formats, not to save space. */
#ifndef TESTS_SUPPORT_COMPRESS_H
#define TESTS_SUPPORT_COMPRESS_H

#include "base/buffer.h"

void lz4_compress(Buffer *packed, const char *data, size_t size);

/* Verbatim, aligned and stored blocks take turns, each of `block_size` bytes. */
void lzx_compress(Buffer *packed, const char *data, size_t size, size_t block_size);

enum { XNB_HEADER_SIZE = 10, XNB_LZ4 = 0x40, XNB_LZX = 0x80 };

/* An uncompressed .xnb, of at least its header, compressed as the flag says. */
Buffer xnb_compressed(Arena *arena, const char *data, size_t size, int flag);

#endif
