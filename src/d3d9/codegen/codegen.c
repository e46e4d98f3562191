/* The pipeline, and the other strategies to try when a shader does not fit. */
#include "d3d9/codegen/codegen.h"

#include "d3d9/codegen/passes.h"
#include "d3d9/shader/codes.h"
#include "d3d9/shader/validate.h"

typedef struct Request {
    Job *job;
    Arena *arena;
    const Shader *shader;
    CodegenOptions options;
    int effort; /* the nodes and the IR instructions of all attempts so far */
} Request;

typedef struct Attempt {
    Strategy strategy;
    BytecodeProgram program; /* lasts until the next attempt */
    Refusal refusal;
    Verdict verdict; /* if there is no refusal */
} Attempt;

enum { LONG_REACH = 96, USUAL_REACH = 24, SHORT_REACH = 6 };

/* Past this, no other strategy or profile is tried. */
enum { MOST_EFFORT = MAX_NODES };

/* After the first, they spare slots, then constants, then temporaries and dependent reads. */
static const Strategy STRATEGIES[] = {
    {ORDER_UNCHANGED, USUAL_REACH, .spares_reads = true},
    {ORDER_UNCHANGED, LONG_REACH, .spares_reads = true, .terse = true},
    {ORDER_OF_DEMAND, USUAL_REACH, .spares_reads = true, .terse = true, .compact = true},
    {ORDER_OF_SOURCE, SHORT_REACH, .spares_reads = true, .terse = true},
    {ORDER_OF_DEMAND, 0, .spares_reads = true, .terse = true},
    {ORDER_OF_SOURCE, 0, .widest_first = true, .terse = true, .compact = true},
    {ORDER_OF_DEMAND, 0, .widest_first = true, .terse = true, .compact = true},
    {ORDER_OF_SOURCE, SHORT_REACH, .spares_reads = true, .terse = true, .no_preshader = true},
    {ORDER_OF_SOURCE, SHORT_REACH, .spares_reads = true, .terse = true, .flat = true},
};

static IrTarget target_of(const Request *request, Strategy strategy)
{
    enum { MOST_FLATTENED = 1 << 16 };
    FlowPreference flow = request->options.flow;
    int cost = flow == FLOW_PREFER ? -1 : flow == FLOW_AVOID ? MOST_FLATTENED : 0;
    return (IrTarget){.rewrites = strategy.unoptimized ? IR_REWRITE_NONE : IR_REWRITE_ALL,
                      .no_branches = strategy.flat,
                      .no_loops = strategy.flat,
                      .flatten_cost = cost,
                      .unroll_cost = cost};
}

static Graph *create_graph(const Request *request, Profile profile, Strategy strategy)
{
    Graph *graph = NEW(request->arena, Graph);
    *graph = (Graph){request->job,
                     request->arena,
                     request->shader,
                     profile,
                     profile_limits(profile),
                     strategy,
                     .ends = {.previous = &graph->ends, .next = &graph->ends, .segment = -1, .group = -1},
                     .table_rows = {.arena = request->arena},
                     .uniforms = ir_builder(request->job, request->arena, shader_stage(request->shader))};
    graph->uniforms->rewrites = IR_REWRITE_NONE;
    graph->zero = literal_value(graph, 0);
    graph->one = literal_value(graph, 1);
    graph->strategy.spares_reads &= graph->limits->dependent_reads != UNLIMITED;
    return graph;
}

/* Packing gives an instruction four results at most, so it need not be tried on what no profile could hold. */
static void refuse_if_endless(Graph *graph)
{
    int most = profile_limits(PROFILE_PS_3_0)->slots, results = 0;
    if (graph->node_count <= 4 * most)
        return;
    EACH_NODE (node, graph)
        results += node->opcode != OP_MOV && node->opcode != OP_NOP;
    if (results > 4 * most)
        graph_refuse_need(graph, most, "instruction slots", graph->limits->slots);
}

/* Leaves the program empty if the graph is refused on the way. */
static BytecodeProgram run_passes(Graph *graph, const IrShader *shader)
{
    select_nodes(graph, shader);
    if (graph->refusal.text)
        return (BytecodeProgram){0};
    fuse_nodes(graph);
    refuse_if_endless(graph);
    if (graph->refusal.text)
        return (BytecodeProgram){0};
    schedule_nodes(graph);
    gather_operands(graph);
    pack_nodes(graph);
    fuse_normals(graph);
    allocate_registers(graph);
    return graph->refusal.text ? (BytecodeProgram){0} : write_program(graph);
}

