/* GLSL for a program that draws with it by itself: the texts, and what to feed them. */
#include "emit/glsl.h"

#include <effigy/emit.h>
#include <float.h>

typedef struct Glsl {
    efg_glsl shown; /* first, so that a pointer to it is one to the whole */
    bool top_down;
    LIST(ConstantRange) states;
    Arena arena; /* holds all of this */
} Glsl;

typedef struct Request {
    const Shader *shaders[2]; /* by stage */
    efg_glsl_options options;
    Glsl *glsl;
} Request;

static void comment_name(Buffer *text, const char *name)
{
    for (; *name; name++)
        buffer_char(text, *name >= ' ' && *name <= '~' && *name != '\\' ? *name : '?');
}

static void comment_entries(Buffer *text, int at, int count)
{
    buffer_format(text, count > 1 ? "// " GLSL_CONSTANTS "[%d..%d]: " : "// " GLSL_CONSTANTS "[%d]: ", at,
                  at + count - 1);
}

/* By a stage's register: the binding that covers it, or null. */
static const ConstantBinding **find_bindings(Arena *arena, const Shader *shader, int *register_count)
{
    const ConstantBinding *first = shader ? shader->constants.items : NULL;
    int count = shader ? shader->constants.count : 0;
    for (int i = 0; i < count; i++)
        *register_count = MAX(*register_count, first[i].first_register + first[i].count);
    const ConstantBinding **bindings = NEW_ARRAY(arena, const ConstantBinding *, *register_count);
    for (int i = count - 1; i >= 0; i--)
        for (int slot = 0; slot < first[i].count; slot++)
            bindings[first[i].first_register + slot] = &first[i];
    return bindings;
}

/* Names the parameter, or else the register, that a range starts with. Returns how many registers that covers. */
static int comment_registers(Buffer *text, const Shader *shader, const ConstantBinding *binding, ConstantRange range)
{
    if (!binding) {
        comment_entries(text, range.at, 1);
        buffer_format(text, "%s register %d\n", range.source == FROM_VERTEX_REGISTERS ? "vertex" : "pixel",
                      range.first);
        return 1;
    }
    int slot = range.first - binding->first_register, count = MIN(range.count, binding->count - slot);
    const Parameter *parameter = &shader->effect->parameters.items[binding->parameter];
    comment_entries(text, range.at, count);
    comment_name(text, parameter->name);
    if (type_is_matrix(parameter->type))
        buffer_text(text, parameter->type->shape == EFG_CLASS_MATRIX_ROWS ? ", by rows" : ", by columns");
    if (slot)
        buffer_format(text, ", from its register %d", slot);
    buffer_char(text, '\n');
    return count;
}

static int comment_state(Buffer *text, ConstantRange range, bool top_down)
{
    comment_entries(text, range.at, 1);
    if (range.first < LIFT_STATE_BUMP_LUMINANCE)
        buffer_format(text, "BumpEnvMat00, 01, 10 and 11 of stage %d\n", range.first - LIFT_STATE_BUMP_MATRIX);
    else if (range.first < LIFT_STATE_COUNT)
        buffer_format(text, "BumpEnvLScale and BumpEnvLOffset of stage %d\n", range.first - LIFT_STATE_BUMP_LUMINANCE);
    else if (range.first == LOWER_STATE_TARGET)
        buffer_format(text, "(1 / viewport width, %d / viewport height, target height, 0)\n", top_down ? 1 : -1);
    else
        buffer_text(text, range.first == LOWER_STATE_ALPHA_TEST ? "(alpha reference from 0 to 255, 0, 0, 0)\n"
                                                                : "(point size, least, most, 0)\n");
    return 1;
}

static void comment_source(Buffer *text, const Request *request, ConstantRanges ranges, ConstantSource source)
{
    const Shader *shader = source == FROM_STATE ? NULL : request->shaders[source];
    int count = 0;
    const ConstantBinding **bindings = find_bindings(text->arena, shader, &count);
    for (int i = 0; i < ranges.count; i++) {
        for (ConstantRange range = ranges.items[i]; range.source == source && range.count;) {
            int done = source == FROM_STATE
                           ? comment_state(text, range, request->options.top_down)
                           : comment_registers(text, shader, range.first < count ? bindings[range.first] : NULL, range);
            range = (ConstantRange){source, range.first + done, range.count - done, range.at + done};
        }
    }
}

