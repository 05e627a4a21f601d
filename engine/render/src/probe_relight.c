// Lights what probes have seen, one box at a time, when its light has changed.
#include "renderer.h"
#include "shaders.h"

#include <reed/hash.h>

/// Probes see past their box. Lamps and the sun's shadows count out to this many times its radius.
#define REACH 1.5f

enum {
    RELIGHT_LAMP_LIMIT = 64, ///< As probe_relight.wgsl has it.
    SUN_MAP_SIZE = 1024,
    CHECKS_PER_FRAME = 8, ///< Of boxes, against every lamp.

    /// Probes gathered in about the time that it takes to draw one face.
    GATHERS_PER_FACE = 64,
    SOFTWARE_GATHERS_PER_FACE = 2,
};

/// As probe_relight.wgsl declares it.
typedef struct GpuRelight {
    GpuProbeBox box;
    ReedMat4 sun_to_clip;
    float sun_texel;
    uint32_t first_probe, has_bounced, lamp_count;
    uint32_t lamps[RELIGHT_LAMP_LIMIT];
} GpuRelight;

void probe_relight_start(Probes *probes, const ReedRenderLayouts *layouts) {
    ReedGpu *gpu = probes->gpu;
    probes->relight_layout = REED_LAYOUT(gpu, REED_SLOT_UNIFORM, REED_SLOT_WRITTEN_STORAGE,
                                         REED_SLOT_WRITTEN_RGBA16F_ARRAY);
    probes->relight_uniforms =
        reed_buffer_create(gpu, "probe lighting", REED_BUFFER_UNIFORM, sizeof(GpuRelight));
    probes->relight_view =
        reed_buffer_create(gpu, "probe lighting", REED_BUFFER_UNIFORM, sizeof(GpuView));
    for (int i = 0; i < 2; i++) {
        probes->bounces[i] = reed_buffer_create(gpu, "probe bounces", REED_BUFFER_STORAGE, 0);
    }
    cube_remake_source(&probes->lit_faces, gpu, cube_size_for(0));

    ReedComputeDesc desc = {shader_load(gpu, "probe_relight.wgsl"),
                            "gather",
                            {layouts->lighting, probes->relight_layout}};
    probes->gather = reed_pipeline_create_compute(gpu, &desc);
    desc.entry = "light_reflection";
    probes->light_reflection = reed_pipeline_create_compute(gpu, &desc);
}

/// Of too many that reach the box, keeps those that are brightest at its middle.
static void list_lamps(const Lights *lights, const ProbeBox *box, GpuRelight *relight) {
    float shares[RELIGHT_LAMP_LIMIT];
    for (uint32_t i = 0; i < REED_MIN(lights->locals.count, REED_LOCAL_LIGHT_LIMIT); i++) {
        const GpuLight *lamp = &lights->locals.items[i];
        float distance = reed_vec3_distance(lamp->position, box->source.center);
        if (distance > lamp->range + REACH * probe_box_radius(box)) {
            continue;
        }

        float dimming = lamp->is_even ? 1 : 1 + distance * distance;
        float share = (lamp->color.x + lamp->color.y + lamp->color.z) / dimming;
        uint32_t place = relight->lamp_count;
        if (place == RELIGHT_LAMP_LIMIT) {
            place = 0;
            for (uint32_t other = 1; other < RELIGHT_LAMP_LIMIT; other++) {
                place = shares[other] < shares[place] ? other : place;
            }
        }
        if (place == relight->lamp_count || share > shares[place]) {
            relight->lamp_count += place == relight->lamp_count;
            relight->lamps[place] = i;
            shares[place] = share;
        }
    }
}

/// Of what lights every box.
static uint64_t hash_sky(const ReedRenderer *renderer) {
    uint64_t hash =
        reed_hash_bytes(&renderer->sky_look.ambient, sizeof(ReedVec3), renderer->sky.bake_count);
    for (uint32_t i = 0; i < renderer->lights.suns.count; i++) {
        const ReedLightChange *sun =
            i == 0 ? renderer_sun(renderer) : &renderer->lights.suns.items[i];
        ReedVec3 values[] = {sun->direction, sun->color, {sun->casts_shadows}};
        hash = reed_hash_bytes(values, sizeof values, hash);
    }
    return hash;
}

