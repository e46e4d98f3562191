/* Reading and writing parts of variables. Only the components that are named are touched, so an array of parameters is
 * never flattened to get at one element. */
#include "hlsl/lower.h"

/* An index that is known only at run time. */
struct Step {
    IrLane index;
    int count;
    int stride, slot_stride; /* of an array's elements; 0 for the parts of a vector or matrix, which lie at `deltas` */
    int deltas[4];
    const Step *next;
};

static int step_offset(const Step *step, int element)
{
    return step->stride ? element * step->stride : step->deltas[element];
}

static int picked(const Path *path, int index)
{
    return path->has_picks ? path->picks[index] : index;
}

/* ---- Finding ---- */

static void narrow(Path *path, const uint8_t *picks, int count)
{
    uint8_t combined[16];
    for (int i = 0; i < count; i++)
        combined[i] = (uint8_t)picked(path, picks[i]);
    memcpy(path->picks, combined, sizeof combined);
    path->has_picks = true;
}

static void take_element(Path *path, int size, int element)
{
    if (path->has_picks)
        memmove(path->picks, path->picks + element * size, (size_t)size);
    else
        path->offset += element * size;
}

static void index_path(Lowerer *lowerer, const Expression *expression, Path *path)
{
    const DataType *whole = expression->left->type, *element = expression->type;
    int count = whole->form == FORM_ARRAY ? whole->count : whole->size / element->size;
    IrLane index = lower_index(lowerer, expression->right);
    double number = 0;
    if (ir_is_constant(lowerer->builder->shader, index, &number)) {
        if (number >= 0 && number < count)
            take_element(path, element->size, (int)number);
        else
            job_error(lowerer->job, expression->pos, CODE_INDEX_RANGE, "array index out of bounds of '%s'",
                      spelled(lowerer->unit, whole));
        return;
    }
    if (count == 1 || !element->size)
        return;
    Step *step = NEW(lowerer->arena, Step);
    *step = (Step){.index = index, .count = count, .next = path->steps};
    if (whole->form == FORM_ARRAY) {
        step->stride = element->size;
        step->slot_stride = element->slots;
    }
    for (int i = 0; !step->stride && i < count; i++)
        step->deltas[i] = picked(path, i * element->size) - picked(path, 0);
    path->steps = step;
}

static void cast_path(Path *path, const DataType *from, const DataType *to)
{
    uint8_t picks[16];
    if (from->size == to->size)
        return;
    for (int i = 0; i < to->size; i++)
        picks[i] = (uint8_t)source_component(from, to, i);
    narrow(path, picks, to->size);
}

static void variable_path(Lowerer *lowerer, const Expression *expression, Path *path)
{
    const Variable *variable = expression->variable;
    if (variable->is_literal) {
        *path = (Path){.kind = PATH_NUMBERS, .numbers = variable->values};
    } else if (variable->home) {
        *path = *variable->home;
    } else {
        job_fail(lowerer->job, expression->pos, CODE_UNSUPPORTED, "'%s': no shader can use a uniform of type '%s'",
                 variable->name->text, spelled(lowerer->unit, variable->type));
    }
}

void find_path(Lowerer *lowerer, const Expression *expression, Path *path)
{
    ExpressionKind kind = expression->kind;
    if (kind == EXPRESSION_VARIABLE) {
        variable_path(lowerer, expression, path);
        return;
    }
    if (!is_part(expression)) {
        *path = (Path){.kind = PATH_LANES, .lanes = lower_value(lowerer, expression)};
        return;
    }
    go_deeper(lowerer, expression->pos);
    find_path(lowerer, expression->left, path);
    if (kind == EXPRESSION_FIELD)
        path->offset += expression->offset;
    else if (kind == EXPRESSION_SWIZZLE)
        narrow(path, expression->picks, expression->type->size);
    else if (kind == EXPRESSION_INDEX)
        index_path(lowerer, expression, path);
    else
        cast_path(path, expression->left->type, expression->type);
    lowerer->depth--;
}

/* ---- Reading ---- */

typedef struct Access {
    Lowerer *lowerer;
    const Path *path;
    const DataType *type;
    IrLane slot_offset; /* the sum of a parameter's array indices; may be no lane */
} Access;

