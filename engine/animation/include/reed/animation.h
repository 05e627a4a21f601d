/// Animation: clips, blends and state machines that pose models. This header brings in the rest of
/// the module.
///
/// Add `reed_animation_bundle` to a world that has a ReedAssets object. A tick only moves the
/// animators' clocks; a pose is computed when an attachment, a caller or a frame needs it. A tick
/// waits for the files that it needs, so that no run depends on when they arrive. Every function
/// here needs the bundle, and belongs to the world's thread.
#pragma once

#include <reed/animation.reflect.h>
#include <reed/animator.h>
#include <reed/render_changes.h>
#include <reed/scene.h>

/// Where animators step: after `update` and before physics. Attachments follow their bones soon
/// after it, and again at the end of the tick.
#define REED_PRIORITY_ANIMATION (-2000)

REED_API extern const ReedModule reed_module_animation;
REED_API extern const ReedBundle reed_animation_bundle;

/// What happened in the last step, by entity index, layer and time. The list lasts until the next
/// step, whatever is done to the world meanwhile.
REED_API const ReedAnimationEvent *reed_animation_events(const ReedWorld *world, uint32_t *count);

/// What an animator's root motion moves: the nearest character at or above its entity, or else
/// that entity.
REED_API ReedEntity reed_animator_owner(ReedWorld *world, ReedEntity entity);

/// Adds the poses that differ from those of the last call, and those of the instances that
/// `changes` replaces. `progress` runs from 0 at the tick before last to 1 at the last. It changes
/// nothing that the game can see, and an animator that has never stepped shows what its fields say.
REED_API void reed_animation_draw(ReedWorld *world, float progress, ReedRenderChanges *changes);

/// Hears where an attached entity is, relative to its parent.
typedef void ReedAttachmentVisitor(void *user, ReedEntity entity, const ReedAffine *place);

/// Tells where each attachment is in the poses that reed_animation_draw gives for that `progress`.
REED_API void reed_animation_draw_attachments(ReedWorld *world, float progress,
                                              ReedAttachmentVisitor *visit, void *user);

/// Follows reloaded models, machines and bone maps. Returns whether any was in use.
REED_API bool reed_animation_reload(ReedWorld *world);

/// For `reed check`: the problems of each of the project's machines, and of the model that it
/// names. Those of scenes and prefabs come from reed_scene_check_in. The world needs a ReedProject
/// object.
REED_API void reed_animation_check(ReedWorld *world, ReedProblems *problems);

/// The same for one machine, which is read afresh, with the errors of reading it.
REED_API void reed_animation_check_machine(ReedWorld *world, const char *path,
                                           ReedProblems *problems);

/// For tools: plays one animator for some seconds in a world that does not tick, or every animator
/// if `entity` is null, with no events or root motion. It moves `time` and `state`, and the
/// attachments. One whose model is still loading is passed over. Returns whether anything moved.
REED_API bool reed_animator_preview(ReedWorld *world, ReedEntity entity, float seconds);

/// The pose of an entity's model now, which is its rest pose if it has no animator. `model` may be
/// null. Both last until the next call into the module. False when there is no model to pose.
REED_API bool reed_animator_pose(ReedWorld *world, ReedEntity entity, const ReedModelData **model,
                                 ReedPose *pose);

typedef struct ReedPosedBone {
    ReedName name;
    uint32_t parent;  ///< An earlier item, or REED_NO_NODE.
    bool is_joint;    ///< Whether a skin follows it. Other nodes are empties and meshes.
    ReedAffine place; ///< In the world.
} ReedPosedBone;

typedef REED_ARRAY(ReedPosedBone) ReedPosedBones;

/// Refills `bones` with the nodes of that pose. Release it with REED_ARRAY_FREE.
REED_API void reed_animator_bones(ReedWorld *world, ReedEntity entity, ReedPosedBones *bones);

typedef enum ReedAnimatorNameKind {
    REED_ANIMATOR_CLIPS,
    REED_ANIMATOR_STATES, ///< Of the base layer.
    REED_ANIMATOR_PARAMETERS,
    REED_ANIMATOR_LAYERS,
    REED_ANIMATOR_BONES,
    REED_ANIMATOR_MORPHS,
} ReedAnimatorNameKind;

/// Refills `names` with those that the entity's model and animator know. Release it with
/// REED_ARRAY_FREE.
REED_API void reed_animator_names(ReedWorld *world, ReedEntity entity, ReedAnimatorNameKind kind,
                                  ReedNameArray *names);
