/// Makes sounds, plays them through the real program, and measures what comes out.
#pragma once

#include "program.h"

#define MIX_RATE 48000
#define AMPLITUDE 0.25
#define TONE_CHANNEL_LIMIT 8

enum {
    LEFT,
    RIGHT
};

/// A sine of AMPLITUDE in each channel; zero hertz is silence.
typedef struct Tone {
    double seconds;
    double hertz[TONE_CHANNEL_LIMIT];
    int channels; ///< Zero selects one.
    int rate;     ///< Zero selects MIX_RATE.
    double sweep; ///< Hertz that it rises by each second.
} Tone;

/// The suffix chooses the format: .wav, .ogg, .flac or .mp3.
#define TONE(path, ...) write_tone(path, (Tone){__VA_ARGS__})
void write_tone(const char *path, Tone tone);

/// As write_project, with an entity for each argument, one a line.
#define SCENE(...) write_scene((const char *const[]){__VA_ARGS__, NULL})
void write_scene(const char *const *entities);

/// An entity with an emitter of these fields.
#define FLAT(name, fields) \
    "{'name': '" name "', 'components': {'audio_emitter': {'spatial': false, " fields "}}}"
#define PLACED(name, position, fields) \
    "{'name': '" name "', 'components': {'transform': {'position': [" position "]}, " \
    "'audio_emitter': {" fields "}}}"
#define LOOPING "'autoplay': true, 'loop': true, "

/// Writes a script that has `at(seconds, function)`, whose call is first heard at that time,
/// `emitter(name)`, and `near(a, b)`, which is an assertion.
void write_cues(const char *lua);

typedef struct Mix {
    const int16_t *samples;
    size_t frame_count;
    ReedProcessResult result;
} Mix;

/// Plays the project headless, with any further arguments, and fails unless the status is zero.
#define RECORD(...) record(__VA_ARGS__, NULL)
Mix record(double seconds, ...);

/// The samples of a 16-bit stereo WAV file at MIX_RATE, to the file's end.
Mix read_mix(const char *path);

/// How loud one frequency is between two times, as a share of AMPLITUDE.
double level(Mix mix, int channel, double hertz, double from, double to);

/// The greatest sample of either channel between two times, as a share of AMPLITUDE.
double peak(Mix mix, double from, double to);

/// The average frequency of a lone tone in the left channel.
double pitch(Mix mix, double from, double to);

/// How far any sample of the left channel is from what the two before it foretell for a steady
/// sine, as a share of AMPLITUDE. A gap, a repeat or a click makes it large.
double roughness(Mix mix, double hertz, double from, double to);
