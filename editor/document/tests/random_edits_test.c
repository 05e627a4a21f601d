// Seeded random edits of every kind. The game's own loader is the judge of what they come to.
#include "desk.h"

#include <reed/hash.h>
#include <reed/visuals.h>

#include <stdlib.h>

enum {
    SEED_COUNT = 12,
    EDIT_COUNT = 120,
    EDITS_PER_CHECK = 6,
    ENTITY_LIMIT = 70,
};

typedef struct Player {
    ReedEditor *editor;
    ReedDocument *document;
    ReedRandom random;
    ReedNameArray ids;
    uint32_t prefab_count;
} Player;

static uint32_t below(Player *player, uint32_t limit) {
    return reed_random_below(&player->random, limit);
}

static ReedName any_id(Player *player) {
    return player->ids.count > 0 ? player->ids.items[below(player, player->ids.count)]
                                 : (ReedName){0};
}

static ReedName any_parent(Player *player) {
    return below(player, 4) == 0 ? (ReedName){0} : any_id(player);
}

static const char *any_component(Player *player) {
    static const char *const names[] = {"light", "mesh", "follower", "transform", "entity"};
    return names[below(player, REED_COUNT(names))];
}

static void list_ids(Player *player) {
    player->ids.count = 0;
    for (const ReedDocumentEntity *entity = reed_document_first(player->document); entity;
         entity = reed_document_next(entity, NULL)) {
        REED_ARRAY_PUSH(&player->ids, entity->id);
    }
}

static bool set_something(Player *player) {
    const char *other = reed_name_text(any_id(player));
    uint32_t n = below(player, 9);
    const char *const choices[][3] = {
        {"transform", "position", test_format("[%u, 0.5, -%u]", n, below(player, 9))},
        {"transform", "rotation", test_format("[0, %u, 0]", 15 * n)},
        {"transform", "scale", n % 2 ? "[1, 1, 1]" : "[2, 2, 2]"},
        {"light", "range", test_format("%u", n + 4)},
        {"light", "color", test_format("'#ff%u000'", n)},
        {"follower", "target", test_format("'%s'", other)},
        {"follower", "others",
         test_format("['%s', null, '%s']", other, reed_name_text(any_id(player)))},
        {"follower", "label", test_format("'é \\\\ %u'", n)},
        {"entity", "name", test_format("'Name %u'", n)},
        {"entity", "active", n % 2 ? "true" : "false"},
        {"entity", "groups", n % 2 ? "[]" : "['a', 'b']"},
    };
    const char *const *choice = choices[below(player, REED_COUNT(choices))];
    return reed_edit_set_json(player->document, any_id(player), choice[0], choice[1],
                              json(choice[2]), NULL);
}

static bool create_something(Player *player) {
    static const char *const paths[] = {LAMP, STREET, "builtin:sphere"};
    return reed_edit_place(player->document, paths[below(player, REED_COUNT(paths))],
                           any_parent(player), reed_vec3(1, 2, 3), NULL)
               .id != 0;
}

static bool copy_and_paste(Player *player, const ReedName *ids, uint32_t count) {
    ReedText text = {0};
    reed_edit_copy(player->document, ids, count, &text);
    bool is_pasted =
        reed_edit_paste(player->document, reed_text_string(&text), any_parent(player), NULL, NULL);
    reed_text_free(&text);
    return is_pasted;
}

static bool revert_or_apply(Player *player, bool applies) {
    ReedOverrides overrides = {0};
    reed_document_overrides(player->document, any_id(player), &overrides);
    bool takes_one = overrides.count > 0 && below(player, 2);
    const ReedOverride *first =
        takes_one ? &overrides.items[below(player, overrides.count)] : overrides.items;
    bool is_done = (applies ? reed_edit_apply : reed_edit_revert)(
        player->document, first, takes_one ? 1 : overrides.count, NULL);
    REED_ARRAY_FREE(&overrides);
    return is_done;
}

static bool reorder(Player *player) {
    const ReedDocumentEntity *entity = reed_document_entity(player->document, any_id(player));
    ReedName id = any_id(player);
    return entity && reed_edit_reparent(player->document, &id, 1,
                                        entity->parent ? entity->parent->id : (ReedName){0},
                                        entity->id, NULL);
}

