// Compressed textures, read back through the device's own decoder.
#include "loading.h"
#include "program.h"

#include <reed/hash.h>
#include <reed/render_pass.h>
#include <reed/texture_blocks.h>

enum {
    SIDE = 128
};

static ReedGpu *gpu;

static const char *const reader =
    "@group(0) @binding(0) var source: texture_2d<f32>;\n"
    "@group(0) @binding(1) var<storage, read_write> texels: array<u32>;\n"
    "@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {\n"
    "    let index = id.y * textureDimensions(source).x + id.x;\n"
    "    texels[index] = pack4x8unorm(textureLoad(source, id.xy, 0));\n"
    "}";

static void open_gpu(void) {
    if (!gpu) {
        program_isolate();
        gpu = reed_gpu_create(&(ReedGpuDesc){0}, NULL);
    }
    assert_true(gpu && reed_gpu_info(gpu)->has_block_formats);
}

static const uint8_t *read_mip(ReedTexture texture, const ReedTextureData *data, uint32_t mip) {
    static ReedLayout layout;
    static ReedPipeline pipeline;
    if (!pipeline.generation) {
        layout = REED_LAYOUT(gpu, REED_SLOT_TEXTURE, REED_SLOT_WRITTEN_STORAGE);
        pipeline = reed_pipeline_create_compute(
            gpu, &(ReedComputeDesc){reed_shader_create(gpu, "reader", reader), "main", {layout}});
    }

    uint32_t width = reed_mip_side(data->width, mip);
    uint32_t height = reed_mip_side(data->height, mip);
    size_t size = (size_t)width * height * 4;
    ReedBuffer buffer = reed_buffer_create(gpu, "texels", REED_BUFFER_STORAGE, size);
    ReedBindings bindings = {0};
    REED_BIND(gpu, &bindings, layout,
              {.texture = reed_texture_view(gpu, texture, REED_SHAPE_2D, mip, 0)}, {buffer});

    reed_pass_begin_compute(gpu, "reader");
    reed_pass_set_pipeline(gpu, pipeline);
    reed_pass_set_bindings(gpu, 0, bindings);
    reed_pass_dispatch(gpu, width, height, 1);
    reed_pass_end(gpu);

    uint8_t *texels = reed_arena_allocate(test_arena(), size);
    assert_true(reed_buffer_read(gpu, buffer, texels, size));
    return texels;
}

/// Gives the device the blocks as they are, and takes sRGB values as plain numbers.
static const uint8_t *decode_on_device(const ReedTextureData *data, uint32_t mip) {
    open_gpu();
    ReedFormat format =
        data->compression == REED_COMPRESSION_BC5 ? REED_FORMAT_BC5 : REED_FORMAT_BC7;
    ReedTexture texture =
        reed_texture_create(gpu, &(ReedTextureDesc){"blocks", data->width, data->height, format,
                                                    .mip_count = data->mip_count});
    reed_texture_write(gpu, texture, mip,
                       (const char *)data->texels + reed_texture_mip_offset(data, mip));
    return read_mip(texture, data, mip);
}

typedef ReedVec4 Painter(float x, float y);

static float wave(float phase) {
    return 0.5f + 0.5f * sinf(phase);
}

/// Shaded discs with hard edges, on a ground of another hue.
static ReedVec4 paint_colors(float x, float y) {
    float shade = 0.6f + 0.4f * wave(x / 3 + 2 * sinf(y / 7));
    bool is_disc = hypotf(fmodf(x, 21) - 10, fmodf(y, 19) - 9) < 7;
    return is_disc ? (ReedVec4){shade, 0.3f * shade, wave(y / 9), 1}
                   : (ReedVec4){0.1f, 0.8f * shade, 0.2f * shade, 1};
}

static ReedVec4 paint_unrelated_channels(float x, float y) {
    return (ReedVec4){wave(x / 9), wave(y / 5), fmodf(x + y, 50) < 25 ? 1.0f : 0, 1};
}

