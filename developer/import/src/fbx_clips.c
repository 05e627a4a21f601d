// From animation stacks to clips. A stack has layers, a layer has a curve node for each property
// that it drives, and a curve node has a curve for each number.
#include "fbx_bake.h"

#include <reed/hash.h>

#define TICKS_PER_SECOND 46186158000.0

/// Files since 2019 may use these instead, and then say so in their header.
#define NEWER_TICKS_PER_SECOND 141120000.0
#define OLDER_TICKS_DEFINITION 127

/// What a stack does to one object: a node's nine numbers, or a blend shape channel's one.
typedef struct Driven {
    bool is_set[FBX_PLACE_SIZE];
    double constants[FBX_PLACE_SIZE];
    const FbxCurve *curves[FBX_PLACE_SIZE];
} Driven;

typedef struct Stack {
    FbxScene *scene;
    double ticks_per_second;
    ReedMap driven; ///< By the object's id.
    double start, stop;
    bool has_overlaps;
} Stack;

static double ticks_per_second(FbxFile *file) {
    const FbxRecord *flags =
        fbx_child(file, fbx_child(file, &file->root, "FBXHeaderExtension"), "OtherFlags");
    FbxValue definition = fbx_value(file, fbx_child(file, flags, "TCDefinition"), 0);
    return definition.is_present && definition.number != OLDER_TICKS_DEFINITION
               ? NEWER_TICKS_PER_SECOND
               : TICKS_PER_SECOND;
}

/// Sets one of the object's numbers from the curve node's property `name`.
static void drive(Stack *stack, uint64_t object, uint32_t slot, const FbxCursor *source,
                  const char *name) {
    FbxFile *file = &stack->scene->file;
    Driven *driven = reed_map_get_pointer(&stack->driven, object);
    if (!driven && fbx_spend(file, sizeof(Driven))) {
        driven = REED_ARENA_NEW(file->draft->arena, Driven, 1);
        reed_map_set_pointer(&stack->driven, object, driven);
    }
    if (!driven || driven->is_set[slot]) {
        stack->has_overlaps = true;
        return;
    }

    double constant = NAN;
    fbx_property(file, source->object, name, &constant, 1);
    const FbxCurve *curve = NULL;
    for (FbxCursor found = fbx_children(file, source->id, "AnimationCurve", NULL);
         !curve && fbx_next(&found);) {
        curve = fbx_is(found.property, name)
                    ? fbx_read_curve(file, found.object, stack->ticks_per_second)
                    : NULL;
    }
    if (curve) {
        stack->start = fmin(stack->start, curve->keys[0].time);
        stack->stop = fmax(stack->stop, curve->keys[curve->count - 1].time);
    }

    driven->is_set[slot] = curve || !isnan(constant);
    driven->constants[slot] = constant;
    driven->curves[slot] = curve;
}

static void read_curve_node(Stack *stack, const FbxCursor *source) {
    static const char *const axes[] = {"d|X", "d|Y", "d|Z"};
    FbxFile *file = &stack->scene->file;
    for (FbxCursor node = fbx_parents(file, source->id, "Model", NULL); fbx_next(&node);) {
        for (uint32_t slot = 0; slot < FBX_PLACE_SIZE; slot++) {
            if (fbx_is(node.property, fbx_place_properties[slot / 3])) {
                drive(stack, node.id, slot, source, axes[slot % 3]);
            }
        }
    }
    for (FbxCursor channel = fbx_parents(file, source->id, "Deformer", "BlendShapeChannel");
         fbx_next(&channel);) {
        drive(stack, channel.id, 0, source, "d|DeformPercent");
    }
}

/// Copies `count` of an object's numbers, from `first`, to the track's inputs from `input`. Returns
/// whether the stack drives any.
static bool feed_track(const Stack *stack, Track *track, uint32_t input, uint64_t object,
                       uint32_t first, uint32_t count) {
    const Driven *driven = reed_map_get_pointer(&stack->driven, object);
    bool any = false;
    for (uint32_t i = 0; driven && i < count; i++) {
        if (driven->is_set[first + i]) {
            track->constants[input + i] = driven->constants[first + i];
            track->curves[input + i] = driven->curves[first + i];
            any = true;
        }
    }
    return any;
}

