// Time, entities, transforms and scenes, in the form that games use them.
#pragma once

#include <reed/reflect_function.h>
#include <reed/script.h>
#include <reed/transform.h>

/// How many ticks have begun: 0 while the first scene loads, and 1 in the first `update`.
REED_FUNCTION(.name = "tick")
static inline uint64_t game_tick(ReedWorld *world) {
    return reed_world_tick_count(world);
}

/// Ends the game after this tick.
REED_FUNCTION(.name = "quit")
void game_quit(ReedScript *script);

/// Multiplies the length of each tick from the next on: 0.5 is slow motion, and 0 stops time.
REED_GETTER(.name = "time.scale")
static inline double time_scale(ReedScript *script) {
    return reed_script_time_scale(script);
}

REED_SETTER(.name = "time.scale")
void time_set_scale(ReedScript *script, double scale REED_PARAMETER(.min = 0, .max = 100));

/// The seconds of game time up to the end of this tick.
REED_GETTER(.name = "time.elapsed")
double time_elapsed(ReedScript *script);

/// The seconds that a tick lasts, whatever the scale.
REED_GETTER(.name = "time.unscaled_delta")
double tick_seconds(const ReedScript *script);

/// The oldest entity with this id, or else with this name; nil when there is none.
REED_FUNCTION(.name = "find")
static inline ReedEntity game_find(ReedWorld *world, const char *name_or_id) {
    return reed_scene_find(world, name_or_id);
}

/// The entities that have a component, oldest first. Those in paused scenes are left out.
REED_FUNCTION(.name = "find_all")
void game_find_all(ReedScript *script, ReedString component,
                   ReedEntityArray *found REED_PARAMETER(.of = ReedEntity), ReedError *error);

/// The one entity that has this tag, or nil.
REED_FUNCTION(.name = "find_tagged")
static inline ReedEntity game_find_tagged(ReedWorld *world, ReedName tag) {
    return reed_world_tagged(world, tag);
}

/// The entities in a group.
REED_FUNCTION(.name = "find_group")
void game_find_group(ReedWorld *world, ReedName group,
                     ReedEntityArray *found REED_PARAMETER(.of = ReedEntity));

/// False once it has been destroyed.
REED_GETTER(.name = "entity.alive")
static inline bool entity_alive(ReedWorld *world, ReedEntity entity) {
    return reed_entity_is_alive(world, entity);
}

/// Empty when it has none, or is gone.
REED_GETTER(.name = "entity.name")
static inline ReedName entity_name(ReedWorld *world, ReedEntity entity) {
    return reed_entity_peek_name(world, entity);
}

REED_SETTER(.name = "entity.name")
static inline void entity_set_name(ReedWorld *world, ReedEntity entity,
                                   ReedName name REED_PARAMETER(.changing = true)) {
    reed_entity_set_name(world, entity, name);
}

/// As its scene or prefab gives it.
REED_GETTER(.name = "entity.id")
static inline ReedName entity_id(ReedWorld *world, ReedEntity entity) {
    return reed_entity_id(world, entity);
}

/// A label that one entity has at most; setting it takes it from any other.
REED_GETTER(.name = "entity.tag")
static inline ReedName entity_tag(ReedWorld *world, ReedEntity entity) {
    return reed_entity_tag(world, entity);
}

REED_SETTER(.name = "entity.tag")
static inline void entity_set_tag(ReedWorld *world, ReedEntity entity, ReedName tag) {
    reed_entity_set_tag(world, entity, tag);
}

/// Whether it belongs to the group.
REED_METHOD(.name = "entity.in_group")
static inline bool entity_in_group(ReedWorld *world,
                                   ReedEntity entity REED_PARAMETER(.optional = true),
                                   ReedName group) {
    return reed_entity_is_in_group(world, entity, group);
}