static const char *comment_on(Arena *arena, const Request *request, const Program *program)
{
    Buffer text = {.arena = arena};
    for (ConstantSource source = FROM_VERTEX_REGISTERS; source <= FROM_STATE; source++)
        comment_source(&text, request, program->ranges, source);
    const efg_glsl *shown = &request->glsl->shown;
    for (int i = 0; i < shown->sampler_count; i++) {
        const Shader *shader = request->shaders[shown->samplers[i].unit < EFG_PIXEL_SAMPLERS];
        if (!shown->samplers[i].param)
            continue;
        buffer_format(&text, "// %s: ", shown->samplers[i].name);
        comment_name(&text, efg_describe_param(shader->effect, shown->samplers[i].param).name);
        buffer_char(&text, '\n');
    }
    return buffer_string(&text);
}

static efg_glsl_sampler show_sampler(Arena *scratch, const Request *request, ProgramSampler sampler)
{
    bool pixel = sampler.sampler < LOWER_PIXEL_SAMPLERS;
    int index = pixel ? sampler.sampler : sampler.sampler - LOWER_PIXEL_SAMPLERS;
    efg_glsl_sampler shown = {.unit = pixel ? index : EFG_VERTEX_SAMPLER_0 + index, .kind = sampler.kind};
    const char *name = arena_format(scratch, GLSL_SAMPLER, sampler.sampler);
    memcpy(shown.name, name, strlen(name) + 1);
    const Shader *shader = request->shaders[pixel];
    for (int i = 0; i < shader->samplers.count; i++)
        if (shader->samplers.items[i].unit == index)
            shown.param = efg_shader_sampler_at(shader, i).param;
    return shown;
}

static void show_interface(Job *job, const Request *request, const Program *program)
{
    Glsl *glsl = request->glsl;
    efg_glsl_attribute *attributes = NEW_ARRAY(&job->result, efg_glsl_attribute, program->attributes.count);
    for (int i = 0; i < program->attributes.count; i++)
        attributes[i] = (efg_glsl_attribute){program->attributes.items[i].usage, program->attributes.items[i].index};
    efg_glsl_sampler *samplers = NEW_ARRAY(&job->result, efg_glsl_sampler, program->samplers.count);
    for (int i = 0; i < program->samplers.count; i++)
        samplers[i] = show_sampler(&job->scratch, request, program->samplers.items[i]);
    efg_glsl_range *ranges = NEW_ARRAY(&job->result, efg_glsl_range, program->ranges.count);
    glsl->shown = (efg_glsl){.attributes = attributes,
                             .attribute_count = program->attributes.count,
                             .samplers = samplers,
                             .sampler_count = program->samplers.count,
                             .ranges = ranges,
                             .constant_count = program->constant_count};
    for (int i = 0; i < program->ranges.count; i++) {
        ConstantRange range = program->ranges.items[i];
        if (range.source == FROM_STATE)
            LIST_PUSH(&job->result, glsl->states, range);
        else
            ranges[glsl->shown.range_count++] =
                (efg_glsl_range){(efg_stage)range.source, range.first, range.count, range.at};
    }
}

