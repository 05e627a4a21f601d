// `reed edit --headless`: the manual's examples, the command line, and being killed.
#include "manual.h"
#include <program.h>
#include <reed/clock.h>
#include <reed/hash.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define SCENE "scenes/main.scene.json"
#define EDIT(...) REED("edit", "--headless", "--script", "edit.lua", __VA_ARGS__)

enum {
    KILL_COUNT = 16,
    STEP_COUNT = 300,
};

static ReedProcessResult run_script(const char *source) {
    test_write("edit.lua", source);
    return EDIT(".");
}

static void the_manuals_examples_print_what_they_say(void **state) {
    (void)state;
    REED_OK("new", "game");
    int count = 0;
    const char *manual = manual_read("editor-scripts.md");
    for (const char *example; (example = manual_next_example(&manual, "lua")); count++) {
        const char *promised = "";
        for (const char *note = example; (note = strstr(note, "--> ")); note++) {
            note += strlen("--> ");
            promised = test_format("%s%.*s\n", promised, (int)strcspn(note, "\n"), note);
        }
        test_write("edit.lua", example);
        assert_string_equal(assert_status(EDIT("game"), 0).output.data, promised);
    }

    assert_true(count >= 4);
    REED_OK("check", "game");
}

static void a_saved_level_plays_as_before(void **state) {
    (void)state;
    REED_OK("new", ".", "--template", "third-person");
    const char *settings = test_read("reed.json").text;
    const char *before = REED_OK("play", "--headless", "--ticks", "30", "--dump", "-").output.data;

    test_write("edit.lua", "editor.save_as(editor.document().path)");
    assert_status(EDIT("--set", "tick_rate=10"), 0);
    const char *after = REED_OK("play", "--headless", "--ticks", "30", "--dump", "-").output.data;

    const ReedJsonValue *old = json_at(parse_json(reed_string(before)), "entities");
    const ReedJsonValue *new = json_at(parse_json(reed_string(after)), "entities");
    assert_int_equal(new->count, old->count);
    for (uint32_t i = 0; i < old->count; i++) {
        assert_vec3_near(json_vec3(&new->items[i], "world_position"),
                         json_vec3(&old->items[i], "world_position"), 0);
        assert_int_equal(json_at(&new->items[i], "components")->count,
                         json_at(&old->items[i], "components")->count);
    }

    assert_contains(test_read(SCENE).text, "\"prefab\": \"prefabs/coin.prefab.json\"");
    assert_null(strstr(test_read(SCENE).text, "\"/"));
    assert_string_equal(test_read("reed.json").text, settings);
}

static void mistakes_have_their_place_and_their_status(void **state) {
    (void)state;
    write_project("{'id': 'a'}");
    assert_contains(
        assert_status(run_script("editor.rename('a', 'A')\neditor.delete('b')"), 1).log.data,
        "edit.lua:2: error: editor.delete: no entity has the id \"b\"");
    assert_contains(assert_status(run_script("editor.rename('a', 'A')"), 0).log.data, "not saved");
    assert_string_equal(assert_status(run_script("print(#editor.recoveries())"), 0).output.data,
                        "0\n");

    assert_contains(assert_status(EDIT("--scene", "none.scene.json"), 1).log.data, "no such file");
    assert_status(REED("edit", "--headless", "--script", "none.lua"), 1);
    assert_status(REED("edit", "--headless"), 2);
    assert_status(EDIT("--screenshot", "a.png"), 2);
}

static void a_plugins_content_is_used_and_a_broken_plugin_loses_nothing(void **state) {
    (void)state;
    write_project("{'id': 'a', 'components': {'wind': {'speed': 3}}}");
    test_write("plugins/Wind/Wind.plugin.json", "{ broken");
    test_write("plugins/Rain/Rain.plugin.json", "{}");
    test_write("plugins/Rain/Content/scripts/rain.lua", "reed.component('rain', {drops = 1})");
    test_write("plugins/Rain/Content/cloud.prefab.json",
               json("{'entities': [{'components': {'rain': {}}}]}"));

    assert_status(
        run_script("local cloud = editor.place('plugins/Rain/Content/cloud.prefab.json')\n"
                   "editor.set(cloud, 'rain', 'drops', 9) editor.apply(cloud) editor.save()"),
        0);
    assert_contains(test_read("plugins/Rain/Content/cloud.prefab.json").text, "\"drops\": 9");
    assert_contains(test_read(SCENE).text, "\"speed\": 3");
}

