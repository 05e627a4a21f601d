// The calls of a material's shader, for one that has none. programs.c writes this file for the others.
#include "point.wgsl"

const HAS_VERTEX_FUNCTION = false;
const HAS_SURFACE_FUNCTION = false;

fn call_vertex(point: Point, entity: u32) -> Point {
    return point;
}

fn call_surface(surface: Surface, point: Point, entity: u32) -> Surface {
    return surface;
}
