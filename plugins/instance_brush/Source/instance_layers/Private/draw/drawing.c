// Draws a layer, a page at a time: compute shaders list what each view shows of it, and indirect
// draws follow. Pages take turns with one set of lists, so those cost the same however many there
// are.
#include "pass.h"

enum {
    MESH_ROOM = 1 << 19,
    FLECK_ROOM = 1 << 20,
    FLECK_LIMIT = 32,       ///< For one instance in one view, as thinning.wgsl has it.
    SELECT_GROUP_SIZE = 64, ///< As select.wgsl has it.
    CULL_GROUP_SIZE = 128,  ///< As instances.wgsl has it.
    GROUP_LIMIT = 2048,     ///< Past this many, workgroups take turns.
    GROUPS_PER_CELL = 8,
    JOB_SIZE = 8,
};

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

bool shape_has_anything_for(const Shape *shape, Purpose purpose) {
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

void copy_draw(Pass *pass, const ReedRenderFrame *frame, const GpuCopy *copy, GpuLayer *uniforms,
               Purpose purpose, uint32_t columns) {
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
