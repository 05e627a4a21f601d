/// The layers of a world: a plot for each entity that has the component.
#pragma once

#include "wardrobe.h"

#include <reed/collider_scatter.h>
#include <reed/map.h>
#include <reed/subsystem.h>

typedef struct Plot {
    ReedEntity entity;
    uint32_t serial; ///< As its component has it.
    ReedName path;
    ReedAsset file;
    uint32_t version; ///< Of the file, as the layer came from it.
    ReedLayer *layer; ///< Null until the file has arrived.
    Wardrobe wardrobe;
} Plot;

typedef struct Substitute {
    ReedName path;
    ReedLayer *layer;
} Substitute;

typedef struct Plots {
    ReedWorld *world;
    ReedAssets *assets;
    ReedColumn *column;
    ReedWatch *watch;

    ReedBitset present;
    ReedMap by_index;
    uint32_t last_serial;
    REED_ARRAY(Substitute) substitutes;
    bool has_started_load;

    /// For wind and shaders, which no game can read back: as of the last tick, and its length.
    double time, gusts_passed;
    float last_step;

    REED_ARRAY(Table *) lent; ///< What the last hand-over points to.
} Plots;

extern const ReedSystem plots_system;
extern const ReedScatter plots_scatter;
extern const ReedSubsystem plots_subsystem;

Plots *plots_of(const ReedWorld *world);

/// Takes in the changes to components.
void plots_sync(Plots *plots);

static inline Plot *plot_at(const Plots *plots, uint32_t index) {
    return reed_map_get_pointer(&plots->by_index, index);
}

/// Null while the file is loading, unless it `waits`.
ReedLayer *plot_layer(Plots *plots, Plot *plot, bool waits);

/// Follows reloaded assets. Returns whether any was a layer, which loses what the game did to it.
bool plots_reload(Plots *plots);

/// That of the first active entity that has any, within its limits.
ReedInstanceWind plots_wind(const Plots *plots);

void plots_take_back_lent(Plots *plots);
