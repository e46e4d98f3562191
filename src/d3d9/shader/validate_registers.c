/* The rules about what registers hold: declarations, read ports, reads before writes, dependent reads and outputs. */
#include "d3d9/shader/validator.h"

static uint8_t *written(Validator *validator, RegisterKind kind, int index)
{
    if (!validator->written[kind])
        validator->written[kind] = NEW_ARRAY(validator->arena, uint8_t, REGISTER_INFO[kind].most);
    return &validator->written[kind][index];
}

static uint8_t *orders_of(Validator *validator, int temporary)
{
    while (validator->orders.count < 4 * (temporary + 1))
        LIST_PUSH(validator->arena, validator->orders, 0);
    return &validator->orders.items[4 * temporary];
}

static void need(Validator *validator, RegisterKind kind, int count)
{
    validator->needs.registers[kind] = MAX(validator->needs.registers[kind], count);
}

static const char *mask_letters(Validator *validator, int mask)
{
    char letters[4];
    size_t count = 0;
    for (int lane = 0; lane < 4; lane++)
        if (mask >> lane & 1)
            letters[count++] = "xyzw"[lane];
    return arena_string(validator->arena, letters, count);
}

/* ---- Declarations ---- */

static void declare_semantic(Validator *validator, const Instruction *instruction)
{
    const Declaration *declaration = &instruction->declaration;
    bool is_output = instruction->dest.kind == REG_OUTPUT;
    uint16_t *indices = &validator->semantics[is_output][declaration->usage];
    REQUIRE(validator, !(*indices >> declaration->usage_index & 1), "this semantic is already declared");
    *indices |= (uint16_t)(1 << declaration->usage_index);
    bool is_position = declaration->usage == EFG_USAGE_POSITION && declaration->usage_index == 0;
    if (is_output && is_position)
        validator->position_output = instruction->dest.index;
    if (is_output && (is_position || declaration->usage == EFG_USAGE_PSIZE))
        REQUIRE(validator, instruction->dest.mask == MASK_XYZW, "a position or point size must take a whole register");
    if (validator->profile == PROFILE_PS_3_0)
        REQUIRE(validator, !is_position, "a pixel shader cannot read POSITION0; vPos has the pixel's position");
}

static void declare(Validator *validator, const Instruction *instruction)
{
    const Operand *dest = &instruction->dest;
    uint8_t *lanes =
        dest->kind == REG_OUTPUT ? &validator->declared[dest->index] : written(validator, dest->kind, dest->index);
    bool can_share = profile_in(validator->profile, PS_3) || dest->kind == REG_OUTPUT;
    REQUIRE(validator, !(*lanes & (can_share ? dest->mask : MASK_XYZW)), "%s is already declared",
            validator_register(validator, dest->kind, dest->index));
    *lanes |= dest->mask;
    validator->has_declarations = true;

    if (dest->kind == REG_SAMPLER)
        validator->coordinates[dest->index] = instruction->declaration.texture == EFG_TEXTURE_2D ? MASK_XY : MASK_XYZ;
    else if (dest->kind == REG_MISC)
        REQUIRE(validator, dest->index == MISC_FACE || dest->mask <= MASK_XY, "vPos has only x and y");
    else if (!profile_in(validator->profile, PS_2))
        declare_semantic(validator, instruction);
    if (dest->kind == REG_INPUT && profile_in(validator->profile, VS_ALL))
        REQUIRE(validator, dest->mask == MASK_XYZW, "a vertex shader's input takes a whole register");
}

/* ---- Reads ---- */

/* The lanes of source `index` that are used, before its swizzle. */
static int lanes_used(const Validator *validator, const Instruction *instruction, int index)
{
    Opcode opcode = instruction->opcode;
    int mask = instruction->dest.mask;
    if (opcode_is(opcode, OPCODE_LANEWISE))
        return mask;
    if (takes_sampler(opcode))
        return validator->coordinates[instruction->sources[1].index] |
               (opcode == OP_TEXLD || opcode == OP_TEXLDD ? 0 : MASK_W);
    switch (opcode) {
    case OP_DP4:
    case OP_M4X4:
    case OP_M4X3:
        return MASK_XYZW;
    case OP_DP2ADD:
    case OP_BEM:
        return index == 2 ? MASK_X : MASK_XY;
    case OP_NRM:
        return MASK_XYZ | mask;
    case OP_CRS:
        return (mask & MASK_X ? MASK_Y | MASK_Z : 0) | (mask & MASK_Y ? MASK_X | MASK_Z : 0) |
               (mask & MASK_Z ? MASK_XY : 0);
    case OP_LIT:
        return (mask & MASK_Y ? MASK_X : 0) | (mask & MASK_Z ? MASK_XY | MASK_W : 0);
    case OP_DST:
        return mask & (index == 0 ? MASK_Y | MASK_Z : MASK_Y | MASK_W);
    case OP_SGN:
        return index == 0 ? mask : 0;
    default: /* what reads one lane has a swizzle that repeats it */
        return MASK_XYZ;
    }
}

