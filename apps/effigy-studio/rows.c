#include "rows.h"

#include <math.h>

enum { MOST_NUMBERS = 16, THUMBNAIL_SIDE = 40 };
enum { HEADING_HEIGHT = 24 }; /* with its button or without */

struct Row {
    Studio *studio;
    char *path;
    Control control; /* without its texts */
    GtkWidget *widget, *reset;
    GtkWidget *single; /* the switch, the colour, the text or the texture's name */
    GtkWidget *sliders[4], *entries[MOST_NUMBERS];
    GtkWidget *thumbnail;
    cairo_surface_t *picture;
    const efg_texture *pictured;
    int pictured_version;
    float numbers[MOST_NUMBERS]; /* as shown */
    bool is_filled, is_refreshing;
};

static int count_of(const Row *row)
{
    return row->control.rows * row->control.columns;
}

/* ---- From the user ---- */

static void set_row(Row *row, const float *numbers, bool ends_change)
{
    if (row->is_refreshing)
        return;
    if (ends_change)
        end_change(row->studio);
    set_numbers(row->studio, selected_owner(row->studio), row->path, numbers, count_of(row));
    if (ends_change)
        end_change(row->studio);
    row_refresh(row);
}

static void set_one(Row *row, GtkWidget *source, double number, bool ends_change)
{
    float numbers[MOST_NUMBERS];
    memcpy(numbers, row->numbers, sizeof numbers);
    for (int i = 0; i < count_of(row); i++)
        if (source == row->entries[i] || source == row->single || (i < 4 && source == row->sliders[i]))
            numbers[i] = (float)number;
    set_row(row, numbers, ends_change);
}

static void on_slide(GtkWidget *slider, Row *row)
{
    const Control *control = &row->control;
    double step = control->step ? control->step : pow(10, floor(log10(control->high - control->low)) - 3);
    double origin = control->step ? control->low : 0;
    double number = origin + step * round((gtk_range_get_value(GTK_RANGE(slider)) - origin) / step);
    set_one(row, slider, fabs(number) < step / 1000 ? 0 : number, false);
}

/* Each drag, and each key, is a change of its own. */
static gboolean on_slider_event(Row *row, GdkEvent *event)
{
    GdkEventType type = gdk_event_get_event_type(event);
    if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN || type == GDK_KEY_PRESS)
        end_change(row->studio);
    return false;
}

static void on_switch(GtkWidget *toggle, GParamSpec *property G_GNUC_UNUSED, Row *row)
{
    set_one(row, toggle, gtk_switch_get_active(GTK_SWITCH(toggle)), true);
}

static void on_color(Row *row)
{
    GdkRGBA color;
    gtk_color_chooser_get_rgba(GTK_COLOR_CHOOSER(row->single), &color);
    set_row(row, (float[]){color.red, color.green, color.blue, color.alpha}, true);
}

/* What is no number gives way to the value again. */
static void on_typed(GtkWidget *entry)
{
    Row *row = g_object_get_data(G_OBJECT(entry), "row");
    const char *text = gtk_editable_get_text(GTK_EDITABLE(entry));
    if (g_strcmp0(text, g_object_get_data(G_OBJECT(entry), "shown")) == 0)
        return;
    float number;
    row->is_filled = false;
    if (read_numbers(text, &number, 1) == 1)
        set_one(row, entry, number, true);
    else
        row_refresh(row);
}

static void set_alone(Row *row, GVariant *value)
{
    change_one_value(row->studio, selected_owner(row->studio), row->path, value);
}

static void on_reset(Row *row)
{
    set_alone(row, NULL);
}

static void on_texture_dropped(void *user, const char *path)
{
    Row *row = user;
    if (kind_of_file(path) != FILE_TEXTURE)
        open_file(row->studio, path);
    else if (texture_of_file(row->studio, path))
        set_alone(row, g_variant_new_bytestring(path));
    else
        show_messages(row->studio);
}

/* The row may have gone by the time that a file is chosen, so the studio notes which slot it is for. */
static void on_texture_chosen(void *user, const char *path)
{
    Studio *studio = user;
    Row row = {.studio = studio, .path = g_object_get_data(G_OBJECT(studio->window), "slot")};
    on_texture_dropped(&row, path);
}

static void on_texture_clicked(Row *row)
{
    Studio *studio = row->studio;
    g_object_set_data_full(G_OBJECT(studio->window), "slot", g_strdup(row->path), g_free);
    choose_file(studio->window, "Choose a Texture", subject_path(studio), NULL, on_texture_chosen, studio);
}

