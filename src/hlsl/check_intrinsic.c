/* The types of calls to what the language has built in: intrinsics, and the methods of texture objects. */
#include "hlsl/intrinsics.h"
#include "hlsl/parser.h"

static efg_type sampler_of_letter(char letter)
{
    const char *letters = "LPVC", *found = letter < 'a' ? strchr(letters, letter) : NULL;
    return found ? EFG_TYPE_SAMPLER_1D + (efg_type)(found - letters) : EFG_TYPE_VOID;
}

/* Beside a longer vector, an intrinsic takes a float1 for a short vector, where an operator takes it for a scalar. */
static const DataType *shared_shape(const DataType *a, const DataType *b)
{
    if (a->form == b->form && (a->size == 1 || b->size == 1))
        return a->size == 1 ? a : b;
    return common_shape(a, b);
}

/* The numbers that an intrinsic works in, and the shape that its `a`, `v` and `o` arguments share. Null if none. */
static const DataType *shared_type(Parser *parser, const Intrinsic *row, Expressions arguments)
{
    const DataType *shape = scalar_type(parser->types, SCALAR_BOOL);
    Scalar scalar = SCALAR_BOOL;
    for (int i = 0; i < arguments.count; i++) {
        const DataType *type = arguments.items[i]->type;
        char letter = row->takes[i];
        if (sampler_of_letter(letter))
            continue;
        if (!is_numeric(type) || (letter == 'v' && type->form == FORM_MATRIX) || (letter == 's' && type->size > 1) ||
            (row->gives == 't' && type->form == FORM_VECTOR))
            return NULL;
        if (letter != 'o')
            scalar = i ? common_scalar(scalar, type->scalar) : type->scalar;
        if ((letter == 'a' || letter == 'v') && !(shape = shared_shape(shape, type)))
            return NULL;
    }
    if (!is_real(scalar))
        scalar = row->flags & INTRINSIC_KEEPS_INTS ? MAX(scalar, SCALAR_LITERAL_INT) : SCALAR_FLOAT;
    return with_scalar(parser->types, shape, scalar);
}

static const DataType *sized_type(Parser *parser, Scalar scalar, int width)
{
    return width > 1 ? vector_type(parser->types, scalar, width) : scalar_type(parser->types, scalar);
}

/* The type that an argument is taken as; null if it cannot be. */
static const DataType *taken_type(Parser *parser, char letter, const DataType *shared, const DataType *given)
{
    if (letter == 'o')
        return type_fit(shared, given) >= FIT_SPREAD ? shared : NULL;
    if (letter == 'm' || letter == 'q')
        return letter == 'm' || given->rows == given->columns ? with_scalar(parser->types, given, shared->scalar)
                                                              : NULL;
    if (letter == 's')
        return scalar_type(parser->types, shared->scalar);
    const DataType *type = ascii_is_digit(letter)      ? sized_type(parser, shared->scalar, letter - '0')
                           : sampler_of_letter(letter) ? object_type(sampler_of_letter(letter))
                                                       : shared;
    return given->form != FORM_NULL && type_fit(given, type) > FIT_CAST_ONLY ? type : NULL;
}

/* Cuts the operands of `mul` to the length that they share, and gives the type of their product. */
static const DataType *product_type(Parser *parser, const DataType **left, const DataType **right)
{
    const DataType *a = *left, *b = *right;
    if (a->form == FORM_SCALAR || b->form == FORM_SCALAR)
        return a->form == FORM_SCALAR ? b : a;
    bool a_is_matrix = a->form == FORM_MATRIX, b_is_matrix = b->form == FORM_MATRIX;
    int length = MIN(a->columns, b_is_matrix ? b->rows : b->columns);
    const DataType *vector = vector_type(parser->types, a->scalar, length);
    *left = a_is_matrix ? matrix_type(parser->types, a->scalar, a->rows, length, a->order) : vector;
    *right = b_is_matrix ? matrix_type(parser->types, a->scalar, length, b->columns, b->order) : vector;
    if (a_is_matrix && b_is_matrix)
        return matrix_type(parser->types, a->scalar, a->rows, b->columns, ORDER_UNSET);
    if (a_is_matrix || b_is_matrix)
        return vector_type(parser->types, a->scalar, a_is_matrix ? a->rows : b->columns);
    return scalar_type(parser->types, a->scalar);
}

