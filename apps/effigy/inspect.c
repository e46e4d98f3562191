/* `effigy inspect`, and the spelling of types and values. */
#include "inspect.h"

#include <math.h>
#include <stdlib.h>

efg_param annotation_at(const efg_effect *effect, Owner owner, int index)
{
    if (owner.param)
        return efg_annotation_at(effect, owner.param, index);
    return owner.pass == NOT_CHOSEN ? efg_technique_annotation_at(effect, owner.technique, index)
                                    : efg_pass_annotation_at(effect, owner.technique, owner.pass, index);
}

void print_type(FILE *out, efg_param_info info)
{
    static const char *const NAMES[] = {"struct",      "bool",        "int",       "float",     "string",
                                        "texture",     "texture1D",   "texture2D", "texture3D", "textureCUBE",
                                        "sampler",     "sampler1D",   "sampler2D", "sampler3D", "samplerCUBE",
                                        "PixelShader", "VertexShader"};
    fputs(NAMES[info.type], out);
    if (info.shape == EFG_CLASS_VECTOR)
        fprintf(out, "%d", info.columns);
    else if (info.shape == EFG_CLASS_MATRIX_ROWS)
        fprintf(out, "%dx%d", info.rows, info.columns);
}

/* Of the UTF-8 sequence beyond ASCII that starts here; 0 if none does. */
static int sequence_length(const unsigned char *text)
{
    int length = *text > 0xF4 || *text < 0xC2 ? 0 : *text >= 0xF0 ? 4 : *text >= 0xE0 ? 3 : 2;
    int lowest = *text == 0xE0 ? 0xA0 : *text == 0xF0 ? 0x90 : 0x80;
    int highest = *text == 0xED ? 0x9F : *text == 0xF4 ? 0x8F : 0xBF;
    for (int i = 1; i < length; i++, lowest = 0x80, highest = 0xBF)
        if (text[i] < lowest || text[i] > highest)
            return 0;
    return length;
}

void print_quoted(FILE *out, const char *text)
{
    fputc('"', out);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        int length = sequence_length(at);
        if (length) {
            fwrite(at, 1, (size_t)length, out);
            at += length - 1;
        } else if (*at == '"' || *at == '\\') {
            fprintf(out, "\\%c", *at);
        } else if (*at == '\n' || *at == '\t') {
            fputs(*at == '\n' ? "\\n" : "\\t", out);
        } else {
            fprintf(out, *at < ' ' || *at > '~' ? "\\u%04x" : "%c", *at);
        }
    }
    fputc('"', out);
}

static void print_float(FILE *out, float value, bool as_json)
{
    char text[32];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtof(text, NULL) == value)
            break;
    }
    fprintf(out, as_json && !isfinite(value) ? "\"%s\"" : "%s", isnan(value) ? "nan" : text);
}

static void print_numbers(const Inspection *inspection, efg_param param, efg_param_info info, bool as_json)
{
    const efg_instance *defaults = efg_defaults(inspection->effect);
    float floats[16];
    int32_t integers[16];
    efg_get_floats(defaults, param, floats, info.components);
    efg_get_ints(defaults, param, integers, info.components);
    for (int i = 0; i < info.components; i++) {
        fputs(i ? ", " : "", inspection->out);
        if (info.type == EFG_TYPE_FLOAT)
            print_float(inspection->out, floats[i], as_json);
        else if (info.type == EFG_TYPE_INT)
            fprintf(inspection->out, "%ld", (long)integers[i]);
        else
            fputs(integers[i] ? "true" : "false", inspection->out);
    }
}

bool has_value(efg_param_info info)
{
    return info.type <= EFG_TYPE_STRING;
}

void print_value(const Inspection *inspection, efg_param param, bool as_json)
{
    const efg_effect *effect = inspection->effect;
    FILE *out = inspection->out;
    efg_param_info info = efg_describe_param(effect, param);
    bool is_struct = !info.elements && info.shape == EFG_CLASS_STRUCT;
    bool is_list = info.elements || (info.shape != EFG_CLASS_SCALAR && info.shape != EFG_CLASS_OBJECT);
    const char *brackets = as_json && !is_struct ? "[]" : "{}";
    if (is_list)
        fputc(brackets[0], out);
    for (int i = 0; i < (is_struct ? info.members : info.elements); i++) {
        efg_param part = is_struct ? efg_member_at(effect, param, i) : efg_element(effect, param, i);
        fputs(i ? ", " : "", out);
        if (is_struct) {
            print_quoted(out, efg_describe_param(effect, part).name);
            fputs(": ", out);
        }
        print_value(inspection, part, as_json);
    }
    if (!info.elements && holds_numbers(info)) {
        print_numbers(inspection, param, info, as_json);
    } else if (!is_list) {
        const char *text = efg_get_string(efg_defaults(effect), param);
        if (text)
            print_quoted(out, text);
        else
            fputs("null", out);
    }
    if (is_list)
        fputc(brackets[1], out);
}

/* A shader that is over its profile's limits is counted all the same. */
static ShaderCounts *count_instructions(const Arguments *arguments, const efg_effect *effect)
{
    efg_bytecode_options options = bytecode_options(arguments);
    options.no_validation = true;
    ShaderCounts *counts = allocate((size_t)efg_shader_count(effect), sizeof *counts);
    for (int i = 0; i < efg_shader_count(effect); i++) {
        efg_bytecode code;
        efg_log log = {0};
        if (efg_shader_bytecode(efg_shader_at(effect, i), &options, &code, &log))
            counts[i] = (ShaderCounts){true, code.slots, code.texture_slots, code.preshader_instructions};
        else if (log.count)
            warn("shader %d has no instruction count: %s", i, log.messages[log.count - 1].text);
        efg_bytecode_free(&code);
        efg_log_free(&log);
    }
    return counts;
}

static int run_inspect(const Arguments *arguments)
{
    const char *output = output_option(arguments, "-");
    efg_effect *effect = load_only_file(arguments);
    efg_blob text;
    Inspection inspection = {open_text(&text), effect, count_instructions(arguments, effect)};
    if (option_value(arguments, OPTION_JSON))
        print_as_json(&inspection);
    else
        print_as_text(&inspection);
    close_text(inspection.out);
    efg_log log = {0};
    check(write_output(output, &text, &log), &log);
    efg_blob_free(&text);
    free(inspection.counts);
    efg_effect_free(effect);
    return EXIT_SUCCESS;
}

const Command INSPECT_COMMAND = {
    "inspect", "FILE [--json]",
    "Lists an effect's parameters, annotations, techniques and states, and each shader's instruction count.",
    TAKES(OUTPUT) | TAKES(JSON) | TAKES_SOURCE | TAKES(NO_OPTIMIZATION) | TAKES(NO_PRESHADERS), run_inspect};
