#include "fixture.h"

#include <reed/world_transform.h>

Fixture fixture_open_with(ReedWorldConfig config) {
    test_write("reed.json", quoted("{'format': 1, 'levels': ['scenes/one.scene.json', "
                                   "'scenes/two.scene.json']}"));
    Fixture fixture = {.jobs = reed_jobs_create(2)};
    fixture.project = reed_project_open(".", reed_resource_types, &fixture.problems);
    assert_non_null(fixture.project);

    config.types = reed_scene_fixture_types;
    config.jobs = fixture.jobs;
    reed_config_add_object(&config, "ReedProject", NULL, fixture.project);
    reed_config_add_bundle(&config, &reed_scene_bundle);
    fixture.world = reed_world_create(&config, NULL);
    assert_non_null(fixture.world);
    return fixture;
}

Fixture fixture_open(void) {
    return fixture_open_with((ReedWorldConfig){0});
}

void fixture_close(Fixture *fixture) {
    assert_string_equal(fixture_problems(fixture), "");
    reed_world_destroy(fixture->world);
    reed_jobs_destroy(fixture->jobs);
    reed_project_close(fixture->project);
}

const char *quoted(const char *text) {
    char *copy = (char *)test_format("%s", text);
    for (char *quote = copy; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return copy;
}

void write_entities(const char *path, const char *entities) {
    test_write(path, quoted(test_format("{'format': 1, 'entities': [\n%s\n]}\n", entities)));
}

void fixture_load(Fixture *fixture, const char *entities) {
    write_entities("main.scene.json", entities);
    bool is_loaded = reed_scene_change(fixture->world, "main.scene.json", NULL, &fixture->problems);
    assert_string_equal(fixture_problems(fixture), "");
    assert_true(is_loaded);
}

static const char *keep_text(ReedText *text) {
    const char *kept = test_format("%s", reed_text_string(text).text);
    reed_text_free(text);
    return kept;
}

const char *fixture_problems(Fixture *fixture) {
    ReedText text = {0};
    REED_ARRAY_EACH(problem, &fixture->problems.list) {
        const ReedError *error = &problem->error;
        reed_text_format(&text, "%s:%u:%u: %s\n", error->file, error->line, error->column,
                         error->message);
    }

    reed_problems_free(&fixture->problems);
    return keep_text(&text);
}

ReedEntity fixture_find(const Fixture *fixture, const char *id_or_name) {
    ReedEntity entity = reed_scene_find(fixture->world, id_or_name);
    if (reed_entity_is_null(entity)) {
        fail_msg("no entity is called \"%s\"", id_or_name);
    }
    return entity;
}

ReedVec3 fixture_position(const Fixture *fixture, const char *id_or_name) {
    ReedEntity entity = fixture_find(fixture, id_or_name);
    return REED_GET(fixture->world, entity, ReedWorldTransform)->matrix.origin;
}

const char *fixture_saved(const Fixture *fixture) {
    ReedJsonWriter writer = {0};
    reed_scene_write(fixture->world, reed_scene_top(fixture->world), &writer);
    return keep_text(&writer.text);
}

const char *fixture_dump(const Fixture *fixture) {
    ReedJsonWriter writer = {0};
    reed_scene_dump(fixture->world, &writer);
    return keep_text(&writer.text);
}

void write_sample_prefabs(void) {
    write_entities("lamp.prefab.json",
                   "{'id': 'lamp', 'name': 'Lamp', 'groups': ['lamps'], 'components': {"
                   "  'glow': {'range': 2, 'power': 3},"
                   "  'follow': {'target': 'bulb', 'friends': ['lamp', null, 'bulb'],"
                   "             'route': [{'place': 'bulb', 'wait': 2}]}}},"
                   "{'id': 'bulb', 'name': 'Bulb', 'components': {"
                   "  'transform': {'position': [0, 3, 0]}, 'glow': {'range': 5, 'power': 6}}},"
                   "{'name': 'Moth', 'parent': 'bulb'}");
    write_entities("street.prefab.json",
                   "{'id': 'street', 'components': {'follow': {'target': 'right/bulb'}}},"
                   "{'id': 'left', 'prefab': 'lamp.prefab.json'},"
                   "{'id': 'right', 'prefab': 'lamp.prefab.json',"
                   " 'components': {'transform': {'position': [8, 0, 0]}},"
                   " 'overrides': {'bulb': {'glow': {'range': 7}}}}");
}
