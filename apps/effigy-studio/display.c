/* The dialog of display settings. */
#include "studio.h"

enum { SIZE, SAMPLES, API, DEVICE, FIELDS, MOST_CHOICES = 10 };

static const struct {
    const char *name, *label, *choices[MOST_CHOICES];
} FORM[FIELDS] = {
    [SIZE] = {"size",
              "Picture size",
              {"Fit the window", "256x256", "512x512", "640x480", "800x600", "1024x768", "1280x720", "1920x1080"}},
    [SAMPLES] = {"samples", "Multisampling", {"Automatic", "Off", "2 samples", "4 samples", "8 samples"}},
    [API] = {"api", "Interface", {[EFG_API_GL] = "OpenGL 3.3", [EFG_API_GLES] = "OpenGL ES 3.0"}},
    [DEVICE] = {"device", "Device", {"Hardware, if there is any", "Software"}},
};

typedef struct Form {
    Studio *studio;
    GtkDropDown *fields[FIELDS];
} Form;

static void on_response(GtkWindow *dialog, int response, const Form *form)
{
    if (response == GTK_RESPONSE_OK) {
        Display display = {.samples = (1 << gtk_drop_down_get_selected(form->fields[SAMPLES])) / 2,
                           .api = gtk_drop_down_get_selected(form->fields[API]),
                           .software = gtk_drop_down_get_selected(form->fields[DEVICE])};
        char *rest;
        const char *size = gtk_string_object_get_string(gtk_drop_down_get_selected_item(form->fields[SIZE]));
        display.width = (int)strtol(size, &rest, 10);
        display.height = display.width ? (int)strtol(rest + 1, NULL, 10) : 0;
        set_display(form->studio, display);
    }
    gtk_window_destroy(dialog);
}

/* A size from the command line joins the list. */
static void select_size(GtkDropDown *field, Display display)
{
    g_autofree char *size = g_strdup_printf("%dx%d", display.width, display.height);
    guint index = 0;
    while (FORM[SIZE].choices[index] && !g_str_equal(FORM[SIZE].choices[index], size))
        index++;
    if (!FORM[SIZE].choices[index])
        gtk_string_list_append(GTK_STRING_LIST(gtk_drop_down_get_model(field)), size);
    gtk_drop_down_set_selected(field, index);
}

void show_display_settings(Studio *studio)
{
    GtkWidget *dialog = gtk_dialog_new_with_buttons("Display Settings", studio->window,
                                                    GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT, "_Cancel",
                                                    GTK_RESPONSE_CANCEL, "_Apply", GTK_RESPONSE_OK, NULL);
    Form *form = g_new0(Form, 1);
    form->studio = studio;
    g_object_set_data_full(G_OBJECT(dialog), "form", form, g_free);
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 8, "column-spacing", 16, NULL);
    for (int i = 0; i < FIELDS; i++) {
        form->fields[i] = GTK_DROP_DOWN(widened(gtk_drop_down_new_from_strings(FORM[i].choices)));
        gtk_widget_set_name(GTK_WIDGET(form->fields[i]), FORM[i].name);
        gtk_grid_attach(grid, short_label(FORM[i].label), 0, i, 1, 1);
        gtk_grid_attach(grid, GTK_WIDGET(form->fields[i]), 1, i, 1, 1);
    }
    if (studio->display.width)
        select_size(form->fields[SIZE], studio->display);
    gtk_drop_down_set_selected(form->fields[SAMPLES], (guint)g_bit_nth_msf((gulong)studio->display.samples, -1) + 1);
    gtk_drop_down_set_selected(form->fields[API], studio->display.api);
    gtk_drop_down_set_selected(form->fields[DEVICE], studio->display.software);
    if (studio->stage.device) {
        GtkWidget *now = styled(short_label(""), "dim-label");
        set_label(now, "Now drawing with %s", efg_describe_device(studio->stage.device).name);
        gtk_grid_attach(grid, now, 0, FIELDS, 2, 1);
    }
    gtk_box_append(GTK_BOX(gtk_dialog_get_content_area(GTK_DIALOG(dialog))), styled(GTK_WIDGET(grid), "padded"));
    gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_OK);
    g_signal_connect(dialog, "response", G_CALLBACK(on_response), form);
    gtk_window_present(GTK_WINDOW(dialog));
}
