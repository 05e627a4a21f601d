// Merges one entity, or any other object, value by value.
#include "merger.h"

/// What an object is, which decides what its members are and what it means for one to be absent.
typedef enum Level {
    LEVEL_FIELDS,
    LEVEL_ENTITY,
    LEVEL_COMPONENTS,
    LEVEL_INHERITED, ///< An instance's components, which lie over its prefab's.
    LEVEL_OVERRIDES,
    LEVEL_OVERRIDE,
    LEVEL_SET, ///< A list in which only membership counts.
} Level;

void merger_add_conflict(Merger *merger, const char *key, Conflict conflict) {
    conflict.entity = merger->entity;
    conflict.place = reed_arena_format(merger->arena, "%.*s%s%s", (int)merger->place.length,
                                       reed_text_string(&merger->place).text,
                                       key && merger->place.length > 0 ? "." : "", key ? key : "");
    REED_ARRAY_PUSH(&merger->conflicts, conflict);
}

void merger_free(Merger *merger) {
    REED_ARRAY_FREE(&merger->conflicts);
    reed_text_free(&merger->place);
}

const char *entity_label(const Value *entity) {
    return *text_at(entity, "name") ? text_at(entity, "name") : text_at(entity, "id");
}

Versions versions_member(Versions objects, const char *key) {
    for (Side side = 0; side < SIDE_COUNT; side++) {
        objects.of[side] = reed_json_member(objects.of[side], key);
    }
    return objects;
}

static bool has_changed(Versions values, Side side) {
    return !values_equal(values.of[BASE], values.of[side]);
}

static bool clash(Versions values) {
    return has_changed(values, OURS) && has_changed(values, THEIRS) &&
           !values_equal(values.of[OURS], values.of[THEIRS]);
}

static Side winner(const Merger *merger) {
    return merger->rule == RULE_THEIRS_WINS ? THEIRS : OURS;
}

static const Value *merge_sets(Merger *merger, Versions lists) {
    ReedMap holders = {0};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        VALUE_EACH(item, lists.of[side]) {
            uint64_t key = value_hash(item);
            reed_map_set(&holders, key, reed_map_get(&holders, key) | 1u << side);
        }
    }

    Values items = {0};
    for (Side side = OURS; side < SIDE_COUNT; side++) {
        VALUE_EACH(item, lists.of[side]) {
            uint64_t sides = reed_map_set(&holders, value_hash(item), 0);
            bool is_removed = sides & 1u << BASE && !(sides & 1u << other_side(side));
            if (sides != 0 && !is_removed) {
                REED_ARRAY_PUSH(&items, *item);
            }
        }
    }
    reed_map_free(&holders);
    return value_keep(merger->arena, value_gather(merger->arena, REED_JSON_ARRAY, &items));
}

static Level level_of_member(const Merger *merger, Level level, const char *key) {
    bool has_own_keys = level == LEVEL_ENTITY || level == LEVEL_OVERRIDE;
    if (has_own_keys ? strcmp(key, "groups") == 0 || strcmp(key, "disabled") == 0
                     : !merger->entity && strcmp(key, "conflicts") == 0) {
        return LEVEL_SET;
    }
    if (level == LEVEL_ENTITY && strcmp(key, "components") == 0) {
        return *text_at(merger->entity, "prefab") ? LEVEL_INHERITED : LEVEL_COMPONENTS;
    }
    if (level == LEVEL_ENTITY && strcmp(key, "overrides") == 0) {
        return LEVEL_OVERRIDES;
    }
    return level == LEVEL_OVERRIDES ? LEVEL_OVERRIDE : LEVEL_FIELDS;
}

/// Canonical form leaves out what is empty. But a component that is absent has been deleted, and an
/// instance's list that is absent is its prefab's.
static bool is_empty_when_absent(const Merger *merger, Level container, Level level,
                                 const char *key) {
    return level == LEVEL_SET ? !*text_at(merger->entity, "prefab")
                              : container != LEVEL_COMPONENTS || strcmp(key, "transform") == 0;
}

