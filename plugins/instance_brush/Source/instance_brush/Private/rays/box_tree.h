/// A hierarchy of boxes, which finds the few of them that a ray passes through.
#pragma once

#include "geometry.h"

#include <reed/array.h>

typedef struct BoxItem {
    ReedBounds bounds;
    uint32_t index; ///< The caller's.
} BoxItem;

typedef struct BoxNode {
    ReedBounds bounds;
    uint32_t first; ///< Of its items or, if it has none, of its two children.
    uint32_t count;
} BoxNode;

/// Zeroed, it is empty. Push the items, then build it.
typedef struct BoxTree {
    REED_ARRAY(BoxItem) items;
    REED_ARRAY(BoxNode) nodes;
} BoxTree;

/// Shortens the probe to where it hits the item, if it does.
typedef void BoxTest(void *user, uint32_t index, Probe *probe);

void box_tree_build(BoxTree *tree);
void box_tree_cast(const BoxTree *tree, Probe *probe, BoxTest *test, void *user);
void box_tree_free(BoxTree *tree);
