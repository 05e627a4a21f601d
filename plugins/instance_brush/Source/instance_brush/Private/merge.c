// Merges layers by applying their changes to ours. Instances have no ids, so one that a side
// removed and one that it added on the same spot, seen from above, are one instance that it edited.
#include "merge.h"

#include <reed/instance_layers.reflect.h>
#include <reed/layer.h>
#include <reed/number.h>

#include <stdlib.h>

/// What one side did to the base, sorted by spot; and how far that has been merged.
typedef struct Changes {
    ReedInstanceArray removed, added;
    uint32_t next_added;
} Changes;

static int compare_spots(const ReedInstance *a, const ReedInstance *b) {
    ReedVec3 p = a->position;
    ReedVec3 q = b->position;
    return p.x != q.x ? (p.x > q.x) - (p.x < q.x) : (p.z > q.z) - (p.z < q.z);
}

static int compare_instances(const void *a, const void *b) {
    int order = compare_spots(a, b);
    return order != 0 ? order : memcmp(a, b, sizeof(ReedInstance));
}

static void sort(ReedInstanceArray *instances) {
    if (instances->count > 1) {
        qsort(instances->items, instances->count, sizeof(ReedInstance), compare_instances);
    }
}

static Changes find_changes(const ReedLayer *base, const ReedLayer *side) {
    Changes changes = {0};
    reed_layer_compare(base, side, &changes.removed, &changes.added);
    sort(&changes.removed);
    sort(&changes.added);
    return changes;
}

/// Takes out of two sorted lists what both have, and returns that.
static ReedInstanceArray take_common(ReedInstanceArray *a, ReedInstanceArray *b) {
    ReedInstanceArray common = {0};
    uint32_t a_kept = 0;
    uint32_t b_kept = 0;
    for (uint32_t i = 0, j = 0; i < a->count || j < b->count;) {
        int order = i == a->count   ? 1
                    : j == b->count ? -1
                                    : compare_instances(&a->items[i], &b->items[j]);
        if (order < 0) {
            a->items[a_kept++] = a->items[i++];
        } else if (order > 0) {
            b->items[b_kept++] = b->items[j++];
        } else {
            REED_ARRAY_PUSH(&common, a->items[i]);
            i++;
            j++;
        }
    }
    a->count = a_kept;
    b->count = b_kept;
    return common;
}

/// What a side made of `original`, or null if it erased it. The originals come in order.
static ReedInstance *find_successor(Changes *changes, const ReedInstance *original) {
    for (; changes->next_added < changes->added.count; changes->next_added++) {
        int order = compare_spots(&changes->added.items[changes->next_added], original);
        if (order >= 0) {
            return order == 0 ? &changes->added.items[changes->next_added++] : NULL;
        }
    }
    return NULL;
}

/// For an instance that neither side left alone. The outcome joins their changes.
static void merge_instance(ReedMergeJob *job, const ReedInstance *original, Changes *our_changes,
                           Changes *their_changes) {
    const ReedInstance *ours = find_successor(our_changes, original);
    ReedInstance *theirs = find_successor(their_changes, original);
    if (!ours && !theirs) {
        return;
    }

    ReedVec3 at = original->position;
    ReedText subject = {0};
    reed_text_format(&subject, "the instance at [%s, %s, %s]", reed_number_format_float(at.x).text,
                     reed_number_format_float(at.y).text, reed_number_format_float(at.z).text);

    const void *const values[] = {original, ours, theirs};
    if (ours && theirs) {
        ReedInstance merged;
        reed_merge_struct(job, subject.text, REED_TYPE(ReedInstance), values, &merged);
        *theirs = merged;
        REED_ARRAY_PUSH(&their_changes->removed, *ours);
    } else {
        reed_merge_add_conflict(
            job,
            reed_arena_format(&job->arena, "%s deleted %s, which %s edited; it is kept",
                              ours ? "they" : "we", subject.text, ours ? "we" : "they"),
            REED_TYPE(ReedInstance), values);
    }
    reed_text_free(&subject);
}

/// Leaves the result in our layer.
static bool merge_layers(ReedMergeJob *job, ReedLayer *const layers[], ReedError *error) {
    ReedLayer *layer = layers[REED_MERGE_OURS];
    const void *const all_settings[] = {reed_layer_settings(layers[REED_MERGE_BASE]),
                                        reed_layer_settings(layer),
                                        reed_layer_settings(layers[REED_MERGE_THEIRS])};
    ReedLayerSettings settings;
    reed_merge_struct(job, "the layer", REED_TYPE(ReedLayerSettings), all_settings, &settings);

    Changes ours = find_changes(layers[REED_MERGE_BASE], layer);
    Changes theirs = find_changes(layers[REED_MERGE_BASE], layers[REED_MERGE_THEIRS]);
    ReedInstanceArray agreed = take_common(&ours.added, &theirs.added);
    ReedInstanceArray contested = take_common(&ours.removed, &theirs.removed);
    REED_ARRAY_EACH(original, &contested) {
        merge_instance(job, original, &ours, &theirs);
    }

    // A cap stops painting, and takes nobody's instances away.
    ReedLayerSettings uncapped = settings;
    uncapped.cap = 0;
    reed_layer_configure(layer, &uncapped);
    reed_layer_remove(layer, theirs.removed.items, theirs.removed.count);
    bool fits = reed_layer_add(layer, theirs.added.items, theirs.added.count) == theirs.added.count;
    reed_layer_configure(layer, &settings);

    ReedInstanceArray *lists[] = {&ours.removed, &ours.added, &theirs.removed,
                                  &theirs.added, &agreed,     &contested};
    for (size_t i = 0; i < REED_COUNT(lists); i++) {
        REED_ARRAY_FREE(lists[i]);
    }
    return fits || reed_error_set(error, job->desc->path,
                                  "together the two have more instances than a layer or one of "
                                  "its cells can hold; erase some on one side");
}

static bool merge_layer_files(ReedMergeJob *job, ReedError *error) {
    ReedLayer *layers[REED_MERGE_SIDE_COUNT] = {0};
    bool is_sound = true;
    for (ReedMergeSide side = 0; side < REED_MERGE_SIDE_COUNT && is_sound; side++) {
        layers[side] = side == REED_MERGE_BASE && job->versions[side].length == 0
                           ? reed_layer_create(NULL)
                           : reed_layer_read(job->versions[side], job->names[side], error);
        is_sound = layers[side] != NULL;
    }

    is_sound = is_sound && merge_layers(job, layers, error);
    if (is_sound) {
        reed_layer_write(layers[REED_MERGE_OURS], &job->merged);
    }
    for (ReedMergeSide side = 0; side < REED_MERGE_SIDE_COUNT; side++) {
        reed_layer_destroy(layers[side]);
    }
    return is_sound;
}

static bool is_layer(ReedString bytes) {
    size_t length = strlen(REED_LAYER_MAGIC);
    return bytes.length >= length && memcmp(bytes.text, REED_LAYER_MAGIC, length) == 0;
}

const ReedFileMerger layer_merger = {{REED_LAYER_SUFFIX}, true, is_layer, merge_layer_files};
