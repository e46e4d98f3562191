/* Each rule of the validator, from Microsoft's shader reference: a program that breaks it, beside ones that do not. */
#include "d3d9/shader/validate.h"
#include "shaders.h"

#define VS_1_1 "vs_1_1|dcl_position v0|dcl_normal v1|mov oPos, v0|mov r0, v0|"
#define VS_2_0 "vs_2_0|dcl_position v0|mov oPos, v0|mov r0, v0|"
#define VS_3_0 "vs_3_0|dcl_position v0|dcl_position o0|dcl_texcoord o1.xy|mov o0, v0|mov r0, v0|"
#define PS_2_0 "ps_2_0|dcl t0.xy|dcl t1|dcl_2d s0|dcl_cube s1|mov r0, c0|mov oC0, r0|"
#define PS_3_0 "ps_3_0|dcl_texcoord v0|dcl_2d s0|mov r0, c0|mov oC0, r0|"

static const char *const LEGAL[] = {
    (VS_1_1 "mov a0.x, r0|mad r1, c[a0.x], c[a0.x].y, v1|frc r1.xy, r0|m4x3 oT0.xyz, r0, c0|rcp r1, r0"),
    ("vs.1.1|m4x4 oPos, v0, c0|mov oT0, v7"),
    (VS_2_0
     "sincos r1.xy, r0.x, c0, c1|sgn r2, r1.y, r3, r4|loop aL, i0|call l0|endloop|ret|label l0|mov r1, c0[aL]|ret"),
    (VS_3_0 "mov_sat o1.x, -r0_abs|crs r1.xy, r0, c0|dst r2.y, r1, r1"),
    (PS_2_0 "texld r1, t0, s0|add r2.w, r1.wzyx, t0.x|mov oDepth, r2.w|texkill t1"),
    (PS_3_0 "if_lt r0.x, v0.x|texld r1, v0, s0|texldl r1, r0, s0|lrp oC0, r0, r1, v0|endif"),
    (PS_3_0 "rep i0|if b0|break|endif|texld r1, r0, s0|rep i1|break_lt r0.x, r1.x|endrep|endrep"),
    ("ps_1_1|tex t0|texm3x3pad t1, t0_bx2|texm3x3pad t2, t0_bx2|texm3x3spec t3, t0_bx2, c0|dp3 r0.rgb, t3, v0|+mov "
     "r0.a, t0.b"),
    ("ps_1_4|texld r0, t0_dw.xyw|texcrd r1.rgb, t1|bem r1.rg, r1, r0|phase|texld r0, r1_dz|mul_x8 r0.rb, r0.g, v0"),
};

