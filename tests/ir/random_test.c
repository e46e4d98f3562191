/* Random programs of variables, ifs and loops. Each is run directly as a tree, which is the expected value, and then
 * as IR: as built, cloned, and optimised for each kind of target. Numbers stay small multiples of a quarter, so that
 * no rewrite can change a rounding. */
#include "ir/running.h"

#include <math.h>

enum { VARIABLES = 4, PROGRAMS = 1500, RUNS = 6, MOST_ROUNDS = 4, BOUND = 8, ZERO_SLOT = RUN_SLOTS - 1 };

typedef enum Kind { ASSIGN, BRANCH, REPEAT, LEAVE, DISCARD } Kind;
typedef enum Source { OF_VARIABLE, OF_INPUT, OF_SLOT, OF_NUMBER, OF_OP, OF_PICK, OF_ARRAY, OF_SAMPLE } Source;

typedef struct Node Node;

struct Node {
    Source source;
    IrOp op;
    int index, component;
    const Node *args[3];
};

typedef struct Statement Statement;

struct Statement {
    Kind kind;
    int variable, mask, rounds;
    IrHint hint;
    const Node *values[4];
    const Statement *blocks[2], *next;
};

typedef struct Maker {
    Arena *arena;
    uint64_t seed;
} Maker;

static int roll(Maker *maker, int sides)
{
    return random_below(&maker->seed, sides);
}

static const Node *make_number(Maker *maker, int depth);

static const Node *make_bool(Maker *maker, int depth)
{
    static const IrOp OPS[] = {IR_LT, IR_GE, IR_EQ, IR_NE, IR_LT, IR_GE, IR_AND, IR_OR, IR_NOT};
    Node *node = NEW(maker->arena, Node);
    *node = (Node){OF_OP, .op = OPS[roll(maker, depth > 0 ? COUNT_OF(OPS) : 4)]};
    bool logic = node->op == IR_AND || node->op == IR_OR || node->op == IR_NOT;
    for (int i = 0; i < IR_OP_INFO[node->op].arg_count; i++)
        node->args[i] = logic ? make_bool(maker, depth - 1) : make_number(maker, depth - 1);
    return node;
}

static const Node *make_number(Maker *maker, int depth)
{
    static const IrOp OPS[] = {IR_NEG, IR_ABS, IR_SAT, IR_SIGN, IR_FRAC, IR_FLOOR, IR_TRUNC, IR_ADD,
                               IR_ADD, IR_ADD, IR_MUL, IR_MUL,  IR_MIN,  IR_MAX,   IR_SELECT};
    static const Source SOURCES[] = {OF_VARIABLE, OF_VARIABLE, OF_VARIABLE, OF_INPUT, OF_SLOT,  OF_NUMBER,
                                     OF_NUMBER,   OF_OP,       OF_OP,       OF_OP,    OF_OP,    OF_OP,
                                     OF_OP,       OF_OP,       OF_OP,       OF_PICK,  OF_ARRAY, OF_SAMPLE};
    if (depth > 0 && !roll(maker, 12))
        return make_bool(maker, depth - 1);
    Node *node = NEW(maker->arena, Node);
    *node = (Node){SOURCES[roll(maker, depth > 0 ? COUNT_OF(SOURCES) : 7)], OPS[roll(maker, COUNT_OF(OPS))],
                   roll(maker, VARIABLES), .component = roll(maker, 4)};
    int count = node->source == OF_OP ? IR_OP_INFO[node->op].arg_count : node->source > OF_OP;
    for (int i = 0; i < count; i++)
        node->args[i] = count == 3 && i == 0 ? make_bool(maker, depth - 1) : make_number(maker, depth - 1);
    return node;
}

static const Statement *make_block(Maker *maker, int depth, bool in_loop)
{
    static const Kind KINDS[] = {ASSIGN,  ASSIGN, ASSIGN, ASSIGN, ASSIGN, LEAVE,
                                 DISCARD, BRANCH, BRANCH, BRANCH, REPEAT, REPEAT};
    const Statement *first = NULL;
    for (int count = roll(maker, 4) + (depth == 3); count; count--) {
        Statement *statement = NEW(maker->arena, Statement);
        *statement = (Statement){KINDS[roll(maker, depth ? COUNT_OF(KINDS) : 7)],
                                 roll(maker, VARIABLES),
                                 1 + roll(maker, 15),
                                 roll(maker, MOST_ROUNDS + 1),
                                 roll(maker, 3),
                                 .next = first};
        if ((statement->kind == LEAVE && !in_loop) || (statement->kind == DISCARD && roll(maker, 4)))
            statement->kind = ASSIGN;
        for (int i = 0; i < 4; i++)
            statement->values[i] = statement->kind == BRANCH ? make_bool(maker, 1) : make_number(maker, 2);
        for (int i = 0; i < (statement->kind == BRANCH ? 2 : statement->kind == REPEAT); i++)
            statement->blocks[i] = make_block(maker, depth - 1, in_loop || statement->kind == REPEAT);
        first = statement;
    }
    return first;
}

