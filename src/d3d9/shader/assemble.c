/* Assembly is a version, then instructions. Lines mean nothing, except that parsing takes up on the next after an
 * error. */
#include "d3d9/shader/assembler.h"
#include "d3d9/shader/load.h"
#include "d3d9/shader/spelling.h"
#include "d3d9/shader/validate.h"

enum { LONGEST_VERSION = 8 };

void assembler_error(Assembler *assembler, const Token *token, int code, const char *format)
{
    if (!assembler->failed)
        job_error(assembler->job, token->pos, code, format, token_spelling(token));
    assembler->failed = true;
}

/* ---- The version ---- */

/* Of "vs_1_1" or "ps.2.x"; 0 if it is none. */
static uint32_t version_named(const char *text)
{
    bool is_vertex = assembly_take(&text, "vs");
    if ((!is_vertex && !assembly_take(&text, "ps")) || !(assembly_take(&text, "_") || assembly_take(&text, ".")))
        return 0;
    int major = assembly_take_index(&text), minor;
    if (major > 3 || !(assembly_take(&text, "_") || assembly_take(&text, ".")))
        return 0;
    if (ascii_is_digit(text[0]) && !text[1])
        minor = major == 1 && text[0] == '0' ? 1 : text[0] - '0';
    else if (same_word(text, "sw"))
        minor = SOFTWARE_MINOR_VERSION;
    else if (major == 2 && (same_word(text, "x") || same_word(text, "a") || same_word(text, "b")))
        minor = 1;
    else
        return 0;
    uint32_t version =
        (version_token(is_vertex ? PROFILE_VS_1_1 : PROFILE_PS_1_1) & ~0xFFFFU) | (uint32_t)(major << 8 | minor);
    return profile_of_version(version) ? version : 0;
}

/* With dots, a version is several tokens that touch. Returns how many it takes, or 0. */
static int read_version(const Token *tokens, int count, uint32_t *version)
{
    char text[LONGEST_VERSION + 1] = "";
    size_t length = 0;
    for (int i = 0; i < count && (i == 0 || !(tokens[i].flags & TOKEN_AFTER_SPACE)); i++) {
        const char *part = token_spelling(&tokens[i]);
        size_t more = strlen(part);
        if (length + more > LONGEST_VERSION)
            break;
        memcpy(text + length, part, more + 1);
        length += more;
        *version = version_named(text);
        if (*version)
            return i + 1;
    }
    return 0;
}

bool is_assembly(const Token *tokens, int count)
{
    uint32_t version;
    return read_version(tokens, count, &version) > 0;
}

/* ---- Mnemonics ---- */

/* Takes `part` only if a suffix or the end follows it. */
static bool take_part(const char **text, const char *part)
{
    const char *rest = *text;
    if (!*part || !assembly_take(&rest, part) || (*rest && *rest != '_'))
        return false;
    *text = rest;
    return true;
}

static bool take_usage(const char **text, Declaration *declaration)
{
    for (efg_usage usage = 0; usage <= EFG_USAGE_SAMPLE; usage++) {
        const char *rest = *text;
        if (!assembly_take(&rest, "_") || !assembly_take(&rest, ir_usage_name(usage)))
            continue;
        int index = assembly_take_index(&rest);
        if ((*rest && *rest != '_') || index >= USAGE_INDICES)
            continue;
        declaration->usage = usage;
        declaration->usage_index = index;
        *text = rest;
        return true;
    }
    return false;
}

/* The index of the spelling that is taken, or -1. */
static int take_one_of(const char **text, const char *const *spellings, int count)
{
    for (int i = 0; i < count; i++)
        if (take_part(text, spellings[i]))
            return i;
    return -1;
}

