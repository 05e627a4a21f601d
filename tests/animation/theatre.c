#include "theatre.h"

static ReedHost *host;
static ReedGame *game;
static ReedText log_lines;

static void keep_line(void *user, ReedLogLevel level, const char *category, const char *line) {
    (void)user, (void)category;
    if (level >= REED_LOG_WARNING) {
        reed_text_format(&log_lines, "%s\n", line);
    }
}

const char *theatre_warnings(void) {
    const char *text = test_format("%s", reed_text_string(&log_lines).text);
    reed_text_free(&log_lines);
    return text;
}

static void close_theatre(void) {
    ReedProject *project = reed_game_project(game);
    reed_game_destroy(game);
    reed_project_close(project);
    reed_host_destroy(host);
    game = NULL;

    reed_log_set_sink(NULL, NULL);
    assert_string_equal(theatre_warnings(), "");
}

ReedGame *theatre_open_with(const char *settings, const char *entities) {
    if (game) {
        close_theatre();
    } else {
        test_at_end(close_theatre);
    }
    reed_log_set_sink(keep_line, NULL);
    write_project(entities);
    test_write("reed.json",
               json(test_format("{'start_scene': 'scenes/main.scene.json', %s}", settings)));

    ReedProblems problems = {0};
    host = reed_host_create();
    assert_true(reed_engine_start(host, NULL));
    ReedProject *project = reed_project_open(".", reed_host_types(host), &problems);
    reed_problems_free(&problems);
    assert_non_null(project);

    game = reed_game_create(&(ReedGameDesc){host, project, .headless = true}, NULL);
    assert_non_null(game);
    assert_true(reed_script_load(reed_game_script(game), NULL));
    if (!reed_scene_change(reed_game_world(game), "scenes/main.scene.json", NULL, NULL)) {
        fail_msg("%s", theatre_warnings());
    }
    return game;
}

ReedWorld *theatre_open(const char *entities) {
    write_puppet();
    return reed_game_world(theatre_open_with("", entities));
}

ReedWorld *theatre_open_machine(const char *machine, const char *animator) {
    test_write("puppet.machine.json", json(test_format("{%s}", machine)));
    return theatre_open(test_format(PUPPET("'machine': 'puppet.machine.json', %s"), animator));
}

ReedGame *theatre_game(void) {
    return game;
}

const char *run(uint32_t ticks) {
    static const char *const prefixes[] = {"", "end:", "state:"};
    ReedText heard = {0};
    while (ticks-- > 0) {
        reed_game_tick(game);
        uint32_t count;
        const ReedAnimationEvent *events = reed_animation_events(reed_game_world(game), &count);
        for (uint32_t i = 0; i < count; i++) {
            reed_text_format(&heard, "%s%s ", prefixes[events[i].kind],
                             reed_name_text(events[i].name));
        }
    }

    const char *text = test_format("%s", reed_text_string(&heard).text);
    reed_text_free(&heard);
    return text;
}

ReedEntity named(const char *name) {
    ReedEntity entity = reed_scene_find(reed_game_world(game), name);
    assert_false(reed_entity_is_null(entity));
    return entity;
}

ReedVec3 position_of(const char *name) {
    return reed_entity_world_transform(reed_game_world(game), named(name)).origin;
}

ReedAnimator *animator(void) {
    return REED_WRITE(reed_game_world(game), named("Puppet"), ReedAnimator);
}

ReedBonePlace bone(const char *name) {
    ReedBonePlace place;
    assert_true(reed_animator_bone(THE_PUPPET, name, &place));
    return place;
}

const char *playing(const char *layer) {
    ReedAnimatorStatus status;
    assert_true(reed_animator_status(THE_PUPPET, layer, &status));
    return reed_name_text(status.name);
}
