/* Reading a descriptor, as far as that goes without its effect. */
#include "assets/descriptors.h"
#include "assets/paths.h"
#include "assets/words.h"
#include "base/log.h"
#include "base/names.h"
#include "base/number.h"

#include <math.h>

#define SEPARATORS SPACES ",;{}()"

const char *const VARIABLE_TAGS[VARIABLE_TYPES] = {
    [EFG_VARIABLE_BOOL] = "bool",     [EFG_VARIABLE_INT] = "int",         [EFG_VARIABLE_FLOAT] = "float",
    [EFG_VARIABLE_FLOAT2] = "float2", [EFG_VARIABLE_FLOAT3] = "float3",   [EFG_VARIABLE_FLOAT4] = "float4",
    [EFG_VARIABLE_MATRIX] = "matrix", [EFG_VARIABLE_TEXTURE] = "texture", [EFG_VARIABLE_STRING] = "string"};

typedef struct Loading {
    const char *path;
    const void *data; /* null to read the file */
    size_t size;
    efg_file_reader disk;
    Contents contents;
} Loading;

static int index_of(const char *name, const char *const *names, int count)
{
    for (int i = 0; i < count; i++)
        if (same_word(name, names[i]))
            return i;
    return -1;
}

/* With no spaces around it; null if nothing is left. */
static const char *word_or_null(Job *job, const char *text)
{
    text = text ? trimmed(&job->result, text) : "";
    return *text ? text : NULL;
}

/* One with a colon belongs to another vocabulary. */
static void pass_over(Job *job, SourcePos pos, const char *what, const char *name, const char *const *known, int count)
{
    if (job->warnings < MOST_UNKNOWN_PARTS && index_of(name, known, count) < 0 && !strchr(name, ':') &&
        !same_word(name, "xmlns"))
        job_warning(job, pos, CODE_UNKNOWN_PART, "the %s '%s' is not used%s", what, name,
                    suggest(&job->scratch, name, known, count));
}

static void check_attributes(Job *job, const Xml *xml, const XmlElement *element, const char *const *known, int count)
{
    for (const char **attribute = element->attributes; *attribute; attribute += 2)
        pass_over(job, xml_pos(xml, element), "attribute", *attribute, known, count);
}

static bool read_number(const char *word, double *number)
{
    static const char *const NAMES[] = {"false", "true", "inf", "nan"};
    const double values[] = {0, 1, INFINITY, NAN}, sign = *word == '-' ? -1 : 1;
    word += *word == '-' || *word == '+';
    int named = index_of(word, NAMES, COUNT_OF(NAMES));
    const char *end = read_decimal(word, number);
    *number = sign * (named < 0 ? *number : values[named]);
    return named >= 0 || (ascii_is_digit(word[*word == '.']) && !end[ascii_lower(*end) == 'f']);
}

static void read_numbers(Job *job, SourcePos pos, const char *text, efg_variable *variable)
{
    LIST(double) numbers = {0};
    for (size_t length; text += strspn(text, SEPARATORS), (length = strcspn(text, SEPARATORS)); text += length) {
        const char *word = arena_string(&job->scratch, text, length);
        double number;
        if (!read_number(word, &number))
            job_fail(job, pos, CODE_BAD_DESCRIPTOR, "'%s' in the value is not a number", word);
        if (variable->type == EFG_VARIABLE_INT && (number != floor(number) || number < INT32_MIN || number > INT32_MAX))
            job_fail(job, pos, CODE_BAD_DESCRIPTOR, "'%s' in the value is not a whole number of 32 bits", word);
        LIST_PUSH(&job->result, numbers, number);
    }
    variable->numbers = numbers.items;
    variable->number_count = numbers.count;
}

static void read_variable(Job *job, Contents *contents, XmlElement *element)
{
    static const char *const ATTRIBUTES[] = {"value", "semantic"};
    SourcePos pos = xml_pos(&contents->xml, element);
    int type = index_of(element->name, VARIABLE_TAGS, VARIABLE_TYPES);
    if (type < 0)
        job_fail(job, pos, CODE_WRONG_TYPE, "there is no type of variable '%s'%s", element->name,
                 suggest(&job->scratch, element->name, VARIABLE_TAGS, VARIABLE_TYPES));
    check_attributes(job, &contents->xml, element, ATTRIBUTES, COUNT_OF(ATTRIBUTES));
    efg_variable variable = {.type = (efg_variable_type)type,
                             .name = word_or_null(job, buffer_string(&element->text)),
                             .semantic = word_or_null(job, xml_attribute(element, "semantic"))};
    if (!variable.name && !variable.semantic)
        job_fail(job, pos, CODE_BAD_DESCRIPTOR, "a variable must hold a parameter's name, as in <%s>Name</%s>",
                 element->name, element->name);
    const char *value = xml_attribute(element, "value"), *word = word_or_null(job, value);
    if (type == EFG_VARIABLE_STRING)
        variable.text = value;
    else if (word && type == EFG_VARIABLE_TEXTURE)
        variable.text = path_beside(&job->result, contents->xml.file->path, word);
    else if (word)
        read_numbers(job, pos, word, &variable);
    LIST_PUSH(&job->result, contents->variables, variable);
    LIST_PUSH(&job->result, contents->variable_elements, element);
}

