// Which pixels a triangle covers, and how deep it is there, by the rules that GPUs follow.
//
// Nothing is clipped. A corner that is behind the eye or far off the picture stays in homogeneous
// coordinates, and the rest snap to a grid. An edge depends on its two corners alone, so the
// triangles on either side of it never leave a gap.

const GUARD_BAND = 16384.0; // Pixels. Within it, a float holds any point of the grid.
const SUBPIXELS = 256.0;

struct ScreenCorner {
    place: vec3f, // Homogeneous pixels.
    depth: f32, // Times `place.z`.
    scale: f32, // From clip space to those.
    is_snapped: bool,
}

// Each of the first five has a value for the edge that faces each corner.
struct Triangle {
    across: vec3f,
    down: vec3f,
    offsets: vec3f,
    origins_x: vec3f,
    origins_y: vec3f,
    scales: vec3f,

    first: vec2i, // The pixels that it may cover. With `first` past `last`, there are none.
    last: vec2i,
    depth_plane: vec3f, // Its slopes, and its depth at `first`.
    depth_range: vec2f,
    is_front: bool, // It winds counter-clockwise.
}

fn to_pixels(clip: vec4f, size: vec2f) -> vec3f {
    return vec3f((vec2f(clip.x, -clip.y) + clip.w) * 0.5 * size, clip.w);
}

fn screen_corner(clip: vec4f, size: vec2f) -> ScreenCorner {
    let place = to_pixels(clip, size);
    if !all(abs(place.xy) < vec2f(GUARD_BAND * clip.w)) {
        return ScreenCorner(place, clip.z, 1.0, false);
    }
    let scale = 1.0 / clip.w;
    return ScreenCorner(vec3f(round(place.xy * scale * SUBPIXELS) / SUBPIXELS, 1.0), clip.z * scale, scale, true);
}

struct Edge {
    line: vec3f, // Its dot product with a homogeneous point is zero on the edge.
    origin: vec2f, // Such points are measured from here, which keeps small triangles exact.
}

fn measured_from(origin: vec2f, place: vec3f) -> vec3f {
    return vec3f(place.xy - origin * place.z, place.z);
}

// Taking the corners in a fixed order makes the reverse edge the exact negative.
fn edge_between(a: ScreenCorner, b: ScreenCorner) -> Edge {
    let is_in_order = select(a.is_snapped, select(a.place.x < b.place.x, a.place.y < b.place.y, a.place.x == b.place.x), a.is_snapped == b.is_snapped);
    let start = select(b.place, a.place, is_in_order);
    let end = select(a.place, b.place, is_in_order);
    let origin = select(vec2f(0.0), start.xy, a.is_snapped || b.is_snapped);
    return Edge(cross(measured_from(origin, start), measured_from(origin, end)) * select(-1.0, 1.0, is_in_order), origin);
}

// Grows a box, which is its least corner and then its greatest, by the part of an edge that is
// beyond the near plane. Only a camera has corners behind it, and its depth is reversed.
fn enclose_edge(box: vec4f, start: vec4f, end: vec4f, size: vec2f, clips: bool) -> vec4f {
    let ahead = select(vec2f(1.0), vec2f(start.w - start.z, end.w - end.z), clips);
    if all(ahead < vec2f(0.0)) {
        return box;
    }

    let crossing = mix(start, end, ahead.x / (ahead.x - ahead.y));
    let a = to_pixels(select(start, crossing, ahead.x < 0.0), size);
    let b = to_pixels(select(end, crossing, ahead.y < 0.0), size);

    // Rounding moves a crossing by far more than a pixel when the edge is long.
    let slack = select(1.0, 1.0 + 1e-6 * size.x * length(start - end) / min(a.z, b.z), any(ahead < vec2f(0.0)));
    if min(a.z, b.z) <= 0.0 {
        return vec4f(0.0, 0.0, size);
    }
    return vec4f(min(box.xy, min(a.xy / a.z, b.xy / b.z) - slack), max(box.zw, max(a.xy / a.z, b.xy / b.z) + slack));
}

