/* The device, and the loading of the subject onto it. A load that fails leaves the last good viewer in place. */
#include "studio.h"

efg_viewer_info describe_stage(const Studio *studio)
{
    return studio->stage.viewer ? efg_describe_viewer(studio->stage.viewer) : (efg_viewer_info){0};
}

efg_texture *texture_of_file(Studio *studio, const char *path)
{
    Stage *stage = &studio->stage;
    if (!stage->textures)
        stage->textures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)efg_texture_destroy);
    if (stage->device && !g_hash_table_contains(stage->textures, path)) {
        efg_image_options options = {.reader = files_reader(studio->files)};
        g_hash_table_insert(stage->textures, g_strdup(path),
                            efg_texture_load(stage->device, path, &options, &studio->log));
        files_watch(studio->files);
    }
    return g_hash_table_lookup(stage->textures, path);
}

efg_texture *texture_of_param(const Studio *studio, const efg_instance *instance, efg_param param)
{
    bool is_own = instance == describe_stage(studio).instance;
    efg_texture *texture = is_own ? efg_viewer_get_texture(studio->stage.viewer, param) : NULL;
    return texture ? texture : efg_get_texture(instance, param);
}

static void drop_viewer(Stage *stage)
{
    g_clear_pointer(&stage->viewer, efg_viewer_destroy);
    g_clear_pointer(&stage->textures, g_hash_table_unref);
}

void clear_stage(Studio *studio)
{
    Stage *stage = &studio->stage;
    g_clear_handle_id(&stage->reload, g_source_remove);
    drop_viewer(stage);
    g_clear_pointer(&stage->frame, efg_texture_destroy);
    g_clear_pointer(&stage->pixels, cairo_surface_destroy);
    stage->drafts = (Drafts){0};
    stage->is_broken = false;
}

/* ---- Loading ---- */

static efg_viewer *open_pair(Studio *studio, const efg_viewer_options *options)
{
    const Subject *subject = &studio->subject;
    efg_shader_file files[2];
    for (int stage = 0; stage < COUNT_OF(files); stage++)
        files[stage] = (efg_shader_file){.path = subject->shaders[stage], .entry = subject->entry[stage]};
    efg_effect *effect = efg_effect_load_pair(files[0].path ? &files[0] : NULL, files[1].path ? &files[1] : NULL,
                                              &options->load, options->log);
    efg_viewer *viewer = effect ? efg_viewer_create(studio->stage.device, effect, NULL, options) : NULL;
    efg_effect_free(effect);
    return viewer;
}

static efg_viewer *open_viewer(Studio *studio)
{
    g_auto(GStrv) defines = current_defines(studio);
    efg_viewer_options options = {.load = studio->subject.options, .log = &studio->log};
    options.load.defines = (const char *const *)defines;
    options.load.define_count = (int)g_strv_length(defines);
    options.load.reader = files_reader(studio->files);
    options.load.watch_variables = true;
    return studio->subject.path ? efg_viewer_open(studio->stage.device, studio->subject.path, &options)
                                : open_pair(studio, &options);
}

/* Takes the viewer's defaults, but for what the user chooses apart from any one effect. */
static void adopt_settings(Stage *stage)
{
    efg_viewer_settings defaults = *efg_viewer_settings_of(stage->viewer);
    defaults.shape = stage->settings.shape;
    defaults.model = stage->settings.model;
    defaults.mouse_down = false;
    stage->settings = defaults;
    stage->has_settings = true;
}

/* llvmpipe builds a decoder into each shader that reads a compressed texture, which more than doubles the time to
 * compile it and to run it. So there, textures are decompressed as they load. */
static efg_device *create_device(Studio *studio, Display display)
{
    efg_device_options options = {.api = display.api, .software = display.software, .log = &studio->log};
    efg_device *device = display.software ? NULL : efg_device_create(&options);
    if (!display.software && !(device && g_str_has_prefix(efg_describe_device(device).name, "llvmpipe")))
        return device;
    efg_device_destroy(device);
    options.without = EFG_FEATURE_DXT | EFG_FEATURE_ATI;
    return efg_device_create(&options);
}

