// Joins animation to a game: its events go to scripts, and its poses to the renderer.
#include "subsystems.h"

#include <reed/animation.h>

static void tell_scripts(ReedContext context) {
    static const char *const callbacks[] = {
        [REED_ANIMATION_MOMENT] = "on_animation_event",
        [REED_ANIMATION_END] = "on_animation_end",
        [REED_ANIMATION_STATE] = "on_animation_state",
    };

    ReedScript *script = reed_game_script(context.self);
    uint32_t count;
    const ReedAnimationEvent *events = reed_animation_events(context.world, &count);
    for (uint32_t i = 0; i < count; i++) {
        const ReedAnimationEvent *event = &events[i];
        const ReedScriptArgument arguments[] = {
            {{.kind = REED_KIND_NAME}, &event->name},
            {{.kind = REED_KIND_STRUCT, .type = REED_TYPE(ReedAnimationEvent)}, event},
        };

        const char *callback = callbacks[event->kind];
        ReedEntity owner = reed_animator_owner(context.world, event->entity);
        reed_script_send(script, event->entity, callback, arguments, REED_COUNT(arguments));
        if (!reed_entity_equal(owner, event->entity)) {
            reed_script_send(script, owner, callback, arguments, REED_COUNT(arguments));
        }
    }
}

static void *create(ReedGame *game, const ReedGameDesc *desc, ReedWorldConfig *config) {
    (void)desc;
    reed_config_add_bundle(config, &reed_animation_bundle);
    reed_config_add_system(config, &(ReedSystem){"animation_events", REED_PRIORITY_ANIMATION - 1,
                                                 .self = game, .begin = tell_scripts});
    return game;
}

static void draw_attachment(void *game, ReedEntity entity, const ReedAffine *where) {
    reed_game_draw_at(game, entity, where);
}

static void place(void *game, float progress) {
    reed_animation_draw_attachments(reed_game_world(game), progress, draw_attachment, game);
}

static void hand_over(void *game, const ReedFrame *frame) {
    reed_animation_draw(reed_game_world(game), frame->progress, frame->changes);
}

static void check(void *game, ReedProblems *problems) {
    reed_animation_check(reed_game_world(game), problems);
}

static bool reload(void *game) {
    return reed_animation_reload(reed_game_world(game));
}

const ReedSubsystem animation_subsystem = {
    .create = create, .place = place, .hand_over = hand_over, .check = check, .reload = reload};
