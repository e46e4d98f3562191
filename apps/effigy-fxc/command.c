/* A flag starts with / or -, in any letter case. Its value is the next argument, or is attached, with or without a
 * colon. Since an absolute path starts with a slash too, /tmp/a.fx has to be told from /T mp/a.fx. */
#include "command.h"

#include "common/disk.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef enum Action {
    /* These take a value. */
    SET_NAME,
    SET_PATH,
    ADD_DEFINE,
    ADD_FOLDER,
    /* These do not. */
    TURN_ON,
    TURN_OFF,
    AVOID_FLOW,
    PREFER_FLOW,
    IGNORE
} Action;

typedef struct Flag {
    const char *name, *value;
    Action action;
    size_t field; /* its offset in Command */
    const char *help;
} Flag;

#define FIELD(name) offsetof(Command, name)

/* clang-format off */
static const Flag FLAGS[] = {
    {"T",      "PROFILE",     SET_NAME,    FIELD(profile),                     "fx_2_0, or for one shader vs_1_1, vs_2_0 (the default), vs_2_a, vs_3_0,\n"
                                                                               "                   ps_2_0, ps_2_a, ps_2_b, ps_3_0 or tx_1_0"},
    {"E",      "NAME",        SET_NAME,    FIELD(entry),                       "the function of a single shader; main by default"},
    {"Fo",     "FILE",        SET_PATH,    FIELD(binary_path),                 "write the binary"},
    {"Fc",     "FILE",        SET_PATH,    FIELD(listing_path),                "write the assembly listing"},
    {"Fh",     "FILE",        SET_PATH,    FIELD(header_path),                 "write the binary as a C array"},
    {"Vn",     "NAME",        SET_NAME,    FIELD(variable),                    "the name of that array"},
    {"Fe",     "FILE",        SET_PATH,    FIELD(messages_path),               "write errors and warnings here instead of printing them"},
    {"P",      "FILE",        SET_PATH,    FIELD(preprocessed_path),           "only preprocess, to this file"},
    {"D",      "NAME[=TEXT]", ADD_DEFINE,  FIELD(defines),                     "define a macro"},
    {"I",      "FOLDER",      ADD_FOLDER,  FIELD(include_folders),             "look for includes here too"},
    {"Od",     NULL,          TURN_ON,     FIELD(options.no_optimization),     "do not optimise"},
    {"Op",     NULL,          TURN_ON,     FIELD(options.no_preshaders),       "write no preshaders"},
    {"Zpr",    NULL,          TURN_ON,     FIELD(row_major),                   "pack matrices row by row"},
    {"Zpc",    NULL,          TURN_OFF,    FIELD(row_major),                   "pack matrices column by column (the default)"},
    {"Gfa",    NULL,          AVOID_FLOW,  0,                                  "avoid branches and loops"},
    {"Gfp",    NULL,          PREFER_FLOW, 0,                                  "prefer branches and loops"},
    {"Vd",     NULL,          TURN_ON,     FIELD(options.no_validation),       "write a shader even if it is over its profile's limits"},
    {"WX",     NULL,          TURN_ON,     FIELD(options.warnings_are_errors), "treat warnings as errors"},
    {"nologo", NULL,          TURN_ON,     FIELD(no_logo),                     "do not print the program's name"},
    {"?",      NULL,          TURN_ON,     FIELD(help),                        "print this help"},
    {"help",   NULL,          TURN_ON,     FIELD(help),                        "likewise"},
    {"O0",     NULL,          IGNORE,      0,                                  "there is one level of optimisation"},
    {"O1",     NULL,          IGNORE,      0,                                  "likewise"},
    {"O2",     NULL,          IGNORE,      0,                                  "likewise"},
    {"O3",     NULL,          IGNORE,      0,                                  "likewise"},
    {"Gec",    NULL,          IGNORE,      0,                                  "old syntax is always accepted"},
    {"Gpp",    NULL,          IGNORE,      0,                                  "shaders always have full precision"},
    {"LD",     NULL,          IGNORE,      0,                                  "ps_1_x is compiled as ps_2_0"},
    {"Zi",     NULL,          IGNORE,      0,                                  "no debug information is written"},
    {"Cc",     NULL,          IGNORE,      0,                                  "listings are plain text"},
    {"Ni",     NULL,          IGNORE,      0,                                  "instructions are not numbered"},
};
/* clang-format on */

