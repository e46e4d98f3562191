#include "compile/again.h"

#include "base/log.h"
#include "base/names.h"
#include "compile/codes.h"

const char *copy_text(Arena *arena, const char *text)
{
    return text ? arena_string(arena, text, strlen(text)) : NULL;
}

const char *const *copy_texts(Arena *arena, const char *const *texts, int count)
{
    const char **copies = NEW_ARRAY(arena, const char *, MAX(count, 0));
    for (int i = 0; i < count; i++)
        copies[i] = copy_text(arena, texts[i]);
    return copies;
}

efg_load_options copy_load_options(Arena *arena, const efg_load_options *options)
{
    efg_load_options copy = *options;
    copy.defines = copy_texts(arena, options->defines, options->define_count);
    copy.include_folders = copy_texts(arena, options->include_folders, options->include_folder_count);
    copy.profile = copy_text(arena, options->profile);
    copy.entry = copy_text(arena, options->entry);
    return copy;
}

static char path_letter(char character)
{
    return (char)(character == '\\' ? '/' : ascii_lower(character));
}

static bool is_same_path(const char *a, const char *b)
{
    for (; *a && path_letter(*a) == path_letter(*b); a++)
        b++;
    return *a == *b;
}

/* A file is kept under its spelling on the disk, which may not be the one that asked for it. */
static bool open_kept_file(void *user, const char *path, const void **data, size_t *size)
{
    const SourceFiles *files = user;
    const SourceFile *found = NULL;
    for (int i = 0; i < files->count; i++)
        if (strcmp(files->items[i]->path, path) == 0 || (!found && is_same_path(files->items[i]->path, path)))
            found = files->items[i];
    if (found) {
        *data = found->data;
        *size = found->size;
    }
    return found;
}

efg_effect *effect_compile_entry(const Effect *effect, const char *profile, const char *entry, efg_log *log)
{
    const SourceFile *file = effect->sources.items[0];
    if (!file->is_text) {
        log_report(log, EFG_ERROR, file->path, CODE_NOT_A_SHADER,
                   "the function '%s' is in the effect's source, and a compiled effect does not keep it", entry);
        return NULL;
    }
    efg_load_options options = *effect->options;
    options.profile = profile;
    options.entry = entry;
    options.on_file = NULL;
    options.reader = (efg_file_reader){open_kept_file, .user = (void *)&effect->sources};
    return efg_effect_load_memory(file->data, file->size, file->path, &options, log);
}
