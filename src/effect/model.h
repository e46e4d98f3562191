/* An effect as plain data. Source and binaries both become this, and nothing later knows which it was.
 *
 * A front end fills one in inside a job, in the job's result arena. After effect_seal it never changes, so any number
 * of threads and instances may share it. */
#ifndef EFFECT_MODEL_H
#define EFFECT_MODEL_H

#include "effect/profile.h"
#include "effect/type.h"
#include "ir/passes.h"

typedef struct efg_effect Effect;
typedef struct efg_shader Shader;
typedef struct Parameter Parameter;

/* One component. Its type says which field holds; a bool is an int of 0 or 1. */
typedef union Word {
    float real;
    int32_t whole;
} Word;

enum { NO_PARAMETER = -1, NO_OBJECT = -1 };

/* ---- States ---- */

typedef enum ValueKind {
    VALUE_NUMBERS,    /* `numbers`, of `type` */
    VALUE_PARAMETER,  /* the numbers of `parameter`, whole: AlphaRef = (Cutoff) */
    VALUE_EXPRESSION, /* numbers of `type`, which `program` computes from parameters */
    VALUE_OBJECT,   /* `object`: NO_OBJECT for NULL; one of `parameter`; or, with NO_PARAMETER, one written in place */
    VALUE_SELECTION /* the element of the array of objects `parameter` whose index `program` computes */
} ValueKind;

typedef struct StateValue {
    ValueKind kind;
    const Type *type;
    const Word *numbers;
    int parameter, object;
    const IrShader *program; /* optimised; see IR_USAGE_RESULT */
} StateValue;

typedef struct Assignment {
    int state; /* a row of the table in states.h, which is also its number in an fx_2_0 binary */
    int index; /* the n of ColorOp[n]; 0 if there is none */
    StateValue value;
    SourcePos pos;
} Assignment;

typedef LIST(Assignment) Assignments;

/* ---- Parameters ---- */

/* A string, texture, sampler or shader as the effect gives it. */
typedef struct Object {
    efg_type type;
    int parameter; /* NO_PARAMETER for an annotation's, or one written in a state */
    const char *string;
    const Shader *shader; /* may be null */
    Assignments states;   /* of a sampler */
} Object;

/* register(vs_3_0, c4) */
typedef struct RegisterRequest {
    bool vertex, pixel; /* the stages that it is for */
    Profile profile;    /* PROFILE_NONE unless it is for one alone */
    char set;           /* b, c, i or s */
    int index;
    SourcePos pos;
} RegisterRequest;

typedef LIST(Parameter) Parameters;

/* A top-level parameter, or an annotation. */
struct Parameter {
    const char *name;
    const char *semantic; /* null if none */
    const Type *type;
    const Word *defaults; /* type->components of them; null for zeros */
    int first_object;     /* its objects are consecutive in the effect's list */
    bool shared;
    Parameters annotations;
    LIST(RegisterRequest) registers;
    SourcePos pos;
};

/* ---- Shaders ---- */

/* Applying a pass copies `count` slots of a parameter, from its first, to the stage's registers (see ir.h). */
typedef struct ConstantBinding {
    int parameter, first_register, count;
} ConstantBinding;

typedef struct SamplerBinding {
    int unit;   /* the register */
    int object; /* the sampler whose states and texture the pass sets there; NO_OBJECT in assembly */
    efg_texture_kind kind;
} SamplerBinding;

/* A number, a vector or a matrix's row in a named variable. */
typedef struct WatchedValue {
    const char *name, *type; /* "lights[1].color", "float3" */
    const char *function;    /* null for a global */
    SourcePos pos;
} WatchedValue;

/* Value n of a Watch is output n of the first usage. That of the second has 1 in each lane that was ever assigned. */
#define WATCH_USAGE_VALUE EFG_USAGE_TEXCOORD
#define WATCH_USAGE_IS_SET EFG_USAGE_NORMAL

