// The bundle, and the order of a step.
#include "simulation.h"

REED_MODULE(physics, .dependencies = {"scene", "input"}, .types = &reed_physics_types,
            .functions = &reed_physics_functions);

/// Jolt is unsteady over longer steps than this, so a slow tick is divided.
#define LONGEST_STEP (1.0f / 29)

static const ReedType simulation_type = {
    .name = "physics", .c_name = "Simulation", .size = sizeof(Simulation)};

Simulation *simulation_of(const ReedWorld *world) {
    Simulation *simulation = reed_world_state(world, &simulation_type);
    REED_ASSERT(simulation && simulation->world && "the world needs reed_physics_bundle");
    return simulation;
}

static Source source_of(ReedColumn *column) {
    return (Source){column, reed_watch_create(column)};
}

/// The `mesh` component belongs to a module above this one, and so is known only by its names.
static void find_meshes(Simulation *simulation) {
    ReedColumn *column = reed_world_find_column(simulation->world, reed_string("mesh"));
    const ReedField *model =
        column ? reed_type_find_field(column->type, reed_string("model")) : NULL;
    if (model && model->kind == REED_KIND_NAME) {
        simulation->meshes = source_of(column);
        simulation->mesh_model_offset = model->offset;
    }
}

static ReedPhysicsSettings read_settings(const ReedWorld *world) {
    ReedPhysicsSettings defaults;
    reed_type_initialize(REED_TYPE(ReedPhysicsSettings), &defaults);

    const ReedProject *project = reed_world_object(world, "ReedProject");
    return project ? *REED_PROJECT_SETTINGS(project, ReedPhysicsSettings) : defaults;
}

static bool initialize(ReedContext context, ReedError *error) {
    (void)error;
    Simulation *simulation = context.self;
    ReedWorld *world = simulation->world = context.world;
    simulation->assets = reed_world_object(world, "ReedAssets");
    simulation->input = reed_world_object(world, "ReedInput");

    simulation->settings = read_settings(world);
    layers_follow_settings(simulation);

    simulation->transforms = source_of(REED_COLUMN(world, ReedTransform));
    simulation->colliders = source_of(REED_COLUMN(world, ReedCollider));
    simulation->bodies = source_of(REED_COLUMN(world, ReedRigidBody));
    simulation->characters = source_of(REED_COLUMN(world, ReedCharacter));
    simulation->joints = source_of(REED_COLUMN(world, ReedJoint));
    find_meshes(simulation);
    return true;
}

static void dispose(ReedContext context) {
    Simulation *simulation = context.self;
    actors_free(simulation);
    collision_models_sweep(simulation);
    if (simulation->space) {
        jolt_space_destroy(simulation->space);
    }

    scatters_free(simulation);
    contacts_free(&simulation->contacts);
    shapes_free(simulation);
    REED_ARRAY_FREE(&simulation->models);
    reed_map_free(&simulation->model_by_name);
    reed_map_free(&simulation->warnings);
}

bool reed_physics_reload(ReedWorld *world) {
    Simulation *simulation = simulation_of(world);
    bool has_changed = collision_models_reload(simulation);

    ReedPhysicsSettings settings = read_settings(world);
    if (!reed_type_equal(REED_TYPE(ReedPhysicsSettings), &settings, &simulation->settings)) {
        simulation->settings = settings;
        layers_follow_settings(simulation);
        has_changed = true;
    }

    // What a body rests on may be gone.
    if (has_changed) {
        bodies_wake_all(simulation);
    }
    return has_changed;
}

/// Null when the running scene has no gravity of its own.
static ReedEntity find_gravity(ReedWorld *world) {
    const ReedColumn *column = REED_COLUMN(world, ReedGravity);
    REED_BITSET_EACH_WORD(word, &column->present) {
        uint64_t running = reed_column_running(column, word);
        if (running != 0) {
            return reed_entity_at(world, reed_first_index(word, running));
        }
    }
    return REED_NO_ENTITY;
}

ReedVec3 reed_physics_gravity(ReedWorld *world) {
    Simulation *simulation = simulation_of(world);
    const ReedGravity *own =
        mended_component(simulation, REED_COLUMN(world, ReedGravity), find_gravity(world));
    return own ? own->acceleration : simulation->settings.gravity;
}

void reed_physics_set_gravity(ReedWorld *world, ReedVec3 gravity) {
    ReedEntity entity = find_gravity(world);
    if (reed_entity_is_null(entity)) {
        entity = reed_scene_create_entity(world, &(ReedEntityDesc){.name = "Gravity"});
    }

    ReedGravity *component = REED_ADD(world, entity, ReedGravity);
    if (component) {
        component->acceleration = gravity;
    }
}

static void step(ReedContext context) {
    Simulation *simulation = simulation_of(context.world);
    float seconds = context.delta;
    simulation->contacts.shown = NULL;
    actors_sync(simulation);
    if (!simulation->space) {
        return;
    }
    if (!(seconds > 0)) {
        jolt_space_drop_forces(simulation->space);
        return;
    }

    ReedVec3 gravity = reed_physics_gravity(context.world);
    if (!is_same_vector(gravity, simulation->gravity)) {
        simulation->gravity = gravity;
        bodies_wake_all(simulation);
    }

    bodies_sweep(simulation, seconds);
    joints_update(simulation);
    jolt_space_flush(simulation->space);
    scatters_cover_movers(simulation, seconds);

    characters_prepare(simulation, seconds, gravity);
    bodies_note_awake(simulation);
    scatters_wake_triggers(simulation);

    const ReedBitset *wanted = &simulation->contacts.impulse_tags;
    jolt_space_want_impulses(simulation->space, wanted->words,
                             reed_bitset_is_empty(wanted) ? 0 : wanted->word_count);

    float substeps = ceilf(seconds / LONGEST_STEP) * simulation->settings.substeps;
    if (!jolt_space_step(simulation->space, seconds, fminf(substeps, JOLT_SUBSTEP_LIMIT),
                         gravity)) {
        complain(simulation, REED_NO_ENTITY,
                 "too many bodies began to overlap at once, so some contacts were dropped and "
                 "this run may not repeat exactly; place bodies apart from one another");
    }
    simulation->step_count++;

    bodies_write_back(simulation);
    characters_walk(simulation);
    contacts_update(simulation);
}

/// Leaves Jolt up to date for those who peek between ticks.
static void finish(ReedContext context) {
    Simulation *simulation = simulation_of(context.world);
    actors_sync(simulation);
    if (simulation->space) {
        jolt_space_flush(simulation->space);
    }

    ReedScene top = reed_scene_top(context.world);
    if (top.id != simulation->models_scene.id) {
        simulation->models_scene = top;
        collision_models_sweep(simulation);
    }
}

static uint64_t hash(ReedContext context, uint64_t seed) {
    return characters_hash(context.self, seed);
}

static void set_up(ReedWorldConfig *config) {
    static const ReedSystem systems[] = {
        // It starts early and ends late, so that other systems can query as they start and end.
        {"physics_state", REED_PRIORITY_HIGHEST, .type = &simulation_type, .initialize = initialize,
         .dispose = dispose, .hash = hash, .snapshot = simulation_snapshot},
        {"physics", REED_PRIORITY_PHYSICS, .begin = step},
        {"physics_finish", REED_PRIORITY_FINISH - 1, .begin = finish},
    };

    reed_config_need_bundle(config, &reed_scene_bundle);
    for (size_t i = 0; i < REED_COUNT(systems); i++) {
        reed_config_add_system(config, &systems[i]);
    }
}

const ReedBundle reed_physics_bundle = {"physics", set_up};
