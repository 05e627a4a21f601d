// Each device has a context, which is current only on the calling thread and only between `begin`
// and `end`, so that several can run in one process.
#include "../device.h"

#include <reed/array.h>
#include <reed/log.h>
#include <reed/system_audio.h>

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>

/// Metres. A sound this near spreads to both ears, so that passing through it does not flip it.
#define SOURCE_RADIUS 0.2f

/// Unlike the default, it leaves no whistle over sounds of a low rate.
#define RESAMPLER "11th order Sinc (fast)"

struct Device {
    ALCdevice *device;
    ALCcontext *context;
    uint32_t slot_count;
    ALuint *sources, *buffers;
    REED_ARRAY(ALuint) starting;
};

typedef void OpenalLog(void *user, char level, const char *message, int length);
typedef void OpenalLogSetter(OpenalLog *log, void *user);

static void log_openal(void *user, char level, const char *message, int length) {
    (void)user, (void)level;
    reed_log(REED_LOG_DEBUG, "audio", "OpenAL: %.*s", length, message);
}

static void log_system(const char *message) {
    reed_log(REED_LOG_DEBUG, "audio", "%s", message);
}

/// Both libraries complain on standard error when there is no card.
static void capture_logs(DeviceKind kind) {
    OpenalLogSetter *set_openal_log = alcGetProcAddress(NULL, "alsoft_set_log_callback");
    if (set_openal_log) {
        set_openal_log(log_openal, NULL);
    }

    if (kind == DEVICE_CARD) {
        reed_system_audio_set_log(log_system);
    }
}

static ALCcontext *create_context(ALCdevice *device, DeviceKind kind, uint32_t slot_count) {
    // A card chooses its own format, so its list ends early.
    const ALCint attributes[][2] = {
        {ALC_MONO_SOURCES, (ALCint)slot_count},
        {ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE},
        {kind == DEVICE_CARD ? 0 : ALC_FREQUENCY, DEVICE_RATE},
        {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
        {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
        {ALC_OUTPUT_MODE_SOFT, ALC_STEREO_BASIC_SOFT},
        {0},
    };
    return alcCreateContext(device, (const ALCint *)attributes);
}

static ALint find_resampler(void) {
    for (ALint i = 0; i < alGetInteger(AL_NUM_RESAMPLERS_SOFT); i++) {
        if (strcmp(alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, i), RESAMPLER) == 0) {
            return i;
        }
    }
    return alGetInteger(AL_DEFAULT_RESAMPLER_SOFT);
}

static bool create_slots(Device *device, uint32_t count) {
    device->sources = REED_NEW_ARRAY(ALuint, count);
    device->buffers = REED_NEW_ARRAY(ALuint, count);
    REED_ARRAY_RESERVE(&device->starting, count);

    alGenSources((ALsizei)count, device->sources);
    alGenBuffers((ALsizei)count, device->buffers);
    if (alGetError() != AL_NO_ERROR) {
        return false;
    }

    // The tick works out falloff and the Doppler effect, since it must know them without a device.
    alDistanceModel(AL_NONE);
    ALint resampler = find_resampler();
    for (uint32_t i = 0; i < count; i++) {
        alSourcef(device->sources[i], AL_MAX_GAIN, DEVICE_GAIN_LIMIT);
        alSourcef(device->sources[i], AL_SOURCE_RADIUS, SOURCE_RADIUS);
        alSourcei(device->sources[i], AL_SOURCE_RESAMPLER_SOFT, resampler);
    }
    device->slot_count = count;
    return true;
}

static void begin(Device *device) {
    alcSetThreadContext(device->context);
}

static void end(Device *device) {
    if (device->starting.count > 0) {
        alSourcePlayv((ALsizei)device->starting.count, device->starting.items);
    }
    device->starting.count = 0;
    alcSetThreadContext(NULL);
}

static void close_device(Device *device) {
    if (device->context) {
        begin(device);
        alDeleteSources((ALsizei)device->slot_count, device->sources);
        alDeleteBuffers((ALsizei)device->slot_count, device->buffers);
        end(device);
        alcDestroyContext(device->context);
    }
    if (device->device) {
        alcCloseDevice(device->device);
    }

    reed_free(device->sources);
    reed_free(device->buffers);
    REED_ARRAY_FREE(&device->starting);
    reed_free(device);
}

static bool set_up(Device *device, DeviceKind kind, uint32_t slot_count, ReedError *error) {
    device->device = kind == DEVICE_CARD ? alcOpenDevice(NULL) : alcLoopbackOpenDeviceSOFT(NULL);
    if (!device->device) {
        return reed_error_set(error, NULL, "there is no sound card");
    }

    device->context = create_context(device->device, kind, slot_count);
    if (!device->context) {
        return reed_error_set(error, NULL, "OpenAL cannot start mixing");
    }

    begin(device);
    bool has_slots = create_slots(device, slot_count);
    end(device);
    return has_slots || reed_error_set(error, NULL, "OpenAL cannot mix %u sounds", slot_count);
}

static Device *open_device(DeviceKind kind, uint32_t slot_count, ReedError *error) {
    capture_logs(kind);

    Device *device = REED_NEW(Device);
    if (!set_up(device, kind, slot_count, error)) {
        close_device(device);
        return NULL;
    }
    return device;
}

static bool is_connected(Device *device) {
    ALCint connected = ALC_TRUE;
    alcGetIntegerv(device->device, ALC_CONNECTED, 1, &connected);
    return connected;
}

static uint32_t device_rate(Device *device) {
    ALCint rate = DEVICE_RATE;
    alcGetIntegerv(device->device, ALC_FREQUENCY, 1, &rate);
    return (uint32_t)rate;
}

static void render(Device *device, float *samples, uint32_t frame_count) {
    alcRenderSamplesSOFT(device->device, samples, (ALCsizei)frame_count);
}

static void start(Device *device, uint32_t slot, uint32_t rate, uint32_t channels, DevicePull *pull,
                  void *user) {
    ALuint source = device->sources[slot];
    ALenum format = channels == 1 ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32;
    alBufferCallbackSOFT(device->buffers[slot], format, (ALsizei)rate, pull, user);

    alSourcei(source, AL_BUFFER, (ALint)device->buffers[slot]);
    alSourcei(source, AL_DIRECT_CHANNELS_SOFT, channels == 1 ? AL_FALSE : AL_REMIX_UNMATCHED_SOFT);
    REED_ARRAY_PUSH(&device->starting, source);
}

static void steer(Device *device, uint32_t slot, const Steering *steering) {
    ALuint source = device->sources[slot];
    ReedVec3 position = steering->position;
    alSourcef(source, AL_GAIN, steering->gain);
    alSourcef(source, AL_PITCH, steering->pitch);
    alSource3f(source, AL_POSITION, position.x, position.y, position.z);
}

static void stop(Device *device, uint32_t slot) {
    alSourceStop(device->sources[slot]);
    alSourcei(device->sources[slot], AL_BUFFER, AL_NONE);
}

static bool is_sounding(Device *device, uint32_t slot) {
    ALint state = AL_STOPPED;
    alGetSourcei(device->sources[slot], AL_SOURCE_STATE, &state);
    return state == AL_PLAYING;
}

const DeviceFunctions reed_openal_functions = {
    .open = open_device,
    .close = close_device,
    .is_connected = is_connected,
    .rate = device_rate,
    .render = render,
    .begin = begin,
    .end = end,
    .start = start,
    .steer = steer,
    .stop = stop,
    .is_sounding = is_sounding,
};
