/* Gives each parameter and annotation its place in a home, and each part of it a node. */
#include "effect/index.h"

enum { SLOT_BYTES = 16 };

typedef struct Indexer {
    Job *job;
    Arena *arena;
    EffectIndex *index;
    uint32_t *own_slots_size; /* the slots of HOME_OWN come first and together, so that neighbours are copied as one */
} Indexer;

static bool holds_type(const Type *type, efg_type base)
{
    for (int i = 0; i < type->member_count; i++)
        if (holds_type(type->members[i].type, base))
            return true;
    return type->base == base;
}

/* Returns the offset. */
static uint32_t take_bytes(const Indexer *indexer, const Parameter *parameter, uint32_t *home_size, size_t size)
{
    uint32_t at = *home_size;
    if (size > MAX_VALUE_BYTES - at)
        job_fail(indexer->job, parameter->pos, CODE_LIMIT, "the effect's values take more than the limit of %d MiB",
                 MAX_VALUE_BYTES >> 20);
    *home_size += (uint32_t)size;
    return at;
}

/* The same type always gives the same layout, which is what lets effects share a home in a pool. */
static void lay_out(const Indexer *indexer, Root *root, uint32_t *home_size)
{
    const Parameter *parameter = root->declaration;
    const Type *type = parameter->type;
    size_t slot_bytes = (size_t)type->slots * SLOT_BYTES;
    root->slots_at =
        take_bytes(indexer, parameter, root->home == HOME_OWN ? indexer->own_slots_size : home_size, slot_bytes);
    root->wholes_at = take_bytes(indexer, parameter, home_size, holds_type(type, EFG_TYPE_INT) ? slot_bytes : 0);
    root->objects_at = take_bytes(indexer, parameter, home_size, (size_t)type->objects * sizeof(ObjectValue));
    root->stamp_at = take_bytes(indexer, parameter, home_size, sizeof(uint64_t));
}

static Shortcut shortcut_of(const Type *type)
{
    if (type->base != EFG_TYPE_FLOAT || type->elements)
        return SHORTCUT_NONE;
    if (type->components == 16)
        return type->shape == EFG_CLASS_MATRIX_ROWS ? SHORTCUT_ROWS : SHORTCUT_COLUMNS;
    if (type->shape == EFG_CLASS_VECTOR && type->columns == 4)
        return SHORTCUT_FLOAT4;
    return type->components == 1 ? SHORTCUT_FLOAT : SHORTCUT_NONE;
}

static int add_node(const Indexer *indexer, int root_index, const Type *type, const char *name, const char *semantic)
{
    EffectIndex *index = indexer->index;
    const Root *root = &index->roots.items[root_index];
    const Type *whole = root->declaration->type;
    if (index->nodes.count == 1 << HANDLE_NODE_BITS)
        job_fail(indexer->job, root->declaration->pos, CODE_LIMIT,
                 "the effect has more than the limit of %d parameters, members and annotations", 1 << HANDLE_NODE_BITS);
    Node node = {root->home,
                 root->stamp_at,
                 .last_slot = whole->slots - type->slots,
                 .last_object = whole->objects - type->objects,
                 .root = root_index,
                 .type = type,
                 .name = name,
                 .semantic = semantic};
    LIST_PUSH(indexer->arena, index->nodes, node);
    return index->nodes.count - 1;
}

/* Breadth first, so that the children of each node follow each other. */
static int add_nodes(const Indexer *indexer, int root)
{
    EffectIndex *index = indexer->index;
    const Parameter *declaration = index->roots.items[root].declaration;
    int first = add_node(indexer, root, declaration->type, declaration->name, declaration->semantic);
    for (int i = first; i < index->nodes.count; i++) {
        index->nodes.items[i].first_child = index->nodes.count;
        Node node = index->nodes.items[i];
        if (node.type->elements)
            add_node(indexer, root, node.type->element, node.name, node.semantic);
        for (int k = 0; !node.type->elements && k < node.type->member_count; k++) {
            const Member *member = &node.type->members[k];
            add_node(indexer, root, member->type, member->name, member->semantic);
        }
    }
    return first;
}

static void add_root(const Indexer *indexer, const Parameter *declaration, uint32_t home, uint32_t *home_size)
{
    EffectIndex *index = indexer->index;
    Root root = {.declaration = declaration, .home = home};
    lay_out(indexer, &root, home_size);
    LIST_PUSH(indexer->arena, index->roots, root);
    index->roots.items[index->roots.count - 1].node = add_nodes(indexer, index->roots.count - 1);
}

