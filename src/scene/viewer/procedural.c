/* Many effects can compute their textures instead of reading files, under a macro such as PROCEDURAL_TEXTURE. Where the
 * files are lacking, that is better than any stand-in. */
#include "base/log.h"
#include "hlsl/preprocess.h"
#include "scene/viewer/viewer.h"

/* How many of an effect's samplers have a texture whose file is lacking, and how many one from a texture shader. */
typedef struct Census {
    int lacking, computed;
} Census;

typedef struct Attempt {
    const char *path;
    const efg_load_options *options;
    Census before;
    efg_log *log;
    efg_effect *effect;
} Attempt;

static Census take_census(const efg_effect *effect, const efg_load_options *options)
{
    efg_image_options images = {.reader = options->reader, .allocator = options->allocator};
    Census census = {0};
    for (int i = 0, seen = 0; i < efg_param_count(effect) && seen < MOST_TEXTURES; i++) {
        efg_param texture = efg_sampler_texture(effect, efg_param_at(effect, i));
        seen += texture != 0;
        efg_texture_source source = efg_describe_texture_source(effect, texture);
        efg_blob path = {0};
        census.computed += source.function != NULL;
        census.lacking += source.file && !efg_find_texture_file(effect, texture, &images, &path, NULL);
        efg_blob_free(&path);
    }
    return census;
}

static void attempt_macros(Job *job, void *data)
{
    Attempt *attempt = data;
    efg_load_options options = *attempt->options;
    Preprocessed source =
        preprocess(job, &(Names){.arena = &job->scratch}, source_require(job, attempt->path),
                   &(PreprocessOptions){options.defines, options.define_count, options.include_folders,
                                        .include_folder_count = options.include_folder_count});
    LIST(const char *) defines = {0};
    Buffer added = {.arena = &job->scratch};
    for (int i = 0; i < options.define_count; i++)
        LIST_PUSH(&job->scratch, defines, options.defines[i]);
    for (int i = 0; i < source.tested.count; i++) {
        const char *name = source.tested.items[i]->text;
        Key key = key_of(NULL, name);
        if (key_matches(&key, "*proced* *proctex* *generate*")) {
            LIST_PUSH(&job->scratch, defines, name);
            buffer_format(&added, " -D %s", name);
        }
    }
    if (!added.size)
        return;
    const char *words = buffer_string(&added);
    options.defines = defines.items;
    options.define_count = defines.count;
    efg_effect *effect = efg_effect_load(attempt->path, &options, NULL);
    Census after = effect ? take_census(effect, &options) : attempt->before;
    if (after.lacking >= attempt->before.lacking || after.computed <= attempt->before.computed) {
        efg_effect_free(effect);
        return;
    }
    attempt->effect = effect;
    log_report(attempt->log, EFG_WARNING, attempt->path, CODE_STAND_IN,
               "texture files are lacking, so the effect computes its own, with%s", words);
}

efg_effect *load_procedural(const efg_effect *effect, const char *path, const efg_viewer_options *options)
{
    Attempt attempt = {path, &options->load, take_census(effect, &options->load), .log = options->log};
    Job job = {.allocator = options->load.allocator, .reader = options->load.reader};
    if (attempt.before.lacking && job_run(&job, attempt_macros, &attempt))
        arena_free(&job.result);
    return attempt.effect;
}
