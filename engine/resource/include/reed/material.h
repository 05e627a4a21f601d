/// Material files, `*.material.json`, which a mesh can use in place of its model's own materials.
#pragma once

#include <reed/asset_type.h>

#define REED_MATERIAL_FORMAT 1

/// What a surface's alpha does.
REED_ENUM()
typedef enum ReedTransparency {
    REED_TRANSPARENCY_OPAQUE, ///< Nothing.
    REED_TRANSPARENCY_CUTOUT, ///< The surface has holes where its alpha is below the cutoff.
    REED_TRANSPARENCY_BLEND,  ///< What is behind shows through.
} ReedTransparency;

/// How a surface looks, in glTF's metallic-roughness model.
REED_STRUCT()
typedef struct ReedMaterial {
    /// The version of the file's format.
    uint32_t format REED_FIELD(.initial = REED_MATERIAL_FORMAT, .min = 1);
    /// The colour of the surface, and its alpha.
    ReedColor base_color REED_FIELD(.min = 0, .max = 1);
    /// An sRGB image that multiplies the base colour.
    ReedName base_color_map REED_FIELD(.asset = "texture");
    /// 0 for most things, and 1 for bare metal.
    float metallic REED_FIELD(.min = 0, .max = 1);
    /// 0 is a mirror, and 1 is matte.
    float roughness REED_FIELD(.initial = 0.5, .min = 0, .max = 1);
    /// An image whose blue multiplies `metallic`, and whose green multiplies `roughness`.
    ReedName metallic_roughness_map REED_FIELD(.asset = "texture");
    /// An image of normals, with green pointing up as in OpenGL.
    ReedName normal_map REED_FIELD(.asset = "texture");
    /// Multiplies the slopes of the normal map.
    float normal_strength REED_FIELD(.initial = 1, .min = -16, .max = 16);
    /// An image whose red multiplies the light from the sky.
    ReedName occlusion_map REED_FIELD(.asset = "texture");
    /// How much of the occlusion map shows.
    float occlusion_strength REED_FIELD(.initial = 1, .min = 0, .max = 1);
    /// The light that the surface gives off. It lights other things only through probes.
    ReedColor emissive REED_FIELD(.initial = {0, 0, 0, 1}, .min = 0, .max = 1);
    /// Multiplies the emissive colour; above 1 it is brighter than white.
    float emissive_strength REED_FIELD(.initial = 1, .min = 0, .max = 1e4);
    /// An sRGB image that multiplies the emissive colour.
    ReedName emissive_map REED_FIELD(.asset = "texture");
    /// How many times the maps repeat across the mesh's texture coordinates, and down them.
    ReedVec2 tiling REED_FIELD(.initial = {1, 1}, .min = -1e6, .max = 1e6);
    /// Added to the texture coordinates after tiling; 1 is a whole image.
    ReedVec2 offset REED_FIELD(.min = -1e6, .max = 1e6);
    /// What the base colour's alpha does.
    ReedTransparency alpha_mode;
    /// The least alpha that a cut-out keeps.
    float alpha_cutoff REED_FIELD(.initial = 0.5, .min = 0, .max = 1);
    /// Draws the backs of faces too.
    bool two_sided;
    /// Shows the base colour as it is, whatever the light.
    bool unlit;
} ReedMaterial;

/// Its data is a ReedMaterial. A map whose file is missing is an error, and is left out.
REED_API extern const ReedAssetType reed_material_asset_type;

/// The path of one of its maps, and the kind of asset to load that as.
REED_API ReedName reed_material_map(const ReedMaterial *material, ReedMapKind map);
REED_API ReedAssetKind reed_material_map_kind(ReedMapKind map);

/// The material as the renderer takes it. A map whose texture is null is left out.
REED_API ReedMaterialData reed_material_cook(const ReedMaterial *material,
                                             const ReedTextureData *const textures[REED_MAP_COUNT]);
