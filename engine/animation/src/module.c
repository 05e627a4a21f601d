// The bundle, and the order of a tick.
#include "internal.h"

#include <reed/previewer.h>

/// After those who hear the step's events, and before physics, which carries what is attached.
#define PRIORITY_ATTACHMENTS (REED_PRIORITY_ANIMATION - 100)

static bool start_up(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedPreviewer previewer = {REED_TYPE(ReedAnimator), reed_animator_preview};
    reed_host_provide(host, REED_PREVIEWER_SERVICE, &previewer);
    reed_host_provide(host, REED_ASSET_TYPE_SERVICE, &machine_asset_type);
    reed_host_provide(host, REED_ASSET_TYPE_SERVICE, &bone_map_asset_type);
    return true;
}

REED_MODULE(animation, .dependencies = {"physics", "render", "scene"},
            .types = &reed_animation_types, .functions = &reed_animation_functions,
            .startup = start_up);

static const ReedType animation_type = {
    .name = "animation", .c_name = "Animation", .size = sizeof(Animation)};

Animation *animation_of(const ReedWorld *world) {
    Animation *animation = reed_world_state(world, &animation_type);
    REED_ASSERT(animation && animation->world && "the world needs reed_animation_bundle");
    return animation;
}

static bool initialize(ReedContext context, ReedError *error) {
    Animation *animation = context.self;
    ReedWorld *world = animation->world = context.world;
    animation->assets = reed_world_object(world, "ReedAssets");
    animation->animators = REED_COLUMN(world, ReedAnimator);
    animation->playbacks = REED_COLUMN(world, ReedPlayback);
    animation->attachments = REED_COLUMN(world, ReedAttachment);
    reed_type_initialize(REED_TYPE(ReedAnimator), &animation->idle);
    reed_scene_add_reviewer(world, animation_review);

    // The `mesh` component belongs to a module above this one, and so is known only by its names.
    animation->meshes = reed_world_find_column(world, reed_string("mesh"));
    if (animation->meshes) {
        animation->mesh_model_offset =
            reed_type_find_field(animation->meshes->type, reed_string("model"))->offset;
    }
    return animation->assets || reed_error_set(error, NULL, "animation needs a ReedAssets object");
}

static void dispose(ReedContext context) {
    Animation *animation = context.self;
    rigs_sweep(animation, true);
    REED_ARRAY_FREE(&animation->rigs);
    REED_ARRAY_FREE(&animation->caches);
    REED_ARRAY_FREE(&animation->events);
    recipes_free(&animation->recipes);
    shares_free(animation);
    REED_ARRAY_FREE(&animation->hangers);
    reed_bitset_free(&animation->drawn);
    reed_map_free(&animation->rig_by_key);
    reed_map_free(&animation->skeleton_by_path);
    reed_map_free(&animation->warnings);
}

static void drop_orphaned_playbacks(Animation *animation) {
    const ReedBitset *present = &animation->playbacks->present;
    REED_BITSET_EACH_WORD(word, present) {
        uint64_t bits =
            present->words[word] & ~reed_bitset_word(&animation->animators->present, word);
        for (; bits != 0; bits &= bits - 1) {
            reed_column_remove(animation->playbacks,
                               reed_entity_at(animation->world, reed_first_index(word, bits)));
        }
    }
}

static void step(ReedContext context) {
    Animation *animation = animation_of(context.world);
    drop_orphaned_playbacks(animation);
    shares_step(animation, context.delta);
}

static void place_attachments(ReedContext context) {
    attachments_place(animation_of(context.world));
}

/// A scene's rigs outlast it by a step, so that the next scene takes over those that it shares.
static void follow_step(ReedContext context) {
    Animation *animation = animation_of(context.world);
    attachments_place(animation);

    ReedScene top = reed_scene_top(context.world);
    if (top.id != animation->rigs_scene.id) {
        animation->rigs_scene = top;
        rigs_sweep(animation, false);
    }
}

static uint64_t hash(ReedContext context, uint64_t seed) {
    const Animation *animation = context.self;
    const ReedPlayback *playbacks = reed_column_items(animation->playbacks);
    REED_BITSET_EACH(index, &animation->playbacks->present) {
        seed = playback_hash(&playbacks[index].playback, seed);
    }
    return seed;
}

static void set_up(ReedWorldConfig *config) {
    static const ReedSystem systems[] = {
        // It starts early and ends late, so that other systems can use it as they start and end.
        {"animation_state", REED_PRIORITY_HIGHEST, .type = &animation_type,
         .initialize = initialize, .dispose = dispose, .hash = hash},
        {"animation", REED_PRIORITY_ANIMATION, .begin = step},
        {"attachments", PRIORITY_ATTACHMENTS, .begin = follow_step},
        {"late_attachments", REED_PRIORITY_FINISH + 1, .begin = place_attachments},
    };

    reed_config_need_bundle(config, &reed_scene_bundle);
    for (size_t i = 0; i < REED_COUNT(systems); i++) {
        reed_config_add_system(config, &systems[i]);
    }
}

const ReedBundle reed_animation_bundle = {"animation", set_up};

const ReedAnimationEvent *reed_animation_events(const ReedWorld *world, uint32_t *count) {
    const Animation *animation = animation_of(world);
    *count = animation->events.count;
    return animation->events.items;
}
