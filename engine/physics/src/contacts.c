// Contact events. Jolt reports what touches now, from many threads and only for bodies that are
// awake. Sorted, and merged with the last step's pairs, that gives enter, stay and exit.
#include "simulation.h"

#include <reed/hash.h>

#define DIGIT_BITS 10
#define DIGIT_COUNT (1u << DIGIT_BITS)

/// A pair in a paused scene, which is kept but not shown.
#define CONTACT_PAUSED ((ReedContactPhase)(REED_CONTACT_EXIT + 1))

static uint64_t pair_key(uint32_t a, uint32_t b) {
    return (uint64_t)REED_MIN(a, b) << 32 | REED_MAX(a, b);
}

static uint32_t first_tag(const ReedContactEvent *pair) {
    return body_tag(pair->first.index, pair->first_is_trigger);
}

static uint32_t second_tag(const ReedContactEvent *pair) {
    return body_tag(pair->second.index, pair->second_is_trigger);
}

static void sort_by_digit(const Ranked *from, Ranked *to, uint32_t count, uint32_t shift) {
    uint32_t starts[DIGIT_COUNT] = {0};
    for (uint32_t i = 0; i < count; i++) {
        starts[from[i].key >> shift & (DIGIT_COUNT - 1)]++;
    }

    for (uint32_t digit = 0, start = 0; digit < DIGIT_COUNT; digit++) {
        start += starts[digit];
        starts[digit] = start - starts[digit];
    }

    for (uint32_t i = 0; i < count; i++) {
        to[starts[from[i].key >> shift & (DIGIT_COUNT - 1)]++] = from[i];
    }
}

/// A radix sort, over only the bits in which keys differ. With qsort, a large pile of boxes would
/// spend a tenth of its step here.
static const Ranked *sort_touches(Contacts *contacts, const JoltTouch *touches, uint32_t count) {
    REED_ARRAY_RESERVE(&contacts->order, 2 * (size_t)count + 1);
    Ranked *from = contacts->order.items;
    Ranked *to = from + count;
    uint64_t differing = 0;
    for (uint32_t i = 0; i < count; i++) {
        from[i] = (Ranked){pair_key(touches[i].first, touches[i].second), i};
        differing |= from[i].key ^ from[0].key;
    }

    while (differing != 0) {
        uint32_t shift = (uint32_t)__builtin_ctzll(differing);
        differing &= ~((uint64_t)(DIGIT_COUNT - 1) << shift);
        sort_by_digit(from, to, count, shift);

        Ranked *spent = from;
        from = to;
        to = spent;
    }
    return from;
}

/// Picks the hardest of a pair's touches, and among equals the same one in whatever order they
/// come and whether or not impulses were wanted.
static bool is_harder(const JoltTouch *a, const JoltTouch *b) {
    size_t size = offsetof(JoltTouch, impulse);
    return a->speed != b->speed ? a->speed > b->speed
                                : reed_hash_bytes(a, size, 0) > reed_hash_bytes(b, size, 0);
}

/// A trigger does not notice the body that carries it, nor that body's other triggers.
static bool is_one_body(const Simulation *simulation, const ReedContactEvent *pair) {
    if (!pair->first_is_trigger && !pair->second_is_trigger) {
        return false;
    }
    ReedEntity carrier = simulation->actors.items[pair->first.index]->carrier;
    return !reed_entity_is_null(carrier) &&
           reed_entity_equal(carrier, simulation->actors.items[pair->second.index]->carrier);
}

static ReedContactEvent pair_of(const Simulation *simulation, const JoltTouch *touch) {
    ReedContactEvent pair = {reed_entity_at(simulation->world, tag_index(touch->first)),
                             reed_entity_at(simulation->world, tag_index(touch->second)),
                             {touch->point, touch->normal, touch->speed},
                             REED_CONTACT_ENTER,
                             tag_is_trigger(touch->first),
                             tag_is_trigger(touch->second)};
    return touch->first < touch->second ? pair : reed_contact_event_reverse(&pair);
}

static bool is_paused(const ReedWorld *world, ReedEntity entity) {
    return reed_entity_is_active(world, entity) && reed_entity_is_paused(world, entity);
}

/// What has become of a pair that the step did not report.
static ReedContactPhase silent_phase(const Simulation *simulation, const ReedContactEvent *pair) {
    const ReedBitset *stirred = &simulation->contacts.stirred;
    if (pair->phase != CONTACT_PAUSED && !reed_bitset_has(stirred, first_tag(pair)) &&
        !reed_bitset_has(stirred, second_tag(pair))) {
        return REED_CONTACT_STAY;
    }

    bool are_paused =
        is_paused(simulation->world, pair->first) && is_paused(simulation->world, pair->second);
    return are_paused ? CONTACT_PAUSED : REED_CONTACT_EXIT;
}

