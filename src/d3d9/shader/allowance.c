#include "d3d9/shader/allowance.h"

enum { REUSE = 8, SPARE_BYTES = 1 << 20 };

void require_binary_size(const Reader *file)
{
    if (file->size > MAX_BINARY_SIZE)
        job_fail(file->job, file->start, CODE_LIMIT, "%s is larger than the limit of %d MiB for a binary", file->what,
                 MAX_BINARY_SIZE >> 20);
}

Allowance allowance_for(const Reader *file)
{
    require_binary_size(file);
    return (Allowance){file->job, file->size * REUSE + SPARE_BYTES, MAX_RECORDS};
}

void spend_bytes(Allowance *allowance, SourcePos pos, size_t size)
{
    if (size > allowance->bytes)
        job_fail(allowance->job, pos, CODE_LIMIT,
                 "the binary names the same data again and again, past the limit of %d times its size plus %d MiB",
                 REUSE, SPARE_BYTES >> 20);
    allowance->bytes -= size;
}

void spend_records(Allowance *allowance, SourcePos pos, int count)
{
    if (count > allowance->records)
        job_fail(allowance->job, pos, CODE_LIMIT,
                 "the binary passes the limit of %d types, shaders, techniques, passes and states", MAX_RECORDS);
    allowance->records -= count;
}

const char *read_binary_name(Allowance *allowance, Reader *reader)
{
    SourcePos pos = reader_pos(reader);
    size_t start = reader->at;
    const char *name = read_c_string(reader);
    if (reader->at - start > LONGEST_BINARY_NAME + 1)
        job_fail(allowance->job, pos, CODE_LIMIT, "a name is longer than the limit of %d bytes", LONGEST_BINARY_NAME);
    spend_bytes(allowance, pos, reader->at - start);
    return name;
}
