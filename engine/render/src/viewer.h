/// What a renderer keeps for one camera from frame to frame.
#pragma once

#include "sight.h"

#include <reed/name.h>

/// What goes by one name. Only what a pass has asked for exists.
typedef struct Resource {
    ReedName name;
    ReedBinding published; ///< In this frame.
    ReedTexture target, twin;
    ReedBuffer storage;
    void *memory;
    size_t memory_size;
    uint32_t idle_frames;
} Resource;

/// One drawing of the scene.
typedef struct Shot {
    uint64_t viewer; ///< Shots with the same number share their targets and their history.
    ReedRenderCamera camera;
    uint32_t width, height;             ///< Of the finished picture.
    const ReedRenderSettings *settings; ///< Null selects the renderer's.
    const char *goal;                   ///< The name to stop at; null goes on to "picture".
    bool leaves_out_deformed;           ///< Skinned and morphed meshes are not drawn.
    ReedCameraRole role;
} Shot;

/// Of the shots that belong to no camera.
#define SIDE_SHADOW_VIEWER (1ull << 32)
#define PROBE_VIEWER (SIDE_SHADOW_VIEWER + 1)

struct ReedViewer {
    ReedRenderer *renderer;
    uint64_t id;
    uint32_t idle_frames;
    REED_ARRAY(Resource) resources;

    ReedRenderCamera camera;
    Views views;
    ReedBuffer uniforms; ///< Those of `views`, and then the output view.
    Sight sight;
    bool leaves_out_deformed;
    ReedRenderFrame frame; ///< The current one, or the last.
};

/// Made when it is first asked for. It lasts until it has been idle for some seconds.
ReedViewer *viewer_find(ReedRenderer *renderer, uint64_t id);
void viewer_destroy(ReedViewer *viewer);

/// Fills `viewer->frame`, uploads its views, and forgets what was published.
void viewer_begin(ReedViewer *viewer, const Shot *shot);

/// Uploads `viewer->views`, and lists them in its frame.
void viewer_publish_views(ReedViewer *viewer);

/// The renderer's, for a shot that wants only surfaces: no forward pipeline, cascades or effects.
ReedRenderSettings viewer_plain_settings(const ReedRenderer *renderer);

/// Records the passes of a camera. A pass of the scene's scope may call it too. The caller ends
/// the batch before anything else is drawn, since writes to buffers come before all of a batch.
const ReedRenderFrame *viewer_draw(ReedRenderer *renderer, const Shot *shot);

/// After each frame: destroys the viewers that have been idle too long.
void viewers_sweep(ReedRenderer *renderer);

/// Forgets what was published, and frees what has been idle for a few frames, or else all.
void resources_sweep(ReedViewer *viewer, bool frees_all);
