/// The components of game UI. An entity that has any of them is an element.
///
/// Lengths are in units, which ReedUiSettings scales to the window; x is right and y is down. A
/// colour of [0, 0, 0, 0], a zero size or an empty font leaves the choice to the element's style.
/// A control whose component is disabled is greyed out; any other component is then absent.
#pragma once

#include <reed/entity.h>
#include <reed/ui_theme.h>

/// The most characters in a text field.
#define REED_UI_FIELD_LIMIT 4096

REED_ENUM()
typedef enum ReedUiAnchor {
    REED_UI_ANCHOR_TOP_LEFT,
    REED_UI_ANCHOR_TOP,
    REED_UI_ANCHOR_TOP_RIGHT,
    REED_UI_ANCHOR_LEFT,
    REED_UI_ANCHOR_CENTER,
    REED_UI_ANCHOR_RIGHT,
    REED_UI_ANCHOR_BOTTOM_LEFT,
    REED_UI_ANCHOR_BOTTOM,
    REED_UI_ANCHOR_BOTTOM_RIGHT,
} ReedUiAnchor;

/// Places a UI element in its parent, or in the window if its parent is no element.
REED_COMPONENT(.icon = REED_ICON_INTERFACE, .icon_color = 0xe39ac4, .icon_order = 110)
typedef struct ReedUiElement {
    /// This point of the element lies on the same point of its parent.
    ReedUiAnchor anchor REED_FIELD(.initial = REED_UI_ANCHOR_CENTER);
    /// Moves it right and down from there, or from its place in a row or column.
    ReedVec2 offset REED_FIELD(.min = -REED_UI_LENGTH_LIMIT, .max = REED_UI_LENGTH_LIMIT);
    /// Moves it by these fractions of its parent's size.
    ReedVec2 relative_offset REED_FIELD(.min = -100, .max = 100);
    /// Width and height. Where this and `relative_size` are zero, it fits its content.
    ReedVec2 size REED_FIELD(.min = -REED_UI_LENGTH_LIMIT, .max = REED_UI_LENGTH_LIMIT);
    /// Fractions of its parent's size that are added to `size`.
    ReedVec2 relative_size REED_FIELD(.min = 0, .max = 100);
    /// Its share of the room that is left over in a row or column.
    float grow REED_FIELD(.min = 0, .max = 1e6);
    /// Whether it goes by its anchor alone, ignoring its parent's layout, padding and scrolling.
    bool floating;
    /// It is in front of siblings with a lower depth, and of earlier ones with the same.
    int32_t depth;
    /// Of it and its descendants, from 0 to 1. At zero the pointer passes through.
    float opacity REED_FIELD(.initial = 1);
    /// Magnifies the picture of it and its descendants about its middle. Layout stays as it is.
    float scale REED_FIELD(.initial = 1, .min = -100, .max = 100);
    /// Names of the theme's styles, with spaces between them. Later ones win.
    ReedName style;
    /// Whether it takes the focus as it appears.
    bool autofocus;
    /// Whether a control can have the focus.
    bool focusable REED_FIELD(.initial = true);
    /// Whether the pointer passes through it and its descendants.
    bool click_through;
} ReedUiElement;

REED_ENUM()
typedef enum ReedUiFlow {
    REED_UI_FLOW_ROW,    ///< Left to right.
    REED_UI_FLOW_COLUMN, ///< Top to bottom.
} ReedUiFlow;

REED_ENUM()
typedef enum ReedUiAlign {
    REED_UI_ALIGN_START,
    REED_UI_ALIGN_CENTER,
    REED_UI_ALIGN_END,
    REED_UI_ALIGN_STRETCH, ///< A child that has a size of its own is centred.
} ReedUiAlign;

REED_ENUM()
typedef enum ReedUiJustify {
    REED_UI_JUSTIFY_START,
    REED_UI_JUSTIFY_CENTER,
    REED_UI_JUSTIFY_END,
    REED_UI_JUSTIFY_SPACE_BETWEEN,
} ReedUiJustify;

/// Arranges the element's children in a row or a column.
REED_COMPONENT(.icon = REED_ICON_INTERFACE, .icon_color = 0xe39ac4, .icon_order = 110)
typedef struct ReedUiLayout {
    ReedUiFlow direction REED_FIELD(.initial = REED_UI_FLOW_COLUMN);
    /// Between one child and the next.
    float spacing
        REED_FIELD(.initial = 12, .min = -REED_UI_LENGTH_LIMIT, .max = REED_UI_LENGTH_LIMIT);
    /// At each side, and at the top and bottom. It is added to the style's.
    ReedVec2 padding REED_FIELD(.min = -REED_UI_LENGTH_LIMIT, .max = REED_UI_LENGTH_LIMIT);
    /// Where children lie across the direction.
    ReedUiAlign align REED_FIELD(.initial = REED_UI_ALIGN_STRETCH);
    /// Where they lie along it, when room is left over.
    ReedUiJustify justify;
} ReedUiLayout;

