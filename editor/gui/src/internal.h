/// What the files of the gui share. Those in imgui/ alone see Dear ImGui.
#pragma once

#include <reed/gui_draw.h>
#include <reed/gui_frame.h>
#include <reed/gui_input.h>
#include <reed/gui_layout.h>
#include <reed/gui_widgets.h>

#include <reed/file.h>
#include <reed/gpu_commands.h>
#include <reed/map.h>

#define ROUNDING 4.0f
#define FIELD_PADDING 6.0f
#define POPUP_COLOR 0x2b2f36ffu

enum {
    FONT_COUNT = REED_GUI_FONT_CODE + 1,
    FALLBACK_LIMIT = 2,
};

/// The keys that the gui knows by number: USB usages.
enum {
    KEY_A = 4,
    KEY_Z = 29,
    KEY_LEFT_CONTROL = 224,
    KEY_LEFT_SHIFT,
    KEY_LEFT_ALT,
    KEY_RIGHT_CONTROL = 228,
    KEY_RIGHT_SHIFT,
    KEY_RIGHT_ALT,
    KEY_LAST_MODIFIER,
};

typedef enum FontFile {
    FONT_FILE_REGULAR,
    FONT_FILE_BOLD,
    FONT_FILE_CODE,
    FONT_FILE_FALLBACKS,
    FONT_FILE_COUNT = FONT_FILE_FALLBACKS + FALLBACK_LIMIT,
} FontFile;

typedef struct Vertex {
    ReedVec2 position, uv;
    uint32_t color;
} Vertex;

typedef struct Batch {
    ReedRect clip;
    ReedTexture texture;
    uint32_t first_index, index_count;
} Batch;

/// A frame as triangles.
typedef struct Picture {
    REED_ARRAY(Vertex) vertices;
    ReedIndexArray indices;
    REED_ARRAY(Batch) batches;
    ReedVec2 white; ///< The place in the atlas that plain shapes sample.
    uint64_t hash;
    bool is_current; ///< It was made from the last frame.
} Picture;

typedef struct TextureBindings {
    ReedTexture texture;
    ReedBindings bindings;
    bool is_used;
} TextureBindings;

typedef struct Painter {
    ReedPipeline pipeline;
    ReedLayout layout;
    ReedBuffer uniforms, vertices, indices;
    REED_ARRAY(TextureBindings) textures;
    uint64_t painted_hash;
} Painter;

typedef struct Drag {
    const char *kind; ///< Null when nothing is dragged.
    ReedText text, label;
    bool is_dropped;
    bool was_started; ///< By the press that is under way.
} Drag;

/// A number that is being typed.
typedef struct Typing {
    uint32_t id;
    ReedText text;
    bool is_edited;
} Typing;

typedef struct Numbers {
    uint32_t clicked; ///< The field in which typing starts in the next frame.
    Typing typing;
    Typing left; ///< What was being typed when another field took the keyboard.
    double before_drag, unrounded;
} Numbers;

/// What lasts for one frame.
typedef struct Frame {
    char chord[64];
    ReedCursor cursor;
    bool captures_pointer, claims_keys, accepts_text, has_tooltip;
} Frame;

struct ReedGui {
    ReedWindow *window;
    ReedDesktop *desktop;
    ReedGpu *gpu;
    struct ImGuiContext *context;

    ReedBytes font_files[FONT_FILE_COUNT];
    struct ImFont *fonts[FONT_COUNT];
    ReedMap icons; ///< From a hash of drawing and size to one more than its place in the atlas.
    float zoom, scale;
    ReedVec2 size;

    REED_ARRAY(ReedEvent) queue;
    uint32_t taken;        ///< Of the queue.
    uint32_t quiet_frames; ///< To run before more is taken.
    ReedText dropped_files;
    ReedGuiInput input;
    Frame frame;
    bool is_captured, is_typing, accepts_text, were_keys_claimed; ///< As the last frame left them.
    int tapped_key;           ///< The one that Dear ImGui is told of in this frame.
    double time, wanted_time; ///< Of this frame and of the next, by reed_clock_seconds.

    Drag drag;
    Numbers numbers;
    ReedRect resting_on; ///< The widget whose tooltip is awaited or shown.
    double resting_since;
    uint32_t open_menu;  ///< Of the menu bar.
    uint32_t open_color; ///< The swatch whose picker has changed it, and is held.
    uint32_t refocused;  ///< The text field that takes the keyboard back in the next frame.

    char *clipboard; ///< What was last pasted.

    bool keeps_marks;
    ReedText scope, marks;
    ReedIndexArray scope_lengths;

    Picture picture;
    Painter painter;
};

