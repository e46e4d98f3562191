#include "header.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BYTES_PER_LINE = 16, MOST_PER_BYTE = 6, FRAME_SIZE = 64, CODE_OUT_OF_MEMORY = 9000 };

static char *write_comment(char *end, const char *text)
{
    while (*text) {
        int length = (int)strcspn(text, "\r\n");
        end += sprintf(end, "//%s%.*s\n", length ? " " : "", length, text);
        text += length + (text[length] != 0);
    }
    return end;
}

bool write_header(const char *path, const char *name, const char *listing, const void *data, size_t size, efg_log *log)
{
    char *text = malloc((strlen(listing) + size) * MOST_PER_BYTE + strlen(name) + FRAME_SIZE);
    if (!text) {
        efg_log_add(log, &(efg_message){EFG_ERROR, CODE_OUT_OF_MEMORY, .text = "out of memory"});
        return false;
    }
    char *end = write_comment(text, listing);
    end += sprintf(end, "\nconst BYTE %s[] =\n{", name);
    for (size_t i = 0; i < size; i++)
        end += sprintf(end, "%s%4d,", i % BYTES_PER_LINE ? "" : "\n   ", ((const unsigned char *)data)[i]);
    end += sprintf(end, "\n};\n");
    bool written = efg_write_file(path, text, (size_t)(end - text), log);
    free(text);
    return written;
}
