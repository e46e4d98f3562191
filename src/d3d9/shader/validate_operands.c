/* The rules about one instruction's masks, swizzles, modifiers and aliasing, for every version but ps_1_x. */
#include "d3d9/shader/validator.h"

static bool has_abs(const Operand *source)
{
    return source->modifier == MODIFIER_ABS || source->modifier == MODIFIER_ABS_NEGATE;
}

static bool is_plain(const Operand *source)
{
    return source->modifier == MODIFIER_NONE && source->swizzle == SWIZZLE_XYZW;
}

static bool is_ps_2_0_swizzle(int swizzle)
{
    return swizzle == SWIZZLE_XYZW || swizzle_repeats(swizzle) || swizzle == SWIZZLE(1, 2, 0, 3) ||
           swizzle == SWIZZLE(2, 0, 1, 3) || swizzle == SWIZZLE(3, 2, 1, 0);
}

static bool reads_one_lane(const Instruction *instruction, int index)
{
    Opcode opcode = instruction->opcode;
    if (opcode_is(opcode, OPCODE_FLOW))
        return opcode_is(opcode, OPCODE_COMPARES) || instruction->sources[index].kind == REG_PREDICATE;
    return opcode_is(opcode, OPCODE_SCALAR) || (opcode == OP_DP2ADD && index == 2) ||
           ((opcode == OP_SINCOS || opcode == OP_SINCOS_2) && index == 0);
}

static void check_sources(Validator *validator, const Instruction *instruction)
{
    const char *profile = PROFILE_INFO[validator->profile].spelling;
    const Operand *constant = NULL;
    int constants = 0;
    for (int i = 0; i < OPCODE_INFO[instruction->opcode].sources; i++) {
        const Operand *source = &instruction->sources[i];
        REQUIRE(validator, validator->limits->any_swizzle || is_ps_2_0_swizzle(source->swizzle),
                "%s has only the swizzles .xyzw, .yzxw, .zxyw, .wzyx and those of one lane", profile);
        REQUIRE(validator, validator->limits->abs_modifier || !has_abs(source), "%s has no _abs", profile);
        REQUIRE(validator,
                swizzle_repeats(source->swizzle) || source->kind == REG_MISC || !reads_one_lane(instruction, i),
                "source %d of %s must name one lane", i + 1, validator_opcode(validator));
        if (source->kind != REG_CONST)
            continue;
        REQUIRE(validator, !source->relative || profile_in(validator->profile, VS_ALL),
                "a pixel shader cannot address constants relatively");
        REQUIRE(validator, !constant || has_abs(constant) == has_abs(source),
                "the constants of one instruction must all have _abs, or none");
        REQUIRE(validator,
                ++constants <= 2 || !profile_in(validator->profile, VS_2 | PS_2) || instruction->opcode == OP_SINCOS_2,
                "in shader model 2, at most two operands of an instruction are constants");
        constant = source;
    }
}

static void check_result_modifiers(Validator *validator, const Instruction *instruction)
{
    Opcode opcode = instruction->opcode;
    if (instruction->saturate) {
        REQUIRE(validator, validator->limits->saturate, "%s has no _sat", PROFILE_INFO[validator->profile].spelling);
        REQUIRE(validator,
                !opcode_is(opcode, OPCODE_TEXTURE | OPCODE_DECLARES) && opcode != OP_FRC && opcode != OP_SINCOS &&
                    opcode != OP_SINCOS_2,
                "%s cannot have _sat", validator_opcode(validator));
    }
    REQUIRE(validator, !(instruction->partial || instruction->centroid) || profile_in(validator->profile, PS_ALL),
            "a vertex shader has no _pp or _centroid");
    if (instruction->predicate.kind) {
        int swizzle = instruction->predicate.swizzle;
        REQUIRE(validator, swizzle_repeats(swizzle) || (swizzle == SWIZZLE_XYZW && opcode != OP_SINCOS_2),
                "this predicate must name one lane, or have no swizzle");
    }
}

