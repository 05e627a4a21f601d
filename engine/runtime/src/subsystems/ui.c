// Joins game UI to scripts, which hear what the player does, and to the camera.
#include "subsystems.h"

#include "../cameras.h"

#include <reed/lens.h>
#include <reed/ui.h>
#include <reed/world_transform.h>

#include <stdio.h>

#define CALLBACK_NAME_CAPACITY 64

typedef struct UiLink {
    ReedGame *game;
    ReedWorld *world;
    ReedUi *ui;
    const ReedFrame *frame; ///< While one is being handed over.
} UiLink;

static void broadcast(const UiLink *link, const char *callback) {
    REED_BITSET_EACH(index, reed_world_entities(link->world)) {
        reed_script_send(reed_game_script(link->game), reed_entity_at(link->world, index), callback,
                         NULL, 0);
    }
}

/// The element gets `on_click()`, say, and then each of its ancestors `on_child_click(element)`.
static void hear(void *user, const ReedUiEvent *event) {
    const UiLink *link = user;
    ReedScript *script = reed_game_script(link->game);
    char callback[CALLBACK_NAME_CAPACITY];
    snprintf(callback, sizeof callback, "on_%s", event->name);
    if (reed_entity_is_null(event->entity)) {
        broadcast(link, callback);
        return;
    }

    uint32_t value_count = event->field ? 1 : 0;
    ReedScriptArgument arguments[] = {
        {{.kind = REED_KIND_ENTITY}, &event->entity},
        {event->field ? *event->field : (ReedField){0}, event->value}};
    reed_script_send(script, event->entity, callback, arguments + 1, value_count);

    snprintf(callback, sizeof callback, "on_child_%s", event->name);
    for (ReedEntity ancestor = reed_entity_parent(link->world, event->entity);
         !reed_entity_is_null(ancestor) && reed_entity_is_alive(link->world, event->entity);
         ancestor = reed_entity_parent(link->world, ancestor)) {
        reed_script_send(script, ancestor, callback, arguments, 1 + value_count);
    }
}

static bool find_camera(const UiLink *link, ReedRenderCamera *camera) {
    if (link->frame) {
        *camera = link->frame->changes->camera;
        return true;
    }

    ReedEntity entity = reed_camera_current(link->world);
    const ReedCamera *component = REED_GET(link->world, entity, ReedCamera);
    if (component) {
        ReedAffine place = reed_entity_world_transform(link->world, entity);
        *camera = camera_describe(component, &place);
    }
    return component != NULL;
}

/// A frame sees things where it draws them, and a tick where they are.
static bool project(void *user, ReedEntity entity, ReedVec3 offset, ReedVec3 *seen) {
    const UiLink *link = user;
    ReedRenderCamera camera;
    if (!find_camera(link, &camera) || !REED_HAS(link->world, entity, ReedWorldTransform)) {
        return false;
    }

    ReedAffine place = link->frame ? reed_game_drawn_transform(link->game, entity)
                                   : reed_entity_world_transform(link->world, entity);
    ReedVec3 point = reed_vec3_add(place.origin, offset);

    ReedVec2 window = reed_input_window_size(reed_game_input(link->game));
    window.y = fmaxf(window.y, 1);
    ReedLens lens = reed_lens_of(&camera, window);
    if (reed_lens_depth(&lens, point) < lens.near) {
        return false;
    }

    // From the middle of the window, in halves of its height.
    ReedVec2 pixel = reed_lens_project(&lens, point);
    *seen = reed_vec3((2 * pixel.x - window.x) / window.y, 2 * pixel.y / window.y - 1,
                      reed_vec3_distance(point, lens.eye));
    return true;
}

static void *create(ReedGame *game, const ReedGameDesc *desc, ReedWorldConfig *config) {
    UiLink *link = REED_NEW(UiLink);
    link->game = game;
    link->ui = reed_ui_create(&(ReedUiDesc){
        desc->project, reed_game_assets(game), reed_game_input(game), {link, hear, project}});
    reed_ui_configure(link->ui, config);
    return link;
}

static bool start(void *state, ReedWorld *world, ReedError *error) {
    (void)error;
    ((UiLink *)state)->world = world;
    return true;
}

static bool request_assets(void *state) {
    return reed_ui_request_assets(((UiLink *)state)->ui);
}

static void hand_over(void *state, const ReedFrame *frame) {
    UiLink *link = state;
    link->frame = frame;
    reed_ui_hand_over(link->ui, frame->changes);
    link->frame = NULL;
}

static void check(void *state, ReedProblems *problems) {
    reed_ui_check(((UiLink *)state)->ui, problems);
}

static bool has_failed(void *state) {
    return reed_ui_has_missed_click(((UiLink *)state)->ui);
}

static void destroy(void *state) {
    reed_ui_destroy(((UiLink *)state)->ui);
    reed_free(state);
}

static bool reload(void *state) {
    return reed_ui_reload(((UiLink *)state)->ui);
}

const ReedSubsystem ui_subsystem = {.create = create,
                                    .start = start,
                                    .request_assets = request_assets,
                                    .hand_over = hand_over,
                                    .check = check,
                                    .destroy = destroy,
                                    .has_failed = has_failed,
                                    .reload = reload};
