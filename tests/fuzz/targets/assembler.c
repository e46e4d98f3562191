/* Shader assembly, as a file of its own. */
#include "fuzz/effects.h"

#include "base/names.h"

/* Only what opens with a version is surely assembly. The preprocessor has a target of its own. */
bool try_input(const Input *input)
{
    char start[3] = "";
    memcpy(start, input->data, MIN(input->size, sizeof start - 1));
    bool is_assembly = same_word(start, "vs") || same_word(start, "ps");
    return is_assembly || input->size < 2 ? load_and_use(input) : refuse_format(input);
}

void give_samples(TakeSample *take)
{
    static const char *const SAMPLES[] = {
        "vs.1.1\ndef c9, 1, -.5, 1.#INF, 0x10 ; a comment\nmov a0.x, v0\nm4x4 oPos, v0, c[a0.x + 2]\nlit oD0, -v3.xyzz",
        "vs_3_0\ndcl_position v0\ndcl_position o0\ndcl_cube s0\ndefi i0, 2, 0, 1, 0\ndefb b1, true\nloop aL, i0\n"
        "callnz l1, !b1\ntexldl o0[aL], r0, s0\nbreak_gt r0.x, c0.y\nendloop\nret\nlabel l1\nabs r0, v0[aL]\nret",
        "ps_3_0\ndcl vFace\ndcl_texcoord1_centroid v1.xy\nsetp_lt p0, v1, vFace\nif p0.x\n(!p0) texkill v1\nelse\n"
        "dsx_pp r1, v1_abs\nendif\nmov_sat oC0, r1",
        "ps.1.3\ntex t0\ntexbeml t1, t0\ncnd_x2 r0.rgb, r0.a, 1-t1, c0\n+mov r0.a, v1_bx2.b",
        "ps_1_4\ntexcrd r5.xy, t0_dw.xyw\nphase\ntexld r0, r5_dz\ntexdepth r5",
    };
    for (int i = 0; i < COUNT_OF(SAMPLES); i++)
        take(SAMPLES[i], strlen(SAMPLES[i]));
}
