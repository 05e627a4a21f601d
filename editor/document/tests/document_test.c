// Editing one scene: values, the hierarchy, history, the selection, the preview and playing.
#include "desk.h"

#include <reed/visuals.h>

#define FAMILY \
    "{'id': 'parent', 'name': 'Parent', 'components': {'transform': {'scale': [10, 5, 20]},\n" \
    " 'follower': {'target': 'child', 'others': ['child', 'other']}}},\n" \
    "{'id': 'child', 'name': 'Child', 'parent': 'parent',\n" \
    " 'components': {'transform': {'position': [1, 1, 1], 'scale': [0.1, 0.2, 0.05]}}},\n" \
    "{'id': 'other', 'name': 'Other', 'tag': 'one', 'components': {'light': {}}}"

static void reparenting_keeps_the_place_in_the_world(void **state) {
    (void)state;
    Desk desk = desk_open(FAMILY);
    const char *show =
        "editor.get('child', 'transform', 'position'), editor.get('child', 'transform', 'scale')";
    LUA(&desk, "editor.reparent('child', 'other')");
    assert_string_equal(LUA(&desk, show), "vec3(10, 5, 20)\tvec3(1, 1, 1)\n");
    LUA(&desk, "editor.undo()");
    assert_string_equal(LUA(&desk, show), "vec3(1, 1, 1)\tvec3(0.1, 0.2, 0.05)\n");

    LUA(&desk, "editor.add('other', 'transform', {rotation = {0, 90, 0}, position = {10, 0, 0}})\n"
               "editor.set('child', 'transform', 'scale', {0.1, -0.2, 0.05})\n"
               "editor.reparent('child', 'other')");
    assert_string_equal(LUA(&desk, show), "vec3(-20, 5, 0)\tvec3(1, -1, 1)\n");

    LUA_FAILS(&desk, "editor.reparent('other', 'child')", "under itself or its descendant");
    LUA(&desk, "editor.set('parent', 'transform', 'scale', {0, 1, 1})");
    LUA_FAILS(&desk, "editor.reparent('child', 'parent')", "a scale of zero");
    assert_string_equal(LUA(&desk, "editor.parent('child')"), "other\n");
    desk_close(&desk);
}

static void a_duplicate_refers_to_its_own_copies(void **state) {
    (void)state;
    Desk desk = desk_open(FAMILY);
    LUA(&desk, "local copy = editor.duplicate('parent')\n"
               "local child = editor.children(copy)[1]\n"
               "local follower = editor.get(copy, 'follower')\n"
               "assert(child ~= 'child' and follower.target == child)\n"
               "assert(follower.others[1] == child and follower.others[2] == 'other')\n"
               "assert(editor.get('parent', 'follower', 'target') == 'child')\n"
               "assert(editor.children()[2] == copy)\n"
               "local both = editor.duplicate_all{'parent', 'other'}\n"
               "assert(editor.get(both[1], 'follower', 'others')[2] == both[2])\n"
               "assert(editor.get(editor.duplicate('other'), 'entity', 'tag') == '')");
    desk_close(&desk);
}

static void pasting_into_another_scene_clears_references_to_the_first(void **state) {
    (void)state;
    Desk desk = desk_open(FAMILY);
    LUA(&desk, "local family, child = editor.copy('parent'), editor.copy('child')\n"
               "editor.new_scene()\n"
               "local copy = editor.paste(family)[1]\n"
               "local others = editor.get(copy, 'follower', 'others')\n"
               "assert(others[1] == editor.children(copy)[1] and others[2] == nil)\n"
               "assert(editor.world_transform(editor.paste(child)[1]) == reed.vec3(10, 5, 20))");
    LUA_FAILS(&desk, "editor.paste('some words')", "has no entities");
    desk_close(&desk);
}

static void deleting_clears_references_and_undoing_restores_them(void **state) {
    (void)state;
    Desk desk = desk_open(FAMILY);
    LUA(&desk,
        "editor.select('child') editor.run('delete')\n"
        "assert(editor.get('parent', 'follower', 'target') == nil and #editor.selection() == 0)\n"
        "assert(not editor.text():find('child'))\n"
        "editor.undo()\n"
        "assert(editor.get('parent', 'follower', 'target') == 'child')\n"
        "assert(editor.selection()[1] == 'child' and not editor.document().modified)");
    desk_close(&desk);
}

