/* A write that fails, or a program that dies in the middle of one, leaves the old output whole and nothing beside it.
 * A limit on the size of files stands for the full disk, and its signal for the kill. */
#include "apps/running.h"

#include <signal.h>

#define GLASS EXAMPLES "/glass.fx"

static const char *const COMMANDS[] = {
    "effigy-fxc /nologo /T fx_2_0 /Fo out/file.png " GLASS,
    "effigy-fxc /nologo /T fx_2_0 /Fh out/file.png " GLASS,
    "effigy compile --target xnb -o out/file.png " GLASS,
    "effigy decompile -o out/file.png " GLASS,
    "effigy preview --software -o out/file.png " EXAMPLES "/bubble/film.bmp --size 256x256",
    "effigy render --software -o out/file.png --size 64x64 " GLASS,
};

/* One block of the shell's is 512 bytes. Mesa's cache would meet the limit first. */
static const char *run_limited(int status, const char *first, const char *command)
{
    scratch_file("out/file.png", "old");
    return run_program(status, "(%s ulimit -c 0; ulimit -f 1; MESA_SHADER_CACHE_DISABLE=true %s; exit $?)", first,
                       command);
}

static void assert_untouched(void)
{
    assert_string_equal(run_program(0, "ls -A out; cat out/file.png"), "file.png\nold");
}

TEST(a_full_disk_leaves_the_old_output)
{
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        assert_contains(run_limited(1, "trap '' XFSZ;", COMMANDS[i]), "cannot write 'out/file.png'");
        assert_untouched();
    }
}

TEST(a_kill_in_mid_write_leaves_the_old_output)
{
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        run_limited(128 + SIGXFSZ, "", COMMANDS[i]);
        assert_untouched();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_disk_leaves_the_old_output),
        cmocka_unit_test(a_kill_in_mid_write_leaves_the_old_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
