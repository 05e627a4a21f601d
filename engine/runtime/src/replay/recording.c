#include "recording.h"

#include <reed/file_reader.h>
#include <reed/folder_lock.h>
#include <reed/hash.h>
#include <reed/input_record.h>
#include <reed/log.h>
#include <reed/mapped_file.h>

#define MAGIC "REEDPLAY"
#define FORMAT 1
#define HEAD_SIZE (sizeof MAGIC - 1 + sizeof(uint32_t))
#define SIZE_MORE 0x80

_Static_assert(REED_INPUT_RECORD_FORMAT == 1 && sizeof(ReedEvent) == 20,
               "recordings hold events as they are, so FORMAT must go up");

struct ReedRecording {
    ReedText bytes;
    REED_ARRAY(size_t) starts; ///< Of each tick but the loading.

    ReedMappedFile *file;
    ReedName path;
    size_t written;
    bool has_failed;
};

typedef struct Seal {
    uint8_t tag, size;
    char magic[sizeof MAGIC - 1];
    uint8_t hash[sizeof(uint64_t)];
} Seal;

static Seal seal_of(ReedString bytes) {
    Seal seal = {TAG_SEAL, sizeof seal - offsetof(Seal, magic)};
    uint64_t hash = reed_hash_bytes(bytes.text, bytes.length, 0);
    memcpy(seal.magic, MAGIC, sizeof seal.magic);
    memcpy(seal.hash, &hash, sizeof hash);
    return seal;
}

bool tape_next(ReedString *rest, Entry *entry) {
    const uint8_t *bytes = (const uint8_t *)rest->text;
    uint64_t size = 0;
    for (size_t at = 1; at < REED_MIN(rest->length, sizeof size); at++) {
        size |= (uint64_t)(bytes[at] % SIZE_MORE) << 7 * (at - 1);
        if (bytes[at] < SIZE_MORE) {
            if (size >= rest->length - at) {
                return false;
            }
            *entry = (Entry){bytes[0], {rest->text + at + 1, size}};
            *rest = (ReedString){entry->bytes.text + size, rest->length - at - 1 - size};
            return true;
        }
    }
    return false;
}

ReedString tape_find(ReedString entries, Tag tag) {
    ReedString found = {0};
    EACH_ENTRY(entry, entries, tag) {
        found = entry.bytes;
    }
    return found;
}

void tape_add(ReedRecording *recording, Tag tag, ReedString first, ReedString second) {
    if (tag == TAG_INPUT) {
        REED_ARRAY_PUSH(&recording->starts, recording->bytes.length);
    }

    char head[16] = {(char)tag};
    size_t length = 1;
    size_t size = first.length + second.length;
    for (; size >= SIZE_MORE; size /= SIZE_MORE) {
        head[length++] = (char)(size | SIZE_MORE);
    }
    head[length++] = (char)size;

    ReedString parts[] = {{head, length}, first, second};
    for (size_t i = 0; i < REED_COUNT(parts); i++) {
        if (parts[i].length > 0) {
            reed_text_append(&recording->bytes, parts[i]);
        }
    }
}

static size_t end_of(const ReedRecording *recording, uint64_t tick) {
    return tick < recording->starts.count ? recording->starts.items[tick] : recording->bytes.length;
}

ReedString tape_tick(const ReedRecording *recording, uint64_t tick) {
    size_t start = tick > 0 ? end_of(recording, tick - 1) : HEAD_SIZE;
    return (ReedString){recording->bytes.text + start, end_of(recording, tick) - start};
}

ReedString tape_entries(const ReedRecording *recording) {
    return (ReedString){recording->bytes.text + HEAD_SIZE, recording->bytes.length - HEAD_SIZE};
}

ReedRecording *reed_recording_create(const char *scene, uint64_t seed) {
    ReedRecording *recording = REED_NEW(ReedRecording);
    uint32_t format = FORMAT;
    reed_text_add(&recording->bytes, MAGIC);
    reed_text_append(&recording->bytes, BYTES_OF(format));
    tape_add(recording, TAG_SCENE, reed_string(scene), NO_BYTES);
    tape_add(recording, TAG_SEED, BYTES_OF(seed), NO_BYTES);
    return recording;
}

