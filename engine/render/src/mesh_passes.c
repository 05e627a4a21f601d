#include "mesh_passes.h"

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

ReedPipeline mesh_passes_pipeline(MeshPasses *passes, const DrawRun *run, MeshStyle style) {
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

    reed_pass_set_pipeline(passes->gpu, mesh_passes_pipeline(passes, run, style));
    if (needs_material(run, style)) {
        reed_pass_set_bindings(passes->gpu, GROUP_MATERIAL, run->material->bindings);
    }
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
            sight_draw(sight, list, run);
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
            sight_draw(sight, i, run);
        }
    }
}
