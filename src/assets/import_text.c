/* Text as Assimp must have it. Left as people save it, some of it would be misread with no message. */
#include "assets/import.h"
#include "assets/words.h"
#include "base/buffer.h"
#include "base/names.h"

/* Assimp passes over a line that is indented, or whose keyword is in capitals. */
static void tidy_obj(Buffer *text, const char *at, const char *end)
{
    while (at += strspn(at, SPACES), at < end) {
        for (; at < end && !strchr(SPACES, *at); at++)
            buffer_char(text, ascii_lower(*at));
        size_t length = MIN(strcspn(at, "\r\n"), (size_t)(end - at));
        buffer_bytes(text, at, length);
        buffer_char(text, '\n');
        at += length + 1;
    }
}

/* Assimp takes the comma of "1,0" for a decimal point. */
static void tidy_x(Buffer *text, const char *at, const char *end)
{
    bool is_quoted = false;
    for (; at < end; at++) {
        is_quoted = *at == '"' ? !is_quoted : is_quoted && *at != '\n';
        buffer_char(text, *at);
        if (*at == ',' && !is_quoted)
            buffer_char(text, ' ');
    }
}

void tidy_text(Job *job, SourceFile *file)
{
    bool is_obj = ends_with_word(file->path, ".obj") || ends_with_word(file->path, ".mtl");
    if (file->is_text || !(is_obj || ends_with_word(file->path, ".x") || ends_with_word(file->path, ".gltf")))
        return;
    source_use_as_text(job, file);
    const char *start = file->data + strspn(file->data, SPACES), *end = file->data + file->size;
    bool is_x = starts_with_word(start, "xof ") && starts_with_word(start + strlen("xof 0303"), "txt");
    if (!is_obj && !is_x)
        return;
    Buffer text = {.arena = &job->result};
    buffer_reserve(&text, file->size + file->size / 4 + SOURCE_PADDING);
    (is_obj ? tidy_obj : tidy_x)(&text, start, end);
    for (size_t i = 0; is_x && i < text.size && i < strlen("xof 0303txt"); i++)
        text.data[i] = ascii_lower(text.data[i]);
    file->size = text.size;
    buffer_bytes(&text, (char[SOURCE_PADDING]){0}, SOURCE_PADDING);
    file->data = text.data;
}
