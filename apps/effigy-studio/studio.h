/* Effigy Studio. The stage holds what is open and draws it; the values are the user's changes to it; the editor holds
 * its sources. The other parts are panels, which show those and are told when they change.
 *
 * Everything runs in the main loop. Any change to a source loads the effect again and lays the values over it, so
 * panels keep names and never handles. A call that takes a `void *` is also a callback, and that is the Studio. */
#ifndef STUDIO_STUDIO_H
#define STUDIO_STUDIO_H

#include "common/choices.h"
#include "document.h"
#include "files.h"
#include "widgets.h"

#include <effigy/preview.h>
#include <effigy/scene.h>
#include <effigy/viewer.h>

typedef struct Display {
    int width, height; /* of the picture; zeros follow the window */
    int samples;       /* 0 is what suits the subject */
    efg_api api;
    bool software;
} Display;

/* What is open. */
typedef struct Subject {
    char *path;                  /* null with loose shaders, or with nothing open */
    char *shaders[2], *entry[2]; /* loose ones, by efg_stage */
    efg_load_options options;    /* from the command line */
    char *technique;             /* null leaves the choice to the viewer */
    char *shown_technique;       /* the choice that it made */
    efg_model *model;
    char *model_name;
    GPtrArray *images; /* the paths of textures that were opened to be looked at */
} Subject;

typedef struct Drafts {
    double pixel_ms; /* what a full frame costs; 0 until one has been timed */
    int timed_version;
    gint64 input_until, edits_until; /* more of each is expected until then */
} Drafts;

typedef struct Stage {
    efg_device *device;
    efg_viewer *viewer;           /* of the last good source */
    efg_viewer_settings settings; /* they outlast each viewer */
    bool has_settings;
    GHashTable *textures;    /* of the user's choosing, by path */
    efg_texture *frame;      /* the target */
    cairo_surface_t *pixels; /* the same, read back */
    efg_rect size;           /* of the full picture: a draft's target is smaller */
    bool is_draft;
    double frame_ms;
    unsigned frame_count;
    Drafts drafts;
    int version;    /* how many loads have succeeded */
    bool is_broken; /* the last one did not */
    bool is_fresh;  /* the viewer has not drawn yet */
    bool is_stale;  /* more than files has changed, so the next load is of everything */
    guint reload;
} Stage;

typedef struct Studio {
    Display display;
    Subject subject;
    Stage stage;
    Files *files;
    efg_log log; /* every failure goes here, and show_messages empties it */
    bool is_playing, is_full_screen, is_closed;

    GtkWindow *window;
    GtkWidget *pages; /* the welcome, or the workspace */
    GtkWidget *menu_bar, *sidebar, *view, *code_side, *viewport_tabs, *code_tabs;

    GArray *parts;
    GActionGroup *actions;
    struct Values *values;
    struct Editor *editor;
    struct Messages *messages;
    struct Listings *listings;
    struct Panel *panel;
    struct Entities *entities;
    struct Viewport *viewport;
    struct Pointer *pointer;
    struct Toolbar *toolbar;
    struct Inspector *inspector;
    struct Probe *probe;
} Studio;

/* ---- window.c ---- */

/* Starts GTK. False if there is no display. */
bool start_toolkit(void);

/* Shows the window, with what the command line names. The arguments must outlast it. */
Studio *studio_create(const Arguments *arguments);
void studio_free(Studio *studio);

/* A part's state, zeroed, which is freed with the window. */
void *allocate_part(Studio *studio, size_t size, GDestroyNotify clear);

void show_tab_of(GtkWidget *widget);
void show_title(Studio *studio);

/* Shows the panels that suit the subject, or in full screen the viewport alone. */
void arrange_panels(Studio *studio);

/* Brings every panel up to date, after a load. */
void show_subject(Studio *studio);

/* ---- welcome.c, actions.c, display.c ---- */

GtkWidget *welcome_create(Studio *studio);
GtkWidget *menu_bar_create(Studio *studio);
const char *surface_template(void);

/* Gives the viewport the plain keys. */
void add_viewport_keys(GtkWidget *viewport);
void run_action(Studio *studio, const char *name);

/* Brings the marks in the menus, and what is greyed out, up to date. */
void actions_refresh(Studio *studio);

void show_display_settings(Studio *studio);

/* ---- opening.c ---- */

void open_arguments(Studio *studio, const Arguments *arguments);

