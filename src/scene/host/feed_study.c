/* Working out what each parameter asks for. A convention replaces a default of zero. Any other default gives way only
 * to the time, to a light, or to a semantic for the camera or the frame. */
#include "assets/leaves.h"
#include "base/job.h"
#include "base/names.h"
#include "effect/index.h"
#include "scene/host/feed.h"

enum { MOST_INPUTS = 65536 };

typedef struct Study {
    Job *job;
    const efg_effect *effect;
    efg_feed_options options;
    efg_feed *feed;
} Study;

SourcePos start_of_effect(const efg_effect *effect)
{
    return effect->sources.count ? effect->sources.items[0]->start : 0;
}

const char *annotation_text(const efg_effect *effect, efg_param annotation)
{
    return efg_get_string(efg_defaults(effect), annotation);
}

static const char *text_on(const Study *study, const Input *input, const char *name)
{
    return annotation_text(study->effect, efg_find_annotation(study->effect, input->param, name));
}

static efg_param element_of(const efg_effect *effect, const Input *input, int index)
{
    return input->info.elements ? efg_element(effect, input->param, index) : input->param;
}

bool holds_zeros(const efg_instance *instance, const Input *input)
{
    for (int element = 0; element < MAX(input->info.elements, 1); element++) {
        float numbers[16] = {0};
        efg_get_floats(instance, element_of(efg_instance_effect(instance), input, element), numbers, COUNT_OF(numbers));
        for (int i = 0; i < COUNT_OF(numbers); i++)
            if (numbers[i] != 0)
                return false;
    }
    return true;
}

static bool holds_identity(const efg_instance *instance, const Input *input)
{
    float numbers[16];
    int columns = input->info.columns;
    bool identity = efg_get_floats(instance, input->param, numbers, input->info.rows * columns);
    for (int i = 0; identity && i < input->info.rows * columns; i++)
        identity = numbers[i] == (float)(i / columns == i % columns);
    return identity;
}

/* ---- Meanings ---- */

static bool recognize(Input *input, Key *key, const char *qualifier, const char *name)
{
    if (!name)
        return false;
    *key = key_of(qualifier, name);
    if (is_matrix(input))
        input->parts = matrix_parts(key);
    else
        input->convention = find_convention(key, input->info.columns);
    return input->parts || input->convention;
}

static Frame frame_asked(const Study *study, const Input *input, const Key *key)
{
    Key space = key_of(NULL, text_on(study, input, "Space"));
    if (key_matches(&space, "view* eye* camera*") || (!*space.text && key_matches(key, "*light*pos*view* *viewspace*")))
        return FRAME_VIEW;
    return key_matches(&space, "object* local* model*") || key_matches(key, "*objectspace*") ? FRAME_OBJECT
                                                                                             : FRAME_WORLD;
}

static unsigned matrix_follows(const Study *study, Input *input, const Key *key, bool by_semantic)
{
    const efg_instance *defaults = efg_defaults(study->effect);
    if (!by_semantic && !holds_zeros(defaults, input) && !holds_identity(defaults, input))
        return 0;
    Key object = key_of(text_on(study, input, "Object"), text_on(study, input, "Frustum"));
    input->is_of_light = (input->parts & MATRIX_CAMERA) && (names_light(&object) || names_light(key));
    input->light = light_named(*object.text ? &object : key);
    unsigned follows = input->parts & MATRIX_WORLD ? EFG_FED_OBJECT : 0;
    if (input->parts & MATRIX_CAMERA)
        follows |= input->is_of_light ? EFG_FED_LIGHTS : EFG_FED_CAMERA;
    return follows ? follows : EFG_FED_GUESS;
}

static bool is_place(Source source)
{
    return source == SOURCE_LIGHT_POSITION || source == SOURCE_LIGHT_DIRECTION || source == SOURCE_TO_LIGHT ||
           source == SOURCE_EYE || source == SOURCE_FORWARD;
}

static bool outranks_default(const Study *study, const Input *input, const Key *key, bool by_semantic)
{
    Source source = input->convention->source;
    if (source < FIRST_LIGHT_SOURCE)
        return false;
    if (source >= FIRST_CAMERA_SOURCE)
        return by_semantic || source == SOURCE_TIME;
    if (study->options.keeps_light_defaults)
        return by_semantic && is_place(source) && text_on(study, input, "Object");
    return by_semantic || names_light(key);
}

/* The zero of a parameter that has a control is its author's choice. */
static bool wants_value(const Study *study, const Input *input)
{
    bool has_control = text_on(study, input, "UIName") || text_on(study, input, "UIWidget");
    return holds_zeros(efg_defaults(study->effect), input) &&
           !(has_control && input->convention->source < FIRST_LIGHT_SOURCE);
}