static uint64_t hash_light(const ReedRenderer *renderer, const ProbeBox *box) {
    GpuRelight relight = {0};
    list_lamps(&renderer->lights, box, &relight);

    uint32_t own[] = {box->capture_serial, box->source.bounces};
    uint64_t hash = reed_hash_bytes(own, sizeof own, hash_sky(renderer));
    for (uint32_t i = 0; i < relight.lamp_count; i++) {
        hash +=
            reed_hash_bytes(&renderer->lights.locals.items[relight.lamps[i]], sizeof(GpuLight), 0);
    }
    return hash;
}

/// False when it lacks casters whose pipelines are still compiling.
static bool draw_sun_map(ReedRenderer *renderer, const ProbeBox *box, const ReedLightChange *sun) {
    Probes *probes = &renderer->probes;
    if (!probes->sun_map.generation) {
        probes->sun_map = reed_texture_create(
            probes->gpu, &(ReedTextureDesc){"probes' sun map", SUN_MAP_SIZE, SUN_MAP_SIZE,
                                            REED_SHADOW_FORMAT, REED_TEXTURE_TARGET});
    }

    float half = REACH * probe_box_radius(box);
    ReedQuat rotation = reed_quat_look(sun->direction, reed_vec3(0, 1, 0));
    ReedAffine axes = reed_affine_compose(reed_vec3(0, 0, 0), rotation, reed_vec3(1, 1, 1));
    SideView view = {
        sun_projection(&axes, reed_vec3(0, 0, 0), half),
        {reed_vec4(axes.x, half), reed_vec4(reed_vec3_scale(axes.x, -1), half),
         reed_vec4(axes.y, half), reed_vec4(reed_vec3_scale(axes.y, -1), half),
         reed_vec4(axes.z, half)},
        {0, 0, SUN_MAP_SIZE, SUN_MAP_SIZE},
    };
    ReedRenderCamera eye = {.position = box->source.center,
                            .rotation = rotation,
                            .orthographic_height = 2 * half,
                            .far = 100 * half};
    probes->relight.sun_to_clip = view.to_clip;
    probes->relight.sun_texel = 2 * half / SUN_MAP_SIZE;

    // A lamp that moves has the same box lit over and over.
    uint64_t hash = reed_hash_bytes(&view.to_clip, sizeof view.to_clip, box->capture_serial);
    if (hash != probes->sun_map_hash) {
        uint32_t drop_count = reed_gpu_drop_count(probes->gpu);
        side_shadows_draw(renderer, &(SideShadows){"probes", probes->sun_map, eye, {view}, 1});
        probes->sun_map_hash = drop_count == reed_gpu_drop_count(probes->gpu) ? hash : 0;
    }
    return hash == probes->sun_map_hash;
}

/// Starts on the next box whose light has changed, if it finds one.
static void start_next(ReedRenderer *renderer, uint32_t check_limit) {
    Probes *probes = &renderer->probes;
    for (uint32_t i = 0; i < probes->boxes.count && check_limit > 0; i++) {
        ProbeBox *box = &probes->boxes.items[probes->next_to_check++ % probes->boxes.count];
        if (!box->may_be_stale || box->capture_serial == 0) {
            continue;
        }

        uint64_t hash = hash_light(renderer, box);
        box->may_be_stale = false;
        check_limit--;
        if (hash != box->light_hash) {
            const ReedLightChange *sun = renderer_sun(renderer);
            probes->relight = (Relight){.box = box->source.id};
            box->may_be_stale = sun && sun->casts_shadows && !draw_sun_map(renderer, box, sun);
            if (!box->may_be_stale) {
                box->light_hash = hash;
                probes->relight.is_running = true;
            }
            return;
        }
    }
}

