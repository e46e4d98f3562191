/* `effigy inspect` for people. */
#include "inspect.h"

#include <stdlib.h>

enum { INDENT = 2 };

static void print_parameter(const Inspection *inspection, efg_param param, int depth);

/* Names in a binary can hold any bytes, and a terminal must not obey them. */
static void print_name(FILE *out, const char *name)
{
    for (; *name; name++)
        fputc(*name < ' ' || *name > '~' ? '?' : *name, out);
}

static void start_line(FILE *out, int depth)
{
    fprintf(out, "%*s", INDENT * depth, "");
}

static void print_annotations(const Inspection *inspection, Owner owner, int depth)
{
    efg_param annotation;
    for (int i = 0; (annotation = annotation_at(inspection->effect, owner, i)); i++)
        print_parameter(inspection, annotation, depth);
}

static void print_counts(const Inspection *inspection, const efg_shader *shader)
{
    ShaderCounts counts = inspection->counts[efg_describe_shader(shader).index];
    if (!counts.known)
        return;
    fprintf(inspection->out, "  (%d instruction slot%s", counts.slots, counts.slots == 1 ? "" : "s");
    if (counts.texture_slots)
        fprintf(inspection->out, ": %d texture, %d arithmetic", counts.texture_slots,
                counts.slots - counts.texture_slots);
    if (counts.preshader_instructions)
        fprintf(inspection->out, "; %d in its preshader", counts.preshader_instructions);
    fputc(')', inspection->out);
}

static void print_assignment(const Inspection *inspection, const efg_assignment *assignment, int depth)
{
    start_line(inspection->out, depth);
    fputs(assignment->name, inspection->out);
    if (assignment->index >= 0)
        fprintf(inspection->out, "[%d]", assignment->index);
    fputs(" = ", inspection->out);
    print_name(inspection->out, assignment->value);
    if (assignment->shader)
        print_counts(inspection, assignment->shader);
    fputc('\n', inspection->out);
}

/* The states of a sampler, or the shader of a shader variable. */
static void print_object(const Inspection *inspection, efg_param param, int depth)
{
    efg_assignment assignment;
    for (int i = 0; (assignment = efg_sampler_assignment(inspection->effect, param, i)).name; i++)
        print_assignment(inspection, &assignment, depth);
    const efg_shader *shader = efg_get_shader(efg_defaults(inspection->effect), param);
    if (!shader)
        return;
    efg_shader_info info = efg_describe_shader(shader);
    start_line(inspection->out, depth);
    fprintf(inspection->out, "%s%s%s", info.profile, info.entry ? " " : "", info.entry ? info.entry : "");
    print_counts(inspection, shader);
    fputc('\n', inspection->out);
}

static bool is_all_zeros(const efg_effect *effect, efg_param param, int count)
{
    float *numbers = allocate((size_t)count, sizeof *numbers);
    bool zeros = count && efg_get_floats(efg_defaults(effect), param, numbers, count);
    for (int i = 0; i < count; i++)
        zeros &= numbers[i] == 0;
    free(numbers);
    return zeros;
}

static void print_parameter(const Inspection *inspection, efg_param param, int depth)
{
    const efg_effect *effect = inspection->effect;
    FILE *out = inspection->out;
    efg_param_info info = efg_describe_param(effect, param);
    start_line(out, depth);
    fputs(info.is_annotation ? "@ " : info.shared ? "shared " : "", out);
    print_type(out, info);
    fputc(' ', out);
    print_name(out, info.name);
    if (info.elements)
        fprintf(out, "[%d]", info.elements);
    if (info.semantic) {
        fputs(" : ", out);
        print_name(out, info.semantic);
    }
    if (has_value(info) && (info.elements || !info.members) &&
        (info.is_annotation || !is_all_zeros(effect, param, info.components))) {
        fputs(" = ", out);
        print_value(inspection, param, false);
    }
    fputc('\n', out);
    print_annotations(inspection, (Owner){.param = param}, depth + 1);
    for (int i = 0; i < info.members; i++)
        print_parameter(inspection, efg_member_at(effect, info.elements ? efg_element(effect, param, 0) : param, i),
                        depth + 1);
    for (int i = 0; !has_value(info) && info.type >= EFG_TYPE_SAMPLER && i < info.elements; i++) {
        start_line(out, depth + 1);
        fprintf(out, "[%d]\n", i);
        print_object(inspection, efg_element(effect, param, i), depth + 2);
    }
    if (!info.elements)
        print_object(inspection, param, depth + 1);
}

static void print_heading(FILE *out, const char *kind, int index, const char *name, int depth)
{
    start_line(out, depth);
    fprintf(out, "%s %d%s", kind, index, *name ? ": " : "");
    print_name(out, name);
    fputc('\n', out);
}

void print_as_text(const Inspection *inspection)
{
    const efg_effect *effect = inspection->effect;
    fputs(efg_param_count(effect) ? "Parameters\n" : "No parameters\n", inspection->out);
    for (int i = 0; i < efg_param_count(effect); i++)
        print_parameter(inspection, efg_param_at(effect, i), 1);
    for (int technique = 0; technique < efg_technique_count(effect); technique++) {
        efg_technique_info info = efg_describe_technique(effect, technique);
        fputc('\n', inspection->out);
        print_heading(inspection->out, "Technique", technique, info.name, 0);
        print_annotations(inspection, (Owner){0, technique, NOT_CHOSEN}, 1);
        for (int pass = 0; pass < info.passes; pass++) {
            print_heading(inspection->out, "Pass", pass, efg_describe_pass(effect, technique, pass).name, 1);
            print_annotations(inspection, (Owner){0, technique, pass}, 2);
            efg_assignment assignment;
            for (int i = 0; (assignment = efg_pass_assignment(effect, technique, pass, i)).name; i++)
                print_assignment(inspection, &assignment, 2);
        }
    }
}
