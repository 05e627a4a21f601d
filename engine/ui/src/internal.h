/// What the files of the UI share.
///
/// Components become a tree of elements (tree.c), which is measured and laid out (measure.c,
/// layout.c) whenever one of them changes. Input works on that tree as it arrives (pointer.c,
/// keys.c), and leaves notices that the tick passes on (tick.c). Frames paint it (paint.c).
#pragma once

#include "painter.h"
#include "translator.h"

#include <reed/input_filter.h>
#include <reed/scene.h>
#include <reed/scene_review.h>

/// How many scenes beneath the top one remember where their focus was.
#define RESTING_FOCUS_LIMIT 16

/// The caret is lit for half of this.
#define BLINK_SECONDS 1.1f

/// The columns that the UI follows.
typedef enum Part {
    PART_ELEMENT,
    PART_LAYOUT,
    PART_FOLLOW,
    PART_TEXT,
    PART_IMAGE,
    PART_PANEL,
    PART_SCROLL,
    PART_BAR,
    PART_BUTTON,
    PART_TOGGLE,
    PART_SLIDER,
    PART_DROPDOWN,
    PART_TEXT_FIELD,
    PART_CURSOR, ///< It alone makes no element.
    PART_COUNT,
} Part;

typedef enum Heading {
    NO_HEADING,
    UP,
    DOWN,
    LEFT,
    RIGHT,
} Heading;

/// What is holding the pressed element down.
typedef enum Grip {
    NO_GRIP,
    GRIP_POINTER,
    GRIP_KEY,
    GRIP_THUMB_X, ///< The pointer, on a scroll bar.
    GRIP_THUMB_Y,
    GRIP_LIST, ///< The pointer, in a drop-down's list.
} Grip;

/// All that the player has made of the UI, apart from components. It is plain, and hashed as bytes.
typedef struct Interaction {
    ReedEntity hovered, pressed, focused;
    ReedEntity resting[RESTING_FOCUS_LIMIT]; ///< The focus of paused scenes, from the bottom up.
    uint32_t resting_count;
    bool hides_focus;  ///< The pointer has been used since the keys.
    bool is_new_focus; ///< It has been chosen since the focus was last settled.
    bool ignores_input;

    bool has_pointer, is_pointer_down;
    ReedVec2 pointer; ///< In pixels.
    Grip grip;
    float grip_offset;   ///< Units from the start of the thumb.
    uint64_t press_tick; ///< For telling a double click.

    uint32_t modifiers; ///< A bit for each of the eight keys.
    ReedVec2 stick;
    Heading stick_heading;
    Heading held_heading; ///< On a gamepad, which does not repeat by itself.
    float repeat_seconds;

    ReedEntity open;      ///< The drop-down whose list is shown.
    uint32_t highlighted; ///< Its options count from zero here.
    float first_row;

    // Of the focused text field.
    uint32_t caret, selection_end; ///< Bytes into its text; equal when nothing is selected.
    float text_scroll;
    float blink_seconds;
} Interaction;

typedef enum Happening {
    CLICK,
    CHANGE,
    SUBMIT,
    PRESS,
    RELEASE,
    HOVER_ENTER,
    HOVER_EXIT,
    FOCUS,
    BLUR,
    LANGUAGE_CHANGED,
} Happening;

typedef struct Notice {
    ReedEntity entity;
    Happening happening;
} Notice;

typedef struct Caption {
    Label label;
    ReedVec2 pixel;
    float size;
    ReedColor color;
} Caption;

struct ReedUi {
    Loader loader;
    ReedInput *input;
    ReedUiSettings settings;
    float tick_seconds;
    float zoom;

    Styles styles;
    Fonts fonts;
    Images images;
    Translator translator;

    ReedWorld *world;
    ReedColumn *columns[PART_COUNT];
    ReedWatch *watches[PART_COUNT];
    ReedWatch
        *moves; ///< Of transforms, which tell of a new parent. Null until there is an element.
    ReedUiElement default_placement;

    // The tree.
    ReedVec2 window; ///< In pixels.
    float scale;     ///< Pixels to the unit.
    bool is_stale;
    ReedBitset members;
    ReedMap by_index;
    ElementArray roots;    ///< From back to front.
    ElementArray elements; ///< Each before its children, which are in their own order.
    ElementArray painted;  ///< Root by root; each before its children, which are in order of depth.
    ElementArray pending;  ///< Scratch.
    ReedEntity cursor;
    uint32_t follower_count;
    bool followers_are_placed;

    // Input.
    Interaction state;
    REED_ARRAY(Notice) notices;
    uint32_t click_count;  ///< Of this tick's scripted ones, those that have been made.
    bool has_missed_click; ///< Whether any scripted one could not be made.
    bool may_have_newcomers, is_animating;
    ReedText scratch;

    // The picture.
    Painter painter;
    bool needs_paint, is_hidden;
    uint64_t painted_hash;
    REED_ARRAY(Caption) captions; ///< Those past `caption_count` keep their memory for later.
    uint32_t caption_count;
};

// tree.c

void tree_watch(ReedUi *ui, ReedWorld *world);

/// Brings the tree and its layout up to date. An element lasts until the next call, and longer if
/// its entity is still shown.
void tree_refresh(ReedUi *ui);

/// The same, in a window of this size.
void tree_refresh_for(ReedUi *ui, ReedVec2 window);

/// Null when the entity is not shown.
Element *tree_find(const ReedUi *ui, ReedEntity entity);

void tree_sort_roots(ReedUi *ui);
void tree_free(ReedUi *ui);

// content.c

/// Reads the element's components, and readies its style, text and images. After its parent.
void content_read(ReedUi *ui, Element *element);

// measure.c

