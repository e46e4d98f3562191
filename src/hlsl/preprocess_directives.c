/* The lines that start with `#`. */
#include "hlsl/preprocessor.h"

#include <math.h>

enum { STEPS_PER_SKIPPED_LINE = 4 };

static bool is_exactly(const Token *token, const char *word)
{
    return token->kind == TOKEN_WORD && token->name->text[0] == word[0] && strcmp(token->name->text, word) == 0;
}

void refuse_token(Preprocessor *state, const Token *token, const char *expected)
{
    if (token->kind == TOKEN_END)
        job_error(state->job, token->pos, CODE_DIRECTIVE_SYNTAX, "syntax error: expected %s before the end of the line",
                  expected);
    else
        job_error(state->job, token->pos, CODE_DIRECTIVE_SYNTAX, "syntax error: expected %s, not '%s'", expected,
                  token_spelling(token));
}

static void expect_line_end(Preprocessor *state)
{
    Token token = next_raw_token(state);
    if (token.kind != TOKEN_END)
        refuse_token(state, &token, "the end of the line");
}

static void finish_line(Preprocessor *state)
{
    state->pending.count = 0;
    lexer_skip_line(&state->input->lexer);
}

/* Reads a line that holds one name. Null after an error. */
static const Name *read_macro_name(Preprocessor *state)
{
    Token token = next_raw_token(state);
    if (token.kind != TOKEN_WORD) {
        refuse_token(state, &token, "the name of a macro");
        return NULL;
    }
    expect_line_end(state);
    return token.name;
}

/* ---- Conditions ---- */

/* The condition that an #elif, #else or #endif belongs to. Null after an error. */
static Condition *open_condition(Preprocessor *state, const Token *directive, int code)
{
    if (state->conditions.count > state->input->outer_conditions)
        return &state->conditions.items[state->conditions.count - 1];
    job_error(state->job, directive->pos, code, "unexpected #%s: no #if is open", directive->name->text);
    return NULL;
}

/* Takes the step that an #elif or #else asks for. True if the lines after it count. */
static bool enter_branch(Preprocessor *state, const Token *directive)
{
    bool is_else = is_exactly(directive, "else");
    Condition *condition = open_condition(state, directive, is_else ? CODE_UNEXPECTED_ELSE : CODE_UNEXPECTED_ELIF);
    if (!condition)
        return true;
    if (condition->had_else)
        job_error(state->job, directive->pos, is_else ? CODE_ELSE_AFTER_ELSE : CODE_ELIF_AFTER_ELSE,
                  "unexpected #%s following #else", directive->name->text);
    condition->had_else |= is_else;
    if (condition->was_true)
        return false;
    return condition->was_true = is_else || read_condition(state);
}

/* Passes over lines up to the next directive, and gives the word after its `#`. False at the end of the file. */
static bool find_directive(Preprocessor *state, Token *directive)
{
    Lexer *lexer = &state->input->lexer;
    char first;
    do {
        finish_line(state);
        job_spend(state->job, STEPS_PER_SKIPPED_LINE, lexer_pos(lexer));
        lexer->in_directive = false;
        first = lexer_peek(lexer);
        lexer->in_directive = true;
    } while (first && first != '#');
    if (!first)
        return false;
    lexer->at++;
    *directive = lexer_next(lexer);
    spend_tokens(state, 2, directive->pos);
    return true;
}

/* Passes over a group that does not count, whatever it holds, to the branch that does or to the #endif. */
static void skip_group(Preprocessor *state)
{
    Token word;
    for (int nesting = 0; find_directive(state, &word);) {
        if (is_exactly(&word, "if") || is_exactly(&word, "ifdef") || is_exactly(&word, "ifndef")) {
            nesting++;
        } else if (is_exactly(&word, "endif") && !nesting--) {
            state->conditions.count--;
            return;
        } else if (!nesting && (is_exactly(&word, "else") || is_exactly(&word, "elif")) && enter_branch(state, &word)) {
            return;
        }
    }
}

static void begin_condition(Preprocessor *state, const Token *directive, bool is_true)
{
    LIST_PUSH(state->arena, state->conditions, (Condition){.pos = directive->pos, .was_true = is_true});
    if (!is_true)
        skip_group(state);
}

