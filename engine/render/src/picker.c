// Picking draws the few objects that can reach a region into a picture of just that region.
#include "outline.h"

enum {
    /// A pixel is drawn with its neighbours, whose depths give the surface's slope.
    PATCH_SIDE = 3,
    PATCH_MIDDLE = PATCH_SIDE * PATCH_SIDE / 2
};

struct ReedPicker {
    IdPass ids;
    Outline outline;
    IdList list;
    ReedBuffer view;
    ReedBindings view_bindings;
};

/// In pixels of the whole picture, which it may reach out of.
typedef struct Window {
    ReedVec2 middle;
    uint32_t width, height;
} Window;

static void *create(ReedGpu *gpu, const ReedRenderLayouts *layouts) {
    ReedPicker *picker = REED_NEW(ReedPicker);
    picker->list = id_list_create(gpu);
    picker->view = reed_buffer_create(gpu, "picking view", REED_BUFFER_UNIFORM, sizeof(GpuView));
    REED_BIND(gpu, &picker->view_bindings, layouts->view, {picker->view});
    id_pass_create(&picker->ids, layouts->renderer);
    outline_create(&picker->outline, &picker->ids);
    return picker;
}

static void destroy(void *state) {
    ReedPicker *picker = state;
    outline_free(&picker->outline);
    id_list_free(&picker->list);
    reed_free(picker);
}

static void draw(void *state, const ReedRenderFrame *frame) {
    outline_draw(&((ReedPicker *)state)->outline, frame);
}

ReedPicker *reed_picker_create(ReedRenderer *renderer) {
    static const ReedRenderPass pass = {
        "outline",        .reads = {"depth"}, .changes = {"picture"},
        .create = create, .destroy = destroy, .draw = draw};
    return reed_renderer_add_pass(renderer, &pass);
}

void reed_picker_outline(ReedPicker *picker, const ReedOutlined *outlined, uint32_t count,
                         float scale) {
    outline_set(&picker->outline, outlined, count, scale);
}

/// Changes a view so that the window fills it.
static void narrow(GpuView *view, Window window) {
    ReedVec2 zoom = {view->size.x / (float)window.width, view->size.y / (float)window.height};
    ReedVec2 middle = {window.middle.x / view->size.x * 2 - 1,
                       1 - window.middle.y / view->size.y * 2};
    for (int i = 0; i < 4; i++) {
        ReedVec4 *column = &view->to_clip.columns[i];
        column->x = (column->x - middle.x * column->w) * zoom.x;
        column->y = (column->y - middle.y * column->w) * zoom.y;
    }
}

/// The plane, facing inwards, at which a clip coordinate's x and y, so weighted, reach its w.
static ReedVec4 side_plane(const ReedMat4 *to_clip, float x, float y) {
    float parts[4];
    for (int i = 0; i < 4; i++) {
        ReedVec4 column = to_clip->columns[i];
        parts[i] = column.w - x * column.x - y * column.y;
    }

    ReedVec3 normal = {parts[0], parts[1], parts[2]};
    float length = reed_vec3_length(normal);
    return reed_vec4(reed_vec3_scale(normal, 1 / length), parts[3] / length);
}

static bool may_be_inside(Sphere sphere, const ReedVec4 planes[4]) {
    for (int i = 0; i < 4 && !sphere.deforms; i++) {
        if (reed_vec3_dot(reed_vec4_xyz(planes[i]), sphere.center) + planes[i].w < -sphere.radius) {
            return false;
        }
    }
    return true;
}

/// An id is one more than its instance. The result is null when nothing can be in the window.
static IdTargets draw_window(ReedPicker *picker, Window window, ReedPickFilter filter) {
    ReedRenderer *renderer = picker->ids.renderer;
    const Objects *objects = &renderer->objects;
    GpuView view = id_pass_view(&picker->ids);
    narrow(&view, window);
    ReedVec4 planes[] = {side_plane(&view.to_clip, 1, 0), side_plane(&view.to_clip, -1, 0),
                         side_plane(&view.to_clip, 0, 1), side_plane(&view.to_clip, 0, -1)};

    for (uint32_t id = 0; id < objects->instances.count; id++) {
        const Instance *instance = objects_find_instance(objects, id);
        INSTANCE_EACH_OBJECT(object, objects, instance) {
            if (may_be_inside(id_pass_sphere(&picker->ids, object), planes) &&
                (!filter.accepts || filter.accepts(filter.user, id))) {
                id_list_add(&picker->list, &picker->ids, &view, object, id + 1);
            }
        }
    }
    if (picker->list.entries.count == 0) {
        return (IdTargets){0};
    }

    IdTargets targets = id_targets_create(renderer->gpu, window.width, window.height);
    id_list_finish(&picker->list, &picker->ids);
    reed_buffer_write(renderer->gpu, picker->view, 0, &view, sizeof view);
    id_pass_draw(&picker->ids, &picker->list, picker->view_bindings, targets);
    return targets;
}

