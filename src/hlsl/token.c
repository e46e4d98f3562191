#include "hlsl/token.h"

#include "base/number.h"

#include <math.h>

/* clang-format off */
static const char *const SPELLINGS[TOKEN_KIND_COUNT] = {
    [TOKEN_END] = "end of file", [TOKEN_WORD] = "a name", [TOKEN_INTEGER] = "an integer", [TOKEN_FLOAT] = "a number",
    [TOKEN_STRING] = "a string", [TOKEN_STRAY] = "a stray character",
#define X(name, spelling) [TOKEN_##name] = (spelling),
    PUNCTUATORS(X)
#undef X
};

const uint8_t PRECEDENCE[TOKEN_KIND_COUNT] = {
    [TOKEN_OR] = 1,
    [TOKEN_AND] = 2,
    [TOKEN_BAR] = 3,
    [TOKEN_CARET] = 4,
    [TOKEN_AMPERSAND] = 5,
    [TOKEN_EQUAL] = 6, [TOKEN_NOT_EQUAL] = 6,
    [TOKEN_LESS] = 7, [TOKEN_LESS_EQUAL] = 7, [TOKEN_GREATER] = 7, [TOKEN_GREATER_EQUAL] = 7,
    [TOKEN_SHIFT_LEFT] = 8, [TOKEN_SHIFT_RIGHT] = 8,
    [TOKEN_PLUS] = 9, [TOKEN_MINUS] = 9,
    [TOKEN_STAR] = 10, [TOKEN_SLASH] = 10, [TOKEN_PERCENT] = 10,
};
/* clang-format on */

const char *token_kind_spelling(TokenKind kind)
{
    return SPELLINGS[kind];
}

const char *token_spelling(const Token *token)
{
    return token->name ? token->name->text : SPELLINGS[token->kind];
}

/* 16 or more for what is no digit. */
static int digit_value(char character)
{
    char letter = ascii_lower(character);
    return ascii_is_digit(letter) ? letter - '0' : letter >= 'a' ? letter - 'a' + 10 : 16;
}

/* `text` follows a backslash. Returns what follows the escape. */
static const char *read_escape(const char *text, char *character)
{
    static const char LETTERS[] = "abfnrtv", MEANINGS[] = "\a\b\f\n\r\t\v";
    bool is_hex = *text == 'x' && digit_value(text[1]) < 16;
    if (!is_hex && digit_value(*text) >= 8) {
        const char *letter = strchr(LETTERS, *text);
        *character = *(letter ? &MEANINGS[letter - LETTERS] : text);
        return text + 1;
    }
    unsigned value = 0, base = is_hex ? 16 : 8;
    text += is_hex;
    for (int count = 0; digit_value(*text) < (int)base && (is_hex || count < 3); count++)
        value = value * base + (unsigned)digit_value(*text++);
    *character = (char)value;
    return text;
}

char *token_string(Arena *arena, const Token *token)
{
    char *string = arena_take(arena, (size_t)token->name->length), *out = string;
    for (const char *at = token->name->text + 1; *at != '"';) {
        if (*at != '\\')
            *out++ = *at++;
        else if (at[1] == '\n' || (at[1] == '\r' && at[2] == '\n'))
            at = strchr(at, '\n') + 1;
        else
            at = read_escape(at + 1, out++);
    }
    *out = 0;
    return string;
}

static Number read_integer(const char *text)
{
    if (*text == '\'') {
        char character = text[1];
        if (character == '\\')
            read_escape(text + 2, &character);
        return (Number){.value = (unsigned char)character};
    }
    int base = *text != '0' ? 10 : ascii_lower(text[1]) == 'x' ? 16 : 8;
    double value = 0;
    for (text += base == 16 ? 2 : 0; digit_value(*text) < base; text++)
        value = value * base + digit_value(*text);
    return (Number){value, !*text ? SUFFIX_NONE : strpbrk(text, "uU") ? SUFFIX_UNSIGNED : SUFFIX_LONG};
}

Number token_number(const Token *token)
{
    const char *text = token->name->text;
    if (token->kind == TOKEN_INTEGER)
        return read_integer(text);
    Number number;
    text = read_decimal(text, &number.value);
    if (*text == '#') {
        number.value = strncmp(text, "#INF", 4) == 0 ? INFINITY : NAN;
        text += text[1] == 'I' ? 4 : 5;
    }
    char suffix = ascii_lower(*text);
    number.suffix = suffix == 'h' ? SUFFIX_HALF : suffix == 'f' ? SUFFIX_FLOAT : suffix ? SUFFIX_DOUBLE : SUFFIX_NONE;
    return number;
}
