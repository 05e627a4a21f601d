// The importer of Blender's files, with a stand-in for Blender. It answers with the input's
// `answer.json` and `numbers`, and writes the files under `written` for the project.
#include "fuzz.h"
#include "plugins/blender/Source/blender/Private/answer.h"

#include <reed/conversion.h>
#include <reed/layer.h>

#define SOURCE "a.blend"
#define WRITTEN "written"

enum {
    GLB_JSON_SIZE_OFFSET = 12,
    GLB_JSON_OFFSET = 20
};

static const FuzzInput *current;

bool ask_blender(ReedImportJob *job, const char *folder, ReedError *error) {
    (void)error;
    for (const FuzzFile *file = current->files; file < current->files + current->count; file++) {
        const char *written = reed_path_inside(WRITTEN, file->path);
        ReedPath path =
            written ? reed_path_join(job->folder, written) : reed_path_join(folder, file->path);
        reed_file_write_cache(path.text, file->bytes, NULL);
    }
    return true;
}

static void seed(void) {
    // The answer's spans name places in these.
    static const struct {
        float positions[4][3];
        uint32_t corners[4], triangles[6], slots[2];
        float colors[4][4], bindings[4][8], matrices[2][12], times[2];
    } numbers = {
        {{0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}},
        {0, 1, 2, 3},
        {0, 1, 2, 0, 2, 3},
        {0, 1},
        {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 1, 1, 1}},
        {{0, 1, 0, 0, 0.5f, 0.5f}, {1, 0, 0, 0, 1}, {0, 0, 0, 0, 1}, {0, 0, 0, 0, 1}},
        {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}, {2, 0, 0, 5, 0, 2, 0, 6, 0, 0, 2, 7}},
        {0, 1},
    };

    static const char *const names[] = {"blender_rig", "blender_scatter"};
    for (size_t i = 0; i < REED_COUNT(names); i++) {
        FuzzInput input = fuzz_stored_seed(names[i]);
        fuzz_add(&input, "numbers", (ReedString){(const char *)&numbers, sizeof numbers});
        fuzz_seed(&input);
    }
}

/// What the importer has made must be a file of its kind.
static void check_made(const char *path) {
    ReedBytes bytes;
    REED_ASSERT(reed_file_read(path, SIZE_MAX, &bytes, NULL));
    if (strncmp(bytes.data, REED_LAYER_MAGIC, strlen(REED_LAYER_MAGIC)) == 0) {
        ReedLayer *layer = reed_layer_read(reed_bytes_string(bytes), path, NULL);
        REED_ASSERT(layer);
        reed_layer_destroy(layer);
    } else if (strncmp(bytes.data, "glTF", strlen("glTF")) == 0) {
        uint32_t size;
        memcpy(&size, bytes.data + GLB_JSON_SIZE_OFFSET, sizeof size);
        ReedString json = {bytes.data + GLB_JSON_OFFSET, size};
        REED_ASSERT(reed_json_parse(path, json, fuzz_arena(), NULL));
    }
    reed_free(bytes.data);
}

static bool check_result(ReedImportResult *result) {
    REED_ARRAY_EACH(change, &result->changes) {
        REED_ASSERT(reed_path_inside(fuzz_path("game"), change->target));
        const char *written = reed_arena_format(fuzz_arena(), WRITTEN "/%s", change->path);
        if (change->staged && reed_file_info(fuzz_path(written)).kind == REED_FILE_MISSING) {
            check_made(change->staged);
        }
    }

    bool is_whole = result->losses.list.count == 0;
    reed_problems_flush(&result->losses, "import");
    return is_whole;
}

static void start_modules(void) {
    REED_API extern const ReedModule reed_module_blender;
    fuzz_need("conversion");
    fuzz_need("instance_layers");
    if (!reed_host_is_running(fuzz_host(), "blender")) {
        reed_host_add(fuzz_host(), &reed_module_blender);
    }
    fuzz_need("blender");
}

static bool run(const FuzzInput *input) {
    start_modules();
    current = input;
    if (reed_file_info(fuzz_path(SOURCE)).kind == REED_FILE_MISSING) {
        fuzz_write(SOURCE, reed_string("BLENDER"));
    }

    ReedTypeList types = reed_host_types(fuzz_host());
    ReedProject *project = reed_project_create(fuzz_path("game"), types);
    ReedImportDesc desc = {fuzz_host(), project, fuzz_path(SOURCE), types};
    ReedError error;
    ReedImport *import = reed_import_create(&desc, &error);
    bool is_good = fuzz_check(import && reed_import_run(import, &error), &error) &&
                   check_result(reed_import_result(import));

    if (import) {
        reed_import_destroy(import);
    }
    reed_project_close(project);
    return is_good;
}

FUZZ_TARGET(blender);
