// Seeded play: repeatability, growth, and nonsense in every field.
#include "yard.h"

#include <float.h>
#include <reed/hash.h>
#include <reed/transform.h>

#define CAST_SIZE 160

static ReedVec3 random_vector(ReedRandom *random, float reach) {
    float x = reed_random_range(random, -reach, reach);
    float y = reed_random_range(random, -reach, reach);
    return reed_vec3(x, y, reed_random_range(random, -reach, reach));
}

static ReedEntity spawn(ReedWorld *world, ReedRandom *random, ReedEntity other) {
    uint32_t kind = reed_random_below(random, 16);
    ReedEntity parent = kind < 2 && reed_entity_is_alive(world, other) ? other : REED_NO_ENTITY;
    ReedEntity entity = reed_scene_create_entity(world, &(ReedEntityDesc){.parent = parent});
    ReedTransform *transform = REED_WRITE(world, entity, ReedTransform);
    transform->position = random_vector(random, kind < 2 ? 1 : 5);
    transform->position.y += kind < 2 ? 0 : 6;
    if (kind == 2) {
        REED_ADD(world, entity, ReedCharacter);
        return entity;
    }

    transform->rotation = reed_quat_from_degrees(random_vector(random, 180));
    ReedCollider *collider = REED_ADD(world, entity, ReedCollider);
    collider->shape = reed_random_below(random, REED_SHAPE_MESH + 1);
    collider->model = reed_name("builtin:cube");
    collider->trigger = kind == 3;
    if (kind > 3 || kind == 0) {
        ReedRigidBody *body = REED_ADD(world, entity, ReedRigidBody);
        body->type = kind == 4 ? REED_BODY_KINEMATIC : REED_BODY_DYNAMIC;
        body->continuous = kind == 5;
    }
    if (kind == 6) {
        ReedJoint *joint = REED_ADD(world, entity, ReedJoint);
        joint->type = reed_random_below(random, REED_JOINT_DISTANCE + 1);
        joint->other = other;
    }
    return entity;
}

/// What the game is told feeds back into the simulation, so any disorder in it shows in the hash.
static void act(ReedWorld *world, ReedRandom *random, ReedEntity *cast) {
    ReedEntity *entity = &cast[reed_random_below(random, CAST_SIZE)];
    ReedEntity other = cast[reed_random_below(random, CAST_SIZE)];
    ReedVec3 vector = random_vector(random, 4);
    ReedHit hit;
    uint32_t count;
    const ReedContactEvent *events = reed_physics_events(world, &count);

    switch (reed_entity_is_alive(world, *entity) ? reed_random_below(random, 12) : 0) {
    case 0:
        reed_entity_destroy(world, *entity);
        *entity = spawn(world, random, other);
        break;
    case 1:
        REED_WRITE(world, *entity, ReedTransform)->position.y += 1;
        break;
    case 2:
        reed_entity_set_active(world, *entity, vector.x < 3);
        break;
    case 3:
        if (reed_physics_sphere_cast(world, reed_vec3(0, 12, 0), 0.3f, vector, 30, NULL, &hit)) {
            reed_body_add_impulse_at(world, hit.entity, hit.normal, hit.point);
        }
        break;
    default:
        reed_character_move(world, *entity, vector);
        reed_character_jump(world, *entity);
        if (count > 0) {
            const ReedContactEvent *event = &events[reed_random_below(random, count)];
            float strength = 1 + fminf(event->contact.impulse, 1);
            reed_body_add_impulse_at(world, event->second,
                                     reed_vec3_scale(event->contact.normal, strength),
                                     event->contact.point);
        }
    }
}

static uint64_t play(uint32_t threads, uint64_t seed, bool peeks) {
    ReedWorld *world = yard_open_with(test_format("'threads': %u", threads), GROUND);
    ReedRandom random = {seed};
    ReedEntity cast[CAST_SIZE] = {0};
    for (int tick = 0; tick < 1000; tick++) {
        for (int i = 0; i < 4; i++) {
            act(world, &random, cast);
            if (peeks) {
                reed_physics_peek_sphere(world, reed_vec3(0, 9, 0), 1, reed_vec3(0, -1, 0), 20,
                                         cast[0], (ReedList){0}, NULL);
            }
        }
        reed_physics_want_impulses(world, REED_COLUMN(world, ReedTransform));
        run(1);
    }
    yard_warnings();
    return reed_world_hash(world);
}

