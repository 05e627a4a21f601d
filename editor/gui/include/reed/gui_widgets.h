/// Text, buttons, lists and fields. A pointer to options may be null.
#pragma once

#include <reed/color.h>
#include <reed/gui.h>
#include <reed/gui_icons.h>
#include <reed/text.h>

/// One line, as high as a field. What does not fit ends in an ellipsis.
REED_API void reed_gui_label(ReedGui *gui, const char *text, ReedGuiColor color);

/// Wraps at the right edge.
REED_API void reed_gui_paragraph(ReedGui *gui, const char *text, ReedGuiColor color);

/// Says, in the middle of the room that is left, why there is nothing to show.
REED_API void reed_gui_placeholder(ReedGui *gui, ReedIcon icon, const char *text);

/// An icon that takes no input. A zero `color` is that of text.
REED_API void reed_gui_icon(ReedGui *gui, ReedIcon icon, ReedGuiColor color);

/// Shown while the pointer rests on the last widget.
REED_API void reed_gui_tooltip(ReedGui *gui, const char *text);

typedef struct ReedGuiButton {
    const char *label, *tooltip;
    ReedIcon icon;
    ReedGuiColor color; ///< Of the icon.
    float width;        ///< Zero fits; less than zero takes all the room.
    bool is_flat;       ///< Shows no face until pointed at, as in a toolbar.
    bool is_on;         ///< Shown as switched on.
    bool is_primary;    ///< The usual answer of a dialog.
    bool is_field;      ///< Looks like a field, as that of a picker does.
    bool is_disabled;
} ReedGuiButton;

/// True when clicked.
REED_API bool reed_gui_button(ReedGui *gui, const char *id, const ReedGuiButton *button);

/// A flat button with just an icon.
REED_API bool reed_gui_tool(ReedGui *gui, const char *id, ReedIcon icon, const char *tooltip,
                            bool is_on);

/// Shows nothing, but takes the pointer like a widget, with any button: for what is drawn by hand.
/// Widgets that come later may lie over it. True when a left click on it ends.
REED_API bool reed_gui_area(ReedGui *gui, const char *id, ReedRect rect);

typedef struct ReedGuiMenuItem {
    const char *label, *shortcut;
    ReedIcon icon;
    bool is_checked, is_disabled;
    bool stays_open;
} ReedGuiMenuItem;

/// For menus, popups and choices. True when chosen, which closes them.
REED_API bool reed_gui_menu_item(ReedGui *gui, const ReedGuiMenuItem *item);

/// A field that drops down a popup. When true, fill that and call reed_gui_end_popup.
REED_API bool reed_gui_begin_choice(ReedGui *gui, const char *id, const char *shown);

/// A bar that folds what follows, and starts open. Widgets may be put over it after
/// reed_gui_align_right. True while open.
REED_API bool reed_gui_header(ReedGui *gui, const char *id, ReedIcon icon, const char *label);

typedef struct ReedGuiRow {
    uint64_t key; ///< Tells it from the other rows. Tests find it by its label.
    const char *label;
    const char *detail; ///< Dim, at the right.
    ReedIcon icon;
    ReedGuiColor color, icon_color;
    bool is_selected;
    float reserved; ///< Room at the right for widgets that are put over it.

    bool is_in_tree; ///< Leaves room for an arrow.
    uint32_t depth;
    bool *is_open; ///< Null for a leaf. A click on the arrow flips it.
} ReedGuiRow;

/// A row of a list or of a tree. True when a left click on it ends without having dragged.
REED_API bool reed_gui_row(ReedGui *gui, const ReedGuiRow *row);

/// What a field did in this frame. One edit is any number of changes, and then a finish.
typedef struct ReedGuiEdit {
    bool changed;   ///< The value was written.
    bool finished;  ///< The drag or the typing is over. May come together with `changed`.
    bool entered;   ///< It finished with Enter.
    bool cancelled; ///< It finished with Escape, and the value is as it was before.
} ReedGuiEdit;

/// In every field, `is_mixed` shows a dash: several things that differ are being edited.
REED_API ReedGuiEdit reed_gui_checkbox(ReedGui *gui, const char *id, const char *label, bool *value,
                                       bool is_mixed);

typedef struct ReedGuiNumber {
    double min, max; ///< Either may be infinite; equal ones set no limit. A range shows as a bar.
    double speed;    ///< For each point dragged; zero selects one to suit.
    bool is_integer, is_mixed;
    const char *prefix; ///< Such as "X".
    ReedGuiColor prefix_color;
    const char *unit;
} ReedGuiNumber;

/// Drag it, finely with Shift, or click and type. A typed value is written when typing finishes.
REED_API ReedGuiEdit reed_gui_number(ReedGui *gui, const char *id, double *value,
                                     const ReedGuiNumber *options);

typedef struct ReedGuiTextField {
    const char *hint; ///< Shown while it is empty.
    ReedIcon icon;
    uint32_t lines;   ///< More than one makes a box, in which Enter starts a line.
    bool takes_focus; ///< Now, with all of its text selected.
    bool keeps_focus; ///< After Enter.

    /// Gives the text that Up (-1) or Down (1) puts in the field, or null to leave it.
    const char *(*recall)(void *user, int direction);
    void *user;
} ReedGuiTextField;

/// While it is typed in, it writes to `text` in each frame, whatever that held.
REED_API ReedGuiEdit reed_gui_text_field(ReedGui *gui, const char *id, ReedText *text,
                                         const ReedGuiTextField *options);

/// A text field with a magnifier. True when the text changed.
REED_API bool reed_gui_search_field(ReedGui *gui, const char *id, ReedText *text);

/// Whether `text` holds each word of `search`, in either case.
REED_API bool reed_gui_matches(const char *search, const char *text);

/// A swatch that opens a picker.
REED_API ReedGuiEdit reed_gui_color(ReedGui *gui, const char *id, ReedColor *color, bool has_alpha,
                                    bool is_mixed);
