/* The rewrites. Each leads to a form that is cheaper, or that other rules and the back ends expect.
 *
 * A to D are any lanes, X is an A that varies, U and V are uniform, and J to L are constant. Work on uniform lanes
 * counts as free, since a preshader can do it. */
#include "ir/rules.h"

#include "ir/builder.h"

/* clang-format off */
#define VARIABLE(index, traits) {(traits), TERM_VARIABLE, {.variable = (index)}, NULL}
#define NUMBER(value, trait) {(trait), TERM_NUMBER, {.number = (value)}, NULL}
#define OP(name, ...) {OP_BIT(IR_##name), TERM_OP, {.op = IR_##name}, (const Term[]){__VA_ARGS__}}

#define A VARIABLE(0, 0)
#define B VARIABLE(1, 0)
#define C VARIABLE(2, 0)
#define D VARIABLE(3, 0)
#define A_IS(traits) VARIABLE(0, traits)
#define B_IS(traits) VARIABLE(1, traits)
#define BOOL_A A_IS(TRAIT_BOOL)
#define BOOL_B B_IS(TRAIT_BOOL)
#define X A_IS(TRAIT_VARYING)
#define U VARIABLE(2, TRAIT_UNIFORM)
#define V VARIABLE(3, TRAIT_UNIFORM)
#define J VARIABLE(2, TRAIT_CONSTANT)
#define K VARIABLE(3, TRAIT_CONSTANT)
#define L VARIABLE(4, TRAIT_CONSTANT)
#define UNDEFINED {OP_BIT(IR_UNDEFINED), TERM_VARIABLE, {.variable = 4}, NULL}

#define ZERO NUMBER(0, TRAIT_ZERO)
#define HALF NUMBER(0.5F, TRAIT_HALF)
#define ONE NUMBER(1, TRAIT_ONE)
#define TWO NUMBER(2, TRAIT_TWO)
#define MINUS_ONE NUMBER(-1, TRAIT_MINUS_ONE)

#define Abs(...) OP(ABS, __VA_ARGS__)
#define Add(...) OP(ADD, __VA_ARGS__)
#define And(...) OP(AND, __VA_ARGS__)
#define Div(...) OP(DIV, __VA_ARGS__)
#define Eq(...) OP(EQ, __VA_ARGS__)
#define Exp2(...) OP(EXP2, __VA_ARGS__)
#define Floor(...) OP(FLOOR, __VA_ARGS__)
#define Frac(...) OP(FRAC, __VA_ARGS__)
#define Ge(...) OP(GE, __VA_ARGS__)
#define Log2(...) OP(LOG2, __VA_ARGS__)
#define Lt(...) OP(LT, __VA_ARGS__)
#define Max(...) OP(MAX, __VA_ARGS__)
#define Min(...) OP(MIN, __VA_ARGS__)
#define Mul(...) OP(MUL, __VA_ARGS__)
#define Ne(...) OP(NE, __VA_ARGS__)
#define Neg(...) OP(NEG, __VA_ARGS__)
#define Not(...) OP(NOT, __VA_ARGS__)
#define Or(...) OP(OR, __VA_ARGS__)
#define Pow(...) OP(POW, __VA_ARGS__)
#define Rcp(...) OP(RCP, __VA_ARGS__)
#define Rsq(...) OP(RSQ, __VA_ARGS__)
#define Sat(...) OP(SAT, __VA_ARGS__)
#define Select(...) OP(SELECT, __VA_ARGS__)
#define Sign(...) OP(SIGN, __VA_ARGS__)
#define Sqrt(...) OP(SQRT, __VA_ARGS__)
#define Trunc(...) OP(TRUNC, __VA_ARGS__)

#define EXACT true, 1 << IR_REWRITE_ALL | 1 << IR_REWRITE_EXACT | 1 << IR_REWRITE_RECOVER
#define LOOSE false, 1 << IR_REWRITE_ALL
#define IDIOM false, 1 << IR_REWRITE_RECOVER /* how fxc spells something */
#define LOOSE_IDIOM false, 1 << IR_REWRITE_ALL | 1 << IR_REWRITE_RECOVER

