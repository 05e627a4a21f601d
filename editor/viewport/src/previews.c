// Plays the components that have a previewer, and puts them back when they are no longer wanted.
#include "panel.h"

#include <reed/previewer.h>

/// The most selected components of one type that play.
#define SELECTED_LIMIT 256

#define PREVIEWER_EACH(previewer, panel) \
    REED_SERVICE_EACH(ReedPreviewer, previewer, (panel)->workspace->host, REED_PREVIEWER_SERVICE)

void previews_pick(Panel *panel) {
    Selection *selection = &panel->selection;
    selection->playable.count = 0;
    PREVIEWER_EACH(previewer, panel) {
        const ReedBitset *present = &reed_world_column(panel->world, previewer->type)->present;
        uint32_t room = SELECTED_LIMIT;
        REED_ARRAY_EACH(outlined, &selection->outlined) {
            if (room > 0 && reed_bitset_has(present, outlined->instance)) {
                REED_ARRAY_PUSH(&selection->playable,
                                reed_entity_at(panel->world, outlined->instance));
                room--;
            }
        }
    }
}

static void want(Panel *panel, ReedEntity entity) {
    if (reed_entity_is_active(panel->world, entity) &&
        reed_bitset_put(&panel->is_previewed, entity.index, true)) {
        REED_ARRAY_PUSH(&panel->next_previewed, entity);
    }
}

static void want_nearest(Panel *panel) {
    uint32_t count = 0;
    PREVIEWER_EACH(previewer, panel) {
        REED_ARRAY_EXTEND(&panel->near_playable, count + 1);
        ReedNearby *nearby = &panel->near_playable.items[count++];
        reed_nearby_update(nearby, panel->world, reed_world_column(panel->world, previewer->type),
                           panel->frame.lens.eye);
        REED_ARRAY_EACH(found, &nearby->found) {
            want(panel, found->entity);
        }
    }
}

static void put_back(Panel *panel, ReedEntity entity) {
    if (!reed_entity_is_alive(panel->world, entity)) {
        return;
    }

    PREVIEWER_EACH(previewer, panel) {
        if (previewer->stop &&
            reed_column_has(reed_world_column(panel->world, previewer->type), entity)) {
            previewer->stop(panel->world, entity);
        }
    }
    ReedEditor *editor = panel->viewport->editor;
    reed_editor_refresh_preview(editor, reed_editor_preview_id(editor, entity));
}

static void choose_previewed(Panel *panel) {
    const ViewportSettings *settings = &panel->viewport->settings;
    reed_bitset_clear(&panel->is_previewed);
    panel->next_previewed.count = 0;

    for (uint32_t i = 0; settings->previews_selection && i < panel->selection.playable.count; i++) {
        want(panel, panel->selection.playable.items[i]);
    }
    if (settings->previews_everything) {
        want_nearest(panel);
    }

    REED_ARRAY_EACH(entity, &panel->previewed) {
        if (!reed_bitset_has(&panel->is_previewed, entity->index)) {
            put_back(panel, *entity);
        }
    }

    ReedEntityArray old = panel->previewed;
    panel->previewed = panel->next_previewed;
    panel->next_previewed = old;
}

bool previews_advance(Panel *panel, float seconds) {
    choose_previewed(panel);

    bool is_moving = false;
    PREVIEWER_EACH(previewer, panel) {
        const ReedColumn *column = reed_world_column(panel->world, previewer->type);
        REED_ARRAY_EACH(entity, &panel->previewed) {
            if (reed_column_get_active(column, entity->index)) {
                is_moving |= previewer->advance(panel->world, *entity, seconds);
            }
        }
    }

    // Places what has moved.
    reed_editor_preview(panel->viewport->editor);
    return is_moving && !panel->devices.is_in_background;
}

void previews_free(Panel *panel) {
    REED_ARRAY_EACH(nearby, &panel->near_playable) {
        reed_nearby_free(nearby);
    }
    REED_ARRAY_FREE(&panel->near_playable);
    REED_ARRAY_FREE(&panel->previewed);
    REED_ARRAY_FREE(&panel->next_previewed);
    reed_bitset_free(&panel->is_previewed);
}
