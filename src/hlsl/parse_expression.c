/* The grammar of expressions. What they mean is in check.c. */
#include "effect/states.h"
#include "hlsl/parser.h"

static const Expression *parse_unary(Parser *parser);

/* arguments: '(' (assignment (',' assignment)*)? ')' */
void parse_arguments(Parser *parser, Expressions *arguments)
{
    expect(parser, TOKEN_LEFT_PAREN);
    if (accept(parser, TOKEN_RIGHT_PAREN))
        return;
    if (!arguments->capacity) {
        arguments->capacity = 4;
        arguments->items = arena_take(parser->arena, 4 * sizeof *arguments->items);
    }
    do {
        const Expression *argument = parse_assignment(parser);
        LIST_PUSH(parser->arena, *arguments, argument);
    } while (accept(parser, TOKEN_COMMA));
    expect(parser, TOKEN_RIGHT_PAREN);
}

static const Expression *parse_number(Parser *parser)
{
    static const Scalar scalars[] = {[SUFFIX_UNSIGNED] = SCALAR_UINT,
                                     [SUFFIX_LONG] = SCALAR_INT,
                                     [SUFFIX_HALF] = SCALAR_HALF,
                                     [SUFFIX_FLOAT] = SCALAR_FLOAT,
                                     [SUFFIX_DOUBLE] = SCALAR_DOUBLE};
    const Token *token = parser->token++;
    Number number = token_number(token);
    Scalar literal = token->kind == TOKEN_FLOAT ? SCALAR_LITERAL_FLOAT : SCALAR_LITERAL_INT;
    return make_number(parser, scalar_type(parser->types, number.suffix ? scalars[number.suffix] : literal),
                       number.value, token->pos);
}

static const Expression *parse_method_call(Parser *parser, const Expression *self, const Token *name)
{
    Expressions arguments = {0};
    LIST_PUSH(parser->arena, arguments, self);
    parse_arguments(parser, &arguments);
    return make_method_call(parser, name, arguments);
}

static const Expression *parse_call(Parser *parser, const Token *name, Function *overloads)
{
    Expressions arguments = {0};
    parse_arguments(parser, &arguments);
    return make_call(parser, name, overloads, arguments);
}

/* In a method, a name may be that of a field or of another method. Null if it is neither. */
static const Expression *parse_own_member(Parser *parser, const Token *name)
{
    const Function *function = parser->function;
    Function *method = at(parser, TOKEN_LEFT_PAREN) ? find_method(parser, parser->record, name->name) : NULL;
    if (method && !method->has_self)
        return parse_call(parser, name, method);
    bool is_this = strcmp(name->name->text, "this") == 0;
    if (!function->has_self || (!method && !is_this && !find_field(parser->record, name->name)))
        return NULL;
    const Expression *self = make_variable(parser, function->parameters.items[0], name->pos);
    return is_this ? self : method ? parse_method_call(parser, self, name) : make_member(parser, self, name);
}

/* Type '::' name arguments, from the '::'. */
static const Expression *parse_static_call(Parser *parser, const DataType *type)
{
    expect(parser, TOKEN_SCOPE);
    const Token *name = expect_name(parser);
    Function *method = type->form == FORM_STRUCT ? find_method(parser, type, name->name) : NULL;
    if (!method || method->has_self)
        give_up(parser, name->pos, CODE_UNDECLARED,
                arena_format(parser->arena, "'%s' is no static method of '%s'", name->name->text,
                             spelled(parser->unit, type)));
    return parse_call(parser, name, method);
}

static const Expression *report_undeclared(Parser *parser, const Token *name)
{
    if (parser->state != NO_STATE)
        parser->unknown = name;
    else
        job_error(parser->job, name->pos, CODE_UNDECLARED, "undeclared identifier '%s'", name->name->text);
    return make_error(parser, name->pos);
}

/* A name that is no variable, and is not called. */
static const Expression *report_not_variable(Parser *parser, const Token *name, const Symbol *symbol)
{
    if (!symbol)
        return report_undeclared(parser, name);
    job_error(parser->job, name->pos, CODE_WRONG_KIND_OF_NAME, "'%s': identifier represents %s, not a variable",
              name->name->text, symbol->kind == SYMBOL_FUNCTION ? "a function" : "a namespace or technique");
    return make_error(parser, name->pos);
}

