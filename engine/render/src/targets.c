#include "targets.h"

bool targets_resize(Targets *targets, ReedGpu *gpu, uint32_t width, uint32_t height) {
    if (targets->width == width && targets->height == height) {
        return false;
    }

    const struct {
        ReedTexture *texture;
        const char *label;
        ReedFormat format;
        uint32_t usage;
    } list[] = {
        {&targets->picture, "picture", REED_PICTURE_FORMAT,
         REED_TEXTURE_TARGET | REED_TEXTURE_STORAGE},
        {&targets->aliased, "aliased picture", REED_FORMAT_RGBA8, REED_TEXTURE_STORAGE},
        {&targets->lit, "lit picture", REED_LIT_FORMAT, REED_TEXTURE_TARGET | REED_TEXTURE_STORAGE},
        {&targets->gbuffer, "G-buffer", REED_GBUFFER_FORMAT, REED_TEXTURE_TARGET},
        {&targets->depth, "depth buffer", REED_DEPTH_FORMAT, REED_TEXTURE_TARGET},
    };

    for (size_t i = 0; i < REED_COUNT(list); i++) {
        ReedTextureDesc desc = {list[i].label, width, height, list[i].format, list[i].usage};
        reed_texture_destroy(gpu, *list[i].texture);
        *list[i].texture = reed_texture_create(gpu, &desc);
    }

    targets->width = width;
    targets->height = height;
    return true;
}
