/// Callbacks for the life of a component. The world needs reed_scene_bundle.
///
/// New components go through them in waves: every `init`, then every `awake`, every `on_enable`
/// and every `start`. Those made meanwhile form the next wave. Within each step types go in the
/// order in which they were added here, and entities by index. A callback may change anything.
#pragma once

#include <reed/world.h>

/// Where the bundle's systems run. Each first takes new components through their waves. Physics
/// belongs between the two updates.
#define REED_PRIORITY_START 20000
#define REED_PRIORITY_UPDATE REED_PRIORITY_NORMAL
#define REED_PRIORITY_LATE_UPDATE (-5000)
#define REED_PRIORITY_FINISH (-20000) ///< Changes scenes, and updates world transforms.

typedef void ReedEntityFunction(ReedContext context, ReedEntity entity);

/// All but `type` are optional.
typedef struct ReedLifecycle {
    const ReedType *type;
    void *self; ///< Passed on in the context. It outlives the world.

    /// Once each, even for an inactive entity or a disabled component.
    ReedEntityFunction *init, *awake;

    /// As the component comes to be, or stops being, enabled on an active entity. The second always
    /// follows the first, at the latest just before `on_destroy`. Pausing calls neither.
    ReedEntityFunction *on_enable, *on_disable;

    /// Once, after the first `on_enable`.
    ReedEntityFunction *start;

    /// Each tick, for the components that have started and are running as the type's turn comes.
    /// A callback that stops others of its own type can tell with reed_column_get_active.
    ReedBatchFunction *update, *late_update;

    /// After a change, push or pop, once the new scene has started, for the components that were
    /// there before it and are not paused.
    ReedEntityFunction *on_scene_changed;

    /// When a component that had `init` is removed, or its entity or world is destroyed. It is
    /// still readable.
    ReedEntityFunction *on_destroy;
} ReedLifecycle;

/// Copies `lifecycle`. Components that exist already join the next wave. Once for a type, at any
/// time but during a sync; a system may do it as it is initialised.
REED_API void reed_lifecycle_add(ReedWorld *world, const ReedLifecycle *lifecycle);
