// Making, editing and unpacking prefabs, and their overrides.
#include "desk.h"

#define LIST_OVERRIDES \
    "function list(id) for _, o in ipairs(editor.overrides(id)) do\n" \
    "  print(o.kind .. ' ' .. o.id .. ' ' .. o.component .. '.' .. o.field) end end\n"

#define PORCH \
    "{'id': 'porch', 'name': 'Porch', 'prefab': '" LAMP "',\n" \
    " 'components': {'transform': {'position': [5, 0, 0]}, 'mesh': null},\n" \
    " 'overrides': {'bulb': {'light': {'range': 4}, 'camera': {'fov': 30}}, 'glow': null}},\n" \
    "{'id': 'moth', 'parent': 'porch/bulb'},\n" \
    "{'id': 'gate', 'prefab': '" LAMP "', 'components': {'follower': {'target': 'porch/bulb'}}}"

static void making_a_prefab_keeps_references_in_and_out(void **state) {
    (void)state;
    Desk desk = desk_open(
        "{'id': 'cart', 'components': {'transform': {'position': [4, 0, 0]},\n"
        " 'follower': {'target': 'wheel', 'others': ['horse']}}},\n"
        "{'id': 'wheel', 'parent': 'cart', 'components': {'transform': {'position': [1, 0, 0]}}},\n"
        "{'id': 'horse', 'components': {'follower': {'target': 'wheel'}}}");
    LUA(&desk, "assert(editor.make_prefab('cart', 'prefabs/cart') == 'cart')\n"
               "assert(editor.get('horse', 'follower', 'target') == 'cart/wheel')\n"
               "assert(editor.get('cart', 'follower', 'others')[1] == 'horse')\n"
               "assert(editor.world_transform('cart/wheel') == reed.vec3(5, 0, 0))\n"
               "local second = editor.place('prefabs/cart.prefab.json')\n"
               "assert(editor.get(second, 'follower', 'target') == second .. '/wheel')\n"
               "assert(editor.world_transform(second .. '/wheel') == reed.vec3(1, 0, 0))");
    LUA_FAILS(&desk, "editor.make_prefab('horse', 'prefabs/cart')", "already");

    LUA(&desk, "editor.undo() editor.undo() assert(not editor.document().modified)");
    assert_int_equal(reed_file_info("prefabs/cart.prefab.json").kind, REED_FILE_MISSING);
    LUA(&desk, "local both = editor.make_prefab({'cart', 'horse'}, 'prefabs/team')\n"
               "assert(editor.name(both) == 'team' and #editor.children() == 1)\n"
               "assert(editor.world_transform(both .. '/wheel') == reed.vec3(5, 0, 0))");
    desk_close(&desk);
}

static void overrides_are_listed_and_reverted_one_by_one(void **state) {
    (void)state;
    Desk desk = desk_open(PORCH);
    assert_string_equal(LUA(&desk, LIST_OVERRIDES "list('porch/bulb')"),
                        "removed_component porch mesh.\n"
                        "added_component porch/bulb camera.\n"
                        "field porch/bulb light.range\n"
                        "removed_entity porch/glow .\n"
                        "added_entity moth .\n");

    LUA(&desk,
        "editor.revert('porch/bulb', 'light', 'range') editor.revert('porch/glow')\n"
        "assert(editor.get('porch/bulb', 'light', 'range') == 8)\n"
        "assert(editor.get('porch/glow', 'follower', 'target') == 'porch')\n"
        "assert(#editor.overrides('porch') == 3)\n"
        "editor.revert('porch')\n"
        "assert(#editor.overrides('porch') == 0 and not editor.find('moth'))\n"
        "assert(editor.name('porch') == 'Porch' and editor.world_transform('porch').x == 5)\n"
        "assert(not editor.text():find('overrides'))");
    desk_close(&desk);
}

static void applying_reaches_the_file_and_the_other_instances(void **state) {
    (void)state;
    Desk desk = desk_open(PORCH);
    const char *original = test_read(LAMP).text;
    LUA(&desk, "editor.apply('porch')\n"
               "assert(#editor.overrides('porch') == 0)\n"
               "assert(editor.get('gate/bulb', 'light', 'range') == 4)\n"
               "assert(editor.get('gate/bulb', 'camera', 'fov') == 30)\n"
               "assert(editor.parent('gate/moth') == 'gate/bulb')\n"
               "assert(not editor.find('gate/glow') and not editor.get('gate', 'mesh'))\n"
               "assert(editor.world_transform('gate').x == 0)\n"
               "editor.apply('gate') -- The prefab cannot refer to another instance.\n"
               "assert(editor.get('gate', 'follower', 'target') == 'porch/bulb')\n"
               "editor.save()");
    assert_contains(test_read(LAMP).text, "\"range\": 4");
    REED_OK("check");

    LUA(&desk, "editor.undo() editor.undo() editor.save()");
    assert_string_equal(test_read(LAMP).text, original);
    desk_close(&desk);
}

