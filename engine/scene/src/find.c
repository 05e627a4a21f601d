// Finding entities by id, name and component.
#include "scenes.h"

#include <stdlib.h>

/// While they are sorted, entities hold their age in place of their generation.
static int compare_ages(const void *a, const void *b) {
    const ReedEntity *first = a;
    const ReedEntity *second = b;
    return first->generation != second->generation
               ? (first->generation > second->generation ? 1 : -1)
               : (first->index > second->index) - (first->index < second->index);
}

void list_in_order(const Scenes *scenes, const ReedBitset *indices, ReedEntityArray *listed) {
    const ReedBitset *alive = reed_world_entities(scenes->world);
    uint32_t last_order = 0;
    bool is_sorted = true;
    listed->count = 0;

    REED_BITSET_EACH(index, indices) {
        if (reed_bitset_has(alive, index)) {
            bool is_node = reed_bitset_has(&scenes->nodes->present, index);
            uint32_t order = is_node ? node_at(scenes, index)->order : UINT32_MAX;
            REED_ARRAY_PUSH(listed, (ReedEntity){index, order});
            is_sorted &= order >= last_order;
            last_order = order;
        }
    }

    if (!is_sorted) {
        qsort(listed->items, listed->count, sizeof(ReedEntity), compare_ages);
    }
    REED_ARRAY_EACH(entity, listed) {
        *entity = reed_entity_at(scenes->world, entity->index);
    }
}

void reed_scene_find_all(ReedWorld *world, const ReedType *type, ReedEntityArray *found) {
    list_in_order(scenes_of(world), &reed_world_column(world, type)->present, found);

    uint32_t count = 0;
    REED_ARRAY_EACH(entity, found) {
        if (!reed_entity_is_paused(world, *entity)) {
            found->items[count++] = *entity;
        }
    }
    found->count = count;
}

static ReedName key_of(const ReedNode *node, FindKey key) {
    bool is_inner = node->slot > 0;
    if (key == FIND_BY_NAME) {
        return node->name;
    }
    return is_inner == (key == FIND_BY_INNER_ID) ? node->id : (ReedName){0};
}

static void join_ring(const Scenes *scenes, FindIndex *table, ReedName name, uint32_t index) {
    REED_ARRAY_EXTEND(&table->rings, index + 1);
    Ring *rings = table->rings.items;
    uint32_t oldest = (uint32_t)reed_map_get(&table->oldest, name.id) - 1;
    if (oldest == REED_NO_INDEX) {
        rings[index] = (Ring){index, index};
        reed_map_set(&table->oldest, name.id, index + 1);
        return;
    }

    // Only a renamed entity is older than the last of its ring.
    uint32_t order = node_at(scenes, index)->order;
    uint32_t previous = rings[oldest].previous;
    if (order < node_at(scenes, oldest)->order) {
        reed_map_set(&table->oldest, name.id, index + 1);
    } else {
        while (node_at(scenes, previous)->order > order) {
            previous = rings[previous].previous;
        }
    }

    rings[index] = (Ring){rings[previous].next, previous};
    rings[rings[previous].next].previous = index;
    rings[previous].next = index;
}

static void leave_ring(FindIndex *table, ReedName name, uint32_t index) {
    Ring ring = table->rings.items[index];
    table->rings.items[ring.previous].next = ring.next;
    table->rings.items[ring.next].previous = ring.previous;
    if (reed_map_get(&table->oldest, name.id) == index + 1) {
        reed_map_set(&table->oldest, name.id, ring.next == index ? 0 : ring.next + 1);
    }
}

void find_indexes_add(Scenes *scenes, uint32_t index) {
    for (FindKey key = 0; scenes->has_find_indexes && key < FIND_KEY_COUNT; key++) {
        ReedName name = key_of(node_at(scenes, index), key);
        if (name.id != 0) {
            join_ring(scenes, &scenes->find_indexes[key], name, index);
        }
    }
}

void find_indexes_remove(Scenes *scenes, uint32_t index) {
    for (FindKey key = 0; scenes->has_find_indexes && key < FIND_KEY_COUNT; key++) {
        ReedName name = key_of(node_at(scenes, index), key);
        if (name.id != 0) {
            leave_ring(&scenes->find_indexes[key], name, index);
        }
    }
}

