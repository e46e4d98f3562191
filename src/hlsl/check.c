/* The types of expressions: what each operator takes and gives. */
#include "hlsl/lower.h"
#include "hlsl/parser.h"

enum { STEPS_PER_NODE = 8 };

Expression *new_expression(Parser *parser, ExpressionKind kind, const DataType *type, SourcePos pos)
{
    parser_spend(parser, STEPS_PER_NODE);
    rely_on_size(type);
    Expression *expression = arena_take(parser->arena, sizeof *expression);
    *expression = (Expression){.kind = (uint8_t)kind, .pos = pos, .type = type};
    return expression;
}

const Expression *make_error(Parser *parser, SourcePos pos)
{
    return make_number(parser, &ERROR_TYPE, 0, pos);
}

const Expression *make_number(Parser *parser, const DataType *type, double number, SourcePos pos)
{
    Expression *expression = new_expression(parser, EXPRESSION_NUMBER, type, pos);
    expression->number = number;
    return expression;
}

const Expression *make_foreign(Parser *parser, const DataType *type, const char *what, SourcePos pos)
{
    Expression *expression = new_expression(parser, EXPRESSION_FOREIGN, type, pos);
    expression->what = what;
    expression->flags = EXPRESSION_VARIES;
    return expression;
}

const Expression *make_variable(Parser *parser, Variable *variable, SourcePos pos)
{
    Expression *expression = new_expression(parser, EXPRESSION_VARIABLE, variable->type, pos);
    expression->variable = variable;
    if (variable->type->form == FORM_ARRAY && !variable->type->count) {
        job_error(parser->job, pos, CODE_ARRAY_NEEDS_VALUE, "'%s' has no size until its initializer ends",
                  variable->name->text);
        expression->type = &ERROR_TYPE;
    }
    expression->flags = EXPRESSION_NAMES_VARIABLE;
    if (variable->is_literal)
        return expression;
    expression->flags |= EXPRESSION_VARIES | (variable->storage == STORAGE_LOCAL ? EXPRESSION_IS_LOCAL : 0);
    if (variable->storage == STORAGE_STATIC)
        note_use(parser, variable->uses);
    return expression;
}

/* A node on one operand or two. */
static Expression *make_node(Parser *parser, ExpressionKind kind, const DataType *type, const Expression *left,
                             const Expression *right, SourcePos pos)
{
    Expression *expression = new_expression(parser, kind, type, pos);
    expression->left = left;
    expression->right = right;
    expression->flags = left->flags | (right ? right->flags : 0);
    return expression;
}

Expression *make_with_arguments(Parser *parser, ExpressionKind kind, const DataType *type, Expressions arguments,
                                SourcePos pos)
{
    Expression *expression = new_expression(parser, kind, type, pos);
    expression->arguments = arguments.items;
    expression->argument_count = arguments.count;
    for (int i = 0; i < arguments.count; i++)
        expression->flags |= arguments.items[i]->flags;
    return expression;
}

bool literal_scalar(Parser *parser, const Expression *expression, double *value)
{
    if (!is_numeric(expression->type) || expression->type->size != 1 || (expression->flags & EXPRESSION_VARIES))
        return false;
    const double *values = fold_expression(parser->unit, expression, expression->type);
    if (values)
        *value = values[0];
    return values != NULL;
}

/* ---- Conversions ---- */

static void warn_of_truncation(Parser *parser, SourcePos pos)
{
    parser_warning(parser, pos, CODE_TRUNCATION, "implicit truncation of vector type");
}

bool check_conversion(Parser *parser, const DataType *from, const DataType *to, SourcePos pos)
{
    rely_on_size(to);
    Fit fit = from == to ? FIT_WHOLE : type_fit(from, to);
    if (fit == FIT_TRUNCATED)
        warn_of_truncation(parser, pos);
    else if (fit <= FIT_CAST_ONLY)
        job_error(parser->job, pos, CODE_CANNOT_CONVERT, "cannot implicitly convert from '%s' to '%s'",
                  spelled(parser->unit, from), spelled(parser->unit, to));
    return fit > FIT_CAST_ONLY;
}

