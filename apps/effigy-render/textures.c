/* A texture for every sampler that a pass reads: the file that --texture gives, else the one that an annotation names,
 * else a stand-in. */
#include "stage.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SLOTS = EFG_PIXEL_SAMPLERS + EFG_VERTEX_SAMPLERS, KIND_COUNT = 3 };

/* A unit that a pass samples. Either parameter may be 0. */
typedef struct Slot {
    int unit;
    efg_texture_kind kind;
    efg_param sampler, texture;
} Slot;

/* From --texture or from an annotation. */
typedef struct File {
    efg_param param; /* 0 if it is given for `unit` */
    int unit;
    efg_texture *texture; /* null if an annotation's file cannot be had */
    char *name;           /* as --texture or the annotation gave it */
    bool is_option, was_used;
} File;

struct Textures {
    File *files;
    char **warnings;
    int file_count, warning_count;
    efg_texture *stand_ins[STAND_IN_COUNT][KIND_COUNT];
};

static const char *const KIND_NAMES[KIND_COUNT] = {
    [EFG_TEXTURE_2D] = "2D", [EFG_TEXTURE_CUBE] = "cube", [EFG_TEXTURE_VOLUME] = "volume"};

static File *add_file(Textures *textures, File file)
{
    textures->files = append(textures->files, &textures->file_count, sizeof file);
    textures->files[textures->file_count - 1] = file;
    return &textures->files[textures->file_count - 1];
}

static bool is_texture(efg_param_info info)
{
    return info.type >= EFG_TYPE_TEXTURE && info.type <= EFG_TYPE_TEXTURE_CUBE;
}

static bool is_sampler(efg_param_info info)
{
    return info.type >= EFG_TYPE_SAMPLER && info.type <= EFG_TYPE_SAMPLER_CUBE;
}

/* Of "s0" to "s15", and "vs:s0" to "vs:s3". */
static int unit_named(const char *name)
{
    bool is_vertex = strncmp(name, "vs:", 3) == 0;
    name += is_vertex || strncmp(name, "ps:", 3) == 0 ? 3 : 0;
    if (*name != 's' || !name[1] || name[1 + strspn(name + 1, "0123456789")])
        return NOT_CHOSEN;
    long number = strtol(name + 1, NULL, 10);
    if (number >= (is_vertex ? EFG_VERTEX_SAMPLERS : EFG_PIXEL_SAMPLERS))
        return NOT_CHOSEN;
    return (int)number + (is_vertex ? EFG_VERTEX_SAMPLER_0 : 0);
}

static efg_texture *load_texture(const Stage *stage, const char *path, efg_log *log)
{
    if (same_file(path, stage->settings.output))
        refuse_usage(stage->arguments, "the picture would replace the texture '%s'; give another name with -o", path);
    return efg_texture_load(stage->device, path, NULL, log);
}

/* They count as given by --texture, before any that really are. */
static void open_described_textures(Stage *stage)
{
    efg_descriptor_info info = efg_describe_descriptor(stage->descriptor);
    for (const efg_variable *variable = info.variables; variable < info.variables + info.variable_count; variable++) {
        if (variable->type != EFG_VARIABLE_TEXTURE || !variable->text)
            continue;
        File file = {.param = efg_variable_param(variable, stage->effect), .unit = NOT_CHOSEN, .is_option = true};
        file.name = format_text("%s", efg_describe_param(stage->effect, file.param).name);
        file.texture = load_texture(stage, variable->text, &stage->log);
        check(file.texture, &stage->log);
        add_file(stage->textures, file);
    }
}

void open_textures(Stage *stage)
{
    stage->textures = allocate(1, sizeof *stage->textures);
    if (stage->descriptor)
        open_described_textures(stage);
    const Words *assignments = &stage->arguments->values[OPTION_TEXTURE];
    for (int i = 0; i < assignments->count; i++) {
        const char *text = assignments->items[i], *sign = strchr(text, '=');
        File file = {.name = format_text("%.*s", (int)(sign - text), text), .is_option = true};
        efg_param param = find_parameter(stage->effect, file.name);
        efg_param_info info = efg_describe_param(stage->effect, param);
        file.param = is_texture(info) || is_sampler(info) ? param : 0;
        file.unit = file.param ? NOT_CHOSEN : unit_named(file.name);
        if (file.param || file.unit != NOT_CHOSEN)
            file.texture = load_texture(stage, sign + 1, &stage->log);
        else
            log_error(&stage->log, efg_file_at(stage->effect, 0),
                      "there is no texture, sampler or register '%s'; 'effigy inspect' lists the first two", file.name);
        check(file.texture, &stage->log);
        add_file(stage->textures, file);
    }
}

void forget_stand_ins(Stage *stage)
{
    Textures *textures = stage->textures;
    while (textures->warning_count)
        free(textures->warnings[--textures->warning_count]);
    for (int i = 0; i < textures->file_count; i++)
        textures->files[i].was_used = false;
}

