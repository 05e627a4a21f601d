#include <reed/component.h>
#include <reed/player_settings.h>
#include <reed/rank.h>
#include <reed/render_choices.h>

static ReedPlayerSettings *player_of(ReedWorld *world) {
    return reed_world_object(world, "ReedPlayerSettings");
}

/// Those of higher scenes go over those of lower ones, and within a scene, later over earlier.
static void lay_components_over(ReedWorld *world, ReedRenderSettings *settings) {
    const ReedColumn *column = REED_COLUMN(world, ReedRenderSettings);
    uint64_t top_ranks[REED_FIELD_LIMIT] = {0};

    REED_BITSET_EACH(index, &column->present) {
        const char *layer = reed_column_get_active(column, index);
        ReedEntity entity = reed_entity_at(world, index);
        uint64_t rank = (uint64_t)reed_entity_scene_height(world, entity) << 32 |
                        reed_entity_order(world, entity);

        for (uint32_t i = 0; layer && i < column->type->field_count; i++) {
            const ReedField *field = &column->type->fields[i];
            if (rank >= top_ranks[i] && !reed_field_is_unset(field, layer + field->offset)) {
                memcpy((char *)settings + field->offset, layer + field->offset, field->size);
                top_ranks[i] = rank;
            }
        }
    }
}

void reed_world_render_settings(ReedWorld *world, ReedRenderSettings *settings) {
    ReedRenderSettings layers =
        *REED_PROJECT_SETTINGS(reed_world_object(world, "ReedProject"), ReedRenderSettings);
    lay_components_over(world, &layers);
    reed_type_lay_over(REED_TYPE(ReedRenderSettings), &layers,
                       reed_settings_render(player_of(world)));
    *settings = reed_render_settings_complete(&layers);
}

ReedQuality reed_player_quality(ReedWorld *world) {
    ReedRenderSettings settings;
    reed_world_render_settings(world, &settings);
    return settings.quality;
}

void reed_player_set_quality(ReedWorld *world, ReedQuality quality) {
    ReedRenderSettings layer = reed_player_render(world);
    layer.quality = quality;
    reed_player_set_render(world, &layer);
}

ReedRenderSettings reed_player_render(ReedWorld *world) {
    return *(const ReedRenderSettings *)reed_settings_render(player_of(world));
}

void reed_player_set_render(ReedWorld *world, const ReedRenderSettings *render) {
    reed_settings_set_render(player_of(world), render);
}
