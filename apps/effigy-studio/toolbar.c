/* Above the picture, the choice of technique and mesh; below it, the time and the cost of the frame. */
#include "studio.h"

/* The list of meshes: EFG_AUTOMATIC, each efg_shape, the file that is in use if any, and the choice of another. */
static const char *const SHAPES[] = {"Automatic", "Quad", "Sphere", "Cube", "Torus", "Plane"};

/* Figures that change with every frame are shown no oftener than this. */
enum { STATUS_MICROSECONDS = 250000 };

typedef struct Toolbar {
    GtkWidget *play, *choices, *techniques, *meshes, *status;
    gint64 status_time;
} Toolbar;

static void on_technique(void *user, int index)
{
    Studio *studio = user;
    const efg_effect *effect = efg_instance_effect(describe_stage(studio).instance);
    const char *name = efg_describe_technique(effect, index).name;
    g_free(studio->subject.technique);
    bool is_named = name && *name && efg_find_technique(effect, name) == index;
    studio->subject.technique = is_named ? g_strdup(name) : g_strdup_printf("%d", index);
    studio->stage.is_fresh = true;
    redraw(studio);
}

static void on_mesh(void *user, int index)
{
    Studio *studio = user;
    efg_viewer_settings *settings = &studio->stage.settings;
    if (index < COUNT_OF(SHAPES)) {
        settings->shape = index + EFG_AUTOMATIC;
        settings->model = NULL;
    } else if (index == COUNT_OF(SHAPES) && studio->subject.model) {
        settings->model = studio->subject.model;
    } else {
        choose_file(studio->window, "Choose a Mesh", subject_path(studio), NULL, use_mesh, studio);
    }
    redraw(studio);
}

static void show_choices(Studio *studio, efg_viewer_info info)
{
    const efg_effect *effect = efg_instance_effect(info.instance);
    g_autoptr(GPtrArray) techniques = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < efg_technique_count(effect); i++) {
        const char *name = efg_describe_technique(effect, i).name;
        g_ptr_array_add(techniques, *name ? readable_text(name) : g_strdup_printf("Technique %d", i));
    }
    set_choices(studio->toolbar->techniques, techniques, info.technique);

    g_autoptr(GPtrArray) meshes = g_ptr_array_new();
    for (int i = 0; i < COUNT_OF(SHAPES); i++)
        g_ptr_array_add(meshes, (void *)SHAPES[i]);
    if (studio->subject.model)
        g_ptr_array_add(meshes, studio->subject.model_name);
    g_ptr_array_add(meshes, "From a file…");
    const efg_viewer_settings *settings = &studio->stage.settings;
    set_choices(studio->toolbar->meshes, meshes, settings->model ? COUNT_OF(SHAPES) : settings->shape - EFG_AUTOMATIC);
}

static void show_status(Studio *studio, efg_viewer_info info)
{
    const Stage *stage = &studio->stage;
    g_autoptr(GString) text = g_string_new(NULL);
    if (stage->viewer && stage->pixels) {
        if (can_move(studio))
            g_string_append_printf(text, "%s %.2f s  ·  ", studio->is_playing ? "Time" : "Paused at",
                                   stage->settings.time);
        g_string_append_printf(text, "%d×%d  ·  %s %.1f ms  ·  %d draw%s", cairo_image_surface_get_width(stage->pixels),
                               cairo_image_surface_get_height(stage->pixels), stage->is_draft ? "draft" : "frame",
                               stage->frame_ms, info.draws, info.draws == 1 ? "" : "s");
        if (info.scene)
            g_string_append_printf(text, "  ·  %d of %d objects", efg_scene_counts(info.scene).visible,
                                   efg_scene_counts(info.scene).objects);
        if (stage->settings.fixed_function[EFG_STAGE_VERTEX])
            g_string_append(text, "  ·  no vertex shader");
        if (stage->settings.fixed_function[EFG_STAGE_PIXEL])
            g_string_append(text, "  ·  no pixel shader");
    }
    set_label(studio->toolbar->status, "%s", text->str);
}

void toolbar_refresh(Studio *studio)
{
    Toolbar *toolbar = studio->toolbar;
    efg_viewer_info info = describe_stage(studio);
    const char *icon = studio->is_playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic";
    if (g_strcmp0(icon, gtk_button_get_icon_name(GTK_BUTTON(toolbar->play))) != 0)
        gtk_button_set_icon_name(GTK_BUTTON(toolbar->play), icon);
    gtk_widget_set_visible(toolbar->choices, info.instance != NULL);
    if (info.instance)
        show_choices(studio, info);
    gint64 now = g_get_monotonic_time();
    if (!is_moving(studio) || now - toolbar->status_time > STATUS_MICROSECONDS) {
        toolbar->status_time = now;
        show_status(studio, info);
    }
}

GtkWidget *toolbar_create(Studio *studio, GtkWidget *viewport)
{
    Toolbar *toolbar = studio->toolbar = allocate_part(studio, sizeof *toolbar, NULL);
    toolbar->play = action_button("media-playback-pause-symbolic", "studio.play", "Start or stop (Enter)");
    toolbar->techniques = choice_list(on_technique, studio);
    toolbar->meshes = choice_list(on_mesh, studio);
    gtk_widget_set_name(toolbar->techniques, "techniques");
    gtk_widget_set_name(toolbar->meshes, "meshes");
    toolbar->choices = ROW(styled(short_label("Technique"), "dim-label"), toolbar->techniques,
                           styled(short_label(" Mesh"), "dim-label"), toolbar->meshes);
    GtkWidget *bar =
        styled(ROW(toolbar->play, action_button("media-skip-forward-symbolic", "studio.step", "Step (Space)"),
                   widened(ROW(toolbar->choices)),
                   action_button("camera-photo-symbolic", "studio.screenshot", "Save a screenshot (F12)")),
               "bar");
    toolbar->status = short_label("");
    gtk_widget_set_name(toolbar->status, "status");
    return COLUMN(bar, viewport, styled(toolbar->status, "bar dim-label small numeric"));
}
