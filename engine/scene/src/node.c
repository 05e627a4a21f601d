// The hierarchy, and what is handed down it.
#include "scenes.h"

#include <reed/world_transform.h>

static const ReedType *const node_types[REED_TYPE_SET_LIMIT] = {
    REED_TYPE(ReedNode), REED_TYPE(ReedLinks), REED_TYPE(ReedTransform),
    REED_TYPE(ReedWorldTransform)};

ReedArchetype *node_archetype(ReedWorld *world) {
    return reed_archetype_create(world, node_types);
}

void node_attach(Scenes *scenes, uint32_t child, uint32_t parent) {
    uint32_t first = links_at(scenes, parent)->first_child;
    ReedLinks *own = write_links(scenes, child);
    own->parent = parent;

    if (first == REED_NO_INDEX) {
        write_links(scenes, parent)->first_child = child;
        own->previous = child;
    } else {
        own->previous = links_at(scenes, first)->previous;
        write_links(scenes, own->previous)->next = child;
        write_links(scenes, first)->previous = child;
    }
}

static void detach(Scenes *scenes, uint32_t child) {
    ReedLinks own = *links_at(scenes, child);
    if (own.parent == REED_NO_INDEX) {
        return;
    }

    uint32_t first = links_at(scenes, own.parent)->first_child;
    write_links(scenes, own.next != REED_NO_INDEX ? own.next : first)->previous = own.previous;
    if (first == child) {
        write_links(scenes, own.parent)->first_child = own.next;
    } else {
        write_links(scenes, own.previous)->next = own.next;
    }
    *write_links(scenes, child) =
        (ReedLinks){REED_NO_INDEX, own.first_child, REED_NO_INDEX, REED_NO_INDEX};
}

/// Returns whether anything changed that the node's children inherit.
static bool inherit(Scenes *scenes, uint32_t index, uint32_t scene) {
    ReedWorld *world = scenes->world;
    ReedEntity entity = reed_entity_at(world, index);
    const ReedNode *node = node_at(scenes, index);
    uint32_t parent = links_at(scenes, index)->parent;

    bool is_active = node->active;
    if (parent != REED_NO_INDEX) {
        scene = node_at(scenes, parent)->scene;
        is_active &= reed_entity_is_active(world, reed_entity_at(world, parent));
    }
    if (node->scene == scene && reed_entity_is_active(world, entity) == is_active) {
        return false;
    }

    write_node(scenes, index)->scene = scene;
    reed_entity_set_suspended(world, entity, !is_active);
    reed_entity_set_paused(world, entity, stack_pauses(scenes, scene));
    return true;
}

void node_refresh(Scenes *scenes, uint32_t root, uint32_t scene) {
    for (uint32_t index = root; index != REED_NO_INDEX;) {
        index = next_in_subtree(links_at(scenes, 0), root, index, inherit(scenes, index, scene));
    }
}

void nodes_update_pauses(Scenes *scenes) {
    REED_BITSET_EACH(index, &scenes->nodes->present) {
        reed_entity_set_paused(scenes->world, reed_entity_at(scenes->world, index),
                               stack_pauses(scenes, node_at(scenes, index)->scene));
    }
}

/// Makes a node of a living entity that is none, under `parent` or REED_NO_INDEX.
static void make_node(Scenes *scenes, ReedEntity entity, uint32_t parent) {
    reed_column_add(scenes->links, entity);
    reed_column_add(scenes->transforms, entity);
    reed_column_add(scenes->world_transforms, entity);
    ReedNode *node = reed_column_add(scenes->nodes, entity);
    node->order = scenes->next_order++;

    if (parent != REED_NO_INDEX) {
        node_attach(scenes, entity.index, parent);
    }
    node_refresh(scenes, entity.index, parent != REED_NO_INDEX ? KEPT : stack_current(scenes));
}

ReedNode *node_adopt(Scenes *scenes, ReedEntity entity) {
    if (!reed_entity_is_alive(scenes->world, entity)) {
        return NULL;
    }
    if (!reed_column_has(scenes->nodes, entity)) {
        make_node(scenes, entity, REED_NO_INDEX);
    }
    return write_node(scenes, entity.index);
}