enum { FLAG_COUNT = sizeof FLAGS / sizeof FLAGS[0], MAX_RESPONSE_DEPTH = 16 };

void print_help(FILE *out)
{
    fputs("Usage: effigy-fxc [FLAGS] FILE\n\n"
          "Compiles a Direct3D 9 effect or shader. With no /Fo, /Fc or /Fh it prints the listing.\n"
          "A flag starts with / or -. Its value may be attached: /T fx_2_0, /Tfx_2_0 or /T:fx_2_0.\n\n"
          "  @FILE            read more arguments from a file\n",
          out);
    for (const Flag *flag = FLAGS; flag < FLAGS + FLAG_COUNT; flag++) {
        if (flag->action == IGNORE && flag[-1].action != IGNORE)
            fputs("\nThese are accepted and have no effect:\n", out);
        int width = fprintf(out, "  /%s %s", flag->name, flag->value ? flag->value : "");
        fprintf(out, "%*s%s\n", 19 - width, "", flag->help);
    }
}

static int usage_error(const char *fault, const char *word)
{
    fprintf(stderr, "effigy-fxc: error: %s%s; /? lists the flags\n", fault, word);
    return EXIT_BAD_USAGE;
}

static int add_word(Words *words, char *word)
{
    if (!(words->count & (words->count - 1))) { /* full whenever the count is a power of two */
        char **larger = realloc(words->items, (size_t)(words->count * 2 + 1) * sizeof *larger);
        if (!larger) {
            fputs("effigy-fxc: error: out of memory\n", stderr);
            return EXIT_BAD_INPUT;
        }
        words->items = larger;
    }
    words->items[words->count++] = word;
    return 0;
}

/* ---- Flags ---- */

/* The flag that `name`, which follows a / or -, spells or starts with. */
static const Flag *find_flag(const char *name)
{
    for (const Flag *flag = FLAGS; flag < FLAGS + FLAG_COUNT; flag++) {
        size_t length = 0;
        while (flag->name[length] && tolower((unsigned char)name[length]) == tolower((unsigned char)flag->name[length]))
            length++;
        if (!flag->name[length] && (flag->value || !name[length]))
            return flag;
    }
    return NULL;
}

/* Whether an argument that starts with a slash is a path. `flag` is what it would otherwise be, or null. */
static bool is_absolute_path(const char *argument, const Flag *flag)
{
    const char *mark = argument + 1 + strcspn(argument + 1, "/.=:");
    if (*mark != '/' && *mark != '.')
        return !flag && path_exists(argument);
    if (!flag || flag->action == SET_NAME || flag->action == ADD_DEFINE || path_exists(argument))
        return true;
    size_t length = strlen(flag->name);
    return *mark == '/' && mark > argument + 1 + length && strncmp(argument + 1, flag->name, length) != 0;
}

/* Quotes are still there if no shell took them off. */
static char *unquote(char *text)
{
    size_t length = strlen(text);
    if (length < 2 || text[0] != '"' || text[length - 1] != '"')
        return text;
    text[length - 1] = 0;
    return text + 1;
}

static char *with_slashes(char *path)
{
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return path;
}

static int apply_flag(Command *command, const Flag *flag, char *value)
{
    void *field = (char *)command + flag->field;
    switch (flag->action) {
    case SET_NAME:
        *(char **)field = value;
        break;
    case SET_PATH:
        *(char **)field = with_slashes(value);
        break;
    case ADD_DEFINE:
    case ADD_FOLDER:
        return add_word(field, value);
    case TURN_ON:
    case TURN_OFF:
        *(bool *)field = flag->action == TURN_ON;
        break;
    case AVOID_FLOW:
    case PREFER_FLOW:
        command->options.flow_control = flag->action == AVOID_FLOW ? EFG_FLOW_AVOID : EFG_FLOW_PREFER;
        break;
    case IGNORE:
        break;
    }
    return 0;
}

/* ---- Response files ---- */

