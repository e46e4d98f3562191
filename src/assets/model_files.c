/* Which reader a mesh's file goes to. This lies apart so that a program that only makes shapes links neither. */
#include "assets/models.h"
#include "assets/words.h"

typedef struct Request {
    const char *path;
    efg_script_limits limits;
} Request;

static Draft read_file(Job *job, const void *data)
{
    const Request *request = data;
    if (ends_with_word(request->path, ".mesh") || ends_with_word(request->path, ".lua"))
        return read_lua_mesh(job, request->path, request->limits);
    return read_with_assimp(job, request->path, request->limits);
}

bool efg_model_load(const char *path, const efg_model_options *options, efg_model *model, efg_log *log)
{
    efg_model_options given = options ? *options : (efg_model_options){0};
    Job job = {.allocator = given.allocator, .reader = given.reader, .log = log};
    return run_model_job(&job, read_file, &(Request){path, given.limits}, model);
}
