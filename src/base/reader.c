#include "base/reader.h"

Reader reader_of_file(Job *job, const SourceFile *file, const char *what)
{
    return (Reader){job, (const unsigned char *)file->data, file->size, 0, file->start, what};
}

void reader_fail_short(const Reader *reader, size_t size)
{
    job_fail(reader->job, reader_pos(reader), CODE_DAMAGED, "%s is cut short: %zu bytes are needed and %zu are left",
             reader->what, size, reader_left(reader));
}

int read_count(Reader *reader, size_t item_size)
{
    SourcePos pos = reader_pos(reader);
    uint32_t count = read_u32(reader);
    if (count > reader_left(reader) / item_size)
        job_fail(reader->job, pos, CODE_DAMAGED, "a count of %u is more than %s has room for", count, reader->what);
    return (int)count;
}

Reader read_part(Reader *reader, size_t size, const char *what)
{
    SourcePos start = reader_pos(reader);
    return (Reader){reader->job, read_bytes(reader, size), size, 0, start, what};
}

Reader read_offset(Reader *reader, const Reader *base)
{
    SourcePos pos = reader_pos(reader);
    Reader target = *base;
    target.at = read_u32(reader);
    if (target.at > target.size)
        job_fail(reader->job, pos, CODE_DAMAGED, "an offset of %zu lies outside %s, which has %zu bytes", target.at,
                 base->what, base->size);
    return target;
}

const char *read_c_string(Reader *reader)
{
    const unsigned char *start = reader->data + reader->at, *end = memchr(start, 0, reader_left(reader));
    if (!end)
        job_fail(reader->job, reader_pos(reader), CODE_DAMAGED, "a string in %s has no end", reader->what);
    return (const char *)read_bytes(reader, (size_t)(end - start) + 1);
}
