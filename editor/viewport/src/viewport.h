/// The viewport's state in an editor, which commands change with or without a window.
#pragma once

#include "gizmo.h"
#include "settings.h"
#include "viewpoint.h"

#include <reed/debug_views.h>
#include <reed/editor.h>
#include <reed/play.h>
#include <reed/viewport.h>
#include <reed/viewport.reflect.h>

typedef struct Play {
    uint64_t session; ///< Goes up with each game that is started.
    bool is_paused;
    bool has_input; ///< The window's events are the game's.
    bool uses_editor_camera;
    bool has_ended_drag; ///< On the timeline, though the button is still down.
    bool wants_timeline; ///< Something has happened that its panel shows.
    ReedText answer;     ///< Of reed_editor_game_get.
} Play;

typedef struct Viewport {
    ReedEditor *editor;
    ViewportSettings settings;
    bool debug_views[REED_DEBUG_VIEW_COUNT];

    const ReedDocument *document; ///< The one that `current` is of. It is only compared.
    SceneView current;
    REED_ARRAY(SceneView) views; ///< Of other scenes.
    bool glides;                 ///< The picture is to ease into the view, not jump.
    bool is_axis_view;           ///< Orbiting brings perspective back.
    float aspect;                ///< Of the picture.
    uint64_t saved_hash;         ///< Of what the file holds.

    bool has_gizmo;
    GizmoMode mode;
    REED_ARRAY(ReedViewportTool *) tools;
    const ReedViewportTool *tool; ///< In use, or null.
    ReedName awaited_tool;        ///< That one, while its module is being swapped.

    Play play;
} Viewport;

Viewport *viewport_of(ReedEditor *editor);

// memory.c

/// A file that is missing or damaged gives the defaults.
void viewport_load(Viewport *viewport);

/// Does nothing unless something has changed.
void viewport_save(Viewport *viewport);

/// That of the document on show, to read or change. Valid until another is shown.
ReedViewpoint *viewport_view(Viewport *viewport);

// framing.c

/// The running game, or else the preview.
ReedGame *viewport_game(const Viewport *viewport);

/// In the world, around the models of an entity and its descendants; empty when they have none.
ReedBounds models_bounds(ReedWorld *world, ReedEntity root);

/// Refills `selected` with the selection's entities in the world of viewport_game.
void viewport_find_selected(const Viewport *viewport, ReedEntityArray *selected);

void viewport_frame_selection(Viewport *viewport);
void viewport_frame_everything(Viewport *viewport);

/// Where a scene that was never seen before is seen from.
ReedViewpoint viewport_first_view(const Viewport *viewport);

/// Stands the editor's camera where the game's is. False when there is none.
bool viewport_view_from_camera(Viewport *viewport);

// commands.c

/// Whether the gizmo of the present mode follows the selection's own axes.
bool *viewport_is_local(Viewport *viewport);

/// Looks from the end of an axis: +X, +Y and +Z are 0 to 2, and their opposites 3 to 5.
void viewport_look_along(Viewport *viewport, unsigned side);

void viewport_add_commands(Viewport *viewport);

// play.c and rewind.c

void rewind_add_commands(Viewport *viewport);
void play_add_commands(Viewport *viewport);

/// Lets real time pass for a game that is playing.
void play_advance(Viewport *viewport, double seconds);

/// Whether the picture is the running game's own, and not that of the editor's camera.
bool play_shows_game_camera(const Viewport *viewport);
