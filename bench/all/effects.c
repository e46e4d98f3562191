/* Effects of any size: so many of the tests' random effects in one file, each with its own names and parameters. */
#include "generated/generator.h"
#include "inputs.h"
#include "support/test.h"

#include <effigy/effigy.h>
#include <stdlib.h>

enum { KNOBS_PER_TECHNIQUE = 5, MOST_TRIES = 1000 };

/* What the generator names, beside the declarations that all its effects share. */
static const char *const OWN_NAMES[] = {"helper0", "helper1", "place", "shade", "Main"};

typedef bool Writer(const efg_effect *effect, const efg_bytecode_options *options, efg_blob *binary, efg_log *log);

static bool compile(const char *source, Writer *write, efg_blob *binary)
{
    efg_effect *effect = efg_effect_load_memory(source, strlen(source), NULL, NULL, NULL);
    bool is_compiled = effect && write(effect, NULL, binary, NULL);
    efg_effect_free(effect);
    return is_compiled;
}

/* Some that the generator writes are too long for their profiles. */
static const char *effect_that_fits(Job *job, uint64_t *random)
{
    for (int i = 0; i < MOST_TRIES; i++) {
        const char *source = generate_effect(&job->scratch, random_next(random));
        efg_blob binary = {0};
        bool fits = compile(source, efg_write_fxb, &binary);
        efg_blob_free(&binary);
        if (fits)
            return source;
    }
    job_fail(job, 0, CODE_INTERNAL, "no generated effect compiles");
}

static const char *first_function_of(const char *source)
{
    const char *helper = strstr(source, "float4 helper0(");
    return helper ? helper : strstr(source, "void place(");
}

static void write_technique(FILE *file, const char *source, int number)
{
    const char *functions = first_function_of(source);
    if (number == 0)
        fwrite(source, 1, (size_t)(functions - source), file);
    for (int i = number * KNOBS_PER_TECHNIQUE; i < (number + 1) * KNOBS_PER_TECHNIQUE; i++)
        fprintf(file, "float4 Knob%d < string UIName = \"Knob %d\"; float UIMin = 0; float UIMax = 9; > = 1;\n", i, i);
    for (int i = 0; i < COUNT_OF(OWN_NAMES); i++)
        fprintf(file, "#undef %s\n#define %s %s_%d\n", OWN_NAMES[i], OWN_NAMES[i], OWN_NAMES[i], number);
    fputs(functions, file);
}

static void write_techniques(Job *job, void *data)
{
    Making *making = data;
    for (int i = 0; i < making->size; i++)
        write_technique(making->file, effect_that_fits(job, &making->random), i);
}

bool make_source(Making *making)
{
    return job_run(&(Job){0}, write_techniques, making);
}

static bool make_binary(const Making *making, Writer *write)
{
    char *source = NULL;
    size_t size;
    Making in_memory = *making;
    if (!(in_memory.file = open_memstream(&source, &size)))
        return false;
    bool has_source = make_source(&in_memory);
    efg_blob binary;
    bool is_compiled = fclose(in_memory.file) == 0 && has_source && compile(source, write, &binary);
    free(source);
    return is_compiled && write_blob(making, &binary);
}

bool make_fxb(Making *making)
{
    return make_binary(making, efg_write_fxb);
}

bool make_xnb(Making *making)
{
    return make_binary(making, efg_write_xnb);
}

bool make_descriptor(Making *making)
{
    char effect[LONGEST_PATH];
    snprintf(effect, sizeof effect, "%s.fx", making->path);
    fprintf(making->file, "<Effect name=\"%s\">\n  <Variables>\n", strrchr(effect, '/') + 1);
    for (int i = 0; i < making->size * KNOBS_PER_TECHNIQUE; i++)
        fprintf(making->file, "    <float4 value=\"%d 0.5 0.25 1\">Knob%d</float4>\n", i % 9, i);
    fputs("  </Variables>\n</Effect>\n", making->file);
    return make_input(&(Input){.make = make_source, .size = making->size}, effect, making->random);
}

bool make_texture_shader(Making *making)
{
    fprintf(making->file,
            "texture Map < string Function = \"marble\"; float2 Dimensions = {%d, %d}; >;\n"
            "float4 marble(float2 at : POSITION) : COLOR {\n"
            "    float sum = 0;\n"
            "    for (int octave = 0; octave < 4; octave++)\n"
            "        sum += abs(noise(at * exp2(octave) * %g)) / exp2(octave);\n"
            "    return lerp(float4(0.1, 0.2, 0.3, 1), 1, sin(at.x * %g + sum * 6) / 2 + 0.5);\n"
            "}\n"
            "technique { pass { Texture[0] = <Map>; } }\n",
            making->size, making->size, random_between(&making->random, 3, 9), random_between(&making->random, 9, 30));
    return true;
}
