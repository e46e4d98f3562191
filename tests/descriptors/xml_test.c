/* XML descriptors: reading, checking, applying, capturing and writing. */
#include "base/buffer.h"
#include "base/number.h"
#include "support/test.h"

#include <effigy/descriptor.h>
#include <math.h>
#include <stdio.h>

#define WITH(variables) "<Effect name='a.fx'>\n<Variables>\n" variables "</Variables></Effect>"

static const char EFFECT[] =
    "#ifndef COUNT\n#define COUNT 1\n#endif\n"
    "struct Lamp { float3 color; int kind; };\n"
    "float4x4 Transform; float4 Tint : Diffuse = 1; float3 Direction; float2 Shift; float Gain = 2;\n"
    "float Weights[3]; int Count = COUNT; bool Shines; string Title = \"plain\"; Lamp Lamps[2];\n"
    "texture Pattern; sampler Sampler; technique Plain { pass {} } technique Frosted { pass {} }\n";

static const char FULL[] = "<?xml version=\"1.0\"?>\n"
                           "<!-- a preset -->\n"
                           "<Effect name=\"a.fx\" technique='Frosted' xmlns:my=\"urn:my\">\n"
                           "\t<Macros><macro name=\"COUNT\" value=\"7\"/></Macros>\n"
                           "\t<my:Notes>kept &amp; <b>whole</b></my:Notes>\n"
                           "\t<Variables>\n"
                           "\t\t<matrix semantic=\"WorldViewProjection\">Transform</matrix>\n"
                           "\t\t<float4 semantic=\"Diffuse\" value=\"1, 0.50, 0, 1.0f\"/> <!-- orange -->\n"
                           "\t\t<float value=\"-1e2 3\">Weights</float>\n"
                           "\t\t<int value=\"16777217\">Lamps[1].kind</int>\n"
                           "\t\t<bool value=\"true\">Shines</bool>\n"
                           "\t\t<texture value=\"maps\\frost.png\">Pattern</texture>\n"
                           "\t</Variables>\n"
                           "</Effect>\n";

typedef struct Loaded {
    efg_descriptor *descriptor;
    efg_effect *effect;
    efg_instance *instance;
    char texture[512];
} Loaded;

static void note_texture(void *user, efg_param param, const char *path)
{
    Loaded *loaded = user;
    assert_true(param == efg_find_param(loaded->effect, "Pattern"));
    snprintf(loaded->texture, sizeof loaded->texture, "%s", path);
}

static const char *texture_path(void *user, efg_param param)
{
    (void)param;
    return *((Loaded *)user)->texture ? ((Loaded *)user)->texture : NULL;
}

static Loaded load(const char *path)
{
    scratch_file("a.fx", EFFECT);
    efg_log log = {0};
    Loaded loaded = {.descriptor = efg_descriptor_load(path, NULL, &log)};
    loaded.effect = loaded.descriptor ? efg_descriptor_load_effect(loaded.descriptor, NULL, &log) : NULL;
    if (!loaded.effect || log.count)
        fail_msg("%s", efg_log_text(&log));
    loaded.instance = efg_instance_create(loaded.effect);
    assert_true(efg_descriptor_apply(loaded.descriptor, loaded.instance, note_texture, &loaded, NULL));
    return loaded;
}

static void unload(Loaded *loaded)
{
    efg_instance_free(loaded->instance);
    efg_effect_free(loaded->effect);
    efg_descriptor_free(loaded->descriptor);
}

static efg_param param(const Loaded *loaded, const char *name)
{
    return efg_find_param(loaded->effect, name);
}

static void assert_refused(const char *text, const char *message)
{
    scratch_file("a.fx", EFFECT);
    efg_log log = {0};
    efg_descriptor *descriptor = efg_descriptor_load(scratch_file("a.xml", text), NULL, &log);
    keep_seed("descriptor", text, MIN(strlen(text), 1024));
    assert_true(!descriptor || !efg_descriptor_load_effect(descriptor, NULL, &log));
    assert_contains(efg_log_text(&log), message);
    efg_descriptor_free(descriptor);
    efg_log_free(&log);
}

static void assert_written(const efg_descriptor *descriptor, const void *expected, size_t size)
{
    efg_blob text;
    keep_seed("descriptor", expected, size);
    assert_true(efg_descriptor_write(descriptor, NULL, &text, NULL));
    if (text.size != size || memcmp(text.data, expected, size) != 0)
        fail_msg("it was written as:\n%s", text.data);
    efg_blob_free(&text);
}

