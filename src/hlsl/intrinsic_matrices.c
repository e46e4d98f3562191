/* mul, transpose and determinant. A product is built in whichever way reads its matrices register by register. */
#include "hlsl/intrinsics.h"
#include "hlsl/lower.h"

/* Lanes seen as a matrix. Swapping the steps transposes it. */
typedef struct Grid {
    const IrLane *lanes;
    int rows, columns, row_step, column_step;
} Grid;

static Grid transposed(Grid grid)
{
    return (Grid){grid.lanes, grid.columns, grid.rows, grid.column_step, grid.row_step};
}

static IrVec row_of(Grid grid, int row)
{
    return gather(grid.lanes + row * grid.row_step, grid.columns, grid.column_step);
}

static Grid grid_of(const IntrinsicCall *call, int argument)
{
    const DataType *type = call->expression->arguments[argument]->type;
    return (Grid){call->whole[argument], type->rows, type->columns, type->columns, 1};
}

/* Whether each row, but for its constants, is lanes of one value. */
static bool has_whole_rows(const IrShader *shader, Grid grid)
{
    for (int row = 0; row < grid.rows; row++) {
        IrVec lanes = row_of(grid, row);
        uint32_t value = 0;
        for (int i = 0; i < grid.columns; i++) {
            if (ir_is_constant(shader, lanes.lanes[i], NULL))
                continue;
            if (value && value != lanes.lanes[i] >> 2)
                return false;
            value = lanes.lanes[i] >> 2;
        }
    }
    return true;
}

/* vector * matrix: a dot with each column, or else a sum of scaled rows. */
static IrVec row_product(IrBuilder *builder, IrVec vector, Grid matrix, bool by_dots)
{
    IrVec result = {{0}};
    if (by_dots) {
        for (int i = 0; i < matrix.columns; i++)
            result.lanes[i] = ir_dot(builder, vector, row_of(transposed(matrix), i)).lanes[0];
        return result;
    }
    result = ir_mul(builder, ir_scalar(vector.lanes[0]), row_of(matrix, 0));
    for (int i = 1; i < matrix.rows; i++)
        result = ir_mad(builder, ir_scalar(vector.lanes[i]), row_of(matrix, i), result);
    return result;
}

static void multiply(IrBuilder *builder, Grid left, Grid right, IrLane *result)
{
    const IrShader *shader = builder->shader;
    int row_step = right.columns, column_step = 1;
    bool scales_left = left.rows > 1 && right.columns > 1 && !has_whole_rows(shader, right) &&
                       has_whole_rows(shader, transposed(left));
    /* A * B is the transpose of B' * A'. */
    if (scales_left || (left.rows > 1 && right.columns == 1)) {
        Grid first = transposed(right);
        right = transposed(left);
        left = first;
        column_step = row_step;
        row_step = 1;
    }
    bool by_dots = !scales_left && right.rows > 1 && has_whole_rows(shader, transposed(right));
    for (int row = 0; row < left.rows; row++)
        scatter(result + row * row_step, right.columns, column_step,
                row_product(builder, row_of(left, row), right, by_dots || right.columns == 1));
}

static void scale(IntrinsicCall *call, IrLane factor, const IrLane *lanes)
{
    Pieces pieces = split_value(call->builder->shader, call->expression->type, &lanes, 1);
    for (int i = 0, at = 0; i < pieces.count; i++, at += pieces.stride)
        scatter(call->result + at, pieces.width, pieces.step,
                ir_mul(call->builder, ir_scalar(factor), gather(lanes + at, pieces.width, pieces.step)));
}

IrVec build_mul(IntrinsicCall *call)
{
    Form left = call->expression->arguments[0]->type->form, right = call->expression->arguments[1]->type->form;
    if (left == FORM_SCALAR)
        scale(call, call->whole[0][0], call->whole[1]);
    else if (right == FORM_SCALAR)
        scale(call, call->whole[1][0], call->whole[0]);
    else
        multiply(call->builder, grid_of(call, 0),
                 right == FORM_VECTOR ? transposed(grid_of(call, 1)) : grid_of(call, 1), call->result);
    return ir_scalar(call->result[0]);
}

IrVec build_transpose(IntrinsicCall *call)
{
    Grid grid = transposed(grid_of(call, 0));
    for (int row = 0; row < grid.rows; row++)
        scatter(call->result + row * grid.columns, grid.columns, 1, row_of(grid, row));
    return ir_scalar(call->result[0]);
}

/* For each pair of columns in `first` and `second`, the determinant of those columns of two rows. */
static IrVec minors(IrBuilder *builder, IrVec upper, IrVec lower, const char *first, const char *second)
{
    IrVec falling = ir_mul(builder, ir_swizzle(upper, first), ir_swizzle(lower, second));
    return ir_sub(builder, falling, ir_mul(builder, ir_swizzle(upper, second), ir_swizzle(lower, first)));
}

/* Laplace's expansion by the first two rows. */
static IrVec determinant_of_four(IrBuilder *builder, const IrVec *rows)
{
    IrVec upper = minors(builder, rows[0], rows[1], "xxx", "yzw");
    IrVec sum = ir_dot(builder, upper, minors(builder, rows[2], rows[3], "zwy", "wyz"));
    upper = minors(builder, rows[0], rows[1], "zwy", "wyz");
    return ir_add(builder, sum, ir_dot(builder, upper, minors(builder, rows[2], rows[3], "xxx", "yzw")));
}

IrVec build_determinant(IntrinsicCall *call)
{
    IrBuilder *builder = call->builder;
    Grid grid = grid_of(call, 0);
    if (!has_whole_rows(builder->shader, grid))
        grid = transposed(grid);
    IrVec rows[4] = {{{0}}};
    for (int i = 0; i < grid.rows; i++)
        rows[i] = row_of(grid, i);
    IrVec result = grid.rows == 1   ? rows[0]
                   : grid.rows == 2 ? minors(builder, rows[0], rows[1], "x", "y")
                   : grid.rows == 3 ? ir_dot(builder, rows[0], ir_cross(builder, rows[1], rows[2]))
                                    : determinant_of_four(builder, rows);
    call->result[0] = result.lanes[0];
    return result;
}
