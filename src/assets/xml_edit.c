/* Changing an XML file's text in its own style. Expat has passed the text, so tags are known to be well formed. */
#include "assets/codes.h"
#include "assets/words.h"
#include "assets/xml.h"
#include "base/names.h"

#include <iconv.h>
#include <stdlib.h>

enum { LONGEST_INDENT = 80 };

static void replace(XmlEditor *editor, size_t start, size_t end, const char *text)
{
    int order = editor->changes.count;
    LIST_PUSH(&editor->job->scratch, editor->changes, (XmlChange){start, end, text, order});
}

static Buffer converted(Job *job, const char *text, size_t size, const char *encoding)
{
    Buffer result = {.arena = &job->scratch};
    size_t most = size * sizeof(wchar_t), room = most;
    buffer_reserve(&result, most);
    char *from = (char *)text, *to = result.data;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    if (converter == (iconv_t)-1)
        job_fail(job, 0, CODE_CANNOT_WRITE, "this system cannot write %s", encoding);
    iconv(converter, &from, &size, &to, &room);
    iconv_close(converter);
    if (size)
        job_fail(job, 0, CODE_BAD_XML, "XML cannot hold '%.100s', which is not UTF-8", text);
    result.size = most - room;
    return result;
}

const char *xml_escaped(const XmlEditor *editor, const char *text)
{
    static const char *const ENTITIES[] = {['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;", ['"'] = "&quot;"};
    Buffer escaped = {.arena = &editor->job->scratch}, wide = converted(editor->job, text, strlen(text), "WCHAR_T");
    const wchar_t *characters = (const wchar_t *)wide.data;
    for (size_t i = 0; i < wide.size / sizeof *characters; i++) {
        wchar_t character = characters[i];
        size_t length = 1U + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
        if (character < ' ' && !strchr(SPACES, (int)character))
            job_fail(editor->job, 0, CODE_BAD_XML, "XML cannot hold the control character %d", (int)character);
        if (character < COUNT_OF(ENTITIES) && ENTITIES[character])
            buffer_text(&escaped, ENTITIES[character]);
        else if (character < ' ' || (length > 1 && !editor->xml->is_unicode))
            buffer_format(&escaped, "&#%d;", (int)character);
        else
            buffer_bytes(&escaped, text, length);
        text += length;
    }
    return buffer_string(&escaped);
}

void xml_set_attribute(XmlEditor *editor, const XmlElement *element, const char *name, const char *value)
{
    Arena *arena = &editor->job->scratch;
    const char *data = editor->xml->file->data, *old = xml_attribute(element, name);
    if (old == value || (old && value && strcmp(old, value) == 0))
        return;
    const char *quoted = value ? arena_format(arena, "\"%s\"", xml_escaped(editor, value)) : "";
    const char *at = data + element->start + strcspn(data + element->start, SPACES "/>");
    for (const char *word; word = at + strspn(at, SPACES), *word != '/' && *word != '>';) {
        const char *quote = word + strcspn(word, "\"'"), *end = strchr(quote + 1, *quote) + 1;
        if (strcspn(word, SPACES "=") == strlen(name) && starts_with_word(word, name)) {
            replace(editor, (size_t)((value ? quote : at) - data), (size_t)(end - data), quoted);
            return;
        }
        at = end;
    }
    replace(editor, (size_t)(at - data), (size_t)(at - data), arena_format(arena, " %s=%s", name, quoted));
}

/* Where the run of those characters that ends at `offset` starts. */
static size_t back_over(const XmlEditor *editor, size_t offset, const char *characters)
{
    while (offset && strchr(characters, editor->xml->file->data[offset - 1]))
        offset--;
    return offset;
}

static const char *indent_of(const XmlEditor *editor, const XmlElement *element)
{
    size_t start = back_over(editor, element->start, " \t");
    return arena_string(&editor->job->scratch, editor->xml->file->data + start,
                        MIN(element->start - start, LONGEST_INDENT));
}

void xml_append(XmlEditor *editor, const XmlElement *element, const char *lines)
{
    if (!*lines)
        return;
    Arena *arena = &editor->job->scratch;
    const XmlElement *root = editor->xml->root;
    const char *data = editor->xml->file->data, *line_end = strstr(data, "\r\n") ? "\r\n" : "\n";
    const char *step = root->children.count ? indent_of(editor, root->children.items[0]) : "  ";
    const char *indent = element->children.count
                             ? indent_of(editor, element->children.items[element->children.count - 1])
                             : arena_format(arena, "%s%s", indent_of(editor, element), step);
    bool is_empty = element->end == element->inside;
    Buffer text = {.arena = arena};
    buffer_text(&text, is_empty ? ">" : "");
    for (const char *at = lines; *at; at++) {
        if (*at == '\n')
            buffer_format(&text, "%s%s", line_end, indent);
        else if (*at == '\t')
            buffer_text(&text, step);
        else
            buffer_char(&text, *at);
    }
    size_t place = is_empty ? element->end - strlen("/>") : back_over(editor, element->closing, SPACES);
    if (is_empty || place == element->closing)
        buffer_format(&text, "%s%s", line_end, indent_of(editor, element));
    if (is_empty)
        buffer_format(&text, "</%s>", element->name);
    replace(editor, place, is_empty ? element->end : place, buffer_string(&text));
}

void xml_remove(XmlEditor *editor, const XmlElement *element)
{
    replace(editor, back_over(editor, element->start, SPACES), element->end, "");
}

static int compare_changes(const void *first, const void *second)
{
    const XmlChange *a = first, *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return a->end != b->end ? (a->end < b->end ? -1 : 1) : a->order - b->order;
}

Buffer xml_changed_text(XmlEditor *editor)
{
    const SourceFile *file = editor->xml->file;
    if (editor->changes.count)
        qsort(editor->changes.items, (size_t)editor->changes.count, sizeof(XmlChange), compare_changes);
    Buffer text = {.arena = &editor->job->scratch};
    size_t at = 0;
    for (int i = 0; i < editor->changes.count; i++) {
        const XmlChange *change = &editor->changes.items[i];
        buffer_bytes(&text, file->data + at, change->start - at);
        buffer_text(&text, change->text);
        at = change->end;
    }
    buffer_bytes(&text, file->data + at, file->size - at);
    return text;
}

Buffer xml_encoded(const XmlEditor *editor, const Buffer *text)
{
    const char *mark = editor->xml->mark;
    Buffer file = {.arena = &editor->job->scratch}, body = *text;
    if (strlen(mark) == 2)
        body = converted(editor->job, text->data, text->size, *mark == '\xFF' ? "UTF-16LE" : "UTF-16BE");
    buffer_text(&file, mark);
    buffer_bytes(&file, body.data, body.size);
    return file;
}
