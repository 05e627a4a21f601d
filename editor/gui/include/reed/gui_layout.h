/// Where widgets go: down the page, unless one of these says otherwise. Each `begin` that gives
/// true, or nothing, needs its `end`.
#pragma once

#include <reed/gui.h>

/// The room that is left, from where the next widget goes.
REED_API ReedRect reed_gui_room(ReedGui *gui);

/// Says where the next widget goes. One must follow.
REED_API void reed_gui_move_to(ReedGui *gui, ReedVec2 position);

/// Puts the next widget beside the last.
REED_API void reed_gui_same_line(ReedGui *gui);

/// The same, but `width` short of the right edge.
REED_API void reed_gui_align_right(ReedGui *gui, float width);

/// The width of the next field; a negative one leaves that much room. Fields otherwise take all.
REED_API void reed_gui_set_width(ReedGui *gui, float width);

/// Leaves that much room, as a widget of that size would.
REED_API void reed_gui_space(ReedGui *gui, float width, float height);

/// A line across, or an upright one between the buttons of a toolbar.
REED_API void reed_gui_separator(ReedGui *gui);
REED_API void reed_gui_divider(ReedGui *gui);

/// Moves the left edge; a negative `width` moves it back.
REED_API void reed_gui_indent(ReedGui *gui, float width);

/// While `is_disabled`, the widgets between are faded and take no input. Pairs nest.
REED_API void reed_gui_begin_disabled(ReedGui *gui, bool is_disabled);
REED_API void reed_gui_end_disabled(ReedGui *gui);

/// For the text until the pop. Pairs nest.
REED_API void reed_gui_push_font(ReedGui *gui, ReedGuiFont font);
REED_API void reed_gui_pop_font(ReedGui *gui);

typedef struct ReedGuiRegion {
    ReedVec2 size; ///< Zero takes the room that is left, and less than zero leaves that much.
    float padding;
    ReedGuiColor background; ///< Zero is none.
    bool is_fixed;           ///< It never scrolls, and leaves the wheel alone.
    bool follows_end;        ///< While scrolled to its end it stays there, as a log does.
} ReedGuiRegion;

/// A part of a panel that clips and scrolls by itself. It is also a scope.
REED_API void reed_gui_begin_region(ReedGui *gui, const char *id, const ReedGuiRegion *region);
REED_API void reed_gui_end_region(ReedGui *gui);

/// Rows of one height, of which only those from `first` up to `end` can be seen.
typedef struct ReedGuiRows {
    uint32_t first, end, count;
    float height;
    ReedVec2 origin; ///< Of row zero.
} ReedGuiRows;

/// Draw the visible rows between these. Widgets from reed_gui_row follow one another with no gap;
/// place others with reed_gui_move_to. The time taken does not depend on `count`.
REED_API ReedGuiRows reed_gui_begin_rows(ReedGui *gui, uint32_t count, float height);
REED_API void reed_gui_end_rows(ReedGui *gui, const ReedGuiRows *rows);

/// Scrolls the region just far enough to show a row.
REED_API void reed_gui_reveal_row(ReedGui *gui, const ReedGuiRows *rows, uint32_t index);

/// Scrolls the region by `distance`, down.
REED_API void reed_gui_scroll(ReedGui *gui, float distance);

typedef struct ReedGuiColumn {
    const char *title; ///< The table has a header if its first column has a title.
    float weight;      ///< Its share of the room that is left; zero selects one.
    float width;       ///< Fixed, if not zero.
} ReedGuiColumn;

/// Call reed_gui_next_cell before each cell; rows follow by themselves.
REED_API bool reed_gui_begin_table(ReedGui *gui, const char *id, const ReedGuiColumn *columns,
                                   uint32_t count);
REED_API void reed_gui_next_cell(ReedGui *gui);
REED_API void reed_gui_end_table(ReedGui *gui);

/// Opens the popup or dialog that is begun with this id, in this scope.
REED_API void reed_gui_open_popup(ReedGui *gui, const char *id);

/// Floats by the pointer until a click elsewhere or Escape. A `width` of zero fits its contents.
REED_API bool reed_gui_begin_popup(ReedGui *gui, const char *id, float width);

/// The same, but below `anchor`, or above it if there is no room, and flush with its right edge. It
/// is at least `width` wide.
REED_API bool reed_gui_begin_dropdown(ReedGui *gui, const char *id, ReedRect anchor, float width);

/// A popup that a right click opens on the last widget.
REED_API bool reed_gui_begin_context_menu(ReedGui *gui, const char *id);

/// Blocks the rest of the window until it is closed. With no title it hangs from the top, and
/// closes as a popup does.
REED_API bool reed_gui_begin_dialog(ReedGui *gui, const char *id, const char *title, float width);

/// Whether the popup being drawn opened in this frame.
REED_API bool reed_gui_popup_is_new(ReedGui *gui);
REED_API void reed_gui_close_popup(ReedGui *gui);

/// Ends any popup or dialog whose `begin` gave true.
REED_API void reed_gui_end_popup(ReedGui *gui);

/// A menu in the menu bar, or within a popup or another menu.
REED_API bool reed_gui_begin_menu(ReedGui *gui, const char *label);
REED_API void reed_gui_end_menu(ReedGui *gui);
