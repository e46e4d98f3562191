/* The engine's effects and Types.h, which are built in, and stand in two folders that are on no disk. They are two, so
 * that an engine's effect finds a user's Types.h before the engine's own. */
#include "assets/words.h"
#include "compile/again.h"
#include "scene/world.h"

#include "Deferred.fx.h"
#include "Shadow.fx.h"
#include "Standard.fx.h"
#include "ToneMap.fx.h"
#include "Types.h.h"

#define EFFECT_FOLDER "(engine)/effects/"
#define INCLUDE_FOLDER "(engine)/include"

static const struct {
    const char *path, *text;
} FILES[] = {{INCLUDE_FOLDER "/Types.h", TYPES_SOURCE},
             {EFFECT_FOLDER "Standard.fx", STANDARD_SOURCE},
             {EFFECT_FOLDER "Shadow.fx", SHADOW_SOURCE},
             {EFFECT_FOLDER "Deferred.fx", DEFERRED_SOURCE},
             {EFFECT_FOLDER "ToneMap.fx", TONE_MAP_SOURCE}};

const char *efg_engine_file(const char *name)
{
    for (int i = 0; name && i < COUNT_OF(FILES); i++)
        if (is_word(name, strrchr(FILES[i].path, '/') + 1) || ends_with_word(name, FILES[i].path))
            return FILES[i].text;
    return NULL;
}

static bool serve_engine_file(void *user, const char *path, const void **data, size_t *size)
{
    (void)user;
    const char *text = strchr(path, '/') ? efg_engine_file(path) : NULL;
    *data = text;
    *size = text ? strlen(text) : 0;
    return text;
}

void lead_to_engine_files(efg_scene *scene, const efg_load_options *load, const char *folder)
{
    scene->load = copy_load_options(&scene->arena, load);
    int count = MAX(load->include_folder_count, 0);
    const char **folders = NEW_ARRAY(&scene->arena, const char *, count + 2);
    for (int i = 0; i < count; i++)
        folders[i] = scene->load.include_folders[i];
    if (folder) {
        scene->folder = arena_format(&scene->arena, "%s%s", folder, !*folder || ends_with_word(folder, "/") ? "" : "/");
        folders[count++] = *folder ? scene->folder : ".";
    }
    folders[count++] = INCLUDE_FOLDER;
    scene->engine_files = (FileLayer){serve_engine_file, .under = load->reader};
    scene->load.include_folders = folders;
    scene->load.include_folder_count = count;
    scene->load.reader = reader_of_layer(&scene->engine_files);
}

const char *engine_effect_path(efg_scene *scene, const char *name)
{
    char *own = scene->folder ? arena_format(&scene->arena, "%s%s", scene->folder, name) : NULL;
    return own && file_exists(&scene->load.reader, own) ? own : arena_format(&scene->arena, EFFECT_FOLDER "%s", name);
}
