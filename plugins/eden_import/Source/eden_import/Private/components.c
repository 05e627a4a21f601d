#include "components.h"

#include "ogre/materials.h"

#include <reed/animation.reflect.h>
#include <reed/animator.h>
#include <reed/audio.reflect.h>
#include <reed/audio_emitter.h>
#include <reed/camera.h>
#include <reed/collider.h>
#include <reed/physics.reflect.h>
#include <reed/rigid_body.h>
#include <reed/transform.h>
#include <reed/visuals.h>

/// Ogre's lamps do not fade within this many metres.
#define LAMP_RANGE 100000

/// EDEN's ambient light is this grey.
#define AMBIENT 0.2f

void *entity_add(Game *game, Entity *entity, const ReedType *type) {
    void *value = reed_arena_allocate(game->arena, type->size);
    reed_type_initialize(type, value);
    *LIST_ADD(game->arena, &entity->parts) = (Part){type, value};
    return value;
}

void *entity_part(const Entity *entity, const ReedType *type) {
    REED_ARRAY_EACH(part, &entity->parts) {
        if (part->type == type) {
            return part->value;
        }
    }
    return NULL;
}

Entity *entity_add_child(Game *game, Entity *entity, const char *name) {
    Entity *child = LIST_ADD(game->arena, &entity->children);
    child->name = name;
    return child;
}

ReedParticleEmitter *entity_add_emitter(Game *game, Entity *entity, const Emitter *emitter) {
    const char *name = reed_arena_format(game->arena, "emitter%u", entity->children.count + 1);
    Entity *child = entity_add_child(game, entity, name);
    *ENTITY_ADD(game, child, ReedTransform) =
        (ReedTransform){emitter->position, emitter->rotation, {1, 1, 1}};

    ReedParticleEmitter *component = ENTITY_ADD(game, child, ReedParticleEmitter);
    *component = emitter->component;
    return component;
}

static void convert_transform(const Arguments *arguments, Entity *entity) {
    ReedTransform *transform = ENTITY_ADD(arguments->game, entity, ReedTransform);
    transform->position = argument_vector(arguments, "Position", transform->position);
    transform->rotation = argument_rotation(arguments, "Rotation");
    transform->scale = argument_vector(arguments, "Scale", transform->scale);
}

static const Model *model_of(const Arguments *arguments) {
    const char *name = argument_text(arguments, "Mesh");
    const char *suffix = reed_path_has_suffix(name, ".mesh") ? "" : ".mesh";
    return model_named(arguments->game,
                       reed_arena_format(arguments->game->arena, "%s%s", name, suffix),
                       arguments->file);
}

static void convert_mesh(const Arguments *arguments, Entity *entity) {
    const Model *model = model_of(arguments);
    ENTITY_ADD(arguments->game, entity, ReedMesh)->model =
        reed_name(model ? model->path : "builtin:cube");
}

/// The background is the camera's in EDEN, and is a plain blue. The tint takes that out of its
/// light.
static void convert_camera(const Arguments *arguments, Entity *entity) {
    ReedCamera *camera = ENTITY_ADD(arguments->game, entity, ReedCamera);
    camera->fov = 45;
    camera->near = 1;
    camera->far = 10000;

    ReedEnvironment *sky = ENTITY_ADD(arguments->game, entity, ReedEnvironment);
    sky->zenith = sky->horizon = sky->ground = color_from_display(0.3f, 0.7f, 0.9f, 1);
    sky->ambient = AMBIENT;
    sky->ambient_tint = (ReedColor){1 / sky->zenith.r, 1 / sky->zenith.g, 1 / sky->zenith.b, 1};
    sky->clouds = 0;
    sky->follows_sun = false;
}

static void convert_light(const Arguments *arguments, Entity *entity) {
    ReedLight *light = ENTITY_ADD(arguments->game, entity, ReedLight);
    const char *type = argument_text(arguments, "LightType");
    light->type = alike(type, "LT_POINT")       ? REED_LIGHT_POINT
                  : alike(type, "LT_SPOTLIGHT") ? REED_LIGHT_SPOT
                                                : REED_LIGHT_DIRECTIONAL;

    ReedVec3 color = argument_vector(arguments, "DiffuseColor", reed_vec3(1, 1, 1));
    light->color = (ReedColor){fmaxf(color.x, 0), fmaxf(color.y, 0), fmaxf(color.z, 0), 1};
    light->shadows = false;
    if (light->type != REED_LIGHT_DIRECTIONAL) {
        light->inverse_square = false;
        light->range = LAMP_RANGE;
    }
    if (light->type == REED_LIGHT_SPOT) {
        light->inner_angle = 15;
        light->outer_angle = 20;
    }

    if (reed_vec3_distance(argument_vector(arguments, "SpecularColor", color), color) > 0) {
        reed_import_lose(arguments->game->job, NULL,
                         "a light has one colour, so its highlights take its DiffuseColor and not "
                         "its SpecularColor");
    }
}

/// Bullet's capsule is as high as the distance between the centres of its ends.
static void convert_shape(const Arguments *arguments, ReedCollider *collider) {
    const char *shape = argument_text(arguments, "Shape");
    ReedVec3 size = argument_vector(arguments, "AABB", collider->size);
    size = reed_vec3(fabsf(size.x), fabsf(size.y), fabsf(size.z));
    if (alike(shape, "SPHERE") || alike(shape, "CAPSULE")) {
        collider->shape = alike(shape, "SPHERE") ? REED_SHAPE_SPHERE : REED_SHAPE_CAPSULE;
        collider->radius = fabsf(argument_number(arguments, "Radius", collider->radius));
        if (collider->shape == REED_SHAPE_CAPSULE) {
            collider->height = size.y + 2 * collider->radius;
        }
    } else if (alike(shape, "CYLINDER")) {
        collider->shape = REED_SHAPE_CYLINDER;
        collider->radius = size.x / 2;
        collider->height = size.y;
    } else {
        collider->size = size;
    }
}

