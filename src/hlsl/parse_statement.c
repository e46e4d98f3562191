/* Statements and their attributes. */
#include "hlsl/parser.h"

static void parse_statement(Parser *parser, void *statements);

Statement *append_statement(Parser *parser, StatementList *list, StatementKind kind, SourcePos pos)
{
    Statement *statement = NEW(parser->arena, Statement);
    statement->kind = kind;
    statement->pos = pos;
    if (list->last)
        list->last->next = statement;
    else
        list->first = statement;
    return list->last = statement;
}

static const struct {
    char spelling[24];
    IrHint hint;
} ATTRIBUTES[] = {{"unroll", IR_HINT_FLAT},    {"flatten", IR_HINT_FLAT},
                  {"loop", IR_HINT_KEEP},      {"branch", IR_HINT_KEEP},
                  {"fastopt", IR_HINT_NONE},   {"call", IR_HINT_NONE},
                  {"forcecase", IR_HINT_NONE}, {"allow_uav_condition", IR_HINT_NONE}};

static void apply_attribute(Parser *parser, Attributes *attributes, const Token *name, const Expressions *arguments)
{
    int row = 0;
    while (row < COUNT_OF(ATTRIBUTES) && !is_word(name, ATTRIBUTES[row].spelling))
        row++;
    if (row == COUNT_OF(ATTRIBUTES)) {
        if (parser->function)
            parser_warning(parser, name->pos, CODE_UNKNOWN_ATTRIBUTE,
                           arena_format(parser->arena, "unknown attribute '%s' is ignored", name->name->text));
        return;
    }
    IrHint hint = ATTRIBUTES[row].hint;
    if (hint && attributes->hint && hint != attributes->hint)
        job_error(parser->job, name->pos, CODE_CONFLICTING_ATTRIBUTES, "'%s' conflicts with an earlier attribute",
                  name->name->text);
    if (hint)
        attributes->hint = hint;
    double rounds = 0;
    if (is_word(name, "unroll") && arguments->count && literal_scalar(parser, arguments->items[0], &rounds) &&
        rounds >= 1 && rounds <= INT32_MAX)
        attributes->max_rounds = (int)rounds;
}

/* attributes: ('[' name arguments? ']')* */
Attributes parse_attributes(Parser *parser)
{
    Attributes attributes = {IR_HINT_NONE, 0};
    while (accept(parser, TOKEN_LEFT_BRACKET)) {
        const Token *name = expect(parser, TOKEN_WORD);
        Expressions arguments = {0};
        if (at(parser, TOKEN_LEFT_PAREN) && parser->function)
            parse_arguments(parser, &arguments);
        else if (at(parser, TOKEN_LEFT_PAREN))
            skip_brackets(parser);
        expect(parser, TOKEN_RIGHT_BRACKET);
        apply_attribute(parser, &attributes, name, &arguments);
    }
    return attributes;
}

StatementList parse_statements(Parser *parser)
{
    StatementList list = {0};
    expect(parser, TOKEN_LEFT_BRACE);
    while (!accept(parser, TOKEN_RIGHT_BRACE))
        parse_or_skip(parser, parse_statement, &list);
    return list;
}

/* A statement in a scope of its own. */
static const Statement *parse_controlled(Parser *parser)
{
    StatementList list = {0};
    int scope = open_scope(parser);
    if (at(parser, TOKEN_LEFT_BRACE))
        list = parse_statements(parser);
    else
        parse_statement(parser, &list);
    close_scope(parser, scope);
    return list.first;
}

static const Expression *parse_condition(Parser *parser, const char *what)
{
    const Expression *condition = parse_expression(parser);
    if (!is_error(condition) && (!is_numeric(condition->type) || condition->type->size != 1))
        job_error(parser->job, condition->pos, CODE_CONDITION_NOT_SCALAR,
                  "%s statement conditional expressions must evaluate to a scalar", what);
    return condition;
}

static const Expression *parse_enclosed_condition(Parser *parser, const char *what)
{
    expect(parser, TOKEN_LEFT_PAREN);
    const Expression *condition = parse_condition(parser, what);
    expect(parser, TOKEN_RIGHT_PAREN);
    return condition;
}

/* 'if' '(' expression ')' statement ('else' statement)? */
static void parse_if(Parser *parser, Statement *statement)
{
    statement->expression = parse_enclosed_condition(parser, "if");
    statement->body = parse_controlled(parser);
    if (accept_keyword(parser, KEYWORD_ELSE))
        statement->otherwise = parse_controlled(parser);
}

/* Runs `parse` on what a loop or a switch holds, whose variables belong to the scope that is open. */
static void parse_held(Parser *parser, Statement *holder, void (*parse)(Parser *parser, void *data), void *data)
{
    Statement *outer = parser->holder;
    int outer_level = parser->holder_level;
    if (!outer || outer_level != parser->level)
        parser->holder = holder;
    parser->holder_level = parser->level;
    parse(parser, data);
    parser->holder = outer;
    parser->holder_level = outer_level;
}

