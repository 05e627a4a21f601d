/// The Brush panel: the scene's layers, and all that the brush can be set to.
#pragma once

#include "tool.h"

#include <reed/assets_panel.h>

typedef struct BrushPanel {
    ReedWorkspace *workspace;
    ReedEditor *editor;
    ReedGui *gui;
    Tool *tool;

    bool is_editing_layer; ///< A field has a transaction open.
    bool was_drawn;
    ReedName revealed;    ///< The layer that the list was last scrolled to.
    ReedName profile;     ///< The last that was loaded or saved.
    ReedNameArray names;  ///< Of the list that is open.
    ReedIndexArray files; ///< Likewise, as entries of the catalog.
    ReedText text;        ///< Of that list's text field.
    uint64_t kept_hash;   ///< Of the settings, as they are kept for the next start.
} BrushPanel;

extern const ReedPanel brush_panel;

static inline void panel_report(const ReedError *error) {
    reed_log_error(REED_LOG_ERROR, BRUSH, error);
}

// rows.c

/// Rows go between these.
bool rows_begin(ReedGui *gui, const char *id);
void rows_end(ReedGui *gui);

/// Draws a label. The next widget goes beside it.
void row_label(ReedGui *gui, const char *name, const char *tooltip);

/// A row for one field of a reflected struct. `asset` overrides the kind of file that it names.
ReedGuiEdit row_field(BrushPanel *panel, const ReedType *type, void *value, const char *name,
                      const char *asset);

/// The same for several, whose names end with null.
ReedGuiEdit row_fields(BrushPanel *panel, const ReedType *type, void *value,
                       const char *const *names);

/// Within a popup, lists the project's files of one kind. True when one is chosen.
bool choose_file(BrushPanel *panel, const char *kind, ReedName *path);

// layer_rows.c, setting_rows.c and modifier_rows.c

void layer_rows_draw_list(BrushPanel *panel);
void layer_rows_draw_settings(BrushPanel *panel);

/// Ends the transaction that a field has open, if one has.
void layer_rows_finish_edit(BrushPanel *panel, bool is_kept);

/// Makes layers of the models that are let go on `rect`.
void layer_rows_take_drops(BrushPanel *panel, ReedRect rect);

void setting_rows_draw_brush(BrushPanel *panel);
void setting_rows_draw_rays(BrushPanel *panel);
void modifier_rows_draw(BrushPanel *panel);