static const Rule NEG_RULES[] = {
    {{Neg(A)}, A, EXACT},
    {{Select(A, J, K)}, Select(A, Neg(J), Neg(K)), EXACT},
};

static const Rule ABS_RULES[] = {
    {{A_IS(TRAIT_NOT_NEGATIVE)}, A, EXACT},
    {{A_IS(TRAIT_NOT_POSITIVE)}, Neg(A), EXACT},
    {{Neg(A)}, Abs(A), EXACT},
};

static const Rule SAT_RULES[] = {
    {{A_IS(TRAIT_NOT_NEGATIVE | TRAIT_AT_MOST_ONE)}, A, EXACT},
    {{A_IS(TRAIT_NOT_POSITIVE)}, ZERO, EXACT},
    {{Max(A, ZERO)}, Sat(A), EXACT},
    {{Min(A, ONE)}, Sat(A), EXACT},
};

static const Rule SIGN_RULES[] = {
    {{A_IS(TRAIT_NOT_NEGATIVE)}, Lt(ZERO, A), EXACT},
};

static const Rule FRAC_RULES[] = {
    {{A_IS(TRAIT_WHOLE)}, ZERO, LOOSE},
    {{Frac(A)}, Frac(A), LOOSE},
};

static const Rule FLOOR_RULES[] = {
    {{A_IS(TRAIT_WHOLE)}, A, EXACT},
    {{Add(A_IS(TRAIT_WHOLE), HALF)}, A, LOOSE},
};

static const Rule TRUNC_RULES[] = {
    {{A_IS(TRAIT_WHOLE)}, A, EXACT},
    {{A_IS(TRAIT_NOT_NEGATIVE)}, Floor(A), EXACT},
};

static const Rule RCP_RULES[] = {
    {{Sqrt(A)}, Rsq(A), EXACT},
    {{Rsq(A)}, Sqrt(A), LOOSE_IDIOM},
    {{Rcp(A)}, A, LOOSE},
    {{Div(A, B)}, Div(B, A), LOOSE},
    {{Exp2(A)}, Exp2(Neg(A)), LOOSE},
    {{Select(A, J, K)}, Select(A, Rcp(J), Rcp(K)), EXACT},
};

static const Rule RSQ_RULES[] = {
    {{Abs(A)}, Rsq(A), EXACT},
};

static const Rule SQRT_RULES[] = {
    {{Abs(A)}, Sqrt(A), EXACT},
    {{Mul(A, A)}, Abs(A), LOOSE},
};

static const Rule EXP2_RULES[] = {
    {{Log2(A)}, Abs(A), LOOSE},
    {{Mul(Log2(A), B)}, Pow(A, B), IDIOM},
};

static const Rule LOG2_RULES[] = {
    {{Abs(A)}, Log2(A), EXACT},
    {{Exp2(A)}, A, LOOSE},
};

static const Rule NOT_RULES[] = {
    {{Not(A)}, A, EXACT},
    {{Lt(A, B)}, Ge(A, B), EXACT},
    {{Ge(A, B)}, Lt(A, B), EXACT},
    {{Eq(A, B)}, Ne(A, B), EXACT},
    {{Ne(A, B)}, Eq(A, B), EXACT},
};

static const Rule GRADIENT_RULES[] = {
    {{A_IS(TRAIT_UNIFORM)}, ZERO, EXACT},
};

