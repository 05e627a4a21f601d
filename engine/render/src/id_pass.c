#include "id_pass.h"

#include "shaders.h"

enum {
    ITEM_SLOT = 3
};

static ReedRasterDesc describe(const IdPass *pass, ReedTopology topology) {
    static const ReedPrimitive primitives[] = {[REED_TOPOLOGY_TRIANGLES] = REED_PRIMITIVE_TRIANGLES,
                                               [REED_TOPOLOGY_LINES] = REED_PRIMITIVE_LINES,
                                               [REED_TOPOLOGY_POINTS] = REED_PRIMITIVE_POINTS};
    ReedRasterDesc desc = mesh_pipelines_base(&pass->renderer->mesh_passes.pipelines);
    desc.vertex_entry = "id_vertex";
    desc.fragment_entry = "id_fragment";
    desc.primitive = primitives[topology];
    desc.color = ID_FORMAT;
    desc.constants[0] = (ReedConstant){"MIXED", true};
    desc.buffers[ITEM_SLOT] =
        (ReedVertexLayout){sizeof(IdItem),
                           true,
                           {{REED_ATTRIBUTE_UINT32, offsetof(IdItem, id)},
                            {REED_ATTRIBUTE_UINT32, offsetof(IdItem, is_one_sided)}}};
    desc.buffers[0].stride = sizeof(IdItem);
    return desc;
}

void id_pass_create(IdPass *pass, ReedRenderer *renderer) {
    pass->renderer = renderer;
    ReedShader shader = shader_load(renderer->gpu, "ids.wgsl");
    for (ReedTopology topology = 0; topology < REED_TOPOLOGY_COUNT; topology++) {
        ReedRasterDesc desc = describe(pass, topology);
        desc.shader = shader;
        pass->pipelines[topology] = reed_pipeline_create_raster(renderer->gpu, &desc);
    }
}

static void set_material(const IdPass *pass, const Mesh *mesh) {
    Materials *materials = &pass->renderer->models.materials;
    ReedTopology topology = mesh->data.topology;
    ReedRasterDesc desc = describe(pass, topology);
    ReedMaterialPipeline own = {NULL, "ids.wgsl", &desc, NULL, &topology, sizeof topology};
    if (!reed_render_material_traits(mesh->material).has_shader ||
        !reed_render_material_use(materials, mesh->material, &own)) {
        reed_pass_set_pipeline(materials->gpu, pass->pipelines[topology]);
        reed_render_material_bind(materials, mesh->material);
    }
}

GpuView id_pass_view(const IdPass *pass) {
    const ReedRenderer *renderer = pass->renderer;
    Views views;
    views_set_camera(&views, &renderer->camera, renderer->screen.width, renderer->screen.height, 1);
    return views.uniforms[0];
}

static const Mesh *mesh_of(const IdPass *pass, uint32_t batch) {
    return pass->renderer->models.batches.items[batch].mesh;
}

Sphere id_pass_sphere(const IdPass *pass, uint32_t index) {
    const GpuObject *object = &pass->renderer->objects.list.items[index];
    const Mesh *mesh = mesh_of(pass, object->batch);
    ReedAffine place = {object->x, object->y, object->z,
                        reed_vec3_subtract(object->origin, pass->renderer->camera.position)};

    ReedVec3 center = reed_bounds_center(mesh->bounds);
    return (Sphere){reed_affine_point(&place, center),
                    reed_vec3_distance(center, mesh->bounds.max) * object->stretch +
                        material_reach(mesh->material),
                    reed_mesh_deforms(&mesh->data)};
}

void id_pass_draw(const IdPass *pass, const IdList *list, ReedBindings view, IdTargets targets) {
    ReedGpu *gpu = pass->renderer->gpu;
    mesh_passes_begin(&pass->renderer->mesh_passes,
                      &(ReedRasterPass){"ids", targets.ids, targets.depth}, view, list->buffer);
    reed_pass_set_vertices(gpu, ITEM_SLOT, list->buffer);

    REED_ARRAY_EACH(draw, &list->draws) {
        set_material(pass, draw->mesh);
        reed_pass_draw_indexed(gpu, &draw->arguments);
    }
    reed_pass_end(gpu);
}

