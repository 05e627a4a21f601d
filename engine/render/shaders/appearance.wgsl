// The word that says which of `entity_values` are an entity's, and gives it a random fraction.

const VALUES_BITS = 20u;

fn entity_of(values: u32) -> u32 {
    return values & ((1u << VALUES_BITS) - 1u);
}

fn random_of(values: u32) -> f32 {
    return f32(values >> VALUES_BITS) / f32(1u << (32u - VALUES_BITS));
}
