// An inlay that smoulders, and shines once it has power.

@parameter @range(0, 1) var power: f32 = 0.0;
@parameter @color var idle: vec3f = vec3f(1.7, 0.75, 0.03);
@parameter @color var lit: vec3f = vec3f(0.25, 3.6, 2.8);

fn surface(given: Surface, point: Point) -> Surface {
    let ripple = 0.85 + 0.15 * sin(point.time * 3.0 + dot(point.position, vec3f(1.0, 2.0, 2.0)));
    var it = given;
    it.emissive = mix(idle, lit, power) * ripple;
    return it;
}
