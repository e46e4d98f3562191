/* Calls: choosing among overloads, methods and intrinsics. */
#include "hlsl/intrinsics.h"
#include "hlsl/parser.h"

#define NOT_VIABLE UINT64_MAX

enum { MOST_TYPES_NAMED = 64 };

bool has_error(Expressions arguments)
{
    for (int i = 0; i < arguments.count; i++)
        if (is_error(arguments.items[i]))
            return true;
    return false;
}

const char *argument_types(Parser *parser, Expressions arguments)
{
    Buffer text = {.arena = parser->arena};
    for (int i = 0; i < MIN(arguments.count, MOST_TYPES_NAMED); i++)
        buffer_format(&text, "%s%s", i ? ", " : "", spelled(parser->unit, arguments.items[i]->type));
    buffer_text(&text, arguments.count > MOST_TYPES_NAMED ? ", ..." : "");
    return buffer_string(&text);
}

/* ---- Functions ---- */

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

static Choice choose(Parser *parser, const Request *request, Function *overloads)
{
    Choice choice = {0};
    uint64_t least = NOT_VIABLE;
    for (Function *function = overloads; function; function = function->next) {
        spend_on_heading(parser, function);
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

void report_count(Parser *parser, const Token *name, const char *what, int count)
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
        rely_on_size(parameter->type);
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
    Choice choice = choose(parser, &request, overloads);
    if (!choice.best || choice.is_ambiguous) {
        report_choice(parser, &request, &choice);
        return NULL;
    }
    complete_arguments(parser, &request, choice.best);
    *arguments = request.arguments;
    return choice.best;
}

const Expression *make_call(Parser *parser, const Token *name, Function *overloads, Expressions arguments)
{
    if (has_error(arguments))
        return make_error(parser, name->pos);
    Request request = {name, arguments, false};
    Choice choice = choose(parser, &request, overloads);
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

Function *find_method(Parser *parser, const DataType *type, const Name *name)
{
    for (; type; type = type->record->base) {
        for (Function *method = type->record->methods; method; method = method->next) {
            parser_spend(parser, 1);
            if (method->name == name)
                return method;
        }
    }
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

const Expression *make_method_call(Parser *parser, const Token *name, Expressions arguments)
{
    const DataType *type = arguments.items[0]->type;
    if (has_error(arguments))
        return make_error(parser, name->pos);
    Function *method = type->form == FORM_STRUCT ? find_method(parser, type, name->name) : NULL;
    if (method && !method->has_self)
        return make_call(parser, name, method,
                         (Expressions){arguments.items + 1, arguments.count - 1, arguments.count - 1});
    if (method) {
        const Expression *call = make_call(parser, name, method, arguments);
        if (call->kind == EXPRESSION_CALL)
            note_method_writes(parser, call);
        return call;
    }
    const Expression *call = type->coordinates ? make_object_call(parser, name, arguments) : NULL;
    if (call)
        return call;
    job_error(parser->job, name->pos, CODE_NO_METHOD, "'%s' has no method '%s'", spelled(parser->unit, type),
              name->name->text);
    return make_error(parser, name->pos);
}
