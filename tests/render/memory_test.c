/* What a device and its queues hold: nothing after a failed allocation, and no more as effects come and go.
 *
 * Given a number, it makes that many effects in turn. */
#include "rig.h"

#include <effigy/queue.h>
#include <epoxy/gl.h>
#include <stdio.h>
#include <stdlib.h>

enum { LANES = 2, DRAWS = 600 };

static int effect_count = 30;

/* It fails once, at allocation `until_failure`. */
typedef struct Memory {
    int blocks, until_failure;
    size_t bytes;
} Memory;

typedef union Header {
    size_t size;
    max_align_t alignment;
} Header;

static void *counted_resize(void *user, void *block, size_t size)
{
    Memory *memory = user;
    Header *header = block ? (Header *)block - 1 : NULL;
    if (size && memory->until_failure && !--memory->until_failure)
        return NULL;
    memory->blocks += (size != 0) - (block != NULL);
    memory->bytes += size - (header ? header->size : 0);
    if (!size) {
        free(header);
        return NULL;
    }
    header = realloc(header, sizeof *header + size);
    header->size = size;
    return header + 1;
}

/* Its pixel shader gives Red, plus `addend`, plus what is sampled. */
static efg_instance *make_instance(Memory *memory, int addend)
{
    char source[512];
    snprintf(source, sizeof source,
             "float Red; sampler Picture;\n"
             "float place(inout float4 position : POSITION) : TEXCOORD0 { return Red; }\n"
             "float4 shade(float red : TEXCOORD0) : COLOR { return red + %d + tex2D(Picture, 0).x; }\n"
             "technique { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); } }",
             addend);
    efg_load_options options = {.allocator = {counted_resize, memory}};
    efg_effect *effect = efg_effect_load_memory(source, strlen(source), NULL, &options, &rig.log);
    efg_instance *instance = efg_instance_create(effect);
    efg_effect_free(effect);
    assert_non_null(instance);
    return instance;
}

typedef struct Stage {
    efg_device *device;
    efg_texture *target;
    efg_mesh *triangle;
    efg_queue *queue;
} Stage;

/* The device shares the rig's context. */
static bool open_stage(Stage *stage, Memory *memory)
{
    static const float CORNERS[3][3] = {{-3, -3}, {-3, 7}, {7, -3}};
    efg_geometry geometry = {.streams = {{.data = CORNERS, .size = sizeof CORNERS}}};
    efg_declare_fvf(&geometry.declaration, EFG_FVF_XYZ);
    efg_image image = {.format = EFG_FORMAT_R32F, .width = 1, .height = 1, .data = (float[]){0}};
    efg_device_options options = rig.options;
    options.current_context = true;
    options.allocator = (efg_allocator){counted_resize, memory};
    *stage = (Stage){.device = efg_device_create(&options)};
    stage->target =
        stage->device ? efg_texture_create(stage->device, &image, &(efg_texture_options){.target = true}) : NULL;
    stage->triangle = stage->target ? efg_mesh_create(stage->device, &geometry) : NULL;
    stage->queue = stage->triangle ? efg_queue_create(stage->device, &(efg_queue_options){.lanes = LANES}) : NULL;
    return stage->queue && efg_set_targets(stage->device, &(efg_targets){.colors = {surface_of(stage->target)}});
}

static void close_stage(const Stage *stage)
{
    efg_queue_destroy(stage->queue);
    efg_device_destroy(stage->device);
}

/* False if it cannot be read. */
static bool check_red(const Stage *stage, int expected)
{
    float red;
    if (!efg_read_pixels(surface_of(stage->target), (efg_rect){0}, EFG_FORMAT_R32F, &red))
        return false;
    assert_float_equal(red, expected, 0.01);
    return true;
}

static void set_red(efg_instance *instance, int red)
{
    efg_set_float(instance, efg_find_param(efg_instance_effect(instance), "Red"), (float)red);
}

/* The second draw samples the first. */
static bool draw_at_once(const Stage *stage, efg_instance *instance, int addend)
{
    efg_device *device = stage->device;
    set_red(instance, 1);
    if (!efg_save_states(device))
        return false;
    bool drawn = efg_apply(device, instance, 0) && efg_draw(device, stage->triangle) &&
                 efg_apply(device, instance, 0) && efg_bind_texture(device, 0, stage->target) &&
                 efg_draw(device, stage->triangle);
    efg_restore_states(device);
    return drawn && check_red(stage, 2 * (1 + addend));
}