static const Value *settle(Merger *merger, Versions values, Level container) {
    bool holds_wholes = container != LEVEL_FIELDS && container != LEVEL_ENTITY;
    Side edited = value_is(values.of[OURS], REED_JSON_OBJECT) ? OURS : THEIRS;
    bool is_deletion = holds_wholes && value_is(values.of[edited], REED_JSON_OBJECT);

    Side kept = is_deletion && merger->rule == RULE_PEERS ? edited : winner(merger);
    merger_add_conflict(merger, NULL,
                        (Conflict){is_deletion ? CONFLICT_DELETED : CONFLICT_FIELD, values, kept});
    return values.of[kept];
}

static const Value *merge_objects(Merger *merger, Versions objects, Level level);

static const Value *merge_member(Merger *merger, Versions values, Level container,
                                 const char *key) {
    const Value *ours = values.of[OURS];
    const Value *theirs = values.of[THEIRS];
    bool is_forced = theirs && merger->rule == RULE_THEIRS_WINS;
    if ((!is_forced && !has_changed(values, THEIRS)) || values_equal(ours, theirs)) {
        return ours;
    }
    if (!has_changed(values, OURS)) {
        return theirs;
    }

    Level level = level_of_member(merger, container, key);
    ReedJsonKind kind = level == LEVEL_SET ? REED_JSON_ARRAY : REED_JSON_OBJECT;
    bool may_be_absent = is_empty_when_absent(merger, container, level, key);
    bool has_parts = (ours ? ours->kind == kind : may_be_absent) &&
                     (theirs ? theirs->kind == kind : may_be_absent);

    size_t length = merger->place.length;
    if (level != LEVEL_COMPONENTS && level != LEVEL_INHERITED) {
        reed_text_format(&merger->place, "%s%s", length > 0 ? "." : "", key);
    }
    const Value *merged = !has_parts           ? settle(merger, values, container)
                          : level == LEVEL_SET ? merge_sets(merger, values)
                                               : merge_objects(merger, values, level);
    merger->place.length = length;
    return has_parts && merged->count == 0 && !(ours && theirs) ? NULL : merged;
}

/// Overrides go by ids, which match exactly, and there may be thousands.
static const Value *find_member(const Value *object, const ReedMap *members, const char *key,
                                const Merger *merger) {
    const Value *member = reed_map_get_pointer(members, key_of(key));
    return member || merger->entity ? member : reed_json_member_like(object, key);
}

static const Value *merge_objects(Merger *merger, Versions objects, Level level) {
    ReedMap indexes[SIDE_COUNT] = {0};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        objects.of[side] = value_is(objects.of[side], REED_JSON_OBJECT) ? objects.of[side] : NULL;
        VALUE_EACH(member, objects.of[side]) {
            reed_map_set_pointer(&indexes[side], key_of(member->key), member);
        }
    }

    Values members = {0};
    for (Side giver = OURS; giver < SIDE_COUNT; giver++) {
        VALUE_EACH(member, objects.of[giver]) {
            Versions values;
            for (Side side = 0; side < SIDE_COUNT; side++) {
                values.of[side] =
                    find_member(objects.of[side], &indexes[side], member->key, merger);
            }

            bool is_done = giver == THEIRS && values.of[OURS];
            const Value *merged = is_done ? NULL : merge_member(merger, values, level, member->key);
            if (merged) {
                values_add(&members, member->key, *merged);
            }
        }
    }

    for (Side side = 0; side < SIDE_COUNT; side++) {
        reed_map_free(&indexes[side]);
    }
    return value_keep(merger->arena, value_gather(merger->arena, REED_JSON_OBJECT, &members));
}

const Value *merge_fields(Merger *merger, Versions objects) {
    merger->entity = NULL;
    return merge_objects(merger, objects, LEVEL_FIELDS);
}

static const Value *with_component(ReedArena *arena, const Value *entity, const char *name,
                                   const Value *model) {
    Value components = value_with(arena, reed_json_member(entity, "components"), name,
                                  reed_json_member(reed_json_member(model, "components"), name));
    return value_keep(arena, value_with(arena, entity, "components", &components));
}