/* With no braces, it has no scope of its own. */
static void parse_loop_body(Parser *parser, Statement *loop)
{
    Statement *outer = parser->loop;
    bool could_break = parser->can_break;
    parser->loop = loop;
    parser->can_break = true;
    StatementList body = {0};
    if (at(parser, TOKEN_LEFT_BRACE))
        body.first = parse_controlled(parser);
    else
        parse_held(parser, loop, parse_statement, &body);
    loop->body = body.first;
    parser->loop = outer;
    parser->can_break = could_break;
}

static bool at_declaration(Parser *parser)
{
    const Token *token = parser->token;
    if (at_type(parser))
        return token[1].kind != TOKEN_LEFT_PAREN;
    /* Two names in a row on one line: the first was meant as a type. */
    return is_name(token) && is_name(token + 1) && !(token[1].flags & TOKEN_STARTS_LINE);
}

/* simple: locals | expression? ';' */
static void parse_simple(Parser *parser, StatementList *list)
{
    if (at_declaration(parser)) {
        parse_locals(parser, list);
    } else if (!accept(parser, TOKEN_SEMICOLON)) {
        const Expression *expression = parse_expression(parser);
        append_statement(parser, list, STATEMENT_EXPRESSION, expression->pos)->expression = expression;
        expect(parser, TOKEN_SEMICOLON);
    }
}

/* 'for' '(' simple expression? ';' expression? ')' statement */
static Statement *parse_for(Parser *parser, StatementList *list, SourcePos pos)
{
    expect(parser, TOKEN_LEFT_PAREN);
    parse_simple(parser, list);
    Statement *loop = append_statement(parser, list, STATEMENT_LOOP, pos);
    if (!at(parser, TOKEN_SEMICOLON))
        loop->expression = parse_condition(parser, "for");
    expect(parser, TOKEN_SEMICOLON);
    if (!at(parser, TOKEN_RIGHT_PAREN))
        loop->step = parse_expression(parser);
    expect(parser, TOKEN_RIGHT_PAREN);
    parse_loop_body(parser, loop);
    return loop;
}

/* 'do' statement 'while' '(' expression ')' ';' */
static void parse_do(Parser *parser, Statement *loop)
{
    parse_loop_body(parser, loop);
    if (!accept_keyword(parser, KEYWORD_WHILE))
        syntax_error(parser, "while");
    loop->expression = parse_enclosed_condition(parser, "do");
    expect(parser, TOKEN_SEMICOLON);
}

static bool at_case_end(const Parser *parser)
{
    int keyword = keyword_of(parser->token);
    return keyword == KEYWORD_CASE || keyword == KEYWORD_DEFAULT || at(parser, TOKEN_RIGHT_BRACE);
}

static bool always_leaves(const Statement *statement)
{
    for (; statement; statement = statement->next) {
        StatementKind kind = statement->kind;
        if (kind == STATEMENT_BREAK || kind == STATEMENT_RETURN || kind == STATEMENT_CONTINUE ||
            (kind == STATEMENT_BLOCK && always_leaves(statement->body)) ||
            (kind == STATEMENT_IF && always_leaves(statement->body) && always_leaves(statement->otherwise)))
            return true;
    }
    return false;
}

/* label: ('case' expression | 'default') ':'. `seen` has the values of the switch's earlier labels. */
static const Expression *parse_label(Parser *parser, Names *seen)
{
    SourcePos pos = parser->token->pos;
    const Expression *label = NULL;
    double value = 0;
    if (accept_keyword(parser, KEYWORD_CASE)) {
        label = parse_assignment(parser);
        if (!is_error(label) && !literal_scalar(parser, label, &value))
            job_error(parser->job, label->pos, CODE_NOT_LITERAL, "a case label must be a literal scalar expression");
    } else if (!accept_keyword(parser, KEYWORD_DEFAULT)) {
        syntax_error(parser, "'case' or 'default'");
    }
    expect(parser, TOKEN_COLON);
    int count = seen->count;
    if (names_intern(seen, (const char *)&value, label ? sizeof value : 0)->id < count)
        job_error(parser->job, pos, CODE_DUPLICATE_CASE, "duplicate %s in switch statement",
                  label ? "case" : "default");
    return label;
}

