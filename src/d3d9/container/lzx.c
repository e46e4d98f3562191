/* LZX, as Microsoft's [MS-PATCH] describes it: LZ77 with canonical Huffman codes and three remembered distances.
 *
 * XNA cuts the stream into frames, each of which gives up to 32 KiB and starts its bits afresh. Blocks, which carry the
 * codes, run on across frames. */
#include "d3d9/container/decompress.h"

enum {
    LITERAL_COUNT = 256,
    SLOT_COUNT = 32, /* of distances, for a window of 64 KiB */
    MAIN_SYMBOLS = LITERAL_COUNT + 8 * SLOT_COUNT,
    LENGTH_SYMBOLS = 249,
    PRETREE_SYMBOLS = 20,
    ALIGNED_SYMBOLS = 8,
    LONGEST_CODE = 16,
    SHORTEST_MATCH = 2,
    FULL_FRAME = 32768,
    SIZED_FRAME_MARK = 0xFF,
    STEPS_PER_BLOCK = 1024 /* its codes take few bytes, and much work */
};

typedef enum BlockKind { BLOCK_VERBATIM = 1, BLOCK_ALIGNED, BLOCK_STORED } BlockKind;

typedef struct Code {
    uint8_t lengths[MAIN_SYMBOLS];     /* by symbol; a block gives them as changes to the last block's */
    uint16_t counts[LONGEST_CODE + 1]; /* by length */
    uint16_t symbols[MAIN_SYMBOLS];    /* in the order of their codes */
} Code;

typedef struct Decoder {
    Reader frame;
    unsigned word, bits_left;
    Buffer *bytes;
    size_t size;
    BlockKind kind;
    size_t block_end;
    bool owes_padding; /* a stored block of odd size is followed by a byte */
    uint32_t recent[3];
    Code main, length, aligned;
} Decoder;

static _Noreturn void fail(const Decoder *decoder, const char *fault)
{
    job_fail(decoder->frame.job, reader_pos(&decoder->frame), CODE_DAMAGED, "the LZX data has %s", fault);
}

/* Bits come highest first, from little-endian words of 16. */
static unsigned read_bit(Decoder *decoder)
{
    if (!decoder->bits_left) {
        decoder->word = read_u16(&decoder->frame);
        decoder->bits_left = 16;
    }
    return decoder->word >> --decoder->bits_left & 1;
}

static uint32_t read_bits(Decoder *decoder, int count)
{
    uint32_t value = 0;
    while (count--)
        value = value << 1 | read_bit(decoder);
    return value;
}

/* ---- Huffman codes ---- */

static void order_symbols(Code *code, int symbol_count)
{
    uint16_t starts[LONGEST_CODE + 2] = {0};
    memset(code->counts, 0, sizeof code->counts);
    for (int symbol = 0; symbol < symbol_count; symbol++)
        code->counts[code->lengths[symbol]]++;
    for (int length = 1; length <= LONGEST_CODE; length++)
        starts[length + 1] = (uint16_t)(starts[length] + code->counts[length]);
    for (int symbol = 0; symbol < symbol_count; symbol++)
        if (code->lengths[symbol])
            code->symbols[starts[code->lengths[symbol]]++] = (uint16_t)symbol;
}

static int read_symbol(Decoder *decoder, const Code *code)
{
    unsigned rank = 0, shorter = 0; /* `rank` counts from the first code of the present length */
    for (int length = 1; length <= LONGEST_CODE; length++) {
        rank = rank << 1 | read_bit(decoder);
        if (rank < code->counts[length])
            return code->symbols[shorter + rank];
        rank -= code->counts[length];
        shorter += code->counts[length];
    }
    fail(decoder, "bits that are no code");
}

static void read_plain_code(Decoder *decoder, Code *code, int symbol_count, int bits)
{
    for (int symbol = 0; symbol < symbol_count; symbol++)
        code->lengths[symbol] = (uint8_t)read_bits(decoder, bits);
    order_symbols(code, symbol_count);
}

/* Symbols up to 16 of the pretree change one length; 17 and 18 are runs of zeros, and 19 a run of one change. */
static void read_lengths(Decoder *decoder, uint8_t *lengths, int count)
{
    Code pretree;
    read_plain_code(decoder, &pretree, PRETREE_SYMBOLS, 4);
    for (int at = 0; at < count;) {
        int symbol = read_symbol(decoder, &pretree), run = 1;
        if (symbol == 19) {
            run = 4 + (int)read_bits(decoder, 1);
            symbol = read_symbol(decoder, &pretree);
        } else if (symbol > LONGEST_CODE) {
            run = symbol == 17 ? 4 + (int)read_bits(decoder, 4) : 20 + (int)read_bits(decoder, 5);
        }
        int length = symbol > LONGEST_CODE ? 0 : (lengths[at] + 17 - symbol) % 17;
        for (; run && at < count; run--)
            lengths[at++] = (uint8_t)length;
    }
}

