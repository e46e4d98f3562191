#include "hlsl/lexer.h"

enum { LETTER = 1, DIGIT = 2, BLANK = 4, MAY_BE_SPACE = 8 };

/* clang-format off */
#define CLASS_OF(c) \
    ((((c) | ' ') >= 'a' && ((c) | ' ') <= 'z') || (c) == '_' ? LETTER \
     : (c) >= '0' && (c) <= '9' ? DIGIT \
     : (c) == '\n' || (c) == '/' || (c) == ';' || (c) == '\\' ? MAY_BE_SPACE \
     : (c) == ' ' || ((c) >= '\t' && (c) <= '\r') ? BLANK : 0)
#define FOUR_CLASSES(c) CLASS_OF(c), CLASS_OF((c) + 1), CLASS_OF((c) + 2), CLASS_OF((c) + 3)
#define SIXTEEN_CLASSES(c) FOUR_CLASSES(c), FOUR_CLASSES((c) + 4), FOUR_CLASSES((c) + 8), FOUR_CLASSES((c) + 12)

static const uint8_t CLASSES[256] = {
    SIXTEEN_CLASSES(0),  SIXTEEN_CLASSES(16), SIXTEEN_CLASSES(32), SIXTEEN_CLASSES(48),
    SIXTEEN_CLASSES(64), SIXTEEN_CLASSES(80), SIXTEEN_CLASSES(96), SIXTEEN_CLASSES(112)};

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

static bool is_of_class(char character, int classes)
{
    return CLASSES[(unsigned char)character] & classes;
}

static bool is_hex_digit(char character)
{
    return ascii_is_digit(character) || (unsigned)((character | ' ') - 'a') < 6;
}

/* The length of a backslash and line end at `at`, or 0. */
static int splice_length(const char *at)
{
    if (at[0] != '\\')
        return 0;
    return at[1] == '\n' ? 2 : at[1] == '\r' && at[2] == '\n' ? 3 : 0;
}

Lexer lexer_of_text(Job *job, Names *names, const char *text, size_t size, SourcePos start)
{
    return (Lexer){.job = job, .names = names, .text = text, .at = text, .end = text + size, .start = start};
}

Lexer lexer_of_file(Job *job, Names *names, SourceFile *file)
{
    source_use_as_text(job, file);
    const char *text = file->data;
    if (!memchr(text, '\n', file->size)) { /* any lines end as on the old Macintosh */
        char *copy = arena_string(&job->scratch, text, file->size);
        for (char *at = copy; (at = strchr(at, '\r'));)
            *at = '\n';
        text = copy;
    }
    Lexer lexer = lexer_of_text(job, names, text, file->size, file->start);
    lexer.flags = TOKEN_AFTER_SPACE | TOKEN_STARTS_LINE;
    return lexer;
}

static const char *skip_line_comment(const Lexer *lexer, const char *at)
{
    for (at++; (at = memchr(at, '\n', (size_t)(lexer->end - at))); at++)
        if (at[at[-1] == '\r' ? -2 : -1] != '\\')
            return at;
    return lexer->end;
}

static const char *skip_block_comment(const Lexer *lexer, const char *start)
{
    for (const char *at = start + 2; (at = memchr(at, '/', (size_t)(lexer->end - at))); at++)
        if (at[-1] == '*' && at > start + 2)
            return at + 1;
    job_fail(lexer->job, lexer->start + (SourcePos)(start - lexer->text), CODE_OPEN_COMMENT,
             "comment continues past end of file");
}

/* Returns `at` if no comment starts there. */
static const char *skip_comment(const Lexer *lexer, const char *at)
{
    if (*at == ';')
        return lexer->in_assembly ? skip_line_comment(lexer, at) : at;
    return at[1] == '/' ? skip_line_comment(lexer, at) : at[1] == '*' ? skip_block_comment(lexer, at) : at;
}

static inline const char *skip_space(Lexer *lexer)
{
    const char *at = lexer->at;
    for (const char *after;; at = after) {
        while (is_of_class(*at, BLANK))
            at++;
        if (!is_of_class(*at, MAY_BE_SPACE))
            break;
        if (*at == '\n' && !lexer->in_directive) {
            lexer->flags |= TOKEN_STARTS_LINE;
            after = at + 1;
        } else {
            after = *at == '/' || *at == ';' ? skip_comment(lexer, at) : at + splice_length(at);
            if (after == at)
                break;
        }
    }
    if (at != lexer->at)
        lexer->flags |= TOKEN_AFTER_SPACE;
    return lexer->at = at;
}

char lexer_peek(Lexer *lexer)
{
    return *skip_space(lexer);
}

bool lexer_sees_call(const Lexer *lexer)
{
    Lexer ahead = *lexer;
    ahead.in_directive = true;
    return lexer_peek(&ahead) == '(';
}

/* Stops at the closing quote, or at the end of the line if there is none. */
static const char *skip_quoted(const char *at)
{
    for (at++; *at != '"' && *at != '\n' && *at;)
        at += *at == '\\' && at[1] ? MAX(splice_length(at), 2) : 1;
    return at;
}

void lexer_skip_line(Lexer *lexer)
{
    const char *at = lexer->at;
    while (at += strcspn(at, "\n\"/\\;"), *at && *at != '\n') {
        const char *after = *at == '"'    ? skip_quoted(at)
                            : *at == '\\' ? at + splice_length(at)
                                          : skip_comment(lexer, at);
        at = after + (after == at || (*at == '"' && *after == '"'));
    }
    lexer->at = at;
}

static const char *skip_digits(const char *at)
{
    while (ascii_is_digit(*at))
        at++;
    return at;
}

