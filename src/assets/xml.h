/* An XML file as a tree that points into its text. A change replaces spans of that text, so all else stays as it was
 * written. Names of elements and attributes match in any letter case. */
#ifndef ASSETS_XML_H
#define ASSETS_XML_H

#include "base/buffer.h"
#include "base/job.h"

typedef struct XmlElement XmlElement;

struct XmlElement {
    const char *name;
    const char **attributes; /* names and values in turn, and then null */
    Buffer text;             /* its own character data */
    LIST(XmlElement *) children;
    XmlElement *parent;
    size_t start, inside, closing, end; /* offsets of the two ends of each tag; the last three are equal in <empty/> */
};

typedef struct Xml {
    const SourceFile *file;
    XmlElement *root;
    const char *mark; /* the byte order mark that the file had, or "" */
    bool is_unicode;
} Xml;

/* The tree lies in the job's result. `mark` is null if the file is as it was saved. */
Xml xml_read(Job *job, SourceFile *file, const char *mark);

/* Null if there is none. */
const char *xml_attribute(const XmlElement *element, const char *name);

static inline SourcePos xml_pos(const Xml *xml, const XmlElement *element)
{
    return xml->file->start + (SourcePos)element->start;
}

typedef struct XmlChange {
    size_t start, end;
    const char *text;
    int order;
} XmlChange;

/* Start one with its job and file. What it makes lies in the job's scratch arena. */
typedef struct XmlEditor {
    Job *job;
    const Xml *xml;
    LIST(XmlChange) changes;
} XmlEditor;

/* Text as it may stand in an element or between quotes. Fails if XML cannot hold it. */
const char *xml_escaped(const XmlEditor *editor, const char *text);

/* A null value takes the attribute away. */
void xml_set_attribute(XmlEditor *editor, const XmlElement *element, const char *name, const char *value);

/* Adds markup as the last children, once for an element. Each line starts with '\n', and a tab after that indents it.
 */
void xml_append(XmlEditor *editor, const XmlElement *element, const char *lines);

void xml_remove(XmlEditor *editor, const XmlElement *element);

/* The text with the changes made. */
Buffer xml_changed_text(XmlEditor *editor);

/* Such text as the bytes of a file, in the encoding that it was read in. */
Buffer xml_encoded(const XmlEditor *editor, const Buffer *text);

#endif
