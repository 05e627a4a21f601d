#include "loose_asset.h"

#include <reed/animation.h>
#include <reed/camera.h>
#include <reed/game.h>
#include <reed/number.h>
#include <reed/process.h>
#include <reed/render_settings.h>
#include <reed/text.h>
#include <reed/transform.h>
#include <reed/visuals.h>

#define FOV_DEGREES 35.0f

/// The share of the picture, along its tighter side, that the model's box may fill.
#define FILL 0.9f

/// A clip is framed by this many of its poses.
#define FRAMING_POSES 16

typedef struct Shot {
    ReedPlayOptions play;
    ReedVec3 degrees; ///< The camera's rotation.
    const char *clip; ///< Null for the first if there is a time, and otherwise for none.
    float time;       ///< Negative to play the clip.
} Shot;

/// How far back from the middle of the box a camera must be to see all eight corners.
static float framing_distance(ReedBounds bounds, ReedQuat rotation, float aspect) {
    ReedVec3 half = reed_vec3_scale(reed_vec3_subtract(bounds.max, bounds.min), 0.5f);
    float slope = tanf(reed_radians(FOV_DEGREES) / 2) * FILL;
    float distance = 0;

    for (int i = 0; i < 8; i++) {
        ReedVec3 signs = {i & 1 ? 1.0f : -1.0f, i & 2 ? 1.0f : -1.0f, i & 4 ? 1.0f : -1.0f};
        ReedVec3 corner =
            reed_quat_rotate(reed_quat_inverse(rotation), reed_vec3_multiply(half, signs));
        distance =
            fmaxf(distance, corner.z + fmaxf(fabsf(corner.x) / aspect, fabsf(corner.y)) / slope);
    }
    return fmaxf(distance, reed_vec3_length(half) * 1.1f);
}

static ReedEntity create(ReedWorld *world, const char *name, ReedVec3 position, ReedQuat rotation) {
    ReedEntity entity = reed_scene_create_entity(world, &(ReedEntityDesc){name});
    *REED_WRITE(world, entity, ReedTransform) = (ReedTransform){position, rotation, {1, 1, 1}};
    return entity;
}

/// Gives the box that the model stays in throughout the clip.
static ReedBounds animate(ReedWorld *world, ReedEntity entity, const ReedModelData *model,
                          const ReedClipData *clip, float time) {
    ReedAnimator *animator = REED_ADD(world, entity, ReedAnimator);
    animator->clip = reed_name(model->strings + clip->name);
    animator->loop = animator->playing = time < 0;
    reed_scene_settle(world);

    ReedBounds bounds = REED_BOUNDS_EMPTY;
    for (int i = 0; i <= FRAMING_POSES && model->part_count > 0; i++) {
        ReedPose pose;
        reed_animator_seek(world, entity, clip->duration * (float)i / FRAMING_POSES, NULL);
        if (reed_animator_pose(world, entity, NULL, &pose)) {
            bounds = reed_bounds_join(bounds, reed_model_posed_bounds(model, pose));
        }
    }
    reed_animator_seek(world, entity, fmaxf(time, 0), NULL);
    return bounds;
}

/// Scaled to a few metres across, any model suits the usual camera and shadow settings. Gives its
/// box, which is then about the origin.
static ReedBounds add_model(ReedWorld *world, const char *path, const ReedModelData *model,
                            const ReedClipData *clip, float time) {
    ReedEntity entity = create(world, reed_path_name(path), (ReedVec3){0}, REED_QUAT_IDENTITY);
    REED_ADD(world, entity, ReedMesh)->model = reed_name(path);

    ReedBounds bounds = clip ? animate(world, entity, model, clip, time) : model->bounds;
    if (!(reed_vec3_distance(bounds.min, bounds.max) > 0) || reed_bounds_is_empty(bounds)) {
        bounds = (ReedBounds){{-1, -1, -1}, {1, 1, 1}};
    }

    float scale = 4 / reed_vec3_distance(bounds.min, bounds.max);
    ReedTransform *transform = REED_WRITE(world, entity, ReedTransform);
    transform->position = reed_vec3_scale(reed_bounds_center(bounds), -scale);
    transform->scale = reed_vec3(scale, scale, scale);
    return (ReedBounds){reed_vec3_add_scaled(transform->position, bounds.min, scale),
                        reed_vec3_add_scaled(transform->position, bounds.max, scale)};
}

static void build_stage(ReedWorld *world, ReedBounds bounds, const Shot *shot) {
    ReedVec3 origin = {0, 0, 0};
    ReedQuat rotation = reed_quat_from_degrees(shot->degrees);
    float distance =
        framing_distance(bounds, rotation, (float)shot->play.width / (float)shot->play.height);
    ReedEntity camera =
        create(world, "Camera", reed_quat_rotate(rotation, reed_vec3(0, 0, distance)), rotation);
    REED_ADD(world, camera, ReedCamera)->fov = FOV_DEGREES;

    ReedCameraRig *rig = REED_ADD(world, camera, ReedCameraRig);
    rig->mode = REED_RIG_THIRD_PERSON;
    rig->target = create(world, "Middle", origin, REED_QUAT_IDENTITY);
    rig->height = 0;
    rig->distance = distance;
    rig->capture_mouse = false;

    // The sun is over the viewer's left shoulder.
    ReedEntity sun = create(world, "Sun", origin,
                            reed_quat_from_degrees(reed_vec3(-40, shot->degrees.y - 45, 0)));
    REED_ADD(world, sun, ReedLight)->type = REED_LIGHT_DIRECTIONAL;

    ReedEnvironment *studio = REED_ADD(world, sun, ReedEnvironment);
    studio->zenith = (ReedColor){0.2f, 0.21f, 0.24f, 1};
    studio->horizon = (ReedColor){0.13f, 0.14f, 0.165f, 1};
    studio->ground = (ReedColor){0.06f, 0.063f, 0.072f, 1};
    studio->clouds = 0;
    studio->ambient = 3;
    reed_scene_settle(world);
}