static void games_have_no_editor_and_the_annotations_do(void **state) {
    (void)state;
    write_project("");
    test_write("scripts/main.lua", "print(editor, reed.editor)");
    assert_string_equal(REED_OK("play", "--headless", "--ticks", "0").output.data, "nil\tnil\n");

    REED_OK("api");
    const char *comparison =
        test_format("local promised = {}\n"
                    "assert(load([====[%s]====], 'annotations', 't', promised))()\n"
                    "for name in pairs(promised.editor) do assert(rawget(editor, name), name) end\n"
                    "for name in pairs(editor) do assert(promised.editor[name], name) end",
                    test_read(".reed/lua/reed.lua").text);
    assert_status(run_script(comparison), 0);
}

/// The same edits in every run. After each it prints a line, with a sum of the scene if asked.
static const char edits[] =
    "local function any() local ids = editor.entities() return ids[math.random(#ids)] end\n"
    "local edits = {\n"
    "  function(n) editor.create{id = 'e' .. n, parent = any(), components = {mesh = {}}} end,\n"
    "  function(n) editor.create{id = 'e' .. n, prefab = 'lamp.prefab.json'} end,\n"
    "  function(n) editor.set(any(), 'transform', 'position', {n, 0, 1}) end,\n"
    "  function(n) editor.set(any(), 'light', 'range', n) end,\n"
    "  function() pcall(editor.reparent, any(), any()) end,\n"
    "  function() if #editor.children() > 4 then editor.delete(any()) end end,\n"
    "  function(n) editor.transaction('Many', function()\n"
    "    for i = 1, 8 do editor.rename(any(), 'Name ' .. n) end end) end,\n"
    "  function() editor.undo() end,\n"
    "  function() editor.redo() end,\n"
    "  function(n) if n % 3 == 0 then editor.save() end end,\n"
    "}\n"
    "return function(count, report)\n"
    "  for n = 1, count do edits[math.random(#edits)](n) print(report()) end\n"
    "end\n";

static const char sum[] =
    "return function() local sum, text = 0, editor.text()\n"
    "  for at = 1, #text - 7, 8 do sum = sum * 31 + string.unpack('i8', text, at) end\n"
    "  return sum + #text\n"
    "end\n";

static void start_afresh(void) {
    reed_file_remove(".reed", NULL);
    test_write(SCENE,
               json("{\n  'format': 1,\n  'entities': [\n    {\n      'id': 'a'\n    }\n  ]\n}\n"));
}

/// Kills the editor a little after it has finished `wanted` edits, and gives how many it reported.
static uint32_t kill_after(uint32_t wanted, double seconds) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execl(REED_PROGRAM, REED_PROGRAM, "edit", "--headless", "--script", "edit.lua", NULL);
        _exit(EXIT_FAILURE);
    }

    close(ends[1]);
    uint32_t count = 0;
    for (char letter; read(ends[0], &letter, 1) == 1;) {
        if (letter == '\n' && ++count == wanted) {
            reed_clock_sleep(seconds);
            kill(child, SIGKILL);
        }
    }

    int status;
    waitpid(child, &status, 0);
    close(ends[0]);
    assert_true(WIFSIGNALED(status));
    return count;
}

static const char *line_at(const char *text, uint32_t number) {
    while (--number > 0) {
        text = strchr(text, '\n') + 1;
    }
    return test_format("%.*s", (int)strcspn(text, "\n") + 1, text);
}

