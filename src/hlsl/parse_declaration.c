/* Declarations of variables, and what else stands outside functions. */
#include "hlsl/lower.h"
#include "hlsl/parser.h"

#include <math.h>

Variable *parse_declarator(Parser *parser, const Specifiers *specifiers, Storage storage)
{
    const Token *name = expect_name(parser);
    Variable *variable = NEW(parser->arena, Variable);
    variable->name = name->name;
    variable->pos = name->pos;
    variable->modifiers = specifiers->modifiers;
    variable->storage = storage;
    variable->semantic.centroid = specifiers->modifiers & MODIFIER_CENTROID;
    variable->type = parse_dimensions(parser, specifiers);
    if (specifiers->type->form == FORM_VOID) {
        job_error(parser->job, name->pos, CODE_VOID_VARIABLE, "'%s': variables cannot be declared 'void'",
                  name->name->text);
        variable->type = &ERROR_TYPE;
    }
    return variable;
}

/* ---- Initialisers ---- */

/* braces: '{' (item (',' item)* ','?)? '}', where an item is braces or an expression */
static void parse_items(Parser *parser, Expressions *items)
{
    enter_nesting(parser);
    expect(parser, TOKEN_LEFT_BRACE);
    while (!at(parser, TOKEN_RIGHT_BRACE)) {
        if (at(parser, TOKEN_LEFT_BRACE)) {
            parse_items(parser, items);
        } else {
            const Expression *item = parse_assignment(parser);
            LIST_PUSH(parser->arena, *items, item);
        }
        if (!accept(parser, TOKEN_COMMA))
            break;
    }
    expect(parser, TOKEN_RIGHT_BRACE);
    parser->depth--;
}

Expression *parse_braces(Parser *parser)
{
    SourcePos pos = parser->token->pos;
    Expressions items = {0};
    parse_items(parser, &items);
    return make_with_arguments(parser, EXPRESSION_LIST, &ERROR_TYPE, items, pos);
}

static bool lacks_size(const Variable *variable)
{
    return variable->type->form == FORM_ARRAY && !variable->type->count;
}

static void take_size(Parser *parser, Variable *variable, int components)
{
    const DataType *element = variable->type->element;
    variable->type = make_array_type(parser, element, MAX(components / MAX(element->size, 1), 1), variable->pos);
}

static void initialize_from_list(Parser *parser, Variable *variable, Expression *list)
{
    int size = list_size(list);
    if (lacks_size(variable))
        take_size(parser, variable, size);
    variable->initializer = list;
    if (size < 0 || variable->type->form == FORM_ERROR)
        return;
    list->type = variable->type;
    if (size != variable->type->size)
        job_error(parser->job, variable->pos, CODE_CANNOT_CONVERT,
                  "'%s': initializer does not match type: '%s' has %d components, not %d", variable->name->text,
                  spelled(parser->unit, variable->type), variable->type->size, size);
    else if (!list_fits(parser, list))
        job_error(parser->job, variable->pos, CODE_CANNOT_CONVERT, "'%s': initializer does not match type",
                  variable->name->text);
    else
        return;
    list->type = &ERROR_TYPE;
}

void parse_initializer(Parser *parser, Variable *variable)
{
    rely_on_size(variable->type);
    if (at(parser, TOKEN_LEFT_BRACE)) {
        initialize_from_list(parser, variable, parse_braces(parser));
        return;
    }
    const Expression *value = parse_assignment(parser);
    if (lacks_size(variable))
        take_size(parser, variable, value->type->size);
    bool fits = check_conversion(parser, value->type, variable->type, variable->pos);
    variable->initializer = fits ? value : make_error(parser, value->pos);
}

static bool has_sound_initializer(const Variable *variable)
{
    return variable->initializer && !is_error(variable->initializer) && variable->type->form != FORM_ERROR;
}

static void fold_initializer(Parser *parser, Variable *variable)
{
    if (has_sound_initializer(variable) && !(variable->initializer->flags & EXPRESSION_VARIES))
        variable->values = fold_expression(parser->unit, variable->initializer, variable->type);
}