/// Takes over the bytes, less any entry that is cut short and any zeros at the end.
static ReedRecording *adopt(ReedText bytes) {
    ReedRecording *recording = REED_NEW(ReedRecording);
    recording->bytes = bytes;
    ReedString rest = tape_entries(recording);
    recording->bytes.length = HEAD_SIZE;

    for (Entry entry; tape_next(&rest, &entry) && entry.tag != TAG_END;) {
        if (entry.tag == TAG_INPUT) {
            REED_ARRAY_PUSH(&recording->starts, recording->bytes.length);
        }
        recording->bytes.length = bytes.length - rest.length;
    }
    return recording;
}

static bool check_head(ReedString bytes, const char *path, ReedError *error) {
    uint32_t format;
    if (bytes.length < HEAD_SIZE || memcmp(bytes.text, MAGIC, strlen(MAGIC)) != 0) {
        return reed_error_set(error, path, "this is not a recording");
    }

    memcpy(&format, bytes.text + strlen(MAGIC), sizeof format);
    return format == FORMAT ||
           reed_error_set(error, path,
                          "the recording has format %u, and this version of Reed reads format %d",
                          format, FORMAT);
}

/// Takes the seal off. A file with none cannot be checked.
static bool check_seal(ReedBytes *bytes, bool *is_sealed, const char *path, ReedError *error) {
    if (bytes->size < HEAD_SIZE + sizeof(Seal)) {
        return true;
    }

    ReedString body = {(const char *)bytes->data, bytes->size - sizeof(Seal)};
    Seal seal = seal_of(body);
    *is_sealed = memcmp(body.text + body.length, &seal, offsetof(Seal, hash)) == 0;
    bytes->size -= *is_sealed ? sizeof seal : 0;
    return !*is_sealed || memcmp(body.text + body.length, &seal, sizeof seal) == 0 ||
           reed_error_set(error, path, "the recording is damaged: it is not as it was written");
}

ReedRecording *reed_recording_load(const char *path, ReedError *error) {
    ReedBytes bytes;
    if (!reed_file_read(path, REED_RECORDING_SIZE_LIMIT, &bytes, error)) {
        return NULL;
    }

    bool is_sealed = false;
    if (!check_head(reed_bytes_string(bytes), path, error) ||
        !check_seal(&bytes, &is_sealed, path, error)) {
        reed_free(bytes.data);
        return NULL;
    }

    ReedRecording *recording = adopt((ReedText){(char *)bytes.data, bytes.size, bytes.size});
    if (tape_find(tape_tick(recording, 0), TAG_SEED).length != sizeof(uint64_t)) {
        reed_error_set(error, path, "the recording is damaged: it does not say how its run began");
        reed_recording_destroy(recording);
        return NULL;
    }

    if (!is_sealed) {
        ReedError warning;
        reed_error_set(&warning, path,
                       "the recording breaks off at tick %u: its game crashed or still runs, or "
                       "the file was cut short",
                       recording->starts.count);
        reed_log_error(REED_LOG_WARNING, "replay", &warning);
    }
    return recording;
}

ReedRecording *reed_recording_copy(const ReedRecording *recording, uint64_t last_tick) {
    ReedText bytes = {0};
    reed_text_append(&bytes, (ReedString){recording->bytes.text, end_of(recording, last_tick)});
    return adopt(bytes);
}

bool reed_recording_destroy(ReedRecording *recording) {
    if (!recording) {
        return true;
    }

    if (recording->file) {
        Seal seal = seal_of(reed_text_string(&recording->bytes));
        reed_text_append(&recording->bytes, BYTES_OF(seal));
        tape_flush(recording);
    }

    bool is_closed = !recording->file || reed_mapped_file_close(recording->file);
    if (!is_closed && !recording->has_failed) {
        reed_log(REED_LOG_ERROR, "replay",
                 "%s cannot be finished; another program may have written over it",
                 reed_name_text(recording->path));
    }

    bool is_whole = is_closed && !recording->has_failed;
    reed_text_free(&recording->bytes);
    REED_ARRAY_FREE(&recording->starts);
    reed_free(recording);
    return is_whole;
}

static bool check_target(const char *path, ReedError *error) {
    ReedFileInfo info = reed_file_info(path);
    if (info.kind != REED_FILE_REGULAR || info.size == 0) {
        return true;
    }

    char magic[sizeof MAGIC] = "";
    ReedFileReader *reader = reed_file_reader_open(path, error);
    if (!reader) {
        return false;
    }
    reed_file_reader_read(reader, 0, magic, strlen(MAGIC));
    reed_file_reader_close(reader);
    return strcmp(magic, MAGIC) == 0 ||
           reed_error_set(error, path, "this file is not a recording, so it is not replaced");
}

