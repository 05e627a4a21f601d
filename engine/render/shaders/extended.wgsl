// Takes the place of hooks.wgsl for a material that has a shader or further lobes. The driver drops
// what the vertices pass on but nothing reads.
#include "calls.wgsl"

struct Fragment {
    @builtin(position) @invariant position: vec4f,
    @location(0) normal: vec3f,
    @location(1) color: vec4f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) @interpolate(flat) flash: u32,
    @location(5) point: vec3f, // From the eye.
    @location(6) local_and_random: vec4f,
    @location(7) extra: vec4f,
    @location(8) @interpolate(flat) origin_and_scale: vec4f,
    @location(9) @interpolate(flat) custom: vec4f,
    @location(10) @interpolate(flat) values: u32,
    @location(11) moved: vec3f,
}

fn shape_vertex(placed: Placed, time: f32) -> Placed {
    if !HAS_VERTEX_FUNCTION {
        return placed;
    }

    let before = Point(
        placed.position + view.eye, placed.normal, placed.color, placed.uvs.xy, placed.uvs.zw, vec4f(0.0),
        placed.tangent, placed.local, placed.origin + view.eye, placed.axes, placed.custom, placed.random,
        time, view.eye, true,
    );
    let after = call_vertex(before, placed.values);

    // Adding the difference keeps what did not move precise far from the origin.
    var shaped = placed;
    shaped.position += after.position - before.position;
    shaped.normal = normalize_or_zero(after.normal);
    shaped.color = after.color;
    shaped.uvs = vec4f(after.uv, after.uv2);
    shaped.extra = after.extra;
    return shaped;
}

fn extend_fragment(plain: Fragment, placed: Placed) -> Fragment {
    let scale = (length(placed.axes[0]) + length(placed.axes[1]) + length(placed.axes[2])) / 3.0;
    var out = plain;
    out.point = placed.position;
    out.local_and_random = vec4f(placed.local, placed.random);
    out.extra = placed.extra;
    out.origin_and_scale = vec4f(placed.origin, scale);
    out.custom = placed.custom;
    out.values = placed.values;
    return out;
}

fn extend_surface(plain: Surface, in: Fragment, is_front: bool) -> Surface {
    var surface = plain;
    surface.normal = normalize(plain.normal);
    surface.face_normal = normalize(plain.face_normal);
    surface = add_lobes(surface, in, is_front);

    let point = Point(
        in.point + view.eye, surface.face_normal, in.color, in.uvs.xy, in.uvs.zw, in.extra, in.tangent,
        in.local_and_random.xyz, in.origin_and_scale.xyz + view.eye, mat3x3f(), in.custom, in.local_and_random.w,
        view.time, view.eye, is_front,
    );
    return finish_lobes(call_surface(surface, point, in.values), in);
}
