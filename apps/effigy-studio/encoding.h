/* Between a text file's bytes and the editor's UTF-8, so that a file that is not edited saves as the same bytes. */
#ifndef STUDIO_ENCODING_H
#define STUDIO_ENCODING_H

#include <glib.h>
#include <stdbool.h>

/* Zeros are UTF-8 with no mark, and line ends as they are typed. */
typedef struct Encoding {
    const char *charset, *mark;
    const char *line_end; /* if every line ends alike; otherwise each keeps its own */
} Encoding;

/* Null if the bytes are not text. Free the result. */
char *decode_text(GBytes *bytes, Encoding *encoding);

/* A name or a message, which may quote a source in any of those encodings, as UTF-8. Free the result. */
char *readable_text(const char *text);

/* Null if the text has a character that the encoding lacks. */
GBytes *encode_text(const char *text, Encoding encoding);

#endif
