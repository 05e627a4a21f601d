// Checks files by doing with them what a game would, with a critic that keeps what it finds.
#include "internal.h"

/// The review of one scene or prefab. Its rigs are its own, since a rig complains only as it is
/// made.
typedef struct Inspection {
    Animation *animation;
    ReedSceneReview *review;
    REED_ARRAY(Rig *) rigs;
    ReedMap rig_by_key;
} Inspection;

static const void *mesh_of(const Inspection *inspection, uint32_t record) {
    const ReedColumn *meshes = inspection->animation->meshes;
    return meshes ? reed_review_component(inspection->review, record, meshes->type) : NULL;
}

static Critic critic_for(const Inspection *inspection, uint32_t record, const ReedType *component) {
    return (Critic){inspection->animation, .problems = reed_review_problems(inspection->review),
                    .review = inspection->review, .record = record, .component = component};
}

static Rig *rig_for(Inspection *inspection, Critic *critic, RigKey key) {
    Rig *rig = reed_map_get_pointer(&inspection->rig_by_key, rig_key_hash(&key));
    if (!rig) {
        rig = rig_create(critic, key, NULL);
        reed_map_set_pointer(&inspection->rig_by_key, rig_key_hash(&key), rig);
        REED_ARRAY_PUSH(&inspection->rigs, rig);
    }
    return rig;
}

/// What an instance inherits was checked in its prefab, unless the instance changes the mesh.
static void review_animator(Inspection *inspection, uint32_t record) {
    const ReedType *type = REED_TYPE(ReedAnimator);
    const ReedAnimator *animator = reed_review_component(inspection->review, record, type);
    const void *mesh = mesh_of(inspection, record);
    bool gives_mesh =
        mesh && reed_review_gives(inspection->review, record, inspection->animation->meshes->type);
    if (!animator || (!gives_mesh && !reed_review_gives(inspection->review, record, type))) {
        return;
    }

    Critic critic = critic_for(inspection, record, type);
    if (!mesh) {
        criticize(&critic, NULL, ANIMATOR_NEEDS_MESH);
    }

    StandIn stand_in = {*animator};
    Rig *rig = rig_for(inspection, &critic, rig_key(inspection->animation, mesh, animator));
    playback_catch_up(
        &(Player){inspection->animation, {0}, rig, &stand_in.animator, &stand_in.playback},
        &critic);
}

static void review_attachment(Inspection *inspection, uint32_t record) {
    const ReedType *type = REED_TYPE(ReedAttachment);
    uint32_t parent = reed_review_parent(inspection->review, record);

    // A prefab's root learns what it hangs on only when it is placed.
    bool is_root = record == 0 && reed_review_is_prefab(inspection->review);
    const ReedAttachment *attachment = reed_review_given(inspection->review, record, type);
    if (!attachment || attachment->bone.id == 0 || is_root) {
        return;
    }

    Critic critic = critic_for(inspection, record, type);
    const void *mesh = parent != NONE ? mesh_of(inspection, parent) : NULL;
    if (!mesh) {
        criticize(&critic, NULL, ATTACHMENT_NEEDS_MESH);
        return;
    }

    const Rig *rig = rig_for(inspection, &critic, rig_key(inspection->animation, mesh, NULL));
    find_bone(&critic, KEY(NULL, "bone"), rig, reed_name_text(attachment->bone));
}

void animation_review(ReedWorld *world, ReedSceneReview *file) {
    Inspection inspection = {animation_of(world), file};
    for (uint32_t record = 0; record < reed_review_count(file); record++) {
        review_animator(&inspection, record);
        review_attachment(&inspection, record);
    }

    REED_ARRAY_EACH(rig, &inspection.rigs) {
        rig_destroy(inspection.animation, *rig);
    }
    REED_ARRAY_FREE(&inspection.rigs);
    reed_map_free(&inspection.rig_by_key);
}

static void check_machine(Critic critic, const char *path, ReedProblems *reading_problems) {
    const ReedProject *project = reed_world_object(critic.animation->world, "ReedProject");
    DataFile *file = machine_asset_type.load(project, path, reading_problems);
    if (!file) {
        return;
    }

    critic.file = file;
    Rig *rig = rig_create(&critic, (RigKey){file->machine.model, file->path}, file);

    // A rig says nothing of a missing model, which is usually the mesh's to report.
    rig_load_skeleton(&critic, KEY(NULL, "model"), rig, file->machine.model);
    rig_destroy(critic.animation, rig);
    machine_asset_type.free(file);
}

void reed_animation_check_machine(ReedWorld *world, const char *path, ReedProblems *problems) {
    check_machine((Critic){animation_of(world), .problems = problems}, path, problems);
}

/// `reed check` opens every asset for itself, and reports those that cannot be read.
static void check_file(void *critic, const char *path) {
    ReedProblems ignored = {0};
    if (reed_path_has_suffix(path, machine_asset_type.suffixes[0])) {
        check_machine(*(const Critic *)critic, path, &ignored);
    }
    reed_problems_free(&ignored);
}

void reed_animation_check(ReedWorld *world, ReedProblems *problems) {
    Critic critic = {animation_of(world), .problems = problems};
    reed_project_walk(reed_world_object(world, "ReedProject"), ".", check_file, &critic);
}
