/// Keeps a device playing what each tick says is to be heard. One thread at a time.
#pragma once

#include "device.h"
#include "sound.h"

#include <reed/entity.h>

/// What one emitter sounds like during one tick.
typedef struct Voice {
    ReedEntity entity;
    const Sound *sound;

    /// Seconds into the sound. A voice that begins where it ended in the last tick plays on; any
    /// other is started there.
    double from, to;
    double loop_start;
    bool loops, is_spatial;
    bool ends; ///< The sound reaches its end in this tick.
    Steering steering;

    int32_t priority;
    float claim; ///< Decides among equal priorities.
} Voice;

typedef REED_ARRAY(Voice) VoiceArray;

typedef struct Mixer Mixer;

/// Null on failure.
Mixer *mixer_open(DeviceKind kind, uint32_t voice_limit, ReedError *error);

/// Accepts null.
void mixer_close(Mixer *mixer);

/// Plays these voices from now on, and stops the others. `seconds` is the length of the tick.
void mixer_update(Mixer *mixer, const VoiceArray *voices, double seconds);

/// Stops all but the preview at once.
void mixer_silence(Mixer *mixer);

/// Stops whatever plays the sound, which can then be freed. Accepts a null mixer.
void mixer_forget(Mixer *mixer, const Sound *sound);

/// Plays a sound apart from the voices. Null only stops the last.
void mixer_preview(Mixer *mixer, const Sound *sound);
bool mixer_is_previewing(Mixer *mixer);

/// Whether the sound may still be read, and so must stay loaded. Accepts a null mixer.
bool mixer_uses(const Mixer *mixer, const Sound *sound);

bool mixer_is_connected(Mixer *mixer);

#define MIXER_RENDER_LIMIT 1024

/// Mixes up to MIXER_RENDER_LIMIT stereo frames, on a device of the kind DEVICE_MEMORY.
void mixer_render(Mixer *mixer, float *samples, uint32_t frame_count);
