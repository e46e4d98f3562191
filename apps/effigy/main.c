/* The `effigy` program. It links no graphics library, so that it starts at once; for `render`, `preview` and `studio`
 * it becomes a helper that does. */
#include "commands.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char HELP[] =
    "Usage: effigy COMMAND FILE [OPTION]...\n"
    "\n"
    "Compiles, runs and shows Direct3D 9 effects.\n"
    "FILE is HLSL, shader assembly, a compiled effect or shader, or an .xnb.\n"
    "\n"
    "Commands:\n"
    "  render      draw an effect to a PNG picture\n"
    "  preview     draw a texture, or some of its channels, to a PNG picture\n"
    "  studio      open it in a window, to edit it and see inside it\n"
    "  inspect     list its parameters, techniques, states and instruction counts\n"
    "  compile     write it as .fxb, .xnb, GLSL or GLSL ES\n"
    "  disasm      write it as assembly\n"
    "  decompile   write it as HLSL\n"
    "\n"
    "'effigy COMMAND --help' lists a command's options, and 'effigy --version' gives the version.\n";

static const Command *const COMMANDS[] = {&INSPECT_COMMAND, &COMPILE_COMMAND, &DISASM_COMMAND, &DECOMPILE_COMMAND};

/* The helper lies beside this program. With no slash in its own path, both were found through PATH. */
static _Noreturn void become_helper(const char *own_path, char **words)
{
    char *real_path = realpath("/proc/self/exe", NULL);
    if (real_path)
        own_path = real_path;
    const char *command = words[0];
    words[0] = format_text("%.*seffigy-%s", (int)(file_name_of(own_path) - own_path), own_path, command);
    execvp(words[0], words);
    fail(EXIT_BAD_INPUT, "'effigy %s' needs the program '%s': %s", command, words[0], strerror(errno));
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

int main(int count, char **words)
{
    if (count < 2 || (count == 2 && asks_for_help(words[1]))) {
        fputs(HELP, count < 2 ? stderr : stdout);
        return count < 2 ? EXIT_BAD_USAGE : EXIT_SUCCESS;
    }
    if (strcmp(words[1], "--version") == 0) {
        puts("effigy " EFG_VERSION);
        return EXIT_SUCCESS;
    }
    if (asks_for_help(words[1])) {
        words[1] = words[2];
        words[2] = "--help";
    }
    if (strcmp(words[1], "render") == 0 || strcmp(words[1], "preview") == 0 || strcmp(words[1], "studio") == 0)
        become_helper(words[0], words + 1);
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        if (strcmp(words[1], COMMANDS[i]->name) == 0)
            return run_command(COMMANDS[i], count - 1, words + 1);
    fail(EXIT_BAD_USAGE, "'%s' is not a command; 'effigy --help' lists them", words[1]);
}
