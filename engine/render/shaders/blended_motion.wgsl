// A pixel has one motion, so it goes to a blended mesh where that shows more than what is behind it.
#include "mesh.wgsl"
#include "mover.wgsl"

@vertex
fn moving_vertex(vertex: Vertex) -> Fragment {
    let now = objects[vertex.object];
    let placed = mesh_corner(vertex, now, view.time);

    var out = fragment_of(placed);
    out.moved = mesh_corner(vertex, object_earlier(now, vertex.object), view.earlier_time).position - placed.position;
    return out;
}

@fragment
fn moving_fragment(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    if is_see_through(material_surface(in, is_front)) {
        discard;
    }
    return vec4f(in.moved, 0.0);
}
