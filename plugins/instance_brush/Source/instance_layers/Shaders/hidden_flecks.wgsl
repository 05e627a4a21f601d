// Seen from low down, a meadow's flecks lie ten deep, and most never show. Counting them also
// rasterises their depths, in compute, so that only those in front at some pixel are written.
#include "layer.wgsl"

const FLECK_WIDEST_TEST = 96.0; // Pixels in its box. A larger one is drawn, and hides nothing.
const EDGE_DOUBT = 0.02; // Pixels by which the rasteriser's edges may differ from these.

// The columns are the corners, in clip space. With `hides`, it marks the pixels that it surely
// covers; without, it tells whether it may be in front at any.
fn sift_fleck(clip: mat3x4f, hides: bool) -> bool {
    let size = vec2f(layer.picture_size);
    let distances = vec3f(clip[0].w, clip[1].w, clip[2].w);
    let xs = (vec3f(clip[0].x, clip[1].x, clip[2].x) / distances * 0.5 + 0.5) * size.x - 0.5;
    let ys = (vec3f(clip[0].y, clip[1].y, clip[2].y) / distances * -0.5 + 0.5) * size.y - 0.5;
    let depths = vec3f(clip[0].z, clip[1].z, clip[2].z) / distances;
    let nearest = largest(depths);
    let farthest = -largest(-depths);

    let first = max(ceil(-vec2f(largest(-xs), largest(-ys)) - EDGE_DOUBT), vec2f(0.0));
    let last = min(floor(vec2f(largest(xs), largest(ys)) + EDGE_DOUBT), size - 1.0);
    let span = max(last - first + 1.0, vec2f(0.0));
    if !(all(distances > vec3f(0.0)) && farthest > 0.0 && nearest < 1.0 && span.x * span.y <= FLECK_WIDEST_TEST) {
        return true;
    }

    // Each lane has one edge, and measures how far inside it a pixel is.
    let along_x = xs.yzx - xs;
    let along_y = ys.yzx - ys;
    let inwards = sign(along_x.x * along_y.y - along_y.x * along_x.y) * inverseSqrt(along_x * along_x + along_y * along_y + 1e-12);
    let margin = select(-EDGE_DOUBT, EDGE_DOUBT, hides);

    for (var pixel = first; pixel.x <= last.x && pixel.y <= last.y;) {
        let inside = (along_x * (pixel.y - ys) - along_y * (pixel.x - xs)) * inwards;
        if all(inside > vec3f(margin)) {
            let whole = vec4u(rounded(pixel.xyxy));
            let index = whole.y * layer.picture_size.x + whole.x;
            if hides {
                atomicMax(&fleck_depths[index], bitcast<u32>(farthest));
            } else if bitcast<u32>(nearest) >= atomicLoad(&fleck_depths[index]) {
                return true;
            }
        }
        pixel = select(vec2f(first.x, pixel.y + 1.0), pixel + vec2f(1.0, 0.0), pixel.x < last.x);
    }
    return false;
}
