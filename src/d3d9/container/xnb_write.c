/* An effect as XNA 4's content pipeline builds it for Windows, under the HiDef profile and uncompressed. */
#include "d3d9/container/fna.h"
#include "d3d9/container/format.h"
#include "d3d9/container/write.h"
#include "d3d9/container/xnb.h"

static const char EFFECT_READER[] = "Microsoft.Xna.Framework.Content.EffectReader, Microsoft.Xna.Framework.Graphics, "
                                    "Version=4.0.0.0, Culture=neutral, PublicKeyToken=842cf8be1de50553";

/* XNA's header says of each pass which of the device's state objects and textures it changes, a bit for each. Vertex
 * samplers follow the sixteen pixel samplers. */
enum { CHANGES_SAMPLER_0 = 8 };

typedef struct Changes {
    uint32_t states, textures;
} Changes;

/* What assigning each object changes; and for each parameter, what choosing any of its objects may. A sampler counts as
 * if it were assigned to sampler 0. */
typedef struct ChangeTables {
    Changes *objects, *parameters;
} ChangeTables;

/* Adds `more`, moved up by so many samplers. */
static void add_changes(Changes *changes, Changes more, int samplers)
{
    changes->states |= more.states << samplers;
    changes->textures |= more.textures << samplers;
}

static Changes changes_of_sampler_state(int state)
{
    return state == STATE_TEXTURE ? (Changes){.textures = 1} : (Changes){.states = CHANGES_SAMPLER_0};
}

static void note_shader(Changes *changes, const Changes *objects, const Shader *shader)
{
    bool is_vertex = shader_stage(shader) == EFG_STAGE_VERTEX;
    for (int i = 0; i < shader->samplers.count; i++) {
        SamplerBinding binding = shader->samplers.items[i];
        if (binding.object != NO_OBJECT && binding.unit < (is_vertex ? EFG_VERTEX_SAMPLERS : EFG_PIXEL_SAMPLERS))
            add_changes(changes, objects[binding.object], binding.unit + (is_vertex ? EFG_PIXEL_SAMPLERS : 0));
    }
}

static ChangeTables find_changes(Arena *arena, const Effect *effect)
{
    const Object *objects = effect->objects.items;
    ChangeTables tables = {NEW_ARRAY(arena, Changes, effect->objects.count),
                           NEW_ARRAY(arena, Changes, effect->parameters.count)};
    for (int i = 0; i < effect->objects.count; i++)
        for (int k = 0; k < objects[i].states.count; k++)
            add_changes(&tables.objects[i], changes_of_sampler_state(objects[i].states.items[k].state), 0);
    for (int i = 0; i < effect->objects.count; i++) {
        if (objects[i].shader)
            note_shader(&tables.objects[i], tables.objects, objects[i].shader);
        if (objects[i].parameter != NO_PARAMETER)
            add_changes(&tables.parameters[objects[i].parameter], tables.objects[i], 0);
    }
    return tables;
}

static void note_assignment(Changes *changes, ChangeTables tables, const Assignment *assignment)
{
    const StateValue *value = &assignment->value;
    int index = assignment->index;
    int sampler = index < EFG_VERTEX_SAMPLER_0 ? index : index - EFG_VERTEX_SAMPLER_0 + EFG_PIXEL_SAMPLERS;
    Changes more = {0};
    if (state_is_in_samplers(assignment->state))
        more = changes_of_sampler_state(assignment->state);
    else if (value->kind == VALUE_SELECTION)
        more = tables.parameters[value->parameter];
    else if (value->kind == VALUE_OBJECT && value->object != NO_OBJECT)
        more = tables.objects[value->object];
    if (sampler < EFG_PIXEL_SAMPLERS + EFG_VERTEX_SAMPLERS)
        add_changes(changes, more, sampler);
    changes->states |= xna_state_object(assignment->state);
}

static void write_xna_header(Buffer *bytes, const Effect *effect)
{
    ChangeTables tables = find_changes(bytes->arena, effect);
    size_t start = bytes->size;
    buffer_u32(bytes, XNA_HEADER_TAG);
    buffer_u32(bytes, 0);
    for (int t = 0; t < effect->techniques.count; t++)
        for (int p = 0; p < effect->techniques.items[t].passes.count; p++) {
            const Assignments *states = &effect->techniques.items[t].passes.items[p].states;
            Changes changes = {0};
            for (int i = 0; i < states->count; i++)
                note_assignment(&changes, tables, &states->items[i]);
            buffer_u32(bytes, changes.states);
            buffer_u32(bytes, changes.textures);
        }
    buffer_patch_u32(bytes, start + 4, (uint32_t)(bytes->size - start));
}

void xnb_write(Job *job, Buffer *bytes, const Effect *effect, const CodegenOptions *options)
{
    enum { FILE_SIZE_AT = 6, NAME_LENGTH = sizeof EFFECT_READER - 1 };
    buffer_bytes(bytes, "XNBw\5\1", FILE_SIZE_AT); /* Windows, version 5, HiDef */
    buffer_u32(bytes, 0);
    const uint8_t one_reader[] = {1, NAME_LENGTH % 128 | 128, NAME_LENGTH / 128};
    buffer_bytes(bytes, one_reader, sizeof one_reader);
    buffer_text(bytes, EFFECT_READER);
    buffer_u32(bytes, 0);           /* the reader's version */
    buffer_bytes(bytes, "\0\1", 2); /* no shared resources; the asset is for the first reader */
    size_t length_at = bytes->size;
    buffer_u32(bytes, 0);
    write_xna_header(bytes, effect);
    effect_write(job, bytes, effect, options);
    buffer_patch_u32(bytes, length_at, (uint32_t)(bytes->size - length_at - 4));
    buffer_patch_u32(bytes, FILE_SIZE_AT, (uint32_t)bytes->size);
    fna_check(job, effect);
}
