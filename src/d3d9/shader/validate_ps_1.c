/* The rules of ps_1_1 to ps_1_4: a fixed run of texture instructions, then arithmetic in two paired pipes. */
#include "d3d9/shader/validator.h"

enum { MOST_COMPARES = 3, MOST_DOT_PRODUCTS = 4, MOST_DIVIDES_BY_Z = 2, DEPTH_REGISTER = 5 };

static bool is_1_4(const Validator *validator)
{
    return validator->profile == PROFILE_PS_1_4;
}

static bool has_phase(const BytecodeProgram *program)
{
    for (int i = 0; i < program->instructions.count; i++)
        if (program->instructions.items[i].opcode == OP_PHASE)
            return true;
    return false;
}

/* ---- Texture instructions before ps_1_4 ---- */

/* How many pads must come just before. */
static int pads_needed(Opcode opcode)
{
    if (opcode == OP_TEXM3X2TEX || opcode == OP_TEXM3X2DEPTH)
        return 1;
    bool ends_3x3 =
        opcode == OP_TEXM3X3 || opcode == OP_TEXM3X3TEX || opcode == OP_TEXM3X3SPEC || opcode == OP_TEXM3X3VSPEC;
    return ends_3x3 ? 2 : 0;
}

static void check_matrix_run(Validator *validator, const Instruction *instruction)
{
    Opcode opcode = instruction->opcode;
    int pads = validator->ps_1.pads;
    bool is_pad = opcode == OP_TEXM3X2PAD || opcode == OP_TEXM3X3PAD;
    bool is_3x2 = opcode == OP_TEXM3X2PAD || pads_needed(opcode) == 1;
    bool fits = is_pad ? pads < (is_3x2 ? 1 : 2) : pads == pads_needed(opcode);
    if (fits && pads) {
        const Instruction *before = instruction - 1;
        fits = is_3x2 == (before->opcode == OP_TEXM3X2PAD) && instruction->dest.index == before->dest.index + 1 &&
               same_register(&instruction->sources[0], &before->sources[0]);
    }
    REQUIRE(validator, fits,
            "texm3x2 takes one pad and texm3x3 two, just before it, on consecutive stages and with the same source");
    validator->ps_1.pads = is_pad ? pads + 1 : 0;
}

static void check_stage_source(Validator *validator, const Instruction *instruction)
{
    Opcode opcode = instruction->opcode;
    const Operand *source = &instruction->sources[0];
    bool is_bump = opcode == OP_TEXBEM || opcode == OP_TEXBEML;
    bool can_expand = !is_bump && opcode != OP_TEXREG2AR && opcode != OP_TEXREG2GB;
    REQUIRE(validator, source->kind == REG_TEXTURE && source->index < instruction->dest.index,
            "the source of %s is the t# of an earlier stage", validator_opcode(validator));
    REQUIRE(validator, source->swizzle == SWIZZLE_XYZW, "the source of %s takes no swizzle",
            validator_opcode(validator));
    REQUIRE(validator, !source->modifier || (can_expand && source->modifier == MODIFIER_SIGN),
            "the source of %s takes no modifier%s", validator_opcode(validator), can_expand ? " but _bx2" : "");
    if (is_bump && validator->profile == PROFILE_PS_1_1)
        validator->ps_1.spent |= (uint8_t)(1 << source->index);
    if (opcode == OP_TEXM3X3SPEC)
        REQUIRE(validator, instruction->sources[1].kind == REG_CONST, "the eye ray of texm3x3spec is a constant");
}

static void check_stage(Validator *validator, const Instruction *instruction)
{
    Opcode opcode = instruction->opcode;
    Ps1State *state = &validator->ps_1;
    REQUIRE(validator, instruction->dest.index >= state->last_stage, "texture stages are used once each, in order");
    REQUIRE(validator, instruction->dest.mask == MASK_XYZW, "%s takes no mask", validator_opcode(validator));
    state->last_stage = instruction->dest.index + 1;
    state->arithmetic_slots += opcode == OP_TEXBEML;
    if (OPCODE_INFO[opcode].sources)
        check_stage_source(validator, instruction);
    if (opcode == OP_TEXM3X2PAD || opcode == OP_TEXM3X3PAD || opcode == OP_TEXM3X2DEPTH)
        state->spent |= (uint8_t)(1 << instruction->dest.index);
}

/* ---- Texture instructions of ps_1_4 ---- */

