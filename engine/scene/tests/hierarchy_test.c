// Parents, transforms, activity and finding.
#include "fixture.h"

#include <reed/hash.h>
#include <reed/transform.h>

static ReedEntity create(const Fixture *fixture, const char *name, ReedEntity parent) {
    return reed_scene_create_entity(fixture->world, &(ReedEntityDesc){name, .parent = parent});
}

static void only_what_moved_is_reported(void **state) {
    (void)state;
    Fixture fixture = fixture_open();
    ReedWorld *world = fixture.world;
    ReedEntity root = create(&fixture, "root", REED_NO_ENTITY);
    ReedEntity arm = create(&fixture, "arm", root);
    ReedEntity hand = create(&fixture, "hand", arm);
    create(&fixture, "leg", root);

    ReedWatch *moved = reed_watch_create(REED_COLUMN(world, ReedWorldTransform));
    reed_world_tick(world, TICK);
    assert_int_equal(reed_bitset_count(reed_watch_take(moved)), 4);
    reed_world_tick(world, TICK);
    assert_true(reed_bitset_is_empty(reed_watch_take(moved)));

    REED_WRITE(world, arm, ReedTransform)->position.y = 2;
    assert_near(reed_entity_world_transform(world, hand).origin.y, 2, 0);
    reed_world_tick(world, TICK);
    assert_int_equal(reed_bitset_word(reed_watch_take(moved), 0),
                     reed_bit(arm.index) | reed_bit(hand.index));
    assert_near(fixture_position(&fixture, "hand").y, 2, 0);

    REED_REMOVE(world, arm, ReedTransform);
    reed_world_tick(world, TICK);
    assert_near(fixture_position(&fixture, "hand").y, 0, 0);
    fixture_close(&fixture);
}

static void reparenting_can_keep_the_place_in_the_world(void **state) {
    (void)state;
    Fixture fixture = fixture_open();
    ReedWorld *world = fixture.world;
    fixture_load(&fixture, "{'id': 'big', 'components': {'transform': {'scale': [10, 5, 20]}}},"
                           "{'id': 'child', 'parent': 'big', 'components': {'transform': {"
                           "  'position': [1, 1, 1], 'scale': [0.1, 0.2, 0.05]}}},"
                           "{'id': 'plain', 'components': {'transform': {'position': [0, 1, 0]}}}");
    ReedEntity child = fixture_find(&fixture, "child");
    ReedEntity plain = fixture_find(&fixture, "plain");

    assert_true(reed_entity_set_parent(world, child, plain, REED_KEEP_WORLD));
    reed_scene_settle(world);
    assert_vec3_near(fixture_position(&fixture, "child"), reed_vec3(10, 5, 20), 1e-5);
    assert_vec3_near(REED_GET(world, child, ReedTransform)->scale, reed_vec3(1, 1, 1), 1e-6);

    assert_false(reed_entity_set_parent(world, plain, child, REED_KEEP_LOCAL));
    assert_false(reed_entity_set_parent(world, child, child, REED_KEEP_LOCAL));
    assert_true(reed_entity_set_parent(world, child, REED_NO_ENTITY, REED_KEEP_LOCAL));
    reed_scene_settle(world);
    assert_vec3_near(fixture_position(&fixture, "child"), reed_vec3(10, 4, 20), 1e-5);
    fixture_close(&fixture);
}

static void a_plain_entity_with_a_transform_joins_the_scene(void **state) {
    (void)state;
    Fixture fixture = fixture_open();
    ReedWorld *world = fixture.world;
    ReedEntity placed;
    reed_entity_create_many(reed_archetype_create(world, (ReedTypeSet){REED_TYPE(ReedTransform)}),
                            1, &placed);
    REED_WRITE(world, placed, ReedTransform)->position.x = 3;
    ReedEntity unplaced = reed_entity_create(world);

    reed_world_tick(world, TICK);
    assert_near(REED_GET(world, placed, ReedWorldTransform)->matrix.origin.x, 3, 0);
    assert_contains(fixture_dump(&fixture), "\"id\": \"#64\"");

    fixture_load(&fixture, "");
    assert_false(reed_entity_is_alive(world, placed));
    assert_true(reed_entity_is_alive(world, unplaced));
    fixture_close(&fixture);
}

