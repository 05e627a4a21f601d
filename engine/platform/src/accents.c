// Unicode normalisation, from the character data of HarfBuzz, which the engine loads for text.
#include <reed/accents.h>

#include <SDL3/SDL_stdinc.h>
#include <hb.h>

#define LONGEST_CHARACTER 4

typedef struct Characters {
    hb_unicode_funcs_t *unicode;
    uint32_t count;
    hb_codepoint_t items[2 * REED_PATH_CAPACITY]; ///< No character has two parts for each byte.
} Characters;

/// Zero for a letter. Accents of different ranks may be written in any order.
static uint32_t rank_of(const Characters *characters, hb_codepoint_t character) {
    return hb_unicode_combining_class(characters->unicode, character);
}

static void add_parts(Characters *characters, hb_codepoint_t character) {
    hb_codepoint_t base;
    hb_codepoint_t accent;
    if (hb_unicode_decompose(characters->unicode, character, &base, &accent)) {
        add_parts(characters, base);
        if (accent != 0) {
            add_parts(characters, accent);
        }
        return;
    }

    uint32_t rank = rank_of(characters, character);
    uint32_t place = characters->count++;
    while (rank > 0 && place > 0 && rank_of(characters, characters->items[place - 1]) > rank) {
        characters->items[place] = characters->items[place - 1];
        place--;
    }
    characters->items[place] = character;
}

static void join_parts(Characters *characters) {
    hb_codepoint_t *items = characters->items;
    hb_codepoint_t *letter = NULL;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < characters->count; i++) {
        uint32_t rank = rank_of(characters, items[i]);
        bool reaches_letter =
            letter && (letter == &items[kept - 1] || rank_of(characters, items[kept - 1]) < rank);

        hb_codepoint_t joined;
        if (reaches_letter && hb_unicode_compose(characters->unicode, *letter, items[i], &joined)) {
            *letter = joined;
        } else {
            letter = rank == 0 ? &items[kept] : letter;
            items[kept++] = items[i];
        }
    }
    characters->count = kept;
}

ReedPath reed_path_compose_accents(const char *path) {
    ReedPath result;
    size_t length = strlen(path);
    if (length >= sizeof result.text) {
        return (ReedPath){0};
    }
    memcpy(result.text, path, length + 1);
    if (SDL_utf8strlen(path) == length) {
        return result;
    }

    Characters characters = {hb_unicode_funcs_get_default()};
    for (uint32_t character; (character = SDL_StepUTF8(&path, NULL)) != 0;) {
        if (character == SDL_INVALID_UNICODE_CODEPOINT) {
            return result;
        }
        add_parts(&characters, character);
    }
    join_parts(&characters);

    length = 0;
    for (uint32_t i = 0; i < characters.count; i++) {
        char bytes[LONGEST_CHARACTER];
        size_t size = (size_t)(SDL_UCS4ToUTF8(characters.items[i], bytes) - bytes);
        if (length + size >= sizeof result.text) {
            return (ReedPath){0};
        }
        memcpy(result.text + length, bytes, size);
        length += size;
    }
    result.text[length] = '\0';
    return result;
}