static bool edit_at_random(Player *player) {
    ReedDocument *document = player->document;
    list_ids(player);
    ReedName ids[] = {any_id(player), any_id(player)};
    uint32_t count = 1 + (below(player, 4) == 0);

    switch (player->ids.count > ENTITY_LIMIT ? 0 : below(player, 20)) {
    case 0:
        return reed_edit_delete(document, ids, count, NULL);
    case 1:
    case 2:
        return create_something(player);
    case 3:
        return reed_edit_duplicate(document, ids, count, NULL, NULL);
    case 4:
        return copy_and_paste(player, ids, count);
    case 5:
        return reed_edit_reparent(document, ids, count, any_parent(player), (ReedName){0}, NULL);
    case 6:
        return reorder(player);
    case 7:
        return reed_edit_add_component(document, ids[0], any_component(player), NULL);
    case 8:
        return reed_edit_remove_component(document, ids[0], any_component(player), NULL);
    case 9:
        return reed_edit_enable_component(document, ids[0], any_component(player),
                                          below(player, 3) == 0, NULL);
    case 10:
        return reed_edit_reset(document, ids[0], any_component(player), NULL, NULL);
    case 11:
        return reed_edit_unpack(document, ids[0], NULL);
    case 12:
        return reed_edit_make_prefab(document, ids, count,
                                     test_format("prefabs/made%u", player->prefab_count++), NULL)
                   .id != 0;
    case 13:
        return revert_or_apply(player, false);
    case 14:
        return revert_or_apply(player, true);
    default:
        return set_something(player);
    }
}

static void edit_a_prefab(Player *player) {
    ReedDocument *scene = player->document;
    list_ids(player);
    if (reed_editor_open_prefab(player->editor, any_id(player), NULL)) {
        player->document = reed_editor_document(player->editor);
        edit_at_random(player);
        edit_at_random(player);
        reed_editor_show(player->editor, player->document = scene);
    }
}

/// Some edits come in groups, and some groups are called off.
static void edit_once(Player *player) {
    if (below(player, 12) == 0) {
        edit_a_prefab(player);
        return;
    }
    if (below(player, 6) > 0) {
        edit_at_random(player);
        return;
    }

    const char *before = text_of(player->document);
    reed_editor_begin(player->editor, "Several");
    for (uint32_t i = 0; i < 4; i++) {
        edit_at_random(player);
    }
    if (below(player, 2)) {
        reed_editor_commit(player->editor);
    } else {
        reed_editor_cancel(player->editor);
        assert_string_equal(text_of(player->document), before);
    }
}

/// A prefab's hierarchy can be changed so that it clashes with an instance's. The editor must say
/// so.
static void take_turn(Player *player) {
    take_log();
    const char *before = text_of(player->document);
    reed_editor_begin(player->editor, "Turn");
    edit_once(player);
    if (strstr(take_log(), "give it another")) {
        reed_editor_cancel(player->editor);
        assert_string_equal(text_of(player->document), before);
    } else {
        reed_editor_commit(player->editor);
    }
}

static void compare_component(const ReedDocument *document, ReedName id, ReedWorld *world,
                              ReedEntity entity, const ReedType *type, const ReedType *own_type) {
    _Alignas(16) char value[256];
    ReedColumn *column = reed_world_column(world, type);
    assert_true(type->size <= sizeof value);
    assert_int_equal(reed_document_read(document, id, own_type, value),
                     reed_column_has(column, entity));

    for (uint32_t i = 0; reed_column_has(column, entity) && i < type->field_count; i++) {
        const ReedField *field = &type->fields[i];
        const char *loaded = (const char *)reed_column_get(column, entity) + field->offset;
        if (field->kind == REED_KIND_ENTITY) {
            ReedName target = reed_reference_id(*(ReedEntity *)(value + field->offset));
            ReedEntity found = reed_scene_find(world, reed_name_text(target));
            assert_true(reed_document_entity(document, target)
                            ? reed_entity_equal(found, *(const ReedEntity *)loaded)
                            : !reed_entity_is_alive(world, *(const ReedEntity *)loaded));
        } else if (reed_field_is_saved(field) && field->item_kind != REED_KIND_ENTITY) {
            assert_true(reed_field_equal(field, value + field->offset, loaded));
        }
    }
}

/// Walks the children of the document's entity and of the world's side by side.
static void compare_trees(const Player *player, const ReedDocumentEntity *shown, ReedWorld *world,
                          ReedEntity entity) {
    if (reed_entity_name(world, entity).id != shown->name.id) {
        fail_msg("\"%s\" stands where \"%s\" should:\n%s",
                 reed_name_text(reed_entity_id(world, entity)), reed_name_text(shown->id),
                 text_of(player->document));
    }
    assert_int_equal(reed_entity_is_set_active(world, entity), shown->is_active);
    ReedVec3 position = reed_document_world_transform(player->document, shown->id).origin;
    assert_vec3_near(reed_entity_world_transform(world, entity).origin, position,
                     1e-4 * (1 + reed_vec3_length(position)));

    ReedTypeList types = reed_editor_components(player->editor);
    static const char *const names[] = {"transform", "light", "mesh", "follower"};
    for (size_t i = 0; i < REED_COUNT(names); i++) {
        const ReedColumn *column = reed_world_find_column(world, reed_string(names[i]));
        if (column) {
            compare_component(player->document, shown->id, world, entity, column->type,
                              reed_component_type_find(types, reed_string(names[i])));
        }
    }

    ReedEntity child = reed_entity_first_child(world, entity);
    for (shown = shown->first_child; shown; shown = shown->next_sibling) {
        assert_true(reed_entity_is_alive(world, child));
        compare_trees(player, shown, world, child);
        child = reed_entity_next_sibling(world, child);
    }
    assert_true(reed_entity_is_null(child));
}