static bool take_suffix(const char **text, Instruction *instruction)
{
    int found;
    if (take_part(text, "_sat"))
        instruction->saturate = true;
    else if (take_part(text, "_pp"))
        instruction->partial = true;
    else if (take_part(text, "_centroid"))
        instruction->centroid = true;
    else if ((found = take_one_of(text, SHIFT_SPELLINGS, COUNT_OF(SHIFT_SPELLINGS))) >= 0)
        instruction->shift = (int8_t)(found - LARGEST_SHIFT);
    else if (instruction->opcode != OP_DCL)
        return false;
    else if ((found = take_one_of(text, TEXTURE_KIND_SPELLINGS, COUNT_OF(TEXTURE_KIND_SPELLINGS))) >= 0)
        instruction->declaration.texture = found;
    else
        return take_usage(text, &instruction->declaration);
    return true;
}

/* Finds the row that the word starts with, preferring one that the version has. Gives the rest of the word, or null. */
static const char *find_opcode(Profile profile, const char *word, Instruction *instruction)
{
    const char *best = NULL;
    for (Opcode opcode = 0; opcode < OPCODE_COUNT; opcode++) {
        const char *rest = word;
        if (ascii_lower(*word) != *OPCODE_INFO[opcode].spelling || !take_part(&rest, OPCODE_INFO[opcode].spelling))
            continue;
        int comparison = take_one_of(&rest, COMPARISON_SPELLINGS, COUNT_OF(COMPARISON_SPELLINGS));
        if ((comparison > 0) != (opcode_is(opcode, OPCODE_COMPARES) != 0))
            continue;
        instruction->opcode = opcode;
        instruction->comparison = (uint8_t)MAX(comparison, 0);
        best = rest;
        if (profile_in(profile, OPCODE_INFO[opcode].profiles))
            break;
    }
    return best;
}

static void parse_mnemonic(Assembler *assembler, Instruction *instruction)
{
    Profile profile = assembler->program.profile;
    const Token *word = expect(assembler, TOKEN_WORD);
    const char *rest = find_opcode(profile, token_spelling(word), instruction);
    if (!rest) {
        assembler_error(assembler, word, CODE_ASSEMBLY_SYNTAX, "syntax error: '%s' is not an instruction");
        return;
    }
    if (!profile_in(profile, OPCODE_INFO[instruction->opcode].profiles))
        assembler_error(assembler, word, CODE_ASSEMBLY_OPCODE,
                        "'%s' is not a valid instruction in this shader version");
    bool needs_suffix = instruction->opcode == OP_DCL && profile_in(profile, VS_ALL) && !*rest;
    while (opcode_is(instruction->opcode, OPCODE_WRITES) && *rest && take_suffix(&rest, instruction))
        continue;
    if (*rest || needs_suffix)
        assembler_error(assembler, word, CODE_ASSEMBLY_MODIFIER, "invalid instruction modifiers '%s'");
}

/* ---- Instructions ---- */

static void parse_values(Assembler *assembler, Instruction *instruction)
{
    for (int i = 0; i < defined_values(instruction->opcode); i++) {
        expect(assembler, TOKEN_COMMA);
        const Token *token = peek(assembler);
        if (instruction->opcode == OP_DEFB) {
            instruction->wholes[i] = same_word(token_spelling(expect(assembler, TOKEN_WORD)), "true");
            if (!instruction->wholes[i] && !same_word(token_spelling(token), "false"))
                assembler_error(assembler, token, CODE_ASSEMBLY_SYNTAX, "syntax error: '%s' is not true or false");
            continue;
        }
        double value = assemble_number(assembler);
        if (instruction->opcode == OP_DEF)
            instruction->reals[i] = (float)value;
        else if (value >= INT32_MIN && value <= UINT32_MAX && value == (double)(int64_t)value)
            instruction->wholes[i] = (int32_t)(uint32_t)(int64_t)value;
        else
            assembler_error(assembler, token, CODE_ASSEMBLY_SYNTAX, "syntax error: '%s' is not an integer");
    }
}

