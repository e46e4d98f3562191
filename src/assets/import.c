/* Running Assimp: opening the library when it is first needed, and serving it the job's files. */
#include "assets/import.h"

#include "assets/codes.h"

#include <assimp/cfileio.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <dlfcn.h>
#include <pthread.h>

/* Generated normals keep an edge that is sharper than this. */
#define CREASE_DEGREES 66.0F

/* Assimp keeps the text of its last error in a global, so imports take turns. */
static pthread_mutex_t assimp_turn = PTHREAD_MUTEX_INITIALIZER;

typedef struct Stream {
    struct aiFile calls;
    const SourceFile *file;
    size_t at;
} Stream;

typedef struct Opening {
    const char *path;
    Stream *stream;
} Opening;

static size_t read_stream(struct aiFile *calls, char *to, size_t size, size_t count)
{
    Stream *stream = (Stream *)calls;
    count = size ? MIN(count, (stream->file->size - stream->at) / size) : 0;
    if (count)
        memcpy(to, stream->file->data + stream->at, size * count);
    stream->at += size * count;
    return count;
}

static size_t tell_stream(struct aiFile *calls)
{
    return ((Stream *)calls)->at;
}

static size_t measure_stream(struct aiFile *calls)
{
    return ((Stream *)calls)->file->size;
}

static enum aiReturn seek_stream(struct aiFile *calls, size_t offset, enum aiOrigin origin)
{
    Stream *stream = (Stream *)calls;
    size_t at = offset + (origin == aiOrigin_CUR ? stream->at : origin == aiOrigin_END ? stream->file->size : 0);
    if (at > stream->file->size)
        return aiReturn_FAILURE;
    stream->at = at;
    return aiReturn_SUCCESS;
}

static void open_in_job(Job *job, void *data)
{
    Opening *opening = data;
    SourceFile *file = source_open(job, opening->path);
    if (!file)
        return;
    tidy_text(job, file);
    opening->stream = NEW(&job->scratch, Stream);
    *opening->stream = (Stream){
        {.ReadProc = read_stream, .TellProc = tell_stream, .FileSizeProc = measure_stream, .SeekProc = seek_stream},
        file,
        0};
}

/* The job must not stop across Assimp's own frames. */
static struct aiFile *open_stream(struct aiFileIO *files, const char *path, const char *mode)
{
    Opening opening = {.path = path};
    if (*mode == 'r')
        job_attempt((Job *)files->UserData, open_in_job, &opening);
    return (struct aiFile *)opening.stream;
}

static void close_stream(struct aiFileIO *files, struct aiFile *stream)
{
    (void)files;
    (void)stream;
}

static void *find_function(const Import *import, void *library, const char *name)
{
    void *function = library ? dlsym(library, name) : NULL;
    if (!function)
        job_fail(import->job, 0, CODE_NOT_A_MESH, "'%s' needs Assimp, which cannot be loaded: %s", import->file->path,
                 dlerror());
    return function;
}

/* The library stays loaded for the life of the process. */
static void open_assimp(Import *import)
{
    void *library = dlopen(ASSIMP_LIBRARY, RTLD_LAZY);
#define FIND(name) *(void **)&import->name = find_function(import, library, #name);
    ASSIMP_FUNCTIONS(FIND)
#undef FIND
}

static void import_scene(Job *job, void *data)
{
    Import *import = data;
    struct aiFileIO files = {open_stream, close_stream, (aiUserData)job};
    struct aiPropertyStore *settings = import->aiCreatePropertyStore();
    import->aiSetImportPropertyFloat(settings, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, CREASE_DEGREES);
    import->scene = import->aiImportFileExWithProperties(
        import->file->path, aiProcess_Triangulate | aiProcess_SortByPType, &files, settings);
    import->aiReleasePropertyStore(settings);
    if (import->scene) {
        import->had_normals = NEW_ARRAY(&job->scratch, bool, import->scene->mNumMeshes);
        for (unsigned i = 0; i < import->scene->mNumMeshes; i++)
            import->had_normals[i] = import->scene->mMeshes[i]->mNormals;
        import->scene =
            import->aiApplyPostProcessing(import->scene, aiProcess_GenSmoothNormals | aiProcess_JoinIdenticalVertices);
    }
    if (!import->scene && !job->errors)
        job_fail(job, 0, CODE_NOT_A_MESH, "cannot read the mesh '%s': %s", import->file->path,
                 import->aiGetErrorString());
}

Draft read_with_assimp(Job *job, const char *path)
{
    Import import = {.job = job, .file = source_require(job, path)};
    open_assimp(&import);
    pthread_mutex_lock(&assimp_turn);
    job_attempt(job, import_scene, &import);
    pthread_mutex_unlock(&assimp_turn);
    if (!job->errors)
        job_attempt(job, draft_scene, &import);
    import.aiReleaseImport(import.scene);
    job_stop_on_error(job);
    return import.draft;
}