static const char *const ILLEGAL[][2] = {
    {VS_1_1 "add r0, c0, c1", "only 1 of the constant registers"},
    {VS_1_1 "add r0, v0, v1", "only 1 of the input registers"},
    {VS_1_1 "mov a0.x, r0|add r0, c0, c0[a0.x]", "only 1 of the constant registers"},
    {VS_1_1 "mov r0, c0[a0.x]", "a0.x is read before"},
    {VS_1_1 "mov r0, v2", "v2.xyzw is read but not declared"},
    {VS_1_1 "mov r1.xy, r0|dp3 r0, r1, c0", "r1.z is read before"},
    {VS_1_1 "frc r1.x, r0", "frc writes .y or .xy"},
    {VS_1_1 "rcp r1, r0.xy", "must name one lane"},
    {VS_1_1 "mov_sat r1, r0", "has no _sat"},
    {VS_1_1 "mov r1, r0_abs", "has no _abs"},
    {VS_1_1 "m4x4 r0, r0, c0", "cannot be its source 1"},
    {VS_1_1 "m3x3 r1, r0, c0", "needs the mask .xyz"},
    {VS_1_1 "m4x4 r1, r0, -c0", "a matrix takes no"},
    {VS_1_1 "def c0, 1, 1, 1, 1", "must come before"},
    {"vs_1_1|mov oPos.xyz, c0", "oPos.w is never written"},
    {VS_1_1 "mov oT2.xz, r0", "of oT2 must be"},
    {"vs_2_0|defi i0, 256, 0, 0, 0", "0 to 255"},
    {"vs_2_0|defi i0, 1, 0, 128, 0", "-128 to 127"},
    {"vs_1_1|dcl_normal v0|dcl_normal v1", "semantic is already declared"},
    {VS_2_0 "mov a0.x, r0", "mova"},
    {VS_2_0 "mov r1, c0[aL]", "outside a loop"},
    {VS_2_0 "call l0|loop aL, i0|call l0|endloop|ret|label l0|mov r1, c0[aL]|ret", "outside a loop"},
    {VS_2_0 "mad r1, c0, c0, c0", "at most two operands"},
    {VS_2_0 "nrm r0, r0", "cannot be its source 1"},
    {VS_2_0 "pow r0, c0.x, r0.x", "cannot be its source 2"},
    {VS_2_0 "lrp r0, c0, v0, r0", "cannot be its source 3"},
    {VS_2_0 "nrm oT0, r0", "only a temporary"},
    {VS_2_0 "crs r1, r0, c0", "cannot write w"},
    {VS_2_0 "sgn r1, r0, r2, r2", "two different temporary"},
    {VS_2_0 "mov r1, r0|sincos r1.x, r0.x, c0, c1|mov r0, r1", "r1.yz is read before"},
    {VS_3_0 "mov o1, r0", "o1.zw is written but not declared"},
    {VS_3_0 "add r1, c0_abs, c0", "all have _abs"},
    {VS_3_0 "if p0.x|endif", "p0.x is read before"},
    {"vs_3_0|dcl_texcoord0 o0.xy|dcl_texcoord1 o0.yz", "o0 is already declared"},
    {PS_2_0 "mov r1, r0.xyxy", "only the swizzles"},
    {PS_2_0 "add r1.xy, t0, t1", "only 1 of the texture coordinate"},
    {PS_2_0 "texld r1, t0, s1", "t0.z is read but not declared"},
    {PS_2_0 "texldp r1, t0, s0", "t0.w is read but not declared"},
    {PS_2_0 "texld r1, t0, s2", "s2.xyzw is read but not declared"},
    {PS_2_0 "texld r1.xy, t0, s0", "whole temporary"},
    {PS_2_0 "texld r1, r0.wzyx, s0", "takes no swizzle"},
    {PS_2_0 "texld r1, -r0, s0", "takes no modifier"},
    {PS_2_0 "texld r1, c0, s0", "is an r# or t#"},
    {PS_2_0 "texld_sat r1, t0, s0", "cannot have _sat"},
    {PS_2_0 "mov r1.xyz, r0|texkill r1", "r1.w is read before"},
    {PS_2_0 "mov oC0, r0", "only once"},
    {PS_2_0 "add oC1, r0, r0", "only a mov"},
    {PS_2_0 "mov oC1, r0.x", "written whole"},
    {PS_2_0 "mov oC2, r0", "oC1.xyzw is never written"},
    {PS_2_0 "mov oDepth, r0", "must name one lane"},
    {PS_3_0 "if_lt r0.x, v0.x|texld r1, r0, s0|endif", "gradient"},
    {PS_3_0 "rep i0|dsx r1, r0|break_lt r0.x, v0.x|endrep", "gradient"},
    {PS_3_0 "rep i0|dsy r1, r0|if_lt r0.x, v0.x|break|endif|endrep", "gradient"},
    {PS_3_0 "setp_lt p0, r0, v0|(p0) texld r1, r0, s0", "gradient"},
    {PS_3_0 "setp_lt p0, r0, v0|callnz l0, p0.x|ret|label l0|texld r1, r0, s0|ret", "gradient"},
    {PS_3_0 "loop aL, i0|mov r0, c0[aL]|endloop", "relatively"},
    {"ps_3_0|dcl vPos|mov oC0, c0", "only x and y"},
    {"ps_3_0|mov oC1, c0", "oC0 is never written"},
    {"ps_1_1|mov r0.rgb, c0", "r0.w is never written"},
    {"ps_1_1|mov r0, t0", "t0.xyzw is read before"},
    {"ps_1_1|mov r0, c0|tex t0", "come before the arithmetic"},
    {"ps_1_1|tex t1|tex t0", "in order"},
    {"ps_1_1|tex t0|texbem t1, t0|add r0, t1, t0", "used up"},
    {"ps_1_1|tex t0|texreg2ar t1, t0_bx2", "takes no modifier"},
    {"ps_1_1|tex t0|texm3x3pad t1, t0|texm3x3tex t2, t0", "texm3x3 two"},
    {"ps_1_1|tex t0|texm3x2pad t1, t0|mov r0, t0", "takes one pad"},
    {"ps_1_1|mov r0, c0.b", "the swizzles are"},
    {"ps_1_1|mov r0.rg, c0", "the masks are"},
    {"ps_1_1|mov_x8 r0, c0", "the scales are"},
    {"ps_1_1|mov r0, v0_x2", "only ps_1_4"},
    {"ps_1_1|cnd r0, v0.a, c0, c1", "tests r0.a"},
    {"ps_1_1|mad r0, c0, c1, c2", "only 2 of the constant"},
    {"ps_1_1|mov r0, c0|+mov r1.a, c0", "of a pair"},
    {"ps_1_1|+mov r0.a, c0", "to pair with"},
    {"ps_1_2|mov r0, c0|cmp r0, r0, c0, c1", "cannot write one of its sources"},
    {"ps_1_4|mov r0, v0|phase", "before phase"},
    {"ps_1_4|mov r0, c0|phase", "r0.w is never written"},
    {"ps_1_4|mov r0, t0", "only texture instructions"},
    {"ps_1_4|mov r0, -c0", "takes no modifier"},
    {"ps_1_4|texld r0, t0.xyz|texld r1, t0.xyw", "both as"},
    {"ps_1_4|texld r0, t0|texld r1, r0|phase", "after phase"},
    {"ps_1_4|texcrd r0, t0", "mask .rgb"},
    {"ps_1_4|texcrd r1.rgb, t0|phase|texdepth r1", "takes r5"},
};