static const Rule ADD_RULES[] = {
    {{A, ZERO}, A, EXACT},
    {{A, Neg(A)}, ZERO, LOOSE},
    {{A, Neg(Frac(A))}, Floor(A), LOOSE_IDIOM},
    {{A, Neg(Floor(A))}, Frac(A), EXACT},
    {{Add(A, Neg(B)), B}, A, LOOSE},
    {{Add(A, B), Neg(B)}, A, LOOSE},
    {{Add(A, J), K}, Add(A, Add(J, K)), LOOSE},
    {{Neg(Add(A, J)), K}, Add(Neg(A), Add(K, Neg(J))), LOOSE},
    {{Add(X, U), V}, Add(A, Add(U, V)), LOOSE},
    {{Neg(Add(X, U)), V}, Add(Neg(A), Add(V, Neg(U))), LOOSE},
    {{Mul(X, U), Mul(X, V)}, Mul(A, Add(U, V)), LOOSE},
    {{Mul(X, U), X}, Mul(A, Add(U, ONE)), LOOSE},
    {{Add(Neg(X), U), Neg(X)}, Add(Mul(A, Neg(TWO)), U), LOOSE},
    {{Mul(Add(Neg(X), ONE), B), Mul(C, X)}, Add(Mul(A, Add(C, Neg(B))), B), LOOSE},
    {{Neg(BOOL_A), ONE}, Not(A), EXACT},
    {{Select(A, J, K), L}, Select(A, Add(J, L), Add(K, L)), EXACT},
    {{A, Frac(Neg(A))}, Neg(Floor(Neg(A))), IDIOM},
    {{Floor(A), And(Lt(A, ZERO), Lt(ZERO, Frac(A)))}, Trunc(A), IDIOM},
    {{Mul(BOOL_A, Add(B, Neg(C))), C}, Select(A, B, C), IDIOM},
    {{Mul(BOOL_A, Add(B, B)), Neg(B)}, Select(A, B, Neg(B)), IDIOM},
    {{Lt(ZERO, A), Neg(Lt(A, ZERO))}, Sign(A), IDIOM},
    {{Lt(ZERO, A), Select(Ge(A, ZERO), ZERO, MINUS_ONE)}, Sign(A), IDIOM},
};

static const Rule MUL_RULES[] = {
    {{A, ZERO}, ZERO, EXACT},
    {{A, ONE}, A, EXACT},
    {{A, MINUS_ONE}, Neg(A), EXACT},
    {{Neg(A), Neg(B)}, Mul(A, B), EXACT},
    {{Neg(A), K}, Mul(A, Neg(K)), EXACT},
    {{Abs(A), Abs(A)}, Mul(A, A), EXACT},
    {{Sqrt(A), Sqrt(A)}, Abs(A), LOOSE},
    {{Mul(A, J), K}, Mul(A, Mul(J, K)), LOOSE},
    {{Mul(X, U), V}, Mul(A, Mul(U, V)), LOOSE},
    {{Neg(Mul(X, U)), V}, Mul(A, Mul(Neg(U), V)), LOOSE},
    {{Add(X, U), K}, Add(Mul(A, K), Mul(U, K)), LOOSE},
    {{Select(A, J, K), L}, Select(A, Mul(J, L), Mul(K, L)), EXACT},
    {{BOOL_A, BOOL_B}, And(A, B), IDIOM},
};

static const Rule DIV_RULES[] = {
    {{A, ONE}, A, EXACT},
    {{A, TWO}, Mul(A, HALF), EXACT},
    {{ZERO, A}, ZERO, EXACT},
    {{ONE, A}, Rcp(A), EXACT},
    {{A, Sqrt(B)}, Mul(A, Rsq(B)), LOOSE},
    {{A, Rcp(B)}, Mul(A, B), LOOSE},
    {{X, U}, Mul(A, Rcp(U)), LOOSE},
    {{X, Select(B, U, V)}, Mul(A, Select(B, Rcp(U), Rcp(V))), LOOSE},
};

static const Rule MIN_RULES[] = {
    {{A, A}, A, EXACT},
    {{A_IS(TRAIT_NOT_NEGATIVE), ONE}, Sat(A), EXACT},
    {{Min(A, J), K}, Min(A, Min(J, K)), EXACT},
};

static const Rule MAX_RULES[] = {
    {{A, A}, A, EXACT},
    {{A, Neg(A)}, Abs(A), EXACT},
    {{A_IS(TRAIT_AT_MOST_ONE), ZERO}, Sat(A), EXACT},
    {{Max(A, J), K}, Max(A, Max(J, K)), EXACT},
};

static const Rule POW_RULES[] = {
    {{A, ZERO}, ONE, EXACT},
    {{A, ONE}, Abs(A), EXACT},
    {{A, TWO}, Mul(A, A), LOOSE},
    {{A, HALF}, Sqrt(A), LOOSE},
    {{A, MINUS_ONE}, Rcp(Abs(A)), LOOSE},
    {{Abs(A), B}, Pow(A, B), EXACT},
    {{Exp2(A), B}, Exp2(Mul(A, B)), LOOSE},
    {{K, B}, Exp2(Mul(B, Log2(K))), LOOSE},
};