static bool defeats_fxc(const Variable *variable)
{
    bool is_finite = true;
    for (int i = 0; i < variable->type->size && variable->initializer->kind != EXPRESSION_NUMBER; i++)
        is_finite &= isfinite(variable->values[i]) != 0;
    return !is_finite || (variable->initializer->flags & EXPRESSION_CHOOSES);
}

void require_literal(Parser *parser, Variable *variable)
{
    fold_initializer(parser, variable);
    if (has_sound_initializer(variable) && !variable->values)
        job_error(parser->job, variable->initializer->pos, CODE_NOT_LITERAL,
                  "'%s': initial value must be a literal expression", variable->name->text);
    if (variable->values && variable->storage == STORAGE_UNIFORM && defeats_fxc(variable)) {
        parser_warning(parser, variable->initializer->pos, CODE_DEFAULT_IS_ZERO,
                       "as under fxc, an initial value that uses ?: or is not finite becomes zero");
        variable->values = NULL;
    }
}

static void check_uninitialized(Parser *parser, Variable *variable)
{
    if (lacks_size(variable)) {
        job_error(parser->job, variable->pos, CODE_ARRAY_NEEDS_VALUE, "'%s': implicit array missing initial value",
                  variable->name->text);
        variable->type = &ERROR_TYPE;
    } else if (variable->storage == STORAGE_LOCAL && (variable->modifiers & MODIFIER_CONST)) {
        job_error(parser->job, variable->pos, CODE_MISSING_VALUE, "'%s': missing initial value", variable->name->text);
    }
}

/* Settles whether a variable that is no uniform is a mere name for numbers, or needs a place in each shader. */
static void settle(Parser *parser, Variable *variable)
{
    if (!variable->initializer)
        check_uninitialized(parser, variable);
    if ((variable->modifiers & MODIFIER_CONST) || variable->storage == STORAGE_STATIC)
        fold_initializer(parser, variable);
    variable->is_literal = variable->values && (variable->modifiers & MODIFIER_CONST);
    if (variable->storage == STORAGE_STATIC && !variable->is_literal)
        give_place_in_programs(parser->unit, variable);
}

/* ---- Locals ---- */

static void parse_static_local(Parser *parser, Variable *variable)
{
    Uses *function_uses = parser->uses;
    parser->uses = variable->uses = NEW(parser->arena, Uses);
    if (accept(parser, TOKEN_ASSIGN))
        parse_initializer(parser, variable);
    parser->uses = function_uses;
    if (variable->initializer && (variable->initializer->flags & EXPRESSION_IS_LOCAL))
        job_error(parser->job, variable->initializer->pos, CODE_STATIC_FROM_LOCAL,
                  "'%s': the initializer of a static variable cannot use local variables", variable->name->text);
}

/* A `for` declares its variables in the scope around it, where they may hide older ones. */
static Symbol *declare_local(Parser *parser, const Token *name, bool is_in_for)
{
    if (!is_in_for || !find_here(parser, name->name))
        return declare_symbol(parser, SYMBOL_VARIABLE, name);
    parser_warning(
        parser, name->pos, CODE_LOOP_VARIABLE,
        arena_format(parser->arena,
                     "'%s': loop control variable conflicts with a previous declaration in the outer scope; most "
                     "recent declaration will be used",
                     name->name->text));
    return add_symbol(parser, SYMBOL_VARIABLE, name->name);
}

static void append_declaration(Parser *parser, StatementList *list, Variable *variable)
{
    append_statement(parser, list, STATEMENT_DECLARE, variable->pos)->variable = variable;
    Statement *holder = parser->holder;
    if (!holder || parser->holder_level != parser->level)
        return;
    if (!holder->outer_variables)
        holder->outer_variables = NEW(parser->arena, Variables);
    LIST_PUSH(parser->arena, *holder->outer_variables, variable);
    variable->is_outer = variable->is_written = true;
}

