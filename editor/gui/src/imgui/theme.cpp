#include "shim.h"

void imgui_apply_theme() {
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = {REED_GUI_GAP, REED_GUI_GAP};
    style.WindowMinSize = {1, 1};
    style.WindowBorderSize = style.ChildBorderSize = 0;
    style.PopupRounding = ROUNDING + 2;
    style.FramePadding = {FIELD_PADDING, 3};
    style.FrameRounding = style.GrabRounding = ROUNDING;
    style.ItemSpacing = style.ItemInnerSpacing = {REED_GUI_GAP, REED_GUI_GAP};
    style.CellPadding = {REED_GUI_GAP, 1};
    style.ScrollbarSize = 11;
    style.GrabMinSize = 24;
    style.DisabledAlpha = 0.4f;

    // Only glyphs, icons and images are textured, and the shader snaps those to whole pixels.
    style.AntiAliasedLinesUseTex = false;

    static const struct {
        ImGuiCol use;
        ReedGuiColor color;
    } colors[] = {
        {ImGuiCol_Text, REED_GUI_TEXT},
        {ImGuiCol_TextDisabled, REED_GUI_FAINT},
        {ImGuiCol_TextSelectedBg, 0x3a78ada0u},
        {ImGuiCol_InputTextCursor, REED_GUI_TEXT},
        {ImGuiCol_PopupBg, POPUP_COLOR},
        {ImGuiCol_Border, 0x464c57ffu},
        {ImGuiCol_FrameBg, REED_GUI_WELL},
        {ImGuiCol_FrameBgHovered, REED_GUI_WELL},
        {ImGuiCol_FrameBgActive, REED_GUI_WELL},
        {ImGuiCol_ScrollbarBg, 0},
        {ImGuiCol_ScrollbarGrab, 0x464c57ffu},
        {ImGuiCol_ScrollbarGrabHovered, REED_GUI_FAINT},
        {ImGuiCol_ScrollbarGrabActive, REED_GUI_DIM},
        {ImGuiCol_Header, REED_GUI_SELECTED},
        {ImGuiCol_HeaderHovered, REED_GUI_SELECTED},
        {ImGuiCol_HeaderActive, REED_GUI_SELECTED},
        {ImGuiCol_Separator, REED_GUI_LINE},
        {ImGuiCol_NavCursor, 0},
        {ImGuiCol_ModalWindowDimBg, 0x00000070u},
    };
    for (const auto &entry : colors) {
        style.Colors[entry.use] = native_color(entry.color);
    }
}

static ImFont *add_font(const ReedBytes &file, float size, bool is_fallback) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.MergeMode = is_fallback;
    config.Flags = ImFontFlags_NoLoadError;
    config.GlyphOffset.y = -1;

    // Light text on a dark ground looks thin when it is blended in sRGB.
    config.RasterizerMultiply = 1.2f;
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(file.data, static_cast<int>(file.size), size,
                                                      &config);
}

bool imgui_add_fonts(ReedGui *gui) {
    // A size is the height of a line.
    static const struct {
        FontFile file;
        float size;
    } fonts[FONT_COUNT] = {{FONT_FILE_REGULAR, 18},
                           {FONT_FILE_BOLD, 18},
                           {FONT_FILE_REGULAR, 16},
                           {FONT_FILE_BOLD, 22},
                           {FONT_FILE_CODE, 16}};

    for (size_t i = 0; i < FONT_COUNT; i++) {
        gui->fonts[i] = add_font(gui->font_files[fonts[i].file], fonts[i].size, false);
        if (!gui->fonts[i]) {
            return false;
        }

        for (size_t file = FONT_FILE_FALLBACKS; file < FONT_FILE_COUNT; file++) {
            if (gui->font_files[file].data) {
                add_font(gui->font_files[file], fonts[i].size, true);
            }
        }
    }
    ImGui::GetStyle().FontSizeBase = fonts[REED_GUI_FONT_BODY].size;
    return true;
}

void reed_gui_push_font(ReedGui *gui, ReedGuiFont font) {
    ImGui::PushFont(gui->fonts[font], gui->fonts[font]->LegacySize);
}

void reed_gui_pop_font(ReedGui *) {
    ImGui::PopFont();
}
