/// What the C++ files share.
#pragma once

#include <math.h>

extern "C" {
#include "../internal.h"

#include <reed/hash.h>
#include <reed/log.h>
}

#define IMGUI_DEFINE_MATH_OPERATORS
#include <imgui.h>
#include <imgui_internal.h>

inline ImVec2 native(ReedVec2 point) {
    return {point.x, point.y};
}

inline ImRect native(ReedRect rect) {
    return {rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
}

inline ReedRect from_native(const ImRect &rect) {
    return {rect.Min.x, rect.Min.y, rect.GetWidth(), rect.GetHeight()};
}

inline ImVec4 native_color(ReedGuiColor color) {
    return ImGui::ColorConvertU32ToFloat4(__builtin_bswap32(color));
}

/// A handle's generation is never zero, so neither is its id.
inline ImTextureID texture_id(ReedTexture texture) {
    return static_cast<ImTextureID>(texture.generation) << 32 | texture.index;
}

inline ReedTexture texture_of(ImTextureID id) {
    return {static_cast<uint32_t>(id), static_cast<uint32_t>(id >> 32)};
}