static void check_coordinate(Validator *validator, const Instruction *instruction)
{
    Ps1State *state = &validator->ps_1;
    const Operand *source = &instruction->sources[0];
    int third = swizzle_lane(source->swizzle, 2);
    REQUIRE(validator, (source->swizzle & 15) == SWIZZLE(0, 1, 0, 0) && third >= 2,
            "a coordinate is read as .xyz or .xyw");
    if (source->kind == REG_TEXTURE) {
        uint8_t *selector = &state->selectors[source->index];
        REQUIRE(validator, !*selector || *selector == third, "t%d is read both as .xyz and as .xyw", source->index);
        *selector = (uint8_t)third;
        REQUIRE(validator, !source->modifier || (source->modifier == MODIFIER_DIVIDE_W && third == 3),
                "the one modifier of a t# is _dw, with .xyw");
        return;
    }
    REQUIRE(validator, source->kind == REG_TEMP && instruction->opcode == OP_TEXLD_14 && !state->before_phase,
            "the source of %s is a t#, or for texld after phase an r#", validator_opcode(validator));
    REQUIRE(validator, third == 2 && (!source->modifier || source->modifier == MODIFIER_DIVIDE_Z),
            "an r# is read as .xyz, with no modifier but _dz");
    state->divides_by_z += source->modifier == MODIFIER_DIVIDE_Z;
    REQUIRE(validator, state->divides_by_z <= MOST_DIVIDES_BY_Z, "_dz can be used only twice");
}

static void check_texture_1_4(Validator *validator, const Instruction *instruction)
{
    Opcode opcode = instruction->opcode;
    Ps1State *state = &validator->ps_1;
    const Operand *dest = &instruction->dest;
    int mask = opcode != OP_TEXCRD ? MASK_XYZW : instruction->sources[0].modifier ? MASK_XY : MASK_XYZ;
    REQUIRE(validator, dest->mask == mask, "this %s needs %s", validator_opcode(validator),
            mask == MASK_XYZW ? "no mask"
            : mask == MASK_XY ? "the mask .rg"
                              : "the mask .rgb");
    if (opcode == OP_TEXKILL) {
        REQUIRE(validator, dest->kind == REG_TEMP || dest->kind == REG_TEXTURE, "texkill takes an r# or a t#");
    } else if (opcode == OP_TEXDEPTH) {
        REQUIRE(validator, dest->index == DEPTH_REGISTER && !state->before_phase, "texdepth takes r5, after phase");
        state->spent |= 1 << DEPTH_REGISTER;
    } else {
        REQUIRE(validator, !(state->stages >> dest->index & 1), "r%d is loaded twice in one phase", dest->index);
        state->stages |= (uint8_t)(1 << dest->index);
        check_coordinate(validator, instruction);
    }
}

/* ---- Arithmetic ---- */

static void check_source(Validator *validator, const Instruction *instruction, const Operand *source)
{
    Modifier modifier = source->modifier;
    int swizzle = source->swizzle;
    REQUIRE(validator, modifier != MODIFIER_DIVIDE_Z && modifier != MODIFIER_DIVIDE_W,
            "_dz and _dw are for texld and texcrd");
    REQUIRE(validator,
            source->kind != (is_1_4(validator) ? REG_TEMP : REG_TEXTURE) ||
                !(validator->ps_1.spent >> source->index & 1),
            "%s has been used up by a texture instruction", validator_register(validator, source->kind, source->index));
    if (is_1_4(validator)) {
        REQUIRE(validator, swizzle == SWIZZLE_XYZW || swizzle_repeats(swizzle), "ps_1_4 swizzles to one lane alone");
        REQUIRE(validator, source->kind != REG_TEXTURE, "in ps_1_4, only texture instructions read t#");
        REQUIRE(validator, source->kind != REG_INPUT || !validator->ps_1.before_phase,
                "v# cannot be read before phase");
        REQUIRE(validator, source->kind != REG_CONST || !modifier, "in ps_1_4, a constant takes no modifier");
        return;
    }
    REQUIRE(validator, modifier != MODIFIER_DOUBLE && modifier != MODIFIER_DOUBLE_NEGATE,
            "only ps_1_4 has _x2 on a source");
    REQUIRE(validator,
            swizzle == SWIZZLE_XYZW || swizzle == SWIZZLE_REPEAT(3) ||
                (swizzle == SWIZZLE_REPEAT(2) && instruction->dest.mask == MASK_W),
            "before ps_1_4 the swizzles are .a, and .b when only .a is written");
}