static void add_parameter(const Indexer *indexer, const Parameter *parameter)
{
    EffectIndex *index = indexer->index;
    int number = index->roots.count;
    if (parameter->shared) {
        SharedValue shared = {.parameter = number};
        add_root(indexer, parameter, HOME_FIRST_SHARED + (uint32_t)index->shared.count, &shared.size);
        LIST_PUSH(indexer->arena, index->shared, shared);
    } else {
        add_root(indexer, parameter, HOME_OWN, &index->own_size);
    }
    if (holds_type(parameter->type, EFG_TYPE_STRING))
        LIST_PUSH(indexer->arena, index->string_roots, number);

    int known = index->names.count;
    const Name *name = names_intern(&index->names, parameter->name, strlen(parameter->name));
    if (name->id == known)
        index->parameter_of_name[name->id] = number;
}

/* Returns the first root. */
static int add_annotations(const Indexer *indexer, const Parameters *annotations)
{
    int first = indexer->index->roots.count;
    for (int i = 0; i < annotations->count; i++)
        add_root(indexer, &annotations->items[i], HOME_EFFECT, &indexer->index->effect_home_size);
    return first;
}

static TechniquePlan add_technique(const Indexer *indexer, const Technique *technique)
{
    TechniquePlan plan = {NEW_ARRAY(indexer->arena, PassPlan, technique->passes.count),
                          add_annotations(indexer, &technique->annotations)};
    for (int i = 0; i < technique->passes.count; i++) {
        plan.passes[i].pass = &technique->passes.items[i];
        plan.passes[i].first_annotation = add_annotations(indexer, &technique->passes.items[i].annotations);
    }
    return plan;
}

/* So that neither list has to grow, unless there are arrays or structs. */
static void reserve_lists(const Indexer *indexer, const Effect *effect)
{
    EffectIndex *index = indexer->index;
    int count = effect->parameters.count + effect->techniques.count + 1;
    for (int i = 0; i < effect->parameters.count; i++)
        count += effect->parameters.items[i].annotations.count;
    index->roots.capacity = index->nodes.capacity = count;
    index->roots.items = arena_take(indexer->arena, (size_t)count * sizeof(Root));
    index->nodes.items = arena_take(indexer->arena, (size_t)count * sizeof(Node));
}

static void add_quick_nodes(const Indexer *indexer)
{
    EffectIndex *index = indexer->index;
    index->quick_nodes = NEW_ARRAY(indexer->arena, QuickNode, index->nodes.count);
    for (int i = 0; i < index->nodes.count; i++) {
        const Node *node = &index->nodes.items[i];
        if (node->home == HOME_OWN)
            index->quick_nodes[i] = (QuickNode){shortcut_of(node->type), (uint32_t)node->last_slot,
                                                index->roots.items[node->root].slots_at, node->stamp_at};
    }
}

void index_values(Job *job, Effect *effect)
{
    static const Type NOTHING = {.shape = EFG_CLASS_OBJECT, .base = EFG_TYPE_VOID};
    EffectIndex *index = effect->index;
    uint32_t own_slots_size = 0;
    Indexer indexer = {job, &job->result, index, &own_slots_size};
    for (int i = 0; i < effect->parameters.count; i++) {
        const Parameter *parameter = &effect->parameters.items[i];
        if (!parameter->shared)
            take_bytes(&indexer, parameter, &index->own_size, (size_t)parameter->type->slots * SLOT_BYTES);
    }
    reserve_lists(&indexer, effect);
    LIST_PUSH(indexer.arena, index->nodes, (Node){.home = HOME_EFFECT, .root = -1, .type = &NOTHING});
    index->effect_home_size = sizeof(uint64_t); /* the null pointer of object_location */
    index->names.arena = indexer.arena;
    index->parameter_of_name = NEW_ARRAY(indexer.arena, int, effect->parameters.count);

    for (int i = 0; i < effect->parameters.count; i++)
        add_parameter(&indexer, &effect->parameters.items[i]);
    for (int i = 0; i < effect->parameters.count; i++) {
        int first = add_annotations(&indexer, &effect->parameters.items[i].annotations);
        index->roots.items[i].first_annotation = first;
    }
    index->techniques = NEW_ARRAY(indexer.arena, TechniquePlan, effect->techniques.count);
    for (int i = 0; i < effect->techniques.count; i++)
        index->techniques[i] = add_technique(&indexer, &effect->techniques.items[i]);
    add_quick_nodes(&indexer);

    index->values_size = index->own_size;
    for (int i = 0; i < index->shared.count; i++) {
        SharedValue *shared = &index->shared.items[i];
        shared->at =
            take_bytes(&indexer, &effect->parameters.items[shared->parameter], &index->values_size, shared->size);
    }
}

Location object_location(const Effect *effect, int object)
{
    int parameter = object == NO_OBJECT ? NO_PARAMETER : effect->objects.items[object].parameter;
    if (parameter == NO_PARAMETER)
        return (Location){HOME_EFFECT, 0};
    const Root *root = &effect->index->roots.items[parameter];
    uint32_t element = (uint32_t)(object - root->declaration->first_object);
    return (Location){root->home, root->objects_at + element * (uint32_t)sizeof(ObjectValue)};
}
