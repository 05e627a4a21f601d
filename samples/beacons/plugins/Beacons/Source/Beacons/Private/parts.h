#pragma once

#include <beacon.h>
#include <reed/asset_type.h>
#include <reed/render_pass.h>

/// The blinking system's state. The world fills in the pointers.
REED_STRUCT()
typedef struct Blinking {
    ReedProject *project REED_FIELD(.wire = true);
    ReedAssets *assets REED_FIELD(.wire = true);
    ReedAsset signal REED_FIELD(.hidden = true);
} Blinking;

extern const ReedAssetType signal_type;
extern const ReedSystem blinking_system;
extern const ReedRenderPass dusk_pass;
