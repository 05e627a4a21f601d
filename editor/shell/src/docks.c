#include "layout.h"

#include <reed/gui_frame.h>

#include <stdio.h>

#define DRAG_PANEL "panel"
#define DIVIDER 4.0f
#define TAB_HEIGHT 26.0f
#define TAB_PADDING 10.0f
#define PANEL_PADDING 6.0f
#define LEAST_SIZE 90.0f

/// A tab that is dropped within this share of an edge makes a new place there.
#define EDGE_SHARE 0.25f

typedef struct Docks {
    Layout *layout;
    ReedGui *gui;

    /// The move that a drop asked for, which waits until all is drawn.
    ReedName moved, before;
    uint32_t slot;
} Docks;

typedef enum Side {
    SIDE_LEFT,
    SIDE_RIGHT,
    SIDE_TOP,
    SIDE_BOTTOM,
} Side;

static const Side dock_sides[DOCK_COUNT] = {SIDE_RIGHT, SIDE_LEFT, SIDE_TOP, SIDE_BOTTOM};

static bool is_across(Side side) {
    return side == SIDE_LEFT || side == SIDE_RIGHT;
}

static float extent(ReedRect rect, Side side) {
    return is_across(side) ? rect.width : rect.height;
}

/// Takes a strip off one side of `rect`, and gives it.
static ReedRect cut(ReedRect *rect, Side side, float size) {
    ReedRect part = *rect;
    float *start = is_across(side) ? &rect->x : &rect->y;
    float *length = is_across(side) ? &rect->width : &rect->height;
    size = REED_CLAMP(roundf(size), 0, *length);

    *(is_across(side) ? &part.width : &part.height) = size;
    *length -= size;
    if (side == SIDE_LEFT || side == SIDE_TOP) {
        *start += size;
    } else {
        *(is_across(side) ? &part.x : &part.y) += *length;
    }
    return part;
}

static const char *name_of(const char *what, uint32_t slot) {
    char name[32];
    snprintf(name, sizeof name, "%s %s%s", dock_names[slot / 2], what, slot % 2 ? " 2" : "");
    return reed_name_text(reed_name(name));
}

static bool dock_is_used(const Layout *layout, uint32_t dock) {
    return layout_front(layout, 2 * dock) || layout_front(layout, 2 * dock + 1);
}

/// The side on which a dock has its first half.
static Side first_side(uint32_t dock) {
    return dock == REED_AREA_LEFT || dock == REED_AREA_RIGHT ? SIDE_TOP : SIDE_LEFT;
}

/// Offers `place` to a tab that is dragged over `zone`.
static bool offer(Docks *docks, ReedRect zone, ReedRect place, uint32_t slot, ReedName before) {
    ReedGuiDrop drop = reed_gui_drop_target(docks->gui, DRAG_PANEL, zone);
    if (drop.is_dropped) {
        *docks = (Docks){docks->layout, docks->gui, reed_name(drop.text), before, slot};
    } else if (drop.text) {
        reed_gui_highlight(docks->gui, place);
    }
    return drop.text != NULL;
}

static bool offer_edge(Docks *docks, ReedRect rect, Side side, float share, uint32_t slot) {
    ReedRect whole = rect;
    ReedRect zone = cut(&rect, side, extent(whole, side) * EDGE_SHARE);
    return offer(docks, zone, cut(&whole, side, extent(whole, side) * share), slot, (ReedName){0});
}

static void offer_places(Docks *docks, uint32_t slot, ReedRect rect) {
    for (uint32_t dock = 0; dock < DOCK_COUNT && slot / 2 == REED_AREA_CENTER; dock++) {
        if (!dock_is_used(docks->layout, dock) && dock != REED_AREA_CENTER &&
            offer_edge(docks, rect, dock_sides[dock], EDGE_SHARE, 2 * dock)) {
            return;
        }
    }

    uint32_t twin = slot ^ 1;
    Side side = (Side)(first_side(slot / 2) + twin % 2);
    bool can_split = layout_front(docks->layout, slot) && !layout_front(docks->layout, twin);
    if (!can_split || !offer_edge(docks, rect, side, 0.5f, twin)) {
        offer(docks, rect, rect, slot, (ReedName){0});
    }
}

static void draw_tab_face(Docks *docks, const Tab *tab, ReedRect rect, bool is_in_front) {
    ReedGui *gui = docks->gui;
    const ReedPanel *panel = tab->open->panel;
    bool is_lit = is_in_front || reed_gui_last_widget(gui).is_hovered;
    bool has_focus = is_in_front && docks->layout->focused.id == tab->name.id;
    if (is_in_front) {
        ReedRect face = {rect.x, rect.y, rect.width, 2 * rect.height};
        reed_gui_draw_rect(gui, face, REED_GUI_SURFACE, REED_GUI_GAP + 1, 0);
    }

    cut(&rect, SIDE_LEFT, TAB_PADDING);
    if (panel->icon) {
        ReedRect icon = cut(&rect, SIDE_LEFT, REED_GUI_ICON_SIZE + PANEL_PADDING);
        reed_gui_draw_icon(
            gui, (ReedVec2){icon.x + REED_GUI_ICON_SIZE / 2, icon.y + TAB_HEIGHT / 2},
            REED_GUI_ICON_SIZE, panel->icon, has_focus ? REED_GUI_ACCENT : REED_GUI_DIM);
    }
    reed_gui_draw_text_in(gui, rect, panel->title, is_lit ? REED_GUI_TEXT : REED_GUI_DIM, 0);
}

