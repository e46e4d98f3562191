/* Functions and methods: their parameters, overloads and bodies. */
#include "effect/states.h"
#include "hlsl/parser.h"

enum { STEPS_PER_PARAMETER = 4 };

bool at_function(const Parser *parser)
{
    const Token *token = parser->token;
    while (is_name(token) && token[1].kind == TOKEN_SCOPE)
        token += 2;
    return is_name(token) && token[1].kind == TOKEN_LEFT_PAREN;
}

static void check_parameter(Parser *parser, const Token *name, Variable *parameter, const Variable *previous)
{
    int modifiers = parameter->modifiers;
    const char *text = name->name->text;
    check_modifiers(parser, name, modifiers,
                    MODIFIER_IN | MODIFIER_OUT | MODIFIER_UNIFORM | MODIFIER_CONST | MODIFIER_VOLATILE, "parameters");
    if ((modifiers & MODIFIER_OUT) && (modifiers & (MODIFIER_CONST | MODIFIER_UNIFORM)))
        job_error(parser->job, name->pos, CODE_BAD_OUTPUT, "'%s': output parameters cannot be declared '%s'", text,
                  modifiers & MODIFIER_CONST ? "const" : "uniform");
    else if ((modifiers & MODIFIER_OUT) && parameter->initializer)
        job_error(parser->job, name->pos, CODE_OUTPUT_WITH_DEFAULT,
                  "'%s': output parameters cannot have default values", text);
    else if (previous && previous->initializer && !parameter->initializer)
        job_error(parser->job, name->pos, CODE_MISSING_DEFAULT, "'%s': missing default parameter", text);
    if (parameter->type->form == FORM_ARRAY && !parameter->type->count) {
        job_error(parser->job, name->pos, CODE_IMPLICIT_ARRAY,
                  "'%s': array dimensions of function parameters must be explicit", text);
        parameter->type = &ERROR_TYPE;
    }
}

/* parameter: specifiers declarator bindings annotations? ('=' initializer)? */
static Variable *parse_parameter(Parser *parser, const Variable *previous)
{
    Specifiers specifiers = parse_specifiers(parser);
    if (!(specifiers.modifiers & MODIFIER_OUT))
        specifiers.modifiers |= MODIFIER_IN;
    const Token *name = parser->token;
    Variable *parameter = parse_declarator(parser, &specifiers, STORAGE_LOCAL);
    parse_bindings(parser, &parameter->semantic, &parameter->extras);
    Variables annotations = {0};
    parse_annotations(parser, &annotations);
    if (accept(parser, TOKEN_ASSIGN)) {
        parse_initializer(parser, parameter);
        require_literal(parser, parameter);
    }
    check_parameter(parser, name, parameter, previous);
    return parameter;
}

static void add_self(Parser *parser, Function *function, const DataType *record)
{
    Variable *self = NEW(parser->arena, Variable);
    *self = (Variable){.name = function->name, .type = record, .pos = function->pos, .modifiers = MODIFIER_IN};
    LIST_PUSH(parser->arena, function->parameters, self);
    function->has_self = true;
}

/* heading: name '(' ('void' | parameter (',' parameter)*)? ')' bindings */
static Function *parse_heading(Parser *parser, const Specifiers *specifiers, const DataType *record)
{
    const Token *name = expect_name(parser);
    Function *function = NEW(parser->arena, Function);
    *function = (Function){.name = name->name, .pos = name->pos, .result = parse_dimensions(parser, specifiers)};
    check_modifiers(parser, name, specifiers->modifiers,
                    MODIFIER_STATIC | MODIFIER_INLINE | MODIFIER_SHARED | MODIFIER_CONST | MODIFIER_VOLATILE,
                    "functions");
    if (record)
        add_self(parser, function, record);
    expect(parser, TOKEN_LEFT_PAREN);
    if (keyword_of(parser->token) == KEYWORD_VOID && parser->token[1].kind == TOKEN_RIGHT_PAREN)
        parser->token++;
    for (Variable *parameter = NULL; !at(parser, TOKEN_RIGHT_PAREN);) {
        if (parameter && !accept(parser, TOKEN_COMMA))
            syntax_error(parser, "',' or ')'");
        if (function->parameters.count == MAX_FUNCTION_PARAMETERS)
            job_fail(parser->job, name->pos, CODE_LIMIT, "'%s' passes the limit of %d parameters", name->name->text,
                     MAX_FUNCTION_PARAMETERS);
        parameter = parse_parameter(parser, parameter);
        LIST_PUSH(parser->arena, function->parameters, parameter);
    }
    parser->token++;
    function->semantic.centroid = specifiers->modifiers & MODIFIER_CENTROID;
    parse_bindings(parser, &function->semantic, NULL);
    if (function->semantic.name && function->result->form == FORM_VOID)
        job_error(parser->job, name->pos, CODE_VOID_SEMANTIC, "'%s': void function cannot have a semantic",
                  name->name->text);
    return function;
}

void spend_on_heading(Parser *parser, const Function *function)
{
    size_t steps = 1;
    for (int i = 0; i < function->parameters.count; i++)
        steps += STEPS_PER_PARAMETER + (size_t)function->parameters.items[i]->type->depth;
    parser_spend(parser, steps);
}

