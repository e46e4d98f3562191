/* The queue, held to the picture that the same draws make one by one. */
#include "rig.h"

#include <effigy/queue.h>
#include <pthread.h>

enum { SIZE = 32, MOST_DRAWS = 2200, LANES = 4 };

/* Tint is read by the pixel shader, Steps by its loop, and Bones at run time. */
static const char EFFECT[] =
    "float4 Place, Color, Tint = 1, Bones[12]; int Steps, Choice, Mask = 15; float Bone; texture Picture;\n"
    "float4x4 World; float4 Huge[2100];\n"
    "sampler Pictures = sampler_state { Texture = <Picture>; };\n"
    "float4 at(float4 position) { return float4(position.xy * Place.w + Place.xy, Place.z, 1); }\n"
    "float4 place(float4 position : POSITION, out float4 color : COLOR) : POSITION {\n"
    "    color = Color; return at(position); }\n"
    "float4 bend(float4 position : POSITION, out float4 color : COLOR) : POSITION {\n"
    "    color = Bones[Bone + position.x + 1] + Bones[0] / 4; return at(position); }\n"
    "float4 reach(float4 position : POSITION, out float4 color : COLOR) : POSITION {\n"
    "    color = Huge[Bone + position.x + 1]; return at(position); }\n"
    "float4 tint(float4 color : COLOR) : COLOR { return color * Tint; }\n"
    "float4 invert(float4 color : COLOR) : COLOR { return 1 - color; }\n"
    "float4 picture(float4 color : COLOR) : COLOR { return (color + tex2D(Pictures, 0.5)) / 2; }\n"
    "float4 repeat(float4 color : COLOR) : COLOR {\n"
    "    [loop] for (int i = 0; i < Steps; i++) color = color.yzxw * 0.75 + Bones[3] / 4; return color; }\n"
    "PixelShader Shaders[] = { compile ps_2_0 tint(), compile ps_2_0 invert() };\n"
    "#define SHADERS(v, p) VertexShader = compile vs_3_0 v(); PixelShader = compile ps_3_0 p(); CullMode = None;\n"
    "#define BLEND AlphaBlendEnable = true; SrcBlend = SrcAlpha; DestBlend = InvSrcAlpha; ZWriteEnable = false;\n"
    "technique Plain { pass { SHADERS(place, tint) } }\n"
    "technique Indexed { pass { SHADERS(bend, repeat) } }\n"
    "technique Bent { pass { SHADERS(bend, tint) } }\n"
    "technique Textured { pass { SHADERS(place, picture) } }\n"
    "technique Chosen { pass { VertexShader = compile vs_2_0 place(); PixelShader = (Shaders[Choice]);\n"
    "                          CullMode = None; } }\n"
    "technique Twice { pass { SHADERS(place, tint) } pass { SHADERS(bend, invert) } }\n"
    "technique Inherited { pass { SHADERS(place, tint) } pass { PixelShader = compile ps_3_0 invert(); } }\n"
    "technique Glowing { pass { SHADERS(place, tint) } pass { SHADERS(place, invert) BLEND } }\n"
    "technique Flat { pass { SHADERS(place, tint) ZEnable = false; } }\n"
    "technique Masked { pass { SHADERS(place, tint) ColorWriteEnable = (Mask); } }\n"
    "technique Fixed { pass { WorldTransform[0] = <World>; Lighting = false; CullMode = None;\n"
    "                         PixelShader = compile ps_2_0 tint(); } }\n"
    "technique Blended { pass { SHADERS(place, tint) BLEND } }\n"
    "technique Layered { pass { SHADERS(place, tint) BLEND } pass { SHADERS(bend, invert) SrcBlend = One; } }\n"
    "technique Large { pass { SHADERS(reach, tint) } }\n"
    "technique Empty {}\n";

enum {
    PLAIN,
    INDEXED,
    BENT,
    TEXTURED,
    CHOSEN,
    TWICE,
    INHERITED,
    GLOWING,
    FLAT,
    MASKED,
    FIXED,
    BLENDED,
    LAYERED,
    LARGE,
    EMPTY
};

