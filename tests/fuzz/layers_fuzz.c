// Layers of instances, the changes to them that a journal holds, and their merge. So that changes
// get past Zstandard, an input may give the contents of a layer's frames: its one block, its list
// of cells and its settings. A scene that shows it may follow, or two more layers to merge it with.
#include "fuzz.h"

#include <reed/layer.h>
#include <reed/merge.h>

#include <zstd.h>

#define LAYER "a.instances"
#define STORED_LAYER FUZZ_STORED "/project/assets/lawn.instances"

enum {
    HEADER_SIZE = 16,
    LIST_ROW_SIZE = 12,
    FRAME_COUNT = 3
};

static void add_frames(FuzzInput *input, const char *folder, ReedString file) {
    static const char *const names[FRAME_COUNT] = {"block", "list", "settings"};
    for (size_t at = HEADER_SIZE, i = FRAME_COUNT; i-- > 0;) {
        size_t stored_size = ZSTD_findFrameCompressedSize(file.text + at, file.length - at);
        size_t size = ZSTD_getFrameContentSize(file.text + at, stored_size);
        char *bytes = reed_arena_allocate(fuzz_arena(), size);
        REED_ASSERT(ZSTD_decompress(bytes, size, file.text + at, stored_size) == size);
        input->files[input->count + i] =
            (FuzzFile){reed_arena_format(fuzz_arena(), "%s%s", folder, names[i]), {bytes, size}};
        at += stored_size;
    }
    input->count += FRAME_COUNT;
}

static void seed_frames(const char *path, bool has_scene) {
    FuzzInput input = {0};
    add_frames(&input, "", fuzz_source(path));
    if (has_scene) {
        fuzz_add(
            &input, "main.scene.json",
            reed_string(
                "{\"entities\": [{\"components\": {\"collider\": {}, "
                "\"instance_layer\": {\"layer\": \"" LAYER "\"}}}, "
                "{\"components\": {\"collider\": {\"size\": [9, 9, 9]}, \"rigid_body\": {}}}]}"));
    }
    fuzz_seed(&input);
}

static ReedInstanceArray all_of(const ReedLayer *layer) {
    ReedInstanceArray found = {0};
    reed_layer_find(layer, reed_layer_bounds(layer), &found);
    return found;
}

/// The sides edit one instance differently and one alike, and each erases one that the other edits.
static void seed_merge(bool has_customs) {
    static const char *const folders[REED_MERGE_SIDE_COUNT] = {"base/", "ours/", "theirs/"};
    FuzzInput input = {0};
    for (ReedMergeSide side = 0; side < REED_MERGE_SIDE_COUNT; side++) {
        ReedInstance instances[6];
        for (size_t i = 0; i < REED_COUNT(instances); i++) {
            instances[i] = reed_instance_at(reed_vec3(5 * (float)i, 1, 2));
        }
        instances[0].position.y += (float)side;
        instances[1].color.r = side == REED_MERGE_BASE ? 1 : 0;
        instances[2].position.z += side == REED_MERGE_OURS ? 1 : 0;
        instances[2].scale.x += side == REED_MERGE_THEIRS ? 1 : 0;
        instances[3].position.z += side == REED_MERGE_THEIRS ? 1 : 0;
        instances[3].scale.x += side == REED_MERGE_OURS ? 1 : 0;
        instances[4].custom.x = has_customs ? (float)side : 0;

        ReedText bytes = {0};
        ReedLayer *layer = reed_layer_create(&(ReedLayerSettings){.cap = 6 + side});
        reed_layer_add(layer, instances, REED_COUNT(instances));
        reed_layer_write(layer, &bytes);
        add_frames(&input, folders[side], reed_text_string(&bytes));
        reed_layer_destroy(layer);
        reed_text_free(&bytes);
    }
    fuzz_seed(&input);
}

static void seed(void) {
    seed_merge(false);
    seed_merge(true);
    fuzz_seed_each(FUZZ_STORED "/project", REED_LAYER_SUFFIX);
    seed_frames(STORED_LAYER, true);
    seed_frames(STORED_LAYER, false);
    seed_frames("samples/meadow/assets/layers/morning_oaks.instances", false);

    ReedLayer *layer = reed_layer_read(fuzz_source(STORED_LAYER), LAYER, NULL);
    ReedInstanceArray all = all_of(layer);
    ReedInstance added[] = {reed_instance_at(reed_vec3(1, 2, 3)),
                            reed_instance_at(reed_vec3(-99, 0, 0))};
    ReedText change = {0};
    reed_layer_record(
        layer, &(ReedLayerEdit){all.items, 2, added, 2, &(ReedLayerSettings){.cap = 9}}, &change);
    fuzz_seed(&(FuzzInput){
        {{"change", reed_text_string(&change)}, {LAYER, fuzz_source(STORED_LAYER)}}, 2});

    reed_text_free(&change);
    REED_ARRAY_FREE(&all);
    reed_layer_destroy(layer);
}