static void read_parameter(const Access *access, int offset, IrLane *lanes)
{
    Lowerer *lowerer = access->lowerer;
    const Path *path = access->path;
    const Type *layout = lowerer->unit->effect->parameters.items[path->parameter].type;
    int slots[4] = {-1, -1, -1, -1};
    IrVec values[4];
    for (int i = 0; i < access->type->size; i++) {
        Place place = type_place(layout, offset + picked(path, i));
        int way = place.slot & 3;
        if (slots[way] != place.slot) {
            IrRead read = {path->parameter, place.slot, layout->slots, place.base};
            slots[way] = place.slot;
            values[way] = ir_read(lowerer->builder, IR_PARAM, read, access->slot_offset);
        }
        lanes[i] = values[way].lanes[place.lane];
    }
}

static void read_cells(const Access *access, int offset, IrLane *lanes)
{
    uint32_t loaded = UINT32_MAX;
    IrVec value = {{0}};
    for (int i = 0; i < access->type->size; i++) {
        uint32_t cell = access->path->cells[offset + picked(access->path, i)];
        if (cell >> 2 != loaded)
            value = ir_load(access->lowerer->builder, loaded = cell >> 2);
        lanes[i] = value.lanes[cell & 3];
    }
}

static void read_at(const Access *access, int offset, IrLane *lanes)
{
    const Path *path = access->path;
    int size = access->type->size;
    switch (path->kind) {
    case PATH_NOWHERE:
        for (int i = 0; i < size; i++)
            lanes[i] = access->lowerer->undefined;
        break;
    case PATH_LANES:
        for (int i = 0; i < size; i++)
            lanes[i] = path->lanes[offset + picked(path, i)];
        break;
    case PATH_NUMBERS:
        for (int i = 0; i < size; i++)
            lanes[i] =
                ir_constant(access->lowerer->builder, path->numbers ? path->numbers[offset + picked(path, i)] : 0);
        break;
    case PATH_CELLS:
        read_cells(access, offset, lanes);
        break;
    case PATH_PARAMETER:
        read_parameter(access, offset, lanes);
        break;
    }
}

/* Chooses among the values of all elements, which lie end to end. */
typedef struct Picking {
    IrBuilder *builder;
    const Step *step;
    const IrLane *elements;
    IrVec *choices;
    IrLane *result;
    int size;
} Picking;

static void pick_leaf(void *data, const DataType *leaf, int offset)
{
    const Picking *picking = data;
    int width = MAX(leaf->columns, 1);
    for (int at = offset; at < offset + leaf->size; at += width) {
        for (int i = 0; i < picking->step->count; i++)
            picking->choices[i] = gather(picking->elements + i * picking->size + at, width, 1);
        scatter(picking->result + at, width, 1,
                ir_pick(picking->builder, picking->step->index, picking->choices, picking->step->count));
    }
}

static bool is_slot_offset(const Path *path, const Step *step)
{
    return path->kind == PATH_PARAMETER && step->stride;
}

static void read_steps(const Access *access, const Step *step, int offset, IrLane *lanes)
{
    while (step && is_slot_offset(access->path, step))
        step = step->next;
    if (!step) {
        read_at(access, offset, lanes);
        return;
    }
    Lowerer *lowerer = access->lowerer;
    int size = access->type->size;
    IrLane *elements = new_lanes(lowerer, step->count * size);
    for (int i = 0; i < step->count; i++)
        read_steps(access, step->next, offset + step_offset(step, i), elements + i * size);
    IrVec *choices = arena_take(lowerer->arena, (size_t)step->count * sizeof *choices);
    Picking picking = {lowerer->builder, step, elements, choices, lanes, size};
    visit_value(lowerer, access->type, 0, pick_leaf, &picking);
}

static IrLane sum_slot_offsets(IrBuilder *builder, const Path *path)
{
    IrVec sum = {{0}};
    for (const Step *step = path->steps; step; step = step->next) {
        if (is_slot_offset(path, step)) {
            IrVec term = ir_mul(builder, ir_scalar(step->index), ir_number(builder, step->slot_stride));
            sum = sum.lanes[0] ? ir_add(builder, sum, term) : term;
        }
    }
    return sum.lanes[0];
}

