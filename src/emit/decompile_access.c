/* From reads of slots back to members and indices. */
#include "emit/decompiler.h"

#include <math.h>
#include <stdlib.h>

/* An offset in slots, as a sum of multiples. */
typedef struct Offset {
    int constant, count;
    struct {
        IrLane lane;
        int factor;
    } terms[4];
} Offset;

static bool is_whole_constant(const IrShader *shader, IrLane lane, int *whole)
{
    double value;
    if (!ir_is_constant(shader, lane, &value) || value != floor(value) || fabs(value) > MAX_TYPE_SIZE)
        return false;
    *whole = (int)value;
    return true;
}

static bool is_whole(const IrShader *shader, IrLane lane)
{
    return shader->facts[lane].flags & IR_WHOLE;
}

/* An index becomes a whole number by itself. And where mova rounds a multiple, fxc knew that it was whole. */
static IrLane without_rounding(const IrShader *shader, IrLane lane)
{
    if (ir_op_of(shader, lane) == IR_TRUNC)
        return ir_operand(shader, lane, 0);
    if (ir_op_of(shader, lane) != IR_FLOOR)
        return lane;
    IrLane inner = ir_operand(shader, lane, 0);
    if (ir_op_of(shader, inner) == IR_ADD && ir_equals(shader, ir_operand(shader, inner, 1), 0.5))
        inner = ir_operand(shader, inner, 0);
    int factor;
    return ir_op_of(shader, inner) == IR_MUL && is_whole_constant(shader, ir_operand(shader, inner, 1), &factor) ? inner
                                                                                                                 : lane;
}

/* `room` is how many terms the lane may become. */
static void add_terms(const IrShader *shader, Offset *offset, IrLane lane, int factor, int room, int depth)
{
    IrOp op = depth < 8 && abs(factor) < MAX_TYPE_SIZE ? ir_op_of(shader, lane) : IR_COPY;
    IrLane a = op == IR_ADD || op == IR_MUL ? ir_operand(shader, lane, 0) : 0, b = a ? ir_operand(shader, lane, 1) : 0;
    int number;
    if (op == IR_MUL && is_whole_constant(shader, b, &number) && number && abs(number) < 1024) {
        add_terms(shader, offset, a, factor * number, room, depth + 1);
    } else if (op == IR_ADD && is_whole(shader, a) && is_whole_constant(shader, b, &number) && abs(number) < 64) {
        offset->constant += factor * number;
        add_terms(shader, offset, a, factor, room, depth + 1);
    } else if (op == IR_ADD && room > 1 && is_whole(shader, a) && is_whole(shader, b)) {
        add_terms(shader, offset, a, factor, room / 2, depth + 1);
        add_terms(shader, offset, b, factor, room / 2, depth + 1);
    } else {
        offset->terms[offset->count].lane = ir_op_of(shader, lane) == IR_TRUNC ? ir_operand(shader, lane, 0) : lane;
        offset->terms[offset->count++].factor = factor;
    }
}

static bool has_inner_index(const Type *type, int slot)
{
    while (type->shape == EFG_CLASS_STRUCT && !type->elements) {
        const Member *member = member_at_slot(type, slot);
        slot -= member->first_slot;
        type = member->type;
    }
    return type->elements || type_is_matrix(type);
}

/* Writes one index, and takes from the offset the part that it accounts for. */
static void write_index(Buffer *text, Access *access, Offset *offset, int stride, int count, bool innermost)
{
    int element = offset->constant >= 0 ? offset->constant / stride : -((stride - 1 - offset->constant) / stride);
    int before = access->index_count, kept = 0;
    offset->constant -= element * stride;
    buffer_char(text, '[');
    for (int i = 0; i < offset->count; i++) {
        int factor = offset->terms[i].factor;
        if (factor % stride && !innermost) {
            offset->terms[kept++] = offset->terms[i];
            continue;
        }
        buffer_text(text, access->index_count > before ? " + " : "");
        if (factor % stride && factor == 1)
            buffer_format(text, "int(($i%d + 0.5) / %d)", access->index_count, stride);
        else if (factor % stride)
            buffer_format(text, "int(($i%d * %d + 0.5) / %d)", access->index_count, factor, stride);
        else
            buffer_format(text, factor == stride ? "$i%d" : "$i%d * %d", access->index_count, factor / stride);
        access->indices[access->index_count++] = ir_scalar(offset->terms[i].lane);
    }
    offset->count = kept;
    if (access->index_count == before)
        buffer_integer(text, MAX(MIN(element, count - 1), 0));
    else if (element)
        buffer_format(text, " %c %d", element < 0 ? '-' : '+', abs(element));
    buffer_char(text, ']');
}

