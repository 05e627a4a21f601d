#include "culling.h"

#include "shaders.h"

static ReedPipeline create_step(const Culling *culling, ReedShader shader, const char *entry) {
    return reed_pipeline_create_compute(culling->gpu,
                                        &(ReedComputeDesc){shader, entry, {culling->layout}});
}

void culling_create(Culling *culling, ReedGpu *gpu) {
    *culling = (Culling){
        .gpu = gpu,
        .batches = reed_buffer_create(gpu, "batches", REED_BUFFER_STORAGE, 0),
        .templates = reed_buffer_create(gpu, "draw templates", REED_BUFFER_STORAGE, 0),
        .no_depths = reed_buffer_create(gpu, "no depths", REED_BUFFER_STORAGE, 0),
        .layout = REED_LAYOUT(gpu, REED_SLOT_UNIFORM, REED_SLOT_STORAGE, REED_SLOT_STORAGE,
                              REED_SLOT_STORAGE, REED_SLOT_STORAGE, REED_SLOT_WRITTEN_STORAGE,
                              REED_SLOT_WRITTEN_STORAGE, REED_SLOT_WRITTEN_STORAGE,
                              REED_SLOT_WRITTEN_STORAGE, REED_SLOT_STORAGE, REED_SLOT_STORAGE),
        .pyramid_layout =
            REED_LAYOUT(gpu, REED_SLOT_DEPTH, REED_SLOT_WRITTEN_STORAGE, REED_SLOT_STORAGE),
    };

    ReedShader shader = shader_load(gpu, "cull.wgsl");
    culling->early =
        (Round){create_step(culling, shader, "classify"), create_step(culling, shader, "allocate"),
                create_step(culling, shader, "scatter")};
    culling->late = (Round){create_step(culling, shader, "classify_late"),
                            create_step(culling, shader, "allocate_late"),
                            create_step(culling, shader, "scatter_late")};
    culling->order_blended = create_step(culling, shader, "order_blended");

    ReedComputeDesc pyramid = {
        shader_load(gpu, "pyramid.wgsl"), "build_pyramid", {culling->pyramid_layout}};
    culling->build_pyramid = reed_pipeline_create_compute(gpu, &pyramid);
}

void culling_destroy(Culling *culling) {
    draw_list_free(&culling->list);
}

void culling_update(Culling *culling, Objects *objects) {
    if (!objects->models->batches_changed) {
        return;
    }

    DrawList *list = &culling->list;
    objects->models->batches_changed = false;
    draw_list_build(list, objects->models);
    culling->revision++;
    reed_buffer_put(culling->gpu, culling->batches, 0, list->batches.items,
                    list->batches.count * sizeof(GpuBatch));
    reed_buffer_put(culling->gpu, culling->templates, 0, list->templates.items,
                    list->templates.count * sizeof(ReedIndirectDraw));
}
