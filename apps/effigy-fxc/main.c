/* effigy-fxc: compiles an effect or a shader as Microsoft's fxc does, from the same command line. */
#include "command.h"
#include "common/heap.h"
#include "header.h"

#include <ctype.h>
#include <effigy/effect.h>
#include <string.h>

enum { LONGEST_VARIABLE = 1024 };

typedef struct Compilation {
    const Command *command;
    efg_bytecode_options options;
    efg_effect *effect;
    const efg_shader *shader; /* null if the whole effect is wanted */
    efg_blob effect_binary, listing;
    efg_bytecode bytecode;
    efg_log *log;
    bool is_refused; /* an output is one of the files that were read, so nothing is written */
} Compilation;

static void check_input(void *user, const char *path)
{
    Compilation *compilation = user;
    compilation->is_refused |= command_refuse_input(compilation->command, path);
}

static efg_load_options load_options(Compilation *compilation)
{
    const Command *command = compilation->command;
    bool is_effect = command->profile && strcmp(command->profile, "fx_2_0") == 0;
    return (efg_load_options){.defines = (const char *const *)command->defines.items,
                              .define_count = command->defines.count,
                              .include_folders = (const char *const *)command->include_folders.items,
                              .include_folder_count = command->include_folders.count,
                              .profile = is_effect          ? NULL
                                         : command->profile ? command->profile
                                                            : "vs_2_0",
                              .entry = is_effect ? NULL : command->entry,
                              .row_major = command->row_major,
                              .no_optimization = command->options.no_optimization,
                              .keep_flow_control = command->options.flow_control == EFG_FLOW_PREFER,
                              .warnings_are_errors = command->options.warnings_are_errors,
                              .on_file = check_input,
                              .user = compilation};
}

static bool preprocess(Compilation *compilation)
{
    const Command *command = compilation->command;
    efg_load_options options = load_options(compilation);
    efg_blob text = {0};
    bool done = efg_preprocess(command->input, &options, &text, compilation->log) && !compilation->is_refused &&
                efg_write_file(command->preprocessed_path, text.data, text.size, compilation->log);
    efg_blob_free(&text);
    return done;
}

static bool make_binary(Compilation *compilation)
{
    efg_load_options options = load_options(compilation);
    compilation->effect = efg_effect_load(compilation->command->input, &options, compilation->log);
    if (!compilation->effect || compilation->is_refused)
        return false;
    if (!options.profile || efg_shader_count(compilation->effect) != 1)
        return efg_write_fxb(compilation->effect, &compilation->options, &compilation->effect_binary, compilation->log);
    compilation->shader = efg_shader_at(compilation->effect, 0);
    compilation->options.no_preshaders = true; /* only an effect's loader would run one */
    return efg_shader_bytecode(compilation->shader, &compilation->options, &compilation->bytecode, compilation->log);
}

/* The log drops the warnings that making the binary has already given. */
static bool make_listing(Compilation *compilation)
{
    if (compilation->shader)
        return efg_shader_listing(compilation->shader, &compilation->options, &compilation->listing, compilation->log);
    return efg_effect_listing(compilation->effect, &compilation->options, &compilation->listing, compilation->log);
}

/* As fxc has it: g_ps20_main. */
static void default_variable(const Compilation *compilation, char name[LONGEST_VARIABLE])
{
    efg_shader_info info = {.profile = "fx", .major = 2};
    if (compilation->shader)
        info = efg_describe_shader(compilation->shader);
    snprintf(name, LONGEST_VARIABLE, "g_%.2s%d%d_%s", info.profile, info.major, info.minor,
             info.entry ? info.entry : "main");
    for (; *name; name++)
        if (!isalnum((unsigned char)*name))
            *name = '_';
}

static bool write_outputs(const Compilation *compilation)
{
    const Command *command = compilation->command;
    const void *data =
        compilation->shader ? (const void *)compilation->bytecode.tokens : compilation->effect_binary.data;
    size_t size = compilation->shader ? compilation->bytecode.size : compilation->effect_binary.size;
    const efg_blob *listing = &compilation->listing;
    if (command->binary_path && !efg_write_file(command->binary_path, data, size, compilation->log))
        return false;
    if (command->listing_path && !efg_write_file(command->listing_path, listing->data, listing->size, compilation->log))
        return false;
    if (command->header_path) {
        char name[LONGEST_VARIABLE];
        default_variable(compilation, name);
        return write_header(command->header_path, command->variable ? command->variable : name, listing->data, data,
                            size, compilation->log);
    }
    if (!command->binary_path && !command->listing_path)
        fwrite(listing->data, 1, listing->size, stdout);
    return true;
}

static bool compile(Compilation *compilation)
{
    const Command *command = compilation->command;
    bool needs_listing = command->listing_path || command->header_path || !command->binary_path;
    bool done = make_binary(compilation) && (!needs_listing || make_listing(compilation)) && write_outputs(compilation);
    efg_blob_free(&compilation->effect_binary);
    efg_blob_free(&compilation->listing);
    efg_bytecode_free(&compilation->bytecode);
    efg_effect_free(compilation->effect);
    return done;
}

/* Prints the messages, or writes them to /Fe's file. False if that fails. */
static bool report(const Command *command, efg_log *log)
{
    const char *text = efg_log_text(log);
    if (!command->messages_path) {
        fputs(text, stderr);
        return true;
    }
    if (efg_write_file(command->messages_path, text, strlen(text), log))
        return true;
    fputs(efg_log_text(log), stderr);
    return false;
}

static int run(const Command *command)
{
    if (command->help) {
        print_help(stdout);
        return 0;
    }
    if (!command->no_logo)
        puts("// Effigy " EFG_VERSION " effect compiler");
    efg_log log = {0};
    Compilation compilation = {command, command->options, .log = &log};
    bool done = command->preprocessed_path ? preprocess(&compilation) : compile(&compilation);
    done &= !compilation.is_refused && report(command, &log);
    efg_log_free(&log);
    if (compilation.is_refused)
        return EXIT_BAD_USAGE;
    if (!done)
        fputs("\ncompilation failed; no code produced\n", stderr);
    else if (command->binary_path && !command->preprocessed_path && !command->no_logo)
        printf("compilation succeeded; see %s\n", command->binary_path);
    return done && fflush(stdout) == 0 ? 0 : EXIT_BAD_INPUT;
}

int main(int count, char **arguments)
{
    use_huge_pages();
    Command command;
    int status = command_parse(&command, count - 1, arguments + 1);
    if (!status)
        status = run(&command);
    command_free(&command);
    return status;
}