const Expression *make_cast(Parser *parser, const Expression *value, const DataType *type, SourcePos pos)
{
    if (is_error(value) || type->form == FORM_ERROR)
        return make_error(parser, pos);
    if (type_fit(value->type, type) == FIT_NONE || (type->form == FORM_ARRAY && !type->count)) {
        job_error(parser->job, pos, CODE_CANNOT_CONVERT, "cannot convert from '%s' to '%s'",
                  spelled(parser->unit, value->type), spelled(parser->unit, type));
        return make_error(parser, pos);
    }
    return make_node(parser, EXPRESSION_CAST, type, value, NULL, pos);
}

/* ---- Lists ---- */

int list_size(const Expression *list)
{
    int size = 0;
    for (int i = 0; i < list->argument_count; i++) {
        if (is_error(list->arguments[i]))
            return -1;
        size = MIN(size + list->arguments[i]->type->size, MAX_TYPE_SIZE + 1);
    }
    return size;
}

static void note_leaf(void *leaves, const DataType *leaf, int offset)
{
    for (int i = 0; i < leaf->size; i++)
        ((const DataType **)leaves)[offset + i] = leaf;
}

bool list_fits(Parser *parser, const Expression *list)
{
    bool has_objects = list->type->has_objects;
    for (int i = 0; i < list->argument_count; i++) {
        if (list->arguments[i]->type->form == FORM_VOID)
            return false;
        has_objects |= list->arguments[i]->type->has_objects;
    }
    if (!has_objects)
        return true;
    int size = list->type->size;
    const DataType **wanted = NEW_ARRAY(parser->arena, const DataType *, 2 * size), **given = wanted + size;
    visit_leaves(parser->job, list->pos, list->type, 0, note_leaf, (void *)wanted);
    for (int i = 0, offset = 0; i < list->argument_count; offset += list->arguments[i++]->type->size)
        visit_leaves(parser->job, list->pos, list->arguments[i]->type, offset, note_leaf, (void *)given);
    for (int i = 0; i < size; i++)
        if ((wanted[i]->has_objects || given[i]->has_objects) && type_fit(given[i], wanted[i]) != FIT_WHOLE)
            return false;
    return true;
}

const Expression *make_constructor(Parser *parser, const DataType *type, Expressions arguments, SourcePos pos)
{
    const Expression *list = make_with_arguments(parser, EXPRESSION_LIST, type, arguments, pos);
    int size = list_size(list);
    if (size < 0 || type->form == FORM_ERROR)
        return make_error(parser, pos);
    if (!is_numeric(type))
        job_error(parser->job, pos, CODE_CONSTRUCTOR_TYPE, "constructors only defined for numeric base types");
    else if (size != type->size)
        job_error(parser->job, pos, CODE_CONSTRUCTOR_ARGUMENTS,
                  "incorrect number of arguments to numeric-type constructor: '%s' has %d components, not %d",
                  spelled(parser->unit, type), type->size, size);
    else if (!list_fits(parser, list))
        job_error(parser->job, pos, CODE_CANNOT_CONVERT, "the arguments of a constructor must be numeric");
    else
        return list;
    return make_error(parser, pos);
}

/* ---- Parts of values ---- */

/* These two return how many components the text picks; 0 if it is no swizzle of the type. */
static int read_vector_swizzle(const char *text, const DataType *type, uint8_t picks[4])
{
    const char *letters = text[0] >= 'w' ? "xyzw" : "rgba";
    int count = 0;
    for (; text[count]; count++) {
        int pick = 0;
        while (pick < type->size && letters[pick] != text[count])
            pick++;
        if (count == 4 || pick == type->size)
            return 0;
        picks[count] = (uint8_t)pick;
    }
    return count;
}

