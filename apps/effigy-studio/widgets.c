#include "widgets.h"

#include "encoding.h"

GtkWidget *box_of(GtkOrientation orientation, int spacing, GtkWidget *const *children)
{
    GtkWidget *box = gtk_box_new(orientation, spacing);
    for (; *children; children++)
        gtk_box_append(GTK_BOX(box), *children);
    return box;
}

void empty_box(GtkWidget *box)
{
    for (GtkWidget *child; (child = gtk_widget_get_last_child(box));)
        gtk_box_remove(GTK_BOX(box), child);
}

GtkWidget *styled(GtkWidget *widget, const char *css_classes)
{
    g_auto(GStrv) names = g_strsplit(css_classes, " ", -1);
    for (char **name = names; *name; name++)
        gtk_widget_add_css_class(widget, *name);
    return widget;
}

GtkWidget *widened(GtkWidget *widget)
{
    gtk_widget_set_hexpand(widget, true);
    return widget;
}

GtkWidget *with_tip(GtkWidget *widget, const char *tip)
{
    gtk_widget_set_tooltip_text(widget, tip);
    return widget;
}

GtkWidget *scrolled(GtkWidget *child)
{
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", child, "vexpand", TRUE, NULL);
}

GtkWidget *short_label(const char *text)
{
    g_autofree char *valid = readable_text(text);
    return g_object_new(GTK_TYPE_LABEL, "label", valid, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
}

void set_label(GtkWidget *label, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = readable_text(text);
    if (!g_str_equal(valid, gtk_label_get_text(GTK_LABEL(label))))
        gtk_label_set_text(GTK_LABEL(label), valid);
}

GtkWidget *action_button(const char *icon, const char *action, const char *tip)
{
    return g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "action-name", action, "tooltip-text", tip, "has-frame",
                        FALSE, "focus-on-click", FALSE, NULL);
}

/* ---- Code ---- */

void languages_register_resource(void); /* made by the build */

void add_languages(void)
{
    languages_register_resource();
    gtk_source_language_manager_append_search_path(gtk_source_language_manager_get_default(),
                                                   "resource:///effigy/languages/");
}

GtkSourceLanguage *find_language(const char *name)
{
    return gtk_source_language_manager_get_language(gtk_source_language_manager_get_default(), name);
}

void use_dark_scheme(GtkSourceBuffer *buffer)
{
    gtk_source_buffer_set_style_scheme(buffer, gtk_source_style_scheme_manager_get_scheme(
                                                   gtk_source_style_scheme_manager_get_default(), "Adwaita-dark"));
}

GtkWidget *code_view(const char *name, const char *language)
{
    g_autoptr(GtkSourceBuffer) buffer = gtk_source_buffer_new_with_language(find_language(language));
    use_dark_scheme(buffer);
    return g_object_new(GTK_SOURCE_TYPE_VIEW, "name", name, "buffer", buffer, "monospace", TRUE, "editable", FALSE,
                        "cursor-visible", FALSE, "left-margin", 6, "top-margin", 4, "tab-width", 4, NULL);
}

void set_code(GtkWidget *view, const char *text)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    g_autofree char *valid = readable_text(text), *shown = NULL;
    g_object_get(buffer, "text", &shown, NULL);
    if (!g_str_equal(valid, shown))
        gtk_text_buffer_set_text(buffer, valid, -1);
}

/* ---- Choices ---- */

typedef struct Callback {
    void (*with_index)(void *user, int index);
    void (*with_path)(void *user, const char *path);
    void *user;
    bool muted;
} Callback;

/* It lasts as long as the object. */
static Callback *attach(void *object, Callback callback)
{
    Callback *copy = g_memdup2(&callback, sizeof callback);
    g_object_set_data_full(object, "callback", copy, g_free);
    return copy;
}

static void on_selected(GtkDropDown *list, GParamSpec *property G_GNUC_UNUSED, Callback *callback)
{
    guint selected = gtk_drop_down_get_selected(list);
    if (!callback->muted && selected != GTK_INVALID_LIST_POSITION)
        callback->with_index(callback->user, (int)selected);
}

static void make_choice_label(void *user G_GNUC_UNUSED, GtkListItem *item)
{
    gtk_list_item_set_child(item, short_label(""));
}