/* ---- To the user ---- */

static void move_slider(Row *row, GtkRange *slider, float number)
{
    Control *control = &row->control;
    if (control->is_open_ended && (number < (float)control->low || number > (float)control->high)) {
        double reach = pow(10, floor(log10(fabs((double)number))) + 1);
        *(number < 0 ? &control->low : &control->high) = copysign(reach, number);
    }
    gtk_range_set_range(slider, control->low, control->high);
    gtk_range_set_value(slider, number);
}

static void show_numbers(Row *row, const efg_instance *instance, efg_param param)
{
    float numbers[MOST_NUMBERS] = {0};
    efg_get_floats(instance, param, numbers, count_of(row));
    bool is_same = row->is_filled;
    for (int i = 0; i < count_of(row); i++)
        is_same &= numbers[i] == row->numbers[i];
    if (is_same)
        return;
    memcpy(row->numbers, numbers, sizeof numbers);
    row->is_filled = true;
    g_autoptr(GString) all = g_string_new(NULL);
    for (int i = 0; i < count_of(row); i++) {
        g_string_append_printf(all, "%s%.4g", i % row->control.columns ? "   " : i ? "\n" : "", numbers[i]);
        if (i < 4 && row->sliders[i] && isfinite(numbers[i]))
            move_slider(row, GTK_RANGE(row->sliders[i]), numbers[i]);
        if (row->entries[i]) {
            char *text = g_strdup_printf(row->control.is_whole ? "%.0f" : "%.5g", numbers[i]);
            g_object_set_data_full(G_OBJECT(row->entries[i]), "shown", text, g_free);
            gtk_editable_set_text(GTK_EDITABLE(row->entries[i]), text);
        }
    }
    GdkRGBA color = {CLAMP(numbers[0], 0, 1), CLAMP(numbers[1], 0, 1), CLAMP(numbers[2], 0, 1),
                     count_of(row) == 4 ? CLAMP(numbers[3], 0, 1) : 1};
    if (row->control.kind == CONTROL_SWITCH)
        gtk_switch_set_active(GTK_SWITCH(row->single), numbers[0] != 0);
    else if (row->control.kind == CONTROL_COLOR)
        gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(row->single), &color);
    else if (row->control.kind == CONTROL_TEXT)
        set_label(row->single, "%s", all->str);
}

static void show_texture(Row *row, const efg_instance *instance, efg_param param, GVariant *value)
{
    Studio *studio = row->studio;
    const char *path =
        value && g_variant_is_of_type(value, G_VARIANT_TYPE_BYTESTRING) ? g_variant_get_bytestring(value) : NULL;
    efg_texture *texture = param ? texture_of_param(studio, instance, param) : NULL;
    if (!texture && path)
        texture = texture_of_file(studio, path);
    if (!path)
        path = efg_describe_texture_source(efg_instance_effect(instance), param).file;
    set_label(row->single, "%s", path ? file_name_of(path) : "Choose…");
    if (texture == row->pictured && studio->stage.version == row->pictured_version)
        return;
    row->pictured = texture;
    row->pictured_version = studio->stage.version;
    cairo_surface_destroy(row->picture);
    efg_preview_options options = {.channels = EFG_CHANNELS_COLOR};
    row->picture =
        texture ? picture_of_texture(studio, texture, THUMBNAIL_SIDE, THUMBNAIL_SIDE, (efg_rect){0}, &options) : NULL;
    gtk_widget_queue_draw(row->thumbnail);
}

void row_refresh(Row *row)
{
    const char *owner = selected_owner(row->studio);
    const efg_instance *instance = instance_of(row->studio, owner);
    if (!instance || !gtk_widget_get_mapped(row->widget))
        return;
    efg_param param = efg_find_param(efg_instance_effect(instance), row->path);
    GVariant *value = value_of(row->studio, owner, row->path);
    row->is_refreshing = true;
    if (row->control.kind == CONTROL_TEXTURE)
        show_texture(row, instance, param, value);
    else if (count_of(row))
        show_numbers(row, instance, param);
    else
        set_label(row->single, "%s", efg_get_string(instance, param) ? efg_get_string(instance, param) : "");
    row->is_refreshing = false;
    gtk_widget_set_visible(row->reset, value != NULL);
}

/* ---- Widgets ---- */

static GtkWidget *entry_create(Row *row, int index, int characters)
{
    GtkWidget *entry = row->entries[index] =
        g_object_new(GTK_TYPE_ENTRY, "width-chars", characters, "max-width-chars", characters, NULL);
    g_object_set_data(G_OBJECT(entry), "row", row);
    g_signal_connect(entry, "activate", G_CALLBACK(on_typed), NULL);
    on_focus_lost(entry, G_CALLBACK(on_typed), entry);
    return styled(entry, "small");
}

