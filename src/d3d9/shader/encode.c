/* A program becomes tokens. */
#include "d3d9/shader/program.h"
#include "d3d9/shader/tokens.h"

void words_encode(Buffer *bytes, const uint32_t *words, int count)
{
    size_t size = (size_t)count * sizeof *words;
    if (size >= bytes->capacity - bytes->size)
        buffer_reserve(bytes, size);
    char *next = bytes->data + bytes->size;
    for (int i = 0; i < count; i++, next += sizeof *words)
        memcpy(next, (const unsigned char[]){LITTLE_ENDIAN_BYTES(words[i])}, sizeof *words);
    bytes->size += size;
}

static uint32_t register_token(RegisterKind kind, uint32_t index)
{
    uint32_t number = (uint32_t)REGISTER_INFO[kind].number, bank = index >> INDEX_BITS;
    if (bank)
        number = FIRST_HIGH_CONSTANT_KIND + bank - 1;
    return 1U << AT_OPERAND | (number & 7) << AT_KIND_LOW | number >> 3 << AT_KIND_HIGH |
           token_field(index, 0, INDEX_BITS);
}

/* An operand takes two at most. */
enum { MOST_TOKENS = 2 + 2 * (MAX_SOURCES + 2) };

/* Of one instruction. */
typedef struct Tokens {
    uint32_t items[MOST_TOKENS];
    int count;
} Tokens;

static void add_token(Tokens *tokens, uint32_t token)
{
    tokens->items[tokens->count++] = token;
}

static inline void encode_operand(Tokens *tokens, const Operand *operand, uint32_t fields, int major)
{
    add_token(tokens, register_token(operand->kind, operand->index) | (uint32_t)operand->swizzle << AT_LANES | fields |
                          (uint32_t)(operand->relative != REG_NONE) << AT_RELATIVE);
    if (operand->relative && major > 1) {
        int swizzle = operand->relative == REG_LOOP ? SWIZZLE_XYZW : SWIZZLE_REPEAT(operand->relative_lane);
        add_token(tokens, register_token(operand->relative, 0) | (uint32_t)swizzle << AT_LANES);
    }
}

static void encode_source(Tokens *tokens, const Operand *source, int major)
{
    encode_operand(tokens, source, (uint32_t)source->modifier << AT_MODIFIER, major);
}

static void encode_dest(Tokens *tokens, const Instruction *instruction, int major)
{
    uint32_t fields = (uint32_t)instruction->saturate << AT_SATURATE | (uint32_t)instruction->partial << AT_PARTIAL |
                      (uint32_t)instruction->centroid << AT_CENTROID |
                      (uint32_t)(instruction->shift & 15) << AT_MODIFIER;
    encode_operand(tokens, &instruction->dest, fields, major);
}

static uint32_t declaration_token(const Instruction *instruction)
{
    const Declaration *declaration = &instruction->declaration;
    if (instruction->dest.kind == REG_SAMPLER)
        return 1U << AT_OPERAND | (FIRST_TEXTURE_KIND + (uint32_t)declaration->texture) << AT_TEXTURE_KIND;
    return 1U << AT_OPERAND | (uint32_t)declaration->usage | (uint32_t)declaration->usage_index << AT_USAGE_INDEX;
}

static void encode_instruction(Buffer *bytes, const Instruction *instruction, int major)
{
    const OpcodeInfo *info = &OPCODE_INFO[instruction->opcode];
    Tokens tokens;
    tokens.count = 1;
    if (instruction->opcode == OP_DCL)
        add_token(&tokens, declaration_token(instruction));
    if (info->flags & OPCODE_WRITES)
        encode_dest(&tokens, instruction, major);
    if (instruction->predicate.kind)
        encode_source(&tokens, &instruction->predicate, major);
    for (int i = 0; i < info->sources; i++)
        encode_source(&tokens, &instruction->sources[i], major);
    for (int i = 0; i < defined_values(instruction->opcode); i++)
        add_token(&tokens, (uint32_t)instruction->wholes[i]);

    uint32_t length = major > 1 ? (uint32_t)tokens.count - 1 : 0;
    tokens.items[0] = info->number | (uint32_t)instruction->comparison << AT_CONTROL | length << AT_LENGTH |
                      (uint32_t)(instruction->predicate.kind != REG_NONE) << AT_PREDICATED |
                      (uint32_t)instruction->coissue << AT_COISSUE;
    words_encode(bytes, tokens.items, tokens.count);
}

void comment_encode(Buffer *bytes, const Comment *comment)
{
    size_t words = (comment->size + 3) / 4;
    buffer_u32(bytes, COMMENT_TOKEN | (uint32_t)(words + 1) << AT_COMMENT_LENGTH);
    buffer_u32(bytes, comment->tag);
    buffer_bytes(bytes, comment->data, comment->size);
    buffer_bytes(bytes, "\0\0\0", words * 4 - comment->size);
}

void program_encode(Buffer *bytes, const BytecodeProgram *program)
{
    buffer_u32(bytes, program->version ? program->version : version_token(program->profile));
    for (int i = 0; i < program->comments.count; i++)
        comment_encode(bytes, &program->comments.items[i]);
    for (int i = 0; i < program->instructions.count; i++)
        encode_instruction(bytes, &program->instructions.items[i], PROFILE_INFO[program->profile].major);
    buffer_u32(bytes, END_TOKEN);
}
