/// What the files of this module share.
#pragma once

#include <reed/map.h>
#include <reed/panel.h>
#include <reed/plugin_manager.h>

extern const ReedEditorExtension plugin_manager_extension;
extern const ReedPanel plugin_manager_panel;

/// The textures of plugins' icons. Zeroed, it is empty and ready.
typedef struct PluginIcons {
    ReedMap places; ///< From a folder's name to its texture's index, plus one.
    REED_ARRAY(ReedTexture) textures;
} PluginIcons;

/// Reads the icon of the plugin in `folder` the first time. False when it has none.
bool plugin_icons_get(PluginIcons *icons, ReedGpu *gpu, ReedName folder, ReedTexture *texture);
void plugin_icons_free(PluginIcons *icons, ReedGpu *gpu);