/* So that the wheel scrolls the panel, and changes nothing on its way. */
static void ignore_wheel(GtkWidget *slider)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(slider);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
            gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(controller), GTK_PHASE_NONE);
    }
}

static GtkWidget *sliders_create(Row *row)
{
    const Control *control = &row->control;
    double span = control->high - control->low, step = control->step ? control->step : span / 100;
    GtkWidget *box = COLUMN(NULL);
    for (int i = 0; i < control->columns; i++) {
        GtkWidget *slider = row->sliders[i] =
            gtk_scale_new(GTK_ORIENTATION_HORIZONTAL,
                          gtk_adjustment_new(control->low, control->low, control->high, step, MAX(step, span / 10), 0));
        g_signal_connect(slider, "value-changed", G_CALLBACK(on_slide), row);
        GtkEventController *events = gtk_event_controller_legacy_new();
        gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
        ON(events, "event", on_slider_event, row);
        gtk_widget_add_controller(slider, events);
        ignore_wheel(slider);
        gtk_box_append(GTK_BOX(box), ROW(widened(slider), entry_create(row, i, 6)));
    }
    return box;
}

static GtkWidget *entries_create(Row *row)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 3, "row-spacing", 3,
                                 "hexpand", TRUE, NULL);
    for (int i = 0; i < count_of(row); i++)
        gtk_grid_attach(grid, widened(entry_create(row, i, 2)), i % row->control.columns, i / row->control.columns, 1,
                        1);
    return GTK_WIDGET(grid);
}

static GtkWidget *color_create(Row *row)
{
    row->single = g_object_new(GTK_TYPE_COLOR_BUTTON, "use-alpha", count_of(row) == 4, "show-editor", TRUE, NULL);
    ON(row->single, "color-set", on_color, row);
    return ROW(row->single, entries_create(row));
}

static GtkWidget *texture_create(Row *row)
{
    row->thumbnail = surface_view(&row->picture);
    gtk_widget_set_size_request(row->thumbnail, THUMBNAIL_SIDE, THUMBNAIL_SIDE);
    row->single = short_label("");
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", row->single, "valign", GTK_ALIGN_CENTER, NULL);
    ON(button, "clicked", on_texture_clicked, row);
    GtkWidget *box = ROW(row->thumbnail, widened(with_tip(button, "Choose a file, or drop one here")));
    accept_drops(box, on_texture_dropped, row);
    return box;
}

static GtkWidget *control_create(Row *row)
{
    switch (row->control.kind) {
    case CONTROL_SLIDERS:
        return sliders_create(row);
    case CONTROL_COLOR:
        return color_create(row);
    case CONTROL_NUMBERS:
        return entries_create(row);
    case CONTROL_TEXTURE:
        return texture_create(row);
    case CONTROL_SWITCH:
        row->single = gtk_switch_new();
        g_signal_connect(row->single, "notify::active", G_CALLBACK(on_switch), row);
        return row->single;
    default:
        return row->single = styled(short_label(""), "dim-label small numeric");
    }
}

static void free_row(void *state)
{
    Row *row = state;
    cairo_surface_destroy(row->picture);
    g_free(row->path);
    g_free(row);
}

GtkWidget *row_create(Studio *studio, const char *path, Control control, Row **made)
{
    Row *row = *made = g_memdup2(&(Row){.studio = studio, .path = g_strdup(path), .control = control}, sizeof *row);
    row->control.label = row->control.help = NULL;
    g_autofree char *tip = readable_text(control.help ? control.help : path);
    row->reset = with_tip(action_button("edit-undo-symbolic", NULL, NULL), "Reset to the default");
    ON(row->reset, "clicked", on_reset, row);
    GtkWidget *heading = ROW(widened(with_tip(short_label(control.label), tip)), row->reset);
    gtk_widget_set_size_request(heading, -1, HEADING_HEIGHT);
    GtkWidget *body = control_create(row);
    if (control.kind == CONTROL_SWITCH)
        gtk_box_append(GTK_BOX(heading), body);
    row->widget = styled(COLUMN(heading, control.kind == CONTROL_SWITCH ? NULL : body), "control");
    gtk_widget_set_name(row->widget, path);
    g_object_set_data_full(G_OBJECT(row->widget), "row", row, free_row);
    ON(row->widget, "map", row_refresh, row);
    return row->widget;
}
