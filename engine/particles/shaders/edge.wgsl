// Particles and the pieces of their trails are quads that face the camera. A quad is two edges.
#include "view.wgsl"

struct Edge {
    middle: vec3f, // From the camera.
    reach: u32, // To one end: two halves, in metres to the right and up.
    red_green: u32, // The colour, premultiplied and exposed, in halves.
    blue_cover: u32, // Cover is the share of the background that it hides.
    uv: u32, // At the middle.
    u_reach_softness: u32,
}

// Where a point that is measured from the camera falls in the picture.
fn pixel_of(point: vec3f) -> vec2f {
    let clip = view.to_clip * vec4f(point, 1.0);
    return (clip.xy / max(clip.w, 1e-6) * vec2f(0.5, -0.5) + 0.5) * view.size;
}
