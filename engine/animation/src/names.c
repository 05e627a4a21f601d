#include "names.h"

#include <reed/hash.h>

static uint64_t hash_exactly(const char *text) {
    return reed_hash_bytes(text, strlen(text), 0);
}

static uint64_t hash_folded(const char *text) {
    uint64_t hash = 0;
    for (; *text; text++) {
        hash = reed_hash_integer(hash + (uint8_t)reed_lower_case(*text));
    }
    return hash;
}

static void claim(ReedMap *map, uint64_t key, uint32_t number) {
    if (reed_map_get(map, key) == 0) {
        reed_map_set(map, key, number + 1);
    }
}

void names_add_alias(Names *names, const char *text, uint32_t number) {
    if (*text) {
        claim(&names->exact, hash_exactly(text), number);
        claim(&names->folded, hash_folded(text), number);
    }
}

void names_add(Names *names, ReedName name) {
    names_add_alias(names, reed_name_text(name), names->list.count);
    REED_ARRAY_PUSH(&names->list, name);
}

uint32_t names_find(const Names *names, const char *text) {
    uint64_t found = reed_map_get(&names->exact, hash_exactly(text));
    return (uint32_t)(found != 0 ? found : reed_map_get(&names->folded, hash_folded(text))) - 1;
}

void names_free(Names *names) {
    REED_ARRAY_FREE(&names->list);
    reed_map_free(&names->exact);
    reed_map_free(&names->folded);
}