static void capture(Loaded *loaded)
{
    efg_capture_options options = {.texture_path = texture_path, .user = loaded};
    assert_true(efg_descriptor_capture(loaded->descriptor, loaded->instance, &options, NULL));
}

static void assert_values_of_full(const Loaded *loaded)
{
    float tint[4], weights[3];
    efg_get_vector(loaded->instance, param(loaded, "Tint"), tint);
    efg_get_floats(loaded->instance, param(loaded, "Weights"), weights, 3);
    assert_memory_equal(tint, ((float[]){1, 0.5F, 0, 1}), sizeof tint);
    assert_memory_equal(weights, ((float[]){-100, 3, 0}), sizeof weights);
    assert_int_equal(efg_get_int(loaded->instance, param(loaded, "Lamps[1].kind")), 16777217);
    assert_int_equal(efg_get_int(loaded->instance, param(loaded, "Count")), 7);
    assert_true(efg_get_bool(loaded->instance, param(loaded, "Shines")));
    assert_int_equal(efg_get_technique(loaded->instance), 1);
}

TEST(the_plain_form_lists_names_by_type)
{
    Loaded loaded = load(
        scratch_file("a.xml", WITH("<int>Count</int><float>Gain</float><float2>Shift</float2><float3>Direction</float3>"
                                   "<float4>Tint</float4><matrix>Transform</matrix><texture>Pattern</texture>")));
    efg_descriptor_info info = efg_describe_descriptor(loaded.descriptor);
    assert_string_equal(info.effect_path, scratch_path("a.fx"));
    assert_int_equal(info.variable_count, 7);
    for (int i = 0; i < info.variable_count; i++)
        assert_int_equal(info.variables[i].type, EFG_VARIABLE_INT + i);
    assert_true(efg_variable_param(&info.variables[2], loaded.effect) == param(&loaded, "Shift"));
    assert_true(efg_get_float(loaded.instance, param(&loaded, "Gain")) == 2 && !*loaded.texture);
    unload(&loaded);
}

TEST(values_macros_semantics_and_a_technique_apply)
{
    Loaded loaded = load(scratch_file("a.xml", FULL));
    assert_values_of_full(&loaded);
    assert_string_equal(loaded.texture, scratch_path("maps/frost.png"));
    assert_string_equal(efg_descriptor_semantic(loaded.descriptor, loaded.effect, param(&loaded, "Transform")),
                        "WorldViewProjection");
    assert_null(efg_descriptor_semantic(loaded.descriptor, loaded.effect, param(&loaded, "Gain")));
    efg_effect *other = efg_descriptor_load_effect(
        loaded.descriptor, &(efg_load_options){(const char *[]){"COUNT=9"}, .define_count = 1}, NULL);
    assert_int_equal(efg_get_int(efg_defaults(other), efg_find_param(other, "Count")), 9);
    efg_effect_free(other);
    unload(&loaded);
}

TEST(files_as_people_save_them_load_as_clean_ones_and_stay_so)
{
    static const char MESSY[] =
        "\xEF\xBB\xBF \r\n<?xml version='1.0' encoding='utf-16'?>\r\n<EFFECT Name = ' A.FX ' TECHNIQUE=' frosted'>\r\n"
        "<macros><Macro NAME=' COUNT ' Value='7 '/></macros><VARIABLES >\r\n"
        "<Float4 VALUE=' 1 ,.5,\t0  1'>\r\n  tint\r\n</Float4><FLOAT value='{-100, +3}'> WEIGHTS </FLOAT>"
        "<Int value='16777217'>lamps[1].KIND</Int><int value='TRUE'>shines</int></VARIABLES></EFFECT>\r\n ";
    char wide[2 * sizeof FULL] = "\xFE\xFF";
    for (size_t i = 0; FULL[i]; i++)
        wide[3 + 2 * i] = FULL[i];
    const efg_blob files[] = {
        {(char *)MESSY, .size = strlen(MESSY)}, {wide, .size = sizeof wide}, {(char *)FULL, .size = strlen(FULL)}};
    for (int i = 0; i < COUNT_OF(files); i++) {
        assert_true(efg_is_descriptor(files[i].data, files[i].size));
        assert_true(efg_write_file(scratch_path("a.xml"), files[i].data, files[i].size, NULL));
        Loaded loaded = load(scratch_path("a.xml"));
        assert_values_of_full(&loaded);
        capture(&loaded);
        assert_written(loaded.descriptor, files[i].data, files[i].size);
        unload(&loaded);
    }
    assert_false(efg_is_descriptor(EFFECT, sizeof EFFECT));
}

