// Lights both sides of a leaf alike, and lets a little light through it.

fn surface(given: Surface, point: Point) -> Surface {
    var it = given;
    it.normal = select(-given.normal, given.normal, point.is_front);
    it.emissive = given.base_color * vec3f(0.12, 0.13, 0.04);
    return it;
}
