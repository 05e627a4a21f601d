// Draws layers, a page at a time: compute shaders list what each view shows of it, and indirect
// draws follow. Pages take turns with one set of lists, so those cost the same however many there
// are.
#include "casters.h"
#include "pages.h"
#include "pipelines.h"
#include "uniforms.h"

#include <reed/layer_pass.h>

enum {
    MESH_ROOM = 1 << 19,
    FLECK_ROOM = 1 << 20,
    FLECK_LIMIT = 32,       ///< For one instance in one view, as thinning.wgsl has it.
    SELECT_GROUP_SIZE = 64, ///< As select.wgsl has it.
    CULL_GROUP_SIZE = 128,  ///< As instances.wgsl has it.
    GROUP_LIMIT = 2048,     ///< Past this many, workgroups take turns.
    FEWEST_COLUMNS = 64,    ///< Of those, for however small a picture.
    PIXELS_PER_COLUMN = 64,
    GROUPS_PER_CELL = 8,
    JOB_SIZE = 8,
    LISTS_SIZE = 1024,
    TOTAL_COUNT = 3,
};

typedef struct GpuCopy {
    ShownLayer shown; ///< Its pointers are not to be followed.
    ReedAffine earlier_place;
    Pages pages;
    Shape shape;
    Shape coming; ///< Takes the place of `shape` once it has been uploaded.
    uint64_t coming_look;
    bool is_listed;
} GpuCopy;

typedef struct Pass {
    ReedGpu *gpu;
    Pipelines pipelines;
    REED_ARRAY(GpuCopy) layers;
    Weather weather;
    float earlier_gusts_passed; ///< As the list before the last had it.
    ReedInstanceView debug_view;
    uint64_t uploaded;

    ReedBuffer jobs, lists, drawn, draws, totals, fleck_depths;
    size_t drawn_size;
} Pass;

static void *create(ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    Pass *pass = REED_NEW(Pass);
    pass->gpu = gpu;
    pass->pipelines = (Pipelines){gpu, *layouts};
    return pass;
}

static void start(Pass *pass) {
    ReedGpu *gpu = pass->gpu;
    pipelines_start(&pass->pipelines);
    pass->jobs = reed_buffer_create(gpu, "selected cells", REED_BUFFER_STORAGE, 0);
    pass->lists = reed_buffer_create(gpu, "instance lists", REED_BUFFER_STORAGE, LISTS_SIZE);
    pass->drawn = reed_buffer_create(gpu, "drawn instances", REED_BUFFER_STORAGE, 0);
    pass->draws =
        reed_buffer_create(gpu, "instance draws", REED_BUFFER_STORAGE | REED_BUFFER_INDIRECT, 0);
    pass->fleck_depths = reed_buffer_create(gpu, "fleck depths", REED_BUFFER_STORAGE, 0);
    pass->totals = reed_buffer_create(gpu, "instance totals", REED_BUFFER_STORAGE,
                                      TOTAL_COUNT * sizeof(uint64_t));
}

static void free_copy(Pass *pass, GpuCopy *copy) {
    pages_clear(&copy->pages);
    shape_destroy(&copy->shape, pass->gpu, pass->pipelines.layouts.materials);
    shape_destroy(&copy->coming, pass->gpu, pass->pipelines.layouts.materials);
}

static void destroy(void *state) {
    Pass *pass = state;
    REED_ARRAY_EACH(copy, &pass->layers) {
        free_copy(pass, copy);
    }
    REED_ARRAY_FREE(&pass->layers);

    ReedBuffer buffers[] = {pass->jobs,  pass->lists,  pass->drawn,
                            pass->draws, pass->totals, pass->fleck_depths};
    for (size_t i = 0; i < REED_COUNT(buffers); i++) {
        reed_buffer_destroy(pass->gpu, buffers[i]);
    }
    reed_free(pass);
}

static GpuCopy *find_copy(Pass *pass, uint64_t serial) {
    REED_ARRAY_EACH(copy, &pass->layers) {
        if (copy->shown.serial == serial) {
            return copy;
        }
    }
    REED_ARRAY_PUSH(&pass->layers, (GpuCopy){.pages = {pass->gpu}});
    return &pass->layers.items[pass->layers.count - 1];
}

