#include "base/files.h"

#include "base/confine.h"
#include "base/job.h"
#include "base/log.h"
#include "base/names.h"

#include <errno.h>

enum { MAX_READ_SIZE = 1 << 30 };

/* ---- Layers ---- */

/* Its address marks a reader as a layer. */
static bool open_layer(void *user, const char *path, const void **data, size_t *size)
{
    const FileLayer *layer = user;
    return layer->serve(layer->user, path, data, size);
}

efg_file_reader reader_of_layer(FileLayer *layer)
{
    return (efg_file_reader){.open = open_layer, .user = layer};
}

static const efg_file_reader *under_layers(const efg_file_reader *reader)
{
    while (reader->open == open_layer)
        reader = &((const FileLayer *)reader->user)->under;
    return reader;
}

/* ---- Opening ---- */

static bool borrow(const efg_file_reader *reader, const char *path, OpenFile *file)
{
    char found[LONGEST_PATH];
    if (reader->folders && !confine_by_name(reader->folders, path, found))
        return false;
    if (!reader->open(reader->user, reader->folders ? found : path, &file->data, &file->size))
        return fail_with(ENOENT);
    file->lender = reader->close ? reader : NULL;
    return true;
}

static bool read_disk(const char *path, FileUse use, size_t limit, OpenFile *file)
{
    if (use != FILE_PROBE && !system_read_file(path, limit, use == FILE_READ_ANYTHING, &file->owned))
        return false;
    file->data = file->owned.data;
    file->size = file->owned.size;
    return true;
}

/* Most paths are right as they stand, so the search comes second. */
static bool open_anywhere(char *path, FileUse use, size_t limit, OpenFile *file)
{
    if (use != FILE_PROBE && read_disk(path, use, limit, file))
        return true;
    if (use != FILE_PROBE && (errno == EFBIG || errno == ENOMEM || errno == ENODEV))
        return false;
    return system_find_file(path, &file->steps) && read_disk(path, use, limit, file);
}

/* As far back from their ends as the two name the same things, gives `path` the spelling of `found`. */
static void copy_spelling(char *path, const char *found)
{
    const char *from = found + strlen(found);
    for (char *to = with_slashes(path) + strlen(path); to > path && from > found; *--to = *--from)
        if (ascii_lower(to[-1]) != ascii_lower(from[-1]))
            return;
}

static bool open_confined(const char *const *folders, char *path, FileUse use, size_t limit, OpenFile *file)
{
    char found[LONGEST_PATH];
    if (!confine_on_disk(folders, path, found, &file->steps))
        return false;
    copy_spelling(path, found);
    return read_disk(found, use == FILE_PROBE ? use : FILE_READ, limit, file);
}

static bool open_any_size(const efg_file_reader *reader, char *path, FileUse use, size_t limit, OpenFile *file)
{
    if (reader->open == open_layer)
        return open_layer(reader->user, path, &file->data, &file->size) ||
               open_any_size(&((const FileLayer *)reader->user)->under, path, use == FILE_PROBE ? use : FILE_READ,
                             limit, file);
    if (reader->open)
        return borrow(reader, path, file);
    bool opened = reader->folders ? open_confined(reader->folders, path, use, limit, file)
                                  : open_anywhere(path, use, limit, file);
    if (opened && use != FILE_PROBE && reader->on_read)
        reader->on_read(reader->user, path);
    return opened;
}

bool file_open(const efg_file_reader *reader, char *path, FileUse use, size_t limit, OpenFile *file)
{
    if (!open_any_size(reader, path, use, limit, file))
        return false;
    if (file->size <= limit)
        return true;
    file_close(file);
    return fail_with(EFBIG);
}

void file_close(OpenFile *file)
{
    if (file->lender)
        file->lender->close(file->lender->user, file->data);
    memory_free(&file->owned.allocator, file->owned.data);
    *file = (OpenFile){.owned.allocator = file->owned.allocator};
}

bool file_exists(const efg_file_reader *reader, char *path)
{
    OpenFile file = {0};
    bool exists = file_open(reader, path, FILE_PROBE, SIZE_MAX, &file);
    file_close(&file);
    return exists;
}

bool file_is_allowed(const efg_file_reader *reader, const char *path)
{
    char found[LONGEST_PATH];
    reader = under_layers(reader);
    if (!reader->folders)
        return true;
    if (reader->open)
        return confine_by_name(reader->folders, path, found);
    return confine_on_disk(reader->folders, path, found, &(uint64_t){0}) || (errno != EXDEV && errno != E2BIG);
}

const char *file_fault(int error)
{
    if (error == EXDEV)
        return "it is outside the folders that may be read";
    if (error == E2BIG)
        return "the search for it in other letter cases is past the limit of work";
    return error == ENODEV ? "it is a pipe or a device, not a file" : strerror(error);
}

const char *file_search_note(const efg_file_reader *reader)
{
    return under_layers(reader)->folders ? "; it is missing, or outside the folders that may be read" : "";
}

/* ---- Whole files, for programs ---- */

bool efg_read_file(const char *path, efg_blob *contents, efg_log *log)
{
    char found[LONGEST_PATH];
    OpenFile file = {0};
    bool done = copy_path(found, path) && file_open(&(efg_file_reader){0}, found, FILE_READ, MAX_READ_SIZE, &file);
    *contents = file.owned;
    if (!done && errno == EFBIG)
        log_report(log, EFG_ERROR, NULL, CODE_LIMIT, "'%s' is larger than the limit of 1 GiB", path);
    else if (!done)
        log_report(log, EFG_ERROR, NULL, CODE_CANNOT_READ, "cannot read '%s': %s", path, file_fault(errno));
    return done;
}

bool efg_write_file(const char *path, const void *data, size_t size, efg_log *log)
{
    if (system_write_file(path, data, size))
        return true;
    log_report(log, EFG_ERROR, NULL, CODE_CANNOT_WRITE, "cannot write '%s': %s", path, strerror(errno));
    return false;
}
