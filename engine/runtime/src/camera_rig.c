#include "cameras.h"

#include <reed/input_record.h>
#include <reed/physics.h>

#define SPRINT_FACTOR 4.0f
#define WHEEL_FACTOR 1.15f

/// The least metres between a third-person camera and a wall.
#define LEAST_CLEARANCE 0.2f

/// A sweep this short finds only what the sphere already touches.
#define FEELER_LENGTH 0.01f

/// The share of its shortfall that a rig has left after `recovery` seconds, and the metres below
/// which that counts as none.
#define UNRECOVERED 0.1f
#define LEAST_SHORTFALL 1e-3f

static const ReedVec3 up = {0, 1, 0};

/// The rig of the camera in use, if it has one that is running.
typedef struct Rig {
    ReedWorld *world;
    ReedInput *input;
    ReedEntity entity;
    const ReedCameraRig *settings;
    ReedVec3 position, scale; ///< In the world.
    ReedQuat rotation;
} Rig;

static bool find_rig(ReedWorld *world, ReedEntity camera, Rig *rig) {
    *rig = (Rig){world, reed_world_object(world, "ReedInput"), camera};
    if (reed_entity_is_null(camera) || reed_entity_is_paused(world, camera)) {
        return false;
    }

    ReedAffine place = reed_entity_world_transform(world, camera);
    reed_affine_decompose(&place, &rig->position, &rig->rotation, &rig->scale);
    rig->settings = reed_column_get_active(REED_COLUMN(world, ReedCameraRig), camera.index);
    return rig->settings != NULL;
}

static void place_rig(const Rig *rig) {
    ReedAffine place = reed_affine_compose(rig->position, rig->rotation, rig->scale);
    reed_entity_set_world_transform(rig->world, rig->entity, &place);
}

static bool mouse_looks(const Rig *rig) {
    return rig->settings->capture_mouse ? reed_input_mouse_captured(rig->input)
                                        : reed_input_mouse_down(rig->input, "right", NULL);
}

/// Turns the rig by some mouse motion and some seconds of the look axes. False if that is nothing.
static bool turn(Rig *rig, ReedVec2 mouse, float seconds) {
    const ReedCameraRig *settings = rig->settings;
    ReedVec2 stick = reed_input_vector(rig->input, "look_x", "look_y", NULL);
    float sensitivity = mouse_looks(rig) ? settings->sensitivity : 0;
    float right = mouse.x * sensitivity + stick.x * settings->turn_speed * seconds;
    float upward = stick.y * settings->turn_speed * seconds - mouse.y * sensitivity;
    if (right == 0 && upward == 0) {
        return false;
    }

    ReedVec3 degrees = reed_quat_to_degrees(rig->rotation);
    degrees.x += settings->invert_y ? -upward : upward;
    degrees.x = fminf(fmaxf(degrees.x, settings->min_pitch), settings->max_pitch);
    degrees.y -= right;
    rig->rotation = reed_quat_from_degrees(degrees);
    return true;
}

static bool fly(Rig *rig, float seconds) {
    ReedVec2 move = reed_input_vector(rig->input, "move_x", "move_y", NULL);
    float rise = (float)reed_input_key_down(rig->input, "E", NULL) -
                 (float)reed_input_key_down(rig->input, "Q", NULL);
    float speed =
        rig->settings->speed * (reed_input_down(rig->input, "sprint", NULL) ? SPRINT_FACTOR : 1);

    ReedVec3 heading = reed_quat_rotate(rig->rotation, reed_vec3(move.x, 0, -move.y));
    rig->position = reed_vec3_add_scaled(rig->position, reed_vec3_add_scaled(heading, up, rise),
                                         speed * seconds);
    return move.x != 0 || move.y != 0 || rise != 0;
}

static void use_wheel(const Rig *rig) {
    float notches = reed_input_mouse_wheel(rig->input).y;
    if (notches == 0 || rig->settings->capture_mouse) {
        return;
    }

    ReedCameraRig *settings = REED_WRITE(rig->world, rig->entity, ReedCameraRig);
    float factor = powf(WHEEL_FACTOR, notches);
    if (settings->mode == REED_RIG_FREE) {
        settings->speed = fminf(settings->speed * factor, 1e9f);
    } else {
        settings->distance = fminf(settings->distance / factor, 1e9f);
    }
}