static bool find_clip(const ReedModelData *model, const Shot *shot, const char *shown,
                      const ReedClipData **clip, ReedError *error) {
    *clip = NULL;
    if (!shot->clip && shot->time < 0) {
        return true;
    }

    ReedText names = {0};
    for (uint32_t i = 0; i < model->clip_count; i++) {
        const char *name = model->strings + model->clips[i].name;
        bool is_exact = shot->clip && strcmp(name, shot->clip) == 0;
        if (is_exact ||
            (!*clip && (!shot->clip || reed_string_like(reed_string(name), shot->clip)))) {
            *clip = &model->clips[i];
        }
        reed_text_format(&names, "%s\"%s\"", i > 0 ? ", " : "", name);
    }

    if (model->clip_count == 0) {
        reed_error_set(error, shown, "it has no clips");
    } else if (!*clip) {
        reed_error_set(error, shown, "it has no clip \"%s\"; it has %s", shot->clip, names.text);
    }
    reed_text_free(&names);
    return *clip != NULL;
}

static Status show(const ReedGameDesc *desc, const char *path, const char *shown,
                   const Shot *shot) {
    ReedError error;
    ReedGame *game = reed_game_create(desc, &error);
    if (!game) {
        return failure(&error);
    }

    ReedAsset asset = reed_asset_load(reed_game_assets(game), REED_ASSET_MODEL, reed_name(path));
    Status status = STATUS_FAILURE;
    if (await_loose_asset(reed_game_assets(game), asset, path, shown)) {
        const ReedModelData *model = reed_asset_model(reed_game_assets(game), asset);
        const ReedClipData *clip;
        bool done = find_clip(model, shot, shown, &clip, &error);
        if (done) {
            ReedWorld *world = reed_game_world(game);
            build_stage(world, add_model(world, path, model, clip, shot->time), shot);
            reed_process_catch_interrupts();
            done = reed_game_play(game, &shot->play, &error);
        }
        status = done ? STATUS_SUCCESS : failure(&error);
    }

    reed_game_destroy(game);
    return status;
}

static bool parse_angle(const Arguments *arguments, Shot *shot) {
    const char *text = arguments_value(arguments, "--angle");
    if (!text) {
        return true;
    }

    double angles[2];
    if (!parse_numbers(text, angles, 2) || fabs(angles[0]) > 360 || fabs(angles[1]) > 90) {
        usage_error(arguments->command,
                    "--angle needs degrees around and above, as in 30,20, not \"%s\"", text);
        return false;
    }

    shot->degrees = reed_vec3((float)-angles[1], (float)angles[0], 0);
    return true;
}

static bool parse_time(const Arguments *arguments, Shot *shot) {
    const char *text = arguments_value(arguments, "--time");
    double seconds = -1;
    if (text && (reed_number_parse(reed_string(text), &seconds) != strlen(text) || seconds < 0 ||
                 seconds > 1e9)) {
        usage_error(arguments->command, "--time needs seconds, as in 1.5, not \"%s\"", text);
        return false;
    }

    shot->time = (float)seconds;
    return true;
}

static Status run(ReedHost *host, const Arguments *arguments) {
    const char *screenshot = arguments_value(arguments, "--screenshot");
    Shot shot = {{screenshot ? 0 : REED_NO_TICK_LIMIT, 1280, 720, screenshot},
                 {-18, 25, 0},
                 arguments_value(arguments, "--clip")};
    if (!arguments_size(arguments, &shot.play.width, &shot.play.height) ||
        !parse_angle(arguments, &shot) || !parse_time(arguments, &shot)) {
        return STATUS_USAGE;
    }

    ReedPath path;
    ReedProject *project = reed_project_around(arguments->operand, reed_host_types(host), &path);
    REED_PROJECT_SETTINGS(project, ReedProjectSettings)->name =
        reed_name(reed_path_name(path.text));
    REED_PROJECT_SETTINGS(project, ReedRenderSettings)->shadow_distance = 24;
    REED_PROJECT_SETTINGS(project, ReedRenderSettings)->lod_error = 0;

    Status status = STATUS_USAGE;
    if (arguments_apply_settings(arguments, project)) {
        ReedGameDesc desc = {host, project, .headless = screenshot != NULL};
        status = show(&desc, path.text, arguments->operand, &shot);
    }
    reed_project_close(project);
    return status;
}

const Command view_command = {
    .name = "view",
    .operand = "MODEL",
    .summary = "Shows one model, framed and lit.\n"
               "Drag with the right button to circle it, and turn the wheel to zoom.",
    .example = "reed view crate.glb --screenshot crate.png --size 800x600",
    .options =
        {
            {"--screenshot", "PNG", "Save a picture instead of opening a window."},
            OPTION_SIZE,
            {"--angle", "AROUND,ABOVE",
             "Degrees from the model's front, +Z. The default is 25,18."},
            {"--clip", "NAME", "Play this clip. `reed info` lists them."},
            {"--time", "SECONDS", "Hold the clip, or else the first one, at this time."},
            OPTION_SET,
        },
    .run = run,
};