/// The theme's background for a group of elements.
REED_COMPONENT(.icon = REED_ICON_INTERFACE, .icon_color = 0xe39ac4, .icon_order = 110)
typedef struct ReedUiPanel {
    /// In place of the style's fill, or as a tint for its image.
    ReedColor color REED_FIELD(.initial = {0, 0, 0, 0});
} ReedUiPanel;

REED_ENUM()
typedef enum ReedUiFit {
    REED_UI_FIT_STRETCH,
    REED_UI_FIT_CONTAIN, ///< Keeps its shape, and is all seen.
    REED_UI_FIT_COVER,   ///< Keeps its shape, and is cropped to fill the element.
} ReedUiFit;

/// A picture, or a plain rectangle.
REED_COMPONENT(.icon = REED_ICON_INTERFACE, .icon_color = 0xe39ac4, .icon_order = 110)
typedef struct ReedUiImage {
    /// One pixel of it is one unit, unless the element has a size. Empty draws `color` alone.
    ReedName image REED_FIELD(.asset = "texture");
    /// Multiplies the image.
    ReedColor color;
    /// Makes it a nine-slice image, which is never rounded, turned or fitted.
    ReedUiSlice slice;
    /// How it fills an element of another shape.
    ReedUiFit fit;
    /// Of its corners.
    float radius REED_FIELD(.min = 0, .max = REED_UI_LENGTH_LIMIT);
    /// Degrees clockwise about its middle.
    float rotation;
} ReedUiImage;

REED_ENUM()
typedef enum ReedUiVerticalAlign {
    REED_UI_VERTICAL_TOP,
    REED_UI_VERTICAL_MIDDLE,
    REED_UI_VERTICAL_BOTTOM,
} ReedUiVerticalAlign;

/// Text. On the entity of a button, a toggle or a bar, it is the label.
REED_COMPONENT(.icon = REED_ICON_FONT, .icon_color = 0xe39ac4, .icon_order = 100)
typedef struct ReedUiText {
    /// UTF-8, shown as it is.
    ReedName text REED_FIELD(.changing = true);
    /// A translation, which is shown in place of `text` and follows the language.
    ReedName key;
    /// What fills the translation's gaps, as JSON; `translate` sets it.
    ReedName arguments REED_FIELD(.changing = true);
    /// In place of the style's.
    ReedName font REED_FIELD(.asset = "font");
    /// The height of an em; zero is the style's.
    float size REED_FIELD(.min = 0, .max = REED_UI_FONT_SIZE_LIMIT);
    /// In place of the style's.
    ReedColor color REED_FIELD(.initial = {0, 0, 0, 0});
    /// Where its lines lie in the element.
    ReedUiTextAlign align;
    ReedUiVerticalAlign vertical_align REED_FIELD(.initial = REED_UI_VERTICAL_MIDDLE);
    /// Whether lines break at the element's width.
    bool wrap REED_FIELD(.initial = true);
    /// The width of a line around the letters; zero is the style's.
    float outline REED_FIELD(.min = 0, .max = 100);
    ReedColor outline_color REED_FIELD(.initial = {0, 0, 0, 0});
    /// How far its shadow lies to the right and down; zero is the style's.
    ReedVec2 shadow REED_FIELD(.min = -1000, .max = 1000);
    ReedColor shadow_color REED_FIELD(.initial = {0, 0, 0, 0});
} ReedUiText;

/// Calls `on_click`. Its label is the entity's `ui_text`, or its children.
REED_COMPONENT(.icon = REED_ICON_INTERFACE, .icon_color = 0xe39ac4, .icon_order = 110)
typedef struct ReedUiButton {
    /// In place of the theme's box.
    ReedName image REED_FIELD(.asset = "texture");
    /// Under the pointer.
    ReedName hover_image REED_FIELD(.asset = "texture");
    /// While it is held.
    ReedName pressed_image REED_FIELD(.asset = "texture");
} ReedUiButton;

REED_ENUM()
typedef enum ReedUiDirection {
    REED_UI_DIRECTION_RIGHT,
    REED_UI_DIRECTION_DOWN,
    REED_UI_DIRECTION_LEFT,
    REED_UI_DIRECTION_UP,
} ReedUiDirection;