/* An effect, descriptor or scene takes the place of what is open. A texture or mesh is put to use. */
void open_file(void *studio, const char *path);
void open_template(Studio *studio, const char *text);
void use_mesh(void *user, const char *path);
void close_subject(Studio *studio);

/* The file that names what is open; null if nothing is. */
const char *subject_path(const Studio *studio);
bool has_source(const Studio *studio); /* and not textures alone */

/* ---- stage.c ---- */

/* Makes a device, and opens the subject on it. On failure the display settings stay as they were. */
bool set_display(Studio *studio, Display display);

/* The first loads everything again; the others, what has been changed. */
void reload(Studio *studio);
void follow_sources(Studio *studio);
void follow_soon(Studio *studio, int milliseconds);
void clear_stage(Studio *studio);

/* Zeros if nothing is open. */
efg_viewer_info describe_stage(const Studio *studio);

/* Null, with a message the first time, if it cannot be loaded. It lasts until the next load. */
efg_texture *texture_of_file(Studio *studio, const char *path);

/* What a texture or sampler had in the last frame; null if nothing. */
efg_texture *texture_of_param(const Studio *studio, const efg_instance *instance, efg_param param);

/* ---- frames.c ---- */

/* Into the stage's frame and pixels. With a `shrink` above 1 it is a draft, whose sides are so many times shorter. */
bool draw_frame(Studio *studio, efg_rect size, int shrink);

/* Into the frame alone, at the size that it has. */
bool draw_viewer(Studio *studio);
void save_screenshot(void *user, const char *path);

/* Null on failure. */
cairo_surface_t *picture_of_texture(Studio *studio, efg_texture *texture, int width, int height, efg_rect rect,
                                    const efg_preview_options *options);

/* They last as long as the picture. */
GBytes *bytes_of_picture(cairo_surface_t *picture);

/* The largest rectangle of that shape in the middle of an area. */
efg_rect fit_rect(efg_rect shape, int width, int height);

/* ---- drafts.c ---- */

/* Slow frames are drafts for a while after each of the first two. */
void expect_input(Studio *studio);
void expect_edits(Studio *studio);
void end_drafts(Studio *studio);

/* For the next frame, whose full picture has that size. */
int draft_shrink(const Studio *studio, efg_rect size);
gint64 time_after_draft(const Studio *studio); /* when the next frame is due, unless something changes */
void time_full_frame(Stage *stage);
bool draw_scene_draft(efg_viewer *viewer, efg_scene *scene);

/* ---- values.c ----
 *
 * A value is named by its owner, which is "" or in a scene an entity's label, and by a parameter's path. It is floats,
 * or a texture's path as a byte string. */

/* In place of a path, for the macros: an array of strings. */
#define MACROS "#macros"

void values_create(Studio *studio);
void clear_values(Studio *studio);

/* Null if the user has set none. */
GVariant *value_of(const Studio *studio, const char *owner, const char *path);

/* Null gives it back its default. Changes undo as one until end_change.
 */
void set_value(Studio *studio, const char *owner, const char *path, GVariant *value);
void set_numbers(Studio *studio, const char *owner, const char *path, const float *numbers, int count);
void end_change(Studio *studio);
void change_one_value(Studio *studio, const char *owner, const char *path, GVariant *value); /* a whole change */
void drop_values(Studio *studio);                                                            /* as part of a change */
void reset_values(Studio *studio);                                                           /* as a whole one */
void undo_value(Studio *studio);
void redo_value(Studio *studio);

/* Lays them all over a new viewer. */
void apply_values(Studio *studio);

/* The user's macros, after those of the command line. Free the result. */
GStrv current_defines(const Studio *studio);

/* ---- presets.c ---- */

void load_preset(void *user, const char *path);
void save_preset(void *user, const char *path);

/* ---- editor.c, saving.c ---- */

GtkWidget *editor_create(Studio *studio);
GPtrArray *open_documents(const Studio *studio);
Document *shown_document(const Studio *studio);                  /* null if there is none */
Document *find_document(const Studio *studio, const char *path); /* likewise, by its true path */
void add_document(Studio *studio, Document *document);
void close_documents(Studio *studio);

/* With a line of 0, the cursor and the focus stay. */
void show_source(Studio *studio, const char *path, int line, int column);
void editor_refresh(Studio *studio);

/* Saves every edited document. One that needs a name asks for it. False unless all are saved on return. */
bool save_all(Studio *studio);
void save_as(Studio *studio, Document *document);
void save_shown_as(void *user, const char *path);
bool has_unsaved_edits(const Studio *studio);