/// False while its model is loading or being uploaded, when the layer keeps the look that it has.
static bool take_look(Pass *pass, GpuCopy *copy, const Look *look, ReedUploadBudget *budget) {
    ReedRenderMaterials *materials = pass->pipelines.layouts.materials;
    if (!look->model || look->serial == copy->shown.look.serial) {
        return look->model != NULL;
    }

    if (look->serial != copy->coming_look) {
        Shape overtaken = copy->coming;
        copy->coming = shape_create(pass->gpu, materials, look);
        copy->coming_look = look->serial;
        shape_destroy(&overtaken, pass->gpu, materials);
    }
    if (!shape_upload(&copy->coming, pass->gpu, budget)) {
        return false;
    }

    shape_destroy(&copy->shape, pass->gpu, materials);
    copy->shape = copy->coming;
    copy->coming = (Shape){0};
    return true;
}

static void update_copy(Pass *pass, const ShownLayer *shown, ReedVec3 eye) {
    ReedUploadBudget *budget = reed_renderer_upload_budget(pass->pipelines.layouts.renderer);
    GpuCopy *copy = find_copy(pass, shown->serial);
    Look look = take_look(pass, copy, &shown->look, budget) ? shown->look : copy->shown.look;

    copy->earlier_place = copy->shown.serial == shown->serial ? copy->shown.place : shown->place;
    copy->shown = *shown;
    copy->shown.look = look;
    copy->is_listed = true;

    // Until it has a look, it is not known whether custom values are wanted.
    if (look.serial != 0) {
        ReedAffine to_layer;
        eye =
            reed_affine_invert(&shown->place, &to_layer) ? reed_affine_point(&to_layer, eye) : eye;
        pass->uploaded +=
            pages_update(&copy->pages, shown->layer.table, copy->shape.has_shader, eye, budget);
    }
}

static void apply(void *state, const void *message) {
    Pass *pass = state;
    const LayerChanges *changes = message;
    if (!pass->lists.generation) {
        start(pass);
    }

    pass->earlier_gusts_passed = pass->weather.gusts_passed;
    pass->weather = changes->weather;
    pass->debug_view = changes->debug_view;
    for (uint32_t i = 0; i < changes->layer_count; i++) {
        update_copy(pass, &changes->layers[i], changes->eye);
    }

    for (uint32_t i = pass->layers.count; i-- > 0;) {
        GpuCopy *copy = &pass->layers.items[i];
        if (copy->is_listed) {
            copy->is_listed = false;
        } else {
            free_copy(pass, copy);
            REED_ARRAY_REMOVE_SWAP(&pass->layers, i);
        }
    }
}

/// At full detail there is room for every instance of the page, since it was asked for.
static void choose_room(const Pass *pass, const Shape *shape, const Page *page,
                        GpuLayer *uniforms) {
    uint64_t count = page->count;
    uint64_t flecks =
        REED_VIEW_LIMIT * FLECK_BATCH + (uniforms->thinning > 0 ? 2 * FLECK_LIMIT * count : 0);
    uniforms->fleck_room = (uint32_t)REED_MIN(reed_align(flecks, FLECK_BATCH), FLECK_ROOM);

    uint64_t meshes = uniforms->lod_error > 0 ? MESH_ROOM : count + count / 4 + MESH_ROOM;
    uint64_t limit =
        (reed_gpu_info(pass->gpu)->storage_size_limit / DRAWN_SIZE - uniforms->fleck_room) /
        (1 + shape->has_shader);
    uniforms->mesh_room = (uint32_t)REED_MIN(REED_MIN(meshes, limit), REED_VIEW_LIMIT * count);
    uniforms->more_offset = shape->has_shader ? uniforms->mesh_room : 0;
    uniforms->cell_count = page->slots.end;
}

