#include "files.h"

#include "common/program.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct Files {
    GMutex lock;          /* over the next four, which are by true path */
    GHashTable *unsaved;  /* GBytes */
    GHashTable *stamps;   /* see stamp_of */
    GPtrArray *read;      /* in order */
    GHashTable *changes;  /* a set */
    GHashTable *monitors; /* by folder: editors replace files, and a missing one may come */
    guint timer;
    void (*changed)(void *user);
    void *user;
};

/* ---- Paths ---- */

static char *find_in_folder(const char *folder, const char *name)
{
    char *exact = g_build_filename(folder, name, NULL);
    g_autoptr(GDir) entries = g_file_test(exact, G_FILE_TEST_EXISTS) ? NULL : g_dir_open(folder, 0, NULL);
    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        if (g_ascii_strcasecmp(entry, name) == 0) {
            g_free(exact);
            return g_build_filename(folder, entry, NULL);
        }
    }
    return exact;
}

char *true_path(const char *path)
{
    char *real = realpath(path, NULL);
    if (real)
        return real;
    g_auto(GStrv) names = g_strsplit_set(path, "/\\", -1);
    char *found = g_path_is_absolute(path) ? g_strdup("/") : g_get_current_dir();
    for (char **name = names; *name; name++) {
        g_autofree char *next = find_in_folder(found, *name);
        g_free(found);
        real = realpath(next, NULL);
        found = real ? real : g_canonicalize_filename(next, NULL);
    }
    return found;
}

FileKind kind_of_file(const char *path)
{
    static const char *const TEXTURES[] = {"dds", "png", "jpg", "jpeg", "bmp", "tga", "gif",
                                           "psd", "ppm", "pgm", "pnm",  "hdr", NULL};
    static const char *const MESHES[] = {"mesh", "x", "obj", "gltf", "glb", "fbx", "dae", "3ds", "ply", "stl", NULL};
    g_autofree char *ending = g_ascii_strdown(ending_of(path), -1);
    if (g_strv_contains(TEXTURES, ending))
        return FILE_TEXTURE;
    return g_strv_contains(MESHES, ending) ? FILE_MESH : FILE_SOURCE;
}

bool is_read_only(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    struct stat status;
    return stat(path, &status) == 0 &&
           (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || access(path, W_OK) != 0 || access(folder, W_OK) != 0);
}

GBytes *read_bytes(const char *path, efg_log *log)
{
    efg_blob blob;
    if (!efg_read_file(path, &blob, log))
        return NULL;
    GBytes *bytes = g_bytes_new(blob.data, blob.size);
    efg_blob_free(&blob);
    return bytes;
}

/* ---- Watching ---- */