static const Rule LT_RULES[] = {
    {{A, A}, ZERO, EXACT},
    {{ZERO, BOOL_A}, A, EXACT},
    {{Neg(A), ZERO}, Lt(ZERO, A), EXACT},
    {{Neg(A), A}, Lt(ZERO, A), EXACT},
    {{A, Neg(A)}, Lt(A, ZERO), EXACT},
    {{ZERO, Abs(A)}, Ne(A, ZERO), EXACT},
    {{Add(X, U), V}, Lt(A, Add(V, Neg(U))), LOOSE},
    {{V, Add(X, U)}, Lt(Add(V, Neg(U)), A), LOOSE},
    {{Select(A, J, K), L}, Select(A, Lt(J, L), Lt(K, L)), EXACT},
    {{L, Select(A, J, K)}, Select(A, Lt(L, J), Lt(L, K)), EXACT},
    {{ZERO, Add(BOOL_A, BOOL_B)}, Or(A, B), IDIOM},
    {{ZERO, Mul(A, A)}, Ne(A, ZERO), IDIOM},
    {{Add(A, Neg(B)), ZERO}, Lt(A, B), IDIOM},
    {{ZERO, Add(A, Neg(B))}, Lt(B, A), IDIOM},
    {{Add(A, K), ZERO}, Lt(A, Neg(K)), IDIOM},
    {{ZERO, Add(A, K)}, Lt(Neg(K), A), IDIOM},
};

static const Rule GE_RULES[] = {
    {{A, A}, ONE, EXACT},
    {{ZERO, BOOL_A}, Not(A), EXACT},
    {{Neg(A), ZERO}, Ge(ZERO, A), EXACT},
    {{Neg(A), A}, Ge(ZERO, A), EXACT},
    {{A, Neg(A)}, Ge(A, ZERO), EXACT},
    {{ZERO, Abs(A)}, Eq(A, ZERO), EXACT},
    {{Add(X, U), V}, Ge(A, Add(V, Neg(U))), LOOSE},
    {{V, Add(X, U)}, Ge(Add(V, Neg(U)), A), LOOSE},
    {{Select(A, J, K), L}, Select(A, Ge(J, L), Ge(K, L)), EXACT},
    {{L, Select(A, J, K)}, Select(A, Ge(L, J), Ge(L, K)), EXACT},
    {{ZERO, Add(BOOL_A, BOOL_B)}, Not(Or(A, B)), IDIOM},
    {{ZERO, Mul(A, A)}, Eq(A, ZERO), IDIOM},
    {{Add(A, Neg(B)), ZERO}, Ge(A, B), IDIOM},
    {{ZERO, Add(A, Neg(B))}, Ge(B, A), IDIOM},
    {{Add(A, K), ZERO}, Ge(A, Neg(K)), IDIOM},
    {{ZERO, Add(A, K)}, Ge(Neg(K), A), IDIOM},
};

static const Rule EQ_RULES[] = {
    {{A, A}, ONE, EXACT},
    {{BOOL_A, ZERO}, Not(A), EXACT},
    {{BOOL_A, ONE}, A, EXACT},
    {{A_IS(TRAIT_NOT_NEGATIVE), ZERO}, Ge(ZERO, A), EXACT},
    {{Neg(A), A}, Eq(A, ZERO), EXACT},
    {{Select(A, J, K), L}, Select(A, Eq(J, L), Eq(K, L)), EXACT},
    {{Add(A, Neg(B)), ZERO}, Eq(A, B), IDIOM},
    {{Add(A, K), ZERO}, Eq(A, Neg(K)), IDIOM},
};

