/* Commands. One row declares a command with its place in the menus and its key. */
#include "picture.fx.h"
#include "studio.h"
#include "surface.fx.h"

/* What must be there for a command to be of use. The last two are shaders that can be switched. */
typedef enum Needs { ALWAYS, SUBJECT, PICTURE, EFFECT, SOURCE, VERTICES, PIXELS } Needs;

typedef struct Action {
    const char *menu; /* starts a menu; "" starts a section */
    const char *name, *label;
    const char *key; /* a plain one acts in the viewport alone */
    Needs needs;
    void (*run)(Studio *studio);
    bool (*is_on)(const Studio *studio); /* of a switch */
} Action;

/* ---- Files ---- */

const char *surface_template(void)
{
    return SURFACE_TEMPLATE;
}

static void new_surface(Studio *studio)
{
    confirm_closing(studio, open_template, SURFACE_TEMPLATE);
}

static void new_picture(Studio *studio)
{
    confirm_closing(studio, open_template, PICTURE_TEMPLATE);
}

static void ask_to_open(Studio *studio)
{
    choose_file(studio->window, "Open", subject_path(studio), NULL, open_file, studio);
}

static void save(Studio *studio)
{
    save_all(studio);
}

static void ask_to_save_as(Studio *studio)
{
    save_as(studio, shown_document(studio));
}

static void ask_to_load_preset(Studio *studio)
{
    choose_file(studio->window, "Load Preset", subject_path(studio), NULL, load_preset, studio);
}

static void ask_to_write(Studio *studio, const char *title, const char *ending,
                         void (*write)(void *studio, const char *path))
{
    g_autofree char *name = g_filename_display_basename(subject_path(studio));
    g_autofree char *suggestion = g_strdup_printf("%.*s%s", (int)strcspn(name, "."), name, ending);
    choose_file(studio->window, title, subject_path(studio), suggestion, write, studio);
}

static void ask_to_save_preset(Studio *studio)
{
    ask_to_write(studio, "Save Preset", "-preset.xml", save_preset);
}

static void ask_for_screenshot(Studio *studio)
{
    ask_to_write(studio, "Save Screenshot", "-screenshot.png", save_screenshot);
}

static void close_now(Studio *studio, const char *text G_GNUC_UNUSED)
{
    close_subject(studio);
}

static void ask_to_close(Studio *studio)
{
    confirm_closing(studio, close_now, NULL);
}

static void quit_now(Studio *studio, const char *text G_GNUC_UNUSED)
{
    studio->is_closed = true;
}

static void quit(Studio *studio)
{
    confirm_closing(studio, quit_now, NULL);
}

/* ---- The view ---- */

static bool has_vertex_shader(const Studio *studio)
{
    return !studio->stage.settings.fixed_function[EFG_STAGE_VERTEX];
}

static bool has_pixel_shader(const Studio *studio)
{
    return !studio->stage.settings.fixed_function[EFG_STAGE_PIXEL];
}

static bool is_playing(const Studio *studio)
{
    return studio->is_playing;
}

static bool is_full_screen(const Studio *studio)
{
    return studio->is_full_screen;
}

static void switch_vertex_shader(Studio *studio)
{
    studio->stage.settings.fixed_function[EFG_STAGE_VERTEX] ^= true;
    set_shader_switches(studio, EFG_STAGE_VERTEX);
    redraw(studio);
}

static void switch_pixel_shader(Studio *studio)
{
    studio->stage.settings.fixed_function[EFG_STAGE_PIXEL] ^= true;
    set_shader_switches(studio, EFG_STAGE_PIXEL);
    redraw(studio);
}

static void start_or_stop(Studio *studio)
{
    studio->is_playing ^= true;
    redraw(studio);
}

static void switch_full_screen(Studio *studio)
{
    studio->is_full_screen ^= true;
    arrange_panels(studio);
    g_object_set(studio->window, "fullscreened", studio->is_full_screen, NULL);
    focus_viewport(studio);
}

static void reset_view(Studio *studio)
{
    studio->stage.settings.has_camera = false;
    studio->stage.has_settings = false;
    reload(studio);
}

/* clang-format off */
static const Action ACTIONS[] = {
    {"_File",       "new-surface",   "New Surface Effect", "<Control>n",        ALWAYS,  new_surface,        NULL},
    {NULL,          "new-picture",   "New Picture Filter", NULL,                ALWAYS,  new_picture,        NULL},
    {NULL,          "open",          "Open…",              "<Control>o",        ALWAYS,  ask_to_open,        NULL},
    {"",            "save",          "Save",               "<Control>s",        SOURCE,  save,               NULL},
    {NULL,          "save-as",       "Save As…",           "<Control><Shift>s", SOURCE,  ask_to_save_as,     NULL},
    {NULL,          "screenshot",    "Save Screenshot…",   "F12",               PICTURE, ask_for_screenshot, NULL},
    {"",            "close",         "Close",              "<Control>w",        SUBJECT, ask_to_close,       NULL},
    {NULL,          "quit",          "Quit",               "Escape",            ALWAYS,  quit,               NULL},
    {"_Parameters", "undo",          "Undo Change",        "<Control>z",        SUBJECT, undo_value,         NULL},
    {NULL,          "redo",          "Redo Change",        "<Control><Shift>z", SUBJECT, redo_value,         NULL},
    {NULL,          "reset",         "Reset All",          NULL,                SUBJECT, reset_values,       NULL},
    {"",            "load-preset",   "Load Preset…",       NULL,                EFFECT,  ask_to_load_preset, NULL},
    {NULL,          "save-preset",   "Save Preset…",       NULL,                EFFECT,  ask_to_save_preset, NULL},

    {"_View", "vertex-shader", "Vertex Shader",     "v",           VERTICES, switch_vertex_shader,  has_vertex_shader},
    {NULL,    "pixel-shader",  "Pixel Shader",      "p",           PIXELS,   switch_pixel_shader,   has_pixel_shader},
    {"",      "play",          "Play",              "Return",      PICTURE,  start_or_stop,         is_playing},
    {NULL,    "step",          "Step",              "space",       PICTURE,  step_time,             NULL},
    {NULL,    "reset-view",    "Reset View",        "Home",        PICTURE,  reset_view,            NULL},
    {"",      "next-error",    "Next Error",        "F8",          SUBJECT,  show_next_error,       NULL},
    {"",      "display",       "Display Settings…", "F2",          ALWAYS,   show_display_settings, NULL},
    {NULL,    "full-screen",   "Full Screen",       "<Alt>Return", ALWAYS,   switch_full_screen,    is_full_screen},
};
/* clang-format on */