TEST(a_wrong_name_or_type_lists_the_near_matches)
{
    assert_refused(WITH("<float4>Tnt</float4>"), "a.xml(3,1): error X10032:");
    assert_refused(WITH("<float4>Tnt</float4>"), "has no parameter 'Tnt'; did you mean 'Tint'?");
    assert_refused(WITH("<float3>Lamps[2].color</float3>"), "did you mean 'Lamps[0].color' or 'Lamps[1].color'");
    assert_refused(WITH("<float3>Tint</float3>"),
                   "'Tint' is no <float3>: it is <float4>; as <float3>, there are 'Direction'");
    assert_refused(WITH("<texture>Sampler</texture>"), "there is 'Pattern'");
    assert_refused(WITH("<flaot4>Tint</flaot4>"), "did you mean 'float4'?");
    assert_refused(WITH("<float4 semantic='Difuse'/>"), "did you mean 'Diffuse'?");
    assert_refused("<Effect name='a.fx' technique='Frost'/>", "no technique 'Frost'; did you mean 'Frosted'?");
}

TEST(other_faults_name_their_cause)
{
    assert_refused(WITH("<float value='0,5'>Gain</float>"), "'Gain' holds 1 number, and the value has 2");
    assert_refused(WITH("<float value='1.2.3'>Gain</float>"), "'1.2.3' in the value is not a number");
    assert_refused(WITH("<int value='0.5'>Count</int>"), "not a whole number");
    assert_refused(WITH("<float>Gain</float><float>gain</float>"), "listed twice");
    assert_refused(WITH("<float/>"), "must hold a parameter's name");
    assert_refused(WITH("<float>Gain</int>"), "a.xml(3,14): error X10030: this is not valid XML: mismatched tag");
    assert_refused("<Effect/>", "must name the effect's file");
    assert_refused("<Effect name='none.fx'/>", "none.fx");
    assert_refused("<!DOCTYPE e [<!ENTITY a 'b'>]><Effect name='a.fx'/>", "DOCTYPE");
    assert_refused("", "not valid XML");
}

static const char *repeated(Job *job, const char *text, int count)
{
    Buffer all = {.arena = &job->scratch};
    buffer_text(&all, "<Effect name='a.fx'>");
    while (count--)
        buffer_text(&all, text);
    buffer_text(&all, "</Effect>");
    return buffer_string(&all);
}

JOB_TEST(a_file_ends_at_its_limits)
{
    assert_refused(repeated(job, "<a>", 256), "error X9002: elements nest deeper than the limit of 256");
    assert_refused(repeated(job, "<a/>", 1 << 18), "more elements than the limit of 262144");
    assert_refused(repeated(job, "<!-- 16 long -->", 1 << 20), "limit of 16 MiB");
    assert_refused("<!DOCTYPE e [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;&a;&a;'>]><Effect name='&b;'/>", "DOCTYPE");
    assert_refused("<!DOCTYPE e [<!ENTITY a SYSTEM 'a.fx'>]><Effect name='a.fx'>&a;</Effect>", "DOCTYPE");
    assert_refused(" \xFF\xFE<", "byte order mark");
}

JOB_TEST(a_path_of_any_depth_can_be_written)
{
    Buffer text = {.arena = &job->scratch};
    buffer_text(&text, "<Effect name='");
    for (int i = 0; i < 1900; i++)
        buffer_text(&text, "a/");
    buffer_text(&text, "b.fx'/>");
    efg_descriptor *descriptor = efg_descriptor_load_memory(text.data, text.size, scratch_path("a.xml"), NULL, NULL);
    efg_blob written;
    assert_true(efg_descriptor_write(descriptor, scratch_path("presets/a.xml"), &written, NULL));
    assert_contains(written.data, "name=\"../a/a/");
    assert_int_equal(written.size, text.size + strlen("../"));
    efg_blob_free(&written);
    efg_descriptor_free(descriptor);
}