static ReedBindings prepare_page(Pass *pass, const ReedRenderFrame *frame, const Shape *shape,
                                 Page *page, const GpuLayer *uniforms) {
    ReedGpu *gpu = pass->gpu;
    size_t views = uniforms->view_count;
    size_t drawn_size =
        ((size_t)uniforms->mesh_room + uniforms->more_offset + uniforms->fleck_room) * DRAWN_SIZE;
    pass->drawn_size = REED_MAX(pass->drawn_size, drawn_size);
    reed_buffer_reserve(gpu, pass->drawn, drawn_size);
    reed_buffer_reserve(gpu, pass->jobs, views * uniforms->cell_count * JOB_SIZE);
    reed_buffer_reserve(gpu, pass->draws,
                        views * shape_draw_count(shape) * sizeof(ReedIndirectDraw));

    if (!page->uniforms.generation) {
        page->uniforms = reed_buffer_create(gpu, "layer", REED_BUFFER_UNIFORM, sizeof *uniforms);
    }
    reed_buffer_write(gpu, page->uniforms, 0, uniforms, sizeof *uniforms);

    return REED_BINDINGS(gpu, pass->pipelines.culling_layout, {page->uniforms}, {page->cells},
                         {page->instances}, {page->customs}, {shape->samples}, {shape->templates},
                         {reed_frame_buffer(frame, "pyramid")}, {pass->jobs}, {pass->lists},
                         {pass->drawn}, {pass->draws}, {pass->totals}, {pass->fleck_depths});
}

static void run_step(ReedGpu *gpu, ReedPipeline step, uint32_t columns, uint32_t rows) {
    reed_pass_set_pipeline(gpu, step);
    reed_pass_dispatch(gpu, REED_MIN(columns, GROUP_LIMIT), rows, 1);
}

static void cull_instances(const Pass *pass, const Shape *shape, uint32_t columns, uint32_t rows) {
    pipelines_set_culler(&pass->pipelines, shape);
    reed_pass_dispatch(pass->gpu, REED_MIN(columns, GROUP_LIMIT), rows, 1);
}

/// A column of workgroups with no cell to cull still costs time, so there are at most `columns`.
static void cull(const Pass *pass, const Shape *shape, const Page *page, ReedBindings bindings,
                 uint32_t view_count, uint32_t columns) {
    ReedGpu *gpu = pass->gpu;
    const Pipelines *pipelines = &pass->pipelines;
    uint32_t cells = page->slots.end;
    uint32_t groups_per_cell =
        REED_CLAMP(page->count / cells / CULL_GROUP_SIZE, 1, GROUPS_PER_CELL);

    reed_buffer_clear(gpu, pass->lists);
    reed_pass_begin_compute(gpu, "layer culling");
    reed_pass_set_bindings(gpu, 0, bindings);
    run_step(gpu, pipelines->select_cells, (cells + SELECT_GROUP_SIZE - 1) / SELECT_GROUP_SIZE,
             view_count);
    cull_instances(pass, shape, REED_MIN(cells, columns), groups_per_cell);
    run_step(gpu, pipelines->make_room, 1, 1);
    cull_instances(pass, shape, REED_MIN(cells, columns), groups_per_cell);
    run_step(gpu, pipelines->write_draws, view_count, 1);
    reed_pass_end(gpu);
}

/// Runs the same draws for the camera, or in each cascade.
static void draw_in_views(const Pass *pass, const ReedRenderFrame *frame, const Shape *shape,
                          Purpose purpose, ReedRange draws) {
    bool is_shadow = purpose == PURPOSE_SHADOW;
    for (uint32_t i = is_shadow; i < (is_shadow ? frame->view_count : 1); i++) {
        ReedRegion region = frame->views[i].region;
        reed_pass_set_viewport(pass->gpu, region.x, region.y, region.width, region.height);
        reed_pass_set_bindings(
            pass->gpu, 0, purpose >= PURPOSE_SHADED ? frame->lighting : frame->views[i].bindings);
        reed_pass_draw_indirect(pass->gpu, pass->draws, i * shape_draw_count(shape) + draws.first,
                                draws.count);
    }
}

static ReedRasterPass targets_for(const ReedRenderFrame *frame, Purpose purpose) {
    if (purpose == PURPOSE_SHADOW) {
        return (ReedRasterPass){"layer shadows", .depth = reed_frame_texture(frame, "shadows"),
                                .keeps = true};
    }
    if (purpose >= PURPOSE_LOBES) {
        return (ReedRasterPass){"layer lobes", reed_frame_texture(frame, "backdrop"),
                                reed_frame_texture(frame, "depth"), .keeps = true,
                                .reads_depth = purpose == PURPOSE_LOBES};
    }
    if (purpose >= PURPOSE_SHADED) {
        return (ReedRasterPass){"layer shading", reed_frame_texture(frame, "samples"),
                                reed_frame_texture(frame, "sample depth"), .keeps = true,
                                .reads_depth = purpose == PURPOSE_SHADED};
    }
    return (ReedRasterPass){
        purpose < PURPOSE_GBUFFER ? "layer prepass" : "layer g-buffer",
        reed_frame_texture(frame, "gbuffer"), reed_frame_texture(frame, "depth"), .keeps = true,
        .more_colors = {purpose_has_motion(purpose) ? reed_frame_texture(frame, "motion")
                                                    : (ReedTexture){0}}};
}

