/* The importer's end of the socket, and the files that come through it. */
#include "importer/importer.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct File File;
struct File {
    File *next;
    char *data; /* null if there is no such file */
    size_t size;
    char path[];
};

typedef struct Stream {
    struct aiFile calls;
    const File *file;
    size_t at;
} Stream;

static char unsent[64 << 10];
static size_t unsent_size;
static File *files;

static void flush(void)
{
    for (size_t at = 0; at < unsent_size;) {
        ssize_t sent = write(STDIN_FILENO, unsent + at, unsent_size - at);
        if (sent <= 0)
            _exit(EXIT_FAILURE);
        at += (size_t)sent;
    }
    unsent_size = 0;
}

void send_bytes(const void *data, size_t size)
{
    for (size_t at = 0, part; at < size; at += part) {
        if (unsent_size == sizeof unsent)
            flush();
        part = size - at < sizeof unsent - unsent_size ? size - at : sizeof unsent - unsent_size;
        memcpy(unsent + unsent_size, (const char *)data + at, part);
        unsent_size += part;
    }
}

void send_run(const void *data, size_t size)
{
    send_bytes(&(uint64_t){size}, sizeof(uint64_t));
    send_bytes(data, size);
}

void send_message(ImporterMessage message)
{
    send_bytes(&(uint32_t){message}, sizeof(uint32_t));
}

void finish(void)
{
    flush();
    _exit(EXIT_SUCCESS);
}

void fail(const char *cause)
{
    send_message(IMPORTER_FAILS);
    send_run(cause, strlen(cause));
    finish();
}

void fail_for_memory(void)
{
    send_message(IMPORTER_LACKS_MEMORY);
    finish();
}

void *resize(void *memory, size_t size)
{
    memory = realloc(memory, size + 1);
    if (!memory)
        fail_for_memory();
    return memory;
}

static void receive_bytes(void *data, size_t size)
{
    for (size_t at = 0; at < size;) {
        ssize_t got = read(STDIN_FILENO, (char *)data + at, size - at);
        if (got <= 0)
            _exit(EXIT_FAILURE);
        at += (size_t)got;
    }
}

/* Assimp opens a file many times, and it is asked for once. */
static const File *file_at(const char *path)
{
    for (const File *file = files; file; file = file->next)
        if (strcmp(file->path, path) == 0)
            return file;
    File *file = resize(NULL, sizeof *file + strlen(path) + 1);
    *file = (File){.next = files};
    memcpy(file->path, path, strlen(path) + 1);
    send_message(IMPORTER_WANTS_FILE);
    send_run(path, strlen(path));
    flush();
    uint64_t size;
    receive_bytes(&size, sizeof size);
    if (size != NO_SUCH_FILE) {
        file->size = size;
        file->data = resize(NULL, size);
        receive_bytes(file->data, size);
    }
    return files = file;
}

static size_t read_stream(struct aiFile *calls, char *to, size_t size, size_t count)
{
    Stream *stream = (Stream *)calls;
    size_t left = size ? (stream->file->size - stream->at) / size : 0;
    count = count < left ? count : left;
    if (count)
        memcpy(to, stream->file->data + stream->at, size * count);
    stream->at += size * count;
    return count;
}

static size_t tell_stream(struct aiFile *calls)
{
    return ((Stream *)calls)->at;
}

static size_t measure_stream(struct aiFile *calls)
{
    return ((Stream *)calls)->file->size;
}

static enum aiReturn seek_stream(struct aiFile *calls, size_t offset, enum aiOrigin origin)
{
    Stream *stream = (Stream *)calls;
    size_t at = offset + (origin == aiOrigin_CUR ? stream->at : origin == aiOrigin_END ? stream->file->size : 0);
    if (at > stream->file->size)
        return aiReturn_FAILURE;
    stream->at = at;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_stream(struct aiFileIO *system, const char *path, const char *mode)
{
    (void)system;
    const File *file = *mode == 'r' ? file_at(path) : NULL;
    if (!file || !file->data)
        return NULL;
    Stream *stream = resize(NULL, sizeof *stream);
    *stream = (Stream){
        {.ReadProc = read_stream, .TellProc = tell_stream, .FileSizeProc = measure_stream, .SeekProc = seek_stream},
        .file = file};
    return &stream->calls;
}

static void close_stream(struct aiFileIO *system, struct aiFile *stream)
{
    (void)system;
    free(stream);
}

struct aiFileIO served_files(void)
{
    return (struct aiFileIO){.OpenProc = open_stream, .CloseProc = close_stream};
}
