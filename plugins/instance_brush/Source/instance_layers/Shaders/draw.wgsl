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

// Measured from the eye.
fn bent_point(mesh: Drawn, position: vec3f) -> vec3f {
    let last = unpack2x16float(mesh.bits.w);
    let bend = vec3f(unpack2x16float(mesh.bits.z), last.x) * bend_share(position.y, last.y);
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

override PAINTED: bool = false; // The vertex stage gives a debug view's colour, negated.
override CUTS_OUT: bool = false;

fn mesh_surface(in: Fragment, is_front: bool) -> Surface {
    let surface = material_surface(in, is_front);
    if PAINTED {
        return surface_painted(surface, -in.color.rgb);
    }
    return surface;
}

@fragment
fn mesh_fragment(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4u {
    let surface = mesh_surface(in, is_front);
    if CUTS_OUT && surface.alpha < material.alpha_cutoff {
        discard;
    }
    return surface_pack(surface);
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

@vertex
fn fleck_shadow_vertex(@builtin(instance_index) batch: u32, @builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return drawn[batch * FLECK_BATCH + corner / 3u].rows[corner % 3u];
}
