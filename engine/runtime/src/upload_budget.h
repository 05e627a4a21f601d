/// Spreads large uploads over frames, so that none of them holds one up.
#pragma once

#include <reed/render_changes.h>

/// What one frame of play may upload: about a millisecond's copying.
#define UPLOAD_BYTES_PER_FRAME REED_MIB(4)

/// Whether what is left of an upload fits in `*budget`, so that it can be handed over now. If not,
/// as much as fits is sent ahead. `upload.size` is ignored, and `*sent` starts at zero. Once that
/// has grown, this must be called for every list until it succeeds.
bool upload_fits(ReedRenderChanges *changes, size_t *budget, size_t *sent, ReedUploadAhead upload);
