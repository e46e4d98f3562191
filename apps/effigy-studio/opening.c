/* What becomes of a file that is named, chosen or dropped. */
#include "studio.h"

const char *subject_path(const Studio *studio)
{
    const Subject *subject = &studio->subject;
    const char *paths[] = {subject->path, subject->shaders[EFG_STAGE_PIXEL], subject->shaders[EFG_STAGE_VERTEX],
                           subject->images ? subject->images->pdata[0] : NULL};
    for (int i = 0; i < COUNT_OF(paths); i++)
        if (paths[i])
            return paths[i];
    return NULL;
}

bool has_source(const Studio *studio)
{
    return studio->subject.path || studio->subject.shaders[EFG_STAGE_VERTEX] ||
           studio->subject.shaders[EFG_STAGE_PIXEL];
}

static void set_model(Studio *studio, efg_model *model, const char *path)
{
    Subject *subject = &studio->subject;
    if (subject->model)
        efg_model_free(subject->model);
    g_free(subject->model);
    g_free(subject->model_name);
    subject->model = model;
    subject->model_name = path ? g_filename_display_basename(path) : NULL;
    studio->stage.settings.model = model;
}

void close_subject(Studio *studio)
{
    Subject *subject = &studio->subject;
    clear_stage(studio);
    set_model(studio, NULL, NULL);
    g_free(subject->path);
    g_free(subject->technique);
    g_free(subject->shown_technique);
    for (int stage = 0; stage < COUNT_OF(subject->shaders); stage++) {
        g_free(subject->shaders[stage]);
        g_free(subject->entry[stage]);
    }
    g_clear_pointer(&subject->images, g_ptr_array_unref);
    *subject = (Subject){.options = {.include_folders = subject->options.include_folders,
                                     .include_folder_count = subject->options.include_folder_count}};
    studio->stage.settings = (efg_viewer_settings){.shape = EFG_AUTOMATIC};
    studio->stage.has_settings = false;
    g_clear_pointer(&studio->files, files_free);
    close_documents(studio);
    clear_values(studio);
    entities_rebuild(studio);
    clear_messages(studio);
    probe_pixel(studio, -1, 0);
    show_subject(studio);
}

static void on_disk_change(void *user)
{
    g_ptr_array_foreach(open_documents(user), (GFunc)(GCallback)document_follow_disk, NULL);
    follow_sources(user);
}

static void begin_subject(Studio *studio)
{
    close_subject(studio);
    studio->files = files_create(on_disk_change, studio);
}

/* A descriptor shows its effect's source. */
static void load_subject(Studio *studio)
{
    reload(studio);
    efg_instance *instance = describe_stage(studio).instance;
    bool has_own_source = instance && studio->subject.path;
    show_source(studio, has_own_source ? efg_file_at(efg_instance_effect(instance), 0) : subject_path(studio), 0, 0);
    focus_viewport(studio);
}

static void open_source(Studio *studio, const char *path)
{
    char *own = true_path(path);
    begin_subject(studio);
    studio->subject.path = own;
    load_subject(studio);
}

void open_template(Studio *studio, const char *text)
{
    begin_subject(studio);
    add_document(studio, document_create("untitled.fx", text));
    studio->subject.path = true_path("untitled.fx");
    load_subject(studio);
}

static void open_texture(Studio *studio, const char *given)
{
    g_autofree char *path = true_path(given);
    if (!studio->files)
        begin_subject(studio);
    if (!studio->subject.images)
        studio->subject.images = g_ptr_array_new_with_free_func(g_free);
    if (!g_ptr_array_find_with_equal_func(studio->subject.images, path, g_str_equal, NULL))
        g_ptr_array_add(studio->subject.images, g_strdup(path));
    if (!has_source(studio))
        reload(studio);
    if (texture_of_file(studio, path))
        use_texture(studio, path);
    g_autofree char *name = g_filename_display_basename(path);
    inspect_texture(studio, name);
    show_messages(studio);
}

void use_mesh(void *user, const char *path)
{
    Studio *studio = user;
    efg_model model;
    if (!has_source(studio))
        open_template(studio, surface_template());
    if (describe_stage(studio).scene)
        log_error(&studio->log, path, "a scene's meshes are named in its file");
    else if (efg_model_load(path, NULL, &model, &studio->log))
        set_model(studio, g_memdup2(&model, sizeof model), path);
    show_messages(studio);
    redraw(studio);
}

void open_file(void *studio, const char *path)
{
    switch (kind_of_file(path)) {
    case FILE_TEXTURE:
        open_texture(studio, path);
        break;
    case FILE_MESH:
        use_mesh(studio, path);
        break;
    case FILE_SOURCE:
        confirm_closing(studio, open_source, path);
        break;
    }
}

/* FILE or FILE:ENTRY. */
static void name_shader(Subject *subject, efg_stage stage, const char *value)
{
    if (!value)
        return;
    const char *colon = g_file_test(value, G_FILE_TEST_EXISTS) ? NULL : strrchr(value, ':');
    g_autofree char *path = colon ? g_strndup(value, (size_t)(colon - value)) : g_strdup(value);
    subject->shaders[stage] = true_path(path);
    subject->entry[stage] = colon ? g_strdup(colon + 1) : NULL;
}

void open_arguments(Studio *studio, const Arguments *arguments)
{
    const char *source = NULL, *mesh = option_value(arguments, OPTION_MESH);
    const char *vertex = option_value(arguments, OPTION_VS), *pixel = option_value(arguments, OPTION_PS);
    for (int i = 0; i < arguments->files.count; i++) {
        if (kind_of_file(arguments->files.items[i]) != FILE_SOURCE)
            continue;
        if (source || vertex || pixel)
            refuse_usage(arguments, "give one effect or scene, or else loose shaders with --vs and --ps");
        source = arguments->files.items[i];
    }
    Subject *subject = &studio->subject;
    subject->options = load_options(arguments);
    close_subject(studio);
    if (source || vertex || pixel) {
        begin_subject(studio);
        subject->options = load_options(arguments);
        subject->path = source ? true_path(source) : NULL;
        name_shader(subject, EFG_STAGE_VERTEX, vertex);
        name_shader(subject, EFG_STAGE_PIXEL, pixel);
        subject->technique = g_strdup(option_value(arguments, OPTION_TECHNIQUE));
        load_subject(studio);
    }
    if (mesh && efg_find_shape(mesh) >= 0)
        studio->stage.settings.shape = efg_find_shape(mesh);
    else if (mesh)
        use_mesh(studio, mesh);
    for (int i = 0; i < arguments->files.count; i++)
        if (arguments->files.items[i] != source)
            open_file(studio, arguments->files.items[i]);
}
