// The faces of a cube map, in WebGPU's order and orientation. cube_face in cube_filter.h agrees.

// Its columns lead to the right of the face, down it, and out through its middle.
fn cube_face_axes(face: u32) -> mat3x3f {
    let sign = 1.0 - 2.0 * f32(face & 1u);
    let out = select(vec3f(0.0), vec3f(sign), vec3u(face / 2u) == vec3u(0u, 1u, 2u));
    let down = select(vec3f(0.0, -1.0, 0.0), vec3f(0.0, 0.0, sign), face / 2u == 1u);
    return mat3x3f(cross(out, down), down, out);
}

fn cube_face_of(direction: vec3f) -> u32 {
    let size = abs(direction);
    let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
    return 2u * axis + u32(direction[axis] < 0.0);
}

// From the middle of the cube to a texel on its surface, where it is two across.
fn cube_point(texel: vec3u, size: u32) -> vec3f {
    return cube_face_axes(texel.z) * vec3f((vec2f(texel.xy) + 0.5) / f32(size) * 2.0 - 1.0, 1.0);
}
