// One invocation a quad: draws it if it is small, and otherwise asks for its chunk to be rasterised.
#include "coverage.wgsl"
#include "indirect_draw.wgsl"
#include "splat_sums.wgsl"

const QUADS_PER_CHUNK = 1024u;
const LARGEST_SIDE = 12.0; // Pixels.
const FULL_SUM = 0x40000000u; // Far enough below overflow for many additions at once.
const LARGEST_ADDEND = 1024.0;
const MOST_COVER = 0.999;

@group(1) @binding(0) var<storage, read_write> sums: array<atomic<u32>>;
@group(1) @binding(2) var scene_depth: texture_depth_2d;
@group(1) @binding(3) var<storage, read_write> edges: array<Edge>;
@group(1) @binding(4) var<storage, read_write> draws: array<IndirectDraw>;

fn add_to_pixel(pixel: vec2u, color: vec4f) {
    var addend = color;
    if color.a > 0.0 {
        addend *= -log(1.0 - min(color.a, MOST_COVER)) / color.a;
    }

    let first = 4u * pixel_index(pixel);
    let steps = vec4u(clamp(addend, vec4f(0.0), vec4f(LARGEST_ADDEND)) * SUM_SCALE + 0.5);
    for (var i = 0u; i < 4u; i++) {
        if steps[i] > 0u && atomicAdd(&sums[first + i], steps[i]) >= FULL_SUM {
            atomicMin(&sums[first + i], FULL_SUM);
        }
    }
}

// `axes` reach from the quad's centre to its right side and to its bottom, in pixels.
fn draw_quad(top: Edge, bottom: Edge, center: vec2f, axes: mat2x2f, reach: vec2f, distance: f32) {
    let to_quad = mat2x2f(axes[1].y, -axes[0].y, -axes[1].x, axes[0].x) * (1.0 / determinant(axes));
    let extras = unpack2x16float(top.u_reach_softness);
    let uv_center = (unpack2x16unorm(top.uv) + unpack2x16unorm(bottom.uv)) * 0.5;
    let uv_reach = vec2f(extras.x, unpack2x16unorm(bottom.uv).y - uv_center.y);

    let low = vec2i(max(ceil(center - reach - 0.5), vec2f(0.0)));
    let high = vec2i(min(floor(center + reach - 0.5), view.size - 1.0));
    for (var y = low.y; y <= high.y; y++) {
        for (var x = low.x; x <= high.x; x++) {
            let at = to_quad * (vec2f(f32(x), f32(y)) + 0.5 - center);
            let gap = view_distance(textureLoad(scene_depth, vec2i(x, y), 0)) - distance;
            if all(abs(at) < vec2f(1.0)) && gap >= 0.0 {
                let texel = textureSampleGrad(picture, picture_sampler, uv_center + at * uv_reach, to_quad[0] * uv_reach, to_quad[1] * uv_reach);
                add_to_pixel(vec2u(vec2i(x, y)), covering(edge_color(top), texel, gap, extras.y));
            }
        }
    }
}

@compute @workgroup_size(64)
fn splat(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= run.count {
        return;
    }

    let at = 2u * (run.first + id.x);
    let top = edges[at];
    let bottom = edges[at + 1u];
    let middle = (top.middle + bottom.middle) * 0.5;
    let clip = view.to_clip * vec4f(middle, 1.0);
    if top.reach == 0u || clip.z < 0.0 || clip.z > clip.w {
        return;
    }

    let center = pixel_of(middle);
    let axes = mat2x2f(pixel_of(middle + edge_reach(top)) - center, pixel_of(bottom.middle) - center);
    let reach = abs(axes[0]) + abs(axes[1]);
    if any(center + reach < vec2f(0.0)) || any(center - reach > view.size) {
        return;
    }

    if all(2.0 * reach <= vec2f(LARGEST_SIDE)) {
        draw_quad(top, bottom, center, axes, reach, dot(middle, view.forward));
        edges[at].reach = 0u;
        edges[at + 1u].reach = 0u;
        return;
    }

    // Every invocation that writes a chunk's draw writes the same.
    let first = id.x / QUADS_PER_CHUNK * QUADS_PER_CHUNK;
    let count = min(run.count - first, QUADS_PER_CHUNK);
    draws[run.first_chunk + id.x / QUADS_PER_CHUNK] = IndirectDraw(6u * count, 1u, 0u, i32(4u * (run.first + first)), 0u);
}
