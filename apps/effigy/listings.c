/* `effigy disasm` and `effigy decompile`. */
#include "commands.h"

#include <effigy/emit.h>
#include <stdlib.h>

static int write_text(const Arguments *arguments,
                      bool (*make)(const Arguments *arguments, const efg_effect *effect, efg_blob *text, efg_log *log))
{
    const char *output = output_option(arguments, "-");
    efg_effect *effect = load_only_file(arguments);
    efg_log log = {0};
    efg_blob text = {0};
    check(make(arguments, effect, &text, &log) && write_output(output, &text, &log), &log);
    efg_blob_free(&text);
    efg_effect_free(effect);
    return EXIT_SUCCESS;
}

static bool disassemble(const Arguments *arguments, const efg_effect *effect, efg_blob *text, efg_log *log)
{
    efg_bytecode_options options = bytecode_options(arguments);
    if (efg_is_single_shader(effect))
        return efg_shader_listing(efg_shader_at(effect, 0), &options, text, log);
    return efg_effect_listing(effect, &options, text, log);
}

static bool decompile(const Arguments *arguments, const efg_effect *effect, efg_blob *text, efg_log *log)
{
    (void)arguments;
    return efg_decompile(effect, text, log);
}

static int run_disasm(const Arguments *arguments)
{
    return write_text(arguments, disassemble);
}

static int run_decompile(const Arguments *arguments)
{
    return write_text(arguments, decompile);
}

const Command DISASM_COMMAND = {
    "disasm", "FILE [-o OUT]",
    "Writes an effect or a shader as assembly that assembles to the same instructions. Source is compiled first.",
    TAKES(OUTPUT) | TAKES_SOURCE | TAKES_BYTECODE, run_disasm};

const Command DECOMPILE_COMMAND = {"decompile", "FILE [-o OUT.fx]",
                                   "Writes a compiled effect, a shader or assembly as HLSL that compiles again.",
                                   TAKES(OUTPUT) | TAKES_SOURCE, run_decompile};
