#include "document.h"

#include "common/program.h"
#include "files.h"
#include "widgets.h"

#include <effigy/emit.h>
#include <string.h>

static GtkSourceLanguage *language_of(const char *path)
{
    g_autofree char *ending = g_ascii_strdown(ending_of(path), -1);
    bool is_own_name = strcmp(ending, "lua") == 0 || strcmp(ending, "xml") == 0;
    return find_language(is_own_name ? ending : HLSL);
}

Document *document_create(const char *path, const char *text)
{
    Document *document = g_new0(Document, 1);
    document->path = true_path(path);
    document->buffer = gtk_source_buffer_new(NULL);
    gtk_source_buffer_set_language(document->buffer, language_of(path));
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(document->buffer);
    gtk_text_buffer_begin_irreversible_action(buffer);
    gtk_text_buffer_set_text(buffer, text, -1);
    gtk_text_buffer_end_irreversible_action(buffer);
    document->saved_text = g_strdup(text);
    GtkTextIter start;
    gtk_text_buffer_get_start_iter(buffer, &start);
    gtk_text_buffer_place_cursor(buffer, &start);
    return document;
}

static char *decompile(GBytes *bytes, const char *path, efg_log *log)
{
    efg_effect *effect =
        efg_effect_load_memory(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), path, NULL, log);
    efg_blob source = {0};
    char *text = effect && efg_decompile(effect, &source, log) ? readable_text(source.data) : NULL;
    efg_blob_free(&source);
    efg_effect_free(effect);
    return text;
}

/* What the bytes of a file decide. */
typedef struct Version {
    GBytes *bytes;
    char *text; /* null if they are neither text nor a binary effect */
    Encoding encoding;
    bool is_decompiled;
} Version;

static Version read_version(GBytes *bytes, const char *path, efg_log *log)
{
    Version version = {.bytes = bytes};
    version.text = decode_text(bytes, &version.encoding);
    version.is_decompiled = !version.text;
    if (version.is_decompiled)
        version.text = decompile(bytes, path, log);
    return version;
}

/* Takes its text over. */
static void adopt_version(Document *document, Version version)
{
    g_bytes_unref(document->on_disk);
    g_free(document->saved_text);
    document->on_disk = g_bytes_ref(version.bytes);
    document->saved_text = version.text;
    document->encoding = version.encoding;
    document->is_decompiled = version.is_decompiled;
    document->in_conflict = false;
}

Document *document_open(const char *path, efg_log *log)
{
    g_autoptr(GBytes) bytes = read_bytes(path, log);
    Version version = bytes ? read_version(bytes, path, log) : (Version){0};
    if (!version.text)
        return NULL;
    Document *document = document_create(path, version.text);
    adopt_version(document, version);
    return document;
}

void document_free(Document *document)
{
    g_bytes_unref(document->on_disk);
    g_object_unref(document->buffer);
    g_free(document->saved_text);
    g_free(document->path);
    g_free(document);
}

char *document_text(const Document *document)
{
    char *text;
    g_object_get(document->buffer, "text", &text, NULL);
    return text;
}

GBytes *document_bytes(const Document *document)
{
    g_autofree char *text = document_text(document);
    GBytes *bytes = encode_text(text, document->encoding);
    return bytes ? bytes : g_bytes_new(text, strlen(text));
}

bool document_is_edited(const Document *document)
{
    g_autofree char *text = document_text(document);
    return g_strcmp0(text, document->saved_text) != 0;
}

bool document_is_read_only(const Document *document)
{
    return document->on_disk && is_read_only(document->path);
}

bool document_needs_name(const Document *document)
{
    return !document->on_disk || document->is_decompiled || document_is_read_only(document);
}

/* Replaces only the lines between the first difference and the last, so that the cursor and the view stay. */
static void replace_text(Document *document, const char *text)
{
    g_autofree char *old = document_text(document);
    size_t old_end = strlen(old), new_end = strlen(text), start = 0, kept = 0;
    for (size_t i = 0; i < old_end && old[i] == text[i]; i++)
        if (old[i] == '\n')
            start = i + 1;
    for (size_t i = 1; i <= MIN(old_end, new_end) - start && old[old_end - i] == text[new_end - i]; i++)
        if (old[old_end - i] == '\n')
            kept = i - 1;

    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(document->buffer);
    GtkTextIter from, to;
    gtk_text_buffer_get_iter_at_offset(buffer, &from, (int)g_utf8_strlen(old, (gssize)start));
    gtk_text_buffer_get_iter_at_offset(buffer, &to, (int)g_utf8_strlen(old, (gssize)(old_end - kept)));
    gtk_text_buffer_begin_user_action(buffer);
    gtk_text_buffer_delete(buffer, &from, &to);
    gtk_text_buffer_insert(buffer, &from, text + start, (int)(new_end - kept - start));
    gtk_text_buffer_end_user_action(buffer);
}

/* Null if the file is as it was, or gone. */
static GBytes *changed_bytes(const Document *document)
{
    GBytes *bytes = document->on_disk ? read_bytes(document->path, NULL) : NULL;
    if (bytes && g_bytes_equal(bytes, document->on_disk))
        g_clear_pointer(&bytes, g_bytes_unref);
    return bytes;
}

void document_resolve(Document *document, bool keep_edits)
{
    document->in_conflict = false;
    g_autoptr(GBytes) bytes = changed_bytes(document);
    if (!bytes)
        return;
    Version version = read_version(bytes, document->path, NULL);
    if (!version.text) /* perhaps half written, so the text stays as it is */
        version = (Version){bytes, g_strdup(document->saved_text), document->encoding, document->is_decompiled};
    adopt_version(document, version);
    if (!keep_edits)
        replace_text(document, version.text);
}

void document_follow_disk(Document *document)
{
    if (document_is_edited(document)) {
        g_autoptr(GBytes) bytes = changed_bytes(document);
        document->in_conflict = bytes != NULL;
    } else {
        document_resolve(document, false);
    }
}

bool document_save(Document *document, const char *path, efg_log *log)
{
    g_autofree char *target = true_path(path);
    if (strcmp(target, document->path) == 0) {
        document_follow_disk(document);
        if (document->in_conflict)
            return log_error(log, path, "not saved, as it has changed on disk; first choose which version to keep");
    }
    if (is_read_only(target))
        return log_error(log, path, "not saved, as it or its folder is read-only; use Save As");
    g_autofree char *text = document_text(document);
    g_autoptr(GBytes) bytes = encode_text(text, document->encoding);
    if (!bytes)
        return log_error(log, path, "not saved, as the text has a character that the file's encoding, %s, lacks",
                         document->encoding.charset);
    if (!efg_write_file(target, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), log))
        return false;
    adopt_version(document, (Version){bytes, g_steal_pointer(&text), document->encoding, false});
    g_free(document->path);
    document->path = g_steal_pointer(&target);
    return true;
}
