/// A run of a game: how it began, and for each tick its input, what it learnt from outside, and its
/// fingerprint. Tick zero is the loading. One thread at a time.
///
/// To make or replay one, see ReedGameDesc and <reed/replay.h>.
#pragma once

#include <reed/project.h>

#define REED_TEST_FOLDER "tests"
#define REED_RECORDING_SUFFIX ".replay"
#define REED_RECORDING_SIZE_LIMIT REED_MIB(2047)

typedef struct ReedRecording ReedRecording;

/// `scene` is where the run starts. Release this, and what the next two give, with
/// reed_recording_destroy.
REED_API ReedRecording *reed_recording_create(const char *scene, uint64_t seed);

/// A file that a crash has cut short gives all the ticks that it has. Null on failure.
REED_API ReedRecording *reed_recording_load(const char *path, ReedError *error);

/// A copy of the ticks up to and including `last_tick`.
REED_API ReedRecording *reed_recording_copy(const ReedRecording *recording, uint64_t last_tick);

/// Accepts null. Finishes the file that it is streamed to, and returns whether all of it was
/// written.
REED_API bool reed_recording_destroy(ReedRecording *recording);

/// Both refuse to replace a file that is not a recording. The second goes on writing, before each
/// tick runs, so that the file outlasts a crash in that tick.
REED_API bool reed_recording_save(const ReedRecording *recording, const char *path,
                                  ReedError *error);
REED_API bool reed_recording_stream(ReedRecording *recording, const char *path, ReedError *error);

/// Its last tick.
REED_API uint64_t reed_recording_length(const ReedRecording *recording);
REED_API ReedName reed_recording_scene(const ReedRecording *recording);
REED_API uint64_t reed_recording_seed(const ReedRecording *recording);

/// Notes a setting that the run overrides, as for reed_project_set. Before the first tick.
REED_API void reed_recording_add_override(ReedRecording *recording, const char *assignment);
REED_API void reed_recording_copy_overrides(ReedRecording *recording, const ReedRecording *source);

/// Makes those overrides. One that no longer fits the project is logged.
REED_API void reed_recording_override(const ReedRecording *recording, ReedProject *project);

/// A test does more to a game than give it input, so a game with its recording runs it again.
typedef struct ReedRecordedTest {
    ReedName file; ///< Null when no test drove the run.
    ReedName name;
} ReedRecordedTest;

/// Before a game is given it.
REED_API void reed_recording_set_test(ReedRecording *recording, ReedRecordedTest test);

/// Accepts null.
REED_API ReedRecordedTest reed_recording_test(const ReedRecording *recording);

/// Whether a project-relative path is in the folder of a game's tests.
static inline bool reed_path_is_for_tests(const char *path) {
    ReedString folder = {path, strcspn(path, "/")};
    return path[folder.length] == '/' && reed_string_like(folder, REED_TEST_FOLDER);
}

/// Notes which build and which files the run has, which takes reading them all.
REED_API void reed_recording_add_contents(ReedRecording *recording, const ReedProject *project);

/// Warns, in the log, of another build and of files that have changed since that. `path` is the
/// recording's.
REED_API void reed_recording_check_contents(const ReedRecording *recording,
                                            const ReedProject *project, const char *path);