static void read_macro(Job *job, Contents *contents, XmlElement *element)
{
    static const char *const ATTRIBUTES[] = {"name", "value"};
    const char *name = word_or_null(job, xml_attribute(element, "name")), *value = xml_attribute(element, "value");
    if (!same_word(element->name, "macro") || !name || strchr(name, '='))
        job_fail(job, xml_pos(&contents->xml, element), CODE_BAD_DESCRIPTOR,
                 "a macro is written <macro name=\"NAME\" value=\"TEXT\"/>");
    check_attributes(job, &contents->xml, element, ATTRIBUTES, COUNT_OF(ATTRIBUTES));
    const char *define = value ? arena_format(&job->result, "%s=%s", name, trimmed(&job->scratch, value)) : name;
    LIST_PUSH(&job->result, contents->defines, define);
    LIST_PUSH(&job->result, contents->macro_elements, element);
}

Contents read_contents(Job *job, SourceFile *file, const char *mark)
{
    static const char *const ATTRIBUTES[] = {"name", "technique"}, *const LISTS[] = {"Macros", "Variables"};
    Contents contents = {.xml = xml_read(job, file, mark), .sources = job->sources};
    const XmlElement *root = contents.xml.root;
    const char *name = word_or_null(job, xml_attribute(root, "name"));
    if (!name)
        job_fail(job, xml_pos(&contents.xml, root), CODE_BAD_DESCRIPTOR,
                 "the root must name the effect's file, as in <Effect name=\"glass.fx\">");
    check_attributes(job, &contents.xml, root, ATTRIBUTES, COUNT_OF(ATTRIBUTES));
    contents.effect_path = path_beside(&job->result, file->path, name);
    contents.technique = word_or_null(job, xml_attribute(root, "technique"));
    for (int i = 0; i < root->children.count; i++) {
        const XmlElement *list = root->children.items[i];
        int kind = index_of(list->name, LISTS, COUNT_OF(LISTS));
        pass_over(job, xml_pos(&contents.xml, list), "element", list->name, LISTS, COUNT_OF(LISTS));
        if (kind >= 0)
            *(kind ? &contents.variable_list : &contents.macro_list) = list;
        for (int j = 0; kind >= 0 && j < list->children.count; j++)
            (kind ? read_variable : read_macro)(job, &contents, list->children.items[j]);
    }
    return contents;
}

static void load(Job *job, void *data)
{
    Loading *loading = data;
    SourceFile *file = loading->data ? source_add(job, loading->path, loading->data, loading->size)
                                     : source_require(job, loading->path);
    loading->contents = read_contents(job, file, NULL);
}

static void create(Job *job, void *data)
{
    Loading *loading = data;
    XmlEditor editor = {.job = job, .xml = &(Xml){.is_unicode = true}};
    const char *text = arena_format(&job->scratch, "<?xml version=\"1.0\"?>\n<Effect name=\"%s\"/>\n",
                                    xml_escaped(&editor, path_from(&job->scratch, &loading->disk, "", loading->path)));
    loading->contents = read_contents(job, source_add(job, "descriptor", text, strlen(text)), NULL);
}

static efg_descriptor *make(void (*work)(Job *job, void *data), Loading loading, const efg_descriptor_options *options,
                            efg_log *log)
{
    efg_descriptor_options given = options ? *options : (efg_descriptor_options){0};
    Job job = {.allocator = given.allocator, .reader = given.reader, .log = log};
    static const char *const NO_FOLDERS[] = {NULL};
    loading.disk.folders = given.reader.folders ? NO_FOLDERS : NULL;
    if (!job_run(&job, work, &loading))
        return NULL;
    efg_descriptor *descriptor = memory_resize(&given.allocator, NULL, sizeof *descriptor);
    if (descriptor) {
        *descriptor = (efg_descriptor){loading.contents, job.result, given.allocator, loading.disk};
    } else {
        log_report(log, EFG_ERROR, NULL, CODE_OUT_OF_MEMORY, "out of memory");
        arena_free(&job.result);
    }
    return descriptor;
}

efg_descriptor *efg_descriptor_load(const char *path, const efg_descriptor_options *options, efg_log *log)
{
    return make(load, (Loading){.path = path}, options, log);
}

efg_descriptor *efg_descriptor_load_memory(const void *data, size_t size, const char *name,
                                           const efg_descriptor_options *options, efg_log *log)
{
    return make(load, (Loading){.path = name ? name : "descriptor", .data = size ? data : "", .size = size}, options,
                log);
}

efg_descriptor *efg_descriptor_create(const char *effect_path, const efg_descriptor_options *options, efg_log *log)
{
    return make(create, (Loading){.path = effect_path}, options, log);
}

void efg_descriptor_free(efg_descriptor *descriptor)
{
    if (!descriptor)
        return;
    efg_allocator allocator = descriptor->allocator;
    arena_free(&descriptor->arena);
    memory_free(&allocator, descriptor);
}

/* No form of effect starts with '<', in any encoding. */
bool efg_is_descriptor(const void *data, size_t size)
{
    static const char BEFORE[] = SPACES "\xEF\xBB\xBF\xFE\xFF";
    const char *at = data, *end = size ? at + size : at;
    while (at < end && memchr(BEFORE, *at, sizeof BEFORE))
        at++;
    return at < end && *at == '<';
}

efg_descriptor_info efg_describe_descriptor(const efg_descriptor *descriptor)
{
    const Contents *contents = &descriptor->contents;
    return (efg_descriptor_info){contents->effect_path,     contents->technique,     contents->defines.items,
                                 contents->variables.items, contents->defines.count, contents->variables.count};
}
