/// The render settings of a running game, and the player's say in them.
#pragma once

#include <reed/render_settings.h>
#include <reed/world.h>

/// Every render setting as it is in effect: the project's, under the scenes' and the player's.
REED_FUNCTION(.name = "render_settings")
REED_API void reed_world_render_settings(ReedWorld *world, ReedRenderSettings *settings);

/// The quality of the picture. Setting it is the player's choice, and is saved.
REED_GETTER(.name = "settings.quality")
REED_API ReedQuality reed_player_quality(ReedWorld *world);
REED_SETTER(.name = "settings.quality")
REED_API void reed_player_set_quality(ReedWorld *world, ReedQuality quality);

/// The render settings that the player has chosen, which are saved. Set one of its fields, or
/// assign a table to replace them all.
REED_GETTER(.name = "settings.render")
REED_API ReedRenderSettings reed_player_render(ReedWorld *world);
REED_SETTER(.name = "settings.render")
REED_API void reed_player_set_render(ReedWorld *world, const ReedRenderSettings *render);
