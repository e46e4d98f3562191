/* The states of a pass or a sampler, and their values. */
#include "effect/states.h"
#include "hlsl/parser.h"

enum { STEPS_PER_STATE = 100 }; /* to find its name, or that of its value */

static const int FILTER_STATES[] = {STATE_MAGFILTER, STATE_MINFILTER, STATE_MIPFILTER};

/* Direct3D 10 names all three filters at once: MIN_MAG_LINEAR_MIP_POINT. Gives the word for one state, or null. */
static const char *part_of_filter(int state, const char *spelling)
{
    const char *part = state == STATE_MAGFILTER ? "MAG_" : state == STATE_MINFILTER ? "MIN_" : "MIP_";
    if ((state != STATE_MAGFILTER && state != STATE_MINFILTER && state != STATE_MIPFILTER) ||
        !starts_with_word(spelling, "MIN_"))
        return NULL;
    while (*spelling && !starts_with_word(spelling, part))
        spelling++;
    for (; *spelling; spelling++)
        if (starts_with_word(spelling, "POINT") || starts_with_word(spelling, "LINEAR"))
            return ascii_lower(*spelling) == 'p' ? "POINT" : "LINEAR";
    return NULL;
}

static const Expression *named_value(Parser *parser, const char *spelling, SourcePos pos)
{
    parser_spend(parser, STEPS_PER_STATE);
    const char *part = part_of_filter(parser->state, spelling);
    uint32_t value = 0;
    if (state_value_named(parser->state, part ? part : spelling, &value))
        return make_number(parser, scalar_type(parser->types, SCALAR_LITERAL_INT), value, pos);
    if (same_word(spelling, "true") || same_word(spelling, "false"))
        return make_number(parser, scalar_type(parser->types, SCALAR_BOOL), same_word(spelling, "true"), pos);
    return same_word(spelling, "null") ? make_number(parser, &NULL_TYPE, NO_OBJECT, pos) : NULL;
}

const Expression *make_state_word(Parser *parser, const Token *token)
{
    return token->kind == TOKEN_WORD ? named_value(parser, token->name->text, token->pos) : NULL;
}

/* A value such as 2WEIGHTS, which is two tokens; or null. */
static const Expression *parse_numbered_word(Parser *parser)
{
    const Token *token = parser->token;
    if (token->kind != TOKEN_INTEGER || token[1].kind != TOKEN_WORD || (token[1].flags & TOKEN_AFTER_SPACE))
        return NULL;
    const char *spelling = arena_format(parser->arena, "%s%s", token->name->text, token[1].name->text);
    const Expression *value = named_value(parser, spelling, token->pos);
    parser->token += value ? 2 : 0;
    return value;
}

/* Numbers in braces are of the state's own kind. */
static const Expression *parse_state_list(Parser *parser)
{
    Expression *list = parse_braces(parser);
    efg_type base = state_type(parser->state);
    Scalar scalar = base == EFG_TYPE_FLOAT ? SCALAR_FLOAT : base == EFG_TYPE_BOOL ? SCALAR_BOOL : SCALAR_INT;
    int size = list_size(list);
    if (size < 0)
        return list;
    const DataType *type = array_type(parser->types, scalar_type(parser->types, scalar), size);
    list->type = type ? type : &VOID_TYPE;
    if (!size || !type || !list_fits(parser, list))
        give_up(parser, list->pos, CODE_STATE_VALUE, "the list of a state's values must hold numbers");
    return list;
}

static bool takes_numbers(int state, const Expression *value)
{
    const DataType *type = value->type, *element = innermost_element(type);
    int components = state_components(state);
    if (!is_numeric(element))
        return false;
    if (components == 0 || type->size == 1)
        return true;
    if (state_type(state) == EFG_TYPE_INT)
        return type->size == 4 && (value->kind == EXPRESSION_LIST || is_real(element->scalar));
    if (type->form == FORM_ARRAY)
        return value->kind == EXPRESSION_LIST && type->size == components;
    return components > 1;
}

static void check_state_value(Parser *parser, int state, const Expression *value)
{
    efg_type wanted = state_type(state);
    const DataType *type = value->type;
    bool fits = wanted <= EFG_TYPE_FLOAT ? takes_numbers(state, value)
                : wanted == EFG_TYPE_SAMPLER && type->form == FORM_OBJECT
                    ? is_sampler_type(type->object)
                    : type_fit(type, object_type(wanted)) == FIT_WHOLE;
    if (!fits && !is_error(value))
        job_error(parser->job, value->pos, CODE_STATE_VALUE, "the state %s cannot take a value of type '%s'",
                  STATE_INFO[state].spelling, spelled(parser->unit, type));
    else if (keeps_first_number(value))
        parser_warning(parser, value->pos, CODE_STATE_KEEPS_FIRST,
                       "as under fxc, a constructor gives a state only its first number; write { a, b, c, d } instead");
}

/* value: '<' expression '>' | braces | expression */
static void parse_state_value(Parser *parser, StateSettings *states, StateSetting setting)
{
    Uses *outer_uses = parser->uses;
    int outer_state = parser->state;
    parser->uses = setting.uses = NEW(parser->arena, Uses);
    const Token *outer_unknown = parser->unknown;
    parser->state = setting.state;
    parser->unknown = NULL;
    enter_nesting(parser);
    if (accept(parser, TOKEN_LESS)) {
        setting.value = parse_in_angles(parser);
        expect(parser, TOKEN_GREATER);
    } else if (at(parser, TOKEN_LEFT_BRACE)) {
        setting.value = parse_state_list(parser);
    } else if (!(setting.value = parse_numbered_word(parser))) {
        setting.value = parse_assignment(parser);
    }
    parser->depth--;
    parser->uses = outer_uses;
    parser->state = outer_state;
    setting.unknown = parser->unknown;
    parser->unknown = outer_unknown;
    check_state_value(parser, setting.state, setting.value);
    LIST_PUSH(parser->arena, *states, setting);
}

