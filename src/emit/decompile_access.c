/* From reads of slots back to members and indices, and from rows and columns back to mul. */
#include "emit/decompiler.h"

#include <math.h>
#include <stdlib.h>

/* A scalar, vector or matrix within a parameter. */
typedef struct Access {
    const char *text; /* as a form's: its arguments are the indices */
    int index_count;
    IrVec indices[4];
    const Type *type;
    int slot; /* within it */
} Access;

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
        const Member *member = type->members;
        while (slot >= member->first_slot + member->type->slots)
            member++;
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
    const Decompiler *decompiler = ((const Function *)writer->user)->decompiler;
    Access access = {.type = decompiler->effect->parameters.items[read->read.parameter].type};
    *offset = (Offset){.constant = read->read.slot};
    if (read->op == IR_PARAM_AT)
        add_terms(writer->shader, offset, without_rounding(writer->shader, read->args[0].lanes[0]), 1, 4, 0);
    Buffer text = {.arena = writer->arena};
    buffer_text(&text, decompiler->parameters[read->read.parameter]);
    for (const Type *type = access.type; type->elements || type->shape == EFG_CLASS_STRUCT; type = access.type) {
        if (type->elements) {
            int stride = type->element->slots, inside = (offset->constant % stride + stride) % stride;
            bool innermost = type_is_matrix(type) || !has_inner_index(type->element, inside);
            write_index(&text, &access, offset, stride, type->elements, innermost);
            access.type = type->element;
            continue;
        }
        offset->constant = MAX(MIN(offset->constant, type->slots - 1), 0);
        const Member *member = type->members;
        while (offset->constant >= member->first_slot + member->type->slots)
            member++;
        buffer_char(&text, '.');
        write_identifier(&text, member->name);
        offset->constant -= member->first_slot;
        access.type = member->type;
    }
    access.text = buffer_string(&text);
    access.slot = MAX(MIN(offset->constant, access.type->slots - 1), 0);
    return access;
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
}

/* ---- mul ---- */

/* A vector times one row or column of a matrix. */
typedef struct Product {
    Access matrix;
    IrVec vector;
} Product;

/* Whether the lanes are all of one read, and that is of a float matrix. */
static bool reads_matrix(Writer *writer, IrVec lanes, Access *access)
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

static bool same_matrix(const Access *a, const Access *b)
{
    return !strcmp(a->text, b->text) && !memcmp(a->indices, b->indices, sizeof a->indices);
}

/* Fills the holes before the last lane. */
static IrVec with_zeros(const Writer *writer, IrVec vec)
{
    for (int i = 2; i >= 0; i--)
        if (!vec.lanes[i] && vec.lanes[i + 1])
            vec.lanes[i] = ((const Function *)writer->user)->zero;
    return vec;
}

static bool is_dot_with_matrix(Writer *writer, const IrInstr *instr, Product *product)
{
    for (int side = 0; instr->op == IR_DOT && side < 2; side++) {
        if (!reads_matrix(writer, instr->args[side], &product->matrix))
            continue;
        IrVec vector = {{0}};
        for (int i = 0; i < ir_width(instr->args[side]); i++)
            vector.lanes[ir_component(instr->args[side].lanes[i])] = instr->args[!side].lanes[i];
        product->vector = with_zeros(writer, vector);
        if (ir_width(vector) == ir_width(instr->args[side]) &&
            instr->args[0].lanes[0] >> 2 != instr->args[1].lanes[0] >> 2)
            return true;
    }
    return false;
}

void join_matrix_products(Writer *writer)
{
    const IrShader *shader = writer->shader;
    writer->stand_ins = NEW_ARRAY(writer->arena, IrLane, ir_lane_count(shader));
    Names keys = {.arena = writer->arena};
    LIST(const IrInstr *) firsts = {0};
    for (uint32_t id = 1; id < shader->count; id++) {
        const IrInstr *instr = shader->instrs[id];
        Product product;
        if (!is_dot_with_matrix(writer, instr, &product))
            continue;
        Buffer key = {.arena = writer->arena};
        buffer_u32(&key, instr->block->first->id);
        buffer_bytes(&key, &product.vector, sizeof product.vector);
        buffer_bytes(&key, product.matrix.indices, sizeof product.matrix.indices);
        buffer_text(&key, product.matrix.text);
        int group = names_intern(&keys, key.data, key.size)->id;
        if (group == firsts.count)
            LIST_PUSH(writer->arena, firsts, instr);
        IrLane lane = ir_lane(firsts.items[group], product.matrix.slot);
        writer->stand_ins[ir_lane(instr, 0)] = lane;
        if (product.matrix.slot)
            writer->stand_ins[lane] = lane; /* marks how wide the product is */
    }
}