/* Cuts the next word out of the text, in place. Spaces part words, except between double quotes. Null at the end. */
static char *next_word(char **text)
{
    char *from = *text + strspn(*text, " \t\r\n"), *word = from, *to = from;
    if (!*from)
        return NULL;
    for (bool quoted = false; *from && (quoted || !isspace((unsigned char)*from)); from++) {
        if (*from == '"')
            quoted = !quoted;
        else
            *to++ = *from;
    }
    *text = from + (*from != 0);
    *to = 0;
    return word;
}

static int parse_arguments(Command *command, int count, char **arguments, int depth);

static int parse_response_file(Command *command, char *path, int depth)
{
    if (depth == MAX_RESPONSE_DEPTH)
        return usage_error("response files nest too deeply at ", path);
    efg_blob contents;
    efg_log log = {0};
    if (!efg_read_file(path, &contents, &log)) {
        fputs(efg_log_text(&log), stderr);
        efg_log_free(&log);
        return EXIT_BAD_INPUT;
    }
    int status = add_word(&command->response_files, contents.data);
    if (status) {
        efg_blob_free(&contents);
        return status;
    }
    if (strlen(contents.data) < contents.size)
        return usage_error("a response file must be ASCII or UTF-8 text: ", path);
    char *text = contents.data + (strncmp(contents.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    Words words = {0};
    status = add_word(&command->response_paths, path);
    for (char *word; !status && (word = next_word(&text));)
        status = add_word(&words, word);
    if (!status)
        status = parse_arguments(command, words.count, words.items, depth + 1);
    free(words.items);
    return status;
}

/* ---- The whole ---- */

/* Takes one argument, or a flag and its value, and moves `at` past them. */
static int parse_argument(Command *command, int count, char **arguments, int *at, int depth)
{
    char *argument = arguments[(*at)++];
    if (argument[0] == '@')
        return parse_response_file(command, unquote(argument + 1), depth);
    bool is_flag = argument[0] == '/' || argument[0] == '-';
    const Flag *flag = is_flag ? find_flag(strcmp(argument, "--help") == 0 ? "help" : argument + 1) : NULL;
    if (!is_flag || (argument[0] == '/' && is_absolute_path(argument, flag))) {
        if (command->input)
            return usage_error("there is a second input file or an unknown flag, ", argument);
        command->input = unquote(argument);
        return 0;
    }
    if (!flag)
        return usage_error("there is no flag ", argument);
    if (!flag->value)
        return apply_flag(command, flag, NULL);
    char *value = argument + 1 + strlen(flag->name);
    value += *value == ':';
    if (!*value && *at < count)
        value = arguments[(*at)++];
    value = unquote(value);
    return *value ? apply_flag(command, flag, value) : usage_error("a value must follow ", argument);
}

static int parse_arguments(Command *command, int count, char **arguments, int depth)
{
    int status = 0;
    for (int at = 0; at < count && !status;)
        status = parse_argument(command, count, arguments, &at, depth);
    return status;
}

static bool is_identifier(const char *text)
{
    const char *end = text;
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    return !*end && !isdigit((unsigned char)*text);
}

bool command_refuse_input(const Command *command, const char *path)
{
    const char *outputs[] = {command->binary_path, command->listing_path, command->header_path, command->messages_path,
                             command->preprocessed_path};
    for (size_t i = 0; i < sizeof outputs / sizeof *outputs; i++) {
        if (outputs[i] && same_file(outputs[i], path)) {
            usage_error("an output would replace the input ", path);
            return true;
        }
    }
    return false;
}

int command_parse(Command *command, int count, char **arguments)
{
    *command = (Command){0};
    int status = parse_arguments(command, count, arguments, 0);
    if (status || command->help)
        return status;
    if (!command->input)
        return usage_error("no input file is given", "");
    if (command->variable && !is_identifier(command->variable))
        return usage_error("/Vn takes a C identifier, not ", command->variable);
    for (int i = 0; i < command->response_paths.count; i++)
        if (command_refuse_input(command, command->response_paths.items[i]))
            return EXIT_BAD_USAGE;
    return command_refuse_input(command, command->input) ? EXIT_BAD_USAGE : 0;
}

void command_free(Command *command)
{
    for (int i = 0; i < command->response_files.count; i++)
        free(command->response_files.items[i]);
    free(command->response_files.items);
    free(command->response_paths.items);
    free(command->defines.items);
    free(command->include_folders.items);
}
