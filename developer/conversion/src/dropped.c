// Entities that a source has dropped, and that the user's work has kept. The record lists them
// apart, so that they are warned of once and a later import with "replace" still removes them.
#include "import.h"

#define DROPPED_KEY "dropped"

static void mark_ids(ReedMap *ids, const Value *document, bool is_marked) {
    const Value *entities = reed_json_member(document, "entities");
    VALUE_EACH(entity, entities) {
        reed_map_set(ids, key_of(text_at(entity, "id")), is_marked);
    }
}

static Values all_entities(const Value *recorded) {
    const Value *lists[] = {reed_json_member(recorded, "entities"),
                            reed_json_member(recorded, DROPPED_KEY)};
    Values all = {0};
    for (size_t i = 0; i < REED_COUNT(lists); i++) {
        VALUE_EACH(entity, lists[i]) {
            REED_ARRAY_PUSH(&all, *entity);
        }
    }
    return all;
}

const Value *dropped_note(ReedArena *arena, const Value *made, const Value *last,
                          const Value *present) {
    ReedMap extra = {0};
    mark_ids(&extra, present, true);
    mark_ids(&extra, made, false);
    Values dropped = all_entities(last);
    REED_ARRAY_REMOVE_IF(entity, &dropped, !reed_map_get(&extra, key_of(text_at(entity, "id"))));
    reed_map_free(&extra);

    Value list = value_gather(arena, REED_JSON_ARRAY, &dropped);
    return list.count > 0 ? value_keep(arena, value_with(arena, made, DROPPED_KEY, &list)) : made;
}

Value dropped_resolve(ReedArena *arena, const Value *recorded, bool includes) {
    Value document = value_with(arena, recorded, DROPPED_KEY, NULL);
    if (!includes || document.count == recorded->count) {
        return document;
    }

    Values all = all_entities(recorded);
    Value list = value_gather(arena, REED_JSON_ARRAY, &all);
    return value_with(arena, &document, "entities", &list);
}
