#include "mesh_passes.h"

#include "renderer.h"

void mesh_passes_create(MeshPasses *passes, const Objects *objects,
                        const ReedRenderLayouts *layouts) {
    ReedGpu *gpu = objects->models->gpu;
    *passes = (MeshPasses){gpu, objects};
    mesh_pipelines_create(&passes->pipelines, gpu, layouts);
}

void mesh_passes_bind_objects(const MeshPasses *passes) {
    const Objects *objects = passes->objects;
    REED_PASS_BIND(passes->gpu, GROUP_OBJECTS, passes->pipelines.objects_layout, {objects->buffer},
                   {objects->models->rigs}, {objects->deformations});
}

void mesh_passes_begin(const MeshPasses *passes, const ReedRasterPass *pass, ReedBindings view,
                       ReedBuffer instances) {
    ReedGpu *gpu = passes->gpu;
    const Models *models = passes->objects->models;
    reed_pass_begin_raster(gpu, pass);
    reed_pass_set_bindings(gpu, GROUP_VIEW, view);
    mesh_passes_bind_objects(passes);
    reed_pass_set_vertices(gpu, SLOT_INSTANCES, instances);
    reed_pass_set_vertices(gpu, SLOT_POSITIONS, models->positions);
    reed_pass_set_vertices(gpu, SLOT_VERTICES, models->vertices);
    reed_pass_set_indices(gpu, models->indices);
}

static bool needs_material(const DrawRun *run, MeshStyle style) {
    return !mesh_style_is_depth_alone(style) || run->kind >= DRAW_CUTOUT ||
           program_moves_vertices(run->material->program);
}

static MeshStyle style_of(const DrawRun *run, MeshStyle style) {
    style.kind = run->kind;
    style.mirrored = run->mirrored;
    style.deformed = run->deformed;
    return style;
}

static ReedPipeline pipeline_for(MeshPasses *passes, const DrawRun *run, MeshStyle style) {
    return mesh_pipelines_get(&passes->pipelines, style_of(run, style));
}

bool mesh_passes_set_own_style(MeshPasses *passes, const DrawRun *run, MeshStyle style) {
    if (!run->material->program || !needs_material(run, style)) {
        return false;
    }

    style.is_shaped = program_moves_vertices(run->material->program);
    style = mesh_style_simplest(&passes->pipelines, style_of(run, style));
    ReedRasterDesc desc = mesh_pipelines_describe(&passes->pipelines, style);
    ReedMaterialPipeline own = {NULL,        mesh_shader_name(style.purpose), &desc, NULL, &style,
                                sizeof style};
    return reed_render_material_use(passes->pipelines.layouts->materials, run->material, &own);
}

void mesh_passes_set_style(MeshPasses *passes, const DrawRun *run, MeshStyle style) {
    if (mesh_passes_set_own_style(passes, run, style)) {
        return;
    }

    reed_pass_set_pipeline(passes->gpu, pipeline_for(passes, run, style));
    if (needs_material(run, style)) {
        reed_pass_set_bindings(passes->gpu, GROUP_MATERIAL, run->material->bindings);
    }
}

static void draw_run(const MeshPasses *passes, const Sight *sight, uint32_t list, DrawRun run) {
    reed_pass_draw_indirect(passes->gpu, sight->draws, sight_first_draw(sight, list) + run.first,
                            run.count);
}

/// Takes the run at `*next`. Neighbours that need no material and are drawn alike become one.
static DrawRun take_run(const DrawRuns *runs, uint32_t *next, MeshStyle style) {
    DrawRun run = runs->items[(*next)++];
    for (; *next < runs->count && !needs_material(&run, style); ++*next) {
        const DrawRun *other = &runs->items[*next];
        if (needs_material(other, style) || other->deformed != run.deformed ||
            draw_run_is_standard(other) != draw_run_is_standard(&run) ||
            other->mirrored != run.mirrored || draw_run_cull(other) != draw_run_cull(&run)) {
            break;
        }
        run.count += other->count;
    }
    return run;
}

void mesh_passes_draw_opaque(MeshPasses *passes, const Sight *sight, uint32_t list,
                             MeshStyle style) {
    const DrawRuns *runs = &sight->culling->list.runs;
    for (uint32_t next = 0; next < runs->count;) {
        DrawRun run = take_run(runs, &next, style);
        bool is_drawn = sight->computed_depths.generation && draw_run_is_standard(&run);
        if (run.kind != DRAW_BLENDED && !is_drawn) {
            style.cull = draw_run_cull(&run);
            mesh_passes_set_style(passes, &run, style);
            draw_run(passes, sight, list, run);
        }
    }
}

