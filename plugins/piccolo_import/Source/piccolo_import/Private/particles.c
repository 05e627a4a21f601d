// Piccolo's particles go on by a fixed step in each frame, whatever the clock says. They are
// converted to look as they do there at 60 frames a second.
#include "assets.h"
#include "object.h"

#define FRAME_RATE 60.0f

/// Piccolo's constants.
#define POOL_SIZE 300000.0f
#define BURST_SIZE 100000.0f
#define CONE_DEGREES 27
#define BRIGHTNESS 4

/// Piccolo's spray stays in the logo's plane. Reed's goes all round, and must be thinner not to
/// hide it.
#define LOGO_SPRAY_SHARE 0.1f

enum {
    CONE_EMITTER,
    LOGO_EMITTER
};

static Data open_settings(Game *game) {
    return data_open(game, game->layout.particles, NULL);
}

/// The seconds that pass for a particle in one of the game's.
static float pace_of(Data settings) {
    float step = number_at(settings, "time_step", 0);
    return (step > 0 ? step : 0.004f) * FRAME_RATE;
}

/// Piccolo takes the image's red as the particle's shape.
static const char *write_billboard(Game *game, Data settings) {
    ReedLinearImage source;
    const char *from =
        image_read(game, data_member(settings, "particle_billboard_texture_path"), &source);
    if (!from) {
        return "";
    }

    for (size_t i = 0; i < (size_t)source.width * source.height; i++) {
        source.pixels[i] = (ReedColor){1, 1, 1, source.pixels[i].r};
    }
    const char *path = image_write(game, game_stem(game, from), &source);
    reed_free(source.pixels);
    return path;
}

const char *particles_settings(Game *game) {
    Data settings = open_settings(game);
    if (!settings.value) {
        return "";
    }

    float pace = pace_of(settings);
    ReedVec3 gravity = reed_vec3_scale(data_vector(data_member(settings, "gravity")), pace * pace);
    return FORMAT(game, "\"gravity\": %s, \"texture\": %s", as_vector(game, gravity),
                  as_string(game, write_billboard(game, settings)));
}

static const char *write_logo_material(Game *game, Data settings) {
    const char *image = image_import(game, string_at(settings, "piccolo_logo_texture_path"),
                                     settings.value ? settings.file->name : NULL);
    if (!image) {
        return NULL;
    }

    const char *path =
        reed_import_path(game->job, game_asset_folder(game, "materials"), "logo", ".material.json");
    reed_import_write(
        game->job, path,
        reed_string(FORMAT(game,
                           "{\"base_color_map\": %s, \"alpha_mode\": \"cutout\", \"alpha_cutoff\": "
                           "0.9, \"two_sided\": true, \"unlit\": true}",
                           as_string(game, image))));
    return path;
}

/// In Piccolo, the particles that start on the logo stand still and take its colours.
static void add_logo(Game *game, Parts *parts, Placement place) {
    Memo *memo = game_memo(game, "logo");
    if (!memo->is_done) {
        *memo = (Memo){true, write_logo_material(game, open_settings(game))};
    }
    if (memo->result) {
        place.rotation =
            reed_quat_multiply(place.rotation, reed_quat_from_degrees(reed_vec3(0, -90, 0)));
        part_add(parts_add(game, parts, "logo", place), "mesh",
                 FORMAT(game, "\"model\": \"builtin:quad\", \"material\": %s, \"shadows\": false",
                        as_string(game, memo->result)));
    }
}

static const char *cone_fields(Game *game, Data resource, float pace) {
    Data velocity = data_member(resource, "velocity"), color = data_member(resource, "color");
    float channels[] = {number_at(color, "x", 0), number_at(color, "y", 0),
                        number_at(color, "z", 0), 1};
    return FORMAT(
        game,
        "\"shape\": \"cone\", \"angle\": %d, \"speed\": %s, \"velocity\": %s, \"color\": %s, "
        "\"color_over_life\": [], \"intensity\": %d",
        CONE_DEGREES, as_number(game, 2 * number_at(velocity, "w", 0) * pace),
        as_vector(game, reed_vec3_scale(data_vector(velocity), pace)), as_floats(game, channels, 4),
        BRIGHTNESS);
}

