/// Spreads large uploads over frames, so that none of them holds one up.
#pragma once

#include <reed/render_changes.h>

/// Whether what is left of an upload fits in the list's budget, so that it can be handed over now.
/// If not, as much as fits is sent ahead. `upload.size` is ignored, and `*sent` starts at zero.
/// Once that has grown, this must be called for every list until it succeeds.
bool upload_fits(ReedRenderChanges *changes, size_t *sent, ReedUploadAhead upload);
