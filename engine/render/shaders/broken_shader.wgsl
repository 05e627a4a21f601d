// Stands in for a user's shader that does not compile.

fn surface(given: Surface, point: Point) -> Surface {
    let cell = vec3i(floor(point.position * 4.0 + 0.01));
    let color = select(vec3f(1.0, 0.0, 1.0), vec3f(0.2, 0.0, 0.2), ((cell.x + cell.y + cell.z) & 1) != 0);
    var painted = given;
    painted.base_color = color * 0.7;
    painted.emissive = color * 0.3;
    painted.metallic = 0.0;
    painted.alpha = 1.0;
    return painted;
}
