/* The library's side of an import: serving the job's files to the importer, and checking the mesh that comes back. */
#include "assets/import.h"

#include "assets/codes.h"
#include "assets/paths.h"
#include "assets/words.h"
#include "importer/protocol.h"

#include <limits.h>
#include <math.h>

enum { MOST_FILES = 4096, MOST_SERVED = 512 << 20, LONGEST_TEXT = 64 << 10 };

/* By default the limits grow with the files that are served. */
enum { LEAST_SECONDS = 1, BYTES_A_SECOND = 256 << 10, LEAST_MEMORY = 512 << 20, MEMORY_A_BYTE = 64 };

typedef struct Import {
    Importer importer;
    efg_script_limits limits;
    int files;
    size_t served, received;
    const char *forbidden; /* a path outside the reader's folders, unless another has been found since */
    Draft draft;
} Import;

static _Noreturn void refuse(const Import *import, const char *cause)
{
    job_fail(import->importer.job, 0, CODE_NOT_A_MESH, "cannot read the mesh '%s': %s", import->importer.path, cause);
}

static _Noreturn void refuse_for_memory(const Import *import)
{
    job_fail(import->importer.job, 0, CODE_LIMIT, "reading '%s' needs more than its limit of %zu MiB of memory",
             import->importer.path, import->importer.bytes >> 20);
}

static void update_limits(Import *import)
{
    efg_script_limits given = import->limits;
    import->importer.seconds = given.seconds > 0 ? (int)ceil(MIN(given.seconds, INT_MAX))
                                                 : LEAST_SECONDS + (int)(import->served / BYTES_A_SECOND);
    uint64_t by_default = LEAST_MEMORY + (uint64_t)MEMORY_A_BYTE * import->served;
    import->importer.bytes = given.bytes ? given.bytes : (size_t)MIN(by_default, SIZE_MAX);
    limit_importer(&import->importer);
}

/* Counts what is about to be received. It is held twice, as the model is a copy of the draft. */
static void charge(Import *import, uint64_t count, size_t size)
{
    if (count > (import->importer.bytes / 2 - import->received) / size)
        refuse_for_memory(import);
    import->received += count * size;
}

/* A zero follows the bytes. */
static char *receive_run(Import *import, size_t most, size_t *size)
{
    uint64_t count;
    receive_from_importer(&import->importer, &count, sizeof count);
    if (count > most)
        refuse(import, "a name or a message in it is too long");
    charge(import, count, 1);
    char *data = arena_take(&import->importer.job->scratch, count + 1);
    receive_from_importer(&import->importer, data, count);
    data[count] = 0;
    *size = count;
    return data;
}

static char *receive_text(Import *import)
{
    return receive_run(import, LONGEST_TEXT, &(size_t){0});
}

static void serve_file(Import *import)
{
    Job *job = import->importer.job;
    const char *path = receive_text(import);
    SourceFile *file = source_open(job, path);
    if (file || !file_is_allowed(&job->reader, path))
        import->forbidden = file ? NULL : path;
    import->served += file ? file->size : 0;
    if (++import->files > MOST_FILES || import->served > MOST_SERVED)
        job_fail(job, 0, CODE_LIMIT, "'%s' names more than the limit of %d files or %d MiB in all",
                 import->importer.path, MOST_FILES, MOST_SERVED >> 20);
    update_limits(import);
    if (file)
        tidy_text(job, file);
    send_to_importer(&import->importer, &(uint64_t){file ? file->size : NO_SUCH_FILE}, sizeof(uint64_t));
    if (file)
        send_to_importer(&import->importer, file->data, file->size);
}

/* An artist's own folder, such as C:\Art, is of no use here, so of such a name the last part alone is kept. */
static efg_map receive_map(Import *import)
{
    Arena *arena = &import->importer.job->scratch;
    const char *name = trimmed(arena, receive_text(import));
    if (*name && name[1] == ':')
        name += strlen(path_beside(arena, name, ""));
    efg_map map = {.path = *name ? path_beside(arena, import->importer.path, name) : NULL};
    const char *data = receive_run(import, SIZE_MAX, &map.size);
    map.data = map.size ? data : NULL;
    return map;
}