/* In its second frame the GPU may read the lanes in place. */
static bool draw_queued(const Stage *stage, efg_instance *instance, int addend)
{
    for (int frame = 0; frame < 2; frame++) {
        for (int i = 1; i <= DRAWS; i++) {
            set_red(instance, i + frame);
            efg_enqueue(efg_queue_lane(stage->queue, i > DRAWS / 2),
                        &(efg_queued_draw){.instance = instance, .mesh = stage->triangle});
        }
        if (!efg_queue_draw(stage->queue) || !check_red(stage, DRAWS + frame + addend))
            return false;
    }
    return true;
}

/* A queue may get by without some memory, by drawing one by one. */
TEST(each_failed_allocation_is_reported_or_made_up_for_and_leaks_nothing)
{
    bool failed = true;
    for (int allocation = 1; failed; allocation++) {
        Memory memory = {0};
        Stage stage;
        efg_instance *instance = make_instance(&memory, 0);
        memory.until_failure = allocation;
        bool drawn = open_stage(&stage, &memory) && efg_validate_technique(stage.device, instance, 0, &rig.log) &&
                     draw_at_once(&stage, instance, 0) && draw_queued(&stage, instance, 0);
        close_stage(&stage);
        efg_instance_free(instance);
        failed = !memory.until_failure;
        assert_true(drawn || failed);
        assert_int_equal(rig.log.errors, drawn ? 0 : MAX(rig.log.errors, 1));
        for (int i = 0; i < rig.log.count; i++)
            assert_int_equal(rig.log.messages[i].code, CODE_OUT_OF_MEMORY);
        assert_int_equal(memory.blocks, 0);
        efg_log_free(&rig.log);
    }
}

TEST(an_effect_stays_while_it_is_bound_and_then_goes)
{
    Memory memory = {0};
    efg_instance *instance = make_instance(&memory, 6);
    assert_true(efg_apply(rig.device, instance, 0));
    efg_instance_free(instance);
    draw_quad();
    assert_pixel(rig.target, 1, 1, RGBA(6, 6, 6, 6));
    for (int i = 0; i < 2; i++) {
        use_expression("", "8");
        draw_quad();
    }
    assert_pixel(rig.target, 1, 1, RGBA(8, 8, 8, 8));
    assert_int_equal(memory.blocks, 0);
}

/* Drivers give out names in order, or take the lowest that is free. */
static int count_gl_objects(int effects)
{
    int count = 0;
    for (GLuint name = 1; name < 10000 + 20 * (GLuint)effects; name++)
        count += glIsProgram(name) + glIsShader(name) + glIsBuffer(name) + glIsTexture(name) + glIsVertexArray(name) +
                 glIsFramebuffer(name) + glIsRenderbuffer(name) + glIsSampler(name);
    return count;
}

TEST(effects_that_come_and_go_leave_memory_and_gl_objects_flat)
{
    enum { SETTLED = 12 };
    Memory memory = {0}, settled = {0};
    int settled_objects = 0;
    Stage stage;
    assert_true(open_stage(&stage, &memory));
    for (int i = 1; i <= effect_count; i++) {
        efg_instance *instance = make_instance(&memory, 2 + i % 2);
        assert_true(draw_at_once(&stage, instance, 2 + i % 2) && draw_queued(&stage, instance, 2 + i % 2));
        efg_instance_free(instance);
        if (i == SETTLED) {
            settled = memory;
            settled_objects = count_gl_objects(i);
        }
    }
    assert_int_equal(memory.blocks, settled.blocks);
    assert_int_equal(memory.bytes, settled.bytes);
    /* A lane has a second buffer and texture only once the GPU has been late with its first. */
    assert_in_range(count_gl_objects(effect_count), settled_objects, settled_objects + 2 * LANES);
    close_stage(&stage);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {RIG_TEST(effects_that_come_and_go_leave_memory_and_gl_objects_flat),
                                       RIG_TEST(an_effect_stays_while_it_is_bound_and_then_goes),
                                       RIG_TEST(each_failed_allocation_is_reported_or_made_up_for_and_leaks_nothing)};
    if (argc > 1)
        effect_count = (int)strtol(argv[1], NULL, 10);
    return RUN_ON_EACH_DEVICE(tests);
}
