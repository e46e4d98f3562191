/* What effects add to the language: annotations, object literals, passes and techniques. */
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
        technique.name = qualified_name(parser, parser->token);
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