/* A pixel shader built a second time, with the last value of each variable as one more output. It is as the front end
 * left it: not yet optimised for `target`, with objects for samplers, and with an IR_STATE for what has no value. */
typedef struct Watch {
    const IrShader *ir;
    IrTarget target;
    LIST(WatchedValue) values;
} Watch;

struct efg_shader {
    const Effect *effect;
    int index; /* in the effect's list */
    Profile profile;
    const char *entry; /* the function's name; null if there is none */
    SourcePos pos;

    /* From source: optimised IR. From bytecode or assembly: the tokens, and a way to IR. Read either with shader_ir. */
    const IrShader *ir;
    const uint32_t *tokens;
    int token_count;
    const IrShader *(*lift)(Job *job, Arena *arena, const Shader *shader);
    const void *lift_data; /* whatever `lift` keeps from loading */
    const Watch *watch;    /* null unless it was asked for; a shader that has one equals no other */

    /* Every parameter that the IR reads has a binding. One with a register(...) or in a constant table lies where that
     * says, so a program can also set it by register. Bytecode made from `ir` lays out the others in its own way. */
    LIST(ConstantBinding) constants;
    LIST(SamplerBinding) samplers; /* by rising unit */
};

/* ---- Techniques ---- */

typedef struct Pass {
    const char *name; /* null if none */
    Parameters annotations;
    Assignments states;
    SourcePos pos;
} Pass;

typedef struct Technique {
    const char *name; /* null if none */
    Parameters annotations;
    LIST(Pass) passes;
    SourcePos pos;
} Technique;

typedef struct EffectIndex EffectIndex;

struct efg_effect {
    Parameters parameters;
    LIST(int) with_registers; /* the parameters that ask for any */
    LIST(Technique) techniques;
    LIST(Object) objects;
    LIST(Shader *) shaders; /* each distinct one once */

    const struct efg_load_options *options; /* what it was loaded with, to find more in or beside its source */

    /* Set by effect_seal. */
    EffectIndex *index; /* what look-up and instances need, worked out once */
    SourceFiles sources;
    Arena arena; /* holds all of this */
};

/* ---- For front ends. All allocate in the job's result. ---- */

Effect *effect_create(Job *job);

/* Adds an empty object for each that `type` holds, and returns the first. */
int effect_add_objects(Job *job, Effect *effect, const Type *type, int parameter);

/* Adds a parameter along with its objects, and returns its index. */
int effect_add_parameter(Job *job, Effect *effect, Parameter parameter);

/* Makes a parameter that is already added ask for a register. */
void effect_add_register(Job *job, Effect *effect, int parameter, RegisterRequest request);

/* Adds a shader from IR as a front end built it, in which a sampler is the index of its object: optimises it for
 * `target` (which may be null), gives its samplers the registers that fxc would, and binds its constants. It works in
 * `work`, which the caller may then reset. If the effect has an equal shader already, returns that. */
const Shader *effect_add_shader(Job *job, Arena *work, Effect *effect, Shader shader, const IrTarget *target);

/* Adds a shader that has tokens and bindings. */
const Shader *effect_add_bound_shader(Job *job, Effect *effect, Shader shader);

/* Completes an effect. This is its job's last step: the effect takes over the job's result arena. */
void effect_seal(Job *job, Effect *effect);

/* ---- For what reads an effect ---- */

/* The shader's IR, optimised and with sampler registers. If it has to be made, it is made in `arena`, and may hold dead
 * instructions. */
static inline const IrShader *shader_ir(Job *job, Arena *arena, const Shader *shader)
{
    return shader->ir ? shader->ir : shader->lift(job, arena, shader);
}

static inline efg_stage shader_stage(const Shader *shader)
{
    return PROFILE_INFO[shader->profile].stage;
}

/* A job whose messages can point into the effect's files. */
static inline Job effect_job(const Effect *effect, efg_log *log)
{
    return (Job){.allocator = effect->arena.allocator, .log = log, .sources = effect->sources};
}

#endif
