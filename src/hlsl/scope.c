/* What names stand for. Each name has a global symbol and a chain of local ones, the innermost first. What lies in a
 * namespace or a struct is in a table apart. */
#include "hlsl/parser.h"

enum { STEPS_PER_SYMBOL = 48, STEPS_PER_MEMBER_SEARCH = 6 };

typedef struct MemberKey {
    const Symbol *space;
    const Name *name;
} MemberKey;

int open_scope(Parser *parser)
{
    parser->level++;
    return parser->locals.count;
}

void close_scope(Parser *parser, int mark)
{
    while (parser->locals.count > mark) {
        const Symbol *symbol = parser->locals.items[--parser->locals.count];
        parser->meanings[symbol->name->id].local = symbol->hidden;
    }
    parser->level--;
}

static Symbol *find_in_space(const Parser *parser, const Symbol *space, const Name *name)
{
    if (!space)
        return parser->meanings[name->id].global;
    parser_spend(parser, STEPS_PER_MEMBER_SEARCH);
    const Name *key = names_find(&parser->member_keys, (const char *)&(MemberKey){space, name}, sizeof(MemberKey));
    return key ? parser->members.items[key->id] : NULL;
}

Symbol *find_here(const Parser *parser, const Name *name)
{
    if (!parser->level)
        return find_in_space(parser, parser->space, name);
    Symbol *symbol = parser->meanings[name->id].local;
    return symbol && symbol->level == parser->level ? symbol : NULL;
}

static void add_member(Parser *parser, Symbol *symbol)
{
    MemberKey key = {symbol->space, symbol->name};
    int id = names_intern(&parser->member_keys, (const char *)&key, sizeof key)->id;
    if (id == parser->members.count)
        LIST_PUSH(parser->arena, parser->members, NULL);
    parser->members.items[id] = symbol;
}

Symbol *add_symbol(Parser *parser, SymbolKind kind, const Name *name)
{
    parser_spend(parser, STEPS_PER_SYMBOL);
    Meaning *meaning = &parser->meanings[name->id];
    Symbol *symbol = NEW(parser->arena, Symbol);
    *symbol = (Symbol){kind, parser->level, name, parser->space, meaning->local, {NULL}};
    if (parser->level) {
        LIST_PUSH(parser->arena, parser->locals, symbol);
        meaning->local = symbol;
    } else if (parser->space) {
        add_member(parser, symbol);
    } else {
        meaning->global = symbol;
    }
    return symbol;
}

static const DataType *builtin_named(Parser *parser, const Name *name)
{
    Meaning *meaning = &parser->meanings[name->id];
    if (!meaning->knows_builtin) {
        meaning->knows_builtin = true;
        meaning->builtin = builtin_type(parser->types, name);
    }
    return meaning->builtin;
}

/* float4 and its kin are declared at the top of every file, but not the spellings in capitals, such as Matrix. */
static bool is_standard_name(Parser *parser, const Token *name)
{
    const char *text = name->name->text;
    const DataType *type = strchr("bdfhiu", text[0]) ? builtin_named(parser, name->name) : NULL;
    return type && is_numeric(type) && strcmp(text, spelled(parser->unit, type)) == 0;
}

Symbol *declare_symbol(Parser *parser, SymbolKind kind, const Token *name)
{
    const Symbol *older = find_here(parser, name->name);
    if (!parser->level && !parser->space && is_standard_name(parser, name))
        job_error(parser->job, name->pos, CODE_REDEFINITION, "redefinition of the type '%s'", name->name->text);
    else if (older && older->kind == SYMBOL_VARIABLE && (older->variable->modifiers & (MODIFIER_IN | MODIFIER_OUT)))
        job_error(parser->job, name->pos, CODE_PARAMETER_REDEFINED, "redefinition of formal parameter '%s'",
                  name->name->text);
    else if (older)
        job_error(parser->job, name->pos, CODE_REDEFINITION, "redefinition of '%s'", name->name->text);
    return add_symbol(parser, kind, name->name);
}

static const Symbol *find_visible(const Parser *parser, const Name *name)
{
    const Symbol *symbol = parser->meanings[name->id].local;
    if (symbol)
        return symbol;
    for (const Symbol *space = parser->space; space; space = space->space)
        if ((symbol = find_in_space(parser, space, name)) != NULL)
            return symbol;
    return find_in_space(parser, NULL, name);
}

const Symbol *find_symbol(const Parser *parser, const Token **token)
{
    const Token *name = *token;
    const Symbol *symbol = NULL;
    if (name->kind == TOKEN_WORD)
        symbol = find_visible(parser, name->name);
    else if (name->kind == TOKEN_SCOPE && name[1].kind == TOKEN_WORD)
        symbol = find_in_space(parser, NULL, (++name)->name);
    while (symbol && name[1].kind == TOKEN_SCOPE && name[2].kind == TOKEN_WORD) {
        const Symbol *inner = find_in_space(parser, symbol, name[2].name);
        if (!inner && symbol->kind != SYMBOL_NAMESPACE)
            break;
        name += 2;
        symbol = inner;
    }
    *token = name;
    return symbol;
}

const DataType *find_type(Parser *parser, const Token **token)
{
    const Token *first = *token;
    const Symbol *symbol = find_symbol(parser, token);
    if (symbol && symbol->kind == SYMBOL_TYPE)
        return symbol->type;
    /* A variable may have the name of one of the language's types, which still starts a declaration. */
    if (first != *token || first->kind != TOKEN_WORD || (symbol && !is_name(first + 1)))
        return NULL;
    return builtin_named(parser, first->name);
}

static void spell_spaces(Buffer *text, const Symbol *space)
{
    if (!space)
        return;
    spell_spaces(text, space->space);
    buffer_text(text, space->name->text);
    buffer_text(text, "::");
}

const Name *qualified_name(Parser *parser, const Token *name)
{
    if (!parser->space)
        return name->name;
    Buffer text = {.arena = parser->arena};
    spell_spaces(&text, parser->space);
    buffer_text(&text, name->name->text);
    check_name_length(parser->job, text.size, name->pos);
    parser_spend(parser, STEPS_PER_SYMBOL + text.size);
    return names_intern(&parser->unit->names, text.data, text.size);
}

void note_use(Parser *parser, Uses *used)
{
    if (parser->uses && used->last_user != parser->uses) {
        used->last_user = parser->uses;
        LIST_PUSH(parser->arena, parser->uses->used, used);
    }
}
