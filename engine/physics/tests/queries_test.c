#include "yard.h"

#include <reed/transform.h>

#define EAST reed_vec3(1, 0, 0)
#define ORIGIN reed_vec3(0, 0, 0)

/// Along +X, and not in the order of distance.
#define ROW \
    THING("Far", "'position': [9, 0, 0]", "'collider': {'layer': 'enemy'}") \
    THING("Near", "'position': [3, 0, 0]", "'collider': {}, 'rigid_body': {}") \
    CHILD("Near", "Arm", "'position': [1.5, 0, 0]", "'collider': {'layer': 'enemy'}") \
    THING("Zone", "'position': [1.5, 0, 0]", "'collider': {'trigger': true}")

static ReedList one_name(const char *text) {
    ReedName name = reed_name(text);
    return reed_list_intern(&name, sizeof name, 1);
}

static ReedList one_entity(const char *name) {
    ReedEntity entity = named(name);
    return reed_list_intern(&entity, sizeof entity, 1);
}

static void assert_hit(ReedHit hit, const char *name, double distance) {
    assert_true(reed_entity_equal(hit.entity, named(name)));
    assert_near(hit.distance, distance, 1e-3);
}

static ReedHit ray_east(ReedWorld *world, ReedQueryOptions options) {
    ReedHit hit = {.distance = -1};
    reed_physics_raycast(world, ORIGIN, reed_vec3(7, 0, 0), 100, &options, &hit);
    return hit;
}

static void a_ray_heeds_its_options_before_the_first_tick(void **state) {
    (void)state;
    ReedWorld *world = yard_open(ROW);
    ReedHit hit = ray_east(world, (ReedQueryOptions){0});
    assert_hit(hit, "Near", 2.5);
    assert_vec3_near(hit.point, reed_vec3(2.5f, 0, 0), 1e-5);
    assert_vec3_near(hit.normal, reed_vec3(-1, 0, 0), 1e-5);

    assert_hit(ray_east(world, (ReedQueryOptions){.triggers = true}), "Zone", 1);
    assert_hit(ray_east(world, (ReedQueryOptions){.ignore = one_entity("Near")}), "Far", 8.5);
    hit = ray_east(world, (ReedQueryOptions){.layers = one_name("enemy")});
    assert_hit(hit, "Near", 4);
    assert_true(reed_entity_equal(hit.collider, named("Arm")));

    assert_near(ray_east(world, (ReedQueryOptions){.layers = one_name("other")}).distance, -1, 0);
    assert_false(reed_physics_raycast(world, ORIGIN, EAST, 2.4f, NULL, &hit));
    assert_false(reed_physics_raycast(world, reed_vec3(9, 0, 0), EAST, INFINITY, NULL, &hit));
    assert_false(reed_physics_raycast(world, ORIGIN, ORIGIN, 100, NULL, &hit));
}

static void all_hits_come_once_each_and_nearest_first(void **state) {
    (void)state;
    ReedWorld *world = yard_open(ROW);
    ReedHitArray hits = {0};
    reed_physics_raycast_all(world, ORIGIN, EAST, 100, &(ReedQueryOptions){.triggers = true},
                             &hits);
    assert_int_equal(hits.count, 3);
    assert_hit(hits.items[0], "Zone", 1);
    assert_hit(hits.items[1], "Near", 2.5);
    assert_hit(hits.items[2], "Far", 8.5);
    REED_ARRAY_FREE(&hits);
}

static void shapes_are_cast_with_their_size_and_rotation(void **state) {
    (void)state;
    ReedWorld *world =
        yard_open(THING("Wall", "'position': [5.5, 0, 0]", "'collider': {'size': [1, 9, 9]}"));
    ReedHit hit;
    assert_true(reed_physics_sphere_cast(world, ORIGIN, 0.75f, EAST, 10, NULL, &hit));
    assert_hit(hit, "Wall", 4.25);
    assert_vec3_near(hit.point, reed_vec3(5, 0, 0), 1e-3);
    assert_vec3_near(hit.normal, reed_vec3(-1, 0, 0), 1e-3);

    ReedQuat turned = reed_quat_from_degrees(reed_vec3(0, 90, 0));
    assert_true(
        reed_physics_box_cast(world, ORIGIN, reed_vec3(1, 1, 4), turned, EAST, 10, NULL, &hit));
    assert_hit(hit, "Wall", 3);

    assert_true(
        reed_physics_capsule_cast(world, ORIGIN, reed_vec3(2, 1, 0), 0.5f, EAST, 10, NULL, &hit));
    assert_hit(hit, "Wall", 2.5);
    assert_true(
        reed_physics_capsule_cast(world, ORIGIN, reed_vec3(0, 2, 0), 0.5f, EAST, 10, NULL, &hit));
    assert_hit(hit, "Wall", 4.5);

    assert_true(reed_physics_sphere_cast(world, reed_vec3(4.9f, 0, 0), 0.5f, EAST, 10, NULL, &hit));
    assert_hit(hit, "Wall", 0);
}