static void run_if(Preprocessor *state, const Token *directive)
{
    begin_condition(state, directive, read_condition(state));
}

static void run_ifdef(Preprocessor *state, const Token *directive)
{
    const Name *name = read_macro_name(state);
    begin_condition(state, directive, name && test_macro(state, name) == is_exactly(directive, "ifdef"));
}

static void run_branch(Preprocessor *state, const Token *directive)
{
    if (is_exactly(directive, "else"))
        expect_line_end(state);
    if (!enter_branch(state, directive))
        skip_group(state);
}

static void run_endif(Preprocessor *state, const Token *directive)
{
    if (open_condition(state, directive, CODE_UNEXPECTED_ENDIF))
        state->conditions.count--;
    expect_line_end(state);
}

/* ---- Macros ---- */

static void run_define(Preprocessor *state, const Token *directive)
{
    (void)directive;
    define_macro(state, &state->input->lexer);
}

static void run_undef(Preprocessor *state, const Token *directive)
{
    (void)directive;
    const Name *name = read_macro_name(state);
    if (name)
        undefine_macro(state, name);
}

/* ---- Files ---- */

static const char *keep_file_name(Preprocessor *state, Arena *arena, const char *name, size_t length)
{
    if (length > MAX_FILE_NAME_LENGTH)
        job_fail(state->job, lexer_pos(&state->input->lexer), CODE_LIMIT,
                 "the file name is longer than the limit of %d characters", MAX_FILE_NAME_LENGTH);
    return arena_string(arena, name, length);
}

/* Reads "name" or <name>, in which a backslash is no escape, or a macro that gives a string. Null after an error. */
static const char *read_file_name(Preprocessor *state, Arena *arena)
{
    Lexer *lexer = &state->input->lexer;
    char opening = lexer_peek(lexer);
    if (!state->pending.count && (opening == '"' || opening == '<')) {
        const char *name = lexer->at + 1;
        size_t length = strcspn(name, opening == '"' ? "\"\n" : ">\n");
        if (name[length] && name[length] != '\n') {
            lexer->at = name + length + 1;
            return keep_file_name(state, arena, name, length);
        }
    }
    Token token = next_token(state);
    if (token.kind == TOKEN_STRING)
        return keep_file_name(state, arena, token.name->text + 1, (size_t)token.name->length - 2);
    refuse_token(state, &token, "a file name in quotes");
    return NULL;
}

static void run_include(Preprocessor *state, const Token *directive)
{
    (void)directive;
    lexer_peek(&state->input->lexer);
    SourcePos pos = lexer_pos(&state->input->lexer);
    const char *name = read_file_name(state, state->arena);
    if (!name)
        return;
    expect_line_end(state);
    finish_line(state);
    include_file(state, name, pos);
}

static void run_line(Preprocessor *state, const Token *directive)
{
    (void)directive;
    Input *input = state->input;
    Token number = next_token(state);
    if (number.kind != TOKEN_INTEGER) {
        refuse_token(state, &number, "a line number");
        return;
    }
    char next = lexer_peek(&input->lexer);
    const char *name = state->pending.count || (next && next != '\n')
                           ? read_file_name(state, &state->job->result)
                           : line_cursor_move(&input->lines, lexer_pos(&input->lexer)).name;
    if (!name)
        return;
    expect_line_end(state);
    finish_line(state);
    int line = (int)fmin(token_number(&number).value, INT32_MAX - MAX_FILE_SIZE);
    if (*input->lexer.at)
        source_mark_line(state->job, input->file, (LineMark){lexer_pos(&input->lexer) + 1, name, line});
}

/* ---- Messages and pragmas ---- */

static void run_error(Preprocessor *state, const Token *directive)
{
    const char *text = state->input->lexer.at + strspn(state->input->lexer.at, " \t");
    job_fail(state->job, directive->pos, CODE_ERROR_DIRECTIVE, "#error %.*s", (int)strcspn(text, "\r\n"), text);
}

static bool accept(Preprocessor *state, TokenKind kind)
{
    return next_token(state).kind == kind;
}

