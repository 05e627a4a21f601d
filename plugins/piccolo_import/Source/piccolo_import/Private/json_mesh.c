// A *.mesh_bind.json file: vertices, indices, and the bones that each vertex follows.
#include "geometry.h"

static ReedVec3 vector_at(Data vertex, const char *x, const char *y, const char *z) {
    return upright(
        reed_vec3(number_at(vertex, x, 0), number_at(vertex, y, 0), number_at(vertex, z, 0)));
}

/// The file counts bones from one, and zero is none.
static ReedGlbBinding read_binding(Data bind) {
    static const char *const indices[] = {"index0", "index1", "index2", "index3"};
    static const char *const weights[] = {"weight0", "weight1", "weight2", "weight3"};
    ReedGlbBinding binding = {0};
    for (int i = 0; i < 4; i++) {
        int64_t index = data_integer(data_member(bind, indices[i]), 0);
        if (index > 0) {
            binding.joints[i] = (uint16_t)REED_MIN(index - 1, UINT16_MAX);
            binding.weights[i] = number_at(bind, weights[i], 0);
        }
    }
    return binding;
}

bool json_mesh_read(Game *game, const char *path, Geometry *geometry) {
    ReedArena arena = {0};
    Data mesh = data_read(game, path, &arena);
    Data vertices = data_member(mesh, "vertex_buffer"), binds = data_member(mesh, "bind");
    Data indices = data_member(mesh, "index_buffer"), item;

    DATA_EACH(item, vertices) {
        geometry_add_vertex(geometry, vector_at(item, "px", "py", "pz"),
                            vector_at(item, "nx", "ny", "nz"), vector_at(item, "tx", "ty", "tz"),
                            (ReedVec2){number_at(item, "u", 0), number_at(item, "v", 0)});
    }
    for (uint32_t i = 0; data_count(binds) > 0 && i < geometry->positions.count; i++) {
        REED_ARRAY_PUSH(&geometry->bindings, read_binding(data_item(binds, i)));
    }
    DATA_EACH(item, indices) {
        REED_ARRAY_PUSH(&geometry->indices, (uint32_t)data_integer(item, 0));
    }

    reed_arena_free(&arena);
    return mesh.value != NULL;
}
