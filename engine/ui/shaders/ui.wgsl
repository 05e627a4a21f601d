// Game UI: rounded shapes, glyphs and images, blended over the finished picture. Like a browser, it
// blends sRGB values, which is what type designers and artists allow for.
#include "math.wgsl"
#include "view.wgsl"

const SHAPE = 0u;
const GLYPH = 1u;
const IMAGE = 2u;

@group(1) @binding(0) var atlas: texture_2d<f32>;
@group(1) @binding(1) var atlas_sampler: sampler;
@group(2) @binding(0) var image: texture_2d<f32>;

// Each rectangle is a top left corner and a size.
struct Quad {
    @location(0) place: vec4f,
    @location(1) source: vec4f,
    @location(2) clip: vec4f,
    @location(3) color: vec4f,
    @location(4) border_color: vec4f,
    @location(5) edge: vec4f, // Radius, border width, softness and rotation.
    @location(6) kind: u32,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) local: vec2f, // Pixels from the quad's middle, along its own axes.
    @location(1) @interpolate(flat) size: vec2f,
    @location(2) @interpolate(flat) source: vec4f,
    @location(3) @interpolate(flat) clip: vec4f,
    @location(4) @interpolate(flat) color: vec4f,
    @location(5) @interpolate(flat) border_color: vec4f,
    @location(6) @interpolate(flat) edge: vec4f,
    @location(7) @interpolate(flat) kind: u32,
}

fn to_blendable(color: vec4f) -> vec4f {
    return vec4f(srgb_encode(color.rgb) * color.a, color.a);
}

// Square images have hard edges, so that the pieces of a nine-slice meet without a seam.
fn has_smooth_edge(kind: u32, edge: vec4f) -> bool {
    return kind == SHAPE || edge.x > 0.0 || edge.w != 0.0;
}

@vertex
fn ui_vertex(quad: Quad, @builtin(vertex_index) index: u32) -> Fragment {
    let corner = vec2f(f32((0x32u >> index) & 1u), f32((0x2cu >> index) & 1u)) * 2.0 - 1.0;
    let margin = select(0.0, 1.0 + quad.edge.z, has_smooth_edge(quad.kind, quad.edge));
    let local = corner * (quad.place.zw / 2.0 + margin);

    let turn = vec2f(cos(quad.edge.w), sin(quad.edge.w));
    let turned = select(local.x * turn + local.y * vec2f(-turn.y, turn.x), local, quad.edge.w == 0.0);
    let across = (quad.place.xy + quad.place.zw / 2.0 + turned) / view.size * 2.0 - 1.0;
    return Fragment(vec4f(across.x, -across.y, 0.0, 1.0), local, quad.place.zw, quad.source,
                    quad.clip, to_blendable(quad.color), to_blendable(quad.border_color), quad.edge,
                    quad.kind);
}

// Pixels outside the rounded rectangle; negative within.
fn distance_outside(fragment: Fragment) -> f32 {
    let radius = min(fragment.edge.x, min(fragment.size.x, fragment.size.y) / 2.0);
    let past = abs(fragment.local) - fragment.size / 2.0 + radius;
    return length(max(past, vec2f(0.0))) + min(max(past.x, past.y), 0.0) - radius;
}

fn shape_color(fragment: Fragment) -> vec4f {
    let outside = distance_outside(fragment);
    let softness = fragment.edge.z;
    if softness > 0.0 {
        return fragment.color * square(1.0 - smoothstep(-softness, softness, outside));
    }

    let within_border = saturate(0.5 - outside - fragment.edge.y);
    let on_border = fragment.border_color + fragment.color * (1.0 - fragment.border_color.a);
    return fragment.color * within_border + on_border * (saturate(0.5 - outside) - within_border);
}

// Filters by hand, in order to weigh each texel by its alpha, which keeps dark fringes off icons,
// and to stay within the source, which keeps one slice out of the next.
fn image_color(fragment: Fragment, at: vec2f) -> vec4f {
    let texels_per_pixel = fragment.source.zw * vec2f(textureDimensions(image)) / fragment.size;
    let wanted_mip = log2(max(min(texels_per_pixel.x, texels_per_pixel.y), 1.0)) + 0.25;
    let mip = min(u32(wanted_mip), textureNumLevels(image) - 1u);

    let size = vec2f(textureDimensions(image, mip));
    let first = min(round(fragment.source.xy * size), size - 1.0);
    let last = max(round((fragment.source.xy + fragment.source.zw) * size) - 1.0, first);
    let place = at * size - 0.5;
    let share = fract(place);

    var sum = vec4f(0.0);
    for (var i = 0u; i < 4u; i++) {
        let corner = vec2f(f32(i & 1u), f32(i >> 1u));
        let texel = textureLoad(image, vec2u(clamp(floor(place) + corner, first, last)), i32(mip));
        let weights = mix(1.0 - share, share, corner);
        sum += vec4f(texel.rgb, 1.0) * texel.a * weights.x * weights.y;
    }
    return to_blendable(vec4f(saturate(sum.rgb / max(sum.a, 1e-6)), sum.a));
}

@fragment
fn ui_fragment(fragment: Fragment) -> @location(0) vec4f {
    let from_clip = fragment.position.xy - fragment.clip.xy;
    if any(from_clip < vec2f(0.0)) || any(from_clip >= fragment.clip.zw) {
        discard;
    }
    if fragment.kind == SHAPE {
        return shape_color(fragment);
    }

    let at = fragment.source.xy + (fragment.local / fragment.size + 0.5) * fragment.source.zw;
    if fragment.kind == GLYPH {
        let coverage = textureSampleLevel(atlas, atlas_sampler, at / vec2f(textureDimensions(atlas)), 0.0);
        return fragment.color * coverage.r;
    }

    let is_smooth = has_smooth_edge(fragment.kind, fragment.edge);
    let coverage = select(1.0, saturate(0.5 - distance_outside(fragment)), is_smooth);
    return fragment.color * image_color(fragment, at) * coverage;
}
