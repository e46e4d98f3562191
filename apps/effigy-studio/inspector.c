/* The texture inspector. Textures come and go with frames, so they are listed afresh for each use. */
#include "studio.h"

enum { CHANNELS = 4 };

typedef struct Inspector {
    GtkWidget *list, *area, *facts, *texel;
    GtkWidget *channels[CHANNELS], *level, *slice, *low, *high, *marks;
    cairo_surface_t *picture;
    GPtrArray *names, *textures;
    char *chosen; /* its name */
    double pointer[2];
    bool has_pointer;
} Inspector;

/* ---- Which textures there are ---- */

static void list_texture(Inspector *inspector, const char *name, efg_texture *texture)
{
    if (!texture)
        return;
    g_autofree char *readable = readable_text(name);
    char *label = g_strdup(readable);
    for (int number = 2; g_ptr_array_find_with_equal_func(inspector->names, label, g_str_equal, NULL); number++) {
        g_free(label);
        label = g_strdup_printf("%s (%d)", readable, number);
    }
    g_ptr_array_add(inspector->names, label);
    g_ptr_array_add(inspector->textures, texture);
}

static void list_scene(Inspector *inspector, const efg_scene *scene)
{
    efg_scene_target target;
    for (int i = 0; (target = efg_scene_target_at(scene, i)).name; i++)
        list_texture(inspector, target.name, target.texture);
    efg_resources *resources = efg_scene_resources(scene);
    for (efg_resource *resource = NULL; (resource = efg_next_resource(resources, resource));)
        list_texture(inspector, file_name_of(efg_describe_resource(resource).path), efg_resource_texture(resource));
}

static void list_params(Studio *studio, const efg_instance *instance)
{
    const efg_effect *effect = efg_instance_effect(instance);
    for (int i = 0; i < efg_param_count(effect); i++) {
        efg_param param = efg_param_at(effect, i);
        efg_param_info info = efg_describe_param(effect, param);
        for (int element = 0; info.shape == EFG_CLASS_OBJECT && element < MAX(info.elements, 1); element++) {
            efg_param part = info.elements ? efg_element(effect, param, element) : param;
            g_autofree char *name = g_strdup_printf(info.elements ? "%s[%d]" : "%s", info.name, element);
            if (!efg_sampler_texture(effect, part))
                list_texture(studio->inspector, name, texture_of_param(studio, instance, part));
        }
    }
}

/* Gives the chosen one, or else the first; null if there are none. */
static efg_texture *list_textures(Studio *studio)
{
    Inspector *inspector = studio->inspector;
    g_ptr_array_set_size(inspector->names, 0);
    g_ptr_array_set_size(inspector->textures, 0);
    if (describe_stage(studio).scene)
        list_scene(inspector, describe_stage(studio).scene);
    const efg_instance *instance = instance_of(studio, selected_owner(studio));
    if (instance)
        list_params(studio, instance);
    const GPtrArray *images = studio->subject.images;
    for (guint i = 0; images && i < images->len; i++)
        list_texture(inspector, file_name_of(images->pdata[i]), texture_of_file(studio, images->pdata[i]));
    list_texture(inspector, "The frame", studio->stage.frame);

    guint index;
    if (!inspector->chosen ||
        !g_ptr_array_find_with_equal_func(inspector->names, inspector->chosen, g_str_equal, &index))
        index = 0;
    set_choices(inspector->list, inspector->names, (int)index);
    return inspector->textures->len ? inspector->textures->pdata[index] : NULL;
}

/* ---- Showing one ---- */

static double spin_value(GtkWidget *spin)
{
    return gtk_spin_button_get_value(GTK_SPIN_BUTTON(spin));
}

static efg_preview_options read_options(const Inspector *inspector)
{
    efg_preview_options options = {.level = (int)spin_value(inspector->level),
                                   .slice = (int)spin_value(inspector->slice),
                                   .low = (float)spin_value(inspector->low),
                                   .high = (float)spin_value(inspector->high),
                                   .unmarked = !gtk_check_button_get_active(GTK_CHECK_BUTTON(inspector->marks))};
    for (int i = 0; i < CHANNELS; i++)
        options.channels |= (unsigned)gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(inspector->channels[i])) << i;
    if (options.low == options.high)
        options.high += 1;
    return options;
}