/* Text that differs once the file has changed. */
static char *stamp_of(const char *path)
{
    g_autofree char *found = true_path(path);
    struct stat status;
    if (stat(found, &status) != 0)
        return g_strdup("");
    return g_strdup_printf("%jd %jd %jd.%ld", (intmax_t)status.st_ino, (intmax_t)status.st_size,
                           (intmax_t)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

static void compare_stamps(void *user)
{
    Files *files = user;
    files->timer = 0;
    bool changed = false;
    GHashTableIter each;
    void *path, *before;
    g_mutex_lock(&files->lock);
    for (g_hash_table_iter_init(&each, files->stamps); g_hash_table_iter_next(&each, &path, &before);) {
        char *now = stamp_of(path);
        if (strcmp(now, before) != 0) {
            g_hash_table_add(files->changes, g_strdup(path));
            changed = true;
        }
        g_hash_table_iter_replace(&each, now);
    }
    g_mutex_unlock(&files->lock);
    if (changed)
        files->changed(files->user);
}

static void compare_soon(Files *files)
{
    if (!files->timer)
        files->timer = g_timeout_add_once(SETTLE_MS, compare_stamps, files);
}

/* There is no need to wait once a watched file has been closed, or moved into place. */
static void on_event(Files *files, GFile *file, GFile *other G_GNUC_UNUSED, GFileMonitorEvent event)
{
    g_mutex_lock(&files->lock);
    bool is_watched = g_hash_table_contains(files->stamps, g_file_peek_path(file));
    g_mutex_unlock(&files->lock);
    if (is_watched && event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT) {
        g_clear_handle_id(&files->timer, g_source_remove);
        compare_stamps(files);
    } else {
        compare_soon(files);
    }
}

static void watch_folder_of(void *path, void *stamp G_GNUC_UNUSED, void *user)
{
    Files *files = user;
    g_autofree char *name = g_path_get_dirname(path);
    if (g_hash_table_contains(files->monitors, name))
        return;
    g_autoptr(GFile) folder = g_file_new_for_path(name);
    GFileMonitor *monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL);
    if (!monitor)
        return;
    g_file_monitor_set_rate_limit(monitor, 0);
    g_signal_connect_swapped(monitor, "changed", G_CALLBACK(on_event), files);
    g_hash_table_insert(files->monitors, g_steal_pointer(&name), monitor);
    compare_soon(files); /* for a change between the reading and now */
}

bool files_are_settling(const Files *files)
{
    return files->timer;
}

void files_watch(Files *files)
{
    g_mutex_lock(&files->lock);
    g_hash_table_foreach(files->stamps, watch_folder_of, files);
    g_mutex_unlock(&files->lock);
}

/* ---- Reading ---- */

static bool open_watched(void *user, const char *asked, const void **data, size_t *size)
{
    Files *files = user;
    g_autofree char *path = true_path(asked);
    g_mutex_lock(&files->lock);
    if (!g_hash_table_contains(files->stamps, path))
        g_hash_table_insert(files->stamps, g_strdup(path), stamp_of(path));
    GBytes *unsaved = g_hash_table_lookup(files->unsaved, path);
    efg_blob blob = {0};
    if (unsaved) {
        const char *bytes = g_bytes_get_data(unsaved, &blob.size);
        blob.data = g_string_free(g_string_new_len(bytes, (gssize)blob.size), false);
    }
    g_mutex_unlock(&files->lock);

    if (!unsaved && !efg_read_file(path, &blob, NULL))
        return false;
    *data = blob.data;
    *size = blob.size;

    g_mutex_lock(&files->lock);
    if (!g_ptr_array_find_with_equal_func(files->read, path, g_str_equal, NULL))
        g_ptr_array_add(files->read, g_steal_pointer(&path));
    g_mutex_unlock(&files->lock);
    return true;
}

/* Both GLib and a blob with no allocator take their memory from the C library. */
static void close_watched(void *user G_GNUC_UNUSED, const void *data)
{
    free((void *)data);
}

efg_file_reader files_reader(Files *files)
{
    return (efg_file_reader){.open = open_watched, .close = close_watched, .user = files};
}

void files_set_unsaved(Files *files, const char *path, GBytes *bytes)
{
    g_mutex_lock(&files->lock);
    GBytes *before = g_hash_table_lookup(files->unsaved, path);
    if (before && bytes ? !g_bytes_equal(before, bytes) : before != bytes)
        g_hash_table_add(files->changes, g_strdup(path));
    if (bytes)
        g_hash_table_insert(files->unsaved, g_strdup(path), g_bytes_ref(bytes));
    else
        g_hash_table_remove(files->unsaved, path);
    g_mutex_unlock(&files->lock);
}

GStrv files_read_so_far(Files *files)
{
    g_mutex_lock(&files->lock);
    GStrv paths = g_new0(char *, files->read->len + 1);
    for (guint i = 0; i < files->read->len; i++)
        paths[i] = g_strdup(files->read->pdata[i]);
    g_mutex_unlock(&files->lock);
    return paths;
}

static GHashTable *set_of_paths(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

GHashTable *files_take_changes(Files *files)
{
    g_mutex_lock(&files->lock);
    GHashTable *changes = files->changes;
    files->changes = set_of_paths();
    g_mutex_unlock(&files->lock);
    return changes;
}

static void stop_monitor(void *monitor)
{
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

Files *files_create(void (*changed)(void *user), void *user)
{
    Files *files = g_new0(Files, 1);
    g_mutex_init(&files->lock);
    files->unsaved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    files->stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    files->read = g_ptr_array_new_with_free_func(g_free);
    files->monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, stop_monitor);
    files->changes = set_of_paths();
    files->changed = changed;
    files->user = user;
    return files;
}

void files_free(Files *files)
{
    g_clear_handle_id(&files->timer, g_source_remove);
    g_hash_table_unref(files->monitors);
    g_ptr_array_unref(files->read);
    g_hash_table_unref(files->changes);
    g_hash_table_unref(files->stamps);
    g_hash_table_unref(files->unsaved);
    g_mutex_clear(&files->lock);
    g_free(files);
}
