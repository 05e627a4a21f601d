// The hulls and triangle meshes of models, each made once and shared by all who use it.
#include "simulation.h"

#define TRIANGLE_LIMIT 8000000u

typedef struct BuiltShape {
    JoltShape *shape;
    bool is_tried;
} BuiltShape;

struct CollisionModel {
    ReedName path;
    ReedAsset asset;
    BuiltShape shapes[FORM_COUNT];
    bool is_used;
};

typedef struct Geometry {
    REED_ARRAY(ReedVec3) points;
    ReedIndexArray indices;
} Geometry;

static ReedName model_path(const Simulation *simulation, ReedEntity entity,
                           const ReedCollider *collider) {
    ReedName path = collider->model;
    const ReedScatter *scatter = scatter_of(simulation, entity);
    if (path.id == 0 && scatter) {
        path = scatter->model(simulation->world, entity);
    }

    const ReedColumn *meshes = simulation->meshes.column;
    const char *mesh = meshes ? reed_column_get(meshes, entity) : NULL;
    if (path.id == 0 && mesh) {
        memcpy(&path, mesh + simulation->mesh_model_offset, sizeof path);
    }
    return path;
}

static CollisionModel *model_at(Simulation *simulation, ReedName path) {
    CollisionModel *model = reed_map_get_pointer(&simulation->model_by_name, path.id);
    if (!model) {
        model = REED_NEW(CollisionModel);
        *model =
            (CollisionModel){path, reed_asset_load(simulation->assets, REED_ASSET_MODEL, path)};
        reed_map_set_pointer(&simulation->model_by_name, path.id, model);
        REED_ARRAY_PUSH(&simulation->models, model);
    }
    return model;
}

void collision_model_snapshot(Simulation *simulation, Actor *actor, ReedSnapshot *snapshot) {
    if (actor->model) {
        ReedName path = snapshot->is_restoring ? (ReedName){0} : actor->model->path;
        REED_SNAPSHOT(snapshot, path);
        actor->model = model_at(simulation, path);
    }
}

CollisionModel *collision_model_request(Simulation *simulation, ReedEntity entity,
                                        const ReedCollider *collider) {
    if (collider->shape != REED_SHAPE_CONVEX && collider->shape != REED_SHAPE_MESH) {
        return NULL;
    }

    ReedName path = model_path(simulation, entity, collider);
    if (path.id == 0 || !simulation->assets) {
        complain(simulation, entity,
                 "its collider has no model to take a shape from, so it is a box; set "
                 "collider.model or give the entity a mesh");
        return NULL;
    }
    return model_at(simulation, path);
}

static void add_part_geometry(Geometry *geometry, const ReedModelData *data, ReedPose rest,
                              const ReedPartData *part) {
    const ReedMeshData *mesh = &data->meshes[part->mesh];
    if (mesh->topology != REED_TOPOLOGY_TRIANGLES) {
        return;
    }

    uint32_t base = geometry->points.count;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        REED_ARRAY_PUSH(&geometry->points, reed_model_posed_point(data, rest, part, i));
    }

    bool is_mirrored = reed_affine_determinant(&part->transform) < 0;
    const uint32_t *indices = data->indices + mesh->levels[0].first_index;
    for (uint32_t i = 0; i + 2 < mesh->levels[0].index_count; i += 3) {
        uint32_t corners[] = {base + indices[i], base + indices[i + 1 + is_mirrored],
                              base + indices[i + 2 - is_mirrored]};
        REED_ARRAY_APPEND(&geometry->indices, corners, 3);
    }
}

/// Empty when the model is too large to be a shape.
static Geometry gather_geometry(const ReedModelData *data) {
    Geometry geometry = {0};
    if (reed_model_triangle_count(data) <= TRIANGLE_LIMIT &&
        is_within(data->bounds.min, GREATEST_SIZE) && is_within(data->bounds.max, GREATEST_SIZE)) {
        ReedArena arena = {0};
        ReedPose rest = reed_model_make_rest_pose(data, &arena);
        for (uint32_t i = 0; i < data->part_count; i++) {
            add_part_geometry(&geometry, data, rest, &data->parts[i]);
        }
        reed_arena_free(&arena);
    }
    return geometry;
}

static void free_geometry(Geometry *geometry) {
    REED_ARRAY_FREE(&geometry->points);
    REED_ARRAY_FREE(&geometry->indices);
}

