/* Saving sources, and asking before unsaved edits would be lost. */
#include "studio.h"

#include <unistd.h>

static Document *first_edited(const Studio *studio, bool needs_name)
{
    GPtrArray *documents = open_documents(studio);
    for (guint i = 0; i < documents->len; i++)
        if (document_is_edited(documents->pdata[i]) && document_needs_name(documents->pdata[i]) == needs_name)
            return documents->pdata[i];
    return NULL;
}

bool has_unsaved_edits(const Studio *studio)
{
    return first_edited(studio, false) || first_edited(studio, true);
}

/* Makes the subject follow a document to its new name. */
static void follow_name(char **path, const char *before, const char *after)
{
    if (g_strcmp0(*path, before) == 0) {
        g_free(*path);
        *path = g_strdup(after);
    }
}

void save_shown_as(void *user, const char *path)
{
    Studio *studio = user;
    Document *document = shown_document(studio);
    follow_sources(studio);
    g_autofree char *before = g_strdup(document->path);
    g_autofree char *target = true_path(path);
    const Document *other = find_document(studio, target);
    if (other && other != document) {
        log_error(&studio->log, path, "not saved, as that file is open too; choose another name");
    } else if (document_save(document, path, &studio->log)) {
        files_set_unsaved(studio->files, before, NULL);
        follow_name(&studio->subject.path, before, document->path);
        for (int stage = 0; stage < COUNT_OF(studio->subject.shaders); stage++)
            follow_name(&studio->subject.shaders[stage], before, document->path);
        reload(studio);
    }
    editor_refresh(studio);
    show_messages(studio);
}

void save_as(Studio *studio, Document *document)
{
    show_source(studio, document->path, 0, 0);
    g_autofree char *name = g_filename_display_basename(document->path);
    g_autofree char *suggestion = g_strconcat(name, document->is_decompiled ? ".fx" : "", NULL);
    g_autofree char *at_home = g_build_filename(g_get_home_dir(), name, NULL);
    g_autofree char *folder = g_path_get_dirname(document->path);
    choose_file(studio->window, "Save As", access(folder, W_OK) == 0 ? document->path : at_home, suggestion,
                save_shown_as, studio);
}

static bool save_in_place(Studio *studio, Document *document)
{
    follow_sources(studio); /* or a compile that is due would clear the message of a failure */
    bool saved = document_save(document, document->path, &studio->log);
    if (saved)
        follow_sources(studio);
    else
        show_source(studio, document->path, 0, 0);
    show_messages(studio);
    return saved;
}

/* The shown document is saved even with no edits, if it has no file. */
bool save_all(Studio *studio)
{
    for (Document *document; (document = first_edited(studio, false));)
        if (!save_in_place(studio, document))
            return false;
    Document *nameless = first_edited(studio, true), *shown = shown_document(studio);
    if (!nameless && shown && !shown->on_disk)
        nameless = shown;
    if (nameless) {
        save_as(studio, nameless);
        return false;
    }
    bool is_gone = shown && !shown->is_decompiled && !g_file_test(shown->path, G_FILE_TEST_EXISTS);
    return !is_gone || save_in_place(studio, shown);
}

typedef struct Question {
    Studio *studio;
    void (*proceed)(Studio *studio, const char *text);
    char *text;
} Question;

static void free_question(void *question)
{
    g_free(((Question *)question)->text);
    g_free(question);
}

static void on_answer(GtkWindow *dialog, int response, const Question *question)
{
    gtk_widget_hide(GTK_WIDGET(dialog));
    if (response == GTK_RESPONSE_REJECT || (response == GTK_RESPONSE_ACCEPT && save_all(question->studio)))
        question->proceed(question->studio, question->text);
    gtk_window_destroy(dialog);
}

void confirm_closing(Studio *studio, void (*proceed)(Studio *studio, const char *text), const char *text)
{
    if (!has_unsaved_edits(studio)) {
        proceed(studio, text);
        return;
    }
    GtkWidget *dialog = gtk_message_dialog_new(studio->window, GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT,
                                               GTK_MESSAGE_QUESTION, GTK_BUTTONS_NONE, "Save your edits first?");
    gtk_message_dialog_format_secondary_text(GTK_MESSAGE_DIALOG(dialog), "Edits that are not saved will be lost.");
    gtk_dialog_add_buttons(GTK_DIALOG(dialog), "_Discard", GTK_RESPONSE_REJECT, "_Cancel", GTK_RESPONSE_CANCEL, "_Save",
                           GTK_RESPONSE_ACCEPT, NULL);
    gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_ACCEPT);
    Question *question = g_memdup2(&(Question){studio, proceed, g_strdup(text)}, sizeof *question);
    g_object_set_data_full(G_OBJECT(dialog), "question", question, free_question);
    g_signal_connect(dialog, "response", G_CALLBACK(on_answer), question);
    gtk_window_present(GTK_WINDOW(dialog));
}
