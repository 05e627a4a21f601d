#include "internal.h"

#include <reed/clock.h>

/// How long to leave it before looking again for a card that is missing or has gone.
#define RETRY_SECONDS 2

static bool open_card(ReedAudio *audio, ReedError *error) {
    Card *card = &audio->card;
    if (!audio->desc.uses_card) {
        return reed_error_set(error, NULL, "a headless game uses no sound card");
    }

    card->mixer = mixer_open(DEVICE_CARD, audio->settings.voices, error);
    card->next_try = reed_clock_seconds() + RETRY_SECONDS;
    return card->mixer != NULL;
}

/// A card is looked for early, while a scene loads, but looked for again only when it is missed.
static bool should_look(const ReedAudio *audio) {
    if (audio->card.next_try == 0) {
        return audio->bank.entries.count > 0;
    }
    return audio->voices.count > 0 && reed_clock_seconds() >= audio->card.next_try;
}

static void drop_if_gone(Card *card) {
    if (card->mixer && !mixer_is_connected(card->mixer)) {
        reed_log(REED_LOG_INFO, "audio", "the sound card has gone; sound returns with the next");
        mixer_close(card->mixer);
        card->mixer = NULL;
    }
}

void card_update(ReedAudio *audio, double seconds) {
    Card *card = &audio->card;
    if (!audio->desc.uses_card || card->is_paused) {
        return;
    }

    drop_if_gone(card);
    ReedError error;
    if (!card->mixer && should_look(audio) && !open_card(audio, &error)) {
        reed_log_error(REED_LOG_DEBUG, "audio", &error);
    }
    if (card->mixer) {
        mixer_update(card->mixer, &audio->voices, seconds);
    }
}

void reed_audio_set_paused(ReedAudio *audio, bool paused) {
    audio->card.is_paused = paused;
    if (paused && audio->card.mixer) {
        mixer_silence(audio->card.mixer);
    }
}

static void stop_preview(ReedAudio *audio) {
    Card *card = &audio->card;
    if (card->mixer) {
        mixer_preview(card->mixer, NULL);
    }
    if (card->preview.generation != 0) {
        reed_asset_release(audio->desc.assets, card->preview);
        card->preview = (ReedAsset){0};
    }
}

bool reed_audio_preview(ReedAudio *audio, const char *sound, ReedError *error) {
    stop_preview(audio);
    if (!sound) {
        return true;
    }

    Card *card = &audio->card;
    ReedAssets *assets = audio->desc.assets;
    card->preview = reed_asset_load_as(assets, &sound_type, reed_name(sound));
    reed_asset_wait(assets, card->preview);
    const ReedError *cause = reed_asset_error(assets, card->preview);
    if (cause) {
        return reed_error_set(error, sound, "%s", cause->message);
    }

    drop_if_gone(card);
    if (!card->mixer && !open_card(audio, error)) {
        return false;
    }
    mixer_preview(card->mixer, reed_asset_data(assets, card->preview));
    return true;
}

bool reed_audio_is_previewing(ReedAudio *audio) {
    return audio->card.mixer && mixer_is_previewing(audio->card.mixer);
}

void card_close(ReedAudio *audio) {
    stop_preview(audio);
    mixer_close(audio->card.mixer);
}
