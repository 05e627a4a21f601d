#include "fbx.h"

#include <assimp/cimport.h>

#define METRES_PER_CENTIMETRE 0.01

/// From the file's axes and units to +Y up, +Z front and metres.
static ReedAffine to_engine_space(const struct aiScene *scene) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    static const ReedVec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    float scale = (float)(assimp_setting_or(scene, "UnitScaleFactor", 1) * METRES_PER_CENTIMETRE);

    ReedVec3 columns[3] = {0};
    for (int i = 0; i < 3; i++) {
        int axis = (int)REED_CLAMP(assimp_setting_or(scene, keys[i][0], i), 0, 2);
        bool is_reversed = assimp_setting_or(scene, keys[i][1], 1) < 0;
        columns[axis] = reed_vec3_scale(axes[i], is_reversed ? -scale : scale);
    }

    ReedAffine transform = {columns[0], columns[1], columns[2]};
    bool names_each_axis = reed_affine_determinant(&transform) != 0;
    return names_each_axis ? transform
                           : reed_affine_compose((ReedVec3){0}, REED_QUAT_IDENTITY,
                                                 reed_vec3(scale, scale, scale));
}

/// Bones are the nodes that hold a skin or, in a file with no skin, those that are marked as limbs.
static uint32_t count_bones(FbxScene *scene) {
    uint32_t holders = 0;
    uint32_t limbs = 0;
    REED_ARRAY_EACH(node, &scene->nodes) {
        FbxCursor cluster = fbx_parents(&scene->file, node->id, "Deformer", "Cluster");
        holders += fbx_next(&cluster);
        limbs += fbx_object(&scene->file, node->id, "Model", "LimbNode") != NULL;
    }
    return holders > 0 ? holders : limbs;
}

static bool add_scene(FbxScene *scene, const struct aiScene *source) {
    Draft *draft = scene->file.draft;
    scene->meshes = assimp_meshes(draft, source);
    scene->to_engine = to_engine_space(source);
    scene->is_from_blender = assimp_is_from_blender(source);

    if (source->mRootNode) {
        fbx_add_nodes(scene, source->mRootNode);
    }
    for (uint32_t i = 0; i < scene->nodes.count && !scene->file.failed; i++) {
        fbx_add_parts(scene, i);
    }
    fbx_add_clips(scene);
    draft->rig.bone_count = count_bones(scene);
    return !scene->file.failed;
}

/// Whatever it is told, assimp converts clips, where it leaks, and copies a whole mesh for each
/// blend shape. So it gets a copy of the file in which those records have names that it ignores.
static const struct aiScene *import_meshes(const FbxFile *file) {
    char *copy = reed_duplicate(file->bytes);
    for (const FbxRecord *section = file->root.first_child; section; section = section->next) {
        for (const FbxRecord *record = section->first_child; record; record = record->next) {
            if (fbx_is(record->name, "AnimationStack") || fbx_is(record->name, "Deformer")) {
                copy[record->name.text - file->bytes.text] = '_';
            }
        }
    }

    const struct aiScene *scene =
        assimp_import(file->draft, (MemoryFile){"model.fbx", {copy, file->bytes.length}});
    reed_free(copy);
    return scene;
}

bool fbx_read(Draft *draft, ReedString source) {
    FbxScene scene = {0};
    const struct aiScene *imported = fbx_open(&scene.file, draft, source) && fbx_survey(&scene.file)
                                         ? import_meshes(&scene.file)
                                         : NULL;
    bool done = imported && add_scene(&scene, imported);

    aiReleaseImport(imported);
    fbx_close(&scene.file);
    REED_ARRAY_FREE(&scene.nodes);
    REED_ARRAY_FREE(&scene.morph_ids);
    reed_map_free(&scene.nodes_by_id);
    reed_map_free(&scene.shapes);
    return done;
}
