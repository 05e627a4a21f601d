// The point of view of a pass. Shaders work in world axes, but measure positions from the camera,
// so that floats stay precise however far it is from the origin.

struct View {
    to_clip: mat4x4f,
    eye: vec3f, // In the world.
    depth_scale: f32,
    right: vec3f, // From the middle of the picture to its edge, one metre ahead.
    depth_offset: f32,
    up: vec3f, // Likewise.
    exposure: f32,
    forward: vec3f,
    size: vec2f, // In pixels.
}

@group(0) @binding(0) var<uniform> view: View;

// From the camera through a place in the picture, to one metre ahead.
fn view_ray(pixel: vec2f) -> vec3f {
    let across = pixel / view.size * 2.0 - 1.0;
    return view.forward + view.right * across.x - view.up * across.y;
}

// How far ahead of the camera a value in the depth buffer is.
fn view_distance(depth: f32) -> f32 {
    return view.depth_scale / (depth + view.depth_offset);
}
