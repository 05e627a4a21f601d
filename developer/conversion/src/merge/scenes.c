// Merges the entities of a scene or a prefab.
#include "roster.h"

static void merge_member(Merger *merger, Member *member) {
    const Value *const *versions = member->versions.of;
    if (versions[OURS] && versions[THEIRS]) {
        member->merged = merge_entity(merger, member->versions);
        return;
    }

    Side holder = versions[OURS] ? OURS : THEIRS;
    member->merged = versions[holder];
    member->is_deleted = versions[BASE] != NULL;
    if (holder == THEIRS && merger->rule != RULE_PEERS) {
        member->is_deleted &= merger->rule == RULE_OURS_WINS || !member->merged;
    } else if (versions[BASE] && member->merged && !values_equal(versions[BASE], member->merged)) {
        member->is_deleted = merger->rule == RULE_THEIRS_WINS;
        merger->entity = member->merged;
        merger_add_conflict(
            merger, NULL,
            (Conflict){CONFLICT_DELETED, member->versions, member->is_deleted ? THEIRS : holder});
    }
}

/// What a source adds under an entity that the user has deleted is not wanted either.
static void drop_unwanted(Roster *roster) {
    REED_ARRAY_EACH(item, &roster->sides[THEIRS]) {
        Member *member = *item;
        if (member->versions.of[BASE] || member->versions.of[OURS]) {
            continue;
        }

        const Member *above = member;
        for (uint32_t steps = roster->all.count;
             steps > 0 && above && !above->versions.of[BASE] && !above->versions.of[OURS];
             steps--) {
            above = roster_find(roster, text_at(above->merged, "parent"), NULL);
        }
        member->is_deleted = above && !above->versions.of[OURS];
    }
}

/// A prefab's first entity is its root, which has no parent.
static void settle_root(Roster *roster) {
    Merger *merger = roster->merger;
    Member *roots[SIDE_COUNT];
    Conflict conflict = {CONFLICT_ROOT, .kept = OURS};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        roots[side] = roster->sides[side].count > 0 ? roster->sides[side].items[0] : NULL;
        conflict.values.of[side] = roots[side] ? roots[side]->versions.of[side] : NULL;
    }

    Member *root = roots[roots[OURS] == roots[BASE] ? THEIRS : OURS];
    if (root != roots[THEIRS] && roots[THEIRS] != roots[BASE]) {
        merger->entity = NULL;
        merger_add_conflict(merger, NULL, conflict);
    }

    Member **members = roster->all.items;
    for (uint32_t i = 0; root && i < roster->all.count; i++) {
        if (members[i] == root) {
            memmove((void *)(members + 1), (void *)members, i * sizeof *members);
            members[0] = root;
            root->merged =
                value_keep(merger->arena, value_with(merger->arena, root->merged, "parent", NULL));
            return;
        }
    }
}

Value merge_scenes(Merger *merger, Versions scenes) {
    Roster roster = roster_match(merger, scenes);
    REED_ARRAY_EACH(item, &roster.all) {
        merge_member(merger, *item);
    }
    if (merger->rule == RULE_OURS_WINS) {
        drop_unwanted(&roster);
    }
    roster_mend(&roster);
    roster_sort(&roster);
    if (merger->is_prefab) {
        settle_root(&roster);
    }

    Values entities = {0};
    REED_ARRAY_EACH(item, &roster.all) {
        REED_ARRAY_PUSH(&entities, *(*item)->merged);
    }
    roster_free(&roster);

    ReedArena *arena = merger->arena;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        scenes.of[side] = value_keep(arena, value_with(arena, scenes.of[side], "entities", NULL));
    }
    Value list = value_gather(arena, REED_JSON_ARRAY, &entities);
    return value_with(arena, merge_fields(merger, scenes), "entities", &list);
}