void close_textures(Stage *stage)
{
    forget_stand_ins(stage);
    for (int i = 0; i < stage->textures->file_count; i++)
        free(stage->textures->files[i].name);
    free(stage->textures->files);
    free((void *)stage->textures->warnings);
    free(stage->textures);
}

void report_stand_ins(const Stage *stage)
{
    const Textures *textures = stage->textures;
    for (int i = 0; i < textures->warning_count; i++)
        warn("%s", textures->warnings[i]);
    for (int i = 0; i < textures->file_count; i++)
        if (textures->files[i].is_option && !textures->files[i].was_used)
            warn("nothing that was drawn reads the texture given for '%s'", textures->files[i].name);
}

/* Takes over the text, and drops one that it has already. */
static void add_warning(Textures *textures, char *text)
{
    for (int i = 0; i < textures->warning_count; i++) {
        if (strcmp(textures->warnings[i], text) == 0) {
            free(text);
            return;
        }
    }
    textures->warnings = append((void *)textures->warnings, &textures->warning_count, sizeof text);
    textures->warnings[textures->warning_count - 1] = text;
}

static File *option_for(const Stage *stage, const Slot *slot)
{
    for (int i = stage->textures->file_count - 1; i >= 0; i--) {
        File *file = &stage->textures->files[i];
        if (file->is_option &&
            (file->param ? file->param == slot->sampler || file->param == slot->texture : file->unit == slot->unit))
            return file;
    }
    return NULL;
}

/* Its name is relative to the effect. A file that is there but cannot be used is warned of. */
static File *annotated_file(Stage *stage, efg_param texture)
{
    static const char *const ANNOTATIONS[] = {"ResourceName", "SasResourceAddress", "name", "file", "filename"};
    for (int i = 0; i < stage->textures->file_count; i++)
        if (!stage->textures->files[i].is_option && stage->textures->files[i].param == texture)
            return &stage->textures->files[i];
    const char *name = NULL, *beside = efg_file_at(stage->effect, 0);
    for (int i = 0; i < COUNT_OF(ANNOTATIONS) && !(name && *name); i++)
        name = efg_get_string(efg_defaults(stage->effect), efg_find_annotation(stage->effect, texture, ANNOTATIONS[i]));
    if (!name || !*name || !beside)
        return NULL;
    char *path = format_text("%.*s%s", *name == '/' ? 0 : (int)(file_name_of(beside) - beside), beside, name);
    efg_log log = {0};
    File file = {.param = texture, .texture = load_texture(stage, path, &log)};
    file.name = format_text("%s", log.count ? log.messages[0].text : name);
    efg_log_free(&log);
    free(path);
    return add_file(stage->textures, file);
}

static StandIn role_of(const Stage *stage, const Shot *shot, const Slot *slot)
{
    efg_param_info texture = efg_describe_param(stage->effect, slot->texture);
    efg_param_info sampler = efg_describe_param(stage->effect, slot->sampler);
    const char *const names[] = {texture.semantic, texture.name, sampler.semantic, sampler.name};
    StandIn role = STAND_IN_COUNT;
    for (int i = 0; i < COUNT_OF(names) && role == STAND_IN_COUNT; i++) {
        char *key = key_of(names[i] ? names[i] : "");
        role = find_stand_in(key);
        free(key);
    }
    if (role == STAND_IN_COUNT || role == STAND_IN_COLOR)
        role = shot->space == SPACE_WORLD ? STAND_IN_COLOR : STAND_IN_PICTURE;
    return stand_in_of_kind(role, slot->kind);
}

static char *name_of(const Stage *stage, const Slot *slot)
{
    efg_param param = slot->texture ? slot->texture : slot->sampler;
    const char *name = efg_describe_param(stage->effect, param).name;
    if (name && efg_find_param(stage->effect, name) == param)
        return format_text("%s", name);
    return slot->unit < EFG_VERTEX_SAMPLER_0 ? format_text("s%d", slot->unit)
                                             : format_text("vs:s%d", slot->unit - EFG_VERTEX_SAMPLER_0);
}

/* A stand-in is filtered smoothly, unless the pass says otherwise. */
static efg_texture *use_stand_in(Stage *stage, const Shot *shot, const Slot *slot, const char *reason)
{
    StandIn role = role_of(stage, shot, slot);
    efg_texture **texture = &stage->textures->stand_ins[role][slot->kind];
    if (!*texture)
        *texture = make_stand_in(stage->device, role, slot->kind, stage->settings.width, stage->settings.height);
    for (efg_sampler_state state = EFG_SAMP_MAGFILTER; state <= EFG_SAMP_MIPFILTER; state++)
        efg_set_sampler_state(stage->device, slot->unit, state, EFG_FILTER_LINEAR);
    char *name = name_of(stage, slot);
    add_warning(stage->textures, format_text("no texture for '%s'%s%s; using %s (--texture %s=FILE gives one)", name,
                                             reason ? ": " : "", reason ? reason : "", stand_in_name(role), name));
    free(name);
    return *texture;
}

