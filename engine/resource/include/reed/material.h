/// Material files, `*.material.json`, which a mesh can use in place of its model's own materials.
#pragma once

#include <reed/alpha_mode.h>
#include <reed/shader.h>

#define REED_MATERIAL_FORMAT 1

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
    ReedAlphaMode alpha_mode;
    /// The least alpha that a cut-out keeps.
    float alpha_cutoff REED_FIELD(.initial = 0.5, .min = 0, .max = 1);
    /// Draws the backs of faces too.
    bool two_sided;
    /// Shows the base colour as it is, whatever the light.
    bool unlit;

    /// A WGSL file that moves the vertices, or changes the surface.
    ReedName shader REED_FIELD(.asset = "shader", .heading = "Shader");
    /// Uses the shader alone, and leaves all else as the model's own material has it.
    bool shader_only;
    /// Values for the shader's parameters, by name.
    ReedList parameters REED_FIELD(.of = ReedShaderArgument, .keyed = true);
    /// Images for the shader's textures, by name.
    ReedList textures REED_FIELD(.of = ReedShaderImage, .keyed = true);

    /// How much what is not metal reflects, from nothing to what `ior` gives.
    float specular REED_FIELD(.initial = 1, .min = 0, .max = 1, .heading = "Reflection");
    /// An image whose alpha multiplies `specular`.
    ReedName specular_map REED_FIELD(.asset = "texture");
    /// Tints what is reflected head on.
    ReedColor specular_color REED_FIELD(.min = 0, .max = 100);
    /// An sRGB image that multiplies `specular_color`.
    ReedName specular_color_map REED_FIELD(.asset = "texture");
    /// The index of refraction: 1.33 for water, 1.5 for glass and 2.42 for diamond.
    float ior REED_FIELD(.initial = 1.5, .min = 1, .max = 100);
    /// How far highlights stretch, as on brushed metal.
    float anisotropy REED_FIELD(.min = 0, .max = 1);
    /// Degrees from the tangent to the direction in which they stretch.
    float anisotropy_angle REED_FIELD(.min = -360, .max = 360);
    /// An image whose red and green are that direction, and whose blue multiplies `anisotropy`.
    ReedName anisotropy_map REED_FIELD(.asset = "texture");

    /// A layer of varnish over the rest.
    float clear_coat REED_FIELD(.min = 0, .max = 1, .heading = "Clear Coat");
    /// An image whose red multiplies `clear_coat`.
    ReedName clear_coat_map REED_FIELD(.asset = "texture");
    /// The roughness of the varnish.
    float clear_coat_roughness REED_FIELD(.min = 0, .max = 1);
    /// An image whose green multiplies `clear_coat_roughness`.
    ReedName clear_coat_roughness_map REED_FIELD(.asset = "texture");
    /// Normals for the varnish, which is otherwise smooth.
    ReedName clear_coat_normal_map REED_FIELD(.asset = "texture");
    /// Multiplies the slopes of that map.
    float clear_coat_normal_strength REED_FIELD(.initial = 1, .min = -16, .max = 16);

    /// The colour of the glow at the edges of cloth.
    ReedColor sheen REED_FIELD(.initial = {0, 0, 0, 1}, .min = 0, .max = 1, .heading = "Sheen");
    /// An sRGB image that multiplies `sheen`.
    ReedName sheen_map REED_FIELD(.asset = "texture");
    /// How far that glow spreads from the edges.
    float sheen_roughness REED_FIELD(.initial = 0.5, .min = 0, .max = 1);
    /// An image whose alpha multiplies `sheen_roughness`.
    ReedName sheen_roughness_map REED_FIELD(.asset = "texture");

    /// How much of the light goes through, tinted by the base colour, as in glass.
    float transmission REED_FIELD(.min = 0, .max = 1, .heading = "Transmission");
    /// An image whose red multiplies `transmission`.
    ReedName transmission_map REED_FIELD(.asset = "texture");
    /// How far light travels inside, in the mesh's units. 0 is a thin wall, which bends nothing.
    float thickness REED_FIELD(.min = 0, .max = 1e6);
    /// An image whose green multiplies `thickness`.
    ReedName thickness_map REED_FIELD(.asset = "texture");
    /// What white light turns into over `attenuation_distance` inside.
    ReedColor attenuation_color REED_FIELD(.min = 0, .max = 1);
    /// In metres.
    float attenuation_distance REED_FIELD(.initial = 1, .min = 1e-6, .max = 1e6);
} ReedMaterial;

/// Its data is a ReedMaterial. A map whose file is missing is an error, and is left out.
REED_API extern const ReedAssetType reed_material_asset_type;

/// The path of one of its maps, and the kind of asset to load that as. `shader` is its own, or
/// null.
REED_API ReedName reed_material_map(const ReedMaterial *material, const ReedShaderData *shader,
                                    ReedMapKind map);
REED_API ReedAssetKind reed_material_map_kind(const ReedShaderData *shader, ReedMapKind map);

/// A material file as the renderer takes it. It owns none of what it points to.
typedef struct ReedCookedMaterial {
    ReedMaterialData data;
    const ReedTextureData *textures[REED_MAP_COUNT];
    const ReedShaderData *shader; ///< Null for none.
    ReedVec4 values[REED_SHADER_VALUE_LIMIT];
} ReedCookedMaterial;

/// A map whose texture is null is left out. With no `shader`, one that names a shader is magenta.
REED_API void reed_material_cook(const ReedMaterial *material, const ReedShaderData *shader,
                                 const ReedTextureData *const textures[REED_MAP_COUNT],
                                 ReedCookedMaterial *cooked);

/// Plain magenta, for what cannot be loaded.
REED_API ReedMaterial reed_material_placeholder(void);
