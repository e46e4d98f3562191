/* The stream of tokens: which file it comes from, and what becomes of it. */
#include "hlsl/preprocessor.h"

enum { BYTES_PER_TOKEN = 8, USUAL_TOKEN_COUNT = 4096, LONGEST_SAFE_INTEGER = 9 };

enum { STEPS_PER_TOKEN = 8, STEPS_PER_NEW_NAME = 48 };

void spend_tokens(Preprocessor *state, size_t count, SourcePos pos)
{
    if ((state->token_count += count) > MAX_TOKENS)
        job_fail(state->job, pos, CODE_LIMIT, "with its macros and includes, the source passes the limit of %d tokens",
                 MAX_TOKENS);
    job_spend(state->job,
              count * STEPS_PER_TOKEN + (size_t)(state->names->count - state->name_count) * STEPS_PER_NEW_NAME, pos);
    state->name_count = state->names->count;
}

void spend_text(Preprocessor *state, size_t size, SourcePos pos)
{
    if ((state->text_size += size) > MAX_TEXT_SIZE)
        job_fail(state->job, pos, CODE_LIMIT, "with its macros and includes, the source passes the limit of %d MiB",
                 MAX_TEXT_SIZE >> 20);
    job_spend(state->job, size, pos);
}

void nest_deeper(Preprocessor *state, SourcePos pos)
{
    if (++state->depth > MAX_MACRO_DEPTH)
        job_fail(state->job, pos, CODE_LIMIT, "macros or conditions are nested more than the limit of %d deep",
                 MAX_MACRO_DEPTH);
}

void enter_file(Preprocessor *state, SourceFile *file, SourcePos pos)
{
    spend_text(state, file->size, pos);
    Input *includer = state->input, *input = NEW(state->arena, Input);
    *input = (Input){.includer = includer,
                     .file = file,
                     .lexer = lexer_of_file(state->job, state->names, file),
                     .lines = {.file = file},
                     .depth = includer ? includer->depth + 1 : 0,
                     .outer_conditions = state->conditions.count};
    if (input->depth > MAX_INCLUDE_DEPTH)
        job_fail(state->job, pos, CODE_LIMIT, "includes are nested more than the limit of %d deep", MAX_INCLUDE_DEPTH);
    input->lexer.in_assembly = includer ? includer->lexer.in_assembly : state->options->is_assembly;
    state->input = input;
}

/* False at the end of the first file. */
static bool leave_file(Preprocessor *state)
{
    Input *input = state->input;
    for (; state->conditions.count > input->outer_conditions; state->conditions.count--)
        job_error(state->job, state->conditions.items[state->conditions.count - 1].pos, CODE_OPEN_CONDITION,
                  "unexpected end of file: this condition has no #endif");
    if (!input->includer)
        return false;
    state->input = input->includer;
    state->input->lexer.in_assembly = input->lexer.in_assembly;
    return true;
}

static inline void read_raw_token(Preprocessor *state, Token *token)
{
    if (state->pending.count) {
        *token = state->pending.items[--state->pending.count];
        return;
    }
    for (;;) {
        Lexer *lexer = &state->input->lexer;
        lexer_read(lexer, token);
        spend_tokens(state, 1, token->pos);
        if (token->kind == TOKEN_HASH && (token->flags & TOKEN_STARTS_LINE))
            run_directive(state);
        else if (token->kind != TOKEN_END || lexer->in_directive || !leave_file(state))
            return;
    }
}

static inline void read_token(Preprocessor *state, Token *token)
{
    do
        read_raw_token(state, token);
    while (token->kind == TOKEN_WORD && token->name->id < state->facts.count &&
           state->facts.items[token->name->id].macro && expand_macro(state, token));
}

Token next_raw_token(Preprocessor *state)
{
    Token token;
    read_raw_token(state, &token);
    return token;
}

Token next_token(Preprocessor *state)
{
    Token token;
    read_token(state, &token);
    return token;
}

static void define_from_option(Preprocessor *state, const char *definition)
{
    int name_length = (int)strcspn(definition, "=");
    const char *value = definition[name_length] ? definition + name_length + 1 : "1";
    const char *text = arena_format(state->arena, "%.*s %s", name_length, definition, value);
    SourceFile *file = source_add(state->job, "command line", text, strlen(text));
    file->is_text = true;
    Lexer lexer = lexer_of_text(state->job, state->names, file->data, file->size, file->start);
    define_macro(state, &lexer);
}

static void check_integer(Preprocessor *state, const Token *token)
{
    Number number = token_number(token);
    bool is_signed = token->name->text[0] != '0' && number.suffix != SUFFIX_UNSIGNED;
    if (number.value > (is_signed ? (double)INT32_MAX : (double)UINT32_MAX))
        job_error(state->job, token->pos, CODE_LARGE_INTEGER, "integer '%s' does not fit in 32 bits",
                  token->name->text);
}

static bool ends_with_asm(const Tokens *tokens)
{
    const Token *last = tokens->count ? &tokens->items[tokens->count - 1] : NULL;
    return last && last->kind == TOKEN_WORD && same_word(last->name->text, "asm");
}

/* Checks what only matters in a token that is used, and follows the way into and out of `asm { }`. */
static bool admit_token(Preprocessor *state, const Tokens *output, const Token *token)
{
    bool *in_assembly = &state->input->lexer.in_assembly;
    switch (token->kind) {
    case TOKEN_WORD:
        check_name_length(state->job, (size_t)token->name->length, token->pos);
        return true;
    case TOKEN_LEFT_BRACE:
        *in_assembly |= ends_with_asm(output);
        return true;
    case TOKEN_RIGHT_BRACE:
        *in_assembly = state->options->is_assembly;
        return true;
    case TOKEN_SEMICOLON:
        return !*in_assembly; /* from a macro that was defined outside */
    case TOKEN_INTEGER:
        if (token->name->length > LONGEST_SAFE_INTEGER && !*in_assembly)
            check_integer(state, token);
        return true;
    case TOKEN_STRAY:
        if (token->name->text[0] == '"')
            job_error(state->job, token->pos, CODE_OPEN_STRING, "string continues past end of line");
        return true;
    default:
        return true;
    }
}

Preprocessed preprocess(Job *job, Names *names, SourceFile *file, const PreprocessOptions *options)
{
    static const PreprocessOptions DEFAULTS = {0};
    Preprocessor state = {.job = job,
                          .arena = &job->scratch,
                          .names = names,
                          .options = options ? options : &DEFAULTS,
                          .paths = {.arena = &job->scratch},
                          .once = {.arena = &job->scratch},
                          .spelling = {.arena = &job->scratch}};
    define_builtin_macros(&state);
    for (int i = 0; i < state.options->define_count; i++)
        define_from_option(&state, state.options->defines[i]);
    enter_file(&state, file, file->start);

    Tokens output = {.capacity = (int)MIN(file->size / BYTES_PER_TOKEN, 1U << 16) + USUAL_TOKEN_COUNT};
    output.items = arena_take(state.arena, (size_t)output.capacity * sizeof(Token));
    Token *token;
    do {
        if (output.count == output.capacity)
            output.items = list_grow(state.arena, output.items, &output.capacity, sizeof(Token));
        token = &output.items[output.count];
        read_token(&state, token);
        token->flags |= state.packing;
        output.count += admit_token(&state, &output, token);
    } while (token->kind != TOKEN_END);
    job_stop_on_error(job);
    state.result.tokens = output.items;
    state.result.count = output.count - 1;
    return state.result;
}