static bool same_heading(const Function *a, const Function *b)
{
    if (a->name != b->name || a->parameters.count != b->parameters.count)
        return false;
    for (int i = 0; i < a->parameters.count; i++) {
        const Variable *first = a->parameters.items[i], *second = b->parameters.items[i];
        if (!same_type(first->type, second->type) || ((first->modifiers ^ second->modifiers) & MODIFIER_OUT))
            return false;
    }
    return true;
}

/* Calls that are parsed already point to the prototype, so the definition moves into it. */
static void complete_prototype(Parser *parser, Function *prototype, const Function *definition)
{
    for (int i = 0; i < prototype->parameters.count; i++) {
        const Variable *declared = prototype->parameters.items[i];
        Variable *defined = definition->parameters.items[i];
        if (defined->initializer)
            job_error(parser->job, defined->pos, CODE_DEFAULT_REPEATED,
                      "'%s': default parameters can only be provided in the first prototype", defined->name->text);
        defined->initializer = declared->initializer;
        defined->values = declared->values;
    }
    prototype->parameters = definition->parameters;
    prototype->semantic = definition->semantic;
    prototype->pos = definition->pos;
}

/* Adds a function to a list of overloads or methods. Returns it, or the one that it declares again. */
static Function *add_overload(Parser *parser, Function **list, Function *function)
{
    bool has_body = at(parser, TOKEN_LEFT_BRACE);
    for (int count = 0; *list && !same_heading(*list, function); list = &(*list)->next) {
        spend_on_heading(parser, *list);
        if (++count == MAX_OVERLOADS)
            job_fail(parser->job, function->pos, CODE_LIMIT, "'%s' passes the limit of %d overloads or methods",
                     function->name->text, MAX_OVERLOADS);
    }
    Function *older = *list;
    if (!older)
        return *list = function;
    if (!older->is_defined && !same_type(older->result, function->result)) {
        job_error(parser->job, function->pos, CODE_RESULT_DIFFERS, "'%s': function return value differs from prototype",
                  function->name->text);
        return function;
    }
    if (has_body && older->is_defined) {
        job_error(parser->job, function->pos, CODE_REDEFINITION, "redefinition of '%s'", function->name->text);
        return function;
    }
    if (has_body)
        complete_prototype(parser, older, function);
    return older;
}

void parse_body(Parser *parser, Function *function, const DataType *record)
{
    Parser outer = *parser;
    parser->function = function;
    parser->record = record;
    parser->uses = &function->uses;
    parser->loop = NULL;
    parser->can_break = false;
    parser->returns = 0;
    parser->state = NO_STATE;
    function->is_defined = true;

    int scope = open_scope(parser);
    for (int i = function->has_self; i < function->parameters.count; i++) {
        Variable *parameter = function->parameters.items[i];
        Token name = {.kind = TOKEN_WORD, .pos = parameter->pos, .name = parameter->name};
        declare_symbol(parser, SYMBOL_VARIABLE, &name)->variable = parameter;
    }
    StatementList body = parse_statements(parser);
    close_scope(parser, scope);
    function->body = body.first;
    function->returns_early = parser->returns > (body.last && body.last->kind == STATEMENT_RETURN);

    parser->function = outer.function;
    parser->record = outer.record;
    parser->uses = outer.uses;
    parser->loop = outer.loop;
    parser->can_break = outer.can_break;
    parser->returns = outer.returns;
    parser->state = outer.state;
}

Function *parse_method(Parser *parser, const Specifiers *specifiers, const DataType *type)
{
    Function *method = parse_heading(parser, specifiers, specifiers->modifiers & MODIFIER_STATIC ? NULL : type);
    if (!at(parser, TOKEN_LEFT_BRACE))
        expect(parser, TOKEN_SEMICOLON);
    return add_overload(parser, &type->record->methods, method);
}

/* Type '::' heading body */
static void parse_method_definition(Parser *parser, const Specifiers *specifiers)
{
    const Token *owner = parser->token;
    const DataType *type = find_type(parser, &owner);
    bool is_member = type && type->form == FORM_STRUCT && owner[1].kind == TOKEN_SCOPE;
    const Function *declared = is_member ? find_method(parser, type, owner[2].name) : NULL;
    if (!declared)
        give_up(parser, owner->pos, CODE_UNDECLARED, "only a method that its struct declares can be defined like this");
    parser->token = owner + 2;
    Function *method = parse_heading(parser, specifiers, declared->has_self ? type : NULL);
    parse_body(parser, add_overload(parser, &type->record->methods, method), type);
}

/* function: heading annotations? (';' | body) */
void parse_function(Parser *parser, const Specifiers *specifiers)
{
    const Token *name = parser->token;
    if (name[1].kind == TOKEN_SCOPE) {
        parse_method_definition(parser, specifiers);
        return;
    }
    Function *function = parse_heading(parser, specifiers, NULL);
    Variables annotations = {0};
    parse_annotations(parser, &annotations);
    Symbol *symbol = find_here(parser, name->name);
    if (!symbol || symbol->kind != SYMBOL_FUNCTION)
        symbol = declare_symbol(parser, SYMBOL_FUNCTION, name);
    function = add_overload(parser, &symbol->function, function);
    if (!accept(parser, TOKEN_SEMICOLON))
        parse_body(parser, function, NULL);
}
