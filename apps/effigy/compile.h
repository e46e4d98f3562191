/* The parts of `effigy compile`. Each file is a task, and tasks share nothing that changes. */
#ifndef EFFIGY_COMPILE_H
#define EFFIGY_COMPILE_H

#include "commands.h"

#include <sys/stat.h>

typedef enum Target { TARGET_FXB, TARGET_XNB, TARGET_GLSL, TARGET_ESSL } Target;

/* A file that a task read, and how it stood then. */
typedef struct Dependency {
    char *path;
    struct stat status;
} Dependency;

typedef struct Task {
    const char *input;
    char *output;
    Dependency *dependencies;
    int dependency_count;
    efg_log log;
    bool is_due, is_done, succeeded;
} Task;

typedef struct Build {
    const Arguments *arguments;
    Target target;
    int stage; /* an efg_stage, or NOT_CHOSEN for both */
    bool makes_folders;
    int threads;
    Task *tasks;
    int count;
} Build;

/* compile_tasks.c */

/* Compiles one file and writes its output, leaving the messages in its log. */
void run_task(const Build *build, Task *task);

/* Runs the tasks that are due on all threads, and prints their messages in the order of the files. Gives how many
 * failed. */
int run_due_tasks(Build *build);

void forget_dependencies(Task *task);

/* compile_glsl.c */

bool write_glsl(const Build *build, const efg_effect *effect, efg_blob *text, efg_log *log);

/* compile_depends.c */

/* Writes the file that --depfile names, if any, and prints any message. */
bool write_depfile(const Build *build);

/* compile_watch.c */

/* Compiles again whatever changes, until the program is interrupted. */
_Noreturn void watch(Build *build);

#endif