ReedEntity reed_scene_create_entity(ReedWorld *world, const ReedEntityDesc *desc) {
    Scenes *scenes = scenes_of(world);
    bool has_parent = !reed_entity_is_null(desc->parent);
    if (has_parent && !node_adopt(scenes, desc->parent)) {
        return REED_NO_ENTITY;
    }

    ReedEntity entity =
        reed_entity_create_from(desc->archetype ? desc->archetype : scenes->archetype);
    if (reed_entity_is_null(entity)) {
        return entity;
    }

    make_node(scenes, entity, has_parent ? desc->parent.index : REED_NO_INDEX);
    write_node(scenes, entity.index)->name =
        reed_world_changing_name(world, reed_string(desc->name ? desc->name : ""));
    write_node(scenes, entity.index)->id = reed_name(desc->id ? desc->id : "");
    find_indexes_add(scenes, entity.index);
    return entity;
}

static void destroy_descendants(void *user, ReedEntity entity) {
    Scenes *scenes = user;
    if (scenes->is_destroying || !reed_column_has(scenes->links, entity)) {
        return;
    }

    scenes->is_destroying = true;
    const ReedLinks *links = links_at(scenes, 0);
    for (uint32_t index = links[entity.index].first_child; index != REED_NO_INDEX;) {
        ReedEntity descendant = reed_entity_at(scenes->world, index);
        bool was_alive = reed_entity_is_alive(scenes->world, descendant);
        reed_entity_destroy(scenes->world, descendant);
        index = next_in_subtree(links, entity.index, index, was_alive);
    }
    scenes->is_destroying = false;
}

/// Links stay until now so that `on_destroy` still finds an entity's parent.
static void release_nodes(void *user, const ReedBitset *dying) {
    Scenes *scenes = user;
    REED_BITSET_EACH(index, dying) {
        if (!reed_bitset_has(&scenes->nodes->present, index)) {
            continue;
        }

        find_indexes_remove(scenes, index);
        if (!reed_bitset_has(dying, links_at(scenes, index)->parent)) {
            detach(scenes, index);
        }
    }
}

void nodes_initialize(Scenes *scenes) {
    scenes->archetype = node_archetype(scenes->world);
    reed_world_add_hooks(scenes->world,
                         &(ReedEntityHooks){scenes, destroy_descendants, release_nodes});
}

ReedName reed_entity_name(ReedWorld *world, ReedEntity entity) {
    return reed_name_intern(reed_name_string(reed_entity_peek_name(world, entity)));
}

ReedName reed_entity_peek_name(ReedWorld *world, ReedEntity entity) {
    const ReedNode *node = REED_GET(world, entity, ReedNode);
    return node ? node->name : (ReedName){0};
}

void reed_entity_set_name(ReedWorld *world, ReedEntity entity, ReedName name) {
    Scenes *scenes = scenes_of(world);
    ReedNode *node = node_adopt(scenes, entity);
    if (node) {
        find_indexes_remove(scenes, entity.index);
        node->name = name;
        find_indexes_add(scenes, entity.index);
    }
}

ReedName reed_entity_id(ReedWorld *world, ReedEntity entity) {
    const ReedNode *node = REED_GET(world, entity, ReedNode);
    return node ? node->id : (ReedName){0};
}

ReedScene reed_entity_scene(ReedWorld *world, ReedEntity entity) {
    const ReedNode *node = REED_GET(world, entity, ReedNode);
    return (ReedScene){node ? node->scene : KEPT};
}

ReedEntity reed_entity_parent(ReedWorld *world, ReedEntity entity) {
    const ReedLinks *links = REED_GET(world, entity, ReedLinks);
    return links ? reed_entity_at(world, links->parent) : REED_NO_ENTITY;
}

static ReedEntity first_living_sibling(ReedWorld *world, uint32_t index) {
    const Scenes *scenes = scenes_of(world);
    while (index != REED_NO_INDEX && !reed_bitset_has(reed_world_entities(world), index)) {
        index = links_at(scenes, index)->next;
    }
    return reed_entity_at(world, index);
}

ReedEntity reed_entity_first_child(ReedWorld *world, ReedEntity entity) {
    const ReedLinks *links = REED_GET(world, entity, ReedLinks);
    return links ? first_living_sibling(world, links->first_child) : REED_NO_ENTITY;
}

