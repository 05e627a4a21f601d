// The objects that have moved or changed their pose since the last frame, as they were then.
#include "object.wgsl"

struct Mover {
    x: vec3f,
    object: u32,
    y: vec3f,
    first_draw: u32, // Of its batch, among the draws of movers.
    z: vec3f,
    deformation: u32,
    origin: vec3f,
}

struct Movers {
    count: u32,
    list: array<Mover>,
}

@group(0) @binding(1) var<storage> movers: Movers;

// An object's `mover` is never cleared, so it counts only if that mover names the object in turn.
fn object_earlier(object: Object, index: u32) -> Object {
    var earlier = object;
    if object.mover < movers.count && movers.list[object.mover].object == index {
        let mover = movers.list[object.mover];
        earlier.x = mover.x;
        earlier.y = mover.y;
        earlier.z = mover.z;
        earlier.origin = mover.origin;
        earlier.deformation = mover.deformation;
    }
    return earlier;
}
