/* The assembler, and that what it makes survives encoding, decoding and listing. */
#include "d3d9/shader/assemble.h"
#include "d3d9/shader/codes.h"
#include "d3d9/shader/disassemble.h"
#include "hlsl/preprocess.h"
#include "shaders.h"

/* The tokens are those that Microsoft's assembler makes. */
static const struct {
    const char *source, *tokens;
} PROGRAMS[] = {
    {"vs.1.0|mov oPos, v0", "fffe0101 1 c00f0000 90e40000 ffff"},
    {"vs.1.1|mov a0.x, c0|mov r0, c[a0.x + 3].xy|mov r0, -c3[a0.x]|mov r0, c[2 + a0.x + 1]|mov oFog, v0|mov oPts, "
     "v0.rgb",
     "fffe0101 1 b0010000 a0e40000 1 800f0000 a0542003 1 800f0000 a1e42003 1 800f0000 a0e42003 1 c00f0001 90e40000 1 "
     "c00f0002 90a40000 ffff"},
    {"vs.1.1|rcp r0, r0.xy|exp r0, -c0|sub oD1.xz, c0, -c0|m4x4 oT7, v0, c[0x10] ; it's a comment|mov r0, c3000",
     "fffe0101 6 800f0000 80540000 e 800f0000 a1ff0000 2 d0050001 a0e40000 a0e40000 14 e00f0007 90e40000 a0e40010 1 "
     "800f0000 b0e40bb8 ffff"},
    {"vs_1_1|dcl_position0 v0|dcl_color1 v2|dcl_positiont v3|def c[1], 1.#INF, -.5, +2, 1e-42|def c2, -0, 1.0f, 1e39, "
     "0.1",
     "fffe0101 1f 80000000 900f0000 1f 8001000a 900f0002 1f 80000009 900f0003 51 a00f0001 7f800000 bf000000 40000000 "
     "2ca 51 a00f0002 80000000 3f800000 7f800000 3dcccccd ffff"},
    {"vs_2_0|mov r0, c[a0.y + 3]|loop aL, i0|mov r0, c[aL]|endloop|callnz l1, !b0|if b1|else|endif|ret|label l1|ret",
     "fffe0200 3000001 800f0000 a0e42003 b0550000 200001b f0e40800 f0e40000 3000001 800f0000 a0e42000 f0e40800 1d "
     "200001a a0e41001 ede40800 1000028 e0e40801 2a 2b 1c 100001e a0e41001 1c ffff"},
    {"vs_2_x|setp_gt p0.x, r0, r1|(!p0.x) mov r0.x, r1|(p0) add r0, r0, r1|rep i0|breakp p0.x|break_le r0.x, "
     "c0.y|endrep",
     "fffe0201 301005e b0011000 80e40000 80e40001 13000001 80010000 bd001000 80e40001 14000002 800f0000 b0e41000 "
     "80e40000 80e40001 1000026 f0e40000 1000060 b0001000 206002d 80000000 a0550000 27 ffff"},
    {"vs_3_0|dcl_volume s1|dcl_texcoord3 o1.xy|defi i0, 1, -2, 3, 4|defb b0, true|(p0.x) mov_sat o[aL + 1], -v_abs[aL "
     "+ 2].x",
     "fffe0300 200001f a0000000 a00f0801 200001f 80030005 e0030001 5000030 f00f0000 1 fffffffe 3 4 200002f e00f0800 1 "
     "15000001 e01f2001 f0e40800 b0001000 9c002002 f0e40800 ffff"},
    {"vs_3_sw|mov r0, c5000|texldl r0, r0, s0.wzyx|sincos r0.xy, r1.x",
     "fffe03ff 2000001 800f0000 c0e40b88 300005f 800f0000 80e40000 a01b0800 2000025 80030000 80000001 ffff"},
    {"ps.1.1|tex t0|texm3x2pad t1, t0_bx2|texm3x2tex t2, t0_bx2|mad_x2_sat r0.rgb, 1 - t0, -v0_bias, -t1_bx2.a|+mov_d2 "
     "r0.a, r1.b",
     "ffff0101 42 b00f0000 47 b00f0001 b4e40000 48 b00f0002 b4e40000 4 81170000 b6e40000 93e40000 b5ff0001 40000001 "
     "8f080000 80aa0001 ffff"},
    {"ps.1.4|texcrd r0.xy, t0_dw.xyw|texld r1, t1_db|sub_d8_sat r0, r0, -r1_x2.g|phase|texkill r0|texdepth r5",
     "ffff0104 40 80030000 baf40000 42 800f0001 b9e40001 3 8d1f0000 80e40000 88550001 fffd 41 800f0000 57 800f0005 "
     "ffff"},
    {"ps_2_0|dcl_centroid t0.xy|dcl_pp v0|dcl_cube s0|texldp r0, t0, s0|texldb_pp r0, t0, s0|sincos r0.x, r1.x, c0, c1",
     "ffff0200 200001f 80000000 b0430000 200001f 80000000 902f0000 200001f 98000000 a00f0800 3010042 800f0000 b0e40000 "
     "a0e40800 3020042 802f0000 b0e40000 a0e40800 4000025 80010000 80000001 a0e40000 a0e40001 ffff"},
    {"ps_3_0|dcl_texcoord1_centroid_pp v0.xy|dcl vFace|dcl vPos.xy|sub_sat_pp oC1, v[aL + 1], r0_abs.xxyy|mov oDepth, "
     "r0.x",
     "ffff0300 200001f 80010005 90630000 200001f 80000000 900f1001 200001f 80000000 90031000 4000002 803f0801 90e42001 "
     "f0e40800 8c500000 2000001 900f0800 80000000 ffff"},
    {"ps.2.x|#define TWICE(r) add r, r, r|TWICE(r31) mov oC0, r31",
     "ffff0201 3000002 800f001f 80e4001f 80e4001f 2000001 800f0800 80e4001f ffff"},
};

