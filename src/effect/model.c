/* An effect's life: a front end fills it in, it is sealed, and it lasts while anything uses or holds it. */
#include "effect/bind.h"
#include "effect/index.h"

Effect *effect_create(Job *job)
{
    Effect *effect = NEW(&job->result, Effect);
    effect->index = NEW(&job->result, EffectIndex);
    return effect;
}

int effect_add_objects(Job *job, Effect *effect, const Type *type, int parameter)
{
    int first = effect->objects.count;
    if (!type->objects)
        return first;
    if (type->objects > MAX_TYPE_SIZE - first)
        job_fail(job, 0, CODE_LIMIT, "the effect has more than the limit of %d strings, textures, samplers and shaders",
                 MAX_TYPE_SIZE);
    for (int i = 0; i < MAX(type->elements, 1); i++) {
        if (type->shape == EFG_CLASS_OBJECT)
            LIST_PUSH(&job->result, effect->objects, (Object){.type = type->base, .parameter = parameter});
        for (int k = 0; k < type->member_count; k++)
            effect_add_objects(job, effect, type->members[k].type, parameter);
    }
    return first;
}

int effect_add_parameter(Job *job, Effect *effect, Parameter parameter)
{
    int index = effect->parameters.count;
    parameter.first_object = effect_add_objects(job, effect, parameter.type, index);
    LIST_PUSH(&job->result, effect->parameters, parameter);
    if (parameter.registers.count)
        LIST_PUSH(&job->result, effect->with_registers, index);
    return index;
}

void effect_add_register(Job *job, Effect *effect, int parameter, RegisterRequest request)
{
    Parameter *owner = &effect->parameters.items[parameter];
    if (!owner->registers.count)
        LIST_PUSH(&job->result, effect->with_registers, parameter);
    LIST_PUSH(&job->result, owner->registers, request);
}

/* ---- Shaders ---- */

static bool same_bytes(const void *a, const void *b, int count, size_t item_size)
{
    return !count || memcmp(a, b, (size_t)count * item_size) == 0;
}

static bool same_shader(const Shader *a, const Shader *b)
{
    if (a->profile != b->profile || a->token_count != b->token_count || !a->ir != !b->ir || a->watch != b->watch ||
        a->samplers.count != b->samplers.count || a->constants.count != b->constants.count)
        return false;
    return same_bytes(a->samplers.items, b->samplers.items, a->samplers.count, sizeof(SamplerBinding)) &&
           same_bytes(a->constants.items, b->constants.items, a->constants.count, sizeof(ConstantBinding)) &&
           same_bytes(a->tokens, b->tokens, a->token_count, sizeof *a->tokens) &&
           (!a->ir || ir_identical(a->ir, b->ir));
}

/* A tree in the order of the hashes, which keeps it shallow. */
struct KnownShader {
    KnownShader *children[2];
    uint32_t hash;
    Shader shader;
};

/* The place that holds an equal shader, or else the empty one where this one belongs. */
static KnownShader **find_shader(Job *job, const Effect *effect, const Shader *shader, uint32_t hash)
{
    KnownShader **place = &effect->index->known_shaders;
    for (; *place; place = &(*place)->children[hash > (*place)->hash]) {
        job_spend(job, 1, shader->pos);
        if ((*place)->hash == hash && same_shader(&(*place)->shader, shader))
            break;
    }
    return place;
}

static KnownShader *append_shader(Job *job, Effect *effect, Shader shader, uint32_t hash)
{
    shader.effect = effect;
    shader.index = effect->shaders.count;
    KnownShader *known = NEW(&job->result, KnownShader);
    *known = (KnownShader){.hash = hash, .shader = shader};
    LIST_PUSH(&job->result, effect->shaders, &known->shader);
    return known;
}

#define KEEP_LIST(arena, list) \
    ((list).capacity = (list).count, \
     (list).items = \
         (list).count ? arena_copy(arena, (list).items, (size_t)(list).count * sizeof *(list).items) : NULL)

const Shader *effect_add_shader(Job *job, Arena *work, Effect *effect, Shader shader, const IrTarget *target)
{
    bind_samplers(job, work, effect, &shader, ir_optimize(job, work, shader.ir, target));
    bind_constants(job, work, effect, &shader);

    uint32_t hash = ir_hash(shader.ir);
    KnownShader **place = find_shader(job, effect, &shader, hash);
    if (!*place) {
        shader.ir = ir_clone(&job->result, shader.ir);
        KEEP_LIST(&job->result, shader.samplers);
        KEEP_LIST(&job->result, shader.constants);
        *place = append_shader(job, effect, shader, hash);
    }
    return &(*place)->shader;
}

const Shader *effect_add_bound_shader(Job *job, Effect *effect, Shader shader)
{
    uint32_t hash = hash_bytes(shader.tokens, (size_t)shader.token_count * sizeof *shader.tokens);
    KnownShader **place = find_shader(job, effect, &shader, hash);
    if (!*place)
        *place = append_shader(job, effect, shader, hash);
    return &(*place)->shader;
}

/* ---- Sealing and freeing ---- */

void effect_seal(Job *job, Effect *effect)
{
    job_stop_on_error(job);
    EffectIndex *index = effect->index;
    index_values(job, effect);
    index_passes(job, effect);
    index_defaults(job, effect);
    for (int i = 0; i < job->sources.count; i++)
        if (job->sources.items[i]->from_file)
            LIST_PUSH(&job->result, index->files, job->sources.items[i]->path);
    atomic_init(&index->users, 1);
    atomic_init(&index->holds, 1);

    effect->sources = job->sources;
    effect->arena = job->result;
    effect->arena.escape = NULL;
    job->result = (Arena){.allocator = job->allocator, .escape = &job->escape};
}

void effect_hold(const Effect *effect)
{
    atomic_fetch_add(&effect->index->holds, 1);
}

void effect_let_go(const Effect *effect)
{
    if (atomic_fetch_sub(&effect->index->holds, 1) == 1) {
        Arena arena = effect->arena;
        arena_free(&arena);
    }
}

void effect_add_user(const Effect *effect)
{
    atomic_fetch_add(&effect->index->users, 1);
}

void efg_effect_free(efg_effect *effect)
{
    if (effect && atomic_fetch_sub(&effect->index->users, 1) == 1)
        effect_let_go(effect);
}
