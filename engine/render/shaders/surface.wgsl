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
}

// A black metal reflects nothing, so all that is seen of it is what it emits.
fn surface_unlit(lit: Surface) -> Surface {
    var surface = lit;
    surface.emissive = lit.base_color;
    surface.base_color = vec3f(0.0);
    surface.metallic = 1.0;
    return surface;
}

// In a matte colour that shows in the dark too, for debug views.
fn surface_painted(surface: Surface, color: vec3f) -> Surface {
    return Surface(color * 0.7, surface.alpha, surface.normal, surface.face_normal, color * 0.3, 0.0, 1.0, 1.0);
}

// Three nine-bit fractions under a shared five-bit exponent.
fn pack_light(light: vec3f) -> u32 {
    let clamped = clamp(light, vec3f(0.0), vec3f(LARGEST_HALF));
    let exponent = clamp(i32(bitcast<u32>(largest(clamped) * 1.002) >> 23u) - 111, 0, 31);
    let steps = vec3u(clamped * exp2(f32(24 - exponent)) + 0.5);
    return steps.r | steps.g << 9u | steps.b << 18u | u32(exponent) << 27u;
}

fn unpack_light(bits: u32) -> vec3f {
    let steps = vec3u(bits, bits >> 9u, bits >> 18u) & vec3u(511u);
    return vec3f(steps) * exp2(f32(bits >> 27u) - 24.0);
}

// Colour is stored as its square root, which spends the eight bits where the eye needs them.
fn surface_pack(surface: Surface) -> vec4u {
    let face = octahedron_encode(surface.face_normal) * 0.5 + 0.5;
    var bits = vec4u(
        pack4x8unorm(vec4f(sqrt(surface.base_color), surface.occlusion)),
        pack2x16snorm(octahedron_encode(surface.normal)),
        pack4x8unorm(vec4f(surface.metallic, surface.roughness, face)),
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