/* cases: '{' (label statement*)* '}' */
static void parse_cases(Parser *parser, void *cases)
{
    Names seen = {.arena = parser->arena};
    expect(parser, TOKEN_LEFT_BRACE);
    while (!accept(parser, TOKEN_RIGHT_BRACE)) {
        Statement *branch = append_statement(parser, cases, STATEMENT_CASE, parser->token->pos);
        branch->expression = parse_label(parser, &seen);
        StatementList body = {0};
        int errors = parser->job->errors;
        while (!at_case_end(parser))
            parse_or_skip(parser, parse_statement, &body);
        branch->body = body.first;
        if (body.first && !always_leaves(body.first) && errors == parser->job->errors)
            job_error(parser->job, branch->pos, CODE_FALLS_THROUGH,
                      "non-empty case statements must have break or return");
    }
}

/* 'switch' '(' expression ')' cases */
static void parse_switch(Parser *parser, Statement *statement)
{
    statement->expression = parse_enclosed_condition(parser, "switch");
    bool could_break = parser->can_break;
    parser->can_break = true;
    StatementList cases = {0};
    int scope = open_scope(parser);
    parse_held(parser, statement, parse_cases, &cases);
    close_scope(parser, scope);
    statement->body = cases.first;
    parser->can_break = could_break;
}

/* 'return' expression? ';' */
static void parse_return(Parser *parser, Statement *statement)
{
    const Function *function = parser->function;
    bool is_void = function->result->form == FORM_VOID;
    parser->returns++;
    if (!at(parser, TOKEN_SEMICOLON))
        statement->expression = parse_expression(parser);
    const Expression *value = statement->expression;
    if (!value && !is_void)
        job_error(parser->job, statement->pos, CODE_MUST_RETURN_VALUE, "'%s': function must return a value",
                  function->name->text);
    else if (value && is_void && !is_error(value))
        job_error(parser->job, statement->pos, CODE_VOID_RETURNS_VALUE, "'%s': void functions cannot return a value",
                  function->name->text);
    else if (value)
        check_conversion(parser, value->type, function->result, statement->pos);
    expect(parser, TOKEN_SEMICOLON);
}

static void parse_jump(Parser *parser, const Statement *statement)
{
    if (statement->kind == STATEMENT_BREAK && !parser->can_break)
        job_error(parser->job, statement->pos, CODE_STRAY_BREAK, "break must be inside a loop or switch");
    else if (statement->kind == STATEMENT_CONTINUE && !parser->loop)
        job_error(parser->job, statement->pos, CODE_STRAY_CONTINUE, "continue must be inside a loop");
    else if (statement->kind == STATEMENT_CONTINUE)
        parser->loop->is_continued = true;
    expect(parser, TOKEN_SEMICOLON);
}

/* A statement that starts with a keyword of its own. Null, with no token taken, for any other. */
static Statement *parse_keyword_statement(Parser *parser, StatementList *list)
{
    const Token *token = parser->token++;
    Statement *statement = NULL;
    switch (keyword_of(token)) {
    case KEYWORD_IF:
        parse_if(parser, statement = append_statement(parser, list, STATEMENT_IF, token->pos));
        break;
    case KEYWORD_FOR:
        statement = parse_for(parser, list, token->pos);
        break;
    case KEYWORD_WHILE:
        statement = append_statement(parser, list, STATEMENT_LOOP, token->pos);
        statement->expression = parse_enclosed_condition(parser, "while");
        parse_loop_body(parser, statement);
        break;
    case KEYWORD_DO:
        parse_do(parser, statement = append_statement(parser, list, STATEMENT_DO, token->pos));
        break;
    case KEYWORD_SWITCH:
        parse_switch(parser, statement = append_statement(parser, list, STATEMENT_SWITCH, token->pos));
        break;
    case KEYWORD_RETURN:
        parse_return(parser, statement = append_statement(parser, list, STATEMENT_RETURN, token->pos));
        break;
    case KEYWORD_BREAK:
        parse_jump(parser, statement = append_statement(parser, list, STATEMENT_BREAK, token->pos));
        break;
    case KEYWORD_CONTINUE:
        parse_jump(parser, statement = append_statement(parser, list, STATEMENT_CONTINUE, token->pos));
        break;
    case KEYWORD_DISCARD:
        parse_jump(parser, statement = append_statement(parser, list, STATEMENT_DISCARD, token->pos));
        break;
    default:
        parser->token = token;
    }
    return statement;
}

static void parse_statement(Parser *parser, void *statements)
{
    StatementList *list = statements;
    enter_nesting(parser);
    Attributes attributes = parse_attributes(parser);
    Statement *statement = parse_keyword_statement(parser, list);
    if (statement) {
        statement->hint = attributes.hint;
        statement->max_rounds = attributes.max_rounds;
    } else if (at(parser, TOKEN_LEFT_BRACE)) {
        statement = append_statement(parser, list, STATEMENT_BLOCK, parser->token->pos);
        statement->body = parse_controlled(parser);
    } else if (accept_keyword(parser, KEYWORD_TYPEDEF)) {
        parse_typedef(parser);
    } else {
        parse_simple(parser, list);
    }
    parser->depth--;
}
