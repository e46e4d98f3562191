/* A descriptor with its effect: loading that, checking one against the other, and setting the values. */
#include "assets/descriptors.h"
#include "assets/words.h"
#include "base/names.h"

enum { MOST_COMPARED = 100000 };

typedef LIST(const char *) Words;

typedef struct Use {
    const Contents *contents;
    const efg_effect *effect;
    Finder finder;
    int compared; /* names, for near matches */
    efg_effect *loaded;
    efg_load_options options;
    efg_instance *instance;
    void (*set_texture)(void *user, efg_param param, const char *path);
    void *user;
} Use;

int variable_type_of(efg_param_info info)
{
    if (!is_number_leaf(info))
        return is_texture_leaf(info) ? EFG_VARIABLE_TEXTURE : is_string_leaf(info) ? EFG_VARIABLE_STRING : -1;
    if (info.shape == EFG_CLASS_MATRIX_ROWS)
        return EFG_VARIABLE_MATRIX;
    if (info.type == EFG_TYPE_FLOAT)
        return EFG_VARIABLE_FLOAT + info.columns - 1;
    return info.type == EFG_TYPE_INT ? EFG_VARIABLE_INT : EFG_VARIABLE_BOOL;
}

bool variable_suits(const efg_variable *variable, efg_param_info info)
{
    int type = variable_type_of(info);
    return type == (int)variable->type || (type == EFG_VARIABLE_BOOL && variable->type == EFG_VARIABLE_INT);
}

efg_param param_of_variable(const Finder *finder, const efg_variable *variable)
{
    return variable->name ? find_leaf(finder, variable->name) : find_by_semantic(finder, variable->semantic);
}

efg_param efg_variable_param(const efg_variable *variable, const efg_effect *effect)
{
    return param_of_variable(&(Finder){.effect = effect}, variable);
}

/* A quick test that spares most searches. A path may lead to any member or element. */
static bool may_stand_for(const efg_variable *variable, efg_param_info info)
{
    if (!variable->name)
        return info.semantic && same_word(variable->semantic, info.semantic);
    return (info.name && same_word(variable->name, info.name)) || strpbrk(variable->name, ".[");
}

const char *efg_descriptor_semantic(const efg_descriptor *descriptor, const efg_effect *effect, efg_param param)
{
    efg_param_info info = efg_describe_param(effect, param);
    for (int i = 0; descriptor && param && i < descriptor->contents.variables.count; i++) {
        const efg_variable *variable = &descriptor->contents.variables.items[i];
        if (variable->semantic && may_stand_for(variable, info) && efg_variable_param(variable, effect) == param)
            return variable->semantic;
    }
    return info.semantic;
}

/* The names, or the semantics, that are near the variable's own. Of a vast effect only the first message has them. */
static const char *near_matches(Job *job, Use *use, const efg_variable *variable, bool of_its_type)
{
    if (use->compared > MOST_COMPARED)
        return "";
    Leaves leaves = list_leaves(&job->scratch, use->effect);
    use->compared += leaves.count;
    Words words = {0};
    for (int i = 0; i < leaves.count; i++) {
        efg_param_info info = efg_describe_param(use->effect, leaves.items[i].param);
        const char *word = variable->name ? leaves.items[i].path : info.semantic;
        if (word && (!of_its_type || variable_suits(variable, info)))
            LIST_PUSH(&job->scratch, words, word);
    }
    return suggest(&job->scratch, variable->name ? variable->name : variable->semantic, words.items, words.count);
}

static void refuse_type(Job *job, SourcePos pos, Use *use, const efg_variable *variable, efg_param_info info)
{
    int type = variable_type_of(info);
    const char *tag = VARIABLE_TAGS[variable->type], *others = near_matches(job, use, variable, true);
    const char *actual = type >= 0       ? arena_format(&job->scratch, "is <%s>", VARIABLE_TAGS[type])
                         : info.members  ? "is a struct, whose members are named one by one"
                         : info.elements ? "is an array, whose elements are named one by one"
                                         : "is a sampler or a shader";
    job_error(job, pos, CODE_WRONG_TYPE, "'%s' is no <%s>: it %s%s%s", variable->name ? variable->name : info.name, tag,
              actual, *others ? arena_format(&job->scratch, "; as <%s>,", tag) : "", others + (*others != 0));
}

/* An array may be given its first elements alone. */
static bool takes_count(efg_param_info info, int count)
{
    return count <= info.components && count % (info.rows * info.columns) == 0;
}

