/// The brush in the window: a tool of the viewport, its commands and its panel.
#pragma once

#include "../state.h"

#include <reed/panel.h>
#include <reed/viewport.h>

/// The name of the tool, of the command that picks it up, and of the panel.
#define BRUSH "brush"

#define BRUSH_ICON \
    "M13.5 2.5 7.5 8.5 M14 2 9 9.5 6.5 7 14 2 P6.5 8.5 7.5 9.5 6.5 12.5 2 14 3.5 9.5 F"

/// A setting that a key has the pointer change.
typedef enum Adjustment {
    ADJUST_SIZE,
    ADJUST_DENSITY,
    ADJUST_OBJECT_SIZE,
    ADJUST_NOISE_WEIGHT,
    ADJUST_NOISE_STRENGTH,
    ADJUST_COLOR,
    ADJUST_NOTHING,
} Adjustment;

typedef struct Adjustable {
    const char *command, *label;
    const char *field; ///< Of ReedBrushSettings.
} Adjustable;

extern const Adjustable adjustables[ADJUST_NOTHING];
extern const char *const action_commands[ACTION_COUNT];

typedef struct Tool {
    Brush *brush;
    ReedWorkspace *workspace; ///< Null with no window.
    bool is_in_hand;          ///< It was used in the last frame.
    Action action;            ///< When Shift is up.

    Placements layers;
    ReedName layer_id;  ///< Of the entity of the one that is painted.
    ReedError fault;    ///< Why that cannot be opened, or empty.
    uint64_t fault_key; ///< It is not tried again until this changes.

    // Of this frame.
    bool has_surface; ///< The pointer is on one.
    SurfaceHit surface;
    ReedError note; ///< Why nothing is painted, or empty.

    Stroke stroke; ///< Zeroed between strokes.
    double dabbed_at;
    bool has_gap; ///< The pointer has left the surface since the last dab.

    Adjustment adjustment;
    ReedBrushSettings before; ///< The adjustment.
    float exact;              ///< Its value, before rounding.
    ReedVec2 last_pointer;

    ReedInstanceArray under; ///< The ring.
} Tool;

// tool.c

Tool *tool_create(Brush *brush);
void tool_destroy(Tool *tool);

/// Lists the scene's layers, and gives the one that is painted; null when there are none.
const Placement *tool_choose_layer(Tool *tool);

/// Opens that one. When it cannot, the tool's `fault` says why.
bool tool_open_layer(Tool *tool, OpenLayer *layer);

/// What the left button does now.
Action tool_action(const Tool *tool, const ReedGuiInput *input);

// commands.c

void commands_add(Tool *tool);

// adjusting.c

float adjustment_value(const ReedBrushSettings *settings, Adjustment adjustment);
float adjustment_limit(const ReedBrushSettings *settings, Adjustment adjustment);
void adjustment_begin(Tool *tool, Adjustment adjustment);
void adjustment_update(Tool *tool, const ReedViewportFrame *frame);
void adjustment_end(Tool *tool, bool is_accepted);

// ring.c and readout.c

ReedGuiColor gui_color_of(ReedColor color);
void ring_draw(Tool *tool, const ReedViewportFrame *frame, const Footprint *footprint);

/// `layer` is null when none is open.
void readout_draw(const Tool *tool, const ReedViewportFrame *frame, const OpenLayer *layer);

typedef struct Numeral {
    char text[24];
} Numeral;

/// With commas between its thousands.
Numeral numeral_of(uint32_t count);
