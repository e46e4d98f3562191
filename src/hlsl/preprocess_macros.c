/* Defining macros and expanding them. */
#include "hlsl/preprocessor.h"

typedef enum MacroKind { MACRO_PLAIN, MACRO_FUNCTION, MACRO_LINE, MACRO_FILE } MacroKind;

/* In a body, these kinds of token stand for a parameter. Its index takes the place of the position. */
enum { PARAMETER_PLAIN = TOKEN_KIND_COUNT, PARAMETER_STRING, PARAMETER_CHARACTER };

enum { STEPS_PER_SEARCHED_MACRO = 4 };

enum { PLACE_FLAGS = TOKEN_AFTER_SPACE | TOKEN_STARTS_LINE };

struct Macro {
    MacroKind kind;
    int parameter_count, length;
    const Token *body;
    int checked_at; /* the count of definitions when `recurses` was last worked out */
    bool recurses;
};

NameFacts *facts_of(Preprocessor *state, const Name *name)
{
    while (state->facts.count <= name->id)
        LIST_PUSH(state->arena, state->facts, (NameFacts){0});
    return &state->facts.items[name->id];
}

static Macro *find_macro(const Preprocessor *state, const Name *name)
{
    return name->id < state->facts.count ? state->facts.items[name->id].macro : NULL;
}

bool macro_is_defined(Preprocessor *state, const Name *name)
{
    const Macro *macro = find_macro(state, name);
    return macro && macro->kind <= MACRO_FUNCTION;
}

static void set_macro(Preprocessor *state, const Name *name, const Macro *macro)
{
    facts_of(state, name)->macro = macro ? arena_copy(state->arena, macro, sizeof *macro) : NULL;
    state->definitions++;
}

void undefine_macro(Preprocessor *state, const Name *name)
{
    set_macro(state, name, NULL);
}

void define_builtin_macros(Preprocessor *state)
{
    static const char *const DEFINITIONS[] = {"DIRECT3D", "D3DX", "D3DX_VERSION 2603", "HLSL_VERSION 2"};
    for (int i = 0; i < COUNT_OF(DEFINITIONS); i++) {
        Lexer lexer = lexer_of_text(state->job, state->names, DEFINITIONS[i], strlen(DEFINITIONS[i]), 0);
        define_macro(state, &lexer);
    }
    set_macro(state, names_intern(state->names, "__LINE__", strlen("__LINE__")), &(Macro){.kind = MACRO_LINE});
    set_macro(state, names_intern(state->names, "__FILE__", strlen("__FILE__")), &(Macro){.kind = MACRO_FILE});
}

/* parameters: '(' (word (',' word)*)? ')'
 * Each is pushed on the stack of arguments and marked in the facts of its name. */
static bool read_parameters(Preprocessor *state, Lexer *lexer, Macro *macro)
{
    lexer_next(lexer);
    macro->kind = MACRO_FUNCTION;
    Token token = lexer_next(lexer);
    if (token.kind == TOKEN_RIGHT_PAREN)
        return true;
    for (; token.kind == TOKEN_WORD; token = lexer_next(lexer)) {
        spend_tokens(state, 2, token.pos);
        NameFacts *facts = facts_of(state, token.name);
        if (facts->parameter)
            job_error(state->job, token.pos, CODE_DUPLICATE_MACRO_PARAMETER, "duplicate macro parameter '%s'",
                      token.name->text);
        facts->parameter = ++macro->parameter_count;
        LIST_PUSH(state->arena, state->arguments, token);
        token = lexer_next(lexer);
        if (token.kind == TOKEN_RIGHT_PAREN)
            return true;
        if (token.kind != TOKEN_COMMA) {
            refuse_token(state, &token, "',' or ')'");
            return false;
        }
    }
    refuse_token(state, &token, "the name of a parameter");
    return false;
}

/* The kind of the token that lies `back` from the end, where the last is 1. */
static int kind_from_end(const Tokens *tokens, int back)
{
    return tokens->count >= back ? tokens->items[tokens->count - back].kind : TOKEN_END;
}

