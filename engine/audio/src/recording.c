#include "recording.h"

#include <sndfile.h>

/// A WAV file counts its bytes in 32 bits, which runs out soon after this.
#define HOUR_LIMIT 6
#define FRAME_LIMIT ((uint64_t)HOUR_LIMIT * 3600 * DEVICE_RATE)

struct Recording {
    Mixer *mixer;
    uint32_t tick_rate;
    uint64_t tick_count, frame_count;

    SNDFILE *wave; ///< Writes to the draft.
    ReedFileDraft *draft;
    sf_count_t position, size;
};

static sf_count_t draft_size(void *user) {
    return ((const Recording *)user)->size;
}

static sf_count_t draft_tell(void *user) {
    return ((const Recording *)user)->position;
}

static sf_count_t draft_seek(sf_count_t offset, int origin, void *user) {
    Recording *recording = user;
    sf_count_t base = origin == SEEK_CUR   ? recording->position
                      : origin == SEEK_END ? recording->size
                                           : 0;
    recording->position = base + offset;
    return recording->position;
}

/// The draft keeps a failure until it is committed.
static sf_count_t draft_write(const void *bytes, sf_count_t size, void *user) {
    Recording *recording = user;
    reed_file_draft_write(recording->draft, (uint64_t)recording->position,
                          (ReedString){bytes, (size_t)size});
    recording->position += size;
    recording->size = REED_MAX(recording->size, recording->position);
    return size;
}

Recording *recording_open(const char *path, uint32_t voice_limit, uint32_t tick_rate,
                          ReedError *error) {
    Mixer *mixer = mixer_open(DEVICE_MEMORY, voice_limit, error);
    ReedFileDraft *draft = mixer ? reed_file_draft_open(path, error) : NULL;
    if (!draft) {
        mixer_close(mixer);
        return NULL;
    }

    Recording *recording = REED_NEW(Recording);
    *recording = (Recording){mixer, tick_rate, .draft = draft};

    SF_VIRTUAL_IO io = {draft_size, draft_seek, .write = draft_write, .tell = draft_tell};
    SF_INFO info = {
        .samplerate = DEVICE_RATE, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    recording->wave = sf_open_virtual(&io, SFM_WRITE, &info, recording);
    REED_ASSERT(recording->wave);
    return recording;
}

static void add_frames(Recording *recording, uint32_t frame_count) {
    float mix[MIXER_RENDER_LIMIT * 2];
    mixer_render(recording->mixer, mix, frame_count);

    // libsndfile's own clipping rounds down, which would turn the faintest sound into a buzz.
    int16_t samples[MIXER_RENDER_LIMIT * 2];
    for (uint32_t i = 0; i < frame_count * 2; i++) {
        samples[i] = (int16_t)lrintf(REED_CLAMP(mix[i] * -INT16_MIN, INT16_MIN, INT16_MAX));
    }
    sf_writef_short(recording->wave, samples, frame_count);
    recording->frame_count += frame_count;
}

void recording_add_tick(Recording *recording, const VoiceArray *voices) {
    mixer_update(recording->mixer, voices, 1.0 / recording->tick_rate);

    uint64_t due = ++recording->tick_count * DEVICE_RATE / recording->tick_rate;
    if (due >= FRAME_LIMIT && recording->frame_count < FRAME_LIMIT) {
        reed_log(REED_LOG_WARNING, "audio", "the recording ends here: a WAV file holds %d hours",
                 HOUR_LIMIT);
    }

    due = REED_MIN(due, FRAME_LIMIT);
    while (recording->frame_count < due) {
        add_frames(recording, (uint32_t)REED_MIN(due - recording->frame_count, MIXER_RENDER_LIMIT));
    }
}

Mixer *recording_mixer(const Recording *recording) {
    return recording ? recording->mixer : NULL;
}

/// Completes the header, and releases all but the draft.
static ReedFileDraft *close_recording(Recording *recording) {
    ReedFileDraft *draft = recording->draft;
    sf_close(recording->wave);
    mixer_close(recording->mixer);
    reed_free(recording);
    return draft;
}

bool recording_finish(Recording *recording, ReedError *error) {
    return reed_file_draft_commit(close_recording(recording), error);
}

void recording_discard(Recording *recording) {
    reed_file_draft_discard(close_recording(recording));
}