static struct {
    efg_queued_draw draws[MOST_DRAWS];
    int count;
    efg_texture *pictures[2];
    efg_queue *queue;
    uint64_t seed;
} story;

typedef struct Picture {
    uint8_t bytes[SIZE * SIZE * 4];
} Picture;

static void begin_story(const char *source, int lanes)
{
    static const uint32_t TEXELS[] = {0xFF204060, 0xFFE08010};
    rig.instance = instance_of(source);
    rig.target = make_target(EFG_FORMAT_A8B8G8R8, SIZE, SIZE);
    set_target(rig.target, make_target(EFG_FORMAT_D24S8, SIZE, SIZE));
    for (int i = 0; i < 2; i++)
        story.pictures[i] =
            make_texture((efg_image){.width = 1, .height = 1, .data = &TEXELS[i]}, (efg_texture_options){0});
    story.queue = efg_queue_create(rig.device, &(efg_queue_options){.lanes = lanes});
    story.count = 0;
    story.seed = 11;
}

static void forget_draws(void)
{
    while (story.count)
        efg_instance_free((efg_instance *)story.draws[--story.count].instance);
}

static void end_story(void)
{
    forget_draws();
    efg_queue_destroy(story.queue);
}

/* 0, which is harmless to set, if the effect lacks it. */
static efg_param find(const char *name)
{
    return efg_find_param(efg_instance_effect(rig.instance), name);
}

/* Sixteenths, so that every way of computing with them is exact. */
static void set_at_random(efg_instance *instance, const char *name, int count)
{
    float values[64];
    for (int i = 0; i < count; i++)
        values[i] = (float)random_below(&story.seed, 17) / 16;
    efg_set_floats(instance, find(name), values, count);
}

/* A square of its own depth, with random values. */
static efg_instance *add_draw(int technique)
{
    efg_instance *instance = efg_instance_clone(rig.instance);
    float x = (float)random_below(&story.seed, 33) / 16 - 1, y = (float)random_below(&story.seed, 33) / 16 - 1;
    float z = (float)(story.count * 1237 % 4096 + 1) / 8192, side = 0.125f;
    efg_set_technique(instance, technique);
    efg_set_vector(instance, find("Place"), (float[]){x, y, z, side});
    efg_set_matrix(instance, find("World"), (float[]){side, 0, 0, 0, 0, side, 0, 0, 0, 0, 0, 0, x, y, z, 1});
    set_at_random(instance, "Color", 4);
    set_at_random(instance, "Tint", 3);
    set_at_random(instance, "Bones", 48);
    set_at_random(instance, "Huge", 64);
    efg_set_int(instance, find("Bone"), random_below(&story.seed, 10));
    efg_set_int(instance, find("Steps"), random_below(&story.seed, 4));
    efg_set_int(instance, find("Choice"), random_below(&story.seed, 2));
    efg_set_int(instance, find("Mask"), random_below(&story.seed, 2) ? 15 : 9);
    efg_set_texture(instance, find("Picture"), story.pictures[random_below(&story.seed, 2)]);
    story.draws[story.count++] = (efg_queued_draw){instance, rig.quad, .depth = z};
    return instance;
}

static void draw_now(const efg_queued_draw *draw)
{
    efg_instance *instance = (efg_instance *)draw->instance;
    int end = draw->pass_count ? draw->first_pass + draw->pass_count : efg_pass_count(instance);
    assert_true(efg_save_states(rig.device));
    for (int pass = draw->first_pass; pass < end; pass++) {
        assert_true(efg_apply(rig.device, instance, pass));
        assert_true(draw->range ? efg_draw_range(rig.device, draw->mesh, *draw->range)
                                : efg_draw(rig.device, draw->mesh));
    }
    efg_restore_states(rig.device);
}

