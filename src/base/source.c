#include "base/source.h"

#include "base/buffer.h"
#include "base/job.h"

#include <errno.h>

static _Noreturn void refuse_size(Job *job, const char *path, size_t limit)
{
    job_fail(job, 0, CODE_LIMIT, "'%s' is larger than the limit of %d MiB", path, (int)(limit >> 20));
}

void job_fail_to_read(Job *job, const char *path)
{
    job_fail(job, 0, CODE_CANNOT_READ, "cannot read '%s': %s", path, file_fault(errno));
}

bool job_open_file(Job *job, char *path, FileUse use, size_t limit)
{
    file_close(&job->file);
    bool opened = file_open(&job->reader, path, use, limit, &job->file);
    job_spend(job, job->file.steps, 0);
    if (opened)
        return true;
    if (errno == ENOMEM)
        longjmp(job->escape, ESCAPE_OUT_OF_MEMORY);
    if (errno == EFBIG)
        refuse_size(job, path, limit);
    if (errno == ENODEV || errno == E2BIG)
        job_fail_to_read(job, path);
    return false;
}

static SourceFile *new_file(Job *job, const char *path, size_t size)
{
    if (size > MAX_FILE_SIZE)
        refuse_size(job, path, MAX_FILE_SIZE);
    const SourceFile *last = job->sources.count ? job->sources.items[job->sources.count - 1] : NULL;
    /* Each file has room to double, which is more than UTF-16 needs to become UTF-8. */
    uint64_t start = last ? last->start + 2 * (uint64_t)last->size + 1 : 1;
    if (start + 2 * (uint64_t)size >= UINT32_MAX)
        job_fail(job, 0, CODE_LIMIT, "with '%s', the files are larger than the limit of 2 GiB in all", path);
    SourceFile *file = NEW(&job->result, SourceFile);
    char *data = arena_take(&job->result, size + SOURCE_PADDING);
    memset(data + size, 0, SOURCE_PADDING);
    *file = (SourceFile){arena_string(&job->result, path, strlen(path)), data, size, .start = (SourcePos)start};
    LIST_PUSH(&job->result, job->sources, file);
    return file;
}

SourceFile *source_add(Job *job, const char *path, const void *data, size_t size)
{
    SourceFile *file = new_file(job, path, size);
    if (size)
        memcpy((char *)file->data, data, size);
    return file;
}

static SourceFile *already_open(const Job *job, const char *path)
{
    const Name *name = names_find(&job->opened_paths, path, strlen(path));
    return name ? job->opened.items[name->id] : NULL;
}

static SourceFile *keep_open_file(Job *job, const char *path)
{
    SourceFile *file = source_add(job, path, job->file.data, job->file.size);
    file->from_file = true;
    names_intern(&job->opened_paths, path, strlen(path));
    LIST_PUSH(&job->scratch, job->opened, file);
    if (job->on_file)
        job->on_file(job->user, file->path);
    return file;
}

static SourceFile *open_source(Job *job, const char *given, FileUse use)
{
    SourceFile *file = already_open(job, given);
    if (file)
        return file;
    char *path = arena_string(&job->scratch, given, strlen(given));
    if (!job_open_file(job, path, use, MAX_FILE_SIZE))
        return NULL;
    file = strcmp(path, given) == 0 ? NULL : already_open(job, path);
    if (!file)
        file = keep_open_file(job, path);
    file_close(&job->file);
    return file;
}

static SourceFile *require_source(Job *job, const char *path, FileUse use)
{
    SourceFile *file = open_source(job, path, use);
    if (!file)
        job_fail_to_read(job, path);
    return file;
}

SourceFile *source_open(Job *job, const char *path)
{
    return open_source(job, path, FILE_READ);
}

SourceFile *source_require(Job *job, const char *path)
{
    return require_source(job, path, FILE_READ);
}

SourceFile *source_require_given(Job *job, const char *path)
{
    return require_source(job, path, FILE_READ_ANYTHING);
}

static void append_utf8(Buffer *text, uint32_t code)
{
    static const unsigned char LEADS[] = {0, 0xC0, 0xE0, 0xF0};
    int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    buffer_char(text, (char)(LEADS[following] | code >> 6 * following));
    while (following--)
        buffer_char(text, (char)(0x80 | (code >> 6 * following & 0x3F)));
}

static uint32_t utf16_unit(const unsigned char *bytes, bool big_endian)
{
    return (uint32_t)(bytes[!big_endian] << 8 | bytes[big_endian]);
}

static void convert_utf16(Job *job, SourceFile *file, bool big_endian)
{
    const unsigned char *bytes = (const unsigned char *)file->data;
    Buffer text = {.arena = &job->result};
    for (size_t at = 2; at + 1 < file->size; at += 2) {
        uint32_t code = utf16_unit(bytes + at, big_endian), next = utf16_unit(bytes + at + 2, big_endian);
        if ((code & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        }
        append_utf8(&text, code);
    }
    file->size = text.size;
    buffer_bytes(&text, (char[SOURCE_PADDING]){0}, SOURCE_PADDING);
    file->data = text.data;
}

void source_use_as_text(Job *job, SourceFile *file)
{
    if (file->is_text)
        return;
    file->is_text = true;
    if (memcmp(file->data, "\xEF\xBB\xBF", 3) == 0) {
        file->data += 3;
        file->size -= 3;
    } else if (memcmp(file->data, "\xFF\xFE", 2) == 0 || memcmp(file->data, "\xFE\xFF", 2) == 0) {
        convert_utf16(job, file, file->data[0] == '\xFE');
    }
}

void source_mark_line(Job *job, SourceFile *file, LineMark mark)
{
    if (!file->marks.count || mark.pos > file->marks.items[file->marks.count - 1].pos)
        LIST_PUSH(&job->result, file->marks, mark);
}

/* Without branches, so that compilers count many bytes at once. */
static int ends_line(const char *at)
{
    return (*at == '\n') | ((*at == '\r') & (at[1] != '\n'));
}

static SourcePlace locate_in_text(const SourceFile *file, SourcePos pos)
{
    LineMark mark = {file->start, file->path, 1};
    for (int i = 0; i < file->marks.count && file->marks.items[i].pos <= pos; i++)
        mark = file->marks.items[i];
    const char *target = file->data + MIN(pos - file->start, file->size), *line = target;
    for (const char *at = file->data + (mark.pos - file->start); at < target; at++)
        mark.line += ends_line(at);
    while (line > file->data && !ends_line(line - 1))
        line--;
    int length = (int)strcspn(line, "\r\n"), steps = file->marks.count + (int)(target - file->data) / 32 + length / 4;
    return (SourcePlace){mark.name, mark.line, (int)(target - line) + 1, line, length, steps};
}

SourcePlace source_locate(const SourceFiles *files, SourcePos pos)
{
    for (int i = files->count - 1; i >= 0; i--) {
        const SourceFile *file = files->items[i];
        if (pos >= file->start)
            return file->is_text ? locate_in_text(file, pos)
                                 : (SourcePlace){.name = file->path, .column = (int)(pos - file->start)};
    }
    return (SourcePlace){0};
}
