// The one function that a modifier's Lua state has, by which candidates go in and come out.
#pragma once

#include <reed/brush_extension.h>

/// Used by the brush itself, around a modifier in Lua: gives the modifier and its candidates, and
/// leaves those in `kept` in their place.
REED_FUNCTION(.name = "editor.brush._exchange")
bool lua_modifier_exchange(ReedEditor *editor,
                           const ReedBrushCandidates *kept REED_PARAMETER(.of = ReedBrushCandidate),
                           ReedBrushModifier *modifier,
                           ReedBrushCandidates *candidates REED_PARAMETER(.of = ReedBrushCandidate),
                           ReedError *error);
