/* The commands of a pixel test, as lists of words. A mistake in one fails the test, naming its file and line. */
#ifndef TESTS_PIXEL_SCRIPT_H
#define TESTS_PIXEL_SCRIPT_H

#include "support/test.h"

typedef struct Command {
    const char *path;
    int line;
    const char *text; /* all that follows its name */
    LIST(const char *) words;
    int next; /* the first word not yet taken */
} Command;

typedef LIST(Command) Script;
typedef LIST(double) Numbers;

Script script_read(Arena *arena, const char *path);

_Noreturn void command_fail(const Command *command, const char *format, ...) PRINTF_LIKE(2, 3);

/* "" at the end. */
const char *peek_word(const Command *command);
const char *take_word(Command *command);

/* Takes the next word if it is this one, in any letter case. */
bool take_if(Command *command, const char *word);

bool at_number(const Command *command);

/* `_` is NaN. */
double take_number(Command *command);
int take_int(Command *command);
Numbers take_numbers(Arena *arena, Command *command);

/* The place of a word in a list, in any letter case. */
int choose_word(const Command *command, const char *word, const char *const *choices, int count);

#endif