/// Binding a material costs the CPU far more than changing view, so views are the inner loop.
void mesh_passes_draw_shadows(MeshPasses *passes, const Sight *sight, const ReedRenderView *views,
                              uint32_t first, uint32_t count) {
    const DrawRuns *runs = &sight->culling->list.runs;
    for (uint32_t next = 0; next < runs->count && runs->items[next].kind < DRAW_LINES;) {
        DrawRun run = take_run(runs, &next, (MeshStyle){MESH_SHADOW});
        if (sight->computed_shadows.generation && draw_run_is_standard(&run)) {
            continue;
        }

        mesh_passes_set_style(passes, &run, (MeshStyle){MESH_SHADOW, .cull = draw_run_cull(&run)});

        for (uint32_t i = first; i < first + count; i++) {
            ReedRegion region = views[i].region;
            reed_pass_set_viewport(passes->gpu, region.x, region.y, region.width, region.height);
            reed_pass_set_bindings(passes->gpu, GROUP_VIEW, views[i].bindings);
            draw_run(passes, sight, i, run);
        }
    }
}

/// Cameras take turns with one atlas, which holds the cascades two by two.
static void draw_shadows(void *state, const ReedRenderFrame *frame) {
    ReedRenderer *renderer = state;
    if (frame->view_count == 1) {
        return;
    }

    uint32_t side = 2 * frame->views[1].region.width;
    ReedTexture atlas = reed_frame_target(
        &renderer->scene->frame, "shadow atlas",
        (ReedTextureDesc){NULL, side, side, REED_SHADOW_FORMAT, REED_TEXTURE_TARGET});
    reed_frame_publish(frame, "shadows", (ReedBinding){.texture = atlas});

    MeshPasses *passes = &renderer->mesh_passes;
    const Sight *sight = &frame->viewer->sight;
    bool is_begun = sight->computed_shadows.generation != 0;
    if (is_begun) {
        reed_texture_copy_from(passes->gpu, atlas, sight->computed_shadows);
    }
    if (is_begun && sight->culling->list.is_all_standard) {
        return;
    }

    mesh_passes_begin(passes,
                      &(ReedRasterPass){"shadows", .depth = atlas, is_begun, .clear_depth = 1},
                      frame->views[1].bindings, sight->visible);
    mesh_passes_draw_shadows(passes, sight, frame->views, 1, frame->view_count - 1);
    reed_pass_end(passes->gpu);
}

const ReedRenderPass shadow_pass = {"shadows", .reads = {"draws"}, .writes = {"shadows"},
                                    .draw = draw_shadows};

/// Draws list zero over nothing, or LATE_LIST over that.
static void draw_surfaces(ReedRenderer *renderer, const ReedRenderFrame *frame, uint32_t list) {
    MeshPasses *passes = &renderer->mesh_passes;
    const Sight *sight = &frame->viewer->sight;
    bool is_shared = sight->computed_depths.generation != 0;
    if (is_shared && list == LATE_LIST && sight->culling->list.is_all_standard) {
        return;
    }

    // Only the depth says where nothing is, and clearing a target that compute writes is slow.
    MeshStyle style = {MESH_DEPTH};
    ReedRasterPass pass = {"depth prepass", .depth = reed_frame_texture(frame, "early depth"),
                           .keeps = list == LATE_LIST, .keeps_colors = is_shared};
    if (frame->pipeline == REED_PIPELINE_DEFERRED) {
        uint32_t usage = REED_TEXTURE_TARGET | (is_shared ? REED_TEXTURE_STORAGE : 0);
        style.purpose = MESH_GBUFFER;
        pass.name = "g-buffer";
        pass.color = reed_frame_target(
            frame, "gbuffer", (ReedTextureDesc){.format = REED_GBUFFER_FORMAT, .usage = usage});
    }

    mesh_passes_begin(passes, &pass, frame->view, sight->visible);
    mesh_passes_draw_opaque(passes, sight, list, style);
    reed_pass_end(passes->gpu);
}

static void draw_early(void *state, const ReedRenderFrame *frame) {
    draw_surfaces(state, frame, 0);
}