typedef struct Patch {
    GpuView view;
    ReedVec2 middle;
    uint32_t ids[PATCH_SIDE * PATCH_SIDE];
    float depths[PATCH_SIDE * PATCH_SIDE];
} Patch;

/// From the eye, as view.wgsl finds it.
static ReedVec3 patch_point(const Patch *patch, int x, int y) {
    const GpuView *view = &patch->view;
    float depth = patch->depths[PATCH_MIDDLE + y * PATCH_SIDE + x];
    float distance = view->is_orthographic ? (view->depth_scale - depth) / view->depth_offset
                                           : view->depth_scale / (depth + view->depth_offset);

    float spread = view->is_orthographic ? 1 : distance;
    ReedAffine axes = {view->right, view->up, view->forward};
    return reed_affine_vector(
        &axes, reed_vec3(((patch->middle.x + (float)x) / view->size.x * 2 - 1) * spread,
                         (1 - (patch->middle.y + (float)y) / view->size.y * 2) * spread, distance));
}

/// Along the surface, to the next pixel in some direction. The nearer of the two neighbours is the
/// likelier to be on the same triangle.
static ReedVec3 patch_step(const Patch *patch, int x, int y) {
    ReedVec3 middle = patch_point(patch, 0, 0);
    ReedVec3 ahead = reed_vec3_subtract(patch_point(patch, x, y), middle);
    ReedVec3 behind = reed_vec3_subtract(middle, patch_point(patch, -x, -y));
    return reed_vec3_length(ahead) < reed_vec3_length(behind) ? ahead : behind;
}

bool reed_picker_find(ReedPicker *picker, uint32_t x, uint32_t y, ReedPickFilter filter,
                      ReedPickHit *hit) {
    ReedRenderer *renderer = picker->ids.renderer;
    if (x >= renderer->screen.width || y >= renderer->screen.height) {
        return false;
    }

    Patch patch = {id_pass_view(&picker->ids), {(float)x + 0.5f, (float)y + 0.5f}};
    IdTargets targets = draw_window(picker, (Window){patch.middle, PATCH_SIDE, PATCH_SIDE}, filter);
    bool is_found = targets.ids.generation &&
                    reed_texture_read_texels(renderer->gpu, targets.ids, patch.ids) &&
                    patch.ids[PATCH_MIDDLE] != 0 &&
                    reed_texture_read_texels(renderer->gpu, targets.depth, patch.depths);
    id_targets_destroy(renderer->gpu, &targets);

    if (is_found) {
        ReedVec3 normal = reed_vec3_cross(patch_step(&patch, 0, 1), patch_step(&patch, 1, 0));
        *hit = (ReedPickHit){patch.ids[PATCH_MIDDLE] - 1,
                             reed_vec3_add(patch.view.eye, patch_point(&patch, 0, 0)),
                             reed_vec3_normalize(normal)};
    }
    return is_found;
}

static void list_instances(const uint32_t *ids, size_t count, uint32_t instance_count,
                           ReedIndexArray *instances) {
    bool *is_seen = REED_NEW_ARRAY(bool, instance_count + 1);
    for (size_t i = 0; i < count; i++) {
        is_seen[ids[i]] = true;
    }
    for (uint32_t i = 0; i < instance_count; i++) {
        if (is_seen[i + 1]) {
            REED_ARRAY_PUSH(instances, i);
        }
    }
    reed_free(is_seen);
}

void reed_picker_find_all(ReedPicker *picker, ReedRegion region, ReedPickFilter filter,
                          ReedIndexArray *instances) {
    ReedRenderer *renderer = picker->ids.renderer;
    instances->count = 0;
    if (region.x >= renderer->screen.width || region.y >= renderer->screen.height ||
        region.width == 0 || region.height == 0) {
        return;
    }

    uint32_t width = REED_MIN(region.width, renderer->screen.width - region.x);
    uint32_t height = REED_MIN(region.height, renderer->screen.height - region.y);
    ReedVec2 middle = {(float)region.x + (float)width / 2, (float)region.y + (float)height / 2};
    IdTargets targets = draw_window(picker, (Window){middle, width, height}, filter);

    uint32_t *ids = REED_NEW_ARRAY(uint32_t, (size_t)width *height);
    if (targets.ids.generation && reed_texture_read_texels(renderer->gpu, targets.ids, ids)) {
        list_instances(ids, (size_t)width * height, renderer->objects.instances.count, instances);
    }
    reed_free(ids);
    id_targets_destroy(renderer->gpu, &targets);
}