static int read_matrix_swizzle(const char *text, const DataType *type, uint8_t picks[4])
{
    bool from_zero = text[1] == 'm';
    int count = 0, first = from_zero ? '0' : '1';
    for (; *text; text += 2) {
        if (count == 4 || *text++ != '_' || (from_zero && *text++ != 'm'))
            return 0;
        int row = text[0] - first;
        if (row < 0 || row >= type->rows || text[1] < first || text[1] - first >= type->columns)
            return 0;
        picks[count++] = (uint8_t)(row * type->columns + text[1] - first);
    }
    return count;
}

const Expression *make_member(Parser *parser, const Expression *base, const Token *name)
{
    const DataType *type = base->type;
    const char *text = name->name->text;
    if (is_numeric(type)) {
        Expression *swizzle = make_node(parser, EXPRESSION_SWIZZLE, type, base, NULL, name->pos);
        int count = type->form == FORM_MATRIX ? read_matrix_swizzle(text, type, swizzle->picks)
                                              : read_vector_swizzle(text, type, swizzle->picks);
        if (count) {
            swizzle->type =
                count > 1 ? vector_type(parser->types, type->scalar, count) : scalar_type(parser->types, type->scalar);
            return swizzle;
        }
    }
    const Field *field = type->form == FORM_STRUCT ? find_field(type, name->name) : NULL;
    if (field) {
        Expression *member = make_node(parser, EXPRESSION_FIELD, field->type, base, NULL, name->pos);
        member->offset = field->offset;
        return member;
    }
    if (type->coordinates && (strcmp(text, "mips") == 0 || strcmp(text, "sample") == 0))
        return make_foreign(parser, array_type(parser->types, type, 1), "indexing a texture", name->pos);
    if (type->form == FORM_ARRAY && strcmp(text, "Length") == 0)
        return make_number(parser, scalar_type(parser->types, SCALAR_UINT), type->count, name->pos);
    if (!is_error(base))
        job_error(parser->job, name->pos, CODE_BAD_SUBSCRIPT, "invalid subscript '%s' of '%s'", text,
                  spelled(parser->unit, type));
    return make_error(parser, name->pos);
}

const Expression *make_index(Parser *parser, const Expression *base, const Expression *index, SourcePos pos)
{
    const DataType *type = base->type;
    if (is_error(base) || is_error(index))
        return make_error(parser, pos);
    if (type->coordinates)
        return make_foreign(parser, texel_type(parser->types, type), "indexing a texture or buffer", pos);
    if (type->form != FORM_ARRAY && type->form != FORM_MATRIX && type->form != FORM_VECTOR) {
        job_error(parser->job, pos, CODE_NOT_INDEXABLE, "array, matrix or vector expected in index expression");
        return make_error(parser, pos);
    }
    if (!is_numeric(index->type) || index->type->size != 1) {
        job_error(parser->job, pos, CODE_BAD_INDEX, "invalid type for index: it must be a scalar, not '%s'",
                  spelled(parser->unit, index->type));
        return make_error(parser, pos);
    }
    const DataType *element = type->form == FORM_ARRAY    ? type->element
                              : type->form == FORM_MATRIX ? vector_type(parser->types, type->scalar, type->columns)
                                                          : scalar_type(parser->types, type->scalar);
    return make_node(parser, EXPRESSION_INDEX, element, base, index, pos);
}

/* ---- Operators ---- */

static bool require_numeric(Parser *parser, const Expression *operand, SourcePos pos)
{
    if (!is_numeric(operand->type) && !is_error(operand))
        job_error(parser->job, pos, CODE_NUMERIC_EXPECTED, "scalar, vector, or matrix expected, not '%s'",
                  spelled(parser->unit, operand->type));
    return is_numeric(operand->type);
}

static bool require_whole(Parser *parser, Scalar scalar, SourcePos pos)
{
    if (is_real(scalar))
        job_error(parser->job, pos, CODE_INTEGER_EXPECTED, "int or unsigned int type required");
    return !is_real(scalar);
}

