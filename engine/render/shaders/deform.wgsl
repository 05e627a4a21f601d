// Morphing and skinning one vertex.
//
// A vertex's first row in the rig buffer is its four heaviest influences, each a joint in the low
// half of a word and a weight in the high. If the mesh needs more, a second row gives the first and
// the number of its further rows of influences, and then of its deltas. A delta is two rows: the
// position and the target; then half of the normal and of the tangent, as signed fractions.
#include "math.wgsl"
#include "rig.wgsl"

@group(1) @binding(1) var<storage> rigs: array<vec4u>;
@group(1) @binding(2) var<storage> deformations: array<vec4u>;

// The directions need not have unit length.
struct Corner {
    position: vec3f,
    normal: vec3f,
    tangent: vec3f,
}

fn morph(rest: Corner, first_delta: u32, delta_count: u32, weights: u32) -> Corner {
    var corner = rest;
    corner.normal = normalize(rest.normal);
    for (var row = first_delta; row < first_delta + 2u * delta_count; row += 2u) {
        let moved = rigs[row];
        let weight = bitcast<f32>(deformations[weights + moved.w / 4u][moved.w % 4u]);
        if weight != 0.0 {
            let turned = rigs[row + 1u];
            let middle = unpack2x16snorm(turned.y);
            corner.position += bitcast<vec3f>(moved.xyz) * weight;
            corner.normal += vec3f(unpack2x16snorm(turned.x), middle.x) * (2.0 * weight);
            corner.tangent += vec3f(middle.y, unpack2x16snorm(turned.z)) * (2.0 * weight);
        }
    }

    let normal = corner.normal;
    corner.tangent = corner.tangent * dot(normal, normal) - normal * dot(normal, corner.tangent);
    return corner;
}

// The joint's matrix, transposed, times its weight.
fn held_by(influence: u32, joints: u32) -> mat3x4f {
    let row = joints + 3u * (influence & 0xffffu);
    let matrix = mat3x4f(bitcast<vec4f>(deformations[row]), bitcast<vec4f>(deformations[row + 1u]), bitcast<vec4f>(deformations[row + 2u]));
    return matrix * (f32(influence >> 16u) / 65535.0);
}

fn held_by_row(influences: vec4u, joints: u32) -> mat3x4f {
    var sum = held_by(influences.x, joints);
    if influences.y != 0u {
        sum += held_by(influences.y, joints);
    }
    if influences.z != 0u {
        sum += held_by(influences.z, joints) + held_by(influences.w, joints);
    }
    return sum;
}

// From the mesh's space to the model's, if it is skinned. Given the deformation of an earlier frame,
// it would tell where the vertex was then.
fn deform(rest: Corner, vertex_index: u32, deformation: u32) -> Corner {
    let header = header_of(deformations[deformation + DEFORMATION_HEADER]);
    let joints = deformation + DEFORMATION_JOINTS;
    let row = header.vertex_origin + vertex_index * header.rows_per_vertex;

    var corner = rest;
    var more = vec4u(0u);
    if header.rows_per_vertex > 1u {
        more = rigs[row + 1u];
        corner = morph(rest, more.z, more.w, joints + 3u * header.joint_count);
    }
    if header.joint_count == 0u {
        return corner;
    }

    var skin = held_by_row(rigs[row], joints);
    for (var i = 0u; i < more.y; i++) {
        skin += held_by_row(rigs[more.x + i], joints);
    }

    let axes = mat3x3f(skin[0].xyz, skin[1].xyz, skin[2].xyz);
    return Corner(vec4f(corner.position, 1.0) * skin, corner.normal * cofactors(axes), corner.tangent * axes);
}
