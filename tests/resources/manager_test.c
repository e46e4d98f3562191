/* The resource manager: sharing, stand-ins, uploads in parts, reloading, and the values of live instances. */
#include "support/test.h"

#include <effigy/resources.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define TECHNIQUES " technique First { pass {} } technique Second { pass {} }"

enum { PATIENCE_SECONDS = 60 };

static efg_device *device;
static sem_t woken;
static int loads_ended;

static void wake(void *user)
{
    (void)user;
    sem_post(&woken);
}

static void count_load(void *user, efg_resource *resource)
{
    (void)user, (void)resource;
    loads_ended++;
}

static efg_resources *start(efg_resources_options options)
{
    options.wake = wake;
    options.on_load = count_load;
    efg_resources *resources = efg_resources_create(device, &options, NULL);
    assert_non_null(resources);
    return resources;
}

/* Sleeps between updates, as a program would, until the resource is in that state. Gives how many it took. */
static int await(efg_resources *resources, const efg_resource *resource, int version, bool failed)
{
    struct timespec deadline = {.tv_sec = time(NULL) + PATIENCE_SECONDS};
    for (int updates = 1;; updates++) {
        efg_resources_update(resources);
        efg_resource_info info = efg_describe_resource(resource);
        if (info.version == version && info.failed == failed && !efg_resources_pending(resources))
            return updates;
        if (sem_timedwait(&woken, &deadline) != 0)
            fail_msg("'%s' stays at version %d: %s", info.path, info.version, efg_log_text(info.log));
    }
}

static const char *write_png(const char *name, uint32_t color)
{
    efg_blob png;
    assert_true(efg_encode_png(&(efg_image){.width = 1, .height = 1, .data = &color}, &png, NULL));
    assert_true(efg_write_file(scratch_path(name), png.data, png.size, NULL));
    efg_blob_free(&png);
    return scratch_path(name);
}

static uint32_t color_of(efg_texture *texture)
{
    uint32_t color;
    assert_true(
        efg_read_pixels((efg_surface){.texture = texture}, (efg_rect){0, 0, 1, 1}, EFG_FORMAT_A8B8G8R8, &color));
    return color;
}

static efg_param param(const efg_live *live, const char *name)
{
    return efg_find_param(efg_instance_effect(efg_live_instance(live)), name);
}

static int number(const efg_live *live, const char *name)
{
    return efg_get_int(efg_live_instance(live), param(live, name));
}

static uint32_t color_in(const efg_live *live, const char *name)
{
    return color_of(efg_get_texture(efg_live_instance(live), param(live, name)));
}

TEST(a_file_is_one_resource_that_starts_as_a_stand_in)
{
    efg_resources *resources = start((efg_resources_options){0});
    efg_resource *texture = efg_request_texture(resources, write_png("maps/Red.png", 0xFF0000FF));
    efg_resource *mesh = efg_request_mesh(resources, "quad");
    efg_resource *effect =
        efg_request_effect(resources, scratch_file("a.fx", "int N = 0 N0;" TECHNIQUES), (const char *[]){"N0=+4"}, 1);
    assert_ptr_equal(efg_request_texture(resources, scratch_path("maps/../MAPS\\red.PNG")), texture);
    assert_ptr_not_equal(efg_request_effect(resources, scratch_path("a.fx"), (const char *[]){"N0=+5"}, 1), effect);
    assert_int_equal(efg_resources_pending(resources), 4);
    assert_int_equal(color_of(efg_resource_texture(texture)), 0xFF808080);
    assert_int_equal(efg_resource_model(mesh)->vertex_count, 24);
    assert_true(efg_find_semantic(efg_resource_effect(effect), "WorldViewProjection") && !efg_resource_texture(effect));

    assert_true(efg_resources_wait(resources));
    assert_int_equal(color_of(efg_resource_texture(texture)), 0xFF0000FF);
    assert_int_equal(efg_resource_model(mesh)->vertex_count, 4);
    assert_int_equal(
        efg_get_int(efg_defaults(efg_resource_effect(effect)), efg_param_at(efg_resource_effect(effect), 0)), 4);
    efg_resource_release(texture);
    assert_ptr_equal(efg_next_resource(resources, NULL), texture);
    efg_resource_release(texture);
    assert_ptr_equal(efg_next_resource(resources, NULL), mesh);
    efg_resources_destroy(resources);
}

