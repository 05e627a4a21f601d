// What shading needs to know about a point, and how the G-buffer holds it.
#include "math.wgsl"

struct Surface {
    base_color: vec3f,
    alpha: f32,
    normal: vec3f,
    face_normal: vec3f, // Without the normal map.
    emissive: vec3f,
    metallic: f32,
    roughness: f32,
    occlusion: f32,

    // The G-buffer does not hold the rest. lobes.wgsl fills it, and lobed_response.wgsl reads it.
    specular: f32,
    specular_color: vec3f,
    ior: f32,
    clear_coat: f32,
    clear_coat_roughness: f32,
    clear_coat_normal: vec3f,
    sheen: vec3f,
    sheen_roughness: f32,
    anisotropy: f32,
    anisotropy_direction: vec3f,
    transmission: f32,
    thickness: f32, // In metres.
    absorption: vec3f, // For each metre inside.
    behind: vec4f, // The light that comes through from the opaque scene, and how far that is known.
}

// Opaque and matte.
fn surface_plain(color: vec3f, normal: vec3f) -> Surface {
    var surface: Surface;
    surface.base_color = color;
    surface.alpha = 1.0;
    surface.normal = normal;
    surface.face_normal = normal;
    surface.roughness = 1.0;
    surface.occlusion = 1.0;
    return surface;
}

// Light goes straight through a surface whose index of refraction is one, however rough that is.
fn transmitted_roughness(roughness: f32, ior: f32) -> f32 {
    return roughness * saturate(2.0 * ior - 2.0);
}

// A black metal reflects nothing, so all that is seen of it is what it emits.
fn surface_unlit(lit: Surface) -> Surface {
    var surface = lit;
    surface.emissive = lit.base_color;
    surface.base_color = vec3f(0.0);
    surface.metallic = 1.0;
    return surface;
}

// Fades it towards a colour that no light changes. `bits` are the colour's square root, and how far.
fn surface_flashed(lit: Surface, bits: u32) -> Surface {
    let flash = unpack4x8unorm(bits);
    var surface = lit;
    surface.emissive = mix(lit.emissive, flash.rgb * flash.rgb, flash.a);
    surface.base_color *= 1.0 - flash.a;
    surface.metallic = mix(lit.metallic, 1.0, flash.a);
    return surface;
}

// In a matte colour that shows in the dark too, for debug views.
fn surface_painted(surface: Surface, color: vec3f) -> Surface {
    var painted = surface_plain(color * 0.7, surface.normal);
    painted.alpha = surface.alpha;
    painted.face_normal = surface.face_normal;
    painted.emissive = color * 0.3;
    return painted;
}

// Three nine-bit fractions under a shared five-bit exponent.
fn pack_light(light: vec3f) -> u32 {
    let clamped = clamp(light, vec3f(0.0), vec3f(LARGEST_HALF));
    let exponent = clamp(i32(bitcast<u32>(largest(clamped) * 1.002) >> 23u) - 111, 0, 31);
    let steps = vec4u(rounded(vec4f(clamped * exp2(f32(24 - exponent)), 0.0)));
    return steps.r | steps.g << 9u | steps.b << 18u | u32(exponent) << 27u;
}

fn unpack_light(bits: u32) -> vec3f {
    let steps = vec3u(bits, bits >> 9u, bits >> 18u) & vec3u(511u);
    return vec3f(steps) * exp2(f32(bits >> 27u) - 24.0);
}

// For unpack4x8unorm.
fn pack_bytes(shares: vec4f) -> u32 {
    let bytes = vec4u(rounded(saturate(shares) * 255.0));
    return bytes.x | bytes.y << 8u | bytes.z << 16u | bytes.w << 24u;
}

// For unpack2x16snorm.
fn pack_direction(direction: vec3f) -> u32 {
    let halves = vec4u(rounded(octahedron_encode(direction).xyxy * 32767.0));
    return (halves.x & 0xffffu) | halves.y << 16u;
}

// Colour is stored as its square root, which spends the eight bits where the eye needs them.
fn surface_pack(surface: Surface) -> vec4u {
    let face = octahedron_encode(surface.face_normal) * 0.5 + 0.5;
    var bits = vec4u(
        pack_bytes(vec4f(sqrt(surface.base_color), surface.occlusion)),
        pack_direction(surface.normal),
        pack_bytes(vec4f(surface.metallic, surface.roughness, face)),
        0u,
    );
    if largest(surface.emissive) > 0.0 {
        bits.w = pack_light(surface.emissive);
    }
    return bits;
}

fn surface_unpack(bits: vec4u) -> Surface {
    let color = unpack4x8unorm(bits.x);
    let finish = unpack4x8unorm(bits.z);

    var surface: Surface;
    surface.base_color = color.rgb * color.rgb;
    surface.alpha = 1.0;
    surface.occlusion = color.a;
    surface.normal = normalize(octahedron_decode(unpack2x16snorm(bits.y)));
    surface.face_normal = normalize(octahedron_decode(finish.zw * 2.0 - 1.0));
    surface.metallic = finish.x;
    surface.roughness = finish.y;
    surface.emissive = unpack_light(bits.w);
    return surface;
}