static void compare_with_world(const Player *player, ReedWorld *world, bool is_preview) {
    for (const ReedDocumentEntity *shown = reed_document_first(player->document); shown;
         shown = shown->next_sibling) {
        compare_trees(player, shown, world,
                      is_preview ? reed_editor_preview_entity(player->editor, shown->id)
                                 : reed_scene_find(world, reed_name_text(shown->id)));
    }
    assert_int_equal(reed_bitset_count(reed_world_entities(world)),
                     reed_document_info(player->document).entity_count);
}

static void compare_with_preview(const Player *player) {
    reed_editor_show(player->editor, player->document);
    compare_with_world(player, reed_game_world(reed_editor_preview(player->editor)), true);
}

/// Loads what is on the disk as `reed play` would.
static void compare_with_saved_game(const Player *player, const Desk *desk) {
    ReedGame *game =
        reed_game_create(&(ReedGameDesc){desk->host, desk->project, .headless = true}, NULL);
    ReedProblems problems = {0};
    reed_script_load(reed_game_script(game), NULL);
    if (!reed_scene_change(reed_game_world(game), MAIN, NULL, &problems)) {
        const ReedError *error = &problems.list.items[0].error;
        fail_msg("%s:%u: %s\n%s", error->file, error->line, error->message,
                 test_read(error->file).text);
    }

    compare_with_world(player, reed_game_world(game), false);
    reed_problems_free(&problems);
    reed_game_destroy(game);
}

static const char *saved_texts(ReedEditor *editor) {
    MUST(reed_editor_save_all(editor, &error));
    return test_format("%s%s%s", test_read(MAIN).text, test_read(LAMP).text,
                       test_read(STREET).text);
}

/// Edits some more, ends without saving, and recovers in another editor.
static void crash_and_recover(Player *player, Desk *desk) {
    for (uint32_t i = 0; i < EDIT_COUNT / 4; i++) {
        take_turn(player);
    }
    const char *before = text_of(player->document);
    desk_close(desk);

    *desk = desk_open_with(NULL);
    MUST(reed_editor_recover(desk->editor, &error) && reed_editor_open(desk->editor, MAIN, &error));
    assert_string_equal(text_of(reed_editor_document(desk->editor)), before);
    saved_texts(desk->editor);
}

static void play_seed(uint64_t seed) {
    reed_file_remove("prefabs", NULL);
    Desk desk = desk_open(
        "// Written by hand.\n"
        "{'name': 'Ground', 'components': {'transform': {'scale': [1.0, 1, 1]}}},\n"
        "{'id': 's', 'prefab': '" STREET "', 'overrides': {'left/glow': null}},\n"
        "{'name': 'Hero', 'tag': 'hero', 'components': {'follower': {'target': 's/left'}}},");
    Player player = {desk.editor, reed_editor_document(desk.editor), {seed}};
    reed_editor_seed_ids(desk.editor, seed);
    const char *original = saved_texts(desk.editor);

    for (uint32_t i = 1; i <= EDIT_COUNT; i++) {
        take_turn(&player);
        if (below(&player, 8) == 0) {
            (below(&player, 3) ? reed_editor_undo : reed_editor_redo)(desk.editor, NULL);
            reed_editor_show(desk.editor, player.document);
        }
        if (i % EDITS_PER_CHECK == 0) {
            compare_with_preview(&player);
        }
        if (i % (4 * EDITS_PER_CHECK) == 0) {
            saved_texts(desk.editor);
            compare_with_saved_game(&player, &desk);
        }
    }

    const char *edited = saved_texts(desk.editor);
    assert_string_not_equal(edited, original);
    uint32_t steps = 0;
    for (; reed_editor_undo_name(desk.editor); steps++) {
        MUST(reed_editor_undo(desk.editor, &error));
    }
    assert_string_equal(saved_texts(desk.editor), original);
    compare_with_preview(&player);

    while (steps-- > 0) {
        MUST(reed_editor_redo(desk.editor, &error));
    }
    assert_string_equal(saved_texts(desk.editor), edited);
    compare_with_preview(&player);
    crash_and_recover(&player, &desk);
    REED_ARRAY_FREE(&player.ids);
    desk_close(&desk);
}

/// REED_TEST_SEEDS asks for more.
static void undoing_all_gives_the_same_bytes_and_redoing_the_edited_ones(void **state) {
    (void)state;
    const char *wanted = reed_environment_get("REED_TEST_SEEDS");
    for (uint64_t seed = 0; seed < (wanted ? strtoull(wanted, NULL, 10) : SEED_COUNT); seed++) {
        play_seed(seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undoing_all_gives_the_same_bytes_and_redoing_the_edited_ones),
    };
    return RUN_TESTS(tests);
}
