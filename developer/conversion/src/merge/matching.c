// Finds which entities of three files are the same one. Ids decide; an entity that has none is
// known by what it is like, from the surest likeness to the least sure.
#include "roster.h"

#include <stdlib.h>

typedef enum Likeness {
    SAME_AT_PLACE, ///< These two tell identical twins apart.
    SAME_FROM_END,
    SAME,
    SAME_NAME_AND_TRANSFORM,
    SAME_NAME_AND_COMPONENTS,
    SAME_NAME,
    RENAMED,
    RENAMED_AND_MOVED, ///< It has the same other components, and follows the same entity.
} Likeness;

/// The hashes of an entity's parts.
typedef struct Traits {
    uint64_t name, transform, components, rest;
} Traits;

typedef struct Listing {
    Value *entities;
    uint32_t count;
    Member **members; ///< Null for those not yet matched.
    Traits *traits;
} Listing;

static uint64_t mix(uint64_t a, uint64_t b) {
    return reed_hash_integer(reed_hash_integer(a) + b);
}

static Traits traits_of(const Value *entity) {
    const char *prefab = text_at(entity, "prefab");
    Traits traits = {key_of(text_at(entity, "name")), .components = *prefab ? key_of(prefab) : 0};
    VALUE_EACH(member, entity) {
        if (strcmp(member->key, "components") == 0) {
            VALUE_EACH(component, member) {
                *(strcmp(component->key, "transform") == 0 ? &traits.transform
                                                           : &traits.components) +=
                    mix(key_of(component->key), value_hash(component));
            }
        } else if (strcmp(member->key, "id") != 0 && strcmp(member->key, "name") != 0) {
            traits.rest += mix(key_of(member->key), value_hash(member));
        }
    }
    return traits;
}

static uint64_t likeness_key(const Listing *listing, uint32_t place, Likeness likeness) {
    Traits traits = listing->traits[place];
    uint64_t body = mix(mix(traits.transform, traits.components), traits.rest);
    switch (likeness) {
    case SAME_AT_PLACE:
        return mix(mix(traits.name, body), place);
    case SAME_FROM_END:
        return mix(mix(traits.name, body), listing->count - place);
    case SAME:
        return mix(traits.name, body);
    case SAME_NAME_AND_TRANSFORM:
        return mix(traits.name, traits.transform);
    case SAME_NAME_AND_COMPONENTS:
        return mix(traits.name, traits.components);
    case SAME_NAME:
        return traits.name;
    case RENAMED:
        return body;
    case RENAMED_AND_MOVED:
        break;
    }

    // With no components there is nothing to go by, and its address matches no other's.
    const Member *previous = place > 0 ? listing->members[place - 1] : NULL;
    return traits.components != 0 ? mix(traits.components, (uintptr_t)previous)
                                  : (uintptr_t)&listing->entities[place];
}

static void enlist(Roster *roster, Listing *listing, Side side, uint32_t place, Member *member) {
    if (!member) {
        member = REED_ARENA_NEW(roster->merger->arena, Member, 1);
        REED_ARRAY_PUSH(&roster->all, member);
    }
    member->versions.of[side] = &listing->entities[place];
    member->places[side] = place;
    listing->members[place] = member;

    uint64_t id = key_of(text_at(member->versions.of[side], "id"));
    if (*text_at(member->versions.of[side], "id") && !reed_map_get(&roster->by_id, id)) {
        reed_map_set_pointer(&roster->by_id, id, member);
    }
}

/// Pairs, in order, the unmatched entities of `side` with the like ones of `earlier` that have no
/// id and no counterpart there.
static void match_alike(Roster *roster, Listing listings[], Side earlier, Side side,
                        Likeness likeness) {
    const Listing *known = &listings[earlier];
    ReedMap firsts = {0}; // From a key to a place plus one, as in `nexts`.
    uint32_t *nexts = REED_NEW_ARRAY(uint32_t, known->count + 1);
    for (uint32_t i = known->count; i-- > 0;) {
        const Versions *versions = &known->members[i]->versions;
        if (!versions->of[side] && !*text_at(versions->of[earlier], "id") &&
            (earlier == BASE || !versions->of[BASE])) {
            nexts[i] = (uint32_t)reed_map_set(&firsts, likeness_key(known, i, likeness), i + 1);
        }
    }

    Listing *listing = &listings[side];
    for (uint32_t i = 0; i < listing->count && firsts.count > 0; i++) {
        uint64_t key = likeness_key(listing, i, likeness);
        uint64_t found = listing->members[i] ? 0 : reed_map_get(&firsts, key);
        if (found != 0) {
            reed_map_set(&firsts, key, nexts[found - 1]);
            enlist(roster, listing, side, i, known->members[found - 1]);
        }
    }
    reed_free(nexts);
    reed_map_free(&firsts);
}

