#include "../game.h"
#include "recording.h"

#include <reed/log.h>
#include <reed/script_swap.h>
#include <reed/world_snapshot.h>

#include <inttypes.h>

#define SETTINGS_SIZE_LIMIT REED_MIB(16)

static void note_answer(void *user, ReedKnownAnswer answer) {
    Deck *deck = user;
    if (deck->is_open && deck->is_recording) {
        ReedString question = {answer.question.text, answer.question.length + 1};
        tape_add(deck->history, TAG_ANSWER, question, answer.text);
        tape_flush(deck->history);
    }
}

static void learn_answers(Deck *deck, ReedString entries) {
    EACH_ENTRY(entry, entries, TAG_ANSWER) {
        ReedString bytes = entry.bytes;
        size_t length = strnlen(bytes.text, bytes.length);
        if (length < bytes.length) {
            REED_ARRAY_PUSH(&deck->answers.known, (ReedKnownAnswer){{bytes.text, length},
                                                                    {bytes.text + length + 1,
                                                                     bytes.length - length - 1}});
        }
    }
}

static bool take_up_test(Deck *deck, ReedHost *host, ReedError *error) {
    if (deck->replay && deck->history) {
        reed_recording_set_test(deck->history, deck->test);
    }
    return reed_host_start(host, REED_TEST_MODULE, NULL) ||
           reed_error_set(error, NULL,
                          "the recording is of a test, which only `reed` can run; an exported "
                          "game has no tests");
}

bool deck_open(Deck *deck, const ReedGameDesc *desc, const char *save_folder, ReedError *error) {
    *deck = (Deck){desc->replay,
                   desc->history,
                   reed_recording_test(desc->replay ? desc->replay : desc->history),
                   {.listener = note_answer, .user = deck},
                   .is_open = desc->replay || desc->history,
                   .is_recording = desc->history != NULL,
                   .source = desc->replay};

    if (deck->test.file.id != 0 && !take_up_test(deck, desc->host, error)) {
        return false;
    }

    ReedPath path = reed_path_join(save_folder, REED_SETTINGS_FILE);
    if (deck->replay) {
        ReedString loading = tape_tick(deck->replay, 0);
        ReedString settings = tape_find(loading, TAG_SETTINGS);
        learn_answers(deck, loading);
        if (settings.text && !reed_file_write_cache(path.text, settings, error)) {
            return false;
        }
    }

    ReedBytes settings;
    if (deck->history && reed_file_read(path.text, SETTINGS_SIZE_LIMIT, &settings, NULL)) {
        tape_add(deck->history, TAG_SETTINGS, reed_bytes_string(settings), NO_BYTES);
        reed_free(settings.data);
    }
    return true;
}

void deck_close(ReedGame *game) {
    Deck *deck = &game->deck;
    if (game->world) {
        deck_end_tick(game);
    }
    if (deck->printer) {
        reed_fingerprinter_destroy(deck->printer);
    }
    REED_ARRAY_FREE(&deck->answers.known);
    REED_ARRAY_FREE(&deck->events);
}

/// The recording that has the next tick, or null.
static const ReedRecording *next_source(const ReedGame *game) {
    const Deck *deck = &game->deck;
    uint64_t tick = reed_world_tick_count(game->world);
    return deck->history && tick < reed_recording_length(deck->history) ? deck->history
           : deck->replay && tick < reed_recording_length(deck->replay) ? deck->replay
                                                                        : NULL;
}

static ReedInputRecord read_input(Deck *deck, ReedString entries) {
    ReedString bytes = tape_find(entries, TAG_INPUT);
    deck->events.count = 0;
    for (size_t at = 0; bytes.length - at >= sizeof(ReedEvent); at += sizeof(ReedEvent)) {
        ReedEvent event;
        memcpy(&event, bytes.text + at, sizeof event);
        event.down = bytes.text[at + offsetof(ReedEvent, down)] != 0;
        REED_ARRAY_PUSH(&deck->events, event);
    }
    return (ReedInputRecord){deck->events.items, deck->events.count};
}

ReedInputRecord deck_begin_tick(ReedGame *game) {
    Deck *deck = &game->deck;
    deck_end_tick(game);

    uint64_t tick = reed_world_tick_count(game->world) + 1;
    deck->source = next_source(game);
    deck->is_open = deck->source || deck->history;
    deck->is_recording = deck->history && deck->source != deck->history;
    reed_input_ignore_player(game->input, deck->source != NULL);

    ReedInputRecord record;
    if (deck->source) {
        record = read_input(deck, tape_tick(deck->source, tick));
        learn_answers(deck, tape_tick(deck->source, tick));
    } else {
        record = reed_input_take(game->input, tick);
    }

    if (deck->is_recording) {
        ReedString events = {(const char *)record.events, record.count * sizeof(ReedEvent)};
        tape_add(deck->history, TAG_INPUT, events, NO_BYTES);
        tape_flush(deck->history);
    }
    return record;
}

