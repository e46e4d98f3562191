/* The window: where each panel stands, and the life of the whole. */
#include "studio.h"

enum { WINDOW_WIDTH = 1440, WINDOW_HEIGHT = 880, SIDEBAR_WIDTH = 290, CODE_WIDTH = 560, TABS_HEIGHT = 270 };

static const char STYLE[] = ".bar { padding: 4px 6px; }"
                            ".padded { padding: 8px 10px; }"
                            ".small { font-size: 90%; }"
                            ".numeric { font-feature-settings: 'tnum'; }"
                            ".notice { background: #7a4a12; color: white; padding: 6px 10px; }"
                            ".entities row { padding: 2px 10px; }"
                            "#viewport { background: #1c1c1c; }"
                            "textview { font-size: 92%; }"
                            ".linked button:checked { background: #15539e; }"
                            "image.error { color: #ff7b63; } image.warning { color: #f8e45c; }"
                            ".control { margin-bottom: 5px; }"
                            ".control entry, .control button, .control spinbutton { min-height: 22px; padding: 0 4px; }"
                            ".control scale { padding: 6px 8px; }"
                            "stackswitcher button { min-height: 22px; min-width: 70px; padding: 1px 6px; }";

bool start_toolkit(void)
{
    /* GTK draws without OpenGL, so that the device's context is the only one, and stays current. */
    g_setenv("GSK_RENDERER", "cairo", true);
    g_setenv("GDK_DEBUG", "gl-disable", false);
    /* Mesa's software renderer then takes about half the time over a new shader, and a third longer over a frame. */
    g_setenv("GALLIVM_PERF", "nopt", false);
    gtk_disable_setlocale(); /* numbers are typed and shown as in HLSL */
    g_set_prgname("effigy-studio");
    if (!gtk_init_check())
        return false;
    gtk_source_init();
    add_languages();
    gtk_window_set_default_icon_name("effigy-studio");
    /* A blinking cursor would keep a paused studio busy. */
    g_object_set(gtk_settings_get_default(), "gtk-application-prefer-dark-theme", TRUE, "gtk-cursor-blink", FALSE,
                 NULL);
    g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
    gtk_css_provider_load_from_data(style, STYLE, -1);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(style),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    return true;
}

typedef struct Part {
    void *state;
    GDestroyNotify clear;
} Part;

void *allocate_part(Studio *studio, size_t size, GDestroyNotify clear)
{
    Part part = {g_malloc0(size), clear};
    g_array_append_val(studio->parts, part);
    return part.state;
}

void show_tab_of(GtkWidget *widget)
{
    while (!GTK_IS_STACK(gtk_widget_get_parent(widget)))
        widget = gtk_widget_get_parent(widget);
    gtk_stack_set_visible_child(GTK_STACK(gtk_widget_get_parent(widget)), widget);
}

void show_title(Studio *studio)
{
    const char *path = subject_path(studio);
    g_autofree char *name = path ? g_filename_display_basename(path) : NULL;
    g_autofree char *title =
        g_strconcat(has_unsaved_edits(studio) ? "• " : "", name ? name : "", name ? " – " : "", "Effigy Studio", NULL);
    gtk_window_set_title(studio->window, title);
    gtk_stack_set_visible_child_name(GTK_STACK(studio->pages), path ? "workspace" : "welcome");
}

void arrange_panels(Studio *studio)
{
    bool has_panels = !studio->is_full_screen, has_view = has_source(studio) || !studio->subject.images;
    gtk_widget_set_visible(studio->menu_bar, has_panels);
    gtk_widget_set_visible(studio->view, has_view);
    gtk_widget_set_visible(studio->sidebar, has_panels && has_view);
    gtk_widget_set_visible(studio->viewport_tabs, has_panels || !has_view);
    gtk_widget_set_visible(gtk_widget_get_first_child(studio->viewport_tabs), has_view); /* the choice of tab */
    gtk_widget_set_visible(studio->code_side, has_panels && (has_view || has_messages(studio)));
}

void show_subject(Studio *studio)
{
    editor_refresh(studio);
    if (!studio->stage.viewer) /* otherwise the first frame does, once the technique is known */
        panel_rebuild(studio);
    show_messages(studio);
    arrange_panels(studio);
    if (studio->stage.is_broken)
        refresh_panels(studio);
    else
        redraw(studio);
}