/// Drawing on the CPU takes long to compile, so there only what the scene has now is made.
static bool warm(ReedRenderer *renderer, MeshStyle style) {
    MeshPasses *passes = &renderer->mesh_passes;
    if (!reed_gpu_info(passes->gpu)->is_software) {
        return mesh_pipelines_warm(&passes->pipelines, style);
    }

    bool is_ready = true;
    REED_ARRAY_EACH(run, &renderer->culling.list.runs) {
        if (style.purpose != MESH_SHADOW &&
            (run->kind == DRAW_BLENDED) == (style.purpose == MESH_BLENDED)) {
            style.cull = style.purpose == MESH_BLENDED ? REED_CULL_BACK : draw_run_cull(run);
            is_ready &= reed_pipeline_is_done(passes->gpu, pipeline_for(passes, run, style));
        }
    }
    return is_ready;
}

static bool prepare(void *state, const ReedRenderSettings *settings) {
    bool has_samples = reed_render_sample_count(settings) > 1;
    bool is_forward = settings->pipeline == REED_PIPELINE_FORWARD;
    bool is_ready = warm(state, (MeshStyle){MESH_SHADOW});
    is_ready &= warm(state, (MeshStyle){is_forward ? MESH_DEPTH : MESH_GBUFFER});
    is_ready &= warm(state, (MeshStyle){MESH_BLENDED, .is_multisampled = has_samples});
    is_ready &=
        !is_forward || warm(state, (MeshStyle){MESH_FORWARD, .is_multisampled = has_samples});
    return is_ready;
}

const ReedRenderPass early_surface_pass = {"early surfaces", .reads = {"draws"},
                                           .changes = {"early depth"}, .prepare = prepare,
                                           .draw = draw_early};

static void draw_late(void *state, const ReedRenderFrame *frame) {
    draw_surfaces(state, frame, LATE_LIST);
    reed_frame_publish(frame, "depth",
                       (ReedBinding){.texture = reed_frame_texture(frame, "early depth")});
}

const ReedRenderPass late_surface_pass = {"late surfaces", .reads = {"late draws"},
                                          .takes = {"early depth"}, .writes = {"depth", "gbuffer"},
                                          .draw = draw_late};

/// The inside of a two-sided object goes under its outside, as the far wall of a glass does.
static void draw_blended_run(MeshPasses *passes, const Sight *sight, DrawRun run, MeshStyle style) {
    bool is_two_sided = run.material->two_sided;
    DrawRun part = run;
    part.count = is_two_sided ? 1 : run.count;

    for (; part.first < run.first + run.count; part.first += part.count) {
        for (int side = !is_two_sided; side < 2; side++) {
            style.cull = side == 0 ? REED_CULL_FRONT : REED_CULL_BACK;
            mesh_passes_set_style(passes, &part, style);
            draw_run(passes, sight, BLENDED_LIST, part);
        }
    }
}

void mesh_passes_draw_blended(MeshPasses *passes, const ReedRenderFrame *frame,
                              const ReedRasterPass *pass) {
    const Sight *sight = &frame->viewer->sight;
    reed_render_show_through(passes->pipelines.layouts->materials, frame);
    mesh_passes_begin(passes, pass, frame->lighting, sight->blended);
    REED_ARRAY_EACH(run, &sight->blended_order.runs) {
        draw_blended_run(passes, sight, *run,
                         (MeshStyle){MESH_BLENDED, .is_multisampled = frame->sample_count > 1});
    }
    reed_pass_end(passes->gpu);
    reed_render_show_through(passes->pipelines.layouts->materials, NULL);
}

static bool has_one_sample(void *state, const ReedRenderFrame *frame) {
    (void)state;
    return frame->sample_count == 1;
}

static void draw_blended(void *state, const ReedRenderFrame *frame) {
    ReedRasterPass pass = {"blending", reed_frame_texture(frame, "backdrop"),
                           reed_frame_texture(frame, "depth"), .keeps = true, .reads_depth = true};
    reed_frame_publish(frame, "lit", (ReedBinding){.texture = pass.color});
    if (frame->viewer->sight.blended_order.objects.count > 0) {
        mesh_passes_draw_blended(&((ReedRenderer *)state)->mesh_passes, frame, &pass);
    }
}

const ReedRenderPass blending_pass = {"blending",
                                      .reads = {"lighting", "depth", "late draws"},
                                      .takes = {"backdrop"},
                                      .writes = {"lit"},
                                      .is_on = has_one_sample,
                                      .draw = draw_blended};