/// A game may take or free the mouse itself at any time, so a rig acts only as its wish changes.
static void manage_mouse(CameraRigs *rigs, const Rig *rig) {
    ReedInput *input = rig->input;
    bool holds = rig->settings && rig->settings->capture_mouse;
    bool wants = holds || (rig->settings && reed_input_mouse_down(input, "right", NULL));

    if (wants != rigs->wants_mouse || (holds && reed_input_mouse_pressed(input, "left", NULL))) {
        reed_input_capture_mouse(input, wants);
    } else if (holds && reed_input_key_pressed(input, "Escape", NULL)) {
        reed_input_capture_mouse(input, false);
    }
    rigs->wants_mouse = wants;
}

static bool follows(const Rig *rig) {
    return rig->settings->mode != REED_RIG_FREE &&
           reed_entity_is_alive(rig->world, rig->settings->target);
}

/// The radius of a sphere about the camera that holds its near plane. That of an orthographic
/// camera is as large as the whole view, and cannot be kept out of walls.
static float clearance(const Rig *rig) {
    const ReedCamera *camera = REED_GET(rig->world, rig->entity, ReedCamera);
    return camera->projection == REED_PROJECTION_ORTHOGRAPHIC
               ? LEAST_CLEARANCE
               : fmaxf(camera_near_reach(rig->world, rig->entity), LEAST_CLEARANCE);
}

static bool sweep(const Rig *rig, float radius, ReedVec3 direction, float distance, ReedHit *hit) {
    return reed_physics_peek_sphere(rig->world, rig->position, radius, direction, distance,
                                    rig->settings->target, rig->settings->layers, hit);
}

