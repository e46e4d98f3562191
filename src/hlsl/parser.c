/* The parser's start, its errors and its recovery from them. */
#include "hlsl/parser.h"

#include "effect/states.h"

enum { USUAL_NAME_COUNT = 512, STEPS_PER_RULE = 16, STEPS_PER_NAME = 16 };

const KeywordInfo KEYWORD_INFO[KEYWORD_COUNT] = {
#define X(name, spelling, modifier) {spelling, modifier},
    KEYWORDS(X)
#undef X
};

_Noreturn void give_up(Parser *parser, SourcePos pos, int code, const char *text)
{
    job_error(parser->job, pos, code, "%s", text);
    longjmp(*parser->recovery, 1);
}

_Noreturn void syntax_error(Parser *parser, const char *expected)
{
    const Token *token = parser->token;
    const char *found =
        at(parser, TOKEN_END) ? "end of file" : arena_format(parser->arena, "token '%s'", token_spelling(token));
    const char *quote = strchr(expected, ' ') ? "" : "'";
    give_up(parser, token->pos, CODE_SYNTAX,
            arena_format(parser->arena, "syntax error: unexpected %s; expected %s%s%s", found, quote, expected, quote));
}

static WarningPragma *choice_for(Parser *parser, int code)
{
    for (int i = 0; i < parser->warnings.count; i++)
        if (parser->warnings.items[i].code == code)
            return &parser->warnings.items[i];
    const Preprocessed *source = &parser->unit->source;
    WarningPragma choice = {code, WARNING_DEFAULT};
    for (int i = 0; i < source->warnings.count; i++)
        if (source->warnings.items[i].code == code)
            choice.action = source->warnings.items[i].action;
    LIST_PUSH(parser->arena, parser->warnings, choice);
    return &parser->warnings.items[parser->warnings.count - 1];
}

void parser_warning(Parser *parser, SourcePos pos, int code, const char *text)
{
    WarningPragma *choice = choice_for(parser, code);
    if (choice->action == WARNING_ERROR)
        job_error(parser->job, pos, code, "%s", text);
    else if (choice->action != WARNING_DISABLE)
        job_warning(parser->job, pos, code, "%s", text);
    if (choice->action == WARNING_ONCE)
        choice->action = WARNING_DISABLE;
}

const Token *expect_name(Parser *parser)
{
    if (!is_name(parser->token))
        syntax_error(parser, "a name");
    parser_spend(parser, STEPS_PER_NAME);
    return parser->token++;
}

void enter_nesting(Parser *parser)
{
    parser_spend(parser, STEPS_PER_RULE);
    if (++parser->depth > MAX_SYNTAX_DEPTH)
        job_fail(parser->job, parser->token->pos, CODE_LIMIT, "the source nests more than the limit of %d deep",
                 MAX_SYNTAX_DEPTH);
}

void skip_brackets(Parser *parser)
{
    TokenKind opening = parser->token->kind, closing = opening + 1;
    int depth = 0;
    do {
        if (at(parser, TOKEN_END))
            syntax_error(parser, token_kind_spelling(closing));
        depth += at(parser, opening) - at(parser, closing);
        parser_spend(parser, 1);
        parser->token++;
    } while (depth);
}

/* Whether the `;` at `token` lies in a list of annotations or the head of a `for`, rather than ending a statement. */
static bool is_inner_semicolon(const Token *token, int open_parentheses, bool in_for, bool in_annotations)
{
    return (in_for && open_parentheses > 0) || in_annotations || keyword_of(token + 1) == KEYWORD_ELSE;
}

/* Goes from the start of a statement or declaration to its end, which is at or after the fault. */
static void skip_past_fault(Parser *parser, const Token *start)
{
    const Token *fault = parser->token, *token = start;
    int braces = 0, parentheses = 0;
    bool in_for = false, in_annotations = false;
    for (; token->kind != TOKEN_END; token++) {
        parentheses += (token->kind == TOKEN_LEFT_PAREN) - (token->kind == TOKEN_RIGHT_PAREN);
        in_for |= keyword_of(token) == KEYWORD_FOR;
        if (!parser->function && !braces && (token->kind == TOKEN_LESS || token->kind == TOKEN_GREATER))
            in_annotations = token->kind == TOKEN_LESS;
        if (token->kind == TOKEN_RIGHT_BRACE && !braces && token > start)
            break;
        braces += (token->kind == TOKEN_LEFT_BRACE) - (token->kind == TOKEN_RIGHT_BRACE);
        bool ends = token->kind == TOKEN_RIGHT_BRACE || token->kind == TOKEN_SEMICOLON;
        if (ends && braces <= 0 && token >= fault &&
            !is_inner_semicolon(token, parentheses, in_for && token->kind == TOKEN_SEMICOLON, in_annotations)) {
            token++;
            break;
        }
    }
    parser_spend(parser, (size_t)(token - start));
    parser->token = token;
}

/* What a rule may leave changed if it does not come to its end. */
typedef struct Context {
    const Token *token;
    jmp_buf *recovery;
    const Symbol *space;
    Function *function;
    const DataType *record;
    Statement *loop;
    Uses *uses;
    int depth, level, locals;
    bool can_break;
} Context;

static void recover(Parser *parser, const Context *context)
{
    close_scope(parser, context->locals);
    parser->level = context->level;
    parser->depth = context->depth;
    parser->space = context->space;
    parser->function = context->function;
    parser->record = context->record;
    parser->loop = context->loop;
    parser->uses = context->uses;
    parser->can_break = context->can_break;
    if (parser->holder_level >= parser->level)
        parser->holder = NULL;
    parser->state = NO_STATE;
    skip_past_fault(parser, context->token);
    if (at(parser, TOKEN_END))
        job_stop_on_error(parser->job);
}

void parse_or_skip(Parser *parser, void (*step)(Parser *parser, void *data), void *data)
{
    const Context context = {parser->token,  parser->recovery,     parser->space,    parser->function,
                             parser->record, parser->loop,         parser->uses,     parser->depth,
                             parser->level,  parser->locals.count, parser->can_break};
    jmp_buf recovery;
    parser->recovery = &recovery;
    if (!setjmp(recovery))
        step(parser, data);
    else
        recover(parser, &context);
    parser->recovery = context.recovery;
}

Parser *parse_file(Unit *unit, SourceFile *file)
{
    Job *job = unit->job;
    unit->names.arena = unit->types.arena = unit->compiled.arena = unit->pairs.arena = &job->scratch;
    names_reserve(&unit->names, USUAL_NAME_COUNT);
    for (int i = 0; i < KEYWORD_COUNT; i++)
        names_intern(&unit->names, KEYWORD_INFO[i].spelling, strlen(KEYWORD_INFO[i].spelling));
    unit->source = preprocess(job, &unit->names, file, &unit->options->preprocess);

    Parser *parser = NEW(&job->scratch, Parser);
    *parser = (Parser){.unit = unit,
                       .job = job,
                       .arena = &job->scratch,
                       .types = &unit->types,
                       .token = unit->source.tokens,
                       .meaning_count = unit->names.count,
                       .meanings = NEW_ARRAY(&job->scratch, Meaning, unit->names.count),
                       .member_keys = {.arena = &job->scratch},
                       .state = NO_STATE};
    while (!at(parser, TOKEN_END))
        parse_or_skip(parser, parse_global, NULL);
    job_stop_on_error(job);
    return parser;
}