static int swizzle_mask(int swizzle, int lanes)
{
    int mask = 0;
    if (swizzle == SWIZZLE_XYZW)
        return lanes;
    for (int lane = 0; lane < 4; lane++)
        mask |= (lanes >> lane & 1) << swizzle_lane(swizzle, lane);
    return mask;
}

static bool must_be_written(const Validator *validator, RegisterKind kind)
{
    if (kind == REG_INPUT) /* a Direct3D 8 vertex shader declares nothing */
        return validator->has_declarations || profile_in(validator->profile, MODEL_2_UP);
    if (kind == REG_TEXTURE)
        return validator->profile != PROFILE_PS_1_4;
    if (kind == REG_TEMP || kind == REG_ADDRESS || kind == REG_PREDICATE)
        return !validator->callers.count; /* a subroutine's writes come later in the text */
    return kind == REG_SAMPLER || kind == REG_MISC;
}

static void read_lanes(Validator *validator, RegisterKind kind, int index, int lanes)
{
    need(validator, kind, index + 1);
    if (!must_be_written(validator, kind))
        return;
    int missing = lanes & ~*written(validator, kind, index);
    bool is_declared =
        kind != REG_TEMP && kind != REG_ADDRESS && kind != REG_PREDICATE && !profile_in(validator->profile, PS_1);
    REQUIRE(validator, !missing, "%s.%s is read %s", validator_register(validator, kind, index),
            mask_letters(validator, missing), is_declared ? "but not declared" : "before it is written");
}

static void read_address(Validator *validator, const Operand *operand)
{
    if (operand->relative == REG_ADDRESS)
        read_lanes(validator, REG_ADDRESS, 0, 1 << operand->relative_lane);
    else if (operand->relative == REG_LOOP)
        REQUIRE(validator, validator->nesting.has_counter, "aL is used outside a loop");
}

static void check_read_ports(Validator *validator, const Instruction *instruction, int count)
{
    const Operand *sources = instruction->sources;
    uint8_t ports[REG_KIND_COUNT] = {0};
    for (int i = 0; i < count; i++) {
        bool is_new = true;
        for (int earlier = 0; earlier < i; earlier++)
            is_new &= !same_register(&sources[earlier], &sources[i]);
        int kind = sources[i].kind, limit = MAX(validator->limits->read_ports[kind], 1);
        ports[kind] += is_new;
        REQUIRE(validator, ports[kind] <= limit, "one instruction can read only %d of the %s", limit,
                REGISTER_INFO[kind].plural);
    }
}

/* Keeps count of how many dependent reads lead to each lane. A read is dependent if its coordinate is a temporary or
 * its destination has been used, and is then one deeper than anything that either held. */
static void follow_order(Validator *validator, const Instruction *instruction, int order)
{
    const Operand *dest = &instruction->dest;
    if (dest->kind != REG_TEMP || instruction->opcode == OP_TEXKILL)
        return;
    uint8_t *orders = orders_of(validator, dest->index);
    if (opcode_is(instruction->opcode, OPCODE_SAMPLES)) {
        for (int lane = 0; lane < 4; lane++)
            order = MAX(order, orders[lane]);
        order += instruction->sources[0].kind == REG_TEMP || *written(validator, REG_TEMP, dest->index);
        validator->needs.dependent_reads = MAX(validator->needs.dependent_reads, order);
    }
    for (int lane = 0; lane < 4; lane++)
        if (dest->mask >> lane & 1)
            orders[lane] = (uint8_t)MIN(order, UINT8_MAX);
}

