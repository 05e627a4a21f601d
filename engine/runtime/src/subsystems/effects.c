// Loads what `screen_effect` components name, and hands them over in order.
#include "../looks_review.h"
#include "subsystems.h"

#include <reed/appearance.h>
#include <reed/asset_failure.h>
#include <reed/camera.h>
#include <reed/hash.h>
#include <reed/map.h>
#include <reed/rank.h>
#include <reed/scene.h>
#include <reed/screen_effect.h>

/// A shader or an image.
typedef struct File {
    ReedName path;
    bool is_shader;
    ReedAsset asset;
    bool is_wanted; ///< By some component, since the last hand-over.
} File;

typedef struct Effects {
    ReedGame *game;
    REED_ARRAY(File) files;
    ReedMap told; ///< The hashes of what has been logged.
    bool has_started, has_sent_any;
} Effects;

typedef struct Ranked {
    ReedEntity entity;
    const ReedScreenEffect *effect;
    int64_t rank;
} Ranked;

static void *create(ReedGame *game, const ReedGameDesc *desc, ReedWorldConfig *config) {
    (void)desc;
    (void)config;
    Effects *effects = REED_NEW(Effects);
    effects->game = game;
    return effects;
}

static bool start(void *state, ReedWorld *world, ReedError *error) {
    (void)state;
    (void)error;
    reed_scene_add_reviewer(world, looks_review);
    return true;
}

static void check(void *state, ReedProblems *problems) {
    looks_review_project(reed_game_project(((Effects *)state)->game), problems);
}

static void drop_files(Effects *effects, bool drops_all) {
    for (uint32_t i = effects->files.count; i-- > 0;) {
        File *file = &effects->files.items[i];
        if (file->is_wanted && !drops_all) {
            file->is_wanted = false;
        } else {
            reed_asset_release(reed_game_assets(effects->game), file->asset);
            REED_ARRAY_REMOVE_SWAP(&effects->files, i);
        }
    }
}

static bool reload(void *state) {
    Effects *effects = state;
    REED_ARRAY_EACH(file, &effects->files) {
        reed_asset_renew(reed_game_assets(effects->game), &file->asset);
    }
    return false;
}

static void destroy(void *state) {
    Effects *effects = state;
    drop_files(effects, true);
    reed_map_free(&effects->told);
    REED_ARRAY_FREE(&effects->files);
    reed_free(effects);
}

static ReedAsset want(Effects *effects, ReedName path, bool is_shader) {
    ReedAssets *assets = reed_game_assets(effects->game);
    REED_ARRAY_EACH(file, &effects->files) {
        if (file->path.id == path.id && file->is_shader == is_shader) {
            file->is_wanted = true;
            if (reed_asset_error(assets, file->asset)) {
                reed_log_once(&effects->told, REED_LOG_ERROR, "shaders",
                              reed_asset_error(assets, file->asset));
            }
            return file->asset;
        }
    }

    ReedAsset asset = is_shader ? reed_asset_load_as(assets, &reed_shader_asset_type, path)
                                : reed_asset_load(assets, REED_ASSET_TEXTURE, path);
    REED_ARRAY_PUSH(&effects->files, (File){path, is_shader, asset, true});
    effects->has_started = true;
    return asset;
}

/// Null while it loads, and if it is of no use.
static const ReedShaderData *want_shader(Effects *effects, const ReedScreenEffect *effect) {
    const ReedShaderData *shader =
        effect->shader.id != 0
            ? reed_asset_data(reed_game_assets(effects->game), want(effects, effect->shader, true))
            : NULL;
    if (shader && !(shader->traits & REED_SHADER_EFFECT)) {
        ReedError error;
        reed_error_set(&error, reed_name_text(effect->shader),
                       "a screen effect needs `fn effect(pixel: Pixel) -> vec3f`");
        reed_log_once(&effects->told, REED_LOG_ERROR, "shaders", &error);
        return NULL;
    }
    return shader;
}

static void check_name(Effects *effects, const ReedShaderData *shader, ReedName name,
                       const ReedShaderValue *value) {
    ReedError error;
    if (!reed_shader_accepts(shader, name, value, &error)) {
        reed_log_once(&effects->told, REED_LOG_WARNING, "shaders", &error);
    }
}

/// False while any is loading. `textures` gets null for one that has failed.
static bool want_images(Effects *effects, const ReedShaderData *shader, ReedList images,
                        const ReedTextureData *textures[REED_SHADER_TEXTURE_LIMIT]) {
    const ReedAssets *assets = reed_game_assets(effects->game);
    bool have_arrived = true;
    for (uint32_t i = 0; i < shader->texture_count; i++) {
        ReedName path = reed_shader_image(shader, images, i);
        if (path.id != 0) {
            ReedAsset image = want(effects, path, false);
            have_arrived &= reed_asset_state(assets, image) != REED_ASSET_LOADING;
            textures[i] = reed_asset_texture(assets, image);
        }
    }

    uint32_t count;
    const ReedShaderImage *given = reed_list_items(images, sizeof *given, &count);
    for (uint32_t i = 0; i < count; i++) {
        check_name(effects, shader, given[i].name, NULL);
    }
    return have_arrived;
}