/* Direct3D 10's spelling, from the '(': 'SetPixelShader' '(' value ')' */
static void parse_shader_setter(Parser *parser, StateSettings *states, const Token *name)
{
    bool is_vertex = is_word(name, "SetVertexShader");
    if (!is_vertex && !is_word(name, "SetPixelShader"))
        give_up(parser, name->pos, CODE_UNKNOWN_STATE,
                arena_format(parser->arena, "'%s' cannot be called in a pass of Direct3D 9", name->name->text));
    expect(parser, TOKEN_LEFT_PAREN);
    parse_state_value(parser, states,
                      (StateSetting){.state = is_vertex ? STATE_VERTEXSHADER : STATE_PIXELSHADER, .pos = name->pos});
    expect(parser, TOKEN_RIGHT_PAREN);
}

/* index: ('[' integer? ']')? */
static int parse_state_index(Parser *parser, const Token *name, int state, bool in_sampler)
{
    bool wants_index = !in_sampler && STATE_INFO[state].index != INDEX_NONE;
    const char *problem = wants_index ? "needs an index" : NULL;
    int index = 0;
    if (accept(parser, TOKEN_LEFT_BRACKET)) {
        double number = at(parser, TOKEN_RIGHT_BRACKET) ? 0 : token_number(expect(parser, TOKEN_INTEGER)).value;
        index = (int)MIN(number, INT32_MAX);
        expect(parser, TOKEN_RIGHT_BRACKET);
        problem = !wants_index ? "takes no index here" : state_has_index(state, index) ? NULL : "has no such index";
    }
    if (problem)
        job_error(parser->job, name->pos, CODE_STATE_INDEX, "the state %s %s", STATE_INFO[state].spelling, problem);
    return index;
}

typedef struct StateBlock {
    StateSettings *states;
    bool in_sampler;
} StateBlock;

/* state: name index '=' value ';'. `Filter` stands for all three filters. */
static void parse_state(Parser *parser, void *data)
{
    const StateBlock *block = data;
    const Token *name = expect(parser, TOKEN_WORD);
    parser_spend(parser, STEPS_PER_STATE);
    if (at(parser, TOKEN_LEFT_PAREN) && !block->in_sampler) {
        parse_shader_setter(parser, block->states, name);
        expect(parser, TOKEN_SEMICOLON);
        return;
    }
    bool is_filter = is_word(name, "Filter");
    int state = is_filter                     ? FILTER_STATES[0]
                : is_word(name, "MipLODBias") ? STATE_MIPMAPLODBIAS
                                              : state_named(name->name->text);
    if (state == NO_STATE || (block->in_sampler && !state_is_in_samplers(state)))
        give_up(parser, name->pos, CODE_UNKNOWN_STATE,
                arena_format(parser->arena, "'%s' is not a state of a %s", name->name->text,
                             block->in_sampler ? "sampler" : "pass"));
    StateSetting setting = {state, parse_state_index(parser, name, state, block->in_sampler), .pos = name->pos};
    expect(parser, TOKEN_ASSIGN);
    const Token *value = parser->token;
    int errors = parser->job->errors;
    parse_state_value(parser, block->states, setting);
    for (int i = 1; is_filter && i < COUNT_OF(FILTER_STATES) && errors == parser->job->errors; i++) {
        parser->token = value;
        setting.state = FILTER_STATES[i];
        parse_state_value(parser, block->states, setting);
    }
    expect(parser, TOKEN_SEMICOLON);
}

static bool sets_state(const StateSetting *first, const StateSetting *end, const StateSetting *setting)
{
    while (first < end && (first->state != setting->state || first->index != setting->index))
        first++;
    return first < end;
}

/* Only the last setting of a state counts. The others are never evaluated, so an unknown name there is no error. */
static void keep_last_settings(Parser *parser, StateSettings *states)
{
    bool is_set[STATE_COUNT] = {false};
    StateSetting *end = states->items + states->count, *kept = end;
    for (int i = states->count - 1; i >= 0; i--) {
        StateSetting setting = states->items[i];
        if (is_set[setting.state])
            parser_spend(parser, (size_t)(end - kept));
        if (!is_set[setting.state] || !sets_state(kept, end, &setting))
            *--kept = setting;
        is_set[setting.state] = true;
    }
    *states = (StateSettings){kept, (int)(end - kept), (int)(end - kept)};
    for (; kept < end; kept++)
        if (kept->unknown)
            job_error(parser->job, kept->unknown->pos, CODE_UNDECLARED,
                      "'%s' is neither a variable nor a value of the state %s", kept->unknown->name->text,
                      STATE_INFO[kept->state].spelling);
}

/* states: '{' state* '}' */
void parse_states(Parser *parser, StateSettings *states, bool in_sampler)
{
    StateBlock block = {states, in_sampler};
    expect(parser, TOKEN_LEFT_BRACE);
    while (!accept(parser, TOKEN_RIGHT_BRACE))
        parse_or_skip(parser, parse_state, &block);
    if (states->count > MAX_STATES)
        job_fail(parser->job, states->items[0].pos, CODE_LIMIT, "the pass or sampler passes the limit of %d states",
                 MAX_STATES);
    if (states->count)
        keep_last_settings(parser, states);
}
