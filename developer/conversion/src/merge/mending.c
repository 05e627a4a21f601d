// Changes to different entities that are each sound, and that together would not load.
#include "roster.h"

static Member *parent_of(const Roster *roster, const Member *member) {
    return roster_find(roster, text_at(member->merged, "parent"), NULL);
}

/// Takes back one of their moves in the cycle through `first`. False when the cycle is all ours.
static bool break_cycle(Roster *roster, Member *first) {
    Merger *merger = roster->merger;
    Member *member = first;
    do {
        const Value *ours = member->versions.of[OURS];
        Member *parent = parent_of(roster, member);
        if (ours && strcmp(text_at(ours, "parent"), text_at(member->merged, "parent")) != 0) {
            merger->entity = ours;
            merger_add_conflict(merger, "parent",
                                (Conflict){CONFLICT_CYCLE,
                                           versions_member(member->versions, "parent"), OURS,
                                           parent->merged});
            member->merged = placed_like(merger->arena, member->merged, ours);
            return true;
        }
        member = parent;
    } while (member != first);
    return false;
}

/// Climbs from each entity until it meets one that was seen before; if on this climb, a cycle.
static bool break_cycles(Roster *roster) {
    ReedMap climbs = {0};
    bool has_broken = false;
    for (uint32_t climb = 1; climb <= roster->all.count; climb++) {
        Member *member = roster->all.items[climb - 1];
        for (; member && !reed_map_get(&climbs, (uintptr_t)member);
             member = parent_of(roster, member)) {
            reed_map_set(&climbs, (uintptr_t)member, climb);
        }
        if (member && reed_map_get(&climbs, (uintptr_t)member) == climb) {
            has_broken |= break_cycle(roster, member);
        }
    }
    reed_map_free(&climbs);
    return has_broken;
}

/// Goes through the references of the entities that stay, and brings back what they need.
typedef struct Rescue {
    Roster *roster;
    Members waiting;
    const Member *user;        ///< The one whose references are being visited.
    ReedMap known[SIDE_COUNT]; ///< The references of `user` in each side, once they are needed.
    bool has_known;
} Rescue;

static void note_reference(void *user, Value *id, bool is_parent) {
    reed_map_set(user, key_of(id->string.text) + is_parent, true);
}

static bool side_has_reference(Rescue *rescue, Side side, const Value *id, bool is_parent) {
    for (Side each = 0; !rescue->has_known && each < SIDE_COUNT; each++) {
        reed_map_free(&rescue->known[each]);
        visit_references(rescue->roster->merger->types, rescue->user->versions.of[each],
                         note_reference, &rescue->known[each]);
    }
    rescue->has_known = true;
    return reed_map_get(&rescue->known[side], key_of(id->string.text) + is_parent) != 0;
}

static void report_use(Rescue *rescue, const Member *target, const char *place, Conflict conflict,
                       bool is_parent) {
    conflict.kind = is_parent ? CONFLICT_CHILD : CONFLICT_REFERENCE;
    conflict.other = rescue->user->merged;
    rescue->roster->merger->entity = target->merged;
    merger_add_conflict(rescue->roster->merger, place, conflict);
}

static void rescue_entity(Rescue *rescue, Member *target, const Value *id, bool is_parent) {
    Side keeper = target->versions.of[OURS] ? OURS : THEIRS;
    if ((keeper == THEIRS && rescue->roster->merger->rule != RULE_PEERS) ||
        side_has_reference(rescue, other_side(keeper), id, is_parent)) {
        return;
    }

    // What an entity always needed comes back with it, under that entity's conflict.
    bool is_back = !rescue->user->versions.of[other_side(keeper)] &&
                   side_has_reference(rescue, BASE, id, is_parent);
    if (!is_back) {
        report_use(rescue, target, NULL, (Conflict){.values = target->versions, .kept = keeper},
                   is_parent);
    }
    target->is_deleted = false;
    REED_ARRAY_PUSH(&rescue->waiting, target);
}