/* locals: specifiers (local (',' local)*)? ';', where a local is: declarator bindings ('=' initializer)? */
void parse_locals(Parser *parser, StatementList *list)
{
    bool is_in_for = parser->token[-1].kind == TOKEN_LEFT_PAREN;
    Specifiers specifiers = parse_specifiers(parser);
    if (specifiers.type->form == FORM_STRUCT && accept(parser, TOKEN_SEMICOLON))
        return;
    do {
        const Token *name = parser->token;
        Storage storage = specifiers.modifiers & MODIFIER_STATIC ? STORAGE_STATIC : STORAGE_LOCAL;
        Variable *variable = parse_declarator(parser, &specifiers, storage);
        check_modifiers(parser, name, specifiers.modifiers, MODIFIER_CONST | MODIFIER_STATIC | MODIFIER_VOLATILE,
                        "local variables");
        variable->modifiers &= ~(MODIFIER_IN | MODIFIER_OUT);
        refuse_decorations(parser, name, "local variables");
        declare_local(parser, name, is_in_for)->variable = variable;
        if (storage == STORAGE_STATIC)
            parse_static_local(parser, variable);
        else if (accept(parser, TOKEN_ASSIGN))
            parse_initializer(parser, variable);
        settle(parser, variable);
        if (variable->storage == STORAGE_LOCAL && !variable->is_literal)
            append_declaration(parser, list, variable);
    } while (accept(parser, TOKEN_COMMA));
    expect(parser, TOKEN_SEMICOLON);
}

/* ---- Globals ---- */

static void skip_to_declarator_end(Parser *parser)
{
    while (!at(parser, TOKEN_SEMICOLON) && !at(parser, TOKEN_COMMA) && !at(parser, TOKEN_END)) {
        if (at(parser, TOKEN_LEFT_BRACE) || at(parser, TOKEN_LEFT_PAREN))
            skip_brackets(parser);
        else
            parser->token++;
    }
}

/* Direct3D 10's form for samplers: '{' states '}', or for an array '{' block (',' block)* '}' */
static void parse_sampler_blocks(Parser *parser, Expressions *samplers)
{
    if (parser->token[1].kind != TOKEN_LEFT_BRACE) {
        const Expression *sampler = parse_sampler_states(parser);
        LIST_PUSH(parser->arena, *samplers, sampler);
        return;
    }
    enter_nesting(parser);
    expect(parser, TOKEN_LEFT_BRACE);
    do
        parse_sampler_blocks(parser, samplers);
    while (accept(parser, TOKEN_COMMA) && at(parser, TOKEN_LEFT_BRACE));
    expect(parser, TOKEN_RIGHT_BRACE);
    parser->depth--;
}

static void parse_global_value(Parser *parser, Variable *variable)
{
    const DataType *element = innermost_element(variable->type);
    bool has_block = at(parser, TOKEN_LEFT_BRACE);
    if ((element->is_foreign || element->form == FORM_ERROR) && (has_block || at(parser, TOKEN_ASSIGN))) {
        skip_to_declarator_end(parser);
        if (lacks_size(variable))
            take_size(parser, variable, 1);
    } else if (has_block && is_sampler_type(element->object)) {
        Expressions samplers = {0};
        parse_sampler_blocks(parser, &samplers);
        initialize_from_list(parser, variable,
                             make_with_arguments(parser, EXPRESSION_LIST, &ERROR_TYPE, samplers, variable->pos));
    } else if (accept(parser, TOKEN_ASSIGN)) {
        parse_initializer(parser, variable);
    }
}

static void check_global_modifiers(Parser *parser, const Token *name, int modifiers)
{
    int uniform = MODIFIER_UNIFORM | MODIFIER_EXTERN | MODIFIER_SHARED;
    check_modifiers(parser, name, modifiers, uniform | MODIFIER_CONST | MODIFIER_STATIC | MODIFIER_GROUPSHARED,
                    "global variables");
    if (modifiers & MODIFIER_STATIC)
        check_modifiers(parser, name, modifiers & uniform, MODIFIER_SHARED, "static variables");
}

