#include "effect/loose_pass.h"

#include "effect/states.h"

void effect_add_loose_pass(Job *job, Effect *effect, const Shader *const *shaders, int count)
{
    Pass pass = {0};
    for (int i = 0; i < count; i++) {
        const Shader *shader = shaders[i];
        if (!shader || shader_stage(shader) == EFG_STAGE_TEXTURE)
            continue;
        int state = shader_stage(shader) == EFG_STAGE_VERTEX ? STATE_VERTEXSHADER : STATE_PIXELSHADER;
        StateValue value = {VALUE_OBJECT, .parameter = NO_PARAMETER, .object = effect->objects.count};
        LIST_PUSH(&job->result, effect->objects, (Object){state_type(state), NO_PARAMETER, .shader = shader});
        LIST_PUSH(&job->result, pass.states, (Assignment){state, 0, value, shader->pos});
    }
    Technique technique = {0};
    LIST_PUSH(&job->result, technique.passes, pass);
    LIST_PUSH(&job->result, effect->techniques, technique);
}
