#include "studio.h"

#include <sndfile.h>

#define TURN (2 * 3.14159265358979323846)
#define ARGUMENT_LIMIT 16

static int format_of(const char *path) {
    return reed_path_has_suffix(path, ".ogg")    ? SF_FORMAT_OGG | SF_FORMAT_VORBIS
           : reed_path_has_suffix(path, ".flac") ? SF_FORMAT_FLAC | SF_FORMAT_PCM_24
           : reed_path_has_suffix(path, ".mp3")  ? SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III
                                                 : SF_FORMAT_WAV | SF_FORMAT_PCM_16;
}

void write_tone(const char *path, Tone tone) {
    SF_INFO info = {.samplerate = tone.rate ? tone.rate : MIX_RATE,
                    .channels = REED_MAX(tone.channels, 1),
                    .format = format_of(path)};
    assert_true(reed_folder_create(reed_path_parent(path).text, NULL));
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    assert_non_null(file);

    long frame_count = lround(tone.seconds * info.samplerate);
    for (long frame = 0; frame < frame_count;) {
        float samples[4096];
        int count = 0;
        for (; frame < frame_count && count + info.channels <= (int)REED_COUNT(samples); frame++) {
            double time = (double)frame / info.samplerate;
            for (int channel = 0; channel < info.channels; channel++) {
                double turns = (tone.hertz[channel] + tone.sweep * time / 2) * time;
                samples[count++] = (float)AMPLITUDE * sinf((float)(TURN * (turns - floor(turns))));
            }
        }
        assert_int_equal(sf_write_float(file, samples, count), count);
    }
    sf_close(file);
}

void write_scene(const char *const *entities) {
    const char *text = "";
    for (; *entities; entities++) {
        text = test_format("%s%s,\n", text, *entities);
    }
    write_project(text);
}

void write_cues(const char *lua) {
    static const char prelude[] =
        "local cues = {}\n"
        "local function at(time, cue) cues[math.floor(time * 60 + 1.5)] = cue end\n"
        "local function emitter(name) return reed.find(name).audio_emitter end\n"
        "local function near(a, b) assert(math.abs(a - b) < 1e-4, a .. ' is not ' .. b) end\n"
        "local Director = reed.component('director')\n"
        "function Director:update() if cues[reed.tick()] then cues[reed.tick()]() end end\n"
        "local director = reed.create{components = {director = {}}}\n"
        "director:keep_across_scenes()\n";
    test_write("scripts/cues.lua", test_format("%s%s", prelude, lua));
}

Mix read_mix(const char *path) {
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    assert_non_null(file);
    assert_int_equal(info.samplerate, MIX_RATE);
    assert_int_equal(info.channels, 2);
    assert_int_equal(info.format & SF_FORMAT_SUBMASK, SF_FORMAT_PCM_16);

    int16_t *samples = reed_arena_allocate(test_arena(), (size_t)info.frames * 2 * sizeof *samples);
    assert_int_equal(sf_readf_short(file, samples, info.frames), info.frames);
    sf_close(file);
    return (Mix){samples, (size_t)info.frames};
}

Mix record(double seconds, ...) {
    const char *arguments[ARGUMENT_LIMIT] = {REED_PROGRAM,
                                             "play",
                                             "--headless",
                                             "--ticks",
                                             test_format("%ld", lround(seconds * 60)),
                                             "--audio-out",
                                             "out/mix.wav"};
    va_list more;
    va_start(more, seconds);
    for (size_t i = 7; (arguments[i] = va_arg(more, const char *)); i++) {
        assert_true(i + 1 < ARGUMENT_LIMIT);
    }
    va_end(more);

    ReedProcessResult result = assert_status(program_run(arguments), 0);
    Mix mix = read_mix("out/mix.wav");
    mix.result = result;
    return mix;
}

static size_t frame_at(Mix mix, double seconds) {
    size_t frame = (size_t)lround(seconds * MIX_RATE);
    assert_true(frame <= mix.frame_count);
    return frame;
}

static double sample_at(Mix mix, size_t frame, int channel) {
    return mix.samples[frame * 2 + channel] / (AMPLITUDE * -INT16_MIN);
}

double level(Mix mix, int channel, double hertz, double from, double to) {
    size_t first = frame_at(mix, from), count = frame_at(mix, to) - first;
    double real = 0, imaginary = 0;
    for (size_t i = 0; i < count; i++) {
        double window = 1 - cos(TURN * (double)i / (double)count);
        double sample = sample_at(mix, first + i, channel) * window;
        real += sample * cos(TURN * hertz * (double)i / MIX_RATE);
        imaginary += sample * sin(TURN * hertz * (double)i / MIX_RATE);
    }
    return 2 * hypot(real, imaginary) / (double)count;
}

double peak(Mix mix, double from, double to) {
    double most = 0;
    for (size_t i = frame_at(mix, from), end = frame_at(mix, to); i < end; i++) {
        most = fmax(most, fmax(fabs(sample_at(mix, i, LEFT)), fabs(sample_at(mix, i, RIGHT))));
    }
    return most;
}

double pitch(Mix mix, double from, double to) {
    double first = 0, last = 0;
    int crossings = 0;
    for (size_t i = frame_at(mix, from) + 1, end = frame_at(mix, to); i < end; i++) {
        double before = sample_at(mix, i - 1, LEFT), now = sample_at(mix, i, LEFT);
        if (before < 0 && now >= 0) {
            last = (double)i - now / (now - before);
            first = crossings++ == 0 ? last : first;
        }
    }
    return crossings > 1 ? (crossings - 1) * MIX_RATE / (last - first) : 0;
}

double roughness(Mix mix, double hertz, double from, double to) {
    double factor = 2 * cos(TURN * hertz / MIX_RATE);
    double most = 0;
    for (size_t i = frame_at(mix, from) + 2, end = frame_at(mix, to); i < end; i++) {
        double foretold = factor * sample_at(mix, i - 1, LEFT) - sample_at(mix, i - 2, LEFT);
        most = fmax(most, fabs(sample_at(mix, i, LEFT) - foretold));
    }
    return most;
}
