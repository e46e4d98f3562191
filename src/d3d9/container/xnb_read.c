/* Finds the effect in an .xnb: past the header, the compression and the list of type readers. */
#include "d3d9/container/codes.h"
#include "d3d9/container/decompress.h"
#include "d3d9/container/xnb.h"
#include "d3d9/shader/allowance.h"

enum { XNB_NEWEST_VERSION = 5, XNB_LZ4 = 0x40, XNB_LZX = 0x80 };

bool is_xnb(const unsigned char *data, size_t size)
{
    return size > 4 && memcmp(data, "XNB", 3) == 0 && data[4] <= XNB_NEWEST_VERSION;
}

/* .NET's number of seven bits a byte, lowest first. */
static uint32_t read_seven_bit_number(Reader *reader)
{
    SourcePos pos = reader_pos(reader);
    uint32_t value = 0;
    for (int shift = 0; shift < 32; shift += 7) {
        uint8_t byte = read_u8(reader);
        value |= (uint32_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return value;
    }
    job_fail(reader->job, pos, CODE_DAMAGED, "a number in %s has no end", reader->what);
}

static Reader decompress(Reader *file, uint8_t flags, const char *path)
{
    Job *job = file->job;
    SourcePos pos = reader_pos(file);
    uint32_t size = read_u32(file);
    if (size > MAX_BINARY_SIZE)
        job_fail(job, pos, CODE_LIMIT, "the .xnb would expand to %u bytes, and the limit is %d MiB", size,
                 MAX_BINARY_SIZE >> 20);
    Buffer bytes = {.arena = &job->scratch};
    if (flags & XNB_LZX)
        lzx_decompress(file, size, &bytes);
    else
        lz4_decompress(file, size, &bytes);
    const char *name = arena_format(&job->scratch, "%s, decompressed", path);
    return reader_of_file(job, source_add(job, name, buffer_string(&bytes), size), file->what);
}

/* A type reader is the name of a .NET class, and a version. Gives the name. */
static Reader read_type_reader(Reader *content)
{
    Reader name = read_part(content, read_seven_bit_number(content), content->what);
    read_u32(content);
    return name;
}

/* Of the type reader with this number, without its namespace, assembly and type arguments. */
static const char *class_name(Reader readers, uint32_t number)
{
    while (--number)
        read_type_reader(&readers);
    Reader whole = read_type_reader(&readers);
    char *name = arena_string(&readers.job->scratch, (const char *)whole.data, whole.size);
    name[strcspn(name, ",`[")] = 0;
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

Reader xnb_open(Reader file, const char *path)
{
    Job *job = file.job;
    file.what = "the .xnb file";
    require_binary_size(&file);
    uint8_t flags = read_bytes(&file, 6)[5];
    read_u32(&file); /* the file's size, which the reads that follow check for themselves */
    Reader content = flags & (XNB_LZX | XNB_LZ4) ? decompress(&file, flags, path) : file;

    uint32_t reader_count = read_seven_bit_number(&content);
    Reader readers = content;
    for (uint32_t i = 0; i < reader_count; i++)
        read_type_reader(&content);
    read_seven_bit_number(&content); /* shared resources, which would follow the asset */
    SourcePos pos = reader_pos(&content);
    uint32_t type = read_seven_bit_number(&content);
    if (!type || type > reader_count)
        job_fail(job, pos, CODE_DAMAGED, "the asset has type %u, and the file lists %u", type, reader_count);
    const char *name = class_name(readers, type);
    if (strcmp(name, "EffectReader") != 0)
        job_fail(job, pos, CODE_OTHER_FORMAT, "this .xnb holds no effect: its asset is for %s", name);
    return read_part(&content, read_u32(&content), "the effect");
}
