// Fills the part of a surface that glTF's extensions describe. programs.c defines HAS_LOBE_MAPS and
// TRANSMITS.
#include "extension.wgsl"

const MAP_SPECULAR = 0u;
const MAP_SPECULAR_COLOR = 1u;
const MAP_CLEAR_COAT = 2u;
const MAP_CLEAR_COAT_ROUGHNESS = 3u;
const MAP_CLEAR_COAT_NORMAL = 4u;
const MAP_SHEEN = 5u;
const MAP_SHEEN_ROUGHNESS = 6u;
const MAP_ANISOTROPY = 7u;
const MAP_TRANSMISSION = 8u;
const MAP_THICKNESS = 9u;

@group(3) @binding(4) var lobe_sampler: sampler;
@group(3) @binding(5) var specular_map: texture_2d<f32>;
@group(3) @binding(6) var specular_color_map: texture_2d<f32>;
@group(3) @binding(7) var clear_coat_map: texture_2d<f32>;
@group(3) @binding(8) var clear_coat_roughness_map: texture_2d<f32>;
@group(3) @binding(9) var clear_coat_normal_map: texture_2d<f32>;
@group(3) @binding(10) var sheen_map: texture_2d<f32>;
@group(3) @binding(11) var sheen_roughness_map: texture_2d<f32>;
@group(3) @binding(12) var anisotropy_map: texture_2d<f32>;
@group(3) @binding(13) var transmission_map: texture_2d<f32>;
@group(3) @binding(14) var thickness_map: texture_2d<f32>;

// The opaque scene, each a quarter as wide as the one before; a single texel where there is none.
@group(3) @binding(19) var backdrop_0: texture_2d<f32>;
@group(3) @binding(20) var backdrop_1: texture_2d<f32>;
@group(3) @binding(21) var backdrop_2: texture_2d<f32>;
@group(3) @binding(22) var backdrop_3: texture_2d<f32>;

fn has_lobe_map(map: u32) -> bool {
    return HAS_LOBE_MAPS && (extension.maps & (1u << map)) != 0u;
}

// White where there is no such map.
fn lobe_texel(map: u32, image: texture_2d<f32>, uvs: vec4f) -> vec4f {
    if has_lobe_map(map) {
        return textureSample(image, lobe_sampler, map_uv(extension.transforms[map], uvs));
    }
    return vec4f(1.0);
}

fn add_anisotropy(plain: Surface, in: Fragment) -> Surface {
    let texel = lobe_texel(MAP_ANISOTROPY, anisotropy_map, in.uvs);
    let given = select(vec2f(1.0, 0.0), texel.xy * 2.0 - 1.0, has_lobe_map(MAP_ANISOTROPY));
    let turn = vec2f(cos(extension.anisotropy_angle), sin(extension.anisotropy_angle));
    let turned = mat2x2f(turn.x, turn.y, -turn.y, turn.x) * given;

    var surface = plain;
    surface.anisotropy = extension.anisotropy * texel.b;
    surface.anisotropy_direction = in.tangent.xyz * turned.x + cross(in.normal, in.tangent.xyz) * in.tangent.w * turned.y;
    return surface;
}

fn add_lobes(plain: Surface, in: Fragment, is_front: bool) -> Surface {
    var surface = add_anisotropy(plain, in);
    surface.specular = extension.specular * lobe_texel(MAP_SPECULAR, specular_map, in.uvs).a;
    surface.specular_color = extension.specular_color * lobe_texel(MAP_SPECULAR_COLOR, specular_color_map, in.uvs).rgb;
    surface.ior = extension.ior;

    surface.clear_coat = extension.clear_coat * lobe_texel(MAP_CLEAR_COAT, clear_coat_map, in.uvs).r;
    surface.clear_coat_roughness =
        extension.clear_coat_roughness * lobe_texel(MAP_CLEAR_COAT_ROUGHNESS, clear_coat_roughness_map, in.uvs).g;
    surface.clear_coat_normal = surface.face_normal;
    if has_lobe_map(MAP_CLEAR_COAT_NORMAL) {
        let texel = lobe_texel(MAP_CLEAR_COAT_NORMAL, clear_coat_normal_map, in.uvs);
        let normal = mapped_normal(in.normal, in.tangent, texel, extension.clear_coat_normal_scale);
        surface.clear_coat_normal = normal * select(-1.0, 1.0, is_front);
    }

    surface.sheen = extension.sheen * lobe_texel(MAP_SHEEN, sheen_map, in.uvs).rgb;
    surface.sheen_roughness = extension.sheen_roughness * lobe_texel(MAP_SHEEN_ROUGHNESS, sheen_roughness_map, in.uvs).a;

    if TRANSMITS {
        surface.transmission = extension.transmission * lobe_texel(MAP_TRANSMISSION, transmission_map, in.uvs).r;
        surface.thickness = extension.thickness * lobe_texel(MAP_THICKNESS, thickness_map, in.uvs).g * in.origin_and_scale.w;
        surface.absorption = extension.absorption;
    }
    return surface;
}

// `blur` is the width of the picture that is averaged, in pixels.
fn blurred_backdrop(uv: vec2f, blur: f32) -> vec3f {
    let level = clamp(log2(max(blur, 1.0)) / 2.0, 0.0, 3.0);
    let shares = saturate(1.0 - abs(vec4f(0.0, 1.0, 2.0, 3.0) - level));
    return textureSampleLevel(backdrop_0, clamped, uv, 0.0).rgb * shares.x
        + textureSampleLevel(backdrop_1, clamped, uv, 0.0).rgb * shares.y
        + textureSampleLevel(backdrop_2, clamped, uv, 0.0).rgb * shares.z
        + textureSampleLevel(backdrop_3, clamped, uv, 0.0).rgb * shares.w;
}

// The backdrop where the refracted ray leaves the volume. Past the edge of the picture it is unknown.
fn light_behind(surface: Surface, point: vec3f) -> vec4f {
    let ahead = select(normalize(point), view.forward, view.is_orthographic != 0u);
    let exit = point + refract(ahead, normalize(surface.normal), 1.0 / surface.ior) * surface.thickness;
    let clip = view.to_clip * vec4f(exit, 1.0);
    let across = clip.xy / max(clip.w, 1e-6);

    let blur = 0.25 * view.size.y * square(transmitted_roughness(surface.roughness, surface.ior));
    let is_known = saturate((1.2 - max(abs(across.x), abs(across.y))) * 5.0) * f32(textureDimensions(backdrop_0).x > 1u);
    return vec4f(blurred_backdrop(across * vec2f(0.5, -0.5) + 0.5, blur) / view.exposure, is_known);
}

// A material that transmits is drawn among the blended ones, whatever its alpha is meant to do.
fn finish_lobes(lobed: Surface, in: Fragment) -> Surface {
    var surface = lobed;
    if TRANSMITS {
        surface.behind = light_behind(surface, in.point);
        surface.alpha = select(surface.alpha, step(material.alpha_cutoff, surface.alpha), material.is_blended == 0u);
    }
    return surface;
}