static bool is_drawn_for(const ShapePart *part, Purpose purpose) {
    ReedMaterialTraits traits = reed_render_material_traits(part->material);
    return traits.transmits == (purpose == PURPOSE_GLASS) &&
           (purpose != PURPOSE_LOBES || traits.is_lobed);
}

/// Flecks have no further lobes, and are drawn with the opaque parts.
static bool has_anything_for(const Shape *shape, Purpose purpose) {
    bool has_any = false;
    REED_ARRAY_EACH(part, &shape->parts) {
        has_any |= purpose < PURPOSE_LOBES || is_drawn_for(part, purpose);
    }
    return has_any;
}

static void rasterise(Pass *pass, const ReedRenderFrame *frame, const Shape *shape,
                      const Page *page, Purpose purpose) {
    ReedGpu *gpu = pass->gpu;
    Pipelines *pipelines = &pass->pipelines;
    ReedRasterPass targets = targets_for(frame, purpose);
    reed_pass_begin_raster(gpu, &targets);
    REED_PASS_BIND(gpu, 1, pipelines->drawn_layout, {pass->drawn}, {page->uniforms});
    reed_pass_set_vertices(gpu, 0, shape->positions);
    reed_pass_set_vertices(gpu, 1, shape->vertices);
    reed_pass_set_indices(gpu, shape->indices);

    ReedRange draws = {0, shape->level_count};
    REED_ARRAY_EACH(part, &shape->parts) {
        if (is_drawn_for(part, purpose)) {
            pipelines_set_part(pipelines, purpose, part, pass->debug_view);
            draw_in_views(pass, frame, shape, purpose, draws);
        }
        draws.first += draws.count;
    }

    if (purpose < PURPOSE_LOBES) {
        reed_pass_set_pipeline(gpu, pipelines_fleck(pipelines, purpose));
        draw_in_views(pass, frame, shape, purpose, (ReedRange){draws.first, 1});
    }
    reed_pass_end(gpu);
}

static void draw_layer(Pass *pass, const ReedRenderFrame *frame, const GpuCopy *copy,
                       GpuLayer *uniforms, Purpose purpose, uint32_t columns) {
    uniforms_set_motion(uniforms, &copy->shown.place, &copy->earlier_place);
    uniforms->appearance =
        reed_render_appearance(pass->pipelines.layouts.materials, copy->shown.appearance);
    REED_ARRAY_EACH(page, &copy->pages.list) {
        choose_room(pass, &copy->shape, *page, uniforms);
        ReedBindings bindings = prepare_page(pass, frame, &copy->shape, *page, uniforms);
        cull(pass, &copy->shape, *page, bindings, uniforms->view_count, columns);
        if (uniforms->view_count > 1 && purpose > PURPOSE_SHADOW && purpose < PURPOSE_SHADED) {
            rasterise(pass, frame, &copy->shape, *page, PURPOSE_SHADOW);
        }
        rasterise(pass, frame, &copy->shape, *page, purpose);
    }
}

/// Layers that are left out count as dropped, so that no lamp or probe keeps a picture without
/// them.
static bool can_draw(const Pass *pass) {
    if (pass->layers.count > 0 && !pipelines_can_cull(&pass->pipelines)) {
        reed_gpu_count_drop(pass->gpu);
        return false;
    }
    return pass->layers.count > 0;
}

