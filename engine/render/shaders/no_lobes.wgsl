// Takes the place of lobes.wgsl for a material that has a shader, but no further lobes.

fn add_lobes(surface: Surface, in: Fragment, is_front: bool) -> Surface {
    return surface;
}

fn finish_lobes(surface: Surface, in: Fragment) -> Surface {
    return surface;
}