static void the_hash_is_the_same_on_any_threads_and_after_peeks(void **state) {
    (void)state;
    uint64_t hash = play(1, 7, false);
    assert_int_equal(play(2, 7, true), hash);
    assert_int_equal(play(8, 7, false), hash);
    assert_int_not_equal(play(1, 8, false), hash);
}

static void add_boxes(ReedWorld *world, uint32_t count, float height, bool are_dynamic) {
    for (uint32_t i = 0; i < count; i++) {
        ReedEntity box = reed_scene_create_entity(world, &(ReedEntityDesc){0});
        uint32_t row = i / 60;
        REED_WRITE(world, box, ReedTransform)->position =
            reed_vec3(5 + i % 60 * 1.5f, height, row * 1.5f);
        REED_ADD(world, box, ReedCollider);
        if (are_dynamic) {
            REED_ADD(world, box, ReedRigidBody);
        }
    }
}

static void growing_disturbs_nothing(void **state) {
    (void)state;
    ReedWorld *world = yard_open(
        GROUND THING("Asleep", "'position': [0, 0.5, 0]", "'collider': {}, 'rigid_body': {}")
            THING("Falling", "'position': [0, 500, 0]", "'collider': {}, 'rigid_body': {}") THING(
                "Hung", "'position': [-4, 5, 0]", "'collider': {}, 'rigid_body': {}, 'joint': {}")
                THING("Hero", "'position': [-8, 0, 0]", "'character': {}"));
    run_for(2);
    add_boxes(world, 20000, -9, false);
    add_boxes(world, 3000, 0.5f, true);
    run(15);

    assert_near(THE("Falling", ReedRigidBody)->velocity.y, -2.25 * GRAVITY, 1e-3);
    assert_true(reed_body_is_sleeping(world, named("Asleep")));
    assert_string_equal(events_of("Asleep"), "stay Ground");
    assert_vec3_near(position_of("Hung"), reed_vec3(-4, 5, 0), 1e-3);
    assert_true(THE("Hero", ReedCharacter)->grounded);

    uint32_t count;
    reed_physics_events(world, &count);
    assert_int_equal(count, 3000 + 2);
}

static void the_most_substeps_run_on_many_threads(void **state) {
    (void)state;
    ReedWorld *world = yard_open_with("'threads': 40, 'physics': {'substeps': 16}",
                                      THING("Falling", "", "'collider': {}, 'rigid_body': {}"));
    add_boxes(world, 2100, 0, true);
    run(1);
    assert_near(THE("Falling", ReedRigidBody)->velocity.y, -GRAVITY * TICK, 1e-5);
}

static void a_body_with_too_many_meshes_keeps_what_fits(void **state) {
    (void)state;
    ReedWorld *world = yard_open(THING("Heap", "", "'rigid_body': {'type': 'static'}"));
    ReedEntityDesc part = {.parent = named("Heap")};
    for (int i = 0; i < 33000; i++) {
        ReedCollider *collider =
            REED_ADD(world, reed_scene_create_entity(world, &part), ReedCollider);
        collider->shape = REED_SHAPE_MESH;
        collider->model = reed_name("builtin:sphere");
    }
    ReedEntity last = REED_NO_ENTITY;
    for (int i = 1; i <= 3; i++) {
        last = reed_scene_create_entity(world, &part);
        REED_ADD(world, last, ReedCollider)->offset.x = 5 * (float)i;
    }
    run(1);
    assert_contains(yard_warnings(), "\"Heap\": some of its mesh colliders are left out");

    ReedHit hit;
    assert_near(height_at(0, 0), 0.5, 0.01);
    assert_true(
        reed_physics_raycast(world, reed_vec3(15, 9, 0), reed_vec3(0, -1, 0), 9, NULL, &hit));
    assert_true(reed_entity_equal(hit.collider, last));
}

