/* Entities, their components and queries, through the C API. */
#include "scene/stage.h"

#include <math.h>

static efg_entity add_at(float x, float y, float z)
{
    efg_entity entity = efg_entity_add(stage.scene, NULL);
    assert_true(efg_entity_place(stage.scene, entity, &(efg_placement){.position = {x, y, z}}));
    return entity;
}

static efg_entity add_shape(const char *shape, float x, float y, float z)
{
    efg_entity entity = add_at(x, y, z);
    efg_drawable drawable = {.mesh = efg_scene_add_mesh(stage.scene, shape),
                             .material = efg_scene_add_material(stage.scene, NULL)};
    assert_true(efg_entity_set_drawable(stage.scene, entity, &drawable));
    assert_true(efg_scene_wait(stage.scene) && efg_scene_update(stage.scene, 0));
    return entity;
}

static void assert_at(efg_entity entity, double time, double x, double y, double z)
{
    assert_true(efg_scene_update(stage.scene, time));
    efg_entity_info info = efg_describe_entity(stage.scene, entity);
    assert_three(&info.world[12], x, y, z, 1e-4);
}

TEST(a_child_is_scaled_turned_and_moved_by_its_parents)
{
    efg_scene *scene = empty_scene();
    efg_entity child = add_at(0, 0, 1), parent = add_at(0, 0, 0), elder = add_at(0, 100, 0);
    assert_true(efg_entity_set_parent(scene, child, parent) && efg_entity_set_parent(scene, parent, elder));
    efg_entity_place(scene, parent, &(efg_placement){{10, 0, 0}, {0, 90, 0}, {1, 1, 3}});
    assert_at(child, 0, 13, 100, 0);
    efg_entity_place(scene, parent, &(efg_placement){.rotation = {30, 90, 45}});
    assert_at(child, 0, sqrt(0.75), 99.5, 0);
    efg_entity_place(scene, child, &(efg_placement){.position = {1, 0, 0}});
    efg_entity_place(scene, parent, &(efg_placement){.rotation = {90, 0, 90}});
    assert_at(child, 0, 0, 100, 1);
    assert_true(efg_entity_set_parent(scene, child, 0));
    assert_at(child, 0, 1, 0, 0);
}

TEST(loops_and_deep_families_are_refused)
{
    efg_scene *scene = empty_scene();
    efg_entity first = add_at(0, 0, 0), last = first;
    for (int i = 1; i < 256; i++) {
        efg_entity next = add_at(1, 0, 0);
        assert_true(efg_entity_set_parent(scene, next, last));
        last = next;
    }
    assert_at(last, 0, 255, 0, 0);
    assert_false(efg_entity_set_parent(scene, first, last));
    assert_contains(efg_log_text(&stage.log), "within itself");
    assert_false(efg_entity_set_parent(scene, first, add_at(0, 0, 0)));
    assert_contains(efg_log_text(&stage.log), "at most 256 deep");
}

TEST(a_removed_entity_is_gone_with_its_children)
{
    efg_scene *scene = empty_scene();
    efg_entity parent = add_at(0, 0, 0), child = add_shape("cube", 0, 0, 5), other = efg_entity_add(scene, "other");
    efg_entity_set_parent(scene, child, parent);
    efg_entity_set_animation(scene, child, &(efg_animation){.sway = {1, 1, 1}, .phase = {90, 90, 90}});
    efg_entity_remove(scene, parent);
    assert_true(efg_next_entity(scene, 0) == other && !efg_next_entity(scene, other));
    assert_true(efg_find_entity(scene, "other") == other);
    efg_entity reused[2] = {add_at(1, 2, 3), add_at(4, 5, 6)};
    assert_at(reused[0], 0, 1, 2, 3);
    assert_at(reused[1], 0, 4, 5, 6);
    assert_null(efg_describe_entity(scene, child).name);
    assert_false(efg_entity_place(scene, parent, NULL));
    assert_false(efg_scene_pick(scene, (efg_ray){.direction = {0, 0, 1}}, NULL));
}