static bool write_file(const char *path, const ReedText *bytes, ReedError *error) {
    return check_target(path, error) && reed_file_write(path, reed_text_string(bytes), error);
}

bool reed_recording_save(const ReedRecording *recording, const char *path, ReedError *error) {
    Seal seal = seal_of(reed_text_string(&recording->bytes));
    ReedText bytes = {0};
    reed_text_append(&bytes, reed_text_string(&recording->bytes));
    reed_text_append(&bytes, BYTES_OF(seal));
    bool is_saved = write_file(path, &bytes, error);
    reed_text_free(&bytes);
    return is_saved;
}

/// Another game could put its file in place of this one's before that is opened, and the two would
/// then share it. A pipe is not replaced, and may keep its writer waiting.
static ReedFolderLock take_turn(const char *path) {
    if (reed_file_info(path).kind == REED_FILE_OTHER) {
        return (ReedFolderLock){-1};
    }

    ReedPath folder = reed_path_parent(reed_path_absolute(path).text);
    reed_folder_create(folder.text, NULL);
    return reed_folder_lock(folder.text);
}

bool reed_recording_stream(ReedRecording *recording, const char *path, ReedError *error) {
    ReedFolderLock turn = take_turn(path);
    if (write_file(path, &recording->bytes, error)) {
        recording->file = reed_mapped_file_open(path, error);
        recording->path = reed_name(path);
        recording->written = recording->bytes.length;
    }
    reed_folder_unlock(turn);
    return recording->file != NULL;
}

void tape_flush(ReedRecording *recording) {
    if (!recording->file || recording->has_failed) {
        return;
    }

    ReedError error;
    ReedString added = {recording->bytes.text + recording->written,
                        recording->bytes.length - recording->written};
    recording->written = recording->bytes.length;
    recording->has_failed = !reed_mapped_file_append(recording->file, added, &error);
    if (recording->has_failed) {
        reed_log(REED_LOG_ERROR, "replay", "%s ends at tick %u: %s",
                 reed_name_text(recording->path), recording->starts.count, error.message);
    }
}

uint64_t reed_recording_length(const ReedRecording *recording) {
    return recording->starts.count;
}

ReedName reed_recording_scene(const ReedRecording *recording) {
    ReedString scene = tape_find(tape_tick(recording, 0), TAG_SCENE);
    return scene.text ? reed_name_intern(scene) : (ReedName){0};
}

uint64_t reed_recording_seed(const ReedRecording *recording) {
    uint64_t seed;
    ReedString bytes = tape_find(tape_tick(recording, 0), TAG_SEED);
    REED_ASSERT(bytes.text);
    memcpy(&seed, bytes.text, sizeof seed);
    return seed;
}

void reed_recording_add_override(ReedRecording *recording, const char *assignment) {
    tape_add(recording, TAG_OVERRIDE, reed_string(assignment), NO_BYTES);
}

void reed_recording_copy_overrides(ReedRecording *recording, const ReedRecording *source) {
    EACH_ENTRY(entry, tape_tick(source, 0), TAG_OVERRIDE) {
        tape_add(recording, TAG_OVERRIDE, entry.bytes, NO_BYTES);
    }
}

void reed_recording_override(const ReedRecording *recording, ReedProject *project) {
    EACH_ENTRY(entry, tape_tick(recording, 0), TAG_OVERRIDE) {
        ReedError error;
        if (!reed_project_set(project, reed_name_text(reed_name_intern(entry.bytes)), &error)) {
            reed_log(REED_LOG_WARNING, "replay", "a setting of the recording is left out: %s",
                     error.message);
        }
    }
}

void reed_recording_set_test(ReedRecording *recording, ReedRecordedTest test) {
    ReedString file = reed_name_string(test.file);
    tape_add(recording, TAG_TEST, (ReedString){file.text, file.length + 1},
             reed_name_string(test.name));
}

ReedRecordedTest reed_recording_test(const ReedRecording *recording) {
    ReedString bytes = recording ? tape_find(tape_tick(recording, 0), TAG_TEST) : NO_BYTES;
    size_t length = bytes.text ? strnlen(bytes.text, bytes.length) : 0;
    if (!bytes.text || length == bytes.length) {
        return (ReedRecordedTest){0};
    }

    ReedString name = {bytes.text + length + 1, bytes.length - length - 1};
    return (ReedRecordedTest){reed_name(bytes.text), reed_name_intern(name)};
}
