// Still water, with slow ripples that cross.

@parameter var grain: texture_2d<f32>;

fn surface(given: Surface, point: Point) -> Surface {
    let at = point.position.xz;
    let first = textureSample(grain, repeating, at * 0.05 + point.time * 0.006).rg;
    let second = textureSample(grain, repeating, at.yx * 0.07 - point.time * 0.008).rg;
    let slope = (first - second) * 0.14;

    var it = given;
    it.normal = normalize(vec3f(slope.x, 1.0, slope.y));
    let glance = 1.0 - saturate(normalize(point.camera - point.position).y);
    it.alpha = mix(given.alpha, 1.0, glance * glance);
    return it;
}