const Value *placed_like(ReedArena *arena, const Value *entity, const Value *model) {
    Value placed = value_with(arena, entity, "parent", reed_json_member(model, "parent"));
    return with_component(arena, &placed, "transform", model);
}

const Value *instanced_like(ReedArena *arena, const Value *entity, const Value *model) {
    Value instance = value_with(arena, entity, "prefab", reed_json_member(model, "prefab"));
    return value_keep(
        arena, value_with(arena, &instance, "overrides", reed_json_member(model, "overrides")));
}

/// Transforms under different parents cannot be mixed, and a generated one never is.
static bool places_clash(const Merger *merger, Versions entity) {
    Versions parents = versions_member(entity, "parent");
    Versions transforms = versions_member(versions_member(entity, "components"), "transform");
    if (values_equal(parents.of[OURS], parents.of[THEIRS])) {
        return false;
    }
    if (merger->rule != RULE_PEERS) {
        return (has_changed(parents, OURS) || has_changed(transforms, OURS)) &&
               (has_changed(parents, THEIRS) || has_changed(transforms, THEIRS) ||
                merger->rule == RULE_THEIRS_WINS);
    }

    bool is_clash = clash(parents);
    VALUE_EACH(field, transforms.of[OURS]) {
        is_clash |= field->key && clash(versions_member(transforms, field->key));
    }
    return is_clash;
}

/// One prefab's overrides name nothing in another.
static bool prefabs_clash(Versions entity) {
    Versions prefabs = versions_member(entity, "prefab");
    Side unchanged = has_changed(prefabs, OURS) ? THEIRS : OURS;
    return !values_equal(prefabs.of[OURS], prefabs.of[THEIRS]) &&
           (clash(prefabs) || has_changed(versions_member(entity, "overrides"), unchanged));
}

typedef const Value *Likening(ReedArena *arena, const Value *entity, const Value *model);

/// Gives both sides the winner's values of those keys that `liken` copies.
static void settle_together(Merger *merger, Versions *entity, const char *keys, Likening *liken) {
    Conflict conflict = {CONFLICT_FIELD, .kept = winner(merger)};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        conflict.values.of[side] =
            entity->of[side] ? liken(merger->arena, NULL, entity->of[side]) : NULL;
    }
    merger_add_conflict(merger, keys, conflict);

    const Value *model = entity->of[conflict.kept];
    entity->of[OURS] = liken(merger->arena, entity->of[OURS], model);
    entity->of[THEIRS] = liken(merger->arena, entity->of[THEIRS], model);
}

/// A file cannot disable a component that is not there.
static const Value *keep_disabled(Merger *merger, Versions entity, const Value *merged) {
    const Value *disabled = reed_json_member(merged, "disabled");
    VALUE_EACH(item, disabled) {
        const char *name = reed_json_string_or(item, "");
        Versions values = versions_member(versions_member(entity, "components"), name);
        Side holder = values.of[OURS] ? OURS : THEIRS;
        if (values.of[holder] && !reed_json_member(reed_json_member(merged, "components"), name)) {
            merger_add_conflict(merger, name, (Conflict){CONFLICT_DELETED, values, holder});
            merged = with_component(merger->arena, merged, name, entity.of[holder]);
        }
    }
    return merged;
}

const Value *merge_entity(Merger *merger, Versions entity) {
    if (values_equal(entity.of[OURS], entity.of[THEIRS])) {
        return entity.of[OURS];
    }

    merger->entity = entity.of[OURS];
    if (places_clash(merger, entity)) {
        settle_together(merger, &entity, "parent and transform", placed_like);
    }
    if (prefabs_clash(entity)) {
        settle_together(merger, &entity, "prefab and overrides", instanced_like);
    }

    const Value *merged = merge_objects(merger, entity, LEVEL_ENTITY);
    return *text_at(merged, "prefab") ? merged : keep_disabled(merger, entity, merged);
}
