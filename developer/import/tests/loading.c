#include "loading.h"

#include <reed/hash.h>
#include <reed/importer.h>
#include <reed/log.h>
#include <reed/memory.h>

static void keep_line(void *user, ReedLogLevel level, const char *category, const char *line) {
    (void)level, (void)category;
    reed_text_format(user, "%s\n", line);
}

Workbench *workbench_open(void) {
    Workbench *bench = REED_NEW(Workbench);
    bench->host = reed_host_create();
    bench->jobs = reed_jobs_create(3);
    reed_host_add(bench->host, &reed_module_resource);
    assert_true(reed_host_start(bench->host, "resource", NULL));

    ReedProblems problems = {0};
    test_write(REED_PROJECT_FILE, "{\"format\": 1}");
    bench->project = reed_project_open(".", reed_host_types(bench->host), &problems);
    reed_problems_free(&problems);
    assert_non_null(bench->project);

    bench->assets = reed_assets_create(bench->project, bench->host, bench->jobs);
    reed_log_set_sink(keep_line, &bench->log);
    return bench;
}

void workbench_close(Workbench *bench) {
    reed_assets_destroy(bench->assets);
    reed_project_close(bench->project);
    reed_jobs_destroy(bench->jobs);
    reed_host_destroy(bench->host);
    reed_log_set_sink(NULL, NULL);
    reed_text_free(&bench->log);
    reed_free(bench);
}

Workbench *workbench_reopen(Workbench *bench) {
    workbench_close(bench);
    return workbench_open();
}

bool importer_is_loaded(const Workbench *bench) {
    return reed_host_service(bench->host, REED_IMPORTER_SERVICE) != NULL;
}

const char *workbench_log(const Workbench *bench) {
    return reed_text_string(&bench->log).text;
}

ReedAsset load(Workbench *bench, const char *path) {
    ReedAssetKind kind = REED_ASSET_MODEL;
    reed_asset_kind_of(NULL, path, &kind);
    ReedAsset asset = reed_asset_load(bench->assets, kind, reed_name(path));
    reed_assets_wait(bench->assets);
    return asset;
}

static ReedAsset load_or_fail(Workbench *bench, const char *path) {
    ReedAsset asset = load(bench, path);
    const ReedError *error = reed_asset_error(bench->assets, asset);
    if (error) {
        fail_msg("%s: %s", path, error->message);
    }
    return asset;
}

const ReedModelData *load_model(Workbench *bench, const char *path) {
    return reed_asset_model(bench->assets, load_or_fail(bench, path));
}

const ReedTextureData *load_texture(Workbench *bench, const char *path) {
    return reed_asset_texture(bench->assets, load_or_fail(bench, path));
}

const char *load_error(Workbench *bench, const char *path) {
    ReedAsset asset = load(bench, path);
    const ReedError *error = reed_asset_error(bench->assets, asset);
    const char *text =
        error ? test_format("%s:%u: %s", error->file, error->line, error->message) : "it loaded";
    reed_asset_release(bench->assets, asset);
    return text;
}

static void copy_shared_file(void *folder, const char *name) {
    const char *path = test_format("%s/%s", (const char *)folder, name);
    test_write_bytes(path, test_read(test_shared_path(path)));
}

const char *borrow(const char *path) {
    ReedPath folder = reed_path_parent(path);
    const char *source = test_shared_path(folder.text);
    if (reed_file_info(path).kind == REED_FILE_MISSING) {
        reed_folder_walk(source, copy_shared_file, folder.text);
    }
    return path;
}

