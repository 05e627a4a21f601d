// Skims a game's C++ for its components, their methods and its first scene. This is no parser: it
// knows only a class that has `GetID() { return "NAME"; }`, as EDEN requires.
#include "stubs.h"

#define WORD_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

/// Words, strings with their opening quote, and single marks.
static Words split(ReedArena *arena, const char *text) {
    Words tokens = {0};
    while (*(text += strspn(text, " \t\r\n"))) {
        size_t length = REED_MAX(strspn(text, WORD_LETTERS), 1);
        if (*text == '#' || strncmp(text, "//", 2) == 0) {
            text += strcspn(text, "\r\n");
        } else if (strncmp(text, "/*", 2) == 0) {
            const char *end = strstr(text + 2, "*/");
            text = end ? end + 2 : "";
        } else {
            bool is_string = *text == '"';
            length = is_string ? 1 + strcspn(text + 1, "\"\r\n") : length;
            *LIST_ADD(arena, &tokens) = reed_arena_string(arena, (ReedString){text, length});
            text += length + (is_string && text[length] == '"');
        }
    }
    return tokens;
}

static const char *at(const Words *tokens, uint32_t place) {
    return place < tokens->count ? tokens->items[place] : "";
}

static bool is_word(const char *token) {
    return strspn(token, WORD_LETTERS) > 0;
}

static bool is_own_method(const Words *methods, const char *name) {
    static const char *const inherited[] = {"Init", "Awake", "Start", "Update", "GetID"};
    for (size_t i = 0; i < REED_COUNT(inherited); i++) {
        if (same(name, inherited[i])) {
            return false;
        }
    }
    REED_ARRAY_EACH(method, methods) {
        if (same(*method, name)) {
            return false;
        }
    }
    return true;
}

/// From the brace that opens a class. Returns the place after the one that closes it.
static uint32_t read_class(Game *game, const Words *tokens, uint32_t place) {
    Words methods = {0};
    const char *id = NULL;
    int depth = 0;
    do {
        const char *token = at(tokens, place), *before = at(tokens, place - 1);
        depth += (*token == '{' || *token == '(') - (*token == '}' || *token == ')');
        if (depth == 1 && is_word(token) && *at(tokens, place + 1) == '(' &&
            (is_word(before) || strchr("*&>", *before)) && is_own_method(&methods, token)) {
            *LIST_ADD(game->arena, &methods) = token;
        }
        if (same(token, "GetID") && same(at(tokens, place + 4), "return") &&
            *at(tokens, place + 5) == '"') {
            id = at(tokens, place + 5) + 1;
        }
    } while (++place < tokens->count && depth > 0);

    Stub *stub = id ? stub_of(game, &(Component){id}) : NULL;
    if (stub) {
        stub->methods = methods;
    }
    return place;
}

static void read_file(Game *game, const Words *tokens) {
    bool is_in_head = false, is_in_loader = false;
    for (uint32_t i = 0; i < tokens->count; i++) {
        const char *token = tokens->items[i];
        if (is_in_head && *token == '{') {
            i = read_class(game, tokens, i) - 1;
        } else if (is_in_loader && !game->first_scene && *at(tokens, i + 2) == '"' &&
                   (same(token, "PushScene") || same(token, "ChangeScene"))) {
            game->first_scene = at(tokens, i + 2) + 1;
        }
        is_in_head = same(token, "class") || (is_in_head && !strchr("{;", *token));
        is_in_loader = is_in_loader || same(token, "LoadScene");
    }
}

void classes_read(Game *game) {
    ReedPath folder;
    if (!reed_path_resolve(game->root, "src", &folder, NULL)) {
        return;
    }

    const ReedSourceFiles *files = reed_source_files(game->job, folder.text);
    for (uint32_t i = 0; i < files->count; i++) {
        const char *path = files->paths[i];
        bool is_code = reed_path_has_suffix(path, ".h") || reed_path_has_suffix(path, ".hpp") ||
                       reed_path_has_suffix(path, ".cpp");
        const char *text = is_code ? game_read_text(game, reed_source_find(files, path)) : NULL;
        if (text && (strstr(text, "GetID") || strstr(text, "LoadScene"))) {
            Words tokens = split(game->arena, text);
            read_file(game, &tokens);
        }
    }
}
