/// The city that `reed bench city` flies through, made of the town sample's models.
#pragma once

#include <reed/game.h>

typedef struct City {
    uint32_t mesh_count, light_count; ///< Set these two.
    uint32_t model_count;
    uint64_t triangle_count; ///< Of all the meshes, at full detail.
    float width;             ///< Metres.
    ReedEntity camera;
} City;

/// Fills the game's world, the same way in every run, and waits for the models.
bool city_build(City *city, ReedGame *game, ReedError *error);

/// Puts the camera on its flight: 0 is in a street at one edge, and 1 is high over the middle.
void city_fly(const City *city, ReedWorld *world, float progress);
