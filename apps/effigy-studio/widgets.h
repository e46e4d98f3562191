/* Short ways to make the widgets and dialogs that several panels use. */
#ifndef STUDIO_WIDGETS_H
#define STUDIO_WIDGETS_H

#include <gtksourceview/gtksource.h>
#include <stdbool.h>

/* Calls `function` with `data` first, so that it can leave out the signal's own arguments. */
#define ON(object, signal, function, data) g_signal_connect_swapped(object, signal, G_CALLBACK(function), data)

/* Boxes of the children that are listed. */
#define ROW(...) box_of(GTK_ORIENTATION_HORIZONTAL, 6, (GtkWidget *[]){__VA_ARGS__, NULL})
#define COLUMN(...) box_of(GTK_ORIENTATION_VERTICAL, 0, (GtkWidget *[]){__VA_ARGS__, NULL})
GtkWidget *box_of(GtkOrientation orientation, int spacing, GtkWidget *const *children);
void empty_box(GtkWidget *box);

/* These give back their widget. */
GtkWidget *styled(GtkWidget *widget, const char *css_classes); /* with spaces between */
GtkWidget *widened(GtkWidget *widget);
GtkWidget *with_tip(GtkWidget *widget, const char *tip);

GtkWidget *scrolled(GtkWidget *child);

/* To the left, and cut short where it lacks room. */
GtkWidget *short_label(const char *text);
void set_label(GtkWidget *label, const char *format, ...) G_GNUC_PRINTF(2, 3);

GtkWidget *action_button(const char *icon, const char *action, const char *tip);

/* Shows whatever surface the variable holds when it is drawn. */
GtkWidget *surface_view(cairo_surface_t **surface);
void on_focus_lost(GtkWidget *widget, GCallback function, void *data);

/* The first adds HLSL to those that GtkSourceView has. */
#define HLSL "effigy-hlsl"
void add_languages(void);
GtkSourceLanguage *find_language(const char *name);

GtkWidget *code_view(const char *name, const char *language); /* to read alone */
void set_code(GtkWidget *view, const char *text);
void use_dark_scheme(GtkSourceBuffer *buffer);

/* For a list of strings, which is left alone if it has these already. */
GtkListItemFactory *label_factory(void);
void set_strings(GtkStringList *model, GPtrArray *names);

/* A drop-down list whose `chosen` is called for the user's choices alone. */
GtkWidget *choice_list(void (*chosen)(void *user, int index), void *user);
void set_choices(GtkWidget *list, GPtrArray *names, int selected);

/* Asks for a file to open, or with a `suggestion` for one to write. `chosen` is not called if the user gives up. */
void choose_file(GtkWindow *parent, const char *title, const char *beside, const char *suggestion,
                 void (*chosen)(void *user, const char *path), void *user);

/* Calls `dropped` with each file that is dropped on the widget. */
void accept_drops(GtkWidget *widget, void (*dropped)(void *user, const char *path), void *user);

#endif
