/* Structs, classes and interfaces: their bases, fields and methods. */
#include "hlsl/parser.h"

enum { STEPS_PER_FIELD = 32 };

typedef struct Method {
    Function *function;
    const Token *body;
} Method;

typedef LIST(Method) Methods;

static void add_checked_field(Parser *parser, DataType *type, Field field)
{
    const DataType *element = innermost_element(field.type);
    parser_spend(parser, STEPS_PER_FIELD + (size_t)field.name->length);
    if (find_field(type, field.name))
        job_error(parser->job, field.pos, CODE_REDEFINITION, "redefinition of '%s'", field.name->text);
    else if (element == type || element->form == FORM_VOID)
        job_error(parser->job, field.pos, element == type ? CODE_CONTAINS_ITSELF : CODE_VOID_VARIABLE,
                  "'%s': a member cannot be of type '%s'", field.name->text, spelled(parser->unit, element));
    else if (field.type->form == FORM_ARRAY && !field.type->count)
        job_error(parser->job, field.pos, CODE_IMPLICIT_ARRAY, "'%s': array dimensions of members must be explicit",
                  field.name->text);
    else if (type->record->is_relied_on)
        give_up(parser, field.pos, CODE_CONTAINS_ITSELF,
                arena_format(parser->arena, "'%s': a member cannot follow a use of its own struct", field.name->text));
    else if (!add_field(parser->types, type, field))
        fail_type_too_large(parser, field.pos);
}

/* field: name dimensions bindings */
static void parse_field(Parser *parser, DataType *type, const Specifiers *specifiers)
{
    const Token *name = expect_name(parser);
    check_modifiers(parser, name, specifiers->modifiers, 0, "struct members");
    Field field = {.name = name->name, .type = parse_dimensions(parser, specifiers), .pos = name->pos};
    field.semantic.centroid = specifiers->modifiers & MODIFIER_CENTROID;
    parse_bindings(parser, &field.semantic, NULL);
    add_checked_field(parser, type, field);
}

/* member: method | field (',' field)* ';'. A static one is a global, where the struct has a namespace. */
static void parse_member(Parser *parser, DataType *type, const Specifiers *specifiers, Methods *methods)
{
    if (at_function(parser)) {
        if (parser->function)
            give_up(parser, parser->token->pos, CODE_UNSUPPORTED, "a struct inside a function cannot have methods");
        Method method = {parse_method(parser, specifiers, type), NULL};
        method.body = parser->token;
        if (at(parser, TOKEN_LEFT_BRACE)) {
            LIST_PUSH(parser->arena, *methods, method);
            skip_brackets(parser);
        }
        return;
    }
    do {
        if ((specifiers->modifiers & MODIFIER_STATIC) && type->name && !parser->level)
            parse_global_variable(parser, specifiers);
        else
            parse_field(parser, type, specifiers);
    } while (accept(parser, TOKEN_COMMA));
    expect(parser, TOKEN_SEMICOLON);
}

/* members: '{' (specifiers member)* '}'. The bodies of methods are read last, as they see every member. */
static void parse_members(Parser *parser, DataType *type, const Symbol *space)
{
    const Symbol *outer = parser->space;
    Methods methods = {0};
    expect(parser, TOKEN_LEFT_BRACE);
    while (!accept(parser, TOKEN_RIGHT_BRACE)) {
        if (accept(parser, TOKEN_SEMICOLON))
            continue;
        parse_attributes(parser);
        Specifiers specifiers = parse_specifiers(parser);
        parser->space = space;
        parse_member(parser, type, &specifiers, &methods);
        parser->space = outer;
    }
    type->record->is_complete = true;
    const Token *end = parser->token;
    parser->space = space;
    for (int i = 0; i < methods.count; i++) {
        parser->token = methods.items[i].body;
        parse_body(parser, methods.items[i].function, type);
    }
    parser->space = outer;
    parser->token = end;
}

/* bases: type (',' type)* */
static void parse_bases(Parser *parser, DataType *type)
{
    do {
        SourcePos pos = parser->token->pos;
        const DataType *base = parse_plain_type(parser);
        if (base->form != FORM_STRUCT || !base->record->is_complete)
            give_up(parser, pos, CODE_SYNTAX, "a base type must be a complete struct, class or interface");
        if (!type->record->base)
            type->record->base = base;
        type->depth = MAX(type->depth, base->depth + 1);
        if (type->depth > MAX_TYPE_DEPTH)
            fail_type_too_large(parser, pos);
        for (int i = 0; i < base->record->fields.count; i++)
            add_checked_field(parser, type, base->record->fields.items[i]);
    } while (accept(parser, TOKEN_COMMA));
}

/* struct: name | name? (':' bases)? members */
const DataType *parse_struct(Parser *parser)
{
    const Token *name = is_name(parser->token) ? parser->token : NULL;
    if (name && name[1].kind != TOKEN_LEFT_BRACE && name[1].kind != TOKEN_COLON)
        return parse_plain_type(parser);
    DataType *type = new_struct_type(parser->types, name ? name->name->text : NULL);
    Symbol *symbol = name ? declare_symbol(parser, SYMBOL_TYPE, parser->token++) : NULL;
    if (symbol)
        symbol->type = type;
    enter_nesting(parser);
    if (accept(parser, TOKEN_COLON))
        parse_bases(parser, type);
    parse_members(parser, type, symbol && !parser->level ? symbol : parser->space);
    parser->depth--;
    return type;
}
