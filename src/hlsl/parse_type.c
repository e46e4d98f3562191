/* Types as the source writes them: modifiers, dimensions, semantics and register bindings. */
#include "hlsl/parser.h"

#include <stdlib.h>

enum { MAX_REGISTER_NUMBER = 1 << 16 };

static int modifier_at(Parser *parser)
{
    const Token *token = parser->token;
    int keyword = keyword_of(token);
    if (keyword >= KEYWORD_COUNT || (keyword >= RESERVED_COUNT && token[1].kind != TOKEN_WORD))
        return 0;
    return KEYWORD_INFO[keyword].modifier;
}

bool at_type(Parser *parser)
{
    const Token *token = parser->token;
    switch (keyword_of(token)) {
    case KEYWORD_VOID:
    case KEYWORD_STRUCT:
    case KEYWORD_CLASS:
    case KEYWORD_INTERFACE:
        return true;
    default:
        return modifier_at(parser) || (find_type(parser, &token) && token[1].kind != TOKEN_SCOPE);
    }
}

/* fxc's code for a modifier that is out of place. */
static int misplaced_code(int modifier)
{
    static const struct {
        int modifiers, code;
    } codes[] = {{MODIFIER_IN | MODIFIER_OUT, CODE_SYNTAX}, {MODIFIER_EXTERN, CODE_BAD_EXTERN},
                 {MODIFIER_STATIC, CODE_BAD_STATIC},        {MODIFIER_VOLATILE, CODE_BAD_VOLATILE},
                 {MODIFIER_CONST, CODE_BAD_CONST},          {MODIFIER_SHARED, CODE_BAD_SHARED},
                 {MODIFIER_INLINE, CODE_BAD_INLINE}};
    for (int i = 0; i < COUNT_OF(codes); i++)
        if (codes[i].modifiers & modifier)
            return codes[i].code;
    return CODE_BAD_UNIFORM;
}

void check_modifiers(Parser *parser, const Token *name, int modifiers, int allowed, const char *what)
{
    allowed |= MODIFIER_ROW_MAJOR | MODIFIER_COLUMN_MAJOR | MODIFIER_CENTROID | MODIFIER_UNSIGNED | MODIFIER_IGNORED;
    for (int i = 0; i < KEYWORD_COUNT && (modifiers & ~allowed); i++) {
        if (KEYWORD_INFO[i].modifier & modifiers & ~allowed) {
            job_error(parser->job, name->pos, misplaced_code(KEYWORD_INFO[i].modifier),
                      "'%s': %s cannot be declared '%s'", token_spelling(name), what, KEYWORD_INFO[i].spelling);
            allowed |= KEYWORD_INFO[i].modifier;
        }
    }
}

void refuse_decorations(Parser *parser, const Token *name, const char *what)
{
    if (at(parser, TOKEN_COLON)) {
        Semantic semantic = {0};
        job_error(parser->job, name->pos, CODE_STRAY_SEMANTIC, "'%s': %s cannot have semantics", name->name->text,
                  what);
        parse_bindings(parser, &semantic, NULL);
    }
    if (at(parser, TOKEN_LESS)) {
        Variables annotations = {0};
        job_error(parser->job, name->pos, CODE_STRAY_ANNOTATIONS, "'%s': %s cannot have annotations", name->name->text,
                  what);
        parse_annotations(parser, &annotations);
    }
}

_Noreturn void fail_type_too_large(Parser *parser, SourcePos pos)
{
    job_fail(parser->job, pos, CODE_LIMIT, "the type passes the limit of %d components, or of nesting %d deep",
             MAX_TYPE_SIZE, MAX_TYPE_DEPTH);
}

const DataType *make_array_type(Parser *parser, const DataType *element, int count, SourcePos pos)
{
    const DataType *type = array_type(parser->types, element, count);
    if (!type)
        fail_type_too_large(parser, pos);
    return type;
}

/* ---- Types ---- */

static int parse_template_dimension(Parser *parser, int code)
{
    expect(parser, TOKEN_COMMA);
    const Expression *expression = parse_in_angles(parser);
    double value = 0;
    if (literal_scalar(parser, expression, &value) && value >= 1 && value < 5)
        return (int)value;
    if (!is_error(expression))
        job_error(parser->job, expression->pos, code, "a dimension must be a literal between 1 and 4");
    return 4;
}

/* 'vector' '<' type ',' n '>' | 'matrix' '<' type ',' n ',' n '>', from after the '<'. */
static const DataType *parse_numeric_template(Parser *parser, Form form)
{
    SourcePos pos = parser->token->pos;
    const DataType *element = parse_specifiers(parser).type;
    if (element->form != FORM_SCALAR && element->form != FORM_ERROR)
        job_error(parser->job, pos, CODE_ELEMENT_TYPE, "the elements of a vector or matrix must be of a scalar type");
    int code = form == FORM_VECTOR ? CODE_VECTOR_DIMENSION : CODE_MATRIX_DIMENSION;
    int first = parse_template_dimension(parser, code);
    int second = form == FORM_MATRIX ? parse_template_dimension(parser, code) : 0;
    expect(parser, TOKEN_GREATER);
    return form == FORM_VECTOR ? vector_type(parser->types, element->scalar, first)
                               : matrix_type(parser->types, element->scalar, first, second, ORDER_UNSET);
}

