#include "sound.h"

/// Longer sounds are streamed: 4 MiB, or eleven seconds of stereo at 48 kHz.
#define BUFFERED_SAMPLE_LIMIT (1u << 20)
#define ENDING_FRAMES 4096

static bool fail_as_damaged(ReedError *error) {
    return reed_error_set(error, NULL, "the sound is cut short or damaged; export it again");
}

/// Whether every frame from this one to the end can be decoded.
static bool is_whole_from(Decoder *decoder, const SoundFormat *format, uint64_t frame) {
    uint64_t count = format->frame_count - frame;
    return decoder_seek(decoder, frame) && decoder_skip(decoder, count) == count;
}

static bool is_long(const SoundFormat *format) {
    return format->frame_count * format->channels > BUFFERED_SAMPLE_LIMIT;
}

/// Finds and opens the file. On success the sound has its path and the header's format.
static Decoder *open_sound(Sound *sound, const ReedProject *project, const char *path,
                           ReedError *error) {
    sound->project = project;
    sound->file = reed_duplicate(reed_string(path));
    return decoder_open(project, path, &sound->format, error);
}

static bool has_its_ending(Decoder *decoder, const SoundFormat *format) {
    return is_whole_from(decoder, format, format->frame_count - ENDING_FRAMES);
}

static bool read_sound(Sound *sound, Decoder *decoder) {
    SoundFormat *format = &sound->format;
    if (format->is_length_unknown) {
        format->frame_count = decoder_skip(decoder, UINT64_MAX);
        if (format->frame_count == 0 || !decoder_seek(decoder, 0)) {
            return false;
        }
    }
    if (is_long(format)) {
        return has_its_ending(decoder, format);
    }

    uint32_t frame_count = (uint32_t)format->frame_count;
    sound->samples = REED_NEW_ARRAY(float, frame_count * format->channels);
    return decoder_read(decoder, sound->samples, frame_count) == frame_count;
}

static void free_sound(void *data) {
    Sound *sound = data;
    reed_free(sound->samples);
    reed_free(sound->file);
    reed_free(sound);
}

static void report(ReedProblems *problems, const char *path, ReedError *cause) {
    reed_error_set(cause, path, "%s", cause->message);
    reed_problems_add(problems, REED_LOG_ERROR, cause);
}

static void *load_sound(const ReedProject *project, const char *path, ReedProblems *problems) {
    ReedError error;
    Sound *sound = REED_NEW(Sound);
    Decoder *decoder = open_sound(sound, project, path, &error);
    bool is_loaded = decoder && (read_sound(sound, decoder) || fail_as_damaged(&error));
    decoder_close(decoder);

    if (!is_loaded) {
        report(problems, path, &error);
        free_sound(sound);
        return NULL;
    }
    return sound;
}

static void describe_sound(const void *data, ReedJsonWriter *writer) {
    const Sound *sound = data;
    reed_json_write_key(writer, "duration");
    reed_json_write_number(writer, sound_duration(sound));
    reed_json_write_key(writer, "channels");
    reed_json_write_number(writer, sound->format.file_channels);
    reed_json_write_key(writer, "sample_rate");
    reed_json_write_number(writer, sound->format.rate);
    reed_json_write_key(writer, "streamed");
    reed_json_write_bool(writer, !sound->samples);
}

const ReedAssetType sound_type = {
    .kind = "sound",
    .suffixes = {".wav", ".ogg", ".flac", ".mp3"},
    .load = load_sound,
    .free = free_sound,
    .describe = describe_sound,
};

typedef struct Check {
    const ReedProject *project;
    ReedProblems *problems;
} Check;

static bool is_named_as_a_sound(const char *path) {
    for (const char *const *suffix = sound_type.suffixes; *suffix; suffix++) {
        if (reed_path_has_suffix(path, *suffix)) {
            return true;
        }
    }
    return false;
}

static void check_through(void *user, const char *path) {
    const Check *check = user;
    Sound sound = {0};
    Decoder *decoder =
        is_named_as_a_sound(path) ? open_sound(&sound, check->project, path, NULL) : NULL;

    // Whatever loading finds is left for it to report.
    const SoundFormat *format = &sound.format;
    if (decoder && is_long(format) && !format->is_length_unknown &&
        has_its_ending(decoder, format) && !is_whole_from(decoder, format, 0)) {
        ReedError error;
        fail_as_damaged(&error);
        report(check->problems, path, &error);
    }
    decoder_close(decoder);
    reed_free(sound.file);
}

void sounds_check_through(const ReedProject *project, ReedProblems *problems) {
    reed_project_walk(project, ".", check_through, &(Check){project, problems});
}
