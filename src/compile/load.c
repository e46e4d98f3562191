/* The way in: a file of any format goes to its front end, and comes out as a sealed effect. */
#include "d3d9/shader/load.h"
#include "compile/again.h"
#include "compile/codes.h"
#include "compile/format.h"
#include "d3d9/container/read.h"
#include "d3d9/shader/assemble.h"
#include "effect/index.h"
#include "effect/loose_pass.h"
#include "hlsl/hlsl.h"

typedef struct Load {
    efg_load_options options;
    HlslOptions hlsl;
    const efg_shader_file *files[2]; /* one of any kind, or a pair by stage */
    Effect *effect;
    efg_blob *text;
} Load;

static const Shader *assemble_block(Job *job, Effect *effect, const Token *tokens, int count)
{
    return assemble_shader(job, effect, tokens, count, tokens[0].pos);
}

static HlslOptions hlsl_options(const efg_load_options *options)
{
    HlslOptions hlsl = {
        .preprocess = {options->defines, options->define_count, options->include_folders,
                       .include_folder_count = options->include_folder_count},
        .row_major = options->row_major,
        .watch_variables = options->watch_variables,
        .assemble = assemble_block,
    };
    if (options->no_optimization)
        hlsl.target.rewrites = IR_REWRITE_NONE;
    if (options->no_optimization || options->keep_flow_control)
        hlsl.target.flatten_cost = hlsl.target.unroll_cost = -1;
    return hlsl;
}

static bool run_load(Load *load, void (*work)(Job *job, void *data), const efg_load_options *options, efg_log *log)
{
    if (options)
        load->options = *options;
    load->hlsl = hlsl_options(&load->options);
    Job job = {.allocator = load->options.allocator,
               .reader = load->options.reader,
               .log = log,
               .on_file = load->options.on_file,
               .user = load->options.user,
               .warnings_are_errors = load->options.warnings_are_errors};
    bool succeeded = job_run(&job, work, load);
    arena_free(&job.result);
    return succeeded;
}

static SourceFile *open_file(Job *job, const efg_shader_file *file)
{
    if (file->data)
        return source_add(job, file->path ? file->path : "memory", file->data, file->size);
    if (!file->path)
        job_fail(job, 0, CODE_BAD_CALL, "no file was given");
    return source_require_given(job, file->path);
}

static Profile require_profile(Job *job, const char *spelling)
{
    Profile profile = profile_named(spelling);
    if (!profile)
        job_fail(job, 0, CODE_UNKNOWN_PROFILE, "'%s' is no profile of shader models 1 to 3", spelling);
    return profile;
}

static const Shader *assemble_file(Job *job, Effect *effect, const SourceFile *file, const Preprocessed *assembly)
{
    const Shader *shader = assemble_shader(job, effect, assembly->tokens, assembly->count, file->start);
    job_stop_on_error(job);
    return shader;
}

static void finish(Job *job, Load *load, Effect *effect)
{
    efg_load_options options = copy_load_options(&job->result, &load->options);
    effect->options = arena_copy(&job->result, &options, sizeof options);
    effect_seal(job, effect);
    load->effect = effect;
}

/* ---- One file ---- */

static void load_one(Job *job, void *data)
{
    Load *load = data;
    const char *profile = load->options.profile;
    SourceFile *file = open_file(job, load->files[0]);
    Preprocessed assembly;
    FileFormat format = file_format(job, file, &load->hlsl.preprocess, &assembly);
    Effect *effect = format == FORMAT_BINARY ? binary_read(job, file) : effect_create(job);

    if (format == FORMAT_BINARY) {
        effect->index->is_single_shader = is_shader_binary(file->data, file->size);
    } else if (format == FORMAT_ASSEMBLY) {
        const Shader *shader = assemble_file(job, effect, file, &assembly);
        effect_add_loose_pass(job, effect, &shader, 1);
        effect->index->is_single_shader = true;
    } else if (profile && strcmp(profile, "fx_2_0") != 0) {
        hlsl_compile_shader(job, effect, file, require_profile(job, profile), load->options.entry, &load->hlsl);
        effect->index->is_single_shader = true;
    } else {
        hlsl_compile_effect(job, effect, file, &load->hlsl);
    }
    finish(job, load, effect);
}

static efg_effect *load_file(efg_shader_file file, const efg_load_options *options, efg_log *log)
{
    Load load = {.files = {&file}};
    run_load(&load, load_one, options, log);
    return load.effect;
}