/* ---- Running the tree ---- */

typedef struct World {
    Run run;
    double variables[VARIABLES][4];
} World;

static double tame(double value)
{
    return floor(MIN(MAX(value, -BOUND), BOUND) * 4) * 0.25;
}

static int as_index(double value)
{
    return (int)floor(MIN(fabs(value), 3));
}

static double run_node(const World *world, const Node *node)
{
    double args[3] = {0};
    for (int i = 0; i < 3 && node->args[i]; i++)
        args[i] = run_node(world, node->args[i]);
    switch (node->source) {
    case OF_VARIABLE:
        return world->variables[node->index][node->component];
    case OF_INPUT:
        return world->run.inputs[node->index][node->component];
    case OF_SLOT:
        return world->run.slots[node->index][node->component];
    case OF_NUMBER:
        return (node->index + node->component - 2) * 0.5;
    case OF_PICK:
        return world->variables[as_index(args[0])][node->component];
    case OF_ARRAY:
        return world->run.slots[node->index + as_index(args[0])][node->component];
    case OF_SAMPLE:
        return args[0] + node->index + node->component;
    default:
        return ir_compute(node->op, args[0], args[1], args[2]);
    }
}

/* Returns true if the block left its loop. A loop counts in the last lane of its variable, and also by itself. */
static bool run_block(World *world, const Statement *statement)
{
    for (; statement; statement = statement->next) {
        double values[4], *variable = world->variables[statement->variable];
        for (int i = 0; i < 4; i++)
            values[i] = run_node(world, statement->values[i]);
        if (statement->kind == LEAVE || (statement->kind == BRANCH && run_block(world, statement->blocks[!values[0]])))
            return true;
        if (statement->kind == DISCARD && values[0] < 0)
            world->run.outcome = IR_KILLED;
        for (int i = 0; i < 4 && statement->kind == ASSIGN; i++)
            if (statement->mask >> i & 1)
                variable[i] = tame(values[i]);
        for (int round = 0; statement->kind == REPEAT && round < statement->rounds; round++) {
            variable[3] = round;
            if (run_block(world, statement->blocks[0]))
                break;
        }
    }
    return false;
}

/* ---- Building the tree. Its variables are the builder's first. ---- */

static IrVec build_index(IrBuilder *builder, IrVec value)
{
    return ir_unary(builder, IR_FLOOR,
                    ir_binary(builder, IR_MIN, ir_unary(builder, IR_ABS, value), ir_number(builder, 3)));
}

static IrLane build_node(IrBuilder *builder, const Node *node)
{
    IrVec args[3] = {{{0}}}, all[VARIABLES];
    for (int i = 0; i < 3 && node->args[i]; i++)
        args[i] = ir_scalar(build_node(builder, node->args[i]));
    switch (node->source) {
    case OF_VARIABLE:
        return ir_load(builder, (IrVariable)node->index).lanes[node->component];
    case OF_INPUT:
        return test_input(builder, node->index).lanes[node->component];
    case OF_SLOT:
        return test_slot(builder, node->index, 0).lanes[node->component];
    case OF_NUMBER:
        return ir_constant(builder, (node->index + node->component - 2) * 0.5);
    case OF_PICK:
        for (IrVariable i = 0; i < VARIABLES; i++)
            all[i] = ir_load(builder, i);
        return ir_pick(builder, build_index(builder, args[0]).lanes[0], all, VARIABLES).lanes[node->component];
    case OF_ARRAY:
        return test_slot(builder, node->index, build_index(builder, args[0]).lanes[0]).lanes[node->component];
    case OF_SAMPLE:
        args[1] = ir_swizzle(args[0], "xx");
        args[0] = ir_number(builder, node->index);
        return ir_sample(builder, IR_SAMPLE, EFG_TEXTURE_2D, args).lanes[node->component];
    default:
        return ir_lanewise(builder, node->op, args).lanes[0];
    }
}

static void build_assignment(IrBuilder *builder, const Statement *statement, IrVec value)
{
    value = ir_binary(builder, IR_MIN, ir_binary(builder, IR_MAX, value, ir_number(builder, -BOUND)),
                      ir_number(builder, BOUND));
    value = ir_mul(builder, ir_unary(builder, IR_FLOOR, ir_mul(builder, value, ir_number(builder, 4))),
                   ir_number(builder, 0.25));
    for (int i = 0; i < 4; i++)
        if (!(statement->mask >> i & 1))
            value.lanes[i] = 0;
    ir_store(builder, (IrVariable)statement->variable, value);
}

static void build_block(IrBuilder *builder, const Statement *statement);