static efg_texture *texture_for(Stage *stage, const Shot *shot, const Slot *slot)
{
    File *file = option_for(stage, slot);
    if (!file && slot->texture)
        file = annotated_file(stage, slot->texture);
    if (!file || !file->texture)
        return use_stand_in(stage, shot, slot, file ? file->name : NULL);
    file->was_used = true;
    efg_texture_kind kind = efg_describe_texture(file->texture).kind;
    if (kind == slot->kind || !shot->shaders[EFG_STAGE_PIXEL])
        return file->texture;
    if (file->is_option)
        fail(EXIT_BAD_INPUT, "the shader reads '%s' as a %s texture, and the file given for it is a %s one", file->name,
             KIND_NAMES[slot->kind], KIND_NAMES[kind]);
    return use_stand_in(stage, shot, slot, "its file is of another kind");
}

static Slot slot_of_sampler(const Stage *stage, const efg_shader *shader, int index)
{
    efg_shader_sampler sampler = efg_shader_sampler_at(shader, index);
    int first_unit = efg_describe_shader(shader).stage == EFG_STAGE_VERTEX ? EFG_VERTEX_SAMPLER_0 : 0;
    return (Slot){first_unit + sampler.index, sampler.kind, sampler.param,
                  efg_sampler_texture(stage->effect, sampler.param)};
}

/* What `Texture[n] =` or `Sampler[n] =` puts in a unit. */
static void follow_assignments(const Stage *stage, int pass, Slot *slot)
{
    int technique = efg_get_technique(stage->instance);
    efg_assignment assignment;
    for (int i = 0; (assignment = efg_pass_assignment(stage->effect, technique, pass, i)).name; i++) {
        efg_param_info info = efg_describe_param(stage->effect, assignment.param);
        if (assignment.index == slot->unit && is_sampler(info))
            slot->sampler = assignment.param;
        if (assignment.index == slot->unit && (is_sampler(info) || is_texture(info)))
            slot->texture = is_texture(info) ? assignment.param : efg_sampler_texture(stage->effect, assignment.param);
    }
}

/* Whether the pass makes the texture an argument of a fixed-function stage. */
static bool stage_reads_texture(const Stage *stage, int pass, int unit)
{
    int technique = efg_get_technique(stage->instance);
    efg_assignment assignment;
    for (int i = 0; (assignment = efg_pass_assignment(stage->effect, technique, pass, i)).name; i++)
        if (assignment.index == unit && strstr(assignment.name, "Arg") && strstr(assignment.value, "TEXTURE"))
            return true;
    return false;
}

static int find_slots(const Stage *stage, const Shot *shot, int pass, Slot slots[MAX_SLOTS])
{
    int count = 0;
    for (efg_stage which = EFG_STAGE_VERTEX; which <= EFG_STAGE_PIXEL; which++) {
        const efg_shader *shader = shot->shaders[which];
        for (int i = 0; shader && i < efg_describe_shader(shader).samplers && count < MAX_SLOTS; i++, count++) {
            slots[count] = slot_of_sampler(stage, shader, i);
            if (!slots[count].texture)
                follow_assignments(stage, pass, &slots[count]);
        }
    }
    for (int unit = 0; !shot->shaders[EFG_STAGE_PIXEL] && unit < EFG_TEXTURE_STAGES && count < MAX_SLOTS; unit++) {
        Slot *slot = &slots[count];
        *slot = (Slot){.unit = unit};
        follow_assignments(stage, pass, slot);
        if (efg_describe_param(stage->effect, slot->texture).type == EFG_TYPE_TEXTURE_CUBE)
            slot->kind = EFG_TEXTURE_CUBE;
        count += slot->texture || slot->sampler || option_for(stage, slot) || stage_reads_texture(stage, pass, unit);
    }
    return count;
}

efg_texture *texture_given_for(const Stage *stage, const Shot *shot, int unit)
{
    const efg_shader *shader = shot->shaders[EFG_STAGE_PIXEL];
    Slot slot = {.unit = unit};
    for (int i = 0; shader && i < efg_describe_shader(shader).samplers; i++)
        if (efg_shader_sampler_at(shader, i).index == unit)
            slot = slot_of_sampler(stage, shader, i);
    const File *file = option_for(stage, &slot);
    return file ? file->texture : NULL;
}

bool apply_with_textures(Stage *stage, const Shot *shot, int pass)
{
    Slot slots[MAX_SLOTS];
    efg_texture *textures[MAX_SLOTS];
    int count = find_slots(stage, shot, pass, slots);
    for (int i = 0; i < count; i++)
        textures[i] = texture_for(stage, shot, &slots[i]);
    bool applied = efg_apply(stage->device, stage->instance, pass);
    for (int i = 0; applied && i < count; i++)
        applied = textures[i] && efg_bind_texture(stage->device, slots[i].unit, textures[i]);
    return applied;
}
