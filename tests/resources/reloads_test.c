/* Ten thousand reloads, good and bad, leave as many allocations, open files and OpenGL objects as there were before. */
#include "support/test.h"

#include <effigy/resources.h>
#include <epoxy/gl.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

/* Drawing makes the driver compile, and an import starts a process, so those come once in a period. */
enum { RELOADS = 10000, PERIOD = 100, MOST_NAMES = 1 << 16, MOST_FILES = 256 };
enum { EFFECT, DESCRIPTOR, TEXTURE, MESH, IMPORTED, RESOURCES };

typedef struct Census {
    long blocks, bytes;
    int gl_objects, files;
} Census;

static atomic_long blocks, bytes;
static int round_now; /* changes only while nothing is loading */

static void *resize_counted(void *user, void *memory, size_t size)
{
    (void)user;
    max_align_t *block = memory ? (max_align_t *)memory - 1 : NULL;
    blocks += (size != 0) - (block != NULL);
    bytes += (long)size - (block ? *(long *)block : 0);
    if (!size) {
        free(block);
        return NULL;
    }
    block = realloc(block, sizeof *block + size);
    *(long *)block = (long)size;
    return block + 1;
}

static bool is_broken_round(void)
{
    return round_now % PERIOD % 4 == 2 || round_now % (2 * PERIOD) == PERIOD;
}

/* Each round's effect has a shader and an include of its own, and its descriptor names another texture. */
static const char *format_of_file(const char *ending)
{
    static const char *const FILES[][3] = {
        {".fx",
         "#include \"%05d.fxh\"\ntexture T; sampler S = sampler_state { Texture = <T>; }; float Gain = 1, Own;"
         "float4 shade() : COLOR { return tex2D(S, 0) * Gain + Own + N; }"
         "technique { pass { PixelShader = compile ps_2_0 shade(); } }",
         "float broken%05d = ;"},
        {".fxh", "#define N 0.1%05d", ""},
        {".xml", "<Effect name='a.fx'><Variables><texture value='%05d.pgm'>T</texture></Variables></Effect>",
         "<Effect name='a.fx' technique='%05d'>"},
        {".pgm", "P5 2 2 255 %05d", "P5 9 9 255 %05d"},
        {".mesh", "return {{position = {0, %05d}}, {0, 0, 0}}", "return {{position = {0, %05d}}, {0, 0, 1}}"},
        {".obj", "v 0 0 0\nv 1 0 0\nv 0 1 %05d\nf 1 2 3\n", "v 0 0 %05d\nf 1 2 3\n"}};
    for (int i = 0; i < COUNT_OF(FILES); i++)
        if (strcmp(ending, FILES[i][0]) == 0)
            return FILES[i][1 + is_broken_round()];
    return NULL;
}

static bool open_file(void *user, const char *path, const void **data, size_t *size)
{
    enum { LONGEST_FILE = 512 };
    (void)user;
    const char *ending = strrchr(path, '.'), *format = ending ? format_of_file(ending) : NULL;
    if (!format)
        return false;
    char *text = malloc(LONGEST_FILE);
    *size = (size_t)snprintf(text, LONGEST_FILE, format, round_now);
    *data = text;
    return true;
}

static void close_file(void *user, const void *data)
{
    (void)user;
    free((void *)data);
}

static Census take_census(void)
{
    Census census = {blocks, bytes, 0, 0};
    for (GLuint name = 1; name < MOST_NAMES; name++)
        census.gl_objects += glIsTexture(name) + glIsBuffer(name) + glIsVertexArray(name) + glIsProgram(name) +
                             glIsShader(name) + glIsSampler(name) + glIsFramebuffer(name) + glIsRenderbuffer(name);
    for (int file = 0; file < MOST_FILES; file++)
        census.files += fcntl(file, F_GETFD) >= 0;
    return census;
}