IrLane *read_as_it_is(Lowerer *lowerer, const Path *path, const DataType *type)
{
    Access access = {lowerer, path, type, sum_slot_offsets(lowerer->builder, path)};
    IrLane *lanes = new_lanes(lowerer, type->size);
    read_steps(&access, path->steps, path->offset, lanes);
    return lanes;
}

const IrLane *read_path(Lowerer *lowerer, const Path *path, const DataType *type, SourcePos pos)
{
    if (path->kind == PATH_LANES && !path->has_picks && !path->steps)
        return type->size ? path->lanes + path->offset : NULL;
    IrLane *lanes = read_as_it_is(lowerer, path, type), fault = 0;
    for (int i = 0; i < type->size && path->variable; i++) {
        if (lanes[i] != lowerer->undefined)
            continue;
        if (!fault)
            fault = make_fault(lowerer, (Fault){pos, CODE_UNINITIALIZED, "variable '", path->variable->name->text,
                                                "' used without having been completely initialized"});
        lanes[i] = fault;
    }
    return lanes;
}

/* ---- Writing ---- */

/* With a `condition`, only where that holds. */
static void write_at(const Access *access, int offset, const IrLane *lanes, IrLane condition)
{
    IrBuilder *builder = access->lowerer->builder;
    const Path *path = access->path;
    for (int i = 0; access->lowerer->watcher && i < access->type->size; i++)
        watch_component(access->lowerer, path->variable, offset + picked(path, i), lanes[i], condition);
    for (int i = 0, size = access->type->size; i < size;) {
        int first = i, places[4];
        IrVariable variable = path->cells[offset + picked(path, i)] >> 2;
        for (; i < size && path->cells[offset + picked(path, i)] >> 2 == variable; i++)
            places[i - first] = (int)(path->cells[offset + picked(path, i)] & 3);
        IrVec given = gather(lanes + first, i - first, 1), value = {{0}};
        if (condition) {
            IrVec old = ir_load(builder, variable), kept = {{0}};
            for (int k = 0; k < i - first; k++)
                kept.lanes[k] = old.lanes[places[k]];
            given = ir_select(builder, ir_scalar(condition), given, kept);
        }
        for (int k = 0; k < i - first; k++)
            value.lanes[places[k]] = given.lanes[k];
        ir_store(builder, variable, value);
    }
}

static void write_steps(const Access *access, const Step *step, int offset, const IrLane *lanes, IrLane condition)
{
    IrBuilder *builder = access->lowerer->builder;
    if (!step) {
        spend_values(access->lowerer, access->type->size);
        write_at(access, offset, lanes, condition);
        return;
    }
    for (int i = 0; i < step->count; i++) {
        IrVec is_chosen = ir_binary(builder, IR_EQ, ir_scalar(step->index), ir_number(builder, i));
        if (condition)
            is_chosen = ir_binary(builder, IR_AND, ir_scalar(condition), is_chosen);
        write_steps(access, step->next, offset + step_offset(step, i), lanes, is_chosen.lanes[0]);
    }
}

void write_path(Lowerer *lowerer, const Path *path, const DataType *type, const IrLane *lanes)
{
    Access access = {lowerer, path, type, 0};
    if (path->kind == PATH_CELLS)
        write_steps(&access, path->steps, path->offset, lanes, 0);
}

void write_target(Lowerer *lowerer, const Expression *target, const Path *path, const IrLane *lanes)
{
    Path inner_path;
    if (passes_assignment_on(target)) {
        for (; passes_assignment_on(target); target = target->left)
            lanes = convert_lanes(lowerer, lanes, target->type, target->left->type);
        find_path(lowerer, target, &inner_path);
        path = &inner_path;
    }
    if (target->kind != EXPRESSION_LIST) {
        write_path(lowerer, path, target->type, lanes);
        return;
    }
    go_deeper(lowerer, lowerer->builder->pos);
    for (int i = 0; i < target->argument_count; lanes += target->arguments[i++]->type->size) {
        const Expression *part = target->arguments[i];
        const DataType *given = part->type;
        if (is_numeric(given))
            given = with_scalar(&lowerer->unit->types, given, target->type->scalar);
        Path part_path;
        find_path(lowerer, part, &part_path);
        write_target(lowerer, part, &part_path, convert_lanes(lowerer, lanes, given, part->type));
    }
    lowerer->depth--;
}

