// Merging reed.json, which all of a project's imports share with the user.
#include "import.h"

typedef struct SharedList {
    const char *section, *key; ///< The section is null at the top level.
    bool only_grows;           ///< Others may have come to use a name that the source drops.
} SharedList;

static const SharedList shared_lists[] = {{NULL, "levels"}, {"physics", "layers", true}};

static bool has_item(const Value *list, const Value *wanted) {
    VALUE_EACH(item, list) {
        if (values_equal(item, wanted)) {
            return true;
        }
    }
    return false;
}

static bool is_list_of_names(const Value *value) {
    return value_is(value, REED_JSON_ARRAY) &&
           (value->count == 0 || value->items[0].kind == REED_JSON_STRING);
}

/// `ours`, without what the source has removed and with what it has added. Any may be null.
static const Value *merge_lists(ReedArena *arena, const Value *base, const Value *ours,
                                const Value *theirs, bool replaces) {
    Values items = {0};
    VALUE_EACH(item, ours) {
        if (!has_item(base, item) || has_item(theirs, item)) {
            REED_ARRAY_PUSH(&items, *item);
        }
    }
    VALUE_EACH(item, theirs) {
        if (!has_item(ours, item) && (replaces || !has_item(base, item))) {
            REED_ARRAY_PUSH(&items, *item);
        }
    }
    return value_keep(arena, value_gather(arena, REED_JSON_ARRAY, &items));
}

const Value *settings_unite(ReedArena *arena, const Value *wanted, const Value *last) {
    if (is_list_of_names(wanted) && is_list_of_names(last)) {
        return merge_lists(arena, NULL, last, wanted, false);
    }
    if (!value_is(wanted, REED_JSON_OBJECT) || !value_is(last, REED_JSON_OBJECT)) {
        return wanted ? wanted : last;
    }

    Value united = *last;
    VALUE_EACH(member, wanted) {
        united = value_with(arena, &united, member->key,
                            settings_unite(arena, member, reed_json_member(last, member->key)));
    }
    return value_keep(arena, united);
}

static const Value *list_in(const Value *settings, SharedList place) {
    const Value *list = reed_json_member(
        place.section ? reed_json_member(settings, place.section) : settings, place.key);
    return value_is(list, REED_JSON_ARRAY) ? list : NULL;
}

static Value with_list(ReedArena *arena, const Value *settings, SharedList place,
                       const Value *list) {
    if (!place.section) {
        return value_with(arena, settings, place.key, list);
    }

    const Value *old = reed_json_member(settings, place.section);
    Value section =
        value_with(arena, value_is(old, REED_JSON_OBJECT) ? old : NULL, place.key, list);
    return value_with(arena, settings, place.section, &section);
}

Value settings_merge(ReedImport *import, const Value *base, const Value *ours, const Value *theirs,
                     bool *overrules) {
    // A list is merged here, and then put as a change that only the source has made.
    ReedArena *arena = &import->arena;
    Value before = *base, after = *theirs;
    for (size_t i = 0; i < REED_COUNT(shared_lists); i++) {
        SharedList place = shared_lists[i];
        const Value *last = list_in(base, place), *present = list_in(ours, place);
        const Value *wanted = list_in(theirs, place);
        if (place.only_grows && last && !values_equal(last, present)) {
            wanted = merge_lists(arena, NULL, last, wanted, false);
        }
        if (present && (last || wanted) && !values_equal(last, present)) {
            before = with_list(arena, &before, place, present);
            after = with_list(arena, &after, place,
                              merge_lists(arena, last, present, wanted, import->desc.replaces));
        }
    }
    return merge_documents(import, REED_PROJECT_FILE, &before, ours, &after, overrules);
}
