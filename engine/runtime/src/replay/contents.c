// Which build and which files a recording was made with.
#include "recording.h"

#include <reed/hash.h>
#include <reed/library.h>
#include <reed/log.h>
#include <reed/map.h>
#include <reed/script.h>
#include <reed/text.h>

/// Of a larger file, only this much of the start counts, with its size.
#define HASHED_SIZE REED_MIB(4)
#define NAMED_FILE_LIMIT 8

/// An exported game holds these as they were written. Its other files are cooked or left out.
static bool is_kept_in_packs(const char *path) {
    return reed_path_has_suffix(path, ".lua") || reed_path_has_suffix(path, ".scene.json") ||
           reed_path_has_suffix(path, ".prefab.json");
}

/// Zero when there is no such file.
static uint64_t hash_file(const ReedProject *project, const char *path) {
    ReedProjectStream *stream = reed_project_stream_open(project, path, NULL);
    if (!stream) {
        return 0;
    }

    uint64_t size = reed_project_stream_size(stream);
    char *bytes = reed_reallocate(NULL, REED_MIN(size, HASHED_SIZE) + 1);
    size_t length = reed_project_stream_read(stream, 0, bytes, REED_MIN(size, HASHED_SIZE));
    uint64_t hash = reed_hash_bytes(bytes, length, size) | 1;
    reed_free(bytes);
    reed_project_stream_close(stream);
    return hash;
}

typedef struct Listing {
    ReedRecording *recording;
    const ReedProject *project;
    bool is_of_test;
} Listing;

/// The project's top folder is where runs leave their dumps and pictures.
static void add_file(void *user, const char *path) {
    const Listing *listing = user;
    bool counts =
        reed_path_is_for_tests(path)
            ? listing->is_of_test && is_kept_in_packs(path)
            : strchr(path, '/') || strcmp(path, REED_PROJECT_FILE) == 0 || is_kept_in_packs(path);
    if (counts && !reed_path_has_suffix(path, REED_RECORDING_SUFFIX)) {
        uint64_t hash = hash_file(listing->project, path);
        tape_add(listing->recording, TAG_FILE, BYTES_OF(hash), reed_string(path));
    }
}

void reed_recording_add_contents(ReedRecording *recording, const ReedProject *project) {
    tape_add(recording, TAG_BUILD, BYTES_OF(REED_VERSION), reed_library_build_id());
    if (reed_project_pack(project)) {
        tape_add(recording, TAG_PACKED, NO_BYTES, NO_BYTES);
    }
    Listing listing = {recording, project, reed_recording_test(recording).file.id != 0};
    reed_project_walk(project, ".", add_file, &listing);
}

static void check_build(ReedString build, const char *path) {
    ReedString version = {build.text, strnlen(build.text, build.length)};
    size_t id_start = REED_MIN(version.length + 1, build.length);
    ReedString id = {build.text + id_start, build.length - id_start};
    if (!reed_string_equal(version, reed_string(REED_VERSION)) ||
        !reed_string_equal(id, reed_library_build_id())) {
        ReedError error;
        reed_error_set(&error, path,
                       "this was recorded with another build of Reed (%.*s), so it may not repeat",
                       (int)REED_MIN(version.length, 32), version.text);
        reed_log_error(REED_LOG_WARNING, "replay", &error);
    }
}

typedef struct Changes {
    ReedMap recorded; ///< By name.
    ReedText list;
    uint32_t count;
} Changes;

static void note_change(Changes *changes, const char *path, const char *change) {
    if (changes->count++ < NAMED_FILE_LIMIT) {
        reed_text_format(&changes->list, "\n  %s %s", path, change);
    }
}

/// Any other new file matters only once an old one names it.
static void note_new_script(void *user, const char *path) {
    Changes *changes = user;
    if (reed_path_has_suffix(path, ".lua") &&
        !reed_map_get(&changes->recorded, reed_name(path).id)) {
        note_change(changes, path, "is new");
    }
}

/// The editor sees those of plugins that are all tools, and a game does not.
static bool is_plugins_resource(const char *path) {
    static const char start[] = REED_PLUGIN_FOLDER "/";
    static const char folder[] = "/Resources/";
    const char *rest =
        strncmp(path, start, strlen(start)) == 0 ? strchr(path + strlen(start), '/') : NULL;
    return rest && strncmp(rest, folder, strlen(folder)) == 0;
}

static void find_changes(Changes *changes, ReedString entries, const ReedProject *project) {
    bool is_packed = reed_project_pack(project) != NULL;
    bool are_alike = is_packed == (tape_find(entries, TAG_PACKED).text != NULL);

    EACH_ENTRY(entry, entries, TAG_FILE) {
        uint64_t hash;
        if (entry.bytes.length <= sizeof hash) {
            continue;
        }

        memcpy(&hash, entry.bytes.text, sizeof hash);
        ReedName name = reed_name_intern(
            (ReedString){entry.bytes.text + sizeof hash, entry.bytes.length - sizeof hash});
        const char *path = reed_name_text(name);
        bool is_first = reed_map_set(&changes->recorded, name.id, true) == 0;
        uint64_t now =
            is_first && (are_alike || is_kept_in_packs(path)) ? hash_file(project, path) : hash;
        if (now != hash && (now != 0 || (are_alike && !is_plugins_resource(path)))) {
            note_change(changes, path, now != 0 ? "has changed" : "is gone");
        }
    }
    reed_project_walk(project, REED_SCRIPT_FOLDER, note_new_script, changes);
}

void reed_recording_check_contents(const ReedRecording *recording, const ReedProject *project,
                                   const char *path) {
    ReedString entries = tape_entries(recording);
    ReedString build = tape_find(entries, TAG_BUILD);
    if (!build.text) {
        return;
    }
    check_build(build, path);

    Changes changes = {0};
    find_changes(&changes, entries, project);
    if (changes.count > NAMED_FILE_LIMIT) {
        reed_text_format(&changes.list, "\n  and %u more", changes.count - NAMED_FILE_LIMIT);
    }
    if (changes.count > 0) {
        ReedError error;
        reed_error_set(&error, path, "the game has changed since this was recorded:%s",
                       changes.list.text);
        reed_log_error(REED_LOG_WARNING, "replay", &error);
    }
    reed_text_free(&changes.list);
    reed_map_free(&changes.recorded);
}
