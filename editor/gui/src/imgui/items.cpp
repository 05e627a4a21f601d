#include "shim.h"

constexpr float TOOLTIP_WIDTH = 360;

uint32_t item_key(uint64_t key) {
    return ImHashData(&key, sizeof key, ImGui::GetCurrentWindowRead()->IDStack.back());
}

/// Dear ImGui's own hash of text gives "###" a meaning.
uint32_t item_id(const char *name) {
    return item_key(reed_hash_bytes(name, strlen(name), 0));
}

ReedRect item_place(float width, float height) {
    ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::ItemSize(ImVec2(width, height));
    return {corner.x, corner.y, width, height};
}

ReedRect item_place_row(float least_width, float height) {
    float width = ImMax(ImGui::GetContentRegionAvail().x, least_width);
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
    ReedRect rect = item_place(least_width, height);
    ImGui::PopStyleVar();

    // A widget that is put beside the row goes by its right edge.
    ImGui::GetCurrentWindow()->DC.CursorPosPrevLine.x = rect.x + width;
    rect.width = width;
    return rect;
}

Item item_add(uint32_t id, ReedRect rect, uint32_t flags) {
    ImGuiItemFlags traits = flags & ITEM_TAB_STOP ? 0 : ImGuiItemFlags_NoNav;
    traits |= flags & ITEM_TAB_STOP ? ImGuiItemFlags_Inputable : 0;
    traits |= flags & ITEM_OVERLAPPED ? ImGuiItemFlags_AllowOverlap : 0;
    traits |= flags & ITEM_IN_MENU ? ImGuiItemFlags_NoWindowHoverableCheck : 0;

    Item item = {};
    item.is_visible =
        !ImGui::GetCurrentWindow()->SkipItems && ImGui::ItemAdd(native(rect), id, nullptr, traits);
    if (!item.is_visible || flags & ITEM_PASSIVE) {
        return item;
    }

    ImGuiButtonFlags behaviour = flags & ITEM_ANY_BUTTON ? ImGuiButtonFlags_MouseButtonMask_ : 0;
    behaviour |= flags & ITEM_IN_MENU ? ImGuiButtonFlags_PressedOnRelease : 0;

    bool was_held = ImGui::GetActiveID() == id;
    item.was_clicked =
        ImGui::ButtonBehavior(native(rect), id, &item.is_hovered, &item.is_held, behaviour);
    item.was_pressed = item.is_held && !was_held;
    item.was_released = was_held && !item.is_held;
    return item;
}

float item_field_width() {
    ImGuiNextItemData &next = GImGui->NextItemData;
    bool is_set = next.HasFlags & ImGuiNextItemDataFlags_HasWidth;
    return floorf(is_set ? ImGui::CalcItemWidth() : ImMax(ImGui::GetContentRegionAvail().x, 1.0f));
}

bool item_was_tabbed_to(uint32_t id) {
    return GImGui->NavActivateId == id;
}

void item_release() {
    ImGui::ClearActiveID();
}

bool item_any_is_held() {
    return ImGui::IsAnyItemActive();
}

bool *item_flag(uint32_t id, bool initial) {
    return ImGui::GetStateStorage()->GetBoolRef(id, initial);
}

ReedGuiWidget reed_gui_last_widget(ReedGui *) {
    return {
        from_native(GImGui->LastItemData.Rect),
        ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled | ImGuiHoveredFlags_NoNavOverride),
        ImGui::IsItemActive()};
}

void reed_gui_paragraph(ReedGui *gui, const char *text, ReedGuiColor color) {
    ImGui::PushStyleColor(ImGuiCol_Text, native_color(color_or(color, REED_GUI_TEXT)));
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(text ? text : "");
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
    marks_add(gui, "paragraph", reed_gui_last_widget(gui).rect, text);
}

void tooltip_show(ReedGui *gui, const char *text) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(2 * REED_GUI_GAP, REED_GUI_GAP));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ROUNDING);
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1.0f);
    reed_gui_push_font(gui, REED_GUI_FONT_BODY);
    if (ImGui::BeginTooltip()) {
        // It is hidden while it finds its size.
        if (ImGui::IsWindowAppearing()) {
            reed_gui_request_frame(gui, 0);
        }

        ImGui::PushTextWrapPos(TOOLTIP_WIDTH);
        ImGui::TextUnformatted(text);
        ImGui::PopTextWrapPos();
        marks_add(gui, "tooltip", from_native(GImGui->LastItemData.Rect), text);
        ImGui::EndTooltip();
    }
    reed_gui_pop_font(gui);
    ImGui::PopStyleVar(3);
}

