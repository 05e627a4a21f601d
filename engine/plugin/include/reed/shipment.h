/// What `reed export` decided about a game's plugins and modules. A shipped game loads by it, and
/// has no descriptors or build files.
#pragma once

#include <reed/plugin.h>
#include <reed/plugin.reflect.h>

/// Where it lies in the pack, as JSON.
#define REED_SHIPMENT_FILE ".reed/shipment.json"

/// Where a game's libraries lie, beside its pack.
#define REED_SHIPPED_LIBRARY_FOLDER "lib"

/// A Runtime module of a plugin or of the project.
REED_STRUCT()
typedef struct ReedShippedModule {
    ReedName name;
    /// As a descriptor spells it.
    ReedName phase;
    /// The shipped modules that start before it.
    ReedList dependencies REED_FIELD(.of = ReedName);
} ReedShippedModule;

/// Each list is in the order of loading.
REED_STRUCT()
typedef struct ReedShipment {
    /// The version of Reed that exported it, which alone plays it.
    ReedName engine_version;
    /// The game's name, and that of its program's file.
    ReedName name, program;
    ReedList modules REED_FIELD(.of = ReedShippedModule);
    /// The project paths of plugins' folders.
    ReedList mounts REED_FIELD(.of = ReedName);
    /// Sections of reed.json that may belong to code that was left out.
    ReedList excused_sections REED_FIELD(.of = ReedName);
} ReedShipment;

/// Whether `folder` holds a pack, and is not a project.
REED_API bool reed_shipment_is_in(const char *folder);

/// Reads that of the game in `folder`, whichever version of Reed exported it.
REED_API bool reed_shipment_read(const char *folder, ReedShipment *shipment, ReedError *error);

/// As reed_plugins_open_project, for the game in `folder`. Null if any module cannot be loaded.
REED_API ReedProject *reed_shipment_open(ReedHost *host, const char *folder,
                                         ReedProblems *problems);
