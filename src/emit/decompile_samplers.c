/* Chooses the register(sN) annotations that put every sampler back where it was.
 *
 * A binary does not say which were asked for. A sampler that is always in one place can be given it, but that keeps the
 * register clear in every shader. So if some move between shaders, they are left to the compiler, and so is every
 * sampler in a register that one of them takes. */
#include "emit/decompiler.h"

#include <effigy/states.h>

enum { NOWHERE, MOVES = -1 };

typedef struct Placing {
    const Effect *effect;
    efg_stage stage;
    int *places; /* by parameter: NOWHERE, MOVES, or 1 plus its first register */
} Placing;

static int parameter_of(const Effect *effect, SamplerBinding binding)
{
    return binding.object == NO_OBJECT ? NO_PARAMETER : effect->objects.items[binding.object].parameter;
}

static uint32_t units_of(const Placing *placing, int parameter)
{
    int count = MIN(placing->effect->parameters.items[parameter].type->objects, EFG_PIXEL_SAMPLERS);
    return placing->places[parameter] > 0 ? ((1U << count) - 1) << (placing->places[parameter] - 1) : 0;
}

static void note_places(Placing *placing, const Shader *shader)
{
    for (int i = 0; i < shader->samplers.count; i++) {
        SamplerBinding binding = shader->samplers.items[i];
        int parameter = parameter_of(placing->effect, binding);
        if (parameter == NO_PARAMETER)
            continue;
        int place = 1 + binding.unit - (binding.object - placing->effect->parameters.items[parameter].first_object);
        int *known = &placing->places[parameter];
        *known = place > 0 && (*known == NOWHERE || *known == place) ? place : MOVES;
    }
}

/* Adds the registers that the compiler is left to give out, and those below them that it must pass over. */
static void note_automatic(const Placing *placing, const Shader *shader, uint32_t *given, uint32_t *passed)
{
    uint32_t used = 0;
    for (int i = 0; i < shader->samplers.count; i++) {
        SamplerBinding binding = shader->samplers.items[i];
        int parameter = parameter_of(placing->effect, binding);
        used |= 1U << binding.unit;
        if (parameter != NO_PARAMETER && placing->places[parameter] == MOVES) {
            *given |= 1U << binding.unit;
            *passed |= ~used & ((1U << binding.unit) - 1);
        }
    }
}

static void place_stage(Placing *placing)
{
    const Effect *effect = placing->effect;
    uint32_t given = 0, passed = 0;
    for (int i = 0; i < effect->shaders.count; i++)
        if (shader_stage(effect->shaders.items[i]) == placing->stage)
            note_places(placing, effect->shaders.items[i]);
    for (int i = 0; i < effect->shaders.count; i++)
        if (shader_stage(effect->shaders.items[i]) == placing->stage)
            note_automatic(placing, effect->shaders.items[i], &given, &passed);
    for (int i = 0; i < effect->parameters.count; i++) {
        if (units_of(placing, i) & given)
            placing->places[i] = MOVES;
        passed &= ~units_of(placing, i);
    }
    /* What is still passed over was held by a sampler that no shader uses. */
    for (int i = 0; i < effect->parameters.count; i++) {
        if (placing->places[i] == NOWHERE && passed && is_sampler_type(effect->parameters.items[i].type->base)) {
            while (!(passed >> placing->places[i]++ & 1))
                continue;
            passed &= ~units_of(placing, i);
        }
        placing->places[i] = MAX(placing->places[i], NOWHERE);
    }
}

void choose_sampler_registers(Decompiler *decompiler)
{
    const Effect *effect = decompiler->effect;
    for (efg_stage stage = EFG_STAGE_VERTEX; stage <= EFG_STAGE_PIXEL; stage++) {
        decompiler->sampler_registers[stage] = NEW_ARRAY(decompiler->arena, int, effect->parameters.count);
        place_stage(&(Placing){effect, stage, decompiler->sampler_registers[stage]});
    }
    for (int i = 0; i < effect->shaders.count; i++) {
        const Shader *shader = effect->shaders.items[i];
        decompiler->has_vertex_samplers |= shader_stage(shader) == EFG_STAGE_VERTEX && shader->samplers.count;
    }
}
