// Where a map is read. Each coordinate is a dot product with both sets of coordinates, plus an offset.
struct MapTransform {
    u: vec4f,
    v: vec4f,
    offset: vec2f,
}

fn map_uv(transform: MapTransform, uvs: vec4f) -> vec2f {
    return vec2f(dot(transform.u, uvs), dot(transform.v, uvs)) + transform.offset;
}
