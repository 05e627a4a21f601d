#include "daylight.h"

#define MOON_COLOR reed_vec3(0.55f, 0.72f, 1)
#define CLOUD_SHADE reed_vec3(0.55f, 0.78f, 0.88f) ///< Of clouds that only the sky lights.

/// Degrees at which the sun's light has gone, and the moon's starts.
#define SUN_GONE (-1.5f)

/// Factors of the colours that the scene gives for the day. The glow is a factor of its horizon's
/// brightness.
typedef struct Hour {
    float degrees; ///< Of the sun above the horizon.
    ReedVec3 zenith, horizon, glow, sun;
    float night;
} Hour;

// clang-format off
static const Hour hours[] = {
    //         zenith                    horizon                   glow                     sun
    {20,       {1, 1, 1},                {1, 1, 1},                {0, 0, 0},               {1, 1, 1}},
    {10,       {0.9f, 0.88f, 0.86f},     {1, 0.9f, 0.78f},         {0.35f, 0.17f, 0.02f},   {1, 0.84f, 0.64f}},
    {4,        {0.76f, 0.7f, 0.7f},      {0.85f, 0.68f, 0.62f},    {0.95f, 0.36f, 0.04f},   {1, 0.62f, 0.32f}},
    {0.5f,     {0.6f, 0.5f, 0.54f},      {0.64f, 0.46f, 0.49f},    {1.25f, 0.32f, 0.03f},   {0.85f, 0.33f, 0.1f}},
    {SUN_GONE, {0.46f, 0.38f, 0.44f},    {0.45f, 0.33f, 0.4f},     {1.05f, 0.22f, 0.025f},  {0, 0, 0}},
    {-5,       {0.26f, 0.22f, 0.28f},    {0.2f, 0.18f, 0.26f},     {0.42f, 0.08f, 0.025f},  {0, 0, 0}, 0.25f},
    {-9,       {0.16f, 0.13f, 0.15f},    {0.09f, 0.105f, 0.16f},   {0.07f, 0.016f, 0.015f}, {0, 0, 0}, 0.75f},
    {-14,      {0.13f, 0.095f, 0.095f},  {0.065f, 0.08f, 0.12f},   {0, 0, 0},               {0, 0, 0}, 1},
};
// clang-format on

static Hour hour_at(float degrees) {
    size_t next = 1;
    while (next + 1 < REED_COUNT(hours) && hours[next].degrees > degrees) {
        next++;
    }

    const Hour *a = &hours[next - 1];
    const Hour *b = &hours[next];
    float t = REED_CLAMP((a->degrees - degrees) / (a->degrees - b->degrees), 0, 1);
    return (Hour){degrees,
                  reed_vec3_lerp(a->zenith, b->zenith, t),
                  reed_vec3_lerp(a->horizon, b->horizon, t),
                  reed_vec3_lerp(a->glow, b->glow, t),
                  reed_vec3_lerp(a->sun, b->sun, t),
                  reed_lerp(a->night, b->night, t)};
}

static float largest(ReedVec3 color) {
    return fmaxf(color.x, fmaxf(color.y, color.z));
}

Daylight daylight_at(const ReedRenderSky *look, const ReedLightChange *sun) {
    bool follows = sun && look->follows_sun && look->intensity > 0;
    Hour hour = hour_at(follows ? reed_degrees(asinf(REED_CLAMP(-sun->direction.y, -1, 1))) : 90);
    float brightness = largest(look->horizon);
    ReedVec3 overall = reed_vec3_lerp(hour.zenith, hour.horizon, 0.4f);

    Daylight day = {
        .zenith = reed_vec3_multiply(look->zenith, hour.zenith),
        .horizon = reed_vec3_multiply(look->horizon, hour.horizon),
        .ground = reed_vec3_multiply(look->ground, overall),
        .glow = reed_vec3_scale(hour.glow, brightness),
        .cloud_light = reed_vec3_scale(
            reed_vec3_multiply(overall,
                               reed_vec3_lerp(reed_vec3(1, 1, 1), CLOUD_SHADE, 1 - hour.sun.z)),
            0.8f * brightness),
        .stars = look->stars * hour.night * hour.night,
        .moon = look->moonlight > 0 ? hour.night : 0,
    };
    if (!sun) {
        return day;
    }

    day.light = *sun;
    day.light.color = day.sun_color = reed_vec3_multiply(sun->color, hour.sun);
    day.cloud_light = reed_vec3_add_scaled(day.cloud_light, day.sun_color, 0.2f * hour.sun.z);
    if (hour.degrees < SUN_GONE) {
        day.light.direction = reed_vec3_scale(sun->direction, -1);
        day.light.color =
            reed_vec3_scale(MOON_COLOR, largest(sun->color) * look->moonlight * hour.night);
    }
    return day;
}
