/// Full-screen effects: users' shaders that run for every pixel of a camera's picture.
#pragma once

#include <reed/render_changes.h>
#include <reed/shader.h>

/// The most that run at once.
#define REED_EFFECT_LIMIT 32

/// What an effect works on.
REED_ENUM()
typedef enum ReedEffectStage {
    REED_EFFECT_PICTURE, ///< The finished colours, from 0 to 1, before the UI is drawn.
    REED_EFFECT_LIGHT,   ///< Light of any brightness, before anti-aliasing, bloom and grading.
} ReedEffectStage;

/// Runs a shader's `effect` function for every pixel: of its entity's camera if that has one, and
/// otherwise of all.
REED_COMPONENT(.icon = REED_ICON_IMAGE, .icon_color = 0xc3a6f0, .icon_order = 170)
typedef struct ReedScreenEffect {
    /// A file with `fn effect(pixel: Pixel) -> vec3f`.
    ReedName shader REED_FIELD(.asset = "shader");
    ReedEffectStage stage;
    /// Within a stage, the lesser runs first.
    int32_t order;
    /// Values for the shader's parameters. Those of the entity's `appearance` win over them.
    ReedList parameters REED_FIELD(.of = ReedShaderArgument, .keyed = true, .changing = true);
    /// Images for the shader's textures.
    ReedList textures REED_FIELD(.of = ReedShaderImage, .keyed = true);
} ReedScreenEffect;

typedef struct ReedRenderEffect {
    const ReedShaderData *shader;
    ReedEffectStage stage;
    uint32_t camera; ///< The `owner` of the one that it runs for; zero for all.
    ReedVec4 values[REED_SHADER_VALUE_LIMIT];
    const ReedTextureData *textures[REED_SHADER_TEXTURE_LIMIT]; ///< Null is white.
} ReedRenderEffect;

/// Replaces the effects. They run in this order, and are valid until the list has been applied.
REED_API void reed_changes_set_effects(ReedRenderChanges *changes, const ReedRenderEffect *effects,
                                       uint32_t count);
