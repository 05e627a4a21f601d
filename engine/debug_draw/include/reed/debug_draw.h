/// Lines and labels that show what a game is thinking. Nothing here is part of a world's state.
///
///     ReedDebugDraw *debug = reed_world_object(world, "ReedDebugDraw");
///     reed_debug_arrow(debug, position, target, &(ReedDebugStyle){.color = {1, 0, 0, 1}});
///
/// Any thread may draw, parallel systems included. Places are in the world, and a null style
/// selects the defaults.
#pragma once

#include <reed/color.h>
#include <reed/math.h>
#include <reed/reflect_function.h>

typedef struct ReedDebugDraw ReedDebugDraw;

/// The most drawings that are kept at once. Later ones are dropped, with one warning.
#define REED_DEBUG_DRAWING_LIMIT 262144

/// How a debug drawing looks, and how long it stays.
REED_STRUCT()
typedef struct ReedDebugStyle {
    /// All zero selects white.
    ReedColor color REED_FIELD(.min = 0);
    /// Seconds of game time. At 0 it stays until the next tick.
    float duration REED_FIELD(.min = 0);
    /// Pixels: the width of lines, the diameter of a point or the height of text. 0 selects 2, 8
    /// and 14.
    float size REED_FIELD(.min = 0, .max = 256);
    /// Shows it through whatever is in front. Text always is.
    bool on_top;
} ReedDebugStyle;

/// Draws a line.
REED_FUNCTION(.name = "debug.line")
REED_API void reed_debug_line(ReedDebugDraw *debug, ReedVec3 from, ReedVec3 to,
                              const ReedDebugStyle *style);

/// Draws a line with a head at `to`.
REED_FUNCTION(.name = "debug.arrow")
REED_API void reed_debug_arrow(ReedDebugDraw *debug, ReedVec3 from, ReedVec3 to,
                               const ReedDebugStyle *style);

/// Draws a dot.
REED_FUNCTION(.name = "debug.point")
REED_API void reed_debug_point(ReedDebugDraw *debug, ReedVec3 position,
                               const ReedDebugStyle *style);

/// Draws a box along the world's axes, of this whole width, height and depth.
REED_FUNCTION(.name = "debug.box")
REED_API void reed_debug_box(ReedDebugDraw *debug, ReedVec3 center, ReedVec3 size,
                             const ReedDebugStyle *style);

/// Draws a box that is turned about its centre.
REED_FUNCTION(.name = "debug.oriented_box")
REED_API void reed_debug_oriented_box(ReedDebugDraw *debug, ReedVec3 center, ReedVec3 size,
                                      ReedQuat rotation, const ReedDebugStyle *style);

/// Draws a box that is given in the space of `transform`.
REED_API void reed_debug_bounds(ReedDebugDraw *debug, ReedBounds bounds,
                                const ReedAffine *transform, const ReedDebugStyle *style);

/// Draws a circle that faces along `normal`.
REED_FUNCTION(.name = "debug.circle")
REED_API void reed_debug_circle(ReedDebugDraw *debug, ReedVec3 center, ReedVec3 normal,
                                float radius REED_PARAMETER(.min = 0), const ReedDebugStyle *style);

/// Draws a sphere, as its outline and three rings.
REED_FUNCTION(.name = "debug.sphere")
REED_API void reed_debug_sphere(ReedDebugDraw *debug, ReedVec3 center,
                                float radius REED_PARAMETER(.min = 0), const ReedDebugStyle *style);

/// Draws a capsule: all that is within `radius` of the line between two points.
REED_FUNCTION(.name = "debug.capsule")
REED_API void reed_debug_capsule(ReedDebugDraw *debug, ReedVec3 from, ReedVec3 to,
                                 float radius REED_PARAMETER(.min = 0),
                                 const ReedDebugStyle *style);

/// Draws a cylinder between the centres of its ends.
REED_FUNCTION(.name = "debug.cylinder")
REED_API void reed_debug_cylinder(ReedDebugDraw *debug, ReedVec3 from, ReedVec3 to,
                                  float radius REED_PARAMETER(.min = 0),
                                  const ReedDebugStyle *style);

/// Draws a cone, from its tip to the centre of its base.
REED_FUNCTION(.name = "debug.cone")
REED_API void reed_debug_cone(ReedDebugDraw *debug, ReedVec3 tip, ReedVec3 base,
                              float radius REED_PARAMETER(.min = 0), const ReedDebugStyle *style);

/// Draws what a camera would see. `fov` is its vertical degrees, and `aspect` width over height.
REED_FUNCTION(.name = "debug.frustum")
REED_API void reed_debug_frustum(ReedDebugDraw *debug, ReedVec3 position, ReedQuat rotation,
                                 float fov REED_PARAMETER(.min = 0, .max = 179),
                                 float aspect REED_PARAMETER(.min = 0),
                                 float near REED_PARAMETER(.min = 0),
                                 float far REED_PARAMETER(.min = 0), const ReedDebugStyle *style);

/// Writes text, centred on where a point is seen.
REED_FUNCTION(.name = "debug.text")
REED_API void reed_debug_text(ReedDebugDraw *debug, ReedVec3 position, const char *text,
                              const ReedDebugStyle *style);

/// Removes every drawing, however long it had left.
REED_FUNCTION(.name = "debug.clear")
REED_API void reed_debug_clear(ReedDebugDraw *debug);
