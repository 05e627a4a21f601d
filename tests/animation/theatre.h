// A headless game in the test's own process. It is closed when the test ends, and the test fails if
// there was a warning that it did not ask about.
#pragma once

#include "puppet.h"

#include <reed/animation.h>
#include <reed/game.h>

#define TICK (1.0 / 60)
#define CLOSE 1e-4

/// An entity that shows a model, written as for json(), with more components after the animator's.
#define ACTOR(name, model, animator, more) \
    "{'name': '" name "', 'id': '" name "', 'components': {'mesh': {'model': '" model \
    "'}, 'animator': {" animator "}" more "}},"
#define PUPPET(animator) ACTOR("Puppet", "puppet.gltf", animator, "")

/// Loads the entities, and runs no tick. `settings` is more members for reed.json.
ReedGame *theatre_open_with(const char *settings, const char *entities);

/// The same, after writing puppet.gltf.
ReedWorld *theatre_open(const char *entities);

/// Opens a puppet that plays a machine, which is written as for json() without its outer braces.
/// `animator` is more fields.
ReedWorld *theatre_open_machine(const char *machine, const char *animator);

ReedGame *theatre_game(void);

/// What has been logged since the last call.
const char *theatre_warnings(void);

/// Runs ticks, and returns their events, as in "step left end:jump state:fall ".
const char *run(uint32_t ticks);

/// The entity must exist.
ReedEntity named(const char *name);
ReedVec3 position_of(const char *name);

/// These are about the entity called "Puppet". Bones are in the world.
#define THE_PUPPET reed_game_world(theatre_game()), named("Puppet")
ReedAnimator *animator(void);
ReedBonePlace bone(const char *name);
const char *playing(const char *layer);

#define assert_bone(name, x, y, z) assert_vec3_near(bone(name).position, reed_vec3(x, y, z), CLOSE)
#define assert_marker(x, y, z) assert_bone("marker", x, y, z)
#define PLAY(name, ...) reed_animator_play(THE_PUPPET, name, &(ReedPlayClipOptions){__VA_ARGS__})
