#include "outline.h"

#include "shaders.h"

enum {
    /// Up to this many objects are listed afresh in each frame, for their levels of detail and
    /// their place in the picture. More keep one list, so that a frame's cost does not grow.
    FOLLOWED_LIMIT = 1024,
    REACH_IN_STEPS = 3
};

void outline_create(Outline *outline, const IdPass *ids) {
    ReedGpu *gpu = ids->renderer->gpu;
    *outline = (Outline){
        .ids = ids,
        .layout = REED_LAYOUT(gpu, REED_SLOT_UINT_TEXTURE, REED_SLOT_DEPTH, REED_SLOT_DEPTH),
        .list = id_list_create(gpu),
    };

    ReedRasterDesc desc = {.shader = shader_load(gpu, "outline.wgsl"),
                           .vertex_entry = "outline_vertex",
                           .fragment_entry = "outline_fragment",
                           .groups = {ids->renderer->layouts.view, outline->layout},
                           .color = REED_PICTURE_FORMAT,
                           .blends = true};
    outline->pipeline = reed_pipeline_create_raster(gpu, &desc);
}

void outline_free(Outline *outline) {
    REED_ARRAY_FREE(&outline->outlined);
    id_list_free(&outline->list);
}

void outline_set(Outline *outline, const ReedOutlined *outlined, uint32_t count, float scale) {
    outline->outlined.count = 0;
    REED_ARRAY_APPEND(&outline->outlined, outlined, count);
    outline->step = (uint32_t)fmaxf(roundf(scale), 1);
    outline->listed_revision = 0;
}

static void list_objects(Outline *outline, const GpuView *view) {
    const ReedRenderer *renderer = outline->ids->renderer;
    const Objects *objects = &renderer->objects;

    REED_ARRAY_EACH(outlined, &outline->outlined) {
        const Instance *instance = objects_find_instance(objects, outlined->instance);
        INSTANCE_EACH_OBJECT(object, objects, instance) {
            id_list_add(&outline->list, outline->ids, view, object, outlined->group + 1);
        }
    }
    id_list_finish(&outline->list, outline->ids);
    outline->listed_revision = renderer->instance_revision;
}

/// Grows `seen`, in pixels, by the box around a sphere. False when that may be anywhere.
static bool include_sphere(ReedBounds *seen, const GpuView *view, Sphere sphere) {
    for (unsigned corner = 0; corner < 8; corner++) {
        ReedVec3 signs = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
        ReedVec3 point = reed_vec3_add_scaled(sphere.center, signs, sphere.radius);
        ReedVec4 clip = reed_mat4_transform(&view->to_clip, reed_vec4(point, 1));
        if (sphere.deforms || !(clip.w > 0)) {
            return false;
        }
        *seen = reed_bounds_include(*seen, reed_vec3((1 + clip.x / clip.w) * view->size.x / 2,
                                                     (1 - clip.y / clip.w) * view->size.y / 2, 0));
    }
    return true;
}

/// The part of the picture that the outline can touch.
static ReedRegion region_of(const Outline *outline, const GpuView *view) {
    ReedBounds seen = REED_BOUNDS_EMPTY;
    bool is_known = outline->list.items.count <= FOLLOWED_LIMIT;
    for (uint32_t i = 0; is_known && i < outline->list.items.count; i++) {
        is_known = include_sphere(
            &seen, view, id_pass_sphere(outline->ids, outline->list.items.items[i].object));
    }

    ReedVec2 size = view->size;
    if (!is_known) {
        return (ReedRegion){0, 0, (uint32_t)size.x, (uint32_t)size.y};
    }

    float reach = (float)(REACH_IN_STEPS * outline->step);
    uint32_t left = (uint32_t)fminf(fmaxf(seen.min.x - reach, 0), size.x);
    uint32_t top = (uint32_t)fminf(fmaxf(seen.min.y - reach, 0), size.y);
    uint32_t right = (uint32_t)fminf(fmaxf(seen.max.x + reach, (float)left), size.x);
    uint32_t bottom = (uint32_t)fminf(fmaxf(seen.max.y + reach, (float)top), size.y);
    return (ReedRegion){left, top, right - left, bottom - top};
}

void outline_draw(Outline *outline, const ReedRenderFrame *frame) {
    const ReedRenderer *renderer = outline->ids->renderer;
    ReedGpu *gpu = renderer->gpu;
    bool fills_screen = frame->role == REED_CAMERA_MAIN &&
                        frame->output_width == renderer->screen.width &&
                        frame->output_height == renderer->screen.height;
    if (outline->outlined.count == 0 || !fills_screen) {
        return;
    }

    GpuView view = id_pass_view(outline->ids);
    bool is_few = REED_MAX(outline->outlined.count, outline->list.items.count) <= FOLLOWED_LIMIT;
    if (is_few || outline->listed_revision != renderer->instance_revision) {
        list_objects(outline, &view);
    }

    ReedRegion region = region_of(outline, &view);
    if (region.width == 0 || region.height == 0) {
        return;
    }

    ReedTextureDesc desc = {NULL, frame->output_width, frame->output_height, ID_FORMAT,
                            REED_TEXTURE_TARGET};
    IdTargets targets = {reed_frame_target(frame, "outlined ids", desc)};
    desc.format = REED_DEPTH_FORMAT;
    targets.depth = reed_frame_target(frame, "outlined depth", desc);
    id_pass_draw(outline->ids, &outline->list, frame->output_view, targets);

    ReedTexture picture = reed_frame_texture(frame, "picture");
    reed_pass_begin_raster(gpu, &(ReedRasterPass){"outline", picture, .keeps = true});
    reed_pass_set_scissor(gpu, region);
    reed_pass_set_pipeline(gpu, outline->pipeline);
    reed_pass_set_bindings(gpu, 0, frame->output_view);
    REED_PASS_BIND(gpu, 1, outline->layout, {.texture = targets.ids}, {.texture = targets.depth},
                   {.texture = reed_frame_texture(frame, "depth")});
    reed_pass_draw_instances(gpu, 3, outline->step, 1);
    reed_pass_end(gpu);
}
