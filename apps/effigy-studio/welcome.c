/* What an empty studio offers: a file, a new effect, or one of the examples. */
#include "studio.h"

static void open_example(GtkWidget *button, Studio *studio)
{
    open_file(studio, g_object_get_data(G_OBJECT(button), "path"));
}

/* Found from the program's own folder, so that an installation can be moved. Null if there is none. */
static char *examples_folder(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *own = g_path_get_dirname(program ? program : ".");
    const char *places[] = {BUILT_EXAMPLES, INSTALLED_EXAMPLES};
    for (int i = 0; i < COUNT_OF(places); i++) {
        g_autofree char *folder = g_canonicalize_filename(places[i], own);
        if (g_file_test(folder, G_FILE_TEST_IS_DIR))
            return g_steal_pointer(&folder);
    }
    return NULL;
}

/* An example is an effect, or a folder with a scene. */
static void add_example(Studio *studio, GtkWidget *box, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, g_str_has_suffix(name, ".fx") ? NULL : "scene.lua", NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return;
    g_autofree char *label = g_strndup(name, strcspn(name, "."));
    GtkWidget *button = with_tip(gtk_button_new_with_label(label), path);
    g_object_set_data_full(G_OBJECT(button), "path", g_steal_pointer(&path), g_free);
    g_signal_connect(button, "clicked", G_CALLBACK(open_example), studio);
    gtk_flow_box_append(GTK_FLOW_BOX(box), button);
}

static int compare_names(const void *one, const void *other)
{
    return strcmp(*(char *const *)one, *(char *const *)other);
}

static void add_examples(Studio *studio, GtkWidget *box)
{
    g_autofree char *folder = examples_folder();
    g_autoptr(GDir) entries = folder ? g_dir_open(folder, 0, NULL) : NULL;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    for (guint i = 0; i < names->len; i++)
        add_example(studio, box, folder, names->pdata[i]);
}

static GtkWidget *offer(const char *label, const char *action)
{
    return g_object_new(GTK_TYPE_BUTTON, "label", label, "action-name", action, "hexpand", TRUE, NULL);
}

GtkWidget *welcome_create(Studio *studio)
{
    GtkWidget *examples = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE,
                                       "min-children-per-line", 4, "max-children-per-line", 4, NULL);
    add_examples(studio, examples);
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
