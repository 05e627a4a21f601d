#include "grid.h"

#include "shaders.h"
#include "viewpoint.h"

/// The finest lines are whole when this many cells fit in the camera's distance.
#define CELLS_IN_DISTANCE 8.0f

/// It has faded away at this many times the camera's distance.
#define REACH 12.0f

/// As grid.wgsl declares it.
typedef struct GpuGrid {
    ReedVec3 u;
    float cell;
    ReedVec3 v;
    float fineness;
    ReedVec3 normal;
    float reach;
    ReedVec2 phase;
    float line_width, unused;
} GpuGrid;

struct Grid {
    ReedGpu *gpu;
    ReedPipeline pipeline;
    ReedLayout layout;
    ReedBuffer uniforms;

    bool is_shown;
    ReedViewpoint view;
    float scale;
};

static void *create(ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    Grid *grid = REED_NEW(Grid);
    grid->gpu = gpu;
    grid->layout = REED_LAYOUT(gpu, REED_SLOT_UNIFORM, REED_SLOT_DEPTH, REED_SLOT_TEXTURE);
    grid->uniforms = reed_buffer_create(gpu, "grid", REED_BUFFER_UNIFORM, sizeof(GpuGrid));

    ReedRasterDesc desc = {.shader = reed_shader_load(gpu, viewport_shader_files, "grid.wgsl"),
                           .vertex_entry = "grid_vertex",
                           .fragment_entry = "grid_fragment",
                           .groups = {layouts->view, grid->layout},
                           .color = REED_PICTURE_FORMAT,
                           .blends = true};
    grid->pipeline = reed_pipeline_create_raster(gpu, &desc);
    return grid;
}

static void destroy(void *state) {
    reed_free(state);
}

void grid_set(Grid *grid, const ReedViewpoint *view, float scale) {
    grid->is_shown = view != NULL;
    grid->view = view ? *view : grid->view;
    grid->scale = scale;
}

/// The ground, unless that is seen edge on and another plane faces the camera.
static GpuGrid choose_plane(const ReedViewpoint *view) {
    ReedVec3 x = {1, 0, 0};
    ReedVec3 y = {0, 1, 0};
    ReedVec3 z = {0, 0, 1};
    ReedVec3 back = reed_quat_rotate(viewpoint_rotation(view), z);

    if (view->orthographic && fabsf(back.x) > 0.999f) {
        return (GpuGrid){.u = z, .v = y, .normal = x};
    }
    if (view->orthographic && fabsf(back.z) > 0.999f) {
        return (GpuGrid){.u = x, .v = y, .normal = z};
    }
    return (GpuGrid){.u = x, .v = z, .normal = y};
}

static GpuGrid describe(const Grid *grid, ReedVec3 eye) {
    GpuGrid plane = choose_plane(&grid->view);
    float height = fabsf(reed_vec3_dot(eye, plane.normal));
    float distance =
        grid->view.orthographic ? grid->view.distance : fmaxf(height * 2, grid->view.distance);

    float level = log10f(distance / CELLS_IN_DISTANCE);
    plane.cell = powf(10, floorf(level));
    plane.fineness = 1 - (level - floorf(level));
    plane.reach = grid->view.orthographic ? 0 : distance * REACH;
    plane.line_width = grid->scale;

    // Lines are counted from a nearby one of the coarsest, so they stay sharp far from the origin.
    plane.phase = (ReedVec2){fmodf(reed_vec3_dot(eye, plane.u), plane.cell * 100),
                             fmodf(reed_vec3_dot(eye, plane.v), plane.cell * 100)};
    return plane;
}

static void draw(void *state, const ReedRenderFrame *frame) {
    Grid *grid = state;
    ReedGpu *gpu = grid->gpu;
    if (!grid->is_shown || frame->role != REED_CAMERA_MAIN) {
        return;
    }

    GpuGrid uniforms = describe(grid, frame->camera->position);
    reed_buffer_write(gpu, grid->uniforms, 0, &uniforms, sizeof uniforms);

    reed_pass_begin_raster(
        gpu, &(ReedRasterPass){"grid", reed_frame_texture(frame, "picture"), .keeps = true});
    reed_pass_set_pipeline(gpu, grid->pipeline);
    reed_pass_set_bindings(gpu, 0, frame->output_view);
    REED_PASS_BIND(gpu, 1, grid->layout, {grid->uniforms},
                   {.texture = reed_frame_texture(frame, "depth")},
                   {.texture = reed_frame_texture(frame, "lit")});
    reed_pass_draw(gpu, 3);
    reed_pass_end(gpu);
}

const ReedRenderPass grid_pass = {
    "grid",           .reads = {"depth", "lit"}, .changes = {"picture"},
    .create = create, .destroy = destroy,        .draw = draw};