static void bodies_made_inside_one_another_get_a_warning(void **state) {
    (void)state;
    ReedWorld *world = yard_open("");
    for (int i = 0; i < 200; i++) {
        ReedEntity ball = reed_scene_create_entity(world, &(ReedEntityDesc){0});
        REED_ADD(world, ball, ReedCollider)->shape = REED_SHAPE_SPHERE;
        REED_ADD(world, ball, ReedRigidBody);
    }
    run(4);
    assert_contains(yard_warnings(), "some contacts were dropped");
}

/// Writes a strange number over one in a component of the entity.
static void spoil(ReedWorld *world, ReedRandom *random, ReedEntity entity) {
    static const float strange[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -1e20f, 9e5f, 1e-30f, 0, -1};
    const ReedType *types[] = {REED_TYPE(ReedTransform), REED_TYPE(ReedCollider),
                               REED_TYPE(ReedRigidBody), REED_TYPE(ReedCharacter),
                               REED_TYPE(ReedJoint)};
    const ReedType *type = types[reed_random_below(random, REED_COUNT(types))];
    const ReedField *field = &type->fields[reed_random_below(random, type->field_count)];
    float value = strange[reed_random_below(random, REED_COUNT(strange))];

    char *component = reed_column_write(reed_world_column(world, type), entity);
    if (component && (field->kind == REED_KIND_FLOAT || field->kind == REED_KIND_VEC3 ||
                      field->kind == REED_KIND_QUAT)) {
        ((float *)(component +
                   field->offset))[reed_random_below(random, field->size / sizeof value)] = value;
    } else {
        ReedVec3 vector = {value, 1, 0};
        reed_body_add_impulse_at(world, entity, vector, vector);
        reed_character_move(world, entity, vector);
        reed_physics_box_cast(world, vector, vector, REED_QUAT_IDENTITY, vector, value, NULL, NULL);
        reed_physics_sphere_cast(world, (ReedVec3){0}, value, vector, 10, NULL, NULL);
    }
}

static void nonsense_in_any_field_leaves_other_bodies_alone(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 4; seed++) {
        ReedWorld *world = yard_open_with(
            "'physics': {'ignore': {'apart': ['default']}}",
            GROUND THING("Witness", "", "'collider': {'layer': 'apart'}, 'rigid_body': {}"));
        ReedRandom random = {seed};
        ReedEntity cast[CAST_SIZE] = {0};
        for (int tick = 0; tick < 180; tick++) {
            for (int i = 0; i < 8; i++) {
                ReedEntity *entity = &cast[reed_random_below(&random, CAST_SIZE / 4)];
                spoil(world, &random, *entity);
                if (i == 0) {
                    reed_entity_destroy(world, *entity);
                    *entity = spawn(world, &random, cast[tick % (CAST_SIZE / 4)]);
                }
            }
            run(1);
        }

        assert_contains(yard_warnings(), "not a number");
        assert_near(THE("Witness", ReedRigidBody)->velocity.y, -3 * GRAVITY, 1e-3);
    }
}

static void a_mesh_leaves_room_for_any_number_of_boxes(void **state) {
    (void)state;
    ReedWorld *world = yard_open(THING("Heap", "",
                                       "'rigid_body': {'type': 'static'}, "
                                       "'collider': {'shape': 'mesh', 'model': 'builtin:sphere'}"));
    ReedEntityDesc part = {.parent = named("Heap")};
    for (int i = 0; i < 33000; i++) {
        REED_ADD(world, reed_scene_create_entity(world, &part), ReedCollider)->offset =
            reed_vec3(5 + (float)i, 1, 0);
    }
    assert_near(height_at(0, 0), 0.5, 0.01);
    assert_near(height_at(5, 0), 1.5, 1e-3);
    assert_near(height_at(33004, 0), 1.5, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_is_the_same_on_any_threads_and_after_peeks),
        cmocka_unit_test(growing_disturbs_nothing),
        cmocka_unit_test(the_most_substeps_run_on_many_threads),
        cmocka_unit_test(a_body_with_too_many_meshes_keeps_what_fits),
        cmocka_unit_test(bodies_made_inside_one_another_get_a_warning),
        cmocka_unit_test(nonsense_in_any_field_leaves_other_bodies_alone),
        cmocka_unit_test(a_mesh_leaves_room_for_any_number_of_boxes),
    };
    return RUN_TESTS(tests);
}