static void toggle_maximized(Layout *layout, const Tab *tab) {
    layout->maximized = layout->maximized.id ? (ReedName){0} : tab->name;
}

static void draw_tab_menu(Docks *docks, Tab *tab) {
    ReedGui *gui = docks->gui;
    if (!reed_gui_begin_context_menu(gui, reed_name_text(tab->name))) {
        return;
    }

    ReedGuiMenuItem maximize = {"Maximize", .is_checked = docks->layout->maximized.id != 0};
    if (reed_gui_menu_item(gui, &maximize)) {
        toggle_maximized(docks->layout, tab);
    }
    tab->is_hidden |= reed_gui_menu_item(gui, &(ReedGuiMenuItem){"Close", .icon = REED_ICON_CLOSE});
    reed_gui_end_popup(gui);
}

static void draw_tab(Docks *docks, Tab *tab, ReedRect rect, const Tab *front) {
    ReedGui *gui = docks->gui;
    const ReedGuiButtonState *buttons = reed_gui_input(gui)->buttons;
    if (reed_gui_area(gui, reed_name_text(tab->name), rect)) {
        layout_show(docks->layout, tab);
        docks->layout->to_focus = tab->name;
    }
    if (reed_gui_drag_began(gui)) {
        reed_gui_start_drag(gui, DRAG_PANEL, reed_name_text(tab->name), tab->open->panel->title);
    }

    if (reed_gui_last_widget(gui).is_hovered) {
        tab->is_hidden |= buttons[REED_MOUSE_MIDDLE].was_released;
        if (buttons[REED_MOUSE_LEFT].was_double_clicked) {
            toggle_maximized(docks->layout, tab);
        }
    }
    draw_tab_face(docks, tab, rect, tab == front);
    draw_tab_menu(docks, tab);
    offer(docks, rect, (ReedRect){rect.x, rect.y, DIVIDER, rect.height}, tab->slot, tab->name);
}

static float tab_width(ReedGui *gui, const Tab *tab) {
    const ReedPanel *panel = tab->open->panel;
    float icon = panel->icon ? REED_GUI_ICON_SIZE + PANEL_PADDING : 0;
    return 2 * TAB_PADDING + icon + reed_gui_measure_text(gui, panel->title).x;
}

static void draw_tabs(Docks *docks, uint32_t slot, ReedRect rect, const Tab *front) {
    ReedGui *gui = docks->gui;
    reed_gui_begin_pane(gui, name_of("tabs", slot), rect,
                        &(ReedGuiRegion){.background = REED_GUI_BACKDROP, .is_fixed = true});

    float wanted = 0;
    REED_ARRAY_EACH(tab, &docks->layout->tabs) {
        wanted += tab->slot == slot && tab_is_shown(tab) ? tab_width(gui, tab) : 0;
    }

    float squeeze = fminf(rect.width / fmaxf(wanted, 1), 1);
    REED_ARRAY_EACH(tab, &docks->layout->tabs) {
        if (tab->slot == slot && tab_is_shown(tab)) {
            draw_tab(docks, tab, cut(&rect, SIDE_LEFT, tab_width(gui, tab) * squeeze), front);
        }
    }
    offer(docks, rect, (ReedRect){rect.x, rect.y, DIVIDER, rect.height}, slot, (ReedName){0});
    reed_gui_end_pane(gui);
}

static void draw_panel(Docks *docks, const Tab *tab, ReedRect rect) {
    ReedGui *gui = docks->gui;
    Layout *layout = docks->layout;
    const ReedPanel *panel = tab->open->panel;
    ReedGuiRegion region = {.padding = panel->is_bare ? 0 : PANEL_PADDING,
                            .background = REED_GUI_SURFACE,
                            .is_fixed = panel->is_bare};
    reed_gui_begin_pane(gui, panel->name, rect, &region);

    if (layout->to_focus.id == tab->name.id && !reed_gui_has_popup(gui)) {
        layout->to_focus = (ReedName){0};
        reed_gui_take_focus(gui);
    }
    if (reed_gui_pane_has_focus(gui)) {
        layout->focused = tab->name;
    }

    offer_places(docks, tab->slot, rect);
    panel->draw(tab->open->state, gui);
    reed_gui_end_pane(gui);
}