/* Takes a `#` or `#@` before a parameter into it. */
static void mark_parameter(Tokens *body, Token *token, int index)
{
    bool after_at = kind_from_end(body, 1) == TOKEN_STRAY && body->items[body->count - 1].name->text[0] == '@';
    token->kind = PARAMETER_PLAIN;
    token->pos = (SourcePos)index;
    if (kind_from_end(body, 1 + after_at) == TOKEN_HASH) {
        body->count -= 1 + after_at;
        token->kind = after_at ? PARAMETER_CHARACTER : PARAMETER_STRING;
        token->flags = body->items[body->count].flags;
    }
}

static void read_body(Preprocessor *state, Lexer *lexer, Macro *macro)
{
    Tokens *body = &state->staged;
    body->count = 0;
    for (Token token; (token = lexer_next(lexer)).kind != TOKEN_END;) {
        spend_tokens(state, 1, token.pos);
        token.flags = (token.flags & TOKEN_AFTER_SPACE) | TOKEN_FROM_MACRO;
        token.pos = 0;
        if (token.kind == TOKEN_WORD && !(token.flags & TOKEN_AFTER_SPACE) && kind_from_end(body, 1) == TOKEN_INTEGER &&
            kind_from_end(body, 2) == TOKEN_HASH_HASH) /* all of `4x4` is pasted in `type##4x4` */
            LIST_PUSH(state->arena, *body, (Token){.kind = TOKEN_HASH_HASH});
        if (token.kind == TOKEN_WORD && macro->parameter_count && facts_of(state, token.name)->parameter)
            mark_parameter(body, &token, facts_of(state, token.name)->parameter - 1);
        LIST_PUSH(state->arena, *body, token);
    }
    macro->length = body->count;
    macro->body = arena_copy(state->arena, body->items, (size_t)body->count * sizeof(Token));
}

static bool same_definition(const Macro *a, const Macro *b)
{
    if (a->kind != b->kind || a->parameter_count != b->parameter_count || a->length != b->length)
        return false;
    for (int i = 0; i < a->length; i++)
        if (a->body[i].kind != b->body[i].kind || a->body[i].name != b->body[i].name)
            return false;
    return true;
}

/* definition: word parameters? token* */
void define_macro(Preprocessor *state, Lexer *lexer)
{
    Token word = lexer_next(lexer);
    if (word.kind != TOKEN_WORD || strcmp(word.name->text, "defined") == 0) {
        refuse_token(state, &word, "the name of a macro");
        return;
    }
    Macro macro = {.kind = MACRO_PLAIN};
    int outer_arguments = state->arguments.count;
    if (*lexer->at != '(' || read_parameters(state, lexer, &macro)) {
        read_body(state, lexer, &macro);
        if (macro_is_defined(state, word.name) && !same_definition(find_macro(state, word.name), &macro))
            job_warning(state->job, word.pos, CODE_MACRO_REDEFINED, "'%s' : macro redefinition", word.name->text);
        set_macro(state, word.name, &macro);
    }
    while (state->arguments.count > outer_arguments)
        facts_of(state, state->arguments.items[--state->arguments.count].name)->parameter = 0;
}

/* Whether the body leads to a macro that leads to itself. One that is being searched counts as such. */
static bool recurses(Preprocessor *state, Macro *macro, SourcePos pos)
{
    if (macro->checked_at == state->definitions)
        return macro->recurses;
    macro->checked_at = state->definitions;
    macro->recurses = true;
    nest_deeper(state, pos);
    job_spend(state->job, (size_t)macro->length + STEPS_PER_SEARCHED_MACRO, pos);
    bool found = false;
    for (int i = 0; i < macro->length && !found; i++) {
        Macro *used = macro->body[i].kind == TOKEN_WORD ? find_macro(state, macro->body[i].name) : NULL;
        found = used && recurses(state, used, pos);
    }
    state->depth--;
    return macro->recurses = found;
}

static bool call_follows(const Preprocessor *state)
{
    if (state->pending.count)
        return kind_from_end(&state->pending, 1) == TOKEN_LEFT_PAREN;
    return lexer_sees_call(&state->input->lexer);
}