TEST(changes_follow_the_style_of_the_file)
{
    Loaded loaded = load(scratch_file(
        "a.xml", "<?xml version='1.0' encoding='windows-1252'?>\r\n<Effect name='a.fx'>\r\n"
                 "\t<Variables> <!-- \x80 -->\r\n\t\t<float value='1.0'>Gain</float>\r\n\t</Variables>\r\n</Effect>"));
    efg_set_float(loaded.instance, param(&loaded, "Gain"), 0.1F);
    efg_set_string(loaded.instance, param(&loaded, "Title"), "<\"\xC3\xA9\">\n");
    efg_set_technique(loaded.instance, 1);
    capture(&loaded);
    assert_true(efg_descriptor_set_defines(loaded.descriptor, (const char *[]){"A", "B=1", "C=3"}, 3, NULL));
    assert_true(efg_descriptor_set_defines(loaded.descriptor, (const char *[]){"B=a&b", "C", "D"}, 3, NULL));
    static const char EXPECTED[] =
        "<?xml version='1.0' encoding='windows-1252'?>\r\n<Effect name='a.fx' technique=\"Frosted\">\r\n"
        "\t<Variables> <!-- \x80 -->\r\n\t\t<float value=\"0.1\">Gain</float>\r\n"
        "\t\t<string value=\"&lt;&quot;&#233;&quot;&gt;&#10;\">Title</string>\r\n\t</Variables>\r\n"
        "\t<Macros>\r\n\t\t<macro name=\"B\" value=\"a&amp;b\"/>\r\n\t\t<macro name=\"C\"/>\r\n\t\t<macro "
        "name=\"D\"/>\r\n\t</Macros>\r\n</Effect>";
    assert_written(loaded.descriptor, EXPECTED, strlen(EXPECTED));
    assert_string_equal(efg_describe_descriptor(loaded.descriptor).variables[1].text, "<\"\xC3\xA9\">\n");
    efg_set_string(loaded.instance, param(&loaded, "Title"), "\1");
    assert_false(efg_descriptor_capture(loaded.descriptor, loaded.instance, NULL, NULL));
    assert_written(loaded.descriptor, EXPECTED, strlen(EXPECTED));
    unload(&loaded);
}

TEST(a_new_preset_reads_back_exactly_from_another_folder)
{
    Loaded source = load(scratch_file("a.xml", WITH("")));
    uint64_t seed = 5;
    for (int round = 0; round < 40; round++) {
        float numbers[16] = {-0.0F, INFINITY}, read[16];
        for (int i = 2; i < COUNT_OF(numbers); i++)
            numbers[i] = float_from_bits(random_next(&seed) & ~(1U << (23 + i % 8)));
        efg_set_matrix(source.instance, param(&source, "Transform"), numbers);
        efg_descriptor_free(source.descriptor);
        source.descriptor = efg_descriptor_create(scratch_path("a.fx"), NULL, NULL);
        snprintf(source.texture, sizeof source.texture, "%s", scratch_path("presets/maps/a b.png"));
        capture(&source);
        assert_true(efg_descriptor_save(source.descriptor, scratch_path("presets/new.xml"), NULL));
        Loaded copy = load(scratch_path("presets/new.xml"));
        efg_get_matrix(copy.instance, param(&copy, "Transform"), read);
        assert_memory_equal(read, numbers, sizeof read);
        assert_int_equal(efg_describe_descriptor(copy.descriptor).variable_count, 2);
        unload(&copy);
    }
    efg_blob text;
    assert_true(efg_read_file(scratch_path("presets/new.xml"), &text, NULL));
    assert_contains(text.data, "<Effect name=\"../a.fx\">\n  <Variables>\n    <matrix value=\"-0 inf ");
    assert_contains(text.data, "    <texture value=\"maps/a b.png\">Pattern</texture>\n  </Variables>\n</Effect>\n");
    efg_blob_free(&text);
    unload(&source);
}

TEST(running_out_of_memory_leaks_nothing)
{
    Loaded loaded = load(scratch_file("a.xml", FULL));
    for (int allowed = 0, done = 0; !done; allowed++) {
        Budget budget = {.left = allowed};
        efg_descriptor *descriptor = efg_descriptor_load(
            scratch_path("a.xml"), &(efg_descriptor_options){.allocator = budget_allocator(&budget)}, NULL);
        done =
            descriptor &&
            efg_descriptor_capture(descriptor, loaded.instance, &(efg_capture_options){.defaults_too = true}, NULL) &&
            efg_descriptor_save(descriptor, scratch_path("b.xml"), NULL);
        efg_descriptor_free(descriptor);
        assert_int_equal(budget.held, 0);
    }
    unload(&loaded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_plain_form_lists_names_by_type),
        cmocka_unit_test(values_macros_semantics_and_a_technique_apply),
        cmocka_unit_test(files_as_people_save_them_load_as_clean_ones_and_stay_so),
        cmocka_unit_test(a_wrong_name_or_type_lists_the_near_matches),
        cmocka_unit_test(other_faults_name_their_cause),
        cmocka_unit_test(a_file_ends_at_its_limits),
        cmocka_unit_test(a_path_of_any_depth_can_be_written),
        cmocka_unit_test(changes_follow_the_style_of_the_file),
        cmocka_unit_test(a_new_preset_reads_back_exactly_from_another_folder),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
