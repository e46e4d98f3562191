/* What a process can still do once it has confined itself as the importer does. */
#include "importer/confine.h"
#include "support/test.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static bool is_refused(long result)
{
    return result == -1 && errno == EPERM;
}

/* A letter for each thing that it cannot do. */
static void try_everything(const char *old, const char *made, int inherited)
{
    pid_t self = getpid();
    confine();
    const char report[] = {is_refused(open(old, O_RDONLY)) ? 'r' : '-',
                           is_refused(open(made, O_WRONLY | O_CREAT, 0600)) ? 'w' : '-',
                           is_refused(unlink(old)) ? 'u' : '-',
                           is_refused(execl(old, old, NULL)) ? 'x' : '-',
                           is_refused(socket(AF_UNIX, SOCK_STREAM, 0)) ? 's' : '-',
                           is_refused(kill(self, 0)) ? 'k' : '-',
                           write(inherited, "x", 1) == -1 ? 'i' : '-',
                           0};
    syscall(SYS_exit_group, write(STDIN_FILENO, report, sizeof report) < 0); /* a sanitizer would add calls to _exit */
}

TEST(it_reaches_no_file_program_socket_or_process)
{
    const char *old = scratch_file("old", "text"), *made = scratch_path("made");
    int ends[2], inherited = open(old, O_WRONLY);
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDIN_FILENO);
        try_everything(old, made, inherited);
    }
    close(ends[1]);
    char report[16] = "";
    assert_true(read(ends[0], report, sizeof report) > 0 && waitpid(child, NULL, 0) == child);
    assert_string_equal(report, "rwuxski");
    close(ends[0]);
    close(inherited);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_reaches_no_file_program_socket_or_process)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
