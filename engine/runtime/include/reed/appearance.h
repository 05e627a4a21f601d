/// The components that change how single entities, and patches of the world, look. For an entity
/// that has no `appearance`, the functions change nothing and give false.
#pragma once

#include <reed/reflect_function.h>
#include <reed/render_changes.h>
#include <reed/runtime.reflect.h>
#include <reed/world.h>

/// What reed_appearance_set has set.
typedef struct ReedLiveArguments {
    uint32_t count;
    ReedShaderArgument items[REED_APPEARANCE_VALUE_LIMIT];
} ReedLiveArguments;

/// Values of its entity's own, for its mesh, decal or layer of instances. Like meshes are drawn
/// together whatever these are.
REED_COMPONENT(.icon = REED_ICON_MATERIAL, .icon_color = 0xf0a674, .icon_order = 160)
typedef struct ReedAppearance {
    /// How far it is covered by `flash_color`, which no light changes.
    float flash REED_FIELD(.min = 0, .max = 1);
    /// Its alpha is not used.
    ReedColor flash_color REED_FIELD(.min = 0, .max = 1);
    /// Values for the parameters of its shaders, in place of its materials'.
    ReedList parameters REED_FIELD(.of = ReedShaderArgument, .keyed = true, .changing = true);

    ReedLiveArguments live REED_FIELD(.hidden = true);
} ReedAppearance;

/// Gives a parameter of the entity's shaders a value, which wins over that in `parameters`.
REED_METHOD(.name = "appearance.set")
REED_API bool reed_appearance_set(ReedWorld *world, ReedEntity entity, ReedName name,
                                  ReedShaderValue value, ReedError *error);

/// The value that the entity has of its own for a parameter, if any.
REED_METHOD(.name = "appearance.get")
REED_API bool reed_appearance_get(ReedWorld *world, ReedEntity entity, ReedName name,
                                  ReedShaderValue *value);

/// Undoes `set` for a parameter.
REED_METHOD(.name = "appearance.reset")
REED_API void reed_appearance_reset(ReedWorld *world, ReedEntity entity, ReedName name);

/// Fills `arguments` with all that it has, from both sources. False when that is too many.
REED_API bool reed_appearance_gather(const ReedAppearance *appearance,
                                     ReedLiveArguments *arguments);

/// Projects a material down its entity's -Y, onto whatever opaque surface is within a box.
REED_COMPONENT(.icon = REED_ICON_IMAGE, .icon_color = 0x8ccf9f, .icon_order = 70)
typedef struct ReedDecal {
    /// The alpha of its base colour says where it shows.
    ReedName material REED_FIELD(.asset = "material");
    /// Of the box, in metres. The top of the material's maps is towards -Z.
    ReedVec3 size REED_FIELD(.initial = {1, 0.5f, 1}, .min = 0, .max = 1e6);
    /// Multiplies the material's base colour, and its alpha.
    ReedColor color REED_FIELD(.min = 0, .max = 1);
    /// Degrees by which a surface may slope away from it before it has faded out.
    float steepest REED_FIELD(.initial = 75, .min = 1, .max = 180);
    /// Where decals overlap, the greater is on top.
    int32_t order;
} ReedDecal;
