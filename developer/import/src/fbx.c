#include "assimp.h"

#include <reed/hash.h>
#include <reed/map.h>

#include <assimp/cimport.h>
#include <assimp/commonMetaData.h>

#define METRES_PER_CENTIMETRE 0.01

static const struct aiMetadataEntry *find_setting(const struct aiScene *scene, const char *key) {
    for (uint32_t i = 0; scene->mMetaData && i < scene->mMetaData->mNumProperties; i++) {
        if (strcmp(scene->mMetaData->mKeys[i].data, key) == 0) {
            return &scene->mMetaData->mValues[i];
        }
    }
    return NULL;
}

static double setting_or(const struct aiScene *scene, const char *key, double fallback) {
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

bool fbx_is_from_blender(const struct aiScene *scene) {
    const struct aiMetadataEntry *entry = find_setting(scene, AI_METADATA_SOURCE_GENERATOR);
    return entry && entry->mType == AI_AISTRING &&
           strstr(((const struct aiString *)entry->mData)->data, "Blender");
}

/// From the file's axes and units to +Y up, +Z front and metres.
static ReedAffine to_engine_space(const struct aiScene *scene) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    static const ReedVec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    float scale = (float)(setting_or(scene, "UnitScaleFactor", 1) * METRES_PER_CENTIMETRE);

    ReedVec3 columns[3] = {0};
    for (int i = 0; i < 3; i++) {
        int axis = (int)REED_CLAMP(setting_or(scene, keys[i][0], i), 0, 2);
        bool is_reversed = setting_or(scene, keys[i][1], 1) < 0;
        columns[axis] = reed_vec3_scale(axes[i], is_reversed ? -scale : scale);
    }

    ReedAffine transform = {columns[0], columns[1], columns[2]};
    bool names_each_axis = reed_affine_determinant(&transform) != 0;
    return names_each_axis ? transform
                           : reed_affine_compose((ReedVec3){0}, REED_QUAT_IDENTITY,
                                                 reed_vec3(scale, scale, scale));
}

static void describe_animation(Draft *draft, const struct aiScene *scene) {
    ReedMap joints = {0};
    for (uint32_t i = 0; i < scene->mNumMeshes; i++) {
        for (uint32_t j = 0; j < scene->mMeshes[i]->mNumBones; j++) {
            const struct aiString *name = &scene->mMeshes[i]->mBones[j]->mName;
            reed_map_set(&joints, reed_hash_bytes(name->data, name->length, 0), 1);
        }
    }
    draft->joint_count = joints.count;
    reed_map_free(&joints);

    for (uint32_t i = 0; i < scene->mNumAnimations; i++) {
        const struct aiAnimation *animation = scene->mAnimations[i];
        float seconds = (float)(animation->mDuration / animation->mTicksPerSecond);
        ReedClipData clip = {draft_add_name(draft, animation->mName.data),
                             isfinite(seconds) ? fmaxf(seconds, 0) : 0};
        REED_ARRAY_PUSH(&draft->clips, clip);
    }
}

bool fbx_read(Draft *draft, ReedString source) {
    MemoryFile file = {"model.fbx", source};
    const struct aiScene *scene = fbx_check(draft, source) ? assimp_import(draft, &file, 1) : NULL;
    if (!scene) {
        return false;
    }

    describe_animation(draft, scene);
    bool done =
        assimp_add_scene(draft, scene, to_engine_space(scene), assimp_add_materials(draft, scene));
    aiReleaseImport(scene);
    return done;
}
