#include "common/arguments.h"

#include <getopt.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct Option {
    const char *name;
    char letter;
    const char *value, *help;
} Option;

#define X(id, name, letter, value, help) {name, letter, value, help},
static const Option TABLE[] = {OPTIONS(X)};
#undef X

/* What getopt_long gives for an option with no letter is this plus its id. */
enum { FIRST_LONG_CODE = 256, FILE_CODE = 1 };

static bool takes(const Command *command, int id)
{
    return id == OPTION_HELP || (command->options >> id & 1);
}

static int code_of(int id)
{
    return TABLE[id].letter ? TABLE[id].letter : FIRST_LONG_CODE + id;
}

static void print_help(const Command *command)
{
    enum { HELP_COLUMN = 29 };
    printf("Usage: effigy %s %s\n\n%s\n\nOptions:\n", command->name, command->usage, command->description);
    for (int id = 0; id < OPTION_COUNT; id++) {
        const Option *option = &TABLE[id];
        if (!takes(command, id))
            continue;
        int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
        width += printf("--%s %s", option->name, option->value ? option->value : "");
        printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
    }
}

void refuse_usage(const Arguments *arguments, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    fputs("effigy: error: ", stderr);
    vfprintf(stderr, format, values);
    va_end(values);
    fprintf(stderr, "\nUsage: effigy %s %s\nFor more, run 'effigy %s --help'.\n", arguments->command->name,
            arguments->command->usage, arguments->command->name);
    exit(EXIT_BAD_USAGE);
}

void refuse_value(const Arguments *arguments, OptionId id, const char *value, const char *wanted)
{
    refuse_usage(arguments, "--%s takes %s, not '%s'", TABLE[id].name, wanted, value);
}

static void add_word(Words *words, const char *word)
{
    words->items = append((void *)words->items, &words->count, sizeof *words->items);
    words->items[words->count - 1] = word;
}

static void take_option(Arguments *arguments, int code, const char *word)
{
    if (code == ':')
        refuse_usage(arguments, "%s needs a value", word);
    if (code == '?')
        refuse_usage(arguments, "'%s' is not an option of 'effigy %s'", word, arguments->command->name);
    if (code == FILE_CODE)
        add_word(&arguments->files, optarg);
    for (int id = 0; id < OPTION_COUNT; id++)
        if (code == code_of(id))
            add_word(&arguments->values[id], optarg ? optarg : "");
}

static void read_arguments(Arguments *arguments, int count, char **words)
{
    struct option names[OPTION_COUNT + 1] = {0}, *name = names;
    char letters[2 * OPTION_COUNT] = "-:", *letter = letters + strlen(letters);
    for (int id = 0; id < OPTION_COUNT; id++) {
        if (!takes(arguments->command, id))
            continue;
        *name++ = (struct option){TABLE[id].name, TABLE[id].value ? required_argument : no_argument, NULL, code_of(id)};
        if (TABLE[id].letter)
            *letter++ = TABLE[id].letter;
        if (TABLE[id].letter && TABLE[id].value)
            *letter++ = ':';
    }
    for (int at = optind, code; (code = getopt_long(count, words, letters, names, NULL)) != -1; at = optind)
        take_option(arguments, code, words[at]);
    for (; optind < count; optind++)
        add_word(&arguments->files, words[optind]);
}

int run_command(const Command *command, int count, char **words)
{
    Arguments arguments = {.command = command};
    read_arguments(&arguments, count, words);
    if (option_value(&arguments, OPTION_ENTRY) && arguments.files.count && !option_value(&arguments, OPTION_PROFILE))
        refuse_usage(&arguments, "--entry names the function of a single shader, and needs --profile");
    int status = EXIT_SUCCESS;
    if (option_value(&arguments, OPTION_HELP))
        print_help(command);
    else
        status = command->run(&arguments);
    free((void *)arguments.files.items);
    for (int id = 0; id < OPTION_COUNT; id++)
        free((void *)arguments.values[id].items);
    return status;
}

const char *option_value(const Arguments *arguments, OptionId id)
{
    const Words *values = &arguments->values[id];
    return values->count ? values->items[values->count - 1] : NULL;
}

int option_count(const Arguments *arguments, OptionId id, int fallback, int most)
{
    const char *value = option_value(arguments, id);
    if (!value)
        return fallback;
    char *end;
    long count = strtol(value, &end, 10);
    if (*end || count < 1 || count > most)
        refuse_usage(arguments, "--%s takes a whole number from 1 to %d, not '%s'", TABLE[id].name, most, value);
    return (int)count;
}

int option_choice(const Arguments *arguments, OptionId id, const char *const *choices, int count)
{
    const char *value = option_value(arguments, id);
    if (!value)
        return -1;
    for (int i = 0; i < count; i++)
        if (strcasecmp(value, choices[i]) == 0)
            return i;
    char wanted[128] = "";
    for (int i = 0; i < count; i++)
        snprintf(wanted + strlen(wanted), sizeof wanted - strlen(wanted), "%s%s",
                 !i              ? ""
                 : i + 1 < count ? ", "
                                 : " or ",
                 choices[i]);
    refuse_value(arguments, id, value, wanted);
}

const char *only_file(const Arguments *arguments)
{
    if (!arguments->files.count)
        refuse_usage(arguments, "no file is given");
    if (arguments->files.count > 1)
        refuse_usage(arguments, "'effigy %s' takes one file, and '%s' is a second", arguments->command->name,
                     arguments->files.items[1]);
    return arguments->files.items[0];
}

const char *output_option(const Arguments *arguments, const char *fallback)
{
    const char *output = option_value(arguments, OPTION_OUTPUT);
    if (output && !*output)
        refuse_value(arguments, OPTION_OUTPUT, output, "a path");
    for (int i = 0; output && i < arguments->files.count; i++)
        if (same_file(output, arguments->files.items[i]))
            refuse_usage(arguments, "the output would replace the input '%s'", output);
    return output ? output : fallback;
}

static int read_hex_color(const char *digits, float *numbers, int capacity)
{
    int length = (int)strspn(digits, "0123456789abcdefABCDEF");
    if (digits[length] || (length != 6 && length != 8))
        return 0;
    unsigned long bytes = strtoul(digits, NULL, 16);
    for (int i = 0; i < length / 2 && i < capacity; i++)
        numbers[i] = (float)(bytes >> 4 * (length - 2 - 2 * i) & 0xFF) / 255;
    return length / 2;
}

int read_numbers(const char *text, float *numbers, int capacity)
{
    if (*text == '#')
        return read_hex_color(text + 1, numbers, capacity);
    for (int count = 0;; count++) {
        text += strspn(text, " ");
        size_t length = strcspn(text, ", ");
        char *end;
        float number = strtof(text, &end);
        if (length == strlen("true") && strncasecmp(text, "true", length) == 0)
            number = 1;
        else if ((length != strlen("false") || strncasecmp(text, "false", length) != 0) &&
                 (end == text || end + (*end == 'f') != text + length || !isfinite(number)))
            return 0;
        if (count < capacity)
            numbers[count] = number;
        text += length + strspn(text + length, " ");
        if (!*text)
            return count + 1;
        text += *text == ',';
    }
}
