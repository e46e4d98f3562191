/* What an empty studio offers: a file, a new effect, or one of the examples. */
#include "studio.h"

#include <glob.h>

static void open_example(GtkWidget *button, Studio *studio)
{
    open_file(studio, g_object_get_data(G_OBJECT(button), "path"));
}

static void add_examples(Studio *studio, GtkWidget *box, const char *pattern)
{
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        g_autofree char *name = g_strdup(path + sizeof EXAMPLES_FOLDER);
        name[strcspn(name, "/.")] = 0;
        GtkWidget *button = gtk_button_new_with_label(name);
        g_object_set_data_full(G_OBJECT(button), "path", g_strdup(path), g_free);
        g_signal_connect(button, "clicked", G_CALLBACK(open_example), studio);
        gtk_flow_box_append(GTK_FLOW_BOX(box), with_tip(button, path));
    }
    globfree(&found);
}

static GtkWidget *offer(const char *label, const char *action)
{
    return g_object_new(GTK_TYPE_BUTTON, "label", label, "action-name", action, "hexpand", TRUE, NULL);
}

GtkWidget *welcome_create(Studio *studio)
{
    GtkWidget *examples = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE,
                                       "min-children-per-line", 4, "max-children-per-line", 4, NULL);
    add_examples(studio, examples, EXAMPLES_FOLDER "/*.fx");
    add_examples(studio, examples, EXAMPLES_FOLDER "/*/scene.lua");
    GtkWidget *page = COLUMN(
        styled(gtk_label_new("Effigy Studio"), "title-1"),
        styled(gtk_label_new("Open an effect, a shader, a scene or a texture, or drop one on this window."),
               "dim-label"),
        ROW(styled(offer("Open…", "studio.open"), "suggested-action"),
            offer("New surface effect", "studio.new-surface"), offer("New picture filter", "studio.new-picture")),
        styled(gtk_label_new("Examples"), "heading"), examples);
    g_object_set(page, "spacing", 18, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
    return page;
}
