// What culling leaves for the rasteriser: 64 bytes for each thing that a view draws. All that can
// be worked out once for an instance is in there, because compute is far cheaper than a vertex.

// Flecks are drawn this many to an instance of the draw.
const FLECK_BATCH = 64u;

// A mesh has the rows of its transform; then as halves its colour, its bend, and by how much the bend
// differed along x and z in the last frame. A fleck has its corners in clip space, then its texel of
// the G-buffer.
struct Drawn {
    rows: array<vec4f, 3>,
    bits: vec4u,
}

// What drawing knows of the whole layer.
struct LayerLook {
    flash: u32, // These two are for with_appearance.
    values: u32,
    more_offset: u32, // From a mesh to a second Drawn, with its custom values; zero with no shader.
    per_top: f32, // One over the model's height.
    moved: mat3x4f, // The rows that give, for a point, the way to where the layer had it in the last frame.
}

// How much of an instance's bend moves a point at this height in the model.
fn bend_share(height: f32, per_top: f32) -> f32 {
    let share = max(height * per_top, 0.0);
    return share * share;
}