static void match_side(Roster *roster, Listing listings[], Side side) {
    Listing *listing = &listings[side];
    for (uint32_t i = 0; i < listing->count; i++) {
        Member *member =
            reed_map_get_pointer(&roster->by_id, key_of(text_at(&listing->entities[i], "id")));
        if (member && !member->versions.of[side]) {
            enlist(roster, listing, side, i, member);
        }
    }

    for (Likeness likeness = 0; side != BASE && likeness <= RENAMED_AND_MOVED; likeness++) {
        match_alike(roster, listings, BASE, side, likeness);
    }

    // Two new entities are one only if they are the same, unless the whole file is new.
    Likeness weakest = listings[BASE].count > 0 ? SAME : SAME_NAME;
    for (Likeness likeness = SAME; side == THEIRS && likeness <= weakest; likeness++) {
        match_alike(roster, listings, OURS, side, likeness);
    }

    for (uint32_t i = 0; i < listing->count; i++) {
        if (!listing->members[i]) {
            enlist(roster, listing, side, i, NULL);
        }
    }
    REED_ARRAY_APPEND(&roster->sides[side], (void *)listing->members, listing->count);
}

typedef struct Pinning {
    ReedArena *arena;
    Listing *listing;
    uint32_t certain_count; ///< Past the first instance, places depend on its prefab.
} Pinning;

/// An entity that is referred to by its place keeps that as its id, as it does in the editor.
static void pin_place(void *user, Value *id, bool is_parent) {
    (void)is_parent;
    const Pinning *pinning = user;
    const char *text = id->string.text;
    size_t digits = *text == '#' ? strspn(text + 1, "0123456789") : 0;
    unsigned long place = digits > 0 ? strtoul(text + 1, NULL, 10) : pinning->certain_count;
    if (place < pinning->certain_count && !*text_at(&pinning->listing->entities[place], "id")) {
        Value *entity = &pinning->listing->entities[place];
        Value pin =
            value_of_text(reed_arena_string(pinning->arena, (ReedString){text, digits + 1}));
        *entity = value_with(pinning->arena, entity, "id", &pin);
    }
}

static Listing list_entities(const Merger *merger, const Value *scene) {
    const Value *list = reed_json_member(scene, "entities");
    uint32_t count = list ? list->count : 0;
    Listing listing = {REED_ARENA_NEW(merger->arena, Value, count + 1), count,
                       REED_ARENA_NEW(merger->arena, Member *, count + 1),
                       REED_ARENA_NEW(merger->arena, Traits, count + 1)};

    Pinning pinning = {merger->arena, &listing, count};
    bool lacks_ids = false;
    for (uint32_t i = count; i-- > 0;) {
        listing.entities[i] = list->items[i];
        listing.traits[i] = traits_of(&list->items[i]);
        lacks_ids |= !*text_at(&list->items[i], "id");
        pinning.certain_count = *text_at(&list->items[i], "prefab") ? i + 1 : pinning.certain_count;
    }
    for (uint32_t i = 0; lacks_ids && i < count; i++) {
        visit_references(merger->types, &list->items[i], pin_place, &pinning);
    }
    return listing;
}

Member *roster_find(const Roster *roster, const char *id, const char **inner) {
    // An id may itself hold slashes, so the longest wins.
    for (size_t length = strlen(id); length > 0; length--) {
        Member *member = id[length] == '/' || id[length] == '\0'
                             ? reed_map_get_pointer(&roster->by_id, reed_hash_bytes(id, length, 0))
                             : NULL;
        if (member) {
            if (inner) {
                *inner = id + length + (id[length] == '/');
            }
            return member;
        }
    }
    return NULL;
}

static void use_our_id(void *user, Value *id, bool is_parent) {
    (void)is_parent;
    const Roster *roster = user;
    const char *inner;
    const Member *member = roster_find(roster, id->string.text, &inner);
    const char *ours = member ? text_at(member->versions.of[OURS], "id") : "";
    if (*ours) {
        id->string = reed_string(
            reed_arena_format(roster->merger->arena, "%s%s%s", ours, *inner ? "/" : "", inner));
    }
}

/// An id that a side gave to an entity which had none is no change to it. Where both did, theirs
/// comes to use ours.
static void share_ids(Roster *roster, Listing listings[]) {
    bool has_two_ids = false;
    REED_ARRAY_EACH(item, &roster->all) {
        const Member *member = *item;
        Versions ids = versions_member(member->versions, "id");
        const Value *id = ids.of[OURS] ? ids.of[OURS] : ids.of[THEIRS];
        for (Side side = 0; id && side < SIDE_COUNT; side++) {
            if (member->versions.of[side] && !values_equal(ids.of[side], id)) {
                Value *entity = &listings[side].entities[member->places[side]];
                *entity = value_with(roster->merger->arena, entity, "id", id);
                has_two_ids |= ids.of[side] != NULL;
            }
        }
    }

    for (uint32_t i = 0; has_two_ids && i < listings[THEIRS].count; i++) {
        visit_references(roster->merger->types, &listings[THEIRS].entities[i], use_our_id, roster);
    }
}

Roster roster_match(Merger *merger, Versions scenes) {
    Roster roster = {merger};
    Listing listings[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++) {
        listings[side] = list_entities(merger, scenes.of[side]);
    }
    for (Side side = 0; side < SIDE_COUNT; side++) {
        match_side(&roster, listings, side);
    }
    share_ids(&roster, listings);
    return roster;
}

void roster_free(Roster *roster) {
    REED_ARRAY_FREE(&roster->all);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        REED_ARRAY_FREE(&roster->sides[side]);
    }
    reed_map_free(&roster->by_id);
}
