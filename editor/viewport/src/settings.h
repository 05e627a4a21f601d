/// What the viewport remembers, in a file under .reed/.
#pragma once

#include <reed/viewpoint.h>

REED_STRUCT()
typedef struct ViewportSettings {
    bool shows_grid REED_FIELD(.initial = true);
    bool shows_icons REED_FIELD(.initial = true);
    bool shows_game_ui; ///< Even when none of it is selected.
    bool previews_selection REED_FIELD(.initial = true);
    bool previews_everything;

    bool is_local; ///< When moving and rotating.
    bool scales_locally REED_FIELD(.initial = true);
    bool snaps;
    float move_step REED_FIELD(.initial = 0.5f, .min = 0.001, .max = 1000);
    float rotate_step REED_FIELD(.initial = 15, .min = 0.1, .max = 180);
    float scale_step REED_FIELD(.initial = 0.1f, .min = 0.001, .max = 10);

    float fly_speed REED_FIELD(.initial = 6, .min = 0.01, .max = 10000); ///< Metres a second.
} ViewportSettings;

REED_STRUCT()
typedef struct SceneView {
    ReedName path;
    ReedViewpoint view;
} SceneView;

REED_STRUCT()
typedef struct ViewportFile {
    uint32_t format REED_FIELD(.min = 1, .max = 1);
    ViewportSettings settings;
    ReedList views REED_FIELD(.of = SceneView, .keyed = true);
} ViewportFile;