/// Puts it in the group, or takes it out.
REED_METHOD(.name = "entity.set_in_group")
static inline void entity_set_in_group(ReedWorld *world, ReedEntity entity, ReedName group,
                                       bool is_member REED_PARAMETER(.initial = true)) {
    reed_entity_set_in_group(world, entity, group, is_member);
}

/// Nil at the top level. Setting it keeps the entity where it is in the world.
REED_GETTER(.name = "entity.parent")
static inline ReedEntity entity_parent(ReedWorld *world, ReedEntity entity) {
    return reed_entity_parent(world, entity);
}

/// Attaches it to `parent`, or detaches it. Unless `keep_place`, its transform stays as it is.
REED_METHOD(.name = "entity.set_parent")
void entity_attach(ReedWorld *world, ReedEntity entity,
                   ReedEntity parent REED_PARAMETER(.optional = true),
                   bool keep_place REED_PARAMETER(.initial = true), ReedError *error);

REED_SETTER(.name = "entity.parent")
static inline void entity_set_parent(ReedWorld *world, ReedEntity entity,
                                     ReedEntity parent REED_PARAMETER(.optional = true),
                                     ReedError *error) {
    entity_attach(world, entity, parent, true, error);
}

/// The first child with this name or id, or else the first such descendant; otherwise nil.
REED_METHOD(.name = "entity.child")
static inline ReedEntity entity_child(ReedWorld *world, ReedEntity entity, const char *name) {
    return reed_entity_find_child(world, entity, name);
}

/// Its children, in the order in which they were attached.
REED_METHOD(.name = "entity.children")
void entity_children(ReedWorld *world, ReedEntity entity,
                     ReedEntityArray *children REED_PARAMETER(.of = ReedEntity));

/// Whether it and all its ancestors are set active.
REED_GETTER(.name = "entity.active")
static inline bool entity_active(ReedWorld *world, ReedEntity entity) {
    return reed_entity_is_active(world, entity);
}

/// An inactive entity and its descendants are not updated, drawn or simulated.
REED_METHOD(.name = "entity.set_active")
static inline void entity_set_active(ReedWorld *world, ReedEntity entity, bool on) {
    reed_entity_set_active(world, entity, on);
}

/// Detaches it, and keeps it and its descendants when the scene changes.
REED_METHOD(.name = "entity.keep_across_scenes")
static inline void entity_keep_across_scenes(ReedWorld *world, ReedEntity entity) {
    reed_entity_keep_across_scenes(world, entity);
}

/// Destroys it and its descendants. Doing so twice is harmless.
REED_METHOD(.name = "entity.destroy")
static inline void entity_destroy(ReedWorld *world,
                                  ReedEntity entity REED_PARAMETER(.optional = true)) {
    reed_entity_destroy(world, entity);
}

/// Takes a component away, if it has it.
REED_METHOD(.name = "entity.remove")
void entity_remove(ReedScript *script, ReedEntity entity, ReedString component, ReedError *error);

/// Moves it by `offset` metres along its own axes.
REED_METHOD(.name = "transform.translate")
static inline void transform_translate(ReedTransform *transform, ReedVec3 offset) {
    ReedQuat turn = transform->rotation;
    bool is_turned = turn.x != 0 || turn.y != 0 || turn.z != 0;
    transform->position =
        reed_vec3_add(transform->position, is_turned ? reed_quat_rotate(turn, offset) : offset);
}

/// Turns it about its own axes, by degrees about x, y and z or by a quat.
REED_METHOD(.name = "transform.rotate")
static inline void transform_rotate(ReedTransform *transform, ReedQuat rotation) {
    transform->rotation = reed_quat_normalize(reed_quat_multiply(transform->rotation, rotation));
}

/// Turns it so that `forward` points at a point in the world.
REED_METHOD(.name = "transform.look_at")
void transform_look_at(ReedWorld *world, ReedEntity entity, ReedVec3 point,
                       ReedVec3 up REED_PARAMETER(.initial = {0, 1, 0}));