static void draw_slot(Docks *docks, uint32_t slot, ReedRect rect) {
    const Tab *front = layout_front(docks->layout, slot);
    if (front) {
        draw_tabs(docks, slot, cut(&rect, SIDE_TOP, TAB_HEIGHT), front);
        draw_panel(docks, front, rect);
        return;
    }

    reed_gui_begin_pane(docks->gui, "empty", rect,
                        &(ReedGuiRegion){.background = REED_GUI_WELL, .is_fixed = true});
    reed_gui_placeholder(docks->gui, NULL, "Show a panel from the Window menu, or drag a tab here");
    offer_places(docks, slot, rect);
    reed_gui_end_pane(docks->gui);
}

/// Takes `*size` and a divider off `rect`, and gives the first. Dragging the divider changes it.
static ReedRect divide(Docks *docks, const char *name, ReedRect *rect, Side side, float *size,
                       float most) {
    ReedGui *gui = docks->gui;
    ReedRect part = cut(rect, side, fminf(fmaxf(*size, LEAST_SIZE), most));
    ReedRect divider = cut(rect, side, DIVIDER);
    reed_gui_begin_pane(gui, name, divider,
                        &(ReedGuiRegion){.background = REED_GUI_BACKDROP, .is_fixed = true});
    reed_gui_area(gui, "handle", divider);

    ReedGuiWidget handle = reed_gui_last_widget(gui);
    if (handle.is_hovered || handle.is_active) {
        reed_gui_set_cursor(gui,
                            is_across(side) ? REED_CURSOR_RESIZE_ACROSS : REED_CURSOR_RESIZE_DOWN);
        reed_gui_draw_rect(gui, divider, handle.is_active ? REED_GUI_ACCENT : REED_GUI_LINE, 0, 0);
    }
    if (handle.is_active) {
        ReedVec2 pointer = reed_gui_input(gui)->pointer;
        float offset = (is_across(side) ? pointer.x - divider.x : pointer.y - divider.y);
        offset = (offset - DIVIDER / 2) * (side == SIDE_LEFT || side == SIDE_TOP ? 1.0f : -1.0f);
        *size = fminf(fmaxf(extent(part, side) + offset, LEAST_SIZE), most);
    }
    reed_gui_end_pane(gui);
    return part;
}

static void draw_dock(Docks *docks, uint32_t dock, ReedRect rect) {
    Layout *layout = docks->layout;
    uint32_t slot = 2 * dock;
    if (layout_front(layout, slot) && layout_front(layout, slot + 1)) {
        Side side = first_side(dock);
        float whole = fmaxf(extent(rect, side), 1);
        float size = whole * layout->splits[dock];
        float before = size;
        float most = fmaxf(whole - LEAST_SIZE, whole / 2);
        draw_slot(docks, slot, divide(docks, name_of("split", slot), &rect, side, &size, most));
        layout->splits[dock] = size == before ? layout->splits[dock] : size / whole;
    }
    draw_slot(docks, layout_front(layout, slot + 1) ? slot + 1 : slot, rect);
}

/// `whole` is the room of all the docks.
static void draw_side(Docks *docks, uint32_t dock, ReedRect *rect, ReedRect whole) {
    // Until the user sizes it, a dock has the lesser of its usual size and its usual share.
    static const struct {
        float size, share, greatest_share;
    } usual[DOCK_COUNT] = {[REED_AREA_RIGHT] = {350, 0.29f, 0.45f},
                           [REED_AREA_LEFT] = {260, 0.2f, 0.4f},
                           [REED_AREA_BOTTOM] = {250, 0.33f, 0.8f}};
    if (!dock_is_used(docks->layout, dock)) {
        return;
    }

    float room = extent(whole, dock_sides[dock]);
    float *chosen = &docks->layout->sizes[dock];
    float before = *chosen > 0 ? *chosen : fminf(usual[dock].size, room * usual[dock].share);
    float size = before;
    draw_dock(docks, dock,
              divide(docks, name_of("divider", 2 * dock), rect, dock_sides[dock], &size,
                     room * usual[dock].greatest_share));
    *chosen = size == before ? *chosen : size;
}

void layout_draw(Layout *layout, ReedWorkspace *workspace, ReedRect rect) {
    REED_ARRAY_EACH(tab, &layout->tabs) {
        if (tab->open && tab->open->is_wanted) {
            tab->open->is_wanted = false;
            layout_show(layout, tab);
        }
    }

    Docks docks = {layout, workspace->gui};
    const Tab *maximized = layout_find(layout, layout->maximized);
    if (maximized && tab_is_shown(maximized)) {
        draw_slot(&docks, maximized->slot, rect);
    } else {
        layout->maximized = (ReedName){0};
        ReedRect whole = rect;
        draw_side(&docks, REED_AREA_RIGHT, &rect, whole);
        draw_side(&docks, REED_AREA_BOTTOM, &rect, whole);
        draw_side(&docks, REED_AREA_LEFT, &rect, whole);
        draw_dock(&docks, REED_AREA_CENTER, rect);
    }

    layout_move(layout, docks.moved, docks.slot, docks.before);
}