/* `outer` lanes come out. `along_slots` says that each lane that goes in meets a whole slot. */
static void describe_mul(Writer *writer, Form *form, const Product *product, int outer, bool along_slots)
{
    static const char *const LEADING[] = {".x", ".xy", ".xyz"};
    const Access *matrix = &product->matrix;
    bool vector_first = (matrix->type->shape == EFG_CLASS_MATRIX_COLUMNS) != along_slots;
    int inner = ir_width(product->vector);
    int rows = vector_first ? inner : outer, columns = vector_first ? outer : inner;
    const char *text = matrix->text, *operand = numbered(writer->arena, "$f", matrix->index_count, "");
    if (inner < (vector_first ? matrix->type->rows : matrix->type->columns))
        text = arena_format(writer->arena, "(float%dx%d)%s", rows, columns, text);
    else
        outer = vector_first ? matrix->type->columns : matrix->type->rows;
    form->text =
        arena_format(writer->arena, "mul(%s, %s)%s", vector_first ? operand : text, vector_first ? text : operand,
                     along_slots && form->width < outer ? LEADING[form->width - 1] : "");
    if (!along_slots)
        form->width = outer;
    IrVec args[5];
    memcpy(args, matrix->indices, sizeof matrix->indices);
    args[matrix->index_count] = product->vector;
    form_take(writer, form, matrix->index_count + 1, args);
}

/* A sum of slots of one matrix, each times a number. */
typedef struct Combination {
    Product product;
    int count;
} Combination;

static bool add_slot(Writer *writer, Combination *sum, IrVec lanes, IrLane factor)
{
    Access access;
    for (int i = 0; i < ir_width(lanes); i++)
        if (ir_component(lanes.lanes[i]) != i)
            return false;
    if (!reads_matrix(writer, lanes, &access) || (sum->count && !same_matrix(&access, &sum->product.matrix)) ||
        sum->product.vector.lanes[access.slot])
        return false;
    sum->product.matrix = access;
    sum->product.vector.lanes[access.slot] = factor;
    sum->count++;
    return true;
}

static bool gather_slots(Writer *writer, Combination *sum, IrVec vec, int depth)
{
    IrVec a, b;
    if (depth < 3 && operands_of(writer->shader, vec, IR_ADD, 0, &a) && operands_of(writer->shader, vec, IR_ADD, 1, &b))
        return gather_slots(writer, sum, a, depth + 1) && gather_slots(writer, sum, b, depth + 1);
    if (operands_of(writer->shader, vec, IR_MUL, 0, &a) && operands_of(writer->shader, vec, IR_MUL, 1, &b))
        return (is_splat(a) && add_slot(writer, sum, b, a.lanes[0])) ||
               (is_splat(b) && add_slot(writer, sum, a, b.lanes[0]));
    return add_slot(writer, sum, vec, ((const Function *)writer->user)->one);
}

static bool describe_combination(Writer *writer, const IrInstr *instr, Form *form)
{
    Combination sum = {0};
    if (instr->op != IR_ADD || instr->width < 2 || !gather_slots(writer, &sum, ir_result(instr), 0))
        return false;
    sum.product.vector = with_zeros(writer, sum.product.vector);
    describe_mul(writer, form, &sum.product, instr->width, true);
    return true;
}

bool describe_matrix_product(Writer *writer, const IrInstr *instr, Form *form)
{
    Product product;
    if (!is_dot_with_matrix(writer, instr, &product))
        return describe_combination(writer, instr, form);
    int outer = 4;
    while (outer > 1 && !writer->stand_ins[ir_lane(instr, outer - 1)])
        outer--;
    describe_mul(writer, form, &product, outer, false);
    return true;
}