static void check_dest(Validator *validator, const Instruction *instruction)
{
    const Operand *dest = &instruction->dest, *source = &instruction->sources[0];
    bool is_move = instruction->opcode == OP_MOV;
    if (dest->kind == REG_ADDRESS && is_move)
        REQUIRE(validator, validator->profile == PROFILE_VS_1_1 && dest->mask == MASK_X,
                "mov writes only a0.x, and only in vs_1_1; later versions have mova");
    if (dest->kind == REG_OUTPUT)
        REQUIRE(validator, dest->relative != REG_ADDRESS, "only aL can address an output");
    if ((dest->kind == REG_RASTER && dest->index != RASTER_POSITION) || dest->kind == REG_DEPTH)
        REQUIRE(validator, dest->mask == MASK_XYZW, "%s is one number, and takes no mask",
                validator_register(validator, dest->kind, dest->index));
    if (dest->kind == REG_DEPTH && is_move)
        REQUIRE(validator, swizzle_repeats(source->swizzle), "what is moved to oDepth must name one lane");
    if ((dest->kind == REG_TARGET || dest->kind == REG_DEPTH) && profile_in(validator->profile, PS_2)) {
        REQUIRE(validator, is_move && !source->modifier && !instruction->saturate && !instruction->predicate.kind,
                "before ps_3_0, only a mov with no modifier can write an output");
        REQUIRE(validator, dest->kind == REG_DEPTH || (dest->mask == MASK_XYZW && is_plain(source)),
                "before ps_3_0, a colour is written whole, with no swizzle");
        REQUIRE(validator, !validator->nesting.varying,
                "before ps_3_0, an output cannot be written in dynamic flow control");
    }
}

static void check_texture(Validator *validator, const Instruction *instruction)
{
    const char *name = validator_opcode(validator);
    const Operand *dest = &instruction->dest, *coordinate = &instruction->sources[0];
    bool is_model_2 = profile_in(validator->profile, PS_2);
    if (instruction->opcode == OP_TEXKILL) {
        REQUIRE(validator, dest->kind == REG_TEMP || dest->kind == (is_model_2 ? REG_TEXTURE : REG_INPUT),
                "texkill takes a temporary register or a texture coordinate");
        REQUIRE(validator, dest->mask == MASK_XYZW, "texkill takes no mask");
        return;
    }
    REQUIRE(validator, !instruction->sources[1].modifier, "a sampler takes no modifier");
    REQUIRE(validator, !coordinate->modifier, "the coordinate of %s takes no modifier", name);
    if (!is_model_2)
        return;
    REQUIRE(validator, coordinate->kind == REG_TEMP || coordinate->kind == REG_TEXTURE,
            "before ps_3_0, the coordinate of %s is an r# or t#", name);
    if (instruction->opcode == OP_TEXLDD)
        return;
    REQUIRE(validator, dest->mask == MASK_XYZW, "before ps_3_0, %s writes a whole temporary register", name);
    REQUIRE(validator, is_plain(&instruction->sources[1]) && (is_plain(coordinate) || validator->limits->any_swizzle),
            "%s takes no swizzle in %s", name, PROFILE_INFO[validator->profile].spelling);
}

/* A macro stands for several instructions, which write its destination before they have read all of its sources. */
static void require_apart(Validator *validator, const Instruction *instruction, int index)
{
    const Operand *dest = &instruction->dest, *source = &instruction->sources[index];
    int row = dest->index - source->index;
    REQUIRE(validator, dest->kind != source->kind || row < 0 || row >= instruction_source_span(instruction, index),
            "the destination of %s cannot be its source %d", validator_opcode(validator), index + 1);
}

static void require_temporary(Validator *validator, const Instruction *instruction)
{
    REQUIRE(validator, instruction->dest.kind == REG_TEMP, "%s writes only a temporary register",
            validator_opcode(validator));
}

