/// Where the ripples start.
@parameter var source: vec3f;
@parameter @color var low: vec3f = vec3f(0.10, 0.05, 0.42);
@parameter @color var high: vec3f = vec3f(1.0, 0.33, 0.16);

fn height(at: vec2f, time: f32) -> f32 {
    let away = distance(at, source.xz);
    return 0.9 * cos(away * 2.4 - time * 3.0) / (1.0 + 0.3 * away * away);
}

// Bends the mesh. Its shadow bends too.
@reach(0.9)
fn vertex(given: Point) -> Point {
    let at = given.position.xz;
    let here = height(at, given.time);
    let east = height(at + vec2f(0.01, 0.0), given.time);
    let south = height(at + vec2f(0.0, 0.01), given.time);

    var it = given;
    it.position.y += here;
    it.normal = vec3f(here - east, 0.01, here - south);
    return it;
}

// Colours each pixel by its height, and rules glowing lines. The engine lights the result.
fn surface(given: Surface, point: Point) -> Surface {
    let from_line = abs(fract(point.uv * 16.0 + 0.5) - 0.5);
    let line = 1.0 - smoothstep(0.015, 0.04, min(from_line.x, from_line.y));

    var it = given;
    it.base_color = mix(low, high, smoothstep(-0.2, 0.5, height(point.position.xz, point.time)));
    it.emissive = line * (it.base_color + 0.25);
    return it;
}
