/// A hierarchy as the rows that the outliner shows: a document's, or a running world's.
#pragma once

#include <reed/editor.h>
#include <reed/map.h>

/// An entity of either: the id of a name, or a handle's generation over its index. Zero is none.
typedef uint64_t Node;

typedef struct OutlineRow {
    Node node;
    uint32_t depth;
    bool has_children, is_open;
    bool is_context; ///< It is shown only as an ancestor of what a search found.
} OutlineRow;

typedef struct Outline {
    const ReedDocument *document;
    ReedWorld *world; ///< Shown in place of the document, unless it is null.
    ReedMap open;     ///< The nodes whose children are shown.
    REED_ARRAY(OutlineRow) rows;

    REED_ARRAY(OutlineRow) ancestors; ///< Of the row being added, when searching.
    ReedEntityArray entities;
} Outline;

static inline Node node_of_entity(ReedEntity entity) {
    return (uint64_t)entity.generation << 32 | entity.index;
}

static inline ReedEntity entity_of_node(Node node) {
    return (ReedEntity){(uint32_t)node, (uint32_t)(node >> 32)};
}

static inline ReedName id_of_node(Node node) {
    return (ReedName){(uint32_t)node};
}

/// Refills the rows: those under open nodes or, with a search, what it finds and their ancestors.
void outline_rebuild(Outline *outline, const char *search);

/// REED_NO_INDEX when the node has no row.
uint32_t outline_find(const Outline *outline, Node node);

Node outline_parent(const Outline *outline, Node node);

/// Opens the node's ancestors. False when they all were open.
bool outline_open_to(Outline *outline, Node node);

void outline_free(Outline *outline);
