#include "shim.h"

/// Longer than any line that fits a window, so that a huge one is never measured.
constexpr size_t LINE_BYTE_LIMIT = 4096;
constexpr float ICON_PIXEL_LIMIT = 512;

/// Fades with the widgets around it, when they are disabled.
static ImU32 ink(ReedGuiColor color) {
    return ImGui::GetColorU32(__builtin_bswap32(color));
}

static ImDrawList *canvas() {
    return ImGui::GetWindowDrawList();
}

static ImVec2 snap(const ReedGui *gui, ImVec2 point) {
    return ImVec2(roundf(point.x * gui->scale), roundf(point.y * gui->scale)) / gui->scale;
}

void reed_gui_draw_line(ReedGui *gui, ReedVec2 from, ReedVec2 to, ReedGuiColor color,
                        float thickness) {
    const ReedVec2 points[] = {from, to};
    reed_gui_draw_path(gui, points, 2, false, color, thickness);
}

void reed_gui_draw_path(ReedGui *, const ReedVec2 *points, uint32_t count, bool is_closed,
                        ReedGuiColor color, float thickness) {
    for (uint32_t i = 0; i < count; i++) {
        canvas()->PathLineTo(native(points[i]));
    }
    canvas()->PathStroke(ink(color), thickness, is_closed ? ImDrawFlags_Closed : ImDrawFlags_None);
}

void reed_gui_draw_polygon(ReedGui *, const ReedVec2 *points, uint32_t count, ReedGuiColor color) {
    float area = 0;
    for (uint32_t i = 0; i < count; i++) {
        ReedVec2 next = points[(i + 1) % count];
        area += points[i].x * next.y - next.x * points[i].y;
    }

    // Edges are smoothed outwards only when they run clockwise.
    for (uint32_t i = 0; i < count; i++) {
        canvas()->PathLineTo(native(points[area >= 0 ? i : count - 1 - i]));
    }
    canvas()->PathFillConvex(ink(color));
}

void reed_gui_draw_rect(ReedGui *gui, ReedRect rect, ReedGuiColor color, float rounding,
                        float thickness) {
    ImVec2 min = snap(gui, native(rect).Min);
    ImVec2 max = snap(gui, native(rect).Max);
    if (thickness > 0) {
        canvas()->AddRect(min, max, ink(color), rounding, thickness);
    } else {
        canvas()->AddRectFilled(min, max, ink(color), rounding);
    }
}

void reed_gui_draw_circle(ReedGui *, ReedVec2 center, float radius, ReedGuiColor color,
                          float thickness) {
    if (thickness > 0) {
        canvas()->AddCircle(native(center), radius, ink(color), 0, thickness);
    } else {
        canvas()->AddCircleFilled(native(center), radius, ink(color));
    }
}

void reed_gui_draw_text(ReedGui *, ReedVec2 position, const char *text, ReedGuiColor color) {
    if (text) {
        canvas()->AddText(native(position), ink(color), text);
    }
}

void reed_gui_draw_text_in(ReedGui *, ReedRect rect, const char *text, ReedGuiColor color,
                           float alignment) {
    if (!text || rect.width <= 0) {
        return;
    }

    const char *end = text;
    while (*end && *end != '\n' && end < text + LINE_BYTE_LIMIT) {
        end++;
    }

    ImFont *font = ImGui::GetFont();
    float size = ImGui::GetFontSize();
    const char *fitting = end;
    float width = font->CalcTextSizeA(size, rect.width + 1, 0, text, end, &fitting).x;
    ImVec2 position = {rect.x, rect.y + floorf((rect.height - size) / 2)};
    if (fitting == end) {
        position.x += ImMax(rect.width - width, 0.0f) * alignment;
        canvas()->AddText(position, ink(color), text, end);
        return;
    }

    const char *ellipsis = "\u2026";
    float room = rect.width - ImGui::CalcTextSize(ellipsis).x;
    width = font->CalcTextSizeA(size, ImMax(room, 0.0f), 0, text, end, &fitting).x;
    if (fitting > text) {
        canvas()->AddText(position, ink(color), text, fitting);
        canvas()->AddText(position + ImVec2(width, 0), ink(color), ellipsis);
    }
}

ReedVec2 reed_gui_measure_text(ReedGui *, const char *text) {
    ImVec2 size = ImGui::CalcTextSize(text ? text : "");
    return {size.x, size.y};
}

static bool find_icon(ReedGui *gui, ReedIcon icon, int pixels, ImFontAtlasRect *place) {
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    uint64_t key = reed_hash_bytes(icon, strlen(icon), static_cast<uint64_t>(pixels));
    uint64_t known = reed_map_get(&gui->icons, key);
    if (known && atlas->GetCustomRect(static_cast<ImFontAtlasRectId>(known - 1), place)) {
        return true;
    }

    ImFontAtlasRectId id = atlas->AddCustomRect(pixels, pixels, place);
    if (id == ImFontAtlasRectId_Invalid) {
        return false;
    }

    reed_map_set(&gui->icons, key, static_cast<uint64_t>(id) + 1);
    icon_rasterize(icon, static_cast<uint32_t>(pixels),
                   static_cast<uint8_t *>(atlas->TexData->GetPixelsAt(place->x, place->y)),
                   static_cast<size_t>(atlas->TexData->GetPitch()));
    return true;
}

void reed_gui_draw_icon(ReedGui *gui, ReedVec2 center, float size, ReedIcon icon,
                        ReedGuiColor color) {
    float pixels = ImClamp(roundf(size * gui->scale), 1.0f, ICON_PIXEL_LIMIT);
    ImFontAtlasRect place;
    if (!icon || !find_icon(gui, icon, static_cast<int>(pixels), &place)) {
        return;
    }

    ImVec2 extent = ImVec2(pixels, pixels) / gui->scale;
    ImVec2 corner = snap(gui, native(center) - extent / 2);
    canvas()->AddImage(ImGui::GetIO().Fonts->TexRef, corner, corner + extent, place.uv0, place.uv1,
                       ink(color));
}

void reed_gui_draw_image(ReedGui *gui, ReedRect rect, ReedTexture texture) {
    if (texture.generation) {
        ImVec2 corner = snap(gui, native(rect).Min);
        canvas()->AddImage(texture_id(texture), corner, corner + snap(gui, native(rect).GetSize()));
    }
}

void reed_gui_push_clip(ReedGui *, ReedRect rect) {
    ImGui::PushClipRect(native(rect).Min, native(rect).Max, true);
}

void reed_gui_pop_clip(ReedGui *) {
    ImGui::PopClipRect();
}

void reed_gui_highlight(ReedGui *, ReedRect rect) {
    ImDrawList *top = ImGui::GetForegroundDrawList();
    ImRect box = native(rect);
    top->AddRectFilled(box.Min, box.Max, ink(reed_gui_fade(REED_GUI_ACCENT, 0.2f)), ROUNDING);
    top->AddRect(box.Min, box.Max, ink(REED_GUI_ACCENT), ROUNDING, 2.0f);
}
