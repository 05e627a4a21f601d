/// A Piccolo object: its components, and the entities that they become.
#pragma once

#include "data.h"

#include <reed/array.h>

typedef enum ComponentType {
    TRANSFORM,
    MESH,
    RIGID_BODY,
    MOTOR,
    CAMERA,
    ANIMATION,
    PARTICLE,
    LUA,
    COMPONENT_TYPE_COUNT,
} ComponentType;

/// The resource of each component, such as its `mesh_res`.
typedef struct Components {
    bool has[COMPONENT_TYPE_COUNT];
    Data of[COMPONENT_TYPE_COUNT];
} Components;

/// Each component in the list replaces the whole of any that has its type.
void components_add(Game *game, Components *components, Data list);

#define PART_COMPONENT_LIMIT 6

typedef struct PartComponent {
    const char *name;
    const char *fields; ///< JSON, without braces. It gives every field that any object could.

    /// The same, for a component of the import's own scripts; otherwise null. Only a second import
    /// knows such a component, so the first must itself sort its fields and leave out defaults.
    const char *defaults;
} PartComponent;

/// An entity.
typedef struct Part {
    const char *id;
    bool is_inactive;
    PartComponent components[PART_COMPONENT_LIMIT];
    uint32_t component_count;
} Part;

/// The root comes first, and the rest are its children.
typedef REED_ARRAY(Part) Parts;

/// The result lasts until the next call.
Part *parts_add(Game *game, Parts *parts, const char *id, Placement placement);
PartComponent *part_add(Part *part, const char *name, const char *fields);

/// The caller frees the result. `id` is the root's. Only the level's character is `controlled`.
Parts object_convert(Game *game, const Components *components, const char *id, bool is_controlled);

/// Adds the parts of a particle_res.
void particles_convert(Game *game, Data resource, Parts *parts);

/// The project's `particles` settings, without braces.
const char *particles_settings(Game *game);