static const DataType *result_type(Parser *parser, const Intrinsic *row, const DataType *shared, const DataType **taken)
{
    switch (row->gives) {
    case 'a':
        return shared;
    case '-':
        return &VOID_TYPE;
    case 'b':
        return scalar_type(parser->types, SCALAR_BOOL);
    case 'B':
        return with_scalar(parser->types, shared, SCALAR_BOOL);
    case 'I':
        return with_scalar(parser->types, row->takes[0] == 'a' ? shared : taken[0], SCALAR_INT);
    case 'F':
        return with_scalar(parser->types, shared, SCALAR_FLOAT);
    case 'U':
        return with_scalar(parser->types, shared, SCALAR_UINT);
    case 't':
        return matrix_type(parser->types, shared->scalar, taken[0]->columns, taken[0]->rows, ORDER_UNSET);
    case '*':
        return product_type(parser, &taken[0], &taken[1]);
    default:
        return sized_type(parser, sampler_of_letter(row->takes[0]) ? SCALAR_FLOAT : shared->scalar, row->gives - '0');
    }
}

/* Null, with no message, if the arguments do not suit the row. */
static const Expression *try_intrinsic(Parser *parser, const Intrinsic *row, Expressions arguments, SourcePos pos)
{
    const DataType *shared = shared_type(parser, row, arguments), *taken[MAX_INTRINSIC_ARGUMENTS];
    if (!shared)
        return NULL;
    for (int i = 0; i < MAX_INTRINSIC_ARGUMENTS; i++) {
        taken[i] = i < arguments.count ? taken_type(parser, row->takes[i], shared, arguments.items[i]->type) : shared;
        if (!taken[i])
            return NULL;
    }
    const DataType *result = result_type(parser, row, shared, taken);
    if (!row->build)
        return make_foreign(parser, result, row->name, pos);
    int flags = row->flags & INTRINSIC_VARIES ? EXPRESSION_VARIES : 0;
    for (int i = 0; i < arguments.count; i++) {
        const Expression *argument = arguments.items[i];
        if (row->takes[i] == 'o') {
            check_assignable(parser, argument);
        } else if (argument->type != taken[i] && is_numeric(taken[i])) {
            check_conversion(parser, argument->type, taken[i], pos);
            arguments.items[i] = make_cast(parser, argument, taken[i], argument->pos);
        }
    }
    Expression *call = make_with_arguments(parser, EXPRESSION_INTRINSIC, result, arguments, pos);
    call->intrinsic = row;
    call->flags |= flags;
    return call;
}

const Expression *make_intrinsic_call(Parser *parser, const Token *name, const Intrinsic *first, Expressions arguments)
{
    const Intrinsic *row = first;
    while (row && (int)strlen(row->takes) != arguments.count)
        row = strcmp(row[1].name, first->name) == 0 ? row + 1 : NULL;
    const Expression *call = row ? try_intrinsic(parser, row, arguments, name->pos) : NULL;
    if (!row)
        report_count(parser, name, "intrinsic function", arguments.count);
    else if (!call)
        job_error(parser->job, name->pos, CODE_NO_OVERLOAD, "'%s': intrinsic function does not take (%s)",
                  name->name->text, argument_types(parser, arguments));
    return call ? call : make_error(parser, name->pos);
}

/* ---- Texture objects ---- */

/* `gives` is `t` for a texel, `4` for four of its kind, `1` for a float and `-` for nothing. With a `suffix`, shader
 * model 3 has the method as a `tex` function; `extra` counts its arguments after the sampler and the coordinate. */
