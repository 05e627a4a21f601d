// The point of view of a pass. Shaders work in world axes, but measure positions from the camera,
// so that floats stay precise however far it is from the origin.

struct View {
    to_clip: mat4x4f,
    eye: vec3f, // In the world.
    depth_scale: f32,
    right: vec3f, // From the middle of the picture to its edge; with perspective, one metre ahead.
    depth_offset: f32,
    up: vec3f, // Likewise.
    exposure: f32,
    forward: vec3f,
    is_orthographic: u32,
    size: vec2f, // In pixels.
    time: f32, // Seconds of the game.
    earlier_time: f32, // In this camera's last frame.
    jitter: vec2f, // From a pixel's middle to where this view samples it.
    scene_jitter: vec2f, // The same for the camera's depth, in its texels, also in the output view.
    frame: u32, // Counts the frames that temporal anti-aliasing blends, so noise can vary; or zero.
    mip_bias: f32, // Maps keep the detail of the picture, where that is rebuilt from smaller frames.
    level_error: f32, // Metres by which a level of detail may stray; with perspective, one metre away.
}

@group(0) @binding(0) var<uniform> view: View;

fn view_sideways(pixel: vec2f) -> vec3f {
    let across = (pixel + view.jitter) / view.size * 2.0 - 1.0;
    return view.right * across.x - view.up * across.y;
}

// The texel at a place in the picture, in a texture that covers it but may have another size.
fn view_texel(pixel: vec2f, size: vec2u) -> vec2u {
    return min(vec2u(max(pixel * (vec2f(size) / view.size), vec2f(0.0))), size - 1u);
}

// The farthest of the camera's depths around a place in the picture. They were sampled a little
// aside, and must not hide what lies on their surface.
fn view_depth_behind(depths: texture_depth_2d, pixel: vec2f) -> f32 {
    let size = textureDimensions(depths);
    let place = clamp(pixel * (vec2f(size) / view.size) - view.scene_jitter - 0.5, vec2f(0.0), vec2f(size - 1u));
    let low = vec2u(place);
    let high = vec2u(ceil(place));
    let above = min(textureLoad(depths, low, 0), textureLoad(depths, vec2u(high.x, low.y), 0));
    return min(above, min(textureLoad(depths, vec2u(low.x, high.y), 0), textureLoad(depths, high, 0)));
}

// The direction in which a place in the picture looks.
fn view_direction(pixel: vec2f) -> vec3f {
    return select(normalize(view.forward + view_sideways(pixel)), view.forward, view.is_orthographic != 0u);
}

// The point that is seen at a place in the picture, `distance` ahead of the camera.
fn view_point(pixel: vec2f, distance: f32) -> vec3f {
    return view.forward * distance + view_sideways(pixel) * select(distance, 1.0, view.is_orthographic != 0u);
}

// How far ahead of the camera a value in the depth buffer is.
fn view_distance(depth: f32) -> f32 {
    if view.is_orthographic != 0u {
        return (view.depth_scale - depth) / view.depth_offset;
    }
    return view.depth_scale / (depth + view.depth_offset);
}
