/// What a player has chosen: the display, the picture, bindings and the game's own values. They
/// live in settings.json in the save folder, which holds only what was chosen. Main thread only.
#pragma once

#include <reed/input_record.h>

#define REED_SETTINGS_FILE "settings.json"
#define REED_SETTINGS_FORMAT 1

typedef struct ReedPlayerSettings ReedPlayerSettings;

/// Reads the file, if there is one, and gives `input`, which outlives the settings, the player's
/// bindings. It cannot fail: a damaged file is reported and kept aside, and what is sound is used.
REED_API ReedPlayerSettings *reed_settings_open(const ReedProject *project, ReedInput *input,
                                                const char *save_folder);

/// Saves what is not yet saved.
REED_API void reed_settings_close(ReedPlayerSettings *settings);

/// Follows the project's `window` settings where the player has not chosen. Returns whether they
/// had changed.
REED_API bool reed_settings_reload(ReedPlayerSettings *settings, const ReedProject *project);

/// Takes or restores all but the bindings, which go with the input. The file is left as it is.
REED_API void reed_settings_snapshot(ReedPlayerSettings *settings, ReedSnapshot *snapshot);

/// The window to open, with the project's name as its title.
REED_API ReedWindowDesc reed_settings_window(const ReedPlayerSettings *settings);

/// The project's `window` section under the player's choices, for vsync and the frame cap.
REED_API const ReedWindowSettings *reed_settings_display(const ReedPlayerSettings *settings);

/// The player's layer of the project's `render` section, which this module knows only by its
/// reflection. Null when the project has no such section, and then it cannot be set.
REED_API const void *reed_settings_render(const ReedPlayerSettings *settings);
REED_API void reed_settings_set_render(ReedPlayerSettings *settings, const void *layer);

/// Call it every frame. Passes a new size or full screen on to `window`, which may be null, and
/// saves changes once they have rested for a moment. True when the display settings changed.
REED_API bool reed_settings_apply(ReedPlayerSettings *settings, ReedWindow *window);

/// Whether the game fills the screen.
REED_GETTER(.name = "settings.fullscreen")
REED_API bool reed_settings_fullscreen(const ReedPlayerSettings *settings);
REED_SETTER(.name = "settings.fullscreen")
REED_API void reed_settings_set_fullscreen(ReedPlayerSettings *settings, bool fullscreen);

/// The window's width and height. Once the player has chosen them, full screen uses them too.
REED_GETTER(.name = "settings.resolution")
REED_API ReedVec2 reed_settings_resolution(const ReedPlayerSettings *settings);
REED_SETTER(.name = "settings.resolution")
REED_API void reed_settings_set_resolution(ReedPlayerSettings *settings, ReedVec2 resolution
                                           REED_PARAMETER(.min = 1, .max = REED_WINDOW_SIZE_LIMIT));

/// Whether frames wait for the display.
REED_GETTER(.name = "settings.vsync")
REED_API bool reed_settings_vsync(const ReedPlayerSettings *settings);
REED_SETTER(.name = "settings.vsync")
REED_API void reed_settings_set_vsync(ReedPlayerSettings *settings, bool vsync);

/// The most frames a second; 0 is no limit.
REED_GETTER(.name = "settings.frame_cap")
REED_API uint32_t reed_settings_frame_cap(const ReedPlayerSettings *settings);
REED_SETTER(.name = "settings.frame_cap")
REED_API void reed_settings_set_frame_cap(ReedPlayerSettings *settings, uint32_t frame_cap
                                          REED_PARAMETER(.max = REED_FRAME_CAP_LIMIT));

/// One of the game's own settings; `fallback` when it is not set, or is of another type than that.
REED_FUNCTION(.name = "settings.get")
REED_API ReedJsonText reed_settings_get(const ReedPlayerSettings *settings, const char *name,
                                        ReedJsonText fallback REED_PARAMETER(.optional = true),
                                        ReedError *error);

/// Sets one of the game's own settings to a boolean, a number or a string. Nothing removes it.
REED_FUNCTION(.name = "settings.set")
REED_API void reed_settings_set(ReedPlayerSettings *settings, const char *name,
                                ReedJsonText value REED_PARAMETER(.optional = true),
                                ReedError *error);

/// Forgets all that the player has chosen, bindings too.
REED_FUNCTION(.name = "settings.reset")
REED_API void reed_settings_reset(ReedPlayerSettings *settings);

/// Saves at once. Changes are saved anyway, half a second after the last and when the game ends.
REED_FUNCTION(.name = "settings.save")
REED_API void reed_settings_save(ReedPlayerSettings *settings);
