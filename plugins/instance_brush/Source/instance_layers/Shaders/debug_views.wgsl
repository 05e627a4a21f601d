// The colours of ReedInstanceView.
#include "layer.wgsl"

const DEBUG_CELLS = 1u;
const DEBUG_LEVELS = 2u;

// From red at 0, through green at a third, to blue at two thirds.
fn debug_hue(turn: f32) -> vec3f {
    let color = saturate(abs(fract(turn + vec3f(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0);
    return color * color * 0.8 + 0.01;
}

fn debug_color(cell: StoredCell, list: u32) -> vec3f {
    if layer.debug_view == DEBUG_CELLS {
        return debug_hue(dot(vec3f(cell.place & vec3i(255)), vec3f(0.382, 0.13, 0.236)));
    }
    if layer.debug_view == DEBUG_LEVELS {
        let coarseness = f32(list) / max(f32(layer.level_count) - 1.0, 1.0);
        return debug_hue(select(1.0 - coarseness, 2.0, list == FLECK_LIST) / 3.0);
    }

    let density = f32(cell.count) / square(CELL_SIZE * layer.stretch);
    return debug_hue((1.0 - saturate(log(density * 10.0) / log(1000.0))) * 2.0 / 3.0);
}