static void limit_spin(GtkWidget *spin, int count)
{
    if (gtk_adjustment_get_upper(gtk_spin_button_get_adjustment(GTK_SPIN_BUTTON(spin))) != count - 1)
        gtk_spin_button_set_range(GTK_SPIN_BUTTON(spin), 0, count - 1);
    gtk_widget_set_sensitive(spin, count > 1);
}

static void show_facts(Inspector *inspector, const efg_texture *texture)
{
    static const char *const KINDS[] = {"", " cube", " volume"};
    efg_image image = efg_describe_texture(texture);
    limit_spin(inspector->level, MAX(image.levels, 1));
    int level = (int)spin_value(inspector->level);
    limit_spin(inspector->slice, MAX(image.depth >> level, 1));
    efg_format_info format;
    efg_describe_format(image.format, &format);
    set_label(inspector->facts, "%d×%d%s, %s", MAX(image.width >> level, 1), MAX(image.height >> level, 1),
              KINDS[image.kind], format.name);
}

static void show_texel(Inspector *inspector, efg_texture *texture, efg_rect rect, const efg_preview_options *options)
{
    static const char *const FACES[] = {" of +X", " of −X", " of +Y", " of −Y", " of +Z", " of −Z"};
    efg_texel texel;
    if (inspector->has_pointer &&
        efg_read_texel(texture, rect, options, (int)inspector->pointer[0], (int)inspector->pointer[1], &texel))
        set_label(inspector->texel, "Texel %d, %d%s:  %.4g  %.4g  %.4g  %.4g", texel.x, texel.y,
                  efg_describe_texture(texture).kind == EFG_TEXTURE_CUBE ? FACES[texel.surface.layer] : "",
                  texel.value[0], texel.value[1], texel.value[2], texel.value[3]);
    else
        set_label(inspector->texel, "Point at a texel to read it");
}

static void show(Studio *studio, bool draws)
{
    Inspector *inspector = studio->inspector;
    int width = gtk_widget_get_width(inspector->area), height = gtk_widget_get_height(inspector->area);
    if (!gtk_widget_get_mapped(inspector->area) || !width || !height)
        return;
    efg_texture *texture = list_textures(studio);
    if (draws) {
        g_clear_pointer(&inspector->picture, cairo_surface_destroy);
        gtk_widget_queue_draw(inspector->area);
    }
    if (!texture) {
        set_label(inspector->facts, "There are no textures");
        return;
    }
    show_facts(inspector, texture);
    efg_preview_options options = read_options(inspector);
    efg_rect rect = fit_rect(efg_preview_rect(texture, options.level), width, height);
    if (draws)
        inspector->picture = picture_of_texture(studio, texture, width, height, rect, &options);
    show_texel(inspector, texture, rect, &options);
}

void inspector_refresh(Studio *studio)
{
    show(studio, true);
}

/* ---- From the user ---- */

static void set_range(Inspector *inspector, float low, float high)
{
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(inspector->low), low);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(inspector->high), high);
}

void inspect_texture(Studio *studio, const char *name)
{
    Inspector *inspector = studio->inspector;
    g_free(inspector->chosen);
    inspector->chosen = g_strdup(name);
    set_range(inspector, 0, 1);
    const efg_scene *scene = describe_stage(studio).scene;
    efg_scene_target target;
    for (int i = 0; scene && (target = efg_scene_target_at(scene, i)).name; i++)
        if (g_str_equal(target.name, name))
            set_range(inspector, target.low, target.high);
    show_tab_of(inspector->area);
    refresh_panels(studio);
}

static void on_chosen(void *user, int index)
{
    Studio *studio = user;
    inspect_texture(studio, studio->inspector->names->pdata[index]);
}

static void fit_range(Studio *studio)
{
    efg_texture *texture = list_textures(studio);
    efg_preview_options options = read_options(studio->inspector);
    if (texture && efg_find_range(texture, &options, &options.low, &options.high))
        set_range(studio->inspector, options.low, options.high);
}

static void on_motion(Studio *studio, double x, double y)
{
    Inspector *inspector = studio->inspector;
    inspector->pointer[0] = x;
    inspector->pointer[1] = y;
    inspector->has_pointer = true;
    show(studio, false);
}

static void on_leave(Studio *studio)
{
    studio->inspector->has_pointer = false;
    show(studio, false);
}

