#include "surfaces.h"

#include <reed/collider_shape.h>
#include <reed/hash.h>
#include <reed/instance_layer.h>
#include <reed/physics.h>
#include <reed/transform.h>
#include <reed/visuals.h>

/// A point this many metres from a surface lies on it.
#define NEARNESS 0.05f

typedef struct MeshSearch {
    Surfaces *surfaces;
    SurfaceHit *hit;
    bool has_hit;
} MeshSearch;

/// Waits for the model, and gives its place.
static uint32_t hold_model(Surfaces *surfaces, ReedName path) {
    uint64_t known = reed_map_get(&surfaces->model_by_path, path.id);
    if (known != 0) {
        REED_ASSERT(surfaces->models.items);
        return (uint32_t)known - 1;
    }

    ReedAsset asset = reed_asset_load(surfaces->assets, REED_ASSET_MODEL, path);
    reed_asset_wait(surfaces->assets, asset);
    REED_ARRAY_PUSH(&surfaces->models,
                    (SurfaceModel){asset, reed_asset_model(surfaces->assets, asset)});
    reed_map_set(&surfaces->model_by_path, path.id, surfaces->models.count);
    return surfaces->models.count - 1;
}

static ReedBounds model_bounds(Surfaces *surfaces, ReedName path) {
    if (path.id == 0) {
        return REED_BOUNDS_EMPTY;
    }
    uint32_t place = hold_model(surfaces, path);
    const ReedModelData *model = surfaces->models.items[place].data;
    return model ? model->bounds : REED_BOUNDS_EMPTY;
}

static bool is_solid(ReedWorld *world, ReedEntity entity) {
    const ReedCollider *collider =
        reed_entity_is_null(entity)
            ? NULL
            : reed_column_get_active(REED_COLUMN(world, ReedCollider), entity.index);
    return collider && !collider->trigger;
}

/// A prefab often has its collider one step from its mesh.
static bool has_collider(ReedWorld *world, ReedEntity entity) {
    bool has = is_solid(world, entity);
    ReedEntity parent = reed_entity_parent(world, entity);
    has |= is_solid(world, parent) && !reed_column_has(REED_COLUMN(world, ReedMesh), parent);

    ReedEntity child = reed_entity_first_child(world, entity);
    for (; !has && !reed_entity_is_null(child); child = reed_entity_next_sibling(world, child)) {
        has = is_solid(world, child) && !reed_column_has(REED_COLUMN(world, ReedMesh), child);
    }
    return has;
}

static void list_meshes(Surfaces *surfaces) {
    ReedWorld *world = surfaces->world;
    const ReedColumn *column = REED_COLUMN(world, ReedMesh);
    surfaces->meshes.count = surfaces->tree.items.count = 0;

    REED_BITSET_EACH(index, &column->present) {
        const ReedMesh *mesh = reed_column_get_active(column, index);
        SurfaceMesh placed = {reed_entity_at(world, index)};
        if (!mesh || surfaces->kinds == REED_BRUSH_SURFACES_COLLIDERS ||
            (surfaces->kinds == REED_BRUSH_SURFACES_BOTH && has_collider(world, placed.entity))) {
            continue;
        }

        ReedAffine to_world = reed_entity_world_transform(world, placed.entity);
        ReedBounds bounds = reed_bounds_transform(model_bounds(surfaces, mesh->model), &to_world);
        if (!reed_bounds_is_empty(bounds) && reed_affine_invert(&to_world, &placed.to_model)) {
            placed.model = hold_model(surfaces, mesh->model);
            REED_ARRAY_PUSH(&surfaces->tree.items, (BoxItem){bounds, surfaces->meshes.count});
            REED_ARRAY_PUSH(&surfaces->meshes, placed);
        }
    }
    box_tree_build(&surfaces->tree);
}

/// Nothing is painted on what was painted: a layer's collider stands at each of its instances.
static ReedList list_solid_layers(ReedWorld *world) {
    ReedEntityArray layers = {0};
    REED_BITSET_EACH(index, &REED_COLUMN(world, ReedInstanceLayer)->present) {
        if (reed_column_get_active(REED_COLUMN(world, ReedCollider), index)) {
            REED_ARRAY_PUSH(&layers, reed_entity_at(world, index));
        }
    }

    ReedList list = reed_list_intern(layers.items, sizeof(ReedEntity), layers.count);
    REED_ARRAY_FREE(&layers);
    return list;
}