/* A DDS file of A8B8G8R8 in which each pixel holds its own number. */
static efg_image write_numbered(const char *name, efg_image image)
{
    enum { HEADER_WORDS = 32 };
    size_t count = efg_image_size(&image) / 4;
    uint32_t caps = image.kind == EFG_TEXTURE_CUBE ? 0xFE00 : image.kind == EFG_TEXTURE_VOLUME ? 0x200000 : 0;
    const uint32_t header[HEADER_WORDS] = {0x20534444,
                                           124,
                                           0x821007,
                                           (uint32_t)image.height,
                                           (uint32_t)image.width,
                                           0,
                                           (uint32_t)image.depth,
                                           (uint32_t)image.levels,
                                           [19] = 32,
                                           0x41,
                                           0,
                                           32,
                                           0xFF,
                                           0xFF00,
                                           0xFF0000,
                                           0xFF000000,
                                           0x401008,
                                           caps};
    uint32_t *file = malloc(sizeof header + 4 * count);
    memcpy(file, header, sizeof header);
    for (size_t i = 0; i < count; i++)
        file[HEADER_WORDS + i] = (uint32_t)i;
    assert_true(efg_write_file(scratch_path(name), file, sizeof header + 4 * count, NULL));
    free(file);
    return image;
}

TEST(a_large_texture_arrives_in_parts_and_whole)
{
    static const efg_image SHAPES[] = {{EFG_TEXTURE_2D, .width = 333, .height = 301, .depth = 1, .levels = 3},
                                       {EFG_TEXTURE_CUBE, .width = 200, .height = 200, .depth = 1, .levels = 2},
                                       {EFG_TEXTURE_VOLUME, .width = 100, .height = 90, .depth = 5, .levels = 2}};
    static uint32_t pixels[333 * 301];
    efg_resources *resources = start((efg_resources_options){.budget_ms = 1e-9});
    for (int i = 0; i < COUNT_OF(SHAPES); i++) {
        efg_image image = write_numbered("large.dds", SHAPES[i]);
        efg_resource *texture = efg_request_texture(resources, scratch_path("large.dds"));
        assert_true(await(resources, texture, 1, false) > 5);
        uint32_t expected = 0;
        for (int face = 0; face < (image.kind == EFG_TEXTURE_CUBE ? 6 : 1); face++) {
            for (int level = 0; level < image.levels; level++) {
                for (int slice = 0; slice < MAX(image.depth >> level, 1); slice++) {
                    efg_surface surface = {efg_resource_texture(texture), face + slice, level};
                    assert_true(efg_read_pixels(surface, (efg_rect){0}, EFG_FORMAT_A8B8G8R8, pixels));
                    for (int at = 0; at < (image.width >> level) * (image.height >> level); at++)
                        assert_int_equal(pixels[at], expected++);
                }
            }
        }
        efg_resource_release(texture);
    }
    efg_resources_destroy(resources);
}

TEST(a_large_mesh_arrives_in_parts_and_draws)
{
    efg_resources *resources = start((efg_resources_options){.budget_ms = 1e-9});
    efg_resource *mesh = efg_request_mesh(
        resources,
        scratch_file(
            "many.mesh",
            "local m = {} for i = 1, 20000 do m[i] = {position = {0, 0}} m[20003 + i] = {0, 0, 0} end\n"
            "for i, p in ipairs{{-2, -2}, {-2, 9}, {9, -2}} do m[20000 + i] = {position = p, color = {0, 1, 0}} end\n"
            "m[#m + 1] = {20000, 20001, 20002} return m"));
    assert_true(await(resources, mesh, 1, false) > 10);
    efg_texture *target =
        efg_texture_create(device, &(efg_image){.width = 2, .height = 2}, &(efg_texture_options){.target = true});
    efg_set_render_state(device, EFG_RS_LIGHTING, false);
    assert_true(efg_set_targets(device, &(efg_targets){.colors = {{.texture = target}}}) &&
                efg_draw(device, efg_resource_mesh(mesh)));
    assert_int_equal(color_of(target), 0xFF00FF00);
    efg_resources_destroy(resources);
}

TEST(an_include_reloads_and_a_broken_one_keeps_the_last_good)
{
    efg_resources *resources = start((efg_resources_options){.watch = true});
    scratch_file("lib/values.fxh", "int A = 1, B = 1;");
    efg_resource *effect =
        efg_request_effect(resources, scratch_file("b.fx", "#include \"LIB\\Values.fxh\"\n" TECHNIQUES), NULL, 0);
    efg_live *live = efg_live_create(effect);
    await(resources, effect, 1, false);
    efg_set_int(efg_live_instance(live), param(live, "A"), 5);
    efg_set_technique(efg_live_instance(live), 1);

    scratch_file("lib/values.fxh", "int A = ;");
    await(resources, effect, 1, true);
    assert_contains(efg_log_text(efg_describe_resource(effect).log), "(1,9): error");
    assert_true(number(live, "A") == 5 && number(live, "B") == 1 && !efg_resources_wait(resources));

    assert_true(efg_write_file(scratch_path("lib/values.fxh"), "int B = 2;", 10, NULL));
    await(resources, effect, 2, false);
    assert_true(!param(live, "A") && number(live, "B") == 2 && efg_describe_resource(effect).log->count == 0);

    scratch_file("lib/values.fxh", "int B = 3, A = 3;");
    await(resources, effect, 3, false);
    assert_true(number(live, "A") == 5 && number(live, "B") == 3 && efg_get_technique(efg_live_instance(live)) == 1);

    efg_set_int(efg_live_instance(live), param(live, "A"), 3);
    scratch_file("lib/values.fxh", "int A = 4;");
    await(resources, effect, 4, false);
    assert_int_equal(number(live, "A"), 4);
    efg_resources_destroy(resources);
}

