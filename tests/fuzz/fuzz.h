/// What the fuzz targets share. An input is a few files, each after a line such as
/// `@@@ assets/arm.gltf`. The first is the one under test, and its name selects the parser.
#pragma once

#include <reed/arena.h>
#include <reed/asset_type.h>
#include <reed/game.h>

#define FUZZ_MARK "\n@@@ "
#define FUZZ_FILE_LIMIT 24

#define FUZZ_SEEDS "tests/fuzz/seeds"
#define FUZZ_STORED "tests/stability/stored/0.1"
#define FUZZ_SAMPLER "tests/hard_use/sampler"

typedef struct FuzzFile {
    const char *path;
    ReedString bytes;
} FuzzFile;

typedef struct FuzzInput {
    FuzzFile files[FUZZ_FILE_LIMIT];
    uint32_t count;
} FuzzInput;

typedef struct FuzzTarget {
    const char *name;

    /// Calls fuzz_seed for each input to start from.
    void (*seed)(void);

    /// The input's files are in fuzz_folder(). Returns whether the first was taken as a good one.
    bool (*run)(const FuzzInput *input);
} FuzzTarget;

/// Each NAME_fuzz.c defines one.
#define FUZZ_TARGET(name) const FuzzTarget name##_fuzz = {#name, seed, run}

// For the programs that run targets.

void fuzz_start(void);
void fuzz_stop(void);

/// Saves the target's seeds in `folder`.
void fuzz_write_seeds(const FuzzTarget *target, const char *folder);

/// Runs one input in an empty folder, and returns what the target does.
bool fuzz_run(const FuzzTarget *target, ReedString bytes);

/// All that was logged in the last run.
const char *fuzz_log(void);

/// Files with odd names are left out. The result points into `bytes` and `storage`.
FuzzInput fuzz_split(ReedString bytes, ReedArena *storage);
void fuzz_join(const FuzzInput *input, ReedText *bytes);

// For targets.

/// Both are emptied after each run.
const char *fuzz_folder(void);
ReedArena *fuzz_arena(void);

/// The engine runs in it.
ReedHost *fuzz_host(void);
ReedJobs *fuzz_jobs(void);

/// Starts a module that has a library of its own, unless it runs already.
void fuzz_need(const char *module);

/// Starts the editor's modules and the brush, but not the shell, which would take over the log.
void fuzz_need_editor(void);

/// These take paths from fuzz_folder().
const char *fuzz_path(const char *path);
void fuzz_write(const char *path, ReedString bytes);
ReedString fuzz_read(const char *path);

/// A file of the checkout.
ReedString fuzz_source(const char *path);

void fuzz_seed(const FuzzInput *input);
void fuzz_add(FuzzInput *input, const char *path, ReedString bytes);

/// The input in FUZZ_SEEDS/`name`.txt.
FuzzInput fuzz_stored_seed(const char *name);

/// Seeds one input with a file that holds `text`.
void fuzz_seed_text(const char *path, const char *text);

/// Adds files of a folder of the checkout.
#define FUZZ_ADD_FILES(input, folder, ...) \
    fuzz_add_files(input, folder, (const char *const[]){__VA_ARGS__, NULL})
void fuzz_add_files(FuzzInput *input, const char *folder, const char *const *paths);

/// Seeds one input with these files of a folder of the checkout.
#define FUZZ_SEED_FILES(folder, ...) \
    fuzz_seed_files(folder, (const char *const[]){__VA_ARGS__, NULL})
void fuzz_seed_files(const char *folder, const char *const *paths);

/// Seeds an input with each small file under a folder of the checkout that has this suffix.
void fuzz_seed_each(const char *folder, const char *suffix);

/// `"name": {...}`, with every field of the type, so that there is a value of each to change.
const char *fuzz_every_field(const ReedType *type);

/// A copy in which the first `from`, which is there, has become `to`. A NUL follows it.
ReedString fuzz_edit(ReedString bytes, const char *from, const char *to);

static inline bool fuzz_is(const FuzzInput *input, const char *suffix) {
    return reed_path_has_suffix(input->files[0].path, suffix);
}

/// Writes REED_PACK_FILE in fuzz_folder(), with the input's files in it.
void fuzz_pack(FuzzInput input);

/// A Zstandard frame.
ReedString fuzz_compress(ReedString bytes);

/// Reads every byte, so that ASan sees whether they are there.
void fuzz_touch(const void *bytes, size_t size);

/// These two log what is wrong, and return whether nothing is. The second empties the list.
bool fuzz_check(bool is_done, const ReedError *error);
bool fuzz_check_problems(ReedProblems *problems);

/// The project in fuzz_folder(), with default settings.
ReedProject *fuzz_project(void);

/// Loads a file as what its name says that it is, and visits all that it holds. A model is also
/// given to a game, which animates it and makes colliders of it.
bool fuzz_load_asset(ReedProject *project, const char *path);

/// A headless game, with its scripts loaded. `desc` needs only its project. Null on failure.
ReedGame *fuzz_game(ReedGameDesc desc);

/// Runs ticks, and takes what the renderer would be given.
void fuzz_play(ReedGame *game, uint64_t tick_count);

/// Plays a scene for a moment, and writes it out. Returns whether it loaded.
bool fuzz_play_scene(ReedProject *project, const char *path);