static efg_model_material receive_material(Import *import)
{
    efg_model_material material;
    receive_from_importer(&import->importer, &material.colors, sizeof material.colors);
    material.name = trimmed(&import->importer.job->scratch, receive_text(import));
    for (int kind = 0; kind < EFG_MAP_KINDS; kind++)
        material.maps[kind] = receive_map(import);
    return material;
}

static void check_draft(const Import *import)
{
    const Draft *draft = &import->draft;
    for (const efg_vertex *vertex = draft->vertices; vertex < draft->vertices + draft->vertex_count; vertex++)
        if (!isfinite(vertex->position[0]) || !isfinite(vertex->position[1]) || !isfinite(vertex->position[2]))
            refuse(import, "it has a position that is not finite");
    bool is_sound = find_bad_index(draft, 0) < 0;
    for (int i = 0; i < draft->subsets.count; i++) {
        efg_range range = draft->subsets.items[i].range;
        is_sound &= range.first >= 0 && range.count > 0 && range.count <= draft->index_count - range.first &&
                    !range.base_vertex && !range.instances &&
                    (unsigned)draft->subsets.items[i].material < (unsigned)MAX(draft->materials.count, 1);
    }
    if (!is_sound)
        refuse(import, "it is damaged");
}

static void receive_mesh(Import *import)
{
    Importer *importer = &import->importer;
    Job *job = importer->job;
    MeshCounts counts;
    receive_from_importer(importer, &counts, sizeof counts);
    if (!counts.triangles)
        job_fail(job, 0, CODE_NOT_A_MESH, "'%s' has no triangles", importer->path);
    check_mesh_size(job, MIN(counts.vertices, SIZE_MAX), MIN(counts.triangles, SIZE_MAX));
    if (counts.subsets > counts.triangles)
        refuse(import, "it is damaged");
    charge(import, mesh_bytes(counts.vertices, counts.triangles), 1);
    charge(import, counts.subsets, sizeof(efg_subset));
    charge(import, counts.materials, sizeof(efg_model_material));

    Draft *draft = &import->draft;
    *draft = start_draft(job, counts.vertices, counts.triangles);
    draft->vertex_count = (int)counts.vertices;
    draft->index_count = 3 * (int)counts.triangles;
    draft->subsets.count = draft->subsets.capacity = (int)counts.subsets;
    draft->subsets.items = NEW_ARRAY(&job->scratch, efg_subset, counts.subsets);
    receive_from_importer(importer, draft->vertices, mesh_bytes(counts.vertices, 0));
    receive_from_importer(importer, draft->indices, mesh_bytes(0, counts.triangles));
    receive_from_importer(importer, draft->subsets.items, counts.subsets * sizeof(efg_subset));
    for (uint64_t i = 0; i < counts.materials; i++)
        LIST_PUSH(&job->scratch, draft->materials, receive_material(import));
    check_draft(import);
}

static void converse(Job *job, void *data)
{
    Import *import = data;
    update_limits(import);
    uint32_t message;
    while (receive_from_importer(&import->importer, &message, sizeof message), message == IMPORTER_WANTS_FILE)
        serve_file(import);
    if (import->forbidden) /* not at once, as Assimp tries several places */
        source_require(job, import->forbidden);
    if (message == IMPORTER_LACKS_MEMORY)
        refuse_for_memory(import);
    if (message != IMPORTER_GIVES_MESH)
        refuse(import, receive_text(import));
    receive_mesh(import);
}

Draft read_with_assimp(Job *job, const char *path, efg_script_limits limits)
{
    Import import = {.importer = {.job = job, .path = source_require(job, path)->path}, .limits = limits};
    if (!IMPORTER_PROGRAM_SIZE)
        refuse(&import, "it needs Assimp, and this build of Effigy has none");
    start_importer(&import.importer);
    job_attempt(job, converse, &import);
    end_importer(&import.importer);
    job_stop_on_error(job);
    return import.draft;
}