/* pack_matrix '(' ('row_major' | 'column_major') ')' */
static void read_packing(Preprocessor *state)
{
    Token layout = next_token(state);
    if (layout.kind == TOKEN_RIGHT_PAREN)
        state->packing = 0;
    else if (layout.kind == TOKEN_WORD && same_word(layout.name->text, "row_major"))
        state->packing = TOKEN_ROW_MAJOR;
    else if (layout.kind == TOKEN_WORD && same_word(layout.name->text, "column_major"))
        state->packing = TOKEN_COLUMN_MAJOR;
}

/* warning '(' action ':' integer* (';' action ':' integer*)* ')' */
static void read_warning_rules(Preprocessor *state)
{
    Token token;
    do {
        token = next_token(state);
        WarningAction action = WARNING_DEFAULT;
        while (action <= WARNING_ERROR && !is_exactly(&token, warning_action_name(action)))
            action++;
        if (action > WARNING_ERROR || !accept(state, TOKEN_COLON))
            return;
        while ((token = next_token(state)).kind == TOKEN_INTEGER)
            LIST_PUSH(state->arena, state->result.warnings,
                      (WarningPragma){(int)fmin(token_number(&token).value, INT32_MAX), action});
    } while (token.kind == TOKEN_SEMICOLON);
}

/* def '(' word ',' word (',' '-'? number){4} ')' */
static void read_def(Preprocessor *state)
{
    Token profile = next_token(state);
    if (profile.kind != TOKEN_WORD || !accept(state, TOKEN_COMMA))
        return;
    Token target = next_token(state);
    DefPragma def = {.pos = profile.pos, .profile = profile.name, .register_name = target.name};
    for (int i = 0; i < COUNT_OF(def.values); i++) {
        if (target.kind != TOKEN_WORD || !accept(state, TOKEN_COMMA))
            return;
        Token number = next_token(state);
        bool is_negative = number.kind == TOKEN_MINUS;
        if (is_negative || number.kind == TOKEN_PLUS)
            number = next_token(state);
        if (number.kind != TOKEN_INTEGER && number.kind != TOKEN_FLOAT)
            return;
        def.values[i] = (float)token_number(&number).value * (is_negative ? -1.0F : 1.0F);
    }
    LIST_PUSH(state->arena, state->result.defs, def);
}

/* As in fxc, a pragma that is unknown or badly formed is passed over. */
static void run_pragma(Preprocessor *state, const Token *directive)
{
    (void)directive;
    Token word = next_raw_token(state);
    if (is_exactly(&word, "once"))
        include_no_more(state);
    else if (is_exactly(&word, "pack_matrix") && accept(state, TOKEN_LEFT_PAREN))
        read_packing(state);
    else if (is_exactly(&word, "warning") && accept(state, TOKEN_LEFT_PAREN))
        read_warning_rules(state);
    else if (is_exactly(&word, "def") && accept(state, TOKEN_LEFT_PAREN))
        read_def(state);
}

static const struct {
    const char *name;
    void (*run)(Preprocessor *state, const Token *directive);
} DIRECTIVES[] = {
    {"define", run_define}, {"endif", run_endif}, {"if", run_if},         {"ifdef", run_ifdef},
    {"ifndef", run_ifdef},  {"else", run_branch}, {"elif", run_branch},   {"include", run_include},
    {"undef", run_undef},   {"line", run_line},   {"pragma", run_pragma}, {"error", run_error},
};

void run_directive(Preprocessor *state)
{
    Lexer *lexer = &state->input->lexer;
    lexer->in_directive = true;
    Token word = lexer_next(lexer);
    int index = 0;
    while (index < COUNT_OF(DIRECTIVES) && !is_exactly(&word, DIRECTIVES[index].name))
        index++;
    if (index < COUNT_OF(DIRECTIVES))
        DIRECTIVES[index].run(state, &word);
    else if (word.kind == TOKEN_WORD)
        job_error(state->job, word.pos, CODE_UNKNOWN_DIRECTIVE, "invalid preprocessor command '%s'", word.name->text);
    else
        refuse_token(state, &word, "the name of a directive");
    state->pending.count = 0;
    lexer_skip_line(lexer);
    lexer->in_directive = false;
}