/* ---- Widgets ---- */

static gboolean show_briefly(GtkSpinButton *spin)
{
    g_autofree char *text = g_strdup_printf("%g", gtk_spin_button_get_value(spin));
    gtk_editable_set_text(GTK_EDITABLE(spin), text);
    return true;
}

static GtkWidget *spin_create(Studio *studio, const char *name, double limit, double step, double value)
{
    GtkWidget *spin = gtk_spin_button_new(gtk_adjustment_new(value, -limit, limit, step, step, 0), 1, limit ? 6 : 0);
    g_object_set(spin, "name", name, "width-chars", 4, "max-width-chars", 4, "hexpand", TRUE, NULL);
    g_signal_connect(spin, "output", G_CALLBACK(show_briefly), NULL);
    ON(spin, "value-changed", refresh_panels, studio);
    return spin;
}

static GtkWidget *options_create(Studio *studio)
{
    static const char *const LETTERS[CHANNELS] = {"R", "G", "B", "A"};
    Inspector *inspector = studio->inspector;
    GtkWidget *channels = styled(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0), "linked");
    for (int i = 0; i < CHANNELS; i++) {
        inspector->channels[i] = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", LETTERS[i], "active", i < 3, NULL);
        ON(inspector->channels[i], "toggled", refresh_panels, studio);
        gtk_box_append(GTK_BOX(channels), widened(inspector->channels[i]));
    }
    inspector->marks = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", "Mark NaN and ∞", "active", TRUE, NULL);
    ON(inspector->marks, "toggled", refresh_panels, studio);
    GtkWidget *fit = with_tip(gtk_button_new_with_label("Fit range"), "From the least value to the greatest");
    ON(fit, "clicked", fit_range, studio);

    GtkWidget *const cells[][4] = {
        {short_label("Level"), inspector->level = spin_create(studio, "level", 0, 1, 0), short_label("Slice"),
         inspector->slice = spin_create(studio, "slice", 0, 1, 0)},
        {short_label("Black"), inspector->low = spin_create(studio, "low", G_MAXFLOAT, 0.1, 0), short_label("White"),
         inspector->high = spin_create(studio, "high", G_MAXFLOAT, 0.1, 1)},
    };
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 5, "column-spacing", 6, NULL);
    for (int row = 0; row < COUNT_OF(cells); row++)
        for (int column = 0; column < COUNT_OF(cells[row]); column++)
            gtk_grid_attach(grid, cells[row][column], column, row, 1, 1);
    GtkWidget *box = COLUMN(inspector->list, inspector->facts, channels, GTK_WIDGET(grid),
                            ROW(widened(with_tip(inspector->marks, "NaN is magenta, +∞ yellow and −∞ cyan")), fit),
                            inspector->texel);
    g_object_set(box, "spacing", 5, "hexpand", FALSE, NULL);
    return styled(box, "control padded small");
}

static void free_inspector(void *state)
{
    Inspector *inspector = state;
    cairo_surface_destroy(inspector->picture);
    g_ptr_array_unref(inspector->names);
    g_ptr_array_unref(inspector->textures);
    g_free(inspector->chosen);
}

GtkWidget *inspector_create(Studio *studio)
{
    Inspector *inspector = studio->inspector = allocate_part(studio, sizeof *inspector, free_inspector);
    inspector->names = g_ptr_array_new_with_free_func(g_free);
    inspector->textures = g_ptr_array_new();
    inspector->list = choice_list(on_chosen, studio);
    inspector->facts = styled(short_label(""), "dim-label");
    inspector->texel = styled(short_label(""), "numeric");
    g_object_set(inspector->texel, "name", "texel", "max-width-chars", 1, NULL);
    inspector->area = widened(surface_view(&inspector->picture));
    gtk_widget_set_name(inspector->list, "textures");
    gtk_widget_set_name(inspector->area, "preview");
    ON(inspector->area, "resize", refresh_panels, studio);
    ON(inspector->area, "map", refresh_panels, studio);
    GtkEventController *motion = gtk_event_controller_motion_new();
    ON(motion, "motion", on_motion, studio);
    ON(motion, "leave", on_leave, studio);
    gtk_widget_add_controller(inspector->area, motion);
    return ROW(options_create(studio), inspector->area);
}
