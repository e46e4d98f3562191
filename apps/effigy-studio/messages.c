/* Errors and warnings since the last load: a list that leads to their places, and marks on their lines. */
#include "studio.h"

enum { MOST_MESSAGES = 100 };

const char *const SEVERITY_NAMES[2] = {"error", "warning"};
const char *const SEVERITY_ICONS[2] = {"dialog-error-symbolic", "dialog-warning-symbolic"};

typedef struct Messages {
    GtkWidget *list;
    efg_log shown; /* a message for each row; files are true paths */
    int visited;   /* the message after the one that was last jumped to */
} Messages;

static void mark_line(Document *document, const efg_message *message)
{
    if (!message->line || g_strcmp0(message->file, document->path) != 0)
        return;
    GtkTextIter line;
    gtk_text_buffer_get_iter_at_line(GTK_TEXT_BUFFER(document->buffer), &line, message->line - 1);
    GtkSourceMark *mark =
        gtk_source_buffer_create_source_mark(document->buffer, NULL, SEVERITY_NAMES[message->severity], &line);
    g_object_set_data_full(G_OBJECT(mark), "text", readable_text(message->text), g_free);
}

void mark_document(Studio *studio, Document *document)
{
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(GTK_TEXT_BUFFER(document->buffer), &start, &end);
    gtk_source_buffer_remove_source_marks(document->buffer, &start, &end, NULL);
    for (int i = 0; i < studio->messages->shown.count; i++)
        mark_line(document, &studio->messages->shown.messages[i]);
}

static void mark_documents(Studio *studio)
{
    GPtrArray *documents = open_documents(studio);
    for (guint i = 0; i < documents->len; i++)
        mark_document(studio, documents->pdata[i]);
}

void clear_messages(Studio *studio)
{
    Messages *messages = studio->messages;
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(GTK_LIST_BOX(messages->list), 0));)
        gtk_list_box_remove(GTK_LIST_BOX(messages->list), GTK_WIDGET(row));
    efg_log_free(&messages->shown);
    messages->visited = 0;
    mark_documents(studio);
}

bool has_messages(const Studio *studio)
{
    return studio->messages->shown.count;
}

static bool is_shown(const Messages *messages, const efg_message *message)
{
    for (int i = 0; i < messages->shown.count; i++) {
        const efg_message *other = &messages->shown.messages[i];
        if (other->line == message->line && g_strcmp0(other->file, message->file) == 0 &&
            g_str_equal(other->text, message->text))
            return true;
    }
    return false;
}

static GtkWidget *line_of(const efg_message *message)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                    "hexpand", TRUE, NULL);
    if (message->file && message->line)
        set_label(label, "%s:%d: %s", file_name_of(message->file), message->line, message->text);
    else if (message->file)
        set_label(label, "%s: %s", file_name_of(message->file), message->text);
    else
        set_label(label, "%s", message->text);
    GtkWidget *icon = gtk_image_new_from_icon_name(SEVERITY_ICONS[message->severity]);
    return styled(ROW(styled(icon, SEVERITY_NAMES[message->severity]), label), "bar");
}

/* For the message that was shown last. Errors stand above warnings. */
static void add_row(Messages *messages, const efg_message *message)
{
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", line_of(message), NULL);
    g_object_set_data(G_OBJECT(row), "index", GINT_TO_POINTER(messages->shown.count - 1));
    gtk_list_box_insert(GTK_LIST_BOX(messages->list), row,
                        message->severity == EFG_ERROR ? messages->shown.errors - 1 : -1);
}

void show_messages(Studio *studio)
{
    Messages *messages = studio->messages;
    int before = messages->shown.count, errors_before = messages->shown.errors;
    for (int i = 0; i < studio->log.count; i++) {
        efg_message message = studio->log.messages[i];
        g_autofree char *path = message.file ? true_path(message.file) : NULL;
        message.file = path;
        int like_it = message.severity == EFG_ERROR ? messages->shown.errors : messages->shown.count;
        if (like_it < MOST_MESSAGES && !is_shown(messages, &message)) {
            efg_log_add(&messages->shown, &message);
            add_row(messages, &message);
        }
    }
    efg_log_free(&studio->log);
    if (messages->shown.count > before) {
        mark_documents(studio);
        arrange_panels(studio);
    }
    if (messages->shown.errors > errors_before)
        show_tab_of(messages->list);
}

static void visit(Studio *studio, int index)
{
    efg_message message = studio->messages->shown.messages[index];
    studio->messages->visited = index + 1;
    if (message.file && message.line)
        show_source(studio, message.file, message.line, message.column);
}

static void on_row_activated(Studio *studio, GtkListBoxRow *row)
{
    visit(studio, GPOINTER_TO_INT(g_object_get_data(G_OBJECT(row), "index")));
}

/* Warnings are visited only when there are no errors. */
void show_next_error(Studio *studio)
{
    const efg_log *shown = &studio->messages->shown;
    for (int i = 0; i < shown->count; i++) {
        int index = (studio->messages->visited + i) % shown->count;
        if (shown->messages[index].line && (!shown->errors || shown->messages[index].severity == EFG_ERROR)) {
            visit(studio, index);
            return;
        }
    }
}

static void free_messages(void *state)
{
    efg_log_free(&((Messages *)state)->shown);
}

GtkWidget *messages_create(Studio *studio)
{
    Messages *messages = studio->messages = allocate_part(studio, sizeof *messages, free_messages);
    messages->list = g_object_new(GTK_TYPE_LIST_BOX, "name", "messages", "selection-mode", GTK_SELECTION_NONE, NULL);
    gtk_list_box_set_placeholder(GTK_LIST_BOX(messages->list),
                                 styled(gtk_label_new("No errors or warnings"), "dim-label"));
    ON(messages->list, "row-activated", on_row_activated, studio);
    return scrolled(messages->list);
}
