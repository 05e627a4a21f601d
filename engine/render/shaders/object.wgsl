// One mesh, placed in the world.

const NO_BATCH = 0xffffffffu;

struct Object {
    x: vec3f,
    batch: u32, // NO_BATCH in a free slot.
    y: vec3f,
    stretch: f32, // The most that the axes lengthen anything.
    z: vec3f,
    casts_shadows: u32,
    origin: vec3f,
}

// Measured from `eye`.
fn object_point(object: Object, point: vec3f, eye: vec3f) -> vec3f {
    return mat3x3f(object.x, object.y, object.z) * point + (object.origin - eye);
}
