/* Tokens become a program. Nothing in them is trusted. */
#include "d3d9/shader/tokens.h"
#include "d3d9/shader/validate.h"

enum { OPCODE_NUMBERS = 97, KIND_NUMBERS = 32 };

typedef struct Decoder {
    Reader *reader;
    Profile profile;
    int major;
    uint8_t opcodes[OPCODE_NUMBERS]; /* by number, for this version: the row plus one */
    uint8_t kinds[KIND_NUMBERS];     /* likewise: the RegisterKind */
} Decoder;

/* Blames the token that was read last. */
static _Noreturn void refuse(const Decoder *decoder, uint32_t token, const char *what)
{
    SourcePos pos = reader_pos(decoder->reader);
    job_fail(decoder->reader->job, pos ? pos - 4 : 0, CODE_DAMAGED, "the token 0x%08X is not %s in %s", token, what,
             PROFILE_INFO[decoder->profile].spelling);
}

static void index_version(Decoder *decoder)
{
    for (Opcode opcode = 0; opcode < OPCODE_COUNT; opcode++) {
        const OpcodeInfo *info = &OPCODE_INFO[opcode];
        if (info->number < OPCODE_NUMBERS && profile_in(decoder->profile, info->profiles))
            decoder->opcodes[info->number] = (uint8_t)(opcode + 1);
    }
    const Limits *limits = version_limits(decoder->profile);
    for (RegisterKind kind = REG_TEMP; kind < REG_KIND_COUNT; kind++)
        if (limits->registers[kind])
            decoder->kinds[REGISTER_INFO[kind].number] = (uint8_t)kind;
    memset(decoder->kinds + FIRST_HIGH_CONSTANT_KIND, REG_CONST, 3);
}

static inline Operand decode_register(const Decoder *decoder, uint32_t token)
{
    uint32_t number = token_field(token, AT_KIND_LOW, 3) | token_field(token, AT_KIND_HIGH, 2) << 3;
    Operand operand = {.kind = decoder->kinds[number], .index = (uint16_t)token_field(token, 0, INDEX_BITS)};
    if (!operand.kind || !(token >> AT_OPERAND))
        refuse(decoder, token, "a register");
    if (operand.kind == REG_CONST && number >= FIRST_HIGH_CONSTANT_KIND)
        operand.index += (uint16_t)((number - FIRST_HIGH_CONSTANT_KIND + 1) << INDEX_BITS);
    return operand;
}

static void decode_relative(Decoder *decoder, Operand *operand)
{
    operand->relative = REG_ADDRESS;
    if (decoder->major == 1)
        return;
    uint32_t token = read_u32(decoder->reader);
    Operand address = decode_register(decoder, token);
    if ((address.kind != REG_ADDRESS && address.kind != REG_LOOP) || address.index)
        refuse(decoder, token, "an address register");
    operand->relative = address.kind;
    if (address.kind == REG_ADDRESS)
        operand->relative_lane = (uint8_t)token_field(token, AT_LANES, 2);
}

static inline void decode_source(Decoder *decoder, Operand *source)
{
    uint32_t token = read_u32(decoder->reader);
    *source = decode_register(decoder, token);
    source->swizzle = (uint8_t)token_field(token, AT_LANES, 8);
    source->modifier = (uint8_t)token_field(token, AT_MODIFIER, 4);
    if (token_field(token, AT_RELATIVE, 1))
        decode_relative(decoder, source);
}

static void decode_dest(Decoder *decoder, Instruction *instruction)
{
    uint32_t token = read_u32(decoder->reader);
    instruction->dest = decode_register(decoder, token);
    instruction->dest.mask = (uint8_t)token_field(token, AT_LANES, 4);
    instruction->saturate = token_field(token, AT_SATURATE, 1);
    instruction->partial = token_field(token, AT_PARTIAL, 1);
    instruction->centroid = token_field(token, AT_CENTROID, 1);
    instruction->shift = (int8_t)((int)(token_field(token, AT_MODIFIER, 4) ^ 8) - 8);
    if (token_field(token, AT_RELATIVE, 1))
        decode_relative(decoder, &instruction->dest);
}

