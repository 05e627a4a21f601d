/// Layers in a game. These functions belong to the world's thread.
///
/// Each entity has its own copy of its layer, which is part of the world's hash, and which no game
/// saves to the file. Positions are in the entity's space.
#pragma once

#include <reed/instance_layers.reflect.h>
#include <reed/layer.h>
#include <reed/reflect_function.h>
#include <reed/world.h>

/// Shows a layer of instances. A `collider` on the same entity stands at each of them.
REED_COMPONENT(.icon = REED_ICON_FOLIAGE, .icon_color = 0x86c98a)
typedef struct ReedInstanceLayer {
    /// The file that the instances come from. With none, the layer starts empty.
    ReedName layer REED_FIELD(.asset = "instances");
    /// The layer that cameras know it by.
    ReedName render_layer REED_FIELD(.initial = "default");
    uint32_t serial REED_FIELD(.hidden = true); ///< Private.
} ReedInstanceLayer;

/// The wind that sways instances. A scene without one has the defaults.
REED_COMPONENT(.icon = REED_ICON_WIND, .icon_color = 0x62b0e8)
typedef struct ReedInstanceWind {
    /// Degrees about +Y. At 0 it blows towards −Z.
    float heading REED_FIELD(.initial = -60);
    /// Multiplies each layer's `sway`.
    float strength REED_FIELD(.initial = 1, .min = 0, .max = 5);
    /// Metres a second at which gusts cross the ground.
    float speed REED_FIELD(.initial = 4, .min = 0, .max = 100);
    /// Metres from one gust to the next, at the least: they come unevenly.
    float gust_size REED_FIELD(.initial = 14, .min = 0.1, .max = 10000);
} ReedInstanceWind;

REED_ENUM()
typedef enum ReedInstanceView {
    REED_INSTANCE_VIEW_NONE,    ///< Their own colours.
    REED_INSTANCE_VIEW_CELLS,   ///< A colour for each cell.
    REED_INSTANCE_VIEW_LEVELS,  ///< From green at full detail to red, and blue where thinned.
    REED_INSTANCE_VIEW_DENSITY, ///< Blue at 0.1 a square metre, green at 3, and red at 100.
} ReedInstanceView;

/// How layers of instances are drawn.
REED_SETTINGS(.name = "instances")
typedef struct ReedInstanceSettings {
    /// Colours instances to show how they are stored or drawn.
    ReedInstanceView debug_view;
} ReedInstanceSettings;

/// The entity's own layer, to read or change; the next frame and query see the changes. It waits
/// for the file, and is empty if that cannot be read. Null when the entity has no such component.
/// Ask again after the component has changed.
REED_API ReedLayer *reed_entity_layer(ReedWorld *world, ReedEntity entity);

/// Has this world take a copy of `layer` for the file at `path`, in the entities that show it now
/// and later. An editor calls it after each change. Null goes back to the file.
REED_API void reed_world_substitute_layer(ReedWorld *world, ReedName path, const ReedLayer *layer);
