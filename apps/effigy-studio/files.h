/* The file system as the library sees it: unsaved text lies over the disk, and whatever is asked for is watched. */
#ifndef STUDIO_FILES_H
#define STUDIO_FILES_H

#include <effigy/base.h>
#include <gio/gio.h>

typedef struct Files Files;

/* `changed` is called from the main loop when a watched file is written, made or removed. */
Files *files_create(void (*changed)(void *user), void *user);
void files_free(Files *files);

/* Any thread may use it. */
efg_file_reader files_reader(Files *files);

/* Lays bytes over the file at a true path. Null takes them away. */
void files_set_unsaved(Files *files, const char *path, GBytes *bytes);

/* Starts to watch the files that were asked for since the last call. */
void files_watch(Files *files);

/* After a sign of change, another editor is given this long to finish writing, unless it is seen to. */
enum { SETTLE_MS = 8 };
bool files_are_settling(const Files *files);

/* The true paths of the files that have been read, in that order. Free the result. */
GStrv files_read_so_far(Files *files);

/* The set of true paths whose contents have changed since the last call. Free the result. */
GHashTable *files_take_changes(Files *files);

/* The one spelling of a path that may have either slash, any letter case and links. The file need not exist. */
char *true_path(const char *path);

/* Whether a file that exists may not be replaced. Its mode counts even for the superuser. */
bool is_read_only(const char *path);

/* From the disk; null on failure. */
GBytes *read_bytes(const char *path, efg_log *log);

typedef enum FileKind { FILE_SOURCE, FILE_TEXTURE, FILE_MESH } FileKind;

/* By the ending of its name. */
FileKind kind_of_file(const char *path);

#endif
