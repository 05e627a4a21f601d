#include "mixer.h"

#include "track.h"

#include <reed/clock.h>
#include <reed/library.h>
#include <reed/thread.h>

/// A card runs a little behind the ticks, so a sound that has ended is left to run out: in a spare
/// slot, and for this long at most.
#define TAIL_SECONDS 0.5
#define SPARE_SLOTS 16

#define PREVIEW_SLOT 0
#define FIRST_VOICE_SLOT 1
#define FILLER_REST_SECONDS 0.01

typedef struct Slot {
    Voice voice; ///< As it was last given. A free slot has no sound.
    Track track;
    double tail_left; ///< Seconds, once the voice has ended.
} Slot;

struct Mixer {
    const DeviceFunctions *functions;
    Device *device;
    DeviceKind kind;
    uint32_t rate;
    Slot *slots;
    uint32_t slot_count;
    REED_ARRAY(const Voice *) unplaced;

    /// A card's streams are filled on a thread of their own, which neither a long frame nor a busy
    /// job can hold up. The mutex guards which stream each slot has.
    ReedThread *filler;
    ReedMutex *mutex;
    atomic_bool is_closing;
};

/// The library stays loaded for good, since OpenAL keeps threads and state of its own.
static const DeviceFunctions *load_functions(ReedError *error) {
    ReedPath path = reed_library_path(DEVICE_LIBRARY);
    ReedLibrary *library = reed_library_open(path.text, error);
    if (!library) {
        return NULL;
    }

    const DeviceFunctions *functions = reed_library_find(library, DEVICE_FUNCTIONS_SYMBOL);
    REED_ASSERT(functions);
    return functions;
}

Mixer *mixer_open(DeviceKind kind, uint32_t voice_limit, ReedError *error) {
    uint32_t slot_count = FIRST_VOICE_SLOT + voice_limit + SPARE_SLOTS;
    const DeviceFunctions *functions = load_functions(error);
    Device *device = functions ? functions->open(kind, slot_count, error) : NULL;
    if (!device) {
        return NULL;
    }

    Mixer *mixer = REED_NEW(Mixer);
    mixer->functions = functions;
    mixer->device = device;
    mixer->kind = kind;
    mixer->rate = functions->rate(device);
    mixer->slots = REED_NEW_ARRAY(Slot, slot_count);
    mixer->slot_count = slot_count;
    mixer->mutex = reed_mutex_create();
    return mixer;
}

/// A piece for each stream in turn, so that none starves while another fills.
static void fill_streams(Mixer *mixer) {
    for (bool has_filled = true; has_filled && !mixer->is_closing;) {
        has_filled = false;
        for (uint32_t i = 0; i < mixer->slot_count; i++) {
            reed_mutex_lock(mixer->mutex);
            Stream *stream = mixer->slots[i].track.stream;
            has_filled |= stream && stream_fill(stream);
            reed_mutex_unlock(mixer->mutex);
        }
    }
}

static void run_filler(void *user) {
    Mixer *mixer = user;
    while (!mixer->is_closing) {
        fill_streams(mixer);
        reed_clock_sleep(FILLER_REST_SECONDS);
    }
}

static void set_stream(Mixer *mixer, Track *track, Stream *stream) {
    Stream *old = track->stream;
    reed_mutex_lock(mixer->mutex);
    track->stream = stream;
    reed_mutex_unlock(mixer->mutex);

    if (old) {
        stream_close(old);
    }
    if (stream && mixer->kind == DEVICE_CARD && !mixer->filler) {
        mixer->filler = reed_thread_start("audio streams", run_filler, mixer);
    }
}

static void stop_slot(Mixer *mixer, uint32_t index) {
    Slot *slot = &mixer->slots[index];
    if (slot->voice.sound) {
        mixer->functions->stop(mixer->device, index);
        (void)atomic_load(&slot->track.turns);
    }
    if (slot->track.stream) {
        set_stream(mixer, &slot->track, NULL);
    }
    slot->voice = (Voice){0};
}

static void steer_slot(Mixer *mixer, uint32_t index, const Voice *voice) {
    Slot *slot = &mixer->slots[index];
    slot->voice = *voice;
    slot->track.loops = voice->loops;
    slot->tail_left = TAIL_SECONDS;

    // Beyond the device's limit, the track does some of the speeding up.
    Steering steering = voice->steering;
    float step = steering.pitch * (float)voice->sound->format.rate / (float)mixer->rate;
    float stride = REED_CLAMP(ceilf(step / DEVICE_STEP_LIMIT), 1, TRACK_STRIDE_LIMIT);
    steering.pitch /= stride;
    atomic_store_explicit(&slot->track.stride, (uint32_t)stride, memory_order_relaxed);
    mixer->functions->steer(mixer->device, index, &steering);
}

static void start_slot(Mixer *mixer, uint32_t index, const Voice *voice) {
    stop_slot(mixer, index);

    const Sound *sound = voice->sound;
    Track *track = &mixer->slots[index].track;
    track->sound = sound;
    track->has_ended = false;
    track->channels = voice->is_spatial ? 1 : 2;
    track->frame = sound_frame_at(sound, voice->from);

    // At a very low rate the nearest frame may be the end, and a loop of nothing would never fill.
    uint64_t loop_frame = sound_frame_at(sound, voice->loop_start);
    track->loop_frame = REED_MIN(loop_frame, sound->format.frame_count - 1);
    track->easing_left = track->frame > 0 ? TRACK_EASING_FRAMES : 0;
    if (!sound->samples) {
        set_stream(mixer, track, stream_open(sound, track->frame, track->loop_frame));
    }

    steer_slot(mixer, index, voice);
    track->turns++;
    mixer->functions->start(mixer->device, index, sound->format.rate, track->channels, track_pull,
                            track);
}