const Expression *make_unary(Parser *parser, const Token *sign, const Expression *value)
{
    if (!require_numeric(parser, value, sign->pos) ||
        (sign->kind == TOKEN_TILDE && !require_whole(parser, value->type->scalar, sign->pos)))
        return make_error(parser, sign->pos);
    Scalar scalar = sign->kind == TOKEN_NOT ? SCALAR_BOOL : MAX(value->type->scalar, SCALAR_LITERAL_INT);
    const DataType *type = with_scalar(parser->types, value->type, scalar);
    if (sign->kind == TOKEN_MINUS && value->kind == EXPRESSION_NUMBER && scalar != SCALAR_UINT)
        return make_number(parser, type, 0 - value->number, sign->pos);
    Expression *expression = make_node(parser, EXPRESSION_UNARY, type, value, NULL, sign->pos);
    expression->operation = sign->kind;
    return expression;
}

/* The type in which two values meet; null after an error. */
static const DataType *common_type(Parser *parser, const Expression *left, const Expression *right, SourcePos pos)
{
    const DataType *a = left->type, *b = right->type;
    if (!require_numeric(parser, left, pos) || !require_numeric(parser, right, pos))
        return NULL;
    if (a == b)
        return a;
    if (a->size == 1 && b->size == 1) /* a float1 stays one only on the left of a number of its own kind */
        return a->scalar == b->scalar ? a : scalar_type(parser->types, common_scalar(a->scalar, b->scalar));
    const DataType *shape = common_shape(a, b);
    if (!shape) {
        job_error(parser->job, pos, CODE_TYPE_MISMATCH, "type mismatch between '%s' and '%s'", spelled(parser->unit, a),
                  spelled(parser->unit, b));
        return NULL;
    }
    if (a->size > shape->size || b->size > shape->size)
        warn_of_truncation(parser, pos);
    return with_scalar(parser->types, shape, common_scalar(a->scalar, b->scalar));
}

/* The operands' shape in another kind of number. A single number is then a scalar. */
static const DataType *changed_type(Parser *parser, const DataType *operands, Scalar scalar)
{
    return operands->size == 1 ? scalar_type(parser->types, scalar) : with_scalar(parser->types, operands, scalar);
}

static Expression *make_operation(Parser *parser, TokenKind operation, const Expression *left, const Expression *right,
                                  SourcePos pos)
{
    const DataType *operands = common_type(parser, left, right, pos), *result = operands;
    if (!operands)
        return NULL;
    if (operation == TOKEN_AND || operation == TOKEN_OR) {
        result = operands = changed_type(parser, operands, SCALAR_BOOL);
    } else if (is_comparison(operation)) {
        result = changed_type(parser, operands, SCALAR_BOOL);
    } else if (is_bit_operation(operation) && !require_whole(parser, operands->scalar, pos)) {
        return NULL;
    } else if (operands->scalar == SCALAR_BOOL) {
        result = operands = changed_type(parser, operands, SCALAR_INT);
    }
    Expression *expression = make_node(parser, EXPRESSION_BINARY, result, left, right, pos);
    expression->operation = (uint8_t)operation;
    expression->operand_type = operands;
    return expression;
}

const Expression *make_binary(Parser *parser, const Token *sign, const Expression *left, const Expression *right)
{
    const Expression *expression = make_operation(parser, sign->kind, left, right, sign->pos);
    return expression ? expression : make_error(parser, sign->pos);
}

