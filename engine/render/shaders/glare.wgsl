// The part of a pixel's light that bloom spreads. Tone mapping takes the same from the pixel, so
// light is moved and none is made.
#include "math.wgsl"

// Any more from one pixel would flash as a glint comes and goes.
const GLARE_LIMIT = 200.0;

fn glare_of(light: vec3f, threshold: f32) -> vec3f {
    let peak = largest(light);
    let over = max(peak - threshold, 0.0);
    let eased = over * over / (over + 0.5 * threshold + 1e-9);
    return light * (min(eased, GLARE_LIMIT) / max(peak, 1e-9));
}