/* constructor: type arguments */
static const Expression *parse_constructor(Parser *parser)
{
    SourcePos pos = parser->token->pos;
    const DataType *type = parse_plain_type(parser);
    if (at(parser, TOKEN_SCOPE))
        return parse_static_call(parser, type);
    Expressions arguments = {0};
    parse_arguments(parser, &arguments);
    return make_constructor(parser, type, arguments, pos);
}

/* A variable, a call or a constructor. */
static const Expression *parse_named(Parser *parser)
{
    const Token *first = parser->token, *name = first;
    const Symbol *symbol = find_symbol(parser, &name);
    const Expression *expression = NULL;
    parser->token = name + (name->kind == TOKEN_WORD);
    if (parser->record && name == first && name->kind == TOKEN_WORD && !(symbol && symbol->level))
        expression = parse_own_member(parser, name);
    bool is_called = at(parser, TOKEN_LEFT_PAREN), is_variable = symbol && symbol->kind == SYMBOL_VARIABLE;
    if (expression || (is_variable && !is_called))
        return expression ? expression : make_variable(parser, symbol->variable, name->pos);
    if (parser->state != NO_STATE && !is_called && (expression = make_state_word(parser, name)) != NULL)
        return expression;

    parser->token = first;
    if (is_word(name, "asm"))
        return parse_assembly(parser);
    if (!parser->meanings[name->kind == TOKEN_WORD ? name->name->id : 0].intrinsic || symbol) {
        const Token *type_name = first;
        if (find_type(parser, &type_name))
            return parse_constructor(parser);
    }
    if (!is_name(name))
        syntax_error(parser, "an expression");
    parser->token = name + 1;
    if (!is_called)
        return report_not_variable(parser, name, symbol);
    if (symbol && symbol->kind != SYMBOL_FUNCTION) {
        job_error(parser->job, name->pos, CODE_WRONG_KIND_OF_NAME, "'%s': identifier represents %s, not a function",
                  name->name->text, is_variable ? "a variable" : "a namespace or technique");
        skip_brackets(parser);
        return make_error(parser, name->pos);
    }
    return parse_call(parser, name, symbol ? symbol->function : NULL);
}

static const Expression *parse_word(Parser *parser)
{
    const Token *token = parser->token;
    switch (keyword_of(token)) {
    case KEYWORD_TRUE:
    case KEYWORD_FALSE:
        parser->token++;
        return make_number(parser, scalar_type(parser->types, SCALAR_BOOL), keyword_of(token) == KEYWORD_TRUE,
                           token->pos);
    case KEYWORD_NULL:
        parser->token++;
        return make_number(parser, &NULL_TYPE, NO_OBJECT, token->pos);
    case KEYWORD_SAMPLER_STATE:
        parser->token++;
        return parse_sampler_states(parser);
    case KEYWORD_COMPILE:
    case KEYWORD_COMPILE_SHADER:
        return parse_compile(parser);
    default:
        return parse_named(parser);
    }
}

/* primary: number | string+ | word | '(' expression ')' */
static const Expression *parse_primary(Parser *parser)
{
    switch (parser->token->kind) {
    case TOKEN_INTEGER:
    case TOKEN_FLOAT:
        return parse_number(parser);
    case TOKEN_STRING:
        return parse_string(parser);
    case TOKEN_WORD:
    case TOKEN_SCOPE:
        return parse_word(parser);
    case TOKEN_LEFT_PAREN: {
        parser->token++;
        const Expression *expression = parse_expression(parser);
        expect(parser, TOKEN_RIGHT_PAREN);
        return expression;
    }
    default:
        syntax_error(parser, "an expression");
    }
}

/* postfix: primary ('.' name arguments? | '[' expression ']' | '++' | '--')* */
static const Expression *parse_postfix(Parser *parser)
{
    const Expression *expression = parse_primary(parser);
    for (;;) {
        const Token *token = parser->token;
        if (accept(parser, TOKEN_DOT)) {
            const Token *name = expect(parser, TOKEN_WORD);
            expression = at(parser, TOKEN_LEFT_PAREN) ? parse_method_call(parser, expression, name)
                                                      : make_member(parser, expression, name);
        } else if (accept(parser, TOKEN_LEFT_BRACKET)) {
            const Expression *index = parse_expression(parser);
            expect(parser, TOKEN_RIGHT_BRACKET);
            expression = make_index(parser, expression, index, index->pos);
        } else if (accept(parser, TOKEN_INCREMENT) || accept(parser, TOKEN_DECREMENT)) {
            expression = make_increment(parser, token, expression, EXPRESSION_POSTFIX);
        } else {
            return expression;
        }
    }
}

