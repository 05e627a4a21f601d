// Thinning. A crowded instance that has become small gives way to flecks: triangles picked from its
// model at random, and enlarged across the line of sight to cover what all of its triangles would.
// They keep their heights, colours and normals, so that on average the picture is the same.
//
// The number wanted is a real number that falls with distance, in the end far below one. An
// instance's flecks are numbered on from its rank, from 0 to 1, and each shrinks away as the number
// wanted comes down to its own.
#include "layer.wgsl"

const FLECK_SAMPLE_COUNT = 256u;
const FLECK_SAMPLE_STRIDE = 159u; // The golden section, which spreads an instance's few samples.
const FLECK_LIMIT = 32.0; // Each has a bit in a word.
const FLECK_PIXELS = vec2f(3.0, 5.0); // The area of one, for the camera and for shadows.
const FLECK_TALLEST = 3.0; // Pixels to which one may grow in height. Past that, it widens.
const FLECK_FADE = 0.25; // The share of them that are shrinking.
const FLECK_MARGIN = 6.0; // Pixels that culling allows for their growth.

// As shares of the size at which thinning starts: how much that differs among instances, and how
// long each takes.
const THINNING_SPREAD = 0.2;
const THINNING_FADE = 0.08;

// From 0 while an instance is a mesh to 1 once it is flecks. It counts as no smaller than the gaps
// between its neighbours, because flecks add up to the right picture only in a crowd.
fn thinned_share(cell: StoredCell, scale: f32, pixel: f32, chance: f32) -> f32 {
    if layer.thinning == 0.0 {
        return 0.0;
    }
    let gap = CELL_SIZE * layer.stretch * inverseSqrt(f32(cell.count));
    let size = max(2.0 * layer.radius * scale, gap) / (pixel * layer.thinning);
    return saturate((1.0 - THINNING_SPREAD * chance - size) / THINNING_FADE);
}

// Seen from all round, a face shows half of its area.
fn flecks_wanted(view: u32, scale: f32, pixel: f32) -> f32 {
    return min(0.5 * layer.area * square(scale / pixel) / FLECK_PIXELS[min(view, 1u)], FLECK_LIMIT);
}

// The share of the model's area that the fleck with this number stands for.
fn fleck_weight(number: f32, wanted: f32) -> f32 {
    return saturate((wanted - number) / (FLECK_FADE * wanted)) / (wanted * (1.0 - FLECK_FADE / 2.0));
}

// Multiplies the area that a view sees of a triangle by `growth`. The columns are its corners.
fn enlarge_fleck(corners: mat3x3f, view: u32, ahead: vec3f, pixel: f32, growth: f32) -> mat3x3f {
    let middle = corners * vec3f(1.0 / 3.0);
    let up = normalize(cross(layer.views[view].right, ahead) + vec3f(1e-9));
    let across = cross(ahead, up);

    let arms = mat3x3f(corners[0] - middle, corners[1] - middle, corners[2] - middle);
    let xs = across * arms;
    let ys = up * arms;
    let width = largest(xs) + largest(-xs) + 1e-9;
    let height = largest(ys) + largest(-ys) + 1e-9;

    var taller = sqrt(growth);
    if growth > 1.0 {
        taller = clamp(sqrt(growth * width / height), 1.0, max(FLECK_TALLEST * pixel / height, 1.0));
        taller = min(taller, growth);
    }
    let wider = growth / max(taller, 1e-9);

    // For the camera it grows downwards, which keeps the skyline, and comes forward so as not to be
    // buried. For the sun it grows along the ground, so as not to shade its neighbours' tips.
    let grown = max(taller - 1.0, 0.0);
    var shift = vec3f(0.0);
    var upwards = up;
    if view == 0u {
        shift = (up * largest(ys) + ahead * height / max(-ahead.y, 0.25)) * -grown;
    } else if grown > 0.0 {
        upwards += ahead * max(up.y, 0.0) / max(-ahead.y, 0.1);
    }

    var enlarged = corners;
    for (var i = 0; i < 3; i++) {
        enlarged[i] += across * (xs[i] * (wider - 1.0)) + upwards * (ys[i] * (taller - 1.0)) + shift;
    }
    return enlarged;
}
