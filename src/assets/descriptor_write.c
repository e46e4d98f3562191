/* Changing a descriptor, and writing it. A value that is as it was keeps its spelling. */
#include "assets/descriptors.h"
#include "assets/paths.h"
#include "assets/words.h"
#include "base/names.h"

#include <math.h>

typedef struct Change Change;

struct Change {
    void (*edit)(Job *job, Change *change);
    XmlEditor editor;
    const Contents *old;
    const efg_file_reader *disk;
    Contents contents;
    const efg_instance *instance;
    efg_capture_options options;
    const char *const *defines;
    int define_count;
};

typedef struct Writing {
    const efg_descriptor *descriptor;
    const char *path;
    efg_blob *text;
} Writing;

/* Adds lines to one of the root's lists, which is made if there is none. */
static void add_to_list(Change *change, const XmlElement *list, const char *name, Buffer *lines)
{
    if (list || !lines->size) {
        xml_append(&change->editor, list, buffer_string(lines));
        return;
    }
    Buffer whole = {.arena = lines->arena};
    buffer_format(&whole, "\n<%s>", name);
    for (size_t i = 0; i < lines->size; i++)
        buffer_bytes(&whole, lines->data[i] == '\n' ? "\n\t" : &lines->data[i], lines->data[i] == '\n' ? 2 : 1);
    buffer_format(&whole, "\n</%s>", name);
    xml_append(&change->editor, change->old->xml.root, buffer_string(&whole));
}

static const char *numbers_as_text(Arena *arena, const efg_instance *instance, efg_param param)
{
    efg_param_info info = efg_describe_param(efg_instance_effect(instance), param);
    const double *numbers = get_leaf_numbers(arena, instance, param);
    Buffer text = {.arena = arena};
    for (int i = 0; i < info.components; i++) {
        buffer_text(&text, i == 0 ? "" : i % info.columns || info.columns == 1 ? " " : ", ");
        if (info.type == EFG_TYPE_FLOAT)
            buffer_float(&text, (float)numbers[i]);
        else if (info.type == EFG_TYPE_INT)
            buffer_integer(&text, (long long)numbers[i]);
        else
            buffer_text(&text, numbers[i] != 0 ? "true" : "false");
    }
    return buffer_string(&text);
}

/* Whether applying the variable to the defaults gives the instance's numbers. */
static bool says_numbers(Arena *arena, const efg_variable *variable, const efg_instance *instance, efg_param param)
{
    const efg_effect *effect = efg_instance_effect(instance);
    efg_param_info info = efg_describe_param(effect, param);
    const double *numbers = get_leaf_numbers(arena, instance, param),
                 *defaults = get_leaf_numbers(arena, efg_defaults(effect), param);
    for (int i = 0; i < info.components; i++) {
        double said = i < variable->number_count ? variable->numbers[i] : defaults[i];
        said = info.type == EFG_TYPE_FLOAT ? (float)said : info.type == EFG_TYPE_BOOL ? said != 0 : said;
        if (said != numbers[i] || !signbit(said) != !signbit(numbers[i]))
            return false;
    }
    return true;
}

static bool is_same_file(Arena *arena, const efg_file_reader *disk, const char *a, const char *b)
{
    return strcmp(path_in_full(arena, disk, a), path_in_full(arena, disk, b)) == 0;
}

/* The text of a parameter's value. `old` is what the variable has, and is the answer if it still holds. */
static const char *value_of(Job *job, const Change *change, efg_param param, const efg_variable *variable,
                            const char *old)
{
    Arena *arena = &job->scratch;
    const efg_capture_options *options = &change->options;
    const efg_effect *effect = efg_instance_effect(change->instance);
    efg_param_info info = efg_describe_param(effect, param);
    if ((options->wants && !options->wants(options->user, param)) || (is_texture_leaf(info) && !options->texture_path))
        return old;
    if (is_texture_leaf(info)) {
        const char *path = options->texture_path(options->user, param);
        if (path && variable->text && is_same_file(arena, change->disk, path, variable->text))
            return old;
        return path ? path_from(arena, change->disk, change->old->xml.file->path, path) : NULL;
    }
    if (!old && !options->defaults_too && same_leaf(arena, change->instance, efg_defaults(effect), param))
        return NULL;
    if (is_string_leaf(info))
        return efg_get_string(change->instance, param);
    return old && says_numbers(arena, variable, change->instance, param)
               ? old
               : numbers_as_text(arena, change->instance, param);
}

static void capture_technique(Job *job, Change *change)
{
    const efg_effect *effect = efg_instance_effect(change->instance);
    int technique = efg_get_technique(change->instance);
    int said = change->old->technique ? find_technique(effect, change->old->technique) : 0;
    if (technique != said && efg_technique_count(effect))
        xml_set_attribute(&change->editor, change->old->xml.root, "technique",
                          technique_name(&job->scratch, effect, technique));
}

