// Chooses the emitters that are heard. The rest are virtual: they keep their time, and come back
// where they would have been.
#include "internal.h"

/// Far below the least step of a 16-bit sample.
#define AUDIBLE_GAIN 1e-5f

/// Among equal priorities the loudest are heard. A voice counts as louder while it is heard, or two
/// that are alike would swap in every tick; and louder still as it begins, since that matters most.
#define HEARD_FACTOR 1.25f
#define BEGINNING_FACTOR 1.5f

void voices_begin(ReedAudio *audio) {
    reed_bitset_clear(&audio->heard);
    REED_ARRAY_EACH(voice, &audio->voices) {
        reed_bitset_add(&audio->heard, voice->entity.index);
    }
    audio->voices.count = 0;
}

static bool outranks(const Voice *a, const Voice *b) {
    return a->priority != b->priority ? a->priority > b->priority : a->claim > b->claim;
}

static float claim_of(const ReedAudio *audio, const Voice *voice) {
    if (reed_bitset_has(&audio->heard, voice->entity.index)) {
        return voice->steering.gain * HEARD_FACTOR;
    }
    return voice->steering.gain * (voice->from == 0 && !voice->loops ? BEGINNING_FACTOR : 1);
}

void voices_offer(ReedAudio *audio, Voice *voice) {
    if (!(voice->steering.gain >= AUDIBLE_GAIN)) {
        return;
    }

    VoiceArray *voices = &audio->voices;
    voice->claim = claim_of(audio, voice);
    if (voices->count < audio->settings.voices) {
        REED_ARRAY_PUSH(voices, *voice);
    } else if (!outranks(voice, &voices->items[voices->count - 1])) {
        return;
    }

    uint32_t place = voices->count - 1;
    for (; place > 0 && outranks(voice, &voices->items[place - 1]); place--) {
        voices->items[place] = voices->items[place - 1];
    }
    voices->items[place] = *voice;
}
