/// A layer: many instances of one model, as a file `NAME.instances` holds them. It needs no world
/// and no GPU. One thread at a time, but copies of a layer may be on different threads.
///
/// A layer rounds what it is given: see reed_instance_round. Instances have no ids. One is known by
/// its values, and a layer's order depends only on what it holds.
#pragma once

#include <reed/array.h>
#include <reed/reflect.h>
#include <reed/text.h>

#define REED_LAYER_SUFFIX ".instances"
#define REED_LAYER_FORMAT 1

/// What a file starts with.
#define REED_LAYER_MAGIC "REEDINST"

/// Instances are stored, uploaded and culled in cubes of this many metres.
#define REED_LAYER_CELL_SIZE 16

/// The most instances in a layer and in one cell, and the most metres from its origin on any axis.
#define REED_LAYER_INSTANCE_LIMIT 250000000
#define REED_LAYER_CELL_LIMIT 1000000
#define REED_LAYER_REACH 1000000.0f

/// One appearance of a layer's model.
REED_STRUCT()
typedef struct ReedInstance {
    /// Where the model's origin is, in the space of the layer's entity.
    ReedVec3 position;
    /// How it is turned.
    ReedQuat rotation;
    /// Along the model's own axes, each from 1/256 to 253.
    ReedVec3 scale REED_FIELD(.initial = {1, 1, 1});
    /// Multiplies the model's base colours. Each channel is from 0 to 1.
    ReedColor color;
    /// Three numbers for the shader of the layer's material and for scripts, which are kept
    /// exactly.
    ReedVec3 custom;
} ReedInstance;

typedef REED_ARRAY(ReedInstance) ReedInstanceArray;

/// What all of a layer's instances share.
REED_STRUCT()
typedef struct ReedLayerSettings {
    /// What each instance shows, with all of its meshes.
    ReedName model REED_FIELD(.asset = "model");
    /// Takes the place of the model's own materials.
    ReedName material REED_FIELD(.asset = "material");
    /// No instance is added past this many. 0 is no cap.
    uint32_t cap;
    /// Whether the instances cast shadows.
    bool shadows REED_FIELD(.initial = true);
    /// How far a gust bends the top of an instance, as a share of its height: 0.2 suits grass, and
    /// 0.02 trees.
    float sway REED_FIELD(.min = 0, .max = 1);
    /// Crowded instances are thinned once they are fewer pixels across than this. 0 is never.
    float thinning REED_FIELD(.initial = 16, .min = 0, .max = 256);
    /// Metres from the camera by which instances have shrunk away. 0 is as far as it sees.
    float draw_distance REED_FIELD(.min = 0, .max = 1000000);
} ReedLayerSettings;

typedef struct ReedLayer ReedLayer;

/// Upright, white and of scale one.
static inline ReedInstance reed_instance_at(ReedVec3 position) {
    return (ReedInstance){position, REED_QUAT_IDENTITY, {1, 1, 1}, {1, 1, 1, 1}, {0, 0, 0}};
}

/// The instance as a layer gives it back: its position within 1 mm on each axis, its rotation
/// within 0.8°, its scale within 0.6%, and its colour in eight bits a channel. Rounding again
/// changes nothing. False when a number is not finite, or the position is out of reach.
REED_API bool reed_instance_round(ReedInstance *instance);

/// An empty layer. Null `settings` selects the defaults.
REED_API ReedLayer *reed_layer_create(const ReedLayerSettings *settings);

/// Takes the same short time for any size: the two share their cells until one changes.
REED_API ReedLayer *reed_layer_copy(const ReedLayer *layer);

/// Accepts null.
REED_API void reed_layer_destroy(ReedLayer *layer);

/// Reads a file's bytes. Null, with an error that names `path`, when they are cut short, damaged or
/// of a later format.
REED_API ReedLayer *reed_layer_read(ReedString bytes, const char *path, ReedError *error);

/// Appends a file's bytes. Layers that hold the same give the same bytes.
REED_API void reed_layer_write(const ReedLayer *layer, ReedText *bytes);

/// Writes a file atomically. It refuses to replace one that is not a sound layer.
REED_API bool reed_layer_save(const ReedLayer *layer, const char *file, ReedError *error);

/// They belong to the layer, and change with it.
REED_API const ReedLayerSettings *reed_layer_settings(const ReedLayer *layer);

/// A lower cap removes nothing.
REED_API void reed_layer_configure(ReedLayer *layer, const ReedLayerSettings *settings);

/// Of instances.
REED_API uint32_t reed_layer_count(const ReedLayer *layer);

/// How many more instances its cap lets it take.
REED_API uint32_t reed_layer_room(const ReedLayer *layer);

/// Around the instances' positions; empty when there are none.
REED_API ReedBounds reed_layer_bounds(const ReedLayer *layer);

/// Of its settings and instances. It is the same in every process.
REED_API uint64_t reed_layer_hash(const ReedLayer *layer);

/// Appends the instances whose positions are in `region` or on its faces. It may be infinite.
REED_API void reed_layer_find(const ReedLayer *layer, ReedBounds region, ReedInstanceArray *found);

/// Appends the instances that only `before` has, and those that only `after` has. It costs only
/// the cells that differ.
REED_API void reed_layer_compare(const ReedLayer *before, const ReedLayer *after,
                                 ReedInstanceArray *removed, ReedInstanceArray *added);

/// Adds instances from the first on, until the layer is full, and returns how many. It passes over
/// those that reed_instance_round refuses, and those whose cell is full.
REED_API uint32_t reed_layer_add(ReedLayer *layer, const ReedInstance *instances, uint32_t count);

/// Removes one equal instance for each of these that has one, and returns how many.
REED_API uint32_t reed_layer_remove(ReedLayer *layer, const ReedInstance *instances,
                                    uint32_t count);

/// An edit that can be taken back. To change instances, remove them and add what they become.
typedef struct ReedLayerEdit {
    const ReedInstance *removed; ///< As reed_layer_find gave them.
    uint32_t removed_count;
    const ReedInstance *added; ///< Those that reed_layer_add would pass over are left out.
    uint32_t added_count;
    const ReedLayerSettings *settings; ///< Null keeps them.
} ReedLayerEdit;

/// Appends to `change` the bytes that make this edit to the layer as it now is, for a history or a
/// journal, and leaves the layer alone. Returns how many instances the change adds.
REED_API uint32_t reed_layer_record(const ReedLayer *layer, const ReedLayerEdit *edit,
                                    ReedText *change);

/// Makes a recorded change, or takes it back, at the cost of the cells that it touches. False, with
/// nothing changed, when the bytes are damaged or the layer lacks what they remove.
REED_API bool reed_layer_apply(ReedLayer *layer, ReedString change, bool is_undo, ReedError *error);
