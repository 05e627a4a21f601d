#include <reed/texture.h>

uint32_t reed_mip_count(uint32_t width, uint32_t height) {
    return 32 - (uint32_t)__builtin_clz(width | height | 1);
}

uint32_t reed_texel_size(ReedTexelFormat format) {
    return format == REED_TEXEL_RGBA16F ? 8 : 4;
}

size_t reed_texture_mip_offset(const ReedTextureData *texture, uint32_t level) {
    size_t texel_count = 0;
    for (uint32_t i = 0; i < level; i++) {
        texel_count += (size_t)reed_mip_side(texture->width, i) * reed_mip_side(texture->height, i);
    }
    return texel_count * reed_texel_size(texture->format);
}