static void check_variable(Job *job, Use *use, int index, Names *seen)
{
    const efg_variable *variable = &use->contents->variables.items[index];
    SourcePos pos = xml_pos(&use->contents->xml, use->contents->variable_elements.items[index]);
    efg_param param = param_of_variable(&use->finder, variable);
    efg_param_info info = efg_describe_param(use->effect, param);
    if (!param)
        job_error(job, pos, CODE_WRONG_NAME, "'%s' has no parameter %s'%s'%s", use->contents->effect_path,
                  variable->name ? "" : "with the semantic ", variable->name ? variable->name : variable->semantic,
                  near_matches(job, use, variable, false));
    else if (!variable_suits(variable, info))
        refuse_type(job, pos, use, variable, info);
    else if (variable->number_count && !takes_count(info, variable->number_count))
        job_error(job, pos, CODE_WRONG_TYPE, "'%s' holds %d number%s, and the value has %d", info.name, info.components,
                  info.components == 1 ? "" : "s", variable->number_count);
    else if (names_find(seen, (const char *)&param, sizeof param))
        job_error(job, pos, CODE_BAD_DESCRIPTOR, "'%s' is listed twice", variable->name ? variable->name : info.name);
    names_intern(seen, (const char *)&param, sizeof param);
}

static void check(Job *job, Use *use)
{
    const Contents *contents = use->contents;
    if (contents->technique && find_technique(use->effect, contents->technique) < 0) {
        Words names = {0};
        for (int i = 0; i < efg_technique_count(use->effect); i++)
            LIST_PUSH(&job->scratch, names, technique_name(&job->scratch, use->effect, i));
        job_error(job, xml_pos(&contents->xml, contents->xml.root), CODE_WRONG_NAME, "'%s' has no technique '%s'%s",
                  contents->effect_path, contents->technique,
                  suggest(&job->scratch, contents->technique, names.items, names.count));
    }
    use->finder = index_finder(&job->scratch, use->effect);
    Names seen = {.arena = &job->scratch};
    for (int i = 0; i < contents->variables.count; i++)
        check_variable(job, use, i, &seen);
    job_stop_on_error(job);
}

static void load_effect(Job *job, void *data)
{
    Use *use = data;
    Words defines = {0};
    Names given = {.arena = &job->scratch};
    for (int i = 0; i < use->options.define_count; i++) {
        const char *define = use->options.defines[i];
        names_intern(&given, define, strcspn(define, "="));
        LIST_PUSH(&job->scratch, defines, define);
    }
    for (int i = 0; i < use->contents->defines.count; i++) {
        const char *define = use->contents->defines.items[i];
        if (!names_find(&given, define, strcspn(define, "=")))
            LIST_PUSH(&job->scratch, defines, define);
    }
    use->options.defines = defines.items;
    use->options.define_count = defines.count;
    job->reader = use->options.reader; /* a pipe is refused here, as efg_effect_load would take it */
    job_open_file(job, arena_format(&job->scratch, "%s", use->contents->effect_path), FILE_READ, MAX_FILE_SIZE);
    file_close(&job->file);
    use->effect = use->loaded = efg_effect_load(use->contents->effect_path, &use->options, job->log);
    if (use->effect)
        check(job, use);
}

static void apply(Job *job, void *data)
{
    Use *use = data;
    check(job, use);
    if (use->contents->technique)
        efg_set_technique(use->instance, find_technique(use->effect, use->contents->technique));
    for (int i = 0; i < use->contents->variables.count; i++) {
        const efg_variable *variable = &use->contents->variables.items[i];
        efg_param param = param_of_variable(&use->finder, variable);
        if (variable->number_count)
            set_leaf_numbers(&job->scratch, use->instance, param, variable->numbers, variable->number_count);
        else if (variable->text && variable->type == EFG_VARIABLE_TEXTURE && use->set_texture)
            use->set_texture(use->user, param, variable->text);
        else if (variable->text && variable->type == EFG_VARIABLE_STRING &&
                 !efg_set_string(use->instance, param, variable->text))
            job_fail(job, 0, CODE_OUT_OF_MEMORY, "out of memory");
    }
}

static bool run(const efg_descriptor *descriptor, void (*work)(Job *job, void *data), Use *use, efg_log *log)
{
    Job job = {.allocator = descriptor->allocator, .log = log, .sources = descriptor->contents.sources};
    use->contents = &descriptor->contents;
    return job_run(&job, work, use);
}

efg_effect *efg_descriptor_load_effect(const efg_descriptor *descriptor, const efg_load_options *options, efg_log *log)
{
    Use use = {.options = options ? *options : (efg_load_options){0}};
    if (run(descriptor, load_effect, &use, log))
        return use.loaded;
    efg_effect_free(use.loaded);
    return NULL;
}

bool efg_descriptor_apply(const efg_descriptor *descriptor, efg_instance *instance,
                          void (*set_texture)(void *user, efg_param param, const char *path), void *user, efg_log *log)
{
    Use use = {.effect = efg_instance_effect(instance), .instance = instance, .set_texture = set_texture, .user = user};
    return run(descriptor, apply, &use, log);
}