/* ---- Blocks ---- */

static void start_block(Decoder *decoder)
{
    if (decoder->owes_padding)
        read_u8(&decoder->frame);
    decoder->kind = (BlockKind)read_bits(decoder, 3);
    uint32_t size = read_bits(decoder, 24);
    decoder->block_end = decoder->bytes->size + size;
    decoder->owes_padding = decoder->kind == BLOCK_STORED && size % 2;
    if (decoder->kind == BLOCK_STORED) {
        read_bit(decoder); /* the padding to a whole word has at least one bit */
        decoder->bits_left = 0;
        for (int i = 0; i < COUNT_OF(decoder->recent); i++)
            decoder->recent[i] = read_u32(&decoder->frame);
        return;
    }
    job_spend(decoder->frame.job, STEPS_PER_BLOCK, reader_pos(&decoder->frame));
    if (decoder->kind == BLOCK_ALIGNED)
        read_plain_code(decoder, &decoder->aligned, ALIGNED_SYMBOLS, 3);
    else if (decoder->kind != BLOCK_VERBATIM)
        fail(decoder, "a block of no known kind");
    read_lengths(decoder, decoder->main.lengths, LITERAL_COUNT);
    read_lengths(decoder, decoder->main.lengths + LITERAL_COUNT, MAIN_SYMBOLS - LITERAL_COUNT);
    order_symbols(&decoder->main, MAIN_SYMBOLS);
    read_lengths(decoder, decoder->length.lengths, LENGTH_SYMBOLS);
    order_symbols(&decoder->length, LENGTH_SYMBOLS);
}

static uint32_t read_distance(Decoder *decoder, int slot)
{
    uint32_t *recent = decoder->recent, distance;
    if (slot < COUNT_OF(decoder->recent)) {
        distance = recent[slot];
        recent[slot] = recent[0];
        return recent[0] = distance;
    }
    int extra_bits = slot / 2 - 1;
    distance = ((2U + slot % 2) << extra_bits) - 2;
    if (decoder->kind == BLOCK_ALIGNED && extra_bits >= 3) {
        distance += read_bits(decoder, extra_bits - 3) << 3;
        distance += (uint32_t)read_symbol(decoder, &decoder->aligned);
    } else {
        distance += read_bits(decoder, extra_bits);
    }
    recent[2] = recent[1];
    recent[1] = recent[0];
    return recent[0] = distance;
}

/* A literal or a match. */
static void decode_token(Decoder *decoder)
{
    int symbol = read_symbol(decoder, &decoder->main);
    if (symbol < LITERAL_COUNT) {
        buffer_char(decoder->bytes, (char)symbol);
        return;
    }
    int length = symbol % 8;
    if (length == 7)
        length += read_symbol(decoder, &decoder->length);
    uint32_t distance = read_distance(decoder, (symbol - LITERAL_COUNT) / 8);
    copy_match(&decoder->frame, decoder->bytes, distance, (size_t)length + SHORTEST_MATCH, decoder->size);
}

static void decode_frame(Decoder *decoder, size_t end)
{
    Buffer *bytes = decoder->bytes;
    while (bytes->size < end) {
        if (bytes->size >= decoder->block_end) {
            start_block(decoder);
        } else if (decoder->kind == BLOCK_STORED) {
            size_t length = MIN(end, decoder->block_end) - bytes->size;
            buffer_bytes(bytes, read_bytes(&decoder->frame, length), length);
        } else {
            decode_token(decoder);
        }
    }
    if (decoder->owes_padding && bytes->size == decoder->block_end && reader_left(&decoder->frame))
        decoder->owes_padding = false;
}

static size_t read_big_endian(Reader *packed)
{
    const unsigned char *bytes = read_bytes(packed, 2);
    return (size_t)bytes[0] << 8 | bytes[1];
}

void lzx_decompress(Reader *packed, size_t size, Buffer *bytes)
{
    Decoder decoder = {.bytes = bytes, .size = size, .recent = {1, 1, 1}};
    for (size_t end = 0; end < size;) {
        bool is_first = !decoder.frame.data;
        size_t frame_size = FULL_FRAME;
        if (reader_left(packed) && packed->data[packed->at] == SIZED_FRAME_MARK) {
            read_u8(packed);
            frame_size = read_big_endian(packed);
        }
        decoder.frame = read_part(packed, read_big_endian(packed), "a frame of LZX data");
        decoder.bits_left = 0;
        if (is_first && read_bit(&decoder) && read_bits(&decoder, 32))
            fail(&decoder, "translated x86 calls, which no .xnb has");
        end = MIN(end + frame_size, size);
        decode_frame(&decoder, end);
    }
}
