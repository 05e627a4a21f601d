#include "shim.h"

#include <initializer_list>

constexpr float DIALOG_PADDING = 16;
constexpr float HANGING_TOP = 64;
constexpr float POPUP_HEIGHT_SHARE = 0.9f;

constexpr ImGuiWindowFlags PLAIN = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings;

/// Names a window by an id, since the name that it is given may be a user's text.
struct WindowName {
    char text[24];

    explicit WindowName(uint64_t id) {
        ImFormatString(text, sizeof text, "%llx", static_cast<unsigned long long>(id));
    }
};

static ImGuiWindowFlags push_region_style(const ReedGuiRegion *region, ImGuiCol background) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(region->padding, region->padding));
    ImGui::PushStyleColor(background, native_color(region->background));
    return region->is_fixed ? ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse : 0;
}

static void enter_region(ReedGui *gui, const char *id, const ReedGuiRegion *region) {
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    marks_add(gui, id, from_native(ImGui::GetCurrentWindow()->InnerRect), nullptr);
    marks_push(gui, id);

    // The scroll is limited to the end of the next frame's contents.
    ImGuiWindow *window = ImGui::GetCurrentWindow();
    float *last_end = window->StateStorage.GetFloatRef(window->ID);
    if (region->follows_end && window->ScrollMax.y != *last_end && window->Scroll.y >= *last_end) {
        ImGui::SetScrollY(window->ScrollMax.y);
        reed_gui_request_frame(gui, 0);
    }
    *last_end = window->ScrollMax.y;
}

/// Scroll bars and limits go by the last frame's contents, so a change in those needs another.
static void leave_region(ReedGui *gui) {
    const ImGuiWindow *window = ImGui::GetCurrentWindow();
    float height = window->DC.CursorMaxPos.y - window->DC.CursorStartPos.y;
    bool scrolls = !(window->Flags & ImGuiWindowFlags_NoScrollbar);
    if (scrolls && !window->SkipItems && fabsf(height - window->ContentSize.y) > 1) {
        reed_gui_request_frame(gui, 0);
    }
    marks_pop(gui);
}

void reed_gui_begin_pane(ReedGui *gui, const char *id, ReedRect rect, const ReedGuiRegion *region) {
    ImGui::SetNextWindowPos(native(rect).Min);
    ImGui::SetNextWindowSize(ImMax(native(rect).GetSize(), ImVec2(1, 1)));
    ImGuiWindowFlags flags = PLAIN | ImGuiWindowFlags_NoBringToFrontOnFocus |
                             ImGuiWindowFlags_NoFocusOnAppearing |
                             push_region_style(region, ImGuiCol_WindowBg);
    ImGui::Begin(WindowName(reed_hash_bytes(id, strlen(id), 0)).text, nullptr, flags);
    enter_region(gui, id, region);

    const ReedGuiButtonState *buttons = gui->input.buttons;
    if ((buttons[REED_MOUSE_RIGHT].was_pressed || buttons[REED_MOUSE_MIDDLE].was_pressed) &&
        region_is_under_pointer()) {
        ImGui::SetWindowFocus();
    }
}

void reed_gui_end_pane(ReedGui *gui) {
    leave_region(gui);
    ImGui::End();
}

void reed_gui_begin_region(ReedGui *gui, const char *id, const ReedGuiRegion *region) {
    ImGuiWindowFlags flags = push_region_style(region, ImGuiCol_ChildBg);
    ImGui::BeginChild(item_id(id), native(region->size), ImGuiChildFlags_AlwaysUseWindowPadding,
                      flags);
    enter_region(gui, id, region);
}

void reed_gui_end_region(ReedGui *gui) {
    leave_region(gui);
    ImGui::EndChild();
}

bool region_is_under_pointer() {
    return ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows |
                                  ImGuiHoveredFlags_NoPopupHierarchy |
                                  ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
}

ReedRect region_clip() {
    return from_native(ImGui::GetCurrentWindowRead()->ClipRect);
}

bool reed_gui_region_is_hovered(ReedGui *) {
    return region_is_under_pointer();
}

bool reed_gui_pane_has_focus(ReedGui *) {
    return ImGui::IsWindowFocused(ImGuiFocusedFlags_RootAndChildWindows);
}