/* ---- Layout ---- */

/* The side that is not `kept` takes up changes of size. */
static GtkWidget *split(GtkOrientation orientation, GtkWidget *first, GtkWidget *second, GtkWidget *kept, int position)
{
    return g_object_new(GTK_TYPE_PANED, "orientation", orientation, "start-child", first, "end-child", second,
                        "resize-start-child", first != kept, "resize-end-child", second != kept, "shrink-start-child",
                        FALSE, "shrink-end-child", FALSE, "position", position, NULL);
}

static GtkWidget *tabs_create(void)
{
    GtkWidget *stack = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, NULL);
    return COLUMN(styled(g_object_new(GTK_TYPE_STACK_SWITCHER, "stack", stack, "halign", GTK_ALIGN_START, NULL), "bar"),
                  stack);
}

static void add_tab(GtkWidget *tabs, const char *name, GtkWidget *page)
{
    gtk_stack_add_titled(GTK_STACK(gtk_widget_get_last_child(tabs)), page, NULL, name);
}

static GtkWidget *workspace_create(Studio *studio)
{
    int upper_height = WINDOW_HEIGHT - TABS_HEIGHT - 30;
    studio->code_tabs = tabs_create();
    add_tab(studio->code_tabs, "Messages", messages_create(studio));
    add_tab(studio->code_tabs, "Assembly", assembly_create(studio));
    add_tab(studio->code_tabs, "GLSL", glsl_create(studio));
    studio->code_side =
        split(GTK_ORIENTATION_VERTICAL, editor_create(studio), studio->code_tabs, studio->code_tabs, upper_height);

    studio->viewport_tabs = tabs_create();
    add_tab(studio->viewport_tabs, "Textures", inspector_create(studio));
    add_tab(studio->viewport_tabs, "Pixel", probe_create(studio));
    studio->view = toolbar_create(studio, viewport_create(studio));
    GtkWidget *middle =
        split(GTK_ORIENTATION_VERTICAL, studio->view, studio->viewport_tabs, studio->viewport_tabs, upper_height);

    studio->sidebar = COLUMN(entities_create(studio), panel_create(studio));
    GtkWidget *rest =
        split(GTK_ORIENTATION_HORIZONTAL, middle, studio->code_side, NULL, WINDOW_WIDTH - SIDEBAR_WIDTH - CODE_WIDTH);
    return split(GTK_ORIENTATION_HORIZONTAL, studio->sidebar, rest, studio->sidebar, SIDEBAR_WIDTH);
}

/* ---- Life ---- */

static gboolean on_close_request(Studio *studio)
{
    run_action(studio, "quit");
    return true;
}

Studio *studio_create(const Arguments *arguments)
{
    efg_device_options device = device_options(arguments, NULL);
    Display display = {.api = device.api, .software = device.software};
    size_option(arguments, &display.width, &display.height);

    Studio *studio = g_new0(Studio, 1);
    studio->parts = g_array_new(false, false, sizeof(Part));
    studio->display = display;
    studio->is_playing = true;
    studio->window =
        g_object_new(GTK_TYPE_WINDOW, "default-width", WINDOW_WIDTH, "default-height", WINDOW_HEIGHT, NULL);
    values_create(studio);
    studio->menu_bar = menu_bar_create(studio);
    studio->pages = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
    gtk_stack_add_named(GTK_STACK(studio->pages), welcome_create(studio), "welcome");
    gtk_stack_add_named(GTK_STACK(studio->pages), workspace_create(studio), "workspace");
    gtk_window_set_child(studio->window, COLUMN(studio->menu_bar, studio->pages));
    accept_drops(GTK_WIDGET(studio->window), open_file, studio);
    ON(studio->window, "close-request", on_close_request, studio);

    open_arguments(studio, arguments);
    gtk_window_present(studio->window);
    return studio;
}

void studio_free(Studio *studio)
{
    gtk_window_set_focus(studio->window, NULL);
    close_subject(studio);
    efg_device_destroy(studio->stage.device);
    gtk_window_destroy(studio->window);
    for (guint i = 0; i < studio->parts->len; i++) {
        Part part = g_array_index(studio->parts, Part, i);
        if (part.clear)
            part.clear(part.state);
        g_free(part.state);
    }
    g_array_unref(studio->parts);
    efg_log_free(&studio->log);
    g_free(studio);
}
