/* What a program must be before it means anything. Every program that is decoded or assembled passes this check, so
 * the lifter and the other rules take it for granted. */
#include "d3d9/shader/disassemble.h"
#include "d3d9/shader/spelling.h"
#include "d3d9/shader/validate.h"

#define KIND(name) (1U << REG_##name)

enum {
    VALUES = KIND(TEMP) | KIND(INPUT) | KIND(CONST) | KIND(TEXTURE) | KIND(MISC),
    OUTPUTS = KIND(RASTER) | KIND(COLOR_OUT) | KIND(COORD_OUT) | KIND(OUTPUT) | KIND(TARGET) | KIND(DEPTH),
    DECLARED = KIND(INPUT) | KIND(TEXTURE) | KIND(MISC) | KIND(OUTPUT) | KIND(SAMPLER),
    CONDITIONS = KIND(BOOL) | KIND(PREDICATE)
};

enum {
    PLAIN_MODIFIERS = 1 << MODIFIER_NONE | 1 << MODIFIER_NEGATE | 1 << MODIFIER_ABS | 1 << MODIFIER_ABS_NEGATE,
    PS_1_MODIFIERS = (1 << MODIFIER_ABS) - 1,
    CONDITION_MODIFIERS = 1 << MODIFIER_NONE | 1 << MODIFIER_NOT
};

typedef struct Form {
    Arena *arena;
    Profile profile;
    int counts[REG_KIND_COUNT]; /* how many registers of each kind can be named */
    const char *fault;

    Opcode blocks[MAX_BLOCK_DEPTH]; /* what opened each; OP_ELSE once an if has had one */
    int depth, loops;
    bool returned;
    uint8_t *labels; /* LABEL_CALLED or LABEL_PLACED; made when first needed */
    int missing_labels;
} Form;

enum { LABEL_CALLED = 1, LABEL_PLACED };

static void fail(Form *form, const char *text)
{
    if (!form->fault)
        form->fault = text;
}

/* `format` takes the register, then the instruction's spelling. */
static void fail_on(Form *form, const Instruction *instruction, const Operand *operand, const char *format)
{
    Buffer name = {.arena = form->arena};
    register_list(&name, operand->kind, operand->index);
    fail(form, arena_format(form->arena, format, buffer_string(&name), OPCODE_INFO[instruction->opcode].spelling));
}

/* ---- Operands ---- */

static uint32_t dest_kinds(Opcode opcode, Profile profile)
{
    switch (opcode) {
    case OP_DCL:
        return DECLARED;
    case OP_DEF:
        return KIND(CONST);
    case OP_DEFI:
        return KIND(INT);
    case OP_DEFB:
        return KIND(BOOL);
    case OP_MOVA:
        return KIND(ADDRESS);
    case OP_SETP:
        return KIND(PREDICATE);
    case OP_TEXKILL:
        return profile_in(profile, PS_11_13) ? KIND(TEXTURE) : VALUES;
    default:
        if (profile_in(profile, PS_11_13))
            return opcode_is(opcode, OPCODE_TEXTURE) ? KIND(TEXTURE) : KIND(TEMP) | KIND(TEXTURE);
        return KIND(TEMP) | OUTPUTS | (opcode == OP_MOV ? KIND(ADDRESS) : 0);
    }
}

static uint32_t source_kinds(Opcode opcode, int index)
{
    if (!opcode_is(opcode, OPCODE_FLOW))
        return index == 1 && takes_sampler(opcode) ? KIND(SAMPLER) : VALUES;
    switch (opcode) {
    case OP_CALL:
    case OP_CALLNZ:
    case OP_LABEL:
        return index == 0 ? KIND(LABEL) : CONDITIONS;
    case OP_LOOP:
        return index == 0 ? KIND(LOOP) : KIND(INT);
    case OP_REP:
        return KIND(INT);
    case OP_IF:
    case OP_BREAKP:
        return CONDITIONS;
    default:
        return VALUES;
    }
}

static bool can_be_relative(const Form *form, const Operand *operand)
{
    if (!form->counts[operand->relative])
        return false;
    if (operand->kind == REG_CONST)
        return true;
    return (operand->kind == REG_INPUT || operand->kind == REG_OUTPUT) && profile_in(form->profile, VS_3 | PS_3);
}

static inline void check_register(Form *form, const Instruction *instruction, const Operand *operand, uint32_t kinds,
                                  int span)
{
    if (operand->index + span > form->counts[operand->kind])
        fail_on(form, instruction, operand, "%s of this %s is beyond the registers of the version");
    else if (!(kinds >> operand->kind & 1))
        fail_on(form, instruction, operand, "%s cannot be this operand of %s");
    else if (operand->relative && (!can_be_relative(form, operand) || opcode_is(instruction->opcode, OPCODE_DECLARES)))
        fail_on(form, instruction, operand, "%s of this %s cannot be addressed relatively");
}

static inline void check_source(Form *form, const Instruction *instruction, const Operand *source, uint32_t kinds,
                                int span)
{
    check_register(form, instruction, source, kinds, span);
    int modifiers = kinds & CONDITIONS                ? CONDITION_MODIFIERS
                    : profile_in(form->profile, PS_1) ? PS_1_MODIFIERS
                                                      : PLAIN_MODIFIERS;
    if (!(modifiers >> source->modifier & 1))
        fail_on(form, instruction, source, "%s of this %s has a modifier that the version lacks");
}