efg_effect *efg_effect_load(const char *path, const efg_load_options *options, efg_log *log)
{
    return load_file((efg_shader_file){.path = path}, options, log);
}

efg_effect *efg_effect_load_memory(const void *data, size_t size, const char *name, const efg_load_options *options,
                                   efg_log *log)
{
    return load_file((efg_shader_file){name, data ? data : "", .size = data ? size : 0}, options, log);
}

bool efg_is_single_shader(const efg_effect *effect)
{
    return effect->index->is_single_shader;
}

/* ---- A pair of loose shaders ---- */

static const char *const STAGE_NAMES[] = {"vertex", "pixel", "texture"};

static const Shader *load_binary_stage(Job *job, Effect *effect, const SourceFile *file)
{
    if (!is_shader_binary(file->data, file->size))
        job_fail(job, file->start, CODE_NOT_A_SHADER, "this is not a single Direct3D 9 shader");
    Reader code = reader_of_file(job, file, "the shader");
    return shader_load_alone(effect, &code);
}

static const Shader *load_text_stage(Job *job, const Load *load, Effect *effect, SourceFile *file, efg_stage stage)
{
    Preprocessed assembly;
    if (file_format(job, file, &load->hlsl.preprocess, &assembly) == FORMAT_ASSEMBLY)
        return assemble_file(job, effect, file, &assembly);
    const efg_shader_file *given = load->files[stage];
    Profile highest = stage == EFG_STAGE_VERTEX ? PROFILE_VS_3_0 : PROFILE_PS_3_0;
    Profile profile = given->profile ? require_profile(job, given->profile) : highest;
    return hlsl_compile_shader(job, effect, file, profile, given->entry, &load->hlsl);
}

static void load_pair(Job *job, void *data)
{
    Load *load = data;
    Effect *effect = effect_create(job);
    SourceFile *files[2] = {NULL, NULL};
    const Shader *shaders[2] = {NULL, NULL};

    /* Binaries come first: the layout of their matrices is fixed, and source can adapt to it. */
    for (int stage = 0; stage < 2; stage++) {
        files[stage] = load->files[stage] ? open_file(job, load->files[stage]) : NULL;
        if (files[stage] && is_binary(files[stage]))
            shaders[stage] = load_binary_stage(job, effect, files[stage]);
    }

    /* Samplers take registers in the order of the effect's parameters, and the pixel shader's matter most. */
    for (int stage = EFG_STAGE_PIXEL; stage >= EFG_STAGE_VERTEX; stage--) {
        if (files[stage] && !shaders[stage])
            shaders[stage] = load_text_stage(job, load, effect, files[stage], (efg_stage)stage);
        if (shaders[stage] && shader_stage(shaders[stage]) != (efg_stage)stage)
            job_fail(job, files[stage]->start, CODE_WRONG_STAGE, "a %s shader was given for the %s stage",
                     STAGE_NAMES[shader_stage(shaders[stage])], STAGE_NAMES[stage]);
    }
    effect->techniques.count = 0;
    effect_add_loose_pass(job, effect, shaders, 2);
    finish(job, load, effect);
}

efg_effect *efg_effect_load_pair(const efg_shader_file *vertex, const efg_shader_file *pixel,
                                 const efg_load_options *options, efg_log *log)
{
    Load load = {.files = {vertex, pixel}};
    run_load(&load, load_pair, options, log);
    return load.effect;
}

/* ---- The preprocessor alone ---- */

static void preprocess_one(Job *job, void *data)
{
    Load *load = data;
    SourceFile *file = open_file(job, load->files[0]);
    Names names = {.arena = &job->scratch};
    Preprocessed source;
    FileFormat format = file_format(job, file, &load->hlsl.preprocess, &source);
    if (format == FORMAT_BINARY)
        job_fail(job, file->start, CODE_NOT_A_SHADER, "a binary cannot be preprocessed");
    if (format == FORMAT_HLSL)
        source = preprocess(job, &names, file, &load->hlsl.preprocess);
    Buffer text = {.arena = &job->scratch};
    preprocessed_text(job, &source, &text);
    job_stop_on_error(job);
    *load->text = buffer_blob(&text);
}

bool efg_preprocess(const char *path, const efg_load_options *options, efg_blob *text, efg_log *log)
{
    *text = (efg_blob){0};
    Load load = {.files = {&(efg_shader_file){.path = path}}, .text = text};
    return run_load(&load, preprocess_one, options, log);
}