static void check_matrix(Validator *validator, const Instruction *instruction)
{
    int rows = instruction_source_span(instruction, 1);
    REQUIRE(validator, instruction->dest.mask == (1 << rows) - 1, "%s needs the mask .%.*s",
            validator_opcode(validator), rows, "xyzw");
    REQUIRE(validator, is_plain(&instruction->sources[1]), "a matrix takes no swizzle or modifier");
    require_apart(validator, instruction, 0);
    require_apart(validator, instruction, 1);
}

static void require_two_of(Validator *validator, const Instruction *instruction, RegisterKind kind)
{
    const Operand *sources = instruction->sources;
    REQUIRE(validator,
            sources[1].kind == kind && sources[2].kind == kind && sources[1].index != sources[2].index &&
                is_plain(&sources[1]) && is_plain(&sources[2]),
            "%s ends with two different %s, with no swizzle or modifier", validator_opcode(validator),
            REGISTER_INFO[kind].plural);
}

static void check_macro(Validator *validator, const Instruction *instruction)
{
    const Operand *sources = instruction->sources;
    int mask = instruction->dest.mask;
    switch (instruction->opcode) {
    case OP_CRS:
        REQUIRE(validator, mask <= MASK_XYZ, "crs cannot write w");
        REQUIRE(validator, sources[0].swizzle == SWIZZLE_XYZW && sources[1].swizzle == SWIZZLE_XYZW,
                "crs takes no swizzle");
        require_temporary(validator, instruction);
        require_apart(validator, instruction, 0);
        require_apart(validator, instruction, 1);
        break;
    case OP_NRM:
        require_temporary(validator, instruction);
        require_apart(validator, instruction, 0);
        break;
    case OP_POW:
        require_temporary(validator, instruction);
        require_apart(validator, instruction, 1);
        break;
    case OP_LRP:
        if (!profile_in(validator->profile, PS_3))
            require_temporary(validator, instruction);
        require_apart(validator, instruction, 0);
        require_apart(validator, instruction, 2);
        break;
    case OP_SINCOS:
    case OP_SINCOS_2:
        REQUIRE(validator, mask <= MASK_XY, "sincos writes only x and y");
        require_temporary(validator, instruction);
        require_apart(validator, instruction, 0);
        if (instruction->opcode == OP_SINCOS_2)
            require_two_of(validator, instruction, REG_CONST);
        break;
    case OP_SGN:
        require_two_of(validator, instruction, REG_TEMP);
        REQUIRE(validator, !same_register(&sources[0], &sources[1]) && !same_register(&sources[0], &sources[2]),
                "sgn cannot work in its own source");
        break;
    case OP_FRC:
        REQUIRE(validator, validator->profile != PROFILE_VS_1_1 || mask == MASK_Y || mask == MASK_XY,
                "in vs_1_1, frc writes .y or .xy");
        break;
    default:
        if (opcode_is(instruction->opcode, OPCODE_MATRIX))
            check_matrix(validator, instruction);
    }
}

/* Any integer register that a shader defines is a loop's count, start and step. */
static void check_loop_control(Validator *validator, const int32_t *control)
{
    REQUIRE(validator, control[0] >= 0 && control[0] <= UINT8_MAX && control[1] >= 0 && control[1] <= UINT8_MAX,
            "a loop's count and start are 0 to 255");
    REQUIRE(validator, control[2] >= INT8_MIN && control[2] <= INT8_MAX, "a loop's step is -128 to 127");
}

void validate_operands(Validator *validator)
{
    const Instruction *instruction = validator->instruction;
    Opcode opcode = instruction->opcode;
    check_sources(validator, instruction);
    check_result_modifiers(validator, instruction);
    if (opcode == OP_DEFI)
        check_loop_control(validator, instruction->wholes);
    if (opcode_is(opcode, OPCODE_DECLARES)) {
        REQUIRE(validator, opcode == OP_DCL || instruction->dest.mask == MASK_XYZW, "%s takes no mask",
                validator_opcode(validator));
        return;
    }
    check_dest(validator, instruction);
    if (opcode_is(opcode, OPCODE_TEXTURE))
        check_texture(validator, instruction);
    else
        check_macro(validator, instruction);
}
