/// The brush's state in an editor, and what its files share.
#pragma once

#include "rays/surfaces.h"

#include <reed/brush_extension.h>
#include <reed/file_checker.h>
#include <reed/json_reader.h>

#define LAYER_FOLDER "assets"
#define MODIFIER_LIMIT 256

typedef struct Picture {
    ReedName path;
    ReedAsset asset;
} Picture;

/// A layer's document, as the preview was last given it.
typedef struct ShownLayer {
    ReedName path;
    uint64_t revision;
} ShownLayer;

typedef REED_ARRAY(ShownLayer) ShownLayers;

typedef struct Brush {
    ReedEditor *editor;
    ReedBrushSettings settings;
    Surfaces surfaces;
    REED_ARRAY(Picture) pictures;
    ShownLayers shown, spare_shown;

    struct Tool *tool;
    struct LuaCall *lua_call; ///< While a modifier in Lua runs.
} Brush;

Brush *brush_of(ReedEditor *editor);

/// Lets go of the models and pictures that were kept for the next stroke.
void brush_rest(Brush *brush);

// settings.c

ReedBrushSettings settings_default(void);

/// Reads JSON over `value`, which is unspecified after a failure.
bool settings_read_struct(const char *json, const ReedType *type, void *value, ReedError *error);

/// Reads an object over `settings`, and reports what is wrong with it to the reader.
void settings_read(ReedJsonReader *reader, const ReedHost *host, ReedBrushSettings *settings);

// profiles.c

extern const ReedFileChecker profile_checker;

/// Both take a project-relative path. Loading changes nothing when it fails.
bool settings_load(Brush *brush, const char *path, ReedError *error);
bool settings_save(const Brush *brush, const char *path, ReedError *error);

/// `folder/NAME` with the suffix, unless the name leads elsewhere or no file could have it.
bool path_for_name(const char *folder, const char *name, const char *suffix, ReedName *path,
                   ReedError *error);

// layers.c

/// A layer as the scene on show places it.
typedef struct Placement {
    ReedName id, name; ///< Of its entity.
    ReedName path;
} Placement;

typedef REED_ARRAY(Placement) Placements;

/// A placed layer that is open for editing. Valid until the editor next looks at its files.
typedef struct OpenLayer {
    Placement placement;
    ReedDocument *document;
    ReedAffine to_world, to_layer;
    ReedQuat rotation; ///< Of `to_world`, as is the scale.
    ReedVec3 scale;
} OpenLayer;

extern const ReedDocumentType layer_document_type;

/// Refills `placements`, in the order of their names.
void layers_list(ReedEditor *editor, Placements *placements);
/// `name` is any that <reed/brush.h> lets a layer go by.
bool layer_find_placement(ReedEditor *editor, const char *name, Placement *found, ReedError *error);
/// Null on failure.
ReedDocument *layer_open_document(ReedEditor *editor, ReedName path, ReedError *error);
bool layer_open(ReedEditor *editor, const char *name, OpenLayer *layer, ReedError *error);

/// Gives the preview the layers that have changed since the last call.
void layers_show(Brush *brush);

static inline const ReedLayer *layer_contents(const OpenLayer *layer) {
    return reed_document_info(layer->document).custom;
}

/// `added`, unless it is null, gets how many instances the layer took.
bool layer_edit(const OpenLayer *layer, const char *step, const ReedLayerEdit *edit,
                uint32_t *added, ReedError *error);

/// Appends, in the layer's space, at least the instances that are in a box of the world.
void layer_find(const OpenLayer *layer, ReedBounds region, ReedInstanceArray *found);
void layer_find_all(const OpenLayer *layer, ReedInstanceArray *found);

ReedInstance layer_to_world(const OpenLayer *layer, ReedInstance instance);
ReedInstance layer_from_world(const OpenLayer *layer, ReedInstance instance);

// layer_commands.c

bool layer_configure(ReedEditor *editor, const OpenLayer *layer, const ReedLayerSettings *settings,
                     ReedError *error);

/// The entity that shows a layer's file, which is made if the scene has none. Null on failure.
ReedName layer_place(ReedEditor *editor, ReedName name, ReedName path, ReedName parent,
                     ReedError *error);

/// What a layer of this model is called unless it is given a name.
ReedName layer_name_for(ReedName model);

// pictures.c

/// Waits for an image, which lasts until brush_rest. Null on failure.
const ReedTextureData *picture_load(Brush *brush, ReedName path, ReedError *error);

/// Brightness times opacity, at a place from (-1, -1) at the top left to (1, 1); zero outside.
float picture_sample(const ReedTextureData *picture, ReedVec2 place);

// shapes.c

/// One of the two is set.
typedef struct Shape {
    const ReedBrushShape *type;
    const ReedTextureData *mask;
} Shape;