static void fill_choice_label(void *user G_GNUC_UNUSED, GtkListItem *item)
{
    set_label(gtk_list_item_get_child(item), "%s", gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

GtkListItemFactory *label_factory(void)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(make_choice_label), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(fill_choice_label), NULL);
    return factory;
}

GtkWidget *choice_list(void (*chosen)(void *user, int index), void *user)
{
    GtkWidget *list = gtk_drop_down_new_from_strings((const char *[]){NULL});
    /* A long name is cut short on the button, and whole in the list. */
    g_autoptr(GtkListItemFactory) shortened = label_factory();
    gtk_drop_down_set_list_factory(GTK_DROP_DOWN(list), gtk_drop_down_get_factory(GTK_DROP_DOWN(list)));
    gtk_drop_down_set_factory(GTK_DROP_DOWN(list), shortened);
    g_signal_connect(list, "notify::selected", G_CALLBACK(on_selected),
                     attach(list, (Callback){.with_index = chosen, .user = user}));
    return list;
}

void set_strings(GtkStringList *model, GPtrArray *names)
{
    guint count = g_list_model_get_n_items(G_LIST_MODEL(model));
    bool same = count == names->len;
    g_autofree const char **ended = g_new0(const char *, names->len + 1);
    for (guint i = 0; i < names->len; i++) {
        ended[i] = names->pdata[i];
        same = same && g_str_equal(gtk_string_list_get_string(model, i), ended[i]);
    }
    if (!same)
        gtk_string_list_splice(model, 0, count, ended);
}

void set_choices(GtkWidget *list, GPtrArray *names, int selected)
{
    Callback *callback = g_object_get_data(G_OBJECT(list), "callback");
    callback->muted = true;
    set_strings(GTK_STRING_LIST(gtk_drop_down_get_model(GTK_DROP_DOWN(list))), names);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(list), (guint)selected);
    callback->muted = false;
}

/* ---- Files ---- */

static void give_file(const Callback *callback, GFile *file)
{
    g_autofree char *path = file ? g_file_get_path(file) : NULL;
    if (path)
        callback->with_path(callback->user, path);
}

static void on_file_chosen(GtkFileChooser *dialog, int response, Callback *callback)
{
    g_autoptr(GFile) file = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(dialog) : NULL;
    give_file(callback, file);
    g_object_unref(dialog);
}

void choose_file(GtkWindow *parent, const char *title, const char *beside, const char *suggestion,
                 void (*chosen)(void *user, const char *path), void *user)
{
    GtkFileChooserNative *dialog = gtk_file_chooser_native_new(
        title, parent, suggestion ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
    g_autofree char *name = g_path_get_dirname(beside ? beside : ".");
    g_autoptr(GFile) folder = g_file_new_for_path(name);
    gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(dialog), folder, NULL);
    if (suggestion)
        gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(dialog), suggestion);
    g_signal_connect(dialog, "response", G_CALLBACK(on_file_chosen),
                     attach(dialog, (Callback){.with_path = chosen, .user = user}));
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), true);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

static gboolean on_drop(const Callback *callback, const GValue *value)
{
    for (const GSList *file = g_value_get_boxed(value); file; file = file->next)
        give_file(callback, file->data);
    return true;
}

void accept_drops(GtkWidget *widget, void (*dropped)(void *user, const char *path), void *user)
{
    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    ON(target, "drop", on_drop, attach(target, (Callback){.with_path = dropped, .user = user}));
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(target));
}

/* ---- Others ---- */

static void paint_surface(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cairo, int width G_GNUC_UNUSED,
                          int height G_GNUC_UNUSED, void *user)
{
    cairo_surface_t *const *surface = user;
    if (*surface)
        cairo_set_source_surface(cairo, *surface, 0, 0);
    else
        cairo_set_source_rgb(cairo, 0.11, 0.11, 0.11);
    cairo_paint(cairo);
}

GtkWidget *surface_view(cairo_surface_t **surface)
{
    GtkWidget *area = gtk_drawing_area_new();
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), paint_surface, surface, NULL);
    return area;
}

void on_focus_lost(GtkWidget *widget, GCallback function, void *data)
{
    GtkEventController *focus = gtk_event_controller_focus_new();
    ON(focus, "leave", function, data);
    gtk_widget_add_controller(widget, focus);
}
