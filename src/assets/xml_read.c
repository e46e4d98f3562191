/* Building the tree from Expat's events. */
#include "assets/codes.h"
#include "assets/words.h"
#include "assets/xml.h"
#include "base/names.h"

#include <expat.h>
#include <iconv.h>

enum { MAX_XML_SIZE = 16 << 20, MAX_DEPTH = 256, MAX_ELEMENTS = 1 << 18 };

typedef struct Reading {
    Job *job;
    Xml xml;
    XML_Parser parser;
    size_t skipped; /* spaces before the declaration, which XML forbids */
    XmlElement *open;
    int depth, elements;

    /* Of the event in hand. */
    const char *text, **attributes;
    size_t length;
} Reading;

static size_t offset_now(const Reading *reading)
{
    XML_Index index = XML_GetCurrentByteIndex(reading->parser);
    return reading->skipped + (size_t)MAX(index, 0);
}

/* The job must not stop across Expat's own frames, or the parser could not be freed. */
static void handle(Reading *reading, void (*work)(Job *job, void *data))
{
    if (!reading->job->errors && !job_attempt(reading->job, work, reading))
        XML_StopParser(reading->parser, false);
}

static SourcePos pos_now(const Reading *reading)
{
    return reading->xml.file->start + (SourcePos)offset_now(reading);
}

static void open_element(Job *job, void *data)
{
    Reading *reading = data;
    if (++reading->depth > MAX_DEPTH)
        job_fail(job, pos_now(reading), CODE_LIMIT, "elements nest deeper than the limit of %d", MAX_DEPTH);
    if (++reading->elements > MAX_ELEMENTS)
        job_fail(job, pos_now(reading), CODE_LIMIT, "there are more elements than the limit of %d", MAX_ELEMENTS);
    Arena *arena = &job->result;
    const char *name = reading->text, **attributes = reading->attributes;
    int count = 0;
    while (attributes[count])
        count++;
    XmlElement *element = NEW(arena, XmlElement);
    *element = (XmlElement){.name = arena_string(arena, name, strlen(name)),
                            .attributes = NEW_ARRAY(arena, const char *, count + 1),
                            .text = {.arena = arena},
                            .parent = reading->open,
                            .start = offset_now(reading)};
    element->inside = element->start + (size_t)XML_GetCurrentByteCount(reading->parser);
    for (int i = 0; i < count; i++)
        element->attributes[i] = arena_string(arena, attributes[i], strlen(attributes[i]));
    if (reading->open)
        LIST_PUSH(arena, reading->open->children, element);
    else
        reading->xml.root = element;
    reading->open = element;
}

static void on_start(void *user, const char *name, const char **attributes)
{
    Reading *reading = user;
    reading->text = name;
    reading->attributes = attributes;
    handle(reading, open_element);
}

static void on_end(void *user, const char *name)
{
    (void)name;
    Reading *reading = user;
    XmlElement *element = reading->open;
    if (reading->job->errors)
        return;
    bool is_empty = reading->xml.file->data[element->inside - 2] == '/';
    element->closing = is_empty ? element->inside : offset_now(reading);
    element->end = element->closing + (is_empty ? 0 : (size_t)XML_GetCurrentByteCount(reading->parser));
    reading->open = element->parent;
    reading->depth--;
}

static void add_text(Job *job, void *data)
{
    (void)job;
    Reading *reading = data;
    buffer_bytes(&reading->open->text, reading->text, reading->length);
}

static void on_text(void *user, const char *text, int length)
{
    Reading *reading = user;
    reading->text = text;
    reading->length = (size_t)length;
    handle(reading, add_text);
}

static void on_declaration(void *user, const char *version, const char *encoding, int standalone)
{
    (void)version;
    (void)standalone;
    Reading *reading = user;
    reading->xml.is_unicode = *reading->xml.mark || !encoding || starts_with_word(encoding, "utf");
}

static void refuse_doctype(Job *job, void *data)
{
    const Reading *reading = data;
    job_fail(job, pos_now(reading), CODE_BAD_XML, "a DOCTYPE with definitions of its own is not supported");
}

/* Its entities could make elements that have no place in the text. */
static void on_doctype(void *user, const char *name, const char *system_id, const char *public_id, int has_definitions)
{
    (void)name;
    (void)system_id;
    (void)public_id;
    if (has_definitions)
        handle(user, refuse_doctype);
}

/* For code pages of one byte a character, such as Windows-1252. */
static int on_unknown_encoding(void *user, const char *name, XML_Encoding *encoding)
{
    (void)user;
    iconv_t converter = iconv_open("WCHAR_T", name);
    if (converter == (iconv_t)-1)
        return XML_STATUS_ERROR;
    for (int i = 0; i < COUNT_OF(encoding->map); i++) {
        wchar_t character;
        char byte = (char)i, *from = &byte, *to = (char *)&character;
        size_t left = 1, room = sizeof character;
        encoding->map[i] = iconv(converter, &from, &left, &to, &room) == 0 && !room ? (int)character : -1;
    }
    iconv_close(converter);
    return XML_STATUS_OK;
}

static void parse(Job *job, void *data)
{
    Reading *reading = data;
    XML_Parser parser = reading->parser;
    const SourceFile *file = reading->xml.file;
    XML_SetUserData(parser, reading);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    XML_SetXmlDeclHandler(parser, on_declaration);
    XML_SetStartDoctypeDeclHandler(parser, on_doctype);
    XML_SetUnknownEncodingHandler(parser, on_unknown_encoding, NULL);
    if (XML_Parse(parser, file->data + reading->skipped, (int)(file->size - reading->skipped), true) != XML_STATUS_OK &&
        !job->errors)
        job_fail(job, pos_now(reading), CODE_BAD_XML, "this is not valid XML: %s",
                 XML_ErrorString(XML_GetErrorCode(parser)));
}

static const char *mark_at(const char *text)
{
    static const char *const MARKS[] = {"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"};
    for (int i = 0; i < COUNT_OF(MARKS); i++)
        if (strncmp(text, MARKS[i], strlen(MARKS[i])) == 0)
            return MARKS[i];
    return "";
}

Xml xml_read(Job *job, SourceFile *file, const char *mark)
{
    Reading reading = {.job = job,
                       .xml = {.file = file, .mark = mark ? mark : mark_at(file->data), .is_unicode = true}};
    source_use_as_text(job, file);
    if (file->size > MAX_XML_SIZE)
        job_fail(job, 0, CODE_LIMIT, "'%s' is larger than the limit of %d MiB for XML", file->path, MAX_XML_SIZE >> 20);
    reading.skipped = strspn(file->data, SPACES);
    /* Expat would take these for UTF-16, in which the tree could not point into the text. */
    if (*mark_at(file->data + reading.skipped) || memchr(file->data, 0, MIN(file->size, reading.skipped + 2)))
        job_fail(job, file->start, CODE_BAD_XML, "this is not valid XML: UTF-16 must start with one byte order mark");
    reading.parser = XML_ParserCreate(*reading.xml.mark ? "UTF-8" : NULL);
    if (!reading.parser)
        job_fail(job, 0, CODE_OUT_OF_MEMORY, "out of memory");
    job_attempt(job, parse, &reading);
    XML_ParserFree(reading.parser);
    job_stop_on_error(job);
    return reading.xml;
}

const char *xml_attribute(const XmlElement *element, const char *name)
{
    for (const char **attribute = element->attributes; *attribute; attribute += 2)
        if (same_word(attribute[0], name))
            return attribute[1];
    return NULL;
}