const Expression *make_conditional(Parser *parser, const Expression *condition, const Expression *left,
                                   const Expression *right, SourcePos pos)
{
    if (!require_numeric(parser, condition, pos) || is_error(left) || is_error(right))
        return make_error(parser, pos);
    const DataType *type = left->type, *test = condition->type;
    if (is_numeric(type) && is_numeric(right->type)) {
        if (!(type = common_type(parser, left, right, pos)))
            return make_error(parser, pos);
        if (type->size == 1 && test->size > 1)
            type = with_scalar(parser->types, test, type->scalar);
    } else if (type->form != FORM_OBJECT || !same_type(type, right->type)) {
        job_error(parser->job, pos, CODE_TYPE_MISMATCH, "type mismatch between conditional values");
        return make_error(parser, pos);
    }
    if (test->size > 1 && (test->rows != type->rows || test->columns != type->columns)) {
        job_error(parser->job, pos, CODE_TYPE_MISMATCH, "dimension of conditional does not match value");
        return make_error(parser, pos);
    }
    Expression *expression = make_node(parser, EXPRESSION_CONDITIONAL, type, left, right, pos);
    expression->condition = condition;
    expression->flags |= condition->flags | EXPRESSION_CHOOSES;
    return expression;
}

/* ---- Assignment ---- */

static bool repeats_component(const Expression *swizzle)
{
    unsigned seen = 0;
    for (int i = 0; i < swizzle->type->size; i++) {
        if (seen & 1U << swizzle->picks[i])
            return true;
        seen |= 1U << swizzle->picks[i];
    }
    return false;
}

void check_assignable(Parser *parser, const Expression *target)
{
    while (passes_assignment_on(target))
        target = target->left;
    if (target->kind == EXPRESSION_LIST) {
        for (int i = 0; i < target->argument_count; i++)
            check_assignable(parser, target->arguments[i]);
        return;
    }
    const Expression *root = target;
    while (is_part(root) && !(root->kind == EXPRESSION_SWIZZLE && repeats_component(root)))
        root = root->left;
    if (is_error(target) || root->kind == EXPRESSION_FOREIGN)
        return;
    Variable *variable = root->kind == EXPRESSION_VARIABLE ? root->variable : NULL;
    if (!variable || (variable->modifiers & MODIFIER_CONST)) {
        job_error(parser->job, target->pos, CODE_NOT_ASSIGNABLE, "l-value specifies const object");
        return;
    }
    if (variable->storage == STORAGE_UNIFORM) {
        note_use(parser, variable->uses);
        if (!variable->is_written)
            give_place_in_programs(parser->unit, variable);
    }
    variable->is_written = true;
}

static const Expression *make_update(Parser *parser, TokenKind operation, const Expression *left,
                                     const Expression *right, ExpressionKind kind, SourcePos pos)
{
    check_assignable(parser, left);
    if (operation != TOKEN_ASSIGN && is_numeric(left->type) && left->type->scalar == SCALAR_BOOL)
        job_error(parser->job, pos, CODE_TYPE_MISMATCH, "operator cannot be used with a bool lvalue");
    Expression *expression = operation == TOKEN_ASSIGN ? make_node(parser, kind, right->type, left, right, pos)
                                                       : make_operation(parser, operation, left, right, pos);
    if (!expression || is_error(right) || !check_conversion(parser, expression->type, left->type, pos))
        return make_error(parser, pos);
    expression->kind = (uint8_t)kind;
    expression->operation = (uint8_t)operation;
    expression->type = left->type;
    expression->flags |= EXPRESSION_VARIES;
    return expression;
}

const Expression *make_assignment(Parser *parser, const Token *sign, const Expression *left, const Expression *right)
{
    /* In the table of punctuators, each compound assignment follows its operator. */
    TokenKind operation = sign->kind == TOKEN_ASSIGN ? TOKEN_ASSIGN : sign->kind - 1;
    return make_update(parser, operation, left, right, EXPRESSION_ASSIGN, sign->pos);
}

const Expression *make_increment(Parser *parser, const Token *sign, const Expression *target, ExpressionKind kind)
{
    const Expression *one = make_number(parser, scalar_type(parser->types, SCALAR_LITERAL_INT), 1, sign->pos);
    return make_update(parser, sign->kind == TOKEN_INCREMENT ? TOKEN_PLUS : TOKEN_MINUS, target, one, kind, sign->pos);
}
