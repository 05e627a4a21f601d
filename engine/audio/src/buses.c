// A bus's gain is the game's volume times the player's, times the gain of the bus that it feeds.
#include "internal.h"

#include <reed/number.h>

#include <stdio.h>

#define NO_BUS UINT32_MAX
#define SETTING_PREFIX "volume."
#define NAME_LIMIT 128

static const char *const built_in[] = {[MASTER_BUS] = "master", "music", "effects"};

static uint32_t find_bus(const BusArray *buses, ReedName name) {
    for (uint32_t i = 0; i < buses->count; i++) {
        if (buses->items[i].name.id == name.id) {
            return i;
        }
    }
    for (uint32_t i = 0; i < buses->count; i++) {
        if (reed_string_like(reed_name_string(name), reed_name_text(buses->items[i].name))) {
            return i;
        }
    }
    return NO_BUS;
}

static bool explain_unknown(const BusArray *buses, ReedName name, ReedError *error) {
    ReedSuggestion suggestion = {reed_name_string(name)};
    REED_ARRAY_EACH(bus, buses) {
        reed_suggestion_offer(&suggestion, reed_name_text(bus->name));
    }

    const char *hint = reed_suggestion_hint(&suggestion);
    return reed_error_set(error, NULL, "there is no bus \"%.*s\"%s", NAME_LIMIT,
                          reed_name_text(name),
                          *hint ? hint : "; add it to \"audio.buses\" in " REED_PROJECT_FILE);
}

static REED_PRINTF(3, 4) void report(ReedProblems *problems, ReedName bus, const char *format,
                                     ...) {
    ReedError error;
    va_list arguments;
    va_start(arguments, format);
    reed_error_set_list(&error, NULL, format, arguments);
    va_end(arguments);

    reed_error_set(&error, REED_PROJECT_FILE, "the bus \"%.*s\": %s", NAME_LIMIT,
                   reed_name_text(bus), error.message);
    reed_problems_add(problems, REED_LOG_ERROR, &error);
}

static void add_bus(BusArray *buses, ReedName name) {
    char setting[sizeof SETTING_PREFIX + NAME_LIMIT];
    snprintf(setting, sizeof setting, SETTING_PREFIX "%s", reed_name_text(name));
    REED_ARRAY_PUSH(buses, (Bus){name, reed_name(setting), MASTER_BUS, .volume.to = 1});
}

static bool feeds(const BusArray *buses, uint32_t bus, uint32_t other) {
    while (bus != other && bus != MASTER_BUS) {
        bus = buses->items[bus].parent;
    }
    return bus == other;
}

static void link_bus(BusArray *buses, const ReedAudioBus *given, ReedProblems *problems) {
    uint32_t bus = find_bus(buses, given->name);
    uint32_t parent = find_bus(buses, given->parent);
    if (bus == NO_BUS) {
        return;
    }

    buses->items[bus].volume.to = given->volume;
    if (parent == NO_BUS) {
        ReedError cause;
        explain_unknown(buses, given->parent, &cause);
        report(problems, given->name, "%s", cause.message);
    } else if (parent != MASTER_BUS && feeds(buses, parent, bus)) {
        report(problems, given->name, "its parent leads back to it; choose another");
    } else {
        buses->items[bus].parent = parent;
    }
}

