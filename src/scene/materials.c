/* Materials: values by name, which are checked and put in place once the effect has loaded. */
#include "assets/words.h"
#include "base/job.h"
#include "base/log.h"
#include "compile/again.h"
#include "scene/renderer.h"

efg_scene_material *add_material(efg_scene *scene, const efg_material_options *given)
{
    efg_material_options options = given ? *given : (efg_material_options){0};
    options.define_count = options.defines ? MAX(options.define_count, 0) : 0;
    if (!options.effect && !options.vertex && !options.pixel)
        options.effect = standard_effect_path(scene);
    SharedEffect *shared = shared_effect_for(scene, &options);
    if (!shared)
        return NULL;
    efg_scene_material *material = NEW(&scene->arena, efg_scene_material);
    *material = (efg_scene_material){.shared = shared,
                                     .technique = -1,
                                     .index = scene->materials.count,
                                     .is_blended = options.blended,
                                     .scene = scene,
                                     .mention = scene->file.mention,
                                     .wanted_technique = copy_text(&scene->arena, options.technique)};
    LIST_PUSH(&scene->arena, scene->materials, material);
    if (shared->resource)
        material->live = need_memory(scene, efg_live_create(shared->resource));
    else
        material->instance = need_memory(scene, efg_instance_create(shared->effect));
    scene->has_news = true;
    return material;
}

efg_scene_material *efg_scene_add_material(efg_scene *scene, const efg_material_options *options)
{
    GUARD(scene, NULL);
    return add_material(scene, options);
}

bool is_own_material(const efg_scene *scene, const efg_scene_material *material)
{
    if (material && material->scene == scene)
        return true;
    log_report(scene->log, EFG_ERROR, NULL, CODE_BAD_CALL, "a material is null, or is another scene's");
    return false;
}

bool efg_scene_add_post(efg_scene *scene, efg_scene_material *material)
{
    GUARD(scene, false);
    if (scene->posts.count == MOST_POSTS) {
        log_report(scene->log, EFG_ERROR, NULL, CODE_LIMIT, "a scene has at most %d post effects", MOST_POSTS);
        return false;
    }
    if (!is_own_material(scene, material))
        return false;
    LIST_PUSH(&scene->arena, scene->posts, material);
    return true;
}

efg_instance *efg_material_instance(const efg_scene_material *material)
{
    return !material ? NULL : material->live ? efg_live_instance(material->live) : material->instance;
}

efg_live *efg_material_live(const efg_scene_material *material)
{
    return material ? material->live : NULL;
}

bool efg_material_is_fed(const efg_scene_material *material, efg_param param)
{
    if (!material || !param || !material->shared->host)
        return false;
    for (int i = 0; i < VARIABLE_COUNT; i++)
        if (material->shared->variables[i] == param)
            return true;
    return efg_feed_follows(material->shared->feed, param) & EFG_FED_LIVE;
}

void free_materials(efg_scene *scene)
{
    for (int i = 0; i < scene->materials.count; i++) {
        const efg_scene_material *material = scene->materials.items[i];
        for (const Painting *painting = material->paintings; painting; painting = painting->next)
            efg_texture_destroy(painting->texture);
        if (!material->live)
            efg_instance_free(material->instance);
    }
    for (int i = 0; i < scene->effects.count; i++)
        free_shared_effect(scene->effects.items[i]);
}

/* ---- Setting ---- */

Setting *find_setting(const efg_scene_material *material, const char *name)
{
    Setting *setting = material->settings;
    while (setting && strcmp(setting->name, name) != 0)
        setting = setting->next;
    return setting;
}

static Setting *setting_for(efg_scene_material *material, const char *name, bool is_texture)
{
    efg_scene *scene = material->scene;
    Setting *setting = find_setting(material, name);
    if (!setting) {
        setting = NEW(&scene->arena, Setting);
        *setting = (Setting){.next = material->settings, .name = copy_text(&scene->arena, name)};
        material->settings = setting;
    }
    efg_resource_release(setting->file);
    *setting = (Setting){setting->next, setting->name, scene->file.mention, is_texture,
                         .is_checked = setting->is_checked && !is_texture};
    scene->has_news |= !setting->is_checked;
    return setting;
}

bool efg_material_set_floats(efg_scene_material *material, const char *name, const float *values, int count)
{
    if (!material || !name)
        return false;
    GUARD(material->scene, false);
    setting_for(material, name, false);
    if (material->live)
        had_memory(material->scene, efg_live_set_floats(material->live, name, values, count));
    else
        efg_set_floats(material->instance, efg_find_param(material->shared->effect, name), values, count);
    return true;
}

bool efg_material_set_texture(efg_scene_material *material, const char *name, const char *path)
{
    if (!material || !name || !path)
        return false;
    GUARD(material->scene, false);
    Setting *setting = setting_for(material, name, true);
    setting->file = need_memory(material->scene, efg_request_texture(material->scene->resources, path));
    had_memory(material->scene, !material->live || efg_live_set_texture(material->live, name, setting->file));
    return true;
}