/// A slim target can bring the point that is circled nearer to a wall than the camera may be.
static void leave_walls(Rig *rig, float radius) {
    static const ReedVec3 sides[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                     {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    for (size_t i = 0; i < REED_COUNT(sides); i++) {
        ReedHit hit;
        if (sweep(rig, radius, sides[i], FEELER_LENGTH, &hit)) {
            float gap = reed_vec3_dot(reed_vec3_subtract(rig->position, hit.point), hit.normal);
            rig->position = reed_vec3_add_scaled(rig->position, hit.normal, fmaxf(radius - gap, 0));
        }
    }
}

/// Moves the rig back from the point that it circles, as far as there is room, and at least
/// `shortfall` less than it would like. Gives by how much it did fall short.
static float draw_back(Rig *rig, float shortfall) {
    float radius = clearance(rig);
    leave_walls(rig, radius);

    ReedHit hit;
    ReedVec3 back = reed_quat_rotate(rig->rotation, reed_vec3(0, 0, 1));
    float distance = fmaxf(rig->settings->distance - shortfall, 0);
    if (sweep(rig, radius, back, distance, &hit)) {
        distance = hit.distance;
    }
    rig->position = reed_vec3_add_scaled(rig->position, back, distance);
    return rig->settings->distance - distance;
}

/// Puts the rig where it belongs for a target whose origin is at `target`. Gives its shortfall.
static float follow(Rig *rig, ReedVec3 target, float shortfall) {
    rig->position = reed_vec3_add_scaled(target, up, rig->settings->height);
    return rig->settings->mode == REED_RIG_THIRD_PERSON ? draw_back(rig, shortfall) : 0;
}

/// A rig works in real time, whatever the game's time scale.
static float real_tick_seconds(const Rig *rig) {
    const ReedProject *project = reed_world_object(rig->world, "ReedProject");
    return 1 / (float)REED_PROJECT_SETTINGS(project, ReedProjectSettings)->tick_rate;
}

/// What one more tick leaves of the rig's shortfall, if nothing is in the way.
static float eased_shortfall(const Rig *rig) {
    const ReedCameraRig *settings = rig->settings;
    if (settings->recovery <= 0 || settings->shortfall < LEAST_SHORTFALL) {
        return 0;
    }
    return settings->shortfall * powf(UNRECOVERED, real_tick_seconds(rig) / settings->recovery);
}

/// Before the game's own code, which then sees where the player looks.
static void steer(ReedContext context) {
    Rig rig;
    bool found = find_rig(context.world, reed_camera_current(context.world), &rig);
    manage_mouse(context.self, &rig);
    if (!found) {
        return;
    }

    float seconds = real_tick_seconds(&rig);
    use_wheel(&rig);
    bool turned = turn(&rig, reed_input_mouse_delta(rig.input), seconds);
    bool flew = rig.settings->mode == REED_RIG_FREE && fly(&rig, seconds);
    if (turned || flew) {
        place_rig(&rig);
    }
}

static void set_view_yaw(ReedWorld *world, ReedEntity entity, float degrees) {
    ReedCharacter *character = REED_WRITE(world, entity, ReedCharacter);
    if (character) {
        character->view_yaw = degrees;
    }
}

/// Just before physics, so that a script that turns or switches the camera is heeded in that tick.
static void guide(ReedContext context) {
    CameraGuide *state = context.self;
    set_view_yaw(context.world, state->guided, 0);
    state->guided = REED_NO_ENTITY;

    Rig rig;
    if (find_rig(context.world, reed_camera_current(context.world), &rig) && follows(&rig)) {
        state->guided = rig.settings->target;
        set_view_yaw(context.world, state->guided, reed_quat_to_degrees(rig.rotation).y);
    }
}

/// After everything that moves targets.
static void catch_up(ReedContext context) {
    Rig rig;
    if (!find_rig(context.world, reed_camera_current(context.world), &rig) || !follows(&rig)) {
        return;
    }

    ReedVec3 before = rig.position;
    ReedVec3 target = reed_entity_world_transform(rig.world, rig.settings->target).origin;
    float shortfall = follow(&rig, target, eased_shortfall(&rig));
    if (shortfall != rig.settings->shortfall || shortfall != rig.settings->earlier_shortfall) {
        ReedCameraRig *settings = REED_WRITE(rig.world, rig.entity, ReedCameraRig);
        settings->earlier_shortfall = settings->shortfall;
        settings->shortfall = shortfall;
    }
    if (reed_vec3_distance(before, rig.position) > 0) {
        place_rig(&rig);
    }
}

static void set_up(ReedWorldConfig *config) {
    reed_config_add_system(config, &(ReedSystem){.name = "camera_steering",
                                                 .priority = REED_PRIORITY_HIGH,
                                                 .type = REED_TYPE(CameraRigs),
                                                 .begin = steer});
    reed_config_add_system(config, &(ReedSystem){.name = "camera_guiding",
                                                 .priority = REED_PRIORITY_PHYSICS + 1,
                                                 .type = REED_TYPE(CameraGuide),
                                                 .begin = guide});
    reed_config_add_system(config, &(ReedSystem){.name = "camera_following",
                                                 .priority = REED_PRIORITY_LOW,
                                                 .begin = catch_up});
}

const ReedBundle camera_rig_bundle = {"camera_rigs", set_up};

ReedAffine camera_rig_view(ReedWorld *world, ReedEntity entity, const Motion *motion,
                           float progress, float tick_seconds) {
    ReedAffine between = motion_transform(motion, entity.index, progress);
    Rig rig;
    if (!find_rig(world, entity, &rig)) {
        return between;
    }

    // Looking runs ahead of the last tick, by what the next one will add, while places run behind.
    turn(&rig, reed_input_peek_mouse_delta(rig.input), progress * tick_seconds);
    rig.position = between.origin;
    if (follows(&rig)) {
        const ReedCameraRig *settings = rig.settings;
        follow(&rig, motion_transform(motion, settings->target.index, progress).origin,
               reed_lerp(settings->earlier_shortfall, settings->shortfall, progress));
    }
    return reed_affine_compose(rig.position, rig.rotation, rig.scale);
}