static void draw_layers(Pass *pass, const ReedRenderFrame *frame, Purpose purpose) {
    if (!can_draw(pass)) {
        return;
    }

    GpuLayer uniforms;
    uniforms_set_frame(&uniforms, frame, &pass->weather);
    uniforms.debug_view = pass->debug_view;
    // A page has one buffer for all of a frame's purposes, and each sees the last write to it.
    if (frame->is_temporal) {
        uniforms.earlier_gusts_passed = pass->earlier_gusts_passed;
    }
    size_t depths_size = (size_t)frame->width * frame->height * sizeof(float);
    reed_buffer_reserve(pass->gpu, pass->fleck_depths, depths_size);
    reed_buffer_clear(pass->gpu, pass->fleck_depths);
    reed_buffer_clear(pass->gpu, pass->totals);

    uint32_t columns = REED_MAX(frame->width * frame->height / PIXELS_PER_COLUMN, FEWEST_COLUMNS);
    REED_ARRAY_EACH(copy, &pass->layers) {
        if (has_anything_for(&copy->shape, purpose) &&
            reed_render_camera_sees(frame->camera, copy->shown.render_layer) &&
            uniforms_set_layer(&uniforms, frame, &copy->shown, &copy->shape, &pass->weather)) {
            draw_layer(pass, frame, copy, &uniforms, purpose, columns);
        }
    }
}

static Purpose surface_purpose(ReedRenderPipeline pipeline) {
    return pipeline == REED_PIPELINE_FORWARD ? PURPOSE_DEPTH : PURPOSE_GBUFFER;
}

static Purpose shading_purpose(uint32_t sample_count) {
    return sample_count > 1 ? PURPOSE_MULTISAMPLED : PURPOSE_SHADED;
}

static bool is_ready_for(Pass *pass, Purpose purpose) {
    Pipelines *pipelines = &pass->pipelines;
    bool is_ready = true;
    REED_ARRAY_EACH(copy, &pass->layers) {
        is_ready &= reed_pipeline_is_done(pass->gpu, pipelines_fleck(pipelines, purpose));
        REED_ARRAY_EACH(part, &copy->shape.parts) {
            is_ready &= reed_pipeline_is_done(
                pass->gpu, pipelines_mesh(pipelines, purpose, part->style, pass->debug_view));
        }
    }
    return is_ready;
}

static bool has_anything_moved(const Pass *pass) {
    bool wind_has_blown =
        pass->earlier_gusts_passed != pass->weather.gusts_passed && pass->weather.wind.strength > 0;
    bool has_moved = false;
    REED_ARRAY_EACH(copy, &pass->layers) {
        has_moved |= (wind_has_blown && copy->shown.layer.settings.sway > 0) ||
                     copy->shape.has_shader ||
                     memcmp((const void *)&copy->earlier_place, (const void *)&copy->shown.place,
                            sizeof(ReedAffine)) != 0;
    }
    return has_moved;
}

static void draw(void *state, const ReedRenderFrame *frame) {
    Purpose moving =
        frame->pipeline == REED_PIPELINE_FORWARD ? PURPOSE_MOVING_DEPTH : PURPOSE_MOVING_GBUFFER;
    bool tells_motion = has_anything_moved(state) && reed_frame_motion(frame).generation &&
                        is_ready_for(state, moving);
    draw_layers(state, frame, tells_motion ? moving : surface_purpose(frame->pipeline));
}

/// Shading needs every page's shadows and depth, and by then the lists have been reused. So the
/// forward pipeline culls twice.
static void shade(void *state, const ReedRenderFrame *frame) {
    if (frame->pipeline == REED_PIPELINE_FORWARD) {
        pipelines_follow_light(&((Pass *)state)->pipelines, frame->light_features);
        draw_layers(state, frame, shading_purpose(frame->sample_count));
    }
}

/// Further lobes cull again too, but count into a buffer that nothing reads.
static void shade_late(Pass *pass, const ReedRenderFrame *frame, Purpose purpose) {
    bool has_any = false;
    REED_ARRAY_EACH(copy, &pass->layers) {
        has_any |= has_anything_for(&copy->shape, purpose);
    }
    if (has_any) {
        pipelines_follow_light(&pass->pipelines, frame->light_features);
        ReedBuffer totals = pass->totals;
        pass->totals = reed_frame_storage(frame, "instances counted again", REED_BUFFER_STORAGE,
                                          TOTAL_COUNT * sizeof(uint64_t));
        draw_layers(pass, frame, purpose);
        pass->totals = totals;
    }
}

static void shade_lobes(void *state, const ReedRenderFrame *frame) {
    if (frame->pipeline == REED_PIPELINE_DEFERRED) {
        shade_late(state, frame, PURPOSE_LOBES);
    }
}