static void check_pairing(Validator *validator, const Instruction *instruction)
{
    if (!validator->ps_1.had_arithmetic) {
        validator_refuse(validator, "there is no arithmetic instruction before this one to pair with");
        return;
    }
    const Instruction *first = instruction - 1;
    int masks[] = {first->dest.mask, instruction->dest.mask};
    REQUIRE(validator, !first->coissue, "only two instructions can be paired");
    REQUIRE(validator, (masks[0] == MASK_W && masks[1] <= MASK_XYZ) || (masks[1] == MASK_W && masks[0] <= MASK_XYZ),
            "of a pair, one instruction writes colour alone and the other alpha alone");
    for (const Instruction *half = first; half <= instruction; half++)
        REQUIRE(validator, half->opcode != OP_DP4 && half->opcode != OP_BEM, "%s cannot be paired",
                OPCODE_INFO[half->opcode].spelling);
}

static void check_before_1_4(Validator *validator, const Instruction *instruction)
{
    Opcode opcode = instruction->opcode;
    Ps1State *state = &validator->ps_1;
    const Operand *dest = &instruction->dest, *sources = instruction->sources;
    REQUIRE(validator, dest->mask == MASK_XYZW || dest->mask == MASK_XYZ || (dest->mask == MASK_W && opcode != OP_DP3),
            "before ps_1_4 the masks are .rgb, and but for dp3 .a");
    REQUIRE(validator, instruction->shift >= -1 && instruction->shift <= 2,
            "before ps_1_4 the scales are _d2, _x2 and _x4");
    if (opcode == OP_CND)
        REQUIRE(validator,
                sources[0].kind == REG_TEMP && sources[0].index == 0 && sources[0].swizzle == SWIZZLE_REPEAT(3),
                "before ps_1_4, cnd tests r0.a");
    for (int i = 0; opcode == OP_CMP && i < OPCODE_INFO[opcode].sources; i++)
        REQUIRE(validator, !same_register(dest, &sources[i]), "before ps_1_4, cmp cannot write one of its sources");
    state->compares += opcode == OP_CMP;
    state->dot_products += opcode == OP_DP4;
    state->arithmetic_slots += opcode == OP_CMP || opcode == OP_DP4;
    REQUIRE(validator, state->compares <= MOST_COMPARES && state->dot_products <= MOST_DOT_PRODUCTS,
            "before ps_1_4, a shader has at most three cmp and four dp4");
    if (dest->kind == REG_TEXTURE)
        state->spent &= (uint8_t) ~(1 << dest->index);
}

static void check_arithmetic(Validator *validator, const Instruction *instruction)
{
    Ps1State *state = &validator->ps_1;
    for (int i = 0; i < OPCODE_INFO[instruction->opcode].sources; i++)
        check_source(validator, instruction, &instruction->sources[i]);
    if (instruction->coissue)
        check_pairing(validator, instruction);
    if (!is_1_4(validator))
        check_before_1_4(validator, instruction);
    if (instruction->opcode == OP_BEM) {
        REQUIRE(validator, state->before_phase && instruction->dest.mask == MASK_XY && ++state->bumps == 1,
                "bem is used once, before phase, with the mask .rg");
        state->arithmetic_slots++;
    }
    state->arithmetic_slots += !instruction->coissue;
    state->had_arithmetic = true;
}

static void check_texture(Validator *validator, const Instruction *instruction)
{
    REQUIRE(validator, !validator->ps_1.had_arithmetic, "texture instructions come before the arithmetic");
    REQUIRE(validator, !instruction->coissue && !instruction->saturate && !instruction->shift,
            "a texture instruction is not paired, scaled or saturated");
    validator->ps_1.texture_slots++;
    if (is_1_4(validator))
        check_texture_1_4(validator, instruction);
    else
        check_stage(validator, instruction);
}

void validate_ps_1(Validator *validator)
{
    const Instruction *instruction = validator->instruction;
    Opcode opcode = instruction->opcode;
    Ps1State *state = &validator->ps_1;
    if (instruction == validator->program->instructions.items)
        state->before_phase = has_phase(validator->program);
    REQUIRE(validator, !instruction->partial && !instruction->centroid, "ps_1_x has no _pp or _centroid");
    check_matrix_run(validator, instruction);

    if (opcode == OP_PHASE) {
        REQUIRE(validator, state->before_phase, "a shader has one phase marker");
        state->before_phase = state->had_arithmetic = false;
        state->texture_slots = state->arithmetic_slots = state->stages = 0;
    } else if (opcode_is(opcode, OPCODE_TEXTURE)) {
        check_texture(validator, instruction);
    } else if (opcode != OP_DEF && opcode != OP_NOP) {
        check_arithmetic(validator, instruction);
    }
    validator->needs.texture_slots = MAX(validator->needs.texture_slots, state->texture_slots);
    validator->needs.arithmetic_slots = MAX(validator->needs.arithmetic_slots, state->arithmetic_slots);
}