static void follow(Surfaces *surfaces, ReedBrushSurfaces kinds) {
    ReedGame *preview = reed_editor_preview(surfaces->editor);
    ReedDocumentInfo info = reed_document_info(reed_editor_document(surfaces->editor));
    uint64_t parts[] = {info.revision, info.tree_revision, kinds};
    uint64_t hash = reed_hash_bytes(parts, sizeof parts, 0);
    if (hash == surfaces->hash) {
        return;
    }

    surfaces->hash = hash;
    surfaces->world = reed_game_world(preview);
    surfaces->assets = reed_game_assets(preview);
    surfaces->kinds = kinds;
    surfaces->options.ignore = list_solid_layers(surfaces->world);
    list_meshes(surfaces);
}

static bool has_outdated_model(const Surfaces *surfaces) {
    bool has_one = false;
    REED_ARRAY_EACH(model, &surfaces->models) {
        has_one |= reed_asset_is_outdated(surfaces->assets, model->asset);
    }
    return has_one;
}

void surfaces_update(Surfaces *surfaces, const ReedBrushSettings *settings) {
    if (has_outdated_model(surfaces)) {
        surfaces_free(surfaces);
    }
    follow(surfaces, settings->surfaces);
    surfaces->options.layers = settings->ray_layers;
}

void surfaces_free(Surfaces *surfaces) {
    REED_ARRAY_EACH(model, &surfaces->models) {
        triangles_free(&model->triangles);
        reed_asset_release(surfaces->assets, model->asset);
    }
    REED_ARRAY_FREE(&surfaces->models);
    REED_ARRAY_FREE(&surfaces->meshes);
    reed_map_free(&surfaces->model_by_path);
    box_tree_free(&surfaces->tree);
    *surfaces = (Surfaces){surfaces->editor};
}

static void test_mesh(void *user, uint32_t index, Probe *probe) {
    MeshSearch *search = user;
    const SurfaceMesh *mesh = &search->surfaces->meshes.items[index];
    SurfaceModel *model = &search->surfaces->models.items[mesh->model];
    if (!model->has_triangles) {
        model->triangles = triangles_of(model->data);
        model->has_triangles = true;
    }

    const ReedAffine *inward = &mesh->to_model;
    Probe local = {reed_affine_point(inward, probe->origin),
                   reed_affine_vector(inward, probe->direction), probe->length};
    ReedVec3 normal;
    if (triangles_cast(&model->triangles, &local, &normal)) {
        // Normals go by the transpose of the inverse.
        normal = reed_vec3(reed_vec3_dot(inward->x, normal), reed_vec3_dot(inward->y, normal),
                           reed_vec3_dot(inward->z, normal));
        probe->length = local.length;
        *search->hit = (SurfaceHit){
            mesh->entity, reed_vec3_add_scaled(probe->origin, probe->direction, local.length),
            reed_vec3_normalize(normal)};
        search->has_hit = true;
    }
}

bool surfaces_cast(Surfaces *surfaces, Probe probe, SurfaceHit *hit) {
    MeshSearch search = {surfaces, hit};
    ReedHit solid;
    if (surfaces->kinds != REED_BRUSH_SURFACES_MESHES &&
        reed_physics_raycast(surfaces->world, probe.origin, probe.direction, probe.length,
                             &surfaces->options, &solid)) {
        *hit = (SurfaceHit){solid.collider, solid.point, solid.normal};
        probe.length = solid.distance;
        search.has_hit = true;
    }

    box_tree_cast(&surfaces->tree, &probe, test_mesh, &search);
    return search.has_hit;
}

bool surfaces_find_near(Surfaces *surfaces, ReedVec3 point, float height, SurfaceHit *hit) {
    static const ReedVec3 sides[] = {{0, 1, 0}, {1, 0, 0},  {-1, 0, 0},
                                     {0, 0, 1}, {0, 0, -1}, {0, -1, 0}};
    for (size_t i = 0; i < REED_COUNT(sides); i++) {
        if (surfaces_cast(surfaces, probe_through(point, sides[i], NEARNESS), hit)) {
            return true;
        }
    }
    return surfaces_cast(surfaces, probe_through(point, UP, height), hit);
}

static const char *name_of(const Surfaces *surfaces, ReedEntity entity) {
    ReedName name = reed_entity_name(surfaces->world, entity);
    return reed_name_text(name.id != 0 ? name : reed_entity_id(surfaces->world, entity));
}

