const PI = 3.14159265359;
const LARGEST_HALF = 65000.0;

fn square(x: f32) -> f32 {
    return x * x;
}

fn largest(v: vec3f) -> f32 {
    return max(v.x, max(v.y, v.z));
}

fn luminance(light: vec3f) -> f32 {
    return dot(light, vec3f(0.2126, 0.7152, 0.0722));
}

// One pixel that is not a number, or is infinite, would spread through every filter that met it.
fn finite_light(light: vec3f) -> vec3f {
    const INFINITY_BITS = 0x7f800000u;
    return select(vec3f(0.0), min(light, vec3f(LARGEST_HALF)), bitcast<vec3u>(light) <= vec3u(INFINITY_BITS));
}

// The nearest whole number, for anything within four million of zero. Adding this much leaves it in
// the last bits. A conversion would also saturate, which lavapipe does for one pixel at a time.
// A driver may fold a constant that was just added to `v` into this one, and so lose it.
fn rounded(v: vec4f) -> vec4i {
    return bitcast<vec4i>(v + 0x1.8p23f) - 0x4b400000;
}

// Zero stays zero.
fn normalize_or_zero(v: vec3f) -> vec3f {
    return v * inverseSqrt(dot(v, v) + 1e-30);
}

// Like the inverse transpose, it keeps normals at right angles to the surface. It differs from that
// by the determinant, so a mirror turns them inside out.
fn cofactors(axes: mat3x3f) -> mat3x3f {
    return mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
}

fn octahedron_fold(v: vec2f) -> vec2f {
    return (1.0 - abs(v.yx)) * select(vec2f(-1.0), vec2f(1.0), v >= vec2f(0.0));
}

// The same mapping as reed_normal_encode. The direction need not have unit length.
fn octahedron_encode(direction: vec3f) -> vec2f {
    let flat = direction.xy / max(abs(direction.x) + abs(direction.y) + abs(direction.z), 1e-30);
    return select(flat, octahedron_fold(flat), direction.z < 0.0);
}

// The result does not have unit length.
fn octahedron_decode(flat: vec2f) -> vec3f {
    let z = 1.0 - abs(flat.x) - abs(flat.y);
    return vec3f(select(flat, octahedron_fold(flat), z < 0.0), z);
}

fn srgb_encode(color: vec3f) -> vec3f {
    return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color <= vec3f(0.0031308));
}

fn srgb_decode(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

// A number from 0 to 1 that looks unrelated to its neighbours'.
fn hash(cell: vec2i) -> f32 {
    var bits = bitcast<u32>(cell.x) * 0x9e3779b1u ^ bitcast<u32>(cell.y) * 0x85ebca77u;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
    return f32(bits >> 8u) / 16777216.0;
}
