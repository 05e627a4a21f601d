#pragma once

#include <reed/dialog.h>

/// Asks for a folder, shows the export's progress, and then its result.
extern const ReedDialog export_dialog;
