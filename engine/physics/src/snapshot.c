// Restoring drops every actor and Jolt's whole space, and makes them again as they were.
#include "simulation.h"

static void snapshot_actor(Simulation *simulation, uint32_t index, ReedSnapshot *snapshot) {
    Actor *actor = snapshot->is_restoring ? actor_create(simulation, (ReedEntity){index})
                                          : simulation->actors.items[index];
    REED_SNAPSHOT(snapshot, *actor);
    jolt_body_snapshot(simulation->space, &actor->solid, snapshot);
    jolt_body_snapshot(simulation->space, &actor->trigger, snapshot);

    collision_model_snapshot(simulation, actor, snapshot);
    character_snapshot(actor, snapshot);
    joint_snapshot(simulation, actor, snapshot);
    scatter_snapshot(simulation, actor, snapshot);
}

static void snapshot_sets(Simulation *simulation, ReedSnapshot *snapshot) {
    ReedBitset *sets[] = {&simulation->acting,     &simulation->above,  &simulation->dormant,
                          &simulation->triggering, &simulation->driven, &simulation->sweeping,
                          &simulation->swept,      &simulation->stale,  &simulation->reshaped,
                          &simulation->scattered};
    for (size_t i = 0; i < REED_COUNT(sets); i++) {
        reed_snapshot_bitset(snapshot, sets[i]);
    }

    const Source *sources[] = {&simulation->transforms, &simulation->colliders,
                               &simulation->bodies,     &simulation->characters,
                               &simulation->joints,     &simulation->meshes};
    for (size_t i = 0; i < REED_COUNT(sources); i++) {
        if (sources[i]->watch) {
            reed_snapshot_watch(snapshot, sources[i]->watch);
        }
    }
    REED_ARRAY_EACH(scatter, &simulation->scatters) {
        reed_snapshot_watch(snapshot, scatter->source.watch);
    }
}

static void snapshot_contacts(Contacts *contacts, ReedSnapshot *snapshot) {
    REED_SNAPSHOT_ARRAY(snapshot, &contacts->pairs);
    REED_SNAPSHOT(snapshot, contacts->shown);
    if (contacts->shown == &contacts->spare) {
        REED_SNAPSHOT_ARRAY(snapshot, &contacts->spare);
    }
    reed_snapshot_bitset(snapshot, &contacts->stirred);
    reed_snapshot_bitset(snapshot, &contacts->impulse_tags);
}

void simulation_snapshot(ReedContext context, ReedSnapshot *snapshot) {
    Simulation *simulation = context.self;
    if (snapshot->is_restoring) {
        actors_free(simulation);
        if (simulation->space) {
            jolt_space_destroy(simulation->space);
        }
        simulation->space = NULL;
    }

    REED_SNAPSHOT(snapshot, simulation->settings);
    REED_SNAPSHOT(snapshot, simulation->layers);
    REED_SNAPSHOT(snapshot, simulation->step_count);
    REED_SNAPSHOT(snapshot, simulation->revision);
    REED_SNAPSHOT(snapshot, simulation->gravity);
    if (reed_snapshot_number(snapshot, simulation->space != NULL)) {
        if (snapshot->is_restoring) {
            simulation->space =
                jolt_space_create(reed_world_jobs(context.world), simulation->layers.collides);
        }
        jolt_space_snapshot(simulation->space, snapshot);
    }

    snapshot_sets(simulation, snapshot);
    snapshot_contacts(&simulation->contacts, snapshot);
    REED_BITSET_EACH(index, &simulation->acting) {
        snapshot_actor(simulation, index, snapshot);
    }
}
