/// OpenAL Soft, behind a table of functions. It takes milliseconds to load, so it is linked to a
/// library of its own, which is loaded with the first device.
#pragma once

#include <reed/error.h>
#include <reed/math.h>

#define DEVICE_LIBRARY "openal"
#define DEVICE_FUNCTIONS_SYMBOL "reed_openal_functions"

/// Frames a second, of a device that mixes into memory.
#define DEVICE_RATE 48000

#define DEVICE_GAIN_LIMIT 256.0f

/// The most frames of a sound that OpenAL takes for each that it mixes, whatever the pitch.
#define DEVICE_STEP_LIMIT 10

typedef struct Device Device;

typedef enum DeviceKind {
    DEVICE_CARD,   ///< Mixes on a thread of its own, as the card needs it.
    DEVICE_MEMORY, ///< Mixes when asked to.
} DeviceKind;

/// Fills `size` bytes with floats and returns `size`, or fewer at the end of the sound. It runs on
/// the thread that mixes, and must not wait.
typedef int DevicePull(void *user, void *samples, int size);

/// What may change while a sound plays.
typedef struct Steering {
    float gain, pitch;
    ReedVec3 position; ///< Seen from the listener. It sets the direction, not the gain.
} Steering;

/// A device has numbered slots, each of which plays one sound. One thread at a time.
typedef struct DeviceFunctions {
    /// Null on failure.
    Device *(*open)(DeviceKind kind, uint32_t slot_count, ReedError *error);
    void (*close)(Device *device);

    /// False once the card has gone.
    bool (*is_connected)(Device *device);

    /// The frames that it mixes in a second.
    uint32_t (*rate)(Device *device);

    /// Mixes stereo frames on a device of the kind DEVICE_MEMORY.
    void (*render)(Device *device, float *samples, uint32_t frame_count);

    /// The functions below are called between these two. Slots that were started all begin on one
    /// sample, at the end.
    void (*begin)(Device *device);
    void (*end)(Device *device);

    /// One channel is placed, and two play flat. The slot is stopped.
    void (*start)(Device *device, uint32_t slot, uint32_t rate, uint32_t channels, DevicePull *pull,
                  void *user);
    void (*steer)(Device *device, uint32_t slot, const Steering *steering);

    /// When it returns, the slot's `pull` is not running and will not be called again.
    void (*stop)(Device *device, uint32_t slot);
    bool (*is_sounding)(Device *device, uint32_t slot);
} DeviceFunctions;

REED_API extern const DeviceFunctions reed_openal_functions;