static Declaration decode_declaration(Decoder *decoder)
{
    uint32_t token = read_u32(decoder->reader);
    uint32_t usage = token_field(token, 0, 5), texture = token_field(token, AT_TEXTURE_KIND, 4);
    texture = texture < FIRST_TEXTURE_KIND ? EFG_TEXTURE_2D : texture - FIRST_TEXTURE_KIND;
    if (usage > EFG_USAGE_SAMPLE || texture > EFG_TEXTURE_VOLUME)
        refuse(decoder, token, "a declaration");
    return (Declaration){usage, (int)token_field(token, AT_USAGE_INDEX, 4), texture};
}

static Opcode decode_opcode(const Decoder *decoder, uint32_t token)
{
    uint32_t number = token_field(token, 0, 16), control = token_field(token, AT_CONTROL, 8);
    if (number == OPCODE_INFO[OP_PHASE].number && decoder->profile == PROFILE_PS_1_4)
        return OP_PHASE;
    if (number >= OPCODE_NUMBERS || !decoder->opcodes[number] || token >> AT_OPERAND)
        refuse(decoder, token, "an instruction");
    Opcode opcode = decoder->opcodes[number] - 1;
    if (opcode != OP_TEXLD)
        return opcode;
    if (control > OP_TEXLDB - OP_TEXLD)
        refuse(decoder, token, "an instruction");
    return OP_TEXLD + control;
}

static void decode_instruction(Decoder *decoder, uint32_t token, Instruction *instruction)
{
    Reader *reader = decoder->reader;
    size_t start = reader->at;
    instruction->opcode = decode_opcode(decoder, token);
    const OpcodeInfo *info = &OPCODE_INFO[instruction->opcode];
    instruction->coissue = token_field(token, AT_COISSUE, 1);
    if (info->flags & OPCODE_COMPARES)
        instruction->comparison = (uint8_t)token_field(token, AT_CONTROL, 3);
    if (instruction->opcode == OP_DCL)
        instruction->declaration = decode_declaration(decoder);
    if (info->flags & OPCODE_WRITES)
        decode_dest(decoder, instruction);
    if (token_field(token, AT_PREDICATED, 1))
        decode_source(decoder, &instruction->predicate);
    for (int i = 0; i < info->sources; i++)
        decode_source(decoder, &instruction->sources[i]);
    for (int i = 0; i < defined_values(instruction->opcode); i++)
        instruction->wholes[i] = (int32_t)read_u32(reader);

    uint32_t stated = token_field(token, AT_LENGTH, 4), length = (uint32_t)(reader->at - start) / 4;
    if (decoder->major > 1 && stated != length)
        job_fail(reader->job, instruction->pos, CODE_DAMAGED, "this %s has %u operand tokens, and says that it has %u",
                 info->spelling, length, stated);
}

static void decode_comment(Arena *arena, Reader *reader, uint32_t token, BytecodeProgram *program)
{
    Reader part = read_part(reader, token_field(token, AT_COMMENT_LENGTH, 15) * (size_t)4, "a comment");
    if (!part.size)
        return;
    uint32_t tag = read_u32(&part);
    LIST_PUSH(arena, program->comments, (Comment){tag, part.data + part.at, reader_left(&part), reader_pos(&part)});
}

BytecodeProgram program_decode_again(Arena *arena, Reader *reader)
{
    BytecodeProgram program = {.pos = reader_pos(reader)};
    program.version = read_u32(reader);
    program.profile = profile_of_version(program.version);
    if (!program.profile)
        job_fail(reader->job, program.pos, CODE_DAMAGED, "0x%08X is not the version of a Direct3D 9 shader",
                 program.version);
    Decoder decoder = {.reader = reader, .profile = program.profile, .major = PROFILE_INFO[program.profile].major};
    index_version(&decoder);

    for (;;) {
        SourcePos pos = reader_pos(reader);
        uint32_t token = read_u32(reader);
        if (token == END_TOKEN)
            break;
        program_require_room(reader->job, &program, pos);
        if (token_field(token, 0, 16) == COMMENT_TOKEN) {
            decode_comment(arena, reader, token, &program);
        } else {
            LIST_PUSH(arena, program.instructions, (Instruction){.pos = pos});
            decode_instruction(&decoder, token, &program.instructions.items[program.instructions.count - 1]);
        }
    }
    return program;
}

BytecodeProgram program_decode(Arena *arena, Reader *reader)
{
    BytecodeProgram program = program_decode_again(arena, reader);
    Verdict verdict = program_check_form(arena, &program);
    if (verdict.kind != VERDICT_VALID)
        job_fail(reader->job, verdict.pos, CODE_DAMAGED, "%s", verdict.text);
    return program;
}
