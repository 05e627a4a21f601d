/// The editor's widgets, in immediate mode: each frame, panels say again what they show.
/// Main thread only.
///
/// Lengths are points from the window's top left; a point is reed_gui_scale pixels. No text is
/// retained, and all of it is shown as it is, whatever it holds. A widget is known by its `id`
/// within the scopes around it, which is never shown. Null stands for no text and no icon.
#pragma once

#include <reed/gpu.h>
#include <reed/math.h>

typedef struct ReedGui ReedGui;

typedef struct ReedRect {
    float x, y, width, height;
} ReedRect;

/// Its left and top edges are inside, and the other two are not.
static inline bool reed_rect_contains(ReedRect rect, ReedVec2 point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

/// 0xRRGGBBAA in sRGB, with straight alpha. Where a widget takes one, zero selects the usual.
typedef uint32_t ReedGuiColor;

#define REED_GUI_BACKDROP 0x16181cffu ///< Between panels.
#define REED_GUI_SURFACE 0x23262cffu  ///< Of panels.
#define REED_GUI_WELL 0x191b20ffu     ///< Of fields and lists.
#define REED_GUI_RAISED 0x32363effu   ///< Of buttons and headers.
#define REED_GUI_HOVER 0xffffff14u    ///< Laid over what the pointer is on.
#define REED_GUI_LINE 0x3a3f48ffu
#define REED_GUI_TEXT 0xd9dce1ffu
#define REED_GUI_DIM 0x9299a5ffu
#define REED_GUI_FAINT 0x626975ffu
#define REED_GUI_ACCENT 0x62b0e8ffu
#define REED_GUI_SELECTED 0x2d4f6effu
#define REED_GUI_PREFAB 0x8fb8ffffu ///< Instances, and their overrides.
#define REED_GUI_SUCCESS 0x86c98affu
#define REED_GUI_WARNING 0xe8c06affu
#define REED_GUI_ERROR 0xf08080ffu
#define REED_GUI_AXIS_X 0xec6a72ffu
#define REED_GUI_AXIS_Y 0x8ccf5fffu
#define REED_GUI_AXIS_Z 0x5c9ff5ffu

#define REED_GUI_ROW_HEIGHT 22.0f   ///< Of a row in a list or a menu.
#define REED_GUI_FIELD_HEIGHT 24.0f ///< Of a field or a button.
#define REED_GUI_ICON_SIZE 16.0f
#define REED_GUI_GAP 4.0f ///< Between widgets.

/// Multiplies its alpha by `opacity`, from 0 to 1.
static inline ReedGuiColor reed_gui_fade(ReedGuiColor color, float opacity) {
    return (color & 0xffffff00u) | (uint32_t)((float)(color & 0xffu) * opacity);
}

typedef enum ReedGuiFont {
    REED_GUI_FONT_BODY,
    REED_GUI_FONT_BOLD,
    REED_GUI_FONT_SMALL,
    REED_GUI_FONT_TITLE,
    REED_GUI_FONT_CODE,
} ReedGuiFont;

/// Pixels for each unit of layout.
REED_API float reed_gui_scale(const ReedGui *gui);

/// The whole window.
REED_API ReedRect reed_gui_screen(const ReedGui *gui);

/// Frames come only while there is input. This asks for one within `seconds`, zero being at once:
/// call it in each frame while something moves or is awaited.
REED_API void reed_gui_request_frame(ReedGui *gui, double seconds);

/// Scopes keep like ids apart, as those of the items of a list. `name` may be a user's text.
REED_API void reed_gui_push_scope(ReedGui *gui, const char *name);
REED_API void reed_gui_push_index(ReedGui *gui, uint64_t index);
REED_API void reed_gui_pop_scope(ReedGui *gui);

/// Tells tests where something that is drawn by hand lies, as widgets do by themselves. They find
/// it under the names of its scopes and its own, as in `viewport/gizmo/x`.
REED_API void reed_gui_mark(ReedGui *gui, const char *name, ReedRect rect);
