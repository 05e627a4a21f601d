#include <reed/component_looks.h>

const ReedComponentLook reed_component_looks[] = {
    {"camera", REED_ICON_CAMERA, 0xc3a6f0ffu},
    {"light", REED_ICON_LIGHT, REED_GUI_WARNING},
    {"reflection_probe", REED_ICON_MATERIAL, 0x8ff0ebffu},
    {"light_probe_volume", REED_ICON_GRID, 0x8ff0ebffu},
    {"character", REED_ICON_CHARACTER, REED_GUI_SUCCESS},
    {"mesh", REED_ICON_MESH, 0xa9bccfffu},
    {"decal", REED_ICON_IMAGE, 0x8ccf9fffu},
    {"particle_emitter", REED_ICON_PARTICLES, 0xf0a674ffu},
    {"audio_emitter", REED_ICON_SOUND, 0x74cfc4ffu},
    {"ui_text", REED_ICON_FONT, 0xe39ac4ffu},
    {"ui_element", REED_ICON_INTERFACE, 0xe39ac4ffu},
    {"collider", REED_ICON_COLLIDER, REED_GUI_SUCCESS},
    {"rigid_body", REED_ICON_PHYSICS, REED_GUI_SUCCESS},
    {"animator", REED_ICON_ANIMATION, 0xf0a674ffu},
    {"audio_listener", REED_ICON_SOUND, 0x74cfc4ffu},
    {"appearance", REED_ICON_MATERIAL, 0xf0a674ffu},
    {"screen_effect", REED_ICON_IMAGE, 0xc3a6f0ffu},
    {"render", REED_ICON_SETTINGS, 0xc3a6f0ffu},
    {NULL},
};
