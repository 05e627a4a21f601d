// Looking a colour up in a ReedColorTable.

struct ColorTable {
    curve_low: vec3f,
    curve_size: u32,
    curve_high: vec3f,
    cube_size: u32,
    cube_low: vec3f,
    cube_high: vec3f,
}

@group(0) @binding(6) var<storage> table_entries: array<f32>;

fn table_entry(index: u32) -> vec3f {
    return vec3f(table_entries[3u * index], table_entries[3u * index + 1u], table_entries[3u * index + 2u]);
}

fn through_curve(table: ColorTable, color: vec3f) -> vec3f {
    let place = saturate((color - table.curve_low) / (table.curve_high - table.curve_low)) * f32(table.curve_size - 1u);
    let first = min(vec3u(place), vec3u(table.curve_size - 2u));
    let at = 3u * first + vec3u(0u, 1u, 2u);
    let before = vec3f(table_entries[at.r], table_entries[at.g], table_entries[at.b]);
    let after = vec3f(table_entries[at.r + 3u], table_entries[at.g + 3u], table_entries[at.b + 3u]);
    return mix(before, after, place - vec3f(first));
}

// Blends the four corners of the tetrahedron around the colour, which keeps greys on the cube's
// diagonal. The way from the cell's first corner to its last takes the longest axis first.
fn through_cube(table: ColorTable, color: vec3f) -> vec3f {
    let size = table.cube_size;
    let place = saturate((color - table.cube_low) / (table.cube_high - table.cube_low)) * f32(size - 1u);
    let cell = min(vec3u(place), vec3u(size - 2u));
    let part = place - vec3f(cell);

    let strides = vec3u(1u, size, size * size);
    let most = max(part.r, max(part.g, part.b));
    let least = min(part.r, min(part.g, part.b));
    let middle = part.r + part.g + part.b - most - least;
    let longest = select(select(strides.b, strides.g, part.g == most), strides.r, part.r == most);
    let shortest = select(select(strides.r, strides.g, part.g == least), strides.b, part.b == least);

    let first = table.curve_size + dot(cell, strides);
    let last = first + strides.r + strides.g + strides.b;
    return table_entry(first) * (1.0 - most) + table_entry(first + longest) * (most - middle)
        + table_entry(last - shortest) * (middle - least) + table_entry(last) * least;
}

fn through_table(table: ColorTable, color: vec3f) -> vec3f {
    var result = color;
    if table.curve_size > 0u {
        result = through_curve(table, result);
    }
    if table.cube_size > 0u {
        result = through_cube(table, result);
    }
    return result;
}