static const char *skip_exponent(const char *at)
{
    if (ascii_lower(*at) != 'e')
        return at;
    const char *digits = at + 1 + (at[1] == '+' || at[1] == '-');
    return ascii_is_digit(*digits) ? skip_digits(digits) : at;
}

/* 1.#INF and its kin, as Microsoft's C library prints them. */
static const char *skip_not_finite(const char *start)
{
    static const char *const SPELLINGS[] = {"1.#INF", "1.#IND", "1.#QNAN", "1.#SNAN"};
    for (int i = 0; i < COUNT_OF(SPELLINGS); i++)
        if (strncmp(start, SPELLINGS[i], strlen(SPELLINGS[i])) == 0)
            return start + strlen(SPELLINGS[i]);
    return start + 2;
}

static const char *skip_integer(const char *at)
{
    if (at[0] != '0') {
        at = skip_digits(at);
    } else if (ascii_lower(at[1]) == 'x' && is_hex_digit(at[2])) {
        for (at += 2; is_hex_digit(*at);)
            at++;
    } else {
        at += strspn(at, "01234567");
    }
    bool is_long = ascii_lower(*at) == 'l';
    at += is_long;
    at += ascii_lower(*at) == 'u';
    return at + (!is_long && ascii_lower(*at) == 'l');
}

static const char *skip_number(const char *start, uint8_t *kind)
{
    const char *whole_end = skip_digits(start), *at = whole_end;
    if (*at == '.')
        at = at == start + 1 && at[1] == '#' ? skip_not_finite(start) : skip_digits(at + 1);
    at = skip_exponent(at);
    *kind = at == whole_end ? TOKEN_INTEGER : TOKEN_FLOAT;
    if (at == whole_end)
        return skip_integer(start);
    char suffix = ascii_lower(*at);
    return at + (suffix == 'f' || suffix == 'h' || suffix == 'l');
}

static const char *skip_string(const char *start, uint8_t *kind)
{
    const char *end = skip_quoted(start);
    *kind = *end == '"' ? TOKEN_STRING : TOKEN_STRAY;
    return end + (*end == '"');
}

static const char *skip_character(const char *start, uint8_t *kind)
{
    const char *end = start + 1 + (start[1] == '\\');
    if (*end && *end != '\n')
        end++;
    while (start[1] == '\\' && is_hex_digit(*end))
        end++;
    *kind = *end == '\'' ? TOKEN_INTEGER : TOKEN_STRAY;
    return *end == '\'' ? end + 1 : start + 1;
}

static const char *skip_word(const char *at)
{
    while (is_of_class(*at, LETTER | DIGIT))
        at++;
    return at;
}

/* A zero byte, or the Ctrl-Z with which DOS ended a file. */
static bool ends_text(const char *at)
{
    return !*at || (*at == '\x1A' && (at[1] == '\x1A' || !at[1 + strspn(at + 1, "\r\n")]));
}

/* The longest punctuator at `start`, where there is at least a short one. */
static const char *skip_punctuator(const char *start, uint8_t *kind)
{
    static const char SPELLINGS[TOKEN_KIND_COUNT + 1][4] = {
#define X(name, spelling) [TOKEN_##name] = {spelling},
        PUNCTUATORS(X)
#undef X
    };
    int shortest = SHORTEST[(unsigned char)*start], length = 1;
    *kind = (uint8_t)shortest;
    for (int longer = shortest + 1; SPELLINGS[longer][0] == *start; longer++) {
        const char *spelling = SPELLINGS[longer];
        if (spelling[1] == start[1] && (!spelling[2] || spelling[2] == start[2])) {
            *kind = (uint8_t)longer;
            length = spelling[2] ? 3 : 2;
        }
    }
    return start + length;
}

/* A token that is neither a word nor a punctuator. Returns `start` at the end of the text or of a directive. */
static const char *skip_other(const char *start, uint8_t *kind)
{
    if (ascii_is_digit(start[*start == '.']))
        return skip_number(start, kind);
    if (*start == '"')
        return skip_string(start, kind);
    if (*start == '\'')
        return skip_character(start, kind);
    bool ends = *start == '\n' || ends_text(start);
    *kind = ends ? TOKEN_END : TOKEN_STRAY;
    return start + !ends;
}

void lexer_read(Lexer *lexer, Token *token)
{
    const char *start = skip_space(lexer), *end;
    *token = (Token){TOKEN_WORD, lexer->flags, lexer_pos(lexer), NULL};
    lexer->flags = 0;
    if (is_of_class(*start, LETTER)) {
        end = skip_word(start + 1);
    } else if (SHORTEST[(unsigned char)*start] && !(*start == '.' && ascii_is_digit(start[1]))) {
        lexer->at = skip_punctuator(start, &token->kind);
        return;
    } else if ((end = skip_other(start, &token->kind)) == start) {
        return;
    }
    lexer->at = end;
    token->name = names_intern(lexer->names, start, (size_t)(end - start));
}

LineMark line_cursor_move(LineCursor *cursor, SourcePos pos)
{
    const SourceFile *file = cursor->file;
    if (!cursor->place.pos || pos < cursor->place.pos)
        *cursor = (LineCursor){.file = file, .place = {file->start, file->path, 1}};
    while (cursor->next_mark < file->marks.count && file->marks.items[cursor->next_mark].pos <= pos)
        cursor->place = file->marks.items[cursor->next_mark++];
    for (const char *at = file->data + (cursor->place.pos - file->start); cursor->place.pos < pos; cursor->place.pos++)
        cursor->place.line += *at++ == '\n';
    return cursor->place;
}
