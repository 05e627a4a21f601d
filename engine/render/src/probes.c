// Keeps the boxes and their room, and runs the pass.
#include "probes.h"

#include "renderer.h"

#include <reed/log.h>

#include <stdlib.h>

enum {
    GRID_SIDE = 16, ///< Surfels along a face of a probe with no reflection.
    FINEST_REFLECTION = 128,
};

#define THINNEST_BOX 0.005f

void probes_create(Probes *probes, ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    *probes = (Probes){
        gpu,
        .uniforms = reed_buffer_create(gpu, "probe boxes", REED_BUFFER_UNIFORM,
                                       REED_PROBE_BOX_LIMIT * sizeof(GpuProbeBox)),
        .lights = reed_buffer_create(gpu, "probe lights", REED_BUFFER_STORAGE, 0),
        .surfels = reed_buffer_create(gpu, "probe surfels", REED_BUFFER_STORAGE, 0),
    };
    cube_remake(&probes->reflections, gpu, "probe reflections", 1, 1, 1);
    if (!reed_gpu_info(gpu)->is_software) {
        probe_capture_start(probes, layouts);
        probe_relight_start(probes, layouts);
    }
}

void probes_destroy(Probes *probes) {
    REED_ARRAY_FREE(&probes->boxes);
    reed_ranges_free(&probes->surfel_ranges);
    reed_ranges_free(&probes->light_ranges);
}

ProbeBox *probes_find(const Probes *probes, uint32_t id) {
    REED_ARRAY_EACH(box, &probes->boxes) {
        if (box->source.id == id) {
            return box;
        }
    }
    return NULL;
}

static void vacate(Probes *probes, ProbeBox *box) {
    reed_ranges_return(&probes->surfel_ranges, box->surfels);
    reed_ranges_return(&probes->light_ranges, box->lights);
    if (box->lights.count > 0 && box->source.reflects) {
        probes->taken_reflections &= ~(1u << box->reflection);
    }
    probes->relight.is_running &= probes->relight.box != box->source.id;
    *box = (ProbeBox){box->source, box->has_warned};
}

static bool is_box(const ReedProbeChange *change) {
    ReedVec3 extent = change->extent;
    float all = reed_vec3_length(change->center) + reed_vec3_length(extent) + change->rotation.w +
                change->blend_distance + change->intensity;
    return change->counts[0] > 0 && change->counts[1] > 0 && change->counts[2] > 0 &&
           isfinite(all) && fminf(extent.x, fminf(extent.y, extent.z)) >= THINNEST_BOX;
}

void probes_change(Probes *probes, const ReedProbeChange *change) {
    ProbeBox *box = probes_find(probes, change->id);
    if (!is_box(change)) {
        if (box) {
            vacate(probes, box);
            REED_ARRAY_REMOVE_SWAP(&probes->boxes, (uint32_t)(box - probes->boxes.items));
        }
        return;
    }
    if (!box) {
        REED_ARRAY_PUSH(&probes->boxes, (ProbeBox){*change});
        return;
    }

    const ReedProbeChange *old = &box->source;
    if (old->reflects != change->reflects ||
        !same_bits(old->counts, change->counts, sizeof old->counts)) {
        vacate(probes, box);
    }
    box->wants_capture |= !same_bits(&old->center, &change->center, sizeof old->center) ||
                          !same_bits(&old->rotation, &change->rotation, sizeof old->rotation) ||
                          !same_bits(&old->extent, &change->extent, sizeof old->extent);
    box->may_be_stale = true;
    box->source = *change;
}

static void refuse(ProbeBox *box, uint64_t count) {
    if (!box->has_warned) {
        ReedVec3 center = box->source.center;
        reed_log(REED_LOG_WARNING, "render",
                 "the box of %llu probes at [%g, %g, %g] is left out: a scene can have %d boxes, "
                 "%d reflection probes and %d probes in all; remove some, or raise `spacing`",
                 (unsigned long long)count, center.x, center.y, center.z, REED_PROBE_BOX_LIMIT,
                 REED_REFLECTION_PROBE_LIMIT, REED_PROBE_LIMIT);
    }
    box->has_warned = true;
}