/* What Microsoft's assembler writes for some instructions is not quite what it reads. */
static void normalize(Profile profile, Instruction *instruction)
{
    Operand *sources = instruction->sources;
    if (instruction->opcode == OP_SUB && !profile_in(profile, PS_1)) {
        static const uint8_t NEGATED[MODIFIER_COUNT] = {[MODIFIER_NONE] = MODIFIER_NEGATE,
                                                        [MODIFIER_NEGATE] = MODIFIER_NONE,
                                                        [MODIFIER_ABS] = MODIFIER_ABS_NEGATE,
                                                        [MODIFIER_ABS_NEGATE] = MODIFIER_ABS};
        if (NEGATED[sources[1].modifier] || sources[1].modifier == MODIFIER_NEGATE) {
            instruction->opcode = OP_ADD;
            sources[1].modifier = NEGATED[sources[1].modifier];
        }
    }
    if (profile == PROFILE_VS_1_1 && opcode_is(instruction->opcode, OPCODE_SCALAR) &&
        sources[0].swizzle == SWIZZLE_XYZW)
        sources[0].swizzle = SWIZZLE_REPEAT(3);
}

/* instruction: ['+'] ['(' source ')'] mnemonic [dest] {',' source} {',' number} */
static void parse_instruction(Assembler *assembler)
{
    Instruction instruction = {.pos = peek(assembler)->pos};
    instruction.coissue = accept(assembler, TOKEN_PLUS);
    if (accept(assembler, TOKEN_LEFT_PAREN)) {
        instruction.predicate = assemble_source(assembler);
        expect(assembler, TOKEN_RIGHT_PAREN);
    }
    parse_mnemonic(assembler, &instruction);
    bool writes = opcode_is(instruction.opcode, OPCODE_WRITES);
    if (writes)
        instruction.dest = assemble_dest(assembler);
    for (int i = 0; i < OPCODE_INFO[instruction.opcode].sources; i++) {
        if (writes || i > 0)
            expect(assembler, TOKEN_COMMA);
        instruction.sources[i] = assemble_source(assembler);
    }
    parse_values(assembler, &instruction);
    if (assembler->failed)
        return;
    normalize(assembler->program.profile, &instruction);
    program_require_room(assembler->job, &assembler->program, instruction.pos);
    LIST_PUSH(&assembler->job->scratch, assembler->program.instructions, instruction);
}

BytecodeProgram assemble(Job *job, const Token *tokens, int count, SourcePos pos)
{
    Assembler assembler = {job, tokens, tokens + count,
                           .last = {TOKEN_END, .pos = count ? tokens[count - 1].pos : pos}};
    BytecodeProgram *program = &assembler.program;
    program->pos = count ? tokens[0].pos : pos;
    assembler.next += read_version(tokens, count, &program->version);
    if (assembler.next == tokens)
        job_fail(job, program->pos, CODE_ASSEMBLY_VERSION, "shader version expected, such as vs_1_1 or ps.1.4");
    program->profile = profile_of_version(program->version);

    int errors = job->errors;
    while (assembler.next < assembler.end) {
        const Token *start = assembler.next;
        parse_instruction(&assembler);
        while (assembler.failed && assembler.next < assembler.end &&
               (assembler.next == start || !(assembler.next->flags & TOKEN_STARTS_LINE)))
            assembler.next++;
        assembler.failed = false;
    }
    if (job->errors > errors)
        job_stop_on_error(job);
    Verdict verdict = program_check_form(&job->scratch, program);
    if (verdict.kind != VERDICT_VALID)
        job_fail(job, verdict.pos, CODE_ILLEGAL_SHADER, "%s", verdict.text);
    return *program;
}

const Shader *assemble_shader(Job *job, Effect *effect, const Token *tokens, int count, SourcePos pos)
{
    BytecodeProgram program = assemble(job, tokens, count, pos);
    Verdict verdict = program_validate(&job->scratch, &program, version_limits(program.profile));
    if (verdict.kind == VERDICT_ILLEGAL)
        job_warning(job, verdict.pos, CODE_ILLEGAL_SHADER, "Direct3D 9 would refuse this shader: %s", verdict.text);
    else if (verdict.kind == VERDICT_OVER_LIMIT && (program.version & 0xFF) != SOFTWARE_MINOR_VERSION)
        job_warning(job, verdict.pos, CODE_SHADER_OVER_LIMIT,
                    "Direct3D 9 would refuse this shader: it uses %d %s, and its version has %d", verdict.count,
                    verdict.text, verdict.limit);
    return shader_load_program(job, effect, &program);
}
