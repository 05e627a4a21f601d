#include "textures.h"

#include <reed/render_pass.h>
#include <reed/texture_blocks.h>

typedef struct Upload {
    ReedTexture texture;
    uint32_t first_mip; ///< The largest that the device can hold.
    bool expands;       ///< Its blocks are decoded on the way.
    uint32_t mip, row;  ///< What is to be written next.
} Upload;

typedef struct SharedTexture {
    Upload upload;
    uint32_t users;
    bool is_unclaimed; ///< That list is one of its users.
    bool is_awaited;   ///< It has been sent ahead since the last sweep.
} SharedTexture;

static ReedFormat format_of(const ReedTextureData *data, bool expands) {
    bool is_srgb = data->format == REED_TEXEL_RGBA8_SRGB;
    switch (expands ? REED_COMPRESSION_NONE : data->compression) {
    case REED_COMPRESSION_BC5:
        return REED_FORMAT_BC5;
    case REED_COMPRESSION_BC7:
        return is_srgb ? REED_FORMAT_BC7_SRGB : REED_FORMAT_BC7;
    default:
        return data->format == REED_TEXEL_RGBA16F ? REED_FORMAT_RGBA16F
               : is_srgb                          ? REED_FORMAT_RGBA8_SRGB
                                                  : REED_FORMAT_RGBA8;
    }
}

static Upload begin_upload(ReedGpu *gpu, const ReedTextureData *data) {
    const ReedGpuInfo *info = reed_gpu_info(gpu);
    uint32_t first = 0;
    while (REED_MAX(data->width, data->height) >> first > info->texture_side_limit &&
           first + 1 < data->mip_count) {
        first++;
    }

    // A software device would decode a block for every sample that it takes.
    uint32_t width = reed_mip_side(data->width, first);
    uint32_t height = reed_mip_side(data->height, first);
    bool expands = data->compression && (!info->has_block_formats || info->is_software ||
                                         (width | height) % REED_BLOCK_SIDE != 0);

    ReedTextureDesc desc = {"texture",
                            width,
                            height,
                            format_of(data, expands),
                            data->is_target ? REED_TEXTURE_TARGET : 0,
                            .mip_count = data->mip_count - first};
    return (Upload){reed_texture_create(gpu, &desc), first, expands,
                    data->is_target ? data->mip_count : first};
}

static void write_rows(ReedGpu *gpu, const Upload *upload, const ReedTextureData *data,
                       const void *rows, uint32_t count) {
    uint32_t row_height = reed_texture_rows(data, upload->mip).height;
    uint32_t top = upload->row * row_height;
    uint32_t height = REED_MIN(count * row_height, reed_mip_side(data->height, upload->mip) - top);

    uint8_t *expanded = NULL;
    if (upload->expands) {
        expanded = reed_allocate((size_t)reed_mip_side(data->width, upload->mip) * height * 4);
        reed_texture_expand(data, upload->mip, upload->row, count, expanded);
    }
    reed_texture_write_rows(gpu, upload->texture, upload->mip - upload->first_mip, top, height,
                            expanded ? expanded : rows);
    reed_free(expanded);
}

static void continue_upload(ReedGpu *gpu, Upload *upload, const ReedTextureData *data, size_t end) {
    while (upload->mip < data->mip_count) {
        ReedMipRows rows = reed_texture_rows(data, upload->mip);
        size_t start = reed_texture_mip_offset(data, upload->mip) + upload->row * rows.size;
        if (start >= end) {
            return;
        }

        uint32_t count =
            (uint32_t)REED_MIN((end - start - 1) / rows.size + 1, rows.count - upload->row);
        write_rows(gpu, upload, data, (const char *)data->texels + start, count);
        upload->row = (upload->row + count) % rows.count;
        upload->mip += upload->row == 0;
    }
}

ReedTexture reed_texture_upload(ReedGpu *gpu, const ReedTextureData *data) {
    Upload upload = begin_upload(gpu, data);
    continue_upload(gpu, &upload, data, SIZE_MAX);
    return upload.texture;
}

static SharedTexture *share(Textures *textures, const ReedTextureData *data, size_t size) {
    SharedTexture *shared = reed_map_get_pointer(&textures->by_key, data->key);
    if (!shared) {
        shared = REED_NEW(SharedTexture);
        shared->upload = begin_upload(textures->gpu, data);
        reed_map_set_pointer(&textures->by_key, data->key, shared);
    }
    continue_upload(textures->gpu, &shared->upload, data, size);
    return shared;
}

ReedTexture texture_acquire(Textures *textures, const ReedTextureData *data) {
    SharedTexture *shared = share(textures, data, SIZE_MAX);
    shared->users++;
    return shared->upload.texture;
}

void texture_release(Textures *textures, uint64_t key) {
    SharedTexture *shared = reed_map_get_pointer(&textures->by_key, key);
    if (--shared->users == 0) {
        reed_texture_destroy(textures->gpu, shared->upload.texture);
        reed_map_set_pointer(&textures->by_key, key, NULL);
        reed_free(shared);
    }
}

ReedTexture texture_find(const Textures *textures, uint64_t key) {
    const SharedTexture *shared = reed_map_get_pointer(&textures->by_key, key);
    return shared ? shared->upload.texture : (ReedTexture){0};
}

void texture_send_ahead(Textures *textures, const ReedTextureData *data, size_t size) {
    SharedTexture *shared = share(textures, data, size);
    shared->is_awaited = true;
    if (!shared->is_unclaimed) {
        shared->is_unclaimed = true;
        shared->users++;
        REED_ARRAY_PUSH(&textures->unclaimed, data->key);
    }
}

void textures_sweep(Textures *textures) {
    for (uint32_t i = textures->unclaimed.count; i-- > 0;) {
        SharedTexture *shared =
            reed_map_get_pointer(&textures->by_key, textures->unclaimed.items[i]);
        if (shared->is_awaited) {
            shared->is_awaited = false;
        } else {
            shared->is_unclaimed = false;
            texture_release(textures, textures->unclaimed.items[i]);
            REED_ARRAY_REMOVE_SWAP(&textures->unclaimed, i);
        }
    }
}

void textures_destroy(Textures *textures) {
    REED_ARRAY_EACH(key, &textures->unclaimed) {
        texture_release(textures, *key);
    }
    REED_ASSERT(textures->by_key.count == 0);
    REED_ARRAY_FREE(&textures->unclaimed);
    reed_map_free(&textures->by_key);
}
