/// Lets a module check what its components mean, such as a clip that a model must have, when
/// reed_scene_check_in reads a scene or prefab. A file that has other errors is not reviewed.
#pragma once

#include <reed/json_locate.h>
#include <reed/world.h>

#define REED_SCENE_REVIEWER_LIMIT 32

/// One file, as records numbered from zero: its entities, with those of its prefab instances.
typedef struct ReedSceneReview ReedSceneReview;

typedef void ReedSceneReviewer(ReedWorld *world, ReedSceneReview *review);

/// It lasts as long as the world. A system may call this as it is initialised.
REED_API void reed_scene_add_reviewer(ReedWorld *world, ReedSceneReviewer *reviewer);

/// The number of records in the file.
REED_API uint32_t reed_review_count(const ReedSceneReview *review);

/// If so, record zero is its root, whose parent is not known.
REED_API bool reed_review_is_prefab(const ReedSceneReview *review);

/// REED_NO_INDEX when it has none.
REED_API uint32_t reed_review_parent(const ReedSceneReview *review, uint32_t record);

/// Null when the record lacks it.
REED_API const void *reed_review_component(const ReedSceneReview *review, uint32_t record,
                                           const ReedType *type);

/// Whether this file gives or overrides the component. What comes unchanged from a prefab has been
/// reviewed with that.
REED_API bool reed_review_gives(const ReedSceneReview *review, uint32_t record,
                                const ReedType *type);

/// The component if this file gives or overrides it, and otherwise null.
static inline const void *reed_review_given(const ReedSceneReview *review, uint32_t record,
                                            const ReedType *type) {
    return reed_review_gives(review, record, type) ? reed_review_component(review, record, type)
                                                   : NULL;
}

/// Reports an error, with the entity's name, at the value that `step` leads to from the component.
REED_API void reed_review_report(ReedSceneReview *review, uint32_t record, const ReedType *type,
                                 const ReedJsonStep *step, const char *message);

/// For problems that lie in other files.
REED_API ReedProblems *reed_review_problems(const ReedSceneReview *review);