/// An entity inside an instance goes when an override removes it, or with a change of prefab.
static void rescue_inner(Rescue *rescue, Member *target, const char *inner, const Value *id,
                         bool is_parent) {
    bool is_in_ours = side_has_reference(rescue, OURS, id, is_parent);
    Side keeper = is_in_ours ? OURS : THEIRS;
    const Value *model = target->versions.of[keeper];
    if (!model || (is_in_ours && side_has_reference(rescue, THEIRS, id, is_parent))) {
        return;
    }

    ReedArena *arena = rescue->roster->merger->arena;
    const Value *overrides = reed_json_member(target->merged, "overrides");
    Versions values = versions_member(versions_member(target->versions, "overrides"), inner);
    if (strcmp(text_at(model, "prefab"), text_at(target->merged, "prefab")) != 0) {
        values = target->versions;
        target->merged = instanced_like(arena, target->merged, model);
    } else if (value_is(reed_json_member(overrides, inner), REED_JSON_NULL) &&
               !value_is(values.of[keeper], REED_JSON_NULL)) {
        Value restored = value_with(arena, overrides, inner, values.of[keeper]);
        target->merged =
            value_keep(arena, value_with(arena, target->merged, "overrides", &restored));
    } else {
        return;
    }
    report_use(rescue, target, inner, (Conflict){.values = values, .kept = keeper}, is_parent);
}

static void rescue_target(void *user, Value *id, bool is_parent) {
    Rescue *rescue = user;
    const char *inner;
    Member *target = roster_find(rescue->roster, id->string.text, &inner);
    if (target && target->merged && target->is_deleted) {
        rescue_entity(rescue, target, id, is_parent);
    } else if (target && target->merged && *inner) {
        rescue_inner(rescue, target, inner, id, is_parent);
    }
}

static void rescue_what_is_used(Roster *roster) {
    Rescue rescue = {roster};
    REED_ARRAY_APPEND(&rescue.waiting, (void *)roster->all.items, roster->all.count);
    REED_ARRAY_REMOVE_IF(item, &rescue.waiting, (*item)->is_deleted);

    for (uint32_t i = 0; i < rescue.waiting.count; i++) {
        rescue.user = rescue.waiting.items[i];
        rescue.has_known = false;
        visit_references(roster->merger->types, rescue.user->merged, rescue_target, &rescue);
    }

    REED_ARRAY_FREE(&rescue.waiting);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        reed_map_free(&rescue.known[side]);
    }
}

static bool has_our_tag(const Member *member) {
    const char *tag = text_at(member->merged, "tag");
    return strcmp(tag, text_at(member->versions.of[OURS], "tag")) == 0;
}

static void settle_tags(Roster *roster) {
    Merger *merger = roster->merger;
    ReedMap holders = {0};
    REED_ARRAY_EACH(item, &roster->all) {
        const char *tag = text_at((*item)->merged, "tag");
        if (*tag && !(*item)->is_deleted && has_our_tag(*item)) {
            reed_map_set_pointer(&holders, key_of(tag), (*item)->merged);
        }
    }

    REED_ARRAY_EACH(item, &roster->all) {
        Member *member = *item;
        const Value *holder =
            reed_map_get_pointer(&holders, key_of(text_at(member->merged, "tag")));
        if (holder && !member->is_deleted && !has_our_tag(member)) {
            merger->entity = member->merged;
            merger_add_conflict(
                merger, "tag",
                (Conflict){CONFLICT_TAG, versions_member(member->versions, "tag"), OURS, holder});
            member->merged =
                value_keep(merger->arena, value_with(merger->arena, member->merged, "tag", NULL));
        }
    }
    reed_map_free(&holders);
}

void roster_mend(Roster *roster) {
    // A move that is taken back can close another cycle.
    while (break_cycles(roster)) {
    }
    rescue_what_is_used(roster);
    settle_tags(roster);
}
