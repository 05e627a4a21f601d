// The order of the merged entities. The base gives the slots, and whatever a side added or moved
// goes behind the slot of the last entity before it that this side left in place.
#include "roster.h"

#include <stdlib.h>

typedef struct Position {
    uint32_t slot; ///< A place in the base, plus one.
    Side side;     ///< The one that put it behind that slot; the base for the slot's own entity.
    uint32_t place;
    Member *member;
} Position;

/// Marks, by their places in the side, the most entities that are still in the base's order.
static bool *find_unmoved(ReedArena *arena, const Members *side) {
    uint32_t *ends = REED_ARENA_NEW(arena, uint32_t, side->count + 1); // Of a run of each length.
    uint32_t *previous = REED_ARENA_NEW(arena, uint32_t, side->count + 1);
    uint32_t longest = 0;
    for (uint32_t i = 0; i < side->count; i++) {
        if (!side->items[i]->versions.of[BASE]) {
            continue;
        }

        uint32_t length = 0;
        for (uint32_t high = longest; length < high;) {
            uint32_t middle = (length + high) / 2;
            if (side->items[ends[middle]]->places[BASE] < side->items[i]->places[BASE]) {
                length = middle + 1;
            } else {
                high = middle;
            }
        }
        previous[i] = length > 0 ? ends[length - 1] : 0;
        ends[length] = i;
        longest = REED_MAX(longest, length + 1);
    }

    bool *unmoved = REED_ARENA_NEW(arena, bool, side->count + 1);
    for (uint32_t i = longest > 0 ? ends[longest - 1] : 0; longest-- > 0; i = previous[i]) {
        unmoved[i] = true;
    }
    return unmoved;
}

/// Where one side wants each of its entities.
static Position *list_positions(const Roster *roster, Side side) {
    const Members *members = &roster->sides[side];
    Position *positions = REED_ARENA_NEW(roster->merger->arena, Position, members->count + 1);
    const bool *unmoved = find_unmoved(roster->merger->arena, members);
    for (uint32_t i = 0, slot = 0; i < members->count; i++) {
        slot = unmoved[i] ? members->items[i]->places[BASE] + 1 : slot;
        positions[i] = (Position){slot, unmoved[i] ? BASE : side, i, members->items[i]};
    }
    return positions;
}

static void report_moves(Roster *roster, const Member *member) {
    Merger *merger = roster->merger;
    Conflict conflict = {CONFLICT_ORDER, .kept = OURS};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        conflict.values.of[side] = value_keep(merger->arena, value_of_number(member->places[side]));
    }
    merger->entity = member->merged;
    merger_add_conflict(merger, NULL, conflict);
}

static Position choose_position(Roster *roster, Position *const wanted[], Member *member) {
    const Value *const *versions = member->versions.of;
    Side first = versions[OURS] ? OURS : THEIRS;
    if (roster->merger->rule != RULE_PEERS) {
        // A source's order says nothing, so the user's stays and what is new comes last.
        return (Position){0, first, member->places[first], member};
    }

    Position position = wanted[first][member->places[first]];
    if (first == OURS && versions[THEIRS] && versions[BASE]) {
        Position theirs = wanted[THEIRS][member->places[THEIRS]];
        if (position.side == BASE) {
            return theirs;
        }
        if (theirs.side != BASE && theirs.slot != position.slot) {
            report_moves(roster, member);
        }
    }
    return position;
}

static int compare_positions(const void *left, const void *right) {
    const Position *a = left;
    const Position *b = right;
    return a->slot != b->slot   ? (a->slot > b->slot) - (a->slot < b->slot)
           : a->side != b->side ? (int)a->side - (int)b->side
                                : (a->place > b->place) - (a->place < b->place);
}

void roster_sort(Roster *roster) {
    Position *wanted[SIDE_COUNT] = {NULL, list_positions(roster, OURS),
                                    list_positions(roster, THEIRS)};
    REED_ARRAY_REMOVE_IF(item, &roster->all, (*item)->is_deleted);

    uint32_t count = roster->all.count;
    Position *positions = REED_ARENA_NEW(roster->merger->arena, Position, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        positions[i] = choose_position(roster, wanted, roster->all.items[i]);
    }
    qsort(positions, count, sizeof *positions, compare_positions);
    for (uint32_t i = 0; i < count; i++) {
        roster->all.items[i] = positions[i].member;
    }
}
