// Decides when probes look at the scene, and keeps what they see.
#include "renderer.h"
#include "shaders.h"

#define NEAR 0.01f
#define FAR 2000.0f

/// A probe has few pixels, but its walls must stand where the camera's do. It gets the levels of
/// detail of a picture this many pixels across.
#define DETAIL_PIXELS 256.0f

/// How long meshes must have been still before a box looks at them again.
enum {
    QUIET_FRAMES = 10
};

void probe_capture_start(Probes *probes, const ReedRenderLayouts *layouts) {
    ReedGpu *gpu = probes->gpu;
    probes->capture_layout = REED_LAYOUT(gpu, REED_SLOT_UNIFORM, REED_SLOT_UINT_TEXTURE,
                                         REED_SLOT_DEPTH, REED_SLOT_WRITTEN_STORAGE);
    probes->capture_uniforms =
        reed_buffer_create(gpu, "probe capture", REED_BUFFER_UNIFORM, sizeof(uint32_t));
    probes->keep_face = reed_pipeline_create_compute(
        gpu, &(ReedComputeDesc){shader_load(gpu, "probe_capture.wgsl"),
                                "keep_face",
                                {layouts->view, probes->capture_layout}});
}

/// Animated models are left out: they are mostly characters, and never still.
static bool is_disturbed(const ReedProbeChange *box, const Disturbances *disturbances) {
    ReedQuat to_box = reed_quat_inverse(box->rotation);
    REED_ARRAY_EACH(it, &disturbances->list) {
        ReedVec3 local = reed_quat_rotate(to_box, reed_vec3_subtract(it->center, box->center));
        ReedVec3 outside = {fmaxf(fabsf(local.x) - box->extent.x, 0),
                            fmaxf(fabsf(local.y) - box->extent.y, 0),
                            fmaxf(fabsf(local.z) - box->extent.z, 0)};
        if (!it->is_posable && reed_vec3_length(outside) <= it->radius + box->blend_distance) {
            return true;
        }
    }
    return disturbances->is_everywhere;
}

static void watch_meshes(const ReedRenderer *renderer, ProbeBox *box) {
    if (box->source.is_live) {
        box->wants_capture |= box->next_face == 0;
    }
    if (box->source.is_live || !box->source.follows_meshes) {
        return;
    }

    const Disturbances *disturbances = &renderer->disturbances;
    uint64_t hash =
        added_casters_hash(renderer, &(ReedCasterQuery){box->source.center, probe_box_radius(box)});
    if (hash != box->casters_hash || is_disturbed(&box->source, disturbances)) {
        box->casters_hash = hash;
        box->unquiet_frames = disturbances->is_new_scene ? 1 : QUIET_FRAMES;
    }
    if (box->unquiet_frames > 0) {
        box->unquiet_frames--;
        box->wants_capture |= box->unquiet_frames == 0;
    }
}

static void capture_face(ReedRenderer *renderer, const ProbeBox *box) {
    Probes *probes = &renderer->probes;
    ReedGpu *gpu = probes->gpu;
    ReedRenderSettings settings = viewer_plain_settings(renderer);
    settings.lod_error *= (float)box->side / DETAIL_PIXELS;

    CubeFace face = cube_face(box->next_face % CUBE_FACE_COUNT);
    ReedRenderCamera camera = {
        .position = reed_probe_position(&box->source, box->next_face / CUBE_FACE_COUNT),
        .rotation = reed_quat_look(face.out, reed_vec3_scale(face.down, -1)),
        .vertical_fov = REED_PI / 2,
        .near = NEAR,
        .far = FAR};
    Shot shot = {PROBE_VIEWER, camera, box->side, box->side, &settings, "gbuffer"};
    shot.leaves_out_deformed = !box->source.is_live;
    const ReedRenderFrame *frame = viewer_draw(renderer, &shot);

    uint32_t first_surfel = box->surfels.first + box->next_face * box->side * box->side;
    reed_buffer_write(gpu, probes->capture_uniforms, 0, &first_surfel, sizeof first_surfel);
    reed_pass_begin_compute(gpu, "probes");
    reed_pass_set_pipeline(gpu, probes->keep_face);
    reed_pass_set_bindings(gpu, 0, frame->view);
    REED_PASS_BIND(gpu, 1, probes->capture_layout, {probes->capture_uniforms},
                   {.texture = reed_frame_texture(frame, "gbuffer")},
                   {.texture = reed_frame_texture(frame, "depth")}, {probes->surfels});
    dispatch_texels(gpu, box->side, box->side, 1);
    reed_pass_end(gpu);
    reed_gpu_submit(gpu);
    probes->drawn_faces++;
}

/// One that is under way goes on; otherwise the one that has waited longest.
static ProbeBox *next_to_capture(const Probes *probes) {
    ProbeBox *chosen = NULL;
    REED_ARRAY_EACH(box, &probes->boxes) {
        if (box->next_face > 0) {
            return box;
        }
        if (box->wants_capture && box->lights.count > 0 &&
            (!chosen || box->capture_serial < chosen->capture_serial)) {
            chosen = box;
        }
    }
    return chosen;
}

bool probes_capture(ReedRenderer *renderer, uint32_t budget) {
    Probes *probes = &renderer->probes;
    REED_ARRAY_EACH(box, &probes->boxes) {
        watch_meshes(renderer, box);
    }

    ProbeBox *box;
    while (probes->drawn_faces < budget && (box = next_to_capture(probes))) {
        if (box->next_face == 0) {
            box->wants_capture = false;
            box->unquiet_frames = 0;
        }

        uint32_t drop_count = reed_gpu_drop_count(probes->gpu);
        capture_face(renderer, box);
        if (drop_count != reed_gpu_drop_count(probes->gpu)) {
            box->wants_capture |= box->next_face == 0;
            break;
        }
        if (++box->next_face == box->lights.count * CUBE_FACE_COUNT) {
            box->next_face = 0;
            box->capture_serial = ++probes->capture_count;
            box->may_be_stale = true;
        }
    }

    bool is_behind = false;
    REED_ARRAY_EACH(other, &probes->boxes) {
        is_behind |= other->lights.count > 0 && !(other->source.is_live && other->is_lit) &&
                     (other->wants_capture || other->next_face > 0 || other->unquiet_frames > 0);
    }
    return is_behind;
}
