#include "rendering.h"

#include "assets.h"

#include <reed/memory.h>

/// Piccolo's constants.
#define EXPOSURE 4.5f
#define EDITOR_FOV 89.0f

/// Reed's filmic curve is Piccolo's, with this exposure built in.
#define FILMIC_EXPOSURE 2.0f

static Data open_settings(Game *game) {
    return data_open(game, game->layout.rendering, NULL);
}

const char *camera_fields(Game *game, float horizontal_fov) {
    Data config = data_member(open_settings(game), "camera_config");
    Data aspect = data_member(config, "aspect");
    float width = number_at(aspect, "x", 0), height = number_at(aspect, "y", 0);
    float tallness = width > 0 && height > 0 ? height / width : 9.0f / 16;
    float fov = 2 * reed_degrees(atanf(tanf(reed_radians(horizontal_fov) / 2) * tallness));

    float near = number_at(config, "z_near", 0), far = number_at(config, "z_far", 0);
    bool has_range = near > 0 && far > near;
    return FORMAT(game, "\"fov\": %s, \"near\": %s, \"far\": %s", as_number(game, fov),
                  as_number(game, has_range ? near : 0.1f),
                  as_number(game, has_range ? far : 1000));
}

/// A transform's `rotation` field.
static const char *facing(Game *game, ReedVec3 forward, ReedVec3 up) {
    ReedQuat turn =
        reed_vec3_length(forward) > 0 ? reed_quat_look(forward, up) : REED_QUAT_IDENTITY;
    return FORMAT(game, "\"rotation\": %s",
                  as_floats(game, (float[]){turn.x, turn.y, turn.z, turn.w}, 4));
}

const char *overview_components(Game *game, Data camera) {
    Data parameter = data_context(data_member(camera, "parameter"));
    Data pose = data_member(data_member(open_settings(game), "camera_config"), "pose");
    ReedVec3 position =
        pose.value ? data_vector(data_member(pose, "position")) : reed_vec3(0, 3, 8);
    ReedVec3 forward = reed_vec3_subtract(data_vector(data_member(pose, "target")), position);
    ReedVec3 up = data_vector(data_member(pose, "up"));
    return FORMAT(game, "\"transform\": {\"position\": %s, %s}, \"camera\": {%s}",
                  as_vector(game, position),
                  facing(game, forward, reed_vec3_length(up) > 0 ? up : reed_vec3(0, 1, 0)),
                  camera_fields(game, number_at(parameter, "fov", EDITOR_FOV)));
}

/// Piccolo lights with a second cube map and a constant. Reed lights with the sky itself, scaled
/// here to give as much.
static const char *environment_fields(Game *game, Data settings) {
    float brightness;
    const char *sky = sky_import(game, data_member(settings, "skybox_specular_map"), &brightness);
    if (!sky) {
        return "";
    }

    float light = sky_brightness(game, data_member(settings, "skybox_irradiance_map"));
    ReedVec3 constant = data_color(data_member(settings, "ambient_light"));
    float wanted = (light > 0 ? light : brightness) + (constant.x + constant.y + constant.z) / 3;
    float ambient = brightness > 0 ? roundf(wanted / brightness * 100) / 100 : 1;
    return FORMAT(game, "\"sky\": %s, \"ambient\": %s", as_string(game, sky),
                  as_number(game, ambient));
}

/// A table is a strip of square slices, as many as each has rows.
static const char *import_color_table(Game *game, Data settings) {
    Data name = data_member(settings, "color_grading_map");
    ReedLinearImage strip;
    const char *from = image_read(game, name, &strip);
    if (!from) {
        return NULL;
    }

    const char *path = NULL;
    if (strip.height > 1 && strip.width == strip.height * strip.height) {
        path = image_write(game, game_stem(game, from), &strip);
        data_lose(name, "Piccolo does not apply its grading table, so it is imported with a "
                        "color_table_strength of 0");
    } else {
        data_lose(name, "the grading table is left out, since it is not a strip such as 256 by 16");
    }
    reed_free(strip.pixels);
    return path;
}

static const char *render_fields(Game *game, Data settings) {
    ReedText fields = {0};
    ADD_ITEM(&fields, "\"tone_mapping\": \"filmic\", \"exposure\": %s",
             as_number(game, log2f(EXPOSURE / FILMIC_EXPOSURE)));

    const ReedJsonValue *fxaa = data_member(settings, "enable_fxaa").value;
    if (fxaa && fxaa->boolean) {
        ADD_ITEM(&fields, "\"antialiasing\": \"fxaa\"");
    }

    const char *table = import_color_table(game, settings);
    if (table) {
        ADD_ITEM(&fields, "\"color_table\": %s, \"color_table_strength\": 0",
                 as_string(game, table));
    }
    return game_keep(game, &fields);
}

/// A light of Piccolo's makes a white surface 1/π as bright as one of Reed's does.
static const char *sun_components(Game *game, Data settings) {
    Data light = data_member(settings, "directional_light");
    ReedVec3 towards =
        light.value ? data_vector(data_member(light, "direction")) : reed_vec3(1, 1, 1);
    ReedVec3 color = light.value ? data_color(data_member(light, "color")) : reed_vec3(1, 1, 1);
    float peak = fmaxf(fmaxf(color.x, color.y), fmaxf(color.z, 1));
    return FORMAT(game,
                  "\"transform\": {%s}, \"light\": {\"type\": \"directional\", \"color\": %s, "
                  "\"intensity\": %s}",
                  facing(game, reed_vec3_scale(towards, -1), reed_vec3(0, 1, 0)),
                  as_vector(game, reed_vec3_scale(color, 1 / peak)),
                  as_number(game, peak / REED_PI));
}

const char *rendering_import(Game *game) {
    Memo *memo = game_memo(game, "rendering");
    if (memo->is_done) {
        return memo->result;
    }

    Data settings = open_settings(game);
    const char *environment = environment_fields(game, settings),
               *render = render_fields(game, settings);
    const char *json =
        FORMAT(game,
               "{\"entities\": [{\"id\": \"root\", \"name\": \"Rendering\", \"components\": "
               "{\"environment\": {%s}, \"render\": {%s}}}, "
               "{\"id\": \"sun\", \"name\": \"Sun\", \"components\": {%s}}]}",
               environment, render, sun_components(game, settings));
    *memo = (Memo){true, reed_import_path(game->job, FORMAT(game, "prefabs/%s", game->name),
                                          "rendering", ".prefab.json")};
    reed_import_write(game->job, memo->result, reed_string(json));
    return memo->result;
}
