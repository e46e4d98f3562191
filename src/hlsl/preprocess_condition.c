/* The expressions of #if and #elif. As under fxc, all arithmetic is unsigned and of 32 bits: -1 > 0. */
#include "hlsl/preprocessor.h"

#include <math.h>

typedef struct Expression {
    Preprocessor *state;
    Token token;
    bool failed;
} Expression;

bool test_macro(Preprocessor *state, const Name *name)
{
    if (macro_is_defined(state, name))
        return true;
    NameFacts *facts = facts_of(state, name);
    if (!facts->is_tested)
        LIST_PUSH(state->arena, state->result.tested, name);
    facts->is_tested = true;
    return false;
}

static void advance(Expression *expression)
{
    if (!expression->failed)
        expression->token = next_token(expression->state);
}

/* From here on the expression seems to have ended. */
static uint32_t refuse(Expression *expression, const char *expected)
{
    if (!expression->failed)
        refuse_token(expression->state, &expression->token, expected);
    expression->failed = true;
    expression->token.kind = TOKEN_END;
    return 0;
}

static void expect(Expression *expression, TokenKind kind, const char *expected)
{
    if (expression->token.kind == kind)
        advance(expression);
    else
        refuse(expression, expected);
}

/* 'defined' (word | '(' word ')') */
static uint32_t read_defined(Expression *expression)
{
    expression->token = next_raw_token(expression->state);
    bool is_enclosed = expression->token.kind == TOKEN_LEFT_PAREN;
    if (is_enclosed)
        expression->token = next_raw_token(expression->state);
    if (expression->token.kind != TOKEN_WORD)
        return refuse(expression, "the name of a macro");
    bool is_defined = test_macro(expression->state, expression->token.name);
    advance(expression);
    if (is_enclosed)
        expect(expression, TOKEN_RIGHT_PAREN, "')'");
    return is_defined;
}

static uint32_t read_choice(Expression *expression);

/* operand: integer | word | defined | '(' choice ')' | ('+' | '-' | '!' | '~') operand */
static uint32_t read_operand(Expression *expression)
{
    Token token = expression->token;
    uint32_t value = 0;
    switch (token.kind) {
    case TOKEN_WORD:
        if (strcmp(token.name->text, "defined") == 0)
            return read_defined(expression);
        test_macro(expression->state, token.name);
        advance(expression);
        return 0;
    case TOKEN_INTEGER:
        advance(expression);
        return (uint32_t)fmin(token_number(&token).value, UINT32_MAX);
    case TOKEN_LEFT_PAREN:
        advance(expression);
        value = read_choice(expression);
        expect(expression, TOKEN_RIGHT_PAREN, "')'");
        return value;
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_NOT:
    case TOKEN_TILDE:
        nest_deeper(expression->state, token.pos);
        advance(expression);
        value = read_operand(expression);
        expression->state->depth--;
        return token.kind == TOKEN_MINUS   ? 0 - value
               : token.kind == TOKEN_NOT   ? !value
               : token.kind == TOKEN_TILDE ? ~value
                                           : value;
    default:
        return refuse(expression, "an integer or a name");
    }
}

static uint32_t apply(int operation, uint32_t a, uint32_t b)
{
    switch (operation) {
        /* clang-format off */
    case TOKEN_OR: return a || b;
    case TOKEN_AND: return a && b;
    case TOKEN_BAR: return a | b;
    case TOKEN_CARET: return a ^ b;
    case TOKEN_AMPERSAND: return a & b;
    case TOKEN_EQUAL: return a == b;
    case TOKEN_NOT_EQUAL: return a != b;
    case TOKEN_LESS: return a < b;
    case TOKEN_LESS_EQUAL: return a <= b;
    case TOKEN_GREATER: return a > b;
    case TOKEN_GREATER_EQUAL: return a >= b;
    case TOKEN_SHIFT_LEFT: return a << (b & 31);
    case TOKEN_SHIFT_RIGHT: return a >> (b & 31);
    case TOKEN_PLUS: return a + b;
    case TOKEN_MINUS: return a - b;
    case TOKEN_STAR: return a * b;
    case TOKEN_SLASH: return b ? a / b : 0;
    default: return b ? a % b : 0;
        /* clang-format on */
    }
}

/* An operator that waits, with its left side, until none binds more tightly. */
typedef struct Waiting {
    uint32_t left;
    SourcePos pos;
    uint8_t operation;
} Waiting;

/* binary: operand (operator operand)* */
static uint32_t read_binary(Expression *expression)
{
    Waiting waiting[HIGHEST_PRECEDENCE];
    for (int count = 0;; count++) {
        uint32_t value = read_operand(expression);
        int precedence = PRECEDENCE[expression->token.kind];
        while (count && PRECEDENCE[waiting[count - 1].operation] >= precedence) {
            Waiting last = waiting[--count];
            if (!value && !expression->failed && (last.operation == TOKEN_SLASH || last.operation == TOKEN_PERCENT))
                job_error(expression->state->job, last.pos, CODE_CONDITION_DIVIDES_BY_ZERO,
                          "division by zero in preprocessor expression");
            value = apply(last.operation, last.left, value);
        }
        if (!precedence)
            return value;
        waiting[count] = (Waiting){value, expression->token.pos, expression->token.kind};
        advance(expression);
    }
}

/* choice: binary ('?' choice ':' choice)? */
static uint32_t read_choice(Expression *expression)
{
    nest_deeper(expression->state, expression->token.pos);
    uint32_t value = read_binary(expression);
    if (expression->token.kind == TOKEN_QUESTION) {
        advance(expression);
        uint32_t if_true = read_choice(expression);
        expect(expression, TOKEN_COLON, "':'");
        uint32_t if_false = read_choice(expression);
        value = value ? if_true : if_false;
    }
    expression->state->depth--;
    return value;
}

bool read_condition(Preprocessor *state)
{
    Expression expression = {.state = state, .token = next_token(state)};
    uint32_t value = read_choice(&expression);
    if (expression.token.kind != TOKEN_END)
        refuse(&expression, "an operator or the end of the line");
    return value && !expression.failed;
}
