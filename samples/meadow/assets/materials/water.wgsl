/// How steep the waves are.
@parameter @range(0, 0.2) var ripple: f32 = 0.08;

// The slope of one train of waves. Its crests wander, so that the trains do not make a grid.
fn wave(place: vec2f, across: vec2f, time: f32) -> vec2f {
    let wander = 2.4 * sin(0.31 * dot(place, vec2f(-across.y, across.x)) + 0.3 * time);
    let swell = 0.6 + 0.4 * sin(0.23 * dot(place, across.yx));
    return normalize(across) * swell * cos(dot(place, across) + wander + time * sqrt(length(across)));
}

fn surface(given: Surface, point: Point) -> Surface {
    let place = point.position.xz;
    let slope = wave(place, vec2f(0.7, 1.9), point.time) + wave(place, vec2f(-2.6, 3.1), point.time)
        + 0.7 * wave(place, vec2f(5.9, 4.3), point.time) + 0.7 * wave(place, vec2f(-12.7, 9.1), point.time);

    // Far away, waves are finer than a pixel, and only blur the reflection.
    let nearness = 1.0 / (1.0 + 0.04 * distance(point.position, point.camera));
    let tilt = slope * ripple * nearness * nearness;
    var it = given;
    it.normal = vec3f(tilt.x, 1.0, tilt.y);
    it.roughness = mix(0.17, 0.07, nearness);
    return it;
}