static bool has_focus() {
    return ImGui::IsWindowFocused(ImGuiFocusedFlags_RootAndChildWindows |
                                  ImGuiFocusedFlags_NoPopupHierarchy);
}

bool reed_gui_has_keyboard(ReedGui *gui) {
    return has_focus() && !gui->input.is_typing;
}

bool dialog_is_open() {
    return ImGui::GetTopMostPopupModal() != nullptr;
}

void reed_gui_take_focus(ReedGui *) {
    if (!has_focus() && !dialog_is_open()) {
        ImGui::SetWindowFocus();
    }
}

bool reed_gui_has_popup(ReedGui *gui) {
    // One whose owner has stopped drawing it stays in the stack.
    for (const ImGuiPopupData &popup : gui->context->OpenPopupStack) {
        if (!popup.Window || popup.Window->Active || popup.Window->WasActive) {
            return true;
        }
    }
    return false;
}

void reed_gui_open_popup(ReedGui *gui, const char *id) {
    ImGui::OpenPopupEx(item_id(id));
    reed_gui_request_frame(gui, 0);
}

static void enter_popup(ReedGui *gui, const char *id) {
    marks_push(gui, id);
    if (ImGui::IsWindowAppearing()) {
        gui->quiet_frames = ImMax(gui->quiet_frames, 2u);
    }
}

static bool begin_popup(ReedGui *gui, const char *id, float least_width, float most_width,
                        ImGuiWindowFlags flags) {
    ImGui::SetNextWindowSizeConstraints(
        {ImMin(least_width, gui->size.x), 0},
        {ImMin(most_width, gui->size.x), gui->size.y * POPUP_HEIGHT_SHARE});
    if (!ImGui::BeginPopupEx(item_id(id), flags | PLAIN | ImGuiWindowFlags_AlwaysAutoResize)) {
        return false;
    }
    enter_popup(gui, id);
    return true;
}

bool reed_gui_begin_popup(ReedGui *gui, const char *id, float width) {
    return begin_popup(gui, id, width, width > 0 ? width : FLT_MAX, 0);
}

bool popup_begin_below(ReedGui *gui, const char *id, ReedRect anchor) {
    ImVec2 corner = native(anchor).GetBL() + ImVec2(0, 2);
    for (const ImGuiPopupData &popup : gui->context->OpenPopupStack) {
        if (popup.PopupId == item_id(id) && popup.Window) {
            ImVec2 size = popup.Window->Size;
            corner.x = ImMax(ImMin(corner.x, gui->size.x - size.x), 0.0f);
            corner.y = corner.y + size.y > gui->size.y ? ImMax(anchor.y - size.y, 0.0f) : corner.y;
        }
    }

    ImGui::SetNextWindowPos(corner);
    return begin_popup(gui, id, anchor.width, FLT_MAX, 0);
}

bool reed_gui_begin_dropdown(ReedGui *gui, const char *id, ReedRect anchor, float width) {
    return popup_begin_below(gui, id,
                             {anchor.x + anchor.width - width, anchor.y, width, anchor.height});
}

static bool was_right_clicked(const ReedGui *gui) {
    const ReedGuiButtonState &button = gui->input.buttons[REED_MOUSE_RIGHT];
    return button.was_released && !button.has_dragged;
}

bool reed_gui_begin_context_menu(ReedGui *gui, const char *id) {
    if (was_right_clicked(gui) && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup)) {
        reed_gui_open_popup(gui, id);
    }
    return reed_gui_begin_popup(gui, id, 0);
}

bool reed_gui_begin_dialog(ReedGui *gui, const char *id, const char *title, float width) {
    float padding = title ? DIALOG_PADDING : FIELD_PADDING;
    ImVec2 middle = ImFloor(native(gui->size) / 2);
    ImGui::SetNextWindowPos({middle.x, title ? middle.y : HANGING_TOP}, 0,
                            {0.5f, title ? 0.6f : 0});

    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(padding, padding));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ImGui::GetStyle().PopupRounding);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1.0f);
    bool is_open = begin_popup(gui, id, width, width, title ? ImGuiWindowFlags_Modal : 0);
    ImGui::PopStyleVar(3);

    if (is_open && title) {
        reed_gui_push_font(gui, REED_GUI_FONT_TITLE);
        reed_gui_label(gui, title, 0);
        reed_gui_pop_font(gui);
        ImGui::Spacing();
    }
    return is_open;
}

