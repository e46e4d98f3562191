/* The preprocessor, as Microsoft's behaves: a file becomes one array of tokens. */
#ifndef HLSL_PREPROCESS_H
#define HLSL_PREPROCESS_H

#include "base/buffer.h"
#include "hlsl/token.h"

enum {
    MAX_FILE_NAME_LENGTH = 4096,
    MAX_INCLUDE_DEPTH = 200,
    MAX_INCLUDE_PATHS = 1 << 14, /* distinct ones that are tried */
    MAX_MACRO_DEPTH = 1000,
    MAX_NAME_LENGTH = 1024,
    MAX_TEXT_SIZE = 64 << 20, /* these two count what is read from files, each time, and what macros make */
    MAX_TOKENS = 1 << 24
};

typedef struct PreprocessOptions {
    const char *const *defines; /* each "NAME", which is 1, or "NAME=TEXT" */
    int define_count;
    const char *const *include_folders; /* tried after the folders of the including file and of its includers */
    int include_folder_count;
    bool is_assembly; /* the whole file is, so that `;` starts a comment everywhere */
} PreprocessOptions;

typedef enum WarningAction { WARNING_DEFAULT, WARNING_DISABLE, WARNING_ONCE, WARNING_ERROR } WarningAction;

/* #pragma warning(action: code) */
typedef struct WarningPragma {
    int code;
    WarningAction action;
} WarningPragma;

/* #pragma def(profile, register, x, y, z, w) */
typedef struct DefPragma {
    SourcePos pos;
    const Name *profile, *register_name;
    float values[4];
} DefPragma;

/* All of it lies in the job's scratch arena. */
typedef struct Preprocessed {
    const Token *tokens; /* a TOKEN_END follows them, outside `count`. Comments, `;` ones in assembly too, are gone. */
    int count;
    LIST(WarningPragma) warnings; /* in the order of the source */
    LIST(DefPragma) defs;
    LIST(const Name *) tested; /* each name that an #if, #elif, #ifdef or #ifndef asked for and found undefined */
} Preprocessed;

/* `names` may hold names already, and `options` may be null. The job stops here if there is any error. */
Preprocessed preprocess(Job *job, Names *names, SourceFile *file, const PreprocessOptions *options);

static inline void check_name_length(Job *job, size_t length, SourcePos pos)
{
    if (length > MAX_NAME_LENGTH)
        job_fail(job, pos, CODE_LIMIT, "this name is longer than the limit of %d characters", MAX_NAME_LENGTH);
}

/* Writes text that preprocesses to the same tokens on the same lines, as `fxc /P` does. */
void preprocessed_text(Job *job, const Preprocessed *source, Buffer *text);

#endif
