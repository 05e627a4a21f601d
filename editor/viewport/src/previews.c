// Plays particles and animation in the preview, and puts them back when they are no longer wanted.
#include "panel.h"

#include <reed/animation.h>
#include <reed/particles.h>

static void want(Panel *panel, ReedEntity entity) {
    if (reed_entity_is_active(panel->world, entity) &&
        reed_bitset_put(&panel->is_previewed, entity.index, true)) {
        REED_ARRAY_PUSH(&panel->next_previewed, entity);
    }
}

static void want_nearest(Panel *panel, ReedNearby *nearby) {
    REED_ARRAY_EACH(found, &nearby->found) {
        want(panel, found->entity);
    }
}

static void put_back(Panel *panel, ReedEntity entity) {
    ReedEditor *editor = panel->viewport->editor;
    ReedParticleEmitter *emitter = REED_WRITE(panel->world, entity, ReedParticleEmitter);
    if (emitter) {
        reed_emitter_clear(emitter);
    }
    if (reed_entity_is_alive(panel->world, entity)) {
        reed_editor_refresh_preview(editor, reed_editor_preview_id(editor, entity));
    }
}

static void choose_previewed(Panel *panel) {
    const ViewportSettings *settings = &panel->viewport->settings;
    reed_bitset_clear(&panel->is_previewed);
    panel->next_previewed.count = 0;

    for (uint32_t i = 0; settings->previews_selection && i < panel->selection.animated.count; i++) {
        want(panel, panel->selection.animated.items[i]);
    }
    if (settings->previews_everything) {
        reed_nearby_update(&panel->animators, panel->world, REED_COLUMN(panel->world, ReedAnimator),
                           panel->frame.lens.eye);
        want_nearest(panel, &panel->animators);
        want_nearest(panel, &panel->nearby[ICON_PARTICLES]);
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
    REED_ARRAY_EACH(entity, &panel->previewed) {
        if (REED_HAS(panel->world, *entity, ReedAnimator)) {
            is_moving |= reed_animator_preview(panel->world, *entity, seconds);
        }
        if (REED_HAS(panel->world, *entity, ReedParticleEmitter)) {
            reed_particles_preview(panel->world, *entity, seconds);
            is_moving = true;
        }
    }

    // Attachments have moved with their bones.
    reed_editor_preview(panel->viewport->editor);
    return is_moving && !panel->devices.is_in_background;
}