/// What is wrong is left out, so the buses always form a tree.
static BusArray read_buses(ReedList settings, ReedProblems *problems) {
    BusArray buses = {0};
    for (size_t i = 0; i < REED_COUNT(built_in); i++) {
        add_bus(&buses, reed_name(built_in[i]));
    }

    uint32_t count;
    const ReedAudioBus *given = reed_list_items(settings, sizeof *given, &count);
    if (count > REED_AUDIO_BUS_LIMIT) {
        count = REED_AUDIO_BUS_LIMIT;
        report(problems, given[count].name, "a project has at most %d buses of its own",
               REED_AUDIO_BUS_LIMIT);
    }

    for (uint32_t i = 0; i < count; i++) {
        if (reed_name_string(given[i].name).length > NAME_LIMIT) {
            report(problems, given[i].name, "a bus's name has at most %d bytes", NAME_LIMIT);
        } else if (find_bus(&buses, given[i].name) == NO_BUS) {
            add_bus(&buses, given[i].name);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        link_bus(&buses, &given[i], problems);
    }
    return buses;
}

void buses_create(ReedAudio *audio) {
    audio->buses = read_buses(audio->settings.buses, &audio->bus_problems);
}

void buses_reload(ReedAudio *audio, ReedList old_settings) {
    ReedProblems known = {0};
    BusArray as_set = read_buses(old_settings, &known);
    BusArray as_played = audio->buses;
    buses_create(audio);

    REED_ARRAY_EACH(bus, &audio->buses) {
        uint32_t old = find_bus(&as_set, bus->name);
        if (old != NO_BUS && as_set.items[old].volume.to == bus->volume.to) {
            bus->volume = as_played.items[old].volume;
        }
    }

    REED_ARRAY_FREE(&as_set);
    REED_ARRAY_FREE(&as_played);
    reed_problems_free(&known);
}

void buses_review(ReedWorld *world, ReedSceneReview *review) {
    const BusArray *buses = &audio_of(world)->buses;
    const ReedType *type = REED_TYPE(ReedAudioEmitter);
    for (uint32_t i = 0; i < reed_review_count(review); i++) {
        const ReedAudioEmitter *emitter = reed_review_given(review, i, type);
        if (emitter && find_bus(buses, emitter->bus) == NO_BUS) {
            ReedError error;
            explain_unknown(buses, emitter->bus, &error);
            reed_review_report(review, i, type, &(ReedJsonStep){NULL, "bus"}, error.message);
        }
    }
}

/// Null, with a warning the first time, when there is none.
static Bus *bus_named(ReedAudio *audio, ReedName name) {
    uint32_t index = find_bus(&audio->buses, name);
    if (index != NO_BUS) {
        return &audio->buses.items[index];
    }

    if (!reed_map_set(&audio->unknown_buses, name.id, true)) {
        ReedError error;
        explain_unknown(&audio->buses, name, &error);
        reed_log_error(REED_LOG_WARNING, "audio", &error);
    }
    return NULL;
}

static double player_volume(const ReedAudio *audio, const Bus *bus) {
    ReedJsonText json =
        reed_settings_get(audio->desc.settings, reed_name_text(bus->setting), NULL, NULL);
    double volume;
    bool is_number = json && reed_number_parse(reed_string(json), &volume) > 0;
    return is_number ? REED_CLAMP(volume, 0, REED_VOLUME_LIMIT) : 1;
}

void buses_advance(ReedAudio *audio, double seconds) {
    // They are told by a game that runs, since `reed check` makes one too and has its own list.
    reed_problems_flush(&audio->bus_problems, "audio");

    Bus *buses = audio->buses.items;
    REED_ARRAY_EACH(bus, &audio->buses) {
        bus->own_gain = fade_advance(&bus->volume, seconds) * (float)player_volume(audio, bus);
    }
    for (uint32_t i = 0; i < audio->buses.count; i++) {
        buses[i].gain = buses[MASTER_BUS].own_gain;
        for (uint32_t link = i; link != MASTER_BUS; link = buses[link].parent) {
            buses[i].gain *= buses[link].own_gain;
        }
    }
}

float bus_gain(ReedAudio *audio, ReedName name) {
    float master_gain = audio->buses.items[MASTER_BUS].gain;
    const Bus *bus = bus_named(audio, name);
    return bus ? bus->gain : master_gain;
}

uint64_t buses_hash(const ReedAudio *audio, uint64_t seed) {
    REED_ARRAY_EACH(bus, &audio->buses) {
        seed = reed_type_hash(REED_TYPE(AudioFade), &bus->volume, seed);
    }
    return seed;
}

float reed_audio_bus_volume(ReedAudio *audio, ReedName bus) {
    const Bus *found = bus_named(audio, bus);
    return found ? fade_value(&found->volume) : 1;
}

void reed_audio_set_bus_volume(ReedAudio *audio, ReedName bus, float volume, float fade) {
    Bus *found = bus_named(audio, bus);
    if (found) {
        found->volume =
            fade_towards(&found->volume, REED_CLAMP(volume, 0, REED_VOLUME_LIMIT), fade);
    }
}

double reed_audio_player_volume(ReedAudio *audio, ReedName bus) {
    const Bus *found = bus_named(audio, bus);
    return found ? player_volume(audio, found) : 1;
}

void reed_audio_set_player_volume(ReedAudio *audio, ReedName bus, double volume, ReedError *error) {
    const Bus *found = bus_named(audio, bus);
    if (found) {
        reed_settings_set(audio->desc.settings, reed_name_text(found->setting),
                          reed_number_format(volume).text, error);
    }
}