TEST(a_missing_file_loads_when_it_appears)
{
    efg_resources *resources = start((efg_resources_options){.watch = true});
    efg_resource *effect =
        efg_request_effect(resources, scratch_file("c.fx", "#include \"new/deep/c.fxh\"\n" TECHNIQUES), NULL, 0);
    await(resources, effect, 0, true);
    scratch_file("staged/deep/c.fxh", "int A;");
    assert_int_equal(rename(scratch_path("staged"), scratch_path("new")), 0);
    await(resources, effect, 1, false);

    assert_int_equal(symlink(write_png("real/target.png", 1), scratch_path("link.png")), 0);
    efg_resource *texture = efg_request_texture(resources, scratch_path("link.png"));
    await(resources, texture, 1, false);
    write_png("real/target.png", 2);
    await(resources, texture, 2, false);
    efg_resources_destroy(resources);
}

TEST(a_live_instance_follows_its_descriptor_and_textures)
{
    efg_resources *resources = start((efg_resources_options){.watch = true});
    scratch_file("d.fx", "texture T, U; float A, B, C;" TECHNIQUES);
    write_png("t.png", 0xFF000001);
    efg_resource *effect = efg_request_effect(
        resources,
        scratch_file("d.xml", "<Effect name='d.fx'><Variables><float value='1'>A</float>"
                              "<float value='1'>B</float><texture value='t.png'>T</texture></Variables></Effect>"),
        NULL, 0);
    efg_live *live = efg_live_create(effect), *plain = efg_live_create(effect);
    efg_resource *own = efg_request_texture(resources, write_png("u.png", 0xFF000002));
    assert_true(efg_live_set_floats(live, "A", (float[]){1}, 1) && efg_live_set_texture(live, "U", own) &&
                efg_live_set_technique(live, "Second"));
    assert_true(efg_resources_wait(resources));
    assert_true(color_in(live, "T") == 0xFF000001 && color_in(live, "U") == 0xFF000002 && number(live, "B") == 1);
    assert_true(efg_get_technique(efg_live_instance(live)) == 1 && !efg_live_texture(plain, param(plain, "U")));

    write_png("t.png", 0xFF000003);
    await(resources, efg_live_texture(live, param(live, "T")), 2, false);
    assert_true(color_in(live, "T") == 0xFF000003 && color_in(plain, "T") == 0xFF000003);

    efg_live_set_texture(live, "T", own);
    scratch_file("d.xml", "<Effect name='d.fx'><Variables><float value='2'>A</float><float value='2'>B</float>"
                          "<texture value='t.png'>T</texture></Variables></Effect>");
    await(resources, effect, 2, false);
    assert_true(number(live, "A") == 1 && number(live, "B") == 2 && number(plain, "A") == 2 &&
                color_in(live, "T") == 0xFF000002);
    efg_live_set_texture(live, "T", NULL);
    assert_int_equal(color_in(live, "T"), 0xFF000003);

    efg_live_free(live);
    efg_live_free(plain);
    efg_resource_release(effect);
    efg_resource_release(own);
    assert_null(efg_next_resource(resources, NULL));
    efg_resources_destroy(resources);
}

/* inotify reports in order, so a change to the secret would have been seen before the later one is. */
TEST(folders_hold_for_workers_and_for_the_watcher)
{
    char folder[4096];
    snprintf(folder, sizeof folder, "%s", scratch_path("mod"));
    efg_resources *resources =
        start((efg_resources_options){.watch = true, .effects.reader.folders = (const char *[]){folder, NULL}});
    *folder = 0; /* the manager has a copy */
    write_png("home/secret.png", 1);
    scratch_file("mod/e.fx", "texture T;" TECHNIQUES);
    efg_resource *effect = efg_request_effect(
        resources,
        scratch_file(
            "mod/e.xml",
            "<Effect name='e.fx'><Variables><texture value='../home/secret.png'>T</texture></Variables></Effect>"),
        NULL, 0);
    efg_live *live = efg_live_create(effect);
    await(resources, effect, 1, false);
    efg_resource_info secret = efg_describe_resource(efg_live_texture(live, param(live, "T")));
    assert_true(secret.failed && secret.version == 0);
    assert_contains(efg_log_text(secret.log), "outside the folders");

    loads_ended = 0;
    write_png("home/secret.png", 2);
    scratch_file("mod/e.fx", "texture T; int A;" TECHNIQUES);
    await(resources, effect, 2, false);
    assert_int_equal(loads_ended, 1);
    efg_resources_destroy(resources);
}

