#include "feed.h"

#include <reed/appearance.h>
#include <reed/scene.h>

void feed_looks_start(Feed *feed) {
    ReedColumn *appearances = REED_COLUMN(feed->world, ReedAppearance);
    ReedColumn *decals = REED_COLUMN(feed->world, ReedDecal);
    feed->looks =
        (FeedLooks){appearances, decals, reed_watch_create(appearances), reed_watch_create(decals)};
}

void feed_looks_free(FeedLooks *looks) {
    REED_ARRAY_FREE(&looks->shown);
    reed_bitset_free(&looks->unsent_decals);
    reed_map_free(&looks->warned);
}

void feed_looks_request_assets(Feed *feed) {
    FeedLooks *looks = &feed->looks;
    const ReedBitset *changed = reed_watch_take(looks->decal_watch);
    REED_BITSET_EACH(index, changed) {
        const ReedDecal *decal = reed_column_get(looks->decals, reed_entity_at(feed->world, index));
        REED_ARRAY_EXTEND(&looks->shown, index + 1);

        ShownDecal *shown = &looks->shown.items[index];
        if (shown->material) {
            shown->material->users--;
        }
        shown->material = decal && decal->material.id != 0
                              ? render_materials_acquire(&feed->assets.materials, decal->material)
                              : NULL;
    }
    reed_bitset_add_all(&looks->unsent_decals, changed);
}

static ReedDecalChange describe_decal(const ReedDecal *decal, uint32_t material, ReedAffine box) {
    box.x = reed_vec3_scale(box.x, decal->size.x);
    box.y = reed_vec3_scale(box.y, decal->size.y);
    box.z = reed_vec3_scale(box.z, decal->size.z);
    return (ReedDecalChange){
        0, material, box, decal->color, reed_radians(decal->steepest), decal->order};
}

/// Those that have moved, and those whose materials have arrived or changed.
static void find_stale_decals(Feed *feed) {
    FeedLooks *looks = &feed->looks;
    REED_BITSET_EACH_WORD(word, &looks->decals->present) {
        reed_bitset_add_word(&looks->unsent_decals, word,
                             looks->decals->present.words[word] &
                                 reed_bitset_word(&feed->motion.changed, word));
    }

    bool has_new_materials = looks->last_material_id != feed->assets.materials.last_id;
    looks->last_material_id = feed->assets.materials.last_id;
    for (uint32_t i = 0; has_new_materials && i < looks->shown.count; i++) {
        const ShownDecal *shown = &looks->shown.items[i];
        if (shown->material && shown->material->id != shown->sent_id) {
            reed_bitset_add(&looks->unsent_decals, i);
        }
    }
}

static void send_decals(Feed *feed, ReedRenderChanges *changes, float progress) {
    FeedLooks *looks = &feed->looks;
    find_stale_decals(feed);
    REED_BITSET_EACH(index, &looks->unsent_decals) {
        const ReedDecal *decal = reed_column_get_active(looks->decals, index);
        ShownDecal *shown = &looks->shown.items[index];
        shown->sent_id = shown->material ? shown->material->id : 0;

        ReedDecalChange change =
            decal ? describe_decal(decal, shown->sent_id,
                                   motion_transform(&feed->motion, index, progress))
                  : (ReedDecalChange){0};
        change.id = index;
        REED_ARRAY_PUSH(&changes->decals, change);
    }
    reed_bitset_clear(&looks->unsent_decals);
}

static void warn_once(Feed *feed, uint32_t index, ReedName subject, const char *message) {
    if (!reed_map_set(&feed->looks.warned, subject.id, true)) {
        ReedName name = reed_entity_name(feed->world, reed_entity_at(feed->world, index));
        reed_log(REED_LOG_WARNING, "shaders", "the appearance of \"%s\": %s", reed_name_text(name),
                 message);
    }
}

/// A misspelt name would otherwise do nothing, and say nothing.
static void check_argument(Feed *feed, uint32_t index, const ReedShaderArgument *argument) {
    const RenderModel *model = index < feed->models.count ? feed->models.items[index] : NULL;
    if (!model || model->id == 0) {
        return;
    }

    ReedError error;
    bool has_shader = false;
    REED_ARRAY_EACH(choice, &model->choices) {
        const ReedShaderData *shader = choice->material->shader;
        if (choice->material->is_loading ||
            (shader && reed_shader_accepts(shader, argument->name, &argument->value, &error))) {
            return;
        }
        has_shader |= shader != NULL;
    }
    if (has_shader) {
        warn_once(feed, index, argument->name, error.message);
    }
}

static ReedAppearanceChange describe_appearance(Feed *feed, uint32_t index,
                                                const ReedAppearance *appearance,
                                                ReedArena *arena) {
    ReedLiveArguments all;
    if (!reed_appearance_gather(appearance, &all)) {
        warn_once(feed, index, (ReedName){0},
                  "it has too many parameters, so the last are left out");
    }

    ReedKeyedValue *values = REED_ARENA_NEW(arena, ReedKeyedValue, all.count);
    for (uint32_t i = 0; i < all.count; i++) {
        check_argument(feed, index, &all.items[i]);
        values[i] = (ReedKeyedValue){reed_shader_key(reed_name_string(all.items[i].name)),
                                     reed_shader_value_spread(all.items[i].value)};
    }

    ReedColor flash = appearance->flash_color;
    flash.a = appearance->flash;
    return (ReedAppearanceChange){index, flash, values, all.count};
}

void feed_looks_send(Feed *feed, ReedRenderChanges *changes, float progress) {
    const ReedBitset *changed = reed_watch_take(feed->looks.appearance_watch);
    REED_BITSET_EACH(index, changed) {
        const ReedAppearance *appearance = reed_column_get_active(feed->looks.appearances, index);
        ReedAppearanceChange change =
            appearance ? describe_appearance(feed, index, appearance, &changes->arena)
                       : (ReedAppearanceChange){index};
        REED_ARRAY_PUSH(&changes->appearances, change);
    }
    send_decals(feed, changes, progress);
}
