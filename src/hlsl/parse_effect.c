/* What effects add to the language: annotations, object literals, states, passes and techniques. */
#include "effect/states.h"
#include "hlsl/parser.h"

/* ---- Annotations ---- */

/* annotation: declarator '=' initializer */
static Variable *parse_annotation(Parser *parser, const Specifiers *specifiers)
{
    const Token *token = parser->token;
    Variable *annotation = parse_declarator(parser, specifiers, STORAGE_UNIFORM);
    const char *name = annotation->name->text;
    check_modifiers(parser, token, specifiers->modifiers, MODIFIER_CONST, "annotations");
    refuse_decorations(parser, token, "annotations");
    annotation->modifiers = MODIFIER_CONST;
    declare_symbol(parser, SYMBOL_VARIABLE, token)->variable = annotation;
    if (accept(parser, TOKEN_ASSIGN))
        parse_initializer(parser, annotation);
    else
        job_error(parser->job, annotation->pos, CODE_MISSING_VALUE, "'%s': missing value", name);
    require_literal(parser, annotation);
    return annotation;
}

/* annotations: ('<' (specifiers annotation (',' annotation)* ';')* '>')? */
void parse_annotations(Parser *parser, Variables *annotations)
{
    if (!accept(parser, TOKEN_LESS))
        return;
    int scope = open_scope(parser);
    enter_nesting(parser);
    while (!at(parser, TOKEN_GREATER)) {
        Specifiers specifiers = parse_specifiers(parser);
        do {
            Variable *annotation = parse_annotation(parser, &specifiers);
            LIST_PUSH(parser->arena, *annotations, annotation);
        } while (accept(parser, TOKEN_COMMA));
        expect(parser, TOKEN_SEMICOLON);
    }
    parser->depth--;
    parser->token++;
    close_scope(parser, scope);
}

/* ---- Object literals ---- */

static Literal *new_literal(Parser *parser, LiteralKind kind, SourcePos pos)
{
    if (parser->function && kind != LITERAL_STRING)
        job_error(parser->job, pos, CODE_OBJECT_IN_FUNCTION, "object literals are not allowed inside functions");
    Literal *literal = NEW(parser->arena, Literal);
    literal->kind = kind;
    literal->pos = pos;
    return literal;
}

static const Expression *make_object(Parser *parser, Literal *literal, efg_type type)
{
    Unit *unit = parser->unit;
    LIST_PUSH(parser->arena, unit->literals, literal);
    return make_number(parser, object_type(type), literal_number(unit->literals.count - 1), literal->pos);
}

/* string: string-token+ */
const Expression *parse_string(Parser *parser)
{
    Literal *literal = new_literal(parser, LITERAL_STRING, parser->token->pos);
    Arena *result = &parser->job->result;
    if (parser->token[1].kind == TOKEN_STRING) {
        Buffer text = {.arena = parser->arena};
        while (at(parser, TOKEN_STRING))
            buffer_text(&text, token_string(parser->arena, parser->token++));
        literal->string = arena_string(result, buffer_string(&text), text.size);
    } else {
        literal->string = token_string(result, parser->token++);
    }
    return make_object(parser, literal, EFG_TYPE_STRING);
}

static bool is_newer_profile(const char *spelling)
{
    return strlen(spelling) >= 6 && strchr("vpghdc", spelling[0]) && spelling[1] == 's' && spelling[2] == '_' &&
           (spelling[3] == '4' || spelling[3] == '5');
}

/* PROFILE_NONE for one of Direct3D 10 or later. */
static Profile parse_profile(Parser *parser)
{
    static const struct {
        char spelling[8];
        Profile profile;
    } stand_ins[] = {{"vs_1_0", PROFILE_VS_1_1},  {"ps_1_0", PROFILE_PS_2_0},  {"vs_2_sw", PROFILE_VS_2_A},
                     {"ps_2_sw", PROFILE_PS_2_A}, {"vs_3_sw", PROFILE_VS_3_0}, {"ps_3_sw", PROFILE_PS_3_0}};
    const Token *token = expect(parser, TOKEN_WORD);
    const char *spelling = token->name->text;
    Profile profile = profile_named(spelling);
    if (profile && profile != PROFILE_TX_1_0 && strcmp(spelling, PROFILE_INFO[profile].spelling) == 0)
        return compiled_profile(profile);
    for (int i = 0; i < COUNT_OF(stand_ins); i++)
        if (strcmp(spelling, stand_ins[i].spelling) == 0)
            return stand_ins[i].profile;
    if (!is_newer_profile(spelling))
        give_up(parser, token->pos, CODE_UNKNOWN_PROFILE,
                arena_format(parser->arena, "unsupported compiler target '%s'", spelling));
    return PROFILE_NONE;
}