TEST(animation_follows_time_alone)
{
    efg_scene *scene = empty_scene();
    efg_entity swaying = add_at(1, 0, 0), keyed = add_at(0, 0, 0), hand = add_at(0, 0, 1);
    efg_entity_set_parent(scene, hand, swaying);
    efg_entity_set_animation(scene, swaying,
                             &(efg_animation){{0, 90, 0}, .sway = {2, 3, 0}, .period = {4, 4, 0}, .phase = {0, 90, 0}});
    assert_at(swaying, 1, 3, 0, 0);
    assert_at(hand, 1, 4, 0, 0);
    assert_at(hand, 4e6 + 2, 1, -3, -1);
    assert_at(swaying, 0, 1, 3, 0);

    const efg_key keys[] = {{1, {.position = {0, 0, 0}}}, {2, {.position = {10, 0, 0}}}, {5, {.position = {10, 6, 0}}}};
    efg_entity_set_animation(scene, keyed, &(efg_animation){.keys = keys, .key_count = 3});
    assert_at(keyed, 1.5, 5, 0, 0);
    assert_at(keyed, 7, 10, 2, 0);
    assert_at(keyed, 0, 10, 4, 0);
    efg_entity_set_animation(scene, keyed, &(efg_animation){.keys = keys, .key_count = 3, .once = true});
    assert_at(keyed, 7, 10, 6, 0);
    assert_at(keyed, 0, 0, 0, 0);
}

/* It rises at its speed, and is removed after ten seconds. */
static void rise(void *user, efg_scene *scene, efg_entity entity, void *speed, double time)
{
    (void)user;
    efg_entity_place(scene, entity, &(efg_placement){.position = {0, *(float *)speed * (float)time, 0}});
    if (time > 10)
        efg_entity_remove(scene, entity);
}

static void count_destroyed(void *count, void *component)
{
    (void)component;
    ++*(int *)count;
}

TEST(a_program_defines_components)
{
    static int destroyed;
    efg_scene *scene =
        load_scene("return { entities = { { name = 'balloon', data = { speed = 2 } }, { name = 'stone' } } }");
    int type =
        efg_scene_define_component(scene, &(efg_component_type){sizeof(float), rise, count_destroyed, &destroyed});
    efg_entity balloon = efg_find_entity(scene, "balloon"), stone = efg_find_entity(scene, "stone");
    assert_int_equal(efg_entity_data(scene, balloon, "speed", efg_component_add(scene, balloon, type), 1), 1);
    assert_null(efg_component_of(scene, stone, type));
    assert_null(efg_component_add(scene, stone, type + 1));
    assert_at(balloon, 3, 0, 6, 0);
    assert_at(stone, 11, 0, 0, 0);
    assert_int_equal(destroyed, 1);
    assert_non_null(efg_component_add(scene, stone, type));
    empty_scene();
    assert_int_equal(destroyed, 2);
}

TEST(picking_meets_triangles_and_not_bounds)
{
    efg_scene *scene = empty_scene();
    efg_entity ring = add_shape("torus", 0, 0, 0), box = add_shape("cube", 0, -10, 0);
    float distance;
    assert_true(efg_scene_pick(scene, (efg_ray){{0, 5, 0}, {0, -2, 0}}, &distance) == box);
    assert_near(distance, 7, 1e-4);
    assert_true(efg_scene_pick(scene, (efg_ray){{0.8f, 5, 0.1f}, {0, -1, 0}}, NULL) == ring);
    efg_entity_place(scene, box, &(efg_placement){{0, -10, 0}, {0, 45, 0}, {1e-3f, 1e-3f, 1e-3f}});
    efg_scene_update(scene, 0);
    assert_true(efg_scene_pick(scene, (efg_ray){{0, 5, 0}, {0, -1, 0}}, NULL) == box);
    assert_false(efg_scene_pick(scene, (efg_ray){{0.001f, 5, 0.001f}, {0, -1, 0}}, NULL));
}

TEST(rays_go_through_points_of_the_picture)
{
    efg_scene *scene = empty_scene();
    efg_entity camera = add_at(1, 2, 3);
    efg_entity_set_camera(scene, camera, &(efg_scene_camera){.field_of_view = 90});
    efg_scene_update(scene, 0);
    efg_ray ray = efg_scene_ray(scene, 2, 1, 0);
    assert_three(ray.origin, 1, 2, 3, 1e-5);
    assert_three(ray.direction, 2 / sqrt(6), 1 / sqrt(6), 1 / sqrt(6), 1e-5);
    efg_entity_set_camera(scene, camera, &(efg_scene_camera){.height = 10});
    ray = efg_scene_ray(scene, 2, 1, 0);
    assert_three(ray.origin, 11, 7, 3, 1e-5);
    assert_three(ray.direction, 0, 0, 1, 1e-5);
}

