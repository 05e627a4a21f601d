// Blended meshes, shaded as they are drawn over the lit picture.
#include "mesh.wgsl"
#include "shading.wgsl"

@fragment
fn blended_fragment(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    var surface = material_surface(in, is_front);
    surface.normal = normalize(surface.normal);
    surface.face_normal = normalize(surface.face_normal);

    let alpha = saturate(surface.alpha);
    return vec4f(expose(shade(surface, in.position.xy, view_distance(in.position.z))) * alpha, alpha);
}