static void note_divergence(ReedGame *game, ReedString clues) {
    ReedWorld *world = game->world;
    ReedText fields = {0};
    uint32_t index = reed_fingerprint_explain(game->deck.printer, clues, &fields);
    ReedDivergence *divergence = &game->deck.divergence;
    divergence->tick = reed_world_tick_count(world);
    divergence->entity = reed_entity_at(world, index);

    ReedText text = {0};
    reed_text_format(&text, "tick %" PRIu64 " differs from the recording", divergence->tick);
    ReedName name = reed_entity_name(world, divergence->entity);
    if (name.id != 0) {
        reed_text_format(&text, ", in entity \"%s\"", reed_name_text(name));
    } else if (index != REED_NO_INDEX) {
        reed_text_format(&text, ", in entity #%u%s", index,
                         reed_entity_is_null(divergence->entity) ? ", which is not there" : "");
    }

    if (fields.length > 0) {
        reed_text_format(&text, ": %s", fields.text);
    } else if (index == REED_NO_INDEX) {
        reed_text_add(&text, ", in state such as random numbers, a script's strings and lists, "
                             "animation or the UI");
    }
    reed_error_set(&divergence->error, NULL, "%s", text.text);
    reed_text_free(&text);
    reed_text_free(&fields);
    game->deck.has_diverged = true;
}

static uint64_t take_fingerprint(ReedGame *game) {
    Deck *deck = &game->deck;
    deck->printer = deck->printer ? deck->printer : reed_fingerprinter_create(game->world);
    return reed_fingerprint_take(deck->printer);
}

void deck_end_tick(ReedGame *game) {
    Deck *deck = &game->deck;
    if (!deck->is_open) {
        return;
    }
    deck->is_open = false;
    deck->answers.known.count = 0;

    uint64_t fingerprint = take_fingerprint(game);
    if (deck->source && !deck->has_diverged) {
        ReedString entries = tape_tick(deck->source, reed_world_tick_count(game->world));
        ReedString known = tape_find(entries, TAG_FINGERPRINT);
        if (known.length >= sizeof fingerprint &&
            memcmp(known.text, &fingerprint, sizeof fingerprint) != 0) {
            note_divergence(game, (ReedString){known.text + sizeof fingerprint,
                                               known.length - sizeof fingerprint});
        }
    }
    if (deck->is_recording) {
        tape_add(deck->history, TAG_FINGERPRINT, BYTES_OF(fingerprint),
                 reed_fingerprint_clues(deck->printer));
    }
    reed_input_ignore_player(game->input, next_source(game) != NULL);
}

void reed_game_set_recordings(ReedGame *game, const ReedRecording *replay, ReedRecording *history) {
    Deck *deck = &game->deck;
    deck_end_tick(game);
    deck->replay = replay;
    deck->history = history;
    deck->has_diverged = false;
    reed_input_ignore_player(game->input, next_source(game) != NULL);
}

bool reed_game_is_replaying(const ReedGame *game) {
    return next_source(game) != NULL;
}

bool reed_game_tick_is_replayed(const ReedGame *game) {
    return game->deck.source != NULL;
}

ReedRecordedTest reed_game_test(const ReedGame *game) {
    return game->deck.test;
}

const ReedDivergence *reed_game_divergence(ReedGame *game) {
    deck_end_tick(game);
    return game->deck.has_diverged ? &game->deck.divergence : NULL;
}

bool reed_game_take_outside_changes(ReedGame *game) {
    deck_end_tick(game);
    reed_world_sync(game->world);
    return game->deck.printer && reed_fingerprint_skip(game->deck.printer);
}

void reed_game_snapshot(ReedGame *game, ReedSnapshot *snapshot) {
    deck_end_tick(game);
    REED_SNAPSHOT(snapshot, game->elapsed);
    REED_SNAPSHOT(snapshot, game->last_delta);
    reed_input_snapshot(game->input, snapshot);
    reed_settings_snapshot(game->settings, snapshot);
    reed_script_snapshot(game->script, snapshot);
    reed_world_snapshot(game->world, snapshot);

    if (snapshot->is_restoring) {
        reed_game_take_outside_changes(game);
        reed_input_ignore_player(game->input, next_source(game) != NULL);
        motion_jump(&game->feed.motion);
        game->progress = 1;
    }
}

void reed_game_set_listener(ReedGame *game, ReedTickListener *listener, void *user) {
    game->listener = listener;
    game->listener_user = user;
}