/* ---- Homes ---- */

static const char *ir_name(Lowerer *lowerer, Variable *variable)
{
    if (!variable->lasting_name)
        variable->lasting_name = lasting_text(lowerer->unit, variable->name);
    return variable->lasting_name;
}

typedef struct CellMaking {
    IrBuilder *builder;
    const char *name;
    uint32_t *cells;
} CellMaking;

static void make_leaf_cells(void *data, const DataType *leaf, int offset)
{
    const CellMaking *making = data;
    int width = MAX(leaf->columns, 1);
    for (int at = offset; at < offset + leaf->size; at += width) {
        IrVariable variable = ir_variable(making->builder, width, making->name);
        for (int i = 0; i < width; i++)
            making->cells[at + i] = variable << 2 | (uint32_t)i;
    }
}

Path *new_cells(Lowerer *lowerer, Variable *variable, const DataType *type)
{
    CellMaking making = {lowerer->builder, variable ? ir_name(lowerer, variable) : NULL,
                         new_lanes(lowerer, type->size)};
    visit_value(lowerer, type, 0, make_leaf_cells, &making);
    Path *path = arena_take(lowerer->arena, sizeof *path);
    *path = (Path){.kind = PATH_CELLS, .cells = making.cells, .variable = variable};
    return path;
}

Path *path_of_lanes(Lowerer *lowerer, const IrLane *lanes)
{
    Path *path = arena_take(lowerer->arena, sizeof *path);
    *path = (Path){.kind = PATH_LANES, .lanes = lanes};
    return path;
}

Path *capture_value(Lowerer *lowerer, const Expression *expression, const DataType *type)
{
    if (is_numeric(type) || expression->type->form != type->form || !same_layout(expression->type, type))
        return path_of_lanes(lowerer, lower_as(lowerer, expression, type));
    Path *path = arena_take(lowerer->arena, sizeof *path);
    find_path(lowerer, expression, path);
    return path->kind == PATH_CELLS ? path_of_lanes(lowerer, read_path(lowerer, path, type, expression->pos)) : path;
}

/* As when they are stored, instructions take the name of the first variable to hold them. */
static void name_lanes(Lowerer *lowerer, Variable *variable, const IrLane *lanes)
{
    for (int i = 0; i < variable->type->size; i++) {
        IrInstr *instr = lowerer->builder->shader->instrs[lanes[i] >> 2];
        if (!instr->name && instr->block)
            instr->name = ir_name(lowerer, variable);
    }
}

void bind_variable(Lowerer *lowerer, Variable *variable, Path *value)
{
    spend_steps(lowerer, STEPS_PER_LOWERED_NODE);
    if (lowerer->watcher)
        watch_variable(lowerer, variable, value);
    if (variable->is_written || (variable->modifiers & MODIFIER_OUT)) {
        variable->home = new_cells(lowerer, variable, variable->type);
        if (value)
            write_path(lowerer, variable->home, variable->type, read_as_it_is(lowerer, value, variable->type));
        return;
    }
    if (!value)
        value = NEW(lowerer->arena, Path);
    if (value->kind == PATH_NOWHERE)
        value->variable = variable;
    else if (value->kind == PATH_LANES && is_numeric(variable->type))
        name_lanes(lowerer, variable, value->lanes);
    variable->home = value;
}

const Path *parameter_path(Unit *unit, int parameter, const DataType *type)
{
    Arena *arena = &unit->job->scratch;
    Path *path = NEW(arena, Path);
    if (!type->has_objects) {
        *path = (Path){.kind = PATH_PARAMETER, .parameter = parameter};
        return path;
    }
    double *objects = NEW_ARRAY(arena, double, type->size);
    for (int i = 0; i < type->size; i++)
        objects[i] = unit->effect->parameters.items[parameter].first_object + i;
    *path = (Path){.kind = PATH_NUMBERS, .numbers = objects};
    return path;
}
