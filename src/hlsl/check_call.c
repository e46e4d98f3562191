/* Calls: choosing among overloads, and giving intrinsics and the methods of texture objects their types. */
#include "hlsl/intrinsics.h"
#include "hlsl/parser.h"

#define NOT_VIABLE UINT64_MAX

static bool has_error(Expressions arguments)
{
    for (int i = 0; i < arguments.count; i++)
        if (is_error(arguments.items[i]))
            return true;
    return false;
}

static const char *argument_types(Parser *parser, Expressions arguments)
{
    Buffer text = {.arena = parser->arena};
    for (int i = 0; i < arguments.count; i++)
        buffer_format(&text, "%s%s", i ? ", " : "", spelled(parser->unit, arguments.items[i]->type));
    return buffer_string(&text);
}

/* ---- The source's own functions ---- */

/* What is being called, and with what. `compile` gives arguments for the uniform parameters alone. */
typedef struct Request {
    const Token *name;
    Expressions arguments;
    bool is_entry;
} Request;

static bool takes_argument(const Request *request, const Variable *parameter)
{
    return !request->is_entry || (parameter->modifiers & MODIFIER_UNIFORM);
}

static bool takes_count(const Request *request, const Function *function)
{
    int needed = 0, possible = 0;
    for (int i = 0; i < function->parameters.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        possible += takes_argument(request, parameter);
        needed += takes_argument(request, parameter) && !parameter->initializer;
    }
    return request->arguments.count >= needed && request->arguments.count <= possible;
}

static uint64_t argument_cost(const DataType *given, const Variable *parameter)
{
    const DataType *taken = parameter->type;
    if (given == taken)
        return 0;
    if (type_fit(given, taken) <= FIT_CAST_ONLY && (parameter->modifiers & MODIFIER_IN))
        return NOT_VIABLE;
    if (!(parameter->modifiers & MODIFIER_OUT))
        return conversion_cost(given, taken);
    return type_fit(taken, given) == FIT_WHOLE ? conversion_cost(taken, given) : NOT_VIABLE;
}

/* `misfit` gets the first parameter that cannot take its argument, and `misfit_type` the argument's type. */
static uint64_t call_cost(const Request *request, const Function *function, const Variable **misfit,
                          const DataType **misfit_type)
{
    uint64_t total = 0;
    for (int i = 0, next = 0; next < request->arguments.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        if (!takes_argument(request, parameter))
            continue;
        const DataType *given = request->arguments.items[next++]->type;
        uint64_t cost = argument_cost(given, parameter);
        if (cost == NOT_VIABLE) {
            *misfit = parameter;
            *misfit_type = given;
            return NOT_VIABLE;
        }
        total += cost;
    }
    return total;
}

typedef struct Choice {
    Function *best;
    bool is_ambiguous;
    int candidates; /* that take so many arguments */
    const Variable *misfit;
    const DataType *misfit_type;
} Choice;

static Choice choose(const Request *request, Function *overloads)
{
    Choice choice = {0};
    uint64_t least = NOT_VIABLE;
    for (Function *function = overloads; function; function = function->next) {
        if (function->name != request->name->name || !takes_count(request, function))
            continue;
        choice.candidates++;
        uint64_t cost = call_cost(request, function, &choice.misfit, &choice.misfit_type);
        if (cost != NOT_VIABLE && cost <= least) {
            choice.is_ambiguous = cost == least;
            choice.best = function;
            least = cost;
        }
    }
    return choice;
}

static void report_count(Parser *parser, const Token *name, const char *what, int count)
{
    job_error(parser->job, name->pos, CODE_NO_OVERLOAD, "'%s': %s does not take %d parameter%s", name->name->text, what,
              count, count == 1 ? "" : "s");
}

static void report_choice(Parser *parser, const Request *request, const Choice *choice)
{
    const Token *name = request->name;
    if (choice->best)
        job_error(parser->job, name->pos, CODE_AMBIGUOUS_CALL, "'%s': ambiguous function call", name->name->text);
    else if (!choice->candidates)
        report_count(parser, name, "function", request->arguments.count);
    else if (choice->candidates > 1)
        job_error(parser->job, name->pos, CODE_NO_OVERLOAD, "'%s': no overloaded function takes (%s)", name->name->text,
                  argument_types(parser, request->arguments));
    else
        job_error(parser->job, name->pos, CODE_CANNOT_CONVERT, "'%s': cannot implicitly convert %sfrom '%s' to '%s'",
                  name->name->text, choice->misfit->modifiers & MODIFIER_OUT ? "output parameter " : "",
                  spelled(parser->unit, choice->misfit_type), spelled(parser->unit, choice->misfit->type));
}

