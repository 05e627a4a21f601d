/// The engine's own debug drawings of a game. The world's object "ReedDebugViews" holds them, and
/// they belong to its thread.
#pragma once

#include <reed/debug_draw.h>
#include <reed/entity.h>

typedef struct ReedDebugViews ReedDebugViews;

/// What the engine can draw of a world.
REED_ENUM()
typedef enum ReedDebugView {
    REED_DEBUG_VIEW_SKELETONS,  ///< The bones of animated models, as they are posed.
    REED_DEBUG_VIEW_BONE_NAMES, ///< Their names.
    REED_DEBUG_VIEW_COLLIDERS,  ///< Colliders, triggers and the capsules of characters.
    REED_DEBUG_VIEW_CONTACTS,   ///< Where bodies touched in the last tick, and which way.
    REED_DEBUG_VIEW_BOUNDS,     ///< The box around each model at rest.
    REED_DEBUG_VIEW_CAMERAS,    ///< What each camera sees.
    REED_DEBUG_VIEW_LIGHTS,     ///< How far each light reaches, and where it points.
    REED_DEBUG_VIEW_PROBES,     ///< The boxes of probes, and where each probe stands.
} ReedDebugView;

#define REED_DEBUG_VIEW_COUNT (REED_DEBUG_VIEW_PROBES + 1)

/// Switches one of the engine's own drawings on or off.
REED_FUNCTION(.name = "debug.show")
REED_API void reed_debug_show(ReedDebugViews *views, ReedDebugView view,
                              bool shown REED_PARAMETER(.initial = true));

/// Whether one of the engine's own drawings is on.
REED_FUNCTION(.name = "debug.is_shown")
REED_API bool reed_debug_is_shown(const ReedDebugViews *views, ReedDebugView view);

/// The next frame shows the entity's camera, light, probes and collider, whichever views are on.
REED_API void reed_debug_describe(ReedDebugViews *views, ReedEntity entity);

/// What is drawn with this shows in the next frame alone. It is for tools that run between ticks.
REED_API ReedDebugDraw *reed_debug_next_frame(ReedDebugViews *views);

/// Whether more frames may differ from the last, though nothing changes; see <reed/nearby.h>.
REED_API bool reed_debug_is_behind(const ReedDebugViews *views);

/// The box around a model at rest. The first call for a model waits for it to load.
REED_API ReedBounds reed_debug_model_bounds(ReedDebugViews *views, ReedName path);
