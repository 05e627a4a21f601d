// One mesh, placed in the world.

const NO_BATCH = 0xffffffffu;
const CASTS_SHADOWS = 1u << 30u;

struct Object {
    x: vec3f,
    batch: u32, // NO_BATCH in a free slot.
    y: vec3f,
    stretch: f32, // The most that the axes lengthen anything.
    z: vec3f,
    look: u32, // The square root of its tint, ten bits a channel, and then CASTS_SHADOWS.
    origin: vec3f,
    deformation: u32, // Its first row, or NO_DEFORMATION.
    flash: u32, // These two are for with_appearance.
    values: u32,
    layer: u32, // One bit.
    mover: u32, // See mover.wgsl.
}

fn object_tint(object: Object) -> vec3f {
    let root = vec3f(vec3u(object.look, object.look >> 10u, object.look >> 20u) & vec3u(1023u)) / 1023.0;
    return root * root;
}

// Measured from `eye`.
fn object_point(object: Object, point: vec3f, eye: vec3f) -> vec3f {
    return mat3x3f(object.x, object.y, object.z) * point + (object.origin - eye);
}