/* Leaves in `offset` what selects a row or a column. */
static Access follow_offset(Writer *writer, const IrInstr *read, Offset *offset)
{
    Decompiler *decompiler = ((const Function *)writer->user)->decompiler;
    Access access = {.type = decompiler->effect->parameters.items[read->read.parameter].type};
    *offset = (Offset){.constant = read->read.slot};
    if (read->op == IR_PARAM_AT)
        add_terms(writer->shader, offset, without_rounding(writer->shader, read->args[0].lanes[0]), 1, 4, 0);
    Buffer *text = &decompiler->spelling;
    text->size = 0;
    buffer_text(text, decompiler->parameters[read->read.parameter]);
    for (const Type *type = access.type; type->elements || type->shape == EFG_CLASS_STRUCT; type = access.type) {
        if (type->elements) {
            int stride = type->element->slots, inside = (offset->constant % stride + stride) % stride;
            bool innermost = type_is_matrix(type) || !has_inner_index(type->element, inside);
            write_index(text, &access, offset, stride, type->elements, innermost);
            access.type = type->element;
            continue;
        }
        offset->constant = MAX(MIN(offset->constant, type->slots - 1), 0);
        const Member *member = member_at_slot(type, offset->constant);
        buffer_char(text, '.');
        write_identifier(text, member->name);
        offset->constant -= member->first_slot;
        access.type = member->type;
    }
    job_spend(decompiler->job, text->size, read->pos);
    access.text = arena_string(writer->arena, text->data, text->size);
    access.slot = MAX(MIN(offset->constant, access.type->slots - 1), 0);
    return access;
}

/* A path may be long, and is written at each use. */
static void spend_on_repeats(const Writer *writer, const IrInstr *read, const Form *form)
{
    const Function *function = writer->user;
    const uint32_t *uses = &function->uses[ir_lane(read, 0)];
    uint64_t size = strlen(form->text) * ((uint64_t)uses[0] + uses[1] + uses[2] + uses[3]);
    job_spend(function->decompiler->job, 2 * size, read->pos);
}

void describe_parameter(Writer *writer, const IrInstr *read, Form *form)
{
    static const char *const COLUMNS[4][4] = {{"_m00", "_m10", "_m20", "_m30"},
                                              {"_m01", "_m11", "_m21", "_m31"},
                                              {"_m02", "_m12", "_m22", "_m32"},
                                              {"_m03", "_m13", "_m23", "_m33"}};
    Offset offset;
    Access access = follow_offset(writer, read, &offset);
    const Type *type = access.type;
    bool by_columns = type->shape == EFG_CLASS_MATRIX_COLUMNS;
    form->text = access.text;
    if (by_columns && !offset.count) {
        form->lane_names = COLUMNS[access.slot];
    } else if (type_is_matrix(type)) {
        Buffer text = {.arena = writer->arena};
        buffer_format(&text, by_columns ? "transpose(%s)" : "%s", access.text);
        write_index(&text, &access, &offset, 1, type->slots, true);
        form->text = buffer_string(&text);
    }
    form_take(writer, form, access.index_count, access.indices);
    form->width = by_columns ? type->rows : type->columns;
    form->type = type->base == EFG_TYPE_BOOL ? SCALAR_BOOL : type->base == EFG_TYPE_INT ? SCALAR_INT : SCALAR_FLOAT;
    form->repeats = true;
    spend_on_repeats(writer, read, form);
}

bool reads_matrix(Writer *writer, IrVec lanes, Access *access)
{
    const IrInstr *read = ir_def(writer->shader, lanes.lanes[0]);
    for (int i = 1; i < ir_width(lanes); i++)
        if (ir_def(writer->shader, lanes.lanes[i]) != read)
            return false;
    if (read->op != IR_PARAM && read->op != IR_PARAM_AT)
        return false;
    Offset offset;
    *access = follow_offset(writer, read, &offset);
    return type_is_matrix(access->type) && access->type->base == EFG_TYPE_FLOAT && !offset.count;
}
