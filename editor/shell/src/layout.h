/// Which panel lies where. Each ReedPanelArea is a dock of two halves, which hold tabs. A half
/// with no tabs gives its room to the other, and an empty dock gives its room to the centre.
#pragma once

#include <reed/name.h>
#include <reed/panel.h>

enum {
    DOCK_COUNT = REED_AREA_BOTTOM + 1,
    SLOT_COUNT = 2 * DOCK_COUNT,
};

extern const char *const dock_names[DOCK_COUNT];

typedef struct Tab {
    ReedName name;
    uint32_t slot; ///< Twice the dock, plus the half.
    bool is_hidden;
    bool is_in_front;
    ReedOpenPanel *open; ///< Null for a remembered panel whose module is not running.
} Tab;

typedef struct Layout {
    REED_ARRAY(Tab) tabs;     ///< In the order shown.
    float sizes[DOCK_COUNT];  ///< Points across, or down for the bottom; zero suits the window.
    float splits[DOCK_COUNT]; ///< The first half's share.

    ReedName maximized, focused;
    ReedName to_focus; ///< When it is next drawn.
} Layout;

static inline bool tab_is_shown(const Tab *tab) {
    return tab->open && !tab->is_hidden;
}

void layout_reset(Layout *layout);

/// Joins tabs to their panels, and gives a tab to each panel that has none.
void layout_attach(Layout *layout, ReedWorkspace *workspace);

/// Null when there is none.
Tab *layout_find(const Layout *layout, ReedName name);
Tab *layout_front(const Layout *layout, uint32_t slot);

/// Brings a tab to the front of its slot.
void layout_show(Layout *layout, Tab *tab);

/// Puts a tab in a slot, before another or, if that is empty, last.
void layout_move(Layout *layout, ReedName name, uint32_t slot, ReedName before);

/// Draws the tabs, the dividers and the panels, and lets the user rearrange them.
void layout_draw(Layout *layout, ReedWorkspace *workspace, ReedRect rect);
