#include "yard.h"

#include <reed/assets.h>

typedef struct Yard {
    ReedHost *host;
    ReedProject *project;
    ReedJobs *jobs;
    ReedAssets *assets;
    ReedInput *input;
    ReedWorld *world;
    ReedText log;
} Yard;

static Yard yard;

static void keep_line(void *user, ReedLogLevel level, const char *category, const char *line) {
    (void)user, (void)category;
    if (level >= REED_LOG_WARNING) {
        reed_text_format(&yard.log, "%s\n", line);
    }
}

const char *yard_warnings(void) {
    const char *text = test_format("%s", reed_text_string(&yard.log).text);
    reed_text_free(&yard.log);
    return text;
}

static void close_yard(void) {
    if (!yard.world) {
        return;
    }

    reed_world_destroy(yard.world);
    reed_input_destroy(yard.input);
    reed_assets_destroy(yard.assets);
    reed_jobs_destroy(yard.jobs);
    reed_project_close(yard.project);
    reed_host_destroy(yard.host);
    yard.world = NULL;

    reed_log_set_sink(NULL, NULL);
    assert_string_equal(yard_warnings(), "");
}

void yard_write_scene(const char *path, const char *entities) {
    test_write(path, json(test_format("{'format': 1, 'entities': [%s]}", entities)));
}

ReedWorld *yard_open_with(const char *settings, const char *entities) {
    if (yard.world) {
        close_yard();
    } else {
        test_at_end(close_yard);
    }
    reed_log_set_sink(keep_line, NULL);

    yard.host = reed_host_create();
    const ReedModule *modules[] = {&reed_module_resource, &reed_module_scene, &reed_module_input,
                                   &reed_module_physics};
    for (size_t i = 0; i < REED_COUNT(modules); i++) {
        reed_host_add(yard.host, modules[i]);
    }
    assert_true(reed_host_start(yard.host, "physics", NULL));

    test_write("reed.json", json(test_format("{'format': 1, %s}", settings)));
    ReedProblems problems = {0};
    yard.project = reed_project_open(".", reed_host_types(yard.host), &problems);
    assert_non_null(yard.project);
    yard.jobs = reed_jobs_create(REED_PROJECT_SETTINGS(yard.project, ReedProjectSettings)->threads);
    yard.assets = reed_assets_create(yard.project, yard.host, yard.jobs);
    yard.input = reed_input_create(yard.project);

    ReedWorldConfig config = {.types = reed_host_types(yard.host), .jobs = yard.jobs};
    reed_config_add_object(&config, "ReedProject", NULL, yard.project);
    reed_config_add_object(&config, "ReedAssets", NULL, yard.assets);
    reed_config_add_object(&config, "ReedInput", NULL, yard.input);
    reed_config_add_bundle(&config, &reed_physics_bundle);
    yard.world = reed_world_create(&config, NULL);

    yard_write_scene("main.scene.json", entities);
    if (!reed_scene_change(yard.world, "main.scene.json", NULL, NULL)) {
        fail_msg("%s", yard_warnings());
    }
    return yard.world;
}

ReedWorld *yard_open(const char *entities) {
    return yard_open_with("", entities);
}

void yard_input(const char *script) {
    ReedProblems problems = {0};
    test_write("input.txt", script);
    assert_true(reed_input_load_script(yard.input, "input.txt", &problems));
}

void run(uint32_t ticks) {
    float seconds = 1.0f / REED_PROJECT_SETTINGS(yard.project, ReedProjectSettings)->tick_rate;
    for (uint32_t i = 0; i < ticks; i++) {
        uint64_t tick = reed_world_tick_count(yard.world) + 1;
        reed_input_apply(yard.input, reed_input_take(yard.input, tick));
        reed_world_tick(yard.world, seconds);
    }
}

void run_for(float seconds) {
    run(lroundf(seconds * REED_PROJECT_SETTINGS(yard.project, ReedProjectSettings)->tick_rate));
}

ReedEntity named(const char *name) {
    ReedEntity entity = reed_scene_find(yard.world, name);
    if (reed_entity_is_null(entity)) {
        fail_msg("no entity is called \"%s\"", name);
    }
    return entity;
}

ReedVec3 position_of(const char *name) {
    return reed_entity_world_transform(yard.world, named(name)).origin;
}

void *yard_component(const char *name, const ReedType *type) {
    void *component = reed_column_write(reed_world_column(yard.world, type), named(name));
    assert_non_null(component);
    return component;
}

float height_at(float x, float z) {
    ReedHit hit;
    return reed_physics_raycast(yard.world, reed_vec3(x, 50, z), reed_vec3(0, -1, 0), 100, NULL,
                                &hit)
               ? hit.point.y
               : -INFINITY;
}

const char *events_of(const char *name) {
    static const char *const phases[] = {"enter", "stay", "exit"};
    const char *text = "";
    uint32_t count;
    const ReedContactEvent *events = reed_physics_events(yard.world, &count);

    for (uint32_t i = 0; i < count; i++) {
        bool is_second = reed_entity_equal(events[i].second, named(name));
        ReedContactEvent event = is_second ? reed_contact_event_reverse(&events[i]) : events[i];
        if (reed_entity_equal(event.first, named(name))) {
            text = test_format("%s%s%s %s%s", text, *text ? ", " : "", phases[event.phase],
                               event.first_is_trigger || event.second_is_trigger ? "trigger " : "",
                               reed_entity_is_alive(yard.world, event.second)
                                   ? reed_name_text(reed_entity_name(yard.world, event.second))
                                   : "(gone)");
        }
    }
    return text;
}
