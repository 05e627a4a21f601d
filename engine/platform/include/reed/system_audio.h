/// The system's own sound library, which lies under the audio back end. Any thread.
#pragma once

#include <reed/base.h>

typedef void ReedSystemAudioLog(const char *message);

/// Sends what it would print on standard error to `log`, on any thread, from now on.
REED_API void reed_system_audio_set_log(ReedSystemAudioLog *log);
