/* Dot products, which come alone or as the rows of a matrix product.
 *
 * Rows that share a vector can be summed either way: a dp3 or dp4 for each row, or a mad for each lane of the vector
 * with all the rows side by side. The second needs the matrix by columns, which the preshader can see to. */
#include "d3d9/codegen/selector.h"

typedef struct Product {
    const IrInstr *rows[4];
    Term vector[4], matrix[4][4]; /* the matrix by row, then by lane of the vector */
    int row_count, width;
} Product;

static void read_terms(Selector *selector, IrVec vec, Term *terms)
{
    for (int i = 0; i < 4 && vec.lanes[i]; i++)
        terms[i] = term_of(selector, vec.lanes[i]);
}

/* Whether every lane is a constant that can be read by now. */
static bool is_known_constant(Selector *selector, IrVec vec)
{
    for (int i = 0; i < 4 && vec.lanes[i]; i++) {
        IrLane lane = vec.lanes[i];
        if (!selector->terms[lane].value && !ir_op_is(ir_op_of(selector->shader, lane), IR_LEAF))
            return false;
        if (!is_constant(term_of(selector, lane).value))
            return false;
    }
    return true;
}

/* The dot product, and those right after it that take the same vector to a constant. */
static Product find_product(Selector *selector, const IrInstr *instr)
{
    int side = is_known_constant(selector, instr->args[0]) && !is_known_constant(selector, instr->args[1]);
    IrVec vector = instr->args[side];
    Product product = {.rows = {instr}, .row_count = 1, .width = ir_width(vector)};
    read_terms(selector, vector, product.vector);
    read_terms(selector, instr->args[!side], product.matrix[0]);
    if (!is_known_constant(selector, instr->args[!side]))
        return product;
    for (const IrInstr *next = instr->next; next && next->op == IR_DOT && product.row_count < 4; next = next->next) {
        int row = ir_same(next->args[0], vector);
        if (!ir_same(next->args[!row], vector) || !is_known_constant(selector, next->args[row]))
            break;
        read_terms(selector, next->args[row], product.matrix[product.row_count]);
        product.rows[product.row_count++] = next;
    }
    return product;
}

/* ---- Costs ---- */

/* How many movs bring terms into one register, if temporaries can be computed there. */
static int gathering_cost(const Term *terms, int count)
{
    int registers = 0, temporaries = 0;
    for (int i = 0; i < count; i++) {
        bool is_new = !is_temporary(terms[i].value);
        temporaries += !is_new;
        for (int earlier = 0; earlier < i; earlier++)
            is_new &= terms[earlier].value->web != terms[i].value->web;
        registers += is_new;
    }
    return registers == 1 && !temporaries ? 0 : registers;
}

static int cost_by_rows(const Graph *graph, const Product *product)
{
    int gathering = gathering_cost(product->vector, product->width);
    bool all_given = true;
    for (int i = 0; i < product->width; i++)
        all_given &= !is_temporary(product->vector[i].value);
    if (gathering == 2 && all_given && graph->limits->any_swizzle)
        gathering = 1;
    int cost = product->row_count + gathering;
    for (int row = 0; row < product->row_count; row++)
        cost += gathering_cost(product->matrix[row], product->width);
    return cost;
}

static int cost_by_columns(const Product *product)
{
    int cost = 0, addends = 0;
    for (int i = 0; i < product->width; i++) {
        Term column[4] = {0};
        for (int row = 0; row < product->row_count; row++)
            column[row] = product->matrix[row][i];
        if (is_uniform(product->vector[i].value) && is_uniform(column[0].value))
            addends++;
        else
            cost += MAX(gathering_cost(column, product->row_count), 1);
    }
    return cost + (addends && product->row_count > 2);
}

/* ---- The two forms ---- */

static void sum_by_columns(Selector *selector, const Product *product_of)
{
    for (int row = 0; row < product_of->row_count; row++) {
        Term total = literal(selector, 0), addend = total;
        begin_lane(selector, row);
        for (int i = 0; i < product_of->width; i++) {
            Term part = product(selector, product_of->vector[i], product_of->matrix[row][i]);
            if (is_uniform(part.value))
                addend = sum(selector, addend, part);
            else
                total = sum(selector, total, part);
        }
        selector->terms[ir_lane(product_of->rows[row], 0)] = sum(selector, total, addend);
    }
}

static void sum_row(Selector *selector, const Product *product, int row)
{
    Term a[4], b[4];
    bool finite = true;
    for (int i = 0; i < product->width; i++) {
        a[i] = product->vector[i];
        b[i] = product->matrix[row][i];
        if (a[i].negate && (b[i].negate || is_uniform(b[i].value))) {
            a[i] = minus(a[i]);
            b[i] = minus(b[i]);
        }
        finite &= a[i].value->finite && b[i].value->finite;
    }
    begin_lane(selector, row);
    Source first = vector_source(selector, a, product->width);
    Source second = vector_source(selector, b, product->width);
    Node *node = add_node(selector, product->width == 3 ? OP_DP3 : OP_DP4);
    node->sources[0] = first;
    node->sources[1] = second;
    node->source_count = 2;
    Value *result = node_add_result(selector->graph, node, NULL, row);
    result->finite = finite;
    selector->terms[ir_lane(product->rows[row], 0)] = plain(result);
}

/* A product of two lanes is left as a sum, of which fuse.c may make a dp3. */
void select_dot(Selector *selector, const IrInstr *instr)
{
    if (selector->terms[ir_lane(instr, 0)].value)
        return;
    Product product = find_product(selector, instr);
    if (product.width == 2 || cost_by_columns(&product) < cost_by_rows(selector->graph, &product)) {
        sum_by_columns(selector, &product);
        return;
    }
    for (int row = 0; row < product.row_count; row++)
        sum_row(selector, &product, row);
}
