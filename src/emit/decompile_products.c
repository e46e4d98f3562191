/* From dot products and sums of rows or columns back to mul. */
#include "emit/decompiler.h"

/* How deeply products of matrices may nest. */
enum { MOST_FACTORS = 3 };

/* A vector times one row or column of a matrix. */
typedef struct Product {
    Access matrix;
    IrVec vector;
} Product;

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

/* A sum of slots of one matrix, each times a number. */
typedef struct Combination {
    Product product;
    int count;
    int factors_left; /* how many more matrices its own may be the product of */
} Combination;

static bool is_slot(Writer *writer, IrVec lanes, int factors_left, Access *access);

static bool add_slot(Writer *writer, Combination *sum, IrVec lanes, IrLane factor)
{
    Access access;
    if (!is_slot(writer, lanes, sum->factors_left, &access) || sum->product.vector.lanes[access.slot] ||
        (sum->count && !same_matrix(&access, &sum->product.matrix)))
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

/* A slot of a product of two matrices is a sum of the slots of one, with a slot of the other as the factors. */
static bool is_slot_of_product(Writer *writer, IrVec lanes, int factors_left, Access *access)
{
    Combination sum = {.factors_left = factors_left - 1};
    Access other;
    if (!factors_left || ir_op_of(writer->shader, lanes.lanes[0]) != IR_ADD || !gather_slots(writer, &sum, lanes, 0))
        return false;
    const Access *summed = &sum.product.matrix;
    if (sum.count != summed->type->slots || !is_slot(writer, sum.product.vector, factors_left - 1, &other) ||
        other.type->shape != summed->type->shape || other.index_count || summed->index_count)
        return false;
    bool by_columns = other.type->shape == EFG_CLASS_MATRIX_COLUMNS;
    const Access *left = by_columns ? summed : &other, *right = by_columns ? &other : summed;
    *access = (Access){
        .text = arena_format(writer->arena, "mul(%s, %s)", left->text, right->text),
        .type = type_numeric(writer->arena, other.type->shape, EFG_TYPE_FLOAT, left->type->rows, right->type->columns),
        .slot = other.slot};
    return left->type->columns == right->type->rows;
}

/* Whether the lanes are the first ones of a matrix's slot, in order. */
static bool is_slot(Writer *writer, IrVec lanes, int factors_left, Access *access)
{
    if (!reads_matrix(writer, lanes, access))
        return is_slot_of_product(writer, lanes, factors_left, access);
    for (int i = 0; i < ir_width(lanes); i++)
        if (ir_component(lanes.lanes[i]) != i)
            return false;
    return true;
}

static bool is_dot_with_matrix(Writer *writer, const IrInstr *instr, Product *product)
{
    for (int side = 0; instr->op == IR_DOT && side < 2; side++) {
        product->vector = instr->args[!side];
        if (is_slot_of_product(writer, instr->args[side], MOST_FACTORS, &product->matrix))
            return true;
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

static bool describe_combination(Writer *writer, const IrInstr *instr, Form *form)
{
    Combination sum = {.factors_left = MOST_FACTORS};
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