static void translate(Job *job, void *data)
{
    Request *request = data;
    const efg_glsl_options *options = &request->options;
    if (options->alpha_test < 0 || options->alpha_test > EFG_CMP_ALWAYS)
        job_fail(job, 0, CODE_BAD_CALL, "the alpha test %d is no comparison", options->alpha_test);
    LowerStage stages[2] = {{0}};
    for (efg_stage stage = EFG_STAGE_VERTEX; stage <= EFG_STAGE_PIXEL; stage++) {
        const Shader *shader = request->shaders[stage];
        if (shader && shader_stage(shader) != stage)
            job_fail(job, 0, CODE_BAD_CALL, "a %s shader cannot serve as the %s shader",
                     PROFILE_INFO[shader->profile].spelling, stage == EFG_STAGE_VERTEX ? "vertex" : "pixel");
        if (shader) {
            job->sources = shader->effect->sources;
            stages[stage] = (LowerStage){shader_ir(job, &job->scratch, shader), shader};
        }
    }
    LowerKey key = {.bottom_up = !options->top_down, .points = options->points, .alpha_test = options->alpha_test};
    for (int i = 0; i < LOWER_PIXEL_SAMPLERS; i++)
        key.samplers[i].flags = options->depth_samplers >> i & 1 ? LOWER_COMPARE : 0;
    const Program *program = lower_program(job, &job->scratch, stages[0], stages[1], &key);

    Glsl *glsl = request->glsl = NEW(&job->result, Glsl);
    glsl->top_down = options->top_down;
    show_interface(job, request, program);
    GlslOptions writing = {options->es, options->uniform_block, .comment = comment_on(&job->scratch, request, program)};
    for (efg_stage stage = EFG_STAGE_VERTEX; stage <= EFG_STAGE_PIXEL; stage++) {
        Buffer text = {.arena = &job->scratch};
        glsl_write(&text, program, stage, writing);
        *(stage == EFG_STAGE_VERTEX ? &glsl->shown.vertex : &glsl->shown.fragment) =
            arena_string(&job->result, text.data, text.size);
    }
}

efg_glsl *efg_glsl_create(const efg_shader *vertex, const efg_shader *pixel, const efg_glsl_options *options,
                          efg_log *log)
{
    Request request = {{vertex, pixel}, options ? *options : (efg_glsl_options){0}, NULL};
    const Shader *either = vertex ? vertex : pixel;
    Job job = either ? effect_job(either->effect, log) : (Job){.log = log};
    if (!job_run(&job, translate, &request))
        return NULL;
    request.glsl->arena = job.result;
    return &request.glsl->shown;
}

void efg_glsl_free(efg_glsl *glsl)
{
    if (!glsl)
        return;
    Arena arena = ((Glsl *)glsl)->arena;
    arena_free(&arena);
}

static float reciprocal_or_zero(int size)
{
    return size > 0 ? 1 / (float)size : 0;
}

void efg_glsl_set_draw(const efg_glsl *glsl, float *constants, const efg_glsl_draw *draw)
{
    const Glsl *whole = (const Glsl *)glsl;
    efg_glsl_draw given = draw ? *draw : (efg_glsl_draw){0};
    float values[LOWER_STATE_POINT_SIZE + 1][4] = {
        [LOWER_STATE_TARGET] = {reciprocal_or_zero(given.width),
                                reciprocal_or_zero(given.height) * (whole->top_down ? 1.0F : -1.0F),
                                (float)(given.target_height ? given.target_height : given.height)},
        [LOWER_STATE_ALPHA_TEST] = {(float)given.alpha_reference},
        [LOWER_STATE_POINT_SIZE] = {1, 1, FLT_MAX},
    };
    for (int stage = 0; given.bumps && stage < LIFT_STAGES; stage++) {
        memcpy(values[LIFT_STATE_BUMP_MATRIX + stage], given.bumps[stage].matrix, sizeof given.bumps->matrix);
        memcpy(values[LIFT_STATE_BUMP_LUMINANCE + stage], given.bumps[stage].luminance, sizeof given.bumps->luminance);
    }
    for (int i = 0; i < whole->states.count; i++) {
        ConstantRange range = whole->states.items[i];
        memcpy(constants + 4 * range.at, values + range.first, (size_t)range.count * sizeof values[0]);
    }
}

void efg_glsl_set_registers(const efg_glsl *glsl, float *constants, efg_stage stage, int first_register,
                            const float *values, int count)
{
    for (int i = 0; i < glsl->range_count; i++) {
        efg_glsl_range range = glsl->ranges[i];
        int first = MAX(first_register, range.first_register);
        int end = MIN(first_register + count, range.first_register + range.count);
        if (range.stage == stage && first < end)
            memcpy(constants + 4 * (range.at + first - range.first_register), values + 4 * (first - first_register),
                   (size_t)(end - first) * sizeof(float[4]));
    }
}
