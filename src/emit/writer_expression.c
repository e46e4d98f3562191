/* Expressions: forms filled in, with no more parentheses, swizzles or constructors than they need. */
#include "emit/writer.h"

#include <math.h>

/* Below this, HLSL's whole numbers are written with no point. */
static const double LARGE = 1 << 15;

static void open_type(Writer *writer, Scalar type, int width)
{
    buffer_text(writer->text, writer->language->types[type][width - 1]);
    buffer_char(writer->text, '(');
}

void write_float(Buffer *text, const Language *language, float value)
{
    if (isinf(value)) {
        buffer_text(text, value < 0 ? "-" : "");
        buffer_text(text, language->infinity);
        return;
    }
    size_t start = text->size;
    buffer_float(text, isnan(value) ? 0 : value);
    if (!memchr(text->data + start, '.', text->size - start) && !memchr(text->data + start, 'e', text->size - start))
        buffer_text(text, ".0");
}

static void write_literal(Writer *writer, IrLane lane, Scalar type, double sign)
{
    double value = 0;
    ir_is_constant(writer->shader, lane, &value);
    if (type == SCALAR_BOOL)
        buffer_text(writer->text, value != 0 ? "true" : "false");
    else if (writer->language->like_hlsl && !writer->in_division && value == floor(value) && fabs(value) < LARGE)
        buffer_integer(writer->text, (long long)(value * sign));
    else if (type == SCALAR_INT)
        buffer_integer(writer->text, (long long)fmax(fmin(value, INT32_MAX), -INT32_MAX));
    else
        write_float(writer->text, writer->language, (float)(value * sign));
}

static void write_node(Writer *writer, const Node *node, Binding loosest)
{
    if (node->variable) {
        buffer_text(writer->text, node->variable);
    } else if (node->form.binding > loosest) {
        buffer_char(writer->text, '(');
        write_form(writer, &node->form, node->form.text);
        buffer_char(writer->text, ')');
    } else {
        write_form(writer, &node->form, node->form.text);
    }
}

/* Lanes of one value, in its own type. */
static void write_lanes(Writer *writer, const IrLane *lanes, int count, Binding loosest)
{
    static const char *const XYZW[] = {"x", "y", "z", "w"};
    const Node *node = node_of(writer, lanes[0]);
    const char *const *names = node->variable ? NULL : node->form.lane_names;
    bool whole = count == node->form.width && !names;
    for (int i = 0; i < count; i++)
        whole &= ir_component(written_lane(writer, lanes[i])) == i;
    if (whole) {
        write_node(writer, node, loosest);
    } else if (node->form.width == 1 && !writer->language->like_hlsl) {
        open_type(writer, node->form.type, count);
        write_node(writer, node, BINDS_AS_CHOICE);
        buffer_char(writer->text, ')');
    } else {
        write_node(writer, node, MIN(loosest, BINDS_AS_PREFIX)); /* -a.x is (-a).x */
        buffer_char(writer->text, '.');
        for (int i = 0; i < count; i++)
            buffer_text(writer->text, (names ? names : XYZW)[ir_component(written_lane(writer, lanes[i]))]);
    }
}

/* How many lanes from `first` on are written as one. */
static int run_length(const Writer *writer, IrVec vec, int first)
{
    int end = first + 1;
    while (end < ir_width(vec) && !is_literal(writer->shader, vec.lanes[first]) &&
           node_of(writer, vec.lanes[end]) == node_of(writer, vec.lanes[first]))
        end++;
    return end - first;
}

static void write_constructor(Writer *writer, IrVec vec, Scalar type, double sign)
{
    int width = ir_width(vec), written = is_splat(vec) && !writer->language->like_hlsl ? 1 : width;
    open_type(writer, type, width);
    for (int i = 0, run; i < written; i += run) {
        run = run_length(writer, vec, i);
        if (i)
            buffer_text(writer->text, ", ");
        if (is_literal(writer->shader, vec.lanes[i]))
            write_literal(writer, vec.lanes[i], type, sign);
        else
            write_lanes(writer, vec.lanes + i, run, BINDS_AS_CHOICE);
    }
    buffer_char(writer->text, ')');
}

