/// The viewport in the window. Places in the picture are points from its top left.
#pragma once

#include "grid.h"
#include "sightlines.h"
#include "viewport.h"

#include <reed/map.h>
#include <reed/nearby.h>
#include <reed/panel.h>
#include <reed/picker.h>

/// Of what lies over the picture.
#define OVERLAY_BACKDROP 0x14161acc
#define SELECTION_COLOR 0xff9e29ff

/// A renderer that follows one game. Zeroed, there is none.
typedef struct Stage {
    ReedRenderer *renderer;
    ReedPicker *picker;
    Grid *grid;
    Sightlines *sightlines;
    ReedRenderCamera camera; ///< Of its last frame.
    uint32_t width, height;  ///< Of the picture, in pixels, as the game was last told.
    uint64_t session;        ///< Of the running game.
    bool lends_sun;
} Stage;

/// What a held button is doing.
typedef enum Gesture {
    GESTURE_NONE,
    GESTURE_FLY,
    GESTURE_ORBIT,
    GESTURE_PAN,
    GESTURE_COMPASS, ///< A click on one of its axes, or else orbiting.
    GESTURE_SELECT,  ///< A click, or else a box.
    GESTURE_GIZMO,
} Gesture;

typedef struct Subject Subject;

/// What follows from the editor's selection, kept so that a frame need not go through it.
typedef struct Selection {
    uint64_t revision, tree_revision, document_revision;
    bool is_of_running_game;

    ReedEntityArray entities;
    REED_ARRAY(Subject) subjects;      ///< Those not locked, hidden or below another.
    REED_ARRAY(ReedOutlined) outlined; ///< The entities and their descendants.
    bool outline_is_stale;
    bool has_elements;        ///< Of the game's UI.
    ReedEntityArray playable; ///< Those among `outlined` that can be previewed.
    ReedEntityArray tree;     ///< Room for one selected entity and its descendants.

    ReedVec3 center;
    ReedQuat rotation; ///< Of the last subject.
} Selection;

/// A component that has icons, and the nearest entities with it.
typedef struct IconKind {
    const ReedType *type; ///< Of this frame only.
    ReedNearby nearby;
} IconKind;

typedef struct Icon {
    ReedEntity entity;
    ReedVec2 place;
    ReedIcon picture;
    ReedGuiColor color;
    float opacity;
    ReedVec3 origin;
    uint64_t spot; ///< A hash of that.
    bool is_selected, is_hidden;
} Icon;

/// An asset that is being dragged over the picture, as entities in an open transaction.
typedef struct Drop {
    ReedNameArray ids;
    ReedVec2 pointer; ///< Where they were last put.
    bool was_refused; ///< It was tried, so do not try again until it leaves.
} Drop;

/// What the running game must be told of the window, whenever that happened.
typedef struct Devices {
    ReedEvent display_size;
    ReedEvent gamepads[REED_GAMEPAD_LIMIT];
    bool is_in_background; ///< Another program has the keyboard.
    bool game_has_focus, is_captured;
} Devices;

typedef struct Panel {
    ReedWorkspace *workspace;
    Viewport *viewport;
    Stage preview, running;

    // Of this frame.
    ReedViewportFrame frame;
    const ReedGuiInput *input;
    Stage *stage;
    ReedGame *game;
    ReedWorld *world;
    bool was_drawn;  ///< Since the window was last shown.
    bool is_visible; ///< When it was.

    ReedViewpoint shown; ///< On its way to the viewport's view.
    Gesture gesture;
    ReedMouseButton button; ///< That the gesture lasts for.
    ReedVec2 last_pointer;
    bool is_flying; ///< A key that flies was held in the last frame.
    double speed_shown_until;

    Selection selection;
    Handle hovered_handle;
    GizmoDrag drag;
    GizmoChange change;
    bool has_transaction;         ///< The drag is of the document, not of the running game.
    const ReedViewportTool *tool; ///< That was used in the last frame.
    Drop drop;

    REED_ARRAY(IconKind) icon_kinds;
    REED_ARRAY(Icon) icons;               ///< In the order of drawing.
    ReedMap icon_at_spot;                 ///< One more than its place among those.
    uint64_t icons_hash;                  ///< Of their entities.
    REED_ARRAY(ReedNearby) near_playable; ///< One search for each previewer.
    ReedEntityArray previewed, next_previewed;
    ReedBitset is_previewed;
    Devices devices;

    double updated_at, rendered_at, saved_at;
    uint64_t rendered_hash; ///< Of all that the last picture depended on.
    bool is_incomplete;     ///< Assets were loading when it was drawn.
    bool is_refining;       ///< It has asked for a frame, to draw the same scene again.
    bool awaits_sightlines;
    bool is_changing; ///< The next picture will differ, whatever the user does.
} Panel;

