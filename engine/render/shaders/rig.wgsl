// How rigs and deformations lie in their buffers, in rows of four words. rigs.c writes the first,
// and pose.wgsl the second.

const NO_DEFORMATION = 0xffffffffu;

// A deformation is one object's pose, ready for its vertices. It starts with these rows. Then each
// joint has three, the rows of its matrix; and then come the morph weights, four to a row.
const DEFORMATION_HEADER = 0u;
const DEFORMATION_CENTER = 1u; // Of its posed box; w is the most that its joints lengthen anything.
const DEFORMATION_EXTENT = 2u;
const DEFORMATION_JOINTS = 3u;

struct DeformationHeader {
    // Where the rows of vertex zero would be in the rig buffer, if this mesh's went back so far.
    vertex_origin: u32,
    rows_per_vertex: u32,
    joint_count: u32,
    target_count: u32,
}

fn header_of(row: vec4u) -> DeformationHeader {
    return DeformationHeader(row.x, row.y, row.z, row.w);
}