/// The brush laid on a surface: its shape, drawn out along the normal to both sides.
typedef struct Footprint {
    Shape shape;
    ReedVec3 center, normal;
    ReedVec3 across, along; ///< Of length one, as the normal is.
    float radius, height;
} Footprint;

#define IMAGE_SHAPE "image"

void shapes_provide(ReedHost *host);

/// Whether there is a shape of that name; `type` is null for the image.
bool shape_find(const ReedHost *host, ReedName name, const ReedBrushShape **type, ReedError *error);
bool shape_choose(Brush *brush, Shape *shape, ReedError *error);
float shape_cover(Shape shape, ReedVec2 place);

Footprint footprint_at(const ReedBrushSettings *settings, Shape shape, ReedVec3 center,
                       ReedVec3 normal);
ReedVec3 footprint_point(const Footprint *footprint, ReedVec2 place);

/// The ray that looks for the surface at a place in the shape.
Probe footprint_probe(const Footprint *footprint, ReedVec2 place);
bool footprint_contains(const Footprint *footprint, ReedVec3 point);
ReedBounds footprint_bounds(const Footprint *footprint);

// noise.c

/// Smooth, from -1 to 1, with its extremes a unit apart.
float noise_at(ReedVec3 point, uint64_t seed);

// modifiers.c, spacing.c and lua_modifier.c

extern const ReedBrushModifierType yaw_modifier, align_modifier, spacing_modifier, lua_modifier;

void modifiers_provide(ReedHost *host);

/// Null when no modifier is of that kind.
const ReedBrushModifierType *modifier_type(const ReedHost *host, ReedName kind, ReedError *error);
ReedBrushModifier modifier_default(const ReedBrushModifierType *type);
bool modifier_uses(const ReedBrushModifierType *type, const char *field);

// stroke.c, dab.c and fill.c

typedef enum Action {
    ACTION_PAINT,
    ACTION_ERASE,
    ACTION_FILL,
    ACTION_RECOLOR,
    ACTION_RESCALE,
    ACTION_DROP,
    ACTION_COUNT,
} Action;

extern const char *const action_titles[ACTION_COUNT];

static inline bool action_adds(Action action) {
    return action == ACTION_PAINT || action == ACTION_FILL;
}

/// One undo step in the making.
typedef struct Stroke {
    Brush *brush;
    Action action;
    OpenLayer layer;
    Shape shape;
    uint64_t seed;

    // For modifiers in Lua, once one has run.
    ReedScript *script;
    ReedScriptLibrary script_library;
    ReedFunctionList script_functions;

    uint32_t dab_count;
    ReedVec3 last_point;
    uint32_t changed; ///< Instances so far.

    // What became of the instances that it tried to place.
    uint32_t ray_count, hit_count, kept_count;
    Probe last_miss;
    bool met_area_cap;
    const char *strictest; ///< The title of the last modifier that left none.

    ReedBrushCandidates candidates;
    ReedInstanceArray found, made;
} Stroke;

/// After true, stroke_end must follow.
bool stroke_begin(Stroke *stroke, Brush *brush, const char *layer, Action action, ReedError *error);

/// Keeps what it did, or takes that back.
void stroke_end(Stroke *stroke, bool is_kept);

/// Metres from one dab to the next.
float stroke_spacing(const ReedBrushSettings *settings);

/// Dabs on the way from the last dab to `point`, and there.
bool stroke_to(Stroke *stroke, ReedVec3 point, ReedError *error);

/// Fails if going on through all the points would take too many dabs.
bool stroke_check_path(const Stroke *stroke, const ReedVec3 *points, uint32_t count,
                       ReedError *error);

/// Whether a stroke that should add instances has added none; `reason` then says why.
bool stroke_explain(const Stroke *stroke, ReedError *reason);

/// Dabs on the surface at or near a point.
bool stroke_dab(Stroke *stroke, ReedVec3 point, ReedError *error);

/// Casts a ray, and makes a candidate of a hit on `target` or its descendants, or on anything if
/// that is null.
void stroke_try(Stroke *stroke, Probe probe, ReedEntity target);

/// Sends the candidates through the modifiers, and adds up to `room` of them to the layer.
bool stroke_plant(Stroke *stroke, uint32_t room, ReedError *error);

/// Refills `found` with the instances inside the footprint, in the layer's space.
void footprint_find(const Footprint *footprint, const OpenLayer *layer, ReedInstanceArray *found);

/// Drops the instances in `found`.
bool stroke_drop_found(Stroke *stroke, ReedError *error);

bool stroke_fill(Stroke *stroke, ReedName id, ReedError *error);

/// Runs the chain over the candidates: all of it when adding, and else those that restyle.
bool modifiers_run(Stroke *stroke, ReedError *error);
