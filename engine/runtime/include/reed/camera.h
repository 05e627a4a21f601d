/// Cameras, and the rigs that move them. The functions need a game's world, and belong to its
/// thread. An entity that has no camera is taken to have one with the defaults.
#pragma once

#include <reed/icons.h>
#include <reed/reflect_function.h>
#include <reed/runtime.reflect.h>
#include <reed/world.h>

REED_ENUM()
typedef enum ReedProjection {
    REED_PROJECTION_PERSPECTIVE,
    REED_PROJECTION_ORTHOGRAPHIC, ///< Far things are no smaller than near ones.
} ReedProjection;

/// The component's `icon_of`: a camera can be found from afar.
static inline ReedIcon reed_camera_icon(const void *camera, bool *never_fades) {
    (void)camera;
    *never_fades = true;
    return REED_ICON_CAMERA;
}

/// Sees the scene from its entity, looking down -Z. The entity's scale has no effect.
REED_COMPONENT(.icon = REED_ICON_CAMERA, .icon_color = 0xc3a6f0, .icon_order = 10,
               .icon_in_viewport = true, .icon_of = reed_camera_icon)
typedef struct ReedCamera {
    ReedProjection projection;
    /// With perspective, the degrees from the bottom of the picture to its top.
    float fov REED_FIELD(.initial = 60, .min = 0.01, .max = 179);
    /// Without perspective, the metres from the bottom of the picture to its top.
    float size REED_FIELD(.initial = 10, .min = 1e-6, .max = 1e9);
    /// Nothing nearer than this many metres is drawn.
    float near REED_FIELD(.initial = 0.05f, .min = 1e-6, .max = 1e9);
    /// Nothing farther than this many metres is drawn.
    float far REED_FIELD(.initial = 4000, .min = 1e-6, .max = 1e12);
    /// Of the active cameras in the top scene, the one with the highest priority is used.
    int32_t priority;
    /// The render layers that it sees. Empty is every layer.
    ReedList layers REED_FIELD(.of = ReedName, .heading = "Layers");
    /// The render layers that it does not see.
    ReedList hidden_layers REED_FIELD(.of = ReedName);
    /// The top left of its picture, as shares of the window's width and height.
    ReedVec2 area_position REED_FIELD(.min = 0, .max = 1, .heading = "Output");
    /// Its picture's shares of the window. Cameras with less than all of it are drawn together.
    ReedVec2 area_size REED_FIELD(.initial = {1, 1}, .min = 0, .max = 1);
    /// A .target.json file to draw into instead of the window, for materials and the UI to show.
    ReedName target REED_FIELD(.asset = "texture");
} ReedCamera;

REED_ENUM()
typedef enum ReedRigMode {
    REED_RIG_FREE,         ///< Flies with the move axes, Q and E.
    REED_RIG_FIRST_PERSON, ///< Looks from the target's eyes.
    REED_RIG_THIRD_PERSON, ///< Circles the target, and never goes through a wall.
} ReedRigMode;

/// Turns the camera on its entity with the mouse and the look axes, and moves it, while that camera
/// is in use. It starts from the entity's rotation, which a script may set at any time.
REED_COMPONENT()
typedef struct ReedCameraRig {
    ReedRigMode mode;
    /// What the first and third person modes follow. A character there walks where the camera
    /// looks.
    ReedEntity target;
    /// Metres above the target of the eyes, or of the point that is circled.
    float height REED_FIELD(.initial = 1.6f, .min = -1e6, .max = 1e6);
    /// Metres from that point in third person.
    float distance REED_FIELD(.initial = 5, .min = 0, .max = 1e9);
    /// The layers whose colliders a third-person camera stays in front of. Empty is every layer.
    ReedList layers REED_FIELD(.of = ReedName);
    /// Seconds that a third-person camera takes to get most of the way back out, once a collider
    /// has stopped pushing it in. At 0 it jumps back.
    float recovery REED_FIELD(.initial = 0.6f, .min = 0, .max = 100);
    /// Metres a second when flying; four times that while sprinting.
    float speed REED_FIELD(.initial = 6, .min = 0, .max = 1e9);
    /// Degrees for each pixel that the mouse moves.
    float sensitivity REED_FIELD(.initial = 0.15f, .min = 0, .max = 100);
    /// Degrees a second with a look axis at its end.
    float turn_speed REED_FIELD(.initial = 180, .min = 0, .max = 1e4);
    /// Whether moving the mouse forward looks down.
    bool invert_y;
    /// The lowest that it looks, in degrees.
    float min_pitch REED_FIELD(.initial = -85, .min = -89.9, .max = 89.9);
    /// The highest that it looks, in degrees.
    float max_pitch REED_FIELD(.initial = 85, .min = -89.9, .max = 89.9);
    /// Whether it holds the mouse, until Escape and again from a click. If not, dragging with the
    /// right button looks, and the wheel changes `speed` or `distance`.
    bool capture_mouse REED_FIELD(.initial = true);

    /// The metres by which it was short of `distance` after the last tick, and the one before.
    float shortfall REED_FIELD(.hidden = true);
    float earlier_shortfall REED_FIELD(.hidden = true);
} ReedCameraRig;

/// A half line in the world.
REED_STRUCT()
typedef struct ReedRay {
    ReedVec3 origin;
    /// Of length one.
    ReedVec3 direction;
} ReedRay;

/// The entity whose camera is in use, if there is one. A paused scene's serves while no scene above
/// it has any.
REED_FUNCTION(.name = "camera.current")
REED_API ReedEntity reed_camera_current(ReedWorld *world);

/// The ray, from the near plane, through a point in pixels from the window's top left.
REED_METHOD(.name = "camera.screen_to_ray")
REED_API ReedRay reed_camera_screen_to_ray(ReedWorld *world, ReedEntity entity, ReedVec2 pixel);

/// Where a point in the world is seen, in pixels from the window's top left; nothing when it is
/// not in front of the camera.
REED_METHOD(.name = "camera.world_to_screen")
REED_API bool reed_camera_world_to_screen(ReedWorld *world, ReedEntity entity, ReedVec3 point,
                                          ReedVec2 *pixel);
