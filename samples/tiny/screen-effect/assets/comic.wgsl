/// The share of the picture, from the left, that is left as it was.
@parameter @range(0, 1) var wipe: f32 = 0.0;
@parameter @color var ink: vec3f = vec3f(0.015, 0.012, 0.05);

// Prints the scene as a comic: flat colours, dots for shade, and lines where the depth jumps.
fn effect(pixel: Pixel) -> vec3f {
    let pen = pixel.size.y / 300.0 / pixel.size;
    if (pixel.uv.x < wipe) {
        return select(pixel.color, ink, pixel.uv.x > wipe - pen.x);
    }

    let brightness = max(max(pixel.color.r, pixel.color.g), max(pixel.color.b, 0.001));
    let flat = pixel.color / brightness;

    let at = pixel.uv * pixel.size / pixel.size.y * 40.0;
    let from_dot = length(fract(vec2f(at.x + at.y, at.x - at.y)) - 0.5);
    let dots = smoothstep(-0.05, 0.05, 0.9 * (0.6 - brightness) - from_dot);

    let here = scene_distance(pixel.uv);
    let down = vec2f(0.0, pen.y);
    let across = vec2f(pen.x, 0.0);
    let around = scene_distance(pixel.uv - across) + scene_distance(pixel.uv + across)
        + scene_distance(pixel.uv - down) + scene_distance(pixel.uv + down);
    let edge = smoothstep(0.003, 0.008, abs(around - 4.0 * here) / here);

    return mix(flat * (1.0 - 0.75 * dots), ink, edge);
}
