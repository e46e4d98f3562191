/* Lowering: trees become IR, one program at a time.
 *
 * Calls are inlined, and a value is a flat list of lanes that is never changed once it is made. A variable that nothing
 * assigns is only a name for such a list, or for a part of a parameter. */
#ifndef HLSL_LOWER_H
#define HLSL_LOWER_H

#include "hlsl/codes.h"
#include "hlsl/tree.h"

/* Of expressions, statements and calls within each other; and of the work on one program, in components. */
enum { MAX_LOWERING_DEPTH = 1000, MAX_LOWERING_WORK = 1 << 25 };

enum { STEPS_PER_VALUE = 2, STEPS_PER_LOWERED_NODE = 8 };

/* An error that counts only if the finished shader still depends on it, as with a variable that is read unset. It
 * stands in the IR as the device state of the same number. */
typedef struct Fault {
    SourcePos pos;
    int code;
    const char *before, *name, *after; /* the message */
} Fault;

typedef struct Frame Frame;
typedef struct Watcher Watcher;

/* A condition, and the arm of it that is being built. */
typedef struct Known Known;
struct Known {
    IrLane condition;
    bool holds;
    const Known *outer;
};

struct Lowerer {
    Unit *unit;
    Job *job;
    Arena *arena;
    IrBuilder *builder;
    IrLane undefined;
    Frame *frame; /* of the function that is being inlined */
    const Known *known;
    Watcher *watcher; /* null unless a Watch is being built */
    LIST(Fault) faults;
    int depth, work;
};

/* ---- lower_program.c ---- */

/* For a static that is not literal, or a uniform that is written: each program that reaches it gets its own. */
void give_place_in_programs(Unit *unit, Variable *variable);

/* Starts a program in the unit's work arena, which ends any earlier one. It sets up the globals that `uses` reach. */
Lowerer *begin_program(Unit *unit, efg_stage stage, Uses *uses, SourcePos pos);

/* Likewise for a pixel shader whose variables are watched. */
Lowerer *begin_watched_program(Unit *unit, Uses *uses, SourcePos pos);

/* Reports the faults that a finished program depends on. */
void report_faults(Lowerer *lowerer, const IrShader *program);

IrLane make_fault(Lowerer *lowerer, Fault fault);

/* The components of a literal expression, as `type`, in the job's scratch. Null if they do not come out constant. */
const double *fold_expression(Unit *unit, const Expression *expression, const DataType *type);

_Noreturn void fail_too_much(Lowerer *lowerer);

/* Counts towards the job's work. */
static inline void spend_steps(Lowerer *lowerer, size_t steps)
{
    job_spend(lowerer->job, steps, lowerer->builder->pos);
}

static inline void spend_values(Lowerer *lowerer, int count)
{
    if ((lowerer->work += count) > MAX_LOWERING_WORK)
        fail_too_much(lowerer);
    spend_steps(lowerer, STEPS_PER_VALUE * (size_t)count);
}

static inline void visit_value(Lowerer *lowerer, const DataType *type, int offset, LeafVisitor *visit, void *data)
{
    visit_leaves(lowerer->job, lowerer->builder->pos, type, offset, visit, data);
}

/* Each step that can nest without bound calls this, and lowers `depth` again at its end. */
static inline void go_deeper(Lowerer *lowerer, SourcePos pos)
{
    lowerer->builder->pos = pos;
    if (++lowerer->depth > MAX_LOWERING_DEPTH || ++lowerer->work > MAX_LOWERING_WORK)
        fail_too_much(lowerer);
    spend_steps(lowerer, STEPS_PER_LOWERED_NODE);
}

static inline IrLane *new_lanes(Lowerer *lowerer, int count)
{
    spend_values(lowerer, count);
    return arena_take(lowerer->arena, (size_t)count * sizeof(IrLane));
}

IrLane *repeated_lane(Lowerer *lowerer, IrLane lane, int count);

/* `width` lanes, each `step` after the last. */
static inline IrVec gather(const IrLane *lanes, int width, int step)
{
    return (IrVec){
        {lanes[0], width > 1 ? lanes[step] : 0, width > 2 ? lanes[2 * step] : 0, width > 3 ? lanes[3 * step] : 0}};
}

static inline void scatter(IrLane *lanes, int width, int step, IrVec vec)
{
    for (int i = 0; i < width; i++)
        lanes[i * step] = vec.lanes[i];
}

/* ---- lower_path.c: where values are ---- */

typedef enum PathKind {
    PATH_NOWHERE,  /* a variable that is never set */
    PATH_LANES,    /* `lanes` */
    PATH_NUMBERS,  /* `numbers`; null for zeros */
    PATH_CELLS,    /* `cells`: for each component, its IrVariable times four, plus the lane */
    PATH_PARAMETER /* `parameter`, which is all numbers */
} PathKind;