static void a_scene_follows_its_prefab_and_keeps_its_overrides(void **state) {
    (void)state;
    Desk desk = desk_open(PORCH);
    LUA(&desk, "editor.open_prefab('porch/bulb') assert(editor.document().path == '" LAMP "')\n"
               "editor.add('bulb', 'light', {range = 20, intensity = 3})\n"
               "assert(editor.parent(editor.create{name = 'Hook'}) == 'lamp')");
    LUA_FAILS(&desk, "editor.delete('lamp')", "root cannot be deleted");
    LUA_FAILS(&desk, "editor.place('" STREET "')", "cannot contain itself");

    LUA(&desk, "editor.go_back() assert(not editor.document().modified and editor.find('Hook'))\n"
               "assert(editor.get('porch/bulb', 'light', 'range') == 4)\n"
               "assert(editor.get('porch/bulb', 'light', 'intensity') == 3)\n"
               "assert(editor.get('gate/bulb', 'light', 'range') == 20)\n"
               "editor.undo() assert(editor.document().path == '" LAMP "')");
    LUA_FAILS(&desk, "editor.go_back() editor.reparent('porch/bulb', 'gate')",
              "cannot leave its prefab");
    desk_close(&desk);
}

static void deleting_inside_a_prefab_leaves_closed_scenes_playable(void **state) {
    (void)state;
    write_desk_project("");
    test_write("scenes/town.scene.json",
               json("{'entities': [{'id': 's', 'prefab': '" STREET "',\n"
                    " 'overrides': {'left/bulb': {'light': {'range': 1}}, 'left': {'disabled': "
                    "['mesh']}}},\n"
                    "{'id': 'moth', 'parent': 's/right/glow', 'components': {'follower': "
                    "{'target': 's/left/bulb'}}}]}"));
    const char *town = test_read("scenes/town.scene.json").text;
    Desk desk = desk_open_with(NULL);

    LUA(&desk, "editor.open('" LAMP
               "') editor.remove('lamp', 'mesh') editor.delete('bulb') editor.save()");
    REED_OK("check");
    assert_contains(test_read("scenes/town.scene.json").text, "\"parent\": \"s\"");
    LUA(&desk, "editor.undo() editor.save()");
    assert_string_equal(test_read("scenes/town.scene.json").text, town);

    LUA(&desk, "editor.open('" STREET "') editor.unpack('left') editor.save()\n"
               "editor.open('scenes/town.scene.json')\n"
               "local bulb = editor.get('moth', 'follower', 'target')\n"
               "assert(bulb ~= 's/left/bulb' and editor.get(bulb, 'light', 'range') == 1)");
    REED_OK("check");
    desk_close(&desk);
}

static void unpacking_opens_one_level(void **state) {
    (void)state;
    Desk desk = desk_open("{'id': 's', 'prefab': '" STREET
                          "', 'overrides': {'left/bulb': {'name': 'Dim'}}},\n"
                          "{'id': 'moth', 'components': {'follower': {'target': 's/right/bulb'}}}");
    LUA(&desk, "editor.unpack('s')\n"
               "local left, right = table.unpack(editor.children('s'))\n"
               "assert(editor.name('s') == 'Street' and editor.name(left .. '/bulb') == 'Dim')\n"
               "assert(editor.get(right .. '/bulb', 'light', 'range') == 5)\n"
               "assert(editor.get(right, 'follower', 'target') == left .. '/bulb')\n"
               "assert(editor.get('moth', 'follower', 'target') == right .. '/bulb')\n"
               "assert(#editor.children(left) == 2 and #editor.children(right) == 1)\n"
               "assert(not editor.text():find('street.prefab'))");
    desk_close(&desk);
}

static void an_instance_outlasts_its_missing_prefab(void **state) {
    (void)state;
    write_desk_project(PORCH);
    const char *lamp = test_read(LAMP).text;
    reed_file_remove(LAMP, NULL);
    Desk desk = desk_open_with(NULL);
    assert_contains(take_log(), "cannot use the prefab");
    LUA(&desk, "editor.rename('porch', 'Front') editor.save()");

    test_write(LAMP, lamp);
    LUA(&desk, "editor.check_files() assert(#editor.overrides('porch') == 5)\n"
               "assert(editor.parent('moth') == 'porch/bulb')\n"
               "assert(editor.get('gate', 'follower', 'target') == 'porch/bulb')");

    test_write(LAMP,
               json("{'entities': [{'id': 'lamp'}, {'id': 'self', 'prefab': '" STREET "'}]}"));
    LUA(&desk, "editor.check_files() assert(editor.overrides('porch')[1].kind == 'unused')");
    desk_close(&desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(making_a_prefab_keeps_references_in_and_out),
        cmocka_unit_test(overrides_are_listed_and_reverted_one_by_one),
        cmocka_unit_test(applying_reaches_the_file_and_the_other_instances),
        cmocka_unit_test(a_scene_follows_its_prefab_and_keeps_its_overrides),
        cmocka_unit_test(deleting_inside_a_prefab_leaves_closed_scenes_playable),
        cmocka_unit_test(unpacking_opens_one_level),
        cmocka_unit_test(an_instance_outlasts_its_missing_prefab),
    };
    return RUN_TESTS(tests);
}
