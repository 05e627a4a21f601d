// A project in the test's folder, with a world that has the sample components.
#pragma once

#include "sample_components.h"

#include <reed/scene.h>
#include <reed/scene_fixture.reflect.h>
#include <testing.h>

#define TICK (1.0f / 60)

typedef struct Fixture {
    ReedProject *project;
    ReedJobs *jobs;
    ReedWorld *world;
    ReedProblems problems;
} Fixture;

/// The project has the levels scenes/one.scene.json and scenes/two.scene.json.
Fixture fixture_open(void);

/// Starts from a configuration of the test's own.
Fixture fixture_open_with(ReedWorldConfig config);
void fixture_close(Fixture *fixture);

/// Turns each ' into ", so that a test's JSON needs no escapes. Lasts until the test ends.
const char *quoted(const char *text);

/// Writes a scene or prefab with these entities, which are on line 2, as `quoted` reads them.
void write_entities(const char *path, const char *entities);

/// Writes these entities as a scene and changes to it, which must succeed.
void fixture_load(Fixture *fixture, const char *entities);

/// Each problem as a line of `file:line:column: message`. Empties the list.
const char *fixture_problems(Fixture *fixture);

/// Must be found.
ReedEntity fixture_find(const Fixture *fixture, const char *id_or_name);

ReedVec3 fixture_position(const Fixture *fixture, const char *id_or_name);

/// The top scene as it would be saved, and the world's dump. Both last until the test ends.
const char *fixture_saved(const Fixture *fixture);
const char *fixture_dump(const Fixture *fixture);

#define assert_same_entity(a, b) assert_true(reed_entity_equal(a, b))

/// lamp.prefab.json has the ids lamp, bulb and an entity with none; street.prefab.json has the ids
/// street, left and right, the last two being lamps.
void write_sample_prefabs(void);