static void models_and_sounds_are_placed_in_the_world(void **state) {
    (void)state;
    Desk desk = desk_open(FAMILY);
    test_write("assets/Old Tree.glb", "");
    test_write("assets/wind.ogg", "");
    LUA(&desk,
        "local tree = editor.place('ASSETS\\\\old tree.glb', reed.vec3(10, 10, 10), 'parent')\n"
        "assert(editor.name(tree) == 'Old Tree')\n"
        "assert(editor.get(tree, 'mesh', 'model') == 'assets/Old Tree.glb')\n"
        "local position = editor.get(tree, 'transform', 'position')\n"
        "assert(position[1] == 1 and position[2] == 2 and position.z == 0.5)\n"
        "local wind = editor.place('assets/wind.ogg')\n"
        "assert(editor.get(wind, 'audio_emitter', 'sound') == 'assets/wind.ogg')");
    test_write("assets/rock:big.glb", "");
    LUA(&desk, "assert(editor.name(editor.place('assets/rock:big.glb')) == 'rock:big')\n"
               "assert(editor.name(editor.place('builtin:cone')) == 'Cone')");
    LUA_FAILS(&desk, "editor.place('reed.json')", "only a model, a prefab or a sound");
    desk_close(&desk);
}

static void siblings_keep_the_order_that_they_are_given(void **state) {
    (void)state;
    Desk desk = desk_open("{'id': 'a'}, {'id': 'b'}, {'id': 'c'}");
    const char *order = "table.concat(editor.children())";
    LUA(&desk, "editor.reparent('c', nil, 'a')");
    assert_string_equal(LUA(&desk, order), "cab\n");
    LUA(&desk, "editor.select{'c', 'a'} editor.move_down() editor.move_down()");
    assert_string_equal(LUA(&desk, order), "bca\n");

    // Far more than the gap between two places can be halved.
    LUA(&desk,
        "local made = {}\n"
        "for i = 1, 200 do made[i] = editor.create() editor.reparent(made[i], nil, 'c') end\n"
        "assert(table.concat(editor.children()) == 'b' .. table.concat(made) .. 'ca')");
    desk_close(&desk);
}

static void the_modified_mark_follows_the_contents(void **state) {
    (void)state;
    Desk desk = desk_open(FAMILY);
    LUA(&desk,
        "local function modified() return editor.document().modified end\n"
        "for x = 1, 3 do editor.set('other', 'transform', 'position', {x, 0, 0}) end\n"
        "editor.save() assert(not modified())\n"
        "for x = 1, 3 do editor.undo() assert(modified()) end\n"
        "editor.set('other', 'transform', 'position', {7, 0, 0}) assert(modified())\n"
        "editor.save() assert(not modified())\n"
        "editor.rename('other', 'x') editor.rename('other', 'Other') assert(not modified())");
    assert_contains(test_read(MAIN).text, "\"position\": [7, 0, 0]");
    desk_close(&desk);
}

static void a_drag_is_one_step_and_can_be_cancelled(void **state) {
    (void)state;
    Desk desk = desk_open(FAMILY);
    ReedDocument *document = reed_editor_document(desk.editor);
    ReedName id = reed_name("other");
    for (int drag = 0; drag < 2; drag++) {
        reed_editor_begin(desk.editor, "Move");
        ReedAffine place = REED_AFFINE_IDENTITY;
        for (int frame = 1; frame <= 50; frame++) {
            place.origin.x = (float)(frame + 100 * drag);
            MUST(reed_edit_set_world_transform(document, id, &place, &error));
        }
        assert_false(reed_editor_undo(desk.editor, NULL));
        assert_false(reed_editor_save(desk.editor, document, NULL));
        (drag == 0 ? reed_editor_commit : reed_editor_cancel)(desk.editor);
        assert_near(reed_document_world_transform(document, id).origin.x, 50, 0);
    }

    assert_string_equal(reed_editor_undo_name(desk.editor), "Move");
    MUST(reed_editor_undo(desk.editor, &error));
    assert_null(reed_editor_undo_name(desk.editor));
    assert_false(reed_document_info(document).is_modified);
    desk_close(&desk);
}

