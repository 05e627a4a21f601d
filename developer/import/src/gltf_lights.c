// KHR_lights_punctual.
#include "gltf.h"

#define EXTENSION "KHR_lights_punctual"
#define LIGHT_LIMIT 4096
#define INTENSITY_LIMIT 1e9f

static ReedModelLightKind read_kind(Gltf *gltf, Json light) {
    static const char *const names[] = {[REED_MODEL_LIGHT_DIRECTIONAL] = "directional",
                                        [REED_MODEL_LIGHT_POINT] = "point",
                                        [REED_MODEL_LIGHT_SPOT] = "spot"};
    ReedModelLightKind kind = gltf_choose(light, "type", "", names, REED_COUNT(names));
    if (kind == REED_COUNT(names)) {
        gltf_fail(gltf, light, "a light's \"type\" must be \"directional\", \"point\" or \"spot\"");
        return REED_MODEL_LIGHT_POINT;
    }
    return kind;
}

static ReedModelLight read_light(Gltf *gltf, Json source) {
    ReedModelLight light = {read_kind(gltf, source), .outer_angle = REED_PI / 4};
    Json spot = reed_json_member(source, "spot");
    float intensity = 1;
    gltf_numbers(gltf, source, "intensity", &intensity, 1);
    gltf_numbers(gltf, source, "range", &light.range, 1);
    gltf_numbers(gltf, spot, "innerConeAngle", &light.inner_angle, 1);
    gltf_numbers(gltf, spot, "outerConeAngle", &light.outer_angle, 1);
    light.range = REED_CLAMP(light.range, 0, COORDINATE_LIMIT);
    light.outer_angle = REED_CLAMP(light.outer_angle, 0, REED_PI / 2);
    light.inner_angle = REED_CLAMP(light.inner_angle, 0, light.outer_angle);

    // It takes pi lux to give a white surface a luminance of one.
    ReedVec3 color = gltf_color(gltf, source, "color", 1);
    color =
        reed_vec3(REED_CLAMP(color.x, 0, 1), REED_CLAMP(color.y, 0, 1), REED_CLAMP(color.z, 0, 1));
    light.color = reed_vec3_scale(color, REED_CLAMP(intensity, 0, INTENSITY_LIMIT) / REED_PI);
    return light;
}

void gltf_add_light(Gltf *gltf, Json node, uint32_t index) {
    Draft *draft = gltf->draft;
    Json use = gltf_extension(node, EXTENSION);
    if (!use) {
        return;
    }

    Json lights = gltf_list(gltf, gltf_extension(gltf->root, EXTENSION), "lights");
    Json source = reed_json_item(lights, gltf_whole(gltf, use, "light", UINT32_MAX));
    if (!source) {
        gltf_fail(gltf, use, "the node \"%s\" names a light that the file lacks", gltf_name(node));
    } else if (draft->lights.count == LIGHT_LIMIT) {
        gltf_fail(gltf, use, "it has more than %d lights", LIGHT_LIMIT);
    } else {
        ReedModelLight light = read_light(gltf, source);
        light.node = index;
        light.transform = draft->rig.nodes.items[index].place;
        REED_ARRAY_PUSH(&draft->lights, light);
    }
}
