#include "stripes.wgsl"

// Every other stripe glows.
@parameter @color var glow: vec3f = vec3f(0.9, 0.2, 0.1);

fn surface(given: Surface, point: Point) -> Surface {
    var it = given;
    it.emissive += glow * stripe(point.position.x); // ±1 m
    return it;
}