/* global: declarator bindings annotations? ('=' initializer | block)? */
void parse_global_variable(Parser *parser, const Specifiers *specifiers)
{
    const Token *name = parser->token;
    bool is_static = specifiers->modifiers & (MODIFIER_STATIC | MODIFIER_GROUPSHARED);
    Variable *variable = parse_declarator(parser, specifiers, is_static ? STORAGE_STATIC : STORAGE_UNIFORM);
    check_global_modifiers(parser, name, specifiers->modifiers);
    variable->modifiers &= ~(MODIFIER_IN | MODIFIER_OUT);
    variable->name = qualified_name(parser, name);
    Uses *outer_uses = parser->uses;
    parser->uses = variable->uses = NEW(parser->arena, Uses);
    declare_symbol(parser, SYMBOL_VARIABLE, name)->variable = variable;
    parse_bindings(parser, &variable->semantic, &variable->extras);
    if (at(parser, TOKEN_LESS)) {
        if (!variable->extras)
            variable->extras = NEW(parser->arena, UniformExtras);
        parse_annotations(parser, &variable->extras->annotations);
    }
    parse_global_value(parser, variable);
    parser->uses = outer_uses;
    if (is_static) {
        settle(parser, variable);
        return;
    }
    if (!variable->initializer)
        check_uninitialized(parser, variable);
    require_literal(parser, variable);
    LIST_PUSH(parser->arena, parser->unit->uniforms, variable);
}

/* '{' global* '}' */
static void parse_global_block(Parser *parser)
{
    enter_nesting(parser);
    expect(parser, TOKEN_LEFT_BRACE);
    while (!accept(parser, TOKEN_RIGHT_BRACE))
        parse_or_skip(parser, parse_global, NULL);
    parser->depth--;
}

/* 'namespace' name '{' global* '}' */
static void parse_namespace(Parser *parser)
{
    const Token *name = expect_name(parser);
    const Symbol *space = find_here(parser, name->name);
    parser->space = space && space->kind == SYMBOL_NAMESPACE ? space : declare_symbol(parser, SYMBOL_NAMESPACE, name);
    parse_global_block(parser);
    parser->space = parser->space->space;
}

/* 'cbuffer' name bindings annotations? '{' global* '}'. Its variables are ordinary globals. */
static void parse_buffer(Parser *parser)
{
    Semantic semantic = {0};
    Variables annotations = {0};
    if (is_name(parser->token))
        parser->token++;
    parse_bindings(parser, &semantic, NULL);
    parse_annotations(parser, &annotations);
    parse_global_block(parser);
}

/* 'technique10' name? annotations '{' token* '}' */
static void skip_technique(Parser *parser)
{
    parser->token++;
    if (is_name(parser->token))
        declare_symbol(parser, SYMBOL_TECHNIQUE, parser->token++);
    Variables annotations = {0};
    parse_annotations(parser, &annotations);
    if (!at(parser, TOKEN_LEFT_BRACE))
        syntax_error(parser, "{");
    skip_brackets(parser);
}

static bool starts_technique(const Token *token)
{
    return keyword_of(token) == KEYWORD_TECHNIQUE10 || keyword_of(token) == KEYWORD_TECHNIQUE11 ||
           is_word(token, "technique") || is_word(token, "fxgroup");
}

static bool parse_global_construct(Parser *parser)
{
    if (keyword_of(parser->token) == KEYWORD_SHARED && keyword_of(parser->token + 1) == KEYWORD_CBUFFER)
        parser->token++;
    if (accept_keyword(parser, KEYWORD_TYPEDEF))
        parse_typedef(parser);
    else if (accept_keyword(parser, KEYWORD_NAMESPACE))
        parse_namespace(parser);
    else if (accept_keyword(parser, KEYWORD_CBUFFER) || accept_keyword(parser, KEYWORD_TBUFFER))
        parse_buffer(parser);
    else if (is_word(parser->token, "technique") && !parser->unit->profile)
        parse_technique(parser);
    else if (starts_technique(parser->token))
        skip_technique(parser);
    else
        return accept(parser, TOKEN_SEMICOLON);
    return true;
}

/* Anything that can stand outside functions. */
void parse_global(Parser *parser, void *unused)
{
    (void)unused;
    if (parse_global_construct(parser))
        return;
    parse_attributes(parser);
    Specifiers specifiers = parse_specifiers(parser);
    if (specifiers.type->form == FORM_STRUCT && accept(parser, TOKEN_SEMICOLON))
        return;
    if (at_function(parser)) {
        parse_function(parser, &specifiers);
        return;
    }
    do
        parse_global_variable(parser, &specifiers);
    while (accept(parser, TOKEN_COMMA));
    expect(parser, TOKEN_SEMICOLON);
}
