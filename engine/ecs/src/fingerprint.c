// Each column has a shadow of itself as of the last fingerprint, so that a write which changes
// nothing counts for nothing.
//
// Clues are a count of entities; for each, the step from the last index and a byte of its hash;
// and then, for each field, two bytes of its name's hash and one of its own. Recordings hold them.
#include "internal.h"

#include <reed/fingerprint.h>
#include <reed/hash.h>

#define CLUE_LIMIT 255
#define STEP_MORE 0x80
#define WORD_FACTOR 0x9e3779b97f4a7c15u

/// A field, with the changes to it in all entities. Each column's first is whether it is there.
typedef struct Trait {
    const char *name;
    uint64_t key, sum;
} Trait;

/// A field that is not a struct, with its offset in the component.
typedef struct Leaf {
    ReedField field;
    uint32_t trait;
} Leaf;

typedef enum Standing {
    ABSENT,
    STOPPED, ///< Disabled, inactive or paused.
    RUNNING,
} Standing;

typedef struct Shadow {
    ReedWatch *watch;
    const ReedType *type;
    REED_ARRAY(Trait) traits;
    REED_ARRAY(Leaf) leaves;
    REED_ARRAY(uint8_t) standings;
    char *items;
    bool has_changed;
} Shadow;

struct ReedFingerprinter {
    ReedWorld *world;
    REED_ARRAY(Shadow) shadows; ///< By column.
    ReedBitset changed;
    REED_ARRAY(uint64_t) sums; ///< By entity index.
    REED_ARRAY(uint8_t) clues;
};

ReedFingerprinter *reed_fingerprinter_create(ReedWorld *world) {
    ReedFingerprinter *printer = REED_NEW(ReedFingerprinter);
    printer->world = world;
    return printer;
}

static void empty_shadow(Shadow *shadow) {
    REED_ARRAY_FREE(&shadow->traits);
    REED_ARRAY_FREE(&shadow->leaves);
    REED_ARRAY_FREE(&shadow->standings);
    reed_free(shadow->items);
    watch_destroy(shadow->watch);
}

void reed_fingerprinter_destroy(ReedFingerprinter *printer) {
    REED_ARRAY_EACH(shadow, &printer->shadows) {
        empty_shadow(shadow);
    }
    REED_ARRAY_FREE(&printer->shadows);
    REED_ARRAY_FREE(&printer->sums);
    REED_ARRAY_FREE(&printer->clues);
    reed_bitset_free(&printer->changed);
    reed_free(printer);
}

static void add_leaves(Shadow *shadow, ReedField field) {
    if (field.unhashed || field.kind == REED_KIND_OPAQUE) {
        return;
    }
    if (field.kind != REED_KIND_STRUCT) {
        REED_ARRAY_PUSH(&shadow->leaves, (Leaf){field, shadow->traits.count - 1});
        return;
    }

    for (uint32_t i = 0; i < field.type->field_count; i++) {
        ReedField inner = field.type->fields[i];
        inner.offset += field.offset;
        add_leaves(shadow, inner);
    }
}

static Shadow make_shadow(ReedColumn *column) {
    const ReedType *type = column->type;
    Shadow shadow = {reed_watch_create(column), type};
    uint64_t key = reed_hash_bytes(type->name, strlen(type->name), 0);
    REED_ARRAY_PUSH(&shadow.traits, (Trait){NULL, key});

    for (const ReedField *field = type->fields; field < type->fields + type->field_count; field++) {
        REED_ARRAY_PUSH(
            &shadow.traits,
            (Trait){field->name, reed_hash_bytes(field->name, strlen(field->name), key)});
        add_leaves(&shadow, *field);
    }
    return shadow;
}

/// Zero when the two are the same.
static uint64_t hash_change(const ReedField *field, const char *component, const char *old,
                            uint64_t seed) {
    const char *value = component + field->offset;
    if (field->kind == REED_KIND_BOOL) {
        return old && old[field->offset] == *value ? 0 : reed_hash_integer(seed + (uint8_t)*value);
    }

    // Every other kind is made of a few 32-bit words.
    uint32_t differences = !old;
    uint64_t hash = seed;
    for (uint32_t at = 0; at < field->size; at += sizeof(uint32_t)) {
        uint32_t word;
        uint32_t old_word;
        memcpy(&word, value + at, sizeof word);
        memcpy(&old_word, old ? old + field->offset + at : value + at, sizeof word);
        differences |= word ^ old_word;
        hash = (hash << 23 | hash >> 41) * WORD_FACTOR + word;
    }
    if (differences == 0) {
        return 0;
    }

    bool is_interned = field->kind == REED_KIND_NAME || field->kind == REED_KIND_LIST;
    return is_interned
               ? reed_type_hash(&(ReedType){.fields = field, .field_count = 1}, component, seed)
               : reed_hash_integer(hash);
}

/// Returns the hash of what has changed in one component.
static uint64_t take_component(Shadow *shadow, uint32_t index, Standing standing) {
    const ReedColumn *column = shadow->watch->column;
    Trait *traits = shadow->traits.items;
    Standing before = shadow->standings.items[index];
    shadow->standings.items[index] = standing;

    uint64_t seed = reed_hash_integer(index);
    uint64_t sum = standing == before ? 0 : reed_hash_integer(traits[0].key + seed + standing);
    traits[0].sum += sum;
    if (standing == ABSENT || shadow->leaves.count == 0) {
        return sum;
    }

    const char *component = column->items + index * column->stride;
    char *old = shadow->items + index * column->stride;
    if (before != ABSENT && memcmp(component, old, column->stride) == 0) {
        return sum;
    }

    REED_ARRAY_EACH(leaf, &shadow->leaves) {
        uint64_t hash = hash_change(&leaf->field, component, before == ABSENT ? NULL : old,
                                    traits[leaf->trait].key + seed + leaf->field.offset);
        traits[leaf->trait].sum += hash;
        sum += hash;
    }
    memcpy(old, component, column->stride);
    return sum;
}

