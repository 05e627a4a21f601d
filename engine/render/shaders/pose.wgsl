// Turns the poses that have changed into deformations: a matrix for each joint, and a box around
// the posed mesh. A workgroup serves one object.
#include "math.wgsl"
#include "rig.wgsl"

const GROUP_SIZE = 64u;
const FAR = 3e38;

// A part's rig starts with a deformation's header, and the centre and extent of its mesh's box.
const RIG_CENTER = 1u;
const RIG_EXTENT = 2u;
const RIG_JOINTS = 3u;

// Each joint then has the columns of its inverse bind matrix, with its node in the last one's w, and
// the centre and extent of a box around the vertices that it holds.
const JOINT_ROWS = 6u;

// Each morph target then has the least and the most that it adds to a position.
const TARGET_ROWS = 2u;

const FLOATS_PER_NODE = 12u;

struct Job {
    deformation: u32,
    rig: u32,
    nodes: u32, // Where the pose's matrices and the part's weights start, in `poses`.
    weights: u32,
}

@group(0) @binding(0) var<storage> jobs: array<Job>;
@group(0) @binding(1) var<storage> poses: array<f32>;
@group(0) @binding(2) var<storage> rigs: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> deformations: array<vec4u>;

// A box, and how much its contents were stretched.
struct Reach {
    low: vec3f,
    high: vec3f,
    stretch: f32,
}

var<workgroup> reaches: array<Reach, GROUP_SIZE>;

fn rig_vector(row: u32) -> vec3f {
    return bitcast<vec3f>(rigs[row].xyz);
}

fn pose_vector(first: u32) -> vec3f {
    return vec3f(poses[first], poses[first + 1u], poses[first + 2u]);
}

// The most that the morph targets together move any vertex, each way.
fn morph_reach(job: Job, header: DeformationHeader) -> Reach {
    var reach = Reach(vec3f(0.0), vec3f(0.0), 1.0);
    for (var i = 0u; i < header.target_count; i++) {
        let row = job.rig + RIG_JOINTS + header.joint_count * JOINT_ROWS + i * TARGET_ROWS;
        let first = rig_vector(row) * poses[job.weights + i];
        let second = rig_vector(row + 1u) * poses[job.weights + i];
        reach.low += min(first, second);
        reach.high += max(first, second);
    }
    return reach;
}

// Writes the joint's matrix. A vertex is at a blend of where its joints would each put it, so it is
// within the box around all of their boxes.
fn pose_joint(job: Job, joint: u32, morphs: Reach) -> Reach {
    let row = job.rig + RIG_JOINTS + joint * JOINT_ROWS;
    let node = job.nodes + rigs[row + 3u].w * FLOATS_PER_NODE;
    let node_axes = mat3x3f(pose_vector(node), pose_vector(node + 3u), pose_vector(node + 6u));
    let axes = node_axes * mat3x3f(rig_vector(row), rig_vector(row + 1u), rig_vector(row + 2u));
    let origin = node_axes * rig_vector(row + 3u) + pose_vector(node + 9u);

    let rows = transpose(mat4x3f(axes[0], axes[1], axes[2], origin));
    let first = job.deformation + DEFORMATION_JOINTS + 3u * joint;
    deformations[first] = bitcast<vec4u>(rows[0]);
    deformations[first + 1u] = bitcast<vec4u>(rows[1]);
    deformations[first + 2u] = bitcast<vec4u>(rows[2]);

    let center = axes * (rig_vector(row + 4u) + (morphs.low + morphs.high) / 2.0) + origin;
    let extent = mat3x3f(abs(axes[0]), abs(axes[1]), abs(axes[2])) * (rig_vector(row + 5u) + (morphs.high - morphs.low) / 2.0);
    let stretch = largest(vec3f(length(axes[0]), length(axes[1]), length(axes[2])));
    return Reach(center - extent, center + extent, stretch);
}

fn join(a: Reach, b: Reach) -> Reach {
    return Reach(min(a.low, b.low), max(a.high, b.high), max(a.stretch, b.stretch));
}

fn copy_weights(job: Job, header: DeformationHeader, lane: u32) {
    let first = job.deformation + DEFORMATION_JOINTS + 3u * header.joint_count;
    for (var i = 4u * lane; i < header.target_count; i += 4u * GROUP_SIZE) {
        let at = job.weights + min(vec4u(i) + vec4u(0u, 1u, 2u, 3u), vec4u(header.target_count - 1u));
        deformations[first + i / 4u] = bitcast<vec4u>(vec4f(poses[at.x], poses[at.y], poses[at.z], poses[at.w]));
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn pose(
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) group_count: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let job = jobs[group.y * group_count.x + group.x];
    let header = header_of(rigs[job.rig]);
    let morphs = morph_reach(job, header);
    copy_weights(job, header, lane);

    var reach = Reach(vec3f(FAR), vec3f(-FAR), 0.0);
    for (var joint = lane; joint < header.joint_count; joint += GROUP_SIZE) {
        reach = join(reach, pose_joint(job, joint, morphs));
    }
    reaches[lane] = reach;
    workgroupBarrier();
    if lane != 0u {
        return;
    }

    for (var i = 1u; i < min(header.joint_count, GROUP_SIZE); i++) {
        reach = join(reach, reaches[i]);
    }
    if header.joint_count == 0u {
        let center = rig_vector(job.rig + RIG_CENTER);
        let extent = rig_vector(job.rig + RIG_EXTENT);
        reach = Reach(center - extent + morphs.low, center + extent + morphs.high, 1.0);
    }

    deformations[job.deformation + DEFORMATION_HEADER] = rigs[job.rig];
    deformations[job.deformation + DEFORMATION_CENTER] = bitcast<vec4u>(vec4f((reach.low + reach.high) / 2.0, reach.stretch));
    deformations[job.deformation + DEFORMATION_EXTENT] = bitcast<vec4u>(vec4f((reach.high - reach.low) / 2.0, 0.0));
}
