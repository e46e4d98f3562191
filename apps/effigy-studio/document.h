/* A source file in the editor, and the rules by which nothing that is typed into it is lost. */
#ifndef STUDIO_DOCUMENT_H
#define STUDIO_DOCUMENT_H

#include "encoding.h"

#include <effigy/base.h>
#include <gtksourceview/gtksource.h>

typedef struct Document {
    char *path; /* a true path */
    GtkSourceBuffer *buffer;
    Encoding encoding;
    GBytes *on_disk;    /* the version that the text came from or was saved as; null for a new effect */
    char *saved_text;   /* that version's. The buffer's own flag would call an older one unedited, after an undo. */
    bool is_decompiled; /* the file is a binary, so the text must be saved under another name */
    bool in_conflict;   /* the file has changed under unsaved edits */
} Document;

/* Null if it cannot be read, or is neither text nor a binary effect. */
Document *document_open(const char *path, efg_log *log);
Document *document_create(const char *path, const char *text);
void document_free(Document *document);

char *document_text(const Document *document);

/* As it would be saved; or in UTF-8, if it cannot be. */
GBytes *document_bytes(const Document *document);
bool document_is_edited(const Document *document);
bool document_is_read_only(const Document *document);
bool document_needs_name(const Document *document);

/* Takes in a change on the disk; with unsaved edits, it notes a conflict instead. */
void document_follow_disk(Document *document);

/* Ends a conflict. Undo brings back edits that lost. */
void document_resolve(Document *document, bool keep_edits);

/* To its own path, where it refuses to write over a version that the user has not seen; or else to another. */
bool document_save(Document *document, const char *path, efg_log *log);

#endif
