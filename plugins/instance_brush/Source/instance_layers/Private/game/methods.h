/// What scripts can do with the component. C code has reed_entity_layer.
#pragma once

#include <reed/instance_layer.h>
#include <reed/reflect_function.h>

/// How many instances it has.
REED_GETTER(.name = "instance_layer.count")
uint32_t layer_method_count(ReedWorld *world, ReedEntity entity);

/// A copy of what its instances share.
REED_GETTER(.name = "instance_layer.settings")
void layer_method_settings(ReedWorld *world, ReedEntity entity, ReedLayerSettings *settings);

/// Changes those of its settings that are given, such as `model` or `sway`.
REED_METHOD(.name = "instance_layer.configure")
void layer_method_configure(ReedWorld *world, ReedEntity entity, ReedJsonText settings,
                            ReedError *error);

/// Adds a list of instances until the layer is full, and gives how many it added.
REED_METHOD(.name = "instance_layer.add")
uint32_t layer_method_add(ReedWorld *world, ReedEntity entity,
                          const ReedInstanceArray *instances REED_PARAMETER(.of = ReedInstance));

/// Removes a list of instances that a search found, and gives how many of them it still had.
REED_METHOD(.name = "instance_layer.remove")
uint32_t layer_method_remove(ReedWorld *world, ReedEntity entity,
                             const ReedInstanceArray *instances REED_PARAMETER(.of = ReedInstance));

/// Removes the instances whose positions are in a sphere, and gives how many.
REED_METHOD(.name = "instance_layer.erase")
uint32_t layer_method_erase(ReedWorld *world, ReedEntity entity, ReedVec3 center,
                            float radius REED_PARAMETER(.min = 0));

/// Removes every instance.
REED_METHOD(.name = "instance_layer.clear")
void layer_method_clear(ReedWorld *world, ReedEntity entity);

/// The instances whose positions are in a sphere, nearest first.
REED_METHOD(.name = "instance_layer.find")
void layer_method_find(ReedWorld *world, ReedEntity entity, ReedVec3 center,
                       float radius REED_PARAMETER(.min = 0),
                       ReedInstanceArray *found REED_PARAMETER(.of = ReedInstance));

/// The instances whose positions are in the box between two corners.
REED_METHOD(.name = "instance_layer.find_in_box")
void layer_method_find_in_box(ReedWorld *world, ReedEntity entity, ReedVec3 corner,
                              ReedVec3 opposite,
                              ReedInstanceArray *found REED_PARAMETER(.of = ReedInstance));