/* A variable that does not fit the instance's effect stays as it is. */
static void capture(Job *job, Change *change)
{
    const Contents *old = change->old;
    const efg_effect *effect = efg_instance_effect(change->instance);
    capture_technique(job, change);
    Finder finder = index_finder(&job->scratch, effect);
    Names listed = {.arena = &job->scratch};
    for (int i = 0; i < old->variables.count; i++) {
        const efg_variable *variable = &old->variables.items[i];
        const XmlElement *element = old->variable_elements.items[i];
        efg_param param = param_of_variable(&finder, variable);
        names_intern(&listed, (const char *)&param, sizeof param);
        if (variable_suits(variable, efg_describe_param(effect, param)))
            xml_set_attribute(&change->editor, element, "value",
                              value_of(job, change, param, variable, xml_attribute(element, "value")));
    }
    Leaves leaves = list_leaves(&job->scratch, effect);
    Buffer lines = {.arena = &job->scratch};
    for (const Leaf *leaf = leaves.items; leaf < leaves.items + leaves.count; leaf++) {
        if (names_find(&listed, (const char *)&leaf->param, sizeof leaf->param))
            continue;
        const char *value = value_of(job, change, leaf->param, &(efg_variable){0}, NULL);
        const char *tag = VARIABLE_TAGS[variable_type_of(efg_describe_param(effect, leaf->param))];
        if (value)
            buffer_format(&lines, "\n<%s value=\"%s\">%s</%s>", tag, xml_escaped(&change->editor, value),
                          xml_escaped(&change->editor, leaf->path), tag);
    }
    add_to_list(change, old->variable_list, "Variables", &lines);
}

static const char *text_of_define(const char *define)
{
    return strchr(define, '=') ? strchr(define, '=') + 1 : NULL;
}

static void set_defines(Job *job, Change *change)
{
    const Contents *old = change->old;
    bool *is_placed = NEW_ARRAY(&job->scratch, bool, change->define_count);
    for (int i = 0; i < old->defines.count; i++) {
        const char *define = old->defines.items[i];
        size_t length = strcspn(define, "=");
        int at = 0;
        while (at < change->define_count && (is_placed[at] || strcspn(change->defines[at], "=") != length ||
                                             strncmp(change->defines[at], define, length) != 0))
            at++;
        if (at == change->define_count) {
            xml_remove(&change->editor, old->macro_elements.items[i]);
        } else {
            is_placed[at] = true;
            xml_set_attribute(&change->editor, old->macro_elements.items[i], "value",
                              text_of_define(change->defines[at]));
        }
    }
    Buffer lines = {.arena = &job->scratch};
    for (int i = 0; i < change->define_count; i++) {
        if (is_placed[i])
            continue;
        const char *define = change->defines[i], *text = text_of_define(define);
        buffer_format(&lines, "\n<macro name=\"%s\"",
                      xml_escaped(&change->editor, arena_string(&job->scratch, define, strcspn(define, "="))));
        if (text)
            buffer_format(&lines, " value=\"%s\"", xml_escaped(&change->editor, text));
        buffer_text(&lines, "/>");
    }
    add_to_list(change, old->macro_list, "Macros", &lines);
}

static void edit_and_read(Job *job, void *data)
{
    Change *change = data;
    const Xml *xml = &change->old->xml;
    change->editor = (XmlEditor){.job = job, .xml = xml};
    change->edit(job, change);
    Buffer text = xml_changed_text(&change->editor);
    change->contents = read_contents(job, source_add(job, xml->file->path, text.data, text.size), xml->mark);
}

static bool run_change(efg_descriptor *descriptor, Change change, efg_log *log)
{
    Job job = {.allocator = descriptor->allocator, .log = log};
    change.old = &descriptor->contents;
    change.disk = &descriptor->disk;
    if (!job_run(&job, edit_and_read, &change))
        return false;
    arena_free(&descriptor->arena);
    descriptor->arena = job.result;
    descriptor->contents = change.contents;
    return true;
}

bool efg_descriptor_capture(efg_descriptor *descriptor, const efg_instance *instance,
                            const efg_capture_options *options, efg_log *log)
{
    return run_change(descriptor,
                      (Change){capture, .instance = instance, .options = options ? *options : (efg_capture_options){0}},
                      log);
}

bool efg_descriptor_set_defines(efg_descriptor *descriptor, const char *const *defines, int count, efg_log *log)
{
    return run_change(descriptor, (Change){set_defines, .defines = defines, .define_count = count}, log);
}

static void redirect(XmlEditor *editor, const XmlElement *element, const char *attribute, const char *target,
                     const Writing *writing)
{
    Arena *arena = &editor->job->scratch;
    const efg_file_reader *disk = &writing->descriptor->disk;
    const char *name = trimmed(arena, xml_attribute(element, attribute));
    const char *shortest = path_from(arena, disk, writing->path, target);
    bool detours = strncmp(name, "..", 2) == 0 && strlen(shortest) < strlen(name);
    if (detours || !is_same_file(arena, disk, path_beside(arena, writing->path, name), target))
        xml_set_attribute(editor, element, attribute, shortest);
}

static void write_text(Job *job, void *data)
{
    const Writing *writing = data;
    const Contents *contents = &writing->descriptor->contents;
    XmlEditor editor = {.job = job, .xml = &contents->xml};
    if (writing->path)
        redirect(&editor, contents->xml.root, "name", contents->effect_path, writing);
    for (int i = 0; writing->path && i < contents->variables.count; i++) {
        const efg_variable *variable = &contents->variables.items[i];
        if (variable->type == EFG_VARIABLE_TEXTURE && variable->text)
            redirect(&editor, contents->variable_elements.items[i], "value", variable->text, writing);
    }
    Buffer text = xml_changed_text(&editor), file = xml_encoded(&editor, &text);
    *writing->text = buffer_blob(&file);
}

bool efg_descriptor_write(const efg_descriptor *descriptor, const char *path, efg_blob *text, efg_log *log)
{
    *text = (efg_blob){0};
    Job job = {.allocator = descriptor->allocator, .log = log};
    return job_run(&job, write_text, &(Writing){descriptor, path, text});
}

bool efg_descriptor_save(const efg_descriptor *descriptor, const char *path, efg_log *log)
{
    efg_blob text;
    bool saved = efg_descriptor_write(descriptor, path, &text, log) && efg_write_file(path, text.data, text.size, log);
    efg_blob_free(&text);
    return saved;
}
