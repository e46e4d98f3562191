/* Applying passes.
 *
 * A pass goes through the effect's own logic the first time. When a static pass is applied again with nothing set in
 * between, all that can differ is its constants and textures, and those follow *routes*: copies from the instance
 * straight to the registers and to the program's constants. */
#include "render/device.h"

#include <limits.h>

/* Where a program has a register among its constants, or -1; and how many registers from there on are alike in that. */
static int find_register(const CachedProgram *program, efg_stage stage, int index, int *count)
{
    ConstantSource source = stage == EFG_STAGE_VERTEX ? FROM_VERTEX_REGISTERS : FROM_PIXEL_REGISTERS;
    for (const ConstantRange *range = program->ranges; range < program->ranges + program->range_count; range++) {
        if (range->source != source || range->first + range->count <= index)
            continue;
        if (range->first <= index) {
            *count = MIN(*count, range->first + range->count - index);
            return range->at + index - range->first;
        }
        *count = MIN(*count, range->first - index);
    }
    return -1;
}

/* A route is sent to the back end whole if any of it changes, so only short ones are joined. */
enum { LONGEST_JOINED_ROUTE = 16 * sizeof(Vector) };

/* Joins a route to the one before if all their places follow on. */
static bool extend_route(Route *route, Route next)
{
    size_t count = route->size / sizeof(Vector);
    if (route->size + next.size > LONGEST_JOINED_ROUTE || next.from.home != route->from.home ||
        next.from.at != route->from.at + route->size || next.registers != route->registers + count ||
        next.constants != route->constants + count)
        return false;
    route->size += next.size;
    route->end = next.end;
    return true;
}

static bool add_route(efg_device *device, int *count, Route route)
{
    if (*count && extend_route(&device->routes[*count - 1], route))
        return true;
    if (*count == device->route_capacity) {
        int capacity = *count * 2 + 16;
        Route *routes = memory_resize(&device->allocator, device->routes, (size_t)capacity * sizeof route);
        if (!routes)
            return false;
        device->routes = routes;
        device->route_capacity = capacity;
    }
    device->routes[(*count)++] = route;
    return true;
}

/* A copy takes a route for each run of its registers that the program reads, and for each that it does not. */
static bool route_copy(efg_device *device, efg_stage stage, ConstantCopy left, int *route_count)
{
    while (left.count > 0) {
        Vector *registers = device->settings.registers[stage].vectors + left.first_register;
        int count = left.count, at = find_register(device->program, stage, left.first_register, &count);
        uint32_t size = (uint32_t)count * (uint32_t)sizeof(Vector);
        Route route = {left.from, size, INT_MAX, 0, registers, registers};
        if (at >= 0)
            route = (Route){left.from, size, at, at + count, registers, device->program->constants + at};
        if (!add_route(device, route_count, route))
            return false;
        left.from.at += size;
        left.first_register += count;
        left.count -= count;
    }
    return true;
}

/* Whether the pass can be applied by routes now. */
static bool make_routes(efg_device *device, const PassPlan *plan)
{
    if (plan != device->applied || !plan->is_static || !device->program || (device->stale & STALE_REGISTERS))
        return false;
    int count = 0;
    for (efg_stage stage = EFG_STAGE_VERTEX; stage <= EFG_STAGE_PIXEL; stage++)
        for (int i = 0; i < plan->shaders[stage].copy_count; i++)
            if (!route_copy(device, stage, plan->shaders[stage].copies[i], &count))
                return false;
    device->routes_end = count ? device->routes + count : device->routes;
    device->routed = plan;
    return true;
}

OUT_OF_LINE static bool set_textures(efg_device *device, const efg_instance *instance)
{
    const PassPlan *plan = device->routed;
    for (int i = 0; i < plan->textures.count; i++) {
        const TextureCopy *copy = &plan->textures.items[i];
        DEVICE_CALLBACKS.texture(device, copy->unit, *(efg_texture **)instance_at(instance, copy->from));
    }
    return true;
}

/* Whether it changed anything. The registers are as the constants are, so one comparison serves both. */
static inline bool follow_route(const Route *route, const char *from)
{
    char *registers = (char *)route->registers, *constants = (char *)route->constants;
    size_t at = 0, size = route->size;
    while (memcmp(from + at, constants + at, sizeof(Vector)) == 0) {
        at += sizeof(Vector);
        if (at == size)
            return false;
    }
    do {
        Vector value = *(const Vector *)(from + at);
        *(Vector *)(registers + at) = *(Vector *)(constants + at) = value;
        at += sizeof(Vector);
    } while (at != size);
    return true;
}

static inline bool follow_routes(efg_device *device, efg_instance *instance)
{
    /* An instance that has not changed is only read, which spares writing its memory back. */
    if (instance->applied_at != *instance->clock || instance->applied != device->routed)
        instance_note_applied(instance, device->routed);
    for (const Route *route = device->routes; route != device->routes_end; route++) {
        if (follow_route(route, instance_at(instance, route->from))) {
            CachedProgram *program = device->program;
            program->first_changed = MIN(program->first_changed, route->first);
            program->end_changed = MAX(program->end_changed, route->end);
        }
    }
    return !device->routed->textures.count || set_textures(device, instance);
}

static bool run_pass(efg_device *device, efg_instance *instance, const PassPlan *plan, ApplyMode mode)
{
    device->out_of_memory = false;
    if (!pass_apply(&DEVICE_CALLBACKS, device, instance, plan, mode))
        return device_fail(device, CODE_BAD_CALL, "the pass computes an index that is outside its array");
    return !device->out_of_memory;
}

OUT_OF_LINE static bool apply_in_full(efg_device *device, efg_instance *instance, int pass)
{
    const PassPlan *plan = instance_pass(instance, pass);
    if (!plan)
        return device_fail(device, CODE_BAD_CALL, "the technique has no pass %d", pass);
    bool again = plan == device->applied;
    if (make_routes(device, plan))
        return follow_routes(device, instance);
    device->routed = NULL;
    bool applied = run_pass(device, instance, plan, again ? APPLY_AGAIN : APPLY_ALL);
    move_hold(device->applied_effect, instance->effect);
    device->applied_effect = instance->effect;
    device->last_applied = plan;
    device->applied = applied ? plan : NULL;
    return applied;
}

bool efg_apply(efg_device *device, efg_instance *instance, int pass)
{
    if ((unsigned)pass >= (unsigned)instance->pass_count || instance->passes + pass != device->routed)
        return apply_in_full(device, instance, pass);
    return follow_routes(device, instance);
}

bool efg_commit(efg_device *device, efg_instance *instance)
{
    const PassPlan *plan = instance->applied;
    if (!plan)
        return device_fail(device, CODE_BAD_CALL, "the instance has applied no pass to commit changes to");
    /* With nothing set by hand in between, setting everything again comes to the same. */
    if (plan == device->routed || make_routes(device, plan))
        return follow_routes(device, instance);
    if (plan != device->applied)
        device->applied = device->routed = NULL;
    return run_pass(device, instance, plan, APPLY_CHANGES);
}