static int change_in_nesting(int kind)
{
    return (kind == TOKEN_LEFT_PAREN || kind == TOKEN_LEFT_BRACKET || kind == TOKEN_LEFT_BRACE) -
           (kind == TOKEN_RIGHT_PAREN || kind == TOKEN_RIGHT_BRACKET || kind == TOKEN_RIGHT_BRACE);
}

/* Pushes the tokens of each argument, and where the first starts and each ends. */
static void read_arguments(Preprocessor *state, const Token *word)
{
    nest_deeper(state, word->pos);
    next_raw_token(state);
    LIST_PUSH(state->arena, state->argument_ends, state->arguments.count);
    for (int nesting = 0;;) {
        Token token = next_token(state);
        if (token.kind == TOKEN_END)
            job_fail(state->job, word->pos, CODE_OPEN_MACRO_CALL, "the arguments of macro '%s' have no closing ')'",
                     word->name->text);
        if (nesting || (token.kind != TOKEN_COMMA && token.kind != TOKEN_RIGHT_PAREN)) {
            nesting = MAX(nesting + change_in_nesting(token.kind), 0);
            token.flags &= (uint8_t)~TOKEN_STARTS_LINE;
            LIST_PUSH(state->arena, state->arguments, token);
            continue;
        }
        LIST_PUSH(state->arena, state->argument_ends, state->arguments.count);
        if (token.kind == TOKEN_RIGHT_PAREN)
            break;
    }
    state->depth--;
}

/* Stages the tokens that `spelling` makes, and empties it. */
static void stage_spelling(Preprocessor *state, SourcePos pos, uint8_t flags)
{
    Buffer *spelling = &state->spelling;
    spend_text(state, spelling->size, pos);
    Lexer lexer = lexer_of_text(state->job, state->names, buffer_string(spelling), spelling->size, pos);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END; flags = 0) {
        token.pos = pos;
        token.flags = flags | TOKEN_FROM_MACRO;
        spend_tokens(state, 1, pos);
        LIST_PUSH(state->arena, state->staged, token);
    }
    spelling->size = 0;
}

static void spell_escaped(Buffer *spelling, const char *text)
{
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            buffer_char(spelling, '\\');
        buffer_char(spelling, *text);
    }
}

/* Tokens stay together in the string only where they stood together in the source. */
static void spell_quoted(Preprocessor *state, const Token *tokens, int count, char quote)
{
    Buffer *spelling = &state->spelling;
    buffer_char(spelling, quote);
    for (int i = 0; i < count; i++) {
        spend_tokens(state, 1, tokens[i].pos);
        if (i &&
            ((tokens[i].flags & TOKEN_AFTER_SPACE) || ((tokens[i - 1].flags | tokens[i].flags) & TOKEN_FROM_MACRO)))
            buffer_char(spelling, ' ');
        if (tokens[i].kind == TOKEN_STRAY)
            buffer_text(spelling, token_spelling(&tokens[i]));
        else
            spell_escaped(spelling, token_spelling(&tokens[i]));
    }
    buffer_char(spelling, quote);
}

/* Stages one token, pasted onto the one before if `pastes`. */
static void stage_token(Preprocessor *state, Token token, bool pastes)
{
    if (token.name)
        spend_text(state, (size_t)token.name->length, token.pos);
    if (!pastes) {
        LIST_PUSH(state->arena, state->staged, token);
        return;
    }
    Token left = state->staged.items[--state->staged.count];
    buffer_text(&state->spelling, token_spelling(&left));
    buffer_text(&state->spelling, token_spelling(&token));
    stage_spelling(state, left.pos, left.flags);
}

