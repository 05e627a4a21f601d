// For a layer that names no shader.
fn shade_instance(instance: Instance) -> Instance {
    return instance;
}
