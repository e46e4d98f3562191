/* Names as people write them in files. Results lie in the given arena. */
#ifndef ASSETS_WORDS_H
#define ASSETS_WORDS_H

#include "base/source.h"

#define SPACES " \t\r\n"

/* Whether `text` is `word`, but for letter case and spaces around it. */
bool is_word(const char *text, const char *word);

bool ends_with_word(const char *text, const char *ending);
char *trimmed(Arena *arena, const char *text);

/* The end of a message about a wrong name: "; did you mean 'a' or 'b'?", or if none is near, "; there are 'a' and 'b'",
 * or "" if there are no names. */
const char *suggest(Arena *arena, const char *wrong, const char *const *names, int count);

/* Where a line, counted from 1, has its first character that is no space. */
SourcePos pos_of_line(const SourceFile *file, int line);

#endif