static inline ReedVec2 rect_center(ReedRect rect) {
    ReedVec2 center = {rect.x + rect.width / 2, rect.y + rect.height / 2};
    return center;
}

/// Takes `width` off the left of `rect`, and gives it.
static inline ReedRect rect_cut(ReedRect *rect, float width) {
    ReedRect part = {rect->x, rect->y, width, rect->height};
    rect->x += width;
    rect->width -= width;
    return part;
}

static inline ReedGuiColor color_or(ReedGuiColor color, ReedGuiColor usual) {
    return color ? color : usual;
}

/// Shortcuts go by the letter that a key bears in the user's layout, not by its place.
static inline uint32_t key_meaning(const ReedEvent *event) {
    return event->letter ? (uint32_t)(KEY_A + event->letter - 'a') : event->code;
}

// input.c

/// Applies the next queued events, as many as one frame can tell apart.
void input_begin_frame(ReedGui *gui);
void input_end_frame(ReedGui *gui);

/// Whether Escape is this frame's key, which it then takes.
bool input_take_escape(ReedGui *gui);

// marks.c

void marks_push(ReedGui *gui, const char *name);
void marks_pop(ReedGui *gui);
void marks_add(ReedGui *gui, const char *name, ReedRect rect, const char *text);

// icons.c

/// Writes `size` by `size` white RGBA pixels, in rows `pitch` bytes apart.
void icon_rasterize(ReedIcon icon, uint32_t size, uint8_t *pixels, size_t pitch);

// painter.c

void painter_create(Painter *painter, ReedGpu *gpu);
void painter_destroy(Painter *painter, ReedGpu *gpu);

// widgets.c

/// Draws the face of a field, and its icon if it has one. Gives the room for its text.
ReedRect field_draw(ReedGui *gui, ReedRect rect, ReedIcon icon, bool is_hovered);
void menu_item_draw(ReedGui *gui, ReedRect rect, const ReedGuiMenuItem *item);
float menu_item_width(ReedGui *gui, const ReedGuiMenuItem *item);

// imgui/context.cpp

bool imgui_create(ReedGui *gui);
void imgui_destroy(ReedGui *gui);
void imgui_add_event(ReedGui *gui, const ReedEvent *event);
void imgui_begin_frame(ReedGui *gui, double seconds);
void imgui_end_frame(ReedGui *gui);

/// Fills `gui->picture`.
void imgui_flatten(ReedGui *gui);

// imgui/theme.cpp

void imgui_apply_theme(void);
bool imgui_add_fonts(ReedGui *gui);

// imgui/items.cpp

enum {
    ITEM_OVERLAPPED = 1 << 0, ///< Later ones may lie over it.
    ITEM_ANY_BUTTON = 1 << 1,
    ITEM_TAB_STOP = 1 << 2,
    ITEM_IN_MENU = 1 << 3,
    ITEM_PASSIVE = 1 << 4, ///< It can be pointed at, but not pressed.
};

typedef struct Item {
    bool is_visible, is_hovered, is_held;
    bool was_pressed, was_released; ///< It became held, or stopped being so.
    bool was_clicked;
} Item;

/// The id of a name, or of a number, in the present scope.
uint32_t item_id(const char *name);
uint32_t item_key(uint64_t key);

/// Takes room for a widget from the layout.
ReedRect item_place(float width, float height);

/// The same for a row, which spans the region, and which the next follows with no gap.
ReedRect item_place_row(float least_width, float height);

Item item_add(uint32_t id, ReedRect rect, uint32_t flags);

/// The width that the next field is to have.
float item_field_width(void);

/// Whether Tab has just moved to the item.
bool item_was_tabbed_to(uint32_t id);

/// Lets go of the item that is held or typed in.
void item_release(void);

/// A flag that is kept for the item from frame to frame.
bool *item_flag(uint32_t id, bool initial);

/// Whether the pointer is over the region, or one inside it, even while something is held.
bool region_is_under_pointer(void);
ReedRect region_clip(void);
void tooltip_show(ReedGui *gui, const char *text);

/// Dear ImGui's text editor, with no face of its own.
ReedGuiEdit item_edit_text(ReedGui *gui, uint32_t id, ReedRect rect, float inset, ReedText *text,
                           const ReedGuiTextField *options);

/// Dear ImGui's colour picker, on sRGB values. True when it changed them.
bool item_pick_color(float rgba[4], bool has_alpha, float width);
bool item_any_is_held(void);

// imgui/windows.cpp

bool dialog_is_open(void);

/// A popup that hangs from `anchor`, and is at least as wide. reed_gui_end_popup ends it.
bool popup_begin_below(ReedGui *gui, const char *id, ReedRect anchor);
