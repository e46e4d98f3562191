/* An effect as one GLSL text: for each pass a vertex and a fragment shader, each from its own #version line on. */
#include "compile.h"

#include <effigy/emit.h>
#include <string.h>

typedef struct Translation {
    const Build *build;
    efg_instance *instance;
    Selection selection;
    FILE *out;
    int passes; /* written so far */
    efg_log *log;
} Translation;

/* A name from a binary can hold any bytes, and must not leave the comment. */
static void print_name(FILE *out, const char *kind, int index, const char *name)
{
    static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_:";
    int length = (int)strspn(name, LETTERS);
    fprintf(out, "%s %d%s%.*s, ", kind, index, length ? " " : "", length, name);
}

static void print_shader(const Translation *translation, int pass, const char *stage, const char *text)
{
    const efg_effect *effect = efg_instance_effect(translation->instance);
    int technique = efg_get_technique(translation->instance);
    fputs(ftell(translation->out) ? "\n// ==== " : "// ==== ", translation->out);
    print_name(translation->out, "technique", technique, efg_describe_technique(effect, technique).name);
    print_name(translation->out, "pass", pass, efg_describe_pass(effect, technique, pass).name);
    fprintf(translation->out, "%s shader\n%s", stage, text);
}

static bool write_pass(Translation *translation, int pass, const efg_shader *shaders[2])
{
    const Build *build = translation->build;
    efg_glsl *glsl = efg_glsl_create(shaders[EFG_STAGE_VERTEX], shaders[EFG_STAGE_PIXEL],
                                     &(efg_glsl_options){.es = build->target == TARGET_ESSL}, translation->log);
    if (!glsl)
        return false;
    if (build->stage == NOT_CHOSEN) {
        print_shader(translation, pass, "vertex", glsl->vertex);
        print_shader(translation, pass, "fragment", glsl->fragment);
    } else {
        fputs(build->stage == EFG_STAGE_VERTEX ? glsl->vertex : glsl->fragment, translation->out);
    }
    translation->passes++;
    efg_glsl_free(glsl);
    return true;
}

static bool write_technique(Translation *translation, int technique)
{
    const efg_shader *shaders[2] = {0};
    efg_set_technique(translation->instance, technique);
    for (int pass = 0; pass < efg_pass_count(translation->instance); pass++) {
        follow_shaders(translation->instance, pass, shaders);
        if ((translation->selection.pass == NOT_CHOSEN || translation->selection.pass == pass) &&
            !write_pass(translation, pass, shaders))
            return false;
    }
    return true;
}

static bool write_selection(Translation *translation, const efg_effect *effect)
{
    const Arguments *arguments = translation->build->arguments;
    efg_log *log = translation->log;
    if (!translation->instance)
        return log_error(log, NULL, "out of memory");
    if (!select_passes(arguments, effect, &translation->selection, log))
        return false;
    for (int i = 0; i < arguments->values[OPTION_SET].count; i++)
        if (!set_parameter(translation->instance, arguments->values[OPTION_SET].items[i], log))
            return false;
    for (int i = 0; i < efg_technique_count(effect); i++)
        if ((translation->selection.technique == NOT_CHOSEN || translation->selection.technique == i) &&
            !write_technique(translation, i))
            return false;
    if (!translation->passes)
        return log_error(log, efg_file_at(effect, 0), "there is no pass to translate");
    if (translation->passes > 1 && translation->build->stage != NOT_CHOSEN)
        return log_error(log, efg_file_at(effect, 0),
                         "one stage is of one pass, and there are %d; choose with --technique and --pass",
                         translation->passes);
    return true;
}

bool write_glsl(const Build *build, const efg_effect *effect, efg_blob *text, efg_log *log)
{
    Translation translation = {
        .build = build, .instance = efg_instance_create(effect), .out = open_text(text), .log = log};
    bool written = write_selection(&translation, effect);
    close_text(translation.out);
    efg_instance_free(translation.instance);
    return written;
}
