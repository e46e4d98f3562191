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

/* The punctuator that each character is alone. The longer ones that start with it follow it in PUNCTUATORS. */
static const uint8_t SHORTEST[256] = {
    ['('] = TOKEN_LEFT_PAREN, [')'] = TOKEN_RIGHT_PAREN, ['['] = TOKEN_LEFT_BRACKET, [']'] = TOKEN_RIGHT_BRACKET,
    ['{'] = TOKEN_LEFT_BRACE, ['}'] = TOKEN_RIGHT_BRACE, [','] = TOKEN_COMMA, [';'] = TOKEN_SEMICOLON,
    ['?'] = TOKEN_QUESTION, [':'] = TOKEN_COLON, ['.'] = TOKEN_DOT, ['~'] = TOKEN_TILDE, ['#'] = TOKEN_HASH,
    ['+'] = TOKEN_PLUS, ['-'] = TOKEN_MINUS, ['*'] = TOKEN_STAR, ['/'] = TOKEN_SLASH, ['%'] = TOKEN_PERCENT,
    ['&'] = TOKEN_AMPERSAND, ['|'] = TOKEN_BAR, ['^'] = TOKEN_CARET, ['!'] = TOKEN_NOT, ['='] = TOKEN_ASSIGN,
    ['<'] = TOKEN_LESS, ['>'] = TOKEN_GREATER,
};
/* clang-format on */

const char *token_read_punctuator(const char *text, uint8_t *kind)
{
    int shortest = SHORTEST[(unsigned char)*text], length = 1;
    if (!shortest)
        return text;
    *kind = (uint8_t)shortest;
    for (int longer = shortest + 1; longer < TOKEN_KIND_COUNT && SPELLINGS[longer][0] == *text; longer++) {
        const char *spelling = SPELLINGS[longer];
        if (spelling[1] == text[1] && (!spelling[2] || spelling[2] == text[2])) {
            *kind = (uint8_t)longer;
            length = spelling[2] ? 3 : 2;
        }
    }
    return text + length;
}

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