typedef struct Step Step;

/* A part of a variable, before anything is read from it. */
struct Path {
    PathKind kind;
    int offset; /* of its first component, with each run-time index at 0 */
    union {
        const IrLane *lanes;
        const double *numbers;
        const uint32_t *cells;
        int parameter;
    };
    const Variable *variable; /* may be null */
    const Step *steps;        /* its run-time indices */
    bool has_picks;
    uint8_t picks[16]; /* of a swizzle: its components, from `offset` */
};

void find_path(Lowerer *lowerer, const Expression *expression, Path *path);

/* Components that were never set come out undefined. */
IrLane *read_as_it_is(Lowerer *lowerer, const Path *path, const DataType *type);

/* Here they are faults. */
const IrLane *read_path(Lowerer *lowerer, const Path *path, const DataType *type, SourcePos pos);

void write_path(Lowerer *lowerer, const Path *path, const DataType *type, const IrLane *lanes);

/* Assigns to an expression whose path has been found. It may be a constructor: float4(a, b) = c. */
void write_target(Lowerer *lowerer, const Expression *target, const Path *path, const IrLane *lanes);

/* New IR variables, with no values yet. `variable` may be null. */
Path *new_cells(Lowerer *lowerer, Variable *variable, const DataType *type);

Path *path_of_lanes(Lowerer *lowerer, const IrLane *lanes);

/* The value of an expression as `type`, in a form that later assignments do not touch. */
Path *capture_value(Lowerer *lowerer, const Expression *expression, const DataType *type);

/* Gives a variable its home and its first value. `value` may be null, and is the variable's to keep. */
void bind_variable(Lowerer *lowerer, Variable *variable, Path *value);

/* Where a parameter of the effect is read from, for all programs. */
const Path *parameter_path(Unit *unit, int parameter, const DataType *type);

/* ---- lower_expression.c ---- */

const IrLane *lower_value(Lowerer *lowerer, const Expression *expression);
const IrLane *convert_lanes(Lowerer *lowerer, const IrLane *lanes, const DataType *from, const DataType *to);

static inline const IrLane *lower_as(Lowerer *lowerer, const Expression *expression, const DataType *type)
{
    const IrLane *lanes = lower_value(lowerer, expression);
    return expression->type == type ? lanes : convert_lanes(lowerer, lanes, expression->type, type);
}

/* An index as a whole number. */
IrLane lower_index(Lowerer *lowerer, const Expression *index);

/* How lanewise work on a value is split: a vector is one piece, and a matrix its rows or its columns. */
typedef struct Pieces {
    int count, width, step, stride;
} Pieces;

/* Follows the registers that the operands came in. */
Pieces split_value(const IrShader *shader, const DataType *type, const IrLane *const *operands, int operand_count);

/* ---- lower_statement.c ---- */

const IrLane *lower_call(Lowerer *lowerer, const Expression *call);

/* Builds the body of a function whose parameters are bound, and gives its result. */
const IrLane *lower_body(Lowerer *lowerer, Function *function, SourcePos call);

/* The one whose body is being built; null if none. */
const Function *current_function(const Lowerer *lowerer);

/* Drops the pixel if any lane is below zero. */
void lower_kill(Lowerer *lowerer, IrVec value);

/* ---- lower_entry.c ---- */

/* The shader that a LITERAL_COMPILE stands for; null after an error. Each distinct one is lowered once. */
const Shader *lower_shader(Unit *unit, Literal *compile);

/* ---- watch.c ---- */

Watcher *new_watcher(Arena *arena);

/* A variable comes into being; `value` may be null. */
void watch_variable(Lowerer *lowerer, const Variable *variable, const Path *value);

/* One of its components is assigned, where `condition` holds if there is one. `variable` may be null. */
void watch_component(Lowerer *lowerer, const Variable *variable, int component, IrLane value, IrLane condition);

/* The function's parameters have been bound. */
void watch_call(Lowerer *lowerer, const Function *function);

/* Ends the program. */
void finish_watch(Lowerer *lowerer, Watch *watch);

/* ---- build_effect.c and build_state.c ---- */

void add_uniforms(Unit *unit);
void add_techniques(Unit *unit);

/* Makes the effect's object what `value` says, which is NO_OBJECT or a literal's number. */
void fill_object(Unit *unit, int object, int value);

Assignments build_states(Unit *unit, const StateSettings *settings);

Word to_word(double number, efg_type base);

/* The sampler parameter `sampler+texture`, as an object; it is added if it is new. */
int paired_sampler(Unit *unit, int sampler, int texture);

const char *lasting_text(Unit *unit, const Name *name);

#endif