void write_triangle(const char *path, const char *members) {
    static const float data[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 1, 1, 0, 0};
    test_write_bytes(reed_path_join(reed_path_parent(path).text, "triangle.bin").text,
                     (ReedString){(const char *)data, sizeof data});

    const char *text = test_format(
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
        " 'buffers': [{'uri': 'triangle.bin', 'byteLength': 60}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 60}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
        "  {'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': 'VEC2'}],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}}]}],\n%s}",
        members);

    // Single quotes keep the tests readable.
    for (char *quote = (char *)text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    test_write(path, text);
}

void write_textured_triangle(const char *path, const char *image, const char *maps) {
    write_triangle(path, test_format("'images': [{'uri': '%s'}], 'textures': [{'source': 0}],"
                                     " 'materials': [{%s}], 'meshes': [{'primitives': [{'material':"
                                     " 0, 'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}}]}]",
                                     image, maps));
}

void write_png(const char *path, uint32_t width, uint32_t height, const uint32_t *pixels) {
    ReedImage image = reed_image_create(width, height);
    for (uint32_t i = 0; i < width * height * 4; i++) {
        image.pixels[i] = (uint8_t)(pixels[i / 4] >> (24 - i % 4 * 8));
    }
    assert_true(reed_image_write_png(&image, path, NULL));
    reed_image_free(&image);
}

uint32_t texel_at(const ReedTextureData *texture, uint32_t mip, uint32_t index) {
    uint8_t texel[4];
    uint32_t width = reed_mip_side(texture->width, mip);
    reed_texture_texel(texture, mip, index % width, index / width, texel);
    return (uint32_t)texel[0] << 24 | texel[1] << 16 | texel[2] << 8 | texel[3];
}

const ReedTextureData *map_of(const ReedModelData *model, uint32_t material, ReedMapKind kind) {
    const ReedTextureData *texture =
        reed_model_texture(model, model->materials[material].maps[kind].texture);
    assert_non_null(texture);
    return texture;
}

const ReedMaterialData *material_named(const ReedModelData *model, const char *name) {
    uint32_t index = 0;
    while (strcmp(model->strings + model->materials[index].name, name) != 0) {
        assert_true(++index < model->material_count);
    }
    return &model->materials[index];
}

static Triangle triangle_at(const ReedModelData *model, const ReedPartData *part, uint32_t first) {
    Triangle triangle;
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t vertex = model->meshes[part->mesh].first_vertex + model->indices[first + i];
        triangle.positions[i] = reed_affine_point(&part->transform, model->positions[vertex]);
        triangle.vertices[i] = &model->vertices[vertex];
    }

    const ReedVec3 *at = triangle.positions;
    triangle.face = reed_vec3_scale(
        reed_vec3_cross(reed_vec3_subtract(at[1], at[0]), reed_vec3_subtract(at[2], at[0])),
        copysignf(0.5f, reed_affine_determinant(&part->transform)));
    return triangle;
}

Triangles drawn_triangles(const ReedModelData *model, float error) {
    int size = (int)(reed_model_triangle_count(model) * sizeof(Triangle));
    Triangle *items = (Triangle *)test_format("%*s", size, "");
    uint32_t count = 0;

    for (const ReedPartData *part = model->parts; part < model->parts + model->part_count; part++) {
        const ReedMeshData *mesh = &model->meshes[part->mesh];
        const ReedMeshLevel *level = mesh->levels + mesh->level_count - 1;
        while (level->error > error) {
            level--;
        }
        for (uint32_t i = 0; mesh->topology == REED_TOPOLOGY_TRIANGLES && i < level->index_count;
             i += 3) {
            items[count++] = triangle_at(model, part, level->first_index + i);
        }
    }
    return (Triangles){items, count};
}

uint32_t load_damaged_copies(Workbench *bench, const char *path, uint32_t count) {
    ReedString original = test_read(path);
    ReedRandom random = {original.length};
    uint32_t size = (uint32_t)original.length;
    uint32_t failures = 0;

    for (uint32_t i = 0; i < count; i++) {
        // Digits keep text readable, so that the damage reaches past the parser.
        char *bytes = reed_duplicate(original);
        for (uint32_t change = 0; change < i % 4; change++) {
            uint32_t at = reed_random_below(&random, size);
            bool is_digit = bytes[at] >= '0' && bytes[at] <= '9';
            bytes[at] = (char)(is_digit ? '0' + reed_random_below(&random, 10)
                                        : reed_random_below(&random, 256));
        }
        test_write_bytes(path,
                         (ReedString){bytes, i % 4 ? size : reed_random_below(&random, size)});
        reed_free(bytes);

        const char *outcome = load_error(bench, path);
        if (strcmp(outcome, "it loaded") != 0) {
            assert_contains(outcome, path);
            failures++;
        }
    }
    return failures;
}
