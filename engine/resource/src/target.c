#include "cook.h"

#include <reed/hash.h>
#include <reed/json_locate.h>
#include <reed/json_reflect.h>
#include <reed/target.h>

#define FILE_SIZE_LIMIT REED_KIB(64)

static bool read_target(ReedCook *cook, ReedTarget *target) {
    ReedBytes bytes;
    if (!reed_project_read(cook->kitchen->project, cook->path, FILE_SIZE_LIMIT, &bytes,
                           &cook->error)) {
        return false;
    }

    ReedProblems problems = {0};
    ReedJsonReader reader;
    reed_type_initialize(REED_TYPE(ReedTarget), target);
    reed_json_open(&reader, cook->path, reed_bytes_string(bytes), &problems);
    if (reed_json_check_format(&reader, REED_TARGET_FORMAT)) {
        reed_json_read_struct(&reader, REED_TYPE(ReedTarget), target, NULL);
    }
    reed_json_close(&reader);
    reed_free(bytes.data);

    bool is_sound = problems.error_count == 0;
    if (!is_sound) {
        cook->error = problems.list.items[0].error;
    }
    reed_problems_free(&problems);
    return is_sound;
}

bool target_load(ReedCook *cook) {
    ReedTarget target;
    ReedPath found;
    if (!read_target(cook, &target) ||
        !reed_project_resolve(cook->kitchen->project, cook->path, &found, &cook->error)) {
        return false;
    }

    // Every use of the file, however its path is spelt, must get the one texture.
    uint64_t size = (uint64_t)target.width << 32 | target.height;
    cook->texture = (ReedTextureData){reed_hash_bytes(found.text, strlen(found.text), size) | 1,
                                      target.width,
                                      target.height,
                                      reed_mip_count(target.width, target.height),
                                      REED_TEXEL_RGBA8_SRGB,
                                      .is_target = true};
    cook->entry.data = reed_allocate(reed_texture_size(&cook->texture));
    cook->texture.texels = cook->entry.data;
    return true;
}
