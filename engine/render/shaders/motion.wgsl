// Draws what moves once more, to say where each point of it was in the last frame. The depth buffer
// tells where it shows, holes and all, so this needs none of its material.
#include "mesh.wgsl"
#include "mover.wgsl"

// Of a point's distance. The depth may have come from another rasteriser than this one.
const DEPTH_TOLERANCE = 1e-3;

@group(0) @binding(2) var depths: texture_depth_2d;

struct Moving {
    @builtin(position) position: vec4f,
    @location(0) moved: vec3f,
}

// Comes forward along its line of sight, so that it passes the depth test against itself.
fn moving(point: vec3f, earlier_point: vec3f) -> Moving {
    let sight = select(point, view.forward * dot(point, view.forward), view.is_orthographic != 0u);
    return Moving(view.to_clip * vec4f(point - sight * DEPTH_TOLERANCE, 1.0), earlier_point - point);
}

@vertex
fn motion_vertex(@builtin(vertex_index) index: u32, @location(0) object: u32, @location(1) position: vec3f) -> Moving {
    let now = objects[object];
    return moving(posed_point(now, index, position), posed_point(object_earlier(now, object), index, position));
}

// For a material whose shader moves vertices.
@vertex
fn shaped_motion_vertex(vertex: Vertex) -> Moving {
    let now = objects[vertex.object];
    let earlier = mesh_corner(vertex, object_earlier(now, vertex.object), view.earlier_time);
    return moving(mesh_corner(vertex, now, view.time).position, earlier.position);
}

@fragment
fn motion_fragment(in: Moving) -> @location(0) vec4f {
    let distance = view_distance(in.position.z);
    let allowed = distance * (1.0 + 2.0 * DEPTH_TOLERANCE) + 0.1 * fwidth(distance);
    if view_distance(textureLoad(depths, vec2u(in.position.xy), 0)) > allowed {
        discard;
    }
    return vec4f(in.moved, 0.0);
}
