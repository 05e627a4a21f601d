/// Making one file's thumbnail: an image is shrunk, and anything else is drawn in the studio.
#pragma once

#include "catalog.h"

#include <reed/renderer.h>
#include <reed/visuals.h>

/// In pixels, along the longer side.
#define THUMBNAIL_SIZE 160

typedef struct Prop {
    ReedMesh mesh;
    ReedAffine place;
    ReedAsset model;
    ReedEntity entity;
} Prop;

typedef struct Shot {
    ReedName path;
    uint64_t key; ///< Of all that the picture shows; zero when the file has none.

    REED_ARRAY(Prop) props; ///< Empty for an image.
    ReedAsset texture;
    bool is_started;
} Shot;

/// Made when the first shot needs it.
typedef struct Stage {
    ReedRenderer *renderer;
    const Shot *holder; ///< The one whose props are on it.
} Stage;

/// Whether files of this kind have thumbnails.
bool shot_suits(const char *kind);

/// Works out what the picture is to show, and its key.
void shot_plan(Shot *shot, ReedCatalog *catalog, ReedName path);

/// Does what can be done without waiting. True when it is over; `image` is then empty if it failed.
bool shot_advance(Shot *shot, ReedCatalog *catalog, Stage *stage, ReedGpu *gpu, ReedImage *image);

void shot_free(Shot *shot, ReedCatalog *catalog);
