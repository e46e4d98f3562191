#include "assets/words.h"

#include "base/buffer.h"
#include "base/names.h"

#include <limits.h>
#include <stdlib.h>

enum { LONGEST_COMPARED = 64, MOST_SUGGESTED = 3, MOST_LISTED = 16 };

static bool is_blank(char character)
{
    return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

bool is_word(const char *text, const char *word)
{
    while (is_blank(*text))
        text++;
    for (; *word; word++, text++)
        if (ascii_lower(*text) != ascii_lower(*word))
            return false;
    while (is_blank(*text))
        text++;
    return !*text;
}

bool ends_with_word(const char *text, const char *ending)
{
    size_t length = strlen(text), ending_length = strlen(ending);
    return length >= ending_length && same_word(text + length - ending_length, ending);
}

char *trimmed(Arena *arena, const char *text)
{
    text += strspn(text, SPACES);
    size_t length = strlen(text);
    while (length && is_blank(text[length - 1]))
        length--;
    return arena_string(arena, text, length);
}

/* The fewest characters to add, drop or change, whatever their case. */
static int edit_distance(const char *a, const char *b)
{
    int row[LONGEST_COMPARED + 1], length = (int)strnlen(b, LONGEST_COMPARED);
    for (int j = 0; j <= length; j++)
        row[j] = j;
    for (int i = 0; a[i] && i < LONGEST_COMPARED; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            int changed = diagonal + (ascii_lower(a[i]) != ascii_lower(b[j - 1]));
            diagonal = row[j];
            row[j] = MIN(changed, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

/* INT_MAX unless a few slips, or the loss of a part of the name, explain the difference. */
static int nearness(const char *wrong, const char *name)
{
    int distance = edit_distance(wrong, name);
    int length = (int)strnlen(wrong, LONGEST_COMPARED), name_length = (int)strnlen(name, LONGEST_COMPARED);
    bool is_part = distance == abs(length - name_length) && MIN(length, name_length) >= 4;
    return distance <= MAX(length / 3, 2) || is_part ? distance : INT_MAX;
}

static void append_names(Buffer *text, const char *const *names, int count, const char *last_joint)
{
    for (int i = 0; i < count; i++)
        buffer_format(text, "%s'%s'", i == 0 ? "" : i == count - 1 ? last_joint : ", ", names[i]);
}

const char *suggest(Arena *arena, const char *wrong, const char *const *names, int count)
{
    const char *best[MOST_SUGGESTED + 1];
    int distances[MOST_SUGGESTED + 1], found = 0;
    for (int i = 0; i < count; i++) {
        int distance = nearness(wrong, names[i]), at = found;
        if (distance == INT_MAX)
            continue;
        for (; at > 0 && distances[at - 1] > distance; at--) {
            distances[at] = distances[at - 1];
            best[at] = best[at - 1];
        }
        distances[at] = distance;
        best[at] = names[i];
        found = MIN(found + 1, MOST_SUGGESTED);
    }
    Buffer text = {.arena = arena};
    if (found) {
        buffer_text(&text, "; did you mean ");
        append_names(&text, best, found, " or ");
        buffer_char(&text, '?');
    } else if (count) {
        buffer_text(&text, count == 1 ? "; there is " : "; there are ");
        append_names(&text, names, MIN(count, MOST_LISTED), count > MOST_LISTED ? ", " : " and ");
        buffer_text(&text, count > MOST_LISTED ? " and more" : "");
    }
    return buffer_string(&text);
}

SourcePos pos_of_line(const SourceFile *file, int line)
{
    const char *at = file->data, *end = at + file->size;
    for (; line > 1 && at < end; at++)
        line -= *at == '\n' || (*at == '\r' && at[1] != '\n');
    return file->start + (SourcePos)(at + strspn(at, " \t") - file->data);
}
