#include "support/compress.h"

typedef struct Match {
    size_t distance, length;
} Match;

/* The longest match of at most `longest` bytes, among near distances and some far ones. */
static Match find_match(const char *data, size_t at, size_t longest)
{
    Match best = {0, 0};
    for (size_t distance = 1; distance <= MIN(at, 65000); distance += distance < 64 ? 1 : 508) {
        size_t length = 0;
        while (length < longest && data[at + length] == data[at + length - distance])
            length++;
        if (length > best.length)
            best = (Match){distance, length};
    }
    return best;
}

/* ---- LZ4 ---- */

static void write_long_length(Buffer *packed, size_t length)
{
    if (length < 15)
        return;
    for (length -= 15; length >= 255; length -= 255)
        buffer_char(packed, (char)255);
    buffer_char(packed, (char)length);
}

void lz4_compress(Buffer *packed, const char *data, size_t size)
{
    for (size_t start = 0, at = 0;; at++) {
        Match match = find_match(data, at, at + 12 < size ? size - at - 5 : 0);
        if (match.length < 4 && at < size)
            continue;
        buffer_char(packed, (char)(MIN(at - start, 15) << 4 | (at < size ? MIN(match.length - 4, 15) : 0)));
        write_long_length(packed, at - start);
        buffer_bytes(packed, data + start, at - start);
        if (at == size)
            return;
        buffer_bytes(packed, (char[]){(char)match.distance, (char)(match.distance >> 8)}, 2);
        write_long_length(packed, match.length - 4);
        start = at + match.length;
        at = start - 1;
    }
}

/* ---- LZX. Within each code all symbols are equally long, so a symbol's bits are its number. ---- */

enum { VERBATIM = 1, ALIGNED, STORED, FRAME_SIZE = 32768 };

typedef struct Encoder {
    Buffer frame;
    unsigned word, bit_count;
    size_t recent[3];
    int kind;
    bool has_codes;
} Encoder;

static void write_bits(Encoder *encoder, size_t value, int count)
{
    while (count--) {
        encoder->word = encoder->word << 1 | (value >> count & 1);
        if (++encoder->bit_count % 16 == 0)
            buffer_bytes(&encoder->frame, (char[]){(char)encoder->word, (char)(encoder->word >> 8)}, 2);
    }
}

/* Gives `count` symbols `length` bits, as changes to what they had: in runs of five, then singly. */
static void write_lengths(Encoder *encoder, int count, int length)
{
    for (int symbol = 0; symbol < 20; symbol++)
        write_bits(encoder, 5, 4);
    for (; count; count -= count >= 5 ? 5 : 1) {
        if (count >= 5)
            write_bits(encoder, 19 << 1 | 1, 6);
        write_bits(encoder, encoder->has_codes ? 0 : (size_t)(17 - length), 5);
    }
}

static void start_block(Encoder *encoder, size_t size)
{
    encoder->kind = encoder->kind % 3 + 1;
    write_bits(encoder, (size_t)encoder->kind << 24 | size, 27);
    if (encoder->kind == STORED) {
        write_bits(encoder, 0, 16 - (int)(encoder->bit_count % 16));
        for (int i = 0; i < 3; i++)
            buffer_u32(&encoder->frame, (uint32_t)encoder->recent[i]);
        return;
    }
    if (encoder->kind == ALIGNED)
        write_bits(encoder, 033333333, 24);
    write_lengths(encoder, 256, 9);
    write_lengths(encoder, 256, 9);
    write_lengths(encoder, 249, 8);
    encoder->has_codes = true;
}

static void write_match(Encoder *encoder, Match match)
{
    size_t *recent = encoder->recent, slot = 0, header = MIN(match.length - 2, 7);
    int extra_bits = 0;
    while (slot < 3 && recent[slot] != match.distance)
        slot++;
    if (slot < 3) {
        recent[slot] = recent[0];
    } else {
        while ((match.distance + 2) >> extra_bits > 3)
            extra_bits++;
        slot = 2 * (size_t)extra_bits + ((match.distance + 2) >> extra_bits);
        recent[2] = recent[1];
        recent[1] = recent[0];
    }
    recent[0] = match.distance;
    write_bits(encoder, 256 + slot * 8 + header, 9);
    if (header == 7)
        write_bits(encoder, match.length - 9, 8);
    write_bits(encoder, match.distance + 2, extra_bits);
}

static void end_frame(Encoder *encoder, Buffer *packed, size_t size)
{
    write_bits(encoder, 0, (int)(-encoder->bit_count % 16));
    if (size != FRAME_SIZE)
        buffer_bytes(packed, (char[]){(char)0xFF, (char)(size >> 8), (char)size}, 3);
    buffer_bytes(packed, (char[]){(char)(encoder->frame.size >> 8), (char)encoder->frame.size}, 2);
    buffer_bytes(packed, encoder->frame.data, encoder->frame.size);
    encoder->frame.size = 0;
}

void lzx_compress(Buffer *packed, const char *data, size_t size, size_t block_size)
{
    Encoder encoder = {{.arena = packed->arena}, .recent = {1, 1, 1}};
    write_bits(&encoder, 0, 1);
    for (size_t at = 0; at < size;) {
        if (at % block_size == 0)
            start_block(&encoder, MIN(block_size, size - at));
        size_t room = MIN(MIN(size - at, 257), MIN(block_size - at % block_size, FRAME_SIZE - at % FRAME_SIZE));
        Match match = find_match(data, at, encoder.kind == STORED ? 0 : room);
        if (match.length >= 2)
            write_match(&encoder, match);
        else if (encoder.kind == STORED)
            buffer_char(&encoder.frame, data[at]);
        else
            write_bits(&encoder, (uint8_t)data[at], 9);
        at += MAX(match.length, 1);
        if (encoder.kind == STORED && at % block_size == 0 && block_size % 2)
            buffer_char(&encoder.frame, 0);
        if (at % FRAME_SIZE == 0 || at == size)
            end_frame(&encoder, packed, (at - 1) % FRAME_SIZE + 1);
    }
}

/* ---- The file ---- */

Buffer xnb_compressed(Arena *arena, const char *data, size_t size, int flag)
{
    enum { FLAGS_AT = 5, SIZE_AT = 6, BLOCK_SIZE = 301 };
    Buffer file = {.arena = arena};
    buffer_bytes(&file, data, XNB_HEADER_SIZE);
    file.data[FLAGS_AT] = (char)(file.data[FLAGS_AT] | flag);
    buffer_u32(&file, (uint32_t)size - XNB_HEADER_SIZE);
    if (flag == XNB_LZX)
        lzx_compress(&file, data + XNB_HEADER_SIZE, size - XNB_HEADER_SIZE, BLOCK_SIZE);
    else
        lz4_compress(&file, data + XNB_HEADER_SIZE, size - XNB_HEADER_SIZE);
    buffer_patch_u32(&file, SIZE_AT, (uint32_t)file.size);
    return file;
}
