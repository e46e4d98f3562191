/* Watching variables, for the pixel probe.
 *
 * Each number, vector and matrix row of a named variable has a shadow that lasts to the end of the shader, where it
 * becomes an output. Every assignment is made to the shadow too, so the last one on the path taken wins. */
#include "hlsl/lower.h"

/* A larger variable is not watched, nor are those that come after so many values. */
enum { MAX_WATCHED_COMPONENTS = 256, MAX_WATCHED_VALUES = 1024 };

enum { STEPS_PER_NAME = 64, STEPS_PER_SEARCH = 8 };

typedef struct Shadow {
    const char *name;
    const DataType *type;
    IrVariable value, is_set;
} Shadow;

typedef struct Watched {
    const Variable *variable;
    const Function *function;
    int first_shadow, end_shadow;
    int *cells; /* for each component, its shadow times four, plus the lane; null if it is not watched */
} Watched;

struct Watcher {
    Names addresses; /* of the variables; an id indexes `variables` */
    LIST(Watched) variables;
    LIST(Shadow) shadows;
};

Watcher *new_watcher(Arena *arena)
{
    Watcher *watcher = NEW(arena, Watcher);
    watcher->addresses.arena = arena;
    return watcher;
}

static void add_shadow(Lowerer *lowerer, const char *name, const DataType *type, int *cells)
{
    Watcher *watcher = lowerer->watcher;
    for (int i = 0; i < type->size; i++)
        cells[i] = watcher->shadows.count * 4 + i;
    Shadow shadow = {name, type, .value = ir_outermost_variable(lowerer->builder, type->size)};
    shadow.is_set = ir_outermost_variable(lowerer->builder, type->size);
    LIST_PUSH(lowerer->arena, watcher->shadows, shadow);
}

static void add_shadows(Lowerer *lowerer, const char *name, const DataType *type, int *cells)
{
    Arena *arena = lowerer->arena;
    spend_steps(lowerer, STEPS_PER_NAME + strlen(name));
    if (type->form == FORM_STRUCT) {
        for (int i = 0; i < type->record->fields.count && type->size; i++) {
            const Field *field = &type->record->fields.items[i];
            add_shadows(lowerer, arena_format(arena, "%s.%s", name, field->name->text), field->type,
                        cells + field->offset);
        }
    } else if (type->form == FORM_ARRAY || type->form == FORM_MATRIX) {
        const DataType *part =
            type->form == FORM_ARRAY ? type->element : vector_type(&lowerer->unit->types, type->scalar, type->columns);
        for (int i = 0; i * part->size < type->size; i++)
            add_shadows(lowerer, arena_format(arena, "%s[%d]", name, i), part, cells + i * part->size);
    } else if (is_numeric(type)) {
        add_shadow(lowerer, name, type, cells);
    } else if (type->size) {
        *cells = -1;
    }
}

static Watched *find_watched(Lowerer *lowerer, const Variable *variable)
{
    Watcher *watcher = lowerer->watcher;
    spend_steps(lowerer, STEPS_PER_SEARCH);
    int id = names_intern(&watcher->addresses, (const char *)(const void *)&variable, sizeof(void *))->id;
    if (id == watcher->variables.count) {
        Watched watched = {variable, variable->storage == STORAGE_LOCAL ? current_function(lowerer) : NULL,
                           .first_shadow = watcher->shadows.count};
        if (variable->name && variable->type->size <= MAX_WATCHED_COMPONENTS &&
            watcher->shadows.count < MAX_WATCHED_VALUES) {
            watched.cells = NEW_ARRAY(lowerer->arena, int, variable->type->size);
            add_shadows(lowerer, variable->name->text, variable->type, watched.cells);
        }
        watched.end_shadow = watcher->shadows.count;
        LIST_PUSH(lowerer->arena, watcher->variables, watched);
    }
    return &watcher->variables.items[id];
}

static void store_lane(IrBuilder *builder, IrVariable variable, int place, IrLane value, IrLane condition)
{
    IrVec lanes = {{0}};
    if (condition) {
        IrVec old = ir_scalar(ir_load(builder, variable).lanes[place]);
        value = ir_select(builder, ir_scalar(condition), ir_scalar(value), old).lanes[0];
    }
    lanes.lanes[place] = value;
    ir_store(builder, variable, lanes);
}

void watch_component(Lowerer *lowerer, const Variable *variable, int component, IrLane value, IrLane condition)
{
    const int *cells = variable ? find_watched(lowerer, variable)->cells : NULL;
    if (!cells || cells[component] < 0 || value == lowerer->undefined)
        return;
    IrBuilder *builder = lowerer->builder;
    const Shadow *shadow = &lowerer->watcher->shadows.items[cells[component] / 4];
    store_lane(builder, shadow->value, cells[component] % 4, value, condition);
    store_lane(builder, shadow->is_set, cells[component] % 4, ir_constant(builder, 1), condition);
}

void watch_variable(Lowerer *lowerer, const Variable *variable, const Path *value)
{
    if (!find_watched(lowerer, variable)->cells || !value)
        return;
    const IrLane *lanes = read_as_it_is(lowerer, value, variable->type);
    for (int i = 0; i < variable->type->size; i++)
        watch_component(lowerer, variable, i, lanes[i], 0);
}

void watch_call(Lowerer *lowerer, const Function *function)
{
    for (int i = 0; i < function->parameters.count; i++)
        find_watched(lowerer, function->parameters.items[i])->function = function;
}

static void write_shadows(Lowerer *lowerer, const Watched *watched, Watch *watch)
{
    IrBuilder *builder = lowerer->builder;
    Arena *result = &lowerer->job->result;
    const char *function = watched->function ? lasting_text(lowerer->unit, watched->function->name) : NULL;
    for (int i = watched->first_shadow; i < watched->end_shadow; i++) {
        const Shadow *shadow = &lowerer->watcher->shadows.items[i];
        int index = watch->values.count;
        ir_output(builder, (IrSemantic){WATCH_USAGE_VALUE, .index = index}, ir_load(builder, shadow->value));
        ir_output(builder, (IrSemantic){WATCH_USAGE_IS_SET, .index = index}, ir_load(builder, shadow->is_set));
        WatchedValue value = {arena_format(result, "%s", shadow->name),
                              arena_format(result, "%s", spelled(lowerer->unit, shadow->type)), function,
                              watched->variable->pos};
        LIST_PUSH(result, watch->values, value);
    }
}

/* The variables of a function stand together, and the functions in the order of their first calls. */
void finish_watch(Lowerer *lowerer, Watch *watch)
{
    Watcher *watcher = lowerer->watcher;
    for (int i = 0; i < watcher->variables.count; i++) {
        Watched *first = &watcher->variables.items[i], *end = watcher->variables.items + watcher->variables.count;
        if (!first->cells || first->first_shadow == first->end_shadow)
            continue;
        spend_steps(lowerer, (size_t)(end - first));
        for (Watched *same = first; same < end; same++) {
            if (same->function == first->function && same->cells) {
                write_shadows(lowerer, same, watch);
                same->cells = NULL;
            }
        }
    }
    watch->target = lowerer->unit->options->target;
    const IrShader *built = ir_finish(lowerer->builder, "watching");
    watch->ir = ir_clone(&lowerer->job->result, ir_prune(lowerer->job, lowerer->arena, built));
}