static void make_room(ReedFingerprinter *printer, Shadow *shadow, uint32_t index_count) {
    uint32_t capacity = shadow->standings.capacity;
    REED_ARRAY_EXTEND(&printer->sums, index_count);
    REED_ARRAY_EXTEND(&shadow->standings, index_count);
    if (shadow->standings.capacity > capacity && shadow->leaves.count > 0) {
        shadow->items = reed_reallocate(shadow->items,
                                        shadow->standings.capacity * shadow->watch->column->stride);
    }
}

static void take_word(ReedFingerprinter *printer, Shadow *shadow, uint32_t word, uint64_t bits) {
    const ReedColumn *column = shadow->watch->column;
    uint64_t present = reed_bitset_word(&column->present, word);
    uint64_t running = reed_column_running(column, word);
    make_room(printer, shadow, (word + 1) * REED_WORD_BITS);

    for (; bits != 0; bits &= bits - 1) {
        uint32_t index = reed_first_index(word, bits);
        uint64_t bit = reed_bit(index);
        uint64_t hash = take_component(shadow, index,
                                       running & bit   ? RUNNING
                                       : present & bit ? STOPPED
                                                       : ABSENT);
        if (hash != 0) {
            shadow->has_changed = true;
            printer->sums.items[index] += hash;
            reed_bitset_add(&printer->changed, index);
        }
    }
}

static bool may_have_members(const ReedBitset *set) {
    return set->word_count > REED_CHUNK_WORDS || (set->word_count > 0 && set->used_chunks[0]);
}

/// As reed_watch_take would give them, but most columns have no other watch to hand marks out to.
static void take_column(ReedFingerprinter *printer, Shadow *shadow) {
    ReedColumn *column = shadow->watch->column;
    bool is_alone = column->watches.count == 1 && !may_have_members(&shadow->watch->gathered);
    ReedBitset *written = is_alone ? &column->written : reed_watch_take(shadow->watch);
    REED_BITSET_EACH_WORD(word, written) {
        take_word(printer, shadow, word, written->words[word]);
    }
    reed_bitset_clear(written);
}

static void take_columns(ReedFingerprinter *printer) {
    const ComponentManager *components = &printer->world->components;
    for (uint32_t i = 0; i < components->columns.count; i++) {
        ReedColumn *column = components->columns.items[i];
        if (i == printer->shadows.count) {
            REED_ARRAY_PUSH(&printer->shadows, make_shadow(column));
        }

        Shadow *shadow = &printer->shadows.items[i];
        if (shadow->type != column->type) {
            empty_shadow(shadow);
            *shadow = make_shadow(column);
        }
        for (uint32_t j = 0; shadow->has_changed && j < shadow->traits.count; j++) {
            shadow->traits.items[j].sum = 0;
        }

        shadow->has_changed = false;
        if (may_have_members(&column->written) || may_have_members(&shadow->watch->gathered)) {
            take_column(printer, shadow);
        }
    }
}

/// Returns the sum over all entities, and leaves each at zero.
static uint64_t write_entity_clues(ReedFingerprinter *printer) {
    printer->clues.count = 0;
    REED_ARRAY_PUSH(&printer->clues, 0);

    uint64_t total = 0;
    uint32_t last = 0;
    REED_BITSET_EACH(index, &printer->changed) {
        uint64_t sum = printer->sums.items[index];
        printer->sums.items[index] = 0;
        total += sum;
        if (printer->clues.items[0] == CLUE_LIMIT) {
            continue;
        }

        uint32_t step = index - last;
        for (; step >= STEP_MORE; step /= STEP_MORE) {
            REED_ARRAY_PUSH(&printer->clues, (uint8_t)(step | STEP_MORE));
        }
        REED_ARRAY_PUSH(&printer->clues, (uint8_t)step);
        REED_ARRAY_PUSH(&printer->clues, (uint8_t)sum);
        printer->clues.items[0]++;
        last = index;
    }
    reed_bitset_clear(&printer->changed);
    return total;
}

static void write_field_clues(ReedFingerprinter *printer) {
    uint32_t count = 0;
    REED_ARRAY_EACH(shadow, &printer->shadows) {
        for (uint32_t i = 0; shadow->has_changed && i < shadow->traits.count; i++) {
            const Trait *trait = &shadow->traits.items[i];
            uint8_t clue[] = {(uint8_t)trait->key, (uint8_t)(trait->key >> 8), (uint8_t)trait->sum};
            if (trait->sum != 0 && count++ < CLUE_LIMIT) {
                REED_ARRAY_APPEND(&printer->clues, clue, sizeof clue);
            }
        }
    }
}

uint64_t reed_fingerprint_take(ReedFingerprinter *printer) {
    take_columns(printer);
    uint64_t total = write_entity_clues(printer);
    write_field_clues(printer);
    return hash_labels_and_systems(printer->world, total + printer->world->tick_count);
}

bool reed_fingerprint_skip(ReedFingerprinter *printer) {
    take_columns(printer);
    return write_entity_clues(printer) != 0;
}

ReedString reed_fingerprint_clues(const ReedFingerprinter *printer) {
    return (ReedString){(const char *)printer->clues.items, printer->clues.count};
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
    for (; end - at >= 3; at += 3) {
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
    bool has_it = index == REED_NO_INDEX || reed_bitset_has(&shadow->watch->column->present, index);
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