typedef struct Merge {
    const Simulation *simulation;
    const ReedContactEvent *old, *old_end;
    ReedContactEvent *next;
    bool has_paused;
} Merge;

static bool is_same_pair(const ReedContactEvent *a, const ReedContactEvent *b) {
    return reed_entity_equal(a->first, b->first) && reed_entity_equal(a->second, b->second);
}

/// Carries over the old pairs up to `key`, and returns whether `found` was among them. An index may
/// have passed to a new entity, so the same key need not be the same pair.
static bool merge_up_to(Merge *merge, uint64_t key, const ReedContactEvent *found) {
    bool is_old = false;
    for (; merge->old < merge->old_end; merge->old++) {
        const ReedContactEvent *old = merge->old;
        uint64_t old_key = (uint64_t)first_tag(old) << 32 | second_tag(old);
        if (old_key > key) {
            break;
        }
        if (old->phase == REED_CONTACT_EXIT) {
            continue;
        }
        if (found && old_key == key && is_same_pair(old, found)) {
            is_old = true;
            continue;
        }

        ReedContactEvent *kept = merge->next++;
        *kept = *old;
        kept->phase = silent_phase(merge->simulation, old);
        if (kept->phase == REED_CONTACT_STAY) {
            kept->contact.speed = kept->contact.impulse = 0;
        }
        merge->has_paused |= kept->phase == CONTACT_PAUSED;
    }
    return is_old;
}

static void merge_touches(Merge *merge, const JoltTouch *touches, const Ranked *order,
                          uint32_t count) {
    for (uint32_t i = 0; i < count;) {
        uint64_t key = order[i].key;
        const JoltTouch *hardest = &touches[order[i].place];
        float impulse = hardest->impulse;
        for (i++; i < count && order[i].key == key; i++) {
            const JoltTouch *touch = &touches[order[i].place];
            hardest = is_harder(touch, hardest) ? touch : hardest;
            impulse = REED_MAX(impulse, touch->impulse);
        }

        ReedContactEvent pair = pair_of(merge->simulation, hardest);
        pair.contact.impulse = impulse;
        if (!is_one_body(merge->simulation, &pair)) {
            pair.phase = merge_up_to(merge, key, &pair) ? REED_CONTACT_STAY : REED_CONTACT_ENTER;
            *merge->next++ = pair;
        }
    }
    merge_up_to(merge, UINT64_MAX, NULL);
}

static void show_running_pairs(Contacts *contacts) {
    contacts->spare.count = 0;
    REED_ARRAY_EACH(pair, &contacts->pairs) {
        if (pair->phase != CONTACT_PAUSED) {
            REED_ARRAY_PUSH(&contacts->spare, *pair);
        }
    }
    contacts->shown = &contacts->spare;
}

void contacts_update(Simulation *simulation) {
    Contacts *contacts = &simulation->contacts;
    uint32_t count;
    const JoltTouch *touches = jolt_space_touches(simulation->space, &count);

    // Room for one more keeps both arrays from being null.
    ContactEvents old = contacts->pairs;
    ContactEvents *pairs = &contacts->pairs;
    *pairs = contacts->spare;
    REED_ARRAY_RESERVE(&old, 1);
    REED_ARRAY_RESERVE(pairs, (size_t)old.count + count + 1);

    Merge merge = {simulation, old.items, old.items + old.count, pairs->items};
    merge_touches(&merge, touches, sort_touches(contacts, touches, count), count);
    pairs->count = (uint32_t)(merge.next - pairs->items);
    reed_bitset_clear(&contacts->stirred);
    reed_bitset_clear(&contacts->impulse_tags);

    contacts->spare = old;
    contacts->shown = pairs;
    if (merge.has_paused) {
        show_running_pairs(contacts);
    }
}

void contacts_free(Contacts *contacts) {
    REED_ARRAY_FREE(&contacts->pairs);
    REED_ARRAY_FREE(&contacts->spare);
    REED_ARRAY_FREE(&contacts->order);
    reed_bitset_free(&contacts->stirred);
    reed_bitset_free(&contacts->impulse_tags);
}

void reed_physics_want_impulses(ReedWorld *world, const ReedColumn *column) {
    Simulation *simulation = simulation_of(world);
    REED_BITSET_EACH(index, &column->present) {
        reed_bitset_add(&simulation->contacts.impulse_tags, body_tag(index, false));
    }
}

const ReedContactEvent *reed_physics_events(const ReedWorld *world, uint32_t *count) {
    const ContactEvents *shown = simulation_of(world)->contacts.shown;
    *count = shown ? shown->count : 0;
    return shown ? shown->items : NULL;
}
