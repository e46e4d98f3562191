/* Cut and mutated shaders either work all the way to IR or are refused with a position. */
#include "d3d9/shader/disassemble.h"
#include "d3d9/shader/load.h"
#include "d3d9/shader/validate.h"
#include "shaders.h"

#ifndef MUTATIONS
#define MUTATIONS 1500
#endif

static const char *const SOURCES[] = {
    "vs_1_1|dcl_position v0|def c9, 1, 2, 3, 4|mov a0.x, v0|m4x4 oPos, v0, c[a0.x]|lit oD0, v0|expp oT1, v0.x|mov "
    "oFog, v0",
    "vs_3_0|dcl_position v0|dcl_position o0|dcl_fog o1.x|dcl_cube s0|defi i0, 2, 0, 1, 0|defb b1, true|loop aL, i0|"
    "callnz l1, !b1|texldl o0[aL], v0[aL], s0|break_gt r0.x, c0.y|endloop|ret|label l1|mova a0, v0|sgn r0, c2[a0.w], "
    "r1, r2|ret",
    "ps_3_0|dcl vFace|dcl_texcoord v1.xy|dcl_2d s3|setp_lt p0, v1, vFace|rep i2|if p0.x|(!p0) texkill r0|break|else|"
    "texldd r0, v1, s3, r0, c0|endif|dsx r1, r0|endrep|sincos r1.xy, r0.x|dp2add oC1, r0, r1, c0.x|mov oDepth, r1.x",
    "ps_1_3|tex t0|texbeml t1, t0|texm3x2pad t2, t0_bx2|texm3x2depth t3, t0|cnd_x2 r0.rgb, r0.a, 1-t1, c0|+mov r0.a, "
    "v1.b",
    "ps_1_4|texcrd r5.xy, t0_dw.xyw|bem r1.xy, r5, c0|phase|texld r0, r1_dz|texdepth r5|texkill t4|lrp r0, v0, r0, c7",
};

/* The last sample is the compiled one. */
static Buffer sample(Job *job, int index)
{
    if (index == COUNT_OF(SOURCES))
        return compiled_sample(job);
    Buffer bytes = {.arena = &job->scratch};
    BytecodeProgram program = assemble_text(job, SOURCES[index]);
    program_encode(&bytes, &program);
    return bytes;
}

static void use_fully(Job *job, void *data)
{
    const Buffer *bytes = data;
    Reader code = reader_of_bytes(job, bytes->data, bytes->size), again = code;
    BytecodeProgram program = program_decode(&job->scratch, &code);
    program_validate(&job->scratch, &program, version_limits(program.profile));
    program_list(job, &job->scratch, &(Buffer){.arena = &job->scratch}, &program, 0);
    shader_ir(job, &job->scratch, shader_load_alone(effect_create(job), &again));
}

static bool is_accepted(Buffer bytes)
{
    efg_log log = {0};
    Job job = {.log = &log};
    bool accepted = job_run(&job, use_fully, &bytes);
    if (accepted)
        arena_free(&job.result);
    else if (log.messages[0].code == CODE_INTERNAL || !log.messages[0].file || log.messages[0].column > (int)bytes.size)
        fail_msg("%s", efg_log_text(&log));
    efg_log_free(&log);
    return accepted;
}

JOB_TEST(every_cut_is_refused)
{
    for (int index = 0; index <= COUNT_OF(SOURCES); index++) {
        Buffer bytes = sample(job, index);
        assert_true(is_accepted(bytes));
        while (bytes.size-- > 0)
            assert_false(is_accepted(bytes));
    }
}

static void mutate(Buffer *bytes, uint64_t *seed)
{
    int words = (int)bytes->size / 4;
    char *word = bytes->data + 4 * random_below(seed, words), *byte = word + random_below(seed, 4);
    switch (random_below(seed, 4)) {
    case 0:
        *byte = (char)random_next(seed);
        break;
    case 1:
        memmove(word, bytes->data + 4 * random_below(seed, words), 4);
        break;
    default:
        *byte = (char)(*byte ^ 1 << random_below(seed, 8));
    }
}

JOB_TEST(mutations_never_break_an_invariant)
{
    uint64_t seed = 9;
    for (int index = 0; index <= COUNT_OF(SOURCES); index++) {
        Buffer original = sample(job, index), bytes = sample(job, index);
        int accepted = 0;
        for (int i = 0; i < MUTATIONS; i++) {
            memcpy(bytes.data, original.data, bytes.size);
            for (int changes = random_below(&seed, 3); changes >= 0; changes--)
                mutate(&bytes, &seed);
            accepted += is_accepted(bytes);
        }
        assert_in_range(accepted, MUTATIONS / 20, MUTATIONS - MUTATIONS / 20);
    }
}

static void assemble_case(Job *job, void *source)
{
    BytecodeProgram program = assemble_text(job, source);
    shader_ir(job, &job->scratch, shader_load_program(job, effect_create(job), &program));
}

JOB_TEST(mutated_assembly_is_assembled_or_explained)
{
    static const char CHARACTERS[] = "0123456789_.,+-!()[]#| abcilorstvxyzw";
    uint64_t seed = 10;
    for (int i = 0; i < MUTATIONS; i++) {
        const char *source = SOURCES[i % COUNT_OF(SOURCES)];
        char *text = arena_string(&job->scratch, source, strlen(source));
        text[random_below(&seed, (int)strlen(text))] = CHARACTERS[random_below(&seed, COUNT_OF(CHARACTERS))];
        efg_log log = {0};
        Job attempt = {.log = &log};
        if (job_run(&attempt, assemble_case, text))
            arena_free(&attempt.result);
        else
            assert_true(log.messages[0].code != CODE_INTERNAL && log.messages[0].line > 0);
        efg_log_free(&log);
    }
}

TEST(an_error_gives_the_byte)
{
    char bytes[] = "\x00\x02\xFF\xFF"
                   "\x01\x00\x00\x02"
                   "\x00\x00\x0F\x80"
                   "\x00\x00\xE4\xC0"
                   "\xFF\xFF\x00\x00";
    efg_log log = {0};
    Job job = {.log = &log};
    assert_false(job_run(&job, use_fully, &(Buffer){.data = bytes, .size = sizeof bytes - 1}));
    assert_int_equal(log.messages[0].column, 12);
    assert_contains(log.messages[0].text, "0xC0E40000 is not a register in ps_2_0");
    efg_log_free(&log);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cut_is_refused),
        cmocka_unit_test(mutations_never_break_an_invariant),
        cmocka_unit_test(mutated_assembly_is_assembled_or_explained),
        cmocka_unit_test(an_error_gives_the_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