/* Calls `proceed` with a copy of `text` now, or with unsaved edits once the user has saved or discarded them. */
void confirm_closing(Studio *studio, void (*proceed)(Studio *studio, const char *text), const char *text);

/* ---- messages.c ---- */

/* By efg_severity. The names are the categories of marks. */
extern const char *const SEVERITY_NAMES[2], *const SEVERITY_ICONS[2];

GtkWidget *messages_create(Studio *studio);
void clear_messages(Studio *studio);
bool has_messages(const Studio *studio);

/* Moves the log into the list, and marks the lines. */
void show_messages(Studio *studio);
void mark_document(Studio *studio, Document *document);
void show_next_error(Studio *studio);

/* ---- listings.c ---- */

GtkWidget *assembly_create(Studio *studio);
GtkWidget *glsl_create(Studio *studio);
void listings_refresh(Studio *studio);

/* ---- panel.c ---- */

GtkWidget *panel_create(Studio *studio);

/* After a load or a selection; and after a change of values or a frame. */
void panel_rebuild(Studio *studio);
void panel_refresh(Studio *studio);

/* Puts a texture in the first slot that suits it. False if there is none. */
bool use_texture(Studio *studio, const char *path);

/* ---- entities.c ---- */

GtkWidget *entities_create(Studio *studio);
void entities_rebuild(Studio *studio);
void select_entity(Studio *studio, efg_entity entity);
efg_entity selected_entity(const Studio *studio);

/* Whose values the panel shows. */
const char *selected_owner(const Studio *studio);

/* Null if it has none. */
efg_scene_material *material_of(const Studio *studio, const char *owner);
efg_instance *instance_of(const Studio *studio, const char *owner);

/* V and P also set a bool UseVertexShader or UsePixelShader. In a scene, which has many effects, they do no more. */
bool has_shader_switch(const Studio *studio, efg_stage stage);
void set_shader_switches(Studio *studio, efg_stage stage);

/* ---- viewport.c, pointer.c, overlay.c, camera.c, lights.c, toolbar.c ---- */

GtkWidget *viewport_create(Studio *studio);

/* When the main loop is next idle, the first two draw a frame, and all three bring the panels up to date. */
void redraw(Studio *studio);
void redraw_for_input(Studio *studio); /* of which more is likely, as in a drag */
void refresh_panels(Studio *studio);
void focus_viewport(Studio *studio);

/* Where the picture lies in the viewport. */
efg_rect picture_place(const Studio *studio);

void add_pointer(Studio *studio, GtkWidget *area);
bool shows_handles(const Studio *studio);

/* What stands over the picture, which is shown in `place`. */
void paint_overlay(Studio *studio, cairo_t *cairo, efg_rect place, bool with_handles);
void step_time(Studio *studio);

/* Whether the picture may follow the time, or the frame before. */
bool can_move(const Studio *studio);
bool is_moving(const Studio *studio); /* and the clock runs */

/* Distances are in heights of the picture. */
void orbit_camera(Studio *studio, double across, double down);
void pan_camera(Studio *studio, double across, double down);
void zoom_camera(Studio *studio, double steps);

typedef struct Eye {
    efg_orbit orbit;
    float right[3], up[3], forward[3], distance;
    float spread; /* the picture's height at a distance of 1 */
} Eye;

Eye current_eye(const Studio *studio);

/* Where a point of a scene shows: from the picture's centre, in heights of it. False if the point is behind the eye. */
bool project_point(const Studio *studio, const float point[3], double *x, double *y);

/* Of a light; placed likewise. */
typedef struct Handle {
    double x, y;
    float color[3];
    bool is_behind;
    int light;         /* of the viewer's, */
    efg_entity entity; /* or a scene's */
} Handle;

enum { MAX_HANDLES = 8 };
int find_handles(Studio *studio, Handle handles[MAX_HANDLES]);
void drag_handle(Studio *studio, const Handle *handle, double x, double y);

/* The viewport between its bars. */
GtkWidget *toolbar_create(Studio *studio, GtkWidget *viewport);
void toolbar_refresh(Studio *studio);

/* ---- inspector.c, probe.c ---- */

GtkWidget *inspector_create(Studio *studio);
void inspector_refresh(Studio *studio);
void inspect_texture(Studio *studio, const char *name);

GtkWidget *probe_create(Studio *studio);

/* Of the picture. A negative `x` ends the probing. */
void probe_pixel(Studio *studio, int x, int y);
bool probed_pixel(const Studio *studio, int *x, int *y);
void probe_refresh(Studio *studio);

#endif