static const Rule NE_RULES[] = {
    {{A, A}, ZERO, EXACT},
    {{BOOL_A, ZERO}, A, EXACT},
    {{BOOL_A, ONE}, Not(A), EXACT},
    {{A_IS(TRAIT_NOT_NEGATIVE), ZERO}, Lt(ZERO, A), EXACT},
    {{Neg(A), A}, Ne(A, ZERO), EXACT},
    {{Select(A, J, K), L}, Select(A, Ne(J, L), Ne(K, L)), EXACT},
    {{Add(A, Neg(B)), ZERO}, Ne(A, B), IDIOM},
    {{Add(A, K), ZERO}, Ne(A, Neg(K)), IDIOM},
};

static const Rule AND_RULES[] = {
    {{A, ONE}, A, EXACT},
    {{A, A}, A, EXACT},
    {{A, Not(A)}, ZERO, EXACT},
    {{A, And(A, B)}, And(A, B), EXACT},
    {{A, Or(A, B)}, A, EXACT},
    {{A, Or(Not(A), B)}, And(A, B), EXACT},
    {{Not(A), Not(B)}, Not(Or(A, B)), EXACT},
};

static const Rule OR_RULES[] = {
    {{A, ZERO}, A, EXACT},
    {{A, A}, A, EXACT},
    {{A, Not(A)}, ONE, EXACT},
    {{A, Or(A, B)}, Or(A, B), EXACT},
    {{A, And(A, B)}, A, EXACT},
    {{A, And(Not(A), B)}, Or(A, B), EXACT},
    {{Lt(A, B), Ge(A, B)}, ONE, EXACT},
    {{Lt(A, B), And(Ge(A, B), C)}, Or(Lt(A, B), C), EXACT},
    {{Ge(A, B), And(Lt(A, B), C)}, Or(Ge(A, B), C), EXACT},
};

/* A select tests the positive form of a condition, so that a condition and its opposite share one comparison. */
static const Rule SELECT_RULES[] = {
    {{A, B, B}, B, EXACT},
    {{A, B, UNDEFINED}, B, EXACT},
    {{A, UNDEFINED, B}, B, EXACT},
    {{A, ONE, ZERO}, A, EXACT},
    {{A, ZERO, ONE}, Not(A), EXACT},
    {{Not(A), B, C}, Select(A, C, B), EXACT},
    {{Lt(A, B), C, D}, Select(Ge(A, B), D, C), EXACT},
    {{Ne(A, B), C, D}, Select(Eq(A, B), D, C), EXACT},
    {{A, Select(A, B, C), D}, Select(A, B, D), EXACT},
    {{A, D, Select(A, B, C)}, Select(A, D, C), EXACT},
    {{Ge(A, B), A, B}, Max(A, B), EXACT},
    {{Ge(A, B), B, A}, Min(A, B), EXACT},
    {{Ge(A, ZERO), A, Neg(A)}, Abs(A), EXACT},
    {{Ge(ZERO, A), Neg(A), A}, Abs(A), EXACT},
    {{A, BOOL_B, ZERO}, And(A, B), EXACT},
    {{A, ZERO, BOOL_B}, And(Not(A), B), EXACT},
    {{A, ONE, BOOL_B}, Or(A, B), EXACT},
    {{A, BOOL_B, ONE}, Or(Not(A), B), EXACT},
    {{A, A, B}, Select(A, ONE, B), EXACT},
    {{A, B, A}, Select(A, B, ZERO), EXACT},
};

#define RULES(op) [IR_##op] = {op##_RULES, COUNT_OF(op##_RULES)}

const RuleList IR_RULES[IR_OP_COUNT] = {
    RULES(NEG), RULES(ABS), RULES(SAT), RULES(SIGN), RULES(FRAC), RULES(FLOOR), RULES(TRUNC), RULES(RCP), RULES(RSQ),
    RULES(SQRT), RULES(EXP2), RULES(LOG2), RULES(NOT), RULES(ADD), RULES(MUL), RULES(DIV), RULES(MIN), RULES(MAX),
    RULES(POW), RULES(LT), RULES(GE), RULES(EQ), RULES(NE), RULES(AND), RULES(OR), RULES(SELECT),
    [IR_DDX] = {GRADIENT_RULES, COUNT_OF(GRADIENT_RULES)},
    [IR_DDY] = {GRADIENT_RULES, COUNT_OF(GRADIENT_RULES)},
};
/* clang-format on */
