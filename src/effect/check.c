/* Which shaders a pass would set, and whether Direct3D 9 would draw a technique with them. */
#include "effect/codes.h"
#include "effect/state_value.h"
#include "effect/walk.h"

/* These calls take a const instance, so expressions get a workspace of their own. */
typedef struct Checker {
    Job *job;
    const efg_instance *instance;
    double *workspace;
    const Technique *technique;
    efg_capabilities capabilities;
    const Pass *pass;
    const Shader *shaders[2]; /* as the passes so far have left them */
} Checker;

static double *new_workspace(Job *job, const efg_instance *instance)
{
    return NEW_ARRAY(&job->scratch, double, instance->effect->index->workspace_size + 1);
}

typedef struct ShaderQuery {
    const efg_instance *instance;
    const StateValue *value;
    int object;
} ShaderQuery;

static void choose_shader(Job *job, void *data)
{
    ShaderQuery *query = data;
    state_object(query->instance, new_workspace(job, query->instance), query->value, &query->object);
}

const efg_shader *efg_pass_shader(const efg_instance *instance, int pass, efg_stage stage)
{
    const PassPlan *plan = instance_pass(instance, pass);
    if (!plan || (stage != EFG_STAGE_VERTEX && stage != EFG_STAGE_PIXEL))
        return NULL;
    int state = stage == EFG_STAGE_VERTEX ? STATE_VERTEXSHADER : STATE_PIXELSHADER;
    const Assignment *assignment = last_assignment(&plan->pass->states, state);
    if (!assignment || assignment->value.kind != VALUE_SELECTION)
        return plan->shaders[stage].shader;
    ShaderQuery query = {instance, &assignment->value, NO_OBJECT};
    Job job = effect_job(instance->effect, NULL);
    job_run(&job, choose_shader, &query);
    return object_shader(instance->effect, query.object);
}

static void report(const Checker *checker, SourcePos pos, int code, const char *cause)
{
    const Technique *technique = checker->technique;
    job_error(checker->job, pos ? pos : checker->pass->pos, code, "technique '%s', pass %d: %s",
              technique->name ? technique->name : "", (int)(checker->pass - technique->passes.items), cause);
}

/* Profiles are listed in rising order, and what fits ps_2_a or ps_2_b need not fit the other. */
static bool runs_on(Profile profile, Profile highest)
{
    return profile <= highest && !(profile == PROFILE_PS_2_A && highest == PROFILE_PS_2_B);
}

static void check_shader(Checker *checker, const Assignment *assignment, const Shader *shader)
{
    Job *job = checker->job;
    efg_stage stage = (efg_stage)STATE_INFO[assignment->state].number;
    checker->shaders[stage] = shader;
    const char *highest =
        stage == EFG_STAGE_VERTEX ? checker->capabilities.vertex_profile : checker->capabilities.pixel_profile;
    if (!highest || !shader)
        return;
    if (!profile_named(highest) || PROFILE_INFO[profile_named(highest)].stage != stage)
        job_fail(job, 0, CODE_BAD_CALL, "'%s' is no profile of that stage", highest);
    if (!runs_on(shader->profile, profile_named(highest)))
        report(checker, assignment->pos, CODE_TECHNIQUE_UNSUPPORTED,
               arena_format(&job->scratch, "it needs %s, and the device has %s", PROFILE_INFO[shader->profile].spelling,
                            highest));
}

static void check_count(const Checker *checker, const Assignment *assignment, int needed, int limit, const char *what)
{
    if (limit && needed > limit)
        report(checker, assignment->pos, CODE_TECHNIQUE_UNSUPPORTED,
               arena_format(&checker->job->scratch, "it needs %d %s, and the device has %d", needed, what, limit));
}

static void check_pass(Checker *checker)
{
    const efg_instance *instance = checker->instance;
    const Assignments *states = &checker->pass->states;
    int lights = 0;
    for (int i = 0; i < states->count; i++) {
        const Assignment *assignment = &states->items[i];
        int object, state = assignment->state;
        bool is_numbers = assignment->value.kind != VALUE_OBJECT && assignment->value.kind != VALUE_SELECTION;
        if (!state_object(instance, checker->workspace, &assignment->value, &object))
            report(checker, assignment->pos, CODE_CHOICE_OUT_OF_RANGE, "a computed index is outside its array");
        else if (STATE_INFO[state].group == EFG_GROUP_SHADER)
            check_shader(checker, assignment, object_shader(instance->effect, object));
        else if (state == STATE_COLOROP && is_numbers &&
                 state_word(instance, checker->workspace, assignment) != EFG_TOP_DISABLE)
            check_count(checker, assignment, assignment->index + 1, checker->capabilities.texture_stages,
                        "texture stages");
        else if (state == STATE_LIGHTENABLE && is_numbers && state_word(instance, checker->workspace, assignment))
            check_count(checker, assignment, ++lights, checker->capabilities.lights, "lights");
    }

    const Shader *vertex = checker->shaders[EFG_STAGE_VERTEX], *pixel = checker->shaders[EFG_STAGE_PIXEL];
    if (checker->capabilities.strict && vertex && pixel &&
        (vertex->profile == PROFILE_VS_3_0) != (pixel->profile == PROFILE_PS_3_0))
        report(checker, 0, CODE_SHADERS_MISMATCH,
               arena_format(&checker->job->scratch, "Direct3D 9 does not link %s with %s",
                            PROFILE_INFO[vertex->profile].spelling, PROFILE_INFO[pixel->profile].spelling));
}

static void check_technique(Job *job, void *data)
{
    Checker *checker = data;
    if (!checker->technique)
        job_fail(job, 0, CODE_BAD_CALL, "there is no such technique");
    checker->job = job;
    checker->workspace = new_workspace(job, checker->instance);
    for (int i = 0; i < checker->technique->passes.count; i++) {
        checker->pass = &checker->technique->passes.items[i];
        check_pass(checker);
    }
}

bool efg_check_technique(const efg_instance *instance, int technique, const efg_capabilities *capabilities,
                         efg_log *log)
{
    const Effect *effect = instance->effect;
    Checker checker = {.instance = instance, .capabilities = capabilities ? *capabilities : (efg_capabilities){0}};
    if (technique >= 0 && technique < effect->techniques.count)
        checker.technique = &effect->techniques.items[technique];
    Job job = effect_job(effect, log);
    return job_run(&job, check_technique, &checker);
}

int efg_find_valid_technique(const efg_instance *instance, int first, const efg_capabilities *capabilities)
{
    for (int i = MAX(first, 0); i < instance->effect->techniques.count; i++)
        if (efg_check_technique(instance, i, capabilities, NULL))
            return i;
    return -1;
}
