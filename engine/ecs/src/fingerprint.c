// Clues are a count of entities; for each, the step from the last index and a byte of its hash;
// and then, for each field, two bytes of its name's hash and one of its own. Recordings hold them.
#include "shadow.h"

#include <reed/fingerprint.h>

enum {
    CLUE_LIMIT = 255,
    STEP_MORE = 0x80,
    ENTITY_CLUE_SIZE = 6, ///< At most.
    FIELD_CLUE_SIZE = 3,
};

struct ReedFingerprinter {
    ReedWorld *world;
    REED_ARRAY(Shadow) shadows; ///< By column.
    EntitySums sums;

    uint32_t clues_size, field_count;
    uint8_t clues[1 + CLUE_LIMIT * (ENTITY_CLUE_SIZE + FIELD_CLUE_SIZE)];
    uint8_t field_clues[CLUE_LIMIT][FIELD_CLUE_SIZE];
};

ReedFingerprinter *reed_fingerprinter_create(ReedWorld *world) {
    ReedFingerprinter *printer = REED_NEW(ReedFingerprinter);
    printer->world = world;
    return printer;
}

void reed_fingerprinter_destroy(ReedFingerprinter *printer) {
    REED_ARRAY_EACH(shadow, &printer->shadows) {
        shadow_free(shadow);
    }
    REED_ARRAY_FREE(&printer->shadows);
    REED_ARRAY_FREE(&printer->sums.by_index);
    reed_bitset_free(&printer->sums.changed);
    reed_free(printer);
}

/// Leaves each sum at zero.
static void take_traits(ReedFingerprinter *printer, Shadow *shadow) {
    for (; shadow->changed_traits != 0; shadow->changed_traits &= shadow->changed_traits - 1) {
        uint32_t first = reed_first_index(0, shadow->changed_traits);
        for (uint32_t i = first; i < shadow->traits.count; i += REED_WORD_BITS) {
            Trait *trait = &shadow->traits.items[i];
            if (trait->sum != 0 && printer->field_count < CLUE_LIMIT) {
                uint8_t *clue = printer->field_clues[printer->field_count++];
                clue[0] = (uint8_t)trait->key;
                clue[1] = (uint8_t)(trait->key >> 8);
                clue[2] = (uint8_t)trait->sum;
            }
            trait->sum = 0;
        }
    }
}

static void take_columns(ReedFingerprinter *printer) {
    const ComponentManager *components = &printer->world->components;
    while (printer->shadows.count < components->columns.count) {
        Shadow shadow = shadow_make(components->columns.items[printer->shadows.count]);
        REED_ARRAY_PUSH(&printer->shadows, shadow);
    }

    printer->field_count = 0;
    REED_ARRAY_EACH(shadow, &printer->shadows) {
        if (shadow->type != shadow->column->type) {
            shadow_free(shadow);
            *shadow = shadow_make(shadow->column);
        }
        if (shadow_may_be_behind(shadow)) {
            shadow_update(shadow, &printer->sums);
            take_traits(printer, shadow);
        }
    }
}

typedef struct Tally {
    uint64_t *sums;
    uint8_t *clue; ///< Where the next goes.
    uint64_t total;
    uint32_t count, last_index;
} Tally;

/// Leaves each sum at zero.
static void tally_word(void *user, uint32_t word, uint64_t bits) {
    Tally tally = *(Tally *)user;
    for (; bits != 0; bits &= bits - 1) {
        uint32_t index = reed_first_index(word, bits);
        uint64_t sum = tally.sums[index];
        tally.sums[index] = 0;
        tally.total += sum;
        if (tally.count == CLUE_LIMIT) {
            continue;
        }

        uint32_t step = index - tally.last_index;
        for (; step >= STEP_MORE; step /= STEP_MORE) {
            *tally.clue++ = (uint8_t)(step | STEP_MORE);
        }
        *tally.clue++ = (uint8_t)step;
        *tally.clue++ = (uint8_t)sum;
        tally.count++;
        tally.last_index = index;
    }
    *(Tally *)user = tally;
}