static bool blends(const efg_queued_draw *draw)
{
    return efg_get_technique(draw->instance) == BLENDED || efg_get_technique(draw->instance) == LAYERED;
}

static Picture take_picture(void)
{
    Picture picture;
    assert_true(efg_read_pixels(surface_of(rig.target), (efg_rect){0}, EFG_FORMAT_A8B8G8R8, picture.bytes));
    return picture;
}

/* As queued, and then the blended ones from the farthest. */
static Picture draw_by_hand(void)
{
    bool is_drawn[MOST_DRAWS] = {0};
    efg_clear(rig.device, EFG_CLEAR_ALL, NULL, 1, 0);
    for (int turn = 0; turn < story.count; turn++) {
        int next = -1;
        for (int i = 0; i < story.count && (next < 0 || blends(&story.draws[next])); i++)
            if (!is_drawn[i] &&
                (next < 0 || !blends(&story.draws[i]) || story.draws[i].depth > story.draws[next].depth))
                next = i;
        draw_now(&story.draws[next]);
        is_drawn[next] = true;
    }
    return take_picture();
}

static void assert_queue_draws(Picture expected)
{
    efg_clear(rig.device, EFG_CLEAR_ALL, NULL, 1, 0);
    assert_true(efg_queue_draw(story.queue));
    assert_string_equal(efg_log_text(&rig.log), "");
    assert_memory_equal(take_picture().bytes, expected.bytes, sizeof expected.bytes);
    assert_memory_not_equal(expected.bytes, (Picture){0}.bytes, sizeof expected.bytes);
    assert_int_equal(efg_describe_queue(story.queue).draws, story.count);
}

static void enqueue_all(void)
{
    for (int i = 0; i < story.count; i++)
        assert_true(efg_enqueue(efg_queue_lane(story.queue, 0), &story.draws[i]));
}

/* Returns the number of batches. */
static int play_story(void)
{
    enqueue_all();
    assert_queue_draws(draw_by_hand());
    forget_draws();
    return efg_describe_queue(story.queue).batches;
}

static int play_technique(int technique, int draws)
{
    for (int i = 0; i < draws; i++)
        add_draw(technique);
    return play_story();
}

TEST(draws_that_differ_in_what_shaders_read_become_one)
{
    begin_story(EFFECT, 1);
    const int techniques[] = {PLAIN, INDEXED, FLAT, BLENDED};
    for (int i = 0; i < COUNT_OF(techniques); i++) {
        assert_int_equal(play_technique(techniques[i], 40), 1);
        assert_int_equal(efg_describe_queue(story.queue).instanced, 40);
    }
    end_story();
}

TEST(textures_states_and_choices_of_shader_keep_draws_apart)
{
    begin_story(EFFECT, 1);
    assert_int_equal(play_technique(TEXTURED, 40), 2);
    assert_int_equal(play_technique(CHOSEN, 40), 2);
    assert_int_equal(play_technique(FIXED, 40), 40);
    assert_in_range(play_technique(MASKED, 40), 3, 39);
    end_story();
}

TEST(passes_stay_with_their_draw_unless_they_may_and_can_part)
{
    begin_story(EFFECT, 1);
    const int techniques[] = {TWICE, INHERITED, GLOWING};
    for (int i = 0; i < COUNT_OF(techniques); i++) {
        assert_int_equal(play_technique(techniques[i], 40), 40);
        for (int k = 0; k < 40; k++) {
            add_draw(techniques[i]);
            story.draws[k].order = EFG_ORDER_BY_STATE;
        }
        assert_int_equal(play_story(), techniques[i] == TWICE ? 1 : 40);
    }
    assert_int_equal(play_technique(LAYERED, 40), 40);
    end_story();
}

TEST(records_too_many_for_a_block_take_several_and_too_large_ones_are_drawn_singly)
{
    begin_story(EFFECT, 1);
    assert_int_equal(play_technique(INDEXED, 700), 1);
    assert_int_equal(play_technique(LARGE, 3), 3);
    end_story();
}

