// Going back to any tick of a game, and running on from there, gives the state that it had.
#include "program.h"
#include "random_input.h"

#include <reed/plugin.h>
#include <reed/replay.h>
#include <reed/timeline.h>

#define MEADOW REED_SOURCE_FOLDER "/samples/meadow"

/// The whole world is hashed after each tick that is a multiple of this.
#define STRIDE 25

typedef struct Run {
    ReedHost *host;
    ReedProject *project;
    ReedGame *game;
    ReedTimeline *timeline;
    uint64_t *hashes;
} Run;

static Run start(const char *folder, const char *scene, const char *input, const char *setting) {
    Run run = {reed_host_create()};
    ReedProblems problems = {0};
    program_isolate();
    assert_true(reed_engine_start(run.host, NULL));
    run.project = reed_plugins_open_project(run.host, folder, REED_MODULE_DEVELOPER, &problems);
    assert_true(reed_project_set(run.project, setting, NULL));

    ReedRecording *history = reed_recording_create(scene, 0);
    run.game = reed_game_create(
        &(ReedGameDesc){run.host, run.project, .headless = true, .history = history}, NULL);
    assert_true(reed_script_load(reed_game_script(run.game), NULL));
    assert_true(reed_input_load_script(reed_game_input(run.game), input, &problems));
    assert_true(reed_scene_change(reed_game_world(run.game), scene, NULL, NULL));
    run.timeline = reed_timeline_create(run.game, history, NULL);
    reed_problems_free(&problems);
    return run;
}

static void finish(Run run) {
    reed_timeline_destroy(run.timeline);
    assert_true(reed_game_destroy(run.game));
    reed_project_close(run.project);
    reed_host_destroy(run.host);
}

static void live(Run *run, uint32_t ticks) {
    ReedWorld *world = reed_game_world(run->game);
    run->hashes = REED_ARENA_NEW(test_arena(), uint64_t, ticks / STRIDE + 1);
    for (uint32_t tick = 1; tick <= ticks && !reed_game_is_over(run->game); tick++) {
        assert_true(reed_game_tick(run->game));
        if (tick % STRIDE == 0) {
            run->hashes[tick / STRIDE] = reed_world_hash(world);
        }
    }
}

/// Each tick that is run again is also checked against its fingerprint. Frames are handed over as
/// a window's would be, which must change nothing.
static void wander(const Run *run, uint32_t seek_count, uint32_t ticks_after) {
    ReedRandom random = {3};
    ReedWorld *world = reed_game_world(run->game);
    ReedTimelineInfo info = reed_timeline_info(run->timeline);
    for (uint32_t i = 0; i < seek_count; i++) {
        uint64_t tick = info.first + reed_random_below(&random, info.lived - info.first);
        reed_timeline_seek(run->timeline, tick);
        assert_int_equal(reed_world_tick_count(world), tick);
        reed_game_hand_over(run->game);

        for (uint64_t end = REED_MIN(tick + ticks_after, info.lived); tick++ < end;) {
            reed_game_tick(run->game);
            const ReedDivergence *divergence = reed_game_divergence(run->game);
            if (divergence) {
                fail_msg("%s", divergence->error.message);
            }
            if (tick % STRIDE == 0) {
                assert_int_equal(reed_world_hash(world), run->hashes[tick / STRIDE]);
            }
        }
    }
    assert_int_equal(reed_timeline_info(run->timeline).lived, info.lived);
}

static void meadow_rewinds_from_the_title_to_the_win(void **state) {
    (void)state;
    Run run =
        start(MEADOW, "scenes/title.scene.json", MEADOW "/walkthrough/input.txt", "threads=1");
    live(&run, 9000);
    assert_true(reed_game_is_over(run.game));
    wander(&run, 24, 150);
    finish(run);
}

static void a_small_budget_thins_out_the_last_minute_and_drops_the_rest(void **state) {
    (void)state;
    write_random_input("input.txt", 4, 4800);
    Run run = start(MEADOW, MEADOW_MORNING, "input.txt", "rewind.memory=24");
    live(&run, 4800);

    ReedTimelineInfo info = reed_timeline_info(run.timeline);
    assert_uint_in_range(info.size, REED_MIB(12), REED_MIB(24));
    assert_uint_in_range(info.first, 1, 4800 - 3600);
    wander(&run, 4, 100);
    finish(run);
}

static const char churn[] =
    "local Churn = reed.component('churn', {note = '', made = reed.field.list('entity')})\n"
    "local shapes = {'box', 'sphere', 'capsule', 'cylinder'}\n"
    "local joints = {'fixed', 'hinge', 'slider', 'distance'}\n"
    "function Churn:start()\n"
    "  reed.start_coroutine(function()\n"
    "    for step = 1, math.huge do\n"
    "      local made = self.made\n"
    "      local other = made[math.random(#made + 1)]\n"
    "      local body = reed.create{components = {\n"
    "        transform = {position = {math.random() * 4, 1 + math.random() * 4, math.random() * "
    "4}},\n"
    "        collider = {shape = shapes[step % 4 + 1], trigger = step % 11 == 0},\n"
    "        rigid_body = {mass = math.random(9)}, bumped = {}}}\n"
    "      if other and step % 3 == 0 then\n"
    "        body:add('joint', {type = joints[math.random(4)], other = other})\n"
    "      elseif other and step % 7 == 0 then\n"
    "        other:set_active(not other.active)\n"
    "      end\n"
    "      made[#made + 1] = body\n"
    "      if #made > 30 then table.remove(made, math.random(#made)):destroy() end\n"
    "      self.note = 'step ' .. step\n"
    "      reed.find('Label').ui_text.text = self.note:rep(200)\n"
    "      reed.wait_ticks(math.random(4))\n"
    "    end\n"
    "  end)\n"
    "end\n"
    "local Bumped = reed.component('bumped', {count = 0})\n"
    "function Bumped:on_collision_enter() self.count = self.count + 1 end\n"
    "function Bumped:on_trigger_exit() self.count = self.count - 1 end";

static void bodies_joints_and_coroutines_that_come_and_go_rewind(void **state) {
    (void)state;
    write_project("{'components': {'churn': {}}}, {'name': 'Label', 'components': {'ui_text': {}}},"
                  "{'components': {'collider': {'size': [60, 1, 60]}}},"
                  "{'components': {'transform': {'position': [2, 1, 2]},"
                  "                'character': {'player': true}}}");
    test_write("scripts/churn.lua", churn);
    write_random_input("input.txt", 9, 900);

    Run run = start(".", "scenes/main.scene.json", "input.txt", "threads=2");
    live(&run, 900);
    wander(&run, 10, 130);
    finish(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meadow_rewinds_from_the_title_to_the_win),
        cmocka_unit_test(a_small_budget_thins_out_the_last_minute_and_drops_the_rest),
        cmocka_unit_test(bodies_joints_and_coroutines_that_come_and_go_rewind),
    };
    return RUN_TESTS(tests);
}
