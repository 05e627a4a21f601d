#include "render_layers.h"

#include <reed/log.h>

static bool lists(ReedList list, ReedName layer) {
    uint32_t count;
    const ReedName *names = reed_list_items(list, sizeof *names, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (names[i].id == layer.id) {
            return true;
        }
    }
    return false;
}

bool reed_render_camera_sees(const ReedRenderCamera *camera, ReedName layer) {
    layer = layer.id != 0 ? layer : reed_name("default");
    return (camera->layers.id == 0 || lists(camera->layers, layer)) &&
           !lists(camera->hidden_layers, layer);
}

uint32_t render_layers_bit(RenderLayers *layers, ReedName name) {
    if (layers->count == 0) {
        layers->names[layers->count++] = reed_name("default");
    }

    uint32_t index = 0;
    while (name.id != 0 && index < layers->count && layers->names[index].id != name.id) {
        index++;
    }
    if (index < REED_RENDER_LAYER_LIMIT) {
        if (index == layers->count) {
            layers->names[layers->count++] = reed_name_intern(reed_name_string(name));
        }
        return 1u << index;
    }

    if (!layers->has_warned) {
        reed_log(REED_LOG_WARNING, "render",
                 "meshes can be on at most %d render layers, so \"%s\" counts as \"default\"",
                 REED_RENDER_LAYER_LIMIT, reed_name_text(name));
    }
    layers->has_warned = true;
    return 1;
}

uint32_t render_layers_seen(const RenderLayers *layers, const ReedRenderCamera *camera) {
    uint32_t mask = 0;
    for (uint32_t i = 0; i < layers->count; i++) {
        mask |= (uint32_t)reed_render_camera_sees(camera, layers->names[i]) << i;
    }
    return mask;
}