static const char *names_in(ReedWorld *world, const ReedEntityArray *found) {
    const char *text = "";
    REED_ARRAY_EACH(entity, found) {
        text = test_format("%s%s ", text, reed_name_text(reed_entity_name(world, *entity)));
    }
    return text;
}

static void overlaps_list_what_reaches_in(void **state) {
    (void)state;
    ReedWorld *world = yard_open(ROW);
    ReedEntityArray found = {0};
    reed_physics_overlap_sphere(world, ORIGIN, 8.4f, NULL, &found);
    assert_string_equal(names_in(world, &found), "Near ");
    reed_physics_overlap_sphere(world, ORIGIN, 8.6f, &(ReedQueryOptions){.triggers = true}, &found);
    assert_string_equal(names_in(world, &found), "Zone Near Far ");

    reed_physics_overlap_box(world, reed_vec3(7, 0, 0), reed_vec3(1, 1, 4.2f),
                             reed_quat_from_degrees(reed_vec3(0, 90, 0)), NULL, &found);
    assert_string_equal(names_in(world, &found), "Far Near ");
    reed_physics_overlap_capsule(world, reed_vec3(9, 5, 0), reed_vec3(9, 1, 0), 0.6f, NULL, &found);
    assert_string_equal(names_in(world, &found), "Far ");
    REED_ARRAY_FREE(&found);
}

static void queries_see_changes_with_no_tick_between(void **state) {
    (void)state;
    ReedWorld *world = yard_open("");
    assert_true(height_at(0, 0) == -INFINITY);

    ReedEntity parent = reed_scene_create_entity(world, &(ReedEntityDesc){.name = "Parent"});
    ReedEntity box = reed_scene_create_entity(world, &(ReedEntityDesc){"Box", .parent = parent});
    REED_ADD(world, box, ReedCollider);
    assert_near(height_at(0, 0), 0.5, 1e-4);
    THE("Parent", ReedTransform)->position.y = 2;
    assert_near(height_at(0, 0), 2.5, 1e-4);

    reed_entity_set_active(world, parent, false);
    assert_true(height_at(0, 0) == -INFINITY);
    run(1);
    reed_entity_set_active(world, parent, true);
    assert_near(height_at(0, 0), 2.5, 1e-4);

    reed_entity_set_parent(world, box, REED_NO_ENTITY, REED_KEEP_LOCAL);
    assert_near(height_at(0, 0), 0.5, 1e-4);

    // Jolt's trees must outlast any number of changes between two steps.
    for (int i = 0; i < 5000; i++) {
        REED_REMOVE(world, box, ReedCollider);
        assert_true(height_at(0, 0) == -INFINITY);
        REED_ADD(world, box, ReedCollider);
        assert_near(height_at(0, 0), 0.5, 1e-4);
    }
}

static void a_peek_passes_through_its_owner_and_triggers(void **state) {
    (void)state;
    ReedWorld *world = yard_open_with("'physics': {'gravity': [0, 0, 0]}", ROW);
    run(1);

    // It does not take in this change, which is the next tick's business.
    THE("Far", ReedTransform)->position.x = 20;
    ReedHit hit;
    ReedList all = {0};
    assert_true(reed_physics_peek_sphere(world, ORIGIN, 0.25f, EAST, 50, named("Near"), all, &hit));
    assert_hit(hit, "Far", 8.25);
    assert_true(
        reed_physics_peek_sphere(world, ORIGIN, 0.25f, EAST, 50, REED_NO_ENTITY, all, &hit));
    assert_hit(hit, "Near", 2.25);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_heeds_its_options_before_the_first_tick),
        cmocka_unit_test(all_hits_come_once_each_and_nearest_first),
        cmocka_unit_test(shapes_are_cast_with_their_size_and_rotation),
        cmocka_unit_test(overlaps_list_what_reaches_in),
        cmocka_unit_test(queries_see_changes_with_no_tick_between),
        cmocka_unit_test(a_peek_passes_through_its_owner_and_triggers),
    };
    return RUN_TESTS(tests);
}