/* cast: '(' specifiers dimensions ')' unary. Null, with no token taken, if the parenthesis starts something else. */
static const Expression *parse_cast(Parser *parser)
{
    const Token *start = parser->token++;
    bool is_state_value = parser->state != NO_STATE && make_state_word(parser, parser->token);
    if (!at(parser, TOKEN_END) && parser->token[1].kind != TOKEN_LEFT_PAREN && !is_state_value && at_type(parser)) {
        Specifiers specifiers = parse_specifiers(parser);
        const DataType *type = parse_dimensions(parser, &specifiers);
        if (accept(parser, TOKEN_RIGHT_PAREN))
            return make_cast(parser, parse_unary(parser), type, start->pos);
    }
    parser->token = start;
    return NULL;
}

/* unary: ('+' | '-' | '!' | '~' | '++' | '--') unary | cast | postfix */
static const Expression *parse_unary(Parser *parser)
{
    const Token *token = parser->token;
    const Expression *expression = NULL;
    enter_nesting(parser);
    switch (token->kind) {
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_NOT:
    case TOKEN_TILDE:
        parser->token++;
        expression = make_unary(parser, token, parse_unary(parser));
        break;
    case TOKEN_INCREMENT:
    case TOKEN_DECREMENT:
        parser->token++;
        expression = make_increment(parser, token, parse_unary(parser), EXPRESSION_ASSIGN);
        break;
    case TOKEN_LEFT_PAREN:
        expression = parse_cast(parser);
        break;
    default:
        break;
    }
    if (!expression)
        expression = parse_postfix(parser);
    parser->depth--;
    return expression;
}

/* Operators that bind at least as tightly as `lowest`. Each waits, with its left side, until none binds more tightly.
 */
static const Expression *parse_binary(Parser *parser, int lowest)
{
    const Token *signs[HIGHEST_PRECEDENCE];
    const Expression *lefts[HIGHEST_PRECEDENCE];
    for (int waiting = 0;; waiting++) {
        const Expression *value = parse_unary(parser);
        int precedence = PRECEDENCE[parser->token->kind];
        for (; waiting && PRECEDENCE[signs[waiting - 1]->kind] >= precedence; waiting--)
            value = make_binary(parser, signs[waiting - 1], lefts[waiting - 1], value);
        if (precedence < lowest)
            return value;
        signs[waiting] = parser->token++;
        lefts[waiting] = value;
    }
}

const Expression *parse_in_angles(Parser *parser)
{
    return parse_binary(parser, PRECEDENCE[TOKEN_SHIFT_LEFT]);
}

static bool is_assignment(TokenKind kind)
{
    switch (kind) {
    case TOKEN_ASSIGN:
    case TOKEN_PLUS_ASSIGN:
    case TOKEN_MINUS_ASSIGN:
    case TOKEN_STAR_ASSIGN:
    case TOKEN_SLASH_ASSIGN:
    case TOKEN_PERCENT_ASSIGN:
    case TOKEN_AMPERSAND_ASSIGN:
    case TOKEN_BAR_ASSIGN:
    case TOKEN_CARET_ASSIGN:
    case TOKEN_SHIFT_LEFT_ASSIGN:
    case TOKEN_SHIFT_RIGHT_ASSIGN:
        return true;
    default:
        return false;
    }
}

/* assignment: binary ('?' expression ':' assignment | assignment-operator assignment)? */
const Expression *parse_assignment(Parser *parser)
{
    const Expression *expression = parse_binary(parser, 1);
    const Token *sign = parser->token;
    if (sign->kind != TOKEN_QUESTION && !is_assignment(sign->kind))
        return expression;
    enter_nesting(parser);
    parser->token++;
    if (sign->kind == TOKEN_QUESTION) {
        const Expression *if_true = parse_expression(parser);
        expect(parser, TOKEN_COLON);
        expression = make_conditional(parser, expression, if_true, parse_assignment(parser), sign->pos);
    } else {
        expression = make_assignment(parser, sign, expression, parse_assignment(parser));
    }
    parser->depth--;
    return expression;
}

/* expression: assignment (',' assignment)* */
const Expression *parse_expression(Parser *parser)
{
    const Expression *left = parse_assignment(parser);
    while (accept(parser, TOKEN_COMMA)) {
        const Expression *right = parse_assignment(parser);
        Expression *both =
            new_expression(parser, EXPRESSION_SEQUENCE, is_error(left) ? left->type : right->type, right->pos);
        both->left = left;
        both->right = right;
        both->flags = left->flags | right->flags;
        left = both;
    }
    return left;
}
