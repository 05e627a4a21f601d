#include "outline.h"

#include <reed/gui_widgets.h>
#include <reed/world_transform.h>

/// Adds the row of a node that a walk has come to, and says whether the walk goes into it.
static bool visit(Outline *outline, const char *search, OutlineRow row, ReedName name) {
    if (!*search) {
        row.is_open = row.has_children && reed_map_get(&outline->open, row.node);
        REED_ARRAY_PUSH(&outline->rows, row);
        return row.is_open;
    }

    // Ancestors wait, marked as context, until something under them is found.
    row.has_children = false;
    row.is_context = true;
    outline->ancestors.count = row.depth;
    REED_ARRAY_PUSH(&outline->ancestors, row);
    if (!reed_gui_matches(search, reed_name_text(name))) {
        return true;
    }

    uint32_t first = row.depth;
    while (first > 0 && outline->ancestors.items[first - 1].is_context) {
        first--;
    }
    for (uint32_t i = first; i <= row.depth; i++) {
        OutlineRow added = outline->ancestors.items[i];
        added.is_context = i < row.depth;
        REED_ARRAY_PUSH(&outline->rows, added);
        outline->ancestors.items[i].is_context = false;
    }
    return true;
}

static void walk_document(Outline *outline, const char *search) {
    uint32_t depth = 0;
    for (const ReedDocumentEntity *entity = reed_document_first(outline->document); entity;) {
        OutlineRow row = {entity->id.id, depth, entity->first_child != NULL};
        if (visit(outline, search, row, entity->name.id ? entity->name : entity->id) &&
            entity->first_child) {
            entity = entity->first_child;
            depth++;
            continue;
        }

        for (; entity && !entity->next_sibling; depth--) {
            entity = entity->parent;
        }
        entity = entity ? entity->next_sibling : NULL;
    }
}

static void walk_running(Outline *outline, const char *search, ReedEntity entity) {
    ReedWorld *world = outline->world;
    for (uint32_t depth = 0;;) {
        ReedEntity child = reed_entity_first_child(world, entity);
        OutlineRow row = {node_of_entity(entity), depth, !reed_entity_is_null(child)};
        if (visit(outline, search, row, reed_entity_name(world, entity)) && row.has_children) {
            entity = child;
            depth++;
            continue;
        }

        for (; depth > 0 && reed_entity_is_null(reed_entity_next_sibling(world, entity)); depth--) {
            entity = reed_entity_parent(world, entity);
        }
        if (depth == 0) {
            return;
        }
        entity = reed_entity_next_sibling(world, entity);
    }
}

/// The oldest come first, as in their scene's file, and then those of paused scenes.
static void walk_world(Outline *outline, const char *search) {
    ReedWorld *world = outline->world;
    reed_scene_find_all(world, REED_TYPE(ReedWorldTransform), &outline->entities);
    REED_BITSET_EACH(index, reed_world_entities(world)) {
        ReedEntity entity = reed_entity_at(world, index);
        if (reed_entity_is_paused(world, entity)) {
            REED_ARRAY_PUSH(&outline->entities, entity);
        }
    }

    REED_ARRAY_EACH(entity, &outline->entities) {
        if (reed_entity_is_null(reed_entity_parent(world, *entity))) {
            walk_running(outline, search, *entity);
        }
    }
}

void outline_rebuild(Outline *outline, const char *search) {
    outline->rows.count = 0;
    if (outline->world) {
        walk_world(outline, search);
    } else {
        walk_document(outline, search);
    }
}

uint32_t outline_find(const Outline *outline, Node node) {
    for (uint32_t i = 0; i < outline->rows.count && node; i++) {
        if (outline->rows.items[i].node == node) {
            return i;
        }
    }
    return REED_NO_INDEX;
}

Node outline_parent(const Outline *outline, Node node) {
    if (outline->world) {
        return node_of_entity(reed_entity_parent(outline->world, entity_of_node(node)));
    }

    const ReedDocumentEntity *entity = reed_document_entity(outline->document, id_of_node(node));
    return entity && entity->parent ? entity->parent->id.id : 0;
}

bool outline_open_to(Outline *outline, Node node) {
    bool changed = false;
    while ((node = outline_parent(outline, node))) {
        changed |= reed_map_set(&outline->open, node, true) == 0;
    }
    return changed;
}

void outline_free(Outline *outline) {
    reed_map_free(&outline->open);
    REED_ARRAY_FREE(&outline->rows);
    REED_ARRAY_FREE(&outline->ancestors);
    REED_ARRAY_FREE(&outline->entities);
}
