/* Textures as effects ask for them: the annotations that FX Composer, the DirectX SDK's viewers and DXSAS read. */
#include "assets/images.h"
#include "assets/paths.h"
#include "assets/words.h"
#include "effect/index.h"

enum { DEFAULT_SIDE = 64 };

typedef struct Kind {
    const char *name;
    efg_texture_kind kind;
} Kind;

static const Kind KINDS[] = {{"1D", EFG_TEXTURE_2D},
                             {"2D", EFG_TEXTURE_2D},
                             {"3D", EFG_TEXTURE_VOLUME},
                             {"VOLUME", EFG_TEXTURE_VOLUME},
                             {"CUBE", EFG_TEXTURE_CUBE}};

/* ---- Annotations ---- */

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Of the first that is there and not empty. */
static const char *text_of(const efg_effect *effect, efg_param texture, const char *const *names)
{
    for (; *names; names++) {
        const char *text = efg_get_string(efg_defaults(effect), efg_find_annotation(effect, texture, *names));
        if (text && *text)
            return text;
    }
    return NULL;
}

/* False if there is no such annotation. */
static bool read_numbers(const efg_effect *effect, efg_param texture, const char *name, int32_t *numbers, int count)
{
    return efg_get_ints(efg_defaults(effect), efg_find_annotation(effect, texture, name), numbers, count);
}

static efg_texture_kind kind_sampled(const efg_effect *effect, efg_param texture)
{
    for (int i = 0; i < efg_shader_count(effect); i++) {
        const efg_shader *shader = efg_shader_at(effect, i);
        for (int index = 0; index < shader->samplers.count; index++) {
            efg_shader_sampler sampler = efg_shader_sampler_at(shader, index);
            if (efg_sampler_texture(effect, sampler.param) == texture)
                return sampler.kind;
        }
    }
    return EFG_TEXTURE_2D;
}

static efg_texture_kind kind_of(const efg_effect *effect, efg_param texture, efg_type type)
{
    if (type != EFG_TYPE_TEXTURE)
        return type == EFG_TYPE_TEXTURE_CUBE ? EFG_TEXTURE_CUBE
               : type == EFG_TYPE_TEXTURE_3D ? EFG_TEXTURE_VOLUME
                                             : EFG_TEXTURE_2D;
    const char *name = text_of(effect, texture, NAMES("ResourceType", "TextureType", "Type"));
    for (int i = 0; name && i < COUNT_OF(KINDS); i++)
        if (is_word(name, KINDS[i].name))
            return KINDS[i].kind;
    return kind_sampled(effect, texture);
}

efg_texture_source efg_describe_texture_source(const efg_effect *effect, efg_param texture)
{
    static const char *const SIDES[] = {"Width", "Height", "Depth"};
    efg_type type = efg_describe_param(effect, texture).type;
    if (type < EFG_TYPE_TEXTURE || type > EFG_TYPE_TEXTURE_CUBE)
        return (efg_texture_source){0};
    int32_t sides[3] = {0}, levels = 0;
    for (int i = 0; i < COUNT_OF(SIDES); i++)
        read_numbers(effect, texture, SIDES[i], &sides[i], 1);
    read_numbers(effect, texture, "Dimensions", sides, COUNT_OF(sides));
    if (read_numbers(effect, texture, "MipLevels", &levels, 1) || read_numbers(effect, texture, "Levels", &levels, 1))
        levels = levels > 0 ? levels : EFG_ALL_LEVELS;
    const char *format_name = text_of(effect, texture, NAMES("Format"));
    efg_format format = format_name ? efg_find_format(format_name) : EFG_FORMAT_DEFAULT;
    return (efg_texture_source){
        .file = text_of(effect, texture, NAMES("ResourceName", "SasResourceAddress", "Name", "File", "FileName")),
        .function = text_of(effect, texture, NAMES("Function")),
        .image = {kind_of(effect, texture, type), format, sides[0], sides[1], sides[2], levels, NULL},
        .unknown_format = format ? NULL : format_name};
}

/* ---- Files ---- */

typedef struct Search {
    const Effect *effect;
    efg_param texture;
    efg_blob *path;
} Search;

static SourcePos declared_at(const Effect *effect, efg_param param)
{
    const char *name = efg_describe_param(effect, param).name;
    for (int i = 0; name && i < effect->parameters.count; i++)
        if (strcmp(effect->parameters.items[i].name, name) == 0)
            return effect->parameters.items[i].pos;
    return 0;
}

static const char *file_holding(const SourceFiles *files, SourcePos pos)
{
    int index = files->count - 1;
    while (index > 0 && files->items[index]->start > pos)
        index--;
    return files->items[index]->path;
}

