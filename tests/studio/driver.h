/* Drives the real window on an X server of the test's own. Keys and the pointer come from xdotool, and pixels from the
 * server. Nothing waits for a time: each step waits for what should follow from it. */
#ifndef TESTS_STUDIO_DRIVER_H
#define TESTS_STUDIO_DRIVER_H

#include "effigy-studio/studio.h"

#include <setjmp.h>

#include <cmocka.h>

/* The studio's names clash with the library's inner ones, which support/test.h brings with it. */
const char *scratch_path(const char *name);
const char *scratch_file(const char *name, const char *text);
#define TEST(name) static void name(void **state G_GNUC_UNUSED)
#define STUDIO_TEST(name) cmocka_unit_test_teardown(name, close_studio)

/* The end of an effect whose pixel shader is `shade`. */
#define TECHNIQUE "technique Only { pass First { PixelShader = compile ps_2_0 shade(); } }\n"
#define FLAT(color) "float4 shade() : COLOR { return float4(" color ", 1); }\n" TECHNIQUE

extern Studio *app;

int start_server(void **state);
int close_studio(void **state);

/* With these words on the command line. Waits until the window has the keyboard. */
#define OPEN_STUDIO(...) open_studio((const char *[]){"studio", __VA_ARGS__, NULL})
void open_studio(const char **words);

/* Runs the main loop until the condition holds, and fails if it never does. */
#define WAIT_FOR(condition) \
    for (gint64 since = g_get_monotonic_time(); !(condition);) \
    keep_waiting(since, #condition, __FILE__, __LINE__)
void keep_waiting(gint64 since, const char *condition, const char *file, int line);

/* By its name, or a label by its text, in a dialog or else the window. Null unless it is in sight. */
GtkWidget *find_widget(const char *name);

/* These wait for it. */
GtkWidget *widget(const char *name);
GtkWidget *part_of(const char *name, GType type);

/* Of a label, an entry or a text view; of anything else, all the labels in it. It lasts until the next call. */
const char *text_of(GtkWidget *widget);
bool shows(const char *name, const char *text);

void xdotool(const char *format, ...) G_GNUC_PRINTF(1, 2);
void give_keyboard(GtkWidget *inside);

void put_cursor(int line, int column); /* in the shown source, which takes the focus */

/* Places are fractions of the widget's size. */
void point_at(GtkWidget *widget, double x, double y);
void click_at(GtkWidget *widget, double x, double y);
void click(const char *name);
void drag(GtkWidget *widget, int button, double from_x, double from_y, double to_x, double to_y);

/* 0xRRGGBB on the screen, and whether the middle of the viewport has it, to within rounding. */
unsigned color_at(GtkWidget *widget, double x, double y);
bool is_near(unsigned color, unsigned expected);
bool picture_is(unsigned expected);

/* It lasts until the next call. */
const char *contents_of(const char *path);

/* Writes a PNG of one colour, and gives its path. */
const char *scratch_image(const char *name, unsigned color);

#endif
