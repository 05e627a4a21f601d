/// Game UI for one world: layout, input and translation in the tick, and a pass that draws it.
///
///     ReedUi *ui = reed_ui_create(&(ReedUiDesc){project, assets, input, hooks});
///     reed_ui_configure(ui, &config);
///     ReedWorld *world = reed_world_create(&config, &error);
///     ...                               // ticks, and reed_ui_hand_over for each frame
///     reed_world_destroy(world);
///     reed_ui_destroy(ui);
///
/// Nothing is loaded until there is an element. It belongs to the thread that has the world. Text
/// that a function gives is the UI's, and lasts until the next call.
#pragma once

#include <reed/assets.h>
#include <reed/input.h>
#include <reed/render_changes.h>
#include <reed/ui.reflect.h>
#include <reed/ui_components.h>
#include <reed/world.h>

/// Callbacks are made here: after new components have started, and before `update`.
#define REED_PRIORITY_UI 15000

REED_ENUM()
typedef enum ReedUiScaling {
    REED_UI_SCALING_FIT,    ///< The window is at least `size` units each way.
    REED_UI_SCALING_HEIGHT, ///< The window is as many units high as `size`, however wide.
    REED_UI_SCALING_NONE,   ///< A unit is a pixel.
} ReedUiScaling;

/// Game UI and its translations.
REED_SETTINGS(.name = "ui")
typedef struct ReedUiSettings {
    /// A `*.theme.json` file to lay over the built-in theme.
    ReedName theme REED_FIELD(.asset = "theme");
    /// The window, in units, that the UI is designed for.
    ReedVec2 size REED_FIELD(.initial = {1280, 720}, .min = 1, .max = 16384);
    /// How units become pixels in other windows.
    ReedUiScaling scaling;
    /// The language that the game starts in, which also stands in for missing translations.
    ReedName language REED_FIELD(.initial = "en");
    /// The folder of the `LANGUAGE.strings.json` files.
    ReedName translations REED_FIELD(.initial = "translations");
} ReedUiSettings;

REED_API extern const ReedModule reed_module_ui;

typedef struct ReedUi ReedUi;

/// What the player did to an element, or with a null entity to the whole game.
typedef struct ReedUiEvent {
    ReedEntity entity;
    const char *name;       ///< "click", "change", "language_changed" and so on.
    const ReedField *field; ///< Describes `value`; null when there is none.
    const void *value;
} ReedUiEvent;

/// What the UI needs of the game around it. Both are required.
typedef struct ReedUiHooks {
    void *user;

    /// Called in the tick. It may change anything.
    void (*hear)(void *user, const ReedUiEvent *event);

    /// Where the camera sees the point that is `offset` from the entity: `x` and `y` in halves of
    /// the window's height, right and down from its middle, and `z` in metres from the camera.
    /// False when the point is behind the camera, or there is no camera.
    bool (*project)(void *user, ReedEntity entity, ReedVec3 offset, ReedVec3 *seen);
} ReedUiHooks;

/// All that it points to outlives the UI.
typedef struct ReedUiDesc {
    const ReedProject *project;
    ReedAssets *assets;
    ReedInput *input; ///< The UI becomes its filter.
    ReedUiHooks hooks;
} ReedUiDesc;

/// Copies `desc`. Release with reed_ui_destroy.
REED_API ReedUi *reed_ui_create(const ReedUiDesc *desc);

/// After its world.
REED_API void reed_ui_destroy(ReedUi *ui);

/// Adds the UI's systems and the object "ReedUi". It needs the scene bundle.
REED_API void reed_ui_configure(ReedUi *ui, ReedWorldConfig *config);

/// Starts loading the images that elements now name, and takes in those that have loaded. True
/// when it has started any since the last call.
REED_API bool reed_ui_request_assets(ReedUi *ui);

/// Follows reloaded fonts, themes, string tables and images, and the project's settings. Returns
/// whether any had changed.
REED_API bool reed_ui_reload(ReedUi *ui);

/// Sends what has changed of the UI's picture, whether or not the world ticks.
REED_API void reed_ui_hand_over(ReedUi *ui, ReedRenderChanges *changes);

/// While it is hidden, no element is drawn; captions are.
REED_API void reed_ui_set_hidden(ReedUi *ui, bool hidden);

