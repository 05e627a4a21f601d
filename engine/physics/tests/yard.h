/// A world with physics, in the test's folder. It is closed when the test ends, and the test fails
/// if there was a warning that it did not ask about.
#pragma once

#include <program.h>
#include <reed/input_record.h>
#include <reed/physics.h>

#define TICK (1.0f / 60)
#define GRAVITY 9.81

/// How far a resting body may have sunk.
#define SLOP 0.0075

/// An entity, written as for json(). `place` holds its transform's fields.
#define THING(name, place, components) \
    "{'name': '" name "', 'id': '" name "', 'components': {'transform': {" place "}, " components \
    "}},"
#define CHILD(parent, name, place, components) \
    "{'name': '" name "', 'id': '" name "', 'parent': '" parent \
    "', 'components': {'transform': {" place "}, " components "}},"

/// Its top is at zero.
#define GROUND THING("Ground", "'position': [0, -0.5, 0]", "'collider': {'size': [200, 1, 200]}")

/// Loads the entities. `settings` is more members for reed.json, as in `'threads': 2`.
ReedWorld *yard_open_with(const char *settings, const char *entities);
ReedWorld *yard_open(const char *entities);

void yard_write_scene(const char *path, const char *entities);

/// Plays lines of scripted input in the ticks to come.
void yard_input(const char *script);

void run(uint32_t ticks);
void run_for(float seconds);

/// What has been logged since the last call.
const char *yard_warnings(void);

/// The entity must exist.
ReedEntity named(const char *name);
ReedVec3 position_of(const char *name);

/// The entity's component, to read or to change.
#define THE(name, Type) ((Type *)yard_component(name, REED_TYPE(Type)))
void *yard_component(const char *name, const ReedType *type);

/// The height at which a ray straight down from far above meets something; -INFINITY for none.
float height_at(float x, float z);

/// The last tick's events for one entity, as in "enter Ground, stay trigger Zone".
const char *events_of(const char *name);