static void a_killed_editor_loses_no_finished_edit(void **state) {
    (void)state;
    write_project("");
    test_write("lamp.prefab.json", json("{'entities': [{'name': 'Lamp'}, {'id': 'bulb'}]}"));
    test_write("edits.lua", edits);
    test_write("sum.lua", sum);
    start_afresh();
    const char *sums =
        assert_status(
            run_script(test_format("require('edits')(%d, require('sum'))", STEP_COUNT + 1)), 0)
            .output.data;

    ReedRandom random = {7};
    for (int i = 0; i < KILL_COUNT; i++) {
        start_afresh();
        test_write("edit.lua", test_format("require('edits')(%d, function() end) while true do end",
                                           STEP_COUNT));
        uint32_t wanted = 1 + reed_random_below(&random, STEP_COUNT);
        uint32_t finished = kill_after(wanted, reed_random_range(&random, 0, 0.001f));

        // Saving what is recovered, and reading that in a third run, leaves nothing to memory.
        REED_OK("edit", "--headless", "--recover");
        const char *recovered =
            assert_status(run_script("assert(#editor.recoveries() == 0) print(require('sum')())"),
                          0)
                .output.data;

        // The kill may have come between an edit and the report of it.
        if (strcmp(recovered, line_at(sums, finished + 1)) != 0) {
            assert_string_equal(recovered, line_at(sums, finished));
        }
    }
}

static void all_of_the_create_menu_makes_a_sound_scene(void **state) {
    (void)state;
    write_project("");
    test_write("edit.lua",
               "for _, command in ipairs(editor.commands()) do\n"
               "  if command.name:find('^create_') then editor.run(command.name) end\n"
               "end\n"
               "print(editor.get(editor.find('Particles'), 'particle_emitter', 'playing'),\n"
               "      editor.get(editor.find('Button'), 'ui_text', 'text'))\n"
               "editor.save()");
    assert_string_equal(assert_status(EDIT("."), 0).output.data, "true\tButton\n");
    assert_contains(REED_OK("check").output.data, " 0 errors");
}

static void commands_act_on_the_selection(void **state) {
    (void)state;
    write_project("{'id': 'a'}, {'id': 'b', 'components': {'light': {}}},"
                  "{'id': 'eye', 'components': {'camera': {}}}");
    ReedProcessResult result = run_script(
        "local function run(id, command) editor.select(id) editor.run(command) end\n"
        "run('b', 'move_up') print(table.concat(editor.children(), ' '))\n"
        "run('b', 'copy') run('a', 'paste_as_child')\n"
        "print(editor.get(editor.children('a')[1], 'light', 'type'))\n"
        "editor.set_hidden('a', true) editor.run('show_all') print(editor.is_hidden('a'))\n"
        "editor.run('select_none') print(#editor.selection())\n"

        "local lamp = editor.make_prefab('b', 'lamp.prefab.json')\n"
        "local twin = editor.place('lamp.prefab.json', {1, 0, 0})\n"
        "editor.set(lamp, 'light', 'range', 3) run(lamp, 'apply_overrides')\n"
        "editor.set(twin, 'light', 'range', 5) run(twin, 'revert_overrides')\n"
        "print(editor.get(twin, 'light', 'range'))\n"

        "for _, side in ipairs {'front', 'back', 'left', 'right', 'top', 'bottom'} do\n"
        "  editor.viewport.set_view {pivot = {0, 0, 0}, distance = 10}\n"
        "  run('eye', 'view_' .. side) editor.run('move_to_view')\n"
        "  local at = editor.get('eye', 'transform', 'position'):normalized()\n"
        "  print((at.x + 0.5) // 1, (at.y + 0.5) // 1, (at.z + 0.5) // 1)\n"
        "end");
    assert_string_equal(assert_status(result, 0).output.data,
                        "b a eye\npoint\nfalse\n0\n3\n"
                        "0.0\t0.0\t1.0\n0.0\t0.0\t-1.0\n-1.0\t0.0\t0.0\n1.0\t0.0\t0.0\n"
                        "0.0\t1.0\t0.0\n0.0\t-1.0\t0.0\n");
}

/// Saving changes no byte of a template, so that the first edit is all that its commit shows.
static void the_first_edit_of_a_new_project_changes_one_line(void **state) {
    (void)state;
    static const char *const templates[] = {"empty", "third-person"};
    test_write("edit.lua", "editor.set(editor.find('Sun'), 'light', 'intensity', 7) editor.save()\n"
                           "for _, path in ipairs(editor.files('.')) do\n"
                           "  if path:find('prefab.json$') then\n"
                           "    editor.open(path) editor.save_as(path)\n"
                           "  end\n"
                           "end");

    for (size_t i = 0; i < REED_COUNT(templates); i++) {
        REED_OK("new", templates[i], "--template", templates[i]);
        assert_status(EDIT(templates[i]), 0);

        const char *original = test_format(REED_SOURCE_FOLDER "/templates/%s", templates[i]);
        const char *changes =
            RUN("diff", "-r", "-x", ".*", "-x", "reed.json", original, templates[i]).output.data;
        const char *added = strstr(changes, "\n> ");
        assert_non_null(added);
        assert_contains(added, "\"intensity\": 7");
        assert_ptr_equal(strchr(added + 1, '\n'), changes + strlen(changes) - 1);
    }
}