static bool continues(const Voice *last, const Voice *next) {
    return reed_entity_equal(last->entity, next->entity) && last->sound == next->sound &&
           last->to == next->from && last->is_spatial == next->is_spatial &&
           last->loop_start == next->loop_start && !last->ends;
}

/// Takes the voice that the slot goes on with off the list. Null when there is none.
static const Voice *take_continuation(Mixer *mixer, const Slot *slot) {
    REED_ARRAY_EACH(item, &mixer->unplaced) {
        const Voice *voice = *item;
        if (continues(&slot->voice, voice)) {
            REED_ARRAY_REMOVE_SWAP(&mixer->unplaced, item - mixer->unplaced.items);
            return voice;
        }
    }
    return NULL;
}

static void update_slot(Mixer *mixer, uint32_t index, double seconds) {
    Slot *slot = &mixer->slots[index];
    const Voice *voice = take_continuation(mixer, slot);
    if (voice) {
        steer_slot(mixer, index, voice);
    } else if (slot->voice.ends && slot->tail_left > 0 &&
               mixer->functions->is_sounding(mixer->device, index)) {
        slot->tail_left -= seconds;
    } else {
        stop_slot(mixer, index);
    }
}

/// A free slot, or else the one that has been running out the longest.
static uint32_t find_slot(const Mixer *mixer) {
    uint32_t oldest = FIRST_VOICE_SLOT;
    for (uint32_t i = FIRST_VOICE_SLOT; i < mixer->slot_count; i++) {
        if (!mixer->slots[i].voice.sound) {
            return i;
        }
        oldest = mixer->slots[i].tail_left < mixer->slots[oldest].tail_left ? i : oldest;
    }
    return oldest;
}

void mixer_update(Mixer *mixer, const VoiceArray *voices, double seconds) {
    mixer->unplaced.count = 0;
    REED_ARRAY_EACH(voice, voices) {
        REED_ARRAY_PUSH(&mixer->unplaced, voice);
    }

    mixer->functions->begin(mixer->device);
    for (uint32_t i = FIRST_VOICE_SLOT; i < mixer->slot_count; i++) {
        if (mixer->slots[i].voice.sound) {
            update_slot(mixer, i, seconds);
        }
    }
    REED_ARRAY_EACH(voice, &mixer->unplaced) {
        start_slot(mixer, find_slot(mixer), *voice);
    }
    mixer->functions->end(mixer->device);

    // The system may have refused the thread.
    if (mixer->kind == DEVICE_CARD && !mixer->filler) {
        fill_streams(mixer);
    }
}

void mixer_silence(Mixer *mixer) {
    mixer->functions->begin(mixer->device);
    for (uint32_t i = FIRST_VOICE_SLOT; i < mixer->slot_count; i++) {
        stop_slot(mixer, i);
    }
    mixer->functions->end(mixer->device);
}

void mixer_forget(Mixer *mixer, const Sound *sound) {
    if (!sound || !mixer_uses(mixer, sound)) {
        return;
    }

    mixer->functions->begin(mixer->device);
    for (uint32_t i = 0; i < mixer->slot_count; i++) {
        if (mixer->slots[i].voice.sound == sound) {
            stop_slot(mixer, i);
        }
    }
    mixer->functions->end(mixer->device);
}

void mixer_preview(Mixer *mixer, const Sound *sound) {
    mixer->functions->begin(mixer->device);
    if (sound) {
        start_slot(mixer, PREVIEW_SLOT,
                   &(Voice){.sound = sound, .steering = {.gain = 1, .pitch = 1}});
    } else {
        stop_slot(mixer, PREVIEW_SLOT);
    }
    mixer->functions->end(mixer->device);
}

bool mixer_is_previewing(Mixer *mixer) {
    mixer->functions->begin(mixer->device);
    bool is_sounding = mixer->functions->is_sounding(mixer->device, PREVIEW_SLOT);
    mixer->functions->end(mixer->device);
    return is_sounding;
}

bool mixer_uses(const Mixer *mixer, const Sound *sound) {
    for (uint32_t i = 0; mixer && i < mixer->slot_count; i++) {
        if (mixer->slots[i].voice.sound == sound) {
            return true;
        }
    }
    return false;
}

bool mixer_is_connected(Mixer *mixer) {
    return mixer->functions->is_connected(mixer->device);
}

void mixer_render(Mixer *mixer, float *samples, uint32_t frame_count) {
    fill_streams(mixer);
    mixer->functions->render(mixer->device, samples, frame_count);
}

void mixer_close(Mixer *mixer) {
    if (!mixer) {
        return;
    }

    mixer->is_closing = true;
    if (mixer->filler) {
        reed_thread_join(mixer->filler);
    }
    mixer_silence(mixer);
    mixer_preview(mixer, NULL);
    mixer->functions->close(mixer->device);

    reed_mutex_destroy(mixer->mutex);
    REED_ARRAY_FREE(&mixer->unplaced);
    reed_free(mixer->slots);
    reed_free(mixer);
}
