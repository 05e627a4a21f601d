// Weathered stone with moss. It needs no texture coordinates: the grain lies in the world, or for
// things that move, in the mesh's own space.

/// Red and green are slopes, and blue is blotches.
@parameter var grain: texture_2d<f32>;
/// Metres over which the grain repeats.
@parameter @range(0.1, 100) var grain_size: f32 = 1.7;
@parameter @range(0, 3) var bumps: f32 = 0.9;
/// How much of it is overgrown.
@parameter @range(0, 1) var moss: f32 = 0.5;
@parameter @color var moss_color: vec3f = vec3f(0.085, 0.16, 0.025);
/// How much one block differs from the next.
@parameter @range(0, 1) var variety: f32 = 0.0;
@parameter var moves: bool = false;

fn read(uv: vec2f) -> vec3f {
    return textureSample(grain, repeating, uv).rgb - 0.5;
}

fn surface(given: Surface, point: Point) -> Surface {
    let normal = normalize(point.normal);
    let at = select(point.position, point.local, moves) / grain_size;
    let facing = abs(select(normal, normalize(cross(dpdx(at), dpdy(at))), moves));

    // The grain is projected along whichever axis the surface faces most.
    var across = vec3f(1.0, 0.0, 0.0);
    var along = vec3f(0.0, 1.0, 0.0);
    if facing.y > max(facing.x, facing.z) {
        along = vec3f(0.0, 0.0, 1.0);
    } else if facing.x > facing.z {
        across = vec3f(0.0, 0.0, 1.0);
    }
    let uv = vec2f(dot(at, across), dot(at, along));
    let fine = read(uv + point.random * variety * 9.0);
    let broad = read(uv * 0.13).b;

    let tint = mix(vec3f(0.7, 0.73, 0.76), vec3f(1.14, 1.07, 0.95), point.random);
    let damp = 1.0 - smoothstep(0.0, 1.6, point.position.y);
    let bare = given.base_color * mix(vec3f(1.0), tint, variety) * (1.0 + fine.b * 0.55 + broad * 0.7);

    let wet = damp * (1.0 - normal.y) * 0.3 + normal.y * (0.4 - 0.32 * damp);
    let growth = broad * 1.3 + fine.b * 0.5 + wet + moss - 0.8;
    let cover = smoothstep(0.0, 0.14, growth) * step(0.001, moss);
    let stain = mix(vec3f(1.0), vec3f(0.62, 0.7, 0.5), smoothstep(-0.3, 0.05, growth) * moss * 1.6);
    let green = moss_color * (1.0 + fine.r * 1.6 + vec3f(2.0, 1.2, 0.0) * (fine.b + broad));

    var it = given;
    it.base_color = mix(bare * stain, green, cover);
    it.roughness = mix(given.roughness, 1.0, cover);
    it.metallic *= 1.0 - cover;
    it.normal = normalize(normal - (across * fine.r + along * fine.g) * bumps);
    return it;
}
