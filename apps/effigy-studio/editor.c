/* The source editor: one view, over whichever of the subject's files is chosen. */
#include "studio.h"

/* After the last key, before compiling. */
enum { TYPING_MS = 120 };

typedef struct Editor {
    GtkWidget *view, *list, *conflict, *note;
    GPtrArray *documents;
    GPtrArray *paths; /* in the list */
    Document *shown;
} Editor;

GPtrArray *open_documents(const Studio *studio)
{
    return studio->editor->documents;
}

Document *shown_document(const Studio *studio)
{
    return studio->editor->shown;
}

Document *find_document(const Studio *studio, const char *path)
{
    const Editor *editor = studio->editor;
    for (guint i = 0; i < editor->documents->len; i++)
        if (g_str_equal(((Document *)editor->documents->pdata[i])->path, path))
            return editor->documents->pdata[i];
    return NULL;
}

static void list_path(Editor *editor, const char *path)
{
    if (kind_of_file(path) == FILE_SOURCE && !g_ptr_array_find_with_equal_func(editor->paths, path, g_str_equal, NULL))
        g_ptr_array_add(editor->paths, g_strdup(path));
}

static void list_files(Studio *studio)
{
    Editor *editor = studio->editor;
    g_ptr_array_set_size(editor->paths, 0);
    g_auto(GStrv) read = studio->files ? files_read_so_far(studio->files) : NULL;
    for (char **path = read; path && *path; path++)
        list_path(editor, *path);
    for (guint i = 0; i < editor->documents->len; i++)
        list_path(editor, ((Document *)editor->documents->pdata[i])->path);

    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    int selected = -1;
    for (guint i = 0; i < editor->paths->len; i++) {
        const Document *document = find_document(studio, editor->paths->pdata[i]);
        g_autofree char *name = g_filename_display_basename(editor->paths->pdata[i]);
        g_ptr_array_add(names, g_strconcat(document && document_is_edited(document) ? "• " : "", name,
                                           document && document->in_conflict ? " (changed on disk)" : "", NULL));
        if (document && document == editor->shown)
            selected = (int)i;
    }
    set_choices(editor->list, names, selected);
}

static const char *note_on(const Document *document)
{
    if (document->is_decompiled)
        return "Decompiled from a binary";
    return document_is_read_only(document) ? "Read-only" : "";
}

void editor_refresh(Studio *studio)
{
    Editor *editor = studio->editor;
    const Document *shown = editor->shown;
    list_files(studio);
    gtk_widget_set_sensitive(editor->view, shown != NULL);
    gtk_widget_set_visible(editor->conflict, shown && shown->in_conflict);
    set_label(editor->note, "%s", shown ? note_on(shown) : "");
    show_title(studio);
    actions_refresh(studio);
}

static void on_typing(Studio *studio)
{
    if (gtk_widget_has_focus(studio->editor->view))
        expect_input(studio);
    follow_soon(studio, TYPING_MS);
}

void add_document(Studio *studio, Document *document)
{
    g_ptr_array_add(studio->editor->documents, document);
    use_dark_scheme(document->buffer);
    mark_document(studio, document);
    ON(document->buffer, "changed", on_typing, studio);
}

void close_documents(Studio *studio)
{
    Editor *editor = studio->editor;
    editor->shown = NULL;
    g_autoptr(GtkSourceBuffer) empty = gtk_source_buffer_new(NULL);
    use_dark_scheme(empty);
    gtk_text_view_set_buffer(GTK_TEXT_VIEW(editor->view), GTK_TEXT_BUFFER(empty));
    g_ptr_array_set_size(editor->documents, 0);
}

static void move_cursor(Editor *editor, int line, int column)
{
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(editor->shown->buffer);
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_line_offset(buffer, &place, line - 1, MAX(column - 1, 0));
    gtk_text_buffer_place_cursor(buffer, &place);
    gtk_text_view_scroll_to_mark(GTK_TEXT_VIEW(editor->view), gtk_text_buffer_get_insert(buffer), 0.2, false, 0, 0);
    gtk_widget_grab_focus(editor->view);
}

