#pragma once

#include <reed/transform.h>

/// An entity that the gizmo acts on.
typedef struct Subject {
    ReedEntity entity;
    ReedName id; ///< Zero in the running game.

    /// As the drag began.
    ReedTransform transform;
    ReedAffine parent;
} Subject;
