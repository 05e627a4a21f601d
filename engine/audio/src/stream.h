/// A long sound, decoded a little ahead of where it is heard. It never ends: after the last frame
/// comes the loop's first. One thread may fill it while another takes from it.
#pragma once

#include "sound.h"

typedef struct Stream Stream;

/// It holds enough to begin with. A file that can no longer be read gives silence.
Stream *stream_open(const Sound *sound, uint64_t first_frame, uint64_t loop_frame);
void stream_close(Stream *stream);

/// Decodes one piece more. False when there is no room for it.
bool stream_fill(Stream *stream);

/// Points at the next frames, and lowers `frame_count` to how many lie together there, which is
/// zero if the stream has run dry. They stay until stream_consume. Neither waits.
const float *stream_peek(Stream *stream, uint32_t *frame_count);
void stream_consume(Stream *stream, uint32_t frame_count);