IdTargets id_targets_create(ReedGpu *gpu, uint32_t width, uint32_t height) {
    ReedTextureDesc ids = {"ids", width, height, ID_FORMAT, REED_TEXTURE_TARGET};
    ReedTextureDesc depth = {"depth of ids", width, height, REED_DEPTH_FORMAT, REED_TEXTURE_TARGET};
    return (IdTargets){reed_texture_create(gpu, &ids), reed_texture_create(gpu, &depth)};
}

void id_targets_destroy(ReedGpu *gpu, IdTargets *targets) {
    reed_texture_destroy(gpu, targets->ids);
    reed_texture_destroy(gpu, targets->depth);
    *targets = (IdTargets){0};
}

IdList id_list_create(ReedGpu *gpu) {
    return (IdList){reed_buffer_create(gpu, "meshes with ids", REED_BUFFER_VERTEX, 0)};
}

void id_list_free(IdList *list) {
    REED_ARRAY_FREE(&list->entries);
    REED_ARRAY_FREE(&list->items);
    REED_ARRAY_FREE(&list->draws);
    REED_ARRAY_FREE(&list->places);
}

/// As cull.wgsl chooses, but for a mesh whose size in its pose is not known here.
static uint32_t pick_level(const IdPass *pass, const GpuView *view, uint32_t index) {
    const GpuObject *object = &pass->renderer->objects.list.items[index];
    const Mesh *mesh = mesh_of(pass, object->batch);
    if (mesh->data.level_count == 1 || reed_mesh_deforms(&mesh->data)) {
        return 0;
    }

    Sphere sphere = id_pass_sphere(pass, index);
    float distance = view->is_orthographic ? 1 : reed_vec3_length(sphere.center) - sphere.radius;
    float pixel_width = 2 * reed_vec3_length(view->up) / view->size.y * distance;
    float allowed = pass->renderer->settings.lod_error * pixel_width / object->stretch;

    uint32_t level = 0;
    while (level + 1 < mesh->data.level_count && mesh_level_error(mesh, level + 1) < allowed) {
        level++;
    }
    return level;
}

void id_list_add(IdList *list, const IdPass *pass, const GpuView *view, uint32_t object,
                 uint32_t id) {
    uint32_t batch = pass->renderer->objects.list.items[object].batch;
    const Mesh *mesh = mesh_of(pass, batch);
    const Material *material = mesh->material;

    bool is_one_sided = !material->two_sided && mesh->data.topology == REED_TOPOLOGY_TRIANGLES;
    uint32_t key = batch * REED_MESH_LEVEL_LIMIT + pick_level(pass, view, object);
    REED_ARRAY_PUSH(&list->entries, (IdEntry){{object, id, is_one_sided}, key});
}

/// Turns the count for each level into the place of its first item.
static void make_draws(IdList *list, const IdPass *pass) {
    uint32_t first = 0;
    list->draws.count = 0;

    for (uint32_t key = 0; key < list->places.count; key++) {
        uint32_t count = list->places.items[key];
        list->places.items[key] = first;
        if (count > 0) {
            const Mesh *mesh = mesh_of(pass, key / REED_MESH_LEVEL_LIMIT);
            ReedMeshLevel level = mesh->data.levels[key % REED_MESH_LEVEL_LIMIT];
            REED_ARRAY_PUSH(&list->draws, (IdDraw){mesh,
                                                   {level.index_count, count, level.first_index,
                                                    (int32_t)mesh->data.first_vertex, first}});
            first += count;
        }
    }
}

void id_list_finish(IdList *list, const IdPass *pass) {
    list->places.count = 0;
    REED_ARRAY_EACH(entry, &list->entries) {
        REED_ARRAY_EXTEND(&list->places, entry->level_key + 1);
        list->places.items[entry->level_key]++;
    }
    make_draws(list, pass);

    REED_ARRAY_RESERVE(&list->items, list->entries.count);
    list->items.count = list->entries.count;
    REED_ARRAY_EACH(entry, &list->entries) {
        list->items.items[list->places.items[entry->level_key]++] = entry->item;
    }
    list->entries.count = 0;

    reed_buffer_put(pass->renderer->gpu, list->buffer, 0, list->items.items,
                    list->items.count * sizeof(IdItem));
}