/* Null if there is no such file. */
static const char *file_beside(Job *job, const char *beside, const char *name)
{
    char *path = path_beside(&job->scratch, beside, name);
    return file_exists(&job->reader, path) ? path : NULL;
}

static void find_file(Job *job, void *data)
{
    const Search *search = data;
    const Effect *effect = search->effect;
    const char *name = efg_describe_texture_source(effect, search->texture).file;
    SourcePos pos = declared_at(effect, search->texture);
    if (!name)
        job_fail(job, pos, CODE_BAD_CALL, "the parameter is no texture that names a file");
    name = trimmed(&job->scratch, name);
    const char *found = file_beside(job, file_holding(&effect->sources, pos), name);
    if (!found)
        found = file_beside(job, effect->sources.items[0]->path, name);
    for (int i = 0; !found && i < effect->options->include_folder_count; i++) {
        const char *folder = effect->options->include_folders[i];
        found = file_beside(job, *folder ? arena_format(&job->scratch, "%s/", folder) : "", name);
    }
    if (!found)
        job_fail(job, pos, CODE_CANNOT_READ, "cannot find '%s' beside the effect or in an include folder%s", name,
                 file_search_note(&job->reader));
    Buffer path = {.arena = &job->scratch};
    buffer_text(&path, found);
    *search->path = buffer_blob(&path);
}

bool efg_find_texture_file(const efg_effect *effect, efg_param texture, const efg_image_options *options,
                           efg_blob *path, efg_log *log)
{
    efg_image_options given = options ? *options : (efg_image_options){0};
    Job job = {.allocator = given.allocator, .reader = given.reader, .log = log, .sources = effect->sources};
    *path = (efg_blob){0};
    return job_run(&job, find_file, &(Search){effect, texture, path});
}

/* ---- Images and textures ---- */

static efg_image shape_to_fill(efg_image shape)
{
    shape.width = shape.width ? shape.width : DEFAULT_SIDE;
    shape.height = shape.kind == EFG_TEXTURE_CUBE ? shape.width : shape.height ? shape.height : DEFAULT_SIDE;
    shape.depth = shape.kind != EFG_TEXTURE_VOLUME ? 1 : shape.depth ? shape.depth : DEFAULT_SIDE;
    shape.levels = shape.levels > 0 ? MIN(shape.levels, full_level_count(&shape)) : EFG_ALL_LEVELS;
    return shape;
}

static void warn_of_format(const Effect *effect, efg_param texture, const char *format, efg_log *log)
{
    log_report(log, EFG_WARNING, file_holding(&effect->sources, declared_at(effect, texture)), CODE_IMAGE_UNSUPPORTED,
               "the Format of '%s', '%s', is not known; it is filled as A8B8G8R8",
               efg_describe_param(effect, texture).name, format);
}

bool efg_bitmap_for_param(const efg_instance *instance, efg_param texture, const efg_image_options *options,
                          efg_bitmap *bitmap, efg_log *log)
{
    const efg_effect *effect = efg_instance_effect(instance);
    efg_texture_source source = efg_describe_texture_source(effect, texture);
    *bitmap = (efg_bitmap){0};
    bool has_source = effect->sources.items[0]->is_text;
    if (source.function && (has_source || !source.file)) {
        if (source.unknown_format)
            warn_of_format(effect, texture, source.unknown_format, log);
        efg_image shape = shape_to_fill(source.image);
        return efg_bitmap_fill(instance, source.function, &shape, options, bitmap, log);
    }
    efg_blob path = {0};
    bool loaded = source.file && efg_find_texture_file(effect, texture, options, &path, log) &&
                  efg_bitmap_load(path.data, options, bitmap, log);
    efg_blob_free(&path);
    return loaded;
}

/* Frees the bitmap. */
static efg_texture *upload(efg_device *device, efg_bitmap *bitmap, const char *path, efg_log *log)
{
    efg_texture *texture = efg_texture_create(device, &bitmap->image, NULL);
    if (!texture)
        log_report(log, EFG_ERROR, path, CODE_IMAGE_UNSUPPORTED, "the device cannot make a texture of this image");
    efg_bitmap_free(bitmap);
    return texture;
}

efg_texture *efg_texture_load(efg_device *device, const char *path, const efg_image_options *options, efg_log *log)
{
    efg_bitmap bitmap;
    return efg_bitmap_load(path, options, &bitmap, log) ? upload(device, &bitmap, path, log) : NULL;
}

efg_texture *efg_texture_for_param(efg_device *device, const efg_instance *instance, efg_param texture,
                                   const efg_image_options *options, efg_log *log)
{
    efg_bitmap bitmap;
    return efg_bitmap_for_param(instance, texture, options, &bitmap, log) ? upload(device, &bitmap, NULL, log) : NULL;
}