/* ---- Menus and keys ---- */

static bool is_met(const Studio *studio, Needs needs)
{
    const bool met[] = {[ALWAYS] = true,
                        [SUBJECT] = subject_path(studio),
                        [PICTURE] = studio->stage.viewer,
                        [EFFECT] = describe_stage(studio).instance && studio->subject.path,
                        [SOURCE] = shown_document(studio),
                        [VERTICES] = has_shader_switch(studio, EFG_STAGE_VERTEX),
                        [PIXELS] = has_shader_switch(studio, EFG_STAGE_PIXEL)};
    return met[needs];
}

void actions_refresh(Studio *studio)
{
    for (const Action *row = ACTIONS; row < ACTIONS + COUNT_OF(ACTIONS); row++) {
        GSimpleAction *action = G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(studio->actions), row->name));
        g_simple_action_set_enabled(action, is_met(studio, row->needs));
        if (row->is_on)
            g_simple_action_set_state(action, g_variant_new_boolean(row->is_on(studio)));
    }
}

static void activate(GSimpleAction *action, GVariant *parameter G_GNUC_UNUSED, Studio *studio)
{
    const Action *row = g_object_get_data(G_OBJECT(action), "row");
    row->run(studio);
    actions_refresh(studio);
}

void run_action(Studio *studio, const char *name)
{
    g_action_group_activate_action(studio->actions, name, NULL);
}

/* It has a modifier, or is a function key. */
static bool acts_anywhere(const char *key)
{
    return *key == '<' || *key == 'F';
}

static void add_key(GtkWidget *widget, const char *key, const char *name, GtkPropagationPhase phase)
{
    g_autofree char *action = g_strconcat("studio.", name, NULL);
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(keys, phase);
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(key), gtk_named_action_new(action)));
    gtk_widget_add_controller(widget, keys);
}

void add_viewport_keys(GtkWidget *viewport)
{
    for (const Action *row = ACTIONS; row < ACTIONS + COUNT_OF(ACTIONS); row++)
        if (row->key && !acts_anywhere(row->key))
            add_key(viewport, row->key, row->name, GTK_PHASE_BUBBLE);
    add_key(viewport, "KP_Enter", "play", GTK_PHASE_BUBBLE);
}

static void add_action(Studio *studio, const Action *row, GMenu *section)
{
    g_autoptr(GSimpleAction) action = row->is_on
                                          ? g_simple_action_new_stateful(row->name, NULL, g_variant_new_boolean(false))
                                          : g_simple_action_new(row->name, NULL);
    g_object_set_data(G_OBJECT(action), "row", (void *)row);
    g_signal_connect(action, "activate", G_CALLBACK(activate), studio);
    g_action_map_add_action(G_ACTION_MAP(studio->actions), G_ACTION(action));

    g_autofree char *name = g_strconcat("studio.", row->name, NULL);
    g_autoptr(GMenuItem) item = g_menu_item_new(row->label, name);
    if (row->key)
        g_menu_item_set_attribute(item, "accel", "s", row->key);
    g_menu_append_item(section, item);

    /* Text that has the focus keeps its own undo. */
    bool yields = row->run == undo_value || row->run == redo_value;
    if (row->key && acts_anywhere(row->key))
        add_key(GTK_WIDGET(studio->window), row->key, row->name, yields ? GTK_PHASE_BUBBLE : GTK_PHASE_CAPTURE);
}

GtkWidget *menu_bar_create(Studio *studio)
{
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    studio->actions = G_ACTION_GROUP(actions);
    gtk_widget_insert_action_group(GTK_WIDGET(studio->window), "studio", studio->actions);
    g_autoptr(GMenu) bar = g_menu_new();
    g_autoptr(GMenu) menu = NULL;
    g_autoptr(GMenu) section = NULL;
    for (const Action *row = ACTIONS; row < ACTIONS + COUNT_OF(ACTIONS); row++) {
        if (row->menu && *row->menu) {
            g_clear_object(&menu);
            menu = g_menu_new();
            g_menu_append_submenu(bar, row->menu, G_MENU_MODEL(menu));
        }
        if (row->menu) {
            g_clear_object(&section);
            section = g_menu_new();
            g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
        }
        add_action(studio, row, section);
    }
    add_key(GTK_WIDGET(studio->window), "<Control>q", "quit", GTK_PHASE_CAPTURE);
    return gtk_popover_menu_bar_new_from_model(G_MENU_MODEL(bar));
}