/// A node that turns or grows about a pivot moves as well.
static void bake_node(const Stack *stack, uint32_t index, ReedChannelPath path) {
    const FbxNode *node = &stack->scene->nodes.items[index];
    Track track = {index, path, stack->start, stack->stop};
    memcpy(track.constants, node->rest, sizeof node->rest);

    bool has_pivot =
        reed_vec3_length(node->to_scaling_pivot) + reed_vec3_length(node->scaling_pivot) > 0;
    bool takes_all = path == REED_CHANNEL_TRANSLATION && has_pivot;
    uint32_t first = path == REED_CHANNEL_TRANSLATION ? FBX_TRANSLATION
                     : path == REED_CHANNEL_ROTATION  ? FBX_ROTATION
                                                      : FBX_SCALE;
    bool is_driven =
        feed_track(stack, &track, first, node->id, first, takes_all ? FBX_PLACE_SIZE : 3);

    if (path == REED_CHANNEL_SCALE && node->ignores_parent_scale && node->parent != REED_NO_NODE) {
        const FbxNode *parent = &stack->scene->nodes.items[node->parent];
        memcpy(track.constants + FBX_PLACE_SIZE, parent->rest + FBX_SCALE, 3 * sizeof(double));
        is_driven |= feed_track(stack, &track, FBX_PLACE_SIZE, parent->id, FBX_SCALE, 3);
    }
    if (is_driven) {
        fbx_bake(stack->scene, &track);
    }
}

static void bake_stack(const Stack *stack) {
    FbxScene *scene = stack->scene;
    for (uint32_t i = 0; i < scene->nodes.count && fbx_spend(&scene->file, STEP_COST); i++) {
        for (ReedChannelPath path = 0; path < REED_CHANNEL_WEIGHT; path++) {
            bake_node(stack, i, path);
        }
    }
    for (uint32_t i = 0; i < scene->morph_ids.count && fbx_spend(&scene->file, STEP_COST); i++) {
        Track track = {i, REED_CHANNEL_WEIGHT, stack->start, stack->stop};
        if (feed_track(stack, &track, 0, scene->morph_ids.items[i], 0, 1)) {
            fbx_bake(scene, &track);
        }
    }
}

/// A stack that does not say how long it is lasts as long as its keys.
static void find_span(Stack *stack, const FbxRecord *record) {
    double start = 0;
    double stop = 0;
    fbx_property(&stack->scene->file, record, "LocalStart", &start, 1);
    fbx_property(&stack->scene->file, record, "LocalStop", &stop, 1);
    if (stop > start && isfinite(stop - start)) {
        stack->start = start / stack->ticks_per_second;
        stack->stop = stop / stack->ticks_per_second;
    } else if (stack->start > stack->stop) {
        stack->start = stack->stop = 0;
    }
}

static void add_clip(FbxScene *scene, const FbxRecord *record, const char *name) {
    FbxFile *file = &scene->file;
    Stack stack = {scene, ticks_per_second(file), .start = INFINITY, .stop = -INFINITY};
    for (FbxCursor layer =
             fbx_children(file, fbx_value(file, record, 0).id, "AnimationLayer", NULL);
         fbx_next(&layer);) {
        for (FbxCursor source = fbx_children(file, layer.id, "AnimationCurveNode", NULL);
             fbx_next(&source);) {
            read_curve_node(&stack, &source);
        }
    }
    if (stack.has_overlaps) {
        reed_cook_warn(file->draft->cook,
                       "the clip \"%s\" has layers that overlap, and only the lowest counts; bake "
                       "them when exporting",
                       name);
    }

    find_span(&stack, record);
    fbx_require(
        file,
        !file->failed &&
            (stack.stop - stack.start <= COORDINATE_LIMIT ||
             draft_fail(file->draft, "the clip \"%s\" is more than a billion seconds long", name)));
    draft_add_clip(file->draft, name, (float)(stack.stop - stack.start));
    bake_stack(&stack);
    reed_map_free(&stack.driven);
}

/// Blender calls a stack "object|action".
static const char *action_of(const char *name) {
    const char *bar = strrchr(name, '|');
    return bar && bar[1] ? bar + 1 : name;
}

static uint64_t action_key(const char *name) {
    return reed_hash_text(action_of(name), 0);
}

void fbx_add_clips(FbxScene *scene) {
    FbxFile *file = &scene->file;
    const FbxRecord *objects = fbx_child(file, &file->root, "Objects");
    REED_ARRAY(const FbxRecord *) stacks = {0};
    ReedMap uses = {0};
    for (const FbxRecord *record = objects ? objects->first_child : NULL; record;
         record = record->next) {
        if (fbx_is(record->name, "AnimationStack")) {
            uint64_t key = action_key(fbx_name(file, record));
            reed_map_set(&uses, key, reed_map_get(&uses, key) + 1);
            REED_ARRAY_PUSH(&stacks, record);
        }
    }

    for (uint32_t i = 0; i < stacks.count && !file->failed; i++) {
        const char *name = fbx_name(file, stacks.items[i]);
        add_clip(scene, stacks.items[i],
                 reed_map_get(&uses, action_key(name)) == 1 ? action_of(name) : name);
    }
    REED_ARRAY_FREE(&stacks);
    reed_map_free(&uses);
}
