/* Instructions as text. The assembler reads all of it back. */
#include "d3d9/shader/disassemble.h"

#include "base/names.h"
#include "base/number.h"
#include "d3d9/container/preshader.h"
#include "d3d9/shader/spelling.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { CODE_INDENT = 4, BLOCK_INDENT = 2, ALL_DIGITS = 17, LOWEST_PLAIN_EXPONENT = -4 };

/* ---- Numbers ---- */

/* The significant digits of a positive number, with halves rounded up and no zeros at the end. Returns their count. */
static int round_digits(double value, int precision, char digits[ALL_DIGITS], int *exponent)
{
    char printed[48];
    (void)snprintf(printed, sizeof printed, "%.*e", ALL_DIGITS - 1, value);
    const char *mark = strrchr(printed, 'e');
    digits[0] = printed[0];
    memcpy(digits + 1, mark - (ALL_DIGITS - 1), ALL_DIGITS - 1);
    *exponent = (int)strtol(mark + 1, NULL, 10);

    int count = MIN(precision, ALL_DIGITS);
    bool carry = count < ALL_DIGITS && digits[count] >= '5';
    while (count > 0 && digits[count - 1] == (carry ? '9' : '0'))
        count--;
    if (count == 0) {
        digits[count++] = '0';
        ++*exponent;
    }
    digits[count - 1] = (char)(digits[count - 1] + carry);
    return count;
}

void number_list(Buffer *text, double value, int precision)
{
    if (signbit(value))
        buffer_char(text, '-');
    if (value == 0 || !isfinite(value)) {
        buffer_text(text, value == 0 ? "0" : isinf(value) ? "1.#INF" : "1.#QNAN");
        return;
    }
    char digits[ALL_DIGITS];
    int exponent, count = round_digits(fabs(value), precision, digits, &exponent);
    bool plain = exponent >= LOWEST_PLAIN_EXPONENT && exponent < precision;
    int point = plain ? exponent + 1 : 1;
    for (int i = MIN(point - 1, 0); i < MAX(count, point); i++) {
        if (i == point)
            buffer_char(text, '.');
        buffer_char(text, (char)(i >= 0 && i < count ? digits[i] : '0'));
    }
    if (!plain)
        buffer_format(text, "e%+04d", exponent);
}

/* ---- Operands ---- */

void register_list(Buffer *text, RegisterKind kind, int index)
{
    const NamedRegister *named = named_register(kind, index);
    buffer_text(text, named ? named->name : kind ? REGISTER_INFO[kind].spelling : "");
    if (!named)
        buffer_integer(text, index);
}

static void list_address(Buffer *text, const Operand *operand)
{
    register_list(text, operand->kind, operand->index);
    if (operand->relative == REG_LOOP)
        buffer_text(text, "[aL]");
    else if (operand->relative)
        buffer_format(text, "[a0.%c]", "xyzw"[operand->relative_lane]);
}

static void list_dest(Buffer *text, const Operand *dest)
{
    list_address(text, dest);
    if (dest->mask == MASK_XYZW)
        return;
    buffer_char(text, '.');
    for (int lane = 0; lane < 4; lane++)
        if (dest->mask >> lane & 1)
            buffer_char(text, "xyzw"[lane]);
}

static void list_source(Buffer *text, const Operand *source)
{
    buffer_text(text, MODIFIER_SPELLINGS[source->modifier].prefix);
    list_address(text, source);
    buffer_text(text, MODIFIER_SPELLINGS[source->modifier].suffix);
    if (source->swizzle == SWIZZLE_XYZW)
        return;
    buffer_char(text, '.');
    for (int lane = 0; lane < (swizzle_repeats(source->swizzle) ? 1 : 4); lane++)
        buffer_char(text, "xyzw"[swizzle_lane(source->swizzle, lane)]);
}

/* ---- Instructions ---- */

static void list_declaration(Buffer *text, const Instruction *instruction, Profile profile)
{
    const Declaration *declaration = &instruction->declaration;
    if (instruction->dest.kind == REG_SAMPLER) {
        buffer_text(text, TEXTURE_KIND_SPELLINGS[declaration->texture]);
    } else if (profile_in(profile, VS_ALL) || declaration->usage || declaration->usage_index) {
        buffer_char(text, '_');
        for (const char *letter = ir_usage_name(declaration->usage); *letter; letter++)
            buffer_char(text, ascii_lower(*letter));
        if (declaration->usage_index)
            buffer_integer(text, declaration->usage_index);
    }
}

