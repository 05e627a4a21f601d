#include "shim.h"

#include <inttypes.h>

void reed_gui_push_scope(ReedGui *gui, const char *name) {
    ImGui::PushOverrideID(item_id(name ? name : ""));
    marks_push(gui, name);
}

void reed_gui_push_index(ReedGui *gui, uint64_t index) {
    ImGui::PushOverrideID(item_key(index));

    char name[24] = "";
    if (gui->keeps_marks) {
        ImFormatString(name, sizeof name, "%" PRIu64, index);
    }
    marks_push(gui, name);
}

void reed_gui_pop_scope(ReedGui *gui) {
    marks_pop(gui);
    ImGui::PopID();
}

ReedRect reed_gui_room(ReedGui *) {
    ImVec2 corner = ImGui::GetCursorScreenPos();
    return from_native({corner, corner + ImGui::GetContentRegionAvail()});
}

void reed_gui_move_to(ReedGui *, ReedVec2 position) {
    ImGuiWindow *window = ImGui::GetCurrentWindow();
    window->DC.CursorPos = native(position);
    window->DC.IsSameLine = false;
    window->DC.CurrLineSize.y = 0;
}

void reed_gui_same_line(ReedGui *) {
    ImGui::SameLine();
}

void reed_gui_align_right(ReedGui *gui, float width) {
    ImGui::SameLine();
    ReedRect room = reed_gui_room(gui);
    ImGui::GetCurrentWindow()->DC.CursorPos.x = floorf(room.x + room.width - width);
}

void reed_gui_set_width(ReedGui *, float width) {
    ImGui::SetNextItemWidth(width);
}

void reed_gui_space(ReedGui *, float width, float height) {
    ImGui::Dummy({width, height});
}

void reed_gui_separator(ReedGui *gui) {
    ReedRect rect = item_place_row(0, 2 * REED_GUI_GAP + 1);
    reed_gui_draw_rect(gui, {rect.x, rect.y + REED_GUI_GAP, rect.width, 1}, REED_GUI_LINE, 0, 0);
}

void reed_gui_indent(ReedGui *, float width) {
    if (width != 0) {
        ImGui::Indent(width);
    }
}

void reed_gui_begin_disabled(ReedGui *, bool is_disabled) {
    ImGui::BeginDisabled(is_disabled);
}

void reed_gui_end_disabled(ReedGui *) {
    ImGui::EndDisabled();
}

ReedGuiRows reed_gui_begin_rows(ReedGui *gui, uint32_t count, float height) {
    ImVec2 origin = ImGui::GetCursorScreenPos();
    ReedRect clip = region_clip();
    double above = floor((clip.y - origin.y) / height);
    double through = ceil((clip.y + clip.height - origin.y) / height);

    ReedGuiRows rows = {};
    rows.first = static_cast<uint32_t>(ImClamp<double>(above, 0, count));
    rows.end = static_cast<uint32_t>(ImClamp<double>(through, rows.first, count));
    rows.count = count;
    rows.height = height;
    rows.origin = {origin.x, origin.y};
    reed_gui_move_to(gui, {origin.x, origin.y + static_cast<float>(rows.first) * height});
    return rows;
}

void reed_gui_end_rows(ReedGui *gui, const ReedGuiRows *rows) {
    float bottom = rows->origin.y + static_cast<float>(rows->count) * rows->height;
    reed_gui_move_to(gui, {rows->origin.x, bottom});
    item_place_row(0, 0);
}

void reed_gui_reveal_row(ReedGui *gui, const ReedGuiRows *rows, uint32_t index) {
    ImRect seen = ImGui::GetCurrentWindow()->InnerRect;
    float top = rows->origin.y + static_cast<float>(index) * rows->height;
    if (top < seen.Min.y) {
        reed_gui_scroll(gui, top - seen.Min.y);
    } else if (top + rows->height > seen.Max.y) {
        reed_gui_scroll(gui, top + rows->height - seen.Max.y);
    }
}

void reed_gui_scroll(ReedGui *gui, float distance) {
    ImGui::SetScrollY(ImMax(ImGui::GetScrollY() + distance, 0.0f));
    reed_gui_request_frame(gui, 0);
}

bool reed_gui_begin_table(ReedGui *gui, const char *id, const ReedGuiColumn *columns,
                          uint32_t count) {
    ImGuiTableFlags flags = ImGuiTableFlags_NoSavedSettings | ImGuiTableFlags_SizingStretchSame;
    if (!ImGui::BeginTableEx("table", item_id(id), static_cast<int>(count), flags)) {
        return false;
    }

    for (uint32_t i = 0; i < count; i++) {
        const ReedGuiColumn &column = columns[i];
        if (column.width > 0) {
            ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, column.width);
        } else {
            ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch,
                                    column.weight > 0 ? column.weight : 1);
        }
    }

    for (uint32_t i = 0; i < count && columns[0].title; i++) {
        ImGui::TableNextColumn();
        reed_gui_label(gui, columns[i].title, REED_GUI_DIM);
    }
    return true;
}

void reed_gui_next_cell(ReedGui *) {
    ImGui::TableNextColumn();
}

void reed_gui_end_table(ReedGui *) {
    ImGui::EndTable();
}
