/* One shader as a list of instructions, and its tokens in both directions. */
#ifndef D3D9_SHADER_PROGRAM_H
#define D3D9_SHADER_PROGRAM_H

#include "base/buffer.h"
#include "base/reader.h"
#include "d3d9/shader/opcodes.h"

/* With Direct3D's numbers. */
typedef enum Modifier {
    MODIFIER_NONE,
    MODIFIER_NEGATE,
    MODIFIER_BIAS, /* this and those up to MODIFIER_DIVIDE_W are ps_1_x's */
    MODIFIER_BIAS_NEGATE,
    MODIFIER_SIGN, /* _bx2 */
    MODIFIER_SIGN_NEGATE,
    MODIFIER_COMPLEMENT,
    MODIFIER_DOUBLE,
    MODIFIER_DOUBLE_NEGATE,
    MODIFIER_DIVIDE_Z,
    MODIFIER_DIVIDE_W,
    MODIFIER_ABS, /* shader model 3 */
    MODIFIER_ABS_NEGATE,
    MODIFIER_NOT, /* of a bool or the predicate */
    MODIFIER_COUNT
} Modifier;

typedef enum Comparison {
    COMPARE_NONE,
    COMPARE_GT,
    COMPARE_EQ,
    COMPARE_GE,
    COMPARE_LT,
    COMPARE_NE,
    COMPARE_LE
} Comparison;

/* Two bits a lane, x lowest. */
#define SWIZZLE(x, y, z, w) ((x) | (y) << 2 | (z) << 4 | (w) << 6)
#define SWIZZLE_REPEAT(lane) ((lane)*0x55)

enum { SWIZZLE_XYZW = SWIZZLE(0, 1, 2, 3) };
enum { MASK_X = 1, MASK_Y = 2, MASK_Z = 4, MASK_W = 8, MASK_XY = 3, MASK_XYZ = 7, MASK_XYZW = 15 };

static inline int swizzle_lane(int swizzle, int lane)
{
    return swizzle >> 2 * lane & 3;
}

static inline bool swizzle_repeats(int swizzle)
{
    return swizzle == SWIZZLE_REPEAT(swizzle & 3);
}

typedef struct Operand {
    uint8_t kind; /* RegisterKind */
    union {
        uint8_t swizzle; /* of a source */
        uint8_t mask;    /* of a destination */
    };
    uint8_t modifier;      /* Modifier, of a source */
    uint8_t relative;      /* REG_ADDRESS or REG_LOOP if that is added to the index, else REG_NONE */
    uint8_t relative_lane; /* of the address register */
    uint16_t index;
} Operand;

static inline Operand source_operand(RegisterKind kind, int index)
{
    return (Operand){.kind = (uint8_t)kind, .index = (uint16_t)index, .swizzle = SWIZZLE_XYZW};
}

static inline Operand dest_operand(RegisterKind kind, int index, int mask)
{
    return (Operand){.kind = (uint8_t)kind, .index = (uint16_t)index, .mask = (uint8_t)mask};
}

/* Of a dcl. Those of vPos, vFace and ps_2_x's inputs are all zero. */
typedef struct Declaration {
    efg_usage usage;
    int usage_index;
    efg_texture_kind texture; /* of a sampler */
} Declaration;

enum { MAX_SOURCES = 4, USAGE_INDICES = 16 };

typedef struct Instruction {
    Opcode opcode;
    SourcePos pos;
    uint8_t comparison;               /* Comparison */
    bool saturate, partial, centroid; /* _sat, _pp, _centroid */
    bool coissue;                     /* ps_1_x's + */
    int8_t shift;                     /* ps_1_x's: the result is scaled by 2 to this power */
    Operand predicate;                /* of kind REG_NONE unless the instruction is predicated */
    Operand dest;
    union {
        Operand sources[MAX_SOURCES];
        Declaration declaration;
        float reals[4];    /* def */
        int32_t wholes[4]; /* defi; defb has the first alone */
    };
} Instruction;

#define FOURCC(a, b, c, d) ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)
#define COMMENT_CONSTANT_TABLE FOURCC('C', 'T', 'A', 'B')
#define COMMENT_PRESHADER FOURCC('P', 'R', 'E', 'S')

enum { MAX_COMMENT_SIZE = (0x7FFF - 1) * 4 };

/* A comment's first word is its tag. The bytes after it are not copied, and are padded to a word when encoded. */
typedef struct Comment {
    uint32_t tag;
    const void *data;
    size_t size;
    SourcePos pos; /* of `data` */
} Comment;

typedef struct BytecodeProgram {
    Profile profile;  /* version 2.1 decodes as vs_2_a or ps_2_a, and any other odd one as its nearest */
    uint32_t version; /* the first token; 0 is the profile's */
    SourcePos pos;
    LIST(Comment) comments; /* encoded before the instructions */
    LIST(Instruction) instructions;
} BytecodeProgram;

/* The most instructions of a program: as it is stored, where comments count too, and with its calls inlined. */
enum { MAX_INSTRUCTIONS = 1 << 17, MAX_CALL_DEPTH = 32 };

enum { END_TOKEN = 0xFFFF, COMMENT_TOKEN = 0xFFFE, SOFTWARE_MINOR_VERSION = 0xFF };

uint32_t version_token(Profile profile);

/* PROFILE_NONE if the word is not the version of a vertex or pixel shader. */
Profile profile_of_version(uint32_t token);

/* Appends words, low byte first. */
void words_encode(Buffer *bytes, const uint32_t *words, int count);

/* Appends the tokens, from the version to the end token. */
void program_encode(Buffer *bytes, const BytecodeProgram *program);

/* Appends one comment of at most MAX_COMMENT_SIZE bytes. */
void comment_encode(Buffer *bytes, const Comment *comment);

/* Reads up to and past the end token. What comes back has passed program_check_form; otherwise the job fails with the
 * byte position. */
BytecodeProgram program_decode(Arena *arena, Reader *reader);

/* For tokens that are known to pass that check. */
BytecodeProgram program_decode_again(Arena *arena, Reader *reader);

/* Fails the job if there is no room for another instruction or comment. */
static inline void program_require_room(Job *job, const BytecodeProgram *program, SourcePos pos)
{
    if (program->instructions.count + program->comments.count >= MAX_INSTRUCTIONS)
        job_fail(job, pos, CODE_LIMIT, "the shader passes the limit of %d instructions", MAX_INSTRUCTIONS);
}

/* How many instructions the calls of a program of good form stand for. The job fails if inlining would pass a limit. */
int program_count_inlined(Job *job, Arena *work, const BytecodeProgram *program);

/* Null if there is none with the tag. */
const Comment *program_find_comment(const BytecodeProgram *program, uint32_t tag);

Reader comment_reader(Job *job, const Comment *comment, const char *what);

/* How many consecutive registers source `index` stands for: 1, but for a matrix. */
static inline int instruction_source_span(const Instruction *instruction, int index)
{
    return index == 1 && opcode_is(instruction->opcode, OPCODE_MATRIX) ? OPCODE_INFO[instruction->opcode].slots : 1;
}

/* ---- Slots, as Microsoft's listing counts them ---- */

typedef struct SlotCount {
    int total, texture, arithmetic; /* a listing counts texkill as arithmetic, though its limit is that of textures */
} SlotCount;

int instruction_slots(const Instruction *instruction, Profile profile);
SlotCount program_count_slots(const BytecodeProgram *program);

#endif
