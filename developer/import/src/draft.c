#include "draft.h"

/// The largest half float, which is what light is rendered in.
#define BRIGHTNESS_LIMIT 65504.0f

void draft_free(Draft *draft) {
    REED_ARRAY_EACH(mesh, &draft->meshes) {
        for (int i = 0; i < REED_MESH_LEVEL_LIMIT; i++) {
            geometry_free(&mesh->levels[i].geometry);
        }
    }
    REED_ARRAY_EACH(file, &draft->files) {
        reed_free(*file);
    }

    REED_ARRAY_FREE(&draft->meshes);
    REED_ARRAY_FREE(&draft->parts);
    REED_ARRAY_FREE(&draft->materials);
    REED_ARRAY_FREE(&draft->maps);
    REED_ARRAY_FREE(&draft->lights);
    rig_free(&draft->rig);
    REED_ARRAY_FREE(&draft->files);
    reed_text_free(&draft->strings);
}

bool draft_fail(Draft *draft, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    reed_error_set_list(draft->error, draft->path, format, arguments);
    va_end(arguments);
    return false;
}

bool draft_check_point(Draft *draft, ReedVec3 point) {
    return (fabsf(point.x) <= COORDINATE_LIMIT && fabsf(point.y) <= COORDINATE_LIMIT &&
            fabsf(point.z) <= COORDINATE_LIMIT) ||
           draft_fail(draft, "a position or transform is not a number, is infinite, or is more "
                             "than a billion metres");
}

bool draft_check_transform(Draft *draft, const ReedAffine *transform) {
    return draft_check_point(draft, transform->x) && draft_check_point(draft, transform->y) &&
           draft_check_point(draft, transform->z) && draft_check_point(draft, transform->origin);
}

static bool check_total(Draft *draft, uint64_t total, uint32_t limit, const char *things) {
    return total <= limit || draft_fail(draft, "it has more than %u %s", limit, things);
}

bool draft_check_totals(Draft *draft, Totals totals) {
    return check_total(draft, totals.nodes, NODE_LIMIT, "nodes") &&
           check_total(draft, totals.parts, NODE_LIMIT, "parts") &&
           check_total(draft, (totals.corners + 2) / 3, CORNER_LIMIT / 3, "triangles") &&
           (totals.keys <= KEY_LIMIT ||
            draft_fail(draft, "its clips have more than %d keys", KEY_LIMIT)) &&
           (totals.work <= WORK_LIMIT ||
            draft_fail(draft, "it unpacks to more than %d numbers", WORK_LIMIT));
}

bool draft_spend(Draft *draft, uint64_t work) {
    draft->work += work;
    return draft_check_totals(draft, (Totals){.work = draft->work});
}

bool draft_count_corners(Draft *draft, uint64_t count) {
    draft->corner_count += count;
    return draft_check_totals(draft, (Totals){.corners = draft->corner_count});
}

bool draft_read(Draft *draft, const char *path, ReedString *bytes, ReedError *error) {
    ReedBytes file;
    if (!reed_cook_read(draft->cook, path, &file, error)) {
        return false;
    }
    REED_ARRAY_PUSH(&draft->files, file.data);
    *bytes = reed_bytes_string(file);
    return true;
}

uint32_t draft_add_name(Draft *draft, const char *name) {
    size_t offset = draft->strings.length;
    reed_text_append(&draft->strings, (ReedString){name, strlen(name) + 1});
    return (uint32_t)offset;
}

/// NaN becomes `low`.
static void limit(float *value, float low, float high) {
    *value = fminf(fmaxf(*value, low), high);
}

static void limit_vector(ReedVec3 *vector, float low, float high) {
    limit(&vector->x, low, high);
    limit(&vector->y, low, high);
    limit(&vector->z, low, high);
}

