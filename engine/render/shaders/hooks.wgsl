// What a material with no shader and no further lobes adds to the drawing of meshes: nothing. For
// the others, extended.wgsl is compiled in this file's place.

struct Fragment {
    @builtin(position) @invariant position: vec4f,
    @location(0) normal: vec3f,
    @location(1) color: vec4f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) @interpolate(flat) flash: u32,
    @location(5) moved: vec3f, // For a pass that writes "motion" as it draws.
}

fn shape_vertex(placed: Placed, time: f32) -> Placed {
    return placed;
}

fn extend_fragment(out: Fragment, placed: Placed) -> Fragment {
    return out;
}

fn extend_surface(surface: Surface, in: Fragment, is_front: bool) -> Surface {
    return surface;
}
