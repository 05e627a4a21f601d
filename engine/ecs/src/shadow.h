/// A column's hashed fields as of the last fingerprint, so that a write which changes nothing
/// counts for nothing.
#pragma once

#include "internal.h"

/// A field, with the changes to it in all entities. Each column's first is whether it is there.
typedef struct Trait {
    const char *name;
    uint64_t key, sum;
} Trait;

#define BLOCK_SIZE 16

/// A bool, or four bytes of any other field.
typedef struct Part {
    uint16_t trait;
    uint16_t interned; ///< For a name or a list, one more than its place among those.
    uint8_t size;      ///< Zero where no part starts.
} Part;

/// Bytes of a component that are compared at once.
typedef struct Block {
    uint32_t offset;
    uint32_t hashed; ///< A bit for each byte that is in a part, and in no earlier block.
} Block;

/// Of the indices of one word. One that is disabled, inactive or paused is not running.
typedef struct Standing {
    uint64_t present, running;
} Standing;

typedef struct Shadow {
    ReedColumn *column;
    ReedWatch *watch;
    const ReedType *type;

    REED_ARRAY(Trait) traits;
    uint64_t changed_traits; ///< A bit for each that has a sum, by its place modulo 64.

    Part *parts;                    ///< By offset in the component.
    REED_ARRAY(Block) blocks;       ///< Those that have parts.
    REED_ARRAY(ReedField) interned; ///< With their offsets in the component.

    REED_ARRAY(Standing) standings; ///< By word.
    char *values;                   ///< By entity index, and then by block.
} Shadow;

/// The hashes of what has changed in each entity.
typedef struct EntitySums {
    ReedBitset changed;
    REED_ARRAY(uint64_t) by_index;
} EntitySums;

Shadow shadow_make(ReedColumn *column);
void shadow_free(Shadow *shadow);

/// Catches up with the column, and adds the hash of each change to its trait and its entity.
void shadow_update(Shadow *shadow, EntitySums *sums);

/// When this is false, there is nothing to catch up with.
static inline bool shadow_may_be_behind(const Shadow *shadow) {
    return bitset_may_have_members(&shadow->column->written) ||
           bitset_may_have_members(&shadow->watch->gathered);
}