static bool explain_collider(const Surfaces *surfaces, Probe probe, ReedError *reason) {
    ReedHit hit;
    if (!reed_physics_raycast(surfaces->world, probe.origin, probe.direction, probe.length,
                              &(ReedQueryOptions){.ignore = surfaces->options.ignore}, &hit)) {
        return false;
    }

    const char *name = name_of(surfaces, hit.collider);
    const ReedCollider *collider =
        reed_column_get(REED_COLUMN(surfaces->world, ReedCollider), hit.collider);
    if (surfaces->kinds == REED_BRUSH_SURFACES_MESHES || !collider) {
        reed_error_set(reason, NULL, "no ray hit: \"%s\" has no visible mesh there", name);
    } else {
        reed_error_set(reason, NULL,
                       "no ray hit: \"%s\" is on the collider layer \"%s\", which is not among the "
                       "ray layers",
                       name, reed_name_text(collider->layer));
    }
    return true;
}

static bool explain_mesh(Surfaces *surfaces, Probe probe, ReedError *reason) {
    ReedBrushSurfaces kinds = surfaces->kinds;
    SurfaceHit hit;
    follow(surfaces, REED_BRUSH_SURFACES_MESHES);
    bool has_hit = surfaces_cast(surfaces, probe, &hit);
    follow(surfaces, kinds);

    if (has_hit) {
        reed_error_set(reason, NULL,
                       "no ray hit: \"%s\" has no collider there; set the surfaces to \"meshes\"",
                       name_of(surfaces, hit.entity));
    }
    return has_hit;
}

void surfaces_explain(Surfaces *surfaces, Probe probe, ReedError *reason) {
    SurfaceHit hit;
    if (surfaces_cast(surfaces, probe, &hit)) {
        reed_error_set(reason, NULL, "every ray hit something else, such as \"%s\"",
                       name_of(surfaces, hit.entity));
        return;
    }
    if (explain_collider(surfaces, probe, reason) || explain_mesh(surfaces, probe, reason)) {
        return;
    }

    ReedVec3 middle = reed_vec3_add_scaled(probe.origin, probe.direction, probe.length / 2);
    Probe longer = probe_through(middle, reed_vec3_scale(probe.direction, -1), GREATEST_REACH);
    if (probe.length < longer.length && surfaces_cast(surfaces, longer, &hit)) {
        reed_error_set(reason, NULL,
                       "no ray hit: the surface of \"%s\" is %.0f m away, beyond the normal height",
                       name_of(surfaces, hit.entity), ceilf(reed_vec3_distance(hit.point, middle)));
    } else {
        reed_error_set(reason, NULL, "no ray hit: there is no collider or visible mesh there");
    }
}

bool surfaces_is_within(const Surfaces *surfaces, ReedEntity entity, ReedEntity root) {
    if (reed_entity_is_null(root)) {
        return true;
    }
    while (!reed_entity_is_null(entity) && !reed_entity_equal(entity, root)) {
        entity = reed_entity_parent(surfaces->world, entity);
    }
    return !reed_entity_is_null(entity);
}

/// In its entity's space.
static ReedBounds collider_bounds(Surfaces *surfaces, const ReedCollider *collider,
                                  const ReedMesh *mesh) {
    ReedVec3 half = reed_collider_half_size(collider, reed_vec3(1, 1, 1));
    ReedBounds bounds = {reed_vec3_scale(half, -1), half};
    if (collider->shape == REED_SHAPE_CONVEX || collider->shape == REED_SHAPE_MESH) {
        bounds =
            model_bounds(surfaces, collider->model.id == 0 && mesh ? mesh->model : collider->model);
    }

    ReedAffine place =
        reed_affine_compose(collider->offset, collider->rotation, reed_vec3(1, 1, 1));
    return reed_bounds_transform(bounds, &place);
}

ReedBounds surfaces_bounds(Surfaces *surfaces, ReedEntity root) {
    ReedWorld *world = surfaces->world;
    const ReedColumn *meshes = REED_COLUMN(world, ReedMesh);
    const ReedColumn *colliders = REED_COLUMN(world, ReedCollider);
    ReedBounds all = REED_BOUNDS_EMPTY;

    REED_BITSET_EACH(index, reed_world_entities(world)) {
        ReedEntity entity = reed_entity_at(world, index);
        const ReedMesh *mesh = reed_column_get_active(meshes, index);
        const ReedCollider *collider = reed_column_get_active(colliders, index);
        if ((mesh || collider) && surfaces_is_within(surfaces, entity, root)) {
            ReedAffine to_world = reed_entity_world_transform(world, entity);
            ReedBounds own = reed_bounds_join(
                mesh ? model_bounds(surfaces, mesh->model) : REED_BOUNDS_EMPTY,
                collider ? collider_bounds(surfaces, collider, mesh) : REED_BOUNDS_EMPTY);
            all = reed_bounds_join(all, reed_bounds_transform(own, &to_world));
        }
    }
    return all;
}