static void list_mnemonic(Buffer *text, const Instruction *instruction, Profile profile)
{
    if (instruction->coissue)
        buffer_text(text, "+ ");
    if (instruction->predicate.kind) {
        buffer_char(text, '(');
        list_source(text, &instruction->predicate);
        buffer_text(text, ") ");
    }
    buffer_text(text, OPCODE_INFO[instruction->opcode].spelling);
    if (instruction->opcode == OP_DCL)
        list_declaration(text, instruction, profile);
    buffer_text(text, COMPARISON_SPELLINGS[instruction->comparison]);
    buffer_text(text, SHIFT_SPELLINGS[instruction->shift + LARGEST_SHIFT]);
    buffer_text(text, instruction->saturate ? "_sat" : "");
    buffer_text(text, instruction->partial ? "_pp" : "");
    buffer_text(text, instruction->centroid ? "_centroid" : "");
}

static void list_instruction(Buffer *text, const Instruction *instruction, Profile profile)
{
    Opcode opcode = instruction->opcode;
    list_mnemonic(text, instruction, profile);
    bool writes = opcode_is(opcode, OPCODE_WRITES);
    if (writes) {
        buffer_char(text, ' ');
        list_dest(text, &instruction->dest);
    }
    for (int i = 0; i < OPCODE_INFO[opcode].sources; i++) {
        buffer_text(text, writes || i ? ", " : " ");
        list_source(text, &instruction->sources[i]);
    }
    for (int i = 0; i < defined_values(opcode); i++) {
        buffer_text(text, ", ");
        if (opcode == OP_DEF)
            number_list(text, instruction->reals[i], FLT_DECIMAL_DIG);
        else if (opcode == OP_DEFI)
            buffer_integer(text, instruction->wholes[i]);
        else
            buffer_text(text, instruction->wholes[i] ? "true" : "false");
    }
}

static void list_version(Buffer *text, const BytecodeProgram *program)
{
    uint32_t version = program->version ? program->version : version_token(program->profile);
    uint32_t major = version >> 8 & 0xFF, minor = version & 0xFF;
    buffer_format(text, "%.3s%u_", PROFILE_INFO[program->profile].spelling, major);
    if (major > 1 && minor)
        buffer_text(text, minor == SOFTWARE_MINOR_VERSION ? "sw" : "x");
    else
        buffer_integer(text, minor);
}

static void list_code(Buffer *text, const BytecodeProgram *program, int indent)
{
    buffer_format(text, "%*s", indent, "");
    list_version(text, program);
    buffer_char(text, '\n');
    for (int i = 0; i < program->instructions.count; i++) {
        const Instruction *instruction = &program->instructions.items[i];
        Opcode opcode = instruction->opcode;
        if (opcode == OP_ELSE || opcode == OP_ENDIF || opcode == OP_ENDLOOP || opcode == OP_ENDREP)
            indent -= BLOCK_INDENT;
        buffer_format(text, "%*s", indent - (instruction->coissue ? 2 : 0), "");
        list_instruction(text, instruction, program->profile);
        buffer_char(text, '\n');
        if (opcode == OP_ELSE || opcode == OP_IF || opcode == OP_IFC || opcode == OP_LOOP || opcode == OP_REP)
            indent += BLOCK_INDENT;
    }
}

/* Only the first comment of a kind has a meaning. */
static void list_comments(Job *job, Arena *work, Buffer *text, const BytecodeProgram *program, int indent)
{
    const Comment *constants = program_find_comment(program, COMMENT_CONSTANT_TABLE);
    const Comment *preshader = program_find_comment(program, COMMENT_PRESHADER);
    for (int i = 0; i < program->comments.count; i++) {
        const Comment *comment = &program->comments.items[i];
        if (comment == constants) {
            ConstantTable table =
                constant_table_read(work, comment_reader(job, comment, "the constant table"), true, NULL);
            constant_table_list(text, &table, indent);
        } else if (comment == preshader) {
            preshader_list(work, text, comment_reader(job, comment, "the preshader"), indent);
        }
    }
}

void program_list(Job *job, Arena *work, Buffer *text, const BytecodeProgram *program, int indent)
{
    list_comments(job, work, text, program, indent);
    list_code(text, program, indent + CODE_INDENT);

    SlotCount slots = program_count_slots(program);
    buffer_format(text, "\n%*s// approximately %d instruction slot%s used", indent, "", slots.total,
                  slots.total == 1 ? "" : "s");
    if (slots.texture)
        buffer_format(text, " (%d texture, %d arithmetic)", slots.texture, slots.arithmetic);
    buffer_char(text, '\n');
}