static ReedString pack_frames(const FuzzFile *frames) {
    uint32_t numbers[] = {REED_LAYER_FORMAT, (uint32_t)frames[1].bytes.length / LIST_ROW_SIZE};
    ReedText file = {0};
    reed_text_add(&file, REED_LAYER_MAGIC);
    reed_text_append(&file, (ReedString){(const char *)numbers, sizeof numbers});
    for (size_t i = FRAME_COUNT; i-- > 0;) {
        reed_text_append(&file, fuzz_compress(frames[i].bytes));
    }

    ReedString bytes = {reed_arena_copy(fuzz_arena(), file.text, file.length), file.length};
    reed_text_free(&file);
    return bytes;
}

/// A layer that has been taken must be one that Reed could have made.
static void use_layer(const ReedLayer *layer) {
    ReedText bytes = {0};
    reed_layer_write(layer, &bytes);
    ReedLayer *again = reed_layer_read(reed_text_string(&bytes), LAYER, NULL);
    REED_ASSERT(again && reed_layer_hash(again) == reed_layer_hash(layer));

    ReedInstanceArray all = all_of(layer), removed = {0}, added = {0};
    REED_ASSERT(all.count == reed_layer_count(layer));
    REED_ASSERT(reed_layer_remove(again, all.items, all.count / 2) == all.count / 2);
    reed_layer_add(again, all.items, all.count);
    reed_layer_compare(layer, again, &removed, &added);

    REED_ARRAY_FREE(&all);
    REED_ARRAY_FREE(&removed);
    REED_ARRAY_FREE(&added);
    reed_layer_destroy(again);
    reed_text_free(&bytes);
}

static bool use_change(ReedLayer *layer, ReedString change) {
    ReedError error;
    bool is_applied = fuzz_check(reed_layer_apply(layer, change, false, &error), &error);
    use_layer(layer);
    reed_layer_apply(layer, change, true, NULL);
    return is_applied;
}

static bool merge(const FuzzInput *input) {
    static const char *const names[REED_MERGE_SIDE_COUNT] = {"0", "1", "2"};
    fuzz_need("conversion");
    fuzz_need_editor();
    ReedMergeDesc desc = {fuzz_host(), .path = fuzz_path(LAYER)};
    for (size_t side = 0; side < REED_MERGE_SIDE_COUNT; side++) {
        fuzz_write(names[side], pack_frames(input->files + side * FRAME_COUNT));
        desc.files[side] = fuzz_path(names[side]);
    }

    ReedError error;
    uint32_t conflict_count;
    if (!fuzz_check(reed_merge_files(&desc, &conflict_count, &error), &error)) {
        return false;
    }

    ReedLayer *merged = reed_layer_read(fuzz_read(names[REED_MERGE_OURS]), LAYER, NULL);
    REED_ASSERT(merged);
    use_layer(merged);
    reed_layer_destroy(merged);
    return true;
}

static bool run(const FuzzInput *input) {
    if (input->count == REED_MERGE_SIDE_COUNT * FRAME_COUNT) {
        return merge(input);
    }

    bool is_change = fuzz_is(input, "change") && input->count > 1;
    ReedString bytes =
        input->count >= FRAME_COUNT ? pack_frames(input->files) : input->files[is_change].bytes;
    ReedError error;
    ReedLayer *layer = reed_layer_read(bytes, LAYER, &error);
    if (!fuzz_check(layer, &error)) {
        return false;
    }

    bool is_good = !is_change || use_change(layer, input->files[0].bytes);
    use_layer(layer);
    reed_layer_destroy(layer);

    if (input->count > FRAME_COUNT) {
        fuzz_need("instance_layers");
        fuzz_write(LAYER, bytes);
        ReedProject *project = fuzz_project();
        is_good = fuzz_play_scene(project, input->files[FRAME_COUNT].path);
        reed_project_close(project);
    }
    return is_good;
}

FUZZ_TARGET(layers);