/// Those that are turned off are loaded too, so that they can be turned on without delay.
static bool request_assets(void *state) {
    Effects *effects = state;
    ReedWorld *world = reed_game_world(effects->game);
    const ReedColumn *column = REED_COLUMN(world, ReedScreenEffect);
    effects->has_started = false;

    REED_BITSET_EACH(index, &column->present) {
        const ReedScreenEffect *effect = reed_column_get(column, reed_entity_at(world, index));
        const ReedShaderData *shader = want_shader(effects, effect);
        if (shader) {
            want_images(effects, shader, effect->textures,
                        (const ReedTextureData *[REED_SHADER_TEXTURE_LIMIT]){0});
        }
    }
    return effects->has_started;
}

/// Keeps the first REED_EFFECT_LIMIT, in order, and returns how many there are.
static uint32_t rank_effects(Effects *effects, Ranked ranked[REED_EFFECT_LIMIT + 1]) {
    ReedWorld *world = reed_game_world(effects->game);
    const ReedColumn *column = REED_COLUMN(world, ReedScreenEffect);
    uint32_t count = 0;

    REED_BITSET_EACH(index, &column->present) {
        Ranked next = {reed_entity_at(world, index), reed_column_get_active(column, index)};
        if (!next.effect) {
            continue;
        }

        next.rank = next.effect->order * ((int64_t)1 << 32) + reed_entity_order(world, next.entity);
        uint32_t place = REED_MIN(count, REED_EFFECT_LIMIT);
        for (; place > 0 && ranked[place - 1].rank > next.rank; place--) {
            ranked[place] = ranked[place - 1];
        }
        ranked[place] = next;
        count++;
    }

    if (count > REED_EFFECT_LIMIT) {
        ReedError error;
        reed_error_set(&error, NULL, "only the first %d screen effects run", REED_EFFECT_LIMIT);
        reed_log_once(&effects->told, REED_LOG_WARNING, "shaders", &error);
    }
    return REED_MIN(count, REED_EFFECT_LIMIT);
}

static void give_values(Effects *effects, const ReedShaderArgument *arguments, uint32_t count,
                        ReedRenderEffect *sent) {
    for (const ReedShaderArgument *argument = arguments; argument < arguments + count; argument++) {
        check_name(effects, sent->shader, argument->name, &argument->value);
        for (uint32_t i = 0; i < sent->shader->value_count; i++) {
            if (reed_string_like(reed_name_string(argument->name),
                                 reed_name_text(sent->shader->values[i].name))) {
                sent->values[i] = reed_shader_value_spread(argument->value);
            }
        }
    }
}

/// Every image is loaded as colour, which is the one way that all images ship.
static const ReedTextureData *as_data(const ReedTextureData *image, ReedArena *arena) {
    ReedTextureData *data = reed_arena_copy(arena, image, sizeof *image);
    data->key = reed_hash_integer(image->key) | 1;
    data->format = image->format == REED_TEXEL_RGBA8_SRGB ? REED_TEXEL_RGBA8 : image->format;
    return data;
}

/// False until all that it needs has arrived.
static bool describe(Effects *effects, const Ranked *ranked, ReedRenderChanges *changes,
                     ReedRenderEffect *sent) {
    const ReedShaderData *shader = want_shader(effects, ranked->effect);
    bool has_camera = REED_GET(reed_game_world(effects->game), ranked->entity, ReedCamera) != NULL;
    *sent = (ReedRenderEffect){shader, ranked->effect->stage,
                               has_camera ? ranked->entity.index + 1 : 0};
    if (!shader || !want_images(effects, shader, ranked->effect->textures, sent->textures)) {
        return false;
    }

    bool are_uploaded = true;
    for (uint32_t i = 0; i < shader->texture_count; i++) {
        if (sent->textures[i] && !shader->textures[i].is_color) {
            sent->textures[i] = as_data(sent->textures[i], &changes->arena);
        }
        are_uploaded &= !sent->textures[i] || reed_changes_keep_texture(changes, sent->textures[i]);
    }

    uint32_t count;
    const ReedShaderArgument *listed =
        reed_list_items(ranked->effect->parameters, sizeof *listed, &count);
    reed_shader_fill(shader, (ReedList){0}, sent->values);
    give_values(effects, listed, count, sent);

    const ReedAppearance *appearance = reed_column_get_active(
        REED_COLUMN(reed_game_world(effects->game), ReedAppearance), ranked->entity.index);
    if (appearance) {
        ReedLiveArguments own;
        reed_appearance_gather(appearance, &own);
        give_values(effects, own.items, own.count, sent);
    }
    return are_uploaded;
}

static void hand_over(void *state, const ReedFrame *frame) {
    Effects *effects = state;
    drop_files(effects, false);

    Ranked ranked[REED_EFFECT_LIMIT + 1];
    uint32_t count = rank_effects(effects, ranked);
    if (count == 0 && !effects->has_sent_any) {
        return;
    }

    ReedRenderEffect *ready = REED_ARENA_NEW(&frame->changes->arena, ReedRenderEffect, count + 1);
    uint32_t ready_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        ready_count += describe(effects, &ranked[i], frame->changes, &ready[ready_count]);
    }
    reed_changes_set_effects(frame->changes, ready, ready_count);
    effects->has_sent_any = ready_count > 0;
}

const ReedSubsystem effects_subsystem = {.create = create,
                                         .start = start,
                                         .request_assets = request_assets,
                                         .hand_over = hand_over,
                                         .reload = reload,
                                         .check = check,
                                         .destroy = destroy};