static void draw(efg_device *device, efg_live *live, const efg_resource *mesh)
{
    assert_true(efg_apply(device, efg_live_instance(live), 0) && efg_draw(device, efg_resource_mesh(mesh)));
}

/* A device keeps the handles of the last thousand textures that were destroyed. */
static void use_up_handles(efg_device *device)
{
    for (int i = 0; i < 2000; i++)
        efg_texture_destroy(efg_texture_create(device, &(efg_image){.width = 1, .height = 1}, NULL));
}

/* Gives how many reloads it made. */
static int run_period(efg_device *device, efg_resources *manager, efg_resource **resources, efg_live **lives)
{
    int reloads = 0;
    for (int round = 0; round < PERIOD; round++, round_now++) {
        int count = round ? IMPORTED : RESOURCES;
        for (int i = 0; i < count; i++, reloads++)
            efg_resource_reload(resources[i]);
        efg_resources_wait(manager);
        for (int i = 0; i < count; i++)
            assert_int_equal(efg_describe_resource(resources[i]).failed, is_broken_round());
        assert_true(efg_live_set_floats(lives[EFFECT], "Own", (float[]){(float)round_now}, 1));
    }
    draw(device, lives[EFFECT], resources[MESH]);
    draw(device, lives[DESCRIPTOR], resources[IMPORTED]);
    return reloads;
}

TEST(reloads_leave_memory_and_gl_objects_flat)
{
    enum { SETTLING_PERIODS = 7 }; /* a device keeps its last few programs */
    const efg_allocator allocator = {resize_counted, NULL};
    efg_device *device = efg_device_create(&(efg_device_options){.software = true, .allocator = allocator});
    efg_texture *target =
        efg_texture_create(device, &(efg_image){.width = 2, .height = 2}, &(efg_texture_options){.target = true});
    assert_true(efg_set_targets(device, &(efg_targets){.colors = {{.texture = target}}}));
    efg_resources_options options = {
        .threads = 2,
        .watch = true,
        .effects = {.reader = {.open = open_file, .close = close_file}, .allocator = allocator}};
    efg_resources *manager = efg_resources_create(device, &options, NULL);
    efg_resource *resources[RESOURCES] = {[EFFECT] = efg_request_effect(manager, scratch_path("a.fx"), NULL, 0),
                                          [DESCRIPTOR] = efg_request_effect(manager, scratch_path("a.xml"), NULL, 0),
                                          [TEXTURE] = efg_request_texture(manager, scratch_path("a.pgm")),
                                          [MESH] = efg_request_mesh(manager, scratch_path("a.mesh")),
                                          [IMPORTED] = efg_request_mesh(manager, scratch_path("a.obj"))};
    efg_live *lives[] = {efg_live_create(resources[EFFECT]), efg_live_create(resources[DESCRIPTOR])};
    assert_true(efg_live_set_texture(lives[EFFECT], "T", resources[TEXTURE]) && efg_resources_wait(manager));

    use_up_handles(device);
    for (int i = 0; i < SETTLING_PERIODS; i++)
        run_period(device, manager, resources, lives);
    Census before = take_census();
    assert_true(before.blocks > 0 && before.gl_objects > 0);
    for (int reloads = 0; reloads < RELOADS || round_now / PERIOD % 2 == 0;)
        reloads += run_period(device, manager, resources, lives);
    Census after = take_census();
    assert_int_equal(after.blocks, before.blocks);
    assert_int_equal(after.bytes, before.bytes);
    assert_int_equal(after.gl_objects, before.gl_objects);
    assert_int_equal(after.files, before.files);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1); /* no process is left, living or dead */

    efg_resources_destroy(manager);
    efg_device_destroy(device);
    assert_int_equal(blocks, 0);
}

int main(void)
{
    setenv("LP_NUM_THREADS", "0", 0); /* ThreadSanitizer cannot see how llvmpipe orders its own threads */
    const struct CMUnitTest tests[] = {cmocka_unit_test(reloads_leave_memory_and_gl_objects_flat)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