static void parse_entry_call(Parser *parser, Literal *literal)
{
    const Token *name = parser->token;
    const Symbol *symbol = find_symbol(parser, &name);
    parser->token = name;
    expect_name(parser);
    Uses *outer_uses = parser->uses;
    int state = parser->state;
    parser->uses = &literal->uses;
    parser->state = NO_STATE;
    parse_arguments(parser, &literal->arguments);
    if (!symbol)
        job_error(parser->job, name->pos, CODE_UNDECLARED, "undeclared identifier '%s'", name->name->text);
    else if (symbol->kind != SYMBOL_FUNCTION)
        job_error(parser->job, name->pos, CODE_WRONG_KIND_OF_NAME, "'%s': identifier does not represent a function",
                  name->name->text);
    else
        literal->entry = choose_entry(parser, name, symbol->function, &literal->arguments);
    parser->uses = outer_uses;
    parser->state = state;
}

/* compile: 'compile' profile name arguments | 'CompileShader' '(' profile ',' name arguments ')' */
const Expression *parse_compile(Parser *parser)
{
    Literal *literal = new_literal(parser, LITERAL_COMPILE, parser->token->pos);
    bool is_call = keyword_of(parser->token++) == KEYWORD_COMPILE_SHADER;
    if (is_call)
        expect(parser, TOKEN_LEFT_PAREN);
    const Token *profile = parser->token;
    literal->profile = parse_profile(parser);
    if (is_call)
        expect(parser, TOKEN_COMMA);
    parse_entry_call(parser, literal);
    if (is_call)
        expect(parser, TOKEN_RIGHT_PAREN);
    return make_object(parser, literal, profile->name->text[0] == 'v' ? EFG_TYPE_VERTEX_SHADER : EFG_TYPE_PIXEL_SHADER);
}

/* assembly: 'asm' '{' token* '}'. Its version, which comes first, says what kind of shader it is. */
const Expression *parse_assembly(Parser *parser)
{
    Literal *literal = new_literal(parser, LITERAL_ASSEMBLY, parser->token++->pos);
    if (!at(parser, TOKEN_LEFT_BRACE))
        syntax_error(parser, "{");
    literal->tokens = parser->token + 1;
    skip_brackets(parser);
    literal->token_count = (int)(parser->token - 1 - literal->tokens);
    bool is_vertex = ascii_lower(token_spelling(literal->tokens)[0]) == 'v';
    return make_object(parser, literal, is_vertex ? EFG_TYPE_VERTEX_SHADER : EFG_TYPE_PIXEL_SHADER);
}

/* ---- States ---- */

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
static void parse_states(Parser *parser, StateSettings *states, bool in_sampler)
{
    StateBlock block = {states, in_sampler};
    expect(parser, TOKEN_LEFT_BRACE);
    while (!accept(parser, TOKEN_RIGHT_BRACE))
        parse_or_skip(parser, parse_state, &block);
    if (states->count > MAX_STATES)
        job_fail(parser->job, states->items[0].pos, CODE_LIMIT, "a pass or sampler may set at most %d states",
                 MAX_STATES);
    if (states->count)
        keep_last_settings(parser, states);
}

const Expression *parse_sampler_states(Parser *parser)
{
    Literal *literal = new_literal(parser, LITERAL_SAMPLER, parser->token->pos);
    if (!parser->unit->profile || !at(parser, TOKEN_LEFT_BRACE))
        parse_states(parser, &literal->states, true);
    else
        skip_brackets(parser);
    return make_object(parser, literal, EFG_TYPE_SAMPLER);
}

/* ---- Techniques ---- */

/* pass: 'pass' name? annotations states */
static PassTree parse_pass(Parser *parser)
{
    if (!is_word(parser->token, "pass"))
        syntax_error(parser, "'pass' or '}'");
    PassTree pass = {.pos = parser->token++->pos};
    if (is_name(parser->token))
        pass.name = parser->token++->name;
    parse_annotations(parser, &pass.annotations);
    parse_states(parser, &pass.states, false);
    return pass;
}

/* technique: 'technique' name? annotations '{' pass* '}' */
void parse_technique(Parser *parser)
{
    TechniqueTree technique = {.pos = parser->token++->pos};
    if (is_name(parser->token)) {
        technique.name = qualified_name(parser, parser->token->name);
        declare_symbol(parser, SYMBOL_TECHNIQUE, parser->token++);
    }
    parse_annotations(parser, &technique.annotations);
    expect(parser, TOKEN_LEFT_BRACE);
    while (!accept(parser, TOKEN_RIGHT_BRACE)) {
        PassTree pass = parse_pass(parser);
        LIST_PUSH(parser->arena, technique.passes, pass);
    }
    LIST_PUSH(parser->arena, parser->unit->techniques, technique);
}
