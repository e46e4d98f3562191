/* Constants meet parameters by name, and their registers meet the parameters' slots by component. */
#include "d3d9/shader/link.h"

#include "d3d9/shader/codes.h"
#include "effect/bind.h"

struct LinkedName {
    int parameter;
    bool settled; /* a table has given its layout */
};

/* Of several parameters with one name, D3DX finds the first. */
static void learn_name(Linker *linker, int parameter)
{
    const char *name = linker->effect->parameters.items[parameter].name;
    if (names_intern(&linker->names, name, strlen(name))->id == linker->linked.count)
        LIST_PUSH(&linker->job->scratch, linker->linked, (LinkedName){.parameter = parameter});
}

Linker *linker_create(Effect *effect, Allowance allowance)
{
    Job *job = allowance.job;
    Linker *linker = NEW(&job->scratch, Linker);
    *linker = (Linker){job, effect, allowance, .names = {.arena = &job->scratch}};
    for (int i = 0; i < effect->parameters.count; i++)
        learn_name(linker, i);
    return linker;
}

int linker_find_parameter(const Linker *linker, const char *name, size_t length)
{
    const Name *found = names_find(&linker->names, name, length);
    return found ? linker->linked.items[found->id].parameter : NO_PARAMETER;
}

void linker_add_parameters(Linker *linker, const ConstantTable *table)
{
    for (int i = 0; i < table->constants.count; i++) {
        const TableConstant *constant = &table->constants.items[i];
        const Name *known = names_find(&linker->names, constant->name, strlen(constant->name));
        if (known) {
            linker->linked.items[known->id].settled = true;
            continue;
        }
        Parameter parameter = {constant->name, .type = constant->type, .defaults = constant->defaults,
                               .pos = constant->pos};
        learn_name(linker, effect_add_parameter(linker->job, linker->effect, parameter));
    }
}

/* ---- Layout ---- */

static const Type *element_of(const Type *type)
{
    return type->elements ? type->element : type;
}

static bool same_slots(const Type *a, const Type *b)
{
    if (a->slots != b->slots || a->components != b->components || a->member_count != b->member_count)
        return false;
    for (int i = 0; i < a->member_count; i++)
        if (!same_slots(a->members[i].type, b->members[i].type))
            return false;
    return a->rows == b->rows && a->columns == b->columns &&
           (a->shape == EFG_CLASS_MATRIX_COLUMNS) == (b->shape == EFG_CLASS_MATRIX_COLUMNS);
}

/* `type`, with each matrix laid out as the matching one of `model` is. */
static const Type *with_layout(Arena *arena, const Type *type, const Type *model)
{
    if (type->elements)
        return type_array(arena, with_layout(arena, type->element, element_of(model)), type->elements);
    model = element_of(model);
    if (type_is_matrix(type) && type_is_matrix(model))
        return type_numeric(arena, model->shape, type->base, type->rows, type->columns);
    if (!type->member_count || type->member_count != model->member_count)
        return type;
    Member *members = arena_copy(arena, type->members, (size_t)type->member_count * sizeof *members);
    for (int i = 0; i < type->member_count; i++)
        members[i].type = with_layout(arena, members[i].type, model->members[i].type);
    return type_struct(arena, type->name, members, type->member_count);
}

static bool holds_samplers(const Effect *effect, const Parameter *parameter, int count)
{
    if (count > parameter->type->objects)
        return false;
    for (int i = 0; i < count; i++)
        if (!is_sampler_type(effect->objects.items[parameter->first_object + i].type))
            return false;
    return true;
}