static const char *tokens_of(Job *job, const BytecodeProgram *program)
{
    Buffer bytes = {.arena = &job->scratch}, text = bytes;
    program_encode(&bytes, program);
    for (Reader reader = reader_of_bytes(job, bytes.data, bytes.size); reader_left(&reader);)
        buffer_format(&text, "%s%x", text.size ? " " : "", read_u32(&reader));
    return buffer_string(&text);
}

JOB_TEST(programs_give_microsofts_tokens)
{
    for (int i = 0; i < COUNT_OF(PROGRAMS); i++) {
        BytecodeProgram program = assemble_text(job, PROGRAMS[i].source);
        assert_string_equal(tokens_of(job, &program), PROGRAMS[i].tokens);
    }
}

JOB_TEST(the_listing_of_decoded_tokens_assembles_to_them)
{
    for (int i = 0; i < COUNT_OF(PROGRAMS); i++) {
        BytecodeProgram program = assemble_text(job, PROGRAMS[i].source);
        Buffer bytes = {.arena = &job->scratch}, listing = bytes;
        program_encode(&bytes, &program);
        Reader code = reader_of_bytes(job, bytes.data, bytes.size);
        program = program_decode(&job->scratch, &code);
        program_list(job, &job->scratch, &listing, &program, 4);
        program = assemble_text(job, buffer_string(&listing));
        assert_string_equal(tokens_of(job, &program), PROGRAMS[i].tokens);
    }
}

JOB_TEST(older_spellings_mean_the_same)
{
    static const char *const PAIRS[][2] = {
        {"VS.1.1|MOV OPOS.XY, C0.RGBA", "vs_1_1|mov oPos.xy, c0"},
        {"vs.1.1|mov oFog.x, v[2]|mov oT[1], c[a0.x + 5 - 1]", "vs_1_1|mov oFog, v2|mov oT1, c4[a0.x]"},
        {"ps.1.4|mov_sat_x2 r0, c[1]", "ps_1_4|mov_x2_sat r0, c1"},
        {"ps_2_b|mov r0, c0", "ps_2_x|mov r0, c0"},
    };
    for (int i = 0; i < COUNT_OF(PAIRS); i++) {
        BytecodeProgram older = assemble_text(job, PAIRS[i][0]), usual = assemble_text(job, PAIRS[i][1]);
        assert_string_equal(tokens_of(job, &older), tokens_of(job, &usual));
    }
}

static void assemble_case(Job *job, void *source)
{
    assemble_text(job, source);
}