static void house(Probes *probes, ProbeBox *box, uint32_t probes_left, uint32_t boxes_left) {
    const ReedProbeChange *source = &box->source;
    uint64_t count = (uint64_t)source->counts[0] * source->counts[1] * source->counts[2];
    uint32_t reflection = 0;
    while (reflection < probes->reflection_capacity &&
           probes->taken_reflections >> reflection & 1) {
        reflection++;
    }
    if (count > probes_left || boxes_left == 0 ||
        (source->reflects && reflection == probes->reflection_capacity)) {
        refuse(box, count);
        return;
    }

    box->side = source->reflects ? probes->reflections.size : GRID_SIDE;
    box->reflection = source->reflects ? reflection : NO_REFLECTION;
    probes->taken_reflections |= source->reflects ? 1u << reflection : 0;
    box->lights = reed_ranges_take(&probes->light_ranges, (uint32_t)count);
    box->surfels = reed_ranges_take(&probes->surfel_ranges,
                                    (uint32_t)count * CUBE_FACE_COUNT * box->side * box->side);
    box->wants_capture = true;
    box->has_warned = false;
}

/// Returns whether it made the cube maps anew.
static bool fit_reflections(Probes *probes, const ReedRenderSettings *settings) {
    uint32_t wanted = 0;
    REED_ARRAY_EACH(box, &probes->boxes) {
        wanted += box->source.reflects;
    }

    uint32_t size = REED_MIN(cube_size_for(settings->reflection_size / 2), FINEST_REFLECTION);
    wanted = REED_MIN(wanted, REED_REFLECTION_PROBE_LIMIT);
    if (wanted == 0 ||
        (wanted <= probes->reflection_capacity && size == probes->reflections.size)) {
        return false;
    }

    // A real GPU gets all its room at once, so that no later probe has every one drawn again.
    probes->reflection_capacity =
        reed_gpu_info(probes->gpu)->is_software ? wanted : REED_REFLECTION_PROBE_LIMIT;
    cube_remake(&probes->reflections, probes->gpu, "probe reflections", size, REFLECTION_MIP_COUNT,
                probes->reflection_capacity);
    cube_remake_source(&probes->lit_faces, probes->gpu, size);
    return true;
}

/// Volumes know ambient light better than reflection probes do. Then the smaller goes first.
static int compare_boxes(const void *left, const void *right) {
    const ReedProbeChange *a = &((const ProbeBox *)left)->source;
    const ReedProbeChange *b = &((const ProbeBox *)right)->source;
    float difference =
        a->extent.x * a->extent.y * a->extent.z - b->extent.x * b->extent.y * b->extent.z;
    if (a->reflects != b->reflects) {
        return a->reflects - b->reflects;
    }
    return difference != 0 ? (difference > 0) - (difference < 0)
                           : (a->id > b->id) - (a->id < b->id);
}

/// Gives room to the boxes that lack it. Returns whether any had to give up what they had.
static bool make_room(Probes *probes, const ReedRenderSettings *settings) {
    qsort(probes->boxes.items, probes->boxes.count, sizeof(ProbeBox), compare_boxes);

    // Gaps could otherwise push the surfels past the largest buffer.
    uint64_t size_limit = reed_gpu_info(probes->gpu)->storage_size_limit;
    bool remade = fit_reflections(probes, settings);
    bool has_evicted = false;
    for (int attempt = 0; attempt < 2; attempt++) {
        uint32_t probes_left = REED_PROBE_LIMIT;
        uint32_t boxes_left = REED_PROBE_BOX_LIMIT;
        REED_ARRAY_EACH(box, &probes->boxes) {
            if (attempt > 0 || (remade && box->source.reflects)) {
                has_evicted |= box->lights.count > 0;
                vacate(probes, box);
            }
            probes_left -= box->lights.count;
            boxes_left -= box->lights.count > 0;
        }
        REED_ARRAY_EACH(box, &probes->boxes) {
            if (box->lights.count == 0) {
                house(probes, box, probes_left, boxes_left);
                probes_left -= box->lights.count;
                boxes_left -= box->lights.count > 0;
            }
        }
        if ((uint64_t)probes->surfel_ranges.end * SURFEL_SIZE <= size_limit) {
            break;
        }
    }

    reed_buffer_reserve(probes->gpu, probes->lights,
                        (size_t)probes->light_ranges.end * PROBE_LIGHT_SIZE);
    reed_buffer_reserve(probes->gpu, probes->surfels,
                        (size_t)probes->surfel_ranges.end * SURFEL_SIZE);
    return has_evicted;
}

