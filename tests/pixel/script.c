#include "script.h"

#include "base/buffer.h"
#include "base/names.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char MARK[] = "//>", SPACES[] = " \t\r\n";

static bool read_number(const char *word, double *value)
{
    char *end;
    *value = strtod(word, &end);
    if (end != word && *end == '/')
        *value /= strtod(end + 1, &end);
    if (!strcmp(word, "_"))
        *value = NAN;
    return (end != word && !*end) || !strcmp(word, "_");
}

static void add_line(Arena *arena, Script *script, Command command, const char *text)
{
    for (const char *at = text + strspn(text, SPACES); *at; at += strspn(at, SPACES)) {
        const char *word = arena_string(arena, at, strcspn(at, SPACES));
        bool opens_line = !command.text;
        at += strlen(word);
        command.text = at;
        double number;
        if (opens_line && !(script->count && read_number(word, &number)))
            LIST_PUSH(arena, *script, command);
        LIST_PUSH(arena, script->items[script->count - 1].words, word);
    }
}

Script script_read(Arena *arena, const char *path)
{
    efg_blob file;
    if (!efg_read_file(path, &file, NULL))
        fail_msg("cannot read %s", path);
    Script script = {0};
    int line = 1;
    for (const char *at = file.data; *at; line++) {
        size_t length = strcspn(at, "\n");
        if (!strncmp(at, MARK, strlen(MARK)))
            add_line(arena, &script, (Command){.path = path, .line = line},
                     arena_string(arena, at + strlen(MARK), length - strlen(MARK)));
        at += length + (at[length] != 0);
    }
    efg_blob_free(&file);
    return script;
}

void command_fail(const Command *command, const char *format, ...)
{
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fail_msg("%s:%d: %s", command->path, command->line, text);
    abort();
}

const char *peek_word(const Command *command)
{
    return command->next < command->words.count ? command->words.items[command->next] : "";
}

const char *take_word(Command *command)
{
    if (command->next == command->words.count)
        command_fail(command, "the command ends too soon");
    return command->words.items[command->next++];
}

bool take_if(Command *command, const char *word)
{
    bool found = same_word(peek_word(command), word);
    command->next += found;
    return found;
}

bool at_number(const Command *command)
{
    double value;
    return read_number(peek_word(command), &value);
}

double take_number(Command *command)
{
    double value;
    const char *word = take_word(command);
    if (!read_number(word, &value))
        command_fail(command, "'%s' is no number", word);
    return value;
}

int take_int(Command *command)
{
    return (int)take_number(command);
}

Numbers take_numbers(Arena *arena, Command *command)
{
    Numbers numbers = {0};
    while (at_number(command))
        LIST_PUSH(arena, numbers, take_number(command));
    return numbers;
}

int choose_word(const Command *command, const char *word, const char *const *choices, int count)
{
    for (int i = 0; i < count; i++)
        if (same_word(word, choices[i]))
            return i;
    command_fail(command, "'%s' is not known here", word);
}
