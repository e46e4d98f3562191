#include "document.h"

#include "common/program.h"
#include "files.h"

#include <effigy/emit.h>
#include <string.h>

static GtkSourceLanguage *language_of(const char *path)
{
    g_autofree char *ending = g_ascii_strdown(ending_of(path), -1);
    bool is_own_name = strcmp(ending, "lua") == 0 || strcmp(ending, "xml") == 0;
    /* Cg has HLSL's words. */
    return gtk_source_language_manager_get_language(gtk_source_language_manager_get_default(),
                                                    is_own_name ? ending : "cg");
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
    gtk_text_buffer_set_modified(buffer, false);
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
    char *text = effect && efg_decompile(effect, &source, log) ? g_utf8_make_valid(source.data, -1) : NULL;
    efg_blob_free(&source);
    efg_effect_free(effect);
    return text;
}

/* Fills in all of `version` that the bytes decide, and gives its text. */
static char *read_version(Document *version, GBytes *bytes, const char *path, efg_log *log)
{
    *version = (Document){0};
    char *text = decode_text(bytes, &version->encoding);
    version->is_decompiled = !text;
    return text ? text : decompile(bytes, path, log);
}

static void adopt_version(Document *document, const Document *version, GBytes *bytes)
{
    g_bytes_unref(document->on_disk);
    document->on_disk = g_bytes_ref(bytes);
    document->encoding = version->encoding;
    document->is_decompiled = version->is_decompiled;
    document->in_conflict = false;
}

Document *document_open(const char *path, efg_log *log)
{
    Document version;
    g_autoptr(GBytes) bytes = read_bytes(path, log);
    g_autofree char *text = bytes ? read_version(&version, bytes, path, log) : NULL;
    if (!text)
        return NULL;
    Document *document = document_create(path, text);
    adopt_version(document, &version, bytes);
    return document;
}

void document_free(Document *document)
{
    g_bytes_unref(document->on_disk);
    g_object_unref(document->buffer);
    g_free(document->path);
    g_free(document);
}

char *document_text(const Document *document)
{
    char *text;
    g_object_get(document->buffer, "text", &text, NULL);
    return text;
}

bool document_is_edited(const Document *document)
{
    return gtk_text_buffer_get_modified(GTK_TEXT_BUFFER(document->buffer));
}

bool document_needs_name(const Document *document)
{
    return !document->on_disk || document->is_decompiled;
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
    gtk_text_buffer_set_modified(buffer, false);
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
    Document version;
    g_autofree char *text = read_version(&version, bytes, document->path, NULL);
    adopt_version(document, &version, bytes);
    if (text && !keep_edits)
        replace_text(document, text);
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
    g_autofree char *text = document_text(document);
    g_autoptr(GBytes) bytes = encode_text(text, document->encoding);
    if (!bytes)
        return log_error(log, path, "not saved, as the text has a character that the file's encoding, %s, lacks",
                         document->encoding.charset);
    if (!efg_write_file(target, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), log))
        return false;
    adopt_version(document, &(Document){.encoding = document->encoding}, bytes);
    g_free(document->path);
    document->path = g_steal_pointer(&target);
    gtk_text_buffer_set_modified(GTK_TEXT_BUFFER(document->buffer), false);
    return true;
}
