/// Theme files, and the whole styles that come of laying theirs over one another.
#pragma once

#include "loader.h"

#include <reed/embedded.h>
#include <reed/scene_file.h>

#define THEME_SUFFIX ".theme.json"

extern const ReedEmbeddedFile ui_theme_files[];

/// The data of a theme asset.
typedef struct ThemeFile {
    ReedUiTheme theme;
    ReedAssetUses uses;
} ThemeFile;

/// What an element mainly is. Each has the style of its name; later ones win on one entity.
typedef enum Kind {
    KIND_PLAIN,
    KIND_TEXT,
    KIND_IMAGE,
    KIND_PANEL,
    KIND_SCROLL,
    KIND_BAR,
    KIND_BUTTON,
    KIND_TOGGLE,
    KIND_SLIDER,
    KIND_DROPDOWN,
    KIND_TEXT_FIELD,
    KIND_LIST, ///< Of an open drop-down.
} Kind;

#define KIND_BIT(kind) (1u << (kind))

/// Zeroed but for `loader`, it is ready.
typedef struct Styles {
    Loader *loader;
    ReedName path;

    bool is_loaded;
    ReedUiTheme builtin, own;
    ReedMap merged; ///< By kinds and names.
    ReedArena arena;
} Styles;

/// The default style under those of `kinds`, a set of KIND_BITs, and then those in `names`. It
/// lasts until the theme is changed.
const ReedUiStyle *styles_get(Styles *styles, uint32_t kinds, ReedName names);

/// Takes the first of the names in an element's `style`. It is empty when none is left.
ReedString styles_next_name(const char **names);

/// Whether the theme or the built-in one has that style. If not, all have been offered to `name`.
bool styles_have(Styles *styles, ReedSuggestion *name);

ReedList styles_fallback_fonts(Styles *styles);
void styles_set_theme(Styles *styles, ReedName path);
void styles_free(Styles *styles);

static inline bool color_is_set(ReedColor color) {
    return color.r != 0 || color.g != 0 || color.b != 0 || color.a != 0;
}

static inline ReedColor color_or(ReedColor color, ReedColor fallback) {
    return color_is_set(color) ? color : fallback;
}

static inline ReedName name_or(ReedName name, ReedName fallback) {
    return name.id != 0 ? name : fallback;
}

static inline ReedName style_font(const ReedUiStyle *style) {
    return style->bold ? style->bold_font : style->font;
}
