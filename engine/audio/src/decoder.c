#include "decoder.h"

#include "source.h"

#include <reed/math.h>
#include <reed/memory.h>
#include <reed/number.h>

#define RATE_LIMIT 768000
#define HOUR_LIMIT 24
#define SECONDS_PER_HOUR 3600
#define SCRATCH_SAMPLES 4096
#define LOG_CAPACITY 8192

/// Files of floats may pass full scale, but not by enough to overflow the mixer.
#define SAMPLE_LIMIT 16.0f
#define HALF_POWER 0.70710678f

/// A program that writes a WAV file to a pipe cannot know its size, and claims about this or more.
#define UNKNOWN_DATA_SIZE 0x7f000000

/// A block of MP3 borrows bits from those before it, and at a low bit rate from more of them than
/// the library goes back for. A seek therefore starts this much early.
#define MP3_RUN_UP_FRAMES (20 * 1152)

/// The library lands in the wrong place within an Ogg file's last page, which lasts less than this.
#define OGG_PAGE_SECONDS 2

struct Decoder {
    SNDFILE *file;
    SF_INFO info;
    SoundSource source;
    ReedVec2 shares[DECODER_CHANNEL_LIMIT]; ///< Of each channel, for the left and the right.
};

/// A letter for each channel: `L` and `R` in front, `l` and `r` around, `C` in the middle, and `-`
/// for the low-frequency effects, which are dropped. Null when the layout is not a usual one.
static const char *usual_layout(const SF_INFO *info) {
    static const char *const wave_order[] = {[3] = "LRC", "LRlr",    "LRClr",
                                             "LRC-lr",    "LRC-Clr", "LRC-lrlr"};
    static const char *const vorbis_order[] = {[3] = "LCR", "LRlr",    "LCRlr",
                                               "LCRlr-",    "LCRlrC-", "LCRlrlr-"};

    bool is_ogg = (info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
    if ((size_t)info->channels >= REED_COUNT(wave_order)) {
        return NULL;
    }
    return (is_ogg ? vorbis_order : wave_order)[info->channels];
}

static char letter_of(int speaker) {
    switch (speaker) {
    case SF_CHANNEL_MAP_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER:
        return 'L';
    case SF_CHANNEL_MAP_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER:
        return 'R';
    case SF_CHANNEL_MAP_REAR_LEFT:
    case SF_CHANNEL_MAP_SIDE_LEFT:
        return 'l';
    case SF_CHANNEL_MAP_REAR_RIGHT:
    case SF_CHANNEL_MAP_SIDE_RIGHT:
        return 'r';
    case SF_CHANNEL_MAP_LFE:
        return '-';
    default:
        return 'C';
    }
}

static float share_of(char letter, char front, char around) {
    return letter == front ? 1 : letter == around || letter == 'C' ? HALF_POWER : 0;
}

static void find_shares(Decoder *decoder, const SF_INFO *info) {
    int speakers[DECODER_CHANNEL_LIMIT] = {0};
    bool has_map = sf_command(decoder->file, SFC_GET_CHANNEL_MAP_INFO, speakers,
                              (int)sizeof(int) * info->channels);
    const char *layout = has_map ? NULL : usual_layout(info);

    for (int i = 0; i < info->channels; i++) {
        char letter = layout ? layout[i] : letter_of(speakers[i]);
        decoder->shares[i] = (ReedVec2){share_of(letter, 'L', 'l'), share_of(letter, 'R', 'r')};
    }
}

/// libsndfile opens what is left of a WAV or Ogg file, and tells only its log of the loss.
static bool is_cut_short(SNDFILE *file) {
    static const char data_line[] = "\ndata : ";
    char log[LOG_CAPACITY] = "";
    sf_command(file, SFC_GET_LOG_INFO, log, sizeof log);

    const char *data = strstr(log, data_line);
    if (data) {
        double size = 0;
        data += strlen(data_line);
        data += reed_number_parse(reed_string(data), &size);
        return data == strstr(data, " (should be") && size < UNKNOWN_DATA_SIZE;
    }
    return strstr(log, "lacks an end-of-stream bit") != NULL;
}

static bool check_header(SNDFILE *file, const SF_INFO *info, ReedError *error) {
    if (info->channels > DECODER_CHANNEL_LIMIT) {
        return reed_error_set(error, NULL, "the sound has %d channels, and the limit is %d",
                              info->channels, DECODER_CHANNEL_LIMIT);
    }
    if (info->samplerate < 1 || info->samplerate > RATE_LIMIT) {
        return reed_error_set(error, NULL, "the sound has %d samples a second, and the limit is %d",
                              info->samplerate, RATE_LIMIT);
    }
    if (info->frames == SF_COUNT_MAX || is_cut_short(file)) {
        return reed_error_set(error, NULL, "the sound is cut short; export it again");
    }
    if (info->frames < 1) {
        return reed_error_set(error, NULL, "the sound is cut short, or has no samples");
    }
    return info->frames / info->samplerate < HOUR_LIMIT * SECONDS_PER_HOUR ||
           reed_error_set(error, NULL, "the sound lasts more than %d hours", HOUR_LIMIT);
}

static bool fail_as_unknown(ReedError *error) {
    // The library keeps the cause of a failure where other threads overwrite it, so it is not told.
    return reed_error_set(error, NULL,
                          "this is not a WAV, OGG, FLAC or MP3 sound, or it is damaged");
}

static bool open_file(Decoder *decoder, const char *path, ReedError *error) {
    SoundSource *source = &decoder->source;
    decoder->file = sound_source_open(source, &decoder->info);
    if (!decoder->file && reed_path_has_suffix(path, ".mp3") && sound_source_find_mp3(source)) {
        decoder->file = sound_source_open(source, &decoder->info);
    }
    if (!decoder->file) {
        return fail_as_unknown(error);
    }
    if (!check_header(decoder->file, &decoder->info, error)) {
        return false;
    }

    bool is_mp3 = (decoder->info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG;
    if (is_mp3 && !sound_source_states_its_length(source)) {
        sf_close(decoder->file);
        source->is_padded = true;
        decoder->file = sound_source_open(source, &decoder->info);
    }
    return decoder->file || fail_as_unknown(error);
}

Decoder *decoder_open(const ReedProject *project, const char *path, SoundFormat *format,
                      ReedError *error) {
    Decoder *decoder = REED_NEW(Decoder);
    decoder->source.stream = reed_project_stream_open(project, path, error);
    if (!decoder->source.stream || !open_file(decoder, path, error)) {
        decoder_close(decoder);
        return NULL;
    }

    const SF_INFO *info = &decoder->info;
    if (info->channels > 2) {
        find_shares(decoder, info);
    }
    *format = (SoundFormat){
        .frame_count = (uint64_t)info->frames,
        .rate = (uint32_t)info->samplerate,
        .file_channels = (uint32_t)info->channels,
        .channels = (uint32_t)REED_MIN(info->channels, 2),
        .is_length_unknown = decoder->source.is_padded,
    };
    return decoder;
}

void decoder_close(Decoder *decoder) {
    if (decoder && decoder->file) {
        sf_close(decoder->file);
    }
    if (decoder && decoder->source.stream) {
        reed_project_stream_close(decoder->source.stream);
    }
    reed_free(decoder);
}

static uint32_t scratch_frames(const Decoder *decoder) {
    return SCRATCH_SAMPLES / (uint32_t)decoder->info.channels;
}

uint64_t decoder_skip(Decoder *decoder, uint64_t frame_count) {
    float scratch[SCRATCH_SAMPLES];
    uint64_t done = 0;
    for (sf_count_t read = 1; read > 0 && done < frame_count; done += (uint64_t)read) {
        uint64_t wanted = REED_MIN(frame_count - done, scratch_frames(decoder));
        read = sf_readf_float(decoder->file, scratch, (sf_count_t)wanted);
    }
    return done;
}

/// The latest frame, up to this one, that the library finds exactly.
static sf_count_t safe_start(const SF_INFO *info, sf_count_t frame) {
    switch (info->format & SF_FORMAT_TYPEMASK) {
    case SF_FORMAT_MPEG:
        return frame - MP3_RUN_UP_FRAMES;
    case SF_FORMAT_OGG:
        return REED_MIN(frame, info->frames - OGG_PAGE_SECONDS * info->samplerate);
    default:
        return frame;
    }
}

bool decoder_seek(Decoder *decoder, uint64_t frame) {
    sf_count_t start = safe_start(&decoder->info, (sf_count_t)frame);
    start = REED_MAX(start, 0);
    uint64_t run_up = frame - (uint64_t)start;
    return sf_seek(decoder->file, start, SEEK_SET) == start &&
           decoder_skip(decoder, run_up) == run_up;
}

static uint32_t read_as_stored(Decoder *decoder, float *samples, uint32_t frame_count) {
    sf_count_t read = sf_readf_float(decoder->file, samples, frame_count);
    for (sf_count_t i = 0; i < read * decoder->info.channels; i++) {
        samples[i] = isnan(samples[i]) ? 0 : REED_CLAMP(samples[i], -SAMPLE_LIMIT, SAMPLE_LIMIT);
    }
    return (uint32_t)REED_MAX(read, 0);
}

static void fold(const Decoder *decoder, const float *frame, float *stereo) {
    stereo[0] = stereo[1] = 0;
    for (int i = 0; i < decoder->info.channels; i++) {
        stereo[0] += frame[i] * decoder->shares[i].x;
        stereo[1] += frame[i] * decoder->shares[i].y;
    }
}

uint32_t decoder_read(Decoder *decoder, float *samples, uint32_t frame_count) {
    if (decoder->info.channels <= 2) {
        return read_as_stored(decoder, samples, frame_count);
    }

    uint32_t done = 0;
    for (uint32_t read = 1; read > 0 && done < frame_count; done += read) {
        float scratch[SCRATCH_SAMPLES];
        read =
            read_as_stored(decoder, scratch, REED_MIN(frame_count - done, scratch_frames(decoder)));
        for (uint32_t i = 0; i < read; i++) {
            fold(decoder, &scratch[i * decoder->info.channels], &samples[(size_t)(done + i) * 2]);
        }
    }
    return done;
}
