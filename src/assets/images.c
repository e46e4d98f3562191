/* Images from files. Each goes to the reader of its format, and is then given its levels. */
#include "assets/images.h"

enum { MAX_IMAGE_FILE_SIZE = 2047 << 20, DECODED_BYTES = 256 << 20, DECODED_BYTES_A_BYTE = 64 };

typedef struct Loading {
    const char *path;
    const void *data; /* null to read the file */
    size_t size;
    bool keep_levels;
    efg_bitmap *bitmap;
    void *decoded; /* by stb */
} Loading;

efg_image start_bitmap(Job *job, const efg_image *shape, efg_bitmap *bitmap)
{
    *bitmap = (efg_bitmap){*shape, {.size = efg_image_size(shape), .allocator = job->allocator}};
    bitmap->image.depth = MAX(shape->depth, 1);
    bitmap->image.levels = image_level_count(shape);
    bitmap->image.data = bitmap->memory.data = memory_resize(&job->allocator, NULL, bitmap->memory.size);
    if (!bitmap->memory.data)
        job_fail(job, 0, CODE_OUT_OF_MEMORY, "out of memory");
    return bitmap->image;
}

bool run_bitmap_job(Job *job, void (*work)(Job *job, void *data), void *data, efg_bitmap *bitmap)
{
    *bitmap = (efg_bitmap){0};
    bool made = job_run(job, work, data);
    arena_free(&job->result);
    if (!made)
        efg_bitmap_free(bitmap);
    return made;
}

uint64_t most_decoded_bytes(const SourceFile *file)
{
    return MAX(DECODED_BYTES, (uint64_t)DECODED_BYTES_A_BYTE * file->size);
}

void check_decoded_size(Job *job, const SourceFile *file, const efg_image *image)
{
    size_t size = efg_image_size(image);
    if (!size)
        job_fail(job, 0, CODE_LIMIT, "'%s' is %d by %d pixels, and each side must be from 1 to %d", file->path,
                 image->width, image->height, EFG_MAX_IMAGE_SIDE);
    if (size > most_decoded_bytes(file))
        job_fail(job, 0, CODE_LIMIT,
                 "'%s' is %d by %d pixels, which take %zu MiB, and the limit is %d MiB or %d times the file's size",
                 file->path, image->width, image->height, size >> 20, DECODED_BYTES >> 20, DECODED_BYTES_A_BYTE);
}

void fail_to_decode(Job *job, const SourceFile *file, const char *cause)
{
    job_fail(job, 0, CODE_DAMAGED, "cannot decode '%s': %s", file->path, cause);
}

/* Images are large, so the file is read where it lies: in the caller's memory, or in `job->file`. */
static const SourceFile *open_in_place(Job *job, const Loading *loading)
{
    SourceFile *file = NEW(&job->scratch, SourceFile);
    char *path = arena_string(&job->scratch, loading->path, strlen(loading->path));
    *file = (SourceFile){path, loading->data, loading->size, .start = 1};
    if (!file->data) {
        if (!job_open_file(job, path, FILE_READ, MAX_IMAGE_FILE_SIZE))
            job_fail_to_read(job, loading->path);
        file->data = job->file.data;
        file->size = job->file.size;
    }
    if (file->size > MAX_IMAGE_FILE_SIZE)
        job_fail(job, 0, CODE_LIMIT, "'%s' is larger than the limit of %d MiB", path, MAX_IMAGE_FILE_SIZE >> 20);
    LIST_PUSH(&job->scratch, job->sources, file);
    return file;
}

static void load(Job *job, void *data)
{
    Loading *loading = data;
    const SourceFile *file = open_in_place(job, loading);
    bool is_in_file = false;
    efg_image image = is_dds(file)   ? read_dds(job, file, &is_in_file)
                      : is_png(file) ? read_png(job, file)
                                     : read_with_stb(job, file, &loading->decoded);
    if (image.levels == 1 && full_level_count(&image) > 1 && !loading->keep_levels) {
        efg_image whole = image;
        whole.levels = EFG_ALL_LEVELS;
        whole = start_bitmap(job, &whole, loading->bitmap);
        make_levels(job, &image, &whole);
    } else if (is_in_file && job->file.owned.data) {
        *loading->bitmap = (efg_bitmap){image, job->file.owned};
        job->file.owned.data = NULL;
    } else {
        memcpy((void *)start_bitmap(job, &image, loading->bitmap).data, image.data, efg_image_size(&image));
    }
}

static bool run_loading(Loading loading, const efg_image_options *options, efg_log *log)
{
    efg_image_options given = options ? *options : (efg_image_options){0};
    Job job = {.allocator = given.allocator, .reader = given.reader, .log = log};
    loading.keep_levels = given.keep_levels;
    bool loaded = run_bitmap_job(&job, load, &loading, loading.bitmap);
    free_decoded(loading.decoded);
    return loaded;
}

bool efg_bitmap_load(const char *path, const efg_image_options *options, efg_bitmap *bitmap, efg_log *log)
{
    return run_loading((Loading){.path = path, .bitmap = bitmap}, options, log);
}

bool efg_bitmap_load_memory(const void *data, size_t size, const char *name, const efg_image_options *options,
                            efg_bitmap *bitmap, efg_log *log)
{
    Loading loading = {.path = name ? name : "image", .data = size ? data : "", .size = size, .bitmap = bitmap};
    return run_loading(loading, options, log);
}

void efg_bitmap_free(efg_bitmap *bitmap)
{
    efg_blob_free(&bitmap->memory);
    *bitmap = (efg_bitmap){0};
}