/* Materials that ask one painter for one size share the texture. */
static Painting *painting_for(efg_scene_material *painter, int width, int height)
{
    efg_scene *scene = painter->scene;
    for (Painting *painting = painter->paintings; painting; painting = painting->next) {
        efg_image image = efg_describe_texture(painting->texture);
        if (image.width == width && image.height == height)
            return painting;
    }
    Painting *painting = NEW(&scene->arena, Painting);
    painting->texture = efg_texture_create(scene->device, &(efg_image){.width = width, .height = height},
                                           &(efg_texture_options){.target = true, .make_levels = true});
    if (!painting->texture)
        return NULL;
    painting->next = painter->paintings;
    return painter->paintings = painting;
}

bool efg_material_paint_texture(efg_scene_material *material, const char *name, efg_scene_material *painter, int width,
                                int height)
{
    if (!material || !name || !is_own_material(material->scene, painter))
        return false;
    GUARD(material->scene, false);
    const Painting *painting = painting_for(painter, width, height);
    if (!painting)
        return false;
    Setting *setting = setting_for(material, name, true);
    setting->painter = painter;
    setting->painted = painting->texture;
    return true;
}

/* ---- Following ---- */

typedef enum Wanted { WANTED_TECHNIQUE, WANTED_TEXTURE, WANTED_NUMBERS } Wanted;

typedef struct WrongName {
    const efg_scene_material *material;
    Wanted wanted;
    const char *name;
    int mention;
} WrongName;

static void word_wrong_name(Job *job, void *data)
{
    static const char *const KINDS[] = {"technique", "texture", "numbers"};
    const WrongName *wrong = data;
    const efg_scene *scene = wrong->material->scene;
    const efg_effect *effect = wrong->material->shared->effect;
    int count = wrong->wanted == WANTED_TECHNIQUE ? efg_technique_count(effect) : efg_param_count(effect);
    const char **names = NEW_ARRAY(&job->scratch, const char *, count + 1);
    for (int i = 0; i < count; i++)
        names[i] = wrong->wanted == WANTED_TECHNIQUE ? efg_describe_technique(effect, i).name
                                                     : efg_describe_param(effect, efg_param_at(effect, i)).name;
    SourcePlace place = scene->file.locate ? scene->file.locate(scene->file.user, wrong->mention) : (SourcePlace){0};
    log_add_at(scene->log, EFG_ERROR, &place, CODE_SCENE_NAME,
               arena_format(&job->scratch, "%s has no %s named '%s'%s", efg_file_at(effect, 0), KINDS[wrong->wanted],
                            wrong->name, suggest(&job->scratch, wrong->name, names, count)));
}

static void report_wrong_name(WrongName wrong)
{
    const efg_scene *scene = wrong.material->scene;
    if (scene->log && scene->log->errors < MOST_ERRORS)
        job_run(&(Job){.allocator = scene->load.allocator, .log = scene->log}, word_wrong_name, &wrong);
}

static bool follow_setting(efg_scene_material *material, Setting *setting)
{
    const efg_effect *effect = material->shared->effect;
    efg_param param = efg_find_param(effect, setting->name);
    if (setting->file && !material->live)
        efg_set_texture(material->instance, param, efg_resource_texture(setting->file));
    if (setting->is_checked)
        return true;
    setting->is_checked = true;
    if (setting->painted)
        efg_set_texture(material->instance, param, setting->painted);
    if (setting->is_texture ? is_texture_param(effect, param) : efg_describe_param(effect, param).components > 0)
        return true;
    report_wrong_name(
        (WrongName){material, setting->is_texture ? WANTED_TEXTURE : WANTED_NUMBERS, setting->name, setting->mention});
    return false;
}

/* Once it is set, the live instance keeps it, or the one that a user has chosen since. */
static bool choose_technique(efg_scene_material *material)
{
    const char *name = material->wanted_technique;
    if (!name)
        return true;
    if (!efg_set_technique(material->instance, efg_find_technique(material->shared->effect, name))) {
        report_wrong_name((WrongName){material, WANTED_TECHNIQUE, name, material->mention});
        return false;
    }
    material->wanted_technique = NULL;
    had_memory(material->scene, !material->live || efg_live_set_technique(material->live, name));
    return true;
}

static bool follow_material(efg_scene_material *material)
{
    material->instance = efg_material_instance(material);
    had_memory(material->scene, efg_instance_effect(material->instance) == material->shared->effect);
    material->technique = -1;
    if (!is_loaded(material))
        return true;
    bool is_new = material->version != material->shared->version, fits = !is_new || choose_technique(material);
    material->version = material->shared->version;
    for (Setting *setting = material->settings; setting; setting = setting->next) {
        setting->is_checked &= !is_new;
        fits &= follow_setting(material, setting);
    }
    material->must_paint = material->paintings;
    material->scene->renderer->must_paint |= material->must_paint;
    return fits;
}

bool follow_materials(efg_scene *scene)
{
    bool fit = true;
    for (int i = 0; i < scene->effects.count; i++)
        fit &= follow_shared_effect(scene, scene->effects.items[i]);
    for (int i = 0; i < scene->materials.count; i++)
        fit &= follow_material(scene->materials.items[i]);
    return fit;
}