static const char *logo_fields(Game *game, Data resource, float pace) {
    Data velocity = data_member(resource, "velocity");
    return FORMAT(game,
                  "\"shape\": \"box\", \"angle\": 180, \"speed\": %s, \"velocity\": %s, \"color\": "
                  "[1, 1, 1, 1], "
                  "\"color_over_life\": [[1, 0.2, 0.2], [1, 1, 0.2], [0.2, 1, 0.2], [0.2, 1, 1], "
                  "[0.2, 0.2, 1], [1, 0.2, 1]], \"intensity\": 1",
                  as_number(game, number_at(velocity, "w", 0) * pace),
                  as_vector(game, reed_vec3(0, number_at(velocity, "z", 0) * pace, 0)));
}

static const char *common_fields(Game *game, Data resource, Data settings, float share) {
    Data life = data_member(resource, "life"), size = data_member(resource, "size");
    float pace = pace_of(settings), extra = fmaxf(number_at(life, "y", 0), 0) / pace;
    float longest = REED_CLAMP(number_at(life, "x", 0) / pace + extra, 0.001f, 600);
    float variation = fminf(extra / longest, 1);

    // Bursts come so fast that the pool is what holds them back.
    float asked = BURST_SIZE * FRAME_RATE / fmaxf(number_at(settings, "emit_gap", 10), 1);
    float rate = fminf(asked, POOL_SIZE / (longest * (1 - variation / 2)));

    ReedVec3 acceleration =
        reed_vec3_scale(data_vector(data_member(resource, "acceleration")), pace * pace);
    return FORMAT(
        game,
        "\"rate\": %s, \"life\": %s, \"life_variation\": %s, \"size\": %s, \"acceleration\": %s, "
        "\"gravity_scale\": %d, \"speed_variation\": 0.5, \"box_size\": [0, 1, 1], \"softness\": "
        "0, "
        "\"collides\": true",
        as_number(game, roundf(rate * share)), as_number(game, longest), as_number(game, variation),
        as_number(game, (number_at(size, "x", 0) + number_at(size, "y", 0)) / 2),
        as_vector(game, acceleration), settings.value != NULL);
}

void particles_convert(Game *game, Data resource, Parts *parts) {
    Data settings = open_settings(game);
    int64_t type = data_integer(data_member(resource, "emitter_type"), CONE_EMITTER);
    if (type != CONE_EMITTER && type != LOGO_EMITTER) {
        data_lose(resource, "the emitter is left out, since its emitter_type is neither 0 nor 1");
        return;
    }

    Placement place = {data_vector(data_member(resource, "local_translation")),
                       data_rotation(data_member(resource, "local_rotation")),
                       {1, 1, 1}};
    if (type == LOGO_EMITTER) {
        // The square has a corner at the emitter, and reaches along Piccolo's Y and Z.
        ReedVec3 middle = reed_quat_rotate(place.rotation, upright(reed_vec3(0, 0.5f, 0.5f)));
        place.position = reed_vec3_add(place.position, middle);
        add_logo(game, parts, place);
        LOSE(game, NULL,
             "a logo emitter's particles cannot take their colours from a picture, so it "
             "becomes that picture and a spray of changing colours");
    }

    const char *own =
        (type == LOGO_EMITTER ? logo_fields : cone_fields)(game, resource, pace_of(settings));
    part_add(parts_add(game, parts, "particles", place), "particle_emitter",
             FORMAT(game, "%s, %s", own,
                    common_fields(game, resource, settings,
                                  type == LOGO_EMITTER ? LOGO_SPRAY_SHARE : 1)));
}
