/// Drawing by hand, over what the panel or region has drawn so far, and clipped to it.
#pragma once

#include <reed/gui.h>
#include <reed/gui_icons.h>

/// Strokes are centred on their points, and `is_closed` joins the last to the first.
REED_API void reed_gui_draw_line(ReedGui *gui, ReedVec2 from, ReedVec2 to, ReedGuiColor color,
                                 float thickness);
REED_API void reed_gui_draw_path(ReedGui *gui, const ReedVec2 *points, uint32_t count,
                                 bool is_closed, ReedGuiColor color, float thickness);

/// Fills a convex polygon, which may wind either way.
REED_API void reed_gui_draw_polygon(ReedGui *gui, const ReedVec2 *points, uint32_t count,
                                    ReedGuiColor color);

/// In these two, a `thickness` of zero fills the shape.
REED_API void reed_gui_draw_rect(ReedGui *gui, ReedRect rect, ReedGuiColor color, float rounding,
                                 float thickness);
REED_API void reed_gui_draw_circle(ReedGui *gui, ReedVec2 center, float radius, ReedGuiColor color,
                                   float thickness);

/// From its top left, in the present font.
REED_API void reed_gui_draw_text(ReedGui *gui, ReedVec2 position, const char *text,
                                 ReedGuiColor color);

/// The first line of `text`, halfway down `rect`, with an ellipsis if it is too long. `alignment`
/// is 0 for the left, 0.5 for the middle and 1 for the right.
REED_API void reed_gui_draw_text_in(ReedGui *gui, ReedRect rect, const char *text,
                                    ReedGuiColor color, float alignment);
REED_API ReedVec2 reed_gui_measure_text(ReedGui *gui, const char *text);

/// Each size is rasterised once and kept, so use few.
REED_API void reed_gui_draw_icon(ReedGui *gui, ReedVec2 center, float size, ReedIcon icon,
                                 ReedGuiColor color);

/// `texture` is RGBA8, holds sRGB values with straight alpha, and lasts until the frame is shown.
REED_API void reed_gui_draw_image(ReedGui *gui, ReedRect rect, ReedTexture texture);

/// Until the pop, drawing is kept within `rect`, and within any clip before it.
REED_API void reed_gui_push_clip(ReedGui *gui, ReedRect rect);
REED_API void reed_gui_pop_clip(ReedGui *gui);