static void shade_glass(void *state, const ReedRenderFrame *frame) {
    Pass *pass = state;
    reed_render_show_through(pass->pipelines.layouts.materials, frame);
    shade_late(pass, frame, PURPOSE_GLASS);
    reed_render_show_through(pass->pipelines.layouts.materials, NULL);
}

static bool prepare(void *state, const ReedRenderSettings *settings) {
    bool is_ready = is_ready_for(state, surface_purpose(settings->pipeline));
    if (settings->pipeline == REED_PIPELINE_FORWARD) {
        is_ready &= is_ready_for(state, shading_purpose(reed_render_sample_count(settings)));
    }
    return is_ready;
}

static Nearby nearby_of(const Pass *pass, const GpuCopy *copy, const ReedCasterQuery *query) {
    return find_nearby(&copy->shown, copy->pages.table, &copy->shape, &pass->weather, query);
}

static void draw_casters(void *state, const ReedRenderFrame *frame) {
    Pass *pass = state;
    if (!can_draw(pass)) {
        return;
    }

    ReedCasterQuery query = {frame->camera->position, frame->camera->far, .is_for_shadows = true};
    GpuLayer uniforms;
    uniforms_set_frame(&uniforms, frame, &pass->weather);

    REED_ARRAY_EACH(copy, &pass->layers) {
        uint32_t cells = nearby_of(pass, copy, &query).cell_count;
        if (cells > 0 &&
            uniforms_set_layer(&uniforms, frame, &copy->shown, &copy->shape, &pass->weather)) {
            // It would be measured from the light, and a camera may be anywhere.
            uniforms.draw_distance = FARTHEST_EYE;
            draw_layer(pass, frame, copy, &uniforms, PURPOSE_SHADOW,
                       cells * (frame->view_count - 1));
        }
    }
}

static uint64_t hash_casters(void *state, const ReedCasterQuery *query) {
    Pass *pass = state;
    uint64_t hash = 0;
    REED_ARRAY_EACH(copy, &pass->layers) {
        Nearby nearby = nearby_of(pass, copy, query);
        hash += nearby.hash + (nearby.cell_count > 0 ? copy->pages.missing : 0);

        // As with meshes, probes do not follow parameters, which often change in every frame.
        if (nearby.cell_count > 0 && query->is_for_shadows && copy->shape.has_shader) {
            hash += reed_render_appearance_hash(pass->pipelines.layouts.materials,
                                                copy->shown.appearance);
        }
    }
    return hash;
}

static void count(void *state, ReedRenderStatistics *statistics) {
    const Pass *pass = state;
    uint64_t totals[TOTAL_COUNT];
    if (pass->layers.count > 0 &&
        reed_buffer_read(pass->gpu, pass->totals, totals, sizeof totals)) {
        statistics->meshes += totals[0];
        statistics->triangles += totals[1];
        statistics->shadow_triangles += totals[2];
    }
}

/// Reading "backdrop" puts it before blended meshes. It draws there only once that has been copied.
static const ReedRenderPass glass_pass = {
    "instance layer glass", .reads = {"lighting", "pyramid", "depth", "backdrop", "refracted"},
    .draw = shade_glass};

static const ReedRenderPass lobe_pass = {
    "instance layer lobes", .reads = {"lighting", "pyramid", "depth"},
    .changes = {"backdrop", "lobes"}, .draw = shade_lobes, .sequel = &glass_pass};

static const ReedRenderPass shading_pass = {
    "instance layer shading", .reads = {"lighting", "pyramid"},
    .changes = {"samples", "sample depth"}, .draw = shade, .sequel = &lobe_pass};

const ReedRenderPass reed_layer_pass = {
    "instance layers",
    .reads = {"pyramid"},
    .changes = {"depth", "gbuffer", "shadows"},
    .create = create,
    .destroy = destroy,
    .apply = apply,
    .draw = draw,
    .count = count,
    .draw_casters = draw_casters,
    .hash_casters = hash_casters,
    .prepare = prepare,
    .sequel = &shading_pass,
};

ReedLayerMemory reed_layer_pass_memory(const void *state) {
    const Pass *pass = state;
    ReedLayerMemory memory = {.uploaded = pass->uploaded, .working = pass->drawn_size};
    REED_ARRAY_EACH(copy, &pass->layers) {
        memory.stored += pages_size(&copy->pages);
    }
    return memory;
}
