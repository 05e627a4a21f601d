/// Themes: the files that say how game UI looks. Lengths are in the UI's units.
///
/// Styles are laid over one another, and a field that has its default leaves what is below it: -1
/// for a number, an empty name, [0, 0, 0, 0] for a colour, and unset for a layered one.
#pragma once

#include <reed/reflect.h>

#define REED_THEME_FORMAT 1

/// No length in a theme or a component may be greater.
#define REED_UI_LENGTH_LIMIT 1e6
#define REED_UI_FONT_SIZE_LIMIT 2000

REED_ENUM()
typedef enum ReedUiTextAlign {
    REED_UI_TEXT_AUTO, ///< As the style says.
    REED_UI_TEXT_LEFT,
    REED_UI_TEXT_CENTER,
    REED_UI_TEXT_RIGHT,
} ReedUiTextAlign;

/// The margins of an image, in its pixels, that keep their size while the rest is stretched.
REED_STRUCT()
typedef struct ReedUiSlice {
    float left REED_FIELD(.min = 0, .max = REED_UI_LENGTH_LIMIT);
    float top REED_FIELD(.min = 0, .max = REED_UI_LENGTH_LIMIT);
    float right REED_FIELD(.min = 0, .max = REED_UI_LENGTH_LIMIT);
    float bottom REED_FIELD(.min = 0, .max = REED_UI_LENGTH_LIMIT);
} ReedUiSlice;

/// What a state, such as being pressed, changes of a style.
REED_STRUCT()
typedef struct ReedUiLook {
    /// Of the box.
    ReedColor fill REED_FIELD(.initial = {0, 0, 0, 0});
    /// Of the box's edge.
    ReedColor border REED_FIELD(.initial = {0, 0, 0, 0});
    /// Of text and knobs.
    ReedColor color REED_FIELD(.initial = {0, 0, 0, 0});
    /// Of what is full, on or chosen.
    ReedColor accent REED_FIELD(.initial = {0, 0, 0, 0});
    /// Drawn in place of the box.
    ReedName image REED_FIELD(.asset = "texture");
} ReedUiLook;

/// How some elements look.
REED_STRUCT()
typedef struct ReedUiStyle {
    ReedName name;

    /// A font file, "builtin:sans" or "builtin:sans-bold".
    ReedName font REED_FIELD(.asset = "font");
    /// The font of bold text. A style that gives only `font` uses that for both.
    ReedName bold_font REED_FIELD(.asset = "font");
    /// Whether text is in `bold_font`.
    bool bold REED_FIELD(.layered = true);
    /// The height of an em.
    float font_size REED_FIELD(.initial = -1, .min = -1, .max = REED_UI_FONT_SIZE_LIMIT);
    /// From one line to the next, in ems.
    float line_height REED_FIELD(.initial = -1, .min = -1, .max = 100);
    /// Where lines of text lie.
    ReedUiTextAlign align;
    /// Of text and knobs.
    ReedColor color REED_FIELD(.initial = {0, 0, 0, 0});
    /// The width of a line around the letters.
    float outline REED_FIELD(.initial = -1, .min = -1, .max = 100);
    ReedColor outline_color REED_FIELD(.initial = {0, 0, 0, 0});
    /// How far the text's shadow lies to the right and down.
    ReedVec2 shadow REED_FIELD(.layered = true, .min = -1000, .max = 1000);
    ReedColor shadow_color REED_FIELD(.initial = {0, 0, 0, 0});

    /// Of the box, or of the track of a slider or a toggle.
    ReedColor fill REED_FIELD(.initial = {0, 0, 0, 0});
    /// Of what is full, on or chosen.
    ReedColor accent REED_FIELD(.initial = {0, 0, 0, 0});
    /// Whether the box is filled with `accent`.
    bool accent_fill;
    /// Of the box's edge.
    ReedColor border REED_FIELD(.initial = {0, 0, 0, 0});
    float border_width REED_FIELD(.initial = -1, .min = -1, .max = REED_UI_LENGTH_LIMIT);
    /// Of the box's corners.
    float radius REED_FIELD(.initial = -1, .min = -1, .max = REED_UI_LENGTH_LIMIT);
    /// The width of the box's soft shadow.
    float elevation REED_FIELD(.initial = -1, .min = -1, .max = 1000);
    /// Drawn in place of the box.
    ReedName image REED_FIELD(.asset = "texture");
    /// Of `image`, in every state.
    ReedUiSlice slice;
    /// Of the ring around the element that has the focus.
    ReedColor focus_color REED_FIELD(.initial = {0, 0, 0, 0});

    /// Between the box and its content, at each side and at the top and bottom.
    ReedVec2 padding REED_FIELD(.initial = {-1, -1}, .min = -1, .max = REED_UI_LENGTH_LIMIT);
    /// The least size of an element that fits its content.
    ReedVec2 min_size REED_FIELD(.initial = {-1, -1}, .min = -1, .max = REED_UI_LENGTH_LIMIT);

    /// Under the pointer. By default the fill is lighter.
    ReedUiLook hover;
    /// While held. By default the fill is darker.
    ReedUiLook pressed;
    /// Of a control that is not enabled. By default it is faded.
    ReedUiLook disabled;
} ReedUiStyle;

/// A `*.theme.json` file. It is laid over the built-in theme.
REED_STRUCT(.name = "theme")
typedef struct ReedUiTheme {
    uint32_t format REED_FIELD(.initial = REED_THEME_FORMAT, .min = 1, .max = REED_THEME_FORMAT);
    /// Tried in order for a character that a style's font lacks. Each is loaded when first needed.
    ReedList fallback_fonts REED_FIELD(.of = ReedName, .asset = "font");
    /// By name: "default", a kind of element such as "button", or one for `ui_element.style`.
    ReedList styles REED_FIELD(.of = ReedUiStyle, .keyed = true);
} ReedUiTheme;