/* Checks the arguments against the function that was chosen, and adds its defaults. */
static void complete_arguments(Parser *parser, Request *request, Function *function)
{
    for (int i = 0, next = 0; i < function->parameters.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        if (!takes_argument(request, parameter))
            continue;
        if (next++ == request->arguments.count) {
            LIST_PUSH(parser->arena, request->arguments, parameter->initializer);
            continue;
        }
        const Expression *argument = request->arguments.items[next - 1];
        if (parameter->modifiers & MODIFIER_OUT)
            check_assignable(parser, argument);
        else
            check_conversion(parser, argument->type, parameter->type, request->name->pos);
    }
    note_use(parser, &function->uses);
}

Function *choose_entry(Parser *parser, const Token *name, Function *overloads, Expressions *arguments)
{
    Request request = {name, *arguments, true};
    if (has_error(*arguments))
        return NULL;
    Choice choice = choose(&request, overloads);
    if (!choice.best || choice.is_ambiguous) {
        report_choice(parser, &request, &choice);
        return NULL;
    }
    complete_arguments(parser, &request, choice.best);
    *arguments = request.arguments;
    return choice.best;
}

/* ---- Intrinsics ---- */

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

static const Expression *make_intrinsic_call(Parser *parser, const Token *name, const Intrinsic *first,
                                             Expressions arguments)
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

const Expression *make_call(Parser *parser, const Token *name, Function *overloads, Expressions arguments)
{
    if (has_error(arguments))
        return make_error(parser, name->pos);
    Request request = {name, arguments, false};
    Choice choice = choose(&request, overloads);
    if (choice.best && !choice.is_ambiguous) {
        complete_arguments(parser, &request, choice.best);
        Expression *call =
            make_with_arguments(parser, EXPRESSION_CALL, choice.best->result, request.arguments, name->pos);
        call->function = choice.best;
        call->flags |= EXPRESSION_VARIES;
        return call;
    }
    Meaning *meaning = &parser->meanings[name->name->id];
    if (!meaning->intrinsic)
        meaning->intrinsic = intrinsic_named(name->name->text);
    if (meaning->intrinsic && !choice.best)
        return make_intrinsic_call(parser, name, meaning->intrinsic, arguments);
    if (overloads)
        report_choice(parser, &request, &choice);
    else
        job_error(parser->job, name->pos, CODE_UNDECLARED, "undeclared identifier '%s'", name->name->text);
    return make_error(parser, name->pos);
}

/* ---- Methods ---- */

Function *find_method(const DataType *type, const Name *name)
{
    for (; type; type = type->record->base)
        for (Function *method = type->record->methods; method; method = method->next)
            if (method->name == name)
                return method;
    return NULL;
}

/* A method may change its struct, if that is something that can be changed. */
static void note_method_writes(Parser *parser, const Expression *call)
{
    const Expression *root = call->arguments[0];
    while (root->kind == EXPRESSION_FIELD || root->kind == EXPRESSION_INDEX)
        root = root->left;
    const Function *method = call->function;
    bool may_write = !method->is_defined || method->parameters.items[0]->is_written;
    if (may_write && root->kind == EXPRESSION_VARIABLE && !(root->variable->modifiers & MODIFIER_CONST))
        check_assignable(parser, root);
}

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

static const Expression *make_object_call(Parser *parser, const Token *name, const struct ObjectMethod *method,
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

const Expression *make_method_call(Parser *parser, const Token *name, Expressions arguments)
{
    const DataType *type = arguments.items[0]->type;
    if (has_error(arguments))
        return make_error(parser, name->pos);
    Function *method = type->form == FORM_STRUCT ? find_method(type, name->name) : NULL;
    if (method && !method->has_self)
        return make_call(parser, name, method,
                         (Expressions){arguments.items + 1, arguments.count - 1, arguments.count - 1});
    if (method) {
        const Expression *call = make_call(parser, name, method, arguments);
        if (call->kind == EXPRESSION_CALL)
            note_method_writes(parser, call);
        return call;
    }
    for (int i = 0; type->coordinates && i < COUNT_OF(OBJECT_METHODS); i++)
        if (strcmp(OBJECT_METHODS[i].name, name->name->text) == 0)
            return make_object_call(parser, name, &OBJECT_METHODS[i], arguments);
    job_error(parser->job, name->pos, CODE_NO_METHOD, "'%s' has no method '%s'", spelled(parser->unit, type),
              name->name->text);
    return make_error(parser, name->pos);
}
