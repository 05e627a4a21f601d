/// What the Assets panel offers to other panels. Main thread only.
#pragma once

#include <reed/asset_actions.h>
#include <reed/catalog.h>
#include <reed/panel.h>

/// While a sound is being listened to, a panel that shows this asks for frames so often.
#define REED_LISTENING_FRAME_SECONDS 0.1

/// Draws a file's thumbnail within `rect`, or its icon while it has none. Asking starts one.
REED_API void reed_assets_panel_draw_thumbnail(ReedWorkspace *workspace, const char *path,
                                               ReedRect rect);

/// Brings the panel forward, with the file in sight.
REED_API void reed_assets_panel_reveal(ReedWorkspace *workspace, const char *path);
