#include "encoding.h"

#include <string.h>

typedef struct Candidate {
    Encoding encoding;
    gunichar first, last; /* Western text can be valid in it too, but then has no two of these in a row */
} Candidate;

/* In the order in which they are tried. The last takes any bytes, and gives them back. */
static const Candidate CANDIDATES[] = {
    {.encoding = {"UTF-8", "\xEF\xBB\xBF", NULL}}, {.encoding = {"UTF-16LE", "\xFF\xFE", NULL}},
    {.encoding = {"UTF-16BE", "\xFE\xFF", NULL}},  {.encoding = {"UTF-8", "", NULL}},
    {{"CP932", "", NULL}, 0x3041, 0x30FF},  /* Shift JIS, by its kana */
    {{"GB2312", "", NULL}, 0x4E00, 0x9FFF}, /* by its ideographs */
    {.encoding = {"WINDOWS-1252", "", NULL}},      {.encoding = {"ISO-8859-1", "", NULL}},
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

static bool is_likely(const char *text, const Candidate *candidate)
{
    int run = 0;
    for (; candidate->first && *text && run < 2; text = g_utf8_next_char(text))
        run = g_utf8_get_char(text) >= candidate->first && g_utf8_get_char(text) <= candidate->last ? run + 1 : 0;
    return !candidate->first || run == 2;
}

/* Null unless the text would save as the same bytes. */
static char *decode_as(GBytes *bytes, const Candidate *candidate)
{
    Encoding encoding = candidate->encoding;
    size_t size, skipped = strlen(encoding.mark), length;
    const char *data = g_bytes_get_data(bytes, &size);
    if (skipped && (size < skipped || memcmp(data, encoding.mark, skipped) != 0))
        return NULL;
    g_autofree char *text =
        g_convert(size ? data + skipped : "", (gssize)(size - skipped), "UTF-8", encoding.charset, NULL, &length, NULL);
    if (!text || !g_utf8_validate_len(text, length, NULL) || !is_likely(text, candidate))
        return NULL;
    g_autoptr(GBytes) again = encode_text(text, encoding);
    return again && g_bytes_equal(again, bytes) ? g_steal_pointer(&text) : NULL;
}

char *decode_text(GBytes *bytes, Encoding *encoding)
{
    for (size_t i = 0; i < G_N_ELEMENTS(CANDIDATES); i++) {
        char *text = decode_as(bytes, &CANDIDATES[i]);
        if (text) {
            *encoding = CANDIDATES[i].encoding;
            encoding->line_end = only_line_end(text);
            return text;
        }
    }
    return NULL;
}

char *readable_text(const char *text)
{
    Encoding encoding;
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    char *decoded = g_utf8_validate(text, -1, NULL) ? NULL : decode_text(bytes, &encoding);
    return decoded ? decoded : g_utf8_make_valid(text, -1);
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
    const char *charset = encoding.charset ? encoding.charset : "UTF-8";
    g_autofree char *data = g_convert(lines->str, (gssize)lines->len, charset, "UTF-8", NULL, &size, NULL);
    return data ? g_string_free_to_bytes(g_string_append_len(g_string_new(encoding.mark), data, (gssize)size)) : NULL;
}