TEST(a_value_that_starts_to_differ_is_followed)
{
    static const char *const NAMES[] = {"Tint", "Color"};
    begin_story(EFFECT, 1);
    for (int same = 2; same >= 0; same--) {
        for (int i = 0; i < 20; i++) {
            efg_instance *instance = add_draw(PLAIN);
            for (int k = 0; k < same; k++)
                efg_copy_value(instance, find(NAMES[k]), story.draws[0].instance, param(NAMES[k]));
        }
        assert_int_equal(play_story(), 1);
    }
    end_story();
}

TEST(values_scattered_over_many_registers_all_arrive)
{
    begin_story("float4 Place, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q;\n"
                "float4 place(float4 position : POSITION, out float4 color : COLOR) : POSITION {\n"
                "    color = (A + B + C + D + E + F + G + H + I + J + K + L + M + N + O + P + Q) / 16;\n"
                "    return float4(position.xy * Place.w + Place.xy, Place.z, 1); }\n"
                "technique { pass { CullMode = None; VertexShader = compile vs_2_0 place(); } }",
                1);
    for (char name[] = "A"; name[0] <= 'Q'; name[0]++)
        set_at_random(rig.instance, name, 4);
    for (int i = 0; i < 20; i++) {
        efg_instance *instance = add_draw(0);
        for (char name[] = "B"; name[0] <= 'Q'; name[0] += 2)
            set_at_random(instance, name, 4);
    }
    assert_int_equal(play_story(), 1);
    end_story();
}

TEST(a_draw_that_samples_its_target_sees_the_draw_before)
{
    begin_story(EFFECT, 1);
    for (int i = 0; i < 6; i++) {
        efg_instance *instance = add_draw(TEXTURED);
        efg_set_vector(instance, find("Place"), (float[]){0, 0, 0.5f, 1});
        efg_set_texture(instance, find("Picture"), rig.target);
    }
    assert_int_equal(play_story(), 6);
    end_story();
}

TEST(ranges_and_meshes_keep_draws_apart)
{
    static const efg_range RANGES[] = {{.count = 3}, {.first = 1, .count = 3}};
    begin_story(EFFECT, 1);
    efg_mesh *other = make_quad(rig.device);
    for (int i = 0; i < 60; i++) {
        add_draw(PLAIN);
        story.draws[i].mesh = i % 2 ? other : rig.quad;
        story.draws[i].range = i % 3 < 2 ? &RANGES[i % 3] : NULL;
    }
    assert_int_equal(play_story(), 6);
    end_story();
}

/* From the second frame on the GPU may read a lane itself, which the fourth outgrows. Tint stays as it is. */
TEST(many_draws_of_a_small_mesh_follow_its_vertices_frame_after_frame)
{
    static const uint16_t INDICES[] = {9, 1, 2, 3, 3, 2, 4};
    static const int DRAWS[] = {300, 400, 260, 2200, 1024, 1100};
    float corners[5][4] = {{0}, {-1, 1}, {1, 1}, {-1, -1}, {1, -1}};
    begin_story(EFFECT, 1);
    efg_buffer *buffer = efg_buffer_create(rig.device, corners, sizeof corners - sizeof(float), NULL);
    efg_geometry geometry = {.streams = {{buffer, .stride = sizeof corners[0]}},
                             .indices = {.data = INDICES, .size = sizeof INDICES},
                             .range = {.first = 1}};
    efg_declare_fvf(&geometry.declaration, EFG_FVF_XYZ);
    efg_mesh *mesh = efg_mesh_create(rig.device, &geometry);
    for (int frame = 0; frame < 2 * COUNT_OF(DRAWS); frame++) {
        corners[2][1] = (float)(frame % 3) / 2;
        assert_true(efg_write_buffer(buffer, 0, corners, 3 * sizeof corners[0], false));
        for (int i = 0; i < DRAWS[frame / 2]; i++) {
            efg_instance *instance = add_draw(frame % 3 ? PLAIN : BENT);
            efg_copy_value(instance, find("Tint"), rig.instance, find("Tint"));
            story.draws[i].mesh = frame % 4 == 3 ? rig.quad : mesh;
        }
        assert_int_equal(play_story(), 1);
    }
    efg_mesh_destroy(mesh);
    efg_buffer_destroy(buffer);
    end_story();
}