static void finds_by_id_name_and_component_at_once(void **state) {
    (void)state;
    Fixture fixture = fixture_open();
    ReedWorld *world = fixture.world;
    fixture_load(&fixture, "{'name': 'twin', 'id': 'first', 'components': {'glow': {}}},"
                           "{'name': 'twin', 'id': 'second', 'active': false},"
                           "{'name': 'second', 'id': 'third', 'parent': 'second'}");
    ReedEntity first = fixture_find(&fixture, "first");
    ReedEntity second = fixture_find(&fixture, "second");
    assert_string_equal(reed_name_text(reed_entity_name(world, second)), "twin");
    assert_same_entity(fixture_find(&fixture, "twin"), first);

    ReedEntity fresh = create(&fixture, "fresh", fixture_find(&fixture, "third"));
    REED_ADD(world, fresh, Glow);
    assert_same_entity(fixture_find(&fixture, "fresh"), fresh);
    assert_same_entity(reed_entity_find_child(world, second, "fresh"), fresh);
    assert_true(reed_entity_is_null(reed_entity_find_child(world, first, "fresh")));

    ReedEntityArray found = {0};
    reed_scene_find_all(world, REED_TYPE(Glow), &found);
    assert_int_equal(found.count, 2);
    assert_same_entity(found.items[1], fresh);

    reed_entity_destroy(world, first);
    assert_same_entity(fixture_find(&fixture, "twin"), second);
    assert_true(reed_entity_is_null(reed_scene_find(world, "first")));
    assert_true(reed_entity_is_null(reed_scene_find(world, "")));
    assert_true(reed_entity_is_null(create(&fixture, "orphan", first)));
    REED_ARRAY_FREE(&found);
    fixture_close(&fixture);
}

enum {
    NODE_COUNT = 1500,
    NAME_COUNT = 5
};

/// Nodes are numbered in order of creation, and a parent of -1 is none.
typedef struct ModelNode {
    ReedEntity entity;
    int parent, name;
    bool is_destroyed, is_inactive;
    ReedTransform transform;
} ModelNode;

typedef struct Model {
    Fixture fixture;
    ReedRandom random;
    ModelNode nodes[NODE_COUNT];
    int count;
} Model;

static const char *const names[NAME_COUNT] = {"a", "b", "c", "d", "e"};

static bool model_is_alive(const Model *model, int node) {
    return node < 0 ||
           (!model->nodes[node].is_destroyed && model_is_alive(model, model->nodes[node].parent));
}

static bool model_is_active(const Model *model, int node) {
    return node < 0 ||
           (!model->nodes[node].is_inactive && model_is_active(model, model->nodes[node].parent));
}

static bool model_is_under(const Model *model, int node, int root) {
    return node == root || (node >= 0 && model_is_under(model, model->nodes[node].parent, root));
}

/// With quaternions, where the engine uses matrices.
static ReedVec3 model_position(const Model *model, int node) {
    ReedVec3 point = {0};
    for (; node >= 0; node = model->nodes[node].parent) {
        const ReedTransform *own = &model->nodes[node].transform;
        point = reed_quat_rotate(own->rotation, reed_vec3_multiply(point, own->scale));
        point = reed_vec3_add(point, own->position);
    }
    return point;
}

static ReedEntity model_entity(const Model *model, int node) {
    return node < 0 ? REED_NO_ENTITY : model->nodes[node].entity;
}

static void move_at_random(Model *model, ModelNode *node) {
    float number = reed_random_range(&model->random, -1, 1);
    node->transform = (ReedTransform){{number, 1, 0},
                                      reed_quat_from_degrees(reed_vec3(number * 90, 40, 0)),
                                      {1, 1 + number / 10, 1}};
    *REED_WRITE(model->fixture.world, node->entity, ReedTransform) = node->transform;
}

static void operate(Model *model) {
    ReedWorld *world = model->fixture.world;
    int number = (int)reed_random_below(&model->random, (uint32_t)model->count + 1) - 1;
    int other = (int)reed_random_below(&model->random, (uint32_t)model->count + 1) - 1;
    uint32_t choice = reed_random_below(&model->random, 100);
    if (!model_is_alive(model, number)) {
        return;
    }

    if (model->count < NODE_COUNT && (number < 0 || choice < 30)) {
        int parent = choice % 8 == 0 ? -1 : number;
        ModelNode *created = &model->nodes[model->count++];
        *created =
            (ModelNode){create(&model->fixture, names[0], model_entity(model, parent)), parent};
        move_at_random(model, created);
        return;
    }
    if (number < 0) {
        return;
    }

    ModelNode *node = &model->nodes[number];
    if (choice < 55) {
        bool is_possible = model_is_alive(model, other) && !model_is_under(model, other, number);
        assert_int_equal(reed_entity_set_parent(world, node->entity, model_entity(model, other),
                                                REED_KEEP_LOCAL),
                         is_possible);
        node->parent = is_possible ? other : node->parent;
    } else if (choice < 80) {
        move_at_random(model, node);
    } else if (choice < 88) {
        node->is_inactive = choice % 4 == 0;
        reed_entity_set_active(world, node->entity, !node->is_inactive);
    } else if (choice < 99) {
        node->name = (int)(choice % NAME_COUNT);
        reed_entity_set_name(world, node->entity, reed_name(names[node->name]));
    } else {
        node->is_destroyed = true;
        reed_entity_destroy(world, node->entity);
    }
}

