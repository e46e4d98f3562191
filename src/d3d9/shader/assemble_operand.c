/* The operands of assembly: registers with their addresses, modifiers, masks and swizzles, and numbers. */
#include "d3d9/shader/assembler.h"
#include "d3d9/shader/spelling.h"

#include <math.h>

enum { LARGEST_INDEX = 0xFFFF };

bool assembly_take(const char **text, const char *part)
{
    if (!starts_with_word(*text, part))
        return false;
    *text += strlen(part);
    return true;
}

int assembly_take_index(const char **text)
{
    int index = 0;
    for (; ascii_is_digit(**text); ++*text)
        index = MIN(index * 10 + (**text - '0'), LARGEST_INDEX);
    return index;
}

/* ---- Registers ---- */

/* Reads the name at the start of a word. An index may follow in brackets instead. */
static bool take_register_name(const Assembler *assembler, const char **text, Operand *operand)
{
    for (const NamedRegister *named = NAMED_REGISTERS; named->name; named++)
        if (assembly_take(text, named->name)) {
            *operand = source_operand(named->kind, named->index);
            return true;
        }
    for (RegisterKind kind = REG_TEMP; kind < REG_KIND_COUNT; kind++) {
        const char *rest = *text;
        if (!*REGISTER_INFO[kind].spelling || !assembly_take(&rest, REGISTER_INFO[kind].spelling))
            continue;
        if (!ascii_is_digit(*rest) && ((*rest && *rest != '_') || peek(assembler)->kind != TOKEN_LEFT_BRACKET))
            continue;
        *operand = source_operand(kind, assembly_take_index(&rest));
        *text = rest;
        return true;
    }
    return false;
}

/* The lanes that letters name, or 0 if they are not one to four of xyzw and rgba. */
static int lanes_named(const char *letters, int lanes[4])
{
    static const char LETTERS[] = "xyzwrgba";
    int count = 0;
    for (; *letters; letters++) {
        const char *found = strchr(LETTERS, ascii_lower(*letters));
        if (!found || count == 4)
            return 0;
        lanes[count++] = (int)(found - LETTERS) % 4;
    }
    return count;
}

/* swizzle: ['.' letters]. A short one repeats its last lane. */
static int parse_swizzle(Assembler *assembler)
{
    if (!accept(assembler, TOKEN_DOT))
        return SWIZZLE_XYZW;
    const Token *word = expect(assembler, TOKEN_WORD);
    int lanes[4], count = lanes_named(token_spelling(word), lanes), swizzle = 0;
    if (!count)
        assembler_error(assembler, word, CODE_ASSEMBLY_SWIZZLE, "invalid swizzle '%s'");
    for (int i = 0; i < 4 && count; i++)
        swizzle |= lanes[MIN(i, count - 1)] << 2 * i;
    return swizzle;
}

/* mask: ['.' letters], which are in order. */
static int parse_mask(Assembler *assembler)
{
    if (!accept(assembler, TOKEN_DOT))
        return MASK_XYZW;
    const Token *word = expect(assembler, TOKEN_WORD);
    int lanes[4], count = lanes_named(token_spelling(word), lanes), mask = 0;
    for (int i = 0; i < count; i++)
        mask = i > 0 && lanes[i] <= lanes[i - 1] ? -1 : mask | 1 << lanes[i];
    if (mask <= 0)
        assembler_error(assembler, word, CODE_ASSEMBLY_MASK, "invalid mask '%s'");
    return mask;
}

static void parse_address_register(Assembler *assembler, Operand *operand)
{
    const Token *word = expect(assembler, TOKEN_WORD);
    const char *text = token_spelling(word);
    Operand address = {0};
    if (!take_register_name(assembler, &text, &address) || *text || address.index || operand->relative ||
        (address.kind != REG_ADDRESS && address.kind != REG_LOOP))
        assembler_error(assembler, word, CODE_ASSEMBLY_REGISTER, "'%s' cannot be part of an address: one a0 or aL can");
    operand->relative = address.kind;
    operand->relative_lane = (uint8_t)swizzle_lane(parse_swizzle(assembler), 0);
    if (operand->relative_lane && assembler->program.profile == PROFILE_VS_1_1)
        assembler_error(assembler, word, CODE_ASSEMBLY_REGISTER, "in vs_1_1, %s has only x");
}