TEST(lights_reach_an_object_strongest_first)
{
    efg_scene *scene = empty_scene();
    efg_entity box = add_shape("cube", 0, 0, 0), found[4];
    efg_entity dim = add_at(0, 0, 0), bright = add_at(3, 0, 0), diagonal = add_at(4, 4, 0), sun = add_at(900, 0, 0);
    efg_entity_set_lamp(scene, dim, &(efg_lamp){.color = {0.1f}, .range = 1});
    efg_entity_set_lamp(scene, bright, &(efg_lamp){.color = {9}, .range = 4});
    efg_entity_set_lamp(scene, diagonal, &(efg_lamp){.color = {9}, .range = 4});
    efg_entity_set_lamp(scene, sun, &(efg_lamp){.kind = EFG_LAMP_DIRECTIONAL, .color = {1}});
    efg_scene_update(scene, 0);
    assert_int_equal(efg_scene_find_lights(scene, box, found, 4), 3);
    assert_true(found[0] == bright && found[1] == sun && found[2] == dim);
    efg_entity_set_lamp(scene, sun, NULL);
    efg_entity_remove(scene, bright);
    assert_int_equal(efg_scene_find_lights(scene, box, found, 0), 1);
}

TEST(placements_that_are_no_numbers_do_no_harm)
{
    efg_scene *scene = empty_scene();
    efg_entity sound = add_shape("cube", 0, 0, 0.5f), found[2];
    efg_drawable drawable = *efg_describe_entity(scene, sound).drawable;
    for (int i = 0; i < 100; i++) {
        efg_entity entity = add_at(i % 2 ? NAN : INFINITY, 3e38f, 0);
        drawable.margin = (float[]){0, -5, NAN, INFINITY, -INFINITY}[i % 5];
        efg_entity_set_drawable(scene, entity, &drawable);
        efg_entity_set_lamp(scene, entity, &(efg_lamp){.range = INFINITY});
    }
    assert_true(efg_scene_update(scene, 0) && efg_scene_draw(scene, NULL));
    const float shifted[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1.25f, 1};
    assert_int_equal(efg_scene_find_visible(scene, shifted, found, 2), 1);
    assert_true(found[0] == sound);
}

TEST(what_is_another_scenes_is_refused)
{
    efg_scene *scene = empty_scene(), *other = efg_scene_create(stage.device, NULL);
    efg_entity entity = add_shape("cube", 0, 0, 0);
    efg_drawable own = *efg_describe_entity(scene, entity).drawable;
    efg_drawable foreign = {.mesh = efg_scene_add_mesh(other, "cube"), .material = efg_scene_add_material(other, NULL)};
    assert_false(efg_entity_set_drawable(scene, entity, &(efg_drawable){.mesh = foreign.mesh, own.material}));
    assert_false(efg_entity_set_drawable(scene, entity, &(efg_drawable){.mesh = own.mesh, foreign.material}));
    assert_false(efg_scene_add_post(scene, foreign.material));
    assert_false(efg_material_paint_texture(own.material, "Map", foreign.material, 4, 4));
    assert_contains(efg_log_text(&stage.log), "another scene's");
    efg_scene_destroy(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_is_scaled_turned_and_moved_by_its_parents),
        cmocka_unit_test(loops_and_deep_families_are_refused),
        cmocka_unit_test(a_removed_entity_is_gone_with_its_children),
        cmocka_unit_test(animation_follows_time_alone),
        cmocka_unit_test(a_program_defines_components),
        cmocka_unit_test(picking_meets_triangles_and_not_bounds),
        cmocka_unit_test(rays_go_through_points_of_the_picture),
        cmocka_unit_test(lights_reach_an_object_strongest_first),
        cmocka_unit_test(placements_that_are_no_numbers_do_no_harm),
        cmocka_unit_test(what_is_another_scenes_is_refused),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
