/* An effect as XNA 4's content pipeline builds it for Windows, under the HiDef profile and uncompressed. */
#include "d3d9/container/fna.h"
#include "d3d9/container/format.h"
#include "d3d9/container/write.h"
#include "d3d9/container/xnb.h"

static const char EFFECT_READER[] = "Microsoft.Xna.Framework.Content.EffectReader, Microsoft.Xna.Framework.Graphics, "
                                    "Version=4.0.0.0, Culture=neutral, PublicKeyToken=842cf8be1de50553";

/* XNA's header says of each pass which of the device's state objects and textures it changes, a bit for each. Vertex
 * samplers follow the sixteen pixel samplers. */
enum { CHANGES_SAMPLER_0 = 8, PIXEL_SAMPLERS = 16 };

typedef struct Changes {
    uint32_t states, textures;
} Changes;

static void note_sampler_state(Changes *changes, int state, int sampler)
{
    if (state == STATE_TEXTURE)
        changes->textures |= 1U << sampler;
    else
        changes->states |= (uint32_t)CHANGES_SAMPLER_0 << sampler;
}

static void note_sampler(Changes *changes, const Effect *effect, int object, int sampler)
{
    for (int i = 0; object != NO_OBJECT && i < effect->objects.items[object].states.count; i++)
        note_sampler_state(changes, effect->objects.items[object].states.items[i].state, sampler);
}

static void note_shader(Changes *changes, const Effect *effect, const Shader *shader)
{
    int first = shader_stage(shader) == EFG_STAGE_VERTEX ? PIXEL_SAMPLERS : 0;
    for (int i = 0; i < shader->samplers.count; i++)
        if (shader->samplers.items[i].unit < (first ? 4 : PIXEL_SAMPLERS))
            note_sampler(changes, effect, shader->samplers.items[i].object, first + shader->samplers.items[i].unit);
}

/* A selection counts as all the objects that it could choose. */
static void note_assignment(Changes *changes, const Effect *effect, const Assignment *assignment)
{
    int index = assignment->index, first = assignment->value.object, count = 0;
    int sampler = index < EFG_VERTEX_SAMPLER_0 ? index : index - EFG_VERTEX_SAMPLER_0 + PIXEL_SAMPLERS;
    bool is_sampler = sampler < PIXEL_SAMPLERS + 4;
    if (assignment->value.kind == VALUE_SELECTION) {
        const Parameter *array = &effect->parameters.items[assignment->value.parameter];
        first = array->first_object;
        count = array->type->objects;
    } else if (assignment->value.kind == VALUE_OBJECT) {
        count = first != NO_OBJECT;
    }
    changes->states |= xna_state_object(assignment->state);
    if (is_sampler && state_is_in_samplers(assignment->state))
        note_sampler_state(changes, assignment->state, sampler);
    for (int object = first; object < first + count; object++) {
        if (effect->objects.items[object].shader)
            note_shader(changes, effect, effect->objects.items[object].shader);
        else if (is_sampler && assignment->state == STATE_SAMPLER)
            note_sampler(changes, effect, object, sampler);
    }
}

static void write_xna_header(Buffer *bytes, const Effect *effect)
{
    size_t start = bytes->size;
    buffer_u32(bytes, XNA_HEADER_TAG);
    buffer_u32(bytes, 0);
    for (int t = 0; t < effect->techniques.count; t++)
        for (int p = 0; p < effect->techniques.items[t].passes.count; p++) {
            const Assignments *states = &effect->techniques.items[t].passes.items[p].states;
            Changes changes = {0};
            for (int i = 0; i < states->count; i++)
                note_assignment(&changes, effect, &states->items[i]);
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