/// Has the next hand-over alone show outlined text, centred on `pixel`, `size` pixels to the em.
REED_API void reed_ui_add_caption(ReedUi *ui, ReedString text, ReedVec2 pixel, float size,
                                  ReedColor color);

/// Whether scripted input has asked for a click that a player could not have made.
REED_API bool reed_ui_has_missed_click(const ReedUi *ui);

/// Reports what is wrong with the project's themes and translations, and with the keys that its
/// scenes and scripts name.
REED_API void reed_ui_check(ReedUi *ui, ReedProblems *problems);

/// Part of the window, in pixels from its top left.
REED_STRUCT()
typedef struct ReedUiRect {
    ReedVec2 position;
    ReedVec2 size;
} ReedUiRect;

/// Where an element is in the window; nothing when it is not shown.
REED_FUNCTION(.name = "ui.rect")
REED_API bool reed_ui_rect(ReedUi *ui, ReedEntity entity, ReedUiRect *rect);

/// The foremost element that draws anything at the pixel, whether or not it takes input; or null.
REED_API ReedEntity reed_ui_element_at(ReedUi *ui, ReedVec2 pixel);

/// The element that the pointer is over, if there is one.
REED_FUNCTION(.name = "ui.hovered")
REED_API ReedEntity reed_ui_hovered(const ReedUi *ui);

/// The control that keys and gamepads work, if there is one.
REED_FUNCTION(.name = "ui.focused")
REED_API ReedEntity reed_ui_focused(const ReedUi *ui);

/// Gives a control the focus, and scrolls to it. With no entity, takes the focus away.
REED_FUNCTION(.name = "ui.focus")
REED_API void reed_ui_focus(ReedUi *ui, ReedEntity entity REED_PARAMETER(.optional = true));

/// Whether the UI takes input. Turn it off while waiting for the player to choose a key.
REED_GETTER(.name = "ui.interactive")
REED_API bool reed_ui_is_interactive(const ReedUi *ui);
REED_SETTER(.name = "ui.interactive")
REED_API void reed_ui_set_interactive(ReedUi *ui, bool interactive);

/// The path of the theme in use; empty for the built-in one alone.
REED_GETTER(.name = "ui.theme")
REED_API const char *reed_ui_theme(const ReedUi *ui);
REED_SETTER(.name = "ui.theme")
REED_API void reed_ui_set_theme(ReedUi *ui, const char *path);

/// Makes all of the UI larger or smaller, from 0.1 to 10; 1 is as designed.
REED_GETTER(.name = "ui.zoom")
REED_API float reed_ui_zoom(const ReedUi *ui);
REED_SETTER(.name = "ui.zoom")
REED_API void reed_ui_set_zoom(ReedUi *ui, float zoom REED_PARAMETER(.min = 0.1, .max = 10));

/// The text for `key` in the language now in use, with its gaps such as `{name}` filled from
/// `arguments`. The argument `count` chooses a plural form. A key that no table has gives itself.
REED_FUNCTION(.name = "tr")
REED_API const char *reed_ui_translate(ReedUi *ui, const char *key,
                                       ReedJsonText arguments REED_PARAMETER(.optional = true));

/// Shows what `reed.tr` would give, and goes on doing so when the language changes.
REED_METHOD(.name = "ui_text.translate")
REED_API void reed_ui_text_translate(ReedWorld *world, ReedEntity entity, const char *key,
                                     ReedJsonText arguments REED_PARAMETER(.optional = true));

/// The language in use, such as "es" or "pt-BR". Assigning it changes the text that is shown.
REED_GETTER(.name = "ui.language")
REED_API const char *reed_ui_language(const ReedUi *ui);
REED_SETTER(.name = "ui.language")
REED_API void reed_ui_set_language(ReedUi *ui, const char *language);

/// The languages that have string tables, in alphabetical order.
REED_FUNCTION(.name = "ui.languages")
REED_API void reed_ui_languages(ReedUi *ui,
                                ReedNameArray *languages REED_PARAMETER(.of = ReedName));

/// What a language's string table calls it, such as "Español"; or else its code.
REED_FUNCTION(.name = "ui.language_name")
REED_API const char *reed_ui_language_name(ReedUi *ui, const char *language);
