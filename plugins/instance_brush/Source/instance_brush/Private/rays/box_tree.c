#include "box_tree.h"

enum {
    LEAF_SIZE = 4,

    /// Below this depth nodes are halved by count, which ends within 32 more.
    UNEVEN_DEPTH_LIMIT = 40,
    STACK_SIZE = UNEVEN_DEPTH_LIMIT + 34,
};

/// A ray along a face of a box, or through a flat one, must count as meeting it.
#define SLACK 1e-5f

static float part(ReedVec3 vector, int axis) {
    return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

/// Moves the items on the low side of their centres' longest extent to the front, and counts them.
static uint32_t partition(BoxItem *items, uint32_t count) {
    ReedBounds centers = REED_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        centers = reed_bounds_include(centers, reed_bounds_center(items[i].bounds));
    }

    ReedVec3 extent = reed_vec3_subtract(centers.max, centers.min);
    int axis = extent.x >= fmaxf(extent.y, extent.z) ? 0 : extent.y >= extent.z ? 1 : 2;
    float middle = part(reed_bounds_center(centers), axis);

    uint32_t low = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (part(reed_bounds_center(items[i].bounds), axis) < middle) {
            BoxItem item = items[i];
            items[i] = items[low];
            items[low++] = item;
        }
    }
    return low;
}

static void build(BoxTree *tree, uint32_t node, uint32_t first, uint32_t count, uint32_t depth) {
    BoxItem *items = tree->items.items + first;
    ReedBounds bounds = REED_BOUNDS_EMPTY;
    if (count <= LEAF_SIZE) {
        for (uint32_t i = 0; i < count; i++) {
            bounds = reed_bounds_join(bounds, items[i].bounds);
        }
        float reach = fmaxf(reed_vec3_length(bounds.min), reed_vec3_length(bounds.max));
        tree->nodes.items[node] = (BoxNode){reed_bounds_grow(bounds, reach * SLACK), first, count};
        return;
    }

    uint32_t low = depth < UNEVEN_DEPTH_LIMIT ? partition(items, count) : 0;
    low = low > 0 && low < count ? low : count / 2;

    uint32_t children = tree->nodes.count;
    REED_ARRAY_EXTEND(&tree->nodes, children + 2);
    build(tree, children, first, low, depth + 1);
    build(tree, children + 1, first + low, count - low, depth + 1);

    BoxNode *nodes = tree->nodes.items;
    nodes[node] =
        (BoxNode){reed_bounds_join(nodes[children].bounds, nodes[children + 1].bounds), children};
}

void box_tree_build(BoxTree *tree) {
    tree->nodes.count = 0;
    if (tree->items.count > 0) {
        REED_ARRAY_EXTEND(&tree->nodes, 1);
        build(tree, 0, 0, tree->items.count, 0);
    }
}

static bool meets(const Probe *probe, ReedVec3 inverse, ReedBounds bounds) {
    ReedVec3 a = reed_vec3_multiply(reed_vec3_subtract(bounds.min, probe->origin), inverse);
    ReedVec3 b = reed_vec3_multiply(reed_vec3_subtract(bounds.max, probe->origin), inverse);
    float enter = 0;
    float leave = probe->length;
    for (int axis = 0; axis < 3; axis++) {
        float near = REED_MIN(part(a, axis), part(b, axis));
        float far = REED_MAX(part(a, axis), part(b, axis));
        enter = near > enter ? near : enter;
        leave = far < leave ? far : leave;
    }
    return enter <= leave * (1 + SLACK);
}

void box_tree_cast(const BoxTree *tree, Probe *probe, BoxTest *test, void *user) {
    ReedVec3 inverse = {1 / probe->direction.x, 1 / probe->direction.y, 1 / probe->direction.z};
    uint32_t stack[STACK_SIZE] = {0};
    for (uint32_t depth = tree->nodes.count > 0; depth > 0;) {
        const BoxNode *node = &tree->nodes.items[stack[--depth]];
        if (!meets(probe, inverse, node->bounds)) {
            continue;
        }

        for (uint32_t i = 0; i < node->count; i++) {
            test(user, tree->items.items[node->first + i].index, probe);
        }
        if (node->count == 0) {
            stack[depth++] = node->first;
            stack[depth++] = node->first + 1;
        }
    }
}

void box_tree_free(BoxTree *tree) {
    REED_ARRAY_FREE(&tree->items);
    REED_ARRAY_FREE(&tree->nodes);
}