void find_indexes_free(Scenes *scenes) {
    for (FindKey key = 0; key < FIND_KEY_COUNT; key++) {
        reed_map_free(&scenes->find_indexes[key].oldest);
        REED_ARRAY_FREE(&scenes->find_indexes[key].rings);
    }
}

static void build_indexes(Scenes *scenes) {
    ReedEntityArray living = {0};
    list_in_order(scenes, &scenes->nodes->present, &living);
    scenes->has_find_indexes = true;
    REED_ARRAY_EACH(entity, &living) {
        find_indexes_add(scenes, entity->index);
    }
    REED_ARRAY_FREE(&living);

    // Destroyed entities leave their rings at the next sync, so they too must be in them.
    REED_BITSET_EACH(index, &scenes->nodes->present) {
        if (!reed_bitset_has(reed_world_entities(scenes->world), index)) {
            find_indexes_add(scenes, index);
        }
    }
}

static ReedEntity search_ring(const Scenes *scenes, FindKey key, ReedName name, bool paused) {
    const FindIndex *table = &scenes->find_indexes[key];
    uint32_t oldest = (uint32_t)reed_map_get(&table->oldest, name.id) - 1;
    for (uint32_t index = oldest; index != REED_NO_INDEX;) {
        ReedEntity entity = reed_entity_at(scenes->world, index);
        if (reed_entity_is_alive(scenes->world, entity) &&
            reed_entity_is_paused(scenes->world, entity) == paused) {
            return entity;
        }

        index = table->rings.items[index].next;
        index = index == oldest ? REED_NO_INDEX : index;
    }
    return REED_NO_ENTITY;
}

/// The entity that `id` names in the prefab of which `root` is an instance.
static ReedEntity find_in_instance(const Scenes *scenes, ReedEntity root, ReedString id) {
    const ReedNode *node = reed_column_get(scenes->nodes, root);
    if (!node || !reed_entity_equal(node->instance, root)) {
        return REED_NO_ENTITY;
    }

    uint32_t slot = file_find(prefab_of(scenes, node), id);
    for (uint32_t index = root.index; index != REED_NO_INDEX;
         index = next_in_subtree(links_at(scenes, 0), root.index, index, true)) {
        node = node_at(scenes, index);
        if (node->slot == slot && reed_entity_equal(node->instance, root) &&
            reed_bitset_has(reed_world_entities(scenes->world), index)) {
            return reed_entity_at(scenes->world, index);
        }
    }
    return REED_NO_ENTITY;
}

static ReedEntity search(const Scenes *scenes, ReedString text, bool paused) {
    ReedName name = reed_name_find(text);
    ReedEntity found = REED_NO_ENTITY;
    for (FindKey key = 0; key < FIND_KEY_COUNT && reed_entity_is_null(found); key++) {
        found = search_ring(scenes, key, name, paused);
    }

    for (size_t length = text.length; reed_entity_is_null(found) && length-- > 0;) {
        if (text.text[length] == '/') {
            ReedName head = reed_name_find((ReedString){text.text, length});
            ReedString rest = {text.text + length + 1, text.length - length - 1};
            found = find_in_instance(scenes, search_ring(scenes, FIND_BY_ID, head, paused), rest);
        }
    }
    return found;
}

ReedEntity reed_scene_find(ReedWorld *world, const char *id_or_name) {
    Scenes *scenes = scenes_of(world);
    if (!scenes->has_find_indexes) {
        build_indexes(scenes);
    }

    ReedEntity found = search(scenes, reed_string(id_or_name), false);
    return reed_entity_is_null(found) ? search(scenes, reed_string(id_or_name), true) : found;
}

ReedEntity reed_entity_find_child(ReedWorld *world, ReedEntity entity, const char *id_or_name) {
    const Scenes *scenes = scenes_of(world);
    ReedName name = reed_name_find(reed_string(id_or_name));
    if (name.id == 0 || !reed_column_has(scenes->nodes, entity)) {
        return REED_NO_ENTITY;
    }

    const ReedLinks *links = links_at(scenes, 0);
    for (int descend = false; descend <= true; descend++) {
        for (uint32_t index = links[entity.index].first_child; index != REED_NO_INDEX;
             index = next_in_subtree(links, entity.index, index, descend)) {
            const ReedNode *node = node_at(scenes, index);
            if ((node->name.id == name.id || node->id.id == name.id) &&
                reed_bitset_has(reed_world_entities(world), index)) {
                return reed_entity_at(world, index);
            }
        }
    }
    return REED_NO_ENTITY;
}