static void check_model(const Model *model, bool is_settled) {
    ReedWorld *world = model->fixture.world;
    ReedEntity oldest[NAME_COUNT] = {0};
    int unlisted_children = 0;

    for (int i = model->count; i-- > 0;) {
        const ModelNode *node = &model->nodes[i];
        assert_int_equal(reed_entity_is_alive(world, node->entity), model_is_alive(model, i));
        if (!model_is_alive(model, i)) {
            continue;
        }

        ReedAffine matrix = is_settled ? REED_GET(world, node->entity, ReedWorldTransform)->matrix
                                       : reed_entity_world_transform(world, node->entity);
        assert_vec3_near(matrix.origin, model_position(model, i), 1e-3);
        assert_int_equal(reed_entity_is_active(world, node->entity), model_is_active(model, i));
        assert_same_entity(reed_entity_parent(world, node->entity),
                           model_entity(model, node->parent));
        oldest[node->name] = node->entity;

        unlisted_children += node->parent >= 0;
        for (ReedEntity child = reed_entity_first_child(world, node->entity);
             !reed_entity_is_null(child); child = reed_entity_next_sibling(world, child)) {
            assert_same_entity(reed_entity_parent(world, child), node->entity);
            unlisted_children--;
        }
    }

    assert_int_equal(unlisted_children, 0);
    for (int i = 0; i < NAME_COUNT; i++) {
        assert_same_entity(reed_scene_find(world, names[i]), oldest[i]);
    }
}

/// Ticks with few changes walk the hierarchy, and those with many sweep it.
static void random_edits_agree_with_a_naive_model(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        Model *model = REED_NEW(Model);
        model->fixture = fixture_open();
        model->random.state = seed;

        for (int tick = 0; tick < 60; tick++) {
            for (int i = 0; i < (tick % 3 == 0 ? 300 : 5); i++) {
                operate(model);
            }
            check_model(model, false);
            reed_world_tick(model->fixture.world, TICK);
            check_model(model, true);
        }

        assert_true(reed_bitset_count(reed_world_entities(model->fixture.world)) > 300);
        fixture_close(&model->fixture);
        reed_free(model);
    }
}

static void a_child_can_be_moved_among_its_siblings(void **state) {
    (void)state;
    Fixture fixture = fixture_open();
    ReedWorld *world = fixture.world;
    ReedEntity root = create(&fixture, "root", REED_NO_ENTITY);
    ReedEntity a = create(&fixture, "a", root);
    ReedEntity b = create(&fixture, "b", root);
    ReedEntity c = create(&fixture, "c", root);

    reed_entity_move_before(world, c, a);
    reed_entity_move_before(world, b, a);
    reed_entity_move_before(world, c, REED_NO_ENTITY);
    assert_same_entity(reed_entity_first_child(world, root), b);
    assert_same_entity(reed_entity_next_sibling(world, b), a);
    assert_same_entity(reed_entity_next_sibling(world, a), c);
    assert_true(reed_entity_is_null(reed_entity_next_sibling(world, c)));
    fixture_close(&fixture);
}

static void a_tree_is_listed_without_what_is_destroyed(void **state) {
    (void)state;
    Fixture fixture = fixture_open();
    ReedEntity top = create(&fixture, "top", REED_NO_ENTITY);
    ReedEntity root = create(&fixture, "root", top);
    ReedEntity a = create(&fixture, "a", root);
    ReedEntity gone = create(&fixture, "gone", root);
    ReedEntity b = create(&fixture, "b", root);
    ReedEntity under_a = create(&fixture, "under a", a);
    create(&fixture, "under gone", gone);
    create(&fixture, "beside root", top);
    reed_entity_destroy(fixture.world, gone);

    ReedEntityArray found = {0};
    reed_entity_list_tree(fixture.world, root, &found);
    reed_entity_list_tree(fixture.world, gone, &found);
    const ReedEntity expected[] = {root, a, under_a, b};
    assert_int_equal(found.count, REED_COUNT(expected));
    for (uint32_t i = 0; i < found.count; i++) {
        assert_same_entity(found.items[i], expected[i]);
    }
    REED_ARRAY_FREE(&found);
    fixture_close(&fixture);
}

int main(void) {
    static const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_moved_is_reported),
        cmocka_unit_test(reparenting_can_keep_the_place_in_the_world),
        cmocka_unit_test(a_plain_entity_with_a_transform_joins_the_scene),
        cmocka_unit_test(finds_by_id_name_and_component_at_once),
        cmocka_unit_test(random_edits_agree_with_a_naive_model),
        cmocka_unit_test(a_child_can_be_moved_among_its_siblings),
        cmocka_unit_test(a_tree_is_listed_without_what_is_destroyed),
    };
    return RUN_TESTS(tests);
}