/// Writes the clues, and returns the sum over all entities.
static uint64_t take_components(ReedFingerprinter *printer) {
    take_columns(printer);
    Tally tally = {printer->sums.by_index.items, printer->clues + 1};
    bitset_drain(&printer->sums.changed, tally_word, &tally);

    size_t fields_size = (size_t)printer->field_count * FIELD_CLUE_SIZE;
    memcpy(tally.clue, printer->field_clues, fields_size);
    printer->clues[0] = (uint8_t)tally.count;
    printer->clues_size = (uint32_t)(tally.clue + fields_size - printer->clues);
    return tally.total;
}

uint64_t reed_fingerprint_take(ReedFingerprinter *printer) {
    uint64_t total = take_components(printer);
    return hash_labels_and_systems(printer->world, total + printer->world->tick_count);
}

bool reed_fingerprint_skip(ReedFingerprinter *printer) {
    return take_components(printer) != 0;
}

ReedString reed_fingerprint_clues(const ReedFingerprinter *printer) {
    return (ReedString){(const char *)printer->clues, printer->clues_size};
}

/// Each map holds a hash's byte plus one.
typedef struct Clues {
    ReedMap entities, fields;
    uint32_t last_index; ///< Nothing is known of those above.
} Clues;

/// `text` may be anything.
static Clues read_clues(ReedString text) {
    const uint8_t *at = (const uint8_t *)text.text;
    const uint8_t *end = at + text.length;
    uint32_t count = at < end ? *at++ : 0;

    Clues clues = {0};
    for (uint32_t i = 0; i < count && end - at >= 2; i++) {
        for (uint32_t unit = 1; end - at >= 2; unit *= STEP_MORE) {
            clues.last_index += *at % STEP_MORE * unit;
            if (*at++ < STEP_MORE) {
                break;
            }
        }
        reed_map_set(&clues.entities, clues.last_index, *at++ + 1);
    }
    for (; end - at >= FIELD_CLUE_SIZE; at += FIELD_CLUE_SIZE) {
        reed_map_set(&clues.fields, at[0] | at[1] << 8, at[2] + 1);
    }
    clues.last_index = count < CLUE_LIMIT ? REED_NO_INDEX : clues.last_index;
    return clues;
}

static uint32_t first_difference(const Clues *own, const Clues *other) {
    uint32_t first = REED_NO_INDEX;
    for (uint32_t i = 0; i < own->entities.capacity; i++) {
        ReedMapSlot slot = own->entities.slots[i];
        if (slot.value != 0 && slot.key <= other->last_index &&
            slot.value != reed_map_get(&other->entities, slot.key)) {
            first = REED_MIN(first, (uint32_t)slot.key);
        }
    }
    return first;
}

static void blame_fields(const Shadow *shadow, uint32_t index, const Clues *own, const Clues *other,
                         ReedText *fields) {
    bool has_it = index == REED_NO_INDEX || reed_bitset_has(&shadow->column->present, index);
    REED_ARRAY_EACH(trait, &shadow->traits) {
        uint16_t key = (uint16_t)trait->key;
        if (reed_map_get(&own->fields, key) == reed_map_get(&other->fields, key) ||
            (trait->name && !has_it)) {
            continue;
        }

        reed_text_format(fields, "%s%s%s%s", fields->length > 0 ? ", " : "", shadow->type->name,
                         trait->name ? "." : "", trait->name ? trait->name : "");
        if (!trait->name) {
            return;
        }
    }
}

uint32_t reed_fingerprint_explain(const ReedFingerprinter *printer, ReedString clues,
                                  ReedText *fields) {
    Clues own = read_clues(reed_fingerprint_clues(printer));
    Clues other = read_clues(clues);
    uint32_t index = REED_MIN(first_difference(&own, &other), first_difference(&other, &own));
    REED_ARRAY_EACH(shadow, &printer->shadows) {
        if (!shadow->type->internal) {
            blame_fields(shadow, index, &own, &other, fields);
        }
    }

    ReedMap *maps[] = {&own.entities, &own.fields, &other.entities, &other.fields};
    for (size_t i = 0; i < REED_COUNT(maps); i++) {
        reed_map_free(maps[i]);
    }
    return index;
}
