/// A layer's settings as files and recorded changes hold them: JSON, without the defaults.
#pragma once

#include <reed/layer.h>

/// Far more than any settings take.
#define SETTINGS_SIZE_LIMIT REED_KIB(64)

void layer_settings_write(const ReedLayerSettings *settings, ReedText *text);
bool layer_settings_read(ReedString text, ReedLayerSettings *settings, ReedError *error);

/// Reads over what `settings` holds, which is unspecified after a failure.
bool layer_settings_change(ReedString text, ReedLayerSettings *settings, ReedError *error);
