/// The Piccolo game that is being imported, and the text that it is turned into. All strings that
/// the plugin's functions return are in the job's arena.
#pragma once

#include <reed/map.h>
#include <reed/math.h>
#include <reed/source_files.h>

/// What PiccoloEditor.ini says. Paths are from `root`, and empty where it names none.
typedef struct Layout {
    ReedPath root;
    const char *assets, *world, *rendering, *particles;
} Layout;

typedef struct Game {
    ReedImportJob *job;
    const char *name; ///< The source's, fit for a folder. What is written goes under such ones.
    Layout layout;
    const ReedSourceFiles *files;
    ReedMap made;
    ReedError first_failure;   ///< Of a file that could not be read at all.
    uint32_t step, step_count; ///< Among the files that the import goes through.
} Game;

/// Quick. Whether `source` is a Piccolo game's folder or its configuration file.
bool layout_is_game(const char *source);

/// The outermost folder of the game that layout_is_game found: a checkout, and not its `engine`.
ReedPath layout_outer_folder(const char *source);

/// Finds the game that a folder or file belongs to. A file of no game has its own folder as root.
Layout layout_find(ReedImportJob *job);

/// A loss of a whole file, which is why the import fails if it then has nothing.
void game_lose_file(Game *game, const ReedError *loss);

/// As reed_import_progress, with `fraction` of the present step.
bool game_progress(Game *game, const char *file, float fraction);

/// The absolute path of the file that `user` calls `name`, or null and a loss.
const char *game_find(Game *game, const char *name, const char *user);

/// An absolute path as messages show it.
const char *game_show(const Game *game, const char *path);

/// A file's name up to its first dot.
const char *game_stem(Game *game, const char *path);

/// "assets/NAME/`kind`".
const char *game_asset_folder(Game *game, const char *kind);

/// Where the result of a piece of work is kept, so that it is done once. It starts as null.
typedef struct Memo {
    bool is_done;
    const void *result;
    uint32_t repeats; ///< For game_unique.
} Memo;

Memo *game_memo(Game *game, const char *key);

/// `name`, numbered if an earlier call gave it in any letter case within this `scope`.
const char *game_unique(Game *game, const char *scope, const char *name);

/// Writes a file of Resources/Scripts, once.
void game_need_script(Game *game, const char *name);

#define FORMAT(game, ...) ((const char *)reed_arena_format((game)->job->arena, __VA_ARGS__))
#define LOSE(game, ...) reed_import_lose((game)->job, __VA_ARGS__)

/// Values as JSON.
const char *as_string(Game *game, const char *text);
const char *as_floats(Game *game, const float *values, uint32_t count);
const char *as_number(Game *game, float value);
const char *as_vector(Game *game, ReedVec3 vector);

/// Appends to a list whose items have commas between them.
#define ADD_ITEM(list, ...) \
    (reed_text_add(list, (list)->length > 0 ? ", " : ""), reed_text_format(list, __VA_ARGS__))

/// Moves text into the job's arena, and leaves `text` empty.
const char *game_keep(Game *game, ReedText *text);