/// Begins a pass that reads the last round's lights and may write this one's.
static void begin_step(ReedRenderer *renderer, const ProbeBox *box, ReedPipeline pipeline) {
    Probes *probes = &renderer->probes;
    ReedGpu *gpu = probes->gpu;
    const Relight *relight = &probes->relight;
    GpuRelight uniforms = {probe_box_describe(box), relight->sun_to_clip, relight->sun_texel,
                           relight->next_probe, relight->round > 0};
    uniforms.box.first_light = 0;
    list_lamps(&renderer->lights, box, &uniforms);
    reed_buffer_write(gpu, probes->relight_uniforms, 0, &uniforms, sizeof uniforms);
    reed_buffer_write(gpu, probes->relight_view, 0, &(GpuView){.eye = box->source.center},
                      sizeof(GpuView));
    for (int i = 0; i < 2; i++) {
        reed_buffer_reserve(gpu, probes->bounces[i], (size_t)box->lights.count * PROBE_LIGHT_SIZE);
    }

    lighting_upload(renderer, &renderer->scene->frame);
    LightingInputs inputs = {probes->relight_view, probes->sun_map,
                             .probe_lights = probes->bounces[relight->round % 2]};
    reed_pass_begin_compute(gpu, "probes");
    reed_pass_set_pipeline(gpu, pipeline);
    reed_pass_set_bindings(gpu, 0, lighting_bindings(renderer, &inputs));
    REED_PASS_BIND(gpu, 1, probes->relight_layout, {probes->relight_uniforms},
                   {probes->bounces[1 - relight->round % 2]},
                   {.texture = probes->lit_faces.faces[0]});
}

/// Only now does anything show, so a box is never seen half lit.
static void finish(ReedRenderer *renderer, ProbeBox *box) {
    Probes *probes = &renderer->probes;
    if (box->source.reflects) {
        begin_step(renderer, box, probes->light_reflection);
        dispatch_texels(probes->gpu, box->side, box->side, CUBE_FACE_COUNT);
        cube_filter_run(&renderer->sky.filter, &probes->lit_faces, &probes->reflections,
                        box->reflection, NULL);
        reed_pass_end(probes->gpu);
    }

    reed_buffer_copy(probes->gpu, probes->bounces[probes->relight.round % 2], probes->lights,
                     (size_t)box->lights.first * PROBE_LIGHT_SIZE,
                     (size_t)box->lights.count * PROBE_LIGHT_SIZE);
    reed_gpu_submit(probes->gpu);
    box->is_lit = true;
    probes->relight.is_running = false;
}

/// `budget` and the cost that it returns are in faces, as if they had been drawn.
static uint32_t step(ReedRenderer *renderer, uint32_t budget) {
    Probes *probes = &renderer->probes;
    uint32_t per_face =
        reed_gpu_info(probes->gpu)->is_software ? SOFTWARE_GATHERS_PER_FACE : GATHERS_PER_FACE;
    Relight *relight = &probes->relight;
    ProbeBox *box = probes_find(probes, relight->box);
    if (relight->round > box->source.bounces) {
        finish(renderer, box);
        return box->source.reflects ? CUBE_FACE_COUNT : 1;
    }

    uint32_t count = REED_MIN(box->lights.count - relight->next_probe,
                              REED_MIN(budget, REED_PROBE_LIMIT) * per_face);
    begin_step(renderer, box, probes->gather);
    reed_pass_dispatch(probes->gpu, count, 1, 1);
    reed_pass_end(probes->gpu);
    reed_gpu_submit(probes->gpu);

    relight->next_probe = (relight->next_probe + count) % box->lights.count;
    relight->round += relight->next_probe == 0;
    return (count + per_face - 1) / per_face;
}

bool probes_relight(ReedRenderer *renderer, uint32_t budget) {
    Probes *probes = &renderer->probes;
    uint64_t hash = hash_sky(renderer) + renderer->lights.revision;
    REED_ARRAY_EACH(box, &probes->boxes) {
        box->may_be_stale |= hash != probes->scene_light_hash;
    }
    probes->scene_light_hash = hash;

    bool is_unlimited = budget == UINT32_MAX;
    for (uint32_t left = budget; left > 0;) {
        if (!probes->relight.is_running) {
            start_next(renderer, is_unlimited ? UINT32_MAX : CHECKS_PER_FRAME);
        }
        if (!probes->relight.is_running) {
            break;
        }
        uint32_t cost = step(renderer, left);
        left -= REED_MIN(cost, left);
    }

    bool is_behind = false;
    REED_ARRAY_EACH(box, &probes->boxes) {
        bool is_due = (box->may_be_stale && box->capture_serial > 0) ||
                      (probes->relight.is_running && probes->relight.box == box->source.id);
        is_behind |= is_due && !(box->source.is_live && box->is_lit);
    }
    return is_behind;
}