extern const ReedPanel timeline_panel, viewport_panel;

static inline ReedVec2 panel_to_window(const Panel *panel, ReedVec2 place) {
    return (ReedVec2){panel->frame.rect.x + place.x, panel->frame.rect.y + place.y};
}

static inline ReedVec2 panel_from_window(const Panel *panel, ReedVec2 point) {
    return (ReedVec2){point.x - panel->frame.rect.x, point.y - panel->frame.rect.y};
}

static inline bool panel_is_running(const Panel *panel) {
    return panel->stage == &panel->running;
}

/// The window commits whatever is open as it closes, so there may be nothing left to cancel.
static inline void panel_cancel_edits(const Panel *panel) {
    if (reed_editor_is_in_transaction(panel->viewport->editor)) {
        reed_editor_cancel(panel->viewport->editor);
    }
}

/// Starts a gesture if the button goes down on the picture while none is under way.
static inline bool panel_begin_gesture(Panel *panel, Gesture gesture, ReedMouseButton button) {
    if (panel->gesture != GESTURE_NONE || !panel->frame.is_hovered ||
        !panel->input->buttons[button].was_pressed) {
        return false;
    }
    panel->gesture = gesture;
    panel->button = button;
    return true;
}

// stage.c

void stage_open(Stage *stage, const ReedWorkspace *workspace, const ReedGame *game);
void stage_close(Stage *stage);

/// A load ends only in a hand-over, and so the picture that it belongs in is always drawn.
bool stage_is_loading(const Panel *panel);

/// Draws the picture unless it would be the same as the last.
bool stage_render(Panel *panel);

/// A game's UI would cover the scene, so it is shown only when asked for, selected or all there is.
bool stage_shows_game_ui(const Panel *panel);

/// The mesh at a place, seeing through those that the filter refuses.
bool stage_pick(const Panel *panel, ReedVec2 place, ReedPickFilter filter, ReedPickHit *hit);

// navigation.c

/// Moves the camera, and sets the frame's lens.
void navigation_update(Panel *panel);

// selection.c

void selection_update(Panel *panel);
void selection_free(Selection *selection);

// selecting.c

void selecting_update(Panel *panel);
void selecting_draw(const Panel *panel);

// handles.c and handles_draw.c

/// False when there is no gizmo to show.
bool handles_gizmo(const Panel *panel, Gizmo *gizmo);
void handles_update(Panel *panel);
void handles_cancel(Panel *panel);
void handles_draw(const Panel *panel);

// icons.c

void icons_update(Panel *panel);
void icons_draw(const Panel *panel);

/// Has the picture that is about to be drawn tell which icons it hides.
void icons_ask_sightlines(const Panel *panel);

/// Leaves the panel ready for the icons of another world.
void icons_free(Panel *panel);

/// Null when there is none.
const Icon *icons_find(const Panel *panel, ReedVec2 place);

// compass.c

void compass_update(Panel *panel);
void compass_draw(const Panel *panel);

// dropping.c

void dropping_update(Panel *panel);
void dropping_cancel(Panel *panel);

// previews.c

/// Fills `playable` with those of the outlined entities that have a previewer.
void previews_pick(Panel *panel);

/// Lets time pass for what is previewed. True when any is to go on moving, which none does behind
/// another program's window.
bool previews_advance(Panel *panel, float seconds);

void previews_free(Panel *panel);

// game_input.c

/// Decides whether the running game has the window's events, and passes them on.
void game_input_update(Panel *panel);

/// Tells a game that has just started what it missed.
void game_input_start(Panel *panel);

// toolbar.c

void toolbar_draw(Panel *panel);

// overlay.c

/// A line of text on a backdrop, with the middle of its top at `place`.
void overlay_note(const Panel *panel, ReedVec2 place, const char *text);
void overlay_draw_status(const Panel *panel);