static void build_loop(IrBuilder *builder, const Statement *statement)
{
    bool limited = statement->rounds && statement->mask % 4 == 0; /* by max_rounds, in place of a break */
    IrVariable counter = ir_variable(builder, 1, "round");
    ir_store(builder, counter, ir_number(builder, 0));
    ir_loop(builder, statement->hint, limited ? statement->rounds : 0);
    IrVec round = ir_load(builder, counter);
    IrVec bound = ir_number(builder, statement->rounds);
    if (statement->mask % 4 == 1) /* a bound that the optimiser cannot know */
        bound = ir_add(builder, bound, ir_swizzle(test_slot(builder, ZERO_SLOT, 0), "x"));
    if (!limited)
        ir_break_if(builder, ir_binary(builder, IR_GE, round, bound).lanes[0]);
    ir_store(builder, (IrVariable)statement->variable, (IrVec){{0, 0, 0, round.lanes[0]}});
    build_block(builder, statement->blocks[0]);
    ir_store(builder, counter, ir_add(builder, round, ir_number(builder, 1)));
    ir_end_loop(builder);
}

static void build_block(IrBuilder *builder, const Statement *statement)
{
    for (; statement; statement = statement->next) {
        IrVec value;
        for (int i = 0; i < 4; i++)
            value.lanes[i] = build_node(builder, statement->values[i]);
        if (statement->kind == ASSIGN) {
            build_assignment(builder, statement, value);
        } else if (statement->kind == BRANCH) {
            ir_if(builder, value.lanes[0], statement->hint);
            build_block(builder, statement->blocks[0]);
            ir_else(builder);
            build_block(builder, statement->blocks[1]);
            ir_end_if(builder);
        } else if (statement->kind == REPEAT) {
            build_loop(builder, statement);
        } else if (statement->kind == LEAVE) {
            ir_break(builder);
        } else {
            ir_kill(builder, ir_swizzle(value, "x"));
        }
    }
}

static const IrShader *build_program(Job *job, const Statement *program, IrRewrites rewrites)
{
    IrBuilder *builder = ir_builder(job, &job->scratch, EFG_STAGE_PIXEL);
    builder->rewrites = rewrites;
    for (int i = 0; i < VARIABLES; i++)
        ir_store(builder, ir_variable(builder, 4, NULL),
                 i % 2 ? test_input(builder, i) : ir_splat(ir_constant(builder, i), 4));
    build_block(builder, program);
    for (int i = 0; i < VARIABLES - 1; i++)
        test_output(builder, i, ir_load(builder, (IrVariable)i));
    return builder->shader;
}

/* ---- Comparing ---- */

static void compare(Job *job, const Statement *program, const IrShader *shader, uint64_t seed, const char *what)
{
    ir_validate(job, shader, what);
    for (int try = 0; try < RUNS; try++) {
        World world = {0};
        for (int i = 0; i < 4; i++) {
            for (int slot = 0; slot < RUN_SLOTS; slot++) {
                world.run.slots[slot][i] = slot == ZERO_SLOT ? 0 : tame(random_between(&seed, -2, 3));
                world.run.inputs[slot % RUN_INPUTS][i] = tame(random_between(&seed, -2, 3));
            }
            for (int variable = 0; variable < VARIABLES; variable++)
                world.variables[variable][i] = variable % 2 ? world.run.inputs[variable][i] : variable;
        }
        Run run = world.run;
        run_block(&world, program);
        run_shader(job, shader, &run);
        bool same = run.outcome == world.run.outcome;
        for (int i = 0; i < 4 * (VARIABLES - 1) && run.outcome == IR_FINISHED; i++)
            same &= run.outputs[i / 4][i % 4] == world.variables[i / 4][i % 4];
        if (!same)
            job_fail(job, 0, CODE_INTERNAL, "%s differs:\n%s", what, shader_text(job, shader));
    }
}

static void check_program(Job *job, void *data)
{
    static const IrTarget TARGETS[] = {
        {0},
        {.no_branches = true, .no_loops = true},
        {.no_branches = true, .unroll_cost = -1},
        {.no_varying_branches = true, .no_varying_loops = true, .no_relative_reads = true},
        {IR_REWRITE_NONE, .flatten_cost = -1, .unroll_cost = -1},
    };
    uint64_t seed = *(const uint64_t *)data;
    const Statement *program = make_block(&(Maker){&job->scratch, seed}, 3, false);
    const IrShader *built = build_program(job, program, (IrRewrites)(seed % 3));
    compare(job, program, built, seed, arena_format(&job->scratch, "program %d as built", (int)seed));
    for (int i = 0; i < COUNT_OF(TARGETS); i++) {
        const IrShader *optimised = ir_optimize(job, &job->scratch, built, &TARGETS[i]);
        const IrShader *clone = ir_clone(&job->scratch, optimised);
        assert_true(ir_identical(optimised, clone) && ir_hash(optimised) == ir_hash(clone));
        assert_false(TARGETS[i].no_branches && !count_ops(clone, IR_LOOP) && count_ops(clone, IR_IF));
        compare(job, program, clone, seed, arena_format(&job->scratch, "program %d for target %d", (int)seed, i));
    }
}

TEST(random_programs_keep_their_meaning)
{
    for (uint64_t seed = 0; seed < PROGRAMS; seed++)
        assert_job_succeeds(check_program, &seed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_programs_keep_their_meaning)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
