/* `effigy render --probe`. */
#include "running.h"

static const char SOURCE[] = "float Now : TIME = 9;\n"
                             "float4 shade(float2 at : VPOS) : COLOR {\n"
                             "    float later = Now + at.x;\n"
                             "    return later / 20; }\n"
                             "technique Plain { pass Only { PixelShader = compile ps_3_0 shade(); } }\n";

TEST(prints_the_variables_of_the_last_frame)
{
    scratch_file("a.fx", SOURCE);
    const char *output = effigy(0, "render a.fx --size 16x8 --probe 3,5");
    assert_contains(output, "Pixel 3, 5 is 0.2, 0.2, 0.2, 0.2\nDraws that cover it: 1 of 1.\n");
    assert_contains(output, "a.fx, technique Plain, pass Only\n");
    assert_contains(output, "VPOS    3, 5\n");
    assert_contains(output, "later   4  (line 3)\n");
    assert_contains(effigy(0, "render a.fx --size 16x8 --probe 3,5 --frames 2 --fps 2"), "later   4.5  (line 3)\n");
    effigy(0, "render a.fx --size 16x8 --frames 2 --fps 2 -o plain.png");
    assert_true(files_are_equal("a-0001.png", "plain-0001.png"));
}

TEST(refuses_what_is_no_pixel)
{
    scratch_file("a.fx", SOURCE);
    assert_contains(effigy(2, "render a.fx --size 16x8 --probe 3,8"), "a pixel of the picture");
    assert_contains(effigy(2, "render a.fx --probe 3"), "a pixel of the picture");
    assert_contains(effigy(2, "render a.fx --probe 1.5,2"), "a pixel of the picture");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(prints_the_variables_of_the_last_frame),
                                       cmocka_unit_test(refuses_what_is_no_pixel)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