static void lay_unsaved_text(Studio *studio)
{
    GPtrArray *documents = open_documents(studio);
    for (guint i = 0; i < documents->len; i++) {
        const Document *document = documents->pdata[i];
        g_autoptr(GBytes) bytes = document_is_edited(document) || !document->on_disk ? document_bytes(document) : NULL;
        files_set_unsaved(studio->files, document->path, bytes);
    }
}

/* Whether a resource was made from any of the changed files. Each such file is added to `used`. */
static bool uses_changes(const efg_resource *resource, GHashTable *changes, GHashTable *used)
{
    const efg_effect *effect = efg_resource_effect(resource);
    bool uses = false;
    for (int i = -1; i < (effect ? efg_file_count(effect) : 0); i++) {
        g_autofree char *path = true_path(i < 0 ? efg_describe_resource(resource).path : efg_file_at(effect, i));
        if (g_hash_table_contains(changes, path)) {
            g_hash_table_add(used, g_steal_pointer(&path));
            uses = true;
        }
    }
    return uses;
}

/* The quick way for a scene: only the resources that have changed. False if that fails, or is not enough. */
static bool reload_resources(Studio *studio, GHashTable *changes)
{
    efg_scene *scene = describe_stage(studio).scene;
    if (!scene || studio->stage.is_broken || g_hash_table_contains(changes, studio->subject.path))
        return false;
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    efg_resources *resources = efg_scene_resources(scene);
    for (efg_resource *resource = NULL; (resource = efg_next_resource(resources, resource));)
        if (uses_changes(resource, changes, used))
            efg_resource_reload(resource);
    if (efg_scene_wait(scene) && g_hash_table_size(used) == g_hash_table_size(changes))
        return true;
    efg_log_free(&studio->log);
    return false;
}

static void reload_whole(Studio *studio)
{
    Stage *stage = &studio->stage;
    if (!stage->device)
        stage->device = create_device(studio, studio->display);
    efg_viewer *viewer = stage->device && has_source(studio) ? open_viewer(studio) : NULL;
    stage->is_broken = !stage->device || (has_source(studio) && !viewer);
    if (stage->is_broken)
        return;
    drop_viewer(stage);
    stage->viewer = viewer;
    if (viewer && !stage->has_settings)
        adopt_settings(stage);
    entities_rebuild(studio);
    apply_values(studio);
    for (efg_stage kind = EFG_STAGE_VERTEX; kind <= EFG_STAGE_PIXEL; kind++)
        if (stage->settings.fixed_function[kind])
            set_shader_switches(studio, kind);
}

void follow_sources(Studio *studio)
{
    Stage *stage = &studio->stage;
    g_clear_handle_id(&stage->reload, g_source_remove);
    if (!studio->files)
        return;
    lay_unsaved_text(studio);
    g_autoptr(GHashTable) changes = files_take_changes(studio->files);
    if (!stage->is_stale && !g_hash_table_size(changes)) {
        editor_refresh(studio);
        return;
    }
    if (!stage->is_stale)
        expect_edits(studio);
    clear_messages(studio);
    if (stage->is_stale || !reload_resources(studio, changes))
        reload_whole(studio);
    stage->is_stale = false;
    stage->is_fresh |= !stage->is_broken;
    stage->version += !stage->is_broken;
    files_watch(studio->files);
    show_subject(studio);
}

void reload(Studio *studio)
{
    studio->stage.is_stale = true;
    follow_sources(studio);
}

static void follow_now(void *user)
{
    Studio *studio = user;
    studio->stage.reload = 0;
    follow_sources(studio);
}

void follow_soon(Studio *studio, int milliseconds)
{
    g_clear_handle_id(&studio->stage.reload, g_source_remove);
    studio->stage.reload = g_timeout_add_once((guint)milliseconds, follow_now, studio);
}

bool set_display(Studio *studio, Display display)
{
    Stage *stage = &studio->stage;
    bool keeps_device =
        stage->device && display.api == studio->display.api && display.software == studio->display.software;
    efg_device *device = keeps_device ? stage->device : create_device(studio, display);
    if (stage->device)
        efg_begin(stage->device);
    if (!device) {
        show_messages(studio);
        return false;
    }
    studio->display = display;
    if (!keeps_device) {
        clear_stage(studio);
        efg_device_destroy(stage->device);
        stage->device = device;
        entities_rebuild(studio);
        efg_begin(device);
        reload(studio);
    }
    redraw(studio);
    return true;
}
