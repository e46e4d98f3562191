#include "driver.h"

/* Xlib has a Display of its own. */
#define Display XDisplay
#include <X11/Xutil.h>
#include <gdk/x11/gdkx.h>
#undef Display

enum { PATIENCE_SECONDS = 60, POLL_MS = 5 };

Studio *app;
static Arguments arguments;

/* ---- Leaks ----
 *
 * GLib drops its first table of quarks on purpose when that is full. It has no frame pointers, so a suppression cannot
 * tell the table from our own strings; instead, what libraries allocate before main is left out of the check. */

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define CHECKS_LEAKS
#endif
#endif

#if defined CHECKS_LEAKS || defined __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

__attribute__((section(".preinit_array"), used)) static void (*const before_libraries)(void) = __lsan_disable;

__attribute__((constructor)) static void after_libraries(void)
{
    __lsan_enable();
}
#endif

/* ---- The server and the studio ---- */

static gboolean keep_polling(void *user G_GNUC_UNUSED)
{
    return G_SOURCE_CONTINUE;
}

/* The server ends when this program, its last client, does. */
int start_server(void **state G_GNUC_UNUSED)
{
    g_setenv("GIO_USE_VFS", "local", true);
    g_autoptr(GSubprocess) server =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL, "Xvfb", "-displayfd",
                         "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp", "-terminate", NULL);
    assert_non_null(server);
    g_autoptr(GDataInputStream) output = g_data_input_stream_new(g_subprocess_get_stdout_pipe(server));
    g_autofree char *number = g_data_input_stream_read_line(output, NULL, NULL, NULL);
    assert_non_null(number);
    g_autofree char *display = g_strconcat(":", number, NULL);
    const char *const settings[][2] = {{"DISPLAY", display},
                                       {"GDK_BACKEND", "x11"},
                                       {"GTK_A11Y", "none"},
                                       {"GSETTINGS_BACKEND", "memory"},
                                       {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
                                       {"XDG_DATA_HOME", scratch_path("data")},
                                       {"XDG_CONFIG_HOME", scratch_path("config")}};
    for (int i = 0; i < COUNT_OF(settings); i++)
        g_setenv(settings[i][0], settings[i][1], true);
    assert_true(start_toolkit());
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
    g_timeout_add(POLL_MS, keep_polling, NULL);
    return 0;
}

void open_studio(const char **words)
{
    static const char *files[8], *values[OPTION_COUNT];
    static const char *const NAMES[OPTION_COUNT] = {
#define X(id, name, letter, value, help) "--" name,
        OPTIONS(X)
#undef X
    };
    arguments = (Arguments){.files.items = files};
    while (*++words) {
        int id = 0;
        while (id < OPTION_COUNT && !g_str_equal(NAMES[id], *words))
            id++;
        if (id == OPTION_COUNT) {
            files[arguments.files.count++] = *words;
        } else {
            values[id] = *++words;
            arguments.values[id] = (Words){&values[id], 1};
        }
    }
    app = studio_create(&arguments);
    give_keyboard(GTK_WIDGET(app->window));
}

int close_studio(void **state G_GNUC_UNUSED)
{
    g_clear_pointer(&app, studio_free);
    return 0;
}

void keep_waiting(gint64 since, const char *condition, const char *file, int line)
{
    if (g_get_monotonic_time() - since > (gint64)PATIENCE_SECONDS * G_USEC_PER_SEC)
        fail_msg("%s:%d: waited in vain for %s", file, line, condition);
    g_main_context_iteration(NULL, true);
}

/* ---- Widgets ---- */

static bool is_named(GtkWidget *widget, const char *name)
{
    return g_str_equal(gtk_widget_get_name(widget), name) ||
           (GTK_IS_LABEL(widget) && g_str_equal(gtk_label_get_text(GTK_LABEL(widget)), name));
}

static GtkWidget *search(GtkWidget *widget, const char *name, GType type)
{
    if (!gtk_widget_get_mapped(widget))
        return NULL;
    if (name ? is_named(widget, name) : G_TYPE_CHECK_INSTANCE_TYPE(widget, type))
        return gtk_widget_get_width(widget) ? widget : NULL;
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = search(child, name, type);
    return found;
}

GtkWidget *find_widget(const char *name)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    GtkWidget *found = NULL;
    for (GList *window = windows; window && !found; window = window->next)
        if (window->data != app->window)
            found = search(window->data, name, 0);
    return found ? found : search(GTK_WIDGET(app->window), name, 0);
}

GtkWidget *widget(const char *name)
{
    for (gint64 since = g_get_monotonic_time(); !find_widget(name);)
        keep_waiting(since, name, __FILE__, __LINE__);
    return find_widget(name);
}

GtkWidget *part_of(const char *name, GType type)
{
    WAIT_FOR(search(widget(name), NULL, type));
    return search(widget(name), NULL, type);
}

static void add_text(GString *all, GtkWidget *widget)
{
    g_autofree char *text = NULL;
    if (GTK_IS_TEXT_VIEW(widget))
        g_object_get(gtk_text_view_get_buffer(GTK_TEXT_VIEW(widget)), "text", &text, NULL);
    else if (GTK_IS_LABEL(widget) || GTK_IS_EDITABLE(widget))
        g_object_get(widget, GTK_IS_LABEL(widget) ? "label" : "text", &text, NULL);
    if (text)
        g_string_append_printf(all, "%s%s", all->len ? "|" : "", text);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !text;
         child = gtk_widget_get_next_sibling(child))
        if (gtk_widget_get_mapped(child))
            add_text(all, child);
}