struct Editing {
    ReedText *text;
    const ReedGuiTextField *options;
};

static void reserve(ReedText *text, size_t capacity) {
    if (capacity > text->capacity) {
        text->text = static_cast<char *>(reed_reallocate(text->text, capacity));
        text->capacity = capacity;
    }
}

static int answer_editor(ImGuiInputTextCallbackData *data) {
    const Editing *editing = static_cast<Editing *>(data->UserData);
    if (data->EventFlag == ImGuiInputTextFlags_CallbackResize) {
        reserve(editing->text, static_cast<size_t>(data->BufTextLen) + 1);
        data->Buf = editing->text->text;
        data->BufSize = static_cast<int>(editing->text->capacity);
        return 0;
    }

    int direction = data->EventKey == ImGuiKey_UpArrow ? -1 : 1;
    if (const char *recalled = editing->options->recall(editing->options->user, direction)) {
        data->DeleteChars(0, data->BufTextLen);
        data->InsertChars(0, recalled);
    }
    return 0;
}

/// Runs the editor under exactly this id.
static bool run_editor(uint32_t id, ReedRect rect, ReedText *text,
                       const ReedGuiTextField *options) {
    ImGuiInputTextFlags flags = ImGuiInputTextFlags_CallbackResize;
    flags |= options->lines > 1 ? ImGuiInputTextFlags_Multiline : 0;
    flags |= options->recall && options->lines <= 1 ? ImGuiInputTextFlags_CallbackHistory : 0;

    reserve(text, text->length + 1);
    text->text[text->length] = '\0';
    Editing editing = {text, options};

    // The hash of an empty label is its seed.
    ImGui::PushOverrideID(id);
    bool changed = ImGui::InputTextEx("", options->lines > 1 ? nullptr : options->hint, text->text,
                                      static_cast<int>(text->capacity), native(rect).GetSize(),
                                      flags, answer_editor, &editing);
    ImGui::PopID();
    text->length = strlen(text->text);
    return changed;
}

ReedGuiEdit item_edit_text(ReedGui *gui, uint32_t id, ReedRect rect, float inset, ReedText *text,
                           const ReedGuiTextField *options) {
    ImGuiContext &context = *GImGui;
    bool was_active = context.ActiveId == id;
    if ((options->takes_focus || gui->refocused == id) && !was_active) {
        gui->refocused = 0;
        context.InputTextDeactivatedState.ID = 0;
        context.NavActivateId = id;
        context.NavActivateFlags = ImGuiActivateFlags_PreferInput;
    }

    float top = floorf((REED_GUI_FIELD_HEIGHT - ImGui::GetFontSize()) / 2);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(inset, top));
    ImGui::PushStyleColor(ImGuiCol_FrameBg, 0u);

    ReedGuiEdit edit = {};
    edit.changed = run_editor(id, rect, text, options);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();

    edit.entered = was_active && options->lines <= 1 &&
                   (reed_gui_take_chord(gui, "Return") || reed_gui_take_chord(gui, "Keypad Enter"));
    edit.cancelled = was_active && ImGui::IsKeyPressed(ImGuiKey_Escape);
    edit.finished = edit.entered || ImGui::IsItemDeactivated();
    gui->refocused = edit.entered && options->keeps_focus ? id : gui->refocused;
    if (ImGui::IsItemActive()) {
        reed_gui_draw_rect(gui, rect, REED_GUI_ACCENT, ROUNDING, 1);
    }
    return edit;
}

bool item_pick_color(float rgba[4], bool has_alpha, float width) {
    ImGuiColorEditFlags flags = ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoLabel |
                                ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_NoOptions |
                                ImGuiColorEditFlags_DisplayRGB | ImGuiColorEditFlags_DisplayHex;
    flags |= has_alpha ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha;
    ImGui::SetNextItemWidth(width);
    return ImGui::ColorPicker4("picker", rgba, flags);
}