static void link_constant(Linker *linker, TableConstant *constant)
{
    const Name *name = names_find(&linker->names, constant->name, strlen(constant->name));
    if (!name)
        job_fail(linker->job, constant->pos, CODE_UNKNOWN_CONSTANT,
                 "the code reads '%s', which is not a parameter of the effect", constant->name);
    LinkedName *linked = &linker->linked.items[name->id];
    Parameter *parameter = &linker->effect->parameters.items[linked->parameter];
    constant->parameter = linked->parameter;
    constant->count = MIN(constant->count, registers_of_type(constant->type, constant->set));
    if (constant->set == SET_SAMPLER ? !holds_samplers(linker->effect, parameter, constant->count)
                                     : constant->type->components != parameter->type->components)
        job_fail(linker->job, constant->pos, CODE_UNKNOWN_CONSTANT,
                 "the code reads '%s' with a type that the parameter does not have", constant->name);
    if (constant->set == SET_SAMPLER)
        return;
    if (!linked->settled && !same_slots(parameter->type, constant->type))
        parameter->type = with_layout(&linker->job->result, parameter->type, constant->type);
    linked->settled = true;
    constant->same_slots = constant->set == SET_BOOL ? parameter->type->slots == parameter->type->components
                                                     : same_slots(parameter->type, constant->type);
}

void linker_link(Linker *linker, ConstantTable *table)
{
    for (int i = 0; i < table->constants.count; i++)
        link_constant(linker, &table->constants.items[i]);
}

void linker_keep_registers(Linker *linker, const ConstantTable *table, Profile profile, bool alone)
{
    bool vertex = PROFILE_INFO[profile].stage == EFG_STAGE_VERTEX;
    for (int i = 0; i < table->constants.count; i++) {
        const TableConstant *constant = &table->constants.items[i];
        if (constant->set == SET_SAMPLER || !constant->count || !(alone || constant->requested))
            continue;
        const Parameter *parameter = &linker->effect->parameters.items[constant->parameter];
        char set = letter_of_set(constant->set);
        if ((alone || parameter->type->base == EFG_TYPE_FLOAT) && !requested_register(NULL, parameter, profile, set))
            effect_add_register(linker->job, linker->effect, constant->parameter,
                                (RegisterRequest){vertex, !vertex, PROFILE_NONE, set, constant->first, constant->pos});
    }
}

/* ---- Reading ---- */

/* Bool, int or float: what every number of the type is. */
static efg_type common_base(const Type *type)
{
    return type->shape == EFG_CLASS_STRUCT ? EFG_TYPE_FLOAT : type->base;
}

static IrVec read_register(IrBuilder *builder, const Type *type, const TableConstant *constant, int index)
{
    IrVec result, slot = {{0}};
    for (int lane = 0, slot_at = -1; lane < 4; lane++) {
        int component = constant_component(constant, index, lane);
        if (component < 0) {
            result.lanes[lane] = ir_constant(builder, constant->set == SET_INT ? spare_int_lane(lane) : 0);
            continue;
        }
        Place place = type_place(type, component);
        if (place.slot != slot_at)
            slot = ir_read(builder, IR_PARAM, (IrRead){constant->parameter, place.slot, .type = place.base}, 0);
        slot_at = place.slot;
        result.lanes[lane] = slot.lanes[place.lane];
    }
    return result;
}

ConstantSource constant_source(IrBuilder *builder, const Effect *effect, const ConstantTable *table)
{
    return (ConstantSource){builder, effect, order_by_register(builder->arena, table)};
}

IrVec constant_read(ConstantSource *source, RegisterSet set, int index, IrLane offset)
{
    IrBuilder *builder = source->builder;
    const TableConstant *constant = constant_at(source->order, set, index);
    if (!constant)
        return (IrVec){{0}};
    const Type *type = source->effect->parameters.items[constant->parameter].type;
    index -= constant->first;
    if (!offset)
        return read_register(builder, type, constant, index);
    if (constant->same_slots)
        return ir_read(builder, IR_PARAM, (IrRead){constant->parameter, index, constant->count, common_base(type)},
                       offset);
    int count = constant->count;
    spend_on_choices(builder, count);
    IrVec *registers = NEW_ARRAY(builder->arena, IrVec, count);
    for (int i = 0; i < count; i++)
        registers[i] = read_register(builder, type, constant, i);
    IrVec at = ir_add(builder, ir_scalar(offset), ir_number(builder, index));
    return ir_pick(builder, at.lanes[0], registers, count);
}
