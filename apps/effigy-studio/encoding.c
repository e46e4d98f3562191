#include "encoding.h"

#include <string.h>

/* In the order in which they are tried. The last takes any bytes, and gives them back. */
static const Encoding ENCODINGS[] = {
    {"UTF-8", "\xEF\xBB\xBF", NULL}, {"UTF-16LE", "\xFF\xFE", NULL},
    {"UTF-16BE", "\xFE\xFF", NULL},  {"UTF-8", "", NULL},
    {"WINDOWS-1252", "", NULL},      {"ISO-8859-1", "", NULL},
};

/* The line end that starts here; null if none does. */
static const char *line_end_at(const char *at)
{
    if (*at == '\r')
        return at[1] == '\n' ? "\r\n" : "\r";
    return *at == '\n' ? "\n" : NULL;
}

static const char *only_line_end(const char *text)
{
    const char *found = NULL;
    while ((text = strpbrk(text, "\r\n"))) {
        const char *end = line_end_at(text);
        if (found && strcmp(found, end) != 0)
            return NULL;
        found = end;
        text += strlen(end);
    }
    return found;
}

char *decode_text(GBytes *bytes, Encoding *encoding)
{
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    for (size_t i = 0; i < G_N_ELEMENTS(ENCODINGS); i++) {
        size_t skipped = strlen(ENCODINGS[i].mark), length;
        if (skipped && (size < skipped || memcmp(data, ENCODINGS[i].mark, skipped) != 0))
            continue;
        char *text = g_convert(size ? data + skipped : "", (gssize)(size - skipped), "UTF-8", ENCODINGS[i].charset,
                               NULL, &length, NULL);
        if (text && g_utf8_validate_len(text, length, NULL)) {
            *encoding = ENCODINGS[i];
            encoding->line_end = only_line_end(text);
            return text;
        }
        g_free(text);
    }
    return NULL;
}

GBytes *encode_text(const char *text, Encoding encoding)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    while (*text) {
        const char *end = encoding.line_end ? line_end_at(text) : NULL;
        if (end)
            g_string_append(lines, encoding.line_end);
        else
            g_string_append_c(lines, *text);
        text += end ? strlen(end) : 1;
    }
    size_t size;
    g_autofree char *data = g_convert(lines->str, (gssize)lines->len, encoding.charset ? encoding.charset : "UTF-8",
                                      "UTF-8", NULL, &size, NULL);
    return data ? g_string_free_to_bytes(g_string_append_len(g_string_new(encoding.mark), data, (gssize)size)) : NULL;
}
