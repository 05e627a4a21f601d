// A component, and a section of reed.json. Their annotations are all that it takes.
#pragma once

#include <reed/game.h>

/// Blinks its entity's light.
REED_COMPONENT(.name = "beacon")
typedef struct Beacon {
    /// The light's intensity while it is lit.
    float brightness REED_FIELD(.initial = 20, .min = 0);
    /// How many ticks into the signal it is.
    uint32_t ticks;
} Beacon;

/// What every beacon sends.
REED_SETTINGS(.name = "beacons")
typedef struct BeaconSettings {
    /// A line of # for lit and _ for dark.
    ReedName signal REED_FIELD(.initial = "plugins/Beacons/Content/sos.signal", .asset = "signal");
    /// How many ticks each of those lasts.
    uint32_t pace REED_FIELD(.initial = 10, .min = 1);
} BeaconSettings;