/* address: '[' term {('+' | '-') term} ']', where a term is an integer, or once an address register. */
static double parse_address(Assembler *assembler, Operand *operand)
{
    double index = 0;
    bool subtracts = false;
    do {
        if (peek(assembler)->kind == TOKEN_WORD && !subtracts) {
            parse_address_register(assembler, operand);
        } else {
            const Token *number = expect(assembler, TOKEN_INTEGER);
            if (number->kind == TOKEN_INTEGER)
                index += subtracts ? -token_number(number).value : token_number(number).value;
        }
        subtracts = accept(assembler, TOKEN_MINUS);
    } while (subtracts || accept(assembler, TOKEN_PLUS));
    expect(assembler, TOKEN_RIGHT_BRACKET);
    return index;
}

static int register_count(const Assembler *assembler, RegisterKind kind)
{
    int count = version_limits(assembler->program.profile)->registers[kind];
    bool is_software = (assembler->program.version & 0xFF) == SOFTWARE_MINOR_VERSION;
    bool is_up_to_device = kind == REG_CONST && profile_in(assembler->program.profile, VS_ALL);
    return count && (is_software || is_up_to_device) ? REGISTER_INFO[kind].most : count;
}

/* register: name [suffix] [address [suffix]]. Gives the suffix, such as "_bx2". */
static const char *parse_register(Assembler *assembler, Operand *operand)
{
    const Token *word = expect(assembler, TOKEN_WORD);
    const char *suffix = token_spelling(word);
    bool known = take_register_name(assembler, &suffix, operand) && (!*suffix || *suffix == '_');
    double index = operand->index;
    if (known && accept(assembler, TOKEN_LEFT_BRACKET)) {
        index += parse_address(assembler, operand);
        if (!*suffix && peek(assembler)->kind == TOKEN_WORD && token_spelling(peek(assembler))[0] == '_')
            suffix = token_spelling(expect(assembler, TOKEN_WORD));
    }
    if (!known || index < 0 || index >= register_count(assembler, operand->kind))
        assembler_error(assembler, word, CODE_ASSEMBLY_REGISTER, "invalid register '%s' for this shader version");
    else
        operand->index = (uint16_t)index;
    return suffix;
}

/* ---- Operands ---- */

Operand assemble_dest(Assembler *assembler)
{
    const Token *word = peek(assembler);
    Operand dest = {0};
    if (*parse_register(assembler, &dest))
        assembler_error(assembler, word, CODE_ASSEMBLY_REGISTER, "'%s' is a destination, which takes no modifier");
    dest.mask = (uint8_t)parse_mask(assembler);
    const NamedRegister *named = named_register(dest.kind, dest.index);
    if (named && named->scalar && dest.mask == MASK_X) /* as Direct3D 8 had it */
        dest.mask = MASK_XYZW;
    return dest;
}

static const char *parse_prefix(Assembler *assembler)
{
    if (peek(assembler)->kind == TOKEN_INTEGER && token_number(peek(assembler)).value == 1) {
        expect(assembler, TOKEN_INTEGER);
        expect(assembler, TOKEN_MINUS);
        return "1-";
    }
    return accept(assembler, TOKEN_MINUS) ? "-" : accept(assembler, TOKEN_NOT) ? "!" : "";
}

/* source: ['-' | '!' | '1' '-'] register swizzle */
Operand assemble_source(Assembler *assembler)
{
    const char *prefix = parse_prefix(assembler);
    const Token *word = peek(assembler);
    Operand source = {0};
    const char *suffix = parse_register(assembler, &source);
    suffix = same_word(suffix, "_db") ? "_dz" : same_word(suffix, "_da") ? "_dw" : suffix;
    while (source.modifier < MODIFIER_COUNT && !(same_word(prefix, MODIFIER_SPELLINGS[source.modifier].prefix) &&
                                                 same_word(suffix, MODIFIER_SPELLINGS[source.modifier].suffix)))
        source.modifier++;
    if (source.modifier == MODIFIER_COUNT)
        assembler_error(assembler, word, CODE_ASSEMBLY_REGISTER, "invalid modifiers on '%s'");
    source.swizzle = (uint8_t)parse_swizzle(assembler);
    return source;
}

/* number: ['-' | '+'] digits ['#' word], the last as in 1.#INF */
double assemble_number(Assembler *assembler)
{
    bool negative = accept(assembler, TOKEN_MINUS);
    if (!negative)
        accept(assembler, TOKEN_PLUS);
    const Token *token = expect(assembler, peek(assembler)->kind == TOKEN_INTEGER ? TOKEN_INTEGER : TOKEN_FLOAT);
    double value = assembler->failed ? 0 : token_number(token).value;
    if (accept(assembler, TOKEN_HASH))
        value = same_word(token_spelling(expect(assembler, TOKEN_WORD)), "INF") ? INFINITY : NAN;
    return negative ? -value : value;
}
