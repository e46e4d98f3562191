/* Images in and out of files. DDS is read here; stb has the other formats. */
#include "assets/images.h"
#include "base/log.h"

#include <effigy/assets.h>
#include <stb_image.h>
#include <stb_image_write.h>

enum { CHANNELS = 4 };

typedef struct Loading {
    const char *path;
    const void *data; /* null to read the file */
    size_t size;
    bool keep_levels;
    efg_bitmap *bitmap;
} Loading;

static efg_image read_with_stb(Job *job, const SourceFile *file)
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
    size_t image_size = efg_image_size(&image);
    if (!image_size)
        job_fail(job, 0, CODE_LIMIT, "'%s' is %d by %d pixels, and each side must be from 1 to %d", file->path,
                 image.width, image.height, EFG_MAX_IMAGE_SIDE);
    void *pixels = arena_take(&job->scratch, image_size), *decoded;
    if (image.format == EFG_FORMAT_A32B32G32R32F)
        decoded = stbi_loadf_from_memory(bytes, size, &width, &height, &channels, CHANNELS);
    else if (image.format == EFG_FORMAT_A16B16G16R16)
        decoded = stbi_load_16_from_memory(bytes, size, &width, &height, &channels, CHANNELS);
    else
        decoded = stbi_load_from_memory(bytes, size, &width, &height, &channels, CHANNELS);
    if (decoded && width == image.width && height == image.height)
        image.data = memcpy(pixels, decoded, image_size);
    stbi_image_free(decoded);
    if (!image.data)
        job_fail(job, 0, CODE_DAMAGED, "cannot decode '%s': %s", file->path,
                 stbi_failure_reason() && *stbi_failure_reason() ? stbi_failure_reason()
                                                                 : "it is cut short or damaged");
    return image;
}

static void load(Job *job, void *data)
{
    const Loading *loading = data;
    const SourceFile *file = loading->data ? source_add(job, loading->path, loading->data, loading->size)
                                           : source_require(job, loading->path);
    efg_image image = is_dds(file) ? read_dds(job, file) : read_with_stb(job, file);
    if (image.levels == 1 && !loading->keep_levels)
        image = make_levels(job, &image);
    efg_blob memory = {.size = efg_image_size(&image), .allocator = job->allocator};
    memory.data = memory_resize(&job->allocator, NULL, memory.size);
    if (!memory.data)
        job_fail(job, 0, CODE_OUT_OF_MEMORY, "out of memory");
    image.data = memcpy(memory.data, image.data, memory.size);
    *loading->bitmap = (efg_bitmap){image, memory};
}

static bool run_loading(Loading loading, const efg_image_options *options, efg_log *log)
{
    efg_image_options given = options ? *options : (efg_image_options){0};
    Job job = {.allocator = given.allocator, .reader = given.reader, .log = log};
    loading.keep_levels = given.keep_levels;
    *loading.bitmap = (efg_bitmap){0};
    bool loaded = job_run(&job, load, &loading);
    arena_free(&job.result);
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

/* stb hands over a PNG file in one piece. */
static void keep_png(void *blob, void *data, int size)
{
    efg_blob *png = blob;
    png->data = memory_resize(&png->allocator, NULL, (size_t)size + 1);
    if (!png->data)
        return;
    png->size = (size_t)size;
    memcpy(png->data, data, png->size);
    png->data[size] = 0;
}

bool efg_encode_png(const efg_image *image, efg_blob *png, efg_log *log)
{
    *png = (efg_blob){0};
    efg_format_info info;
    if (!efg_image_size(image) || !image->data || !efg_describe_format(image->format, &info) || info.is_depth) {
        log_report(log, EFG_ERROR, NULL, CODE_BAD_CALL, "the image has no colour pixels, or no valid size or format");
        return false;
    }
    efg_image face = {.format = image->format, .width = image->width, .height = image->height, .data = image->data};
    void *pixels =
        memory_resize(&png->allocator, NULL, efg_pixels_size(EFG_FORMAT_A8B8G8R8, face.width, face.height, 1));
    if (pixels && efg_convert_pixels(&face, EFG_FORMAT_A8B8G8R8, pixels))
        stbi_write_png_to_func(keep_png, png, face.width, face.height, CHANNELS, pixels, 0);
    memory_free(&png->allocator, pixels);
    if (!png->data)
        log_report(log, EFG_ERROR, NULL, CODE_OUT_OF_MEMORY, "out of memory");
    return png->data != NULL;
}