TEST(values_carry_to_another_effect_by_name_and_shape)
{
    static const char *const SOURCES[] = {
        "struct S { int m; }; S L[2]; int A = 1, B = 1; float2 C; string T;" TECHNIQUES,
        "struct S { float x; int m; }; S L[3]; int B = 2, A = 2; float3 C; string T; technique Second { pass {} } "
        "technique First { pass {} }"};
    efg_effect *effects[2];
    efg_instance *instances[2];
    for (int i = 0; i < 2; i++)
        instances[i] =
            efg_instance_create(effects[i] = efg_effect_load_memory(SOURCES[i], strlen(SOURCES[i]), NULL, NULL, NULL));
    static const char *const NAMES[] = {"L[1].m", "A", "C"};
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        assert_true(efg_set_floats(instances[0], efg_find_param(effects[0], NAMES[i]), (float[]){7}, 1));
    efg_set_string(instances[0], efg_find_param(effects[0], "T"), "text");
    assert_true(efg_carry_values(instances[1], instances[0]));
    static const char *const READ[] = {"L[1].m", "A", "B", "C"};
    for (int i = 0; i < COUNT_OF(READ); i++) {
        int32_t value;
        assert_true(efg_get_ints(instances[1], efg_find_param(effects[1], READ[i]), &value, 1));
        assert_int_equal(value, ((int[]){7, 7, 2, 0})[i]);
    }
    assert_string_equal(efg_get_string(instances[1], efg_find_param(effects[1], "T")), "text");
    for (int i = 0; i < 2; i++) {
        efg_instance_free(instances[i]);
        efg_effect_free(effects[i]);
    }
}

/* Under ThreadSanitizer this is the test of the threads. */
TEST(requests_releases_and_changes_may_come_in_any_order)
{
    enum { SLOTS = 12 };
    static const char *const NAMES[] = {"r.png", "r.fx", "r.mesh", "r.obj", "r.xml", "none.png"};
    static const char *const TEXTS[] = {
        "P5 1 1 255 x", "texture T; technique { pass {} }", "return {{position = {0, 0}}, {0, 0, 0}}",
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
        "<Effect name='r.fx'><Variables><texture value='r.png'>T</texture></Variables></Effect>"};
    efg_resources *resources = start((efg_resources_options){.threads = 4, .watch = true});
    efg_resource *held[SLOTS] = {0};
    uint64_t seed = 11;
    for (int step = 0; step < 600; step++) {
        int slot = random_below(&seed, SLOTS), file = step < COUNT_OF(TEXTS) ? step : slot % COUNT_OF(NAMES);
        const char *path = scratch_path(NAMES[file]);
        if (file < COUNT_OF(TEXTS) && (step < COUNT_OF(TEXTS) || step % 3 == 0))
            assert_true(efg_write_file(path, TEXTS[file], strlen(TEXTS[file]), NULL));
        efg_resource_release(held[slot]);
        held[slot] = file == COUNT_OF(TEXTS)  ? NULL
                     : file == 0              ? efg_request_texture(resources, path)
                     : file == 2 || file == 3 ? efg_request_mesh(resources, path)
                                              : efg_request_effect(resources, path, NULL, 0);
        efg_resource_reload(held[random_below(&seed, SLOTS)]);
        if (step % 20 == 19)
            assert_true(efg_resources_wait(resources));
        efg_resources_update(resources);
    }
    efg_resources_destroy(resources);
}

static int open_device(void **state)
{
    (void)state;
    setenv("LP_NUM_THREADS", "0", 0); /* ThreadSanitizer cannot see how llvmpipe orders its own threads */
    device = efg_device_create(&(efg_device_options){.software = true});
    return !device || sem_init(&woken, 0, 0) != 0;
}

static int close_device(void **state)
{
    (void)state;
    efg_device_destroy(device);
    return sem_destroy(&woken);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_one_resource_that_starts_as_a_stand_in),
        cmocka_unit_test(a_large_texture_arrives_in_parts_and_whole),
        cmocka_unit_test(a_large_mesh_arrives_in_parts_and_draws),
        cmocka_unit_test(an_include_reloads_and_a_broken_one_keeps_the_last_good),
        cmocka_unit_test(a_missing_file_loads_when_it_appears),
        cmocka_unit_test(a_live_instance_follows_its_descriptor_and_textures),
        cmocka_unit_test(folders_hold_for_workers_and_for_the_watcher),
        cmocka_unit_test(values_carry_to_another_effect_by_name_and_shape),
        cmocka_unit_test(requests_releases_and_changes_may_come_in_any_order),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
