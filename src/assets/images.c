/* Images from files. DDS is ours to read; stb has the other formats. */
#include "assets/images.h"

#include <stb_image.h>

enum { CHANNELS = 4, MAX_IMAGE_FILE_SIZE = 2047 << 20 };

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

static efg_image read_with_stb(Job *job, const SourceFile *file, Loading *loading)
{
    const stbi_uc *bytes = (const stbi_uc *)file->data;
    int size = (int)file->size, width, height, channels;
    efg_image image = {.depth = 1, .levels = 1};
    if (!stbi_info_from_memory(bytes, size, &image.width, &image.height, &channels))
        job_fail(job, 0, CODE_NOT_AN_IMAGE, "'%s' is not a DDS, PNG, JPEG, BMP, TGA, GIF, PSD, PNM or HDR image",
                 file->path);
    image.height =
        image.height < 0 && image.height >= -EFG_MAX_IMAGE_SIDE ? -image.height : image.height; /* a top-down BMP */
    image.format = stbi_is_hdr_from_memory(bytes, size)      ? EFG_FORMAT_A32B32G32R32F
                   : stbi_is_16_bit_from_memory(bytes, size) ? EFG_FORMAT_A16B16G16R16
                                                             : EFG_FORMAT_A8B8G8R8;
    if (!efg_image_size(&image))
        job_fail(job, 0, CODE_LIMIT, "'%s' is %d by %d pixels, and each side must be from 1 to %d", file->path,
                 image.width, image.height, EFG_MAX_IMAGE_SIDE);
    if (image.format == EFG_FORMAT_A32B32G32R32F)
        loading->decoded = stbi_loadf_from_memory(bytes, size, &width, &height, &channels, CHANNELS);
    else if (image.format == EFG_FORMAT_A16B16G16R16)
        loading->decoded = stbi_load_16_from_memory(bytes, size, &width, &height, &channels, CHANNELS);
    else
        loading->decoded = stbi_load_from_memory(bytes, size, &width, &height, &channels, CHANNELS);
    image.data = loading->decoded;
    if (!image.data || width != image.width || height != image.height)
        job_fail(job, 0, CODE_DAMAGED, "cannot decode '%s': %s", file->path,
                 stbi_failure_reason() && *stbi_failure_reason() ? stbi_failure_reason()
                                                                 : "it is cut short or damaged");
    return image;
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
    efg_image image = is_dds(file) ? read_dds(job, file, &is_in_file) : read_with_stb(job, file, loading);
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
    stbi_image_free(loading.decoded);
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
