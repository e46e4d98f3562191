/* fxc's command line. */
#ifndef FXC_COMMAND_H
#define FXC_COMMAND_H

#include <effigy/bytecode.h>
#include <stdio.h>

typedef struct Words {
    char **items;
    int count;
} Words;

/* Text that is null was not given. */
typedef struct Command {
    char *input, *profile, *entry, *variable;
    char *binary_path, *listing_path, *header_path, *messages_path, *preprocessed_path;
    Words defines, include_folders;
    efg_bytecode_options options;
    bool row_major, no_logo, help;
    Words response_files; /* their contents, which the text above may point into */
    Words response_paths;
} Command;

/* The arguments are changed in place, and must outlast the command. Returns an exit status: if it is not 0, the reason
 * has been printed. */
int command_parse(Command *command, int count, char **arguments);

/* Whether an output would replace this file. If so, that has been printed. */
bool command_refuse_input(const Command *command, const char *path);

void command_free(Command *command);

void print_help(FILE *out);

enum { EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2 };

#endif