static void limit_lobes(ReedLobes *lobes) {
    float *fractions[] = {&lobes->specular,     &lobes->sheen_roughness,
                          &lobes->transmission, &lobes->anisotropy,
                          &lobes->clear_coat,   &lobes->clear_coat_roughness};
    for (size_t i = 0; i < REED_COUNT(fractions); i++) {
        limit(fractions[i], 0, 1);
    }
    limit_vector(&lobes->specular_color, 0, BRIGHTNESS_LIMIT);
    limit_vector(&lobes->sheen, 0, 1);
    limit(&lobes->thickness, 0, COORDINATE_LIMIT);
    limit(&lobes->clear_coat_normal_scale, -BRIGHTNESS_LIMIT, BRIGHTNESS_LIMIT);

    // glTF lets zero stand for an infinite index.
    lobes->ior = lobes->ior == 0 ? BRIGHTNESS_LIMIT : lobes->ior;
    limit(&lobes->ior, 1, BRIGHTNESS_LIMIT);
}

uint32_t draft_add_material(Draft *draft, const char *name, ReedMaterialData data) {
    float *fractions[] = {&data.base_color.r,      &data.base_color.g, &data.base_color.b,
                          &data.base_color.a,      &data.metallic,     &data.roughness,
                          &data.occlusion_strength};
    for (size_t i = 0; i < REED_COUNT(fractions); i++) {
        limit(fractions[i], 0, 1);
    }
    limit_lobes(&data.lobes);
    limit_vector(&data.emissive, 0, BRIGHTNESS_LIMIT);
    limit(&data.alpha_cutoff, 0, BRIGHTNESS_LIMIT);
    limit(&data.normal_scale, -BRIGHTNESS_LIMIT, BRIGHTNESS_LIMIT);
    for (int i = 0; i < REED_MAP_COUNT; i++) {
        limit_vector(&data.maps[i].u, -COORDINATE_LIMIT, COORDINATE_LIMIT);
        limit_vector(&data.maps[i].v, -COORDINATE_LIMIT, COORDINATE_LIMIT);
    }

    data.name = draft_add_name(draft, name);
    REED_ARRAY_PUSH(&draft->materials, (Material){data});
    return draft->materials.count - 1;
}

/// Points and lines that have no normals cannot be lit, so glTF draws them in their plain colour.
static uint32_t unlit_copy(Draft *draft, uint32_t material) {
    if (draft->materials.items[material].unlit_copy != 0) {
        return draft->materials.items[material].unlit_copy;
    }

    ReedMaterialData copy = draft->materials.items[material].data;
    copy.flags |= REED_MATERIAL_UNLIT;
    uint32_t index = draft_add_material(draft, "", copy);
    draft->materials.items[material].unlit_copy = index;

    for (uint32_t i = 0, count = draft->maps.count; i < count; i++) {
        MapSource map = draft->maps.items[i];
        if (map.material == material) {
            map.material = index;
            REED_ARRAY_PUSH(&draft->maps, map);
        }
    }
    return index;
}

bool draft_add_mesh(Draft *draft, Mesh mesh, Normals normals) {
    if (mesh.levels[0].geometry.indices.count == 0) {
        geometry_free(&mesh.levels[0].geometry);
        return true;
    }

    bool has_faces = mesh.topology == REED_TOPOLOGY_TRIANGLES;
    if (!has_faces && normals == NORMALS_NONE) {
        mesh.material = unlit_copy(draft, mesh.material);
    }
    bool done = !has_faces || mesh.target_count == 0 || normals == NORMALS_GIVEN ||
                draft_turn_normals(draft, &mesh.levels[0].geometry, normals == NORMALS_NONE);

    mesh.level_count = 1;
    REED_ARRAY_PUSH(&draft->meshes, mesh);
    return done;
}

bool draft_add_part(Draft *draft, ReedPartData part) {
    REED_ARRAY_PUSH(&draft->parts, part);
    return draft_check_totals(draft, (Totals){.parts = draft->parts.count});
}
