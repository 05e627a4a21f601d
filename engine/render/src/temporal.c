// From "light" to "resolved": temporal anti-aliasing, which also scales to the picture's size.
#include "temporal.h"

#include "renderer.h"
#include "texel_step.h"

typedef struct Temporal {
    ReedGpu *gpu;
    TexelStep resolve, accumulate;
    ReedBuffer uniforms;
    ReedTexture no_motion;
} Temporal;

/// As temporal.wgsl declares it.
typedef struct GpuTemporal {
    ReedMat4 earlier_to_clip;
    ReedVec3 eye_moved;
    float keeps;
    ReedVec3 earlier_forward;
    float earlier_gain;
    float memory, padding[3];
} GpuTemporal;

/// What a camera remembers of its last frame.
typedef struct Earlier {
    ReedMat4 to_clip;
    ReedVec3 eye, forward;
    float exposure;
    uint32_t age;        ///< One more than that frame's.
    uint32_t run_length; ///< The frames that are in the history.
} Earlier;

/// A power of two, with more of them for a scene that is drawn smaller than the picture.
static uint32_t jitter_count(const ReedRenderFrame *frame) {
    float scale = (float)frame->height / (float)frame->output_height;
    return scale > 0.9f ? 8 : scale > 0.6f ? 16 : 32;
}

/// Hammersley's points: no two share a row or a column, and they average to the pixel's middle.
ReedVec2 temporal_jitter(const ReedRenderFrame *frame) {
    enum {
        STRIDE = 11 ///< Odd, to reach every point, and such that each lies far from the last.
    };
    uint32_t count = jitter_count(frame);
    uint32_t column = frame->age * STRIDE % count;
    uint32_t row = 0;
    for (uint32_t bit = 1; bit < count; bit <<= 1) {
        row = row << 1 | ((column & bit) != 0);
    }
    return (ReedVec2){((float)column + 0.5f) / (float)count - 0.5f,
                      ((float)row + 0.5f) / (float)count - 0.5f};
}

static void *create(ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    (void)layouts;
    ReedLayout layout = REED_LAYOUT(gpu, REED_SLOT_UNIFORM, REED_SLOT_UNIFORM, REED_SLOT_UNIFORM,
                                    REED_SLOT_TEXTURE, REED_SLOT_DEPTH, REED_SLOT_TEXTURE,
                                    REED_SLOT_SAMPLER, REED_SLOT_TEXTURE, REED_SLOT_WRITTEN_RGBA16F,
                                    REED_SLOT_UINT_TEXTURE, REED_SLOT_WRITTEN_RGBA32_UINT);
    Temporal *temporal = REED_NEW(Temporal);
    *temporal = (Temporal){
        gpu, texel_step_create(gpu, "temporal.wgsl", "resolve", layout),
        texel_step_create(gpu, "temporal.wgsl", "accumulate", layout),
        reed_buffer_create(gpu, "temporal", REED_BUFFER_UNIFORM, sizeof(GpuTemporal)),
        reed_texture_create(gpu, &(ReedTextureDesc){"no motion", 1, 1, REED_MOTION_FORMAT})};
    return temporal;
}

/// After a cut, a scene at rest gets the plain average of its frames. Otherwise later ones count
/// more, so that by the last next to nothing is left of how the scene was before.
static float memory_at_rest(const ReedRenderFrame *frame, const Earlier *earlier) {
    bool is_fresh = earlier->run_length <= frame->repeats + 1;
    return is_fresh ? (float)(2 * jitter_count(frame)) : (float)(frame->repeats + 1) / 2;
}

static void remember_view(const Temporal *temporal, const ReedRenderFrame *frame,
                          Earlier *earlier) {
    const GpuView *view = &frame->viewer->views.uniforms[0];
    bool has_history = frame->age > 0 && earlier->age == frame->age;
    earlier->run_length = has_history ? earlier->run_length + 1 : 1;

    GpuTemporal uniforms = {.earlier_to_clip = has_history ? earlier->to_clip : view->to_clip,
                            .eye_moved = reed_vec3_subtract(view->eye, earlier->eye),
                            .keeps = has_history,
                            .earlier_forward = earlier->forward,
                            .earlier_gain = has_history ? view->exposure / earlier->exposure : 1,
                            .memory = memory_at_rest(frame, earlier)};
    reed_buffer_write(temporal->gpu, temporal->uniforms, 0, &uniforms, sizeof uniforms);

    ReedMat4 to_clip = view_shifted(view, (ReedVec2){-view->jitter.x, -view->jitter.y});
    *earlier = (Earlier){to_clip,        view->eye,      view->forward,
                         view->exposure, frame->age + 1, earlier->run_length};
}

static void draw(void *state, const ReedRenderFrame *frame) {
    Temporal *temporal = state;
    ReedTexture lit = reed_frame_texture(frame, "light");
    if (!frame->is_temporal) {
        reed_frame_publish(frame, "resolved", (ReedBinding){.texture = lit});
        return;
    }

    Earlier *earlier = reed_frame_memory(frame, "earlier view", sizeof *earlier);
    remember_view(temporal, frame, earlier);
    bool rests = frame->repeats > 0 || earlier->run_length == 1;
    if (frame->repeats + 1 < jitter_count(frame)) {
        reed_frame_ask_for_another(frame);
    }

    ReedTextureDesc desc = {NULL, frame->output_width, frame->output_height, REED_LIT_FORMAT,
                            REED_TEXTURE_STORAGE};
    reed_frame_target(frame, "history", desc);
    desc.format = REED_FORMAT_RGBA32_UINT;
    reed_frame_target(frame, "history notes", desc);
    ReedTexture earlier_history = reed_frame_flip(frame, "history");
    ReedTexture earlier_notes = reed_frame_flip(frame, "history notes");
    ReedTexture history = reed_frame_texture(frame, "history");
    ReedTexture motion = reed_frame_texture(frame, "motion");

    reed_pass_begin_compute(temporal->gpu, "anti-aliasing");
    TEXEL_STEP_RUN(
        rests ? &temporal->accumulate : &temporal->resolve, history, {frame->viewer->uniforms},
        {temporal->uniforms}, {reed_frame_buffer(frame, "adaptation")}, {.texture = lit},
        {.texture = reed_frame_texture(frame, "motion depth")},
        {.texture = motion.generation ? motion : temporal->no_motion},
        linear_sampler(temporal->gpu), {.texture = earlier_history}, {.texture = history},
        {.texture = earlier_notes}, {.texture = reed_frame_texture(frame, "history notes")});
    reed_pass_end(temporal->gpu);
    reed_frame_publish(frame, "resolved", (ReedBinding){.texture = history});
}

const ReedRenderPass temporal_pass = {
    "temporal anti-aliasing", .reads = {"light", "motion", "motion depth", "adaptation"},
    .writes = {"resolved"},   .create = create,
    .destroy = reed_free,     .draw = draw};
