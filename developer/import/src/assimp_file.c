// Runs assimp with no file system but the cook's, and reads what a file says of itself.
#include "assimp.h"

#include <reed/clock.h>
#include <reed/unicode.h>

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <stdatomic.h>

#define TURN_POLL_SECONDS 0.0005

typedef struct Folder {
    Draft *draft;
    REED_ARRAY(MemoryFile) files; ///< One that is missing has null bytes.
    ReedError first_miss;
    bool found_any;
} Folder;

typedef struct OpenFile {
    struct aiFile callbacks; ///< First, so that assimp's pointer to it is a pointer to this.
    ReedString bytes;
    size_t position;
} OpenFile;

static size_t on_read(struct aiFile *handle, char *target, size_t size, size_t count) {
    OpenFile *file = (OpenFile *)handle;
    count = size > 0 ? REED_MIN(count, (file->bytes.length - file->position) / size) : 0;
    if (count > 0) {
        memcpy(target, file->bytes.text + file->position, size * count);
    }
    file->position += size * count;
    return count;
}

static size_t on_tell(struct aiFile *handle) {
    return ((OpenFile *)handle)->position;
}

static size_t on_size(struct aiFile *handle) {
    return ((OpenFile *)handle)->bytes.length;
}

static enum aiReturn on_seek(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    OpenFile *file = (OpenFile *)handle;
    size_t start = origin == aiOrigin_SET   ? 0
                   : origin == aiOrigin_CUR ? file->position
                                            : file->bytes.length;
    if (start + offset > file->bytes.length) {
        return aiReturn_FAILURE;
    }
    file->position = start + offset;
    return aiReturn_SUCCESS;
}

/// Only OBJ refers to other files here, and its material libraries are text.
static ReedString read_library(Folder *folder, const char *path) {
    ReedString bytes;
    ReedError error;
    if (!draft_read(folder->draft, path, &bytes, &error) &&
        !draft_read(folder->draft, reed_path_name(path), &bytes, NULL)) {
        folder->first_miss = folder->first_miss.message[0] ? folder->first_miss : error;
        return (ReedString){0};
    }

    ReedText storage = {0};
    ReedText respelt = {0};
    ReedString text = reed_unicode_decode(bytes, &storage);
    obj_respell(&text, &respelt);
    text.text = reed_arena_string(folder->draft->arena, text);
    reed_text_free(&respelt);
    reed_text_free(&storage);
    folder->found_any = true;
    return text;
}

static ReedString find_file(Folder *folder, const char *path) {
    REED_ARRAY_EACH(file, &folder->files) {
        if (strcmp(file->name, path) == 0) {
            return file->bytes;
        }
    }

    MemoryFile file = {reed_arena_string(folder->draft->arena, reed_string(path)),
                       read_library(folder, path)};
    REED_ARRAY_PUSH(&folder->files, file);
    return file.bytes;
}

static struct aiFile *on_open(struct aiFileIO *system, const char *path, const char *mode) {
    (void)mode;
    Folder *folder = (Folder *)system->UserData;
    ReedString bytes = find_file(folder, reed_path_normalize(path).text);
    if (!bytes.text) {
        return NULL;
    }

    OpenFile *file = REED_ARENA_NEW(folder->draft->arena, OpenFile, 1);
    *file = (OpenFile){
        {.ReadProc = on_read, .TellProc = on_tell, .FileSizeProc = on_size, .SeekProc = on_seek},
        bytes};
    return &file->callbacks;
}

static void on_close(struct aiFileIO *system, struct aiFile *file) {
    (void)system, (void)file;
}

/// A failing import writes its message to one string for the whole process, with no lock, so
/// imports take turns. The flag is as global as the string that it guards.
static const struct aiScene *import_in_turn(Draft *draft, const char *name, struct aiFileIO *system,
                                            const struct aiPropertyStore *properties) {
    static atomic_flag busy = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&busy)) {
        reed_clock_sleep(TURN_POLL_SECONDS);
    }

    const struct aiScene *scene =
        aiImportFileExWithProperties(name, aiProcess_Triangulate, system, properties);
    if (!scene) {
        draft_fail(draft, "the model cannot be read: %s", aiGetErrorString());
    }
    atomic_flag_clear(&busy);
    return scene;
}

const struct aiScene *assimp_import(Draft *draft, MemoryFile file) {
    Folder folder = {draft};
    REED_ARRAY_PUSH(&folder.files, file);
    struct aiFileIO system = {on_open, on_close, (aiUserData)&folder};

    struct aiPropertyStore *properties = aiCreatePropertyStore();
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, true);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
    const struct aiScene *scene = import_in_turn(draft, file.name, &system, properties);
    aiReleasePropertyStore(properties);

    if (folder.first_miss.message[0] && !folder.found_any) {
        reed_cook_warn(draft->cook, "the materials in \"%s\" are left out: %s",
                       folder.first_miss.file, folder.first_miss.message);
    }
    REED_ARRAY_FREE(&folder.files);
    return scene;
}

static const struct aiMetadataEntry *find_setting(const struct aiScene *scene, const char *key) {
    for (uint32_t i = 0; scene->mMetaData && i < scene->mMetaData->mNumProperties; i++) {
        if (strcmp(scene->mMetaData->mKeys[i].data, key) == 0) {
            return &scene->mMetaData->mValues[i];
        }
    }
    return NULL;
}

double assimp_setting_or(const struct aiScene *scene, const char *key, double fallback) {
    const struct aiMetadataEntry *entry = find_setting(scene, key);
    switch (entry ? entry->mType : AI_META_MAX) {
    case AI_INT32:
        return *(const int32_t *)entry->mData;
    case AI_FLOAT:
        return *(const float *)entry->mData;
    case AI_DOUBLE:
        return *(const double *)entry->mData;
    default:
        return fallback;
    }
}

bool assimp_is_from_blender(const struct aiScene *scene) {
    const struct aiMetadataEntry *entry = find_setting(scene, AI_METADATA_SOURCE_GENERATOR);
    return entry && entry->mType == AI_AISTRING &&
           strstr(((const struct aiString *)entry->mData)->data, "Blender");
}
