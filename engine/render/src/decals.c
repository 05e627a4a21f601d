#include "renderer.h"
#include "shaders.h"

#include <stdlib.h>

enum {
    BOX_VERTEX_COUNT = 36
};

static const ReedEmbeddedFile sloped_files[] = {
    {"sampling.wgsl", "const SAMPLER_TAKES_SLOPES = true;\n#include \"sloped_sampling.wgsl\"\n"},
    {0}};

/// As decal.wgsl declares it.
typedef struct GpuDecal {
    ReedVec3 x;
    float least_cosine;
    ReedVec3 y;
    uint32_t flash;
    ReedVec3 z;
    uint32_t values;
    ReedVec3 origin;
    uint32_t padding;
    ReedColor color;
} GpuDecal;

static void remove_decal(Decals *decals, Materials *materials, uint32_t id) {
    uint64_t place = reed_map_get(&decals->places, id);
    if (place != 0) {
        material_release(materials, decals->list.items[place - 1].material);
        reed_map_set(&decals->places, decals->list.items[decals->list.count - 1].change.id, place);
        reed_map_set(&decals->places, id, 0);
        REED_ARRAY_REMOVE_SWAP(&decals->list, place - 1);
    }
}

void decals_change(Decals *decals, Materials *materials, const ReedDecalChange *change) {
    ReedAffine inverse;
    bool shows = change->material != 0 && reed_affine_invert(&change->box, &inverse);
    Decal decal = {*change, shows ? materials_find(materials, change->material) : NULL};
    if (shows) {
        decal.material->users++;
    }

    remove_decal(decals, materials, change->id);
    if (shows) {
        REED_ARRAY_PUSH(&decals->list, decal);
        reed_map_set(&decals->places, change->id, decals->list.count);
    }
    decals->has_changed = true;
}

void decals_free(Decals *decals, Materials *materials) {
    REED_ARRAY_EACH(decal, &decals->list) {
        material_release(materials, decal->material);
    }
    REED_ARRAY_FREE(&decals->list);
    reed_map_free(&decals->places);
}

typedef struct DecalPass {
    ReedRenderer *renderer;
    ReedLayout layout;
    ReedBuffer buffer;
    ReedPipeline pipeline;
    uint32_t light_features; ///< That the pipeline was made for.
    REED_ARRAY(GpuDecal) uploaded;
} DecalPass;

static void *create(ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    DecalPass *pass = REED_NEW(DecalPass);
    *pass =
        (DecalPass){layouts->renderer,
                    REED_LAYOUT(gpu, REED_SLOT_STORAGE, REED_SLOT_DEPTH, REED_SLOT_UINT_TEXTURE),
                    reed_buffer_create(gpu, "decals", REED_BUFFER_STORAGE, 0)};
    return pass;
}

static void destroy(void *state) {
    DecalPass *pass = state;
    REED_ARRAY_FREE(&pass->uploaded);
    reed_free(pass);
}

static bool is_on(void *state, const ReedRenderFrame *frame) {
    (void)frame;
    return ((const DecalPass *)state)->renderer->decals.list.count > 0;
}

/// By their order, and within that by material, so that like ones take one command.
static int compare(const void *left, const void *right) {
    const Decal *a = left;
    const Decal *b = right;
    if (a->change.order != b->change.order) {
        return a->change.order < b->change.order ? -1 : 1;
    }
    if (a->material != b->material) {
        return a->material->serial < b->material->serial ? -1 : 1;
    }
    return (a->change.id > b->change.id) - (a->change.id < b->change.id);
}

