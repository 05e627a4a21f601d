// Uses what has been parsed, as a game would.
#include "fuzz.h"

#include <reed/animation.reflect.h>
#include <reed/animator.h>
#include <reed/collider.h>
#include <reed/physics.reflect.h>
#include <reed/runtime.reflect.h>
#include <reed/scene.h>
#include <reed/transform.h>
#include <reed/visuals.h>

static void use_texture(const ReedTextureData *texture) {
    if (texture->is_target) {
        return;
    }

    fuzz_touch(texture->texels, reed_texture_size(texture));
    for (uint32_t level = 0; level < texture->mip_count; level++) {
        uint32_t width = reed_mip_side(texture->width, level);
        uint32_t height = reed_mip_side(texture->height, level);
        uint64_t texel;
        reed_texture_texel(texture, level, width - 1, height - 1, &texel);
        if (texture->compression) {
            reed_texture_expand(texture, level, 0, reed_texture_rows(texture, level).count,
                                reed_arena_allocate(fuzz_arena(), (size_t)width * height * 4));
        }
    }
}

static void use_model(const ReedModelData *model) {
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        const ReedMeshData *mesh = &model->meshes[i];
        for (const ReedMeshLevel *level = mesh->levels; level < mesh->levels + mesh->level_count;
             level++) {
            for (uint32_t j = 0; j < level->index_count; j++) {
                uint32_t vertex = mesh->first_vertex + model->indices[level->first_index + j];
                REED_ASSERT(vertex < model->vertex_count);
            }
        }
    }

    reed_model_posed_bounds(model, reed_model_make_rest_pose(model, fuzz_arena()));
    for (uint32_t i = 0; i < model->texture_count; i++) {
        use_texture(model->textures[i]);
    }
}

static bool use_asset(ReedAssets *assets, const ReedAssetType *type, ReedAsset asset) {
    reed_asset_wait(assets, asset);
    const ReedError *error = reed_asset_error(assets, asset);
    bool is_loaded = fuzz_check(!error, error);
    if (is_loaded) {
        ReedJsonWriter writer = {0};
        reed_asset_describe(assets, type, asset, &writer);
        reed_text_free(&writer.text);
    }

    if (reed_asset_model(assets, asset)) {
        use_model(reed_asset_model(assets, asset));
    } else if (reed_asset_texture(assets, asset)) {
        use_texture(reed_asset_texture(assets, asset));
    }
    return is_loaded;
}

ReedGame *fuzz_game(ReedGameDesc desc) {
    desc.host = fuzz_host();
    desc.save_folder = fuzz_path("player");
    desc.headless = desc.is_quiet = true;

    ReedError error;
    ReedGame *game = reed_game_create(&desc, &error);
    if (fuzz_check(game, &error)) {
        reed_script_load(reed_game_script(game), NULL);
    }
    return game;
}

void fuzz_play(ReedGame *game, uint64_t tick_count) {
    for (uint64_t i = 0; i < tick_count && !reed_game_is_over(game); i++) {
        reed_game_tick(game);
    }
    reed_game_wait_for_assets(game);
    reed_game_hand_over(game);
}

bool fuzz_play_scene(ReedProject *project, const char *path) {
    ReedGame *game = fuzz_game((ReedGameDesc){.project = project});
    if (!game) {
        return false;
    }

    ReedWorld *world = reed_game_world(game);
    ReedProblems problems = {0};
    reed_scene_check_in(world, path, &problems, NULL);
    fuzz_check_problems(&problems);

    bool is_loaded = strstr(path, ".prefab.")
                         ? reed_prefab_spawn(world, path, (ReedEntity){0}, NULL).generation != 0
                         : reed_scene_change(world, path, NULL, NULL);
    if (is_loaded) {
        fuzz_play(game, 3);
        ReedJsonWriter dump = {0}, scene = {0};
        reed_scene_dump(world, &dump);
        reed_scene_write(world, reed_scene_top(world), &scene);
        reed_text_free(&dump.text);
        reed_text_free(&scene.text);
    }
    reed_game_destroy(game);
    return is_loaded;
}

static void play_model(ReedProject *project, const char *path, const ReedModelData *model) {
    ReedGame *game = fuzz_game((ReedGameDesc){.project = project});
    ReedWorld *world = reed_game_world(game);
    for (uint32_t i = 0; i < 2; i++) {
        ReedEntity entity = reed_entity_create(world);
        REED_ADD(world, entity, ReedTransform);
        REED_ADD(world, entity, ReedMesh)->model = reed_name(path);
        REED_ADD(world, entity, ReedCollider)->shape = i ? REED_SHAPE_MESH : REED_SHAPE_CONVEX;
        if (i < model->clip_count) {
            ReedAnimator *animator = REED_ADD(world, entity, ReedAnimator);
            animator->clip = reed_name(model->strings + model->clips[i].name);
            animator->speed = 20;
        }
    }

    fuzz_play(game, 3);
    reed_game_destroy(game);
}

bool fuzz_load_asset(ReedProject *project, const char *path) {
    const ReedAssetType *type = reed_asset_type_of(fuzz_host(), path);
    ReedAssetKind kind;
    if (!type && !reed_asset_kind_of(fuzz_host(), path, &kind)) {
        return false;
    }

    ReedAssets *assets = reed_assets_create(project, fuzz_host(), fuzz_jobs());
    ReedAsset asset = type ? reed_asset_load_as(assets, type, reed_name(path))
                           : reed_asset_load(assets, kind, reed_name(path));
    bool is_loaded = use_asset(assets, type, asset);
    if (reed_asset_model(assets, asset)) {
        play_model(project, path, reed_asset_model(assets, asset));
    }

    reed_asset_release(assets, asset);
    reed_assets_destroy(assets);
    return is_loaded;
}