fn triangle_edges(triangle: Triangle, pixel: vec2i) -> vec3f {
    let center = vec2f(pixel) + 0.5;
    return triangle.across * (center.x - triangle.origins_x) + triangle.down * (center.y - triangle.origins_y) + triangle.offsets;
}

// `clips` says that depths outside the view are cut away, and not clamped.
fn triangle_of(clip: mat3x4f, size: vec2f, clips: bool) -> Triangle {
    let a = screen_corner(clip[0], size);
    let b = screen_corner(clip[1], size);
    let c = screen_corner(clip[2], size);
    let is_snapped = a.is_snapped && b.is_snapped && c.is_snapped;

    var box = vec4f(min(a.place.xy, min(b.place.xy, c.place.xy)), max(a.place.xy, max(b.place.xy, c.place.xy)));
    if !is_snapped {
        box = enclose_edge(vec4f(size, 0.0, 0.0), clip[0], clip[1], size, clips);
        box = enclose_edge(enclose_edge(box, clip[1], clip[2], size, clips), clip[2], clip[0], size, clips);
    }

    var triangle: Triangle;
    triangle.first = vec2i(ceil(clamp(box.xy, vec2f(0.0), size) - 0.5));
    triangle.last = vec2i(floor(clamp(box.zw, vec2f(0.0), size) - 0.5));
    if any(triangle.first > triangle.last) {
        return triangle;
    }

    let facing_a = edge_between(b, c);
    let facing_b = edge_between(c, a);
    let facing_c = edge_between(a, b);
    let area = dot(facing_a.line, measured_from(facing_a.origin, a.place));
    if !(abs(area) > 0.0) {
        triangle.last = vec2i(-1);
        return triangle;
    }

    let lines = transpose(mat3x3f(facing_a.line, facing_b.line, facing_c.line)) * sign(area);
    triangle.across = lines[0];
    triangle.down = lines[1];
    triangle.offsets = lines[2];
    triangle.origins_x = vec3f(facing_a.origin.x, facing_b.origin.x, facing_c.origin.x);
    triangle.origins_y = vec3f(facing_a.origin.y, facing_b.origin.y, facing_c.origin.y);
    triangle.scales = vec3f(a.scale, b.scale, c.scale);
    triangle.is_front = area < 0.0;

    let depths = vec3f(a.depth, b.depth, c.depth);
    let base = select(0.0, a.depth, is_snapped);
    let rises = (depths - base) / abs(area);
    triangle.depth_plane = vec3f(dot(lines[0], rises), dot(lines[1], rises), base + dot(triangle_edges(triangle, triangle.first), rises));
    triangle.depth_range = select(vec2f(-2.0, 2.0), vec2f(-largest(-depths), largest(depths)), is_snapped);
    return triangle;
}

// A pixel whose centre is on an edge belongs to the triangle below or to the right.
fn triangle_covers(triangle: Triangle, pixel: vec2i) -> bool {
    let edges = triangle_edges(triangle, pixel);
    let inwards = select(triangle.across, triangle.down, triangle.across == vec3f(0.0));
    return all(select(edges, inwards, edges == vec3f(0.0)) > vec3f(0.0));
}

fn triangle_depth(triangle: Triangle, pixel: vec2i) -> f32 {
    let depth = dot(triangle.depth_plane, vec3f(vec2f(pixel - triangle.first), 1.0));
    return clamp(depth, triangle.depth_range.x, triangle.depth_range.y);
}

// How much each corner counts at a pixel, which may be outside, with perspective.
fn triangle_weights(triangle: Triangle, pixel: vec2i) -> vec3f {
    let weights = triangle_edges(triangle, pixel) * triangle.scales;
    return weights / (weights.x + weights.y + weights.z);
}