/* Texture2D '<' type (',' n)? '>', from after the '<'. */
static const DataType *parse_object_template(Parser *parser, const DataType *object)
{
    DataType *type = arena_copy(parser->arena, object, sizeof *object);
    type->element = parse_specifiers(parser).type;
    if (accept(parser, TOKEN_COMMA))
        parse_in_angles(parser);
    expect(parser, TOKEN_GREATER);
    return type;
}

const DataType *parse_plain_type(Parser *parser)
{
    if (accept_keyword(parser, KEYWORD_VOID))
        return &VOID_TYPE;
    if (accept_keyword(parser, KEYWORD_STRUCT) || accept_keyword(parser, KEYWORD_CLASS) ||
        accept_keyword(parser, KEYWORD_INTERFACE))
        return parse_struct(parser);
    const Token *name = parser->token;
    const DataType *type = find_type(parser, &name);
    if (!type && !is_name(name))
        syntax_error(parser, "a type");
    parser->token = name + 1;
    if (!type) {
        job_error(parser->job, name->pos, CODE_SYNTAX, "unrecognized identifier '%s'", name->name->text);
        return &ERROR_TYPE;
    }
    bool is_numeric_template = keyword_of(name) == KEYWORD_VECTOR || keyword_of(name) == KEYWORD_MATRIX;
    if ((is_numeric_template || type->coordinates) && accept(parser, TOKEN_LESS)) {
        enter_nesting(parser);
        type = is_numeric_template ? parse_numeric_template(parser, type->form) : parse_object_template(parser, type);
        parser->depth--;
    }
    return type;
}

/* specifiers: modifier* type */
Specifiers parse_specifiers(Parser *parser)
{
    Specifiers specifiers = {.first = parser->token};
    for (int modifier; (modifier = modifier_at(parser)) != 0; parser->token++) {
        if (specifiers.modifiers & modifier & ~MODIFIER_IGNORED)
            job_error(parser->job, parser->token->pos, CODE_CONFLICTING_MODIFIERS, "duplicate usages specified");
        specifiers.modifiers |= modifier;
    }
    const DataType *type = parse_plain_type(parser);

    SourcePos pos = specifiers.first->pos;
    int order = specifiers.modifiers & (MODIFIER_ROW_MAJOR | MODIFIER_COLUMN_MAJOR);
    if (order == (MODIFIER_ROW_MAJOR | MODIFIER_COLUMN_MAJOR))
        job_error(parser->job, pos, CODE_CONFLICTING_MODIFIERS,
                  "matrix types cannot be both column_major and row_major");
    else if (order && innermost_element(type)->form != FORM_MATRIX && type->form != FORM_ERROR)
        job_error(parser->job, pos, CODE_ORDER_WITHOUT_MATRIX,
                  "only matrices can be declared row_major or column_major");
    else if (order)
        type = with_order(parser->types, type, order == MODIFIER_ROW_MAJOR ? ORDER_ROWS : ORDER_COLUMNS, true);

    if ((specifiers.modifiers & MODIFIER_UNSIGNED) && is_numeric(type)) {
        if (type->scalar != SCALAR_INT && type->scalar != SCALAR_UINT)
            job_error(parser->job, pos, CODE_BAD_UNSIGNED, "unsigned can not be used with '%s'",
                      spelled(parser->unit, type));
        type = with_scalar(parser->types, type, SCALAR_UINT);
    }
    specifiers.type = type;
    return specifiers;
}

/* 0 for `[]`. */
static int parse_array_size(Parser *parser)
{
    if (at(parser, TOKEN_RIGHT_BRACKET))
        return 0;
    const Expression *size = parse_expression(parser);
    double value = 0;
    if (is_error(size))
        return 1;
    if (!literal_scalar(parser, size, &value))
        job_error(parser->job, size->pos, CODE_DIMENSION_NOT_LITERAL,
                  "array dimensions must be literal scalar expressions");
    else if (!(value >= 1 && value < MAX_ARRAY_DIMENSION + 1))
        job_error(parser->job, size->pos, CODE_DIMENSION_RANGE, "array dimension must be between 1 and %d",
                  MAX_ARRAY_DIMENSION);
    else
        return (int)value;
    return 1;
}

/* dimensions: ('[' expression? ']')* */
static const DataType *parse_arrays_of(Parser *parser, const DataType *type)
{
    SourcePos pos = parser->token->pos;
    if (!accept(parser, TOKEN_LEFT_BRACKET))
        return type;
    enter_nesting(parser);
    int count = parse_array_size(parser);
    expect(parser, TOKEN_RIGHT_BRACKET);
    const DataType *element = parse_arrays_of(parser, type);
    parser->depth--;
    if (element->form == FORM_ARRAY && !element->count) {
        job_error(parser->job, pos, CODE_INNER_DIMENSION, "secondary array dimensions must be explicit");
        return &ERROR_TYPE;
    }
    return make_array_type(parser, element, count, pos);
}