static JoltShape *build(const ReedModelData *data, ModelForm form) {
    Geometry geometry = gather_geometry(data);
    for (uint32_t i = 0; form == FORM_MIRRORED_HULL && i < geometry.points.count; i++) {
        geometry.points.items[i].x *= -1;
    }

    JoltShape *shape = NULL;
    if (geometry.points.count > 0) {
        shape = form != FORM_MESH ? jolt_shape_hull(geometry.points.items, geometry.points.count)
                                  : jolt_shape_mesh(geometry.points.items, geometry.points.count,
                                                    geometry.indices.items, geometry.indices.count);
    }
    free_geometry(&geometry);
    return shape;
}

static void add_edge(void *edges, ReedVec3 from, ReedVec3 to) {
    REED_ARRAY_PUSH((ReedEdges *)edges, (ReedEdge){from, to});
}

static void add_triangle_edges(const Geometry *geometry, ReedEdges *edges) {
    ReedMap added = {0};
    for (uint32_t i = 0; i < geometry->indices.count; i++) {
        uint64_t from = geometry->indices.items[i];
        uint64_t to = geometry->indices.items[i % 3 == 2 ? i - 2 : i + 1];
        if (reed_map_set(&added, REED_MIN(from, to) << 32 | REED_MAX(from, to), 1) == 0) {
            add_edge(edges, geometry->points.items[from], geometry->points.items[to]);
        }
    }
    reed_map_free(&added);
}

void reed_collider_model_edges(const ReedModelData *model, bool as_hull, ReedEdges *edges) {
    if (as_hull) {
        JoltShape *hull = build(model, FORM_HULL);
        if (hull) {
            jolt_hull_edges(hull, add_edge, edges);
        }
        jolt_shape_release(hull);
    } else {
        Geometry geometry = gather_geometry(model);
        add_triangle_edges(&geometry, edges);
        free_geometry(&geometry);
    }
}

const JoltShape *collision_model_shape(Simulation *simulation, const Actor *actor, ModelForm form) {
    // A body that appeared whenever its model happened to arrive would make every run different.
    CollisionModel *model = actor->model;
    if (reed_asset_state(simulation->assets, model->asset) == REED_ASSET_LOADING) {
        reed_assets_wait(simulation->assets);
    }

    const ReedModelData *data = reed_asset_model(simulation->assets, model->asset);
    if (!data) {
        complain(simulation, actor->entity, "its collider is a box, because %s did not load: %s",
                 reed_name_text(model->path),
                 reed_asset_error(simulation->assets, model->asset)->message);
        return NULL;
    }

    BuiltShape *built = &model->shapes[form];
    if (!built->is_tried) {
        *built = (BuiltShape){build(data, form), true};
    }
    if (!built->shape) {
        complain(simulation, actor->entity,
                 "its collider is a box, because %s has no surface or is too large (the limit is "
                 "%u triangles)",
                 reed_name_text(model->path), TRIANGLE_LIMIT);
    }
    return built->shape;
}

uint32_t collision_model_version(const Simulation *simulation, const CollisionModel *model) {
    return model ? reed_asset_version(simulation->assets, model->asset) : 0;
}

static void release_shapes(CollisionModel *model) {
    for (ModelForm form = 0; form < FORM_COUNT; form++) {
        jolt_shape_release(model->shapes[form].shape);
        model->shapes[form] = (BuiltShape){0};
    }
}

bool collision_models_reload(Simulation *simulation) {
    REED_ARRAY_EACH(item, &simulation->models) {
        CollisionModel *model = *item;
        if (reed_asset_renew(simulation->assets, &model->asset)) {
            release_shapes(model);
        }
    }

    bool has_changed = false;
    REED_BITSET_EACH(index, &simulation->acting) {
        Actor *actor = simulation->actors.items[index];
        uint32_t version = collision_model_version(simulation, actor->model);
        if (version != actor->model_version) {
            actor->model_version = version;
            actor_reshape(simulation, actor);
            has_changed = true;
        }
    }
    return has_changed;
}

void collision_models_sweep(Simulation *simulation) {
    REED_BITSET_EACH(index, &simulation->acting) {
        CollisionModel *model = simulation->actors.items[index]->model;
        if (model) {
            model->is_used = true;
        }
    }

    for (uint32_t i = simulation->models.count; i-- > 0;) {
        CollisionModel *model = simulation->models.items[i];
        if (model->is_used) {
            model->is_used = false;
            continue;
        }

        release_shapes(model);
        reed_asset_release(simulation->assets, model->asset);
        reed_map_set(&simulation->model_by_name, model->path.id, 0);
        REED_ARRAY_REMOVE_SWAP(&simulation->models, i);
        reed_free(model);
    }
}