/* `bounds` holds where the first argument starts and where each ends. */
static void stage_argument(Preprocessor *state, Token parameter, const int *bounds, SourcePos pos, bool pastes)
{
    int count = bounds[parameter.pos + 1] - bounds[parameter.pos];
    const Token *tokens = count ? &state->arguments.items[bounds[parameter.pos]] : NULL;
    if (parameter.kind != PARAMETER_PLAIN) {
        uint8_t flags = parameter.flags;
        if (pastes)
            buffer_text(&state->spelling, token_spelling(&state->staged.items[--state->staged.count]));
        spell_quoted(state, tokens, count, parameter.kind == PARAMETER_STRING ? '"' : '\'');
        stage_spelling(state, pos, flags);
        return;
    }
    spend_tokens(state, (size_t)count, pos);
    for (int i = 0; i < count; i++) {
        Token token = tokens[i];
        if (i == 0)
            token.flags = (uint8_t)((token.flags & ~PLACE_FLAGS) | (parameter.flags & PLACE_FLAGS));
        stage_token(state, token, pastes && i == 0);
    }
}

static void stage_body(Preprocessor *state, const Macro *macro, const int *bounds, SourcePos pos)
{
    spend_tokens(state, (size_t)macro->length + 1, pos);
    for (int i = 0, operand_start = 0; i < macro->length; i++) {
        bool joins = macro->body[i].kind == TOKEN_HASH_HASH && i > 0 && i + 1 < macro->length;
        if (joins)
            i++;
        else
            operand_start = state->staged.count;
        bool pastes = state->staged.count > operand_start;
        Token token = macro->body[i];
        if (token.kind >= PARAMETER_PLAIN) {
            stage_argument(state, token, bounds, pos, pastes);
        } else {
            token.pos = pos;
            stage_token(state, token, pastes);
        }
    }
}

static void stage_call(Preprocessor *state, const Macro *macro, const Token *word)
{
    int outer_arguments = state->arguments.count, outer_ends = state->argument_ends.count;
    read_arguments(state, word);
    int count = state->argument_ends.count - outer_ends - 1;
    if (count == 1 && !macro->parameter_count && state->arguments.count == outer_arguments)
        count = 0;
    state->staged.count = 0;
    if (count == macro->parameter_count)
        stage_body(state, macro, &state->argument_ends.items[outer_ends], word->pos);
    else
        job_error(state->job, word->pos, CODE_MACRO_ARGUMENT_COUNT, "macro '%s' takes %d argument%s, not %d",
                  word->name->text, macro->parameter_count, macro->parameter_count == 1 ? "" : "s", count);
    state->arguments.count = outer_arguments;
    state->argument_ends.count = outer_ends;
}

static void stage_place(Preprocessor *state, MacroKind kind, SourcePos pos)
{
    LineMark place = line_cursor_move(&state->input->lines, lexer_pos(&state->input->lexer));
    if (kind == MACRO_LINE) {
        buffer_integer(&state->spelling, place.line);
    } else {
        buffer_char(&state->spelling, '"');
        spell_escaped(&state->spelling, place.name);
        buffer_char(&state->spelling, '"');
    }
    stage_spelling(state, pos, 0);
}

bool expand_macro(Preprocessor *state, const Token *word)
{
    Macro *macro = find_macro(state, word->name);
    if ((macro->kind == MACRO_FUNCTION && !call_follows(state)) || recurses(state, macro, word->pos))
        return false;
    Tokens *staged = &state->staged;
    staged->count = 0;
    if (macro->kind == MACRO_FUNCTION)
        stage_call(state, macro, word);
    else if (macro->kind == MACRO_PLAIN)
        stage_body(state, macro, NULL, word->pos);
    else
        stage_place(state, macro->kind, word->pos);
    if (staged->count)
        staged->items[0].flags = (uint8_t)((staged->items[0].flags & ~PLACE_FLAGS) | (word->flags & PLACE_FLAGS));
    else if (state->pending.count) /* what follows an empty expansion takes its place on the line */
        state->pending.items[state->pending.count - 1].flags |= word->flags & PLACE_FLAGS;
    else if (!state->input->lexer.in_directive)
        state->input->lexer.flags |= word->flags & PLACE_FLAGS;
    while (staged->count)
        LIST_PUSH(state->arena, state->pending, staged->items[--staged->count]);
    return true;
}
