#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>

enum { LONGEST_EXCERPT = 200, REPEAT_WINDOW = 200 };

static void append(efg_log *log, const char *format, ...) PRINTF_LIKE(2, 3);

static void append(efg_log *log, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = memory_resize(&log->allocator, log->text, log->text_size + length + 1);
    if (!text) {
        log->out_of_memory = true;
        return;
    }
    va_start(arguments, format);
    vsnprintf(text + log->text_size, length + 1, format, arguments);
    va_end(arguments);
    log->text = text;
    log->text_size += length;
}

/* The source line, or the part of a long one around the column, and a caret under the column. */
static void append_excerpt(efg_log *log, const SourcePlace *place)
{
    int column = MIN(place->column - 1, place->line_length);
    int first = place->line_length > LONGEST_EXCERPT ? MAX(column - LONGEST_EXCERPT / 2, 0) : 0;
    int length = MIN(place->line_length - first, LONGEST_EXCERPT), indent_length = 0;
    char shown[LONGEST_EXCERPT], indent[LONGEST_EXCERPT];
    for (int i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)place->line_text[first + i];
        shown[i] = (char)(byte < ' ' && byte != '\t' ? ' ' : byte);
        if (first + i < column && (byte & 0xC0) != 0x80) /* a UTF-8 character is one column wide */
            indent[indent_length++] = byte == '\t' ? '\t' : ' ';
    }
    append(log, "%.*s\n%.*s^\n", length, shown, indent_length, indent);
}

static void append_message(efg_log *log, const efg_message *message, const SourcePlace *place)
{
    if (message->file && message->line && message->column)
        append(log, "%s(%d,%d): ", message->file, message->line, message->column);
    else if (message->file && message->line)
        append(log, "%s(%d): ", message->file, message->line);
    else if (message->file && message->column)
        append(log, "%s(byte %d): ", message->file, message->column);
    else if (message->file)
        append(log, "%s: ", message->file);
    append(log, "%s X%04d: %s\n", message->severity == EFG_ERROR ? "error" : "warning", message->code, message->text);
    if (place->line_text)
        append_excerpt(log, place);
}

static bool is_repeat(const efg_log *log, const efg_message *message)
{
    for (int i = MAX(log->count - REPEAT_WINDOW, 0); i < log->count; i++) {
        const efg_message *old = &log->messages[i];
        if (old->severity == message->severity && old->line == message->line && old->column == message->column &&
            strcmp(old->text, message->text) == 0 &&
            strcmp(old->file ? old->file : "", message->file ? message->file : "") == 0)
            return true;
    }
    return false;
}

/* Keeps a copy, whose text and file name share one allocation. */
static bool keep(efg_log *log, efg_message message)
{
    efg_message *messages = memory_resize(&log->allocator, log->messages, (size_t)(log->count + 1) * sizeof message);
    if (!messages)
        return false;
    log->messages = messages;
    size_t text_size = strlen(message.text) + 1, file_size = message.file ? strlen(message.file) + 1 : 0;
    char *strings = memory_resize(&log->allocator, NULL, text_size + file_size);
    if (!strings)
        return false;
    message.text = memcpy(strings, message.text, text_size);
    if (message.file)
        message.file = memcpy(strings + text_size, message.file, file_size);
    messages[log->count++] = message;
    return true;
}

void log_add_at(efg_log *log, efg_severity severity, const SourcePlace *place, int code, const char *text)
{
    efg_message message = {severity, code, place->name, place->line, place->column, text};
    if (!log || is_repeat(log, &message))
        return;
    log->errors += severity == EFG_ERROR;
    if (keep(log, message))
        append_message(log, &message, place);
    else
        log->out_of_memory = true;
}

void log_report(efg_log *log, efg_severity severity, const char *file, int code, const char *format, ...)
{
    char text[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    log_add_at(log, severity, &(SourcePlace){.name = file}, code, text);
}

void efg_log_add(efg_log *log, const efg_message *message)
{
    SourcePlace place = {.name = message->file, .line = message->line, .column = message->column};
    log_add_at(log, message->severity, &place, message->code, message->text);
}

const char *efg_log_text(const efg_log *log)
{
    if (log && log->text)
        return log->text;
    return log && log->out_of_memory ? "error X9000: out of memory\n" : "";
}

void efg_log_free(efg_log *log)
{
    if (!log)
        return;
    for (int i = 0; i < log->count; i++)
        memory_free(&log->allocator, (char *)log->messages[i].text);
    memory_free(&log->allocator, log->messages);
    memory_free(&log->allocator, log->text);
    *log = (efg_log){.allocator = log->allocator};
}
