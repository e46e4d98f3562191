/* Giving up all that Assimp does not need, so that a file that takes it over gains nothing. The library sets the limits
 * on time and memory, from outside. */
#include "importer/confine.h"

#include "importer/protocol.h"

#include <errno.h>
#include <link.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { LONGEST_LIFE_SECONDS = 3600 };

extern const ElfW(Ehdr) __ehdr_start; /* NOLINT(bugprone-reserved-identifier): the linker names it */

#define LOAD(member) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, member))
#define ANSWER(call, answer) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1), BPF_STMT(BPF_RET | BPF_K, answer)
#define ALLOW(call) ANSWER(call, SECCOMP_RET_ALLOW)

/* There is one thread, so a futex has nobody to wake or to wait for. */
static void filter_system_calls(void)
{
    uint32_t architecture = __ehdr_start.e_machine | (sizeof(void *) == 8 ? __AUDIT_ARCH_64BIT : 0) |
                            (__ehdr_start.e_ident[EI_DATA] == ELFDATA2LSB ? __AUDIT_ARCH_LE : 0);
    struct sock_filter filter[] = {
        LOAD(arch),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, architecture, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
        LOAD(nr),
        ALLOW(SYS_read),
        ALLOW(SYS_write),
        ALLOW(SYS_brk),
#ifdef SYS_mmap2
        ALLOW(SYS_mmap2),
#else
        ALLOW(SYS_mmap),
#endif
        ALLOW(SYS_mremap),
        ALLOW(SYS_munmap),
        ALLOW(SYS_exit_group),
        ANSWER(SYS_futex, SECCOMP_RET_ERRNO),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
    };
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){sizeof filter / sizeof *filter, filter});
}

static void end_out_of_time(int number)
{
    (void)number;
    _exit(EXIT_OUT_OF_TIME);
}

/* Where the kernel has no seccomp, as under some emulators, the limits of 0 are what remains. */
void confine(void)
{
    static const int NONE_OF[] = {RLIMIT_NOFILE, RLIMIT_FSIZE, RLIMIT_NPROC, RLIMIT_CORE};
    sigset_t no_signals;
    sigemptyset(&no_signals);
    sigprocmask(SIG_SETMASK, &no_signals, NULL);
    signal(SIGXCPU, end_out_of_time);
    signal(SIGALRM, end_out_of_time);
    alarm(LONGEST_LIFE_SECONDS);
    closefrom(STDERR_FILENO + 1);
    for (size_t i = 0; i < sizeof NONE_OF / sizeof *NONE_OF; i++)
        setrlimit(NONE_OF[i], &(struct rlimit){0, 0});
    prctl(PR_SET_DUMPABLE, 0);
    filter_system_calls();
}
