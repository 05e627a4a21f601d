// One triangle at the far plane, which empties the part of a shadow atlas that the viewport covers.
#include "cover.wgsl"

@vertex
fn clear_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(covering_corner(index), 1.0, 1.0);
}
