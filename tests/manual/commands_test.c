/* The manual's commands, and its samples that are whole files. */
#include "manual/files.h"
#include "support/program.h"

#include <effigy/assets.h>
#include <effigy/model.h>

/* Left out are the lines that would run these tests again, and those that open a window. */
TEST(each_command_succeeds)
{
    run_program(0,
                "for sample in *-[0-9].sh; do sed -E '/^(scripts\\/|effigy.studio)/d' $sample | sh -ex || exit; done");
    run_program(0, "test -s Content/Water/Deep.xnb && test -s ripple-09.png");
}

TEST(each_effect_compiles)
{
    run_program(0, "for sample in $(grep -l 'pass *[A-Za-z]* *{\\|  pass$' *.hlsl) marble.fx; do effigy compile "
                   "$sample || exit; done");
    run_program(0, "effigy compile lit.fx -I '%s/engine'", SOURCE_FOLDER);
}

TEST(the_probe_prints_what_is_shown)
{
    assert_contains(run_program(0, "sh probe-1.sh"), "float2  away    -0.25, 0  (line 3)");
}

/* The middle of the sphere faces the eye, so it has half of the colour (1, 0.6, 0.2). */
TEST(the_first_program_draws_its_sphere)
{
    run_program(0, "first-program");
    efg_bitmap picture;
    assert_true(efg_bitmap_load("sphere.png", NULL, &picture, NULL));
    const unsigned char *middle = (const unsigned char *)picture.image.data + (size_t)(128 * 256 + 128) * 4;
    assert_in_range(middle[0], 126, 129);
    assert_in_range(middle[1], 75, 78);
    efg_bitmap_free(&picture);
}

static void assert_triangles(const char *path, int count)
{
    efg_log log = {0};
    efg_model model;
    if (!efg_model_load(path, NULL, &model, &log))
        fail_msg("%s", efg_log_text(&log));
    assert_int_equal(model.index_count, 3 * count);
    efg_model_free(&model);
    efg_log_free(&log);
}

TEST(each_mesh_loads)
{
    run_program(0, "cp meshes-1.lua square.mesh && cp meshes-2.lua disc.mesh && "
                   "cp meshes-3.lua pair.vertex.mesh && cp meshes-4.lua pair.index.mesh");
    assert_triangles("square.mesh", 2);
    assert_triangles("disc.mesh", 64);
    assert_triangles("pair.index.mesh", 1);
}

TEST(the_msbuild_target_compiles_each_effect)
{
    scratch_file("my game/head", "<Project DefaultTargets='BeforeBuild' ToolsVersion='4.0' "
                                 "xmlns='http://schemas.microsoft.com/developer/msbuild/2003'>\n"
                                 "<Target Name='BeforeBuild'/>\n");
    scratch_file("my game/Effects/Still water.fx", "float Depth; technique { pass {} }");
    run_program(0, "cd 'my game' && { cat head ../fxc-1.xml && echo '</Project>'; } >game.csproj && "
                   "xbuild /p:OutDir=bin/ && xbuild /p:OutDir=bin/ /p:EffectEnding=.fxc");
    assert_contains(run_program(0, "effigy inspect 'my game/bin/Effects/Still water.fxb'"), "Depth");
    assert_contains(run_program(0, "effigy inspect 'my game/Effects/Still water.fxc'"), "Depth");

    scratch_file("my game/Broken.fx", "float Depth = Height;");
    assert_contains(run_program(1, "cd 'my game' && xbuild /p:OutDir=bin/"), "Broken.fx(1,15): error X3004");
}

/* Commands and effects are found by pattern. Any other sample has to be named by a test or by a file of theirs. */
TEST(no_sample_is_left_out)
{
    const char *unused = run_program(0,
                                     "for sample in $(ls '%s'); do case $sample in *.sh) continue;; esac; "
                                     "test -e ${sample%%.hlsl}.fxb || grep -qrF $sample '%s/tests/manual' || "
                                     "echo $sample; done",
                                     SAMPLE_FOLDER, SOURCE_FOLDER);
    assert_string_equal(unused, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_command_succeeds),
        cmocka_unit_test(each_effect_compiles),
        cmocka_unit_test(the_probe_prints_what_is_shown),
        cmocka_unit_test(the_first_program_draws_its_sphere),
        cmocka_unit_test(each_mesh_loads),
        cmocka_unit_test(the_msbuild_target_compiles_each_effect),
        cmocka_unit_test(no_sample_is_left_out),
    };
    return cmocka_run_group_tests(tests, enter_sample_folder, NULL);
}
