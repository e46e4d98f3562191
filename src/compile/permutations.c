/* The permutation cache. One lock guards the tree of entries, and each entry has its own for the time it compiles. */
#include "base/job.h"
#include "base/log.h"
#include "base/names.h"
#include "base/system.h"
#include "compile/again.h"

#include <effigy/effect.h>

/* The tree is ordered by hash first, which keeps it shallow whatever order the values come in. */
typedef struct Entry Entry;
struct Entry {
    Entry *children[2];
    uint32_t hash;
    Mutex *mutex;
    bool compiled;
    efg_effect *effect;
    efg_log messages; /* of a failure */
    int values[];
};

struct efg_permutations {
    const char *path;
    const char *const *macros;
    int macro_count;
    efg_load_options options;
    Mutex *mutex;
    Entry *root;
    Arena arena; /* holds this and its text */
};

/* `data` points to the caller's arguments, and is left pointing to the cache. */
static void copy_arguments(Job *job, void *data)
{
    efg_permutations **result = data;
    Arena *arena = &job->result;
    efg_permutations *cache = arena_copy(arena, *result, sizeof *cache);
    efg_load_options *options = &cache->options;
    cache->path = copy_text(arena, cache->path);
    cache->macros = copy_texts(arena, cache->macros, cache->macro_count);
    *options = copy_load_options(arena, options);
    cache->mutex = mutex_create(&options->allocator);
    if (!cache->mutex)
        longjmp(job->escape, ESCAPE_OUT_OF_MEMORY);
    cache->arena = *arena;
    *result = cache;
}

efg_permutations *efg_permutations_create(const char *path, const char *const *macros, int macro_count,
                                          const efg_load_options *options, efg_log *log)
{
    efg_permutations arguments = {path, macros, MAX(macro_count, 0),
                                  .options = options ? *options : (efg_load_options){0}};
    efg_permutations *cache = &arguments;
    Job job = {.allocator = arguments.options.allocator, .log = log};
    return job_run(&job, copy_arguments, (void *)&cache) ? cache : NULL;
}

static void free_entry(const efg_allocator *allocator, Entry *entry)
{
    if (!entry)
        return;
    free_entry(allocator, entry->children[0]);
    free_entry(allocator, entry->children[1]);
    efg_effect_free(entry->effect);
    efg_log_free(&entry->messages);
    mutex_destroy(allocator, entry->mutex);
    memory_free(allocator, entry);
}

void efg_permutations_free(efg_permutations *permutations)
{
    if (!permutations)
        return;
    free_entry(&permutations->options.allocator, permutations->root);
    mutex_destroy(&permutations->options.allocator, permutations->mutex);
    Arena arena = permutations->arena;
    arena_free(&arena);
}

/* Null if there is no memory. */
static Entry *find_or_add(efg_permutations *cache, const int *values)
{
    const efg_allocator *allocator = &cache->options.allocator;
    size_t size = (size_t)cache->macro_count * sizeof *values;
    uint32_t hash = hash_bytes(values, size);
    Entry **place = &cache->root;
    for (; *place; place = &(*place)->children[hash > (*place)->hash])
        if ((*place)->hash == hash && memcmp((*place)->values, values, size) == 0)
            return *place;

    Entry *entry = memory_resize(allocator, NULL, sizeof *entry + size);
    Mutex *mutex = entry ? mutex_create(allocator) : NULL;
    if (!mutex) {
        memory_free(allocator, entry);
        return NULL;
    }
    *entry = (Entry){.hash = hash, .mutex = mutex, .messages.allocator = *allocator};
    memcpy(entry->values, values, size);
    return *place = entry;
}

typedef struct Request {
    const efg_permutations *cache;
    Entry *entry;
} Request;

static void copy_messages(efg_log *to, const efg_log *from, int first)
{
    for (int i = first; i < from->count; i++)
        efg_log_add(to, &from->messages[i]);
}

static bool ran_out_of_memory(const efg_log *log)
{
    return log->out_of_memory || !log->count || log->messages[log->count - 1].code == CODE_OUT_OF_MEMORY;
}

static void compile_entry(Job *job, void *data)
{
    const Request *request = data;
    const efg_permutations *cache = request->cache;
    Entry *entry = request->entry;
    efg_load_options options = cache->options;
    const char **defines = NEW_ARRAY(&job->scratch, const char *, options.define_count + cache->macro_count);
    for (int i = 0; i < options.define_count; i++)
        defines[i] = options.defines[i];
    for (int i = 0; i < cache->macro_count; i++)
        defines[options.define_count++] = arena_format(&job->scratch, "%s=%d", cache->macros[i], entry->values[i]);
    options.defines = defines;

    efg_log *log = job->log ? job->log : &entry->messages;
    int first = log->count;
    entry->effect = efg_effect_load(cache->path, &options, log);
    if (!entry->effect && job->log)
        copy_messages(&entry->messages, log, first);
    entry->compiled = entry->effect || !ran_out_of_memory(&entry->messages);
    if (entry->effect || !entry->compiled)
        efg_log_free(&entry->messages);
}

const efg_effect *efg_permutation(efg_permutations *permutations, const int *values, efg_log *log)
{
    static const int NO_VALUES[1] = {0};
    mutex_lock(permutations->mutex);
    Entry *entry = find_or_add(permutations, permutations->macro_count ? values : NO_VALUES);
    mutex_unlock(permutations->mutex);
    if (!entry) {
        log_report(log, EFG_ERROR, NULL, CODE_OUT_OF_MEMORY, "out of memory");
        return NULL;
    }

    mutex_lock(entry->mutex);
    if (entry->compiled) {
        copy_messages(log, &entry->messages, 0);
    } else {
        Job job = {.allocator = permutations->options.allocator, .log = log};
        job_run(&job, compile_entry, &(Request){permutations, entry});
    }
    const efg_effect *effect = entry->effect;
    mutex_unlock(entry->mutex);
    return effect;
}