static ReedVec4 paint_normals(float x, float y) {
    ReedVec3 normal = reed_vec3_normalize(reed_vec3(sinf(x / 4), cosf(y / 5 + x / 11), 1.5f));
    return (ReedVec4){0.5f + normal.x / 2, 0.5f + normal.y / 2, 0.5f + normal.z / 2, 1};
}

static ReedVec4 paint_leaves(float x, float y) {
    float inside = 2.5f - hypotf(fmodf(x + y / 3, 11) - 5, fmodf(y, 7) - 3);
    return (ReedVec4){0.2f, 0.4f + 0.4f * wave(x / 2), 0.1f, REED_CLAMP(inside + 0.5f, 0, 1)};
}

static ReedVec4 paint_noise(float x, float y) {
    uint64_t bits = reed_hash_bytes((float[]){x, y}, sizeof(float[2]), 0);
    return (ReedVec4){(float)(bits & 1), (float)(bits >> 1 & 1), (float)(bits >> 2 & 1), 1};
}

static const uint8_t *paint(const char *path, uint32_t width, Painter *painter) {
    ReedImage image = reed_image_create(width, SIDE);
    for (uint32_t y = 0; y < SIDE; y++) {
        for (uint32_t x = 0; x < width; x++) {
            ReedVec4 color = painter((float)x, (float)y);
            const float values[] = {color.x, color.y, color.z, color.w};
            for (int i = 0; i < 4; i++) {
                reed_image_pixel(&image, x, y)[i] = (uint8_t)lrintf(values[i] * 255);
            }
        }
    }
    assert_true(reed_image_write_png(&image, path, NULL));
    const uint8_t *pixels = reed_arena_copy(test_arena(), image.pixels, (size_t)width * SIDE * 4);
    reed_image_free(&image);
    return pixels;
}

static double psnr(const uint8_t *a, const uint8_t *b, int channel_count) {
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE * 4; i++) {
        sum += i % 4 < channel_count ? (a[i] - b[i]) * (a[i] - b[i]) : 0;
    }
    return 10 * log10(255.0 * 255 * SIDE * SIDE * channel_count / sum);
}

static const ReedTextureData *load_map(Workbench *bench, const char *path, ReedAssetKind kind) {
    ReedAsset asset = reed_asset_load(bench->assets, kind, reed_name(path));
    reed_assets_wait(bench->assets);
    assert_non_null(reed_asset_texture(bench->assets, asset));
    return reed_asset_texture(bench->assets, asset);
}

static void each_kind_of_map_takes_a_quarter_and_stays_like_its_source(void **state) {
    (void)state;
    const struct {
        ReedAssetKind kind;
        Painter *painter;
        int channel_count;
        double least_psnr;
    } maps[] = {{REED_ASSET_COLOR_MAP, paint_colors, 3, 35},
                {REED_ASSET_DATA_MAP, paint_unrelated_channels, 3, 35},
                {REED_ASSET_NORMAL_MAP, paint_normals, 2, 42}};

    Workbench *bench = workbench_open();
    for (size_t i = 0; i < REED_COUNT(maps); i++) {
        const char *path = test_format("%zu.png", i);
        const uint8_t *source = paint(path, SIDE, maps[i].painter);
        const ReedTextureData *map = load_map(bench, path, maps[i].kind);
        assert_int_equal(reed_texture_mip_offset(map, 1), SIDE * SIDE);

        const uint8_t *decoded = decode_on_device(map, 0);
        assert_true(psnr(decoded, source, maps[i].channel_count) > maps[i].least_psnr);
        for (int texel = 0; texel < SIDE * SIDE; texel++) {
            assert_int_equal(decoded[texel * 4 + 3], 255);
        }

        // This device is given plain texels, as one with no block formats is.
        ReedTextureData as_data = *map;
        as_data.format = REED_TEXEL_RGBA8;
        const uint8_t *expanded = read_mip(reed_texture_upload(gpu, &as_data), map, 0);
        assert_true(psnr(expanded, source, 3) > maps[i].least_psnr);
    }
    workbench_close(bench);
}

