#include "d3d9/container/codes.h"
#include "d3d9/container/decompress.h"
#include "d3d9/container/xnb.h"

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
    if (size > MAX_FILE_SIZE)
        job_fail(job, pos, CODE_LIMIT, "the .xnb would expand to %u bytes, and the limit is %d", size, MAX_FILE_SIZE);
    Buffer bytes = {.arena = &job->scratch};
    if (flags & XNB_LZX)
        lzx_decompress(file, size, &bytes);
    else
        lz4_decompress(file, size, &bytes);
    const char *name = arena_format(&job->scratch, "%s, decompressed", path);
    return reader_of_file(job, source_add(job, name, buffer_string(&bytes), size), file->what);
}

/* The name of a .NET class, without its namespace, assembly and type arguments. */
static const char *read_class_name(Reader *reader)
{
    size_t length = read_seven_bit_number(reader);
    char *name = arena_string(&reader->job->scratch, (const char *)read_bytes(reader, length), length);
    name[strcspn(name, ",`[")] = 0;
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

Reader xnb_open(Reader file, const char *path)
{
    Job *job = file.job;
    file.what = "the .xnb file";
    uint8_t flags = read_bytes(&file, 6)[5];
    read_u32(&file); /* the file's size, which the reads that follow check for themselves */
    Reader content = flags & (XNB_LZX | XNB_LZ4) ? decompress(&file, flags, path) : file;

    LIST(const char *) readers = {0};
    for (uint32_t count = read_seven_bit_number(&content); count; count--) {
        const char *name = read_class_name(&content);
        LIST_PUSH(&job->scratch, readers, name);
        read_u32(&content); /* its version */
    }
    read_seven_bit_number(&content); /* shared resources, which would follow the asset */
    SourcePos pos = reader_pos(&content);
    uint32_t type = read_seven_bit_number(&content);
    if (!type || type > (uint32_t)readers.count)
        job_fail(job, pos, CODE_DAMAGED, "the asset has type %u, and the file lists %d", type, readers.count);
    if (strcmp(readers.items[type - 1], "EffectReader") != 0)
        job_fail(job, pos, CODE_OTHER_FORMAT, "this .xnb holds no effect: its asset is for %s",
                 readers.items[type - 1]);
    return read_part(&content, read_u32(&content), "the effect");
}