/// Sets every element's extent, and for Y wraps its text, whose width must be known by then.
void measure_tree(ReedUi *ui, Axis axis);

/// What an element's children take, without its padding.
Extent measure_children(const Element *element, Axis axis);

bool has_own_size(const Element *element, Axis axis);

/// Where an element's text goes; and a toggle's switch or a drop-down's arrow.
Box label_box(const Element *element);
Box ornament_box(const Element *element);

// layout.c

void layout_tree(ReedUi *ui);

// placement.c

/// Finds where followers are seen, unless that is known.
void place_followers(ReedUi *ui);

/// Moves a box of the element's layout to where it is in the window, in units.
Box placed_box(ReedUi *ui, const Element *element, Box box);

/// The pointer, in the units of the element's layout.
ReedVec2 local_pointer(ReedUi *ui, const Element *element);

/// The window, in units.
Box window_box(const ReedUi *ui);

/// The foremost element that stops the pointer at a point, in units; or null.
Element *blocker_at(ReedUi *ui, ReedVec2 point);

/// The control that the element is part of, or else itself. Null stays null.
Element *target_of(Element *element);

/// Whether it is not null, and is there for the player to use.
static inline bool is_usable(const ReedUi *ui, const Element *element) {
    return element && !element->is_disabled && reed_entity_is_active(ui->world, element->entity) &&
           !reed_entity_is_paused(ui->world, element->entity);
}

// controls.c

void notify(ReedUi *ui, ReedEntity entity, Happening happening);

/// Does what a click on the element does.
void control_click(ReedUi *ui, Element *element);

/// Makes it the pressed element, after releasing any other. It may be null.
void control_hold(ReedUi *ui, const Element *element, Grip grip);

/// Where a slider's knob is, or would be at this fraction of its way.
Box slider_knob(const Element *element, float fraction);
void slider_drag(ReedUi *ui, const Element *element, float x);
void slider_step(ReedUi *ui, const Element *element, float steps);

// dropdown.c

/// An open list, in the units of its drop-down's layout.
typedef struct List {
    Element *element; ///< Null when none is open.
    const ReedUiStyle *style;
    Box box;
    float row_height;
    uint32_t first_row, row_count; ///< Those that are shown.
} List;

List list_find(ReedUi *ui);
Box list_row(const List *list, uint32_t option);
void list_open(ReedUi *ui, const Element *element);
void list_close(ReedUi *ui);

/// Highlights the option under the pointer. False when there is none.
bool list_point(ReedUi *ui, const List *list);
void list_move(ReedUi *ui, const List *list, int64_t rows);
void list_scroll(ReedUi *ui, const List *list, float rows);

/// Chooses the highlighted option, and closes the list.
void list_choose(ReedUi *ui, const List *list);

// scroll.c

/// A scroll bar's track and thumb. Both are empty when there is nothing to scroll to.
Box scroll_track(const Element *element, Axis axis);
Box scroll_thumb(const Element *element, Axis axis);

/// The part of a scrolling panel in which its children are seen.
Box scroll_window(const Element *element);

/// Puts the thumb's start at `place`.
void scroll_drag(ReedUi *ui, const Element *element, Axis axis, float place);

/// Scrolls the nearest panel around the element that can go that way.
void scroll_by(ReedUi *ui, const Element *element, Axis axis, float units);

/// Scrolls every panel around the element until it is in view.
void scroll_reveal(ReedUi *ui, const Element *element);

// field.c

/// The text field that has the focus, or null.
Element *field_find(const ReedUi *ui);

/// Units from the start of the field's text to the place before the byte at `offset`.
float field_x(const Element *element, uint32_t offset);

/// Where the caret is, in the field's layout.
Box field_caret(const ReedUi *ui, const Element *element);

void field_point(ReedUi *ui, const Element *element, bool extends);
void field_select_word(ReedUi *ui, const Element *element);
void field_type(ReedUi *ui, const Element *element, uint32_t character);

/// Acts on a key that edits, if the event is one.
void field_press(ReedUi *ui, const Element *element, const ReedEvent *event);

/// Keeps the caret within the text, which a script may have changed, and in view.
void field_settle(ReedUi *ui, const Element *element);

// focus.c

bool can_take_focus(const ReedUi *ui, const Element *element);

/// Moves the focus on from what can no longer have it, and to what asks for it as it appears.
void focus_settle(ReedUi *ui);

/// Each returns whether anything has the focus afterwards.
bool focus_move(ReedUi *ui, Heading heading);
bool focus_cycle(ReedUi *ui, bool backwards);

// pointer.c

/// Each returns whether the UI keeps the event from the game.
bool pointer_take(ReedUi *ui, const ReedEvent *event);
bool keys_take(ReedUi *ui, const ReedEvent *event);

/// Finds what the pointer is over now.
void pointer_hover(ReedUi *ui);

/// Both act at the pointer's place.
bool pointer_press(ReedUi *ui);
void pointer_release(ReedUi *ui);

// keys.c

bool keys_hold_shift(const ReedUi *ui);
bool keys_hold_control(const ReedUi *ui);

/// Repeats a direction that is held on a gamepad.
void keys_repeat(ReedUi *ui);

// scripted.c

/// Clicks the element of that name, or logs why it cannot.
void click_by_name(ReedUi *ui, ReedName name);

// check.c

void check_scene(ReedWorld *world, ReedSceneReview *review);

// paint.c

/// Paints the element itself, with the painter ready for it.
void paint_element(ReedUi *ui, const Element *element);

/// Paints what lies over the element's children.
void paint_scroll_bars(ReedUi *ui, const Element *element);
void paint_list(ReedUi *ui, const List *list);

static inline bool caret_is_lit(const ReedUi *ui) {
    return ui->state.blink_seconds < BLINK_SECONDS / 2;
}
