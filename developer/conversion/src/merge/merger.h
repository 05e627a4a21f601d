/// The three-way merge of documents in canonical form, which imports and `reed merge` share.
#pragma once

#include "../trees.h"

#include <reed/map.h>
#include <reed/merge.h>

#define BASE REED_MERGE_BASE
#define OURS REED_MERGE_OURS
#define THEIRS REED_MERGE_THEIRS
#define SIDE_COUNT REED_MERGE_SIDE_COUNT

typedef ReedMergeSide Side;

static inline Side other_side(Side side) {
    return side == OURS ? THEIRS : OURS;
}

/// One thing as each side has it. Null stands for a value that is not there.
typedef struct Versions {
    const Value *of[SIDE_COUNT];
} Versions;

typedef enum MergeRule {
    RULE_PEERS,       ///< A conflict keeps ours, but an edit is kept over a deletion.
    RULE_OURS_WINS,   ///< Theirs is generated, so our deletions hold too.
    RULE_THEIRS_WINS, ///< Whatever theirs gives is taken, changed or not.
} MergeRule;

typedef enum ConflictKind {
    CONFLICT_FIELD,
    CONFLICT_DELETED,   ///< One side deleted what the other changed.
    CONFLICT_CHILD,     ///< One side deleted what the other put `other` under.
    CONFLICT_REFERENCE, ///< One side deleted what the other made `other` refer to.
    CONFLICT_CYCLE,     ///< Theirs put the entity under `other`, which ours put under it.
    CONFLICT_TAG,       ///< Theirs gave the entity the tag that ours gave to `other`.
    CONFLICT_ORDER,
    CONFLICT_ROOT,
} ConflictKind;

typedef struct Conflict {
    ConflictKind kind;
    Versions values;
    Side kept;
    const Value *other;  ///< An entity.
    const Value *entity; ///< Null outside any.
    const char *place;   ///< Such as "light.range". Empty for a whole entity.
} Conflict;

typedef struct Merger {
    ReedArena *arena;
    ReedTypeList types;
    MergeRule rule;
    bool is_prefab;
    REED_ARRAY(Conflict) conflicts;

    const Value *entity; ///< The one at hand, or null.
    ReedText place;      ///< The keys that lead to the value at hand.
} Merger;

/// Notes a conflict at the entity at hand, and at `key`, which may be null, in the place at hand.
void merger_add_conflict(Merger *merger, const char *key, Conflict conflict);
void merger_free(Merger *merger);

Versions versions_member(Versions objects, const char *key);

/// For settings and materials.
const Value *merge_fields(Merger *merger, Versions objects);

/// The base may be null, here and in merge_scenes.
const Value *merge_entity(Merger *merger, Versions entity);

/// Its members are out of order until it is made canonical. References in theirs may be rewritten.
Value merge_scenes(Merger *merger, Versions scenes);

/// A copy of `entity` with the parent and transform of `model`.
const Value *placed_like(ReedArena *arena, const Value *entity, const Value *model);

/// A copy of `entity` with the prefab and overrides of `model`.
const Value *instanced_like(ReedArena *arena, const Value *entity, const Value *model);

/// Its name, or else its id; empty when it has neither.
const char *entity_label(const Value *entity);

/// Describes a member or an item of a value of `field`, perhaps in `item`. Null when it is unknown.
const ReedField *field_of_part(const ReedField *field, const Value *part, ReedField *item);

ReedText write_scene(ReedTypeList types, const Value *scene);

/// A list of objects, each with a conflict's text and values.
Value list_conflicts(ReedMergeJob *job);

/// On one line, for the log.
const char *show_value(ReedArena *arena, const Value *value);

extern const ReedFileMerger scene_merger;