static const char *lasting(Job *job, const char *text)
{
    return text ? arena_string(&job->scratch, text, strlen(text)) : NULL;
}

static Attempt attempt(Request *request, Profile profile, Strategy strategy)
{
    arena_reset(request->arena);
    Graph *graph = create_graph(request, profile, strategy);
    const IrShader *shader = fit_control_flow(graph, target_of(request, strategy));
    Attempt result = {strategy, .program = run_passes(graph, shader)};
    result.refusal = graph->refusal;
    if (!result.refusal.text)
        result.verdict = program_validate(graph->arena, &result.program, graph->limits);
    result.refusal.text = lasting(request->job, result.refusal.text);
    result.verdict.text = lasting(request->job, result.verdict.text);
    request->effort += graph->node_count + (int)shader->count;
    return result;
}

static bool fits(const Attempt *attempt)
{
    return !attempt->refusal.text && attempt->verdict.kind == VERDICT_VALID;
}

/* Whether it could be written, if limits did not count. */
static bool runs(const Attempt *attempt)
{
    return !attempt->refusal.text && attempt->verdict.kind != VERDICT_ILLEGAL;
}

static bool is_nearer(const Attempt *a, const Attempt *b)
{
    if (!runs(a) || !runs(b))
        return runs(a);
    return (int64_t)a->verdict.count * b->verdict.limit < (int64_t)b->verdict.count * a->verdict.limit;
}

/* The first attempt that fits, or else the one that comes nearest. */
static Attempt best_attempt(Request *request, Profile profile)
{
    enum { HOPELESS = 3 }; /* times the profile's slots */
    Attempt best = {0};
    for (int i = 0; i < COUNT_OF(STRATEGIES) && (i == 0 || request->effort < MOST_EFFORT); i++) {
        Strategy strategy = STRATEGIES[i];
        strategy.no_preshader |= request->options.no_preshader;
        strategy.unoptimized = request->options.unoptimized;
        Attempt next = attempt(request, profile, strategy);
        if (fits(&next))
            return next;
        if (i == 0 || is_nearer(&next, &best))
            best = next;
        if (runs(&next) && program_count_slots(&next.program).total > HOPELESS * profile_limits(profile)->slots)
            break;
    }
    return best;
}

static const char *advice(Request *request)
{
    for (Profile profile = profile_after(request->shader->profile); profile && request->effort < MOST_EFFORT;
         profile = profile_after(profile)) {
        Attempt larger = best_attempt(request, profile);
        if (fits(&larger))
            return arena_format(request->arena, "; it would compile as %s", PROFILE_INFO[profile].spelling);
    }
    return "";
}

static _Noreturn void report(Request *request, const Attempt *failed)
{
    const Shader *shader = request->shader;
    const Verdict *verdict = &failed->verdict;
    const char *name = shader->entry ? shader->entry : "this shader", *profile = PROFILE_INFO[shader->profile].spelling;
    const char *remedy = advice(request);
    if (failed->refusal.text)
        job_fail(request->job, failed->refusal.pos, failed->refusal.code, "%s%s", failed->refusal.text, remedy);
    if (verdict->kind == VERDICT_OVER_LIMIT)
        job_fail(request->job, shader->pos, CODE_SHADER_OVER_LIMIT, "%s needs %d %s, and %s has %d%s", name,
                 verdict->count, verdict->text, profile, verdict->limit, remedy);
    job_fail(request->job, verdict->pos ? verdict->pos : shader->pos, CODE_ILLEGAL_SHADER,
             "%s is not legal in %s: %s%s", name, profile, verdict->text, remedy);
}

void codegen_shader(Job *job, Arena *work, Buffer *bytes, const Shader *shader, const CodegenOptions *options)
{
    Request request = {job, work, shader, *options, 0};
    Attempt result = best_attempt(&request, shader->profile);
    if (!fits(&result) && !(runs(&result) && options->no_validation))
        report(&request, &result);
    if (!fits(&result))
        result = attempt(&request, shader->profile, result.strategy);
    program_encode(bytes, &result.program);
}