void write_vector(Writer *writer, IrVec vec, Scalar type, Binding loosest)
{
    int width = ir_width(vec);
    if (width == 1 && is_literal(writer->shader, vec.lanes[0])) {
        write_literal(writer, vec.lanes[0], type, 1);
        return;
    }
    Scalar has = node_of(writer, vec.lanes[0])->form.type;
    bool promoted = has == SCALAR_INT && type == SCALAR_FLOAT && writer->language->like_hlsl && !writer->in_division;
    if (run_length(writer, vec, 0) == width && (has == type || promoted))
        write_lanes(writer, vec.lanes, width, loosest);
    else
        write_constructor(writer, vec, type, 1);
}

static void write_argument(Writer *writer, IrVec vec, char mode, Binding loosest)
{
    if ((mode == 's' || mode == 'c' || mode == 'm') && is_splat(vec))
        vec = ir_scalar(vec.lanes[0]);
    if (mode == 'm' && ir_width(vec) == 1)
        write_literal(writer, vec.lanes[0], SCALAR_FLOAT, -1);
    else if (mode == 'm')
        write_constructor(writer, vec, SCALAR_FLOAT, -1);
    else
        write_vector(writer, vec,
                     mode == 'b' || mode == 'c' ? SCALAR_BOOL
                     : mode == 'i'              ? SCALAR_INT
                                                : SCALAR_FLOAT,
                     loosest);
}

/* The loosest operator that the argument at `at` can have without parentheses. */
static Binding room_at(const Form *form, const char *text, const char *at)
{
    if (form->binding == BINDS_AS_CALL)
        return at[3] == '.' || at[3] == '[' ? BINDS_AS_CALL : BINDS_AS_CHOICE;
    bool chains = form->binding != BINDS_AS_COMPARISON && form->binding != BINDS_AS_CHOICE;
    if (form->binding == BINDS_AS_CHOICE && at != text && !at[3])
        return BINDS_AS_CHOICE;
    return at == text && chains ? form->binding : form->binding - 1;
}

void write_form(Writer *writer, const Form *form, const char *text)
{
    bool in_division = writer->in_division;
    writer->in_division |= form->divides;
    const char *at = text;
    for (const char *mark; (mark = strchr(at, '$'));) {
        buffer_bytes(writer->text, at, (size_t)(mark - at));
        char mode = mark[1];
        if (mode == 'T' || mode == 'R' || mode == 'B') {
            int width = mode == 'T' ? ir_width(form->args[0]) : form->width;
            buffer_text(writer->text, writer->language->types[mode == 'B' ? SCALAR_BOOL : SCALAR_FLOAT][width - 1]);
            at = mark + 2;
            continue;
        }
        int arg = mark[2] - '0';
        write_argument(writer, form->args[arg], mode, room_at(form, text, mark));
        while (mode == '*' && ++arg < form->arg_count) {
            buffer_text(writer->text, ", ");
            write_argument(writer, form->args[arg], mode, BINDS_AS_CHOICE);
        }
        at = mark + 3;
    }
    buffer_text(writer->text, at);
    writer->in_division = in_division;
}

void write_condition(Writer *writer, IrLane lane, bool negated)
{
    const Node *node = node_of(writer, lane);
    if (negated && !node->variable && node->form.opposite && node->form.width == 1) {
        write_form(writer, &node->form, node->form.opposite);
        return;
    }
    if (negated)
        buffer_char(writer->text, '!');
    write_vector(writer, ir_scalar(lane), SCALAR_BOOL, negated ? BINDS_AS_CALL : BINDS_AS_CHOICE);
}
