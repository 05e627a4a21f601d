/// The mix, written to a WAV file tick by tick.
#pragma once

#include "mixer.h"

typedef struct Recording Recording;

/// Null on failure.
Recording *recording_open(const char *path, uint32_t voice_limit, uint32_t tick_rate,
                          ReedError *error);

void recording_add_tick(Recording *recording, const VoiceArray *voices);

/// Null for null.
Mixer *recording_mixer(const Recording *recording);

/// Both release the recording. The first puts the file in place, if all of it could be written.
bool recording_finish(Recording *recording, ReedError *error);
void recording_discard(Recording *recording);