void show_source(Studio *studio, const char *path, int line, int column)
{
    Editor *editor = studio->editor;
    g_autofree char *found = true_path(path);
    Document *document = find_document(studio, found);
    if (!document && (document = document_open(found, NULL)))
        add_document(studio, document);
    if (document) {
        editor->shown = document;
        gtk_text_view_set_buffer(GTK_TEXT_VIEW(editor->view), GTK_TEXT_BUFFER(document->buffer));
    }
    editor_refresh(studio);
    if (document && line)
        move_cursor(editor, line, column);
}

static void on_file_chosen(void *user, int index)
{
    Studio *studio = user;
    show_source(studio, studio->editor->paths->pdata[index], 0, 0);
}

static void keep_edits(Studio *studio)
{
    document_resolve(studio->editor->shown, true);
    follow_sources(studio);
}

static void take_disk_version(Studio *studio)
{
    document_resolve(studio->editor->shown, false);
    follow_sources(studio);
}

static GtkWidget *conflict_bar(Studio *studio)
{
    GtkWidget *keep = gtk_button_new_with_label("Keep my edits"), *take = gtk_button_new_with_label("Load from disk");
    ON(keep, "clicked", keep_edits, studio);
    ON(take, "clicked", take_disk_version, studio);
    return styled(ROW(widened(short_label("This file has changed on disk.")), keep, take), "notice");
}

static char *tip_of_mark(GtkSourceMarkAttributes *attributes G_GNUC_UNUSED, GObject *mark)
{
    return g_strdup(g_object_get_data(mark, "text"));
}

static void style_marks(GtkWidget *view, efg_severity severity, GdkRGBA color)
{
    g_autoptr(GtkSourceMarkAttributes) attributes = gtk_source_mark_attributes_new();
    gtk_source_mark_attributes_set_background(attributes, &color);
    gtk_source_mark_attributes_set_icon_name(attributes, SEVERITY_ICONS[severity]);
    g_signal_connect(attributes, "query-tooltip-text", G_CALLBACK(tip_of_mark), NULL);
    gtk_source_view_set_mark_attributes(GTK_SOURCE_VIEW(view), SEVERITY_NAMES[severity], attributes,
                                        severity == EFG_ERROR);
}

static void free_editor(void *state)
{
    Editor *editor = state;
    g_ptr_array_unref(editor->documents);
    g_ptr_array_unref(editor->paths);
}

GtkWidget *editor_create(Studio *studio)
{
    Editor *editor = studio->editor = allocate_part(studio, sizeof *editor, free_editor);
    editor->documents = g_ptr_array_new_with_free_func((GDestroyNotify)document_free);
    editor->paths = g_ptr_array_new_with_free_func(g_free);
    editor->view = code_view("source", HLSL);
    g_object_set(editor->view, "editable", TRUE, "cursor-visible", TRUE, "show-line-numbers", TRUE, "show-line-marks",
                 TRUE, "auto-indent", TRUE, NULL);
    style_marks(editor->view, EFG_ERROR, (GdkRGBA){0.9F, 0.2F, 0.2F, 0.3F});
    style_marks(editor->view, EFG_WARNING, (GdkRGBA){0.9F, 0.7F, 0.2F, 0.15F});
    accept_drops(editor->view, open_file, studio);
    editor->list = with_tip(choice_list(on_file_chosen, studio), "The files that are in use, with their includes");
    editor->note = widened(styled(short_label(""), "dim-label"));
    editor->conflict = conflict_bar(studio);
    GtkWidget *save =
        g_object_new(GTK_TYPE_BUTTON, "label", "Save", "action-name", "studio.save", "focus-on-click", FALSE, NULL);
    return COLUMN(styled(ROW(editor->list, editor->note, save), "bar"), editor->conflict, scrolled(editor->view));
}
