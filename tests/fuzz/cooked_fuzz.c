// Cooked models and images, in a pack and in the cache.
#include "fuzz.h"

#include <reed/hash.h>
#include <reed/image.h>

#include <stdlib.h>

#define CACHE ".reed/cache"

/// An entry starts with a mark, a version and a checksum of the rest.
enum {
    CHECKSUM_OFFSET = 8,
    HEADER_SIZE = 16
};

static void add_piece(void *input, const char *path, ReedString bytes) {
    fuzz_add(input, path,
             (ReedString){reed_arena_copy(fuzz_arena(), bytes.text, bytes.length), bytes.length});
}

static void pass_over(void *input, const char *path) {
    (void)input, (void)path;
}

static void add_entry(void *input, const char *name) {
    const char *path = reed_arena_format(fuzz_arena(), CACHE "/%s", name);
    fuzz_add(input, path, fuzz_read(path));
}

/// An input's last file is the source, which is empty when the others are a pack's.
static void seed_cooked(const char *path, ReedString source, ReedAssetKind kind, bool is_cached) {
    fuzz_write(path, source);
    reed_file_remove(fuzz_path(CACHE), NULL);

    ReedProject *project = fuzz_project();
    ReedAssets *assets = reed_assets_create(project, fuzz_host(), fuzz_jobs());
    ReedAsset asset = reed_asset_load(assets, kind, reed_name(path));
    reed_asset_wait(assets, asset);
    REED_ASSERT(reed_asset_state(assets, asset) == REED_ASSET_READY);

    FuzzInput input = {0};
    if (is_cached) {
        reed_folder_walk(fuzz_path(CACHE), add_entry, &input);
    } else {
        reed_asset_visit_cooked(assets, asset, &(ReedCookedVisitor){&input, add_piece, pass_over});
    }
    fuzz_add(&input, path, is_cached ? source : reed_string(""));
    fuzz_seed(&input);

    reed_asset_release(assets, asset);
    reed_assets_destroy(assets);
    reed_project_close(project);
}

static void seed(void) {
    ReedString dots = fuzz_source(FUZZ_SEEDS "/dots.png"),
               rig = fuzz_source(FUZZ_SEEDS "/rig.gltf");
    seed_cooked("dots.png", dots, REED_ASSET_TEXTURE, false);
    fuzz_write("rig.bin", fuzz_source(FUZZ_SEEDS "/rig.bin"));
    seed_cooked("rig.gltf", rig, REED_ASSET_MODEL, false);

    // Only a large enough image is compressed.
    ReedImage image = reed_image_create(68, 64);
    REED_ASSERT(reed_image_write_png(&image, fuzz_path("dots.png"), NULL));
    reed_image_free(&image);
    seed_cooked("rig.gltf", rig, REED_ASSET_MODEL, false);

    ReedString arm = fuzz_source(FUZZ_STORED "/project/assets/arm.gltf");
    seed_cooked("arm.gltf", arm, REED_ASSET_MODEL, false);
    seed_cooked("arm.gltf", arm, REED_ASSET_MODEL, true);
}

static void mend_checksum(const FuzzFile *file) {
    if (file->bytes.length >= HEADER_SIZE) {
        char *entry = reed_arena_copy(fuzz_arena(), file->bytes.text, file->bytes.length);
        uint64_t checksum = reed_hash_bytes(entry + HEADER_SIZE, file->bytes.length - HEADER_SIZE,
                                            strtoull(reed_path_name(file->path), NULL, 16));
        memcpy(entry + CHECKSUM_OFFSET, &checksum, sizeof checksum);
        fuzz_write(file->path, (ReedString){entry, file->bytes.length});
    }
}

static ReedProject *open_packed(const FuzzInput *input) {
    fuzz_pack(*input);
    ReedPack *pack = reed_pack_open(fuzz_path(REED_PACK_FILE), NULL);
    if (!pack) {
        return NULL;
    }

    ReedProject *project = reed_project_create_packed(pack, reed_host_types(fuzz_host()));
    REED_PROJECT_SETTINGS(project, ReedProjectSettings)->threads = 1;
    reed_pack_close(pack);
    return project;
}

static bool run(const FuzzInput *input) {
    bool is_cached = reed_path_inside(CACHE, input->files[0].path);
    if (is_cached) {
        mend_checksum(&input->files[0]);
    }

    ReedProject *project = is_cached ? fuzz_project() : open_packed(input);
    if (!project) {
        return false;
    }

    bool is_good = fuzz_load_asset(project, input->files[input->count - 1].path);
    reed_project_close(project);
    return is_good;
}

FUZZ_TARGET(cooked);