ReedEntity reed_entity_next_sibling(ReedWorld *world, ReedEntity entity) {
    const ReedLinks *links = REED_GET(world, entity, ReedLinks);
    return links ? first_living_sibling(world, links->next) : REED_NO_ENTITY;
}

void reed_entity_list_tree(ReedWorld *world, ReedEntity root, ReedEntityArray *found) {
    if (!reed_entity_is_alive(world, root)) {
        return;
    }
    if (!REED_HAS(world, root, ReedLinks)) {
        REED_ARRAY_PUSH(found, root);
        return;
    }

    const ReedLinks *links = links_at(scenes_of(world), 0);
    const ReedBitset *living = reed_world_entities(world);
    for (uint32_t index = root.index; index != REED_NO_INDEX;) {
        bool is_alive = reed_bitset_has(living, index);
        if (is_alive) {
            REED_ARRAY_PUSH(found, reed_entity_at(world, index));
        }
        index = next_in_subtree(links, root.index, index, is_alive);
    }
}

static bool is_in_subtree(const Scenes *scenes, uint32_t index, uint32_t root) {
    // Without this, building a chain from the top down would take quadratic time.
    if (links_at(scenes, root)->first_child == REED_NO_INDEX) {
        return index == root;
    }

    while (index != REED_NO_INDEX && index != root) {
        index = links_at(scenes, index)->parent;
    }
    return index == root;
}

bool reed_entity_set_parent(ReedWorld *world, ReedEntity entity, ReedEntity parent, ReedKeep keep) {
    Scenes *scenes = scenes_of(world);
    bool has_parent = !reed_entity_is_null(parent);
    const ReedNode *node = node_adopt(scenes, entity);
    if (!node || (has_parent && (!node_adopt(scenes, parent) ||
                                 is_in_subtree(scenes, parent.index, entity.index)))) {
        return false;
    }
    if (reed_entity_equal(reed_entity_parent(world, entity), parent)) {
        return true;
    }

    ReedAffine place =
        keep == REED_KEEP_WORLD ? reed_entity_world_transform(world, entity) : REED_AFFINE_IDENTITY;
    detach(scenes, entity.index);
    if (has_parent) {
        node_attach(scenes, entity.index, parent.index);
    }
    node_refresh(scenes, entity.index, node->scene);

    // Marks the transform as written, so that the next pass places the subtree anew.
    reed_column_add(scenes->transforms, entity);
    if (keep == REED_KEEP_WORLD) {
        reed_entity_set_world_transform(world, entity, &place);
    }
    return true;
}

void reed_entity_move_before(ReedWorld *world, ReedEntity entity, ReedEntity sibling) {
    Scenes *scenes = scenes_of(world);
    ReedEntity parent = reed_entity_parent(world, entity);
    if (reed_entity_is_null(parent) || reed_entity_equal(entity, sibling)) {
        return;
    }

    detach(scenes, entity.index);
    if (!reed_entity_equal(reed_entity_parent(world, sibling), parent)) {
        node_attach(scenes, entity.index, parent.index);
        return;
    }

    uint32_t previous = links_at(scenes, sibling.index)->previous;
    if (links_at(scenes, parent.index)->first_child == sibling.index) {
        write_links(scenes, parent.index)->first_child = entity.index;
    } else {
        write_links(scenes, previous)->next = entity.index;
    }

    ReedLinks *own = write_links(scenes, entity.index);
    *own = (ReedLinks){parent.index, own->first_child, sibling.index, previous};
    write_links(scenes, sibling.index)->previous = entity.index;
}

void reed_entity_set_active(ReedWorld *world, ReedEntity entity, bool active) {
    Scenes *scenes = scenes_of(world);
    ReedNode *node = node_adopt(scenes, entity);
    if (node) {
        node->active = active;
        node_refresh(scenes, entity.index, node->scene);
    }
}

bool reed_entity_is_set_active(ReedWorld *world, ReedEntity entity) {
    const ReedNode *node = REED_GET(world, entity, ReedNode);
    return node ? node->active : reed_entity_is_active(world, entity);
}

void reed_entity_keep_across_scenes(ReedWorld *world, ReedEntity entity) {
    if (reed_entity_set_parent(world, entity, REED_NO_ENTITY, REED_KEEP_WORLD)) {
        node_refresh(scenes_of(world), entity.index, KEPT);
    }
}