static void upload(DecalPass *pass) {
    ReedRenderer *renderer = pass->renderer;
    Decals *decals = &renderer->decals;
    qsort(decals->list.items, decals->list.count, sizeof(Decal), compare);

    pass->uploaded.count = 0;
    REED_ARRAY_EACH(decal, &decals->list) {
        const ReedDecalChange *change = &decal->change;
        ReedAppearanceWords own = reed_render_appearance(&renderer->models.materials, change->id);
        REED_ARRAY_PUSH(&pass->uploaded,
                        (GpuDecal){change->box.x, cosf(change->steepest), change->box.y, own.flash,
                                   change->box.z, own.values, change->box.origin,
                                   .color = change->color});
        reed_map_set(&decals->places, change->id, pass->uploaded.count);
    }
    reed_buffer_put(renderer->gpu, pass->buffer, 0, pass->uploaded.items,
                    pass->uploaded.count * sizeof(GpuDecal));
    decals->has_changed = false;
}

static ReedRasterDesc describe(const DecalPass *pass, const ReedRenderFrame *frame) {
    const ReedRenderLayouts *layouts = &pass->renderer->layouts;
    return (ReedRasterDesc){.vertex_entry = "decal_vertex",
                            .fragment_entry = "decal_fragment",
                            .groups = {layouts->lighting, pass->layout, layouts->material},
                            .constants = {{"LIGHT_FEATURES", frame->light_features}},
                            .cull = REED_CULL_FRONT,
                            .color = REED_LIT_FORMAT,
                            .blends = true};
}

static void set_material(DecalPass *pass, const ReedRenderFrame *frame, const Material *material) {
    ReedGpu *gpu = pass->renderer->gpu;
    Materials *materials = &pass->renderer->models.materials;
    ReedRasterDesc desc = describe(pass, frame);
    ReedMaterialPipeline own = {sloped_files, "decal.wgsl",           &desc,
                                NULL,         &frame->light_features, sizeof frame->light_features};
    if (reed_render_material_use(materials, material, &own)) {
        return;
    }

    if (!pass->pipeline.generation || pass->light_features != frame->light_features) {
        reed_pipeline_destroy(gpu, pass->pipeline);
        desc.shader = reed_shader_load(gpu, own.files, own.name);
        pass->pipeline = reed_pipeline_create_raster(gpu, &desc);
        pass->light_features = frame->light_features;
        reed_shader_destroy(gpu, desc.shader);
    }
    reed_pass_set_pipeline(gpu, pass->pipeline);
    reed_render_material_bind(materials, material);
}

static ReedTexture gbuffer_of(const ReedRenderFrame *frame) {
    ReedTexture gbuffer = reed_frame_texture(frame, "gbuffer");
    return gbuffer.generation
               ? gbuffer
               : reed_frame_target(frame, "no gbuffer",
                                   (ReedTextureDesc){NULL, 1, 1, REED_GBUFFER_FORMAT});
}

static void draw(void *state, const ReedRenderFrame *frame) {
    DecalPass *pass = state;
    ReedGpu *gpu = pass->renderer->gpu;
    const Decals *decals = &pass->renderer->decals;
    if (decals->has_changed) {
        upload(pass);
    }

    ReedTexture gbuffer = gbuffer_of(frame);
    reed_pass_begin_raster(
        gpu, &(ReedRasterPass){"decals", reed_frame_texture(frame, "backdrop"), .keeps = true});
    reed_pass_set_bindings(gpu, GROUP_VIEW, frame->lighting);
    REED_PASS_BIND(gpu, 1, pass->layout, {pass->buffer},
                   {.texture = reed_frame_texture(frame, "depth")}, {.texture = gbuffer});

    const Decal *list = decals->list.items;
    for (uint32_t first = 0, end = 0; first < decals->list.count; first = end) {
        while (end < decals->list.count && list[end].material == list[first].material) {
            end++;
        }
        set_material(pass, frame, list[first].material);
        reed_pass_draw_instances(gpu, BOX_VERTEX_COUNT, first, end - first);
    }
    reed_pass_end(gpu);
}

const ReedRenderPass decal_pass = {"decals",
                                   .reads = {"lighting", "depth", "gbuffer", "lobes"},
                                   .changes = {"backdrop"},
                                   .create = create,
                                   .destroy = destroy,
                                   .is_on = is_on,
                                   .draw = draw};
