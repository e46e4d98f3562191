/* The Pixel tab: the draws that reached a clicked pixel, and the values in each one's pixel shader. While time is
 * stopped, it follows every change. */
#include "studio.h"

#include <effigy/probe.h>

typedef struct Probe {
    GtkWidget *summary, *draws, *values;
    int x, y;
    bool is_set, is_asked;
    int version;          /* of the stage, when it was probed */
    unsigned frame_count; /* likewise */
    efg_probe *result;
} Probe;

static void add_values(GString *text, const char *heading, efg_probe_values values)
{
    int widest = 0;
    for (int i = 0; i < values.count; i++)
        widest = MAX(widest, (int)strlen(values.items[i].name));
    for (int i = 0; i < values.count; i++) {
        const efg_probe_value *value = &values.items[i];
        if (i == 0 || g_strcmp0(value->function, value[-1].function) != 0)
            g_string_append_printf(text, "// %s%s%s\n", heading, value->function ? " of " : "",
                                   value->function ? value->function : "");
        g_string_append_printf(text, "%-6s %-*s = %s\n", value->type, widest, value->name, value->text);
    }
}

static void show_draw(void *user, int index)
{
    Probe *probe = user;
    g_autoptr(GString) text = g_string_new(NULL);
    if (probe->result && index >= 0) {
        const efg_probe_draw *draw = &probe->result->draws[index];
        add_values(text, "Variables", draw->variables);
        add_values(text, "Inputs", draw->inputs);
        add_values(text, "Outputs", draw->outputs);
    }
    set_code(probe->values, text->str);
}

static char *name_of_draw(const efg_probe_draw *draw)
{
    g_autoptr(GString) name = g_string_new(NULL);
    g_string_append_printf(name, "Draw %d", draw->number);
    if (draw->effect)
        g_string_append_printf(name, ": %s, %s%spass %d", file_name_of(draw->effect), draw->technique_name,
                               *draw->technique_name ? ", " : "", draw->pass);
    g_string_append_printf(name, " (%s)", efg_probe_outcome_name(draw->outcome));
    return readable_text(name->str);
}

/* A post-process draws over the viewer's scenery, and is what its author wants to see. */
static int draw_to_show(const Studio *studio, const efg_probe *result)
{
    const efg_instance *instance = describe_stage(studio).instance;
    const char *own = instance ? efg_file_at(efg_instance_effect(instance), 0) : NULL;
    bool is_scenery = own && result->chosen >= 0 && g_strcmp0(result->draws[result->chosen].effect, own) != 0;
    return result->chosen < 0 || is_scenery ? result->count - 1 : result->chosen;
}

static void show_result(Studio *studio)
{
    Probe *probe = studio->probe;
    const efg_probe *result = probe->result;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; result && i < result->count; i++)
        g_ptr_array_add(names, name_of_draw(&result->draws[i]));
    int chosen = result ? draw_to_show(studio, result) : -1;
    set_choices(probe->draws, names, chosen);
    gtk_widget_set_visible(probe->draws, names->len);
    if (result)
        set_label(probe->summary, "Pixel %d, %d is %.3g, %.3g, %.3g.%s", result->x, result->y, result->color[0],
                  result->color[1], result->color[2], result->count ? "" : " No draw covers it.");
    else
        set_label(probe->summary, "Click the picture to see how a pixel was made.");
    show_draw(probe, chosen);
}

void probe_refresh(Studio *studio)
{
    Probe *probe = studio->probe;
    const Stage *stage = &studio->stage;
    bool is_due = probe->is_asked || probe->version != stage->version ||
                  (!is_moving(studio) && probe->frame_count != stage->frame_count);
    bool has_frame = stage->viewer && stage->frame && !stage->is_draft;
    if (!probe->is_set || !is_due || !has_frame || !gtk_widget_get_mapped(probe->values))
        return;
    probe->is_asked = false;
    probe->version = stage->version;
    probe->frame_count = stage->frame_count;
    g_clear_pointer(&probe->result, efg_probe_free);
    efg_image frame = efg_describe_texture(stage->frame);
    probe->is_set = probe->x < frame.width && probe->y < frame.height;
    if (probe->is_set && efg_probe_begin(stage->device, (efg_surface){.texture = stage->frame}, probe->x, probe->y)) {
        draw_viewer(studio);
        probe->result = efg_probe_end(stage->device);
    }
    show_result(studio);
}

void probe_pixel(Studio *studio, int x, int y)
{
    Probe *probe = studio->probe;
    probe->x = x;
    probe->y = y;
    probe->is_set = probe->is_asked = x >= 0;
    if (probe->is_set) {
        show_tab_of(probe->values);
        end_drafts(studio);
    } else {
        g_clear_pointer(&probe->result, efg_probe_free);
        show_result(studio);
    }
    redraw(studio);
}

bool probed_pixel(const Studio *studio, int *x, int *y)
{
    *x = studio->probe->x;
    *y = studio->probe->y;
    return studio->probe->is_set && gtk_widget_get_mapped(studio->probe->values);
}

static void free_probe(void *state)
{
    efg_probe_free(((Probe *)state)->result);
}

GtkWidget *probe_create(Studio *studio)
{
    Probe *probe = studio->probe = allocate_part(studio, sizeof *probe, free_probe);
    probe->summary = widened(styled(short_label(""), "numeric"));
    gtk_label_set_ellipsize(GTK_LABEL(probe->summary), PANGO_ELLIPSIZE_NONE);
    probe->draws = with_tip(choice_list(show_draw, probe), "The draws that cover the pixel, in order");
    probe->values = code_view("probe", HLSL);
    ON(probe->values, "map", refresh_panels, studio);
    ON(probe->values, "unmap", refresh_panels, studio);
    return COLUMN(styled(ROW(probe->summary, probe->draws), "bar control small"), scrolled(probe->values));
}
