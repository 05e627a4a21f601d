/// Frames fall between ticks, so entities are drawn between where the last two ticks left them.
#pragma once

#include <reed/reflect_function.h>
#include <reed/world.h>

/// Draws this tick's move of the entity and its descendants as a jump, not as a quick slide.
REED_METHOD(.name = "transform.skip_interpolation")
REED_API void reed_entity_skip_interpolation(ReedWorld *world, ReedEntity entity);
