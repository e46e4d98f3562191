#include "common/program.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void print_message(const char *severity, const char *format, va_list arguments)
{
    fprintf(stderr, "effigy: %s: ", severity);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void fail(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message("error", format, arguments);
    va_end(arguments);
    exit(status);
}

void warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message("warning", format, arguments);
    va_end(arguments);
}

static char *format_list(const char *format, va_list arguments)
{
    efg_blob text;
    FILE *stream = open_text(&text);
    vfprintf(stream, format, arguments);
    close_text(stream);
    return text.data;
}

char *format_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

bool log_error(efg_log *log, const char *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    efg_log_add(log, &(efg_message){.severity = EFG_ERROR, .code = CODE_COMMAND, .file = file, .text = text});
    free(text);
    return false;
}

void check(bool succeeded, efg_log *log)
{
    fputs(efg_log_text(log), stderr);
    efg_log_free(log);
    if (!succeeded)
        exit(EXIT_BAD_INPUT);
}

static void *require_memory(void *memory)
{
    if (!memory)
        fail(EXIT_BAD_INPUT, "out of memory");
    return memory;
}

void *allocate(size_t count, size_t size)
{
    return require_memory(calloc(count ? count : 1, size));
}

void *append(void *items, int *count, size_t size)
{
    size_t used = (size_t)(*count)++;
    if ((used & (used - 1)) == 0) /* the capacity is the next power of two */
        items = require_memory(realloc(items, (used ? 2 * used : 1) * size));
    memset((char *)items + used * size, 0, size);
    return items;
}

FILE *open_text(efg_blob *blob)
{
    *blob = (efg_blob){0};
    return require_memory(open_memstream(&blob->data, &blob->size));
}

void close_text(FILE *stream)
{
    if (ferror(stream) || fclose(stream) != 0)
        fail(EXIT_BAD_INPUT, "out of memory");
}

bool write_output(const char *path, const efg_blob *contents, efg_log *log)
{
    if (strcmp(path, "-") != 0)
        return efg_write_file(path, contents->data, contents->size, log);
    if (fwrite(contents->data, 1, contents->size, stdout) == contents->size && fflush(stdout) == 0)
        return true;
    return log_error(log, NULL, "cannot write to standard output: %s", strerror(errno));
}

const char *file_name_of(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        if (*path == '/' || *path == '\\')
            name = path + 1;
    return name;
}

const char *ending_of(const char *path)
{
    const char *dot = strrchr(file_name_of(path), '.');
    return dot ? dot + 1 : path + strlen(path);
}
