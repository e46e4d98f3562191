/* What names stand for. Each name has a chain of symbols, the newest first; a local one leaves it with its scope. */
#include "hlsl/parser.h"

int open_scope(Parser *parser)
{
    parser->level++;
    return parser->locals.count;
}

void close_scope(Parser *parser, int mark)
{
    while (parser->locals.count > mark) {
        const Symbol *symbol = parser->locals.items[--parser->locals.count];
        parser->meanings[symbol->name->id].symbol = symbol->older;
    }
    parser->level--;
}

static Symbol *find_in_space(const Parser *parser, const Symbol *space, const Name *name)
{
    Symbol *symbol = parser->meanings[name->id].symbol;
    while (symbol && (symbol->level || symbol->space != space))
        symbol = symbol->older;
    return symbol;
}

Symbol *find_here(const Parser *parser, const Name *name)
{
    if (!parser->level)
        return find_in_space(parser, parser->space, name);
    Symbol *symbol = parser->meanings[name->id].symbol;
    return symbol && symbol->level == parser->level ? symbol : NULL;
}

Symbol *add_symbol(Parser *parser, SymbolKind kind, const Name *name)
{
    Meaning *meaning = &parser->meanings[name->id];
    Symbol *symbol = NEW(parser->arena, Symbol);
    *symbol = (Symbol){kind, parser->level, name, parser->space, meaning->symbol, {NULL}};
    if (parser->level)
        LIST_PUSH(parser->arena, parser->locals, symbol);
    return meaning->symbol = symbol;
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
    const Symbol *symbol = parser->meanings[name->id].symbol;
    if (!symbol || symbol->level)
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

const Name *qualified_name(Parser *parser, const Name *name)
{
    for (const Symbol *space = parser->space; space; space = space->space) {
        const char *text = arena_format(parser->arena, "%s::%s", space->name->text, name->text);
        name = names_intern(&parser->unit->names, text, strlen(text));
    }
    return name;
}

void note_use(Parser *parser, Uses *used)
{
    if (parser->uses && used->last_user != parser->uses) {
        used->last_user = parser->uses;
        LIST_PUSH(parser->arena, parser->uses->used, used);
    }
}
