#include "layout.h"

const char *const dock_names[DOCK_COUNT] = {"right", "left", "center", "bottom"};

void layout_reset(Layout *layout) {
    layout->tabs.count = 0;
    layout->maximized = (ReedName){0};
    for (size_t i = 0; i < DOCK_COUNT; i++) {
        layout->sizes[i] = 0;
        layout->splits[i] = 0.5f;
    }
}

void layout_attach(Layout *layout, ReedWorkspace *workspace) {
    for (uint32_t i = 0; i < workspace->panel_count; i++) {
        const ReedPanel *panel = workspace->panels[i].panel;
        ReedName name = reed_name(panel->name);
        if (!layout_find(layout, name)) {
            REED_ARRAY_PUSH(&layout->tabs, (Tab){name, 2 * panel->area, panel->starts_hidden});
        }
        layout_find(layout, name)->open = &workspace->panels[i];
    }
}

Tab *layout_find(const Layout *layout, ReedName name) {
    REED_ARRAY_EACH(tab, &layout->tabs) {
        if (tab->name.id == name.id) {
            return tab;
        }
    }
    return NULL;
}

Tab *layout_front(const Layout *layout, uint32_t slot) {
    Tab *front = NULL;
    REED_ARRAY_EACH(tab, &layout->tabs) {
        if (tab->slot == slot && tab_is_shown(tab) && (!front || tab->is_in_front)) {
            front = tab;
        }
    }
    return front;
}

void layout_show(Layout *layout, Tab *tab) {
    REED_ARRAY_EACH(other, &layout->tabs) {
        other->is_in_front &= other->slot != tab->slot;
    }
    tab->is_in_front = true;
    tab->is_hidden = false;

    if (layout->maximized.id != tab->name.id) {
        layout->maximized = (ReedName){0};
    }
}

void layout_move(Layout *layout, ReedName name, uint32_t slot, ReedName before) {
    Tab *tab = layout_find(layout, name);
    Tab *next = layout_find(layout, before);
    next = next ? next : layout->tabs.items + layout->tabs.count;
    if (!tab) {
        return;
    }

    Tab moved = *tab;
    Tab *place = next > tab ? next - 1 : next;
    if (place > tab) {
        memmove(tab, tab + 1, (size_t)(place - tab) * sizeof *tab);
    } else {
        memmove(place + 1, place, (size_t)(tab - place) * sizeof *tab);
    }

    *place = moved;
    place->slot = slot;
    layout_show(layout, place);
}