TEST(mistakes_are_refused)
{
    static const struct {
        const char *source;
        int code;
    } CASES[] = {
        {"", CODE_ASSEMBLY_VERSION},
        {"mov r0, c0", CODE_ASSEMBLY_VERSION},
        {"vs . 1 . 1", CODE_ASSEMBLY_VERSION},
        {"ps_1_5", CODE_ASSEMBLY_VERSION},
        {"vs_1_1|move r0, c0", CODE_ASSEMBLY_SYNTAX},
        {"vs_1_1|mov r0", CODE_ASSEMBLY_SYNTAX},
        {"vs_1_1|mov -r0, c0", CODE_ASSEMBLY_SYNTAX},
        {"vs_1_1|def c0, 1, 2, 3", CODE_ASSEMBLY_SYNTAX},
        {"vs_2_0|defi i0, 1.5, 2, 3, 4", CODE_ASSEMBLY_SYNTAX},
        {"vs_2_0|defb b0, 1", CODE_ASSEMBLY_SYNTAX},
        {"vs_1_1|mov r0.yx, c0", CODE_ASSEMBLY_MASK},
        {"vs_1_1|mov r0, c0.xyzwx", CODE_ASSEMBLY_SWIZZLE},
        {"vs_1_1|mov r12, c0", CODE_ASSEMBLY_REGISTER},
        {"vs_1_1|mov r0, t0", CODE_ASSEMBLY_REGISTER},
        {"vs_1_1|mov r0, c[a0.y]", CODE_ASSEMBLY_REGISTER},
        {"vs_1_1|mov r0, c[a0.x - 1]", CODE_ASSEMBLY_REGISTER},
        {"vs_1_1|mov r0, c99999999999", CODE_ASSEMBLY_REGISTER},
        {"vs_3_0|mov r0, c[a0.x + aL]", CODE_ASSEMBLY_REGISTER},
        {"ps_1_1|mov r0, 1-r0_bias", CODE_ASSEMBLY_REGISTER},
        {"vs_1_1|lrp r0, c0, c0, c0", CODE_ASSEMBLY_OPCODE},
        {"ps_1_4|tex t0", CODE_ASSEMBLY_OPCODE},
        {"vs_1_1|dcl v0", CODE_ASSEMBLY_MODIFIER},
        {"vs_1_1|dcl_texcoord16 v0", CODE_ASSEMBLY_MODIFIER},
        {"ps_2_0|nop_sat", CODE_ASSEMBLY_MODIFIER},
        {"vs_1_1|mov c0, r0", CODE_ILLEGAL_SHADER},
        {"ps_2_0|mov r0, c0_bias", CODE_ILLEGAL_SHADER},
        {"ps_2_0|mov_x2 r0, c0", CODE_ILLEGAL_SHADER},
        {"ps_2_0|texld r0, s0, t0", CODE_ILLEGAL_SHADER},
        {"vs_2_0|endif", CODE_ILLEGAL_SHADER},
        {"vs_2_0|if b0|else|else|endif", CODE_ILLEGAL_SHADER},
        {"vs_2_0|rep i0|if b0|endrep|endif", CODE_ILLEGAL_SHADER},
        {"vs_2_0|rep i0", CODE_ILLEGAL_SHADER},
        {"vs_3_0|break", CODE_ILLEGAL_SHADER},
        {"vs_3_0|call l0", CODE_ILLEGAL_SHADER},
        {"vs_3_0|ret|label l0|call l0|ret", CODE_ILLEGAL_SHADER},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_job_fails(assemble_case, (void *)CASES[i].source, CASES[i].code);
}

TEST(each_bad_line_is_reported)
{
    efg_log log = {0};
    Job job = {.log = &log};
    assert_false(job_run(&job, assemble_case, "vs.1.1|mov r0, q0, r1|mov r0, c0|  add r0, c0.k, c1"));
    assert_int_equal(log.count, 2);
    assert_contains(efg_log_text(&log), "test.vsh(2,9): error X2005");
    assert_contains(efg_log_text(&log), "test.vsh(4,14): error X2004");
    efg_log_free(&log);
}

JOB_TEST(a_broken_rule_is_a_warning)
{
    const char *text = "ps_2_0\nmov oC0, r0";
    Names names = {.arena = &job->scratch};
    Preprocessed source = preprocess(job, &names, source_add(job, "test.psh", text, strlen(text)), NULL);
    assert_true(is_assembly(source.tokens, source.count));
    assert_false(is_assembly(source.tokens + 1, source.count - 1));
    assert_non_null(assemble_shader(job, effect_create(job), source.tokens, source.count, 0));
    assert_int_equal(job->warnings, 1);
    assert_contains(efg_log_text(job->log), "r0.xyzw is read before it is written");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(programs_give_microsofts_tokens),
        cmocka_unit_test(the_listing_of_decoded_tokens_assembles_to_them),
        cmocka_unit_test(older_spellings_mean_the_same),
        cmocka_unit_test(mistakes_are_refused),
        cmocka_unit_test(each_bad_line_is_reported),
        cmocka_unit_test(a_broken_rule_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
