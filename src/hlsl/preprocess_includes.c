/* Finding the file that an #include names. The reader is asked about each path once. */
#include "hlsl/preprocessor.h"

enum { STEPS_PER_SEARCH = 32 };

static bool is_slash(char character)
{
    return character == '/' || character == '\\';
}

/* Adds the parts of a path, leaving out each `.` and empty one. A `..` stays, as the folder before may be a link. */
static void append_path(Buffer *path, const char *parts)
{
    for (size_t length; *parts; parts += length + (parts[length] != 0)) {
        length = strcspn(parts, "/\\");
        if (length > 1 || (length && *parts != '.')) {
            if (path->size && !is_slash(path->data[path->size - 1]))
                buffer_char(path, '/');
            buffer_bytes(path, parts, length);
        }
    }
}

static TriedPath *try_path(Preprocessor *state, const Name *path, SourcePos pos)
{
    if (path->id == state->tried.count) {
        if (path->id == MAX_INCLUDE_PATHS)
            job_fail(state->job, pos, CODE_LIMIT, "includes are sought at more than the limit of %d paths",
                     MAX_INCLUDE_PATHS);
        SourceFile *file = source_open(state->job, path->text);
        LIST_PUSH(state->arena, state->tried, (TriedPath){.file = file});
    }
    return &state->tried.items[path->id];
}

/* Null if there is no such file. */
static TriedPath *find_in_folder(Preprocessor *state, const char *folder, size_t folder_length, const char *name,
                                 SourcePos pos)
{
    Buffer *path = &state->spelling;
    spend_text(state, folder_length + strlen(name), pos);
    job_spend(state->job, STEPS_PER_SEARCH, pos);
    buffer_bytes(path, folder, folder_length);
    append_path(path, name);
    TriedPath *tried = try_path(state, names_intern(&state->paths, buffer_string(path), path->size), pos);
    path->size = 0;
    return tried->file ? tried : NULL;
}

static TriedPath *find_include(Preprocessor *state, const char *name, SourcePos pos)
{
    bool has_drive = *name && name[1] == ':';
    const char *root = is_slash(*name) ? "/" : has_drive ? "" : NULL;
    TriedPath *found = root ? find_in_folder(state, root, strlen(root), name, pos) : NULL;
    for (const Input *input = state->input; input && !found; input = input->includer) {
        const char *path = input->file->path;
        size_t length = strlen(path);
        while (length && !is_slash(path[length - 1]))
            length--;
        found = find_in_folder(state, path, length, name, pos);
    }
    for (int i = 0; i < state->options->include_folder_count && !found; i++) {
        const char *folder = state->options->include_folders[i];
        found = find_in_folder(state, folder, strlen(folder), name, pos);
    }
    return found;
}

void include_file(Preprocessor *state, const char *name, SourcePos pos)
{
    TriedPath *found = find_include(state, name, pos);
    if (!found)
        job_fail(state->job, pos, CODE_CANNOT_READ, "failed to open source file: '%s'%s", name,
                 file_search_note(&state->job->reader));
    if (found->is_spent)
        return;
    SourceFile *file = found->file;
    source_use_as_text(state->job, file);
    found->is_spent = names_find(&state->once, file->data, file->size) != NULL;
    if (found->is_spent)
        spend_text(state, file->size, pos);
    else
        enter_file(state, file, pos);
}

void include_no_more(Preprocessor *state)
{
    Input *input = state->input;
    if (!input->said_once)
        names_intern(&state->once, input->file->data, input->file->size);
    input->said_once = true;
}