static void convert_body(const Arguments *arguments, Entity *entity) {
    ReedCollider *collider = ENTITY_ADD(arguments->game, entity, ReedCollider);
    convert_shape(arguments, collider);
    collider->offset = argument_vector(arguments, "PosOffset", collider->offset);
    collider->trigger = argument_boolean(arguments, "Trigger");
    collider->friction = argument_number(arguments, "Friction", collider->friction);
    collider->bounce = argument_number(arguments, "Bounciness", 0);
    if (collider->bounce > 1) {
        arguments_lose(arguments, "has a Bounciness above 1; it is taken as 1");
        collider->bounce = 1;
    }
    collider->layer =
        reed_name(layer_named(arguments->game, argument_text(arguments, "CollisionLayer")));

    // Bullet does not move a body that has no mass.
    ReedRigidBody *body = ENTITY_ADD(arguments->game, entity, ReedRigidBody);
    const char *flag = argument_text(arguments, "CollisionFlag");
    float mass = argument_number(arguments, "Mass", body->mass);
    if (mass < 0) {
        arguments_lose(arguments, "has a negative Mass; it is taken as 0, so no force moves it");
    }
    body->mass = mass > 0 ? mass : body->mass;
    body->type = alike(flag, "KINEMATIC")             ? REED_BODY_KINEMATIC
                 : alike(flag, "STATIC") || mass <= 0 ? REED_BODY_STATIC
                                                      : REED_BODY_DYNAMIC;
}

static void convert_particles(const Arguments *arguments, Entity *entity) {
    Game *game = arguments->game;
    const char *name = argument_text(arguments, "Name");
    const OgreNode *system = ogre_definition(game, "particle_system", name);
    Emitters emitters = system ? particles_convert(game, system) : (Emitters){0};
    if (emitters.count == 0) {
        arguments_lose(arguments, "is left out: no script has an emitter for \"%s\"", name);
    }

    REED_ARRAY_EACH(emitter, &emitters) {
        ReedParticleEmitter *component;
        if (emitter == emitters.items && reed_vec3_length(emitter->position) == 0) {
            component = ENTITY_ADD(game, entity, ReedParticleEmitter);
            *component = particles_straighten(emitter);
        } else {
            component = entity_add_emitter(game, entity, emitter);
        }

        component->playing = argument_boolean(arguments, "Started");
        if (!argument_boolean(arguments, "Loop")) {
            float time = fmaxf(argument_number(arguments, "Time", 1), 0.01f);
            bool has_own_time = emitter->runs_once || component->bursts.id != 0;
            component->duration = has_own_time ? component->duration : time;
            component->loop = false;
        }
    }
}

static void convert_sound(const Arguments *arguments, Entity *entity) {
    const char *path =
        game_asset(arguments->game, "sound", argument_text(arguments, "SongName"), arguments->file);
    ReedAudioEmitter *emitter = ENTITY_ADD(arguments->game, entity, ReedAudioEmitter);
    emitter->sound = reed_name(path ? path : "");
    emitter->spatial = argument_boolean(arguments, "Is3D");
}

static void convert_listener(const Arguments *arguments, Entity *entity) {
    ENTITY_ADD(arguments->game, entity, ReedAudioListener);
}

/// Those with no function need their siblings, and are converted elsewhere.
static const struct {
    const char *name;
    void (*convert)(const Arguments *arguments, Entity *entity);
} engine_components[] = {
    {"TRANSFORM", convert_transform},
    {"MESH_RENDERER", convert_mesh},
    {"CAMERA", convert_camera},
    {"LIGHT", convert_light},
    {"RIGIDBODY", convert_body},
    {"PARTICLE_EMITTER", convert_particles},
    {"AUDIO_EMITTER", convert_sound},
    {"AUDIO_LISTENER", convert_listener},
    {"ANIMATOR"},
    {"BEHAVIOUR"},
    {"IMAGE"},
    {"BAR"},
    {"BUTTON"},
    {"TEXT"},
    {"CURSOR"},
};

bool is_engine_component(const char *name) {
    for (size_t i = 0; i < REED_COUNT(engine_components); i++) {
        if (alike(name, engine_components[i].name)) {
            return true;
        }
    }
    return false;
}

static void convert_animator(Game *game, const Record *record, const char *file, Entity *entity) {
    Arguments animator = {game, file, record->name, record_component(record, "ANIMATOR")};
    Arguments mesh = {game, file, record->name, record_component(record, "MESH_RENDERER")};
    if (!animator.component) {
        return;
    }

    const char *machine = machine_write(&animator, mesh.component ? model_of(&mesh) : NULL);
    if (machine) {
        ENTITY_ADD(game, entity, ReedAnimator)->machine = reed_name(machine);
    }
}

Entity entity_convert(Game *game, const Record *record, const char *file) {
    Entity entity = {record->name};
    for (size_t i = 0; i < REED_COUNT(engine_components); i++) {
        const Component *component = record_component(record, engine_components[i].name);
        if (component && engine_components[i].convert) {
            engine_components[i].convert(&(Arguments){game, file, record->name, component},
                                         &entity);
        }
    }

    convert_animator(game, record, file, &entity);
    interface_convert(game, record, file, &entity);
    return entity;
}