static void a_wrong_edit_says_why_and_changes_nothing(void **state) {
    (void)state;
    Desk desk = desk_open(FAMILY);
    LUA_FAILS(&desk, "editor.set('Other', 'light', 'range', 1)", "that is a name");
    LUA_FAILS(&desk, "editor.set('other', 'lihgt', 'range', 1)", "did you mean \"light\"");
    LUA_FAILS(&desk, "editor.set('other', 'light', 'rang', 1)", "did you mean \"range\"");
    LUA_FAILS(&desk, "editor.set('child', 'light', 'range', -1)", "must be at least 0");
    LUA_FAILS(&desk, "editor.set('child', 'follower', 'target', 'nobody')", "no entity has the id");
    LUA_FAILS(&desk, "editor.set('child', 'entity', 'tag', 'one')", "a tag names one entity");
    LUA_FAILS(&desk, "editor.set('child', 'entity', 'parent', 'other')", "cannot be set");
    LUA_FAILS(&desk, "editor.remove('child', 'transform')", "always there");
    LUA_FAILS(&desk, "editor.create{components = {light = {range = 'far'}}}", "must be a number");
    LUA_FAILS(&desk, "editor.create{id = 'child'}", "has the id");
    LUA_FAILS(&desk, "editor.create{prefab = 'none.prefab.json'}", "no such file");
    LUA_FAILS(&desk, "editor.place('assets/none.glb')", "no such file");
    LUA_FAILS(&desk, "editor.save_as('../out.scene.json')", "out of the project");
    LUA_FAILS(&desk, "editor.selct_all()", "did you mean \"select_all\"");
    LUA_FAILS(&desk, "editor.begin('Half') editor.delete('child')", "no editor.commit");
    LUA_FAILS(&desk,
              "editor.transaction('Both', function() editor.delete('child') error('oh') end)",
              "oh");

    const ReedType *type = REED_TYPE(ReedTransform);
    ReedDocument *document = reed_editor_document(desk.editor);
    assert_false(reed_edit_set(document, reed_name("child"), type, &type->fields[0],
                               &(ReedVec3){NAN}, NULL));
    assert_false(reed_document_info(document).is_modified);
    assert_null(reed_editor_undo_name(desk.editor));
    desk_close(&desk);
}

static void the_preview_hears_only_of_what_changed(void **state) {
    (void)state;
    Desk desk = desk_open(FAMILY ", {'id': 'lamp', 'prefab': '" LAMP "'}");
    test_write("scripts/loud.lua",
               "local Loud = reed.component('loud') function Loud:init() error('ran') end");
    LUA(&desk, "editor.check_files() editor.add('other', 'loud')");

    ReedWorld *world = reed_game_world(reed_editor_preview(desk.editor));
    ReedWatch *lights = reed_watch_create(REED_COLUMN(world, ReedLight));
    ReedEntity bulb = reed_editor_preview_entity(desk.editor, reed_name("lamp/bulb"));
    assert_string_equal(reed_name_text(reed_editor_preview_id(desk.editor, bulb)), "lamp/bulb");
    assert_int_equal(reed_bitset_count(reed_watch_take(lights)), 2);

    LUA(&desk, "editor.set('lamp/bulb', 'light', 'range', 2) editor.move_to('other', {1, 2, 3})");
    reed_editor_preview(desk.editor);
    assert_int_equal(reed_bitset_count(reed_watch_take(lights)), 1);
    assert_near(REED_GET(world, bulb, ReedLight)->range, 2, 0);

    LUA(&desk, "editor.set_hidden('lamp', true)");
    reed_editor_preview(desk.editor);
    assert_false(reed_entity_is_active(world, bulb));
    assert_string_equal(take_log(), "");
    desk_close(&desk);
}

