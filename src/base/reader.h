/* The one way to read a binary file. A read past the end fails the job with the byte position. */
#ifndef BASE_READER_H
#define BASE_READER_H

#include "base/job.h"

typedef struct Reader {
    Job *job;
    const unsigned char *data;
    size_t size, at;
    SourcePos start;  /* of data[0]; 0 for bytes that are in no file */
    const char *what; /* for messages: "the constant table" */
} Reader;

Reader reader_of_file(Job *job, const SourceFile *file, const char *what);

static inline SourcePos reader_pos(const Reader *reader)
{
    return reader->start ? reader->start + (SourcePos)reader->at : 0;
}

static inline size_t reader_left(const Reader *reader)
{
    return reader->size - reader->at;
}

_Noreturn void reader_fail_short(const Reader *reader, size_t size);

static inline const unsigned char *read_bytes(Reader *reader, size_t size)
{
    if (size > reader_left(reader))
        reader_fail_short(reader, size);
    reader->at += size;
    return reader->data + reader->at - size;
}

static inline uint8_t read_u8(Reader *reader)
{
    return *read_bytes(reader, 1);
}

static inline uint16_t read_u16(Reader *reader)
{
    const unsigned char *bytes = read_bytes(reader, 2);
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static inline uint32_t read_u32(Reader *reader)
{
    const unsigned char *bytes = read_bytes(reader, 4);
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Reads a 32-bit count of things that follow, and checks that so many of at least `item_size` bytes could. */
int read_count(Reader *reader, size_t item_size);

/* Takes the next `size` bytes as a reader of their own. */
Reader read_part(Reader *reader, size_t size, const char *what);

/* Reads a 32-bit offset, and gives a copy of `base` that stands that far from its start. */
Reader read_offset(Reader *reader, const Reader *base);

/* Reads up to and past a zero byte. The text lies in the reader's data. */
const char *read_c_string(Reader *reader);

#endif
