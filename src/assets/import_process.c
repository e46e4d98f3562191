/* The importer as a process. It runs from memory, so a program has no further file to ship or to find. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memfd_create and prlimit */

#include "assets/codes.h"
#include "assets/import.h"
#include "importer/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define NAME "effigy-importer"

/* What its code and libraries take of its address space; and how the dynamic linker ends when it lacks one. */
enum { CODE_BYTES = 64 << 20, EXIT_NO_LIBRARY = 127 };

/* Gives 0 or an errno. Of the environment it has only the search path for Assimp. */
static int spawn(Importer *importer, int program, int socket, char *search_path)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, program, 3);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    int error = posix_spawn(&importer->process, "/proc/self/fd/3", &actions, NULL,
                            (char *[]){NAME, (char *)importer->path, NULL}, (char *[]){search_path, NULL});
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

void start_importer(Importer *importer)
{
    Job *job = importer->job;
    const char *folders = getenv("LD_LIBRARY_PATH");
    char *search_path = folders ? arena_format(&job->scratch, "LD_LIBRARY_PATH=%s", folders) : NULL;
    int ends[2] = {-1, -1}, program = -1;
    bool is_ready = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 &&
                    (program = memfd_create(NAME, MFD_CLOEXEC)) >= 0 &&
                    write(program, IMPORTER_PROGRAM, IMPORTER_PROGRAM_SIZE) == (ssize_t)IMPORTER_PROGRAM_SIZE;
    int error = is_ready ? spawn(importer, program, ends[1], search_path) : errno;
    close(program);
    close(ends[1]);
    importer->socket = ends[0];
    if (is_ready && !error)
        return;
    close(ends[0]);
    importer->process = 0;
    job_fail(job, 0, CODE_NOT_A_MESH, "cannot start a process to read '%s': %s", importer->path, strerror(error));
}

static void set_limit(const Importer *importer, int resource, rlim_t most)
{
    struct rlimit limit;
    if (prlimit(importer->process, resource, NULL, &limit) == 0)
        prlimit(importer->process, resource, &(struct rlimit){MIN(most, limit.rlim_max), limit.rlim_max}, NULL);
}

void limit_importer(const Importer *importer)
{
    set_limit(importer, RLIMIT_CPU, (rlim_t)importer->seconds);
    set_limit(importer, RLIMIT_AS, MIN(importer->bytes, SIZE_MAX / 2) + CODE_BYTES);
}

int end_importer(Importer *importer)
{
    int status = 0;
    if (!importer->process)
        return status;
    /* A process that is already ending keeps its status. One that the program has reaped is no longer ours to kill. */
    if (waitpid(importer->process, &status, WNOHANG) == 0 && kill(importer->process, SIGKILL) == 0)
        while (waitpid(importer->process, &status, 0) < 0 && errno == EINTR)
            continue;
    close(importer->socket);
    importer->process = 0;
    return status;
}

static _Noreturn void explain_end(Importer *importer)
{
    int status = end_importer(importer), code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    if (code == EXIT_OUT_OF_TIME)
        job_fail(importer->job, 0, CODE_LIMIT, "reading '%s' has run past its limit of %d s", importer->path,
                 importer->seconds);
    job_fail(importer->job, 0, CODE_NOT_A_MESH, "cannot read the mesh '%s': %s", importer->path,
             code == EXIT_NO_LIBRARY ? "it needs Assimp, which cannot be loaded" : "Assimp crashes on it");
}

void send_to_importer(Importer *importer, const void *data, size_t size)
{
    for (size_t at = 0; at < size;) {
        ssize_t sent = send(importer->socket, (const char *)data + at, size - at, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            explain_end(importer);
        at += (size_t)MAX(sent, 0);
    }
}

void receive_from_importer(Importer *importer, void *data, size_t size)
{
    for (size_t at = 0; at < size;) {
        ssize_t got = recv(importer->socket, (char *)data + at, size - at, MSG_WAITALL);
        if (got == 0 || (got < 0 && errno != EINTR))
            explain_end(importer);
        at += (size_t)MAX(got, 0);
    }
}