bool reed_gui_popup_is_new(ReedGui *) {
    return ImGui::IsWindowAppearing();
}

void reed_gui_close_popup(ReedGui *gui) {
    ImGui::CloseCurrentPopup();
    reed_gui_request_frame(gui, 0);
}

void reed_gui_end_popup(ReedGui *gui) {
    bool is_dialog = ImGui::GetCurrentWindowRead()->Flags & ImGuiWindowFlags_Modal;
    if (!is_dialog && has_focus() && input_take_escape(gui)) {
        reed_gui_close_popup(gui);
    }

    leave_region(gui);
    ImGui::EndPopup();
}

static bool begin_bar_menu(ReedGui *gui, const char *label) {
    uint32_t id = item_id(label);
    ReedRect rect =
        item_place(reed_gui_measure_text(gui, label).x + 4 * REED_GUI_GAP, REED_GUI_FIELD_HEIGHT);
    ImGui::SameLine(0, 0);
    Item item = item_add(id, rect, 0);
    marks_add(gui, label, rect, nullptr);

    // Once one menu is open, pointing at another is enough.
    bool is_open = ImGui::IsPopupOpen(id, 0);
    bool takes_over = !is_open && ImGui::IsPopupOpen(gui->open_menu, 0) &&
                      ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup);
    if (item.was_pressed || takes_over) {
        item_release();
        reed_gui_open_popup(gui, label);
        gui->open_menu = id;
    }

    reed_gui_draw_rect(gui, rect, is_open || item.is_hovered ? REED_GUI_RAISED : 0, ROUNDING, 0);
    reed_gui_draw_text_in(gui, rect, label, REED_GUI_TEXT, 0.5f);
    return popup_begin_below(gui, label, rect);
}

/// Dear ImGui's item, which knows when to open and close, lies under one that is drawn like ours.
static bool begin_submenu(ReedGui *gui, const char *label) {
    ImGuiWindow *parent = ImGui::GetCurrentWindow();
    ReedGuiMenuItem item = {label};
    ReedRect rect = item_place_row(menu_item_width(gui, &item), REED_GUI_FIELD_HEIGHT);
    uint32_t id = item_id(label);

    bool is_lit = ImGui::IsPopupOpen(id, 0);
    reed_gui_draw_rect(gui, rect, is_lit ? REED_GUI_SELECTED : 0, ROUNDING, 0);
    menu_item_draw(gui, rect, &item);
    reed_gui_draw_icon(gui, {rect.x + rect.width - rect.height / 2, rect_center(rect).y},
                       REED_GUI_ICON_SIZE, REED_ICON_RIGHT, REED_GUI_DIM);

    ImVec2 next = parent->DC.CursorPos;
    ImVec2 extent = parent->DC.CursorMaxPos;
    float spare = rect.height - ImGui::GetFontSize();
    parent->DC.CursorPos.y = rect.y + spare / 2;
    parent->IDStack.push_back(id);
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, spare);
    for (ImGuiCol use :
         {ImGuiCol_Text, ImGuiCol_Header, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive}) {
        ImGui::PushStyleColor(use, 0u);
    }

    bool is_open = ImGui::BeginMenu("");
    ImGui::PopStyleColor(4);
    ImGui::PopStyleVar();
    parent->IDStack.pop_back();
    parent->DC.CursorPos = next;
    parent->DC.CursorMaxPos = extent;

    if (is_open) {
        enter_popup(gui, label);
    }
    return is_open;
}

bool reed_gui_begin_menu(ReedGui *gui, const char *label) {
    bool is_in_popup = GImGui->BeginPopupStack.Size > 0;
    return is_in_popup ? begin_submenu(gui, label) : begin_bar_menu(gui, label);
}

void reed_gui_end_menu(ReedGui *gui) {
    if (!(ImGui::GetCurrentWindowRead()->Flags & ImGuiWindowFlags_ChildMenu)) {
        reed_gui_end_popup(gui);
        return;
    }

    if (has_focus() && input_take_escape(gui)) {
        reed_gui_close_popup(gui);
    }
    leave_region(gui);
    ImGui::EndMenu();
}
