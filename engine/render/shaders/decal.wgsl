// A decal is the inside of a box. Where the depth buffer has a point within it, the decal's
// material is shaded at that point, and laid over the lit picture.
#include "forward_shading.wgsl"
#include "material.wgsl"

const DEPTH_FADE = 0.2; // The share of the way to each end of the box in which it fades.
const COSINE_FADE = 0.15;
const WIDEST_MARGIN = 0.1;
const MOST_GRAZING = 0.02;

struct Decal {
    x: vec3f, // The edges of its box.
    least_cosine: f32,
    y: vec3f,
    flash: u32,
    z: vec3f,
    values: u32,
    origin: vec3f,
    color: vec4f,
}

@group(1) @binding(0) var<storage> decals: array<Decal>;
@group(1) @binding(1) var depths: texture_depth_2d;
@group(1) @binding(2) var gbuffer: texture_2d<u32>; // A single texel in the forward pipeline.

// It carries its decal, because on some drivers a helper pixel reads zeros from a storage buffer,
// which would spoil the derivatives of the pixels beside it.
struct BoxFragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) x: vec4f,
    @location(1) @interpolate(flat) y: vec3f,
    @location(2) @interpolate(flat) z: vec3f,
    @location(3) @interpolate(flat) origin: vec3f,
    @location(4) @interpolate(flat) color: vec4f,
    @location(5) @interpolate(flat) appearance: vec2u,
}

// Its depth is put halfway, so that the far plane never cuts the box.
@vertex
fn decal_vertex(@builtin(instance_index) index: u32, @builtin(vertex_index) vertex: u32) -> BoxFragment {
    const CORNERS = array(vec2f(-1, -1), vec2f(1, -1), vec2f(1, 1), vec2f(-1, -1), vec2f(1, 1), vec2f(-1, 1));
    let decal = decals[index];
    let axes = mat3x3f(decal.x, decal.y, decal.z);
    let axis = vertex / 12u;
    let side = select(-1.0, 1.0, vertex % 12u < 6u);
    let corner = CORNERS[vertex % 6u] * vec2f(side * sign(determinant(axes)), 1.0);
    let point = (axes[axis] * side + axes[(axis + 1u) % 3u] * corner.x + axes[(axis + 2u) % 3u] * corner.y) / 2.0;
    let clip = view.to_clip * vec4f(point + (decal.origin - view.eye), 1.0);
    return BoxFragment(vec4f(clip.xy, 0.5 * clip.w, clip.w), vec4f(decal.x, decal.least_cosine), decal.y, decal.z, decal.origin, decal.color, vec2u(decal.flash, decal.values));
}

fn point_seen_at(pixel: vec2i) -> vec3f {
    let depth = textureLoad(depths, clamp(pixel, vec2i(0), vec2i(view.size) - 1), 0);
    return view_point(vec2f(pixel) + 0.5, view_distance(max(depth, 1e-20)));
}

// Towards the neighbour that is more likely to be on the same surface.
fn step_along_surface(pixel: vec2i, point: vec3f, step: vec2i) -> vec3f {
    let ahead = point_seen_at(pixel + step) - point;
    let behind = point - point_seen_at(pixel - step);
    return select(ahead, behind, abs(dot(behind, view.forward)) < abs(dot(ahead, view.forward)));
}

fn surface_below(pixel: vec2i, point: vec3f) -> Surface {
    if textureDimensions(gbuffer).x > 1u {
        return surface_unpack(textureLoad(gbuffer, pixel, 0));
    }
    let slopes = cross(step_along_surface(pixel, point, vec2i(0, 1)), step_along_surface(pixel, point, vec2i(1, 0)));
    return surface_plain(vec3f(1.0), normalize_or_zero(slopes));
}

fn place_on_surface(decal: Decal, point: vec3f, normal: vec3f) -> Placed {
    var placed: Placed;
    placed.axes = mat3x3f(decal.x, decal.y, decal.z);
    placed.origin = decal.origin - view.eye;
    placed.position = point;
    placed.local = (point - placed.origin) * cofactors(placed.axes) / determinant(placed.axes);
    placed.normal = normal;
    placed.tangent = vec4f(normalize_or_zero(decal.x - normal * dot(decal.x, normal)), sign(determinant(placed.axes)));
    placed.color = decal.color;
    placed.uvs = placed.local.xzxz + 0.5;
    return with_appearance(placed, decal.flash, decal.values);
}

// How the coordinates change over one pixel of the surface's own plane. The next pixel itself may show
// something far behind, or the sky.
fn uv_slope(placed: Placed, pixel: vec2f, step: vec2f) -> vec4f {
    let sideways = view_point(pixel + step, dot(placed.position, view.forward)) - placed.position;
    let sight = view_direction(pixel);
    let along = sideways + sight * dot(sideways, placed.normal) / max(-dot(sight, placed.normal), MOST_GRAZING);
    return (along * cofactors(placed.axes) / determinant(placed.axes)).xzxz;
}

// A pixel whose point is above or below the box is discarded, but a user's shader takes derivatives
// with it first. So it stands in the middle of the box.
fn point_for_neighbours(decal: Decal, point: vec3f, pixel: vec2f) -> vec3f {
    let up = normalize(cross(decal.z, decal.x));
    let sight = view_direction(pixel);
    let start = view_point(pixel, 0.0);
    let facing = dot(sight, up);
    return select(point, start + sight * dot(decal.origin - view.eye - start, up) / facing, abs(facing) > MOST_GRAZING);
}

@fragment
fn decal_fragment(in: BoxFragment) -> @location(0) vec4f {
    let decal = Decal(in.x.xyz, in.x.w, in.y, in.appearance.x, in.z, in.appearance.y, in.origin, in.color);
    let pixel = vec2i(in.position.xy);
    let point = point_seen_at(pixel);
    let below = surface_below(pixel, point);
    var placed = place_on_surface(decal, point, below.face_normal);
    let local = placed.local;
    if abs(local.y) > 0.5 {
        placed = place_on_surface(decal, point_for_neighbours(decal, point, in.position.xy), below.face_normal);
    }
    uv_slopes = mat2x4f(uv_slope(placed, in.position.xy, vec2f(1.0, 0.0)), uv_slope(placed, in.position.xy, vec2f(0.0, 1.0)));

    // Maps repeat, so filtering at an edge would take from the opposite one.
    let texel = select(vec2f(0.0), 0.5 / vec2f(textureDimensions(base_color_map)), has_map(MAP_BASE_COLOR));
    let margin = min(max(texel, abs(uv_slopes[0].xy) + abs(uv_slopes[1].xy)), vec2f(WIDEST_MARGIN)).xyxy;
    placed.uvs = clamp(placed.uvs, margin, 1.0 - margin);

    // Nothing is discarded before this, since a user's shader may take derivatives.
    var surface = material_surface(fragment_of(placed), true);
    surface.occlusion *= below.occlusion;
    surface.alpha = select(surface.alpha, step(material.alpha_cutoff, surface.alpha), material.alpha_cutoff > 0.0 && material.is_blended == 0u);

    let facing = (dot(below.face_normal, normalize(decal.y)) - decal.least_cosine) / min(COSINE_FADE, 0.5 - 0.5 * decal.least_cosine);
    let alpha = saturate(surface.alpha) * saturate(facing) * saturate((1.0 - 2.0 * abs(local.y)) / DEPTH_FADE);
    if !(alpha > 0.0) || largest(abs(local)) > 0.5 {
        discard;
    }
    return vec4f(shade_fragment(surface, vec4f(in.position.xy, textureLoad(depths, pixel, 0), 1.0)), 1.0) * alpha;
}