ReedVec3 reed_probe_position(const ReedProbeChange *box, uint32_t index) {
    float shares[3];
    for (int axis = 0; axis < 3; index /= box->counts[axis++]) {
        shares[axis] = (float)(2 * (index % box->counts[axis]) + 1) / (float)box->counts[axis] - 1;
    }
    ReedVec3 local = reed_vec3_multiply(reed_vec3(shares[0], shares[1], shares[2]), box->extent);
    return reed_vec3_add(box->center, reed_quat_rotate(box->rotation, local));
}

GpuProbeBox probe_box_describe(const ProbeBox *box) {
    const ReedProbeChange *source = &box->source;
    ReedAffine axes = reed_affine_compose(source->center, source->rotation, reed_vec3(1, 1, 1));
    return (GpuProbeBox){
        {reed_vec4(axes.x, 0), reed_vec4(axes.y, 0), reed_vec4(axes.z, 0)},
        source->center,
        fmaxf(source->blend_distance, THINNEST_BOX),
        source->extent,
        source->intensity,
        {source->counts[0], source->counts[1], source->counts[2]},
        box->side,
        box->surfels.first,
        box->lights.first,
        box->reflection,
        source->projects,
    };
}

/// Shows shaders the boxes that are lit.
static void upload(Probes *probes) {
    GpuProbeBox shown[REED_PROBE_BOX_LIMIT];
    REED_ARRAY_EACH(box, &probes->boxes) {
        if (box->is_lit) {
            shown[probes->shown_count++] = probe_box_describe(box);
        }
    }
    if (probes->shown_count > 0) {
        reed_buffer_write(probes->gpu, probes->uniforms, 0, shown,
                          probes->shown_count * sizeof *shown);
    }
}

static void draw(void *state, const ReedRenderFrame *frame) {
    ReedRenderer *renderer = state;
    Probes *probes = &renderer->probes;
    uint32_t budget = frame->settings->probe_budget;
    probes->shown_count = 0;
    probes->drawn_faces = 0;
    if (probes->boxes.count == 0 || budget == 0) {
        REED_ARRAY_EACH(box, &probes->boxes) {
            vacate(probes, box);
        }
        return;
    }

    if (!probes->keep_face.generation) {
        probe_capture_start(probes, &renderer->layouts);
        probe_relight_start(probes, &renderer->layouts);
    }

    // A scene that has just loaded gets all of its light before it is seen.
    bool starts = make_room(probes, frame->settings) || renderer->disturbances.is_new_scene;
    bool is_behind = probes_capture(renderer, starts ? UINT32_MAX : budget);
    is_behind |= probes_relight(renderer, starts ? UINT32_MAX : budget);
    upload(probes);
    if (is_behind) {
        reed_frame_ask_for_another(frame);
    }
}

static void count(void *state, ReedRenderStatistics *statistics) {
    statistics->probe_faces = ((const ReedRenderer *)state)->probes.drawn_faces;
}

const ReedRenderPass probe_pass = {
    "probes",     REED_SCOPE_SCENE, .reads = {"poses", "sky", "lamp shadows"}, .writes = {"probes"},
    .draw = draw, .count = count};