static unsigned vector_follows(const Study *study, Input *input, const Key *key, bool by_semantic)
{
    if (!input->convention || !(outranks_default(study, input, key, by_semantic) || wants_value(study, input)))
        return 0;
    Source source = input->convention->source;
    input->is_of_light = source >= FIRST_LIGHT_SOURCE && source < SOURCE_LIGHT_COUNT;
    input->light = light_named(key);
    input->unit = source >= SOURCE_SIZE && ascii_is_digit(key->text[strlen(key->text) - 1]) ? input->light.number : -1;
    input->frame = is_place(source) ? frame_asked(study, input, key) : FRAME_WORLD;
    unsigned follows = source >= FIRST_FRAME_SOURCE    ? EFG_FED_FRAME
                       : source >= FIRST_CAMERA_SOURCE ? EFG_FED_CAMERA
                       : source >= FIRST_LIGHT_SOURCE  ? EFG_FED_LIGHTS
                                                       : EFG_FED_GUESS;
    return follows | (input->frame == FRAME_VIEW ? EFG_FED_CAMERA : input->frame == FRAME_OBJECT ? EFG_FED_OBJECT : 0);
}

static void choose_feed(const Study *study, Input *input)
{
    const char *semantic = efg_descriptor_semantic(study->options.descriptor, study->effect, input->param);
    const char *object = is_matrix(input) ? NULL : text_on(study, input, "Object");
    Key key = {0};
    bool by_semantic = recognize(input, &key, object, semantic) || recognize(input, &key, NULL, semantic) ||
                       recognize(input, &key, NULL, text_on(study, input, "SasBindAddress"));
    if (!by_semantic && !recognize(input, &key, NULL, input->path))
        recognize(input, &key, NULL, input->info.name);
    input->follows = (is_matrix(input) ? matrix_follows : vector_follows)(study, input, &key, by_semantic);
}

/* ---- The list ---- */

static void add_inputs(Study *study, int root, efg_param param, const char *path)
{
    const efg_effect *effect = study->effect;
    Arena *arena = &study->job->result;
    efg_param_info info = efg_describe_param(effect, param);
    if (is_number_leaf(info)) {
        if (study->feed->inputs.count == MOST_INPUTS)
            job_fail(study->job, effect->parameters.items[root].pos, CODE_LIMIT,
                     "the effect has more numbers, vectors, matrices and arrays of them than the limit of %d",
                     MOST_INPUTS);
        LIST_PUSH(arena, study->feed->inputs,
                  (Input){.param = param, .root = root, .info = info, .path = path, .unit = -1});
        return;
    }
    for (int i = 0; info.members && info.components && i < info.elements; i++)
        add_inputs(study, root, efg_element(effect, param, i), arena_format(arena, "%.200s[%d]", path, i));
    for (int i = 0; !info.elements && i < info.members; i++) {
        efg_param member = efg_member_at(effect, param, i);
        add_inputs(study, root, member,
                   arena_format(arena, "%.200s.%.200s", path, efg_describe_param(effect, member).name));
    }
}

/* Effects count their lights from 0 or from 1. */
static void number_lights(efg_feed *feed)
{
    feed->first_light = 1;
    for (int i = 0; i < feed->fed.count; i++)
        if (feed->fed.items[i]->is_of_light && feed->fed.items[i]->light.number <= 0)
            feed->first_light = 0;
    for (int i = 0; i < feed->fed.count; i++) {
        Input *input = feed->fed.items[i];
        if (!input->is_of_light)
            continue;
        input->light.number = MAX(input->light.number - feed->first_light, 0);
        feed->light_slots = MAX(feed->light_slots, input->light.number + MAX(input->info.elements, 1));
    }
}

static void study_effect(Job *job, void *data)
{
    Study *study = data;
    study->job = job;
    efg_feed *feed = study->feed = NEW(&job->result, efg_feed);
    feed->effect = study->effect;
    int count = efg_param_count(study->effect);
    feed->first_inputs = NEW_ARRAY(&job->result, int, count + 1);
    for (int i = 0; i < count; i++) {
        efg_param param = efg_param_at(study->effect, i);
        add_inputs(study, i, param, efg_describe_param(study->effect, param).name);
        feed->first_inputs[i + 1] = feed->inputs.count;
    }
    for (int i = 0; i < feed->inputs.count; i++) {
        Input *input = &feed->inputs.items[i];
        choose_feed(study, input);
        if (input->follows && input->info.elements)
            input->kept_elements = NEW_ARRAY(&job->result, bool, input->info.elements);
        if (input->follows)
            LIST_PUSH(&job->result, feed->fed, input);
    }
    number_lights(feed);
    if (!study->options.descriptor)
        return;
    efg_descriptor_info described = efg_describe_descriptor(study->options.descriptor);
    for (int i = 0; i < described.variable_count; i++)
        if (described.variables[i].number_count)
            efg_feed_keep(feed, efg_variable_param(&described.variables[i], study->effect));
}

efg_feed *efg_feed_create(const efg_effect *effect, const efg_feed_options *options, efg_log *log)
{
    Study study = {.effect = effect, .options = options ? *options : (efg_feed_options){0}};
    Job job = {.allocator = study.options.allocator, .log = log, .sources = effect->sources};
    if (!job_run(&job, study_effect, &study))
        return NULL;
    study.feed->arena = job.result;
    return study.feed;
}

void efg_feed_free(efg_feed *feed)
{
    if (!feed)
        return;
    Arena arena = feed->arena;
    arena_free(&arena);
}