static void *fill_lane(void *data)
{
    int lane = *(int *)data;
    for (int i = story.count * lane / LANES; i < story.count * (lane + 1) / LANES; i++)
        if (!efg_enqueue(efg_queue_lane(story.queue, lane), &story.draws[i]))
            return data;
    return NULL;
}

TEST(threads_fill_it_with_any_mixture)
{
    begin_story(EFFECT, LANES);
    for (int frame = 0; frame < 3; frame++) {
        for (int technique = 0; story.count < 300; add_draw(technique))
            technique = random_below(&story.seed, 3) ? technique : random_below(&story.seed, LARGE);
        pthread_t threads[LANES];
        int lanes[LANES];
        for (int i = 0; i < LANES; i++) {
            lanes[i] = i;
            assert_int_equal(pthread_create(&threads[i], NULL, fill_lane, &lanes[i]), 0);
        }
        for (int i = 0; i < LANES; i++) {
            void *failure;
            pthread_join(threads[i], &failure);
            assert_null(failure);
        }
        assert_queue_draws(draw_by_hand());
        assert_true(efg_describe_queue(story.queue).instanced > 0);
        forget_draws();
    }
    end_story();
}

/* Each lane has one Tint and each frame another, and Color differs first in the last draw of one lane. */
TEST(what_is_steady_within_a_lane_or_a_frame_may_differ_beyond_it)
{
    enum { EACH = 10 };
    begin_story(EFFECT, LANES);
    for (int frame = 0; frame < 4; frame++) {
        set_at_random(rig.instance, "Color", 4);
        for (int i = 0; i < LANES * EACH; i++) {
            if (i == 0 || (frame == 2 && i % EACH == 0))
                set_at_random(rig.instance, "Tint", 3);
            efg_instance *instance = add_draw(i % 3 ? PLAIN : TEXTURED);
            efg_copy_value(instance, find("Tint"), rig.instance, find("Tint"));
            if (frame != 3 || i != 3 * EACH - 1)
                efg_copy_value(instance, find("Color"), rig.instance, find("Color"));
            assert_true(efg_enqueue(efg_queue_lane(story.queue, i / EACH), &story.draws[i]));
        }
        assert_queue_draws(draw_by_hand());
        assert_int_equal(efg_describe_queue(story.queue).batches, 3);
        forget_draws();
    }
    end_story();
}

static void enqueue_cover(float red, efg_queued_draw draw)
{
    efg_set_vector(rig.instance, param("Place"), (float[]){0, 0, 0.5f, 2});
    efg_set_vector(rig.instance, param("Color"), (float[]){red, 0, 0, 1});
    draw.instance = rig.instance;
    draw.mesh = rig.quad;
    assert_true(efg_enqueue(efg_queue_lane(story.queue, 0), &draw));
}

static void assert_last_red(float red)
{
    efg_clear(rig.device, EFG_CLEAR_ALL, NULL, 1, 0);
    efg_queue_draw(story.queue);
    assert_pixel(rig.target, 1, 1, RGBA(red, 0, 0, red > 0));
}