static void read_sources(Validator *validator, const Instruction *instruction)
{
    int count = OPCODE_INFO[instruction->opcode].sources, order = 0;
    bool counts_order = profile_in(validator->profile, PS_2) && validator->limits->dependent_reads != UNLIMITED;
    for (int i = 0; i < count; i++) {
        const Operand *source = &instruction->sources[i];
        if (source->kind == REG_CONST && !source->relative) { /* it always holds a value */
            need(validator, REG_CONST, source->index + instruction_source_span(instruction, i));
            continue;
        }
        int lanes = source->kind == REG_SAMPLER ? MASK_XYZW
                                                : swizzle_mask(source->swizzle, lanes_used(validator, instruction, i));
        for (int row = 0; row < instruction_source_span(instruction, i); row++)
            read_lanes(validator, source->kind, source->index + row, source->relative ? 0 : lanes);
        read_address(validator, source);
        const uint8_t *orders = counts_order && source->kind == REG_TEMP ? orders_of(validator, source->index) : NULL;
        for (int lane = 0; orders && lane < 4; lane++)
            if (lanes >> lane & 1)
                order = MAX(order, orders[lane]);
    }
    if (count > 1 && instruction->opcode != OP_SINCOS_2)
        check_read_ports(validator, instruction, count);
    if (instruction->predicate.kind)
        read_lanes(validator, REG_PREDICATE, 0, swizzle_mask(instruction->predicate.swizzle, instruction->dest.mask));
    if (counts_order)
        follow_order(validator, instruction, order);
}

/* ---- Writes ---- */

static void write_dest(Validator *validator, const Instruction *instruction)
{
    const Operand *dest = &instruction->dest;
    uint8_t *lanes = written(validator, dest->kind, dest->index);
    read_address(validator, dest);
    if (dest->kind == REG_OUTPUT && !dest->relative)
        REQUIRE(validator, !(dest->mask & ~validator->declared[dest->index]), "o%d.%s is written but not declared",
                dest->index, mask_letters(validator, dest->mask & ~validator->declared[dest->index]));
    if ((dest->kind == REG_TARGET || dest->kind == REG_DEPTH) && profile_in(validator->profile, PS_2))
        REQUIRE(validator, !*lanes, "%s can be written only once",
                validator_register(validator, dest->kind, dest->index));
    if (instruction->opcode == OP_SINCOS_2)
        *lanes &= MASK_W;
    for (int i = 1; i < 3 && instruction->opcode == OP_SGN; i++)
        *written(validator, REG_TEMP, instruction->sources[i].index) = 0;
    *lanes |= dest->mask;
}

static void read_killed(Validator *validator, const Operand *dest)
{
    if (!profile_in(validator->profile, PS_11_13))
        read_lanes(validator, dest->kind, dest->index, profile_in(validator->profile, PS_14) ? MASK_XYZ : dest->mask);
}

void validate_registers(Validator *validator)
{
    const Instruction *instruction = validator->instruction;
    Opcode opcode = instruction->opcode;
    read_sources(validator, instruction);
    for (int i = 0; opcode == OP_PHASE && i < PS_1_REGISTERS; i++)
        *written(validator, REG_TEMP, i) &= MASK_XYZ;
    if (!opcode_is(opcode, OPCODE_WRITES))
        return;
    need(validator, instruction->dest.kind, instruction->dest.index + 1);
    if (opcode == OP_DCL)
        declare(validator, instruction);
    else if (opcode == OP_TEXKILL)
        read_killed(validator, &instruction->dest);
    else if (opcode == OP_TEXDEPTH)
        read_lanes(validator, REG_TEMP, instruction->dest.index, MASK_XY);
    else if (!opcode_is(opcode, OPCODE_DECLARES))
        write_dest(validator, instruction);
}

static void require_whole(Validator *validator, RegisterKind kind, int index)
{
    int missing = MASK_XYZW & ~*written(validator, kind, index);
    REQUIRE(validator, !missing, "%s.%s is never written", validator_register(validator, kind, index),
            mask_letters(validator, missing));
}

void validate_outputs(Validator *validator)
{
    if (profile_in(validator->profile, PS_1)) {
        require_whole(validator, REG_TEMP, 0);
    } else if (profile_in(validator->profile, PS_2)) {
        for (int i = 0; i < MAX(validator->needs.registers[REG_TARGET], 1); i++)
            require_whole(validator, REG_TARGET, i);
    } else if (profile_in(validator->profile, PS_3)) {
        REQUIRE(validator, *written(validator, REG_TARGET, 0), "oC0 is never written");
    } else if (!profile_in(validator->profile, VS_3)) {
        require_whole(validator, REG_RASTER, RASTER_POSITION);
        for (int i = 0; i < validator->needs.registers[REG_COORD_OUT]; i++) {
            int mask = *written(validator, REG_COORD_OUT, i);
            REQUIRE(validator, !(mask & (mask + 1)), "what is written of oT%d must be .x, .xy, .xyz or .xyzw", i);
        }
    } else if (validator->position_output >= 0) {
        require_whole(validator, REG_OUTPUT, validator->position_output);
    }
}