static void check_operands(Form *form, const Instruction *instruction)
{
    Opcode opcode = instruction->opcode;
    const OpcodeInfo *info = &OPCODE_INFO[opcode];
    if (!profile_in(form->profile, info->profiles))
        fail(form, arena_format(form->arena, "%s has no %s", PROFILE_INFO[form->profile].spelling, info->spelling));
    if (info->flags & OPCODE_WRITES) {
        check_register(form, instruction, &instruction->dest, dest_kinds(opcode, form->profile), 1);
        if (!instruction->dest.mask)
            fail_on(form, instruction, &instruction->dest, "%s of this %s has an empty mask");
    }
    for (int i = 0; i < info->sources; i++)
        check_source(form, instruction, &instruction->sources[i], source_kinds(opcode, i),
                     instruction_source_span(instruction, i));
    if (instruction->predicate.kind) {
        check_source(form, instruction, &instruction->predicate, KIND(PREDICATE), 1);
        if ((info->flags & (OPCODE_WRITES | OPCODE_DECLARES)) != OPCODE_WRITES)
            fail(form, "only arithmetic and texture instructions can be predicated");
    }
    if ((info->flags & OPCODE_COMPARES) && (!instruction->comparison || instruction->comparison > COMPARE_LE))
        fail(form, "this instruction needs one of the comparisons _gt, _eq, _ge, _lt, _ne and _le");
    if ((instruction->coissue || instruction->shift) && !profile_in(form->profile, PS_1))
        fail(form, "only ps_1_x can pair instructions or scale their results");
    if (instruction->shift > LARGEST_SHIFT || instruction->shift < -LARGEST_SHIFT)
        fail(form, "a result can be scaled by 8 at most");
}

/* ---- Blocks and subroutines ---- */

static void open_block(Form *form, Opcode opener)
{
    if (form->depth == MAX_BLOCK_DEPTH) {
        fail(form, arena_format(form->arena, "blocks pass the limit of %d deep", MAX_BLOCK_DEPTH));
        return;
    }
    form->blocks[form->depth++] = opener;
    form->loops += opener == OP_LOOP || opener == OP_REP;
}

static void close_block(Form *form, Opcode opener, const char *fault)
{
    if (!form->depth || form->blocks[form->depth - 1] != opener) {
        fail(form, fault);
        return;
    }
    form->depth--;
    form->loops -= opener == OP_LOOP || opener == OP_REP;
}

static void note_label(Form *form, int index, uint8_t use)
{
    if (!form->labels)
        form->labels = NEW_ARRAY(form->arena, uint8_t, REGISTER_INFO[REG_LABEL].most);
    if (form->labels[index] == LABEL_PLACED)
        fail(form, use == LABEL_CALLED ? "a call must come before its label" : "this label is already in use");
    form->missing_labels += (use == LABEL_CALLED) - (form->labels[index] == LABEL_CALLED);
    form->labels[index] = use;
}

static void check_flow(Form *form, const Instruction *instruction)
{
    switch (instruction->opcode) {
    case OP_IF:
    case OP_IFC:
        open_block(form, OP_IF);
        break;
    case OP_LOOP:
    case OP_REP:
        open_block(form, instruction->opcode);
        break;
    case OP_ELSE:
        close_block(form, OP_IF, "this else has no if");
        open_block(form, OP_ELSE);
        break;
    case OP_ENDIF:
        close_block(form, form->depth && form->blocks[form->depth - 1] == OP_ELSE ? OP_ELSE : OP_IF,
                    "this endif has no if");
        break;
    case OP_ENDLOOP:
        close_block(form, OP_LOOP, "this endloop has no loop");
        break;
    case OP_ENDREP:
        close_block(form, OP_REP, "this endrep has no rep");
        break;
    case OP_CALL:
    case OP_CALLNZ:
        note_label(form, instruction->sources[0].index, LABEL_CALLED);
        break;
    case OP_LABEL:
        note_label(form, instruction->sources[0].index, LABEL_PLACED);
        break;
    case OP_RET:
        if (form->depth)
            fail(form, "ret cannot stand inside a block");
        break;
    default:
        if (!form->loops)
            fail(form, "a break must stand inside a loop or rep");
    }
}

static void check_instruction(Form *form, const Instruction *instruction)
{
    check_operands(form, instruction);
    if (form->returned != (instruction->opcode == OP_LABEL))
        fail(form, form->returned ? "only a label can follow ret" : "a label must follow ret");
    form->returned = instruction->opcode == OP_RET;
    if (!form->fault && opcode_is(instruction->opcode, OPCODE_FLOW))
        check_flow(form, instruction);
}

Verdict program_check_form(Arena *arena, const BytecodeProgram *program)
{
    Form form = {.arena = arena, .profile = program->profile};
    const Limits *limits = version_limits(program->profile);
    for (RegisterKind kind = REG_TEMP; kind < REG_KIND_COUNT; kind++)
        if (limits->registers[kind])
            form.counts[kind] = profile_in(form.profile, PS_1) ? limits->registers[kind] : REGISTER_INFO[kind].most;

    for (int i = 0; i < program->instructions.count; i++) {
        check_instruction(&form, &program->instructions.items[i]);
        if (form.fault)
            return (Verdict){VERDICT_ILLEGAL, form.fault, .instruction = i, .pos = program->instructions.items[i].pos};
    }
    if (form.depth)
        fail(&form, "the shader ends inside an if, loop or rep");
    if (form.missing_labels)
        fail(&form, "the shader calls a label that it does not have");
    if (form.labels && !form.returned)
        fail(&form, "the last subroutine does not end with ret");
    return (Verdict){form.fault ? VERDICT_ILLEGAL : VERDICT_VALID, form.fault, .instruction = -1, .pos = program->pos};
}