TEST(layers_and_orders_decide_what_comes_last)
{
    begin_story(EFFECT, 1);
    enqueue_cover(0.25f, (efg_queued_draw){.layer = EFG_LAST_LAYER});
    enqueue_cover(0.5f, (efg_queued_draw){.order = EFG_ORDER_BACK_TO_FRONT});
    enqueue_cover(0.75f, (efg_queued_draw){.layer = EFG_FIRST_LAYER});
    assert_last_red(0.25f);
    enqueue_cover(0.25f, (efg_queued_draw){.order = EFG_ORDER_BACK_TO_FRONT, .depth = -1});
    enqueue_cover(0.5f, (efg_queued_draw){.order = EFG_ORDER_BACK_TO_FRONT, .depth = -2});
    enqueue_cover(0.75f, (efg_queued_draw){.order = EFG_ORDER_BACK_TO_FRONT, .depth = 3});
    enqueue_cover(1, (efg_queued_draw){0});
    assert_last_red(0.5f);
    enqueue_cover(1, (efg_queued_draw){0});
    efg_queue_clear(story.queue);
    efg_set_technique(rig.instance, EMPTY);
    enqueue_cover(1, (efg_queued_draw){0});
    assert_last_red(0);
    end_story();
}

TEST(states_are_left_as_they_were_and_an_effect_may_go_once_it_is_queued)
{
    begin_story(EFFECT, 1);
    efg_set_technique(rig.instance, BLENDED);
    enqueue_cover(0.5f, (efg_queued_draw){0});
    enqueue_cover(0.75f, (efg_queued_draw){0});
    efg_instance_free(rig.instance);
    rig.instance = NULL;
    assert_last_red(0.75f);
    assert_int_equal(efg_get_render_state(rig.device, EFG_RS_ALPHABLENDENABLE), false);
    assert_null(efg_bound_shader(rig.device, EFG_STAGE_VERTEX));
    end_story();
}

TEST(a_bad_draw_is_reported_and_the_others_are_drawn)
{
    begin_story(EFFECT, 1);
    efg_lane *lane = efg_queue_lane(story.queue, 0);
    assert_null(efg_queue_lane(story.queue, 1));
    assert_refused(efg_queue_create(rig.device, &(efg_queue_options){.lanes = -1}), "lanes");
    assert_false(efg_enqueue(lane, &(efg_queued_draw){0}));
    assert_refused(efg_queue_draw(story.queue), "no instance");
    assert_false(efg_enqueue(lane, &(efg_queued_draw){rig.instance, rig.quad, .pass_count = 2}));
    assert_refused(efg_queue_draw(story.queue), "a pass");
    assert_false(efg_enqueue(lane, &(efg_queued_draw){rig.instance, rig.quad, .layer = 128}));
    assert_refused(efg_queue_draw(story.queue), "a layer");
    enqueue_cover(0.25f, (efg_queued_draw){.range = &(efg_range){.count = 99}});
    enqueue_cover(0.25f, (efg_queued_draw){.range = &(efg_range){.count = 99}});
    enqueue_cover(0.5f, (efg_queued_draw){0});
    assert_last_red(0.5f);
    assert_refused(false, "a range of 99");
    end_story();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(draws_that_differ_in_what_shaders_read_become_one),
        RIG_TEST(textures_states_and_choices_of_shader_keep_draws_apart),
        RIG_TEST(passes_stay_with_their_draw_unless_they_may_and_can_part),
        RIG_TEST(records_too_many_for_a_block_take_several_and_too_large_ones_are_drawn_singly),
        RIG_TEST(a_value_that_starts_to_differ_is_followed),
        RIG_TEST(values_scattered_over_many_registers_all_arrive),
        RIG_TEST(a_draw_that_samples_its_target_sees_the_draw_before),
        RIG_TEST(ranges_and_meshes_keep_draws_apart),
        RIG_TEST(many_draws_of_a_small_mesh_follow_its_vertices_frame_after_frame),
        RIG_TEST(threads_fill_it_with_any_mixture),
        RIG_TEST(what_is_steady_within_a_lane_or_a_frame_may_differ_beyond_it),
        RIG_TEST(layers_and_orders_decide_what_comes_last),
        RIG_TEST(states_are_left_as_they_were_and_an_effect_may_go_once_it_is_queued),
        RIG_TEST(a_bad_draw_is_reported_and_the_others_are_drawn),
    };
    return RUN_ON_EACH_DEVICE(tests);
}
