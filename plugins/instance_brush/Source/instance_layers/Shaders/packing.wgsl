// Cells and instances as the GPU keeps them. packing.h describes the sixteen bytes.

const CELL_SIZE = 16.0;
const STEPS_PER_METRE = 512.0;

struct StoredCell {
    place: vec3i, // In cells.
    first: u32,
    low: vec3f, // The box around its instances' origins, from its own corner.
    count: u32, // Zero in a free slot.
    high: vec3f,
    largest_scale: f32,
    seed: u32,
    has_customs: u32,
}

fn packed_offset(bits: vec4u) -> vec3f {
    let y = bits.x >> 26u | (bits.y >> 26u) << 6u | (bits.z >> 30u) << 12u;
    return vec3f(vec3u(bits.x & 8191u, y, bits.x >> 13u & 8191u)) / STEPS_PER_METRE;
}

fn packed_scale(bits: vec4u) -> vec3f {
    let codes = vec3u(bits.z, bits.z >> 10u, bits.z >> 20u) & vec3u(1023u);
    return exp2((vec3f(codes) - 512.0) / 64.0);
}

fn packed_color(bits: vec4u) -> vec4f {
    let roots = unpack4x8unorm(bits.w);
    return vec4f(roots.rgb * roots.rgb, roots.a);
}

fn packed_rotation(bits: vec4u) -> mat3x3f {
    let others = vec3f(vec3u(bits.y, bits.y >> 8u, bits.y >> 16u) & vec3u(255u)) - 127.0;
    var q = normalize(vec4f(127.5, others));
    q = select(q, q.wxyz, (bits.y & 1u << 24u) != 0u);
    q = select(q, q.zwxy, (bits.y & 1u << 25u) != 0u);

    let twice = q.xyz * 2.0;
    let squares = q.xyz * twice;
    let turned = q.w * twice;
    let pairs = q.yxx * twice.zzy;
    return mat3x3f(
        vec3f(1.0 - squares.y - squares.z, pairs.z + turned.z, pairs.y - turned.y),
        vec3f(pairs.z - turned.z, 1.0 - squares.x - squares.z, pairs.x + turned.x),
        vec3f(pairs.y + turned.y, pairs.x - turned.x, 1.0 - squares.x - squares.y),
    );
}
