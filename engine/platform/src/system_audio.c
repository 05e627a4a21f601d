#include <reed/library.h>
#include <reed/system_audio.h>

#include <stdatomic.h>

typedef void AlsaLog(const char *file, int line, const char *function, int code, const char *format,
                     ...);
typedef int AlsaLogSetter(AlsaLog *log);

/// ALSA's handler belongs to the process, and is passed nothing of ours.
static _Atomic(ReedSystemAudioLog *) listener;

static void log_alsa(const char *file, int line, const char *function, int code, const char *format,
                     ...) {
    (void)file, (void)line, (void)code;
    ReedError error;
    va_list arguments;
    va_start(arguments, format);
    reed_error_set_list(&error, NULL, format, arguments);
    va_end(arguments);

    reed_error_set(&error, NULL, "ALSA: %s: %s", function, error.message);
    atomic_load (&listener)(error.message);
}

void reed_system_audio_set_log(ReedSystemAudioLog *log) {
    atomic_store(&listener, log);

    // It stays loaded, or it would forget.
    ReedLibrary *alsa = reed_library_open("libasound.so.2", NULL);
    AlsaLogSetter *set_log = alsa ? reed_library_find(alsa, "snd_lib_error_set_handler") : NULL;
    if (set_log) {
        set_log(log_alsa);
    }
}
