// What scripts leave in memory, seen through the library.
#include "program.h"

#include <reed/replay.h>
#include <reed/scene.h>
#include <reed/transform.h>

typedef struct Run {
    ReedHost *host;
    ReedProject *project;
    ReedGame *game;
} Run;

static Run start(const char *script) {
    write_project("{'components': {'probe': {}}}");
    test_write("scripts/main.lua", script);

    Run run = {reed_host_create()};
    ReedProblems problems = {0};
    assert_true(reed_engine_start(run.host, NULL));
    run.project = reed_project_open(".", reed_host_types(run.host), &problems);
    run.game = reed_game_create(&(ReedGameDesc){run.host, run.project, .headless = true}, NULL);
    assert_true(reed_script_load(reed_game_script(run.game), NULL));
    assert_true(reed_scene_change(reed_game_world(run.game), "scenes/main.scene.json", NULL, NULL));
    return run;
}

static void tick(Run run, int count) {
    for (int i = 0; i < count; i++) {
        reed_game_tick(run.game);
    }
}

static void finish(Run run) {
    assert_true(reed_game_destroy(run.game));
    reed_project_close(run.project);
    reed_host_destroy(run.host);
}

static ReedVec3 position(Run run) {
    ReedWorld *world = reed_game_world(run.game);
    return REED_GET(world, reed_scene_find(world, "Mark"), ReedTransform)->position;
}

static const char counter[] =
    "local mark = reed.create{name = 'Mark'} mark:keep_across_scenes()\n"
    "reed.component('probe')\n"
    "reed.start_coroutine(function()\n"
    "  local seen = {}\n"
    "  while true do\n"
    "    seen[#seen + 1] = ('x'):rep(math.random(9000))\n"
    "    mark.transform.position = {#seen, #seen[#seen], collectgarbage('count')}\n"
    "    reed.wait_ticks()\n"
    "  end\n"
    "end)";

static void a_copy_of_the_heap_takes_scripts_back(void **state) {
    (void)state;
    Run run = start(counter);
    Run beside = start(counter);
    tick(run, 10);

    ReedSnapshot snapshot = {0};
    reed_game_snapshot(run.game, &snapshot);
    tick(run, 500);
    reed_snapshot_begin_restoring(&snapshot);
    reed_game_snapshot(run.game, &snapshot);
    reed_snapshot_free(&snapshot);
    tick(run, 20);

    tick(beside, 30);
    assert_near(position(run).x, 31, 0);
    assert_vec3_near(position(run), position(beside), 0);
    finish(run);
    finish(beside);
}

static void changing_strings_and_lists_are_not_interned_and_garbage_is_reused(void **state) {
    (void)state;
    Run run =
        start("local Probe = reed.component('probe', {text = '', list = {''}})\n"
              "function Probe:update()\n"
              "  self.text = 'tick ' .. reed.tick()\n"
              "  self.list = {self.text}\n"
              "  if self.last then self.last:destroy() end\n"
              "  self.last = reed.create{components = {ballast = {}}}\n"
              "end\n"
              "reed.component('ballast').init = function(self) self.load = ('x'):rep(9000) end");
    ReedWorld *world = reed_game_world(run.game);
    tick(run, 2);
    uint32_t first = reed_name("a name from before").id;
    for (int i = 0; i < 2000; i++) {
        tick(run, 1);
        reed_world_hash(world);
    }
    assert_uint_in_range(reed_name("a name from after").id - first, 1, 5);

    ReedSnapshot snapshot = {0};
    reed_game_snapshot(run.game, &snapshot);
    assert_uint_in_range(reed_snapshot_size(&snapshot), 1, REED_MIB(4));
    reed_snapshot_free(&snapshot);

    uint64_t hash = reed_world_hash(world);
    reed_script_publish(reed_game_script(run.game));
    assert_int_not_equal(reed_name_find(reed_string("tick 2002")).id, 0);
    assert_int_equal(reed_world_hash(world), hash);
    finish(run);
}

static void what_scripts_keep_giving_the_engine_is_forgotten(void **state) {
    (void)state;
    test_write("pack.prefab.json",
               json("{'entities': [{'components': {'pack': {'members': ['a']}}}, {'id': 'a'}]}"));
    Run run = start("local mark = reed.create{name = 'Mark', components = {appearance = {}, "
                    "  screen_effect = {}, particle_emitter = {}}}\n"
                    "mark:keep_across_scenes()\n"
                    "reed.component('pack', {members = reed.field.list(reed.field.entity())})\n"
                    "reed.component('probe').update = function()\n"
                    "  local tick = reed.tick()\n"
                    "  reed.spawn('pack.prefab.json')\n"
                    "  local shot = reed.create{name = 'Shot ' .. tick}\n"
                    "  mark.name = 'Mark ' .. tick\n"
                    "  assert(reed.find(mark.name) == mark and shot.name == 'Shot ' .. tick)\n"
                    "  mark.appearance.parameters = {glow = tick}\n"
                    "  mark.screen_effect.parameters = {blur = tick}\n"
                    "  mark.particle_emitter.size_over_life = {0, tick}\n"
                    "  mark.particle_emitter.color_over_life = {{tick, 0, 0}}\n"
                    "  reed.physics.raycast({0, 0, 0}, {0, 1, 0}, 1, {ignore = {shot}})\n"
                    "  reed.scene.change('scenes/main.scene.json', {tick = tick})\n"
                    "end");
    ReedWorld *world = reed_game_world(run.game);
    ReedEntity mark = reed_scene_find(world, "Mark");
    tick(run, 2);
    ReedName kept = reed_entity_name(world, mark);
    ReedSnapshot snapshot = {0};
    reed_game_snapshot(run.game, &snapshot);
    uint64_t hash = reed_world_hash(world);

    // Any one of them would leave 200 KiB.
    size_t before = reed_name_memory();
    tick(run, 5000);
    assert_uint_in_range(reed_name_memory(), 1, before + REED_KIB(100));
    assert_string_equal(reed_name_text(reed_entity_peek_name(world, mark)), "Mark 5002");
    assert_string_equal(reed_name_text(kept), "Mark 2");

    reed_snapshot_begin_restoring(&snapshot);
    reed_game_snapshot(run.game, &snapshot);
    reed_snapshot_free(&snapshot);
    assert_int_equal(reed_world_hash(world), hash);
    finish(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_of_the_heap_takes_scripts_back),
        cmocka_unit_test(changing_strings_and_lists_are_not_interned_and_garbage_is_reused),
        cmocka_unit_test(what_scripts_keep_giving_the_engine_is_forgotten),
    };
    return RUN_TESTS(tests);
}
