/// The entities of three versions of a scene, each matched with its counterparts.
#pragma once

#include "merger.h"

typedef struct Member {
    Versions versions;
    uint32_t places[SIDE_COUNT]; ///< In each side that has it.
    const Value *merged;         ///< For one that is deleted, what it would come back as.
    bool is_deleted;
} Member;

typedef REED_ARRAY(Member *) Members;

typedef struct Roster {
    Merger *merger;
    Members all;
    Members sides[SIDE_COUNT]; ///< In the order of each file.
    ReedMap by_id;
} Roster;

Roster roster_match(Merger *merger, Versions scenes);
void roster_free(Roster *roster);

/// The member that `id` is, or is inside; null when there is none. `inner`, unless null, gets the
/// id within that instance, which is empty for the member itself.
Member *roster_find(const Roster *roster, const char *id, const char **inner);

/// Mends what two sound sets of changes can break together: cycles, what is used but deleted, and
/// shared tags.
void roster_mend(Roster *roster);

/// Sorts `all` into the merged order.
void roster_sort(Roster *roster);

typedef void ReferenceVisitor(void *user, Value *id, bool is_parent);

/// Visits each text in the entity that names another. In a component that nothing knows, any might.
void visit_references(ReedTypeList types, const Value *entity, ReferenceVisitor *visit, void *user);
