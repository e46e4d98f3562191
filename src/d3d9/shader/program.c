/* Questions about a program that need no more than a look at it. */
#include "d3d9/shader/program.h"

enum { VERTEX_VERSION = 0xFFFE, PIXEL_VERSION = 0xFFFF, TEXTURE_VERSION = 0x5458 };

uint32_t version_token(Profile profile)
{
    static const uint32_t KINDS[] = {
        [EFG_STAGE_VERTEX] = VERTEX_VERSION, [EFG_STAGE_PIXEL] = PIXEL_VERSION, [EFG_STAGE_TEXTURE] = TEXTURE_VERSION};
    const ProfileInfo *info = &PROFILE_INFO[profile];
    return KINDS[info->stage] << 16 | (uint32_t)info->major << 8 | (uint32_t)info->minor;
}

Profile profile_of_version(uint32_t token)
{
    uint32_t major = token >> 8 & 0xFF, minor = token & 0xFF;
    if (major == 1 && minor == 0)
        token |= 1;
    else if (major > 1 && minor == SOFTWARE_MINOR_VERSION)
        token = token - minor + (major == 2);
    for (Profile profile = PROFILE_VS_1_1; profile_in(profile, ANY_PROFILE); profile++)
        if (version_token(profile) == token)
            return profile;
    return PROFILE_NONE;
}

/* With its calls inlined. */
typedef struct Routine {
    int length, call_depth;
} Routine;

/* Calls go forward, so from the end each routine is known before any call of it. */
int program_count_inlined(Job *job, Arena *work, const BytecodeProgram *program)
{
    const Instruction *instructions = program->instructions.items;
    int count = program->instructions.count, own_length = 0, labels = 0;
    if (!count || instructions[count - 1].opcode != OP_RET)
        return 0;
    for (int i = 0; i < count; i++)
        if (instructions[i].opcode == OP_LABEL)
            labels = MAX(labels, instructions[i].sources[0].index + 1);
    Routine *routines = NEW_ARRAY(work, Routine, labels), routine = {0};
    for (int i = count - 1; i >= 0; i--) {
        const Instruction *instruction = &instructions[i];
        if (instruction->opcode == OP_LABEL) {
            routines[instruction->sources[0].index] = routine;
            routine = (Routine){0};
            own_length = 0;
            continue;
        }
        routine.length++;
        own_length++;
        if (instruction->opcode == OP_CALL || instruction->opcode == OP_CALLNZ) {
            Routine called = routines[instruction->sources[0].index];
            routine = (Routine){routine.length + called.length, MAX(routine.call_depth, called.call_depth + 1)};
        }
        if (routine.call_depth > MAX_CALL_DEPTH)
            job_fail(job, instruction->pos, CODE_LIMIT, "calls pass the limit of %d deep", MAX_CALL_DEPTH);
        if (routine.length > MAX_INSTRUCTIONS)
            job_fail(job, instruction->pos, CODE_LIMIT,
                     "with calls inlined, the shader passes the limit of %d instructions", MAX_INSTRUCTIONS);
    }
    return routine.length - own_length;
}

const Comment *program_find_comment(const BytecodeProgram *program, uint32_t tag)
{
    for (int i = 0; i < program->comments.count; i++)
        if (program->comments.items[i].tag == tag)
            return &program->comments.items[i];
    return NULL;
}

Reader comment_reader(Job *job, const Comment *comment, const char *what)
{
    return (Reader){job, comment->data, comment->size, 0, comment->pos, what};
}

int instruction_slots(const Instruction *instruction, Profile profile)
{
    Opcode opcode = instruction->opcode;
    if (profile == PROFILE_VS_1_1 && (opcode == OP_EXP || opcode == OP_LOG))
        return 10;
    if (profile == PROFILE_VS_1_1 && opcode == OP_FRC)
        return 3;
    return instruction->coissue ? 0 : OPCODE_INFO[opcode].slots;
}

SlotCount program_count_slots(const BytecodeProgram *program)
{
    SlotCount count = {0};
    for (int i = 0; i < program->instructions.count; i++) {
        const Instruction *instruction = &program->instructions.items[i];
        Opcode opcode = instruction->opcode;
        int slots = instruction_slots(instruction, program->profile);
        count.total += slots;
        if (opcode_is(opcode, OPCODE_TEXTURE) && opcode != OP_TEXKILL && opcode != OP_TEXDEPTH)
            count.texture += opcode == OP_TEXLDD ? 1 : slots;
    }
    count.arithmetic = count.total - count.texture;
    return count;
}