/// Where it is in the world, counting changes made in this tick.
REED_GETTER(.name = "transform.world_position")
static inline ReedVec3 transform_world_position(ReedWorld *world, ReedEntity entity) {
    return reed_entity_world_transform(world, entity).origin;
}

REED_SETTER(.name = "transform.world_position")
void transform_set_world_position(ReedWorld *world, ReedEntity entity, ReedVec3 world_position,
                                  ReedError *error);

/// How it is turned in the world.
REED_GETTER(.name = "transform.world_rotation")
ReedQuat transform_world_rotation(ReedWorld *world, ReedEntity entity);

REED_SETTER(.name = "transform.world_rotation")
void transform_set_world_rotation(ReedWorld *world, ReedEntity entity, ReedQuat world_rotation);

/// The direction of its -Z axis in the world.
REED_GETTER(.name = "transform.forward")
static inline ReedVec3 transform_forward(ReedWorld *world, ReedEntity entity) {
    return reed_quat_rotate(transform_world_rotation(world, entity), reed_vec3(0, 0, -1));
}

/// The direction of its +X axis in the world.
REED_GETTER(.name = "transform.right")
static inline ReedVec3 transform_right(ReedWorld *world, ReedEntity entity) {
    return reed_quat_rotate(transform_world_rotation(world, entity), reed_vec3(1, 0, 0));
}

/// The direction of its +Y axis in the world.
REED_GETTER(.name = "transform.up")
static inline ReedVec3 transform_up(ReedWorld *world, ReedEntity entity) {
    return reed_quat_rotate(transform_world_rotation(world, entity), reed_vec3(0, 1, 0));
}

/// Where a point in its own space is in the world.
REED_METHOD(.name = "transform.to_world")
static inline ReedVec3 transform_to_world(ReedWorld *world, ReedEntity entity, ReedVec3 point) {
    ReedAffine matrix = reed_entity_world_transform(world, entity);
    return reed_affine_point(&matrix, point);
}

/// Where a point in the world is in its own space.
REED_METHOD(.name = "transform.to_local")
ReedVec3 transform_to_local(ReedWorld *world, ReedEntity entity, ReedVec3 point, ReedError *error);

/// Replaces the top scene at the end of this tick. `path` may also name one of the project's
/// levels. `arguments` is anything that could be saved.
REED_FUNCTION(.name = "scene.change")
void scene_change(ReedWorld *world, const char *path,
                  ReedJsonText arguments REED_PARAMETER(.optional = true), ReedError *error);

/// Puts a scene on top at the end of this tick. The one below pauses, and is still drawn.
REED_FUNCTION(.name = "scene.push")
void scene_push(ReedWorld *world, const char *path,
                ReedJsonText arguments REED_PARAMETER(.optional = true), ReedError *error);

/// Removes the top scene at the end of this tick. The one below goes on.
REED_FUNCTION(.name = "scene.pop")
static inline void scene_pop(ReedWorld *world) {
    reed_scene_pop(world);
}

/// The file of the top scene.
REED_GETTER(.name = "scene.path")
const char *scene_path(ReedWorld *world);

/// A copy of what the top scene was given by `change` or `push`.
REED_GETTER(.name = "scene.arguments")
ReedJsonText scene_arguments(ReedWorld *world);

/// The project's level after this one, or nil.
REED_GETTER(.name = "scene.next_level")
const char *scene_next_level(ReedWorld *world);

/// Starts to load a scene in the background, so that a later `change` or `push` need not wait.
REED_FUNCTION(.name = "scene.preload")
static inline void scene_preload(ReedWorld *world, const char *path) {
    reed_scene_preload(world, path);
}

/// How much of a preloaded scene is ready, from 0 to 1. It differs from run to run, but a recording
/// keeps it.
REED_FUNCTION(.name = "scene.progress")
float scene_progress(ReedScript *script, const char *path);
