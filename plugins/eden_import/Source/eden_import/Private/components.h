/// From EDEN's own components to Reed's.
#pragma once

#include "ogre/models.h"
#include "ogre/particles.h"
#include "records.h"

#include <reed/reflect.h>

typedef struct Part {
    const ReedType *type;
    void *value;
} Part;

/// One of Reed's. It has children only where one entity cannot hold all that EDEN's does.
typedef struct Entity {
    const char *name;
    REED_ARRAY(Part) parts;
    REED_ARRAY(struct Entity) children;
} Entity;

/// Gives the entity a component at its defaults, in the job's arena.
void *entity_add(Game *game, Entity *entity, const ReedType *type);
#define ENTITY_ADD(game, entity, Type) ((Type *)entity_add(game, entity, REED_TYPE(Type)))

/// Null when it has none.
void *entity_part(const Entity *entity, const ReedType *type);

/// Valid until another is added.
Entity *entity_add_child(Game *game, Entity *entity, const char *name);

/// Adds a child that is placed as the emitter must be.
ReedParticleEmitter *entity_add_emitter(Game *game, Entity *entity, const Emitter *emitter);

bool is_engine_component(const char *name);

/// Converts all but the game's own components and its BEHAVIOUR.
Entity entity_convert(Game *game, const Record *record, const char *file);

// interface.c, animators.c and layers.c

void interface_convert(Game *game, const Record *record, const char *file, Entity *entity);

/// Writes a state machine for an ANIMATOR, and returns its path; or null.
const char *machine_write(const Arguments *arguments, const Model *model);

/// Notes that the game has the layer, and returns Reed's name for it.
const char *layer_named(Game *game, const char *name);

/// Warns if the entity is on a layer that its scene does not define.
void layers_check(Game *game, const Listing *scene, const Entity *entity);

/// Writes the members of the `physics` settings.
void layers_write(Game *game, const Listing *scenes, uint32_t count, ReedJsonWriter *writer);
