/// The pictures by which files are shown. Those in sight are made a few at a time, and are cached
/// under .reed/.
#pragma once

#include "shots.h"

#include <reed/panel.h>

#define THUMBNAILS_AT_ONCE 4

typedef struct Thumbnail {
    ReedName path;
    ReedTexture texture; ///< Null while there is no picture.
    ReedVec2 size;
    uint64_t key;   ///< The shot's.
    uint64_t epoch; ///< In which the key was last worked out.
    uint64_t drawn_frame;
    bool has_failed, is_under_way;
} Thumbnail;

typedef enum Step {
    STEP_NONE,
    STEP_READING, ///< The cache, on a job.
    STEP_MAKING,
    STEP_WRITING, ///< The cache, on a job.
} Step;

typedef struct Task {
    Step step;
    Thumbnail *thumbnail;
    Shot shot;
    ReedJobGroup job;
    ReedPath file;
    ReedImage image;
} Task;

/// Zeroed but for its first two, it is ready.
typedef struct Thumbnails {
    ReedWorkspace *workspace;
    ReedCatalog *catalog;

    ReedMap by_path;
    REED_ARRAY(Thumbnail *) all, wanted;
    REED_ARRAY(ReedTexture) retired; ///< The frame being shown may still use them.
    uint64_t epoch, frame;
    Task tasks[THUMBNAILS_AT_ONCE];
    Stage stage;
} Thumbnails;

/// Starts a frame. `epoch` is never zero, and changes with whatever a picture may show.
void thumbnails_update(Thumbnails *thumbnails, uint64_t epoch);

/// See reed_assets_panel_draw_thumbnail.
void thumbnail_draw(Thumbnails *thumbnails, const char *path, ReedRect rect);

/// Works on those that were drawn, and asks for frames until they are done.
void thumbnails_render(Thumbnails *thumbnails);

void thumbnails_free(Thumbnails *thumbnails);