static Verdict verdict_on(Job *job, const char *source)
{
    BytecodeProgram program = assemble_text(job, source);
    return program_validate(&job->scratch, &program, version_limits(program.profile));
}

JOB_TEST(legal_programs_pass)
{
    for (int i = 0; i < COUNT_OF(LEGAL); i++) {
        Verdict verdict = verdict_on(job, LEGAL[i]);
        if (verdict.kind != VERDICT_VALID)
            fail_msg("%s: %s", LEGAL[i], verdict.text);
    }
}

JOB_TEST(each_broken_rule_is_named)
{
    for (int i = 0; i < COUNT_OF(ILLEGAL); i++) {
        Verdict verdict = verdict_on(job, ILLEGAL[i][0]);
        if (verdict.kind != VERDICT_ILLEGAL || !strstr(verdict.text, ILLEGAL[i][1]))
            fail_msg("%s: %s", ILLEGAL[i][0], verdict.kind ? verdict.text : "valid");
    }
    assert_int_equal(verdict_on(job, VS_2_0 "nop|nrm r0, r0|nop").instruction, 4);
}

static const char *repeated(Job *job, const char *start, const char *opening, const char *closing, int count)
{
    Buffer text = {.arena = &job->scratch};
    buffer_text(&text, start);
    for (int i = 0; i < 2 * count; i++)
        buffer_text(&text, i < count ? opening : closing);
    return buffer_string(&text);
}

JOB_TEST(limits_are_exact)
{
    static const struct {
        const char *start, *opening, *closing;
        int fitting, limit;
        const char *what;
    } CASES[] = {
        {VS_1_1, "mov r0, r0|", "", 126, 128, "instruction slots"},
        {PS_2_0, "mov r0, r0|", "", 62, 64, "arithmetic instruction slots"},
        {PS_2_0, "texkill t1|", "", 32, 32, "texture instruction slots"},
        {PS_2_0, "texld r0, r0, s0|", "", 3, 3, "levels of dependent texture reads"},
        {PS_2_0, "texld r1, t0, s0|", "", 4, 3, "levels of dependent texture reads"},
        {VS_2_0, "rep i0|", "endrep|", 1, 1, "levels of nested loops"},
        {VS_2_0, "if b0|endif|", "", 16, 16, "static flow control instructions"},
        {PS_3_0, "rep i0|", "endrep|", 4, 4, "levels of nested loops"},
        {PS_3_0, "if_lt r0.x, r0.y|", "endif|", 24, 24, "levels of dynamic flow control"},
        {VS_3_0, "if b0|", "endif|", 24, 24, "levels of static flow control"},
        {"ps_1_1|", "mov r0.rgb, c0|+mov r0.a, c0|", "", 8, 8, "arithmetic instruction slots"},
        {"ps_1_4|mov r0, c0|phase|", "mov r0, c0|", "", 8, 8, "arithmetic instruction slots"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        for (int over = 0; over < 2; over++) {
            Verdict verdict = verdict_on(
                job, repeated(job, CASES[i].start, CASES[i].opening, CASES[i].closing, CASES[i].fitting + over));
            assert_int_equal(verdict.kind, over ? VERDICT_OVER_LIMIT : VERDICT_VALID);
            if (!over)
                continue;
            assert_string_equal(verdict.text, CASES[i].what);
            assert_int_equal(verdict.limit, CASES[i].limit);
            assert_int_equal(verdict.count, CASES[i].limit + 1);
        }
    }
}

JOB_TEST(profiles_of_one_version_differ)
{
    BytecodeProgram program = assemble_text(job, "ps_2_x|mov r22, c0|mov oC0, r22");
    Verdict verdict = program_validate(&job->scratch, &program, profile_limits(PROFILE_PS_2_A));
    assert_string_equal(verdict.text, "temporary registers");
    assert_true(verdict.count == 23 && verdict.limit == 22);
    assert_int_equal(profile_after(PROFILE_PS_2_A), PROFILE_PS_2_B);
    assert_int_equal(program_validate(&job->scratch, &program, profile_limits(PROFILE_PS_2_B)).kind, VERDICT_VALID);

    program = assemble_text(job, "ps_2_x|dcl t0|dsx r0, t0|mov oC0, r0");
    assert_int_equal(program_validate(&job->scratch, &program, profile_limits(PROFILE_PS_2_A)).kind, VERDICT_VALID);
    assert_int_equal(program_validate(&job->scratch, &program, profile_limits(PROFILE_PS_2_B)).kind, VERDICT_ILLEGAL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(legal_programs_pass),
        cmocka_unit_test(each_broken_rule_is_named),
        cmocka_unit_test(limits_are_exact),
        cmocka_unit_test(profiles_of_one_version_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
