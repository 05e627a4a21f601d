/// Where each entity was after the last two ticks. The cost is in proportion to what moves.
#pragma once

#include <reed/motion.h>

typedef struct Placement {
    ReedAffine previous, current;
    uint32_t generation;
    uint32_t jump_count; ///< How often it has gone somewhere without sliding.
} Placement;

typedef struct Motion {
    ReedWorld *world;
    const ReedColumn *transforms;
    ReedWatch *watch; ///< Null until the first frame: a game that is not drawn pays nothing.
    REED_ARRAY(Placement) placements;

    ReedBitset moving;  ///< In the last tick.
    ReedBitset changed; ///< Those whose place in the next frame may differ from that in the last.
    ReedBitset jumping;

    REED_ARRAY(ReedAffine) held_places; ///< What motion_hold was last told.
    ReedBitset held;
    ReedBitset following, was_following; ///< Those held and their descendants; in the last frame.
} Motion;

void motion_free(Motion *motion);

/// After each tick.
void motion_end_tick(Motion *motion);

/// Takes in changes that came with no tick, and lets nothing slide.
void motion_jump(Motion *motion);

/// Before motion_begin_frame: this frame draws the entity at `place` relative to its parent.
void motion_hold(Motion *motion, ReedWorld *world, ReedEntity entity, const ReedAffine *place);

/// Before and after each frame; `changed` is complete between them.
void motion_begin_frame(Motion *motion, ReedWorld *world);
void motion_end_frame(Motion *motion);

/// A number that changes when the entity jumps, and that other entities are unlikely to have.
uint32_t motion_take(const Motion *motion, ReedEntity entity);

/// `progress` runs from 0 at the tick before last to 1 at the last.
ReedAffine motion_transform(const Motion *motion, uint32_t index, float progress);
