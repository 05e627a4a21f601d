// Particles and the pieces of their trails are quads that face the camera. A quad is two edges.

struct Edge {
    middle: vec3f, // From the camera.
    reach: u32, // To one end: two halves, in metres to the right and up.
    red_green: u32, // The colour, premultiplied and exposed, in halves.
    blue_cover: u32, // Cover is the share of the background that it hides.
    uv: u32, // At the middle.
    u_reach_softness: u32,
}