static void hiding_and_locking_are_remembered_outside_the_scene(void **state) {
    (void)state;
    Desk desk = desk_open("{'name': 'A'}, {'name': 'B'}");
    LUA(&desk,
        "editor.set_hidden(editor.find('A'), true) editor.set_locked(editor.find('B'), true)\n"
        "assert(not editor.document().modified)");
    desk_close(&desk);

    desk = desk_open_with(NULL);
    assert_string_equal(
        LUA(&desk, "editor.is_hidden(editor.find('A')), editor.is_locked(editor.find('A')), "
                   "editor.is_locked(editor.find('B'))"),
        "true\tfalse\ttrue\n");
    desk_close(&desk);
}

static void playing_has_the_unsaved_edits_and_outlives_a_typo(void **state) {
    (void)state;
    write_desk_project(FAMILY ", {'id': 'lamp', 'prefab': '" LAMP
                              "', 'components': {'spinner': {}}}");
    test_write("scripts/spinner.lua",
               "local Spinner = reed.component('spinner')\nfunctoin x() end");
    test_write("scripts/wrecker.lua", "local Wrecker = reed.component('wrecker')\n"
                                      "function Wrecker:update() self.entity:destroy() end");
    Desk desk = desk_open_with(NULL);
    LUA(&desk, "editor.add('parent', 'wrecker') editor.open_prefab('lamp')\n"
               "editor.set('bulb', 'light', 'range', 3)");
    ReedDocument *scene = reed_document_info(reed_editor_document(desk.editor)).came_from;
    const char *before = text_of(scene);
    take_log();

    ReedGame *game;
    MUST(game = reed_editor_start_game(desk.editor, &error));
    assert_contains(take_log(), "scripts/spinner.lua:2");
    reed_game_tick(game);
    ReedWorld *world = reed_game_world(game);
    assert_true(reed_entity_is_null(reed_scene_find(world, "child")));
    assert_near(REED_GET(world, reed_scene_find(world, "lamp/bulb"), ReedLight)->range, 3, 0);

    reed_editor_stop_game(desk.editor);
    assert_string_equal(text_of(scene), before);
    assert_null(strstr(test_read(MAIN).text, "wrecker"));
    desk_close(&desk);
}

static void every_command_that_makes_something_is_one_step(void **state) {
    (void)state;
    Desk desk = desk_open(FAMILY);
    LUA(&desk,
        "editor.select('child') editor.run('copy')\n"
        "local ran = 0\n"
        "for _, command in ipairs(editor.commands()) do\n"
        "  local name = command.name\n"
        "  if name:find('^create') or name:find('^paste') or name == 'duplicate' or name == "
        "'group' then\n"
        "    editor.run(name) ran = ran + 1\n"
        "    assert(#editor.entities() == 4 and editor.selection()[1] ~= 'child', name)\n"
        "    editor.undo()\n"
        "    assert(not editor.document().modified and editor.selection()[1] == 'child', name)\n"
        "  end\n"
        "end\n"
        "assert(ran >= 18)");
    desk_close(&desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reparenting_keeps_the_place_in_the_world),
        cmocka_unit_test(a_duplicate_refers_to_its_own_copies),
        cmocka_unit_test(pasting_into_another_scene_clears_references_to_the_first),
        cmocka_unit_test(deleting_clears_references_and_undoing_restores_them),
        cmocka_unit_test(models_and_sounds_are_placed_in_the_world),
        cmocka_unit_test(siblings_keep_the_order_that_they_are_given),
        cmocka_unit_test(the_modified_mark_follows_the_contents),
        cmocka_unit_test(a_drag_is_one_step_and_can_be_cancelled),
        cmocka_unit_test(a_wrong_edit_says_why_and_changes_nothing),
        cmocka_unit_test(the_preview_hears_only_of_what_changed),
        cmocka_unit_test(hiding_and_locking_are_remembered_outside_the_scene),
        cmocka_unit_test(playing_has_the_unsaved_edits_and_outlives_a_typo),
        cmocka_unit_test(every_command_that_makes_something_is_one_step),
    };
    return RUN_TESTS(tests);
}