static void each_call_is_one_undo_step(void **state) {
    (void)state;
    write_project("{'id': 'a'}, {'id': 'b'}, {'id': 'c', 'parent': 'b'}");
    assert_status(
        run_script(
            "local texts = {editor.text()}\n"
            "local function note() texts[#texts + 1] = editor.text() end\n"
            "editor.create{name = 'New', components = {light = {range = 2}}} note()\n"
            "editor.set('a', 'transform', 'position', {1, 2, 3}) note()\n"
            "editor.set('a', 'transform', 'position', {4, 5, 6}) note()\n"
            "editor.reparent('b', 'a') note()\n"
            "editor.duplicate('a') note()\n"
            "editor.delete('a') note()\n"
            "for i = 6, 1, -1 do\n"
            "  editor.undo() assert(editor.text() == texts[i] and texts[i] ~= texts[i + 1], i)\n"
            "end\n"
            "for i = 2, 7 do editor.redo() assert(editor.text() == texts[i], i) end"),
        0);
}

static void saving_gives_an_id_to_each_entity_that_has_none(void **state) {
    (void)state;
    write_project("{'name': 'Twin'}, {'name': 'Twin'}");
    assert_status(run_script("editor.create{id = 'new'} editor.save()"), 0);
    const ReedJsonValue *scene = parse_json(test_read(SCENE));
    assert_string_not_equal(json_at(scene, "entities.0.id")->string.text,
                            json_at(scene, "entities.1.id")->string.text);
}

static void a_closed_scene_finds_the_moved_texture_of_its_material(void **state) {
    (void)state;
    write_project("");
    assert_true(reed_image_write_png(&(ReedImage){1, 1, (uint8_t[4]){0}}, "assets/oak.png", NULL));
    test_write("assets/oak.material.json", json("{'base_color_map': 'assets/oak.png'}"));
    test_write("closed.scene.json",
               json("{'entities': [{'name': 'Table', 'components': {'mesh': "
                    "{'model': 'builtin:cube', 'material': 'assets/oak.material.json'}}}]}"));
    assert_status(run_script("editor.move_file('assets/oak.png', 'wood/oak.png')\n"
                             "editor.open('closed.scene.json') assert(editor.find('Table'))"),
                  0);
    assert_contains(test_read("assets/oak.material.json").text, "\"wood/oak.png\"");
    assert_contains(REED_OK("check").output.data, " 0 errors, 0 warnings");
}

static void a_caught_error_of_a_command_names_the_scripts_line(void **state) {
    (void)state;
    write_project("");
    const char *said =
        run_script("\nprint(select(2, pcall(function() editor.move_up() end)))").output.data;
    assert_contains(said, ".lua:2: editor.run: Move Up is not available now");
    assert_contains(said, "may need a selected entity");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_caught_error_of_a_command_names_the_scripts_line),
        cmocka_unit_test(the_manuals_examples_print_what_they_say),
        cmocka_unit_test(a_saved_level_plays_as_before),
        cmocka_unit_test(mistakes_have_their_place_and_their_status),
        cmocka_unit_test(a_plugins_content_is_used_and_a_broken_plugin_loses_nothing),
        cmocka_unit_test(games_have_no_editor_and_the_annotations_do),
        cmocka_unit_test(a_killed_editor_loses_no_finished_edit),
        cmocka_unit_test(all_of_the_create_menu_makes_a_sound_scene),
        cmocka_unit_test(commands_act_on_the_selection),
        cmocka_unit_test(the_first_edit_of_a_new_project_changes_one_line),
        cmocka_unit_test(each_call_is_one_undo_step),
        cmocka_unit_test(saving_gives_an_id_to_each_entity_that_has_none),
        cmocka_unit_test(a_closed_scene_finds_the_moved_texture_of_its_material),
    };
    return RUN_TESTS(tests);
}
