// Draws meshes and flecks into the G-buffer, or for their depth alone.
#include "drawn.wgsl"
#include "material.wgsl"
#include "view.wgsl"

@group(1) @binding(0) var<storage> drawn: array<Drawn>;
@group(1) @binding(1) var<uniform> look: LayerLook;

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec2f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
}

fn bend_of(mesh: Drawn) -> vec3f {
    return vec3f(unpack2x16float(mesh.bits.y).y, unpack2x16float(mesh.bits.z));
}

// Measured from the eye.
fn bent_point(mesh: Drawn, position: vec3f) -> vec3f {
    let bend = bend_of(mesh) * bend_share(position.y, look.per_top);
    return vec4f(position, 1.0) * mat3x4f(mesh.rows[0], mesh.rows[1], mesh.rows[2]) + bend;
}

fn place_vertex(vertex: Vertex) -> Placed {
    let mesh = drawn[vertex.instance];
    let rows = mat3x3f(mesh.rows[0].xyz, mesh.rows[1].xyz, mesh.rows[2].xyz);
    let color = vec3f(unpack2x16float(mesh.bits.x), unpack2x16float(mesh.bits.y).x);

    var placed = with_appearance(Placed(), look.flash, look.values);
    placed.position = bent_point(mesh, vertex.position);
    placed.normal = normalize(octahedron_decode(vertex.normal) * cofactors(rows));
    placed.tangent = vec4f(normalize_or_zero(vertex.tangent.xyz * rows), vertex.tangent.w);
    placed.color = vec4f(select(vertex.color.rgb * color, color, color.r < 0.0), vertex.color.a);
    placed.uvs = vertex.uvs;
    placed.local = vertex.position;
    placed.axes = transpose(rows);
    placed.origin = vec3f(mesh.rows[0].w, mesh.rows[1].w, mesh.rows[2].w);
    placed.custom = drawn[vertex.instance + look.more_offset].rows[0];
    placed.random = drawn[vertex.instance + look.more_offset].rows[1].x;
    return placed;
}

@vertex
fn mesh_vertex(vertex: Vertex) -> Fragment {
    return fragment_of(shape_vertex(place_vertex(vertex), view.time));
}

// The top sinks by the square of how far it leans, so the change in its lean gives the rest.
fn earlier_bend_change(mesh: Drawn) -> vec3f {
    let bend = bend_of(mesh);
    let change = unpack2x16float(mesh.bits.w);
    let growth = dot(change, 2.0 * bend.xz + change) / (dot(bend.xz, bend.xz) + 1e-12);
    return vec3f(change.x, bend.y * growth, change.y);
}

@vertex
fn moving_vertex(vertex: Vertex) -> Fragment {
    let placed = place_vertex(vertex);
    var earlier = placed;
    earlier.position += earlier_bend_change(drawn[vertex.instance]) * bend_share(vertex.position.y, look.per_top);
    earlier.position += vec4f(placed.position, 1.0) * look.moved;
    earlier.origin += vec4f(placed.origin, 1.0) * look.moved;

    let shaped = shape_vertex(placed, view.time);
    var out = fragment_of(shaped);
    out.moved = shape_vertex(earlier, view.earlier_time).position - shaped.position;
    return out;
}

override PAINTED: bool = false; // The vertex stage gives a debug view's colour, negated.
override CUTS_OUT: bool = false;

fn mesh_surface(in: Fragment, is_front: bool) -> Surface {
    let surface = material_surface(in, is_front);
    if PAINTED {
        return surface_painted(surface, -in.color.rgb);
    }
    return surface;
}

fn mesh_texel(in: Fragment, is_front: bool) -> vec4u {
    let surface = mesh_surface(in, is_front);
    if CUTS_OUT && surface.alpha < material.alpha_cutoff {
        discard;
    }
    return surface_pack(surface);
}

@fragment
fn mesh_fragment(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4u {
    return mesh_texel(in, is_front);
}

struct MovingTexel {
    @location(0) texel: vec4u,
    @location(1) moved: vec4f,
}

@fragment
fn moving_fragment(in: Fragment, @builtin(front_facing) is_front: bool) -> MovingTexel {
    return MovingTexel(mesh_texel(in, is_front), vec4f(in.moved, 0.0));
}

@fragment
fn moving_depth_fragment(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(1) vec4f {
    if CUTS_OUT && material_surface(in, is_front).alpha < material.alpha_cutoff {
        discard;
    }
    return vec4f(in.moved, 0.0);
}

@vertex
fn shadow_vertex(@builtin(instance_index) instance: u32, @location(0) position: vec3f) -> @builtin(position) @invariant vec4f {
    return view.to_clip * vec4f(bent_point(drawn[instance], position), 1.0);
}

struct Fleck {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) texel: vec4u,
}

@vertex
fn fleck_vertex(@builtin(instance_index) batch: u32, @builtin(vertex_index) corner: u32) -> Fleck {
    let index = batch * FLECK_BATCH + corner / 3u;
    return Fleck(drawn[index].rows[corner % 3u], drawn[index].bits);
}

@fragment
fn fleck_fragment(in: Fleck) -> @location(0) vec4u {
    return in.texel;
}

// What is as small as a fleck sways by far less than a pixel, so it counts as still.
@fragment
fn still_fleck_fragment(in: Fleck) -> MovingTexel {
    return MovingTexel(in.texel, vec4f(0.0));
}

@fragment
fn still_fleck_depth_fragment() -> @location(1) vec4f {
    return vec4f(0.0);
}

@vertex
fn fleck_shadow_vertex(@builtin(instance_index) batch: u32, @builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return drawn[batch * FLECK_BATCH + corner / 3u].rows[corner % 3u];
}
