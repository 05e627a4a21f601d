/// The game that is being imported, and its files. All that is returned is in the job's arena.
#pragma once

#include <reed/map.h>
#include <reed/module.h>
#include <reed/source_files.h>

// Shares of the progress.
#define PLAIN_ASSET_SHARE 0.4f
#define MODEL_SHARE 0.4f

/// Appends a zeroed item to a REED_ARRAY whose items are in an arena, and gives its address.
#define LIST_ADD(arena, list) \
    ((list)->items = \
         list_grow(arena, (list)->items, (list)->count, &(list)->capacity, sizeof *(list)->items), \
     &(list)->items[(list)->count++])

#define LIST_LAST(list) ((list)->count > 0 ? &(list)->items[(list)->count - 1] : NULL)

void *list_grow(ReedArena *arena, void *items, uint32_t count, uint32_t *capacity, size_t size);

typedef REED_ARRAY(const char *) Words;

/// What a name in the game's index stands for.
typedef enum Topic {
    TOPIC_BLUEPRINT,
    TOPIC_COPY,
    TOPIC_DEFINITION,
    TOPIC_ENTITY,
    TOPIC_ID,
    TOPIC_IDENTIFIER,
    TOPIC_LAYER,
    TOPIC_MACHINE,
    TOPIC_MATERIAL,
    TOPIC_MISSING,
    TOPIC_MODEL,
    TOPIC_STUB,
} Topic;

typedef struct Game {
    ReedImportJob *job;
    ReedArena *arena;
    const ReedHost *host; ///< The import's own, with only the engine's modules.

    const char *root;             ///< Its folder, which holds its `bin` and its `src`.
    const char *folder;           ///< Of its assets, in the project.
    const ReedSourceFiles *files; ///< Of its assets folder.
    ReedProject *source;          ///< That folder, for the sandbox and for checking files.
    ReedMap index;

    REED_ARRAY(const struct OgreNode *) particle_systems;
    REED_ARRAY(struct Stub *) stubs;
    Words layers;
    const char *first_scene; ///< As its C++ names it, or null.
    bool keeps_scenes;       ///< Some stay as the last import made them.
} Game;

/// Null when nothing was noted under that name.
void *game_recall(const Game *game, Topic topic, const char *name);
void game_note(Game *game, Topic topic, const char *name, const void *value);

/// Where in the project the game's assets of one kind go.
const char *game_folder(const Game *game, const char *kind);

/// An absolute path, as messages give it.
const char *game_label(const Game *game, const char *file);

/// Reads a file into `arena`, with a NUL after it. Its text is null after a loss.
ReedString game_read(Game *game, const char *file, ReedArena *arena);

/// As game_read, for text in any encoding. Null after a loss.
const char *game_read_text(Game *game, const char *file);

/// The absolute path of the file that the game calls `name`. Null when there is none, which is a
/// loss for its first `user` only. `kind` is "image", "mesh", "sound" or "font".
const char *game_find(Game *game, const char *kind, const char *name, const char *user);

/// Each gives the project's path for the file that the game calls `name`; or null, with a loss
/// that blames `user`. `kind` is "sound" or "font".
const char *game_texture(Game *game, const char *name, const char *user);
const char *game_asset(Game *game, const char *kind, const char *name, const char *user);

/// Brings every image, sound and font, since the game's code may name any of them.
void game_bring_plain_assets(Game *game);

/// Text that is not UTF-8 is taken for Latin-1, as Windows saves it in Western Europe.
const char *as_utf8(ReedArena *arena, ReedString text);
const char *in_lower_case(ReedArena *arena, const char *text);

/// A file's name without its folders and its last suffix.
const char *stem_of(ReedArena *arena, const char *path);

static inline bool same(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

static inline bool alike(const char *a, const char *b) {
    return reed_string_like(reed_string(a), b);
}

static inline void write_member(ReedJsonWriter *writer, const char *key, const char *text) {
    reed_json_write_key(writer, key);
    reed_json_write_string(writer, reed_string(text));
}