static const struct ObjectMethod {
    char name[36], gives;
    const char *suffix;
    int extra;
} OBJECT_METHODS[] = {
    {"Sample", 't', "", 0},
    {"SampleBias", 't', "bias", 1},
    {"SampleLevel", 't', "lod", 1},
    {"SampleGrad", 't', "grad", 2},
    {"SampleCmp", '1', NULL, 0},
    {"SampleCmpLevelZero", '1', NULL, 0},
    {"CalculateLevelOfDetail", '1', NULL, 0},
    {"CalculateLevelOfDetailUnclamped", '1', NULL, 0},
    {"Load", 't', NULL, 0},
    {"Consume", 't', NULL, 0},
    {"Gather", '4', NULL, 0},
    {"GatherRed", '4', NULL, 0},
    {"GatherGreen", '4', NULL, 0},
    {"GatherBlue", '4', NULL, 0},
    {"GatherAlpha", '4', NULL, 0},
    {"GatherCmp", '4', NULL, 0},
    {"GetSamplePosition", '4', NULL, 0},
    {"GetDimensions", '-', NULL, 0},
    {"Append", '-', NULL, 0},
    {"RestartStrip", '-', NULL, 0},
    {"Store", '-', NULL, 0},
};

/* (coordinate, 0..., level), as tex2Dlod and tex2Dbias take them. */
static const Expression *with_level(Parser *parser, const Expression *coordinate, int width, const Expression *level)
{
    const DataType *single = scalar_type(parser->types, SCALAR_FLOAT), *type = sized_type(parser, SCALAR_FLOAT, width);
    SourcePos pos = coordinate->pos;
    Expressions parts = {0};
    LIST_PUSH(parser->arena, parts, make_cast(parser, coordinate, type, pos));
    for (int i = width; i < 3; i++)
        LIST_PUSH(parser->arena, parts, make_number(parser, single, 0, pos));
    LIST_PUSH(parser->arena, parts, make_cast(parser, level, single, pos));
    return make_constructor(parser, vector_type(parser->types, SCALAR_FLOAT, 4), parts, pos);
}

/* texture.Sample(sampler, uv) is tex2D(pair, uv). */
static const Expression *make_sampling(Parser *parser, const Token *name, const struct ObjectMethod *method,
                                       Expressions given)
{
    const DataType *texture = given.items[0]->type;
    Expressions both = {given.items, 2, 2}, arguments = {0};
    Expression *pair =
        make_with_arguments(parser, EXPRESSION_INTRINSIC, object_type(EFG_TYPE_SAMPLER), both, name->pos);
    pair->intrinsic = &PAIRING;
    LIST_PUSH(parser->arena, arguments, pair);
    if (method->extra == 1)
        LIST_PUSH(parser->arena, arguments, with_level(parser, given.items[2], texture->coordinates, given.items[3]));
    for (int i = 2; method->extra != 1 && i < given.count; i++)
        LIST_PUSH(parser->arena, arguments, given.items[i]);
    if (has_error(arguments))
        return make_error(parser, name->pos);
    const Expression *sample =
        make_intrinsic_call(parser, name, sampling_intrinsic(texture->object, method->suffix), arguments);
    return make_cast(parser, sample, texel_type(parser->types, texture), name->pos);
}

static const Expression *call_method(Parser *parser, const Token *name, const struct ObjectMethod *method,
                                     Expressions arguments)
{
    const DataType *object = arguments.items[0]->type, *texel = texel_type(parser->types, object);
    if (method->suffix && (arguments.count < 3 + method->extra || arguments.items[1]->type->form != FORM_OBJECT)) {
        report_count(parser, name, "intrinsic method", arguments.count - 1);
        return make_error(parser, name->pos);
    }
    if (method->suffix && !object->is_foreign && arguments.count == 3 + method->extra &&
        is_sampler_type(arguments.items[1]->type->object))
        return make_sampling(parser, name, method, arguments);
    const DataType *result = method->gives == 't'   ? texel
                             : method->gives == '-' ? &VOID_TYPE
                                                    : sized_type(parser, SCALAR_FLOAT, method->gives - '0');
    return make_foreign(parser, result, arena_format(parser->arena, "%s.%s in this form", object->name, method->name),
                        name->pos);
}

const Expression *make_object_call(Parser *parser, const Token *name, Expressions arguments)
{
    for (int i = 0; i < COUNT_OF(OBJECT_METHODS); i++)
        if (strcmp(OBJECT_METHODS[i].name, name->name->text) == 0)
            return call_method(parser, name, &OBJECT_METHODS[i], arguments);
    return NULL;
}
