// A render pass, which darkens the corners of the finished picture.
#include "parts.h"

static const ReedEmbeddedFile shaders[] = {
    {"dusk.wgsl", "#include \"view.wgsl\"\n"
                  "@vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {\n"
                  "    return vec4f(vec2f(f32(i & 1u), f32(i >> 1u)) * 4.0 - 1.0, 0.0, 1.0);\n"
                  "}\n"
                  "@fragment fn shade(@builtin(position) pixel: vec4f) -> @location(0) vec4f {\n"
                  "    let away = length(pixel.xy / view.size * 2.0 - 1.0);\n"
                  "    return vec4f(0.0, 0.0, 0.0, 0.8 * smoothstep(0.7, 1.4, away));\n"
                  "}\n"},
    {0}};

typedef struct Dusk {
    ReedGpu *gpu;
    ReedPipeline pipeline;
} Dusk;

static void *create(ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    ReedRasterDesc desc = {.shader = reed_shader_load(gpu, shaders, "dusk.wgsl"),
                           .vertex_entry = "corner",
                           .fragment_entry = "shade",
                           .groups = {layouts->view},
                           .color = REED_PICTURE_FORMAT,
                           .blends = true};
    Dusk *dusk = REED_NEW(Dusk);
    *dusk = (Dusk){gpu, reed_pipeline_create_raster(gpu, &desc)};
    return dusk;
}

static void draw(void *state, const ReedRenderFrame *frame) {
    Dusk *dusk = state;
    reed_pass_begin_raster(
        dusk->gpu, &(ReedRasterPass){"dusk", reed_frame_texture(frame, "picture"), .keeps = true});
    reed_pass_set_pipeline(dusk->gpu, dusk->pipeline);
    reed_pass_set_bindings(dusk->gpu, 0, frame->output_view);
    reed_pass_draw(dusk->gpu, 3);
    reed_pass_end(dusk->gpu);
}

const ReedRenderPass dusk_pass = {"dusk", .changes = {"picture"}, .create = create,
                                  .destroy = reed_free, .draw = draw};