static void every_mode_and_partition_reads_as_the_device_reads_it(void **state) {
    (void)state;
    enum {
        COUNT = 3 * REED_PARTITION_COUNT
    };
    static const ReedBlockMode modes[] = {REED_BLOCK_HALVES, REED_BLOCK_SPLIT, REED_BLOCK_WHOLE};
    ReedRandom random = {5};
    uint8_t blocks[COUNT][REED_BLOCK_SIZE];
    for (uint32_t i = 0; i < COUNT; i++) {
        for (int k = 0; k < REED_BLOCK_SIZE; k++) {
            blocks[i][k] = (uint8_t)reed_random_next(&random);
        }
        blocks[i][0] = (uint8_t)((i / 3 * 2 + 1) << modes[i % 3]);
    }

    ReedTextureData data = {1, 4 * COUNT, 4, 1, REED_TEXEL_RGBA8, blocks, REED_COMPRESSION_BC7};
    uint8_t ours[COUNT * REED_BLOCK_TEXELS * 4];
    reed_texture_expand(&data, 0, 0, 1, ours);
    assert_memory_equal(ours, decode_on_device(&data, 0), sizeof ours);
}

static double coverage(const uint8_t *texels, size_t count) {
    double kept = 0;
    for (size_t i = 0; i < count; i++) {
        kept += texels[i * 4 + 3] >= 128;
    }
    return kept / (double)count;
}

static void a_cut_out_keeps_its_coverage_in_every_mip(void **state) {
    (void)state;
    double wanted = coverage(paint("leaves.png", SIDE, paint_leaves), (size_t)SIDE * SIDE);
    write_textured_triangle(
        "a.gltf", "leaves.png",
        "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}, 'alphaMode': 'MASK'");

    Workbench *bench = workbench_open();
    const ReedTextureData *map = map_of(load_model(bench, "a.gltf"), 0, REED_MAP_BASE_COLOR);
    assert_int_equal(map->compression, REED_COMPRESSION_BC7);
    for (uint32_t mip = 0; mip < map->mip_count; mip++) {
        double kept = coverage(decode_on_device(map, mip), (size_t)SIDE * SIDE >> 2 * mip);
        assert_true(kept > 0);
        assert_near(kept, wanted, mip == 0 ? 0.005 : mip < 5 ? 0.03 : 1);
    }
    workbench_close(bench);
}

static void what_blocks_would_harm_stays_exact(void **state) {
    (void)state;
    const uint8_t *noise = paint("noise.png", SIDE, paint_noise);
    const uint8_t *odd = paint("odd.png", SIDE + 2, paint_colors);
    const uint8_t *small = paint("small.png", 32, paint_colors);
    const uint8_t *lone = paint("lone.png", SIDE, paint_colors);

    Workbench *bench = workbench_open();
    assert_memory_equal(load_map(bench, "noise.png", REED_ASSET_COLOR_MAP)->texels, noise, 1024);
    assert_memory_equal(load_map(bench, "odd.png", REED_ASSET_COLOR_MAP)->texels, odd, 1024);
    assert_memory_equal(load_map(bench, "small.png", REED_ASSET_COLOR_MAP)->texels, small, 1024);
    assert_memory_equal(load_texture(bench, "lone.png")->texels, lone, 1024);
    workbench_close(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_map_takes_a_quarter_and_stays_like_its_source),
        cmocka_unit_test(every_mode_and_partition_reads_as_the_device_reads_it),
        cmocka_unit_test(a_cut_out_keeps_its_coverage_in_every_mip),
        cmocka_unit_test(what_blocks_would_harm_stays_exact),
    };
    int status = RUN_TESTS(tests);
    if (gpu) {
        reed_gpu_destroy(gpu);
    }
    return status;
}