static Order pragma_order(const Token *token)
{
    return token->flags & TOKEN_ROW_MAJOR      ? ORDER_ROWS
           : token->flags & TOKEN_COLUMN_MAJOR ? ORDER_COLUMNS
                                               : ORDER_UNSET;
}

const DataType *parse_dimensions(Parser *parser, const Specifiers *specifiers)
{
    const DataType *type = specifiers->type;
    if (type->form == FORM_MATRIX || type->form == FORM_ARRAY) {
        Order order = pragma_order(specifiers->first);
        if (order == ORDER_UNSET)
            order = parser->unit->options->row_major ? ORDER_ROWS : ORDER_COLUMNS;
        type = with_order(parser->types, type, order, false);
    }
    return parse_arrays_of(parser, type);
}

/* typedef: specifiers name dimensions (',' name dimensions)* ';' */
void parse_typedef(Parser *parser)
{
    Specifiers specifiers = parse_specifiers(parser);
    const DataType *base = with_order(parser->types, specifiers.type, pragma_order(specifiers.first), false);
    do {
        const Token *name = expect_name(parser);
        check_modifiers(parser, name, specifiers.modifiers, MODIFIER_CONST, "typedefs");
        const DataType *type = parse_arrays_of(parser, base);
        if (type->form == FORM_ARRAY && !type->count) {
            job_error(parser->job, name->pos, CODE_IMPLICIT_ARRAY, "'%s': array dimensions of a type must be explicit",
                      name->name->text);
            type = &ERROR_TYPE;
        }
        declare_symbol(parser, SYMBOL_TYPE, name)->type = type;
    } while (accept(parser, TOKEN_COMMA));
    expect(parser, TOKEN_SEMICOLON);
}

/* ---- Bindings ---- */

/* Narrows a request to `vs`, `ps` or one profile. Any other target, such as ps_4_0, leaves it for no stage. */
static void aim_request(Parser *parser, RegisterRequest *request, const Token *name)
{
    const char *target = name->name->text;
    if (ascii_lower(target[1]) != 's' && !profile_named(target))
        job_error(parser->job, name->pos, CODE_UNKNOWN_TARGET, "'%s': invalid shader target/usage", target);
    request->profile = profile_named(target);
    efg_stage stage = PROFILE_INFO[request->profile].stage;
    request->vertex = request->profile ? stage == EFG_STAGE_VERTEX : same_word(target, "vs");
    request->pixel = request->profile ? stage == EFG_STAGE_PIXEL : same_word(target, "ps");
}

/* register: '(' (target ',')? name ('[' expression ']')? ')' */
static void parse_register(Parser *parser, UniformExtras **extras)
{
    RegisterRequest request = {.vertex = true, .pixel = true};
    expect(parser, TOKEN_LEFT_PAREN);
    const Token *name = expect(parser, TOKEN_WORD);
    if (accept(parser, TOKEN_COMMA)) {
        aim_request(parser, &request, name);
        name = expect(parser, TOKEN_WORD);
    }
    double number = (double)strtoul(name->name->text + 1, NULL, 10), offset = 0;
    bool is_valid = true;
    if (accept(parser, TOKEN_LEFT_BRACKET)) {
        is_valid &= literal_scalar(parser, parse_expression(parser), &offset);
        expect(parser, TOKEN_RIGHT_BRACKET);
    }
    expect(parser, TOKEN_RIGHT_PAREN);
    if (!is_valid || !(offset >= 0 && number + offset < MAX_REGISTER_NUMBER)) {
        job_error(parser->job, name->pos, CODE_BAD_REGISTER, "invalid register specification '%s'", name->name->text);
        return;
    }
    request.set = ascii_lower(name->name->text[0]);
    request.index = (int)(number + offset);
    request.pos = name->pos;
    if (!extras || !strchr("bcis", request.set) || (!request.vertex && !request.pixel))
        return;
    if (!*extras)
        *extras = NEW(parser->arena, UniformExtras);
    LIST_PUSH(parser->arena, (*extras)->registers, request);
}

/* bindings: (':' (name | 'register' register | 'packoffset' '(' ... ')'))* */
void parse_bindings(Parser *parser, Semantic *semantic, UniformExtras **extras)
{
    while (accept(parser, TOKEN_COLON)) {
        if (accept_keyword(parser, KEYWORD_REGISTER)) {
            parse_register(parser, extras);
        } else if (accept_keyword(parser, KEYWORD_PACKOFFSET) && at(parser, TOKEN_LEFT_PAREN)) {
            skip_brackets(parser);
        } else {
            const Token *name = expect(parser, TOKEN_WORD);
            semantic->name = name->name;
            semantic->pos = name->pos;
        }
    }
}
