/* Constant registers for a shader that is drawn straight from source.
 *
 * A register(...) holds, so that a program can set the value by number, and no other parameter goes there even if the
 * shader does not read it. The rest follow each other in the order of their declarations, with no limit. */
#include "effect/bind.h"
#include "effect/codes.h"

#include <stdlib.h>

enum { NO_REGISTER = -1, FLOAT_REGISTER_COUNT = IR_INT_REGISTERS - IR_FLOAT_REGISTERS, OTHER_REGISTER_COUNT = 16 };

typedef struct Binder {
    Job *job;
    const Effect *effect;
    Shader *shader;
    bool reserved[IR_REGISTER_COUNT], taken[IR_REGISTER_COUNT];
    bool crowded; /* some parameters ask for the same register */
} Binder;

static bool reads_parameter(const IrInstr *instr)
{
    return instr->op == IR_PARAM || instr->op == IR_PARAM_AT;
}

static int compare_parameters(const void *a, const void *b)
{
    return ((const ConstantBinding *)a)->parameter - ((const ConstantBinding *)b)->parameter;
}

/* Widens the last binding if it is of the same parameter. `bindings` has room. */
static void add_read(ConstantBinding *bindings, int *count, ConstantBinding read)
{
    if (*count && bindings[*count - 1].parameter == read.parameter)
        bindings[*count - 1].count = MAX(bindings[*count - 1].count, read.count);
    else
        bindings[(*count)++] = read;
}

/* Gives the shader a binding for each parameter that it reads, up to the last slot read, with no register yet. */
static void list_reads(const Binder *binder, Arena *work)
{
    Shader *shader = binder->shader;
    ConstantBinding *bindings = arena_take(work, shader->ir->count * sizeof *bindings);
    int reads = 0, count = 0;
    for (uint32_t id = 1; id < shader->ir->count; id++) {
        const IrInstr *instr = shader->ir->instrs[id];
        if (!reads_parameter(instr))
            continue;
        int parameter = instr->read.parameter, slots = binder->effect->parameters.items[parameter].type->slots;
        int end = MIN(instr->op == IR_PARAM ? instr->read.slot + 1 : instr->read.limit, slots);
        if (end > 0)
            add_read(bindings, &reads, (ConstantBinding){parameter, NO_REGISTER, end});
    }
    qsort(bindings, (size_t)reads, sizeof *bindings, compare_parameters);
    for (int i = 0; i < reads; i++)
        add_read(bindings, &count, bindings[i]);
    shader->constants.items = bindings;
    shader->constants.count = shader->constants.capacity = count;
}

/* The register that a parameter asks for in one set, if its first `count` slots fit there. */
static int register_in_set(const Binder *binder, const Parameter *parameter, char set, int count)
{
    const RegisterRequest *request =
        requested_register(count ? binder->job : NULL, parameter, binder->shader->profile, set);
    int size = set == 'c' ? FLOAT_REGISTER_COUNT : OTHER_REGISTER_COUNT;
    if (!request || request->index > size - MAX(count, 1))
        return NO_REGISTER;
    return request->index + (set == 'c' ? IR_FLOAT_REGISTERS : set == 'i' ? IR_INT_REGISTERS : IR_BOOL_REGISTERS);
}

static int requested(const Binder *binder, const Parameter *parameter, int count)
{
    const Type *type = parameter->type;
    int first = NO_REGISTER;
    if (type->base == EFG_TYPE_BOOL && type->components == type->slots)
        first = register_in_set(binder, parameter, 'b', count);
    if (first == NO_REGISTER)
        first = register_in_set(binder, parameter, 'i', count);
    return first == NO_REGISTER ? register_in_set(binder, parameter, 'c', count) : first;
}

static bool any_set(const bool *flags, int first, int count)
{
    return memchr(flags + first, true, (size_t)count) != NULL;
}

static void place_as_requested(Binder *binder, int index)
{
    const Parameter *parameter = &binder->effect->parameters.items[index];
    job_spend(binder->job, 8 * (uint64_t)parameter->registers.count,
              binder->shader->pos); /* for all who look at them */
    ConstantBinding *binding = bsearch(&(ConstantBinding){.parameter = index}, binder->shader->constants.items,
                                       (size_t)binder->shader->constants.count, sizeof *binding, compare_parameters);
    int count = binding ? binding->count : 0, first = requested(binder, parameter, count);
    if (first == NO_REGISTER)
        return;
    memset(binder->reserved + first, true, (size_t)MIN(parameter->type->slots, IR_REGISTER_COUNT - first));
    if (any_set(binder->taken, first, count)) {
        binder->crowded = true;
        return;
    }
    memset(binder->taken + first, true, (size_t)count);
    if (binding)
        binding->first_register = first;
}

/* fxc refuses two parameters in one register only if the shader itself reads both, and not just its preshader. */
static void check_direct_read(const Binder *binder, int readers[IR_REGISTER_COUNT], IrRead read)
{
    const Parameter *parameter = &binder->effect->parameters.items[read.parameter];
    job_spend(binder->job, (uint64_t)parameter->registers.count, parameter->pos);
    int first = register_in_set(binder, parameter, 'c', read.slot + 1);
    if (first == NO_REGISTER || parameter->type->base != EFG_TYPE_FLOAT)
        return;
    int *reader = &readers[first + read.slot];
    if (*reader && *reader != read.parameter + 1)
        job_fail(binder->job, parameter->pos, CODE_REGISTERS_OVERLAP, "'%s' and '%s' are both in register c%d",
                 binder->effect->parameters.items[*reader - 1].name, parameter->name, first + read.slot);
    *reader = read.parameter + 1;
}

static void check_overlaps(const Binder *binder)
{
    const IrShader *ir = binder->shader->ir;
    int readers[IR_REGISTER_COUNT] = {0};
    for (uint32_t id = 1; id < ir->count; id++) {
        const IrInstr *instr = ir->instrs[id];
        for (int i = 0; i < instr->arg_count * 4; i++) {
            IrLane lane = instr->args[i / 4].lanes[i % 4];
            if (lane && ir_op_of(ir, lane) == IR_PARAM && instr->width && !ir_is_uniform(ir, ir_lane(instr, 0)))
                check_direct_read(binder, readers, ir_def(ir, lane)->read);
        }
    }
}

static int first_free(const Binder *binder, int from, int count)
{
    for (int first = from; first <= FLOAT_REGISTER_COUNT - count; first++)
        if (!any_set(binder->reserved, first, count))
            return first;
    return MAX(from, IR_REGISTER_COUNT);
}

void bind_constants(Job *job, Arena *work, const Effect *effect, Shader *shader)
{
    Binder binder = {job, effect, .shader = shader};
    list_reads(&binder, work);
    for (int i = 0; i < effect->with_registers.count; i++)
        place_as_requested(&binder, effect->with_registers.items[i]);
    if (binder.crowded)
        check_overlaps(&binder);

    for (int i = 0, next = IR_FLOAT_REGISTERS; i < shader->constants.count; i++) {
        ConstantBinding *binding = &shader->constants.items[i];
        if (binding->first_register != NO_REGISTER)
            continue;
        binding->first_register = first_free(&binder, next, binding->count);
        next = binding->first_register + binding->count;
        if (next > MAX_TYPE_SIZE)
            job_fail(job, shader->pos, CODE_LIMIT, "the shader reads more than the limit of %d registers",
                     MAX_TYPE_SIZE);
    }
}