const char *text_of(GtkWidget *widget)
{
    static GString *all;
    all = all ? g_string_truncate(all, 0) : g_string_new(NULL);
    add_text(all, widget);
    return all->str;
}

bool shows(const char *name, const char *text)
{
    return find_widget(name) && strstr(text_of(find_widget(name)), text);
}

/* ---- Keys and the pointer ---- */

static XDisplay *connection(void)
{
    return gdk_x11_display_get_xdisplay(gdk_display_get_default());
}

/* On return, the studio has handled the events. */
void xdotool(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    g_autofree char *words = g_strdup_vprintf(format, list);
    va_end(list);
    g_autofree char *command = g_strconcat("xdotool ", words, NULL);
    int status;
    XSync(connection(), false);
    assert_true(g_spawn_command_line_sync(command, NULL, NULL, &status, NULL));
    assert_int_equal(status, 0);
    XSync(connection(), false);
    WAIT_FOR(!XPending(connection()));
}

static Window window_of(GtkWidget *widget)
{
    return gdk_x11_surface_get_xid(gtk_native_get_surface(gtk_widget_get_native(widget)));
}

static bool is_viewable(Window window)
{
    XWindowAttributes attributes;
    return XGetWindowAttributes(connection(), window, &attributes) && attributes.map_state == IsViewable;
}

/* There is no window manager to do it. */
void give_keyboard(GtkWidget *inside)
{
    WAIT_FOR(is_viewable(window_of(inside)));
    XSetInputFocus(connection(), window_of(inside), RevertToParent, CurrentTime);
    WAIT_FOR(gtk_window_is_active(GTK_WINDOW(gtk_widget_get_root(inside))));
}

void put_cursor(int line, int column)
{
    show_source(app, shown_document(app)->path, line, column);
}

/* After that, widgets are where they seem to be. */
static void wait_for_layout(GtkWidget *widget)
{
    GdkFrameClock *clock = gtk_widget_get_frame_clock(widget);
    gint64 before = gdk_frame_clock_get_frame_counter(clock);
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
    WAIT_FOR(gdk_frame_clock_get_frame_counter(clock) > before);
}

static XPoint on_screen(GtkWidget *widget, double x, double y)
{
    GtkNative *native = gtk_widget_get_native(widget);
    double margin_x, margin_y;
    gtk_native_get_surface_transform(native, &margin_x, &margin_y);
    gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), x * gtk_widget_get_width(widget),
                                     y * gtk_widget_get_height(widget), &x, &y);
    int screen_x, screen_y;
    Window child;
    XTranslateCoordinates(connection(), window_of(widget), DefaultRootWindow(connection()), (int)(x + margin_x),
                          (int)(y + margin_y), &screen_x, &screen_y, &child);
    return (XPoint){(short)screen_x, (short)screen_y};
}

void point_at(GtkWidget *widget, double x, double y)
{
    wait_for_layout(widget);
    XPoint point = on_screen(widget, x, y);
    xdotool("mousemove %d %d", point.x, point.y);
    wait_for_layout(widget); /* GTK holds motion back until a frame */
}

void click_at(GtkWidget *widget, double x, double y)
{
    point_at(widget, x, y);
    xdotool("mousedown 1 mouseup 1");
}

void click(const char *name)
{
    click_at(widget(name), 0.5, 0.5);
}

void drag(GtkWidget *widget, int button, double from_x, double from_y, double to_x, double to_y)
{
    point_at(widget, from_x, from_y);
    xdotool("mousedown %d", button);
    point_at(widget, (from_x + to_x) / 2, (from_y + to_y) / 2);
    point_at(widget, to_x, to_y);
    xdotool("mouseup %d", button);
}

/* ---- Pixels and files ---- */

unsigned color_at(GtkWidget *widget, double x, double y)
{
    XPoint point = on_screen(widget, x, y);
    XImage *image =
        XGetImage(connection(), DefaultRootWindow(connection()), point.x, point.y, 1, 1, AllPlanes, ZPixmap);
    unsigned color = XGetPixel(image, 0, 0) & 0xFFFFFF;
    XDestroyImage(image);
    return color;
}

bool is_near(unsigned color, unsigned expected)
{
    bool near = true;
    for (int shift = 0; shift < 24; shift += 8)
        near &= abs((int)(color >> shift & 255) - (int)(expected >> shift & 255)) <= 1;
    return near;
}

bool picture_is(unsigned expected)
{
    return is_near(color_at(widget("viewport"), 0.5, 0.5), expected);
}

const char *contents_of(const char *path)
{
    static char *contents;
    g_clear_pointer(&contents, g_free);
    return g_file_get_contents(path, &contents, NULL, NULL) ? contents : "";
}

const char *scratch_image(const char *name, unsigned color)
{
    const uint32_t pixels[4] = {color, color, color, color};
    efg_blob png;
    assert_true(efg_encode_png(&(efg_image){.format = EFG_FORMAT_X8R8G8B8, .width = 2, .height = 2, .data = pixels},
                               &png, NULL));
    assert_true(efg_write_file(scratch_path(name), png.data, png.size, NULL));
    efg_blob_free(&png);
    return scratch_path(name);
}