/// Shows how full something is.
REED_COMPONENT(.icon = REED_ICON_INTERFACE, .icon_color = 0xe39ac4, .icon_order = 110)
typedef struct ReedUiBar {
    float value REED_FIELD(.initial = 1);
    /// The value at which it is empty.
    float min;
    /// The value at which it is full.
    float max REED_FIELD(.initial = 1);
    /// The way in which it fills.
    ReedUiDirection direction;
    /// Of the full part, in place of the style's accent.
    ReedColor color REED_FIELD(.initial = {0, 0, 0, 0});
    /// In place of the theme's box: as much of it is shown as the bar is full.
    ReedName image REED_FIELD(.asset = "texture");
} ReedUiBar;

/// Lets the player choose a number, and calls `on_change(value)`.
REED_COMPONENT(.icon = REED_ICON_INTERFACE, .icon_color = 0xe39ac4, .icon_order = 110)
typedef struct ReedUiSlider {
    float value;
    /// The value at its left.
    float min;
    /// The value at its right.
    float max REED_FIELD(.initial = 1);
    /// The player's values lie this far apart; zero allows any.
    float step REED_FIELD(.min = 0);
} ReedUiSlider;

/// A switch, which calls `on_change(on)`. Its label is the entity's `ui_text`.
REED_COMPONENT(.icon = REED_ICON_INTERFACE, .icon_color = 0xe39ac4, .icon_order = 110)
typedef struct ReedUiToggle {
    bool on;
} ReedUiToggle;

/// Lets the player choose from a list, and calls `on_change(selected)`.
REED_COMPONENT(.icon = REED_ICON_INTERFACE, .icon_color = 0xe39ac4, .icon_order = 110)
typedef struct ReedUiDropdown {
    ReedList options REED_FIELD(.of = ReedName);
    /// The chosen option, counted from one; zero is none.
    uint32_t selected REED_FIELD(.initial = 1);
    /// Whether the options are keys of translations.
    bool translate;
} ReedUiDropdown;

/// One line for the player to type in. It calls `on_change(text)`, and `on_submit(text)` on Return.
REED_COMPONENT(.icon = REED_ICON_INTERFACE, .icon_color = 0xe39ac4, .icon_order = 110)
typedef struct ReedUiTextField {
    ReedName text REED_FIELD(.changing = true);
    /// Shown faintly while it is empty.
    ReedName placeholder;
    /// A translation to show in place of `placeholder`.
    ReedName placeholder_key;
    /// The most characters that the player can put in it.
    uint32_t max_length REED_FIELD(.initial = 256, .max = REED_UI_FIELD_LIMIT);
    /// Whether it shows dots, and cannot be copied from.
    bool secret;
} ReedUiTextField;

/// Shows as much of its children as fits, and lets the player scroll to the rest.
REED_COMPONENT(.icon = REED_ICON_INTERFACE, .icon_color = 0xe39ac4, .icon_order = 110)
typedef struct ReedUiScroll {
    /// How far it is scrolled right and down. More than there is shows the end.
    ReedVec2 position;
    bool horizontal;                           ///< Whether it scrolls sideways.
    bool vertical REED_FIELD(.initial = true); ///< Whether it scrolls up and down.
} ReedUiScroll;

/// Pins the element's anchor to a point in the world, and hides it while that is behind the camera.
REED_COMPONENT(.icon = REED_ICON_INTERFACE, .icon_color = 0xe39ac4, .icon_order = 110)
typedef struct ReedUiFollow {
    /// What it follows; by default its own entity, and so its parent.
    ReedEntity target;
    /// Metres from the target, along the world's axes.
    ReedVec3 offset;
    /// It is hidden when more metres than this from the camera; zero is no limit.
    float max_distance REED_FIELD(.min = 0);
} ReedUiFollow;

/// Takes the place of the system's pointer. Of several, the newest in the highest scene is used.
REED_COMPONENT(.icon = REED_ICON_INTERFACE, .icon_color = 0xe39ac4, .icon_order = 110)
typedef struct ReedUiCursor {
    ReedName image REED_FIELD(.asset = "texture");
    /// Over a control.
    ReedName hover_image REED_FIELD(.asset = "texture");
    /// While the left button is held.
    ReedName pressed_image REED_FIELD(.asset = "texture");
    /// Zero is the image's own.
    ReedVec2 size REED_FIELD(.min = 0, .max = REED_UI_LENGTH_LIMIT);
    /// The point that points, as fractions of the size from the top left.
    ReedVec2 hotspot REED_FIELD(.min = 0, .max = 1);
} ReedUiCursor;
