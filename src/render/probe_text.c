/* A probe's report as text. */
#include "render/probe.h"

const char *efg_probe_outcome_name(efg_probe_outcome outcome)
{
    static const char *const NAMES[] = {"written", "discarded", "failed the alpha test", "failed the stencil test",
                                        "failed the depth test"};
    return (unsigned)outcome < COUNT_OF(NAMES) ? NAMES[outcome] : "";
}

static void write_number(Buffer *text, const efg_probe_value *value, int lane)
{
    if (value->status[lane] != EFG_PROBE_KNOWN)
        buffer_text(text, value->status[lane] == EFG_PROBE_UNUSED ? "unused" : "not set");
    else if (strncmp(value->type, "bool", 4) == 0)
        buffer_text(text, value->numbers[lane] != 0 ? "true" : "false");
    else
        buffer_float(text, value->numbers[lane] + 0.0f); /* which takes the sign off a zero */
}

const char *probe_value_text(Arena *arena, const efg_probe_value *value)
{
    Buffer text = {.arena = arena};
    bool says_once = value->status[0] != EFG_PROBE_KNOWN;
    for (int i = 1; i < value->width; i++)
        says_once &= value->status[i] == value->status[0];
    for (int i = 0; i < (says_once ? 1 : value->width); i++) {
        buffer_text(&text, i ? ", " : "");
        write_number(&text, value, i);
    }
    return buffer_string(&text);
}

static void write_color(Buffer *text, const char *label, const float color[4])
{
    buffer_text(text, label);
    for (int i = 0; i < 4; i++) {
        buffer_text(text, i ? ", " : "");
        buffer_float(text, color[i]);
    }
    buffer_char(text, '\n');
}

static int longest_name(efg_probe_values values, int least)
{
    enum { WIDEST_COLUMN = 40 };
    for (int i = 0; i < values.count; i++)
        least = MAX(least, (int)MIN(strlen(values.items[i].name), WIDEST_COLUMN));
    return least;
}

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* Local variables stand under their functions instead of `heading`. */
static void write_values(Buffer *text, const char *heading, efg_probe_values values, int column)
{
    for (int i = 0; i < values.count; i++) {
        const efg_probe_value *value = &values.items[i];
        bool opens = !i || !same_text(value->function, value[-1].function);
        if (opens && value->function)
            buffer_format(text, "  Variables of %s\n", value->function);
        else if (opens)
            buffer_format(text, "  %s\n", heading);
        buffer_format(text, "    %-7s %-*s  %s", value->type, column, value->name, value->text);
        if (value->line)
            buffer_format(text, "  (line %d)", value->line);
        buffer_char(text, '\n');
    }
}

static void write_named(Buffer *text, const char *kind, const char *name, int index)
{
    if (*name)
        buffer_format(text, ", %s %s", kind, name);
    else
        buffer_format(text, ", %s %d", kind, index);
}

static void write_draw(Buffer *text, const efg_probe_draw *draw)
{
    buffer_format(text, "\nDraw %d: %s\n", draw->number, efg_probe_outcome_name(draw->outcome));
    if (draw->effect) {
        buffer_format(text, "  Effect  %s", draw->effect);
        write_named(text, "technique", draw->technique_name, draw->technique);
        write_named(text, "pass", draw->pass_name, draw->pass);
        buffer_char(text, '\n');
    }
    buffer_format(text, "  Shader  %s%s%s\n", draw->profile ? draw->profile : "fixed function", draw->entry ? " " : "",
                  draw->entry ? draw->entry : "");
    buffer_format(text, "  Target  %s, %s\n", draw->to_frame ? "the frame" : "intermediate",
                  format_find(draw->format)->name);
    write_color(text, "  Before  ", draw->before);
    write_color(text, "  After   ", draw->after);
    int column = longest_name(draw->inputs, longest_name(draw->outputs, longest_name(draw->variables, 0)));
    write_values(text, "Inputs", draw->inputs, column);
    write_values(text, "Global variables", draw->variables, column);
    write_values(text, "Outputs", draw->outputs, column);
}

const char *probe_text(Arena *arena, const efg_probe *probe)
{
    Buffer text = {.arena = arena};
    buffer_format(&text, "Pixel %d, %d is ", probe->x, probe->y);
    write_color(&text, "", probe->color);
    buffer_format(&text, "Draws that cover it: %d of %d", probe->count + probe->left_out, probe->total_draws);
    if (probe->left_out)
        buffer_format(&text, ", of which these are the last %d", probe->count);
    if (probe->count > 1)
        buffer_format(&text, ". Look first at draw %d", probe->draws[probe->chosen].number);
    buffer_text(&text, ".\n");
    for (int i = 0; i < probe->count; i++)
        write_draw(&text, &probe->draws[i]);
    return buffer_string(&text);
}
